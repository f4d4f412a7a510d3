"""Statements for pasting into Neo4j Browser. Each holds its text once, as typed, and reads it in Cypher."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from ndsm_queries import query

from ndsm.activation.schemes import SCHEMES, UNCUT_CLOSENESS, Activator
from ndsm.core.errors import InputError
from ndsm.core.messages import option, printable
from ndsm.core.wordnet.dictionary import INFLECTED_WEIGHT, TRANSLATED_INFLECTED_WEIGHT
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer, VectorLayer
from ndsm.graph.phrases import Phrases
from ndsm.reading.inventory import has_senses, is_translated, need_senses
from ndsm.relations.pairs import need_evidence
from ndsm.results.reading import one_note

QUESTIONS = {
    "compare": ("first", "second"),
    "neighbours": ("text",),
    "sense": ("word", "text"),
    "relate": ("first", "second"),
}
"""The statements that are not a scheme's, each with the names of its texts."""
OPTIONS = {"compare": ("layer",), "neighbours": ("layer", "size")}
NEAREST = 10
BY_VECTORS = "2 * vector.similarity.cosine(word.LAYER, near.LAYER) - 1"
BY_EDGES = "coalesce([(word)-[edge:ASSOCIATION|ASSOCIATION_FAR]->(near) | edge.weight][0], 0)"
IS_OFFENSIVE = "EXISTS { (:Word {name: activations[0][at], offensive: true}) }"
_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "&#;$"}


def literal(value: Any) -> str:
    """A Cypher literal, which for strings, numbers and lists is JSON. Browser's own separators are escaped too."""
    return printable(json.dumps(value, ensure_ascii=False)).translate(_ESCAPES)


def inline(query: str, values: Mapping[str, str]) -> str:
    """A query with these expressions in place of its parameters."""
    return re.sub(r"\$(\w+)", lambda match: values.get(match[1], match[0]), query.strip().rstrip(";"))


def _parts(*names: str) -> str:
    return "".join(query(f"statements/{name}") for name in names)


def _call(variables: str, cypher: str) -> str:
    return f"CALL ({variables}) {{\n{indent(cypher.strip().rstrip(';'), '  ')}\n}}\n"


def _plain(graph: Graph, keep_elided: bool) -> str:
    """Cypher for `text` with plain apostrophes, and with each elided word, such as l', set apart or left out."""
    plain, elided = """replace(text, '’', "'")""", sorted(graph.lexicon.normaliser.rules.elided)
    if not elided:
        return plain
    words, kept = literal([*elided, *map(str.capitalize, elided)]), " + elided + ' '" * keep_elided
    return f"reduce(apart = ' ' + {plain}, elided IN {words} | replace(apart, ' ' + elided, ' '{kept}))"


def _tokens(graph: Graph, for_senses: bool) -> str:
    """Cypher that turns `text` into `tokens`. The senses can also read a spelling that is no word's."""
    readable = "form.stop OR EXISTS { (form)-[:FORM_OF]->{0,2}(:Word) }"
    if for_senses:
        readable = f"name = toLower(CASE WHEN bare CONTAINS '.' THEN run ELSE bare END) OR {readable}"
    return inline(_parts("tokens"), {"readable": readable, "plain": _plain(graph, keep_elided=True)}) + "\n"


def _with_senses(graph: Graph, *names: str) -> str:
    """The parts that look a text's words up among the senses."""
    weight = TRANSLATED_INFLECTED_WEIGHT if is_translated(graph) else INFLECTED_WEIGHT
    return (
        inline(_parts(*names), {"inflected": str(weight), "plain": _plain(graph, keep_elided=False)}) + "\n"
    )


def _reading(graph: Graph, layer: Layer) -> str:
    """Cypher that turns `text` into the layer's `words`, and lists those that are `unknown`."""
    parts = _tokens(graph, for_senses=False) + _parts(*(["terms"] if graph.lexicon.terms else []), "words")
    return inline(parts, {"in_layer": layer.condition}) + "\n"


@dataclass(frozen=True)
class Cypher:
    """A statement for Neo4j Browser. Print it to paste it there, and then type any other text in its first line.

    Attributes
    ----------
    query, parameters
        Of a scheme: the very text that `activate` runs, and the values that it sends. Of any other statement: the
        same statement, with its texts as parameters.
    statement : str
        What is printed.

    Examples
    --------
    >>> statement = str(net.cypher("most-similar", "capital market", size=5)).replace("capital market", "Wild horses")
    >>> list(net.query(statement).word) == net.activate("Wild horses", scheme="most-similar", size=5).words
    True
    """

    query: str
    parameters: dict[str, Any]
    statement: str

    @classmethod
    def of_scheme(
        cls, activator: Activator, texts: Sequence[str], head: str | None = None, drawn: int = 0
    ) -> "Cypher":
        activator = replace(activator, weighted=True)
        phrases = Phrases.of(activator.graph.read(texts), activator.layer, head)
        parameters = activator.parameters(phrases)
        for text, words, note in zip(texts, parameters["phrases"], phrases.notes, strict=True):
            if not words:
                raise InputError(f"There is no query to write: {note or f'{text!r} has no senses'}.")
        return cls(activator.cypher, parameters, _scheme_statement(activator, texts, head, drawn))

    @classmethod
    def of_question(
        cls, graph: Graph, name: str, texts: Sequence[str], options: Mapping[str, Any]
    ) -> "Cypher":
        if len(texts) != len(names := QUESTIONS[name]):
            raise InputError(
                f"The {name} statement takes {' and '.join(map(str.upper, names))}. Put a phrase in quotation marks."
            )
        parameters = dict(zip(names, texts, strict=True))
        given = {key: value for key, value in options.items() if value is not None}
        if idle := given.keys() - OPTIONS.get(name, ()):
            raise InputError(f"{option(min(idle))} has no effect on the {name} statement. Leave it out.")
        text = _question(graph, name, given.get("layer"), given.get("size", NEAREST))
        return cls(
            text, parameters, inline(text, {name: literal(value) for name, value in parameters.items()})
        )

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        return self.statement


