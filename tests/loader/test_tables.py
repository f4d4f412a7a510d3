import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.io.inputs import as_list
from ndsm.core.io.tables import read_table
from ndsm.io.sheets import write_csv

PAIRS = [("cat", "dog"), ("car", "bus"), ("cat", "bus")]


@pytest.fixture
def pairs(tmp_path):
    def pairs(text, columns=None, encoding="utf-8"):
        (tmp_path / "t.csv").write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        with read_table(tmp_path / "t.csv", encoding) as table:
            first, second = table.text_columns(columns)
            return [(row.cells[first], row.cells[second]) for row in table.rows]

    return pairs


@pytest.mark.parametrize(
    "text",
    [
        "word1,word2\ncat,dog\ncar,bus\ncat,bus\n",
        "cat\tdog\ncar\tbus\ncat\tbus",
        "\ufeffMy study, list 2;;\r\n;;\r\nItem;Prime;Target\r\n001;cat;dog\r\n002;car;bus\r\n;;\r\n003;cat;bus\r\n",
        "My study, list 2\nWORD 1,Word_2\ncat,dog\ncar,bus\ncat,bus\n",
        "sep=;\nleft;right;mean\ncat;dog;8,5\ncar;bus;9,25\ncat;bus;1,0\n",
        "cat;dog;8,5\ncar;bus;9,25\ncat;bus;1,0\n",
        "Title\n\nleft|right|n\ncat|dog|1\ncar|bus|2\ncat|bus|3\n",
        ",left,right\n0,cat,dog\n1,car,bus\n2,cat,bus\n",
        "cat dog 1.5\ncar bus 2\ncat bus 3\n",
        'word1, word2,,\n"cat", "dog",,\ncar,bus\ncat,bus,,\n',
        "word1,word2\rcat,dog\rcar,bus\rcat,bus\r",
        *(f"cat,dog,{mark}\ncar,bus,2\ncat,bus,3\n" for mark in ("n/a", "?", "-", "#N/A", "NONE", "−1")),
        "cat,dog,\ncar,bus,2\ncat,bus,3\n",
    ],
)
def test_a_table_as_people_save_it(pairs, text):
    assert pairs(text) == PAIRS


def test_a_missing_header_is_said(pairs, caplog):
    pairs("cat,dog\ncar,bus\n")
    assert "first row is read as data" in caplog.text


def test_a_guessed_header_is_said(pairs, caplog):
    assert pairs("cat,dog,unrated\ncar,bus,2\n") == [("car", "bus")]
    assert "line 1 is read as the header (cat, dog, unrated)" in caplog.text
    assert len(pairs("cat,dog,unrated\ncar,bus,2\na,b,3\nc,d,unrated\ne,f,1\n")) == 5


def test_a_huge_cell_is_refused_at_its_line(pairs):
    with pytest.raises(InputError, match="line 3: a line may have 20,000,000 characters"):
        pairs("word1,word2\na,b\nc," + "d" * 20_000_000)


def test_cells_stay_as_written(pairs):
    assert pairs("word1,word2\nnull,NA\ncat,\n007,1e5\n") == [("null", "NA"), ("cat", ""), ("007", "1e5")]
    assert pairs('text1\ttext2\n"Hi" he said\tok\n') == [('"Hi" he said', "ok")]
    assert pairs("word1,word2\ncafé,thé\n", encoding="cp1252") == [("café", "thé")]


@pytest.mark.parametrize("filler", [0, 400])
@pytest.mark.parametrize("stray", ['"', '"never closed', '"Hi" he said', '"Yes," he said, "and'])
def test_stray_quotation_marks_between_tabs_are_text(pairs, stray, filler):
    rows = [*[("cat", "dog")] * filler, ("quote", stray), ("car", "bus"), ("inch", stray), ("sun", "moon")]
    assert pairs("".join(f"{first}\t{second}\n" for first, second in [("cue", "response"), *rows])) == rows


def test_marks_in_two_cells_between_tabs_do_not_join_rows(pairs):
    rows = [*[("cat", "dog")] * 400, ('Yes," he said.', '"Yes, he said.'), ("car", "bus"), ("a", 'an inch"')]
    assert pairs("".join(f"{first}\t{second}\n" for first, second in [("text1", "text2"), *rows])) == rows


def test_a_column_of_row_numbers_is_not_the_first_of_a_pair(pairs):
    with pytest.raises(InputError, match="second column of texts"):
        pairs("item,word2\n1,cat\n2,dog\n")


