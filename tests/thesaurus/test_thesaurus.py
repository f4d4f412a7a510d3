"""Terms, their use, and the thesaurus."""

from functools import partial

import pandas as pd
import pytest
import rdflib
from rdflib.namespace import SKOS

from ndsm import InputError
from ndsm.apps.thesaurus.proposals import spelling_key
from ndsm.apps.thesaurus.sheet import first_id, read_entries
from ndsm.core.io.glossaries import read_glossary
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


def test_spelling_keys():
    same = "colour color|oesophagus esophagus|diarrhoea diarrhea|fibre fiber|analyser analyzer|co-op coop"
    apart = "mourning morning|four for|course corse|shoe she|toes tes"
    for pairs, keys in ((same, 1), (apart, 2)):
        for pair in pairs.split("|"):
            assert len({spelling_key(word, "en") for word in pair.split()}) == keys, pair
    assert spelling_key("amour", "fr") == "amour"


def test_terms_are_nouns_with_their_examples(story):
    found = {row["term"]: row for row in story.terms()}
    assert {"chisel", "guide dog"} <= set(found) and not {"the", "big", "eat"} & set(found)
    assert "chisel" in found["chisel"]["example"] and found["guide dog"]["abbreviation"] == "GD"


def test_a_contrast_shows_each_words_own_contexts(story):
    contexts = {
        row["of"]: row["words"] for row in story.contrast("dog", "hammer") if row["evidence"] == "contexts"
    }
    assert "eat" in contexts["dog"] and "cut" in contexts["hammer"]


def test_senses_keep_unlike_neighbours_apart(story):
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
    linked = table.index[table.other != ""]
    table.loc[0, "term"] = "my own label"
    table.loc[linked[0], "decision"] = "reject"
    table.loc[linked[1], "relation"] = "narrower"
    table.loc[linked[2], "other"] = "my own term"
    table.loc[linked[3], "evidence"] = "see the handbook"
    deleted = table.iloc[-1]
    table.iloc[-1] = ["=sum", "related", "SEPT2", "", "", "my evidence", "", ""]
    mine = "Für mich\r\n" + table.assign(mine="é").iloc[:, ::-1].to_csv(
        index=False, sep=";", lineterminator="\r\n"
    )
    sheet.write_bytes(before := mine.encode("cp1252"))
    for _ in range(2):
        story.thesaurus(sheet, encoding="cp1252")
        added = sheet.read_bytes().removeprefix(before).decode("cp1252")
        assert added.endswith(f";;;{deleted.other};{deleted.relation};{deleted.term}\r\n")
        assert added.count("\n") == 1


def test_a_file_that_is_no_sheet_is_left_alone(story, tmp_path):
    (tmp_path / "other.csv").write_text("a,b\nmy,data\n")
    assert "left alone" in run("thesaurus", tmp_path / "other.csv", network=story).err


@pytest.mark.parametrize("name", ["t.csv", "t.tsv", "t.xlsx"])
def test_a_rerun_adds_only_the_new_proposals(story, tmp_path, name):
    read = pd.read_excel if name == "t.xlsx" else partial(pd.read_csv, sep=",\t"[name == "t.tsv"])
    story.thesaurus(tmp_path / name, top=20)
    first = read(tmp_path / name)
    added = sum(story.thesaurus(tmp_path / name)["proposals"])
    assert len(first) and read(tmp_path / name).head(len(first)).equals(first)
    assert len(read(tmp_path / name)) == len(first) + added > len(first)


@pytest.mark.parametrize(
    "options",
    [["--replace"], ["--skos", "t.ttl", "--top", 5], ["--encoding", "cp1252"]],
)
def test_an_option_with_no_effect_is_refused(story, tmp_path, options):
    result = run("thesaurus", tmp_path / "t.xlsx", *options, network=story)
    assert result.code == 2 and options[0] in result.err and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("base", "uri"),
    [("https://example.org/t", "https://example.org/t/dog"), ("urn:t", "urn:t:dog"), ("x:/t#", "x:/t#dog")],
)
def test_rdf_is_readable_and_its_uris_are_parted(toy, tmp_path, base, uri):
    (tmp_path / "t.csv").write_text("term,relation,other,decision\nguide\x07dog,broader,dog,yes\n")
    toy.skos(tmp_path / "t.csv", tmp_path / "t.rdf", base=base)
    labels = dict(rdflib.Graph().parse(tmp_path / "t.rdf").subject_objects(SKOS.prefLabel))
    assert str(labels[rdflib.URIRef(uri)]) == "dog" and "guide dog" in map(str, labels.values())


def test_a_sheet_from_the_first_release_opens_whole(story, tmp_path):
    rows = "\ufeffterm,relation,other,decision,comment,evidence\n"
    rows += "chisel,broader,tool,accept,,\"9 × hyponymy: tools, such as chisels\"\n'SEPT2,synonym,'-gene,yes,mine,\n"
    (sheet := tmp_path / "t.csv").write_bytes(rows.encode())
    story.thesaurus(sheet)
    assert (
        sheet.read_bytes().startswith(rows.encode()) and sheet.read_bytes().count(b"chisel,broader,tool") == 1
    )
    assert [row[:3] for row in read_entries(sheet) if row.decision] == [
        ("chisel", "broader", "tool"),
        ("SEPT2", "synonym", "-gene"),
    ]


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


