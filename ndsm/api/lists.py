"""Work on whole lists."""

from typing import Unpack

from ndsm.api.similarity import SimilarityMethods
from ndsm.lists.search import search
from ndsm.results.report import Report
from ndsm.similarity.options import ModelOptions
from ndsm_loader.io.glossaries import read_glossary, read_texts
from ndsm_loader.io.inputs import ListLike, check_encoding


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
            The column of `texts`, and that of `among`, by name or number, where a table does not make it plain.
        encoding : str
            The files' encoding.
        **options
            A model, as `ModelOptions`, to rank the labels by its score alone. It gives no confidence or verdict.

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
        check_encoding(encoding, queries, among)
        language = self.graph.lexicon.normaliser.language
        asked = read_texts(queries, encoding, column, language)
        listed = read_glossary(among, encoding, label_column, language)
        chosen = any(value is not None for value in options.values())
        return search(self.graph, asked, listed, top, self.model(**options) if chosen else None)
