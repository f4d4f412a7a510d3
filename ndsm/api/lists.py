"""Work on whole lists."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import TypeAlias, Unpack

import numpy as np

from ndsm.api.base import NetworkBase
from ndsm.api.similarity import SimilarityMethods
from ndsm.apps.matching.change import change
from ndsm.apps.matching.matrix import matrix, odd_one_out
from ndsm.apps.matching.search import search
from ndsm.apps.matching.vectors import most_similar, vectors
from ndsm.core.errors import InputError
from ndsm.core.io.glossaries import read_glossary, read_texts
from ndsm.core.io.inputs import ListLike, as_list
from ndsm.core.messages import notice, option
from ndsm.graph.connection import Source
from ndsm.results.matrix import Matrix
from ndsm.results.neighbourhood import Neighbour
from ndsm.results.report import Report
from ndsm.similarity.options import ModelOptions
from ndsm.similarity.scoring import score_columns
from ndsm.similarity.specs import LayerName

Summands: TypeAlias = str | np.ndarray | Iterable[str | np.ndarray]


class ListMethods(SimilarityMethods):
    def search(
        self,
        texts: str | ListLike,
        among: ListLike,
        *,
        top: int = 5,
        column: str | None = None,
        label_column: str | None = None,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> Report:
        """Map texts to the entries of a glossary, or find a list's near-duplicates by giving it twice.

        The term matcher weighs meaning, spelling, abbreviations, and the glossary's synonyms and definitions.

        Parameters
        ----------
        texts : str or list
            The text to look for, or several: strings, a Series, a DataFrame or a file's `Path`.
        among : list
            The entries, a million at most: strings, a Series, a DataFrame, a table's file or a SKOS file.
        top : int
            How many candidates to give for each text.
        column, label_column : str, optional
            The column of `texts`, and that of `among`, by name or number, if ndsm cannot tell from the table.
        encoding : str
            The files' encoding.
        **options
            A model, as `ModelOptions`, to rank each text's shortlist by its score of the labels. There is then no
            confidence or verdict.

        Returns
        -------
        Report
            Each text's candidates, best first and in the texts' order, with `text`, `rank`, `match`, `score`,
            `unknown`, `note`, `confidence` and `verdict`. Then come the other columns of `texts`, and those of
            `among` with `match_` before their names. The verdict is "match" on the row to use, or "no match" on
            every row of a text that has none. A text with no candidate has one row that says why.

        Examples
        --------
        >>> glossary = {"id": ["K1", "K2", "K3"], "term": ["key", "foreign key", "shared memory"]}
        >>> found = net.search(["forein key", "shmem", "banana bread"], glossary, top=1)
        >>> found["match_id"][:2], found["verdict"]
        (['K2', 'K3'], ['match', 'match', 'no match'])
        """
        queries = [texts] if isinstance(texts, str) else texts
        language = self.graph.lexicon.normaliser.language
        sought = read_texts(queries, encoding, column, language)
        listed = read_glossary(among, encoding, label_column, language)
        chosen = any(value is not None for value in options.values())
        return search(self.graph, sought, listed, top, self.model(**options) if chosen else None)

    def matrix(
        self,
        first: ListLike,
        second: ListLike | None = None,
        *,
        clusters: bool | int = False,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> Matrix:
        """Score every pair of one list, or of two. The scores are those of `score`.

        Clusters are agglomerative, with average linkage. Their number is the one with the best silhouette
        (Rousseeuw 1987), unless it is given.

        Parameters
        ----------
        first, second : list
            The rows' texts and the columns', which are by default the same: strings, a Series, a DataFrame or a file.
        clusters : bool or int
            Group the entries of one list, and name each group. A number asks for that many groups.
        encoding : str
            The files' encoding.
        **options
            The model, as `ModelOptions`. By default it is the preset `fused`.

        Returns
        -------
        Matrix
            Its `values` are an array, `to_frame()` labels them, and `plot()` draws a heat map.

        Examples
        --------
        >>> found = net.matrix(["cat", "car", "dog", "truck"], clusters=True)
        >>> found.values.shape, found.clusters["group"]
        ((4, 4), [1, 2, 1, 2])
        """
        if clusters is not False and second is not None:
            raise InputError(f"{option('clusters')} groups the entries of one list. Leave the second out.")
        columns = None if second is None else as_list(second, encoding)
        result = matrix(self.model(**options), as_list(first, encoding), columns)
        if clusters is False:
            return result
        from ndsm.apps.matching.clusters import clusters as grouped  # SciPy loads only now.

        return replace(result, clusters=grouped(self.graph, result, None if clusters is True else clusters))

    def doesnt_match(self, texts: ListLike, **options: Unpack[ModelOptions]) -> str:
        """The odd one out: the text whose mean score with the others is lowest.

        Parameters
        ----------
        texts : list
            Three or more. One that the model cannot score is an error.
        **options
            The model, as `ModelOptions`.

        Returns
        -------
        str

        Examples
        --------
        >>> net.doesnt_match(["breakfast", "tax", "dinner", "lunch"])
        'tax'
        """
        return odd_one_out(self.matrix(texts, **options))

    def similarity(self, first: str, second: str, **options: Unpack[ModelOptions]) -> float:
        """The score of two texts, as a bare number. With `composition="additive"`, two words have gensim's cosine.

        Parameters
        ----------
        first, second : str
            The texts.
        **options
            The model, as `ModelOptions`. By default it is the preset `fused`.

        Returns
        -------
        float
            NaN if the model has no answer. A notice gives any note on the score.

        Examples
        --------
        >>> net.similarity("cat", "dog") > net.similarity("cat", "tax")
        True
        """
        ((score, _, note, *_),) = score_columns(self.model(**options)).compute([first], [second])
        notice(note)
        return score

    def vectors(
        self, texts: str | ListLike, *, layer: LayerName | None = None, encoding: str = "utf-8"
    ) -> np.ndarray:
        """The vectors of words or longer texts.

        A word has its stored vector, and a phrase the mean of its content words'. In the encoder's layer, a
        text with an unknown word is embedded by the encoder.

        Parameters
        ----------
        texts : str or list
            A text, or several: strings, a Series, a DataFrame or a file's `Path`.
        layer : str, optional
            A layer of vectors. By default, the network's first.
        encoding : str
            The file's encoding.

        Returns
        -------
        ndarray
            A row for each text, or for one string a flat array. A text with no vector has NaN, and a notice names it.

        Examples
        --------
        >>> net.vectors(["cat", "stock exchange"]).shape, net.vectors("cat").shape
        ((2, 384), (384,))
        """
        listed = [texts] if isinstance(texts, str) else texts
        result = vectors(self.graph, as_list(listed, encoding, keep_blank=True), layer)
        return result[0] if isinstance(texts, str) else result

    def most_similar(
        self,
        positive: Summands = (),
        negative: Summands = (),
        topn: int = 10,
        *,
        layer: LayerName | None = None,
        show_offensive: bool = False,
    ) -> list[Neighbour]:
        """The words nearest to a sum of words or vectors, as gensim's method of this name gives them.

        Each word adds its unit vector, and is left out of the answer (Mikolov, Yih and Zweig 2013).

        Parameters
        ----------
        positive, negative : str, ndarray, or a list of them
            What to add, and what to subtract. An unknown word is an error.
        topn : int
            How many words to list. Only those with a positive cosine are.
        layer : str, optional
            By default, the first layer of vectors that has every word.
        show_offensive : bool
            List offensive words too.

        Returns
        -------
        list of (str, float)

        Examples
        --------
        >>> net.most_similar(["king", "woman"], ["man"], topn=1)[0][0]
        'queen'
        """
        signed = [(sign, item) for sign, side in ((1, positive), (-1, negative)) for item in _summands(side)]
        return most_similar(self.graph, signed, topn, layer, show_offensive)

    def change(
        self,
        against: "NetworkBase | Source",
        *,
        top: int | None = None,
        layer: LayerName | None = None,
        show_offensive: bool = False,
    ) -> Report:
        """Rank the words whose meaning differs most between this network's corpus and another's.

        A word's distance is 1 - r, where r is the correlation, between the networks, of its cosines with their
        10,000 commonest shared words. Its change is a robust z-score of that, among words of like frequency.

        Parameters
        ----------
        against : Network, folder or address
            The other network. Both need a corpus, or given vectors.
        top : int, optional
            How many words to list. By default, those with a change of 5 or more, and 50 at most.
        layer : str, optional
            `context`, which is the default, or `vectors`.
        show_offensive : bool
            List offensive words too.

        Returns
        -------
        Report
            Each `word`, with its `change`, its `distance` and the one `expected` at its frequency, its counts,
            and the neighbours that it has only here (`gained`) and only there (`lost`).

        Examples
        --------
        >>> len(wiki.change(wiki))
        0
        """
        with nullcontext(against) if isinstance(against, NetworkBase) else NetworkBase(against) as other:
            return change(self.graph, other.graph, top, layer, show_offensive)


def _summands(given: Summands) -> list[str | np.ndarray]:
    one = isinstance(given, str) or (
        isinstance(given, np.ndarray) and given.ndim == 1 and given.dtype.kind in "fi"
    )
    return [given] if one else list(given)  # type: ignore[list-item]
