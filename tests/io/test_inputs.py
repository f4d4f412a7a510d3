"""Every kind of table and list argument, and a table given back with new columns."""

import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ndsm import InputError
from ndsm.core.io.files import read_toml, write_toml
from ndsm.core.io.inputs import as_list, open_table
from ndsm.io.extended import NewColumns
from ndsm.results.report import Report

WORDS = ["cat", None, "night bus"]
COLUMNS = {"id": [1, 2, 3], "term": WORDS}
PAIRS = [("cat", "dog"), ("car", "bus")]
PAIR_COLUMNS = {"prime": ["cat", "car"], "target": ["dog", "bus"], "n": [1, 2]}


@pytest.mark.parametrize(
    "source",
    [
        WORDS,
        np.array(WORDS),
        np.array(WORDS)[:, None],
        pd.Series(WORDS, index=[5, 6, 7]),
        pl.Series(WORDS),
        COLUMNS,
        pd.DataFrame(COLUMNS),
        pl.DataFrame(COLUMNS),
        pl.LazyFrame(COLUMNS),
        pl.DataFrame(COLUMNS).to_dicts(),
        Report(["word", "weight"], [(word, 0.5) for word in WORDS]),
    ],
    ids=lambda source: type(source).__name__,
)
def test_any_list(source):
    assert as_list(source) == ["cat", "night bus"]
    assert as_list(source, keep_blank=True) == ["cat", "", "night bus"]


@pytest.mark.parametrize(
    "source",
    [
        PAIRS,
        iter(PAIRS),
        np.array(PAIRS),
        pd.Series(PAIRS),
        PAIR_COLUMNS,
        pd.DataFrame(PAIR_COLUMNS),
        pl.DataFrame(PAIR_COLUMNS),
        Report(["word1", "word2"], PAIRS),
        "-",
    ],
    ids=lambda source: type(source).__name__,
)
def test_any_table(source, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"word1,word2\ncat,dog\ncar,bus\n")))
    with open_table(source) as table:
        first, second = table.text_columns()
        assert [(row.cells[first], row.cells[second]) for row in table.rows] == PAIRS


@pytest.mark.parametrize("source", [5, None, b"cat", {"a": ["x"], "b": []}, pd.DataFrame(PAIRS)])
def test_what_is_no_list_is_refused(source):
    with pytest.raises(InputError):
        as_list(source)


def with_lengths(source):
    def lengths(first, second):
        return [(len(a) + len(b), "") for a, b in zip(first, second, strict=True)]

    columns = NewColumns(("length", "note"), lengths, SimpleNamespace(), "Counting", {"model": "len"})
    with open_table(source) as table:
        return columns.added_to(table, table.text_columns()).to_frame()


def test_a_files_numbers_are_numbers_and_its_codes_are_text(tmp_path):
    (tmp_path / "t.csv").write_text(f"item;word1;word2;rt;mean\n001;5;{'x' * 500};512;8,5\n002;7;b;498;NA\n")
    frame = with_lengths(tmp_path / "t.csv")
    assert frame.drop(columns=["word2", "mean"]).values.tolist() == [
        ["001", "5", 512, 501, ""],
        ["002", "7", 498, 2, ""],
    ]
    assert (frame.rt.dtype, frame["mean"].dtype, frame["mean"].sum()) == (int, float, 8.5)
    assert frame.attrs == {"model": "len"}


def test_a_dataframe_keeps_its_index_and_types():
    given = pd.DataFrame(PAIR_COLUMNS, index=[4, 4]).astype({"n": "int8", "prime": "category"})
    pd.testing.assert_frame_equal(with_lengths(given).iloc[:, :3], given)
    assert with_lengths(pl.DataFrame(PAIR_COLUMNS).cast({"n": pl.Int8})).n.dtype == "int8"


def test_toml_is_read_back(tmp_path):
    table = {"labels": ['it\'s "so"'], "weights": {"a.b": 0.25}}
    write_toml(tmp_path / "m.toml", table, "One.\nTwo.")
    assert read_toml(tmp_path / "m.toml") == table
    assert (tmp_path / "m.toml").read_text().startswith("# One.\n# Two.\n\nlabels")
