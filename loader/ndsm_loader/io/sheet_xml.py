"""A workbook's sheet as XML, for what openpyxl cannot do: see merged cells cheaply, and add rows harmlessly.

Saving through openpyxl would drop charts, pictures and formulas' stored values. Here only the sheet's own
part of the archive changes, and every other part is copied.
"""

import io
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ndsm_loader.errors import InputError, NdsmError, check_range
from ndsm_loader.io.files import draft_of
from ndsm_loader.messages import CONTROLS

MAX_UNPACKED_BYTES = 500_000_000
EXCEL_ROWS, EXCEL_CELL_CHARACTERS = 1_048_576, 32_767
MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"


@contextmanager
def open_archive(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
            check_range(f"The bytes of {path}, unpacked,", unpacked, 0, MAX_UNPACKED_BYTES)
            yield archive
    except NdsmError:
        raise
    except Exception as error:  # A damaged workbook can raise nearly anything, from zipfile up.
        cause = getattr(error, "strerror", None) or f"it is damaged, or it is no .xlsx file ({error!s:.100})"
        raise InputError(f"Cannot read {path} as a workbook: {cause}.") from error


def sheet_part(archive: ZipFile, title: str) -> str:
    """Where the archive keeps a sheet."""
    sheets = _xml(archive, "xl/workbook.xml").iter(f"{MAIN}sheet")
    key = next(sheet.get(RELATIONSHIP) for sheet in sheets if sheet.get("name") == title)
    links = _xml(archive, "xl/_rels/workbook.xml.rels")
    target = next(link.get("Target") for link in links if link.get("Id") == key)
    return posixpath.normpath(posixpath.join("xl", target)).lstrip("/")


def _xml(archive: ZipFile, part: str) -> Any:
    from lxml import etree

    return etree.fromstring(archive.read(part))


@dataclass(frozen=True)
class Sheet:
    """The part of a workbook's archive that holds a table."""

    part: str

    def marks(self, archive: ZipFile) -> tuple[list[str], dict[tuple[int, int], str]]:
        """What openpyxl's values do not show: the merged ranges, and the formulas with no stored value."""
        from lxml import etree

        merged, formulas, line = [], {}, 0
        with archive.open(self.part) as file:
            for _, element in etree.iterparse(file, tag=(f"{MAIN}row", f"{MAIN}mergeCell")):
                if element.get("ref"):
                    merged.append(element.get("ref"))
                    continue
                line = int(element.get("r", line + 1))
                for place, cell in (
                    _cells_of(element).items() if element.find(f"*/{MAIN}f") is not None else ()
                ):
                    formula, value = cell.findtext(f"{MAIN}f"), cell.findtext(f"{MAIN}v")
                    if formula is not None and not value and (value is None or cell.get("t") != "str"):
                        formulas[line, place] = f"={formula}"
                element.clear()
        return merged, formulas

    def append(self, path: Path, added: Sequence[Sequence[str]]) -> None:
        """Add rows under the last that is used. All else stays."""
        from lxml import etree

        with open_archive(path) as old:
            root = _xml(old, self.part)
            _append(root, added)
            edited = etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)
            with ZipFile(packed := io.BytesIO(), "w") as new:
                for part in old.infolist():
                    new.writestr(part, edited if part.filename == self.part else old.read(part))
        with draft_of(path) as draft:
            draft.write_bytes(packed.getvalue())


def _cells_of(row: Any) -> dict[int, Any]:
    """A row's cells by place. One with no reference follows the one before."""
    from openpyxl.utils import coordinate_to_tuple

    cells, column = {}, 0
    for cell in row.iter(f"{MAIN}c"):
        column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
        cells[column - 1] = cell
    return cells


def _append(root: Any, added: Sequence[Sequence[str]]) -> None:
    from openpyxl.utils import get_column_letter, range_boundaries
    from openpyxl.worksheet.cell_range import CellRange

    data = root.find(f"{MAIN}sheetData")
    rows, line = {}, 0
    for row in data.iter(f"{MAIN}row"):
        line = int(row.get("r", line + 1))
        rows[line] = row
    used = [
        line for line, row in rows.items() if any(map(len, row))
    ]  # A cell that is only formatted is bare.
    last = max(used + [range_boundaries(merged.get("ref"))[3] for merged in root.iter(f"{MAIN}mergeCell")])
    check_range("The number of rows in a workbook", last + len(added), 1, EXCEL_ROWS)
    extent = root.find(f"{MAIN}dimension")
    for line, values in enumerate(added, last + 1):
        row = rows.setdefault(line, data.makeelement(f"{MAIN}row", r=str(line)))
        row.attrib.pop("spans", None)
        cells = _cells_of(row)
        for place, value in ((place, value) for place, value in enumerate(values) if value):
            cell = cells.setdefault(place, row.makeelement(f"{MAIN}c"))
            cell.set("r", f"{get_column_letter(place + 1)}{line}")
            _set(cell, value)
            if extent is not None:
                extent.set("ref", CellRange(extent.get("ref")).union(CellRange(cell.get("r"))).coord)
        row[:] = [cells[place] for place in sorted(cells)]
    data[:] = [rows[line] for line in sorted(rows)]


def _set(cell: Any, value: str) -> None:
    """Put text in an empty cell, and leave its style."""
    from lxml.etree import SubElement

    cell.set("t", "inlineStr")
    text = SubElement(SubElement(cell, f"{MAIN}is"), f"{MAIN}t")
    text.text = storable(value)
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def storable(text: str) -> str:
    check_range("The number of characters in a workbook's cell", len(text), 0, EXCEL_CELL_CHARACTERS)
    return CONTROLS.sub(" ", text)
