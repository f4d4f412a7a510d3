"""Neo4j Browser on a network: its address and login, and a guide whose queries draw small graphs."""

from dataclasses import dataclass, field
from functools import partial
from html import escape
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ndsm.activation.neighbours import activate
from ndsm.activation.schemes import Activator
from ndsm.browser.cypher import caveats, comments, literal, parameters_of, subquery
from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.results.hidden import hidden_note
from ndsm.senses.inventory import has_senses
from ndsm_loader.errors import InputError
from ndsm_loader.messages import command, printable
from ndsm_loader.server import lifecycle
from ndsm_loader.server.browser import BROWSER_USER

EXAMPLE = "capital market"
MOST_PATHS, NEAREST, SIZE = 20, 10, 8
SIZES = {"intersection": 50, "intersection-variable": 6}
SCHEME_LINES = {
    "union": "The nearest words of any word in the text.",
    "intersection": "The words that are among the nearest of every word. There may be none.",
    "intersection-variable": "The words' lists grow until they share enough.",
    "most-similar": "The union, cut to the words that are most similar to the whole text.",
    "headedge": "The last word's nearest, and those of the others' that are close enough to it.",
    "projection": "The best members of the domain in which the words lie closest.",
    "spreading": "The words on which activation converges in two steps. Only the direct edges are drawn.",
}
SENSES = """MATCH path = {word}-[own:SENSE]->(:Sense)-[:HYPERNYM]->{{0,1}}()
WITH path, own ORDER BY own.weight DESC"""
BROADER = """MATCH (broad:Word)<-[:BROADER]-()
WITH broad, count(*) AS kinds ORDER BY kinds DESC LIMIT 1
MATCH path = (broad)<-[:BROADER]-()"""


class Step(NamedTuple):
    """`hidden` counts the offensive words that the query leaves out."""

    title: str
    note: str
    query: str
    hidden: int = 0


def _step(graph: Graph, text: str, title: str, note: str, match: str) -> Step:
    """A query that draws each `path` of a match, but for those with a hidden word, which it names only by id."""
    names = graph.connection.one(f"{match}\nUNWIND nodes(path) AS node RETURN collect(node.name)")[0]
    hidden = hidden_words(graph.lexicon, [graph.lexicon.read(text)]).intersection(names)
    ids = sorted(graph.lexicon.ids[word] for word in hidden)
    bar = f"\nWITH path WHERE none(node IN nodes(path) WHERE node:Word AND node.id IN {ids})" if ids else ""
    return Step(title, note, f"{match}{bar}\nRETURN path LIMIT {MOST_PATHS}", len(ids))


def drawing(graph: Graph, text: str, scheme: str = "union") -> Step:
    """A query that draws a text's words with their edges to its activation."""
    layer, note = graph.layer(), SCHEME_LINES[scheme]
    activator = Activator(graph, layer, scheme, min(SIZES.get(scheme, SIZE), layer.depth))
    phrases = parameters_of(activator, graph.read([text]))["phrases"]
    found, title = activate(activator, graph.lexicon.read(text)), f"{scheme}, size {activator.size}"
    opening = comments([f"{literal(text)}: {title}.", *caveats(found.unknown, found.hidden, [found.note])])
    start = f"{opening}WITH {literal(phrases)} AS phrases"
    if activator.definition.wholly_cypher and not found.hidden:
        lines = (line for line in activator.cypher.splitlines() if not line.startswith("//"))
        start += "\n" + subquery("\n".join(lines), activator.size)
    else:
        start += f",\n     {literal([found.words])} AS activations"
        note += " ndsm has listed the members in the query."
    draw = f"""MATCH (word:Word) WHERE word.name IN phrases[0]
OPTIONAL MATCH path = (word)-[:{"|".join(layer.types())}]->(member) WHERE member.name IN activations[0]
RETURN word, path"""
    return Step(title, note, f"{start}\n{draw}", found.hidden)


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
    first, last = (f"(:Word {{name: {literal(words[place])}}})" for place in (0, -1))
    near = f"[edge:{layer.types()[0]} WHERE edge.rank <= {NEAREST}]"
    step = partial(_step, graph, text)
    found = [step("Neighbours", f"A word and its {NEAREST} nearest.", f"MATCH path = {first}-{near}->()")]
    for scheme in SCHEME_LINES:
        try:
            found.append(drawing(graph, text, scheme))
        except InputError as error:
            found.append(Step(scheme, str(error), ""))
    if first != last:
        note = f"The 5 shortest chains between two words, along each word's {NEAREST} nearest."
        found.append(step("Paths", note, f"MATCH path = SHORTEST 5\n  {first}-{near}-{{1,6}}{last}"))
    if has_senses(graph):
        note = "A word's likeliest senses, and what each is a kind of. Click a sense for its definition."
        found.append(step("Senses", note, SENSES.format(word=last)))
    if graph.manifest["corpus"] or has_senses(graph):
        found.append(step("Broader words", f"Up to {MOST_PATHS} kinds of the word that has most.", BROADER))
    return found


def _block(step: Step) -> str:
    hidden = f" Hidden: {hidden_note(step.hidden, can_show=False)}." if step.hidden else ""
    query = f'<pre class="pre-scrollable code runnable">{escape(step.query)}</pre>' if step.query else ""
    return f"<h4>{escape(step.title)}</h4><p>{escape(step.note)}{hidden}</p>{query}"


def as_html(text: str, found: list[Step]) -> str:
    opening = (
        f"<h3>ndsm: {escape(text)}</h3><p>Click a query, and then run it with the blue arrow. "
        "The numbers on edges are their weights. Double-click a word to add its nearest.</p>"
    )
    return f'<article class="guide">{opening}{"".join(map(_block, found))}</article>'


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
    running = lifecycle.serve(graph.connection.store, as_html(text, steps(graph, text)), check_login=True)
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
