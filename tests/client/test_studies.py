"""Stimuli for an experiment, and a thesaurus."""

import numpy as np
import pandas as pd
import pytest
import rdflib
from rdflib.namespace import SKOS
from scipy.stats import ttest_rel

from ndsm import InputError, sheets
from ndsm.studies.lexical import look_alike
from ndsm.studies.matching import MARGIN, equivalence
from ndsm_loader.corpus.quotes import long_form
from samples import KINDS, run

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
    assert dog["frequency"] == pytest.approx(1e6 * count / story.info().manifest["corpus"]["tokens"])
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
    with pytest.raises(InputError, match="--corpus"):
        english.stimuli(TARGETS, kind="associated")


def test_equivalence_is_two_one_sided_tests():
    first, second = np.random.default_rng(0).normal(size=(2, 40))
    margin = MARGIN * np.std([first, second], ddof=1)
    sides = (
        ttest_rel(first + margin, second, alternative="greater"),
        ttest_rel(first - margin, second, alternative="less"),
    )
    assert equivalence(first, second) == pytest.approx(max(side.pvalue for side in sides))


@pytest.mark.parametrize(
    ("short", "before", "long"),
    [
        ("UTI", "has a urinary tract infection", "urinary tract infection"),
        ("HDL", "of high-density lipoprotein", "high-density lipoprotein"),
        ("DID", "of dissociative identity disorder", "dissociative identity disorder"),
        ("XYZ", "a big dog", None),
    ],
)
def test_abbreviations(short, before, long):
    assert long_form(short, before) == long


def test_terms_contrast_and_senses(story):
    found = {row["term"]: row for row in story.terms()}
    assert {"chisel", "guide dog"} <= set(found) and not {"the", "big", "eat"} & set(found)
    assert "chisel" in found["chisel"]["example"] and found["guide dog"]["abbreviation"] == "GD"
    contexts = {
        row["of"]: row["words"] for row in story.contrast("dog", "hammer") if row["evidence"] == "contexts"
    }
    assert "eat" in contexts["dog"] and "cut" in contexts["hammer"]
    tools, animals = (set(KINDS[kind][0].split()) for kind in ("tool", "animal"))
    groups = [set(row["words"].split(", ")) for row in story.senses("big")]
    assert len(groups) > 1 and not any(
        len(group & tools) > 2 and len(group & animals) > 2 for group in groups
    )


def test_a_thesaurus_keeps_every_decision(story, tmp_path):
    sheet = tmp_path / "t.csv"
    run("thesaurus", sheet, network=story)
    table = pd.read_csv(sheet, dtype=str).fillna("")
    assert {
        ("chisel", "broader", "tool"),
        ("guide dog", "synonym", "GD"),
        ("guide dog", "broader", "dog"),
    } <= set(zip(table.term, table.relation, table.other, strict=True))
    table.loc[0, "decision"], table.loc[1, "comment"], table["mine"] = (
        "reject",
        "ask",
        ["", "", "kept"] + [""] * (len(table) - 3),
    )
    table.loc[len(table)] = ["=sum", "related", "SEPT2", "", "", "", ""]
    table.iloc[::-1, ::-1].to_csv(sheet, index=False, sep=";")
    story.thesaurus(sheet, top=2)
    again = pd.read_csv(sheet, dtype=str).fillna("")
    assert again.iloc[1:4].values.tolist() == table.iloc[2::-1].values.tolist()
    assert again.iloc[0, :3].tolist() == ["'=sum", "related", "'SEPT2"]
    (tmp_path / "other.csv").write_text("a,b\nmy,data\n")
    assert "left alone" in run("thesaurus", tmp_path / "other.csv", network=story).err


def test_skos_meets_its_integrity_conditions(toy, tmp_path):
    rows = "guide dog,synonym,GD,yes|GD,broader,dog,Accept|animal,related,dog,narrower|"
    rows += "guide dog,related,animal,x|dog,related,bone,y|cat,broader,dog,no"
    (tmp_path / "t.csv").write_text("term,relation,other,decision\n" + rows.replace("|", "\n"))
    assert "guide dog, animal" in toy.skos(tmp_path / "t.csv", tmp_path / "t.ttl").facts["Left out"]
    skos = rdflib.Graph().parse(tmp_path / "t.ttl")
    names = {concept: str(label) for concept, label in skos.subject_objects(SKOS.prefLabel)}

    def links(kind):
        return {(names[a], str(names.get(b, b))) for a, b in skos.subject_objects(kind)}

    assert sorted(names.values()) == ["animal", "bone", "dog", "guide dog"] and links(SKOS.altLabel) == {
        ("guide dog", "GD")
    }
    assert (links(SKOS.broader), links(SKOS.related)) == (
        {("guide dog", "dog"), ("dog", "animal")},
        {("dog", "bone"), ("bone", "dog")},
    )
    (tmp_path / "t.csv").write_text("term,relation,other,decision\na,broader,b,yes\nb,broader,a,yes\n")
    with pytest.raises(InputError, match="broader than itself"):
        toy.skos(tmp_path / "t.csv", tmp_path / "u.ttl")
