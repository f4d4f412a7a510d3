"""Neo4j Browser on a network: its address and login, and a guide to querying and drawing it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ndsm.activation.neighbours import activate, neighbours
from ndsm.activation.schemes import Activator
from ndsm.apps.browser.cypher import NEAREST, Cypher, leaves_work_to_python, literal
from ndsm.core.errors import InputError
from ndsm.core.messages import command, printable
from ndsm.core.server import lifecycle
from ndsm.core.server.browser import BROWSER_USER, admit
from ndsm.core.server.home import home_of
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import has_senses
from ndsm.reading.offensive import hidden_words
from ndsm.results.hidden import hidden_note

EXAMPLE = "capital market"
MAX_PATHS, SIZE = 20, 8
SIZES = {"intersection": 50, "intersection-variable": 6}
SCHEME_LINES = {
    "union": "The nearest words of any word in the text.",
    "intersection": "The words that are among the nearest of every word. There may be none.",
    "intersection-variable": "The words' lists grow until they share enough.",
    "most-similar": "The union, cut to the words that are most similar to the whole text.",
    "headedge": "The last word's nearest, and those of the others' that are close enough to it.",
    "projection": "The best members of the domain in which the words lie closest.",
    "senses": "The words that the text's senses activate, along the senses' links and the layer's edges.",
    "spreading": "The words on which activation converges in two steps.",
}
CHAINS = """MATCH path = SHORTEST 500
  (:Word {{name: {first}}})-{near}-{{1,6}}(:Word {{name: {last}}})
// Two words often have an edge each way. Keep each chain of words once, and none that has a loop.
WITH nodes(path) AS chain, collect(path)[0] AS path
WHERE all(word IN chain WHERE single(other IN chain WHERE other = word))
WITH path ORDER BY length(path) LIMIT 5"""
SENSES = """MATCH path = (word:Word WHERE word.name IN {words})-[edge:SENSE]->(:Sense)-[:HYPERNYM]->{{0,1}}()
WITH path ORDER BY edge.weight DESC LIMIT {limit}"""
BROADER = """MATCH path = (word:Word WHERE word.name IN {words})-[edge:BROADER]-()
WITH path ORDER BY startNode(edge) <> word, edge.weight DESC LIMIT {limit}"""
OFFENSIVE = """coalesce(node.offensive, false)
  OR EXISTS { (:Word|Form {name: toLower(node.words[0]), offensive: true}) }"""
"""Holds for an offensive `node`, and for a sense that is named after an offensive word."""
QUESTION_LINES = {
    "compare": "How alike two texts are, from -1 to 1.",
    "neighbours": "The words that are nearest to a text.",
    "sense": "The senses that a word may have in a text, from the likeliest down.",
    "relate": "What joins two words: paths between their senses, and patterns in a corpus.",
}


class Step(NamedTuple):
    title: str
    note: str
    query: str


def _path_step(graph: Graph, text: str, title: str, note: str, match: str) -> Step:
    """A query that draws each `path` of a match. Unless the text is offensive, no path has an offensive node."""
    if not graph.connection.one(f"{match}\nRETURN count(path)")[0]:
        return Step(title, f"{note} The network has none for this text.", "")
    if hidden_words(graph.lexicon, [graph.lexicon.read(text)]):
        match += f"\nWITH path WHERE none(node IN nodes(path) WHERE {OFFENSIVE})"
    return Step(title, note, f"{match}\nRETURN path")


def _activator(graph: Graph, scheme: str) -> Activator:
    return Activator(graph, graph.layer(), scheme, min(SIZES.get(scheme, SIZE), graph.layer().depth))


def drawing(graph: Graph, text: str, scheme: str = "union") -> Step:
    """A query that draws a text's words with their edges to its activation. The senses scheme's gives a table."""
    activator, note = _activator(graph, scheme), SCHEME_LINES[scheme]
    if scheme == "spreading":
        note += " Only the direct edges are drawn."
    if leaves_work_to_python(activator):
        note += " Where Python must make the last choice, these are the first candidates."
    cypher = Cypher.of_scheme(activator, [text], drawn=0 if scheme == "senses" else MAX_PATHS)
    return Step(f"{scheme}, size {activator.size}", note, cypher.statement)


def _questions(graph: Graph, text: str, words: list[str]) -> Iterator[Step]:
    """The four questions, where the network can answer them. They ask about the text's last word and its nearest."""
    near = neighbours(graph, [graph.lexicon.read(words[-1])], 1)[0].words or words
    texts = {
        "compare": (text, near[0]),
        "neighbours": (text,),
        "sense": (words[-1], text),
        "relate": (words[-1], near[0]),
    }
    for name, note in QUESTION_LINES.items():
        with suppress(InputError):
            yield Step(name, note, Cypher.of_question(graph, name, texts[name], {}).statement)


