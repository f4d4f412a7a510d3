"""Evaluates the relation between two texts on Breaking NLI (Glockner, Shwartz and Goldberg 2018)."""

from pathlib import Path

import numpy as np

from ndsm.core.errors import InputError, check_choice
from ndsm.evaluation.files import named_cells
from ndsm.evaluation.results import Evaluation, accuracy, figure_columns, with_unknown
from ndsm.evaluation.statistics import groups
from ndsm.graph.graph import Graph
from ndsm.results.report import Report
from ndsm.similarity.options import ModelLike, parse_model
from ndsm.similarity.scoring import score_columns

COMPATIBLE = ("equivalent", "narrower", "broader")
LABELS = ("contradiction", "entailment", "neutral")
METHOD = (
    f"A pair is right if its relation is one of {', '.join(COMPATIBLE)} for an entailment, and none of those for "
    "any other label. Accuracy over all pairs, with no answer counted wrong; its 95% bootstrap interval, from low "
    "to high; and accuracy over the covered pairs."
)


def evaluate_inference(graph: Graph, path: Path, encoding: str, model: ModelLike | None) -> Evaluation:
    bound = parse_model(model or "fused").bind(graph)
    if not bound.has_percentiles:
        raise InputError(f"The model {bound.name} gives no relation. Use a preset or a fitted model.")
    rows = named_cells(path, encoding, "label", "sentence1", "sentence2")
    for row in rows:
        row[0] = row[0].lower()
        check_choice("label", row[0], LABELS)
    added = score_columns(bound)
    items = Report(("label", "first", "second", *added.names), list(added.rows(rows, (1, 2))))
    right = np.array(
        [
            (item["relation"] in COMPATIBLE) == (item["label"] == "entailment")
            if item["relation"]
            else np.nan
            for item in items
        ]
    )
    figures = [
        (label, *accuracy(right[own]).figures()) for label, own in sorted(groups(items["label"]).items())
    ]
    facts = {"Model": bound.name, "Data": str(path), "Method": METHOD}
    unknown = " ".join(filter(None, items["unknown"])).split()
    return with_unknown(("label", *figure_columns("accuracy")), figures, facts, items, unknown)
