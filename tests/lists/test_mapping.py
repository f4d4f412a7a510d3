"""Mapping terms to a glossary."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.apps.matching import shortlists, terms
from samples import run

GLOSSARY = pd.DataFrame(
    [
        ("01", "key", "", ""),
        ("02", "foreign key", "", ""),
        ("03", "shared memory", "", ""),
        ("04", "myocardial infarction", "heart attack | coronary", ""),
        ("05", "Zorp", "", "A machine that washes clothes."),
        ("06", "type 1 diabetes", "", ""),
        ("07", "Central processing unit (CPU)", "", ""),
        ("08", "C++", "", ""),
        ("09", "C", "", ""),
        ("10", "checkpoint", "", ""),
    ],
    columns=["id", "term", "synonyms", "definition"],
)
WANTED = {
    "forein key": "02",
    "FK": "02",
    "shmem": "03",
    "Heart attacks": "04",
    "machine for washing clothes": "05",
    "diabetes, type I": "06",
    "cpu": "07",
    "c++": "08",
    "check point": "10",
}


@pytest.mark.parametrize("long_list", [20_000, 1])
def test_slips_abbreviations_synonyms_and_definitions_are_matched(english, monkeypatch, long_list):
    monkeypatch.setattr(terms, "LONG_LIST", long_list)
    found = english.search([*WANTED, "banana bread", "type 2 diabetes"], GLOSSARY, top=1)
    assert found["match_id"][:-2] == list(WANTED.values())
    verdicts = dict(zip(found["text"], found["verdict"], strict=True))
    assert verdicts.pop("machine for washing clothes") in ("match", "unsure")
    assert list(verdicts.values()) == ["match"] * (len(WANTED) - 1) + ["no match"] * 2
    assert found[0]["note"] == "forein is read as foreign" and "'heart attack'" in found[3]["note"]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("malignant tumor", "benign tumor"),
        ("left ventricle", "right ventricle"),
        ("female infertility", "male infertility"),
        ("unhappy", "happy"),
        ("hypernatriuria", "hyponatriuria"),
        ("macrodontia", "microdontia"),
        ("stage three", "stage IV"),
        ("3", "4"),
        ("age > 65", "age < 65"),
        ("HIV+", "HIV-"),
        ("-5 degrees", "5 degrees"),
        ("left-to-right shunt", "right-to-left shunt"),
        ("2-4 weeks", "24 weeks"),
        ("1/2 tablet", "12 tablet"),
    ],
)
def test_an_entry_that_conflicts_is_never_a_match(english, text, entry):
    (row,) = (row for row in english.search(text, [entry, "window"], top=2) if row["match"] == entry)
    assert (row["confidence"], row["verdict"]) == (0, "no match")
    assert row["relation"] == "conflicting" and ("one has" in row["note"] or "change roles" in row["note"])


def test_the_right_entry_comes_before_the_opposite_one(english):
    found = english.search("high blood pressure", ["low blood pressure", "hypertension", "cough"], top=3)
    assert found["match"] == ["hypertension", "cough", "low blood pressure"]
    assert found["verdict"] == ["match", "", ""]


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("Radlands", "Ra"),
        ("Ra", "Radlands"),
        ("he", "hearing"),
        ("cat", "catheter"),
        ("hypoxaemia", "hyperaemia"),
    ],
)
def test_a_name_that_only_starts_like_another_is_no_match(english, text, entry):
    assert english.search(text, [entry, "window", "river"], top=1)["verdict"] != ["match"]


@pytest.mark.parametrize(
    ("text", "entry", "note"),
    [
        ("back pain", "chronic back pain", 'only the entry has "chronic"'),
        ("bacterial pneumonia", "pneumonia", 'only the text has "bacterial"'),
        ("systolic dysfunction", "diastolic dysfunction", 'one has "systolic" and the other "diastolic"'),
        ("chromosome X", "chromosome 10", 'one has "X" and the other "10"'),
    ],
)
def test_an_entry_in_doubt_is_unsure_and_says_why(english, text, entry, note):
    (row,) = english.search(text, [entry, "window"], top=1)
    assert row["verdict"] == "unsure" and note in row["note"]


def test_roman_and_arabic_numerals_are_one(english):
    numerals = {"I": 1, "IV": 4, "V": 5, "IX": 9, "XIV": 14, "XXIII": 23}
    found = english.search(
        [f"Pope John {roman}" for roman in numerals], [f"pope john {n}" for n in range(30)], top=1
    )
    assert found["match"] == [f"pope john {number}" for number in numerals.values()]
    assert set(found["verdict"]) == {"match"}


def test_initials_are_less_sure_in_a_long_list(english):
    short, long = (
        english.search("FK", ["foreign key", *english.words[500:end]], top=1)[0] for end in (510, 1500)
    )
    assert (short["match"], long["match"]) == ("foreign key",) * 2
    assert short["verdict"] == "match" != long["verdict"]


def test_a_match_does_not_depend_on_the_other_texts(english):
    together = english.search(list(WANTED), GLOSSARY, top=2).to_frame()
    alone = pd.concat([english.search(text, GLOSSARY, top=2).to_frame() for text in WANTED])
    assert together.match.tolist() == alone.match.tolist()
    assert np.allclose(together[["score", "confidence"]], alone[["score", "confidence"]], atol=1e-3)


def test_both_tables_keep_their_columns(english, tmp_path):
    GLOSSARY.to_csv(tmp_path / "in.csv", index=False)
    (tmp_path / "for.csv").write_text("ref,wording,note\n007,primery key,mine\n008,,empty\n")
    files = "--for", tmp_path / "for.csv", "--in", tmp_path / "in.csv", "--top", 1, "--json"
    first, second = run("search", *files, "--column", "wording", network=english).json()
    assert (first["ref"], first["text_note"], first["match_id"]) == ("007", "mine", "01")
    assert (second["ref"], second["match"], second["verdict"]) == ("008", None, "no match")
    with pytest.raises(InputError, match="`column`"):
        english.search(tmp_path / "for.csv", GLOSSARY)
    assert english.search("shared memory", GLOSSARY, model="network")[0]["match_id"] == "03"


def test_a_list_against_itself_gives_its_near_duplicates(english):
    entries = ["colour chart", "color charts", "tax", "river", "river"]
    found = english.search(entries, entries, top=1)
    assert found["verdict"] == ["match", "match", "no match", "match", "match"]
    assert found["match"][:2] == ["color charts", "colour chart"] and found["match"][3] == "river"


def test_homonyms_share_their_confidence(english):
    found = english.search("bank", {"id": ["a", "b", "c"], "term": ["bank", "bank", "tree"]}, top=2)
    assert found["verdict"] == ["match"] * 2 and found["confidence"] == pytest.approx([0.5, 0.5], abs=0.01)


TEXTS = st.lists(st.text("catdog 1/(),-é猫😀I", max_size=12), min_size=1, max_size=5)


@settings(max_examples=15, deadline=None)
@given(TEXTS, TEXTS)
def test_any_text_has_rows_and_an_entry_finds_itself(toy, texts, entries):
    found = toy.search([*texts, "zebra"], [*entries, "cat", "Cat"], top=3).to_frame()
    assert found[found["rank"].fillna(1) == 1].text.tolist() == [*texts, "zebra"]
    assert found.score.dropna().between(0, 1).all() and found.confidence.dropna().between(0, 1).all()
    for entry in filter(str.strip, entries):
        assert toy.search(entry, [*entries, "cat"], top=1)["match"] == [entry.strip()]


def test_the_shortlist_by_vectors_is_exact(monkeypatch):
    monkeypatch.setattr(shortlists, "BLOCK_CELLS", 100)
    asked, listed = (np.random.default_rng(size).random((size, 8), np.float32) for size in (7, 500))
    found = shortlists.by_vectors(asked, listed.__getitem__, len(listed), 3)
    assert np.array_equal(found, np.argsort(-asked @ listed.T)[:, :3])


def test_a_model_ranks_the_whole_of_a_short_list_and_names_what_it_cannot_read(english):
    result = english.search("king", ["red", "car", "blue", "colliery"], composition="additive")
    assert sorted(result["match"]) == ["blue", "car", "red"] and result.facts["No known word"] == "'colliery'"


def test_an_opposite_comes_after_a_doubtful_entry(english):
    assert english.search("fast heart rate", ["slow pulse", "tachycardia"], top=1)["match"] == ["tachycardia"]
