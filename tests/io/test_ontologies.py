"""Reading OBO, OWL and TBX."""

import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rdflib import Graph

from ndsm import InputError
from ndsm.core.io.glossaries import read_glossary
from ndsm.core.io.ontologies.concepts import OntologyConcept, read_ontology
from samples import PLANTS

OWL = """@prefix : <http://purl.obolibrary.org/obo/> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix s: <http://www.w3.org/2000/01/rdf-schema#> . @prefix o: <http://www.geneontology.org/formats/oboInOwl#> .
:po.owl a owl:Ontology; s:label "Plants" .
:BFO_0000050 a owl:ObjectProperty; s:label "part of" . :RO_0002202 a owl:ObjectProperty; s:label "develops_from" .
:PO_3 a owl:Class; s:label "microsporophyll"; :IAO_0000115 "A leaf that bears small spores !"; s:comment "Check.";
  o:hasExactSynonym "pollen-bearing leaf", "MSP"; o:hasNarrowSynonym "cone scale";
  s:subClassOf [ owl:onProperty :RO_0002202; owl:someValuesFrom :PO_5 ];
  owl:equivalentClass [ a owl:Class;
    owl:intersectionOf (:PO_2 [owl:onProperty :BFO_0000050; owl:someValuesFrom :PO_6]) ] .
:PO_9 a owl:Class; s:label "obsolete frondlet"; owl:deprecated true .
[] a owl:Axiom; owl:annotatedSource :PO_3; s:label "A source" ."""
MICROSPOROPHYLL = OntologyConcept(
    "microsporophyll",
    ["MSP", "pollen-bearing leaf"],
    "A leaf that bears small spores !",
    "",
    [("broader", "PO:2"), ("develops from", "PO:5"), ("part of", "PO:6")],
    [("narrow synonym", "cone scale")],
)
TBX_2 = """<martif type="TBX-Basic" xml:lang="en"><text><body>
<termEntry id="c1"><descrip type="definition">A raised <hi>body</hi> temperature.</descrip>
<descrip type="superordinateConceptGeneric" target="c2">sign</descrip>
<langSet xml:lang="de"><descrip type="definition">Hitze.</descrip><tig><term>Fieber</term></tig></langSet>
<langSet xml:lang="en-GB"><tig><term>ague</term>
<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
<ntig><termGrp><term>fever</term></termGrp></ntig></langSet></termEntry>
<termEntry id="c2"><langSet xml:lang="en"><tig><term>sign</term></tig></langSet></termEntry></body></text></martif>"""
TBX_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:b="urn:basic" xml:lang="en"><text><body>
<conceptEntry id="c1"><b:broaderConceptGeneric target="c2"/>
<langSec xml:lang="de"><termSec><term>Fieber</term></termSec></langSec>
<langSec xml:lang="en"><b:definition>A raised body temperature.</b:definition><termSec><term>ague</term></termSec>
<termSec><term>fever</term><b:administrativeStatus>preferredTerm-admn-sts</b:administrativeStatus></termSec></langSec>
</conceptEntry></body></text></tbx>"""


def read(folder, name, text, **options):
    (folder / name).write_text(text, encoding="utf-8", newline="")
    return read_ontology(folder / name, **options)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.obo", PLANTS),
        ("packed.OBO", "\ufeff" + PLANTS.replace("\n\n", "\n").replace("\n", "\r\n")),
        ("spaced.obo", PLANTS.replace("\n", "\n\n")),
        ("turtle.owl", OWL),
        ("a.owl", Graph().parse(data=OWL).serialize(format="xml")),
        ("a.nt", Graph().parse(data=OWL).serialize(format="nt")),
    ],
    ids=lambda value: "" if "\n" in value else value[:12],
)
def test_obo_and_owl_give_the_same_concept(tmp_path, name, text):
    ontology = read(tmp_path, name, text)
    assert ontology.concepts["PO:3"] == MICROSPOROPHYLL
    assert ontology.obsolete == ["PO:9"] and "PO:9" in ontology.notes[0]
    assert all(name.startswith("PO:") for name in ontology.concepts) and "PO:9" not in ontology.concepts


def test_a_class_with_no_label_goes_by_its_uri_and_a_comment_may_define_it(tmp_path):
    text = """@prefix : <urn:x#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
    @prefix s: <http://www.w3.org/2000/01/rdf-schema#> . owl:Thing a owl:Class . :C_0017 a owl:Class .
    :CheeseTopping a owl:Class; s:comment "Of milk." . :brie a :CheeseTopping; s:label "Brie" ."""
    concepts = read(tmp_path, "a.ttl", text).concepts
    assert [(concept.label, concept.definition, concept.links) for concept in concepts.values()] == [
        ("Cheese Topping", "Of milk.", []),
        ("Brie", "", [("instance of", "urn:x#CheeseTopping")]),
    ]


@pytest.mark.parametrize(("name", "text"), [("a.tbx", TBX_2), ("a.xml", TBX_3)], ids=["2", "3"])
def test_tbx_gives_the_best_term_of_the_language(tmp_path, name, text):
    fever = read(tmp_path, name, text, language="en").concepts["c1"]
    assert fever == ("fever", ["ague"], "A raised body temperature.", "", [("broader", "c2")], [])
    assert read(tmp_path, name, text, language="de").concepts["c1"][:2] == ("Fieber", [])


def test_an_ontology_is_a_glossary_of_its_exact_synonyms(tmp_path, caplog):
    (tmp_path / "a.obo.gz").write_bytes(gzip.compress(PLANTS.encode()))
    concepts = {concept.id: concept for concept in read_glossary(tmp_path / "a.obo.gz").concepts}
    assert concepts["PO:3"][:3] == ("microsporophyll", "PO:3", ("MSP", "pollen-bearing leaf"))
    assert "cone scale" in caplog.text and "PO:9" in caplog.text


@given(st.text(' !{}"\\[]:aé', min_size=1).map(lambda text: " ".join(f"a{text}z".split())))
def test_any_quoted_text_is_read_whole(tmp_path_factory, text):
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    stanza = f'[Term]\nid: A:1\nname: a\ndef: "{quoted}" [b:c] {{d="e"}} ! f\nsynonym: "{quoted}" EXACT []\n'
    concept = read(tmp_path_factory.mktemp("obo"), "a.obo", stanza).concepts["A:1"]
    assert (concept.definition, concept.synonyms) == (text, [text])


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.obo", "[Term]\nname: fever\n", "has no id"),
        ("a.obo", "[Term]\nid: A:1\nname: fever\ndef: hot\n", "quotation marks"),
        ("a.obo", "format-version: 1.2\n", "no concept"),
        ("a.owl", '<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "Save it as RDF/XML"),
        ("a.tbx", TBX_2[:200], "cannot be read"),
        ("a.csv", "term\nfever\n", "Give SKOS or OWL"),
    ],
    ids=lambda value: "" if "\n" in value else value[:12],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, name, text)
