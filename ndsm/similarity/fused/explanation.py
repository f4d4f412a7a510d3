"""One pair's comparison under a default model, read from the trace that scored it."""

from dataclasses import replace

import numpy as np

from ndsm.reading.inventory import has_senses, is_translated
from ndsm.reading.wording import Kind
from ndsm.results.comparison import SIDES, Comparison, Part
from ndsm.results.senses import SURE, ChosenSense
from ndsm.similarity.alignment.reasons import told
from ndsm.similarity.fused.features import features_of
from ndsm.similarity.fused.model import Trace
from ndsm.similarity.fused.pairs import Pairs
from ndsm.similarity.fused.penalties import PENALTY_OF
from ndsm.similarity.fused.weights import NEED_SENSES, preset, runs_encoder


def explained(result: Comparison, trace: Trace) -> Comparison:
    model, pairs, (alignment,) = trace.model, trace.pairs, trace.pairs.alignments
    graph = model.graph
    texts = pairs.readings.senses if has_senses(graph) else None
    story = told(graph, alignment, texts)
    reasons = {PENALTY_OF[link.kind]: link.reason for link in reversed(story.differences)}
    parts = tuple(replace(part, reason=reasons.get(part.name, part.reason)) for part in trace.parts())
    among_random, among_related = (
        model.percentiles_among(pairs.lengths[0], trace.scores, related).item() for related in (False, True)
    )
    result = replace(
        result,
        parts=parts + _nearby_words(parts, pairs),
        percentile=among_random,
        related_percentile=among_related,
        relation=alignment.relation,
        cause=story.cause,
        links=story.links,
        differences=story.differences,
        unmatched=(story.unmatched[0], story.unmatched[1]),
    )
    if not (texts and texts.answered.all()):
        return result
    others = (
        replace(model, weights=preset(graph, name, runs_encoder(model.weights))) for name in NEED_SENSES
    )
    similarity, relatedness = (other.trace(pairs).scores.item() for other in others)
    senses = (sense for side in (0, 1) for sense in _chosen_senses(pairs, side, story.senses))
    return replace(result, similarity=similarity, relatedness=relatedness, senses=tuple(senses))


def _nearby_words(parts: tuple[Part, ...], pairs: Pairs) -> tuple[Part, ...]:
    """The words near the texts are shown and drawn even where the score does not rest on them."""
    name = f"{pairs.graph.layer().name}.neighbourhood"
    feature = features_of(pairs.graph)[name]
    if any(part.words for part in parts) or np.isnan(value := feature(pairs).item()):
        return ()
    return (feature.split(pairs, Part(name, feature.source, value, 0.0)),)


def _chosen_senses(pairs: Pairs, side: int, linked: dict[int, int]) -> list[ChosenSense]:
    """For each phrase, and each word with several senses: the sense of its link, or else one that is in no doubt.

    A language's wordnet may have only one of a word's senses, so there every word's is shown.
    """
    texts, chosen = pairs.readings.senses, []
    sides = pairs.alignments[0].sides
    taken = {
        term: linked.get(term.mention, texts.likeliest_senses.item(term.mention))
        for terms in sides
        for term in (own if own.mention in linked else own.phrase or own for own in terms)
        if term.mention >= 0
    }
    names = {term.key for term, sense in taken.items() if texts.may_be_name(term.mention, sense)}
    for term in dict.fromkeys(own.phrase if own.phrase in taken else own for own in sides[side]):
        if term not in taken or term.kind is not Kind.CONTENT or term.key in names:
            continue
        mention, sense = texts.mention(term.mention), taken[term]
        probability = dict(texts.ranked(term.mention)).get(sense, 0.0)
        is_sure = probability >= SURE and term.text == mention.text
        is_open = len(mention.candidates.senses) > 1 or " " in mention.text or is_translated(pairs.graph)
        if is_open and (term.mention in linked or is_sure):
            chosen.append(
                (mention.text if sense in mention.candidates.senses else term.text, sense, probability)
            )
    senses = texts.inventory.described([sense for _, sense, _ in chosen])
    return [
        ChosenSense(SIDES[side], text, sense, probability)
        for (text, _, probability), sense in zip(chosen, senses, strict=True)
        if sense.definition
    ]
