"""Runs a model on one pair of texts, with its reasons, or on a stream of pairs."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

from ndsm.lexical.offensive import hidden_words
from ndsm.results.comparison import HIDDEN, Comparison, Part, WordContribution
from ndsm.similarity.model import Model
from ndsm_loader.progress import stage

T = TypeVar("T")
ADDED = ("score", "unknown", "note")
CHUNK_ROWS, LONG_WORK_ROWS = 20_000, 3_000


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


def chunks(items: Iterable[T], title: str) -> Iterator[list[T]]:
    """A stream in lists of bounded length, with progress shown once it proves long."""
    items = iter(items)
    with ExitStack() as stack:
        advance = None
        while chunk := list(islice(items, CHUNK_ROWS)):
            if advance is None and len(chunk) > LONG_WORK_ROWS:
                advance = stack.enter_context(stage(title))
            yield chunk
            if advance:
                advance(len(chunk))


def added(model: Model) -> tuple[str, ...]:
    """The names of the columns that `scored` adds."""
    return (*ADDED, "percentile") if model.has_percentiles else ADDED


def scored(
    model: Model, rows: Iterable[Sequence[Any]], columns: tuple[int, int]
) -> Iterator[tuple[Any, ...]]:
    """Each row with its score, its unknown words, its note and, if the model knows it, its percentile."""
    for chunk in chunks(rows, "Scoring"):
        first, second = (model.graph.read([row[place] for row in chunk]) for place in columns)
        scores = model.score(first, second)
        unknown = (
            " ".join(dict.fromkeys(a + b)) if a or b else ""
            for a, b in zip(first.unknown(), second.unknown(), strict=True)
        )
        ranks = [model.percentiles(scores.values, first, second).tolist()] if model.has_percentiles else []
        yield from map(
            tuple.__add__,
            map(tuple, chunk),
            zip(scores.values.tolist(), unknown, scores.notes, *ranks, strict=True),
        )
