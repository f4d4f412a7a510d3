"""Writing over a user's file."""

import errno
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation

from ndsm import InputError, NdsmError
from ndsm.core.io.editing import append_rows
from ndsm.core.io.files import draft_of, write_whole
from ndsm.core.io.tables import read_table
from ndsm.io import sheets

HEADER = ["term", "other", "decision"]
CELLS = st.text(st.sampled_from("ab1=@'\",;\t\r\né"), max_size=5).map(lambda text: text + "z")
ROWS = st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1, max_size=4)
ENCODINGS = [("utf-8", "utf-8", ""), ("utf-8", "utf-8", "\ufeff"), ("cp1252", "cp1252", "")]
ENCODINGS += [("utf-16", codec, "\ufeff") for codec in ("utf-16-le", "utf-16-be")]


def read(path, encoding="utf-8"):
    with read_table(path, encoding, ["decision"]) as table:
        return table, list(table.rows)


@given(
    old=ROWS,
    new=ROWS,
    separator=st.sampled_from(",;\t|"),
    line_end=st.sampled_from(["\n", "\r\n", "\r"]),
    encodings=st.sampled_from(ENCODINGS),
    title=st.sampled_from([[], ["My sheet, v2", ""]]),
    ending=st.integers(0, 2),
)
def test_a_rewrite_changes_nothing_that_the_user_wrote(
    tmp_path, old, new, separator, line_end, encodings, title, ending
):
    path, (encoding, codec, mark) = tmp_path / "t.csv", encodings
    lines = [separator.join('"{}"'.format(cell.replace('"', '""')) for cell in row) for row in old]
    text = mark + line_end.join([*title, separator.join(HEADER), *lines]) + line_end * ending
    path.write_bytes(before := text.encode(codec))
    table, rows = read(path, encoding)
    append_rows(path, table, (dict(zip(HEADER, row, strict=True)) for row in new))
    assert path.read_bytes().startswith(before)
    assert path.read_bytes().endswith(line_end.encode(codec))
    assert [row.cells for row in read(path, encoding)[1]] == [row.cells for row in rows] + new


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def review_workbook(path, rows):
    book = Workbook()
    book.active.title = "Notes"
    book.active.append(["To do", 3])
    sheet = book.create_sheet("Prüfung")
    for row in (["Review"], [*HEADER, "length"], *rows):
        sheet.append(row)
    sheet.merge_cells("A1:D1")
    sheet["D3"] = "=LEN(A3)"
    sheet["A3"].comment = Comment("ask", "me")
    sheet["B3"].hyperlink = "https://example.org/"
    for cell in ("A3", f"B{len(rows) + 3}", "XFD1048576"):
        sheet[cell].fill = PatternFill("solid", fgColor="FFFF00")
    choices = DataValidation("list", formula1='"accept,reject"')
    choices.add("C3:C99")
    sheet.add_data_validation(choices)
    book.save(path)


def test_a_workbook_only_gains_rows(tmp_path, caplog):
    path = tmp_path / "t.xlsx"
    review_workbook(path, [["dog", "animal", "accept"]])
    append_rows(path, read(path)[0], [{"term": "=1+1", "other": " <a&b> "}, {"term": "007"}])
    assert "no stored values until you save it" in caplog.text
    assert list(load_workbook(path)["Notes"].values) == [("To do", 3)]
    sheet = load_workbook(path)["Prüfung"]
    assert [[cell.value for cell in row] for row in sheet["A3:D5"]] == [
        ["dog", "animal", "accept", "=LEN(A3)"],
        ["=1+1", " <a&b> ", None, None],
        ["007", None, None, None],
    ]
    assert (sheet["A4"].data_type, sheet["A3"].comment.text) == ("s", "ask")
    assert sheet["B3"].hyperlink.target == "https://example.org/"
    assert sheet["A3"].fill.fgColor.rgb == sheet["B4"].fill.fgColor.rgb == "00FFFF00"
    assert [str(rule.sqref) for rule in sheet.data_validations.dataValidation] == ["C3:C99"]
    assert list(map(str, sheet.merged_cells.ranges)) == ["A1:D1"]


