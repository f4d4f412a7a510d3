"""Says in plain words how two words' senses are linked."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ndsm_queries import query

from ndsm.graph.graph import Graph
from ndsm.results.senses import Link

SENTENCES = {
    "": "{x} and {y} can mean the same",
    "(HYPERNYM>)+": "{x} is a kind of {y}",
    "INSTANCE_OF>(HYPERNYM>)*": "{x} is an instance of {y}",
    "(HYPERNYM>){1,3}(HYPERNYM<){1,3}": "{x} and {y} are both kinds of {top}",
    "INSTANCE_OF>(HYPERNYM>)?(HYPERNYM<)?INSTANCE_OF<": "{x} and {y} are both instances of {top}",
    "(HYPERNYM>)?PART_OF>(HYPERNYM<)?|PART_OF>PART_OF>": "{x} is part of {y}",
    "PART_OF>PART_OF<": "{x} and {y} are both parts of {top}",
    "MEMBER_OF>": "{x} belongs to {y}",
    "SUBSTANCE_OF>": "{y} is made of {x}",
    "(SIMILAR_TO.|SEE_ALSO.)?ANTONYM.(SIMILAR_TO.|SEE_ALSO.)?": "{x} and {y} are opposites",
    "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.){1,2}": "{x} and {y} are near synonyms",
    "DERIVATION.|PERTAINYM.": "{x} and {y} are one idea in two forms",
    "ENTAILS>": "to {x} is also to {y}",
    "CAUSES>": "to {x} is to make something {y}",
    "ATTRIBUTE.": "{x} and {y} are a quality and one of its values",
    "TOPIC>": "{x} is a term of {y}",
    "TOPIC>TOPIC<": "{x} and {y} are both terms of {top}",
}
"""The chains of links that a sentence can tell, as patterns over their types and directions. Others say little."""
STEP = 0.75
LEAST_STRENGTH = 0.03
_TURNED = str.maketrans("<>", "><")


class Linked(NamedTuple):
    """Two words, each with the weights of its senses."""

    first: str
    first_senses: Mapping[int, float]
    second: str
    second_senses: Mapping[int, float]


def sense_links(graph: Graph, pairs: Sequence[Linked]) -> list[Link | None]:
    """For each two words, with the odds on their senses: the strongest chain between them that can be told."""
    ends = [[list(first), list(second)] for _, first, _, second in pairs]
    found = graph.connection.one(query("sense-links"), pairs=ends)["chains"] if pairs else []
    links = []
    for (x, first, y, second), chains in zip(pairs, found, strict=True):
        told = [
            ((first[ids[0]] * second[ids[-1]]) ** 0.5 * STEP ** len(types), link.reason, link)
            for ids, names, types, forwards in chains
            if (
                link := _told(
                    x,
                    y,
                    ids,
                    names,
                    [kind + "<>"[ahead] for kind, ahead in zip(types, forwards, strict=True)],
                )
            )
        ]
        strength, _, best = max(told, key=lambda item: item[:2], default=(0, "", None))
        links.append(best if strength >= LEAST_STRENGTH else None)
    return links


def _told(x: str, y: str, ids: list[int], names: list[str], steps: list[str]) -> Link | None:
    path = (*(item for pair in zip(names, steps, strict=False) for item in pair), names[-1])
    top = names[sum(step.endswith(">") for step in steps)]
    backwards = "".join(reversed(steps)).translate(_TURNED)
    for pattern, sentence in SENTENCES.items():
        for chain, ends in (("".join(steps), {"x": x, "y": y}), (backwards, {"x": y, "y": x})):
            if re.fullmatch(pattern, chain):
                return Link(x, y, sentence.format(top=top, **ends), path, tuple(ids))
    return None
