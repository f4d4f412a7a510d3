"""Spreading activation."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Unpack

from ndsm.activation.cue_tables import open_cues, spread_rows
from ndsm.activation.spreading import Spreader, SpreadOptions
from ndsm.api.base import NetworkBase
from ndsm.core.io.inputs import TableLike, as_list
from ndsm.results.report import Report
from ndsm.results.spreading import Spread


class SpreadingMethods(NetworkBase):
    def spread(
        self,
        cues: str | Iterable[str] | Mapping[str, float],
        *,
        top: int = 10,
        targets: str | Iterable[str] = (),
        show_offensive: bool = False,
        **options: Unpack[SpreadOptions],
    ) -> Spread:
        """The words that some cues activate, as activation spreads from them along the edges.

        At each step a word keeps `retention` of its activation and shares the rest
        among its edges; then `decay` of all activation is lost, and any under `suppress` becomes 0 (Siew 2019).

        Parameters
        ----------
        cues : str, list of str or dict
            Each text's content words are cues. Several converge on the words that all of them reach. Each starts
            with 100, or with the amount that a dict gives its text.
        top : int
            How many words to list.
        targets : str or list of str, optional
            Words to list in place of the most active, such as the targets of a priming experiment.
        show_offensive : bool
            List offensive words too.
        **options
            `along`, `steps`, `retention`, `decay`, `suppress` and `combine`, as `SpreadOptions`.

        Returns
        -------
        Spread
            A neighbourhood, with each answer's `paths` and the `time_course()`.

        Examples
        --------
        >>> found = net.spread("week", along="encoder", steps=1, retention=0.2, decay=0.5, top=20)
        >>> round(sum(weight for word, weight in found)), found.course["week"]
        (40, (100.0, 10.0))
        """
        starts = cues if isinstance(cues, Mapping) else None
        texts, wanted = (
            [given] if isinstance(given, str) else as_list(given)
            for given in (list(starts) if starts else cues, targets)
        )
        return Spreader(self.graph, starts, **options).spread(texts, top, show_offensive, wanted)

    def spread_table(
        self,
        table: TableLike,
        *,
        top: int = 10,
        columns: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
        show_offensive: bool = False,
        **options: Unpack[SpreadOptions],
    ) -> Report:
        """Spread activation from each row of a table of cues.

        Parameters
        ----------
        table : file, DataFrame or list
            A row's cues converge. They are in the columns `cue`, or `cue1`, `cue2` and so on, or `prime`.
        top : int
            How many answers to give for each row.
        columns : str or list of str, optional
            The columns of cues, by name or number.
        encoding : str
            The file's encoding.
        show_offensive : bool
            List offensive words too.
        **options
            As in `spread`.

        Returns
        -------
        Report
            Each row once for each of its answers, with `rank`, `answer`, `weight`, the main one of its `paths` from
            each cue, `unknown` and `note`. A row with no answer comes once, and says why.

        Examples
        --------
        >>> found = net.spread_table(["cat", "qzx"], top=2)
        >>> found["cue"], found["rank"]
        (['cat', 'cat', 'qzx'], [1, 2, None])
        """
        spreader = Spreader(self.graph, **options)
        with open_cues(table, encoding) as opened:
            header, rows = spread_rows(spreader, opened, columns, top, show_offensive)
            return Report(header, list(rows), {"Model": spreader.name})
