"""The chains of WordNet's links that show a relation, and the strongest of each kind between two words."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from ndsm.reading.inventory import is_translated
from ndsm.reading.usual_senses import SenseWeights
from ndsm.relations.classifier import converse
from ndsm.relations.features import swapped
from ndsm.relations.links import TURNED, told
from ndsm.relations.walks import Leg, Path, Route, SenseGraph
from ndsm.results.senses import Link, Sense

UP, NEAR = "HYPERNYM> INSTANCE_OF>", "SIMILAR_TO> VERB_GROUP> SEE_ALSO> SEE_ALSO<"
DERIVED = "DERIVATION> PERTAINYM> PERTAINYM<"
ANCESTORS = Leg(UP, 1, 20)
CLOSENESS_SCALE = 2.6
STEP = 0.9
"""What each link keeps of a chain's strength."""
USUAL, RARE = 0.6, 0.2
"""A chain counts in full if its support is above the first, and as rare below the second."""


class Kind(NamedTuple):
    """Two words are joined where a walk from a sense of the first meets one from a sense of the second.

    A kind with a `precedence` settles a relation by itself. Night is part of a day, but it is first its opposite.
    """

    label: str
    first: Route
    second: Route
    precedence: float = 0


KINDS = {
    "shared_sense": Kind("synonym", (), (), 1.5),
    "similar_sense": Kind("synonym", (Leg(NEAR),), (), 1),
    "same_cluster": Kind("synonym", (Leg("SIMILAR_TO> SEE_ALSO>"),), (Leg("SIMILAR_TO> SEE_ALSO>"),)),
    "antonym_link": Kind("antonym", (Leg("ANTONYM>"),), (), 5),
    "indirect_antonym": Kind("antonym", (Leg(NEAR, 0), Leg("ANTONYM>")), (Leg(NEAR, 0),), 0.9),
    "derived_antonym": Kind("antonym", (Leg(DERIVED, 0), Leg("ANTONYM>")), (Leg(DERIVED, 0),)),
    "sisters": Kind("co-hyponym", (Leg(UP),), (Leg(UP),)),
    "cousins": Kind("co-hyponym", (Leg(UP, 1, 3),), (Leg(UP, 1, 3),)),
    "derivation": Kind(
        "related",
        (Leg(f"{DERIVED} ATTRIBUTE> ENTAILS> ENTAILS< CAUSES> CAUSES< RELATED_TO> RELATED_TO<"),),
        (),
    ),
    "parent.x": Kind("hypernym", (Leg(UP),), (), 1.1),
    "ancestor.x": Kind("hypernym", (ANCESTORS,), (), 1),
    "part.x": Kind("holonym", (Leg("PART_OF> MEMBER_OF> SUBSTANCE_OF>"),), (), 0.95),
    "inherited_part.x": Kind("holonym", (Leg("PART_OF>", 1, 3),), (Leg(UP, 0, 8),)),
    "kind_of_part.x": Kind("holonym", (), (Leg(UP, 0, 2), Leg("PART_OF<"), Leg(UP, 1, 2))),
}
"""A name that ends in `.x` has a twin in `.y`, with the two words exchanged."""


