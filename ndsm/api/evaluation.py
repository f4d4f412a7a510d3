"""Testing and fitting models on people's judgements."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ndsm.api.similarity import SimilarityMethods
from ndsm.evaluation import labelled, sets
from ndsm.evaluation.rated import read_rated
from ndsm.relations.classifier import choose_classifier
from ndsm.similarity.ensemble.weights import PRESETS
from ndsm.similarity.options import Options, choose_model
from ndsm_loader.errors import check_choice

if TYPE_CHECKING:
    from ndsm.evaluation.fitting import Fit
    from ndsm.evaluation.similarity import Evaluation
    from ndsm.evaluation.sweep import Sweep


class EvaluationMethods(SimilarityMethods):
    def evaluate(
        self,
        name: str,
        source: Any,
        *,
        against: Any = None,
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
        **options: Any,
    ) -> "Evaluation":
        """Test a model on a named set, or on `pairs`, your own rated table or DataFrame.

        `against` is a second model for a paired test: a name, a file, or a dict of options.
        """
        if name in labelled.FILES:
            Options.of(options).allow(f"the set {name}", "model")
            return sets.evaluate_relations(
                self.graph, name, Path(source), choose_classifier(self.graph, options.get("model")), encoding
            )
        models = [
            self.model(**options),
            *([choose_model(self.graph, Options.parse(against))] if against else []),
        ]
        return sets.evaluate(name, source, models, columns, rating, encoding)

    def sweep(
        self,
        name: str,
        source: Any,
        *,
        layer: str | None = None,
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
    ) -> "Sweep":
        """Run the thesis's grid of network models on a rated set."""
        from ndsm.evaluation.sweep import sweep

        check_choice("rated set", name, sets.RATED_NAMES)
        return sweep(self.graph, read_rated(name, source, columns, rating, encoding), layer)

    def fit(
        self,
        rated: Any,
        *,
        base: str = "fused",
        columns: Sequence[str] | None = None,
        rating: str | None = None,
        encoding: str = "utf-8",
    ) -> "Fit":
        """Fit the default model to your own ratings: a table's file, a DataFrame or triples. `.save` writes it."""
        from ndsm.evaluation.fitting import fit

        check_choice("preset", base, PRESETS)
        return fit(self.graph, read_rated("pairs", rated, columns, rating, encoding), base)
