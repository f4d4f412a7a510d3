"""The stored format: its codecs, its checksums, and the first release's networks."""

import hashlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ndsm
from ndsm.core.store import codecs
from ndsm.core.store.manifest import Manifest, pack_manifest, unpack_manifest
from ndsm.core.store.schema import FORMAT, Key
from ndsm.graph.sentences import examples


def flipped(text, bit):
    index = bit // 8 % len(text)
    return text[:index] + chr(ord(text[index]) ^ 1 << bit % 8) + text[index + 1 :]


@given(st.dictionaries(st.integers(0, 500_000), st.integers(1, 2**32 - 1), max_size=20))
def test_a_row_of_counts_comes_back(row):
    columns = sorted(row)
    counts = [row[column] for column in columns]
    packed = codecs.pack_counts(np.array(columns, np.int32), np.array(counts, np.uint32))
    assert [part.tolist() for part in codecs.unpack_counts(packed)] == [columns, counts]


def test_the_bytes_of_a_record_are_fixed():
    sparse = codecs.pack_sparse(np.array([1, 258]), np.array([1, -2.0]))
    assert sparse.hex(" ", 4) == "01000000 02010000 0000803f 000000c0"
    assert [part.tolist() for part in codecs.unpack_sparse(sparse)] == [[1, 258], [1, -2]]
    assert codecs.pack_halves(np.array([[1, -2.0]])).hex() == "003c00c0"
    assert codecs.pack_record("12345", b"6789", 1) == "Njc4OQ=="
    assert codecs.pack_record("12345", b"6789", 2) == "Jjn0yzY3ODk="  # CRC-32's check value is cbf43926.


@given(st.binary(min_size=1, max_size=200), st.integers(0, 10**4))
def test_a_flipped_bit_never_gives_other_bytes(data, bit):
    text = codecs.pack_record("context/7", data, FORMAT)
    assert codecs.unpack_record("context/7", text, FORMAT) == data
    try:
        read = codecs.unpack_record("context/7", flipped(text, bit), FORMAT)
    except ValueError:
        return
    assert read == data  # Base64's last character has spare bits.


@pytest.mark.parametrize("text", ["", codecs.pack_record("context/8", b"data", FORMAT)])
def test_a_missing_record_or_another_words_is_refused(text):
    with pytest.raises(ValueError, match=r"missing|checksum"):
        codecs.unpack_record("context/7", text, FORMAT)


@given(st.sampled_from(["words", "layers", "blobs"]), st.integers(0, 1000))
def test_the_manifest_has_a_checksum(entry, bit):
    manifest = Manifest("id", {}, {}, words=30, layers={"context": {"depth": 200}}).finished({"lexicon": 1})
    properties = pack_manifest(manifest)
    assert unpack_manifest(properties) == manifest
    with pytest.raises(ValueError, match="checksum"):
        unpack_manifest(properties | {entry: flipped(properties[entry], bit)})


@pytest.fixture(params=["folder", "address"])
def first_release(request, format_1, monkeypatch):
    source, (_, password) = format_1.graph.connection.login()
    monkeypatch.setenv("NEO4J_PASSWORD", password)
    with ndsm.open(source if request.param == "address" else format_1.graph.connection.folder) as net:
        yield net


def test_a_network_of_format_1_opens_whole(first_release):
    """The expected values are those that the first release gave."""
    net, graph = first_release, first_release.graph
    assert (graph.manifest["format"], len(net.words), graph.manifest["corpus"]["tokens"]) == (1, 107, 4560)
    assert net.read("Guide dogs").words == ("guide dog",)
    digests = [hashlib.sha256(graph.records.blob(name)).hexdigest()[:4] for name in graph.manifest["blobs"]]
    assert " ".join(digests) == "8d3e e6da aa1a 307d 5295 481b d858 e580 6fd8 8f74 8824 4bd0 01cb"

    dog, cat, chisel = (graph.lexicon.ids[word] for word in ("dog", "cat", "chisel"))
    similarities = {
        name: layer.pairwise(np.array([dog]), np.array([cat]))[0] for name, layer in graph.layers.items()
    }
    assert similarities == pytest.approx(
        {"context": 0.980953, "association": 0.174277, "apsyn": 0.418896, "esa": 0.623924}, abs=2e-6
    )
    assert dict(net.neighbours("hammer", 2, layer="association")) == pytest.approx(
        {"tool": 0.452987, "break": 0.381776}, abs=2e-6
    )
    union = net.compare("wild horse", "young cow", layer="association", scheme="union", size=10, metric="M")
    assert union.score == pytest.approx(0.654073, abs=2e-6)

    pattern = net.relate("cat", "animal").patterns[0]
    assert (pattern.kind, pattern.times) == ("hyponymy", 4)
    assert pattern.sentence == "We saw animals such as horses, cats and goats."
    assert net.relations("cat")[0] == {
        "relation": "hypernym",
        "word": "animal",
        "probability": 0.983,
        "source": "corpus",
        "sense": "",
    }
    assert graph.usage["counts"][chisel] == 28
    assert examples(graph, [chisel]) == [
        ["We saw tools such as saws, axes and chisels.", "The old chisel splits the wood in the workshop."]
    ]
    assert codecs.unpack_abbreviations(graph.records.blob(Key.ABBREVIATIONS)) == {("GD", "guide dog"): 6}
