"""The activation layer: the schemes that compose a phrase's neighbourhood from its words'.

Cypher finds the members, and on a layer of vectors it weighs them too. Python computes the exact S of any other
layer. It also does so for a metric, which fetches the members' vectors anyway.
Below, top(w) is the θ nearest words of w, and N_i is the activation of the phrase i.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from textwrap import indent
from typing import Any, Literal

import numpy as np
from ndsm_queries import query
from neo4j import Record

from ndsm.activation.projection import DOMAIN_SIZE, closest_domains
from ndsm.core.errors import InputError
from ndsm.core.messages import option
from ndsm.core.store.schema import SPREADING_RANKS
from ndsm.core.threads import in_blocks
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.layers import Layer, VectorLayer
from ndsm.graph.phrases import EVEN, Phrases
from ndsm.graph.texts import padded, padded_where
from ndsm.graph.words import VALUES_PER_QUERY
from ndsm.reading.inventory import need_senses
from ndsm.reading.mentions import mention_finder

SchemeName = Literal[
    "intersection",
    "intersection-variable",
    "union",
    "most-similar",
    "headedge",
    "projection",
    "senses",
    "spreading",
]
Members = Mapping[str, float | None]
SIZE = 20
TEXTS_PER_QUERY = 50
UNCUT_CLOSENESS = query("closeness").replace(" LIMIT $size", "")
MAX_CACHED_DOMAINS = 5_000
NO_DOMAIN = "no domain holds all the words, so most-similar is used"


@dataclass(frozen=True)
class Activations:
    """A row of member ids for each phrase, padded with -1, and maybe a note for each, on why it is empty or short.

    A scheme that names its members also has `members`: each phrase's words, which may lie outside the
    vocabulary, with the scheme's own weight or None. `ids`, which the metrics use, has those in the layer.
    `offensive` are the members that the scheme itself finds offensive.
    """

    ids: np.ndarray
    notes: Sequence[str] = ()
    members: Sequence[Members] = ()
    offensive: frozenset[str] = frozenset()

    @classmethod
    def of_words(cls, activator: "Activator", members: Sequence[Members]) -> "Activations":
        known, present = activator.graph.lexicon.ids, activator.layer.present
        rows = [[known[word] for word in row if present[known.get(word, -1)]] for row in members]
        return cls(padded(rows), members=members)


@dataclass(frozen=True)
class Scheme:
    """`compose` activates a batch, and `query` is the Cypher that it runs, written for the association layer.

    One that `reads_texts` gets each distinct text, in `Phrases.texts`, even if the layer lacks its words.
    One that `is_weighed` by S(i, x) leaves that to a second query, and then runs any `vector_query` instead.
    """

    name: str
    compose: Callable[["Activator", Phrases], Activations]
    query: str = ""
    reads_all_ranks: bool = False
    reads_texts: bool = False
    is_weighed: bool = False
    uses_w_act: bool = False
    vector_query: str = ""


@dataclass(frozen=True)
class Activator:
    """One scheme at one size, on one layer of a network. With `weighted`, Cypher weighs the members if it can."""

    graph: Graph
    layer: Layer
    scheme: str | Scheme = "union"
    size: int = SIZE
    w_act: float = EVEN
    weighted: bool = False

    def __post_init__(self) -> None:
        self.layer.check_size(self.size)
        self.layer.check_size(self.reach)

    def __call__(self, phrases: Phrases) -> Activations:
        """Each distinct phrase is activated once."""
        keys, axis = (phrases.texts, None) if self.definition.reads_texts else (phrases.ids, 0)
        _, first, back = np.unique(keys, axis=axis, return_index=True, return_inverse=True)
        distinct = self.definition.compose(self, phrases.rows(first))
        members = [distinct.members[row] for row in back] if distinct.members else ()
        ids, given = distinct.ids[back], distinct.notes or [""] * len(first)
        sizes = [len(row) for row in members] or (ids >= 0).sum(axis=1).tolist()
        notes = [
            given[row] or (f"the {self.name} is empty" if length and not size else "")
            for row, length, size in zip(back.tolist(), phrases.lengths.tolist(), sizes, strict=True)
        ]
        return Activations(ids, notes, members, distinct.offensive)

    @property
    def definition(self) -> Scheme:
        return SCHEMES[self.scheme] if isinstance(self.scheme, str) else self.scheme

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def reach(self) -> int:
        """The size that the scheme's query takes."""
        return DOMAIN_SIZE if self.definition.compose is projection else self.size

    @property
    def sizes(self) -> dict[str, int]:
        """The query's numeric parameters. That of the senses also spreads to each word's `reach` nearest."""
        if self.definition.compose is senses:
            return {"size": self.size, "reach": max(self.size, SPREADING_RANKS)}
        return {"size": self.reach}

    @property
    def weighs(self) -> bool:
        return self.weighted and self.definition.is_weighed and isinstance(self.layer, VectorLayer)

    @property
    def cypher(self) -> str:
        scheme = self.definition
        if not scheme.query:
            raise InputError(f"The scheme {self.name} runs no query of its own.")
        if scheme.vector_query and self.weighs:
            scheme = replace(scheme, query=scheme.vector_query, reads_all_ranks=False)
        text = scheme.query
        if self.weighs:
            closeness = query("closeness") if scheme.compose is most_similar else UNCUT_CLOSENESS
            text = f"CALL (*) {{\n{indent(text, '  ')}}}\n{closeness}"
        return self.layer.adapted(text, None if scheme.reads_all_ranks else self.reach)

    def parameters(self, phrases: Phrases) -> dict[str, Any]:
        """What is sent with the scheme's query."""
        if self.definition.compose is senses:
            from ndsm.activation.sense_scheme import weighed_senses  # SciPy loads only now.

            need_senses(self.graph, "The senses scheme")
            return {"phrases": weighed_senses(self.graph, phrases.texts.tolist()), **self.sizes}
        shares = {"shares": phrases.shares(self.w_act)} if self.weighs else {}
        return {"phrases": phrases.names(self.graph.lexicon), **self.sizes, **shares}

    def ask(self, phrases: Phrases) -> dict[str, list[Any]]:
        """Run the scheme's query. Each of its columns has an entry for each phrase."""
        reach = self.layer.depth if self.definition.reads_all_ranks else self.reach
        step = (
            TEXTS_PER_QUERY
            if self.definition.reads_texts
            else VALUES_PER_QUERY // (reach * phrases.ids.shape[1])
        )

        def answer(start: int, end: int) -> list[Record]:
            return self.graph.connection.records(
                self.cypher, self.parameters(phrases.rows(slice(start, end)))
            )[1]

        columns: dict[str, list[Any]] = {}
        for record in chain.from_iterable(in_blocks(answer, len(phrases), step=max(step, 1))):
            for name, values in record.items():
                columns.setdefault(name, []).extend(values if isinstance(values, list) else [values])
        return columns

    def numbered(self, rows: list[list[str]]) -> np.ndarray:
        """Rows of words as rows of ids, padded with -1."""
        ids = self.graph.lexicon.ids
        return padded([ids[name] for name in row if name in ids] for row in rows)

    def ranked(self, phrases: Phrases, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The members by falling S(i, x) (Eq. 3.2), with ties broken alphabetically, and those S."""
        similarities = self.layer.forward(phrases.ids, members)
        closeness = np.einsum("pw,pwm->pm", phrases.role_weights(self.w_act), similarities)
        closeness[members < 0] = -np.inf
        order = np.lexsort((self.graph.lexicon.alphabetical[members], -closeness.round(6)), axis=1)
        return np.take_along_axis(members, order, 1), np.take_along_axis(closeness, order, 1)


def intersection(activator: Activator, phrases: Phrases) -> Activations:
    """`intersection`: N_i = top(i₁) ∩ top(i₂), which may be empty.

    Georgiladakis (2015), Eq. 3.1.

    Examples
    --------
    >>> capital, market = (set(net.neighbours(word, 20).words) for word in ("capital", "market"))
    >>> set(net.activate("capital market", scheme="intersection").words) == capital & market
    True
    """
    return _by_query(activator, phrases)


def union(activator: Activator, phrases: Phrases) -> Activations:
    """`union`: N_i = top(i₁) ∪ top(i₂).

    Georgiladakis (2015), chapter 3.

    Examples
    --------
    >>> capital, market = (set(net.neighbours(word, 20).words) for word in ("capital", "market"))
    >>> set(net.activate("capital market", scheme="union").words) == capital | market
    True
    """
    return _by_query(activator, phrases)


def _by_query(activator: Activator, phrases: Phrases) -> Activations:
    return _of_answer(activator, activator.ask(phrases))


def _of_answer(activator: Activator, answer: dict[str, list[Any]]) -> Activations:
    if "weights" in answer:
        rows = zip(answer["activations"], answer["weights"], strict=True)
        return Activations.of_words(activator, [dict(zip(*row, strict=True)) for row in rows])
    ids = activator.numbered(answer["activations"])
    return Activations(padded_where(ids, activator.layer.present[ids]))


def variable_intersection(activator: Activator, phrases: Phrases) -> Activations:
    """`intersection-variable`: the words' lists grow until they share θ words.

    A shared word's depth is its worst rank, and N_i holds all that are no deeper than the θ-th.
    Georgiladakis, Iosif and Potamianos (2015).

    Examples
    --------
    >>> len(net.activate("cat dog", scheme="intersection-variable", size=3)) >= 3
    True
    """
    shared = _by_query(activator, phrases)
    short = f"the stored lists share fewer than {activator.size} words"
    short += f"; a greater {option('depth')} would find more" if activator.layer.entry["cut"] else ""
    counts = (shared.ids >= 0).sum(axis=1)
    return replace(shared, notes=[short if 0 < count < activator.size else "" for count in counts])


def most_similar(activator: Activator, phrases: Phrases) -> Activations:
    """`most-similar`: the θ words of the union with the highest S(i, x) = w S(i₁, x) + (1 - w) S(i₂, x).

    Georgiladakis (2015), Eq. 3.2.

    Examples
    --------
    >>> union = net.activate("capital market", scheme="union", size=5).words
    >>> net.activate("capital market", scheme="most-similar", size=5).words == union[:5]
    True
    """
    members = _by_query(activator, phrases)
    return (
        members
        if activator.weighs
        else Activations(activator.ranked(phrases, members.ids)[0][:, : activator.size])
    )


def head_edge(activator: Activator, phrases: Phrases) -> Activations:
    """`headedge`: N_i = top(head) ∪ {n ∈ top(modifier): S(n, head) ≥ S(modifier, head)}.

    Georgiladakis (2015), Eq. 3.3. Exact S settles any candidates that the query could not.

    Examples
    --------
    >>> capital, market = (set(net.neighbours(word, 20).words) for word in ("capital", "market"))
    >>> market <= set(net.activate("capital market", scheme="headedge").words) <= capital | market
    True
    """
    answer = activator.ask(phrases)
    if "undecided" not in answer:
        return _of_answer(activator, answer)
    modifiers, candidates = (
        activator.numbered([[pair[side] for pair in pairs] for pairs in answer["undecided"]])
        for side in (0, 1)
    )
    both = activator.layer.forward(phrases.heads[:, None], np.hstack([candidates, modifiers]))[:, 0]
    to_candidate, to_modifier = np.hsplit(both, 2)
    admitted = np.where(to_candidate >= to_modifier, candidates, -1).tolist()
    decided = activator.numbered(answer["activations"]).tolist()
    rows = (list({*first, *second} - {-1}) for first, second in zip(decided, admitted, strict=True))
    return Activations(padded(rows))


@per_network
def _cached_domains(_graph: Graph, _layer: Layer) -> dict[tuple[int, ...], Sequence[int] | None]:
    """A sweep asks for each phrase's domain once for every size and metric."""
    return {}


def projection(activator: Activator, phrases: Phrases) -> Activations:
    """`projection`: the θ best, by S(i, x), of the domain where the phrase's words lie closest.

    A domain is a word with its 140 nearest, embedded in five dimensions (Athanasopoulou, Iosif and Potamianos
    2014; Georgiladakis 2015, chapter 3). If none holds all the words, this is `most-similar`.

    Examples
    --------
    >>> len(wiki.activate("dog farm", scheme="projection", size=5, layer="association"))
    5
    """
    graph, layer = activator.graph, activator.layer
    cache = _cached_domains(graph, layer)
    keys = [tuple(sorted(set(row) - {-1})) for row in phrases.ids.tolist()]
    domains = {key: cache.get(key) for key in keys if len(key) > 1}
    if new := {key: row for row, key in enumerate(keys) if domains.get(key, ()) is None}:
        centres = activator.numbered(activator.ask(phrases.rows(np.array([*new.values()])))["centres"])
        domains.update(zip(new, closest_domains(graph, layer, [*new], centres), strict=True))
        if len(cache) > MAX_CACHED_DOMAINS:
            cache.clear()
        cache |= domains
    rows = [domains.get(key) or () for key in keys]
    notes = [NO_DOMAIN if domains.get(key) == () else "" for key in keys]
    if others := [index for index, row in enumerate(rows) if not row]:
        unions = replace(activator, scheme="union", weighted=False)(phrases.rows(np.array(others)))
        for index, members in zip(others, unions.ids.tolist(), strict=True):
            rows[index] = members
    return Activations(activator.ranked(phrases, padded(rows))[0][:, : activator.size], notes)


def senses(activator: Activator, phrases: Phrases) -> Activations:
    """`senses`: the θ words whose senses lie nearest to the text, among those that its own senses activate.

    This scheme is ndsm's own. Each word's senses are weighted by the rest of the text, and pass that weight
    along WordNet's links and the layer's edges. A member may be a word of WordNet that the vocabulary lacks.

    Examples
    --------
    >>> "banking" in net.activate("river bank", scheme="senses").words
    False
    """
    answer = activator.ask(phrases)
    lacking = (", ".join(mention_finder(activator.graph)(text).lacking) for text in phrases.texts)
    notes = [
        f"there is no sense of {words}" if words else "" if members else "no sense is activated"
        for words, members in zip(lacking, answer["activations"], strict=True)
    ]
    return replace(
        _of_answer(activator, answer), notes=notes, offensive=frozenset(chain(*answer["offensive"]))
    )


def spreading(activator: Activator, phrases: Phrases) -> Activations:
    """`spreading`: the θ words on which the activation of the phrase's words converges, in two steps.

    It is `spread` along the one layer, with the default settings (Collins and Loftus 1975; Siew 2019).

    Examples
    --------
    >>> activation = net.activate("cat dog", scheme="spreading", size=5)
    >>> activation.words == net.spread("cat dog", along="encoder", top=5).words
    True
    """
    return _by_query(activator, phrases)


SCHEMES = {
    scheme.name: scheme
    for scheme in (
        Scheme("intersection", intersection, query("intersection"), is_weighed=True),
        Scheme(
            "intersection-variable",
            variable_intersection,
            query("intersection-variable"),
            reads_all_ranks=True,
            is_weighed=True,
        ),
        Scheme("union", union, query("union"), is_weighed=True),
        Scheme("most-similar", most_similar, query("union"), is_weighed=True, uses_w_act=True),
        Scheme(
            "headedge",
            head_edge,
            query("headedge"),
            reads_all_ranks=True,
            is_weighed=True,
            vector_query=query("headedge-vectors"),
        ),
        Scheme("projection", projection, query("projection"), uses_w_act=True),
        Scheme("senses", senses, query("senses"), reads_texts=True),
        Scheme("spreading", spreading, query("spreading"), reads_all_ranks=True),
    )
}
