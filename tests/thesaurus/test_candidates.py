"""Which words and phrases of a corpus may be terms, and how they are spelt."""

import tempfile
from pathlib import Path

import pytest

from ndsm.thesaurus.structure import Structure
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.passes import read_corpus
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.terms import survey
from ndsm_loader.corpus.workers import start_workers
from ndsm_loader.store.manifest import Manifest
from ndsm_loader.text.normaliser import Normaliser
from samples import story


def surveyed(sentences, **settings):
    manifest = Manifest("", {}, {})
    with tempfile.TemporaryDirectory() as scratch, start_workers(None, 1) as workers:
        corpus = Corpus(Recipe(corpus=[*sentences * 4, story(300)], **settings))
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
