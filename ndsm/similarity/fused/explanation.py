"""One pair's comparison under a default model, read from the trace that scored it."""

from dataclasses import dataclass, replace

import numpy as np

from ndsm.reading.inventory import has_senses
from ndsm.reading.mentions import Mention
from ndsm.relations.links import Linked, sense_links
from ndsm.results.comparison import MIN_MATCH, SIDES, Comparison, Part
from ndsm.results.senses import ChosenSense, Link
from ndsm.similarity.fused.features import features_of
from ndsm.similarity.fused.model import Trace
from ndsm.similarity.fused.pairs import WORDS, Pairs
from ndsm.similarity.fused.weights import NEED_SENSES, preset, runs_encoder

MAX_LINKED_SENSES, MAX_LINKED_PAIRS = 6, 8
CLOSEST_PROBABILITY = 0.3
"""Two lone words are each other's only context, so their closest senses are given at least this probability."""


@dataclass
class Unit:
    """A phrase of a text, or a word that is in no phrase. `index` is its index among the disambiguated mentions."""

    index: int
    mention: Mention
    probabilities: dict[int, float]
    tried: dict[int, float]
    """The senses among which links are looked for, with their weights. The first is the one that is reported."""
    linked_sense: int | None = None


def explained(result: Comparison, trace: Trace) -> Comparison:
    model, pairs = trace.model, trace.pairs
    graph, parts = model.graph, tuple(trace.parts())
    among_random, among_related = (
        model.percentiles_among(pairs.lengths[0], trace.scores, related).item() for related in (False, True)
    )
    result = replace(
        result,
        parts=parts + _nearby_words(parts, pairs),
        percentile=among_random,
        related_percentile=among_related,
    )
    if not (has_senses(graph) and pairs.readings.senses.answered.all()):
        return result
    others = (
        replace(model, weights=preset(graph, name, runs_encoder(model.weights))) for name in NEED_SENSES
    )
    similarity, relatedness = (other.trace(pairs).scores.item() for other in others)
    first, second = _units(pairs, 0), _units(pairs, 1)
    links = _links(pairs, first, second)
    return replace(
        result,
        similarity=similarity,
        relatedness=relatedness,
        senses=(*_chosen_senses(pairs, SIDES[0], first), *_chosen_senses(pairs, SIDES[1], second)),
        links=links,
        unmatched=(
            _unmatched(first, {link.first for link in links}),
            _unmatched(second, {link.second for link in links}),
        ),
    )


def _nearby_words(parts: tuple[Part, ...], pairs: Pairs) -> tuple[Part, ...]:
    """The words near the texts are shown and drawn even where the score does not rest on them."""
    name = f"{pairs.graph.layer().name}.neighbourhood"
    feature = features_of(pairs.graph)[name]
    if any(part.words for part in parts) or np.isnan(value := feature(pairs).item()):
        return ()
    return (feature.split(pairs, Part(name, feature.source, value, 0.0)),)


def _units(pairs: Pairs, side: int) -> list[Unit]:
    texts, units = pairs.readings.senses, []
    closest = pairs.senses.closest_senses()
    for index, mention in texts.units((pairs.first, pairs.second)[side].item()):
        probabilities = dict(texts.ranked(index))
        tried = probabilities
        if pairs.lengths[0] == WORDS and index < len(texts.words) and closest.value[0] >= MIN_MATCH:
            sense = (closest.first, closest.second)[side].item()
            tried = {sense: 0.0} | probabilities | {sense: max(probabilities[sense], CLOSEST_PROBABILITY)}
        units.append(Unit(index, mention, probabilities, dict(list(tried.items())[:MAX_LINKED_SENSES])))
    return units


def _links(pairs: Pairs, first: list[Unit], second: list[Unit]) -> tuple[Link, ...]:
    """What joins each unit to its nearest in the other text. A unit keeps the sense that its best link has."""
    vectors = [
        pairs.readings.senses.mention_vectors([unit.index for unit in units]) for units in (first, second)
    ]
    cosines = vectors[0] @ vectors[1].T
    shared = {unit.mention.lemma for unit in first} & {unit.mention.lemma for unit in second}
    nearest = {
        *enumerate(cosines.argmax(axis=1)),
        *zip(cosines.argmax(axis=0), range(len(second)), strict=True),
    }
    candidates = [
        (first[row], second[column], cosines[row, column])
        for row, column in sorted(nearest, key=lambda cell: (-cosines[cell], cell))
        if shared.isdisjoint((first[row].mention.lemma, second[column].mention.lemma))
    ]
    asked = [
        Linked(one.mention.lemma, one.tried, other.mention.lemma, other.tried)
        for one, other, _ in candidates[:MAX_LINKED_PAIRS]
    ]
    in_wordnet = iter(sense_links(pairs.graph, asked))
    links = [Link.by_vectors(word, word) for word in (unit.mention.lemma for unit in first) if word in shared]
    for one, other, cosine in candidates:
        if link := next(in_wordnet, None):
            links.append(link)
            one.linked_sense = one.linked_sense or link.senses[0]
            other.linked_sense = other.linked_sense or link.senses[-1]
        elif cosine >= MIN_MATCH:
            links.append(Link.by_vectors(one.mention.lemma, other.mention.lemma))
    return tuple(dict.fromkeys(links))


def _chosen_senses(pairs: Pairs, side: str, units: list[Unit]) -> list[ChosenSense]:
    """The sense taken for each phrase, and for each word that has several."""
    shown = [unit for unit in units if len(unit.mention.candidates.senses) > 1 or " " in unit.mention.text]
    ids = [unit.linked_sense or next(iter(unit.tried)) for unit in shown]
    return [
        ChosenSense(side, unit.mention.text, sense, unit.probabilities.get(sense.id, 0.0))
        for unit, sense in zip(shown, pairs.readings.senses.inventory.described(ids), strict=True)
        if sense.definition
    ]


def _unmatched(units: list[Unit], linked: set[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(unit.mention.lemma for unit in units if unit.mention.lemma not in linked))
