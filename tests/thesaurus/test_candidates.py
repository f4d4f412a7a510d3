"""Which words and phrases of a corpus may be terms, and how they are spelt."""

import random
import re
import tempfile
from pathlib import Path

import pytest

from ndsm.apps.thesaurus.structure import Structure
from ndsm.core.store.manifest import Manifest
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.passes import read_corpus
from ndsm_loader.corpus.quotes import abbreviations
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import tokenise_shard
from ndsm_loader.corpus.terms import survey
from ndsm_loader.corpus.workers import start_workers
from samples import story
from treebanks import conllu


def surveyed(sentences, **settings):
    return terms_of([*sentences * 4, story(300)], **settings)


def terms_of(given, **settings):
    manifest = Manifest("", {}, {})
    with tempfile.TemporaryDirectory() as scratch, start_workers(None, 1) as workers:
        corpus = Corpus(Recipe(corpus=given, **settings))
        text = read_corpus(corpus, workers, Path(scratch), manifest)
        found = survey(text.streams, workers, manifest.corpus["tokens"])
    return dict(zip(found.names, found.counts.tolist(), strict=True))


def test_english_terms_are_whole_noun_phrases():
    found = surveyed(
        [
            "For the following example, see section 34.15 of the manual, in Boston.",
            "JSON goes to the SQL parser. You can view the rows of a view, and the role is optional.",
            "The data directory is full. Data directories hold the mRNA, and this function returns.",
            "Edit the server.conf, the wal_level, the --dry-run and the getName, or call the qsort() on the $path.",
        ]
    )
    assert {"SQL", "JSON", "role", "view", "mRNA", "SQL parser"} <= set(found) and found[
        "data directory"
    ] == 8
    words = {word.lower() for name in found for word in name.split()}
    assert not words & {"see", "34.15", "following", "boston", "optional", "returns"}
    assert not words & {"server", "conf", "wal", "wal_level", "dry-run", "getname", "qsort", "path"}


@pytest.mark.parametrize(
    ("sentence", "term"),
    [
        ("The nurse treats type 2 diabetes in adults.", "type 2 diabetes"),
        ("A lack of vitamin D is common.", "vitamin D"),
        ("A lack of vitamin A is rare.", "vitamin A"),
        ("It binds to the T cell.", "T cell"),
        ("The glucose level and the glucose meter show a rise in glucose.", "glucose"),
        ("She books a follow-up in May.", "follow-up"),
        ("He writes of hypoglycaemia and of hypoglycemia.", "hypoglycaemia"),
        ("The planner chooses the plan.", "planner"),
    ],
)
def test_a_noun_phrase_is_listed_as_it_is_written(sentence, term):
    assert term in surveyed([sentence])


@pytest.mark.parametrize(
    ("language", "sentence", "terms"),
    [
        (
            "fr",
            "Le noyau dépend de la mémoire, et il faut le configurer pour installer un système de fichiers.",
            {"mémoire", "système de fichiers"},
        ),
        (
            "es",
            "El núcleo depende de la memoria, y al configurar se debe instalar un sistema de ficheros.",
            {"memoria", "sistema de ficheros"},
        ),
    ],
)
def test_verbs_are_no_terms_without_a_tagger(language, sentence, terms):
    names = surveyed([sentence], language=language)
    assert terms <= set(names)
    assert not [name for name in names if re.search("d[eé]pend|configur|instal", name)]


@pytest.mark.parametrize("seed", range(3))
def test_every_term_is_in_the_text(seed):
    words = "the a of in and is , colour colors e-mail emails mice studies follow-ups T 2 cell data analysed".split()
    chance = random.Random(seed)
    sentences = [f"So {' '.join(chance.choices(words, k=12))} ." for _ in range(60)]
    text = " ".join([*sentences, story(300)]).lower()
    assert [name for name in surveyed(sentences) if not re.search(rf"\b{name.lower()}\b", text)] == []


def test_tags_decide_what_is_a_noun_phrase(tmp_path):
    sentence = (
        "Nurses/nurse/NOUN/2/nsubj treat/treat/VERB/0/root chronic/chronic/ADJ/5/amod kidney/kidney/NOUN/5/compound "
        "disease/disease/NOUN/2/obj"
    )
    (tmp_path / "a.conllu").write_text(conllu([sentence] * 3))
    assert terms_of(tmp_path / "a.conllu") == {"chronic kidney disease": 3, "nurses": 3}


@pytest.mark.parametrize(
    "text", ["A urinary tract infection (UTI) hurts.", "A UTI (urinary tract infection) hurts."]
)
def test_an_abbreviation_may_stand_on_either_side(text):
    shard = tokenise_shard(
        list(Corpus(Recipe(corpus=[text, "Its CPU (see below) is slow."])).passages()), Normaliser("en")
    )
    assert list(abbreviations(shard)) == [("UTI", "urinary tract infection")]


def test_german_terms_are_in_the_nominative_singular():
    found = surveyed(
        [
            "Wir suchen mit einem regulären Ausdruck, z.B. in den Kernel-Modulen. Der Ausdruck ist lang.",
            "Sie liegt in einer temporären Datei, und die Datei liegt im lokalen Verzeichnis.",
            "Das Verzeichnis hat die folgenden Paketdateien auf einem Unix-ähnlichen Rechner.",
        ],
        language="de",
    )
    assert {
        "regulärer Ausdruck",
        "temporäre Datei",
        "lokales Verzeichnis",
        "Kernel-Modul",
        "Paketdatei",
    } <= set(found)
    assert not [name for name in found if "folgend" in name or name in ("z.B.", "Unix-ähnlichen")]


@pytest.mark.parametrize(
    ("language", "nouns", "term", "head", "modifier"),
    [
        ("en", "operator,class,operator class", "default operator class", "operator class", None),
        ("en", "quality,life", "quality of life", None, None),
        ("de", "Paket,Name", "Paketname", "Name", "Paket"),
        ("de", "System,Dateisystem", "Wurzeldateisystem", "Dateisystem", None),
        ("de", "Kernel", "Linux-Kernel", "Kernel", None),
        ("de", "Ausdruck", "regulärer Ausdruck", "Ausdruck", None),
        ("de", "Druck", "Ausdruck", None, None),
        ("de", "Leitung", "Weiterleitung", None, None),
        ("nl", "bestand", "tekstbestand", "bestand", None),
        ("fr", "système,exploitation", "système d'exploitation", "système", "exploitation"),
    ],
)
def test_a_term_is_a_kind_of_its_head(language, nouns, term, head, modifier):
    structure = Structure(Normaliser(language), {name.lower(): name for name in nouns.split(",")})
    assert structure.split(term) == (head, modifier)
