"""Materials for experiments."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ndsm.api.base import NetworkBase
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.stimuli.norms import norms
from ndsm_loader.errors import InputError

if TYPE_CHECKING:
    from ndsm.stimuli.design import Stimuli


class StimulusMethods(NetworkBase):
    def norms(
        self,
        table: Any,
        *,
        columns: str | Sequence[str] | None = None,
        layer: str | None = None,
        encoding: str = "utf-8",
    ) -> Report:
        """Lexical norms for a list of words, or for pairs: a table's file, a DataFrame or a list."""
        paired = isinstance(table, list | tuple) and bool(table) and not isinstance(table[0], str)
        with sheets.open_table(table, ("word1", "word2") if paired else ("word",), encoding) as opened:
            return norms(self.graph, opened, columns, layer)

    def stimuli(
        self,
        targets: Any,
        *,
        pool: Any = None,
        avoid: Any = (),
        norms: Any = None,
        match: Sequence[str] = (),
        encoding: str = "utf-8",
        **design: Any,
    ) -> "Stimuli":
        """A related prime and a matched, unrelated control for each target. `design` takes `kind`, `band` and `seed`.

        `pool` and `avoid` are lists or their files. `norms` is your own table, to `match` on as well.
        """
        from ndsm.stimuli.design import stimuli
        from ndsm.stimuli.matching import Norms

        if match and norms is None:
            raise InputError("--match names columns of --norms, so give that too.")
        if norms is not None:
            with sheets.open_table(norms, ("word",), encoding) as table:
                norms = Norms.read(self.graph, table, match)
        lists: dict[str, Any] = {
            "pool": None if pool is None else sheets.as_list(pool, encoding),
            "avoid": sheets.as_list(avoid, encoding),
        }
        with sheets.open_table(targets, ("target",), encoding) as table:
            return stimuli(self.graph, table, norms=norms, **lists, **design)
