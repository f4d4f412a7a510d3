"""Reads a graph from a table: an adjacency matrix, or a list of edges.

A node may be named anything, a number too, so the usual signs of a header mislead here.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, dropwhile
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ndsm.core.errors import InputError
from ndsm.core.io.cells import MISSING, Row, is_number
from ndsm.core.io.columns import Role
from ndsm.core.io.delimited import SPACES
from ndsm.core.io.tables import Table, plain_name, read_table
from ndsm.core.messages import first_few

ENDS = Role("edges' ends", ("from to", "source target", "node1 node2", "word1 word2", "v1 v2"), width=2)
WEIGHTS = Role("weights", ("weight", "weights", "strength", "value", "v3"), numeric=True, required=False)
TYPES = Role("types", ("type",), required=False)
DIRECTIONS = {"directed": True, "undirected": False}
EDGE_COLUMNS = 3
"""An edge list with no header has two ends and perhaps a weight."""
_QUOTED_OR_BARE = re.compile(r'"([^"]*)"|(\S+)')


class Listed(NamedTuple):
    """A graph as its file lists it. `layout` is for a note, and `directed` is None if the file does not say."""

    nodes: Iterable[str]
    edges: list[tuple[str, str, float]]
    layout: str
    directed: bool | None = None
    is_symmetric_matrix: bool = False


def read_graph_table(path: Path, encoding: str) -> Listed:
    with read_table(path, encoding, headerless=True, ragged=True, raw=True) as table:
        rows = _even_rows(table)
        table = replace(table, header=table.header[: len(rows[0].cells)], sample=rows, rows=iter(rows))
        return _matrix(table) or _edge_list(_headed(table) if _has_header(rows) else table)


def _even_rows(table: Table) -> list[Row]:
    """The rows under any title or comment, all of one width. R's write.table leaves out the first row's first cell."""
    rows = [Row(line, [normalize("NFC", cell.strip()) for cell in cells]) for line, cells in table.sample]
    if getattr(table.layout, "separator", "") == SPACES and rows[0].cells[0].startswith('"'):
        rows = [
            Row(line, list(map("".join, _QUOTED_OR_BARE.findall(" ".join(cells))))) for line, cells in rows
        ]
    below = list(dropwhile(lambda row: not any(row.cells[1:]) or row.cells[0].partition(" ")[0] == "#", rows))
    if not below:
        raise InputError(f"{table.name} has no edge. Separate an edge's two ends with a comma or a tab.")
    table.name_left_out(rows[: len(rows) - len(below)], "being a title or a comment")
    top, *others = widths = [
        max(at for at, cell in enumerate(["", *row.cells]) if cell or not at) for row in below
    ]
    if set(others) == {top + 1} and below[0].cells[0]:
        below[0].cells.insert(0, "")
    return [Row(line, [*cells, *[""] * max(widths)][: max(widths)]) for line, cells in below]


def _headed(table: Table) -> Table:
    top, *rows = table.sample
    return replace(table, header=top.cells, has_header=True, sample=rows, rows=iter(rows))


def _matrix(table: Table) -> Listed | None:
    """None unless the table is a matrix. Its columns may have names, and its rows too, or else count from 1."""
    (corner, *columns), rows = table.sample[0].cells, table.sample[1:]
    starts, first_column = [row.cells[0] for row in rows], 0
    is_filled = all(is_number(cell) or cell in MISSING for row in rows[:1] for cell in row.cells[1:])
    shared = set(map(str.lower, columns)).intersection(map(str.lower, starts))
    is_wide_matrix = not is_number(corner) and len(columns) >= EDGE_COLUMNS and 2 * len(shared) > len(columns)
    if is_wide_matrix and (unmatched := set(starts) ^ set(columns)):
        raise InputError(
            f"{table.name} is a matrix in which these names head only a row or only a column: "
            f"{first_few(list(map(repr, sorted(unmatched))))}."
        )
    if is_wide_matrix or (is_filled and not is_number(corner) and sorted(starts) == sorted(columns)):
        table, ends, first_column = _headed(table), columns, 1
    elif _is_square(table.sample):
        starts = ends = [str(number + 1) for number in range(len(table.sample))]
    elif _is_square(rows) and not _names_ends(table.sample[0]):
        table = _headed(table)
        starts = ends = table.header
    else:
        return None
    if len(set(ends)) < max(len(ends), len(starts)):
        raise InputError(f"{table.name} is a matrix in which two nodes have one name.")
    edges = [
        (start, end, weight)
        for start, row in zip(starts, table.sample, strict=True)
        for index, end in enumerate(ends, first_column)
        if row.cells[index] != "0"
        and row.cells[index] not in MISSING
        and (weight := table.number(row, index))
    ]
    is_symmetric = {(end, start, weight) for start, end, weight in edges} == set(edges)
    return Listed(ends, edges, "a matrix whose rows are the edges' starts", None, is_symmetric)


def _is_square(rows: list[Row]) -> bool:
    """Three weighted edges between numbers are a square too, but their diagonal is not all zeros."""
    if not rows or len(rows) != len(rows[0].cells):
        return False
    diagonal = [row.cells[index] for index, row in enumerate(rows)]
    if not all(map(is_number, rows[0].cells + diagonal)):
        return False
    return len(rows) > EDGE_COLUMNS or not any(re.search("[1-9]", cell) for cell in diagonal)


def _names_ends(row: Row, headings: Iterable[str] = ENDS.headings) -> bool:
    return any(set(pair.split()) <= set(map(plain_name, row.cells)) for pair in headings)


def _has_header(rows: list[Row]) -> bool:
    """Names other than igraph's and Gephi's are a header only if they are no nodes, as "v1" and "v2" may be."""
    top, *others = rows
    if _names_ends(top, ENDS.headings[:2]) or not all(map(is_number, filter(None, top.cells[2:]))):
        return True
    nodes = set(chain.from_iterable(row.cells[:2] for row in others))
    are_above_numbers = nodes and all(map(is_number, nodes)) and not any(map(is_number, top.cells))
    return nodes.isdisjoint(top.cells) and bool(_names_ends(top) or are_above_numbers)


def _edge_list(table: Table) -> Listed:
    """Gephi says in a column `Type` whether each edge has a direction. A row with one end is a node alone."""
    if table.has_header and len(table.header) > 2:
        ends, weights, types = table.columns_for(ENDS, WEIGHTS, TYPES)
    elif len(table.header) <= EDGE_COLUMNS:
        ends, weights, types = table.headed(ENDS) or [0, 1], [2] * (len(table.header) == EDGE_COLUMNS), []
    else:
        raise InputError(
            f"{table.name} is no square matrix, and no list of two ends with perhaps a weight. "
            "Head its columns `from`, `to` and `weight`."
        )
    nodes, edges, said = [], [], set()
    for row in table.rows:
        start, end = (row.cells[index] for index in ends)
        if start and end:
            edges.append((start, end, table.amount(row, *weights) if weights else 1))
            said |= {DIRECTIONS.get(row.cells[index].lower()) for index in types}
        elif any(row.cells[index] not in MISSING for index in weights):
            raise InputError(f"{table.name}, line {row.line}: an edge has a weight, but lacks an end.")
        else:
            nodes.append(start or end)
    if {True, False} <= said:
        raise InputError(f"{table.name} has both directed and undirected edges. Give edges of one kind.")
    start, end, *weight = (table.header[index] for index in ends + weights)
    columns = (
        f"the columns {start} and {end}" if table.has_header else "a list whose first row is an edge too"
    )
    layout = f"{columns}, with {f'the weights in {weight[0]}' if weight else 'no weights'}"
    return Listed(nodes, edges, layout, said.pop() if len(said) == 1 else None)
