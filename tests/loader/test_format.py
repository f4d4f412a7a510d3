"""The stored format: its codecs, its checksums and its cache."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm.activation.edges import kinds_of
from ndsm.core.store import codecs
from ndsm.core.store.cache import Cache
from ndsm.core.store.manifest import Manifest, pack_manifest, unpack_manifest
from ndsm.core.store.senses import SenseIndex
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.graph.graph import Graph
from ndsm.graph.nearest import spreading_edges
from ndsm.graph.topology import links_of
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.relations.patterns import patterns_of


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
    assert codecs.pack_record("12345", b"6789") == "Jjn0yzY3ODk="  # CRC-32's check value is cbf43926.


@given(st.binary(min_size=1, max_size=200), st.integers(0, 10**4))
def test_a_flipped_bit_never_gives_other_bytes(data, bit):
    text = codecs.pack_record("context/7", data)
    assert codecs.unpack_record("context/7", text) == data
    try:
        read = codecs.unpack_record("context/7", flipped(text, bit))
    except ValueError:
        return
    assert read == data  # Base64's last character has spare bits.


@pytest.mark.parametrize("text", ["", codecs.pack_record("context/8", b"data")])
def test_a_missing_record_or_another_words_is_refused(text):
    with pytest.raises(ValueError, match=r"missing|checksum"):
        codecs.unpack_record("context/7", text)


@given(st.sampled_from(["words", "layers", "blobs"]), st.integers(0, 1000))
def test_the_manifest_has_a_checksum(entry, bit):
    manifest = Manifest("id", {}, {}, words=30, layers={"context": {"depth": 200}}).finished({"lexicon": 1})
    properties = pack_manifest(manifest)
    assert unpack_manifest(properties) == manifest
    with pytest.raises(ValueError, match="checksum"):
        unpack_manifest(properties | {entry: flipped(properties[entry], bit)})


def edges_of(offsets, targets, weights):
    return (
        np.repeat(np.arange(len(offsets) - 1), np.diff(offsets)).tolist(),
        targets.tolist(),
        weights.tolist(),
    )


@pytest.mark.parametrize("name", ["story", "complete"])
def test_a_builds_cache_holds_just_what_the_graph_does(request, name, tmp_path):
    graph = request.getfixturevalue(name).graph
    fresh = Graph(graph.connection, Cache(tmp_path, "empty"))
    for kind in kinds_of(fresh):
        spreading_edges(fresh, kind)
    for layer in fresh.layers.values():
        layer.load(np.arange(len(fresh.lexicon)))
        links_of(fresh, layer)
    if fresh.manifest["corpus"]:
        assert patterns_of(fresh) and fresh.usage
    if has_senses(fresh):
        inventory_of(fresh)
    names = [file.name for file in fresh.words.cache.folder.iterdir()]
    assert "encoder.profiles" in names
    for table in names:
        built, read = (each.table(table, dict) for each in (graph, fresh))
        if (
            table.endswith(".edges") and table.removesuffix(".edges") not in graph.layers
        ):  # These have no order.
            built, read = ({"sorted": sorted(zip(*edges_of(**each), strict=True))} for each in (built, read))
        if (
            table == "dictionary"
        ):  # The graph has no list of exceptions, but edges that give the same base forms.
            forms = [form for each in (built, read) for listed in each["irregular"] for form in listed]
            for each in (built, read):
                bases = Dictionary(SenseIndex(**each)).base_forms
                each["irregular"] = str([sorted(bases(form, pos)) for form in forms for pos in range(4)])
        assert built.keys() == read.keys(), table
        assert [key for key in read if not np.array_equal(built[key], read[key])] == [], table


@pytest.mark.parametrize(
    "damage", [lambda file: file.unlink(), lambda file: file.write_bytes(file.read_bytes()[:-9])]
)
def test_the_cache_may_be_deleted_or_damaged(tmp_path, damage):
    cache, table = Cache(tmp_path, 1), {"numbers": np.arange(99), "names": ["dog"]}
    cache.keep("table", table)
    damage(cache.folder / "table")
    assert cache.table("table", lambda: table) is table
    assert cache.table("table", dict)["names"] == ["dog"]


def test_another_state_of_the_graph_gets_none_of_the_cache(tmp_path):
    Cache(tmp_path, 1).keep("table", {"names": ["dog"]})
    assert Cache(tmp_path, 2).table("table", dict) == {}
    assert list(tmp_path.iterdir()) == [Cache(tmp_path, 2).folder]
