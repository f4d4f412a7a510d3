"""Reading a language's wordnets, and finding the forms, the parts and the neighbours that place its other words."""

import functools
import gzip
import http.server
import tarfile
import threading

import numpy as np
import pytest
import wn
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.measures.nearest import unit
from ndsm.core.store.senses import SENSE_POS, Use
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.wordnet.database import Synset, WordNet
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.core.wordnet.own_entries import OwnEntries
from ndsm_loader.config import Recipe
from ndsm_loader.layers.concepts import NO_WORDNET
from ndsm_loader.layers.own_forms import base_forms
from ndsm_loader.layers.placing import placements
from ndsm_loader.layers.sense_index import sense_index
from ndsm_loader.sources.given import Given
from ndsm_loader.sources.wordnets import read_wordnets, spellings
from samples import DUTCH_LMF

NOUN, VERB, ADJECTIVE = map(SENSE_POS.index, ("noun", "verb", "adjective"))
TABLE = """# Woordnet\tnld\thttps://example.org\tCC BY 4.0
02084071-n\tnld:lemma\thond
02084071-n\tnld:def\t0\teen huisdier dat blaft
02084071-n\tnld:exe\t0\tde hond blaft
01123148-s\tnld:lemma\tgoed
00036362-v\tnld:lemma\tzich_wassen
"""
WORDS = {"02084071-n": ["hond"], "01123148-a": ["goed"], "00036362-v": ["zich wassen"]}


def read(tmp_path, text, name="nl.tab", language="nl"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    ((wordnet, source),) = read_wordnets(str(tmp_path / name), language, "utf-8")
    return wordnet, source


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n\r\n"),
        TABLE.replace("\t", ";"),
        "".join('"' + line.replace("\t", '","') + '"\n' for line in TABLE.splitlines()),
        TABLE.replace("nld:lemma", "NLD:Lemma").replace("-n", "-N"),
        TABLE.replace("nld:", ""),
        gzip.compress(TABLE.encode()),
    ],
)
def test_a_table_gives_its_words_definitions_name_and_licence_however_it_is_saved(tmp_path, saved):
    wordnet, source = read(tmp_path, saved)
    assert (wordnet.words, wordnet.definitions) == (WORDS, {"02084071-n": "een huisdier dat blaft"})
    assert (source["title"], source["licence"], wordnet.notes) == ("Woordnet", "CC BY 4.0", [])


def test_what_cannot_be_used_is_named(tmp_path):
    odd = "99999999-n\tnld:lemma\tgezellig\n02084071-n\tnld:lemma\thonden-\nTotal\n"
    wordnet, source = read(tmp_path, TABLE.partition("\n")[2] + odd)
    assert wordnet.words == WORDS and (source["title"], source["licence"]) == ("", "not stated")
    assert [note.rpartition(": ")[2] for note in wordnet.notes] == ["gezellig.", "honden-, line 8."]


@pytest.mark.parametrize(
    ("text", "name", "language", "message"),
    [
        (TABLE, "nl.tab", "en", "is in nl, and the network in en. Build with language='nl'"),
        (TABLE.replace("nld", "eng"), "en.tab", "en", "is English"),
        (TABLE + "02084071-n\tdeu:lemma\tHund\n", "both.tab", "nl", "has words of de, nl"),
        ("word,synonym\nhond,viervoeter\n", "list.csv", "nl", "ties no word to a sense"),
        ("", "empty.tab", "nl", "ties no word to a sense"),
        (DUTCH_LMF, "nl.xml", "de", "is in nl"),
        (DUTCH_LMF[:-40], "cut.xml", "nl", "as WN-LMF"),
        ("<html></html>", "page.xml", "nl", "as WN-LMF"),
    ],
)
def test_a_file_that_is_no_wordnet_of_the_language_is_refused(tmp_path, text, name, language, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text, name, language)


def test_lmf_names_its_senses_by_the_interlingual_index(tmp_path):
    wordnet, source = read(tmp_path, DUTCH_LMF, "nl.xml")
    assert wordnet.words == {"02084071-n": ["hond", "viervoeter"]} and wordnet.unlinked == ["gezelligheid"]
    assert wordnet.definitions == {"02084071-n": "een huisdier dat blaft"}
    assert (source["title"], source["licence"]) == ("Klein woordnet 1.0", "CC0")


