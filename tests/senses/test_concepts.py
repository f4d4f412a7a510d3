"""An ontology's concepts as a network's senses."""

import pytest

import ndsm
from ndsm.core.io.ontologies.concepts import OntologyConcept
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.wordnet.database import Synset, WordNet, WordSense
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.config import Recipe
from ndsm_loader.layers.concepts import NO_WORDNET, with_concepts, words_of
from ndsm_loader.layers.sense_index import sense_index
from ndsm_loader.sources.given import Given
from samples import PLANTS, run

LACKS = '\n[Term]\nid: PO:7\nname: absent leaf\nsynonym: "aphylly" EXACT []\nsynonym: "lack of leaf blades" EXACT []\n'


@pytest.fixture(scope="module")
def plants(tmp_path_factory):
    """An ontology alone."""
    folder = tmp_path_factory.mktemp("plants")
    (folder / "plants.obo").write_text(PLANTS + LACKS)
    printed = run(
        "build", folder / "net", "--ontology", folder / "plants.obo", "--words", 600, "--depth", 20
    ).out
    assert "Concepts  7" in printed and "PO:9" in printed and "BFO:0000040" in printed
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


def test_a_concept_is_a_sense_with_its_id_names_definition_and_links(plants):
    own = plants.query(
        """MATCH (sense:Sense {name: 'PO:3'})-[link]-(other:Sense) WITH * ORDER BY other.name
        RETURN sense.words, sense.definition, collect([type(link), link.kind, other.name])"""
    )
    assert own.values.tolist() == [
        [
            ["microsporophyll", "MSP", "pollen-bearing leaf"],
            "A leaf that bears small spores !",
            [
                ["HYPERNYM", None, "PO:2"],
                ["RELATED_TO", "develops from", "PO:5"],
                ["PART_OF", None, "PO:6"],
                ["HYPERNYM", None, "cone scale"],
            ],
        ]
    ]
    assert "frondlet" not in plants and plants.query("MATCH (sense:Sense {name: 'PO:9'}) RETURN sense").empty


@pytest.mark.parametrize("text", ["Microsporophylls", "pollen bearing leaves", "Pollen-bearing leaf", "MSP"])
def test_each_name_is_read_in_running_text(plants, text):
    assert "PO:3" in [row["name"] for row in plants.senses(context=f"We found the {text} here.")]


@pytest.mark.parametrize(
    ("first", "second", "relation", "reason"),
    [
        ("phyllome", "leaf", "synonym", "phyllome and leaf can mean the same"),
        ("cone scale", "plant structure", "hypernym", "cone scale is a kind of plant structure"),
        ("strobilus", "MSP", "meronym", "msp is part of strobilus"),
        (
            "microsporophyll",
            "megasporophyll",
            "co-hyponym",
            "microsporophyll and megasporophyll are both kinds of leaf",
        ),
        (
            "leaf primordium (early)",
            "microsporophyll",
            "related",
            'microsporophyll has the link "develops from" to leaf',
        ),
    ],
)
def test_relate_tells_what_the_ontology_states(plants, first, second, relation, reason):
    related = plants.relate(first, second)
    assert related.relation == relation and related.link.reason.lower().startswith(reason)


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("a green pollen-bearing leaf", "a green microsporophyll", "equivalent"),
        ("the pollen-bearing leaf fell", "the plant structure fell", "broader"),
        ("absent leaf", "aphylly", "equivalent"),
        ("lack of leaf blades", "absent leaf", "equivalent"),
        ("absent leaf", "leaf", "conflicting"),
    ],
)
def test_terms_compose(plants, first, second, relation):
    assert plants.compare(first, second).relation == relation


def test_two_concepts_with_no_definition_are_told_apart(plants):
    assert "megasporophyll" in plants.words
    assert (
        plants.similarity("megasporophyll", "world")
        < plants.similarity("megasporophyll", "microsporophyll")
        < 0.95
    )


def concept(label, *synonyms):
    return OntologyConcept(label, list(synonyms), "", "", [], [])


def test_a_label_leads_its_everyday_sense_and_an_acronym_does_not():
    synsets = [Synset(0, 5, [word], "", []) for word in ("leaf", "cat")]
    everyday = WordNet(
        synsets,
        [WordSense("leaf", 0, 1, 20), WordSense("cat", 1, 1, 0)],
        NO_WORDNET.links,
        NO_WORDNET.irregular,
        "",
    )
    listed = with_concepts(
        everyday, {"A:1": concept("Leaf"), "A:2": concept("catalase", "CAT")}, Normaliser()
    )
    dictionary = Dictionary(sense_index(listed.wordnet, (), listed.uses))

    def likeliest(form):
        candidates = dictionary.written(form)
        return candidates.senses[candidates.priors.argmax()]

    assert [likeliest(form) for form in ("leaf", "cat", "CAT")] == [2, 1, 3]
    assert dictionary.senses("leaf") == [0, 2] and not dictionary.index.marks.any()


def test_capitals_that_are_a_house_style_are_no_acronyms():
    assert words_of({"1": concept("AIR POLLUTION"), "2": concept("WATER")}, Normaliser()) == [
        "air",
        "pollution",
        "water",
    ]
    assert words_of({"1": concept("acid_rain 2", "SO2-rich rain")}, Normaliser()) == [
        "acid",
        "rain",
        "SO2",
        "rich",
    ]


def test_a_later_file_amends_an_earlier_one_unless_its_ids_are_its_own(tmp_path):
    later = "[Term]\nid: PO:2\nname: foliage leaf\n\n[Term]\nid: PO:4\nis_obsolete: true\n"
    entry = "<tbx><conceptEntry id='c1'><langSec><term>{}</term></langSec></conceptEntry></tbx>"
    files = {"a.obo": PLANTS, "b.obo": later, "c.tbx": entry.format("root"), "d.tbx": entry.format("stem")}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    given = Given()
    given.read(Recipe(ontology=[tmp_path / name for name in files]))
    concepts = Given.unpack(given.pack()).concepts
    assert concepts["PO:2"][:3] == ("foliage leaf", ["phyllome"], "A flat green part of a plant.")
    assert "PO:4" not in concepts and (concepts["c:c1"].label, concepts["d:c1"].label) == ("root", "stem")
