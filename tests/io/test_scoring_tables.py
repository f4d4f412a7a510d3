"""Tables into and out of `score`."""

import csv
import io
import math
import re
import subprocess
import sys
from contextlib import redirect_stdout

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ndsm
from ndsm.cli import main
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
    assert list(scored.columns) == [
        "id",
        "prime",
        "target",
        "score",
        "unknown",
        "note",
        "percentile",
        "relation",
    ]
    assert scored.score["x"] == toy.score([("cat", "dog")]).score[0]
    assert math.isnan(scored.score["y"])
    assert "score" not in frame
    assert toy.score([]).empty
    with pytest.raises(ndsm.InputError, match="list of"):
        toy.score(["cat", "dog"])


def test_python_reads_a_table_in_the_given_encoding(toy, tmp_path):
    (tmp_path / "pairs.csv").write_text("word1,word2,item\ncat,dog,café\n", encoding="cp1252")
    assert toy.score(tmp_path / "pairs.csv", encoding="cp1252")["item"][0] == "café"


TEXTS = st.sampled_from(["cat", "dog", "qzx", "", "NA", "?", "cat " * 1001])
RATINGS = st.sampled_from(["1", "2.5", "", "n/a", "?", "unrated"])


@settings(max_examples=25)
@given(st.lists(st.none() | st.tuples(TEXTS, TEXTS, RATINGS), max_size=5), st.booleans())
def test_every_row_is_in_the_output_or_is_named(toy, tmp_path, rows, headed):
    rows = [*rows, ("car", "bus", "3")]
    lines = [",".join((f"row{n}", *row)) if row else ",,," for n, row in enumerate(rows, 1 + headed)]
    (tmp_path / "t.csv").write_text("\n".join(["id,word1,word2,rating"] * headed + lines))
    result = run("score", tmp_path / "t.csv", "--columns", "2,3", network=toy)
    given_back = [int(n) for n in re.findall(r"^row(\d+),", result.out, re.MULTILINE) if result.code == 0]
    named = [int(n) for said in re.findall(r"line ([\d, ]+)", result.err) for n in re.findall(r"\d+", said)]
    assert result.code == 0 and given_back == sorted(given_back)
    assert {*given_back, *named} >= set(range(1 + headed, len(rows) + 1 + headed))


def test_an_over_long_text_is_a_note_on_its_row(toy):
    scored = toy.score([("cat", "dog"), ("cat " * 1001, "dog"), ("cat", "x" * 10**6), ("car", "bus")])
    assert scored.score.notna().tolist() == [True, False, False, True]
    assert ["1,000 words" in note for note in scored.note] == [False, True, True, False]
    assert scored.attrs["model"] == toy.model().name


def test_standard_input_and_a_reader_that_stops_early(toy):
    command = [sys.executable, "-m", "ndsm", "score", "-", "-n", str(toy.graph.connection.folder)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        process.stdin.write("word1,word2\n" + "cat,dog\n" * 5000)
        process.stdin.close()
        assert process.stdout.readline().startswith("word1,word2,score")
        process.stdout.close()
        assert "ndsm:" not in (said := process.stderr.read()) and "Error" not in said
    assert process.returncode == 0


def test_no_control_character_reaches_a_terminal(toy, tmp_path, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    (path := tmp_path / "t.csv").write_text("word1,word2,\x1b[2J\ncat,dog\x1b[31m,\x9b\n")
    monkeypatch.setattr("sys.argv", ["ndsm", "score", str(path), "-n", str(toy.graph.connection.folder)])
    with redirect_stdout(Terminal()) as screen, pytest.raises(SystemExit):
        main()
    assert "cat,dog\\u001b[31m,\\u009b," in screen.getvalue()
    assert "cat,dog\x1b[31m,\x9b," in run("score", path, network=toy).out
    assert "word2, \\u001b[2J." in run("score", path, "--columns", "a,b", network=toy).err
