"""The `senses` scheme: the words that a text activates, spreading from the senses that its words have there."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from ndsm_queries import query

from ndsm.core.measures.nearest import top_k, unit
from ndsm.core.store.schema import SPREADING_RANKS
from ndsm.core.store.senses import Mark
from ndsm.core.threads import in_blocks
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.reading.disambiguation import TEMPERATURE, Disambiguated, disambiguate

MIN_RELATIVE_PROBABILITY = 0.1
"""A text rejects a word's sense that is less likely than this, as a share of the word's likeliest."""
UNLIKELY = TEMPERATURE * math.log(MIN_RELATIVE_PROBABILITY)
"""Adding this to a weight makes a word as unlikely as a sense that is barely kept."""
SENSES_PER_MEMBER = 5
"""For each word that is wanted, this many of the best senses are turned into words."""
TEXTS_PER_QUERY = 50


class Member(NamedTuple):
    word: str
    weight: float
    offensive: bool


def seeds(texts: Disambiguated, row: int) -> list[list[float]]:
    """The senses at which a text's activation starts, each as [id, weight]. An idiom has only its own."""
    weights: dict[int, float] = defaultdict(float)
    mentions = texts.mentions(row) if texts.answered[row] else []
    for number, mention in mentions[-1:] if texts.entries[row] >= 0 else mentions:
        ranked = texts.ranked(number)
        for sense, probability in ranked:
            if probability >= MIN_RELATIVE_PROBABILITY * ranked[0][1]:
                weights[sense] += probability * mention.weight
    return [[sense, round(weight, 3)] for sense, weight in weights.items()]


def activate_senses(
    graph: Graph, layer: Layer, texts: Sequence[str], size: int, is_offensive: Callable[[str], bool]
) -> list[list[Member]]:
    """Each text's best words, in order: `size` that are not offensive, and any offensive ones among them."""
    reach = max(size, SPREADING_RANKS)
    cypher = query("senses", *layer.types(reach))

    def activate(start: int, end: int) -> list[list[Member]]:
        batch = disambiguate(graph, texts[start:end])
        phrases = [seeds(batch, row) for row in range(end - start)]
        answer = graph.connection.one(cypher, phrases=phrases, size=reach)
        return [
            _best(_members(batch, row, np.array(ids), words, size), size, is_offensive) if ids else []
            for row, (ids, words) in enumerate(zip(answer["senses"], answer["words"], strict=True))
        ]

    return list(chain.from_iterable(in_blocks(activate, len(texts), step=TEXTS_PER_QUERY)))


def _cosines(texts: Disambiguated, row: int, senses: np.ndarray) -> np.ndarray:
    """Each active sense's cosine with a text, or -1 for a sense that the text rules out.

    It rules out names, unless it is one, and any sense that lies nearer to a rejected sense than to the text, as
    "banking" does for "river bank". A part of speech that no seed has is UNLIKELY.
    """
    inventory, pos, words = texts.inventory, texts.inventory.index.pos, texts.texts[row].words
    # The literal meaning of an idiom counts only as far as it agrees with the idiom's own.
    literal, meant = texts.text_vectors[row], texts.entry_vectors(np.array([row]))[0]
    meant = unit(meant + max(literal @ meant, 0) ** 2 * literal)
    vectors, is_name = inventory.vectors(senses), inventory.marked(senses, Mark.PROPER)
    cosines, allowed = vectors @ meant, is_name[0] | ~is_name
    for word in words:
        if len(words) == 1:  # A tag, as in book/v, gives the other parts of speech no weight.
            allowed &= np.take(word.pos_weights, pos[senses]) > 0
            continue
        readings = inventory.vectors(word.candidates.senses)
        weights, near = word.candidates.priors * np.exp(readings @ meant / TEMPERATURE), vectors @ readings.T
        is_kept = weights >= MIN_RELATIVE_PROBABILITY * weights.max()
        allowed &= is_kept[near.argmax(axis=1)] | (near.max(axis=1) < cosines)
    other_pos = ~np.isin(pos[senses], [pos[int(sense)] for sense, _ in seeds(texts, row)])
    return np.where(allowed, cosines + UNLIKELY * other_pos, -1)


def _members(
    texts: Disambiguated, row: int, senses: np.ndarray, words: list[list[str]], size: int
) -> Iterator[Member]:
    """The words of the active senses that lie nearest to a text, other than the text's own words.

    A word's weight is cos(sense, text) + TEMPERATURE × log(prior / rank), which is the log of the formula that
    chooses a sense. The prior is the sense's for that word, as a share of its likeliest sense's. The rank is the
    word's among the sense's synonyms by that prior. A word that the vocabulary lacks is UNLIKELY.
    """
    inventory, vocabulary = texts.inventory, texts.inventory.graph.lexicon.ids
    typed = {form for _, mention in texts.mentions(row) for form in (mention.text.lower(), mention.lemma)}
    cosines = _cosines(texts, row, senses)
    for index in top_k(cosines, SENSES_PER_MEMBER * size, floor=0):
        sense, priors = senses[index], Counter[str]()
        marks = Mark(inventory.index.marks.item(sense))
        for word in words[index]:
            # A capital marks a symbol or a Latin name, such as Fe, unless the sense is itself a name.
            is_plain = word.lower() not in typed and (
                word.islower() or word in vocabulary or Mark.PROPER in marks
            )
            if is_plain and (entry := inventory.dictionary.candidates(word.lower())):
                priors[word] = entry.priors[entry.senses == sense].sum() / entry.priors.max()
        for rank, (word, prior) in enumerate((+priors).most_common(), 1):
            weight = (
                cosines.item(index)
                + TEMPERATURE * math.log(prior / rank)
                + UNLIKELY * (word not in vocabulary)
            )
            yield Member(word, weight, Mark.OFFENSIVE in marks)


def _best(members: Iterator[Member], size: int, is_offensive: Callable[[str], bool]) -> list[Member]:
    """Words that differ only in their hyphens or spaces count as one."""
    kept: dict[str, Member] = {}
    for word, weight, is_slur in sorted(members, key=lambda member: (-member.weight, member.word)):
        if size and (letters := "".join(filter(str.isalnum, word.lower()))) not in kept:
            kept[letters] = Member(word, weight, is_slur or is_offensive(word))
            size -= not kept[letters].offensive
    return list(kept.values())
