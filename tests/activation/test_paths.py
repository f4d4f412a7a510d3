"""The strongest chains between words."""

import math

import networkx as nx
import pytest


def test_the_strongest_path_is_the_best_product_of_weights(toy):
    edges = toy.query(
        "MATCH (a)-[edge]->(b) WHERE NOT 'bitch' IN [a.name, b.name] "
        "RETURN a.name AS a, b.name AS b, edge.weight AS weight"
    )
    graph = nx.from_pandas_edgelist(edges, "a", "b", "weight")
    cost = nx.bellman_ford_path_length(graph, "cat", "car", lambda _a, _b, edge: -math.log(edge["weight"]))
    strengths = [row["strength"] for row in toy.path("cat", "car")]
    assert strengths == sorted(strengths, reverse=True) and strengths[0] == pytest.approx(math.exp(-cost))
