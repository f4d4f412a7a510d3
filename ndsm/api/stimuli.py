"""Materials for experiments."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.apps.stimuli.norms import norms
from ndsm.core.errors import InputError
from ndsm.core.io.inputs import ListLike, TableLike, as_list, open_table
from ndsm.core.messages import option
from ndsm.io.extended import Extended
from ndsm.results.report import Report
from ndsm.similarity.specs import LayerName

if TYPE_CHECKING:
    from ndsm.apps.stimuli.design import Stimuli


class StimulusMethods(NetworkBase):
    def norms(
        self,
        table: TableLike,
        *,
        columns: str | Sequence[str] | None = None,
        layer: LayerName | None = None,
        encoding: str = "utf-8",
    ) -> Report:
        """Lexical norms for a list of words, or measures of association for a table of pairs.

        Parameters
        ----------
        table : table or list
            Words, or pairs of words.
        columns : str or sequence of str, optional
            The column of words, or the two of a pair, if ndsm cannot tell from the table.
        layer : str, optional
            The layer of a word's `density` and `neighbourhood_size`, of a pair's `mediator`, and of the word graph.
        encoding : str
            The file's encoding.

        Returns
        -------
        Report
            The table with columns added. A word gets its frequency, Zipf value (van Heuven et al. 2014), length,
            density, neighbourhood size, diversity, degree, clustering coefficient, PageRank, number of senses and,
            for a compound, compositionality. A pair gets each layer's similarity and ranks, the path length and
            the activation.

        Examples
        --------
        >>> (row,) = net.norms(["Dogs"])
        >>> row["read_as"], row["length"]
        ('dog', 4)
        """
        with self.norm_rows(table, columns=columns, layer=layer, encoding=encoding) as extended:
            return extended.to_report()

    @contextmanager
    def norm_rows(
        self,
        table: TableLike,
        *,
        columns: str | Sequence[str] | None = None,
        layer: LayerName | None = None,
        encoding: str = "utf-8",
    ) -> Iterator[Extended]:
        """A table's norms as a stream, with its own cells as they were written.

        Parameters
        ----------
        table, columns, layer, encoding
            As in `norms`.

        Returns
        -------
        context manager
            Its value has the `columns`, an iterator of `rows`, and in `attrs` what made the values.

        Examples
        --------
        >>> with net.norm_rows(["Dogs"]) as extended:
        ...     next(extended.rows)[:2]
        ('Dogs', 'dog')
        """
        with open_table(table, ("word",), encoding) as opened:
            yield norms(self.graph, opened, columns, layer)

    def stimuli(
        self,
        targets: TableLike,
        *,
        kind: str = "related",
        band: tuple[float, float] | None = None,
        pool: ListLike | None = None,
        avoid: ListLike = (),
        norms: TableLike | None = None,
        match: str | Sequence[str] = (),
        seed: int = 0,
        encoding: str = "utf-8",
    ) -> "Stimuli":
        """A related prime and a matched, unrelated control for each target.

        Parameters
        ----------
        targets : table or list
            Up to 2,000 words, or an earlier result with some rows locked.
        kind : {"related", "associated", "similar", "mediated"}
            How a prime is related to its target.
        band : (float, float), optional
            A prime's lowest and highest score under the `network` preset. For `related` it is .4 to .95.
        pool : list, optional
            The only words to use. English has a list of everyday, neutral words; other languages need a pool.
        avoid : list
            Words not to use.
        norms : table, optional
            Your own norms, with a `word` column. Controls are matched on them, and on length and frequency.
        match : sequence of str
            The columns of `norms` to match on. By default, all that hold numbers.
        seed : int
            It breaks ties and orders the lists.
        encoding : str
            The files' encoding.

        Returns
        -------
        Stimuli
            A row for each target, with the conditions' `balance` and two counterbalanced `lists`.

        Examples
        --------
        >>> (row,) = net.stimuli(["school"], pool=["student", "bottle", "river", "paper", "window"])
        >>> row["prime"], row["prime_score"] > row["control_score"]
        ('student', True)
        """
        from ndsm.apps.stimuli.design import stimuli
        from ndsm.apps.stimuli.matching import Norms

        matched = Norms(self.graph)
        if norms is not None:
            with open_table(norms, ("word",), encoding) as table:
                matched = Norms.read(self.graph, table, match.split(",") if isinstance(match, str) else match)
        elif match:
            raise InputError(f"{option('match')} names columns of {option('norms')}, so give that too.")
        own_words = None if pool is None else as_list(pool, encoding)
        with open_table(targets, ("target",), encoding) as table:
            return stimuli(self.graph, table, kind, band, own_words, as_list(avoid, encoding), matched, seed)
