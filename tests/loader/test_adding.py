"""`add` gives the network that a build from all the sources gives, though the first files are gone."""

from unittest.mock import patch

import numpy as np
import pytest

import ndsm
from ndsm.core.store.folder import current_store
from ndsm.core.store.manifest import Manifest
from ndsm.core.store.text import unpack_json
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader import pipeline
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.earlier import Earlier
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.sources.given import Given
from samples import CLEAN, PLANTS, TOY, as_text, run, story, story_wordnet

FILES = {
    "old/a.txt": story(150, 1),
    "terms.txt": "guide dog\n",
    "stop.txt": "the a in and\n",
    "old.csv": "from,to,weight\ndog,cat,2\ncat,cow,4\nDogs,goat,1\ncow,qzx,1\n",
    "vectors.txt": as_text(CLEAN),
    "new/b.txt": story(100, 2) + "\nThe wombat chases the big strobilus and a shoot in a cone.\n" * 5,
    "new.csv": "from,to,weight\ncow,cat,0\ndog,wombat,8\ndog,animal,0\ndog,zxqv,0\n",
    "plants.obo": PLANTS,
}
NODES = "MATCH (node:!Network&!Record) RETURN labels(node)[0], properties(node)"
EDGES = "MATCH (start)-[edge]->(end) RETURN start.name, type(edge), end.name, properties(edge)"
SETTINGS = {"dimensions": 8, "depth": 10, "senses": True, "esa": True, "undirected": True}


