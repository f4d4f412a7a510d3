"""What the senses say of a pair of words, x and y, as features for the relation classifier.

A name that ends in `.x` describes x, or looks from x to y, and has a twin that ends in `.y`. Each feature is
multiplied to a range of a few units, so that the classifier's ridge treats all alike. Stored relation models hold
weights for these very features, so a feature's scale must not change.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.measures.nearest import unit
from ndsm.core.store.senses import CATEGORIES, SENSE_POS, Mark
from ndsm.core.threads import cached_property
from ndsm.graph.graph import Graph
from ndsm.reading.in_senses import InSenses
from ndsm.reading.mentions import Mention, untagged
from ndsm.reading.readings import Readings
from ndsm.reading.usual_senses import CONCRETE, SenseWeights, sense_weights, weight_matrix
from ndsm.relations.affixes import is_compound_of, opposite_by_affix
from ndsm.relations.chains import (
    DERIVED,
    KINDS,
    NEAR,
    RARE,
    STEP,
    UP,
    USUAL,
    Chain,
    kind_of,
    leading_kind,
    reach,
    strongest_chains,
    supported,
)
from ndsm.relations.closeness import word_closeness
from ndsm.relations.features import SENSE_PREFIX, Named, swapped
from ndsm.relations.walks import Leg, Route, sense_graph

SENSE_SPREAD = 0.1
"""The standard deviation of the cosine of two words' senses."""
LEADING, MUTING = 4, 0.75
GENUS_WORDS, MIN_FREQUENCY = 6, 1e-7
ROUTES: dict[str, Route] = {
    "opposite": (Leg(f"{NEAR} {UP} {DERIVED}", 0, 2), Leg("ANTONYM>")),
    "above": (Leg(UP, 1, 3),),
}
NEGATION = re.compile(
    r"\b(?:not|no|non|without|lack\w*|absence|free|devoid|opposed|opposite|rather|fail\w*)\b"
)


