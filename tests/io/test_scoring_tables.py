"""Tables into and out of `score`."""

import csv
import io
import math

import pandas as pd
import pytest

import ndsm
from samples import run


def scores(toy, tmp_path, text, *options):
    (tmp_path / "pairs.csv").write_text(text, encoding="utf-8")
    return list(csv.DictReader(io.StringIO(run("score", tmp_path / "pairs.csv", *options, network=toy).out)))


def test_no_answer_is_an_empty_cell(toy, tmp_path):
    rows = scores(toy, tmp_path, "word1,word2\nqzx,qzx\ncat qzx,cat\nqzx,dog\ncat,\nnull,NA\ncat,dog\n")
    assert [bool(row["score"]) for row in rows] == [False] * 5 + [True]
    assert [row["unknown"] for row in rows] == ["qzx", "qzx", "qzx", "", "null NA", ""]
    assert all(row["note"] for row in rows[:5])


def test_score_keeps_the_users_columns(toy, tmp_path):
    rows = scores(toy, tmp_path, "Item;Prime;Target;score\n001;CAT;dog;-7\n002;=1+1;Car ;8\n")
    assert [(row["Item"], row["Prime"], row["score"]) for row in rows] == [
        ("001", "CAT", "-7"),
        ("002", "'=1+1", "8"),
    ]
    assert float(rows[0]["ndsm_score"]) == pytest.approx(toy.compare("cat", "dog").score)


def test_score_from_python(toy):
    frame = pd.DataFrame({"id": [7, 8], "prime": ["cat", None], "target": ["dog", "bus"]}, index=["x", "y"])
    scored = toy.score(frame)
    assert list(scored.columns) == ["id", "prime", "target", "score", "unknown", "note", "percentile"]
    assert scored.score["x"] == toy.score([("cat", "dog")]).score[0]
    assert math.isnan(scored.score["y"])
    assert "score" not in frame
    assert toy.score([]).empty
    with pytest.raises(ndsm.InputError, match="list of"):
        toy.score(["cat", "dog"])


def test_python_reads_a_table_in_the_given_encoding(toy, tmp_path):
    (tmp_path / "pairs.csv").write_text("word1,word2,item\ncat,dog,café\n", encoding="cp1252")
    assert toy.score(tmp_path / "pairs.csv", encoding="cp1252")["item"][0] == "café"