def test_a_workbook_with_a_chart_is_left_as_it_is(tmp_path):
    book = load_workbook(path := workbook(tmp_path / "t.xlsx", [HEADER, ["dog", "animal", 1]]))
    chart = BarChart()
    chart.add_data(Reference(book.active, 3, 2))
    book.active.add_chart(chart)
    book.save(path)
    before = path.read_bytes()
    with pytest.raises(InputError, match="its charts would be lost"):
        append_rows(path, read(path)[0], [{"term": "cat"}])
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "markup", "cause"),
    [
        ("xl/drawings/drawing1.xml", "<xdr:wsDr><xdr:pic></xdr:pic></xdr:wsDr>", "pictures"),
        ("xl/threadedComments/threadedComment1.xml", '<threadedComment ref="A2"/>', "threaded comments"),
    ],
)
def test_a_workbook_that_would_lose_a_part_is_refused(tmp_path, name, markup, cause):
    path = workbook(tmp_path / "t.xlsx", [HEADER, ["dog", "animal", "accept"]])
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(name, markup)
    with pytest.raises(InputError, match=f"its {cause}"):
        append_rows(path, read(path)[0], [{"term": "cat"}])


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_a_file_keeps_its_mode_and_its_links(tmp_path, name, link):
    real, other = tmp_path / f"real-{name}", tmp_path / name
    real.write_text("old text that is longer than the new")
    real.chmod(0o640)
    getattr(other, link)(real)
    sheets.save(other, HEADER, [["a", "b", "c"]])
    assert other.samefile(real) and real.stat().st_mode & 0o777 == 0o640
    assert [row.cells for row in read(real)[1]] == [["a", "b", "c"]]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.fixture
def linked(tmp_path):
    """A file with a second name, which has to be written in place."""
    (tmp_path / "review.csv").write_text("a week of decisions")
    (tmp_path / "link.csv").hardlink_to(tmp_path / "review.csv")
    return tmp_path / "review.csv"


def test_a_disk_that_fills_up_leaves_a_linked_file_as_it_was(linked):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    try:
        with pytest.raises(NdsmError, match=r"Cannot write .*review\.csv"), draft_of(linked) as draft:
            draft.write_bytes(bytes(2**24))
            resource.setrlimit(resource.RLIMIT_FSIZE, (2**23, limits[1]))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert linked.read_text() == "a week of decisions" and len(list(linked.parent.iterdir())) == 2


def test_a_write_that_fails_half_way_keeps_the_whole_new_file(linked, monkeypatch):
    def fail(source, target):
        target.write(source.read(3))
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", fail)
    with pytest.raises(NdsmError, match=r"review-recovered-\w+\.csv is whole"):
        write_whole(linked, "more decisions")
    assert [path.read_text() for path in linked.parent.glob("review-recovered-*")] == ["more decisions"]


def test_a_failed_write_names_the_file_and_loses_nothing(tmp_path):
    path = tmp_path / "t.csv"
    write_whole(path, "term,other,decision\n")
    with pytest.raises(NdsmError, match=r"t\.csv: No space"), draft_of(path) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    with pytest.raises(InputError, match=r"t\.csv: its encoding has no 'β'"):
        append_rows(path, read(path, "cp1252")[0], [{"term": "β blocker"}])
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == "term,other,decision\n"


def workbook(path, rows, merged=()):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_merged_cells_hold_their_value(tmp_path):
    rows = [["Study"], ["prime", "target"], ["cat", "dog"], [None, "mouse"], [None, "milk"], [None, "bus"]]
    table, read_rows = read(workbook(tmp_path / "t.xlsx", rows, ["A1:B1", "A3:A5"]))
    assert table.header == ["prime", "target"]
    assert [row.cells[0] for row in read_rows] == ["cat", "cat", "cat", ""]


def test_a_formula_with_no_value_is_never_read_as_blank(tmp_path):
    table, rows = read(workbook(tmp_path / "t.xlsx", [["word1", "word2", "both"], ["a", "b", "=A2&B2"]]))
    assert (table.text_columns(), rows[0].cells) == ([0, 1], ["a", "b", "=A2&B2"])
    with pytest.raises(InputError, match="line 2: both is a formula with no stored value"):
        table.text_columns("word1,both")


@settings(max_examples=30)
@given(st.data())
def test_a_damaged_workbook_is_named(tmp_path, data):
    path = tmp_path / "t.xlsx"
    whole = parts(workbook(path, [HEADER, ["a", "b", "c"]]))
    broken = data.draw(st.sampled_from(["xl/worksheets/sheet1.xml", "xl/workbook.xml", "xl/styles.xml"]))
    whole[broken] = whole[broken][: data.draw(st.integers(0, 400))]
    with zipfile.ZipFile(path, "w") as archive:
        for name, part in whole.items():
            archive.writestr(name, part)
    with pytest.raises(InputError, match=r"Cannot read .*t\.xlsx as a workbook"):
        read(path)


def test_merged_cells_that_overlap_are_refused(tmp_path):
    book = Workbook()
    for _ in range(6):
        book.active.append(["cat", "dog"])
    for last in range(3, 7):
        book.active.merged_cells.ranges.add(CellRange(f"A1:A{last}"))
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="overlap"):
        read(tmp_path / "a.xlsx")
