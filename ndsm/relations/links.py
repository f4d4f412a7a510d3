"""Says in plain words how two words' senses are linked."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ndsm_queries import query

from ndsm.graph.graph import Graph
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import VERB
from ndsm.results.senses import Link

_NEAR = "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.|DERIVATION.|PERTAINYM.)?"
KIND_OF, WAY_TO = "{x} is a kind of {y}", "to {x} is a way to {y}"
SENTENCES = {
    "": "{x} and {y} can mean the same",
    "(HYPERNYM>)+": KIND_OF,
    "(INSTANCE_OF>|HYPERNYM>)+": "{x} is an instance of {y}",
    "(HYPERNYM>){1,3}(HYPERNYM<){1,3}": "{x} and {y} are both kinds of {top}",
    "INSTANCE_OF>(HYPERNYM>){0,2}(HYPERNYM<){0,2}INSTANCE_OF<": "{x} and {y} are both instances of {top}",
    "(INSTANCE_OF>|HYPERNYM>){1,3}(INSTANCE_OF<|HYPERNYM<){1,3}": "{x} and {y} both fall under {top}",
    "(HYPERNYM>)?(PART_OF>)+(HYPERNYM<|INSTANCE_OF<)*": "{x} is part of {y}",
    "(HYPERNYM<|INSTANCE_OF<)+PART_OF>(HYPERNYM<|INSTANCE_OF<)*": "a kind of {x} is part of {y}",
    "PART_OF>PART_OF<": "{x} and {y} are both parts of {top}",
    "MEMBER_OF>": "{x} is a member of {y}",
    "SUBSTANCE_OF>": "{y} is made of {x}",
    f"{_NEAR}ANTONYM.{_NEAR}": "{x} and {y} are opposites",
    "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.)": "{x} and {y} are near synonyms",
    "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.){2}": "{x} and {y} are both near {middle} in meaning",
    "DERIVATION.|PERTAINYM.": "{x} and {y} are one idea in two forms",
    "ENTAILS>": "to {x} is also to {y}",
    "CAUSES>": "to {x} is to make something {y}",
    "ATTRIBUTE.": "{x} and {y} are a quality and one of its values",
    "TOPIC>": "{x} is a term of {y}",
    "TOPIC>TOPIC<": "{x} and {y} are both terms of {top}",
}
"""The paths that a sentence can tell, as patterns over their links' types and directions. The first that fits does."""
KEPT_PER_LINK, MIN_STRENGTH = 0.75, 0.03
TURNED = str.maketrans("<>", "><")


class Linked(NamedTuple):
    """Two words, each with the weights of its senses."""

    first: str
    first_senses: Mapping[int, float]
    second: str
    second_senses: Mapping[int, float]


def told(
    graph: Graph, words: tuple[str, str], senses: Sequence[int], names: Sequence[str], steps: Sequence[str]
) -> Link | None:
    """A path of senses from one word to another, with its sentence. None if no sentence tells it.

    `names` are the senses' first words, and `steps` the links' types, each with > or < for its direction.
    """
    path = (*(item for pair in zip(names, steps, strict=False) for item in pair), names[-1])
    top = names[sum(step.endswith(">") for step in steps)]
    directions = {"".join(reversed(steps)).translate(TURNED): words[::-1], "".join(steps): words}
    for pattern, sentence in SENTENCES.items():
        for links, (x, y) in reversed(directions.items()):
            if re.fullmatch(pattern, links):
                is_manner = sentence == KIND_OF and inventory_of(graph).index.pos[senses[0]] == VERB
                reason = (WAY_TO if is_manner else sentence).format(
                    x=x, y=y, top=top, middle=names[len(names) // 2]
                )
                return Link(*words, reason, path, tuple(senses))
    return None


def sense_links(graph: Graph, pairs: Sequence[Linked]) -> list[Link | None]:
    """For each two words: the strongest short path between their senses that a sentence can tell."""
    ends = [[list(pair.first_senses), list(pair.second_senses)] for pair in pairs]
    answers = graph.connection.one(query("sense-links"), pairs=ends)["chains"] if pairs else []
    return [_strongest(graph, pair, paths) for pair, paths in zip(pairs, answers, strict=True)]


def _strongest(graph: Graph, pair: Linked, paths: list[list[list]]) -> Link | None:
    def strength(link: Link) -> float:
        ends = pair.first_senses[link.senses[0]] * pair.second_senses[link.senses[-1]]
        return ends**0.5 * KEPT_PER_LINK ** (len(link.senses) - 1)

    links = filter(None, (told(graph, (pair.first, pair.second), *path) for path in paths))
    strong = (link for link in links if strength(link) >= MIN_STRENGTH)
    return max(strong, key=lambda link: (strength(link), link.reason), default=None)
