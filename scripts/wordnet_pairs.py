"""Labelled pairs of a network's words, drawn from WordNet, for training the relation classifier."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from ndsm import Network
from ndsm.evaluation.labelled import Labelled
from ndsm.similarity.baselines.nltk_wordnet import find_wordnet, open_wordnet

SENSES, STEPS_UP, NEAR = 2, 6, 50
QUOTAS = {
    "antonym": 2500,
    "hypernym": 9000,
    "synonym": 5000,
    "co-hyponym": 9000,
    "related": 14000,
    "unrelated": 14000,
}
PER_SECOND_WORD = 60
"""No word is second in more pairs of one label than this, or "entity" and "person" would fill the hypernyms."""
ANTONYM_COPIES = 2
"""WordNet lists few antonyms, so each counts twice."""


def _above(synsets: Iterable[Any], steps: int) -> set[Any]:
    parents = {parent for synset in synsets for parent in synset.hypernyms() + synset.instance_hypernyms()}
    return parents | (_above(parents, steps - 1) if parents and steps > 1 else set())


def _usual(word: str, synsets: list[Any]) -> list[Any]:
    """A word's commonest senses, by WordNet's own counts."""
    counts = {s: sum(lemma.count() for lemma in s.lemmas() if lemma.name() == word) for s in synsets}
    ranked = sorted(synsets, key=lambda synset: -counts[synset])
    return [s for s in ranked[:SENSES] if s is ranked[0] or 3 * counts[s] >= counts[ranked[0]] > 0]


class _Taxonomy:
    """WordNet, as far as a network has its words. A pair counts when both words are in a usual sense."""

    def __init__(self, net: Network) -> None:
        wordnet, self.net, self.rng = open_wordnet(find_wordnet()), net, random.Random(0)
        named = dict(zip(net.words, net.graph.usage["capitalised"] > 0.6, strict=True))
        words = (word for word in net.words if word.isalpha() and word.islower() and len(word) > 2)
        senses = {
            word: [
                s for s in wordnet.synsets(word) if (word.title() if named[word] else word) in s.lemma_names()
            ]
            for word in words
            if not net.graph.lexicon.normaliser.is_stop(word)
        }
        self.senses = {word: synsets for word, synsets in senses.items() if synsets}
        self.vocabulary = list(self.senses)
        self.usual = {word: _usual(word, synsets) for word, synsets in self.senses.items()}
        self.ancestors = {word: _above(synsets, 20) | set(synsets) for word, synsets in self.senses.items()}
        self.parents = {word: _above(synsets, 2) for word, synsets in self.senses.items()}
        self.users = defaultdict(set)
        for word, synsets in self.usual.items():
            for synset in synsets:
                self.users[synset].add(word)
        self.near = {
            layer: net.neighbours(self.vocabulary, NEAR, layer=layer, show_offensive=True)
            for layer in ("association", "context")
        }

    def words(self, synsets: Iterable[Any]) -> list[str]:
        return sorted({word for synset in synsets for word in self.users.get(synset, ())})

    def apart(self, first: str, second: str) -> bool:
        """Whether no sense of either word is, or lies above, a sense of the other."""
        return second in self.senses and all(
            self.ancestors[a].isdisjoint(self.senses[b]) for a, b in ((first, second), (second, first))
        )

    def some(self, words: Iterable[str], count: int) -> list[str]:
        listed = list(words)
        return self.rng.sample(listed, min(count, len(listed)))

    def partners(self, word: str) -> dict[str, list[str]]:
        own = self.usual[word]
        antonyms = {
            other.name()
            for s in own
            for lemma in s.lemmas()
            if lemma.name() == word
            for other in lemma.antonyms()
        }
        parents = _above(own, 1) | {parent for parent in _above(own, 2) if parent.min_depth() > 6}
        children = [child for parent in parents for child in parent.hyponyms() + parent.instance_hyponyms()]
        cousins = self.words([*children, *(below for child in children for below in child.hyponyms())])
        siblings = [other for other in cousins if self.apart(word, other) and other not in antonyms]
        wholes = (
            s.part_meronyms()
            + s.substance_meronyms()
            + s.part_holonyms()
            + s.member_holonyms()
            + s.attributes()
            for s in own
        )
        linked = [
            *self.words(part for group in wholes for part in group),
            *self.some(self.near["association"][word].words, 3),
            *self.some(self.near["context"][word].words, 1),
            *self.some(self.net.read(own[0].definition()).words, 2),
        ]
        return {
            "hypernym": self.words(_above(own, STEPS_UP)),
            "synonym": self.words(
                [*own, *(similar for s in own if s.pos() == "s" for similar in s.similar_tos())]
            ),
            "antonym": sorted(antonyms & self.senses.keys()),
            "co-hyponym": [other for other in self.near["context"][word].words if other in siblings][:2]
            + self.some(siblings, 1),
            "related": [
                x
                for x in linked
                if self.apart(word, x)
                and x not in antonyms
                and self.parents[word].isdisjoint(self.parents[x])
            ],
            "unrelated": [
                other for other in self.rng.choices(self.vocabulary, k=2) if self.apart(word, other)
            ],
        }


def wordnet_pairs(net: Network) -> list[Labelled]:
    taxonomy, found = _Taxonomy(net), defaultdict[str, list[tuple[str, str]]](list)
    for word in taxonomy.vocabulary:
        for relation, partners in taxonomy.partners(word).items():
            found[relation] += [(word, other) for other in partners if other != word]
    # A word beside another word's hypernym, so that being general does not pass for being the hypernym.
    switched = ((word, taxonomy.rng.choice(found["hypernym"])[1]) for word in taxonomy.vocabulary)
    found["unrelated"] += [pair for pair in switched if taxonomy.apart(*pair)]
    pairs, seen = [], set()
    for relation, quota in QUOTAS.items():
        taxonomy.rng.shuffle(found[relation])
        uses, kept = Counter[str](), []
        for first, second in found[relation]:
            uses[second] += 1
            if frozenset((first, second)) not in seen and uses[second] <= PER_SECOND_WORD:
                seen.add(frozenset((first, second)))
                kept.append(Labelled(first, second, relation))
        pairs += kept[:quota] * (ANTONYM_COPIES if relation == "antonym" else 1)
    return pairs