def written(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def contents(net):
    """Every node and edge, with its properties in order."""
    rows = (row for query in (NODES, EDGES) for row in net.graph.connection.records(query, {})[1])
    return sorted(repr((*names, sorted(own.items()))) for *names, own in rows)


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    """What `add` printed, the network that it made, and one that was built at once."""
    folder = written(tmp_path_factory.mktemp("adding"), FILES)
    old, new, lists = (
        folder / "old/a.txt",
        folder / "new/b.txt",
        {"terms": folder / "terms.txt", "stop_words": folder / "stop.txt", "vectors": folder / "vectors.txt"},
    )
    with (
        patch("ndsm_loader.layers.senses.read_wordnet", story_wordnet),
        patch("ndsm_loader.layers.forms.general_frequencies", lambda _: {}),  # These two only take time here.
        patch("ndsm_loader.layers.compounds.general_frequencies", lambda _: {}),
    ):
        edges = [folder / "old.csv", folder / "new.csv"]
        ndsm.build(
            folder / "whole",
            corpus=[old, new],
            edges=edges,
            ontology=folder / "plants.obo",
            **lists,
            **SETTINGS,
        )
        ndsm.build(folder / "grown", corpus=old, edges=edges[0], **lists, **SETTINGS)
        old.rename(folder / "new/a.txt")
        for path in (edges[0], *lists.values()):
            path.unlink()
        sources = (
            "--corpus",
            folder / "new",
            "--edges",
            edges[1],
            "--undirected",
            "--ontology",
            folder / "plants.obo",
        )
        printed = run("add", folder / "grown", *sources, "--json")
    with ndsm.open(folder / "grown") as net, ndsm.open(folder / "whole") as whole:
        yield printed, net, whole
    ndsm.stop(folder / "grown"), ndsm.stop(folder / "whole")


def test_the_result_equals_a_build_from_all_the_sources(grown):
    _, net, whole = grown
    assert contents(net) == contents(whole)
    assert net.info().fingerprint == whole.info().fingerprint
    # A note words its advice for a shell or for Python.
    first, second = (
        {note[:60] for note in own.info().notes if "vectors.txt" not in note} for own in (net, whole)
    )
    assert first == second
    assert net.concordance("dog").to_frame().equals(whole.concordance("dog").to_frame())


def test_the_new_terms_are_named_and_a_file_is_not_read_twice(grown):
    printed, *_ = grown
    assert {"wombat", "microsporophyll", "Plant structure"} <= set(printed.json()["new_terms"])
    assert "dog" not in printed.json()["new_terms"] and "already has a.txt" in printed.err


def test_a_weight_of_0_removes_every_edge_between_two_words(grown):
    _, net, _ = grown
    between = "MATCH (:Word {name: $first})-[edge]-(:Word {name: $second}) RETURN type(edge)"
    assert (
        len(net.query(between, first="horse", second="animal"))
        and net.query(between, first="dog", second="animal").empty
    )
    assert dict(net.neighbours("cat", layer="edges")) == {"dog": 0.25}
    assert "animal" not in net.spread("dog", steps=1, top=100).words and "dog to zxqv" in " ".join(
        net.info().notes
    )


def test_concepts_stand_beside_wordnets_senses(grown):
    _, net, _ = grown
    assert net.senses("strobilus")[0]["name"] == "PO:6" and net.senses("truck")[0]["name"].startswith(
        "truck."
    )
    assert "cannot be read, as the network lacks their words: leaf" in " ".join(net.info().notes)


def test_a_failed_addition_changes_nothing(grown, tmp_path, monkeypatch):
    folder = grown[1].graph.connection.folder
    store, written_files = (
        current_store(folder),
        written(tmp_path, {"more.txt": "A dog.", "bad.obo": "[Term]\nname: x"}),
    )
    monkeypatch.setattr(pipeline, "store_senses", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        ndsm.add(folder, corpus=written_files / "more.txt")
    for sources, cause in [
        ({"corpus": tmp_path / "more.txt", "ontology": tmp_path / "bad.obo"}, "has no id"),
        ({"corpus": folder.parent / "new"}, "nothing to add"),
        ({"corpus": tmp_path / "more.txt", "directed": True}, "no effect without `edges`"),
        ({"corpus": tmp_path / "more.txt", "tagger": "blank:en"}, "is not tagged"),
    ]:
        with pytest.raises(ndsm.InputError, match=cause):
            ndsm.add(folder, **sources)
    assert current_store(folder) == store and grown[1].neighbours("dog").words


def test_a_vector_outlives_its_word_so_that_a_later_corpus_can_bring_it_back(toy, tmp_path):
    draft = Draft(StoreWriter(tmp_path / "store"), Recipe(corpus=["A dog."]), Manifest("", {}, {}), Given())
    draft.add_words(Lexicon(Normaliser(), ["dog", "cat", "wombat"], [0.1] * 3))
    with patch.object(draft.writer, "arrays") as stored:
        pipeline._add_vectors(draft, Earlier.of(toy.graph).vectors())
    spare = dict(
        zip(unpack_json(stored.call_args.kwargs["names"]), stored.call_args.kwargs["rows"], strict=True)
    )
    assert spare.keys() == TOY.keys() - {"dog", "cat"} and (spare["car"] == np.float32(TOY["car"])).all()


def test_edges_beside_a_corpus_are_read_as_its_words_and_spread_only_on_request(grown):
    _, net, _ = grown
    notes = " ".join(net.info().notes)
    assert "lacks qzx" in notes and "dog and Dogs" in notes
    assert set(net.spread("dog", along="edges", steps=1).words) == {"cat", "wombat", "goat"}
    assert "edges" not in net.spread("dog").model


def test_what_the_old_files_repeat_is_left_out_of_a_new_one(tmp_path):
    page = "<p>Page {} tells of dogs.</p><p>Copyright the Kennel Club</p>"
    written(
        tmp_path,
        {f"old/{number}.html": page.format(number) for number in range(5)} | {"new.html": page.format(9)},
    )
    given = Given()
    list(Corpus(Recipe(corpus=tmp_path / "old"), repeats=given.repeats).passages())
    new = Corpus(Recipe(corpus=tmp_path / "new.html"), repeats=Given.unpack(given.pack()).repeats)
    assert [passage.text.strip() for passage in new.passages()] == ["Page 9 tells of dogs."]


def test_a_network_of_an_earlier_release_says_what_it_lacks(format_1):
    with pytest.raises(ndsm.InputError, match="did not keep its"):
        ndsm.add(format_1.graph.connection.folder, corpus=["A dog."])
