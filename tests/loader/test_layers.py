import math

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

import ndsm
from ndsm.core.measures.association import MEASURES
from ndsm.core.measures.reduction import nmf, product, svd
from ndsm.core.measures.weighting import WEIGHTINGS, Margins, weighted
from samples import KINDS


def weigh(name, rows, against=None):
    rows = csr_array(np.array(rows))
    return weighted(
        rows, WEIGHTINGS[name], Margins.of(csr_array(np.array(against)) if against else rows)
    ).toarray()


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("google", math.exp(-2 * math.log(20 / 5) / math.log(1000 / 10))),
        ("jaccard", 0.2),
        ("dice", 1 / 3),
        ("npmi", math.log(25) / math.log(200)),
    ],
)
def test_association_measures(name, expected):
    both, first, second = np.array(
        [(5, 10, 20), (5, 20, 10), (0, 10, 20), (7, 7, 7), (1000, 1000, 1000), (0, 0, 0)]
    ).T
    assert MEASURES[name](both, first, second, 1000).tolist() == pytest.approx(
        [expected, expected, 0, 1, 1, 0]
    )


def test_weightings():
    counts = [[1, 2, 3], [1, 0, 0]]
    assert weigh("plmi", counts) == pytest.approx(
        np.array([[0, 0.308301, 0.462452], [1.252763, 0, 0]]), abs=1e-6
    )
    assert weigh("ppmi", [[4, 2, 6]], against=[[1, 2, 3]])[0] == pytest.approx([0.693147, 0, 0], abs=1e-6)
    assert weigh("tfidf", counts)[0, :2] == pytest.approx([math.log(2), (1 + math.log(2)) * math.log(3)])
    assert weigh("loglikelihood", [[10, 0], [0, 10]])[0] == pytest.approx([math.log1p(40 * math.log(2)), 0])


def test_product_equals_scipys():
    sparse, dense = (
        random_array((700, 90), density=0.1, format="csr", dtype=np.float32, rng=0),
        np.random.default_rng(0).random((90, 70), np.float32),
    )
    assert np.allclose(product(sparse, dense), sparse @ dense, atol=1e-4)


@pytest.mark.parametrize("reduce", [svd, nmf])
def test_a_reduction_recovers_a_matrix_of_low_rank(reduce):
    rng = np.random.default_rng(0)
    matrix = (
        rng.random((80, 4))
        * (rng.random((80, 4)) < 0.5)
        @ (rng.random((4, 60)) * (rng.random((4, 60)) < 0.4))
    ).astype(np.float32)
    space = reduce(csr_array(matrix), 4)
    assert np.allclose(space.project(csr_array(matrix)), space.vectors, atol=0.03)
    assert np.allclose(space.vectors @ np.linalg.pinv(space.map), matrix, atol=0.03)
    assert np.array_equal(space.vectors, reduce(csr_array(matrix), 4).vectors)


def test_the_svd_is_near_the_best_on_a_slowly_decaying_spectrum():
    """A corpus's PPMI has such a spectrum, where a randomised SVD has no gap to help it."""
    rng = np.random.default_rng(0)
    left, right = (np.linalg.qr(rng.standard_normal((size, 400)))[0] for size in (600, 400))
    exact = np.arange(1, 401) ** -0.3
    matrix = csr_array((left * exact @ right.T).astype(np.float32))
    values = np.linalg.norm(svd(matrix, 40).vectors, axis=0)
    assert values[:10] == pytest.approx(exact[:10], rel=0.005)
    assert values == pytest.approx(exact[:40], rel=0.05)
    assert np.square(values).sum() > 0.99 * np.square(exact[:40]).sum()


@pytest.mark.parametrize("layer", ["association", "context", "encoder", "apsyn", "esa"])
def test_edges_agree_with_exact_similarity(story, layer):
    ids, near = story.graph.lexicon.ids, story.neighbours("dog", 30, layer=layer)
    exact = story.graph.layer(layer).similarity(np.array([[ids["dog"]]]), np.arange(len(ids))[None])[0, 0]
    assert [weight for _, weight in near] == pytest.approx(
        [exact[ids[word]] for word in near.words], abs=1e-5
    )
    assert [weight for _, weight in near] == pytest.approx(
        sorted(exact, reverse=True)[1 : len(near) + 1], abs=1e-5
    )


def test_a_corpus_network_knows_its_kinds(story):
    assert set(story.neighbours("hammer", 3, layer="context").words) < set(KINDS["tool"][0].split())
    assert story.read("guide dogs").words == ("guide dog",)
    assert story.neighbours("unicorn horn").layer == "encoder"
    assert "too small to trust" in str(story.info())


def test_a_corpus_of_one_sentence_builds(tmp_path):
    info = ndsm.build(
        tmp_path / "net", corpus=["Cats chase mice."], reduction="nmf", window="sentence", association="dice"
    )
    assert (info.words, info.layers["association"]["edges"]) == (3, 6)
