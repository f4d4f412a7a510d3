"""What a default model can tell of one pair beyond its parts: its place on a scale, its senses and its links."""

from dataclasses import replace

import numpy as np

from ndsm.graph.texts import Texts
from ndsm.results.comparison import LEAST_MATCH, SIDES, Comparison, Part
from ndsm.results.senses import ChosenSense, Link
from ndsm.senses.inventory import has_senses
from ndsm.senses.links import sense_links
from ndsm.senses.mentions import Mention
from ndsm.similarity.ensemble.features import WORDS, features_of
from ndsm.similarity.ensemble.model import FusedModel, preset_model
from ndsm.similarity.ensemble.pairs import Pairs
from ndsm.similarity.ensemble.senses import InSenses
from ndsm.similarity.ensemble.weights import NEED_SENSES, runs_encoder, without_encoder

LINKED_SENSES, LINKED_PAIRS = 6, 8
CLOSEST_ODDS = 0.3
Unit = tuple[int, Mention]


def explained(result: Comparison, model: FusedModel, first: Texts, second: Texts) -> Comparison:
    pairs, score = Pairs.of(model.graph, first, second), np.array([result.score])
    result = replace(
        result,
        parts=result.parts + _unweighted_neighbourhood(result, pairs),
        percentile=float(model.percentiles(score, first, second)[0]),
        related_percentile=float(model.percentiles(score, first, second, related=True)[0]),
    )
    if not has_senses(model.graph) or not pairs.senses.answered[0]:
        return result
    others = (preset_model(model.graph, name) for name in NEED_SENSES)
    if not runs_encoder(model.weights):
        others = (replace(other, weights=without_encoder(other.weights)) for other in others)
    similarity, relatedness = (other.scores(pairs)[0].item() for other in others)
    units = [_units(pairs.senses, side) for side in (0, 1)]
    odds = _odds(pairs, units)
    links, linked_senses = _links(pairs, units, odds)
    taken = {number: next(iter(senses)) for number, senses in odds.items()} | linked_senses
    joined = {link.first for link in links}, {link.second for link in links}
    unmatched = [
        tuple(dict.fromkeys(own.lemma for _, own in units[side] if own.lemma not in joined[side]))
        for side in (0, 1)
    ]
    return replace(
        result,
        similarity=similarity,
        relatedness=relatedness,
        senses=_chosen(pairs.senses, units, taken),
        links=links,
        unmatched=(unmatched[0], unmatched[1]),
    )


def _unweighted_neighbourhood(result: Comparison, pairs: Pairs) -> tuple[Part, ...]:
    """The words near both texts are shown and drawn even where the score does not rest on them."""
    name = f"{pairs.graph.layer().name}.neighbourhood"
    feature = features_of(pairs.graph)[name]
    if any(part.words for part in result.parts) or np.isnan(value := feature(pairs)[0]):
        return ()
    return (feature.split(pairs, Part(name, feature.source, float(value), 0.0)),)


def _units(view: InSenses, side: int) -> list[Unit]:
    """A side's phrases, and its words that are in none, in order."""
    mentions = view.texts.mentions(view.rows[side][0])
    phrases = [(number, mention) for number, mention in mentions if number >= len(view.texts.words)]
    words = [
        (number, word)
        for number, word in mentions[: len(mentions) - len(phrases)]
        if not any(phrase.holds(word) for _, phrase in phrases)
    ]
    return sorted(words + phrases, key=lambda unit: unit[1].start)


def _odds(pairs: Pairs, units: list[list[Unit]]) -> dict[int, dict[int, float]]:
    """By number, each unit's likeliest senses. Two lone words are each other's only context, so their closest lead."""
    view, odds = pairs.senses, {}
    for side, own in enumerate(units):
        for number, _ in own:
            ranked = dict(view.texts.ranked(number))
            lone = (
                pairs.kinds[0] == WORDS
                and number < len(view.texts.words)
                and view.closest_senses[0][0] >= LEAST_MATCH
            )
            best = int(view.closest_senses[1 + side][0]) if lone else None
            order = sorted(ranked, key=lambda sense: sense != best)[:LINKED_SENSES]
            odds[number] = {sense: max(ranked[sense], CLOSEST_ODDS * (sense == best)) for sense in order}
    return odds


def _chosen(view: InSenses, units: list[list[Unit]], taken: dict[int, int]) -> tuple[ChosenSense, ...]:
    """The sense taken for each phrase, and for each word that has several."""
    ambiguous = [
        (SIDES[side], mention.text, number, taken[number])
        for side, own in enumerate(units)
        for number, mention in own
        if len(mention.candidates.senses) > 1 or mention.end > mention.start + 1
    ]
    senses = view.texts.inventory.described([sense for *_, sense in ambiguous])
    return tuple(
        ChosenSense(side, text, sense, dict(view.texts.ranked(number)).get(sense.id, 0.0))
        for (side, text, number, _), sense in zip(ambiguous, senses, strict=True)
        if sense.definition
    )


def _links(
    pairs: Pairs, units: list[list[Unit]], odds: dict[int, dict[int, float]]
) -> tuple[tuple[Link, ...], dict[int, int]]:
    """What joins each unit to its nearest in the other text; and by number, the sense that its best link has."""
    vectors = [pairs.senses.texts.mention_vectors([number for number, _ in own]) for own in units]
    cosines = vectors[0] @ vectors[1].T
    nearest = {
        *enumerate(cosines.argmax(axis=1).tolist()),
        *zip(cosines.argmax(axis=0).tolist(), range(len(units[1])), strict=True),
    }
    lemmas = [[mention.lemma for _, mention in own] for own in units]
    shared = set(lemmas[0]).intersection(lemmas[1])
    open_pairs = sorted(
        (cell for cell in nearest if not shared.intersection((lemmas[0][cell[0]], lemmas[1][cell[1]]))),
        key=lambda cell: (-cosines[cell], cell),
    )
    asked = [(lemmas[0][a], odds[units[0][a][0]], lemmas[1][b], odds[units[1][b][0]]) for a, b in open_pairs]
    told = [*sense_links(pairs.graph, asked[:LINKED_PAIRS]), *[None] * len(asked[LINKED_PAIRS:])]
    links = [Link.by_vectors(word, word) for word in dict.fromkeys(lemmas[0]) if word in shared]
    senses: dict[int, int] = {}
    for (a, b), link in zip(open_pairs, told, strict=True):
        if link:
            senses = {units[0][a][0]: link.senses[0], units[1][b][0]: link.senses[-1]} | senses
        if link or cosines[a, b] >= LEAST_MATCH:
            links.append(link or Link.by_vectors(lemmas[0][a], lemmas[1][b]))
    return tuple(dict.fromkeys(links)), senses
