"""A word's senses."""

from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.results.report import Report
from ndsm.thesaurus import usage

if TYPE_CHECKING:
    pass


class SenseMethods(NetworkBase):
    def senses(self, word: str, *, layer: str | None = None) -> Report:
        """A word's neighbours, grouped into senses."""
        return usage.senses(self.graph, word, layer)
