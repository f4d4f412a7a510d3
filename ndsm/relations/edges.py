"""The confident relations that a build stores as BROADER and OPPOSITE edges."""

from collections import defaultdict
from collections.abc import Iterable

import neo4j
import numpy as np
from ndsm_queries import query

from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.lexical.patterns import DIRECTED_KINDS, patterns_of
from ndsm.relations.classifier import choose_classifier
from ndsm.relations.standardisation import are_usable, standardised
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report
from ndsm_loader.store.schema import NAME_SHARE
from ndsm_loader.store.session import run_query

BROADER_CANDIDATES, OPPOSITE_CANDIDATES = 18_000, 6_000
LEAST_BROADER, LEAST_OPPOSITE = 0.85, 0.8
Edge = tuple[int, int, float]


def acyclic(edges: Iterable[Edge]) -> list[Edge]:
    """The edges, from the surest down, without each one that would close a cycle."""
    above: dict[int, list[int]] = defaultdict(list)
    kept = []
    for narrow, broad, weight in sorted(edges, key=lambda edge: (-edge[2], *edge[:2])):
        reached, frontier = {broad}, [broad]
        while frontier and narrow not in reached:
            new = [word for word in above[frontier.pop()] if word not in reached]
            reached.update(new)
            frontier += new
        if narrow not in reached:
            above[narrow].append(broad)
            kept.append((narrow, broad, weight))
    return kept


def _confident(graph: Graph, kinds: Iterable[str], most: int, label: str, least: float) -> list[Edge]:
    """Of the pairs that patterns of these kinds join most often, those that the classifier gives the label."""
    counts = patterns_of(graph).counts(*kinds).tocoo()
    once = np.flatnonzero((counts.row < counts.col) | (label == "hypernym"))
    chosen = once[np.argsort(-counts.data[once], kind="stable")[:most]]
    chosen = chosen[are_usable(graph, counts.row[chosen], counts.col[chosen])]
    if not len(chosen):
        return []
    x, y = counts.row[chosen], counts.col[chosen]
    probabilities = choose_classifier(graph).by_label(standardised(graph)(x, y))[label].round(3)
    sure = probabilities >= least
    return list(zip(x[sure].tolist(), y[sure].tolist(), probabilities[sure].tolist(), strict=True))


def add_relations(graph: Graph, driver: neo4j.Driver) -> None:
    broader = acyclic(_confident(graph, DIRECTED_KINDS, BROADER_CANDIDATES, "hypernym", LEAST_BROADER))
    opposite = _confident(graph, ("contrast", "alternative"), OPPOSITE_CANDIDATES, "antonym", LEAST_OPPOSITE)
    named = graph.usage["capitalised"] > NAME_SHARE  # "Scotland or England" makes no opposites.
    opposite = [edge for edge in opposite if not named[list(edge[:2])].any()]
    run_query(driver, query("add-relations"), {"broader": broader, "opposite": opposite})


def relations_of(graph: Graph, word: str, show_offensive: bool = False) -> Report:
    """A word's stored hypernyms, hyponyms and antonyms."""
    graph.need_corpus("Telling how words are related")
    reading = graph.lexicon.read(graph.word(word))
    rows = graph.connection.one(query("relations"), word=reading.words[0])["relations"]
    hidden = hidden_words(graph.lexicon, [reading], show_offensive)
    shown = [row for row in rows if row[1] not in hidden]
    facts = {"Word": reading.words[0], "Hidden": hidden_note(len(rows) - len(shown))}
    return Report(("relation", "word", "probability"), shown, facts)