def test_a_cycle_of_broader_terms_is_refused(toy, tmp_path):
    (tmp_path / "t.csv").write_text("term,relation,other,decision\na,broader,b,yes\nb,broader,a,yes\n")
    with pytest.raises(InputError, match="broader than itself"):
        toy.skos(tmp_path / "t.csv", tmp_path / "u.ttl")


def exported(net, folder, rows):
    """Each preferred label's URI, and the graph. An ID of `*` is the one that a draft gives to the word after it."""
    header = "term,relation,other,decision,comment,definition,id".split(",")
    cells = [[first_id(cell[1:]) if cell[:1] == "*" else cell for cell in row.split(",")] for row in rows]
    pd.DataFrame(cells, columns=header).to_csv(folder / "t.csv", index=False)
    net.skos(folder / "t.csv", folder / "t.ttl", replace=True)
    skos = rdflib.Graph().parse(folder / "t.ttl")
    return {str(label): uri for uri, label in skos.subject_objects(SKOS.prefLabel)}, skos


def test_a_term_alone_reaches_the_skos_with_its_notes(toy, tmp_path):
    rows = ["dog,,,accept,Ask Ann,A tame wolf.,*dog", "cat,broader,dog,term,,,", "bus,,,,,A big car.,"]
    uris, skos = exported(toy, tmp_path, [*rows, "dog,related,car,reject,Silly,,*dog"])
    assert set(uris) == {"dog", "cat"} and (None, SKOS.broader, None) not in skos
    assert [str(note) for note in skos.objects(uris["dog"], SKOS.note)] == ["Ask Ann"]
    concept = read_glossary(tmp_path / "t.ttl").concepts
    assert ("dog", "A tame wolf.") in [(own.label, own.definition) for own in concept]
    with pytest.raises(InputError, match="line 2: a row needs two terms"):
        exported(toy, tmp_path, ["dog,broader,,accept,,,"])


def test_a_uri_survives_a_change_of_label(toy, tmp_path):
    rows = [
        "dog,,,yes,,,*dog",
        "dog,broader,animal,yes,,,*dog",
        "dog,synonym,hound,yes,,,*dog",
        "animal,,,,,,*animal",
    ]
    before, _ = exported(toy, tmp_path, rows)
    renamed, skos = exported(toy, tmp_path, ["canine,,,yes,,,*dog", *rows[1:3], "beast,,,,,,*animal"])
    assert renamed == {"canine": before["dog"], "beast": before["animal"]}
    assert (before["dog"], SKOS.broader, before["animal"]) in skos
    swapped, _ = exported(toy, tmp_path, [*rows[:2], "hound,synonym,dog,yes,,,*dog", rows[3]])
    assert swapped["hound"] == before["dog"]
    copied, _ = exported(toy, tmp_path, ["cat,,,yes,,,*dog", *rows])
    assert copied["dog"] == before["dog"] != copied["cat"]


@pytest.mark.parametrize(
    "synonyms",
    [
        ["dog,synonym,hound,yes,,,*dog"],
        ["dog,synonym,hound,,,,*dog"],
        ["hound,synonym,dog,yes,,,*hound"],
        ["dog,synonym,cur,yes,,,*dog", "cur,synonym,hound,yes,,,*cur"],
    ],
)
def test_a_label_that_gives_way_to_its_synonym_is_an_alternative(toy, tmp_path, synonyms):
    uris, skos = exported(toy, tmp_path, ["hound,,,yes,,,*dog", *synonyms])
    assert uris == {"hound": rdflib.URIRef(f"urn:thesaurus:{first_id('dog')}")}
    assert "dog" in map(str, skos.objects(uris["hound"], SKOS.altLabel))


def concept_of(folder, properties):
    prefixes = f"@prefix skos: <{SKOS}> . @prefix rdf: <{rdflib.RDF}> ."
    (folder / "t.ttl").write_text(f"{prefixes} <urn:a> {properties} .")
    return read_glossary(folder / "t.ttl", language="en").concepts[0]


def test_a_second_preferred_label_is_a_synonym(tmp_path):
    concept = concept_of(tmp_path, 'skos:prefLabel "hood"@en, "bonnet"@en-GB, "capot"@fr')
    assert (concept.label, list(concept.synonyms)) == ("hood", ["bonnet"])


def test_a_three_letter_tag_names_the_same_language(tmp_path):
    assert concept_of(tmp_path, 'skos:prefLabel "dog"@eng, "Hund"@deu').label == "dog"


@pytest.mark.parametrize(
    ("note", "text"), [('[ rdf:value "A wolf."@en, "Un loup."@fr ]', "A wolf."), ("<urn:b>", "")]
)
def test_a_definition_is_never_a_uri(tmp_path, note, text):
    assert concept_of(tmp_path, f'skos:prefLabel "dog"@en ; skos:definition {note}').definition == text
