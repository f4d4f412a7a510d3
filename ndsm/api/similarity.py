"""How alike two texts are."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Unpack

from ndsm.api.base import NetworkBase
from ndsm.core.io.inputs import ListLike, TableLike, as_list, open_table
from ndsm.core.io.tables import Table
from ndsm.io.extended import Extended
from ndsm.results.comparison import Comparison
from ndsm.results.report import Report
from ndsm.similarity import comparing, scoring
from ndsm.similarity.composition.modifiers import modifiers
from ndsm.similarity.model import Model
from ndsm.similarity.options import ModelOptions, bind_options

if TYPE_CHECKING:
    import pandas as pd


class SimilarityMethods(NetworkBase):
    def compare(
        self, first: str, second: str, *, show_offensive: bool = False, **options: Unpack[ModelOptions]
    ) -> Comparison:
        """How alike two words, phrases or sentences are, and why.

        Parameters
        ----------
        first, second : str
            The texts.
        show_offensive : bool
            List offensive words among the reasons too. The score is the same.
        **options
            The model, as `ModelOptions`. By default it is the preset `fused`.

        Returns
        -------
        Comparison
            Its `score` is None if the model has no answer, and its `note` then says why.

        Examples
        --------
        >>> net.compare("cat", "dog").score > net.compare("cat", "market").score
        True
        >>> net.compare("capital market", "stock exchange", scheme="headedge", metric="M5").model
        'encoder, headedge of 20, M5'
        """
        return comparing.compare(self.model(**options), first, second, show_offensive)

    def score(
        self,
        pairs: TableLike,
        *,
        columns: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> "pd.DataFrame":
        """Score a table of pairs.

        Parameters
        ----------
        pairs : table
            A file, a DataFrame or pairs of strings.
        columns : sequence of str, optional
            The two columns of texts, by name or number, if ndsm cannot tell from the table.
        encoding : str
            The file's encoding.
        **options
            The model, as `ModelOptions`. By default it is the preset `fused`.

        Returns
        -------
        DataFrame
            The table with `score`, `unknown`, `note` and a preset's `percentile` and `relation` added.
            No answer is NaN. `attrs["model"]` names the model.

        Examples
        --------
        >>> scores = net.score([("car", "car"), ("car", "qzx")], composition="additive")
        >>> scores.score.round(2).tolist(), scores.unknown.tolist(), scores.attrs["model"]
        ([1.0, nan], ['', 'qzx'], 'encoder, additive')
        """
        with self.score_rows(pairs, columns=columns, encoding=encoding, **options) as scored:
            return scored.to_frame()

    @contextmanager
    def score_rows(
        self,
        pairs: TableLike | Table,
        *,
        columns: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> Iterator[Extended]:
        """Score a table as a stream, for one that is too large to hold in memory.

        Parameters
        ----------
        pairs, columns, encoding, **options
            As in `score`.

        Returns
        -------
        context manager
            Its value has the `columns`, an iterator of `rows` and the model's name in `attrs`.

        Examples
        --------
        >>> with net.score_rows([("car", "qzx")], composition="additive") as scored:
        ...     scored.columns, next(scored.rows)[:4]
        (['text1', 'text2', 'score', 'unknown', 'note'], ('car', 'qzx', nan, 'qzx'))
        """
        with open_table(pairs, encoding=encoding) as table:
            text_columns = table.text_columns(columns)
            yield scoring.score_columns(self.model(**options)).added_to(table, text_columns)

    def model(self, **options: Unpack[ModelOptions]) -> Model:
        """The model that some options choose, ready to score on this network.

        Parameters
        ----------
        **options
            The model, as `ModelOptions`.

        Returns
        -------
        Model
            Its `name` is what results call it.

        Examples
        --------
        >>> net.model().name, net.model(metric="Q").name
        ('fused', 'encoder, union of 20, Q')
        """
        return bind_options(self.graph, options)

    def modifiers(self, words: str | ListLike = (), *, top: int | None = None) -> Report:
        """Modifiers by their transformative degree, as in Table 3.1 of Georgiladakis (2015).

        A modifier's error is the mean squared length of its lexical function's training residuals. The third
        of the list with the lowest errors has the degree `high`. The network must have a corpus.

        Parameters
        ----------
        words : str or list of str, optional
            The modifiers. By default, those with the most observed phrases.
        top : int, optional
            How many to list when no words are given. The default is 60.

        Returns
        -------
        Report
            A row for each modifier, by rising error.

        Examples
        --------
        >>> [row["degree"] for row in wiki.modifiers(["wild", "young", "sharp"])]
        ['high', 'neutral', 'low']
        """
        return modifiers(
            self.graph, [words] if isinstance(words, str) else as_list(words), 60 if top is None else top
        )