def link_features(chains: Sequence[dict[str, Chain]], closeness: np.ndarray) -> Named:
    """For each kind of chain: whether one joins usual senses, whether any does, and whether it leads."""
    leading, near = np.array(list(map(leading_kind, chains))), np.clip((closeness - 1) / 3, 0, 1)
    for name in dict.fromkeys([*KINDS, *map(swapped, KINDS)]):
        measures = [
            (by_kind[name].support, len(by_kind[name].path) // 2) if name in by_kind else (0, 0)
            for by_kind in chains
        ]
        support, steps = np.transpose(measures)
        usual = np.clip((support - RARE) / (USUAL - RARE), 0, 1)
        yield f"any_{name}", 3 * np.sqrt(support) * STEP**steps * near**2 * (leading == "")
        if kind_of(name).precedence:
            yield f"usual_{name}", 2 * usual
            yield f"leading_{name}", LEADING * usual * (leading == name)
        else:
            yield f"usual_{name}", 5 * usual * STEP ** (2 * steps) * np.sqrt(near) * (leading == "")


@dataclass(frozen=True)
class SensePairs:
    """Pairs of texts, each of which is one word or one entry. Arrays by word follow `seen.texts`."""

    graph: Graph
    first: Sequence[str]
    second: Sequence[str]
    x: np.ndarray
    y: np.ndarray
    """`x` and `y` are the network's words, or -1."""

    @cached_property
    def seen(self) -> InSenses:
        readings, *rows = Readings.of_pairs(
            self.graph, self.graph.read(self.first), self.graph.read(self.second)
        )
        return InSenses(readings.senses, *rows)

    @property
    def rows(self) -> tuple[np.ndarray, np.ndarray]:
        return self.seen.first, self.seen.second

    @cached_property
    def mentions(self) -> list[Mention]:
        return [mention for text in self.seen.texts.texts if (mention := text.sole)]

    @cached_property
    def weights(self) -> list[SenseWeights]:
        return [sense_weights(self.graph, mention) for mention in self.mentions]

    @cached_property
    def cosine(self) -> np.ndarray:
        return np.vecdot(*(self._vectors[rows] for rows in self.rows))

    @cached_property
    def closeness(self) -> np.ndarray:
        """How far above chance the cosine is, in standard deviations: the mean of the words' and their senses'."""
        of_words = word_closeness(self.graph, self.x, self.y)
        # A word's vector blends its parts of speech. Once one is asked for, the closest senses stand in.
        tagged = np.array([0 in mention.pos_weights for mention in self.mentions])[np.array(self.rows)].any(
            axis=0
        )
        of_words = np.where(tagged, self._closest / SENSE_SPREAD, of_words)
        return np.nanmean([self.cosine / SENSE_SPREAD, of_words], axis=0)

    @cached_property
    def chains(self) -> list[dict[str, Chain]]:
        """For each pair, the strongest chain of each kind that joins it."""
        strongest = strongest_chains(sense_graph(self.graph), self.weights, zip(*self.rows, strict=True))
        return [
            {name: supported(name, chain, closeness) for name, chain in chains.items()}
            for chains, closeness in zip(strongest, self.closeness.tolist(), strict=True)
        ]

    def features(self) -> dict[str, np.ndarray]:
        """Where a chain leads, the other evidence is turned down, so that it cannot make a horse no mammal."""
        x, y = self.rows
        others, linked = dict(self._shared(x, y)), dict(link_features(self.chains, self.closeness))
        for side, (one, other) in {"x": (x, y), "y": (y, x)}.items():
            others |= {f"{name}.{side}": values for name, values in self._directed(one, other)}
        lead = sum(values for name, values in linked.items() if name.startswith("leading_")) / LEADING
        others = linked | {
            name: np.nan_to_num(values) * (1 - MUTING * lead) for name, values in others.items()
        }
        return {SENSE_PREFIX + name: values.astype(float) for name, values in others.items()}

    def _shared(self, x: np.ndarray, y: np.ndarray) -> Named:
        seen, opposite, cosine = self.seen, self._towards["opposite"], self.cosine
        vectors, near = self._vectors, np.clip(self.closeness / 3, 0, 1)
        yield "cosine", 5 * cosine
        yield "closeness", self.closeness / 2
        yield "some_closeness", 3 * near
        yield "great_closeness", np.maximum(self.closeness - 5.5, 0) / 2
        yield "closest", 5 * self._closest
        yield "closest_in_category", 5 * seen.closest_senses(in_one_category=True)
        yield "taxonomy", 3 * (np.hstack(seen.meetings) * np.hstack(seen.weights)).sum(axis=1) / 2
        yield "antonymy", 3 * seen.antonymy
        yield "same_opposites", 5 * np.vecdot(opposite[x], opposite[y])
        poles = unit(vectors - opposite) * opposite.any(axis=1, keepdims=True)
        yield "same_pole", 8 * np.vecdot(poles[x], poles[y])
        yield "same_ancestors", 3 * np.vecdot(self._towards["above"][x], self._towards["above"][y])
        pos, categories = self._shares["pos"], self._shares["categories"]
        yield "same_pos", 3 * np.sqrt(pos[x] * pos[y]).sum(axis=1)
        yield "same_category", 3 * np.sqrt(categories[x] * categories[y]).sum(axis=1)
        for index, name in enumerate(SENSE_POS[:3]):
            yield f"near_{name}s", 5 * cosine * np.sqrt(pos[x, index] * pos[y, index])
        yield "near_things", 5 * cosine * np.sqrt(categories[x] * categories[y])[:, CONCRETE].sum(axis=1)
        negative = self._negative
        yield "one_negative", 3 * near * np.abs(negative[x] - negative[y])
        yield "both_negative", 3 * near * negative[x] * negative[y]
        lemmas = [(self._lemmas[a], self._lemmas[b]) for a, b in zip(x, y, strict=True)]
        yield "negating_affix", 4 * np.array([opposite_by_affix(a, b) for a, b in lemmas])
        yield "same_stem", 3 * np.array([a[:5] == b[:5] for a, b in lemmas])

    def _directed(self, x: np.ndarray, y: np.ndarray) -> Named:
        """What x is like, and the evidence that y is broader than it or opposed to it."""
        vectors, cosine = self._vectors, self.cosine
        for name, towards in self._towards.items():
            fit = np.vecdot(towards[x], vectors[y])
            yield f"like_its_{name}", 5 * fit
            yield f"nearer_its_{name}", 10 * np.maximum(fit - cosine, 0) * towards[x].any(axis=1)
        for name, values in self._traits.items():
            yield name, values[x]
        lemmas = self._lemmas
        defined = [self._definitions[a].get(lemmas[b], (0, 0, 0)) for a, b in zip(x, y, strict=True)]
        yield from zip(
            ("defined_with", "defined_as", "defined_against"), 3 * np.array(defined).T, strict=True
        )
        words, near = self.seen.texts.inventory.dictionary.ids, np.clip(self.closeness / 3, 0, 1)
        pairs = [(lemmas[a], lemmas[b]) for a, b in zip(x, y, strict=True)]
        yield "headed_by_other", 3 * near * [len(a) > len(b) > 2 and a.endswith(b) for a, b in pairs]
        yield "compound_of_other", 3 * near * [is_compound_of(a, b, words) for a, b in pairs]

    @cached_property
    def _closest(self) -> np.ndarray:
        return self.seen.closest_senses()

    @cached_property
    def _lemmas(self) -> list[str]:
        return [untagged(mention.lemma).replace("_", " ") for mention in self.mentions]

    @cached_property
    def _vectors(self) -> np.ndarray:
        return self.seen.texts.entry_vectors(np.arange(len(self.seen.texts.texts)))

    @cached_property
    def _towards(self) -> dict[str, np.ndarray]:
        """For each word, the direction of its senses' antonyms, and of their hypernyms."""
        directions = {}
        for name, route in ROUTES.items():
            reached = reach(sense_graph(self.graph), self.weights, route)
            rows = [
                {end: c.weight * 0.5 ** (len(c.path) // 2) for end, c in ends.items()} for ends in reached
            ]
            senses, weights = weight_matrix(rows)
            directions[name] = unit(weights @ self.seen.texts.inventory.vectors(senses))
        return directions

    def _mean(self, values: np.ndarray) -> np.ndarray:
        """Each word's mean of a value of its senses, with the usual ones counting most."""
        weights = self._weight_matrix[1].power(2)
        return (weights / weights.sum(axis=1)[:, None]) @ values

    @cached_property
    def _weight_matrix(self) -> tuple[np.ndarray, csr_array]:
        return weight_matrix(self.weights)

    @cached_property
    def _shares(self) -> dict[str, np.ndarray]:
        index, senses = self.seen.texts.inventory.index, self._weight_matrix[0]
        return {
            "pos": self._mean(np.eye(len(SENSE_POS))[index.pos[senses]]),
            "categories": self._mean(np.eye(len(CATEGORIES))[index.categories[senses]]),
        }

    @cached_property
    def _negative(self) -> np.ndarray:
        return self._mean(
            self.seen.texts.inventory.marked(self._weight_matrix[0], Mark.NEGATIVE).astype(float)
        )

    @cached_property
    def _traits(self) -> dict[str, np.ndarray]:
        senses, lexicon = self._weight_matrix[0].tolist(), self.graph.lexicon
        nodes = sense_graph(self.graph).nodes(senses)
        links = [nodes[sense].links for sense in senses]
        written = [mention.written(lexicon) for mention in self.mentions]  # A German noun keeps its capital.
        names = written if lexicon.normaliser.rules.noun_capitals else self._lemmas
        frequencies = [lexicon.frequency[lexicon.ids[name]] if name in lexicon.ids else 0 for name in names]
        return {
            "commonness": np.log10(np.maximum(frequencies, MIN_FREQUENCY)) + 5,
            "polysemy": np.log([len(of_senses) for of_senses in self.weights]) - 1,
            "hyponyms": self._mean(np.log1p([len(by_type.get("HYPERNYM<", ())) for by_type in links])) - 1,
            "has_antonym": 2 * self._mean(np.array(["ANTONYM>" in by_type for by_type in links], float)),
            "nominal": 2 * self._shares["pos"][:, 0] - 1,
            "verbal": 2 * self._shares["pos"][:, 1],
            "concrete": 2 * self._shares["categories"][:, CONCRETE].sum(axis=1),
        }

    @cached_property
    def _definitions(self) -> list[dict[str, tuple[float, ...]]]:
        """For each word, the words that define it: the weight with which one does at all, at the start, and negated."""
        senses = sense_graph(self.graph)
        nodes, dictionary = senses.nodes(self._weight_matrix[0].tolist()), senses.inventory.dictionary
        by_word = []
        for of_senses in self.weights:
            defining: dict[str, tuple[float, ...]] = {}
            for sense, weight in of_senses.items():
                for clause in re.sub(r"\(.*?\)", "", nodes[sense].definition.lower()).split(";"):
                    negation = NEGATION.search(clause)
                    for index, word in enumerate(re.finditer(r"[\w'-]+", clause)):
                        negated = bool(negation and negation.start() < word.start())
                        values = (weight, weight * (index < GENUS_WORDS and not negated), weight * negated)
                        for base in (word[0], *dictionary.base_forms(word[0], 0)):
                            defining[base] = tuple(map(max, values, defining.get(base, values)))
            by_word.append(defining)
        return by_word
