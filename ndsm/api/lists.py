"""Work on whole lists."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ndsm.api.similarity import SimilarityMethods
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.similarity.search import search

if TYPE_CHECKING:
    pass


class ListMethods(SimilarityMethods):
    def search(
        self, texts: str | Sequence[str], among: Sequence[str], *, top: int = 5, **options: Any
    ) -> Report:
        """Rank a list of phrases, such as a glossary, against a text or against each of several."""
        return search(
            self.model(**options),
            [texts] if isinstance(texts, str) else list(texts),
            sheets.as_list(among),
            top,
        )
