"""Norms and stimuli for an experiment."""

import copy
import dataclasses

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ttest_rel

from ndsm import InputError
from ndsm.apps.stimuli.forms import alike_in_form, overlap_in_form, word_lines
from ndsm.apps.stimuli.matching import MARGIN, equivalence
from ndsm.apps.stimuli.pool import EVERYDAY_WORDS, word_ids
from ndsm.apps.stimuli.senses import parts_of_speech
from ndsm.core.text.languages import rules_of
from ndsm.io import sheets
from ndsm.reading.properties import look_alike

TARGETS = (
    "doctor king river money army church music horse winter school kitchen island judge coffee brain".split()
)


@pytest.fixture(scope="module")
def designed(english):
    return english.stimuli([*TARGETS, "qzx", "Doctors"])


def test_norms_of_words(story):
    dog, unknown = story.norms(["Dogs", "qzx"])
    count = story.query("MATCH (word:Word {name: 'dog'}) RETURN word.count AS n").n[0]
    assert (dog["read_as"], dog["length"]) == ("dog", 4)
    assert dog["lemma_frequency"] == pytest.approx(1e6 * count / story.info().manifest["corpus"]["tokens"])
    assert dog["density"] == pytest.approx(
        np.mean([weight for _, weight in story.neighbours("dog", 20)]), abs=1e-5
    )
    assert 4 < dog["zipf"] < 5.5 and dog["diversity"] > 1
    assert unknown["note"] and unknown["neighbourhood_size"] is None and np.isnan(unknown["frequency"])


def test_norms_of_pairs_have_exact_ranks(story):
    word, weight = story.neighbours("dog", layer="encoder")[4]
    (row,) = story.norms([("dog", word)])
    assert (row["encoder"], row["encoder_forward_rank"]) == (pytest.approx(weight, abs=1e-5), 5)
    assert row["encoder_backward_rank"] == story.neighbours(word, 200, layer="encoder").words.index("dog") + 1
    assert row["mediator"] not in ("", "dog", word)


def test_stimuli_are_related_matched_and_used_once(english, designed):
    table = designed.to_frame()
    served = table[table.control != ""]
    assert (
        len(served) >= len(TARGETS) - 2
        and "qzx" in designed.facts["Not served"]
        and "repeats" in table.note.iloc[-1]
    )
    words = [*served.target, *served.prime, *served.control]
    assert len(set(words)) == len(words)
    assert served.prime_score.min() >= 0.4 > 0.15 > served.control_score.max()
    assert not any(map(look_alike, served.target, served.prime))
    assert [row["equivalent"] for row in designed.balance] == ["yes", "yes"]
    assert english.stimuli([*TARGETS, "qzx", "Doctors"]).to_frame().equals(table)


def test_lists_are_counterbalanced(designed):
    first, second = (own.to_frame().set_index("target").condition.sort_index() for own in designed.lists)
    assert (first != second).all() and abs((first == "related").sum() - (second == "related").sum()) <= 1


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])
def test_a_sheet_comes_back_with_its_locked_rows(english, designed, tmp_path, name):
    table = designed.to_frame()
    table.loc[0, ["prime", "locked"]], avoided = ["=hospital", "X"], table.prime[1]
    sheets.save(tmp_path / name, list(table.columns), table.values.tolist())
    again = english.stimuli(tmp_path / name, avoid=[avoided]).to_frame()
    assert list(again.columns) == list(table.columns)
    assert (again.prime[0], again.control[0]) == ("=hospital", table.control[0])
    assert avoided not in {*again.prime, *again.control}


def test_a_rerun_keeps_what_the_user_wrote(english, tmp_path):
    targets = pd.DataFrame({"target": TARGETS[:6], "note": list("abcdef")})
    table = english.stimuli(targets).to_frame()
    table.loc[0, "prime"] = "stethoscope"
    table.loc[1, ["locked", "other_primes"]] = ["Yes", "ask Ann"]
    table.loc[2, "ndsm_note"] = "too easy?; no prime: an old note"
    table.to_csv(tmp_path / "s.csv", index=False)
    before, again = (tmp_path / "s.csv").read_bytes(), english.stimuli(tmp_path / "s.csv", avoid=table.prime)
    found = again.to_frame()
    assert list(found.columns) == list(table.columns) and list(found.note) == list("abcdef")
    assert list(found.locked) == ["x", "Yes", "", "", "", ""]
    assert list(found.prime[:2]) == list(table.prime[:2]) and set(found.prime[2:]).isdisjoint(table.prime)
    assert found.other_primes[1] == "ask Ann" and found.ndsm_note[2].startswith("too easy?")
    assert "old note" not in found.ndsm_note[2]
    with pytest.raises(InputError, match="the sheet that was read"):
        again.save(tmp_path / "s.csv", replace=True)
    assert (tmp_path / "s.csv").read_bytes() == before


