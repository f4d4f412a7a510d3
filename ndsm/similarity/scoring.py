"""Runs a model on a stream of pairs."""

from collections.abc import Iterable, Sequence
from typing import Any

from ndsm.io.extended import NewColumns
from ndsm.similarity.model import Model

ADDED = ("score", "unknown", "note")


def score_columns(model: Model) -> NewColumns:
    """A pair's score, its unknown words, its note and, if the model knows it, its percentile."""

    def compute(*texts: Sequence[str]) -> Iterable[tuple[Any, ...]]:
        first, second = map(model.graph.read, texts)
        scores = model.score(first, second)
        unknown = (
            " ".join(dict.fromkeys(a + b)) if a or b else ""
            for a, b in zip(model.unknown(first), model.unknown(second), strict=True)
        )
        ranks = [model.percentiles(scores.values, first, second).tolist()] if model.has_percentiles else []
        return zip(scores.values.tolist(), unknown, scores.notes, *ranks, strict=True)

    names = (*ADDED, "percentile") if model.has_percentiles else ADDED
    return NewColumns(names, compute, model.graph.lexicon, "Scoring", {"model": model.name})