def test_wn_fetches_a_lexicon_by_its_name(tmp_path, monkeypatch):
    (tmp_path / "klein").mkdir()
    (tmp_path / "klein/klein.xml").write_text(DUTCH_LMF)
    with tarfile.open(tmp_path / "klein.tar.xz", "w:xz") as archive:
        archive.add(tmp_path / "klein", "klein")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path)
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setattr(wn.config, "_data_directory", tmp_path / "wn")
        monkeypatch.setattr(wn.config, "_projects", {})
        wn.config.add_project("klein")
        for version, file in (("1.0", "klein.tar.xz"), ("2.0", "gone.tar.xz")):
            wn.config.add_project_version("klein", version, f"http://127.0.0.1:{server.server_port}/{file}")
        ((wordnet, source),) = read_wordnets("klein:1.0", "nl", "utf-8")
        assert wordnet.words["02084071-n"] == ["hond", "viervoeter"] and source["name"] == "klein:1.0"
        for name, message in (
            ("klein:2.0", "could not fetch"),
            ("groot", "no such lexicon"),
            ("nl.tab", "no file"),
        ):
            with pytest.raises(InputError, match=message):
                read_wordnets(name, "nl", "utf-8")
        server.shutdown()


def test_several_wordnets_add_up_and_are_kept_for_add(tmp_path):
    (tmp_path / "a.tab").write_text(TABLE)
    (tmp_path / "b.xml").write_text(DUTCH_LMF)
    given = Given()
    sources = given.read_wordnets(Recipe(language="nl", wordnet=[tmp_path / "a.tab", tmp_path / "b.xml"]))
    assert [source["name"] for source in sources] == ["a.tab", "b.xml"]
    assert Given.unpack(given.pack()).words == WORDS | {"02084071-n": ["hond", "viervoeter"]}


@given(st.text())
def test_any_lemma_gives_words_on_one_line_with_single_spaces(lemma):
    assert all(word and word == " ".join(word.split()) for word in spellings(lemma))


def test_a_form_has_each_lemma_that_its_ending_allows():
    verbs = """porter aimer chanter parler donner trouver penser passer rester arriver demander chercher entrer tomber
    regarder écouter oublier montrer laisser pleurer habiter expliquer raconter préparer accepter ajouter
    acheter manger décider refuser quitter oser prouver inviter utiliser améliorer organiser expirer""".split()
    classes = {verb: {VERB} for verb in verbs} | {"porte": {NOUN}, "bon": {ADJECTIVE}}
    bases = base_forms(classes, Normaliser("fr"))
    assert bases["porte"] == {("porter", VERB)} and bases["portes"] == {("porte", NOUN), ("porter", VERB)}
    assert bases["bons"] == {("bon", ADJECTIVE)} and "meilleur" not in bases


def entries_of(language, listed, others=()):
    """A vocabulary in which each `listed` word has one sense."""
    wordnet = WordNet(
        [Synset(NOUN, 5, [word], "", []) for word in listed], [], NO_WORDNET.links, NO_WORDNET.irregular, ""
    )
    uses = [Use(word.lower(), 1, sense, 1, word[0].isupper()) for sense, word in enumerate(listed)]
    frequency = [1e-5] * len(listed) + [1e-4 if word == "Transport" else 1e-7 for word in others]
    lexicon = Lexicon(Normaliser(language), [*listed, *others], frequency, lemmas={"Kinder": "Kind"})
    return OwnEntries(lexicon, Dictionary(sense_index(wordnet, (), uses)))


@pytest.mark.parametrize(
    ("compound", "parts"),
    [
        ("Hundekuchen", "Hund Kuchen"),
        ("hundekuchen", "Hund Kuchen"),
        ("Kinderkuchen", "Kind Kuchen"),
        ("Schulhund", "Schule Hund"),
        ("Hundekuchenschule", "Hund Kuchen Schule"),
        *(
            (word, "")
            for word in ("Transport", "knistern", "bestreiten", "Mannschaft", "Hundexyz", "hund" * 60)
        ),
    ],
)
def test_a_compound_is_split_only_into_likely_parts(compound, parts):
    listed = "Hund Kuchen Kind Schule Tran Sport Knie Stern beste reiten streiten Mann Schaft".split()
    entries = entries_of("de", listed, ["Transport", "knistern"])
    assert [part.word for part in entries.parts(compound)] == parts.split()


@pytest.mark.parametrize(("noise", "is_placed"), [(0.02, True), (50, False)])
def test_neighbours_place_a_word_only_in_a_layer_that_places_the_wordnets_own(noise, is_placed):
    rng, names = np.random.default_rng(0), [f"w{number}" for number in range(2200)]
    topics = np.arange(len(names) + 1) % 200
    true = unit(rng.normal(size=(200, 40)))[topics].astype(np.float32)
    meanings = true * (np.arange(len(true)) < len(names))[:, None]
    spaces = {"vectors": true + noise * rng.normal(size=true.shape)}
    placed = placements(entries_of("eu", names, ["new"]), meanings, spaces)
    assert len(placed) == is_placed
    for placement in placed:
        assert {int(entry[1:]) % 200 for entry in placement.entries} == {topics[-1]}
        assert placement.told.startswith("its neighbours in the vectors layer, such as w")
