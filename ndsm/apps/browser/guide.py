"""Neo4j Browser on a network: its address and login, and a guide whose queries draw small graphs."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

import numpy as np

from ndsm.activation.neighbours import activate
from ndsm.activation.schemes import Activator
from ndsm.apps.browser.cypher import caveats, comments, literal, parameters_of, subquery
from ndsm.core.errors import InputError
from ndsm.core.messages import command, printable
from ndsm.core.server import lifecycle
from ndsm.core.server.browser import BROWSER_USER, admit
from ndsm.core.server.home import home_of
from ndsm.core.store.senses import Mark
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.reading.offensive import hidden_words
from ndsm.results.hidden import hidden_note

EXAMPLE = "capital market"
MAX_PATHS, NEAREST, SIZE = 20, 10, 8
SIZES = {"intersection": 50, "intersection-variable": 6}
SCHEME_LINES = {
    "union": "The nearest words of any word in the text.",
    "intersection": "The words that are among the nearest of every word. There may be none.",
    "intersection-variable": "The words' lists grow until they share enough.",
    "most-similar": "The union, cut to the words that are most similar to the whole text.",
    "headedge": "The last word's nearest, and those of the others' that are close enough to it.",
    "projection": "The best members of the domain in which the words lie closest.",
    "senses": "The words that the text's senses activate, along WordNet's links and the layer's edges.",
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
ACTIVE_SENSES = """WITH COLLECT {{ MATCH (sense:Sense WHERE sense.id IN {senses}) RETURN sense }}
   + COLLECT {{ MATCH (word:Word WHERE word.name IN {words}) RETURN word }} AS drawn
UNWIND drawn AS one
MATCH path = (one)-[edge WHERE edge:SENSE OR one:Sense OR {near}]->{{0,1}}(other WHERE other IN drawn)"""


class Step(NamedTuple):
    """`hidden` counts the offensive words that the query leaves out."""

    title: str
    note: str
    query: str
    hidden: int = 0


@per_network
def _offensive_ids(graph: Graph) -> dict[str, set[int]]:
    """By label, the offensive nodes: listed words, the senses that are named after one, and WordNet's slurs."""
    lexicon, senses = graph.lexicon, set[int]()
    if has_senses(graph):
        named = "MATCH (sense:Sense WHERE toLower(sense.words[0]) IN $listed) RETURN collect(sense.id)"
        listed = [word.replace("_", " ") for word in lexicon.normaliser.rules.offensive]
        slurs = np.flatnonzero(inventory_of(graph).index.marks & Mark.OFFENSIVE.value)
        senses = {*graph.connection.one(named, listed=listed)[0], *slurs.tolist()}
    return {"Word": {lexicon.ids[word] for word in lexicon.offensive}, "Sense": senses}


def _is_among(ids: Mapping[str, set[int]]) -> str:
    """A Cypher condition on `node`. It has ids, so that no query spells out an offensive word."""
    return " OR ".join(f"node:{label} AND node.id IN {sorted(ids[label])}" for label in ids)


def _step(graph: Graph, text: str, title: str, note: str, match: str) -> Step:
    """A query that draws each `path` of a match, except those that have a hidden word or sense."""
    listing = f"{match}\nUNWIND nodes(path) AS node RETURN labels(node)[0], node.id"
    nodes = graph.connection.records(listing, {})[1]
    if not nodes:
        return Step(title, f"{note} The network has none for this text.", "")
    hidden = {
        label: offensive.intersection(number for kind, number in nodes if kind == label)
        for label, offensive in _offensive_ids(graph).items()
    }
    count = sum(map(len, hidden.values()))
    if not count or graph.lexicon.offensive.intersection(graph.lexicon.read(text).words):
        return Step(title, note, f"{match}\nRETURN path")
    kept = f"WITH path WHERE none(node IN nodes(path) WHERE {_is_among(hidden)})"
    return Step(title, note, f"{match}\n{kept}\nRETURN path", count)