def test_every_word_drawn_is_listed_as_fit_and_no_control_overlaps_its_target(english):
    listed = {word for line in word_lines(EVERYDAY_WORDS) for word in line}
    assert len(listed) > 4000 and listed.isdisjoint(rules_of("en").offensive)
    assert listed.isdisjoint("intercourse jewish fart meth http cancer murder john republican".split())
    for row in english.stimuli([*TARGETS, "baby", "sex", "death", "drug", "blue", "night", "way"]):
        primes, controls = (
            list(filter(None, [row[name], *row[f"other_{name}s"].split("; ")]))
            for name in ("prime", "control")
        )
        assert listed.issuperset(primes + controls)
        assert not any(overlap_in_form(row["target"], control, "en") for control in controls)


@pytest.mark.parametrize("pair", ["eight plate", "blue shoe", "Money honey", "bear chair", "write height"])
def test_rhymes_are_known_by_sound(pair):
    assert alike_in_form(*pair.split(), "en")


def test_a_rhyme_is_no_control_even_if_nothing_else_is_left(english):
    (row,) = english.stimuli(["school"], pool=["student", "tool", "pool", "rule"])
    assert (row["prime"], row["control"]) == ("student", "")


def test_another_language_needs_a_pool(english, monkeypatch):
    lexicon = copy.copy(english.graph.lexicon)
    vars(lexicon)["normaliser"] = dataclasses.replace(lexicon.normaliser, language="nl")
    monkeypatch.setattr(english.graph, "lexicon", lexicon)
    with pytest.raises(InputError, match="only for English"):
        english.stimuli(["king"])


def test_a_pool_and_the_users_norms_are_respected(english):
    norms = pd.DataFrame({"word": english.words[200:3000], "AoA": np.arange(2800) % 10})
    found = english.stimuli(TARGETS, pool=english.words[:2500], norms=norms)
    assert {word for row in found for word in (row["prime"], row["control"])} <= {
        "",
        *english.words[200:2500],
    }
    aoa = list(found.balance)[2]
    assert aoa["norm"] == "AoA" and abs(aoa["prime_mean"] - aoa["control_mean"]) < 0.5


def test_mediated_primes_have_their_mediator(english):
    served = [row for row in english.stimuli(TARGETS, kind="mediated") if row["prime"]]
    assert len(served) > len(TARGETS) / 2
    for row in served:
        direct, *links = english.score(
            [
                (row["target"], row["prime"]),
                (row["target"], row["mediator"]),
                (row["mediator"], row["prime"]),
            ],
            model="network",
        ).score
        assert direct < min(links)


def test_associated_primes_need_a_corpus_or_norms(english):
    with pytest.raises(InputError, match="corpus"):
        english.stimuli(TARGETS, kind="associated")


def test_equivalence_is_two_one_sided_tests():
    first, second = np.random.default_rng(0).normal(size=(2, 40))
    margin = MARGIN * np.std([first, second], ddof=1)
    sides = (
        ttest_rel(first + margin, second, alternative="greater"),
        ttest_rel(first - margin, second, alternative="less"),
    )
    assert equivalence(first, second) == pytest.approx(max(side.pvalue for side in sides))


def test_a_prime_suits_the_main_sense_and_a_control_its_part_of_speech(english):
    table = english.stimuli(["table", "happy", "eat", "king"]).to_frame()
    assert "furniture" in table.target_sense[0]
    assert {"row", "column", "list"}.isdisjoint([table.prime[0], *table.other_primes[0].split("; ")])
    for column in ("target", "prime", "control"):
        found = parts_of_speech(english.graph, word_ids(english.graph, list(table[column])))
        assert list(found) == ["noun", "adjective", "verb", "noun"]


def test_a_forms_frequency_agrees_with_its_zipf_value(english):
    mice, mouse = english.norms(["mice", "mouse"])
    assert np.log10(mice["frequency"]) + 3 == pytest.approx(mice["zipf"], abs=0.01)
    assert mice["lemma_frequency"] == mouse["lemma_frequency"] > mouse["frequency"]


def test_a_corpus_has_no_frequency_of_an_inflected_form(story):
    (row,) = story.norms(["dogs"])
    assert np.isnan(row["frequency"])
    assert "other figures are of dog" in row["note"]


def test_a_target_with_no_prime_in_its_part_of_speech_gets_a_second_choice(english):
    (row,) = english.stimuli(["eat"], pool=["meal", "window", "river", "paper"])
    assert row["prime"] == "meal"
    assert row["note"].startswith("check the prime")
