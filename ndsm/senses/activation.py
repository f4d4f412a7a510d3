"""The `senses` scheme: the words that a text activates, grown from the senses that its words have there."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from itertools import chain
from typing import NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.senses.disambiguation import TEMPERATURE, Disambiguated, disambiguate
from ndsm.senses.inventory import Inventory
from ndsm.senses.mentions import VERB
from ndsm_loader.measures.nearest import unit
from ndsm_loader.store.senses import Mark
from ndsm_loader.threads import in_blocks

LEAST_ODDS = 0.15
"""Activation grows from the senses that are at least this likely, against their word's likeliest."""
LEAST_NEIGHBOURS = 20
ENTRY_WEIGHT = 2.0
REJECTION, MARGIN = 1.5, 0.1
"""What a sense loses for each unit by which it is nearer a rejected sense than a kept one, from this margin on."""
ACTIVATION_POWER = 0.08
OTHER_POS = 0.75
"""The weight of a sense in another part of speech than the text's nouns and verbs, if it has any."""
ODDS_POWER, UNFAMILIAR, LATER_SYNONYM = 0.2, 0.85, 0.95
"""A word stands for a sense less well if the sense is rare for it, if it is rare itself, or if it comes later."""
SAME_SPELLING = 0.8
TEXTS_A_QUERY = 50


class Member(NamedTuple):
    word: str
    weight: float
    offensive: bool


def seeds(texts: Disambiguated, row: int) -> list[list[float]]:
    """The senses that a text's activation grows from, each as [id, weight]."""
    weights: dict[int, float] = {}
    mentions = texts.mentions(row) if texts.answered[row] else []
    for number, mention in mentions[-1:] if texts.entries[row] >= 0 else mentions:
        ranked = texts.ranked(number)
        for sense, probability in ranked:
            if probability >= LEAST_ODDS * ranked[0][1]:
                weights[sense] = weights.get(sense, 0) + probability * mention.weight
    return [[sense, round(weight, 3)] for sense, weight in weights.items()]


def activate_senses(graph: Graph, layer: Layer, texts: Sequence[str], size: int) -> list[list[Member]]:
    """Each text's most active words, best first: `size` that are not offensive, and any that are among those."""
    reach = max(size, LEAST_NEIGHBOURS)
    cypher = query("senses", *layer.types(reach))

    def activate(start: int, end: int) -> list[list[Member]]:
        batch, members = disambiguate(graph, texts[start:end]), []
        phrases = [seeds(batch, row) for row in range(len(batch.texts))]
        answer = graph.connection.one(cypher, phrases=phrases, size=reach)
        for row, (ids, words, activations) in enumerate(
            zip(answer["senses"], answer["words"], answer["activations"], strict=True)
        ):
            senses = np.array(ids, int)
            weights = (
                _weights(batch, row, phrases[row], senses, np.array(activations)) if ids else np.zeros(0)
            )
            members.append(_first(_members(batch, row, senses, weights, words, size), size))
        return members

    return list(chain.from_iterable(in_blocks(activate, len(texts), step=TEXTS_A_QUERY)))


def _meant(texts: Disambiguated, row: int) -> np.ndarray:
    """The text's direction. For an entry it is the entry's, and its words' as far as they agree with that."""
    literal, entry = texts.text_vectors[row], texts.entry_vectors(np.array([row]))[0]
    return unit(entry + max(float(literal @ entry), 0) ** 2 * literal / ENTRY_WEIGHT)