def schemes_of(graph: Graph) -> dict[str, str]:
    """The schemes that a network can run, each explained in a line."""
    return {name: line for name, line in SCHEME_LINES.items() if name != "senses" or has_senses(graph)}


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


def steps(graph: Graph, text: str) -> list[Step]:
    """The guide to a text, which must have a word in the preferred layer."""
    layer = graph.layer()
    words = [str(token.word) for token in graph.lexicon.read(text).content if layer.present[token.id]]
    first, last = literal(words[0]), literal(words[-1])
    near = f"[edge:{layer.types()[0]} WHERE edge.rank <= {NEAREST}]"
    step = partial(_path_step, graph, text)
    edges = f"MATCH path = (:Word {{name: {first}}})-{near}->()"
    guide = [*_questions(graph, text, words), step("Edges", f"A word and its {NEAREST} nearest.", edges)]
    for scheme in schemes_of(graph):
        try:
            guide.append(drawing(graph, text, scheme))
        except InputError as error:
            guide.append(Step(scheme, str(error), ""))
    if first != last:
        note = f"Up to 5 of the shortest chains between two words, along each word's {NEAREST} nearest."
        guide.append(step("Paths", note, CHAINS.format(first=first, last=last, near=near)))
    values = {"words": literal(words), "limit": MAX_PATHS}
    if has_senses(graph):
        note = "The words' likeliest senses, and what each is a kind of. Click a sense for its definition."
        guide.append(step("Senses", note, SENSES.format_map(values)))
    if graph.manifest["corpus"] or has_senses(graph):
        note = f"The words that are broader than the text's, and then those that are narrower, up to {MAX_PATHS}."
        guide.append(step("Broader words", note, BROADER.format_map(values)))
    return guide


def _block(step: Step) -> str:
    query = f'<pre class="pre-scrollable code runnable">{escape(step.query)}</pre>' if step.query else ""
    return f"<h4>{escape(step.title)}</h4><p>{escape(step.note)}</p>{query}"


def as_html(text: str, steps: list[Step]) -> str:
    opening = (
        f"<h3>ndsm: {escape(text)}</h3><p>Click a query, and then run it with the blue arrow. "
        "Where its first line has a text, type any other in its place, with capitals and inflections as you like. "
        "The numbers on edges are their weights, and each layer has its own colour, which the panel beside a "
        "picture names. Double-click a word to add its nearest. Offensive words are left out.</p>"
    )
    return f'<article class="guide">{opening}{"".join(map(_block, steps))}</article>'


@dataclass(frozen=True)
class Login:
    """Where Neo4j Browser is served, and how to log in. Print it to see the password.

    `hidden` counts the offensive words that the first picture leaves out, and `unknown` lists the text's words
    that are out of vocabulary.
    """

    url: str
    user: str
    password: str = field(repr=False)
    hidden: int = 0
    unknown: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, object]:
        return dict(vars(self))

    def __str__(self) -> str:
        hidden = f"\nHidden:   {hidden_note(self.hidden, can_show=False)}" if self.hidden else ""
        unknown = f"\nUnknown:  {printable(', '.join(self.unknown))}" if self.unknown else ""
        return (
            f"Neo4j Browser: {self.url}\n\nUser:     {self.user}\nPassword: {self.password}{unknown}{hidden}\n\n"
            "Log in, and then run the query in the editor with the blue arrow. A guide below it has more."
        )


def start_browser(graph: Graph, text: str | None = None) -> Login:
    """Serve Neo4j Browser, with a query for a text's picture in its editor."""
    if graph.connection.folder is None:
        raise InputError(
            f"That server has its own Browser. {command('cypher')} gives queries to paste into it."
        )
    text = text or example(graph)
    first = drawing(graph, text)
    guide = as_html(text, steps(graph, text))
    running = lifecycle.serve(graph.connection.store, browser=True, check_login=True)
    with running.driver() as driver:
        admit(home_of(graph.connection.store), driver, running.password, guide, " ".join(OFFENSIVE.split()))
    given = {
        "dbms": f"bolt://{BROWSER_USER}@127.0.0.1:{running.bolt}",
        "db": "neo4j",
        "cmd": "edit",
        "arg": first.query,
    }
    return Login(
        f"http://127.0.0.1:{running.http}/browser/?{urlencode(given, quote_via=quote)}",
        BROWSER_USER,
        running.password,
        activate(_activator(graph, "union"), graph.lexicon.read(text)).hidden,
        graph.lexicon.read(text).unknown,
    )
