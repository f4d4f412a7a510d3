"""The word graph, the norms that are measured on it, and compositionality."""

import networkx as nx
import numpy as np
import pytest

from ndsm.activation.spreading import Spreader
from ndsm.core.errors import InputError
from ndsm.core.measures import topology
from ndsm.evaluation.cognition import evaluate_compounds, evaluate_priming
from ndsm.graph.topology import word_graph


def test_a_rare_word_that_is_nearest_to_every_word_is_no_hub():
    count, rare = 40, 39
    rng = np.random.default_rng(0)
    neighbours = np.array(
        [[rare, *rng.permutation(np.delete(np.arange(rare), word))[:9]] for word in range(rare)]
    )
    frequency = np.append(np.full(rare, 1e-3), 1e-6)
    links = topology.word_links(np.vstack([neighbours, np.arange(10)]), frequency, np.ones(count, bool))
    assert (links == rare).sum() == topology.LINKS_PER_WORD


def test_the_small_world_figures_are_those_of_networkx():
    ring = nx.connected_watts_strogatz_graph(60, 6, 0.1, seed=0)
    figures = topology.small_world(np.array([*ring.edges, (60, 61)]), list(map(str, range(62))), ())
    assert figures["path_length"] == pytest.approx(nx.average_shortest_path_length(ring))
    assert figures["clustering"] == pytest.approx(nx.average_clustering(ring) * 60 / 62)
    assert figures["sigma"] > 2
    assert topology.small_world(np.zeros((0, 2), int), [], ())["sigma"] is None


def test_norms_agree_with_the_matrix_and_with_the_hubs(cloud):
    links = word_graph(cloud.graph, cloud.graph.layer())
    matrix = nx.to_numpy_array(links)
    found = cloud.norms([cloud.words[word] for word in links]).to_frame()
    degrees = matrix.sum(axis=1)
    assert found.degree.tolist() == degrees.tolist()
    triangles = ((matrix @ matrix) * matrix).sum(axis=1)
    assert found.clustering.tolist() == pytest.approx(triangles / (degrees * (degrees - 1)))
    ranks = np.linalg.solve(np.eye(len(matrix)) - 0.85 * matrix / degrees, np.full(len(matrix), 0.15))
    assert found.pagerank.tolist() == pytest.approx(ranks, abs=1e-6)
    hubs = cloud.info().layers["vectors"]["shape"]["hubs"]
    assert found.set_index("word").degree[list(hubs)].tolist() == sorted(degrees, reverse=True)[:10]
    assert found.senses.isna().all()
    assert "sigma" in str(cloud.info())


def test_a_pair_has_a_path_length_and_an_activation(english):
    near, far, same, unknown = english.norms(
        [("king", "queen"), ("king", "coffee"), ("dog", "dogs"), ("dog", "qzx")]
    )
    assert (near["path_length"], same["path_length"], unknown["path_length"]) == (1, 0, None)
    assert far["path_length"] > 1
    king, queen = (np.array([english.words.index(word)]) for word in ("king", "queen"))
    assert near["activation"] == Spreader(english.graph).between(king, queen)[0] > far["activation"]
    assert np.isnan(unknown["activation"])


def test_senses_are_counted_and_compounds_are_rated(english):
    words = ["dog", "Dogs", "qzx", "insurance company", "red tape", "skin tone", "qzx zxq"]
    found = english.norms(words)
    assert found["senses"][:4] == [8, 8, None, 1]
    *single, plain, idiom, unlisted, unknown = found["compositionality"]
    assert (single, unknown) == ([None] * 3, None)
    assert plain > 3 > 2 > idiom
    assert unlisted is not None and "rough guess" in found[-2]["note"]


def test_compounds_are_evaluated(english, tmp_path, caplog):
    path = tmp_path / "set.tsv"
    path.write_text(
        '"compound"\t"CompType"\n"insurance company"\t"5"\n"red tape"\t"1"\n"small fry"\t\n"qzx zxq"\t0\n'
    )
    (row,) = evaluate_compounds(english.graph, path, "utf-8")
    assert (row["items"], row["covered"], row["rho"]) == (3, 2, pytest.approx(1))
    assert "line 4: left out" in caplog.text


def test_priming_effects_in_z_are_evaluated(english, tmp_path):
    path = tmp_path / "set.tsv"
    path.write_text(
        "TargetWord\tPrime\tRT Priming\tZ Priming\tFAS\nqueen\tKING\t1\t0.9\t\ntax\tDOG\t9\t0.1\t0.2\n"
    )
    found = {row["measure"]: row for row in evaluate_priming(english.graph, path, "utf-8")}
    assert (found["score"]["effect"], found["score"]["rho"]) == ("Z Priming", pytest.approx(1))
    assert found["FAS"]["covered"] == 1


def test_priming_needs_a_column_of_effects(english, tmp_path):
    path = tmp_path / "set.tsv"
    path.write_text("prime\ttarget\nking\tqueen\n")
    with pytest.raises(InputError, match="no column of effects"):
        evaluate_priming(english.graph, path, "utf-8")
