"""The terms and the abbreviations that a build found in its corpus."""

import numpy as np
from ndsm_queries import query

from ndsm.core.store.terms import TermCandidates
from ndsm.graph.graph import Graph


def stored_terms(graph: Graph) -> TermCandidates:
    names, counts, own_counts, quotes = graph.connection.one(query("terms"))
    return TermCandidates(
        names, np.array(counts, int), np.array(own_counts, int), np.array(quotes, int).reshape(-1, 2)
    )


def stored_abbreviations(graph: Graph) -> dict[tuple[str, str], int]:
    """How often each short form is defined as each long form."""
    return {
        (short, long): count for short, long, count in graph.connection.records(query("abbreviations"), {})[1]
    }