class Chain(NamedTuple):
    """A path from a sense of the first word to one of the second, and the product of those senses' weights."""

    weight: float
    path: Path
    support: float = 0
    """The weight again, once the closeness of the two words is allowed for."""

    @property
    def strength(self) -> float:
        return self.weight * STEP ** (len(self.path) // 2)

    def reversed(self) -> "Chain":
        turned = (item.translate(TURNED) if isinstance(item, str) else item for item in self.path[::-1])
        return self._replace(path=tuple(turned))


def reach(senses: SenseGraph, words: Sequence[SenseWeights], route: Route) -> list[dict[int, Chain]]:
    """For each word: the senses that a route leads to from any of its own, each by its strongest chain."""
    walks, reached = senses.walk({sense for word in words for sense in word}, route), []
    for word in words:
        chains = [Chain(weight, path) for sense, weight in word.items() for path in walks[sense].values()]
        reached.append({chain.path[-1]: chain for chain in sorted(chains, key=lambda chain: chain.strength)})
    return reached


def _meetings(first: dict[int, Chain], second: dict[int, Chain]) -> Iterator[Chain]:
    """A chain may not come back along the way that it went."""
    for sense in sorted(first.keys() & second.keys()):
        one, other = first[sense], second[sense]
        if set(one.path[:-1:2]).isdisjoint(other.path[:-1:2]):
            yield Chain(one.weight * other.weight, one.path + other.reversed().path[1:])


def strongest_chains(
    senses: SenseGraph, words: Sequence[SenseWeights], pairs: Iterable[tuple[int, int]]
) -> Iterator[dict[str, Chain]]:
    """For each two indices in `words`: the strongest chain of each kind that leads from the first to the second."""
    routes = {route for kind in KINDS.values() for route in (kind.first, kind.second)}
    reached = {route: reach(senses, words, route) for route in routes}
    walks = [(name, reached[kind.first], reached[kind.second]) for name, kind in KINDS.items()]
    for x, y in pairs:
        chains = [(name, chain) for name, first, second in walks for chain in _meetings(first[x], second[y])]
        chains += [
            (swapped(name), chain.reversed())
            for name, first, second in walks
            for chain in _meetings(first[y], second[x])
        ]
        yield dict(sorted(chains, key=lambda item: item[1].strength))


def kind_of(name: str) -> Kind:
    return KINDS[name.replace(".y", ".x")]


def label_of(name: str) -> str:
    return converse(kind_of(name).label) if name.endswith(".y") else kind_of(name).label


def supported(name: str, chain: Chain, closeness: float) -> Chain:
    """The closer two words are, the less the rarity of their senses counts against a decisive chain.

    "Violin" calls up a rare sense of "instrument", and "food" no rare sense of "dog". The support is the weight, times
    the kind's precedence, to the power 2 × exp(-closeness / 2.6).
    """
    if not (precedence := kind_of(name).precedence):
        return chain._replace(support=chain.weight)
    power = 2 * math.exp(-max(closeness, 0) / CLOSENESS_SCALE)
    return chain._replace(support=min(chain.weight * precedence, 1) ** power)


def leading_kind(chains: Mapping[str, Chain]) -> str:
    """Of the decisive kinds that are well supported, the one between the most usual senses. "" if there is none."""
    priorities = {name: chain.weight * kind_of(name).precedence for name, chain in chains.items()}
    decisive = (
        name for name, chain in chains.items() if priorities[name] and chain.support > (RARE + USUAL) / 2
    )
    return max(decisive, key=priorities.__getitem__, default="")


def stated_label(chains: Mapping[str, Chain], concepts: range) -> str | None:
    """The label that an ontology's own links give to usual senses of two words: a decisive kind, or a named link."""
    stated = {
        name: chain for name, chain in chains.items() if chain.path[0] in concepts and chain.weight >= USUAL
    }
    name = leading_kind(stated) or "derivation"
    return label_of(name) if name in stated else None


def tell(senses: SenseGraph, chain: Chain, words: tuple[str, str]) -> tuple[Link, tuple[Sense, Sense]]:
    """A chain in plain words, and the senses at its two ends."""
    along = senses.inventory.described(chain.path[::2])
    if is_translated(senses.graph):  # Only the sense knows the capital of a noun that the vocabulary lacks.
        words = _as_listed(words[0], along[0]), _as_listed(words[1], along[-1])
    link = told(senses.graph, words, chain.path[::2], [sense.words[0] for sense in along], chain.path[1::2])
    assert link is not None, "A sentence tells every kind of chain."
    if len(along) == 1 and is_translated(senses.graph):  # Its name is the same in every language.
        link = replace(link, reason=f"{link.reason}, {along[0].name}")
    return link, (along[0], along[-1])


def _as_listed(word: str, sense: Sense) -> str:
    return next((own for own in sense.words if own.lower() == word.lower()), word)
