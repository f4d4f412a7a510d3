"""Runs a model on one pair of texts, and gathers its reasons."""

import math
from dataclasses import replace

from ndsm.reading.offensive import hidden_words
from ndsm.reading.spelling import did_you_mean
from ndsm.results.comparison import HIDDEN, Comparison, Part, WordContribution
from ndsm.results.reading import joined
from ndsm.similarity.fused.explanation import explained
from ndsm.similarity.fused.model import FusedModel
from ndsm.similarity.model import Model, Scores


def compare(model: Model, first: str, second: str, show_offensive: bool = False) -> Comparison:
    readings = model.read(first), model.read(second)
    pair = model.graph.read([first]), model.graph.read([second])
    trace = model.trace(model.pairs(*pair)) if isinstance(model, FusedModel) else None
    scores = Scores(trace.scores, trace.notes()) if trace else model.score(*pair)
    score = float(scores.values[0])
    (note,) = joined(scores.notes, [did_you_mean(model.graph, readings[0].unknown + readings[1].unknown)])
    result = Comparison(*readings, model.name, None, (), note, fingerprint=model.graph.fingerprint)
    if math.isnan(score):
        return result
    result = replace(result, score=score)
    result = explained(result, trace) if trace else replace(result, parts=model.explain(*pair, score))
    hidden = hidden_words(model.graph.lexicon, readings, show_offensive).intersection(
        term.word for part in result.parts for term in part.words
    )
    return replace(result, parts=tuple(_without(part, hidden) for part in result.parts), hidden=len(hidden))


def _without(part: Part, hidden: frozenset[str]) -> Part:
    """The hidden words' terms become one, so that the words still add up to the part."""
    terms = [term.contribution for term in part.words if term.word in hidden]
    words = [term for term in part.words if term.word not in hidden]
    if terms and terms[0] is not None:
        words.append(WordContribution(HIDDEN, sum(filter(None, terms)), 0, 0))
    return replace(part, words=tuple(words))
