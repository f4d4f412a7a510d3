"""Each baseline against a worked or a published value."""

import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from ndsm import InputError
from ndsm.similarity.baselines import BASELINES, SYNTACTIC, distributions, products, taxonomy
from ndsm.similarity.baselines.nltk_wordnet import find_wordnet, open_wordnet
from ndsm_loader.layers.esa import esa_vectors

P, Q = np.array([0.5, 0.5, 0]), np.array([0, 0.5, 0.5])


@pytest.fixture(scope="module")
def sense():
    return open_wordnet(find_wordnet()).synset


def test_path_measures_give_the_values_in_nltks_guide(sense):
    dog, cat = sense("dog.n.01"), sense("cat.n.01")
    assert [
        measure(dog, cat) for measure in (taxonomy.path, taxonomy.wu_palmer, taxonomy.leacock_chodorow)
    ] == pytest.approx([0.2, 0.857, 2.028], abs=1e-3)
    assert taxonomy.path(dog, sense("run.v.01")) is None


def test_information_content_comes_from_the_counts(sense):
    counts = taxonomy.sense_counts(open_wordnet(find_wordnet()), {"poodle": 1, "dachshund": 1, "giraffe": 6})
    poodle, dachshund = sense("poodle.n.01"), sense("dachshund.n.01")
    own, shared = (
        -math.log(1.1 / 8.1),
        -math.log(2.1 / 8.1),
    )  # Every sense starts with a tenth of the least count.
    found = [
        measure(poodle, dachshund, counts)
        for measure in (taxonomy.resnik, taxonomy.lin, taxonomy.jiang_conrath)
    ]
    assert found == pytest.approx([shared, shared / own, 1 / (1 + 2 * own - 2 * shared)])
    root, animal = sense("entity.n.01"), sense("animal.n.01")  # Both hold every count, so their content is 0.
    assert taxonomy.jiang_conrath(root, poodle, counts) == pytest.approx(1 / (1 + own))
    assert (taxonomy.lin(root, poodle, counts), taxonomy.lin(root, animal, counts)) == (0, 1)


@pytest.mark.parametrize(
    ("first", "second", "strength"),
    [
        ("kill.v.01", "die.v.01", 7),  # A cause.
        ("snore.v.01", "sleep.v.01", 7),  # An entailment.
        ("dental.a.01", "tooth.n.01", 16),  # A pertainym is horizontal, and so strong.
        ("hot.a.01", "cold.a.01", 16),
        ("private_school.n.01", "school.n.01", 16),  # Hirst and St-Onge's example of a compound.
        ("oak.n.02", "tree.n.01", 16),  # It is also "oak tree".
        ("dog.n.01", "canine.n.02", 7),
    ],
)
def test_hirst_st_onge_follows_every_link_from_either_side(sense, first, second, strength):
    a, b = sense(first), sense(second)
    assert taxonomy.hirst_st_onge(a, b) == taxonomy.hirst_st_onge(b, a) == strength


def test_lesk_hirst_and_sussna(sense):
    poodle, pug, dog = map(sense, ("poodle.n.01", "pug.n.01", "dog.n.01"))
    assert taxonomy.lesk(sense("hot.a.01"), sense("cold.a.01")) == len(
        {"temperature", "feeling", "sensation"}
    )
    assert [taxonomy.hirst_st_onge(poodle, other) for other in (poodle, dog, pug, sense("tax.n.01"))] == [
        16,
        16,
        5,
        0,
    ]
    link = ((2 - 1 / 1) + (2 - 1 / 18)) / (
        2 * 10
    )  # A poodle has one hypernym, at depth 9, which has 18 hyponyms.
    assert (taxonomy.sussna(poodle, dog), taxonomy.sussna(poodle, pug)) == pytest.approx(
        (1 / (1 + link), 1 / (1 + 2 * link))
    )


def test_distances_between_distributions():
    found = {name: measure(P, Q) for name, measure in distributions.DISTANCES.items()}
    assert found == pytest.approx(
        {
            "manhattan": 1,
            "euclid": 0.5**0.5,
            "kullback-leibler": math.inf,
            "jensen-shannon": 0.5,
            "information-radius": 1,
        }
    )
    assert distributions.kullback_leibler(np.array([0.5, 0.5]), np.array([0.25, 0.75])) == pytest.approx(
        math.log2(3) / 8
    )


def test_google_distance_of_horse_and_rider():
    """Cilibrasi and Vitányi's example."""
    assert distributions.google_distance(
        *np.array([2_630_000, 46_700_000, 12_200_000]), 8_058_044_651
    ) == pytest.approx(0.443, abs=1e-3)


def test_esa_vectors():
    vectors = esa_vectors(
        csr_array(np.array([[1, 1, 0, 1], [1, 0, 1, 1], [0, 0, 1, 1], [0, 1, 0, 1]], np.uint32))
    ).toarray()
    assert vectors[0] == pytest.approx([0.5**0.5, 0.5**0.5, 0, 0])
    assert vectors[0] @ vectors[1] == pytest.approx(0.5**0.5 / 3**0.5)
    assert not vectors[3].any()


def test_products():
    first, second = np.array([[0.6, 0.8], [1, 0]]), np.array([[0.8, 0.6], [0.6, 0.8]])
    assert products.tensor_cosine(first, second) == pytest.approx(
        (np.outer(*first) * np.outer(*second)).sum()
    )
    assert products.convolve(np.array([1, 2, 3]), np.array([4, 5, 6])) == pytest.approx([31, 31, 28])
    assert products.dual_space(np.array([0.5, 0.125]), np.array([0.25, 0.25])) == pytest.approx(0.25)
    assert products.dual_space(np.array([0.5]), np.array([-0.1])) == 0
    assert products.matrix_vector(
        np.array([1, 2]), np.array([3, 4]), lambda v: 2 * v, lambda u: u[::-1]
    ).tolist() == [8, 9]


@pytest.mark.parametrize("name", [name for name in BASELINES if name not in SYNTACTIC])
def test_each_baseline_scores_by_name(story, name):
    pairs = [
        ("farm sheep", "farm goat"),
        ("farm sheep", "shed chisel"),
        ("farm goat", "farm sheep"),
        ("qzx", "dog"),
    ]
    like, unlike, swapped, unknown = story.score(pairs, model=name).itertuples()
    assert unlike.score < like.score == pytest.approx(swapped.score)
    assert math.isnan(unknown.score) and "qzx" in unknown.note


def test_a_missing_wordnet_or_layer_names_the_remedy(toy, tmp_path):
    with pytest.raises(InputError, match="`wordnet` is the folder"):
        toy.compare("cat", "dog", model="lin", wordnet=tmp_path)
    with pytest.raises(InputError, match="`corpus` and `esa`"):
        toy.compare("cat", "dog", model="esa")
