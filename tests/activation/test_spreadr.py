"""A network of a user's own edges. `spread` is held to what the vignette of spreadr (Siew 2019) prints."""

from itertools import permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import ndsm
from ndsm.activation.schemes import SCHEMES
from samples import run

# The vignette's network joins the words round "speech" that differ by one sound (Chan and Vitevitch 2009).
# It is rebuilt here from their pronunciations, with one character for each sound.
SOUNDS = dict(
    entry.split(":")
    for entry in """
    speech:spiC speak:spik speed:spid spike:spYk spoke:spok speck:spEk spook:spuk sped:spEd spade:sped swede:swid
    seed:sid seek:sik sleek:slik sneak:snik peach:piC beach:biC each:iC leach:liC reach:riC teach:tiC preach:priC
    patch:p@C pitch:pIC poach:poC pooch:puC pouch:pWC perch:pRC peak:pik pea:pi peace:pis peal:pil peas:piz
    peat:pit peeve:piv
    """.split()
)
NEIGHBOURS = [
    (a, b, 1) for a, b in permutations(SOUNDS, 2) if Levenshtein.distance(SOUNDS[a], SOUNDS[b]) == 1
]
WEIGHTED = [("hub", "weak", 1), ("hub", "strong", 9), ("weak", "hub", 1), ("strong", "hub", 9)]
DIRECTED = [("first", "middle", 1), ("middle", "last", 1)]
ODD_NAMES = [
    "kAt",
    "kat",
    "k@t",
    "k",
    "the",
    "not",
    "dogs",
    "dog",
    "7",
    "007",
    "1,000",
    "NA",
    "a=1",
    "New York",
    "ˈʃiːp",
]
ODD = [
    (a, b, weight)
    for a, row in zip(
        ODD_NAMES, np.random.default_rng(0).integers(-12, 6, (len(ODD_NAMES),) * 2), strict=True
    )
    for b, weight in zip(ODD_NAMES, row.tolist(), strict=True)
    if weight > 0
] + [("kAt", "sink", 2), *(("k", f"leaf{number}", 1) for number in range(60))]
GRAPH = nx.DiGraph()
GRAPH.add_weighted_edges_from([*NEIGHBOURS, *WEIGHTED, *DIRECTED, *ODD])
GRAPH.add_node("hermit")


@pytest.fixture(scope="module")
def vignette(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spreadr")
    nx.write_graphml(GRAPH, folder / "sounds.graphml")
    ndsm.build(folder / "net", edges=folder / "sounds.graphml")
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


def activations(net, start, targets, **options):
    return [weight for _, weight in net.spread(start, targets=targets, combine="sum", **options)]


def test_ten_steps_in_the_phonological_network(vignette):
    published = {"patch": 0.5139104, "preach": 0.5493873, "reach": 2.0688303}
    computed = activations(vignette, {"beach": 20, "speck": 10}, list(published), steps=10)
    assert computed == pytest.approx(list(published.values()), abs=1e-6)


def test_weights_divide_the_activation(vignette):
    assert activations(vignette, {"hub": 10}, ["weak", "strong"], steps=1, retention=0) == pytest.approx(
        [1, 9]
    )


def test_activation_follows_an_edges_direction(vignette):
    assert activations(vignette, {"middle": 10}, ["first", "last"], steps=1, retention=0) == [0, 10]


@pytest.mark.parametrize(
    ("retention", "decay", "published"),
    [(0, 0, [0, 10]), (0.5, 0, [2.5, 7.5]), (0, 0.5, [0, 2.5]), (0.5, 0.5, [0.625, 1.875])],
)
def test_retention_and_decay(vignette, retention, decay, published):
    computed = activations(vignette, {"middle": 10}, ["middle", "last"], retention=retention, decay=decay)
    assert computed == pytest.approx(published)


@settings(max_examples=20)
@given(
    st.dictionaries(st.sampled_from([*ODD_NAMES, "sink", "hermit"]), st.integers(1, 500)), st.integers(1, 6)
)
def test_any_cues_follow_the_matrix_with_its_loops_and_dead_ends(vignette, starts, steps):
    starts, nodes, matrix = starts | {"k": 3}, list(GRAPH), nx.to_numpy_array(GRAPH)
    matrix[np.diag_indices_from(matrix)] += matrix.sum(axis=1) == 0
    moves = 0.3 * np.eye(len(nodes)) + 0.7 * matrix / matrix.sum(axis=1, keepdims=True)
    expected = [starts.get(node, 0) for node in nodes] @ np.linalg.matrix_power(moves, steps)
    assert activations(vignette, starts, nodes, steps=steps, retention=0.3) == pytest.approx(
        expected, rel=1e-5
    )


def test_a_cue_has_its_amount_at_the_shell_unless_that_is_a_name(vignette):
    printed = run(
        "spread",
        "beach=20",
        "speck=10",
        "a=1",
        "--target",
        "reach",
        "--steps",
        10,
        "--combine",
        "sum",
        "--json",
        network=vignette,
    ).json()
    assert "a=1=100" in printed["model"] and "2.0688" in str(printed)
    assert "over 0" in run("spread", "beach=-1", network=vignette).err


def test_a_node_is_found_only_by_its_whole_name(vignette):
    assert sorted(vignette.words) == sorted(GRAPH)
    assert [vignette.read(name).words for name in ODD_NAMES] == [(name,) for name in ODD_NAMES]
    assert [vignette.read(name).words for name in ("KAT", "k@k", "peaches", "1000")] == [()] * 4


def test_neighbours_are_the_edges_with_their_weights_scaled(vignette):
    assert dict(vignette.neighbours("hub")) == pytest.approx({"strong": 1, "weak": 1 / 9})
    assert set(vignette.neighbours("k", top=100).words) == set(GRAPH["k"])


@pytest.mark.parametrize("scheme", [name for name in SCHEMES if name != "senses"])
def test_every_scheme_runs_and_its_statement_has_its_words(vignette, scheme):
    for text in ("peach beach", "kAt k"):
        found = vignette.activate(text, scheme=scheme, size=10)
        assert len(set(found.words)) == len(found.words) > 0
        assert set(found.words) <= set(vignette.query(str(vignette.cypher(scheme, text, size=10))).word)
    assert vignette.score([("peach beach", "each reach")], scheme=scheme, size=10).score.item() > 0


def test_the_spreading_scheme_is_spread(vignette):
    for cue in ODD_NAMES:
        found = vignette.activate(cue, scheme="spreading", size=5)
        assert dict(found) == pytest.approx(dict(vignette.spread(cue, top=5)))


def test_norms_are_those_of_the_graph(vignette):
    words, links = vignette.norms(["peach", "speak"]), GRAPH.to_undirected()
    assert (
        list(words["degree"])
        == list(words["neighbourhood_size"])
        == [links.degree["peach"], links.degree["speak"]]
    )
    assert list(words["clustering"]) == pytest.approx(list(nx.clustering(links, ["peach", "speak"]).values()))
    pair = vignette.norms([("first", "middle"), ("beach", "spike")])
    assert list(pair["edges"]) == pytest.approx([1 / 9, 0])
    assert list(pair["path_length"]) == [1, nx.shortest_path_length(links, "beach", "spike")]
