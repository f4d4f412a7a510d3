"""Maps each line of the tokenised text back to its file, page and line in the corpus."""

from array import array
from collections.abc import Iterable, Iterator

import numpy as np

from ndsm_loader.documents.passages import JOINED_LINE, Passage


class Places:
    """The lines are numbered from 0 through the corpus. Each passage starts one, as does each line end in it."""

    def __init__(self) -> None:
        self.sources: dict[str, int] = {}
        """Each source's number."""
        self._first_lines = array("q")
        self._passages = array("i")
        self._lines = 0

    def add_lines(self, places: np.ndarray) -> None:
        """Record some lines whose locations are known, as `of` gives them."""
        self._first_lines.extend(range(self._lines, self._lines + len(places)))
        self._passages.frombytes(np.pad(places, ((0, 0), (0, 1))).astype(np.intc).tobytes())
        self._lines += len(places)

    def noted(self, passages: Iterable[Passage]) -> Iterator[Passage]:
        """Yield the same passages, and record their locations."""
        for passage in passages:
            source = self.sources.setdefault(passage.source, len(self.sources))
            advances = passage.line is not None and not passage.row
            self._first_lines.append(self._lines)
            self._passages.extend((source, passage.page or 0, passage.line or 0, advances))
            self._lines += 1 + passage.text.count("\n") + passage.text.count(JOINED_LINE)
            yield passage

    def of(self, lines: np.ndarray) -> np.ndarray:
        """For each of these lines, a row: its source's number, its page and its line there, or 0 for none."""
        first = np.frombuffer(self._first_lines, np.int64)
        passages = np.searchsorted(first, lines, "right") - 1
        source, page, line, advances = np.frombuffer(self._passages, np.intc).reshape(-1, 4)[passages].T
        return np.column_stack([source, page, line + advances * (lines - first[passages])])
