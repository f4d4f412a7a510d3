"""Runs a model on a stream of pairs."""

from collections.abc import Iterable, Sequence
from typing import Any

from ndsm.io.extended import NewColumns
from ndsm.reading.spelling import suggester
from ndsm.results.reading import joined
from ndsm.similarity.model import Model

ADDED = ("score", "unknown", "note")


def score_columns(model: Model) -> NewColumns:
    """A pair's score, its unknown words, its note and, from a default model, its percentile and its relation."""
    suggest = suggester(model.graph)

    def compute(*texts: Sequence[str]) -> Iterable[tuple[Any, ...]]:
        first, second = map(model.graph.read, texts)
        scores = model.score(first, second)
        unknown = scores.unknown or []
        named = (" ".join(dict.fromkeys(words)) if words else "" for words in unknown)
        notes = joined(scores.notes, map(suggest, unknown)) if any(unknown) else scores.notes
        columns = [scores.values.tolist(), named, notes]
        if model.has_percentiles:
            columns += [model.percentiles(scores.values, first, second).tolist(), scores.relations]
        return zip(*columns, strict=True)

    names = (*ADDED, "percentile", "relation") if model.has_percentiles else ADDED
    return NewColumns(
        names,
        compute,
        model.graph.lexicon,
        "Scoring",
        {"model": model.name, "fingerprint": model.graph.fingerprint},
    )
