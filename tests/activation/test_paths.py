"""The strongest chains between words, against every chain there is."""

import math
from itertools import islice, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm.activation.paths import MAX_STEPS, Links
from ndsm.core.store.schema import SPREADING_RANKS

NODES = st.integers(0, 8)


def strength(graph, chain):
    return math.prod(graph[a][b]["weight"] for a, b in pairwise(chain))


def stored_graph(net, layer):
    columns = net.graph.connection.one(
        f"MATCH (a)-[edge:{layer.upper()}]->(b) WHERE edge.rank <= {SPREADING_RANKS} "
        "RETURN collect(a.name), collect(b.name), collect(edge.weight)"
    )
    return nx.Graph((a, b, {"weight": w, "cost": -math.log(w)}) for a, b, w in zip(*columns, strict=True))


@given(
    st.dictionaries(st.frozensets(NODES, min_size=2, max_size=2), st.sampled_from([0.1, 0.5, 0.9, 0.99, 1])),
    st.integers(1, MAX_STEPS),
)
def test_the_search_lists_every_chain_from_the_strongest_down(edges, steps):
    graph = nx.empty_graph(9)
    graph.add_weighted_edges_from((*pair, weight) for pair, weight in edges.items())
    first, second = np.array([list(pair) for pair in edges], np.int64).reshape(-1, 2).T
    found = list(Links.of(first, second, np.array(list(edges.values()), float)).chains(0, 1, steps))
    every = list(nx.all_simple_paths(graph, 0, 1, steps))
    assert sorted(chain for chain, _ in found) == sorted(every)
    assert [math.prod(weights) for _, weights in found] == pytest.approx(
        sorted((strength(graph, chain) for chain in every), reverse=True)
    )


@pytest.fixture(scope="module")
def english_graph(english):
    return stored_graph(english, "encoder")


@settings(max_examples=8)
@given(data=st.data())
def test_chains_are_the_strongest_in_the_whole_network(english, english_graph, data):
    words = st.sampled_from(sorted(word for word in english_graph if english.read(word).words == (word,)))
    first, second = data.draw(st.lists(words, min_size=2, max_size=2, unique=True))
    every = nx.shortest_simple_paths(english_graph, first, second, "cost")
    best = islice((chain for chain in every if len(chain) <= MAX_STEPS + 1), 3)
    assert [row["strength"] for row in english.path(first, second, show_offensive=True)] == pytest.approx(
        [strength(english_graph, chain) for chain in best]
    )


def test_chains_go_round_offensive_words_and_count_them(toy):
    graph = stored_graph(toy, "vectors")
    graph.remove_node("bitch")
    every = sorted(
        (strength(graph, chain) for chain in nx.all_simple_paths(graph, "cat", "car", 6)), reverse=True
    )
    found = toy.path("cat", "car", top=5)
    assert [row["strength"] for row in found] == pytest.approx(every[:5])
    assert found.facts["Hidden"].startswith("1 offensive word")
    assert "bitch" in toy.path("cat", "car", top=5, show_offensive=True).to_networkx()
