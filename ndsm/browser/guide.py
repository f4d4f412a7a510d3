"""Neo4j Browser on a network: its address and login, and a guide whose queries draw small graphs."""

from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ndsm.activation.neighbours import activate
from ndsm.activation.schemes import SCHEMES, Activator
from ndsm.browser.cypher import Cypher, literal
from ndsm.graph.graph import Graph
from ndsm_loader.errors import InputError
from ndsm_loader.server import lifecycle
from ndsm_loader.server.home import USER

EXAMPLE = "capital market"
SIZES = {"intersection": 50, "intersection-variable": 6, "union": 8}
NOTES = {
    "union": "The nearest words of either word.",
    "intersection": "The words that are among the nearest of both words. There may be none.",
    "intersection-variable": "Both lists grow until they share enough words.",
    "headedge": "The head's nearest words, and those of the modifier's that are as close to the head as it is.",
    "most-similar": "The union, cut to the words that are most similar to the whole phrase.",
    "projection": "The best members of the domain in which the two words lie closest.",
}


BROADER = """MATCH (broad:Word)<-[:BROADER]-()
WITH broad, count(*) AS kinds ORDER BY kinds DESC LIMIT 1
MATCH path = (broad)<-[:BROADER]-()
RETURN path LIMIT 20"""


class Step(NamedTuple):
    title: str
    note: str
    query: str


def drawing(graph: Graph, text: str, scheme: str = "union") -> Step:
    """A query that draws a text's words with their edges to its activation."""
    layer = graph.layer()
    activator, note = Activator(graph, layer, scheme, min(SIZES.get(scheme, 8), layer.depth)), NOTES[scheme]
    cypher = Cypher.of(activator, graph.read([text]))
    start = f"WITH {literal(cypher.parameters['phrases'])} AS phrases"
    if SCHEMES[scheme].wholly_cypher:
        lines = (line for line in cypher.query.splitlines() if not line.startswith("//"))
        inner = "\n  ".join(lines).replace("$phrases", "phrases").replace("$size", str(activator.size))
        start += f"\nCALL (phrases) {{\n  {inner}\n}}"
    else:
        start += f",\n     {literal([activate(activator, graph.lexicon.read(text)).words])} AS activations"
        note += " Exact similarity settles these members, so ndsm has listed them in the query."
    draw = f"""MATCH (word:Word) WHERE word.name IN phrases[0]
OPTIONAL MATCH path = (word)-[:{"|".join(layer.types())}]->(member) WHERE member.name IN activations[0]
RETURN word, path"""
    return Step(scheme, note, f"{start}\n{draw}")


def example(graph: Graph) -> str:
    """The usual example, or else two of the network's own words."""
    present, lexicon = graph.layer().present, graph.lexicon
    if all(present[token.id] for token in lexicon.read(EXAMPLE).content):
        return EXAMPLE
    words = [
        name for word, name in enumerate(lexicon.names) if present[word] and not lexicon.stop[word]
    ] or lexicon.names
    return " ".join(([word for word in words if word.isalpha()] or words)[:2])


def steps(graph: Graph) -> list[Step]:
    text, near = example(graph), graph.layer().types()[0]
    first, last = (literal(graph.lexicon.read(text).words[place]) for place in (0, -1))
    found = [
        Step(
            "Neighbours",
            "A word and its ten nearest.",
            f"MATCH path = (:Word {{name: {first}}})-[edge:{near}]->()\nWHERE edge.rank <= 10\nRETURN path",
        )
    ]
    for scheme in NOTES:
        try:
            found.append(drawing(graph, text, scheme))
        except InputError as error:
            found.append(Step(scheme, str(error), ""))
    chains = f"""MATCH path = SHORTEST 5
  (:Word {{name: {first}}})-[edge:{near} WHERE edge.rank <= 10]-{{1,6}}(:Word {{name: {last}}})
RETURN path"""
    found.append(
        Step("Paths", "The five shortest chains between two words, along each word's ten nearest.", chains)
    )
    if graph.manifest["corpus"]:
        found.append(Step("Broader words", "Some kinds of the word that has most.", BROADER))
    return found


def as_html(found: list[Step]) -> str:
    blocks = (
        f"<h4>{escape(step.title)}</h4><p>{escape(step.note)}</p>"
        + f'<pre class="pre-scrollable code runnable">{escape(step.query)}</pre>' * bool(step.query)
        for step in found
    )
    opening = "<h3>ndsm</h3><p>Click a query, and then run it with the blue arrow.</p>"
    return f'<article class="guide">{opening}{"".join(blocks)}</article>'


@dataclass(frozen=True)
class Login:
    url: str
    user: str
    password: str = field(repr=False)

    def to_dict(self) -> dict[str, str]:
        return dict(vars(self))

    def __str__(self) -> str:
        return (
            f"Neo4j Browser: {self.url}\n\nUser:     {self.user}\nPassword: {self.password}\n\n"
            "Log in, and then run the query in the editor with the blue arrow. A guide below it has more."
        )


def start_browser(graph: Graph, text: str | None = None) -> Login:
    """Serve Neo4j Browser, with a query for a text's picture in its editor."""
    if graph.connection.folder is None:
        raise InputError("That server has its own Browser. `ndsm cypher` prints queries to paste into it.")
    query = drawing(graph, text or example(graph)).query
    running = lifecycle.serve(graph.connection.store, guide=as_html(steps(graph)))
    given = {"dbms": f"bolt://{USER}@127.0.0.1:{running.bolt}", "db": "neo4j", "cmd": "edit", "arg": query}
    return Login(
        f"http://127.0.0.1:{running.http}/browser/?{urlencode(given, quote_via=quote)}",
        USER,
        running.password,
    )
