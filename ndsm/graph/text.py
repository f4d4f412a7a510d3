"""The corpus's text as a network keeps it: every sentence, with the place where it stood."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ndsm.core.store.schema import Key
from ndsm.core.store.text import SPACED, STARTS_SENTENCE, TextIndex, TextRow, unpack_json
from ndsm.core.text.lexicon import CACHED_FORMS
from ndsm.graph.graph import Graph, per_network

ROWS_PER_QUERY = 200


class Place(NamedTuple):
    """A file, from the corpus's folder down, and a page of a PDF or else a line.

    >>> str(Place("manual.pdf", 12, None)), str(Place("html/intro.html", None, 7))
    ('manual.pdf, page 12', 'html/intro.html, line 7')
    """

    file: str
    page: int | None
    line: int | None

    def __str__(self) -> str:
        within = f", page {self.page}" if self.page else f", line {self.line}" if self.line else ""
        return self.file + within


class StoredText:
    """Reads a few rows at a time, so memory does not grow with the corpus's length."""

    def __init__(self, graph: Graph) -> None:
        self._records = graph.records
        self.index = TextIndex(**graph.records.arrays(Key.TEXT))
        self._sources = unpack_json(self.index.sources)
        self._form_starts = np.append(0, np.flatnonzero(self.index.forms == ord("\n")) + 1)
        self._form = lru_cache(CACHED_FORMS)(self._read_form)

    def forms(self) -> list[str]:
        """Every form, by its number."""
        return self.index.forms.tobytes().decode().split("\n")[:-1]

    def rows(self, numbers: Sequence[int] | None = None) -> Iterator[TextRow]:
        """These rows, or all."""
        numbers = range(len(self.index.first_sentences)) if numbers is None else numbers
        with self._records.decoding(Key.TEXT):
            yield from map(TextRow.unpack, self._records.rows(Key.TEXT, numbers, ROWS_PER_QUERY))

    def sentences(self, numbers: Sequence[int]) -> list[tuple[str, Place]]:
        """Sentences by their numbers in the corpus, each with the place where it starts."""
        first, wanted = self.index.first_sentences, np.unique(np.array(numbers, np.int64))
        rows, breaks = np.unique(first.searchsorted(wanted, "right") - 1, return_index=True)
        by_number = {}
        for number, in_row, row in zip(
            rows, np.split(wanted, breaks)[1:], self.rows(rows.tolist()), strict=True
        ):
            bounds = sentence_bounds(row)
            for sentence in in_row.tolist():
                start, end = bounds[sentence - first[number] :][:2]
                by_number[sentence] = self.written(row, start, end).lstrip(), self.place(row, start)
        return [by_number[number] for number in numbers]

    def written(self, row: TextRow, start: int, end: int) -> str:
        """Some of a row's tokens, each after the space that stood before it."""
        forms = map(self._form, row.tokens[start:end].tolist())
        spaces = (row.flags[start:end] & SPACED).tolist()
        return "".join(f" {form}" if space else form for form, space in zip(forms, spaces, strict=True))

    def place(self, row: TextRow, token: int) -> Place:
        _, source, page, line = row.lines[row.lines[:, 0].searchsorted(token, "right") - 1].tolist()
        return Place(self._sources[source], page or None, line or None)

    def _read_form(self, number: int) -> str:
        start, end = self._form_starts[number : number + 2]
        return self.index.forms[start : end - 1].tobytes().decode()


def sentence_bounds(row: TextRow) -> np.ndarray:
    """Where each of a row's sentences starts, and where the last one ends."""
    return np.append(np.flatnonzero(row.flags & STARTS_SENTENCE), len(row.tokens))


stored_text = per_network(StoredText)
