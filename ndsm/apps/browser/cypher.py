"""A scheme's query, and one statement around it for pasting into Neo4j Browser."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ndsm.activation.neighbours import activate
from ndsm.activation.schemes import SCHEMES, Activator, senses, spreading
from ndsm.core.errors import InputError
from ndsm.core.messages import printable
from ndsm.core.store.schema import SPREADING_RANKS
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm.reading.inventory import need_senses
from ndsm.results.hidden import hidden_note
from ndsm.results.neighbourhood import Neighbourhood

_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "&#;$"}
CANDIDATES = {
    "headedge": "activations[at] + [pair IN undecided[at] | pair[1]]",
    "projection": """COLLECT {
  UNWIND centres[at] + phrases[at] AS centre
  MATCH (:Word {name: centre})-[:TYPES]->{0,1}(member) RETURN DISTINCT member.name
}""",
    "senses": "COLLECT { UNWIND words[at] AS synonyms UNWIND synonyms AS word RETURN word }",
}
"""The words that a scheme's query finds for the phrase `at`, where they are not just its `activations`."""
EDGES = """COLLECT {
  MATCH (own:Word WHERE own.name IN phrases[at])-[edge:TYPES]->(:Word {name: word})
  RETURN own.name + ' ' + round(edge.weight, 3) ORDER BY edge.weight DESC
} AS edges"""
EDITABLE = "With other `phrases`, you get their words and edges, but no weights."
FIXED = "Only the words that have one are kept, so another text needs its own statement."


def literal(value: Any) -> str:
    """A Cypher literal, which for strings, numbers and lists is JSON. Browser's own separators are escaped too."""
    return printable(json.dumps(value, ensure_ascii=False)).translate(_ESCAPES)


def inline(query: str, values: Mapping[str, str]) -> str:
    """A query with these expressions in place of its parameters."""
    return re.sub(r"\$(\w+)", lambda match: values.get(match[1], match[0]), query.strip().rstrip(";"))


def subquery(query: str, size: int) -> str:
    """A scheme's query as a call on the variable `phrases`."""
    inner = inline(query, {"phrases": "phrases", "size": str(size)})
    return f"CALL (phrases) {{\n{textwrap.indent(inner, '  ')}\n}}"


def comments(lines: Iterable[str]) -> str:
    """Any text of the user's in them must be a `literal`, which has no line break."""
    return "".join(f"// {line}\n" for line in lines if line)


def caveats(unknown: Sequence[str], hidden: int, notes: Iterable[str] = ()) -> list[str]:
    """What a statement leaves out, as lines for its comments."""
    return [
        f"Out of vocabulary, and left out: {literal(list(unknown))[1:-1]}" if unknown else "",
        f"Hidden: {hidden_note(hidden, can_show=False)}." if hidden else "",
        *(f"Note: {literal(note)[1:-1]}." for note in dict.fromkeys(notes) if note),
    ]


@dataclass(frozen=True)
class Cypher:
    """The Cypher of an activation. Print it to paste it into Neo4j Browser.

    Attributes
    ----------
    query, parameters
        The very text that ndsm runs, and the values that it sends.
    statement : str
        What is printed: the query with its values inline, ending in a table of words and weights.

    Examples
    --------
    >>> cypher = net.cypher("most-similar", "capital market", size=5)
    >>> list(net.query(str(cypher)).word) == net.activate("capital market", scheme="most-similar", size=5).words
    True
    """

    query: str
    parameters: dict[str, Any]
    statement: str

    @classmethod
    def of(cls, activator: Activator, texts: Texts, head: str | None = None) -> "Cypher":
        parameters = parameters_of(activator, texts, head)
        if activator.definition not in SCHEMES.values():
            values = {name: literal(value) for name, value in parameters.items()}
            unknown = [word for words in texts.unknown() for word in words]
            opening = comments(["Your own query, with its values inline.", *caveats(unknown, 0)])
            return cls(activator.cypher, parameters, opening + inline(activator.cypher, values))
        activations = [activate(activator, texts.reading(row), head) for row in range(len(texts))]
        return cls(activator.cypher, parameters, _table(activator, parameters, activations))

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    def __repr__(self) -> str:
        return self.statement


def parameters_of(activator: Activator, texts: Texts, head: str | None = None) -> dict[str, Any]:
    """What a scheme sends with its query."""
    if activator.definition.compose is senses:
        return _sense_parameters(activator, texts.texts.tolist())
    phrases = Phrases.of(texts, activator.layer, head)
    for length, note in zip(phrases.lengths, phrases.notes, strict=True):
        if not length:
            raise InputError(f"There is no query to write: {note}.")
    return {"phrases": phrases.names(activator.graph.lexicon), "size": activator.reach}


def _sense_parameters(activator: Activator, texts: list[str]) -> dict[str, Any]:
    from ndsm.activation.sense_scheme import seeds  # SciPy loads only now.
    from ndsm.reading.disambiguation import disambiguate

    need_senses(activator.graph, "The senses scheme")
    disambiguated = disambiguate(activator.graph, texts)
    phrases = [seeds(disambiguated, row) for row in range(len(texts))]
    if not all(phrases):
        raise InputError(f"There is no query to write: {texts[phrases.index([])]!r} has no senses.")
    return {"phrases": phrases, "size": max(activator.size, SPREADING_RANKS)}


def _table(activator: Activator, parameters: dict[str, Any], activations: list[Neighbourhood]) -> str:
    """The scheme's query finds the words. Weights that it cannot work out are written in."""
    hidden = sum(activation.hidden for activation in activations)
    live = activator.definition.wholly_cypher and not hidden
    unknown = list(dict.fromkeys(word for activation in activations for word in activation.unknown))
    title = (
        f"The activation of {literal([activation.reading.text for activation in activations])[1:-1]}: "
        f"{activator.name} of {activator.size}, on the {activator.layer.name} layer."
    )
    opening = comments([title, *caveats(unknown, hidden, (activation.note for activation in activations))])
    phrases = f"WITH {literal(parameters['phrases'])} AS phrases"
    call = f"{subquery(activator.cypher, parameters['size'])}\nUNWIND range(0, size(phrases) - 1) AS at"
    if live and activator.definition.compose is spreading:
        text = "phrases[at] AS text, " if len(activations) > 1 else ""
        return f"""{opening}{phrases}
{call}
UNWIND range(0, size(activations[at]) - 1) AS place
RETURN {text}activations[at][place] AS word, round(weights[at][place], 4) AS weight"""
    weighed = ",\n      ".join(
        literal([phrase, activation.reading.text, [[word, round(weight, 4)] for word, weight in activation]])
        for phrase, activation in zip(parameters["phrases"], activations, strict=True)
    )
    columns = ["text"] if len(activations) > 1 else []
    columns += ["word", "weight"] if activator.definition.reads_texts else ["word", "weight", EDGES]
    rows = f"""WITH *, [own IN weighed[at..] WHERE own[0] = phrases[at]][0] AS known
UNWIND {CANDIDATES.get(activator.name, "activations[at]")} AS word
WITH DISTINCT phrases, at, word, known[1] AS text, coalesce(known[2], []) AS members
WITH *, [place IN range(0, size(members) - 1) WHERE members[place][0] = word][0] AS place
WITH *, members[place][1] AS weight{"" if live else " WHERE place IS NOT NULL"}
RETURN {", ".join(columns)}
ORDER BY at, place, word"""
    return f"""{opening}// ndsm has written in the exact weights. {EDITABLE if live else FIXED}
{phrases},
     [{weighed}] AS weighed
{call}
{rows.replace("TYPES", "|".join(activator.layer.types()))}"""