def _fits(texts: Disambiguated, row: int, vectors: np.ndarray) -> np.ndarray:
    """Each vector's cosine with a text, less for one that lies towards a sense that the text rejects for a word."""
    meant, words = _meant(texts, row), texts.texts[row].words
    fits = vectors @ meant
    target, losses = meant.copy(), np.zeros_like(fits)
    for word in words if len(words) > 1 else ():
        sense_vectors, priors = texts.inventory.vectors(word.candidates.senses), word.candidates.priors
        odds = (
            priors
            * np.take(word.odds, texts.inventory.index.pos[word.candidates.senses])
            * np.exp(sense_vectors @ meant / TEMPERATURE)
        )
        target -= np.maximum(priors / priors.sum() - odds / odds.sum(), 0) @ sense_vectors / len(words)
        kept, cosines = odds >= LEAST_ODDS * odds.max(), vectors @ sense_vectors.T
        if not kept.all():
            nearer = cosines[:, ~kept].max(axis=1) - np.maximum(cosines[:, kept].max(axis=1), fits)
            losses = np.maximum(losses, nearer + MARGIN)
    return vectors @ unit(target) - REJECTION * losses


def _weights(
    texts: Disambiguated, row: int, grown_from: list[list[float]], senses: np.ndarray, activations: np.ndarray
) -> np.ndarray:
    """Each sense's cosine with the text × its activation^0.08. Names get 0, unless the text is mostly one."""
    inventory, pos = texts.inventory, texts.inventory.index.pos
    weights = (
        _fits(texts, row, inventory.vectors(senses)) * (activations / activations.max()) ** ACTIVATION_POWER
    )
    sources, strengths = (
        np.array([sense for sense, _ in grown_from], int),
        np.array([weight for _, weight in grown_from]),
    )
    if strengths @ inventory.marked(sources, Mark.NAME) <= strengths.sum() / 2:
        weights[inventory.marked(senses, Mark.NAME) & ~np.isin(senses, sources)] = 0
    tagged = [0 in mention.odds for _, mention in texts.mentions(row)] == [True]
    heads = pos[sources][pos[sources] <= VERB]
    weights[~np.isin(pos[senses], heads if len(heads) and not tagged else pos[sources])] *= (
        0 if tagged else OTHER_POS
    )
    return weights


def _members(
    texts: Disambiguated, row: int, senses: np.ndarray, weights: np.ndarray, words: list[list[str]], size: int
) -> Iterator[Member]:
    """The words of the best senses, other than the text's own."""
    typed = {form for _, mention in texts.mentions(row) for form in (mention.text.lower(), mention.lemma)}
    offensive = texts.inventory.marked(senses, Mark.OFFENSIVE)
    for index in np.argsort(-weights, kind="stable")[: min(5 * size, (weights > 0).sum())].tolist():
        others = [word for word in words[index] if word.lower() not in typed]
        for word, fit in _words_for(texts.inventory, int(senses[index]), others):
            yield Member(word, float(weights[index]) * fit, bool(offensive[index]))


def _words_for(inventory: Inventory, sense: int, words: list[str]) -> Iterator[tuple[str, float]]:
    """How well each of a sense's words stands for it. Of two spellings, only the better is kept."""
    vocabulary, is_name = inventory.graph.lexicon.ids, inventory.index.marks[sense] & Mark.NAME.value
    fits, kept = {}, list[str]()
    for word in words:
        if (candidates := inventory.dictionary.candidates(word.lower())) and (
            is_name or word.islower() or word in vocabulary
        ):
            odds = float(candidates.priors[candidates.senses == sense].sum() / candidates.priors.max())
            fits[word] = odds**ODDS_POWER * (
                1 if word in vocabulary or word.lower() in vocabulary else UNFAMILIAR
            )
    for word in sorted(fits, key=lambda word: -fits[word]):
        if not get_close_matches(word, kept, 1, SAME_SPELLING):
            yield word, fits[word] * LATER_SYNONYM ** len(kept)
            kept.append(word)


def _first(members: Iterator[Member], size: int) -> list[Member]:
    """Each word once, whatever its hyphens and spaces."""
    kept: dict[str, Member] = {}
    for member in sorted(members, key=lambda member: (-member.weight, member.word)):
        if size and kept.setdefault("".join(filter(str.isalnum, member.word.lower())), member) is member:
            size -= not member.offensive
    return list(kept.values())
