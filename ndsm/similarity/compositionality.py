"""How far a compound means what its words do, on the scale that people rate it: 0 for an idiom, up to 5."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.nearest import unit
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import Inventory, has_senses, inventory_of
from ndsm.reading.mentions import Mention, Mentions, mention_finder
from ndsm.similarity.composition.observed import observed_phrases

SCALES = {"definition": (6.44, -0.13), "corpus": (4.3, 1.24), "words": (4.24, 1.78)}
"""For each kind of evidence, the slope and the intercept of the line from its cosine to people's ratings."""
MAX_RATING, MAX_WORDS = 5.0, 4
NOTES = {
    "definition": "",
    "corpus": "compositionality is from the corpus's uses of the phrase",
    "words": "WordNet lacks it, so compositionality is a rough guess from its words, too low for a free phrase",
}


class Evidence(NamedTuple):
    kind: str
    cosine: float


def compositionality(graph: Graph, texts: Sequence[str]) -> list[tuple[float | None, str]]:
    """Each text's rating, and a note. A text of one word has none."""
    rated: list[tuple[float | None, str]] = []
    for best in evidence(graph, texts):
        if best is None:
            rated.append((None, ""))
        else:
            slope, intercept = SCALES[best.kind]
            rated.append((float(np.clip(slope * best.cosine + intercept, 0, MAX_RATING)), NOTES[best.kind]))
    return rated


def evidence(graph: Graph, texts: Sequence[str]) -> list[Evidence | None]:
    """The best that the network has: a compound's definition, or else its uses, or else its words alone."""
    spaced = [text.replace("-", " ").replace("_", " ") for text in texts]
    rows = [row for row, text in enumerate(spaced) if 2 <= len(text.split()) <= MAX_WORDS]
    compounds = [spaced[row] for row in rows]
    best: list[Evidence | None] = [None] * len(texts)
    measures = {"words": _by_words, "corpus": _by_corpus, "definition": _by_definition}
    for kind, measure in measures.items() if compounds else ():
        for row, cosine in zip(rows, measure(graph, compounds), strict=True):
            if cosine is not None:
                best[row] = Evidence(kind, cosine)
    return best


def _mentions(graph: Graph, texts: Sequence[str]) -> list[Mentions | None]:
    """The words' senses, for each text that has two content words or more and senses for them all."""
    if not has_senses(graph):
        return [None] * len(texts)
    readings = map(mention_finder(graph), texts)
    return [
        text if len({word.text for word in text.words}) > 1 and not text.lacking else None
        for text in readings
    ]


def _senses(inventory: Inventory, word: Mention) -> tuple[np.ndarray, np.ndarray]:
    """A word's senses' vectors, and their sum by their priors."""
    vectors = inventory.vectors(word.candidates.senses)
    return vectors, unit(word.candidates.priors @ vectors)


def _by_definition(graph: Graph, texts: Sequence[str]) -> list[float | None]:
    """The mean, over the words, of three cosines.

    They are those of the compound's definition with the word's mean sense and with its nearest sense, and that
    of the compound's own sense with the word's nearest. Several senses of a compound count by their priors.
    """
    from ndsm.reading.disambiguation import disambiguate  # SciPy loads only now.

    entries = [compound if compound and compound.is_entry else None for compound in _mentions(graph, texts)]
    senses = sorted(
        {
            sense
            for compound in entries
            if compound
            for sense in compound.phrases[0].candidates.senses.tolist()
        }
    )
    if not senses:
        return [None] * len(texts)
    inventory = inventory_of(graph)
    definitions = disambiguate(graph, [sense.definition or "" for sense in inventory.described(senses)])

    def cosine(compound: Mentions) -> float | None:
        entry = compound.phrases[0].candidates
        defined = definitions.text_vectors[np.searchsorted(senses, entry.senses)]
        whole = inventory.vectors(entry.senses)
        words = [_senses(inventory, word) for word in compound.words]
        cosines = [
            [defined @ mean, (defined @ each.T).max(axis=1), (whole @ each.T).max(axis=1)]
            for each, mean in words
        ]
        weights = entry.priors * defined.any(axis=1)
        return float(np.average(np.mean(cosines, axis=(0, 1)), weights=weights)) if weights.any() else None

    return [cosine(compound) if compound else None for compound in entries]


def _by_corpus(graph: Graph, texts: Sequence[str]) -> list[float | None]:
    """The cosine of the phrase's own vector with the sum of its words'."""
    if not graph.manifest["corpus"]:
        return [None] * len(texts)
    phrases, words = observed_phrases(graph), graph.read(texts).ids
    observed = unit(phrases.vectors_of(words))
    cosines = np.vecdot(observed, unit(phrases.layer.units(words.clip(min=-1)).sum(axis=1)))
    return [
        float(cosine) if seen else None for cosine, seen in zip(cosines, map(np.any, observed), strict=True)
    ]


def _by_words(graph: Graph, texts: Sequence[str]) -> list[float | None]:
    """For two words: the mean of the cosines of their mean senses and of their nearest senses."""

    def cosine(compound: Mentions) -> float:
        (first, one), (second, other) = (_senses(inventory_of(graph), word) for word in compound.words)
        return float(one @ other + (first @ second.T).max()) / 2

    return [
        cosine(compound) if compound and len(compound.words) == 2 else None
        for compound in _mentions(graph, texts)
    ]
