"""Holds `spread` to the activations that the vignette of spreadr (Siew 2019) prints."""

from itertools import permutations

import pytest
from rapidfuzz.distance import Levenshtein

import ndsm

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


@pytest.fixture(scope="module")
def vignette(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spreadr")
    rows = [("cue", "response", "weight"), *NEIGHBOURS, *WEIGHTED, *DIRECTED]
    (folder / "edges.csv").write_text("".join("{},{},{}\n".format(*row) for row in rows))
    ndsm.build(folder / "net", responses=folder / "edges.csv")
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


def activations(net, start, targets, **options):
    """spreadr is given each cue's amount, where ndsm gives each cue 100."""
    runs = [(amount, dict(net.spread(cue, targets=targets, **options))) for cue, amount in start.items()]
    return [sum(amount / 100 * run[target] for amount, run in runs) for target in targets]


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
