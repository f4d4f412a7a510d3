"""Searching a list."""

import tracemalloc

import pandas as pd

from samples import run


def test_search_finds_what_scoring_every_pair_would(english, tmp_path):
    glossary = [*english.words[300:700], "heart attack", "stock exchange", "qzx", "=1+1"]
    for text in ("share market", "cardiac arrest"):
        every = english.score([(text, entry) for entry in glossary]).nlargest(3, "score")
        assert [
            row["match"] for row in english.search(text, glossary, top=3, model="fused")
        ] == every.text2.tolist()
    (tmp_path / "in.txt").write_text("\n".join(glossary))
    (tmp_path / "for.txt").write_text("heart attacks\nzzqx\n")
    result = run(
        "search",
        "--for",
        tmp_path / "for.txt",
        "--in",
        tmp_path / "in.txt",
        "--top",
        1,
        "--model",
        "network",
        "--json",
        network=english,
    )
    assert [(row["match"], row["unknown"]) for row in result.json()] == [
        ("heart attack", ""),
        (None, "zzqx"),
    ]
    assert "'qzx'" in result.err


def test_every_text_has_a_row(toy, tmp_path):
    texts = ["cat", "", "cat " * 1001, "bus"]
    (tmp_path / "in.txt").write_text("dog\ncar\n" + "bus " * 1001)
    (tmp_path / "for.txt").write_text("\n".join(texts))
    (tmp_path / "for.csv").write_text("\n".join(["term", *texts]))
    for name in ("for.txt", "for.csv"):
        result = run(
            "search", "--for", tmp_path / name, "--in", tmp_path / "in.txt", "--top", 1, "--json", network=toy
        )
        assert [row["match"] for row in result.json()] == ["dog", None, None, "car"]
        assert all(row["note"] for row in result.json()[1:3]) and "1 too long" in result.err


def test_dataframes_are_read_as_their_texts(toy):
    found = toy.search(
        pd.DataFrame({"term": ["cat", None]}), pd.DataFrame({"id": [1, 2], "x": ["car", "dog"]})
    )
    assert found["match"] == ["dog", "car", None]
    assert list(found[1:]) == list(found)[1:] and found.to_frame().attrs["model"] == "term matcher"


def test_memory_does_not_grow_with_the_vectors_of_the_list(english):
    words = english.words[300:500]
    entries = [*(f"{a} {b}" for a in words for b in words), "market " * 900, "stock exchange"]
    english.search("stock exchange", entries[:200], model="network")
    tracemalloc.start()
    found = english.search("stock exchange", entries, model="network", top=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found["match"] == ["stock exchange"] and peak < len(entries) * 384 * 4 / 2
