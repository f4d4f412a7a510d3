"""Vector composition, its regressions, projection and fusion."""

import numpy as np
import pytest

from ndsm import InputError
from ndsm.activation.mds import embed
from ndsm.activation.projection import domain_distances
from ndsm.similarity.composition.functions import COMPOSITIONS, dilate, fit_stretch, fit_weights
from ndsm.similarity.composition.observed import observed_phrases
from ndsm.similarity.composition.regression import least_squares, ridge
from ndsm.similarity.fusion import other_weight
from samples import CLEAN, run

X, Y = np.array([(1, 1), (2, 3), (4, 6)], float), np.array([(12, 15, 18), (21, 27, 33), (35, 46, 57)], float)


def close(values):
    return pytest.approx(np.array(values), abs=1e-5)


def cosine(a, b):
    return np.dot(a, b) / np.linalg.norm(a) / np.linalg.norm(b)


def test_least_squares_counts_the_intercept_in_the_norm():
    same = np.array([(3, 4), (5, 6)], float)
    found = least_squares(same, same)
    assert (
        close([(2 / 3, 1 / 3, -1 / 3), (1 / 3, 2 / 3, 1 / 3)])
        == np.vstack([found.weights, found.intercept]).T
    )
    assert least_squares(same, same, intercept=False).weights == close(np.eye(2))


def test_ridge():
    exact, shrunk = ridge(X, Y, [0]), ridge(X, Y, [1])
    assert (exact.weights, exact.intercept) == (close([(1, 2, 3), (4, 5, 6)]), close([7, 8, 9]))
    assert shrunk.weights == close([(1.910714, 2.589286, 3.267857), (3.196429, 4.303571, 5.410714)])
    assert shrunk.intercept == close([7.553571, 8.946429, 10.339286])
    assert shrunk.gcv == pytest.approx(12.900713)
    assert shrunk.mse == pytest.approx(np.square(shrunk(X) - Y).sum() / 3)
    assert ridge(X, Y, [50, 1, 20]).penalty == 1


def test_weighted_additive_and_dilation():
    assert fit_weights(
        *np.array([[(3, 1), (9, 2)], [(4, 3), (2, 1)], [(18, 11), (24, 7)]], float)
    ) == pytest.approx((2, 3))
    u, v, p = np.array([[(4, 3), (3, 4)], [(0, 5), (0, 5)], [(300, 350), (300, 525)]], float)
    assert fit_stretch(u, v, p) == pytest.approx(6)
    assert dilate(u, v, 6) == close(p)


def test_untrained_compositions_on_known_vectors(toy):
    cat, dog, car, bus = (np.array(row) / np.linalg.norm(row) for row in CLEAN.values())
    assert toy.compare("cat car", "dog bus", composition="additive").score == pytest.approx(
        cosine(cat + car, dog + bus)
    )
    assert toy.compare("cat dog", "bus", composition="multiplicative").score == pytest.approx(
        cosine(cat * dog, bus)
    )
    near = np.array(
        [toy.graph.lexicon.ids[word] for word in toy.neighbours("cat", 100, show_offensive=True).words]
    )
    closest = sorted(toy.graph.layer().units(near), key=lambda vector: -vector @ car)[:5]
    assert toy.compare("cat car", "dog", composition="predication").score == pytest.approx(
        cosine(cat + car + sum(closest), dog)
    )


def test_a_trained_composition_needs_a_corpus(toy):
    with pytest.raises(InputError, match="corpus"):
        toy.compare("cat car", "dog", composition="dilation")


@pytest.mark.parametrize("composition", [name for name in COMPOSITIONS if name != "multiplicative"])
def test_compositions_tell_like_from_unlike(story, composition):
    pairs = [("wild horse", "young cow"), ("wild horse", "sharp chisel"), ("young cow", "wild horse")]
    like, unlike, swapped = story.score(pairs, composition=composition).score
    assert unlike + 0.2 < like == pytest.approx(swapped)


def test_an_observed_phrase_lies_near_its_head(story):
    examples, ids = observed_phrases(story.graph), story.graph.lexicon.ids
    found = examples.observed([ids["old"]])
    vector = found.vectors[found.heads.tolist().index(ids["horse"])]
    assert vector @ examples.layer.units(np.array(ids["horse"])) > 0.3 + vector @ examples.layer.units(
        np.array(ids["axe"])
    )


