"""Runs a model on one pair of texts, with its reasons, or on a stream of pairs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ndsm.io.extended import NewColumns
from ndsm.lexical.offensive import hidden_words
from ndsm.results.comparison import HIDDEN, Comparison, Part, WordContribution
from ndsm.similarity.model import Model

ADDED = ("score", "unknown", "note")


def compare(model: Model, first: str, second: str, show_offensive: bool = False) -> Comparison:
    lexicon = model.graph.lexicon
    a, b = lexicon.read(first), lexicon.read(second)
    pair = model.graph.read([first]), model.graph.read([second])
    scores = model.score(*pair)
    score, note = float(scores.values[0]), scores.notes[0]
    if math.isnan(score):
        return Comparison(a, b, model.name, None, (), note)
    parts = model.explain(*pair, score)
    percentile = float(model.percentiles(scores.values, *pair)[0]) if model.has_percentiles else None
    hidden = hidden_words(lexicon, [a, b], show_offensive) & {
        share.word for part in parts for share in part.words
    }
    shown = tuple(_without(part, hidden) for part in parts)
    return Comparison(
        a,
        b,
        model.name,
        score,
        shown,
        note,
        percentile,
        len(hidden),
    )


def _without(part: Part, hidden: frozenset[str]) -> Part:
    """The hidden words' terms become one, so that the words still add up to the part."""
    terms = [share.contribution for share in part.words if share.word in hidden]
    words = [share for share in part.words if share.word not in hidden]
    if terms and terms[0] is not None:
        words.append(WordContribution(HIDDEN, sum(filter(None, terms)), 0, 0))
    return replace(part, words=tuple(words))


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