def _question(graph: Graph, name: str, layer_name: str | None, size: int) -> str:
    both = "UNWIND [$first, $second] AS text\n"
    if name == "sense":
        need_senses(graph, "The sense statement")
        return "WITH $word AS asked, $text AS text\n" + _with_senses(graph, "likely-senses", "sense")
    if name == "relate":
        has = {
            "paths": has_senses(graph),
            "patterns": graph.manifest["corpus"],
            "apsyn": "apsyn" in graph.layers,
        }
        need_evidence(graph)
        evidence = _parts(*(f"relate-{kind}" for kind in has if has[kind]))
        return both + _tokens(graph, for_senses=True) + inline(_parts("relate"), {"evidence": evidence})
    if name == "compare" and has_senses(graph) and not layer_name:
        return both + _with_senses(graph, "likely-senses", "compare-senses", "compare")
    if name == "compare":
        space = graph.vector_layer(layer_name)
        return both + _reading(graph, space) + space.adapted(_parts("compare-words", "compare"))
    layer = graph.layer(layer_name)
    layer.check_size(size)
    similarity = BY_VECTORS if isinstance(layer, VectorLayer) else BY_EDGES
    ranking = inline(_parts("neighbours"), {"similarity": similarity, "size": str(size)})
    return "WITH $text AS text\n" + _reading(graph, layer) + layer.adapted(ranking, size)


def _scheme_statement(activator: Activator, texts: Sequence[str], head: str | None, drawn: int) -> str:
    """Each text's reading, the scheme's query, and a table of the members or a picture of the first `drawn`."""
    graph, layer = activator.graph, activator.layer
    sizes = activator.sizes | {"wanted": activator.size, "drawn": drawn}
    values = {"phrases": "phrases", "shares": "shares"} | {name: str(size) for name, size in sizes.items()}
    variables = "phrases, shares" if activator.weighs else "phrases"
    members = _call(variables, activator.cypher)
    is_own = activator.definition not in SCHEMES.values()
    weighing, note = ("", "") if is_own else _weighing(activator)
    values |= {
        "offensive": "activations[0][at] IN offensive[0]" if activator.name == "senses" else IS_OFFENSIVE,
        "columns": " text," if len(texts) > 1 else "",
        "note": note and f",\n  '{note}' AS note",
    }
    ending = (
        "RETURN text, activations, unknown" if is_own else _parts("shown", "picture" if drawn else "table")
    )
    body = inline(members + layer.adapted(weighing + ending), values)
    start = (
        f"UNWIND {literal(list(texts))} AS text" if len(texts) > 1 else f"WITH {literal(texts[0])} AS text"
    )
    if activator.name == "senses" and not is_own:
        return f"{start}\n{_tokens(graph, for_senses=True)}{_with_senses(graph, 'mentions')}{body}"
    return f"{start}\n{_reading(graph, layer)}{_head_last(graph, head)}{_parts('phrases')}{body}"


def _head_last(graph: Graph, head: str | None) -> str:
    if head in (None, "last"):
        return ""
    if head == "first":
        return "WITH *, words[1..] + words[..1] AS words\n"
    word = literal(graph.word(str(head)))
    return f"WITH *, [word IN words WHERE word <> {word}] + [word IN words WHERE word = {word}] AS words\n"


def leaves_work_to_python(activator: Activator) -> bool:
    """Whether a scheme's statement gives only candidates, or lacks some of their weights."""
    return bool(_weighing(replace(activator, weighted=True))[1])


def _weighing(activator: Activator) -> tuple[str, str]:
    """The Cypher that weighs the members if the scheme's query does not, and a note on what is then left to Python."""
    name = activator.name
    if activator.weighs or name in ("senses", "spreading"):
        return "", ""
    candidates = {
        "projection": _parts("domains"),
        "headedge": "WITH *, [activations[0] + [pair IN undecided[0] | pair[1]]] AS activations\n",
        "most-similar": "",
    }
    note = "candidates, from which `ndsm activate` chooses" if name in candidates else ""
    if isinstance(activator.layer, VectorLayer):
        closeness = UNCUT_CLOSENESS.replace("AS activations,", "AS members,")
        return (
            f"{candidates[name]}{_call('phrases, shares, activations', closeness)}WITH *, members AS activations\n",
            note,
        )
    lacking = "a missing weight needs the exact S, which only Python has for this layer"
    return candidates.get(name, "") + _parts("edge-weights"), one_note(note, lacking)
