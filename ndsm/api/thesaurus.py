"""Terms and thesauri."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from ndsm.api.base import NetworkBase
from ndsm.results.report import Report
from ndsm.thesaurus import usage
from ndsm.thesaurus.sheet import draft, export_skos
from ndsm.thesaurus.terms import terms

if TYPE_CHECKING:
    pass


class ThesaurusMethods(NetworkBase):
    def terms(self, *, top: int = 100) -> Report:
        """The words and terms that are typical of the corpus, with examples and abbreviations."""
        return terms(self.graph, top)

    def contrast(self, first: str, second: str, *, top: int = 12) -> Report:
        """The contexts and neighbours that two terms share, and those that set them apart."""
        return usage.contrast(self.graph, first, second, top)

    def thesaurus(self, sheet: str | os.PathLike, *, top: int = 300, encoding: str = "utf-8") -> Report:
        """Write proposed synonyms, broader and related terms to a sheet, keeping the decisions in it."""
        return draft(self.graph, Path(sheet), top, encoding)

    def skos(
        self,
        sheet: str | os.PathLike,
        path: str | os.PathLike,
        *,
        base: str = "urn:thesaurus:",
        replace: bool = False,
        encoding: str = "utf-8",
    ) -> Report:
        """Export a sheet's accepted rows as SKOS."""
        return export_skos(
            Path(sheet), Path(path), self.graph.lexicon.normaliser.language, base, replace, encoding
        )
