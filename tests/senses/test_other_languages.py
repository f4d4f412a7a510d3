"""A network of Dutch, built from two small wordnets alone."""

from functools import partial
from unittest.mock import patch

import numpy as np
import pytest

import ndsm
from ndsm.core.store.cache import Cache
from ndsm.graph.graph import Graph
from ndsm.reading.mentions import mention_finder
from samples import DUTCH_LMF, run, wordnet_of

LEMMAS = """02084071-n:hond 02121620-n:kat 00015388-n:dier 01123148-a:goed 01125429-a:slecht 09917593-n:kind
00021265-n:voer 03544360-n:huis 03221720-n:deur 08420278-n:bank 02828884-n:bank 13384557-n:geld 02207206-v:kopen
02242464-v:verkopen 02958343-n:auto 00036362-v:zich_wassen 02541302-a:ziek 01322604-n:jonge_hond"""
ENGLISH = """dog cat animal good bad child food house door bank bench money buy sell car wash sick puppy
kind brief poodle"""


@pytest.fixture(scope="module")
def dutch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dutch")
    rows = "".join(lemma.replace(":", "\tnld:lemma\t") + "\n" for lemma in LEMMAS.split())
    (folder / "nl.tab").write_text(f"# Woordnet\tnld\thttps://example.org\tCC BY 4.0\n{rows}")
    (folder / "nl.xml").write_text(DUTCH_LMF)
    with (
        patch("ndsm_loader.layers.senses.read_wordnet", partial(wordnet_of, text=ENGLISH)),
        patch("ndsm_loader.layers.translated.ENGLISH_WORDS", 2000),
        patch("ndsm_loader.layers.translated.cache_folder", lambda: folder),
    ):
        wordnets = ("--wordnet", folder / "nl.tab", "--wordnet", folder / "nl.xml")
        assert run("build", folder / "net", "--language", "nl", *wordnets, "--words", 2000).code == 0
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


def test_the_network_carries_each_wordnets_name_and_licence(dutch):
    printed = run("info", network=dutch).out
    assert "Woordnet. Licence: CC BY 4.0" in printed and "Klein woordnet 1.0. Licence: CC0" in printed


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        ("goed", "slecht", "conflicting"),
        ("hond", "viervoeter", "equivalent"),
        ("de honden", "de dieren", "broader"),
        ("zij koopt een auto", "zij verkoopt een auto", "conflicting"),
        ("hondendeur", "deur", "broader"),
        ("the dogs are sick", "de honden zijn ziek", "equivalent"),
    ],
)
def test_verdicts_follow_the_senses(dutch, first, second, relation):
    assert dutch.compare(first, second).relation == relation


def test_the_presets_rank_pairs_and_a_matrix_agrees(dutch):
    for model in ("fused", "network", "similarity", "relatedness"):
        same, near, far = (
            dutch.similarity("hond", other, model=model) for other in ("viervoeter", "kat", "geld")
        )
        assert same > near > far
    words = ["hond", "kat", "dog", "ziekenhuis", "hondendeur"]
    expected = [[dutch.similarity(first, second) for second in words] for first in words]
    assert np.allclose(dutch.matrix(words).to_frame(), expected, atol=1e-4)


def test_a_sense_shows_the_languages_words_and_definition(dutch):
    (sense,) = dutch.senses("hond")
    assert (sense["name"], sense["words"], sense["definition"]) == (
        "dog.n.01",
        "viervoeter",
        "een huisdier dat blaft",
    )
    assert dutch.senses("kat")[0]["definition"].startswith("feline mammal")
    assert (
        dutch.senses("bank", context="het geld staat op de bank")[0]["name"]
        == "depository_financial_institution.n.01"
    )
    assert dutch.senses("wassen")[0]["name"].startswith("wash.v")
    assert dutch.query("MATCH (s:Sense {name: 'dog.n.01'}) RETURN s.english_words[0]").values.item() == "dog"


def test_english_is_read_and_the_shared_sense_is_named(dutch):
    result = dutch.compare("hond", "dogs")
    assert "dog.n.01" in result.verdict and result.note == "dogs is read as English"


def test_a_spelling_of_both_languages_is_the_networks_own(dutch):
    assert dutch.senses("kind")["name"] == ["child.n.01"]
    assert dutch.compare("kind.n.01", "kind").relation == "other"
    assert dutch.compare("brief", "hond").score is None  # It is Dutch for a letter, which the wordnets lack.


@pytest.mark.parametrize(
    ("word", "note"),
    [
        ("hond", ""),
        ("honden", "honden is placed by its lemma, hond"),
        ("ziekenhuis", "ziekenhuis is placed by its parts, ziek and huis"),
        ("kattenvoer", "kattenvoer is placed by its parts, kat and voer"),
    ],
)
def test_a_note_says_what_placed_a_word(dutch, word, note):
    assert dutch.compare(word, "dier").note == note == dutch.score([(word, "dier")]).note.fillna("")[0]
    assert note in dutch.search(word, ["dier", "auto"])[0]["note"] and note in dutch.relate(word, "dier").note


def test_a_word_that_nothing_places_has_no_answer(dutch):
    result = dutch.compare("regering", "hond")
    assert (result.score, result.note) == (None, "there is no sense for regering")


def test_relations_spreading_and_search_answer_in_the_language(dutch):
    pairs = [("honden", "dier"), ("goed", "slecht"), ("ziekenhuis", "huis")]
    assert list(dutch.relate_pairs(pairs).relation) == ["hypernym", "antonym", "hypernym"]
    assert set(dutch.relations("hond")["word"]) == {"dier", "jonge hond"}
    assert dutch.spread("goed").words[0] == "slecht" and "ziekenhuis" not in dutch.spread("hond").words
    near = dutch.activate("zieke hond").words
    assert "viervoeter" in near and not {"dog", "poodle", "sick"} & set(near)
    assert dutch.search("viervoeters", ["kat", "hond", "auto"])[0]["match"] == "hond"


def test_the_statements_read_both_languages(dutch):
    def answer(*arguments):
        return dutch.query(str(dutch.cypher(*arguments)))

    assert answer("compare", "Honden", "dog").score[0] > 0.8 > answer("compare", "honden", "geld").score[0]
    assert answer("sense", "honden", "De honden en de kat").definition[0] == "een huisdier dat blaft"
    assert any("animal.n.01" in path for path in answer("relate", "honden", "dier").evidence)
    assert "viervoeter" in list(answer("senses", "zieke hond").word)


def test_the_graph_alone_gives_the_same_readings(dutch, tmp_path):
    built, read = (
        mention_finder(dutch.graph),
        mention_finder(Graph(dutch.graph.connection, Cache(tmp_path, 0))),
    )

    def senses(mentions):
        return mentions.note, [word.candidates.senses.tolist() for word in mentions.words]

    for text in [*dutch.words, *ENGLISH.split(), "dogs", "kinderen", "kinder", "kocht"]:
        assert senses(built(text)) == senses(read(text))
