import bz2
import gzip
import struct

import numpy as np
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.measures.nearest import cosines, nearest
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.sources import vocabulary as sources
from samples import CLEAN, as_text

TEXT = as_text(CLEAN).encode()


def binary(vectors, end=b""):
    rows = (word.encode() + b" " + struct.pack(f"<{len(row)}f", *row) + end for word, row in vectors.items())
    return b"%d %d\n" % (len(vectors), len(next(iter(vectors.values())))) + b"".join(rows)


@pytest.fixture
def read(tmp_path):
    def read(data, name="v.txt", limit=100):
        (tmp_path / name).write_bytes(data)
        lexicon, vectors, notes = sources.first_words(tmp_path / name, Normaliser(), limit)
        return dict(zip(lexicon.names, vectors.tolist(), strict=True)), " ".join(notes)

    return read


SAME = {
    "v.txt": TEXT,
    "glove.txt": as_text(CLEAN, header=False).encode(),
    "windows.vec": b"\xef\xbb\xbf" + TEXT.replace(b"\n", b" \r\n"),
    "tabs.txt": TEXT.replace(b" ", b"\t"),
    "gaps.txt": b"\n" + TEXT.replace(b"\n", b"\n\n"),
    "newline.bin": binary(CLEAN, b"\n"),
    "packed.bin": binary(CLEAN),
    "misnamed.txt": binary(CLEAN),
    "v.txt.gz": gzip.compress(TEXT),
    "v.bin.bz2": bz2.compress(binary(CLEAN)),
    "v.vec.zst": zstandard.compress(TEXT),
}


@pytest.mark.parametrize("name", SAME)
def test_every_format_gives_the_same_vectors(read, name):
    assert read(SAME[name], name) == ({word: pytest.approx(row) for word, row in CLEAN.items()}, "")


@pytest.mark.parametrize("header", [True, False])
def test_words_may_hold_spaces_and_numbers(read, header):
    vectors = CLEAN | {"night bus": [1, 2, 3], "route 66": [0, 6, 8], "1984": [1, 1, 1]}
    assert list(read(as_text(vectors, header).encode())[0]) == list(vectors)


def test_faulty_entries_are_left_out_by_name(read):
    words, notes = read(
        TEXT.replace(b"4 3", b"9 3") + b"caf\xc3 1 1 0\ncaf 0 1 0\nblank 0 0 0\nbad nan 1 0\ncat 5 5 5\n"
    )
    assert list(words) == [*CLEAN, "caf"]
    assert (words["caf"], words["cat"][0]) == ([0, 1, 0], 1)
    assert all(part in notes for part in ("line 6", "(blank)", "(bad)", "line 10 (cat)"))


def test_the_words_past_the_limit_are_reported(read):
    words, notes = read(TEXT, limit=3)
    assert list(words) == ["cat", "dog", "car"]
    assert "left out the other 1" in notes


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (TEXT.replace(b"car 0 0.2 1", b"car 0.5"), "line 4"),
        (TEXT.replace(b"car 0 0.2 1", b"car 0.1 0 0.2 1"), "line 4"),
        (TEXT.replace(b"car 0 0.2 1", b"car 0 0.2 1 1"), "line 4"),
        (TEXT.replace(b"0.2", b"x"), "line 4: 'x' is not a number"),
        (TEXT.replace(b"4 3", b"3 3"), "says 3 words, and there are 4"),
        (TEXT.replace(b"4 3", b"4 2"), "line 3"),
        (binary(CLEAN)[:-3], "cut short"),
        (gzip.compress(TEXT, mtime=0)[:-12], "Cannot read"),
        (b"", "empty"),
        (b"\x80\x04pickle", "saved model"),
        (b"just some prose\n", "line 1"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@given(st.binary(max_size=40), st.integers(0, len(TEXT)), st.sampled_from([TEXT, binary(CLEAN)]))
def test_any_damage_gives_vectors_or_a_clear_error(read, junk, place, data):
    try:
        words, _ = read(data[:place] + junk + data[place + len(junk) // 2 :])
    except InputError as error:
        assert "v.txt" in str(error)
    else:
        assert np.isfinite(list(words.values())).all()


def test_a_corpus_takes_its_words_vectors_in_any_case(tmp_path):
    (tmp_path / "v").write_text("Cat 1 0\ncat 2 0\nDog 0 3\nNew_York 1 1\nother 4 4\n")
    lexicon = Lexicon(Normaliser(), ["cat", "dog", "new york", "cow"], [0] * 4)
    vectors, notes = sources.for_words(tmp_path / "v", lexicon)
    assert vectors.tolist() == [[2, 0], [0, 3], [1, 1], [0, 0]]
    assert "lacks 1" in notes[0]


@given(st.integers(0, 10**6), st.integers(1, 12), st.integers(2, 30))
def test_nearest_equals_a_full_sort(seed, depth, words):
    rng = np.random.default_rng(seed)
    similarity, alphabetical = (
        rng.integers(-2, 5, (words, words)).astype(np.float32) / 4,
        rng.permutation(words),
    )
    found = nearest(((np.arange(words), row) for row in similarity), alphabetical, depth)
    lists = [
        sorted((x for x in range(words) if x != w and row[x] > 0), key=lambda x: (-row[x], alphabetical[x]))
        for w, row in enumerate(similarity)
    ]
    assert [[x for x in row if x >= 0] for row in found.ids.tolist()] == [row[:depth] for row in lists]
    assert found.cut == any(len(row) > depth for row in lists)


def test_cosines_come_in_blocks(monkeypatch):
    monkeypatch.setattr("ndsm.core.measures.nearest.COSINES_PER_BLOCK", 8)
    rows = [row.copy() for _, row in cosines(np.array(list(CLEAN.values()), np.float32))]
    assert rows[0][1] == pytest.approx(0.9754, abs=1e-4)
    assert np.allclose(rows, np.transpose(rows))
