"""Reading glossaries, and correcting spellings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA
from rdflib import Graph

from ndsm import InputError
from ndsm.core.io.glossaries import read_glossary
from ndsm.core.io.inputs import as_list, open_table
from ndsm.reading.spelling import Speller, correction, edits_allowed

SKOS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> . @prefix : <urn:x:> .
:all a s:ConceptScheme; s:prefLabel "Animals"@en .
:1 s:prefLabel "dog"@en-GB, "Hund"@de; s:altLabel "hound, tame"@en, "Köter"@de; s:definition "It barks."@en .
:2 s:prefLabel "cat"@en .
:3 s:prefLabel "dodo"@en; <http://www.w3.org/2002/07/owl#deprecated> true ."""


@pytest.mark.parametrize(("name", "kind"), [("a.ttl", "turtle"), ("a.rdf", "xml"), ("a.jsonld", "json-ld")])
def test_skos_is_a_glossary_and_a_list(tmp_path, name, kind, caplog):
    Graph().parse(data=SKOS).serialize(tmp_path / name, kind)
    concepts = read_glossary(tmp_path / name).concepts
    assert [concept[:4] for concept in concepts] == [
        ("dog", "urn:x:1", ("hound, tame",), "It barks."),
        ("cat", "urn:x:2", (), ""),
    ]
    assert as_list(tmp_path / name) == ["dog", "cat"] and "urn:x:3" in caplog.text
    assert read_glossary(tmp_path / name, language="de").labels == ["Hund", "cat"]


def test_bad_skos_is_refused(tmp_path):
    (tmp_path / "context.jsonld").write_text("{}")
    for name, text, why in [
        ("a.ttl", "dog", "cannot be read as an ontology"),
        ("b.ttl", "<urn:a> <urn:b> <urn:c> .", "no concept with a label"),
        ("c.jsonld", '{"@context": ["context.jsonld"]}', "remote context"),
    ]:
        (tmp_path / name).write_text(text)
        with pytest.raises(InputError, match=why):
            read_glossary(tmp_path / name)


@pytest.mark.parametrize("read", [read_glossary, as_list, lambda path: open_table(path).__enter__()])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("terms.ofn", "Ontology(Declaration(Class(:Fever)))"),
        ("terms.n3", ":a :label 'fever' .\n"),
        ("terms.xml", "<list><term>fever</term></list>"),
        ("terms.txt", '<?xml version="1.0"?>\n<term>fever</term>\n'),
        ("terms.csv", '[\n  {"term": "fever"}\n]\n'),
    ],
)
def test_a_format_with_no_reader_is_refused_with_those_that_have_one(tmp_path, read, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=r"\.csv, \.tsv or \.xlsx.*SKOS or OWL as \.ttl"):
        read(tmp_path / name)


def test_a_table_that_is_named_as_a_list_is_refused(tmp_path):
    (tmp_path / "terms.txt").write_text("id\tterm\nA1\tfever\n")
    with pytest.raises(InputError, match=r"rename it to \.tsv"):
        read_glossary(tmp_path / "terms.txt")


def test_a_table_keeps_its_ids_and_merges_repeated_concepts(tmp_path, caplog):
    rows = ["Our terms", "", "ID;Preferred Label;Synonym;Unit", "01;bank;shore;a", "01;bank;riverside;a"]
    (tmp_path / "g.csv").write_text("\n".join([*rows, "02;bank;;b", "03;;lost;c"]))
    glossary = read_glossary(tmp_path / "g.csv")
    assert glossary.columns == ("ID", "Synonym", "Unit") and "are left out (7)" in caplog.text
    assert glossary.concepts == [
        ("bank", "01", ("shore", "riverside"), "", ("01", "shore | riverside", "a")),
        ("bank", "02", (), "", ("02", "", "b")),
    ]
    assert read_glossary(["a", "", "b", "a"]).labels == ["a", "b"]


WORDS = st.text("abcé猫", min_size=1, max_size=8)


@given(st.sets(WORDS, min_size=1, max_size=30), WORDS)
def test_the_speller_finds_what_comparing_every_word_would(words, typed):
    expected = {word for word in words if OSA.distance(word, typed) <= edits_allowed(len(typed))}
    assert set(Speller(dict.fromkeys(words, 1.0)).near(typed)) == expected


def test_corrections(english):
    meant = [correction(english.graph, word) for word in ("teh", "Recieve", "b12x", "dog", "fucck")]
    assert meant[:4] == ["the", "receive", None, None] and meant[4] != "fuck"


def test_a_concepts_rows_give_each_definition_once():
    table = {"term": ["flu"] * 3, "definition": ["A virus.", "A fever.", "A virus."]}
    assert read_glossary(table).concepts[0].definition == "A virus. A fever."


def test_entities_are_read_unless_they_multiply(tmp_path):
    def labels(steps):
        entities = "".join(f'<!ENTITY e{step + 1} "&e{step};&e{step};">' for step in range(steps))
        (tmp_path / "a.rdf").write_text(
            f'<?xml version="1.0" encoding="ISO-8859-1"?><!DOCTYPE r:RDF [<!ENTITY e0 "é">{entities}'
            '<!ENTITY s "http://www.w3.org/2004/02/skos/core#">]>'
            '<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="&s;">'
            f'<s:Concept r:about="urn:a"><s:prefLabel>&e{steps};</s:prefLabel></s:Concept></r:RDF>',
            "latin-1",
        )
        return read_glossary(tmp_path / "a.rdf", "latin-1").labels

    assert labels(1) == ["éé"]
    with pytest.raises(InputError, match="cannot be read as an ontology"):
        labels(30)
