"""Terms, their use, and the thesaurus."""

import pandas as pd
import pytest
import rdflib
from rdflib.namespace import SKOS

from ndsm import InputError
from ndsm_loader.corpus.quotes import long_form
from samples import KINDS, run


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
