"""How alike two texts are."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from ndsm.api.base import NetworkBase
from ndsm.io import sheets
from ndsm.results.comparison import Comparison
from ndsm.results.report import Report
from ndsm.similarity import scoring
from ndsm.similarity.composition.modifiers import modifiers
from ndsm.similarity.model import Model
from ndsm.similarity.options import ModelOptions, bind_options

if TYPE_CHECKING:
    import pandas as pd


class SimilarityMethods(NetworkBase):
    def compare(self, first: str, second: str, *, show_offensive: bool = False, **options: Unpack[ModelOptions]) -> Comparison:
        """How alike two words, phrases or sentences are, and why."""
        return scoring.compare(self.model(**options), first, second, show_offensive)

    def score(
        self, pairs: Any, *, columns: Sequence[str] | None = None, encoding: str = "utf-8", **options: Unpack[ModelOptions]
    ) -> "pd.DataFrame":
        """Score a DataFrame, a table's file or pairs of strings. No answer is NaN.

        Returns the table with `score`, `unknown` and `note` added.
        """
        model = self.model(**options)
        return sheets.extended(pairs, columns, scoring.added(model), partial(scoring.scored, model), encoding)

    def model(self, **options: Unpack[ModelOptions]) -> Model:
        """The model that these options choose."""
        return bind_options(self.graph, options)

    def modifiers(self, words: Sequence[str] = (), *, top: int = 60) -> Report:
        """Modifiers by their transformative degree: these words, or the `top` with the most examples."""
        return modifiers(self.graph, [words] if isinstance(words, str) else words, top)
