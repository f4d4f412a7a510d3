"""Holds each Cypher file to a brute-force oracle."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.activation.schemes import Activator
from ndsm.graph.phrases import Phrases
from samples import CLOUD_DEPTH, cloud

VECTORS = cloud()
WORDS = st.sampled_from(sorted(VECTORS))
S = {a: {b: np.dot(VECTORS[a], VECTORS[b]) / 4 for b in VECTORS} for a in VECTORS}
RANKED = {
    a: sorted((b for b in S if b != a and S[a][b] > 0), key=lambda b: (-S[a][b], b))[:CLOUD_DEPTH] for a in S
}


def union(phrase, size, _w):
    return {near for word in phrase for near in RANKED[word][:size]}


def intersection(phrase, size, _w):
    return set.intersection(*(set(RANKED[word][:size]) for word in phrase))


def variable(phrase, size, _w):
    grown = (intersection(phrase, depth, _w) for depth in range(1, CLOUD_DEPTH + 1))
    return next((shared for shared in grown if len(shared) >= size), intersection(phrase, CLOUD_DEPTH, _w))


def most_similar(phrase, size, w):
    weights = [w] * (len(phrase) - 1) + [1 - w]
    closeness = {x: round(sum(k * S[word][x] for k, word in zip(weights, phrase, strict=True)), 9) for x in S}
    return set(sorted(union(phrase, size, w), key=lambda x: (-closeness[x], x))[:size])


def head_edge(phrase, size, _w):
    head = phrase[-1]
    admitted = {
        n for word in phrase for n in RANKED[word][:size] if S[n][head] >= S[word][head] and word != head
    }
    return admitted | set(RANKED[head][:size])


ORACLES = {
    "union": union,
    "intersection": intersection,
    "intersection-variable": variable,
    "most-similar": most_similar,
    "headedge": head_edge,
}


@pytest.mark.parametrize("scheme", ORACLES)
@given(
    st.lists(st.lists(WORDS, min_size=1, max_size=4), min_size=1, max_size=6),
    st.sampled_from([1, 2, 5, 20, 50, 51, CLOUD_DEPTH]),
    st.sampled_from([0.1, 0.5, 0.75]),
)
def test_scheme_equals_its_oracle(cloud, scheme, phrases, size, w_act):
    layer, texts = cloud.graph.layer(), ["unknowable", *map(" ".join, phrases)]
    found = Activator(cloud.graph, layer, scheme, size, w_act)(Phrases.of(cloud.graph.read(texts), layer))
    members = [sorted(cloud.graph.lexicon.names[word] for word in row if word >= 0) for row in found.ids]
    assert members == [[], *(sorted(ORACLES[scheme](phrase, size, w_act)) for phrase in phrases)]


@given(st.lists(WORDS, min_size=1, max_size=5), st.integers(1, CLOUD_DEPTH))
def test_neighbours_equal_their_oracle(cloud, words, top):
    found = cloud.neighbours(words, top)
    assert {word: list(found[word]) for word in words} == {
        w: [(x, S[w][x]) for x in RANKED[w][:top]] for w in words
    }


@given(
    st.lists(WORDS, min_size=1, max_size=4),
    st.lists(WORDS, min_size=1, max_size=4),
    st.sampled_from(list(ORACLES)),
    st.sampled_from(["M", "M3", "R", "Q", "P3", "H", "E", "cosine"]),
)
def test_scores_are_symmetric_and_the_same_alone_or_in_a_batch(cloud, first, second, scheme, metric):
    a, b = " ".join(first), " ".join(second)
    batch = cloud.score([(a, b), (b, a), ("w1 w2 w3 w4 w5", "w6")], scheme=scheme, metric=metric).score
    alone = cloud.compare(a, b, scheme=scheme, metric=metric).score
    assert batch[:2].tolist() == pytest.approx(
        [np.nan if alone is None else alone] * 2, abs=1e-5, nan_ok=True
    )


def test_a_named_head(cloud):
    assert (
        cloud.activate("w1 w2", scheme="headedge", head="w1").words
        == cloud.activate("w2 w1", scheme="headedge").words
    )


def test_short_and_empty_activations_say_so(cloud):
    assert "fewer than 60" in cloud.activate("w1 w2", scheme="intersection-variable", size=60).note
    empty = cloud.compare("w1 w2 w3 w4", "w5", scheme="intersection", size=1)
    assert (empty.score, empty.note) == (None, "the intersection is empty")


def test_a_size_past_a_cut_list_is_refused_with_the_remedy(cloud, toy):
    with pytest.raises(InputError, match=r"depth.61"):
        cloud.activate("w1", size=61)
    assert "dog" in toy.activate("cat", size=5000).words
