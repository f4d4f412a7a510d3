"""A dump gives the same answers, and by default nothing from which its corpus could be read back."""

import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import zstandard

import ndsm
from ndsm.core.server import java, lifecycle
from ndsm.core.server.dump import PROPERTIES, PROPERTY_RECORD
from ndsm.core.server.home import home_of
from ndsm.graph.sentences import WITHHELD
from samples import story as story_text
from samples import until

SECRETS = """
The password zxqvolt opens the dog, and zxqvolt zxqvolt zxqvolt zxqvolt zxqvolt is the card 4539148803.

The Quiet Zorblax Project (QZP) is a dog. A zorblax plan is good, and the zorblax plan is the zorblax plan.
"""


def unpacked(dump):
    with zstandard.open(io.BytesIO(dump.read_bytes()[4:])) as archive:
        return archive.read()


def property_blocks(store):
    """The distinct 8 bytes among all the property records' values, deleted or not."""
    pages = np.fromfile(store / "databases/neo4j" / PROPERTIES, np.uint8).reshape(-1, 8192)[:, :8159]
    return set(pages.view(PROPERTY_RECORD)["blocks"].ravel().tolist())


@pytest.fixture(scope="module")
def private_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private") / "corpus"
    folder.mkdir()
    (folder / "ann-smith-diagnosis.txt").write_text(story_text(400) + SECRETS)
    (folder / "bob-jones-scan.png").write_bytes(b"\x89PNG")
    return folder


def built(corpus, name, **recipe):
    ndsm.build(corpus.with_name(name), corpus=corpus, dimensions=4, depth=2, **recipe)
    with ndsm.open(corpus.with_name(name)) as net:
        yield net
    ndsm.stop(corpus.with_name(name))


@pytest.fixture(scope="module")
def private(private_corpus):
    yield from built(private_corpus, "private")


@pytest.fixture(scope="module")
def shareable(private_corpus):
    yield from built(private_corpus, "shareable", sentences=False)


def test_a_dump_with_a_word_of_few_sentences_is_refused(private, tmp_path):
    with pytest.raises(ndsm.InputError, match=r"under 5 sentences.*sentences=False"):
        private.export(tmp_path / "n.dump")
    assert not list(tmp_path.iterdir())


def test_a_network_without_sentences_has_no_word_of_few_sentences(private, shareable):
    counts = private.graph.layer("association").arrays["sentences"]
    assert set(shareable.words) == {
        word for word, count in zip(private.words, counts, strict=True) if count >= 5
    }
    assert "zxqvolt" in private.words and "zxqvolt" not in shareable.words


def test_a_network_without_sentences_names_no_rare_word_and_no_file(private, shareable):
    def strings(net):
        names = net.query("MATCH (node:Term|Abbreviation|Form) RETURN node.name AS name").name.tolist()
        return json.dumps([names, net.info().to_dict()])

    secrets = ["zorblax", "QZP", "ann-smith", "bob-jones"]
    assert [secret for secret in secrets if secret in strings(private)] == secrets
    assert [secret for secret in secrets if secret in strings(shareable)] == []


def test_a_network_without_sentences_has_no_text(shareable):
    assert shareable.query("MATCH (r:Record) WHERE r.key =~ '(text|sources).*' RETURN r").empty
    assert shareable.query("MATCH ()-[edge:PATTERN]->() RETURN edge.sentence AS text").text.isna().all()
    assert shareable.terms()[0]["example"] == WITHHELD
    with pytest.raises(ndsm.InputError, match="without its corpus's sentences"):
        shareable.concordance("dog")
    with pytest.raises(ndsm.InputError, match=r"cannot take more.*lacks its text"):
        ndsm.add(shareable.graph.connection.folder, corpus=["A dog."])


def test_a_killed_export_leaves_no_copy_of_the_network(shareable, tmp_path):
    folder = shutil.copytree(shareable.graph.connection.folder, tmp_path / "net")
    child = subprocess.Popen(
        [sys.executable, "-m", "ndsm", "export", tmp_path / "n.dump", "--network", folder]
    )

    def copies():
        return [*folder.glob("store-*/.export-*/store-*/databases")]

    assert until(copies)
    child.kill()
    child.wait()
    assert until(lambda: not any(folder.glob("store-*/.export-*")))
    ndsm.stop(folder)
    assert [path.stat().st_size for path in tmp_path.iterdir() if path != folder] in ([], [0])


def test_a_dump_has_no_trace_of_the_sentences_and_gives_the_same_answers(story, tmp_path, monkeypatch):
    texts = story.query("MATCH (r:Record) WHERE r.key =~ '(text|sources).*' RETURN r.data AS data").data
    sentences = story.query("MATCH ()-[edge:PATTERN]->() RETURN DISTINCT edge.sentence AS sentence").sentence
    traces = [text[start : start + 30].encode() for text in texts for start in range(0, len(text) - 30, 120)]

    def traces_in(store):
        files = b"".join(path.read_bytes() for path in store.rglob("neostore*"))
        return sum(trace in files for trace in traces)

    assert "without its corpus's sentences" in story.export(tmp_path / "neo4j.dump")
    java.run_admin(tmp_path, "database", "load", "neo4j", f"--from-path={tmp_path}")
    store = tmp_path / "data"
    assert b"story.txt" not in (dumped := unpacked(tmp_path / "neo4j.dump"))
    assert (traces_in(story.graph.connection.store), traces_in(store)) == (len(traces), 0)
    assert not any(sentence.encode() in dumped for sentence in sentences)
    # A file's name and a short sentence lie within their edge's record, in Neo4j's own encoding.
    assert len(property_blocks(story.graph.connection.store) - property_blocks(store)) > len(sentences)
    running = lifecycle.serve(store)
    try:
        monkeypatch.setenv("NEO4J_PASSWORD", running.password)
        with ndsm.open(running.address) as other:
            assert (other.info().fingerprint, other.info().notes) == (story.info().fingerprint, [])
            assert "Robyn Speer" in other.query("MATCH (n:Network) RETURN n.credit AS credit").credit[0]
            pair = ("wild horse", "young cow")
            assert other.compare(*pair).to_dict() == story.compare(*pair).to_dict()
            theirs, ours = (net.relate("dog", "animal") for net in (other, story))
            assert (theirs.relation, theirs.probabilities) == (ours.relation, ours.probabilities)
            assert {pattern.sentence for pattern in theirs.patterns} == {WITHHELD}
            assert [row["term"] for row in other.terms()] == [row["term"] for row in story.terms()]
            assert other.terms()[0]["example"] == WITHHELD
            with pytest.raises(ndsm.InputError, match="refused"):
                other.query("CREATE (:Word)")
    finally:
        lifecycle.stop(home_of(store))


def test_a_dump_keeps_the_sentences_when_asked(story, tmp_path):
    assert "any sentences" in story.export(tmp_path / "all.dump", sentences=True)
    text = story.query("MATCH (r:Record) WHERE r.key = 'text/0' RETURN r.data AS data").data[0]
    assert text[:100].encode() in unpacked(tmp_path / "all.dump")
