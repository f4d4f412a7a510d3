"""The corpus's text as a network keeps it: every sentence, with the place where it stood."""

from collections.abc import Iterator, Sequence

import numpy as np

from ndsm.core.store.schema import Key
from ndsm.core.store.text import Citation, TextIndex, TextReader, TextRow
from ndsm.graph.graph import Graph, per_network
from ndsm.graph.records import Records

ROWS_PER_QUERY = 200


class StoredText(TextReader):
    """Reads a few rows at a time, so memory does not grow with the corpus's length."""

    def __init__(self, records: Records) -> None:
        super().__init__(TextIndex(**records.arrays(Key.TEXT)))
        self._records = records

    def rows(self, numbers: Sequence[int] | None = None) -> Iterator[TextRow]:
        """These rows, or all."""
        numbers = range(len(self.index.first_sentences)) if numbers is None else numbers
        return map(TextRow.unpack, self._records.rows(Key.TEXT, numbers, ROWS_PER_QUERY))

    def sentences(self, numbers: Sequence[int]) -> list[Citation]:
        """Sentences by their numbers in the corpus."""
        first, (wanted, back) = self.index.first_sentences, np.unique_inverse(np.array(numbers, np.int64))
        rows, breaks = np.unique(first.searchsorted(wanted, "right") - 1, return_index=True)
        cited: list[Citation] = []
        for start, in_row, row in zip(
            first[rows], np.split(wanted, breaks)[1:], self.rows(rows.tolist()), strict=True
        ):
            cited += self.cited(row, in_row - start)
        return [cited[index] for index in back.tolist()]


@per_network
def stored_text(graph: Graph) -> StoredText:
    return StoredText(graph.records)
