"""A score that bears a published name equals the reference on the reference's own sample."""

import pytest

from ndsm.apps.fluency.divergent import first_valid

# From SNAFU (Zemla, Cao, Mueller & Austerweil 2020): two stretches of its sample's lists, each response with its
# subcategories in SNAFU's animal scheme, and the sizes of the clusters that its `findClusters` gives.
SNAFU = [
    (
        "giraffe:african leopard:african:feline lion:african:feline elephant:african "
        "cheetah:african:feline puma:feline:northamerican catamount:feline:northamerican hippopotamus:african",
        {"fluid": [7, 1], "static": [5, 2, 1]},
    ),
    (
        "sheep:farm goat:farm llama:beastsofburden:usedforfur woolymammoth elephant:african zebra:african",
        {"fluid": [2, 1, 2], "static": [2, 1, 2]},
    ),
]


@pytest.mark.parametrize("cluster_type", ["fluid", "static"])
@pytest.mark.parametrize(("sample", "sizes"), SNAFU)
def test_clusters_and_switches_are_snafus(toy, sample, sizes, cluster_type):
    entries = [entry.split(":") for entry in sample.split()]
    scheme = [(subcategory, item) for item, *subcategories in entries for subcategory in subcategories]
    scored = toy.fluency([item for item, *_ in entries], subcategories=scheme, cluster_type=cluster_type)
    expected = sizes[cluster_type]
    assert [scored["cluster"].count(number) for number in range(1, len(expected) + 1)] == expected
    assert scored.summary["switches"] == [len(expected) - 1]


def test_as_in_snafu_a_cluster_goes_on_past_a_response_that_the_scheme_lacks(english):
    scored = english.fluency(
        ["dog", "horses", "cat"], subcategories=[("pets", "dog"), ("pets", "cat"), ("farm", "horse")]
    )
    assert scored["cluster"] == [1, None, 1]


# The three lists of Figure 1 in Olson et al. (2021), which score 50, 78 and 95 with GloVe.
OLSON = [
    "arm eyes feet hand head leg body",
    "bag bee burger feast office shoes tree",
    "hippo jumper machinery prickle tickets tomato violin",
]


def test_the_dat_takes_the_words_of_olsons_examples_as_they_are(english):
    assert english.fluency([words.split() for words in OLSON]).summary["dat_words"] == OLSON


def test_the_dat_orders_olsons_lowest_and_highest_examples(english):
    low, _, high = english.fluency([words.split() for words in OLSON]).summary["dat"]
    assert low < high


def test_the_dat_joins_a_compound_as_olsons_example_does(english):
    assert english.fluency(["cul de sac"]).summary["dat_words"] == ["cul-de-sac"]


@pytest.mark.parametrize("invalid", ["docter", "Mountian", "traffic light", "Paris", "River", "x", "42"])
def test_the_dat_passes_over_an_invalid_word_and_ignores_later_ones(english, invalid):
    valid = "river tax music lion church engine bread".split()
    plain, padded = english.fluency([valid, [*valid[:6], invalid, valid[6], "bank", "money"]]).summary["dat"]
    assert padded == plain


def test_six_valid_words_have_no_dat(english):
    assert english.fluency([*OLSON[0].split()[:6], "arm"]).summary["dat"] == [None]


def test_the_dat_counts_a_plural_as_another_word():
    assert first_valid(["dog", "Dogs", "dog"], bool) == ["dog", "dogs"]
