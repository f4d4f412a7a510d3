"""Testing and fitting models on people's judgements."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase
from typing import TYPE_CHECKING, Unpack

from ndsm.activation.edges import Along
from ndsm.api.similarity import SimilarityMethods
from ndsm.core.errors import check_choice, check_range
from ndsm.core.io.inputs import TableLike
from ndsm.evaluation import sets
from ndsm.evaluation.files import refuse_options, within_limit
from ndsm.evaluation.overlap import overlap
from ndsm.evaluation.rated import load_rated
from ndsm.similarity.fused.weights import PRESETS
from ndsm.similarity.options import ModelLike, ModelOptions, parse_model
from ndsm.similarity.specs import LayerName

if TYPE_CHECKING:
    from ndsm.evaluation.fitting import Fit
    from ndsm.evaluation.results import Evaluation
    from ndsm.evaluation.sweep import Sweep


class EvaluationMethods(SimilarityMethods):
    def evaluate(
        self,
        name: str,
        source: TableLike,
        *,
        against: ModelLike | ModelOptions | Sequence[ModelLike | ModelOptions] | None = None,
        columns: str | Sequence[str] | None = None,
        rating: str | Sequence[str] | None = None,
        along: Along | None = None,
        encoding: str = "utf-8",
        **options: Unpack[ModelOptions],
    ) -> "Evaluation":
        """Test a model on people's ratings, a synonym test, or pairs labelled with their relation.

        On ratings the figure is Spearman's rho against each pair's mean rating, with a 95% bootstrap interval
        over the pairs. An item with no score ranks last.

        Parameters
        ----------
        name : str
            A published set, such as `simlex999`, `toefl` or `bless`, or `pairs` for a rated table of your own.
        source : path or table
            The set's file, or its folder, from which the test split is taken. For `pairs`, any table.
        against : model or list of models, optional
            Rivals, each with a paired test: a name, a file, a model object or a dict of options.
        columns : sequence of str, optional
            For `pairs`, the two columns of texts, by name or number.
        rating : str or sequence of str, optional
            For `pairs`, the column of ratings, or a column for each rater.
        along : str, list or dict, optional
            For `remote_associates` and `associates`, the kinds of edge, as in `spread`.
        encoding : str
            The file's encoding.
        **options
            The model, as `ModelOptions`. A labelled set takes only `model`, a relation classifier's file.

        Returns
        -------
        Evaluation
            A row for each group and model. Its `facts` name the file, and any overlap with training data.

        Examples
        --------
        >>> rated = [("dog", "cat", 9), ("cat", "dog", 7), ("king", "queen", 7), ("dog", "tax", 1)]
        >>> result = net.evaluate("pairs", rated, against=["network", {"composition": "additive"}])
        >>> [row["model"] for row in result]
        ['A', 'B', 'C', 'A - B', 'A - C']
        >>> result[0]["items"], result.items[0]["rating"]
        (3, 8.0)
        """
        check_choice("set", name, sets.NAMES)
        if name in sets.TASKS:
            given = {"against": against, "columns": columns, "rating": rating, "along": along, **options}
            result = sets.evaluate_task(self.graph, name, source, encoding, given)
        else:
            refuse_options(name, along=along)
            rivals: Sequence[ModelLike | ModelOptions] = []
            if against is not None:
                rivals = (
                    [against] if isinstance(against, str) or not isinstance(against, Sequence) else against
                )
            # Each model gets a letter.
            check_range("The number of rival models", len(rivals), 0, len(ascii_uppercase) - 1)
            models = [self.model(**options), *(parse_model(rival).bind(self.graph) for rival in rivals)]
            result = sets.evaluate_models(name, source, models, columns, rating, encoding)
        return replace(result, facts=result.facts | {"Fingerprint": self.graph.fingerprint})

    def sweep(
        self,
        name: str,
        source: TableLike,
        *,
        layer: LayerName | None = None,
        columns: str | Sequence[str] | None = None,
        rating: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
    ) -> "Sweep":
        """Run the grid of network models of Georgiladakis (2015, section 4.2.2) on up to 20,000 rated pairs.

        Parameters
        ----------
        name, source, columns, rating, encoding
            A rated set, as in `evaluate`.
        layer : str, optional
            By default the association layer, if there is one.

        Returns
        -------
        Sweep
            Each group's best cell, with a cross-validated figure beside it. `grid` has every cell.

        Examples
        --------
        >>> rated = [("wild horse", "young cow", 6), ("sharp axe", "ripe plum", 1), ("dog", "cat", 7)]
        >>> swept = wiki.sweep("pairs", rated)
        >>> swept[0]["best_rho"] == swept.grid.to_frame().rho.max().item()
        True
        """
        from ndsm.evaluation.sweep import sweep

        return sweep(self.graph, load_rated(name, source, columns, rating, encoding), layer)

    def fit(
        self,
        rated: TableLike,
        *,
        base: str = "fused",
        columns: str | Sequence[str] | None = None,
        rating: str | Sequence[str] | None = None,
        encoding: str = "utf-8",
    ) -> "Fit":
        """Fit the default model's weights to your own ratings of 20 pairs or more.

        Parameters
        ----------
        rated : table
            Two columns of texts and their ratings, read as `evaluate` reads `pairs`.
        base : str
            The preset to start from.
        columns, rating, encoding
            As in `evaluate`.

        Returns
        -------
        Fit
            The preset's rho and the fit's cross-validated rho, for words, phrases and sentences.
            `save` writes the file that `model` takes.

        Examples
        --------
        >>> animals = ["dog", "cat", "horse", "bird", "fish"]
        >>> rated = [(a, b, 6) for a in animals for b in animals if a < b]
        >>> rated += [(a, b, 1) for a in animals for b in ("tax", "law", "window")]
        >>> net.fit(rated).save("mine.toml")
        >>> net.compare("dog", "cat", model="mine.toml").model
        'mine.toml'
        """
        from ndsm.evaluation.fitting import fit

        check_choice("preset", base, PRESETS)
        items, read_from = load_rated("pairs", rated, columns, rating, encoding)
        fitted = fit(self.graph, within_limit(self.graph.lexicon, items), base)
        return replace(fitted, facts={"Data": read_from, "Overlap": overlap(items)} | fitted.facts)
