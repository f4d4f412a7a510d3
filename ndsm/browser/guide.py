"""Neo4j Browser on a network: its address and login, and a guide whose queries draw small graphs."""

from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ndsm.activation.neighbours import activate
from ndsm.activation.schemes import Activator
from ndsm.browser.cypher import Cypher, literal
from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm_loader.errors import InputError
from ndsm_loader.messages import command
from ndsm_loader.server import lifecycle
from ndsm_loader.server.home import USER

EXAMPLE = "capital market"
MOST_PATHS = 20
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
MATCH path = (broad)<-[:BROADER]-()"""


class Step(NamedTuple):
    """`hidden` counts the offensive words that the query leaves out."""

    title: str
    note: str
    query: str
    hidden: int = 0


def _step(graph: Graph, title: str, note: str, match: str) -> Step:
    """A query that draws each `path` of a match, but for those with a hidden word, which it names only by id."""
    names = graph.connection.one(f"{match}\nUNWIND nodes(path) AS node RETURN collect(node.name)")[0]
    ids = sorted(graph.lexicon.ids[word] for word in hidden_words(graph.lexicon, ()).intersection(names))
    bar = f"\nWITH path WHERE none(node IN nodes(path) WHERE node.id IN {ids})" if ids else ""
    return Step(title, note, f"{match}{bar}\nRETURN path LIMIT {MOST_PATHS}", len(ids))


def drawing(graph: Graph, text: str, scheme: str = "union") -> Step:
    """A query that draws a text's words with their edges to its activation."""
    layer, reading, note = graph.layer(), graph.lexicon.read(text), NOTES[scheme]
    activator = Activator(graph, layer, scheme, min(SIZES.get(scheme, 8), layer.depth))
    cypher = Cypher.of(activator, graph.read([text]))
    found = activate(activator, reading)
    start = f"WITH {literal(cypher.parameters['phrases'])} AS phrases"
    if activator.definition.wholly_cypher and not found.hidden:
        lines = (line for line in cypher.query.splitlines() if not line.startswith("//"))
        inner = "\n  ".join(lines).replace("$phrases", "phrases").replace("$size", str(activator.size))
        start += f"\nCALL (phrases) {{\n  {inner}\n}}"
    else:
        start += f",\n     {literal([found.words])} AS activations"
        note += " ndsm has listed the members in the query."
    draw = f"""MATCH (word:Word) WHERE word.name IN phrases[0]
OPTIONAL MATCH path = (word)-[:{"|".join(layer.types())}]->(member) WHERE member.name IN activations[0]
RETURN word, path"""
    return Step(scheme, note, f"{start}\n{draw}", found.hidden)


def example(graph: Graph) -> str:
    """The usual example, or else two of the network's own words."""
    present, lexicon = graph.layer().present, graph.lexicon
    if all(present[token.id] for token in lexicon.read(EXAMPLE).content):
        return EXAMPLE
    hidden = hidden_words(lexicon, ())
    words = [
        name
        for word, name in enumerate(lexicon.names)
        if present[word] and not lexicon.stop[word] and name not in hidden
    ] or lexicon.names
    return " ".join(([word for word in words if word.isalpha()] or words)[:2])


def steps(graph: Graph) -> list[Step]:
    text, near = example(graph), graph.layer().types()[0]
    first, last = (literal(graph.lexicon.read(text).words[place]) for place in (0, -1))
    nearest = f"MATCH path = (:Word {{name: {first}}})-[edge:{near}]->()\nWHERE edge.rank <= 10"
    found = [_step(graph, "Neighbours", "A word and its ten nearest.", nearest)]
    for scheme in NOTES:
        try:
            found.append(drawing(graph, text, scheme))
        except InputError as error:
            found.append(Step(scheme, str(error), ""))
    chains = f"""MATCH path = SHORTEST 5
  (:Word {{name: {first}}})-[edge:{near} WHERE edge.rank <= 10]-{{1,6}}(:Word {{name: {last}}})"""
    found.append(
        _step(graph, "Paths", "The shortest chains between two words, along each word's ten nearest.", chains)
    )
    if graph.manifest["corpus"]:
        found.append(_step(graph, "Broader words", "Some kinds of the word that has most.", BROADER))
    return found


def _block(step: Step) -> str:
    hidden = f" Hidden: {hidden_note(step.hidden, can_show=False)}." if step.hidden else ""
    query = f'<pre class="pre-scrollable code runnable">{escape(step.query)}</pre>' if step.query else ""
    return f"<h4>{escape(step.title)}</h4><p>{escape(step.note)}{hidden}</p>{query}"


def as_html(found: list[Step]) -> str:
    opening = "<h3>ndsm</h3><p>Click a query, and then run it with the blue arrow.</p>"
    return f'<article class="guide">{opening}{"".join(map(_block, found))}</article>'


@dataclass(frozen=True)
class Login:
    """Where Neo4j Browser is served, and how to log in. Print it to see the password.

    `hidden` counts the offensive words that the first picture leaves out.
    """

    url: str
    user: str
    password: str = field(repr=False)
    hidden: int = 0

    def to_dict(self) -> dict[str, str | int]:
        return dict(vars(self))

    def __str__(self) -> str:
        hidden = f"\nHidden:   {hidden_note(self.hidden, can_show=False)}" if self.hidden else ""
        return (
            f"Neo4j Browser: {self.url}\n\nUser:     {self.user}\nPassword: {self.password}{hidden}\n\n"
            "Log in, and then run the query in the editor with the blue arrow. A guide below it has more."
        )


def start_browser(graph: Graph, text: str | None = None) -> Login:
    """Serve Neo4j Browser, with a query for a text's picture in its editor."""
    if graph.connection.folder is None:
        raise InputError(
            f"That server has its own Browser. {command('cypher')} gives queries to paste into it."
        )
    first = drawing(graph, text or example(graph))
    running = lifecycle.serve(graph.connection.store, guide=as_html(steps(graph)))
    given = {
        "dbms": f"bolt://{USER}@127.0.0.1:{running.bolt}",
        "db": "neo4j",
        "cmd": "edit",
        "arg": first.query,
    }
    return Login(
        f"http://127.0.0.1:{running.http}/browser/?{urlencode(given, quote_via=quote)}",
        USER,
        running.password,
        first.hidden,
    )