def test_a_quoted_cell_far_down_a_tab_separated_file_is_one_cell(pairs):
    text = "text1\ttext2\n" + "cat\tdog\n" * 400 + 'poem\t"Roses are ""red""\nand so on"\n'
    assert pairs(text)[400:] == [("poem", 'Roses are "red"\nand so on')]


def test_rows_that_lone_marks_join_between_commas_are_named(pairs, caplog):
    pairs('cue,response\nquote,"\ncar,bus\ninch,"\n')
    assert "line 2: quotation marks join" in caplog.text


def test_a_long_cell_is_read_without_changing_the_process(pairs):
    assert pairs(f'text1,text2\na,"{"b" * 200_000}"\n') == [("a", "b" * 200_000)]
    assert csv.field_size_limit() == 131_072


@pytest.mark.parametrize("header", ["from,to", "Source,Target", "V1,V2", "mot 1,mot 2"])
def test_the_header_of_an_edge_list_is_no_pair(pairs, header):
    assert pairs(f"{header}\ncat,dog\ncar,bus\ncat,bus\n") == PAIRS


def test_columns_that_no_usual_name_points_to_are_named(pairs, caplog):
    assert pairs("code,left,right,n\np1,cat,dog,7\n") == [("cat", "dog")]
    assert "the texts are read from left, right" in caplog.text


def test_columns_by_name_or_number(pairs):
    text = "a,b,c,n\nx,y,z,1\n"
    assert pairs(text, "C,a") == pairs(text, "3,1") == [("z", "x")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y,z\np,q,r\n", "`columns` two names"),
        ("word1,word2\na,b\nc,d\ne,f,g\n", "line 4"),
        ('word1,word2\na,b\n"c,d\ne,f\n', "line 3"),
        ("cat\ndog\n", "second column"),
        ("\n\n", "empty"),
        ("word1,word2\ncafé,x\n".encode("cp1252"), "`encoding`"),
    ],
)
def test_an_ambiguous_table_names_the_cause(pairs, text, message):
    with pytest.raises(InputError, match=message):
        pairs(text)


CELLS = st.text(st.sampled_from("ab1=+-@'\",;\t\r\né"), min_size=1, max_size=6).filter(str.strip)


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=6))
def test_what_ndsm_writes_it_reads_back_and_no_cell_is_a_formula(pairs, rows):
    file = io.StringIO()
    write_csv(file, ["word1", "word2"], rows)
    assert pairs(file.getvalue()) == rows
    assert not any(line.startswith(("=", "@")) for line in file.getvalue().split("\n")[:2])


def test_a_list_is_lines_or_a_column(tmp_path):
    (tmp_path / "a.txt").write_text("heart attack\n\nBaker's cyst, left\n")
    (tmp_path / "b.csv").write_text('id,Term\n1,heart attack\n2,"Baker\'s cyst, left"\n')
    (tmp_path / "c.csv").write_text('# From the clinic\nterm\nheart attack\n"Baker\'s cyst, left"\n')
    for name in ("a.txt", "b.csv", "c.csv"):
        assert as_list(tmp_path / name) == ["heart attack", "Baker's cyst, left"]


def amounts(tmp_path, separator, cells):
    (tmp_path / "t.csv").write_text("".join(f"cue{separator}{cell}\n" for cell in ["count", *cells]))
    with read_table(tmp_path / "t.csv", names=["cue"]) as table:
        return [table.amount(row, 1) for row in table.rows]


@pytest.mark.parametrize(
    ("separator", "cells", "right"),
    [
        (",", ["1.500", "250"], [1.5, 250]),
        (";", ["1,500", "2", "0,5"], [1.5, 2, 0.5]),
        (";", ["1,125", "2,500"], [1.125, 2.5]),
    ],
)
def test_three_decimals_are_told_from_thousands(tmp_path, separator, cells, right):
    assert amounts(tmp_path, separator, cells) == right


@pytest.mark.parametrize(
    ("separator", "cell", "cause"),
    [
        (",", '"1,500"', "thousands"),
        (";", "1.500", "thousands"),
        (",", "1e999", "in size"),
        (",", "1e9999", "not a number"),
    ],
)
def test_a_doubtful_or_vast_amount_is_refused(tmp_path, separator, cell, cause):
    with pytest.raises(InputError, match=f"line 4.*{cause}"):
        amounts(tmp_path, separator, ["250", "7", cell])
