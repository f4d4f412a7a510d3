"""The default model, fitting and search."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.similarity.fused.calibration import calibration_of, measure_samples
from samples import run

TEXTS = st.lists(
    st.sampled_from("the not dog cat big small wild horse eats grass hammer by qzx".split()),
    min_size=1,
    max_size=7,
).map(" ".join)


@pytest.mark.parametrize("model", ["fused", "network"])
@pytest.mark.parametrize("network", ["story", "english", "complete"])
@settings(max_examples=30)
@given(first=TEXTS, second=TEXTS, others=st.lists(st.tuples(TEXTS, TEXTS), max_size=3))
def test_scores_are_bounded_symmetric_and_split_into_parts(request, network, model, first, second, others):
    net = request.getfixturevalue(network)
    result = net.compare(first, second, model=model)
    there, back, itself = net.score(
        [(first, second), (second, first), (first, first), *others], model=model
    ).score[:3]
    assert np.isnan(itself) or itself == pytest.approx(1, abs=1e-5)
    if result.score is None:
        assert np.isnan([there, back]).all() and result.note
        return
    assert 0 <= result.score <= 1 and 0 <= result.percentile <= 100
    assert [there, back, sum(part.contribution for part in result.parts)] == pytest.approx(
        [result.score] * 3, abs=2e-5
    )
    for part in result.parts:
        if pieces := part.words or part.alignment:
            assert sum(piece.contribution for piece in pieces) == pytest.approx(part.contribution, abs=1e-6)


def test_an_unknown_word_gets_a_marked_guess(english):
    result, near = english.compare("doggz", "dog"), english.neighbours("doggz")
    assert result.unknown == ["doggz"] and "guess" in result.note and "guess" in near.note
    assert result.score > english.compare("doggz", "tax").score and "dog" in near.words
    assert english.compare("doggz", "dog", model="network").score is None
    assert english.compare("...", "dog").score is None


def test_percentiles_tell_high_from_low(english):
    scored = english.score([("doctor", "nurse"), ("doctor", "mountain")])
    assert scored.percentile[0] > 97 > 80 > scored.percentile[1]


def test_the_stored_calibration_is_what_would_be_measured(story):
    stored, measured = calibration_of(story.graph).samples, measure_samples(story.graph)
    assert stored.keys() == measured.keys()
    assert all(np.allclose(stored[name], measured[name], atol=1e-5, equal_nan=True) for name in stored)


def test_a_fit_learns_what_the_ratings_follow(story, tmp_path):
    words = [
        word for word in story.words if story.graph.layer("context").present[story.graph.lexicon.ids[word]]
    ]
    rated = pd.DataFrame(np.random.default_rng(0).choice(words, (400, 2)), columns=["word1", "word2"])
    rated["rating"] = story.score(rated, layer="context", composition="additive").score.clip(lower=0)
    rated.to_csv(tmp_path / "rated.csv", index=False)
    (row,) = run("fit", tmp_path / "rated.csv", "--out", tmp_path / "m.toml", "--json", network=story).json()[
        "rows"
    ]
    assert row["fitted"] > row["preset"] + 0.03
    assert next(iter(story.evaluate("pairs", rated, model=tmp_path / "m.toml")))["rho"] == pytest.approx(
        row["fitted"], abs=0.03
    )
    assert "--replace" in run("fit", tmp_path / "rated.csv", "--out", tmp_path / "m.toml", network=story).err
    with pytest.raises(InputError, match="needs 20 pairs"):
        story.fit(rated.head(5))


def test_a_model_file_for_other_layers_is_refused(toy, tmp_path):
    (tmp_path / "m.toml").write_text(
        "".join(f'[{kind}]\n"context.alignment" = 1\n' for kind in ("words", "phrases", "sentences"))
    )
    with pytest.raises(InputError, match="offers only"):
        toy.compare("cat", "dog", model=tmp_path / "m.toml")


def test_near_words_score_high_in_a_network_too_small_to_calibrate(toy):
    near, far = toy.score([("car", "bus"), ("cat", "bus")]).score
    assert near > 0.9 and far < 0.4


def test_the_explanation_is_in_plain_words(english):
    result = english.compare("we sat on the river bank", "they sat by the lake shore")
    printed = str(result)
    assert printed.startswith(result.verdict) and "bank (noun): sloping land" in printed
    assert (
        "river and lake are both kinds of body of water" in printed
        and 'one has "we" and the other "they"' in printed
    )
    assert "encoder" not in printed and "0.00" not in printed and "encoder.whole-text" in result.details()
    assert sum(result.by_word().values()) > 0.9 * result.score


def test_related_pairs_are_told_apart(english):
    near, far = (english.compare("car", other) for other in ("vehicle", "road"))
    assert far.percentile > 95 and near.related_percentile > far.related_percentile + 20


def test_a_model_file_of_the_first_release_loads(story, tmp_path):
    weights = '"context.alignment" = 1\nnegation = 0.85\nopposites = 0.4\ncontrast = 0.05\n'
    (tmp_path / "m.toml").write_text(
        "".join(f"[{kind}]\n{weights}" for kind in ("words", "phrases", "sentences"))
    )
    same, negated = story.score([("big", "big"), ("big", "not big")], model=tmp_path / "m.toml").score
    assert (same, negated) == pytest.approx((1, 0.15))


def test_a_model_file_that_names_a_pruned_feature_gives_its_weight_to_the_successor(complete, tmp_path):
    def scores(words, phrases):
        tables = f"[words]\n{words}\n[phrases]\n{phrases}\n[sentences]\n'senses.glosses' = 1"
        (tmp_path / "m.toml").write_text(tables)
        return complete.score([("dog", "cat"), ("wild horse", "young cow")], model=tmp_path / "m.toml").score

    old = scores(
        "'senses.composition' = 1\n'senses.closest' = 1\n'senses.category' = 1",
        "'senses.entry' = 1\n'context.usage' = 1\n'encoder.modifiers' = 1",
    )
    new = scores(
        "'senses.alignment' = 1\n'senses.category' = 2",
        "'senses.glosses' = 1\n'context.neighbourhood' = 1\n'encoder.alignment' = 1",
    )
    assert old.notna().all() and old.tolist() == new.tolist()


def test_an_evaluation_names_the_network_by_its_fingerprint(toy):
    result = toy.evaluate("pairs", [("cat", "dog", 9), ("car", "bus", 7), ("cat", "bus", 1)])
    assert result.facts["Fingerprint"] == toy.info().fingerprint
