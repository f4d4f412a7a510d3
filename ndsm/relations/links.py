"""Says in plain words how two words' senses are linked."""

import re
from collections.abc import Sequence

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
    "MEMBER_OF>": "{x} is a member of {y}",
    "SUBSTANCE_OF>": "{y} is made of {x}",
    f"{_NEAR}ANTONYM.{_NEAR}": "{x} and {y} are opposites",
    "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.)": "{x} and {y} are near synonyms",
    "(SIMILAR_TO.|SEE_ALSO.|VERB_GROUP.){2}": "{x} and {y} are both near {middle} in meaning",
    "DERIVATION.|PERTAINYM.": "{x} and {y} are one idea in two forms",
    "ENTAILS>": "to {x} is also to {y}",
    "CAUSES>": "to {x} is to make something {y}",
    "ATTRIBUTE.": "{x} and {y} are a quality and one of its values",
    "RELATED_TO>": '{x} has the link "{kind}" to {y}',
}
"""The paths that a sentence can tell, as patterns over their links' types and directions. The first that fits does."""
TURNED = str.maketrans("<>", "><")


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
                kind = "{kind}" in sentence and _link_name(
                    graph, *senses[:: 1 if steps[0].endswith(">") else -1]
                )
                reason = (WAY_TO if is_manner else sentence).format(
                    x=x, y=y, top=top, middle=names[len(names) // 2], kind=kind
                )
                return Link(*words, reason, path, tuple(senses))
    return None


def _link_name(graph: Graph, start: int, end: int) -> str:
    """What an ontology calls its link between two senses."""
    named = "MATCH (:Sense {id: $start})-[link:RELATED_TO]->(:Sense {id: $end}) RETURN min(link.kind)"
    return graph.connection.one(named, start=start, end=end)[0]