def _active_senses(activator: Activator, text: str) -> Step:
    """The senses scheme has members that are no :Word, so it is drawn through their most active senses."""
    graph, reading = activator.graph, activator.graph.lexicon.read(text)
    parameters = parameters_of(activator, graph.read([text]))
    members, active = activate(activator, reading), graph.connection.one(activator.cypher, **parameters)
    ranked = list(zip(active["senses"][0], active["words"][0], strict=True))
    senses = [sense for sense, _ in parameters["phrases"][0]]
    senses += [next(sense for sense, words in ranked if member in words) for member in members.words]
    match = ACTIVE_SENSES.format(
        senses=sorted(set(senses)),
        words=literal([*reading.words, *members.words]),
        near=f"edge:{activator.layer.types()[0]} AND one.name IN {literal(reading.words)}",
    )
    note = f"{SCHEME_LINES['senses']} It is the default scheme, and gives: {', '.join(members.words)}."
    title = f"senses, size {activator.size}"
    step = _step(graph, text, title, note, comments([f"{literal(text)}: {title}."]) + match)
    return step._replace(hidden=step.hidden + members.hidden)


def drawing(graph: Graph, text: str, scheme: str = "union") -> Step:
    """A query that draws a text's words with their edges to its activation."""
    layer, note = graph.layer(), SCHEME_LINES[scheme]
    activator = Activator(graph, layer, scheme, min(SIZES.get(scheme, SIZE), layer.depth))
    if scheme == "senses":
        return _active_senses(activator, text)
    if scheme == "spreading":
        note += " Only the direct edges are drawn."
    phrases = parameters_of(activator, graph.read([text]))["phrases"]
    activation, title = activate(activator, graph.lexicon.read(text)), f"{scheme}, size {activator.size}"
    opening = comments(
        [f"{literal(text)}: {title}.", *caveats(activation.unknown, activation.hidden, [activation.note])]
    )
    start = f"{opening}WITH {literal(phrases)} AS phrases"
    if activator.definition.wholly_cypher and not activation.hidden:
        lines = (line for line in activator.cypher.splitlines() if not line.startswith("//"))
        start += "\n" + subquery("\n".join(lines), activator.size)
    else:
        start += f",\n     {literal([activation.words])} AS activations"
        note += " ndsm has listed the members in the query."
    draw = f"""MATCH (word:Word) WHERE word.name IN phrases[0]
OPTIONAL MATCH path = (word)-[:{"|".join(layer.types())}]->(member) WHERE member.name IN activations[0]
RETURN word, path"""
    return Step(title, note, f"{start}\n{draw}", activation.hidden)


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
    words = [token.word for token in graph.lexicon.read(text).content if layer.present[token.id]]
    first, last = literal(words[0]), literal(words[-1])
    near = f"[edge:{layer.types()[0]} WHERE edge.rank <= {NEAREST}]"
    step = partial(_step, graph, text)
    neighbours = f"MATCH path = (:Word {{name: {first}}})-{near}->()"
    guide = [step("Neighbours", f"A word and its {NEAREST} nearest.", neighbours)]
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
    hidden = f" Hidden: {hidden_note(step.hidden, can_show=False)}." if step.hidden else ""
    query = f'<pre class="pre-scrollable code runnable">{escape(step.query)}</pre>' if step.query else ""
    return f"<h4>{escape(step.title)}</h4><p>{escape(step.note)}{hidden}</p>{query}"


def as_html(text: str, steps: list[Step]) -> str:
    opening = (
        f"<h3>ndsm: {escape(text)}</h3><p>Click a query, and then run it with the blue arrow. "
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
        admit(
            home_of(graph.connection.store), driver, running.password, guide, _is_among(_offensive_ids(graph))
        )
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
        first.hidden,
        graph.lexicon.read(text).unknown,
    )