def test_a_modifier_with_too_few_examples_says_so(story):
    result = story.compare("barn horse", "young cow", composition="lexical-function")
    assert result.score is None
    assert "no lexical function for barn" in result.note
    assert "answers alone" in story.compare("barn horse", "young cow", fusion="calibrated").note


@pytest.mark.parametrize(
    ("fusion", "other"),
    [
        ("network", {"layer": "association", "scheme": "most-similar", "metric": "Q"}),
        ("additive", {"composition": "additive"}),
    ],
)
def test_fusion_is_the_weighted_sum(story, fusion, other):
    pair = ("wild horse", "young cow")
    share = other_weight(story.modifiers(["wild", "young"]).to_frame().mse.mean())
    expected = (1 - share) * story.compare(
        *pair, composition="lexical-function"
    ).score + share * story.compare(*pair, **other).score
    result = story.compare(*pair, fusion=fusion)
    assert result.score == pytest.approx(expected) == sum(part.contribution for part in result.parts)
    assert other_weight(np.log(3)) == pytest.approx(0.375)


def test_modifiers_are_listed_by_rising_error(story):
    rows = run("modifiers", "--top", 9, "--json", network=story).json()["rows"]
    assert [row["degree"] for row in rows] == ["high"] * 3 + ["neutral"] * 3 + ["low"] * 3
    assert [row["mse"] for row in rows] == sorted(row["mse"] for row in rows)


def test_embedding_recovers_distances():
    points, (first, second) = np.random.default_rng(1).random((12, 3)), np.triu_indices(12, 1)
    targets = np.linalg.norm(points[first] - points[second], axis=1)
    found = embed(12, first, second, targets, 300)
    assert np.linalg.norm(found[first] - found[second], axis=1) == pytest.approx(targets, abs=0.01)


def test_a_domain_keeps_its_closest_tenth():
    similarity = np.random.default_rng(0).random((30, 30)) / 5
    similarity += similarity.T
    upper = np.triu_indices(30, 1)
    distances = domain_distances(similarity, 20)[upper]
    kept = distances < 20
    assert (kept.sum(), distances[kept].max()) == (45, pytest.approx(18))
    assert similarity[upper][kept].min() > similarity[upper][~kept].max()


def test_projection_takes_a_domain_that_holds_both_words(story):
    words, layer = story.words, "association"
    domains = {
        centre: {centre, *near.words}
        for centre, near in story.neighbours(words, 140, layer=layer, show_offensive=True).items()
    }
    query = story.cypher("projection", "wild horse", layer=layer)
    centres = story.graph.connection.one(query.query, **query.parameters)["centres"][0]
    assert sorted(centres) == sorted(
        centre for centre, members in domains.items() if {"wild", "horse"} <= members
    )
    assert set(story.activate("wild horse", scheme="projection", size=141, layer=layer).words) in [
        domains[centre] for centre in centres
    ]


@pytest.mark.parametrize("text", ["dog farm", "plum orchard", "axe workshop"])
def test_projection_takes_the_domain_where_the_words_lie_closest(story, text):
    layer, ids = story.graph.layer("association"), story.graph.lexicon.ids
    lengths = {}
    for centre, near in story.neighbours(story.words, 140, layer="association", show_offensive=True).items():
        domain = [centre, *near.words]
        if set(text.split()) <= set(domain):
            row = np.array([[ids[word] for word in domain]])
            distances = domain_distances(layer.similarity(row, row)[0], 20)
            length = distances[*map(domain.index, text.split())]
            lengths[frozenset(domain)] = min(length, lengths.get(frozenset(domain), length))
    chosen = story.activate(text, scheme="projection", size=141, layer="association").words
    assert lengths[frozenset(chosen)] == pytest.approx(min(lengths.values()), abs=1e-5)
    assert min(lengths.values()) < max(lengths.values()) - 0.01


def test_projection_falls_back_and_says_so(toy):
    found = toy.activate("cat anticat Apple 1,5", scheme="projection", size=3)
    assert "most-similar" in found.note
    assert found.words == toy.activate("cat anticat Apple 1,5", scheme="most-similar", size=3).words
    assert toy.activate("cat", scheme="projection", size=1).words == ["dog"]


def test_modifiers_takes_none_for_its_default(story):
    assert story.modifiers(top=None).rows == story.modifiers().rows
