"""Leaves out Project Gutenberg's licence, and paragraphs that many files repeat."""

import pickle
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import IO

import numpy as np

from ndsm_loader.documents.passages import BLANK_LINES, Passage, ends_sentence, grouped, passage_size

MIN_FILES, MIN_SHARE, ENOUGH_FILES = 5, 0.1, 100
"""Boilerplate is in at least five files, and in a tenth of them or a hundred."""
UTTERANCE_WORDS = 8
"""A shorter sentence, such as "Thank you.", recurs by nature."""
NOTICE_CHARACTERS = 2_000
"""Repeated text that is longer than this, and than all the rest, is the corpus's substance."""
_OPENING_CHARACTERS = 20_000
_BOOK_STARTS = re.compile(
    r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*\*\*|\*END\* ?THE SMALL PRINT.*"
)
_LICENCE_ENDS = re.compile(rf"{_BOOK_STARTS.pattern}|hear\s+about\s+new\s+eBooks\.")
_LICENCE_STARTS = re.compile(
    r"\*\*\* ?END OF TH\w+ PROJECT GUTENBERG|End of (?:th\w+ )?Project Gutenberg|The Project Gutenberg E(?:Book|text)",
    re.I,
)


def without_gutenberg(passages: Iterable[Passage]) -> Iterator[Passage]:
    """One file's passages. Of a Project Gutenberg book, or several end to end, only the books' own text."""
    groups = grouped(passages, _OPENING_CHARACTERS, passage_size)
    opening = next(groups, [])
    everything = chain(opening, chain.from_iterable(groups))
    if not any(_BOOK_STARTS.search(passage.text, 0, _OPENING_CHARACTERS) for passage in opening):
        yield from everything
        return
    in_licence, opens = True, False
    for passage in everything:
        kept, rest = "", passage.text
        while rest:
            mark = (_LICENCE_ENDS if in_licence else _LICENCE_STARTS).search(rest)
            end = (mark.end() if in_licence else mark.start()) if mark else len(rest)
            kept += "\n" * rest.count("\n", 0, end) if in_licence else rest[:end]
            rest = rest[end:]
            in_licence ^= bool(mark)
        opens |= passage.opens
        if kept.strip():
            yield passage._replace(text=kept, opens=opens)
            opens = False


@dataclass
class Repeats:
    """Holds files' passages on disk until all have been seen, and gives them back without their boilerplate."""

    spool: IO[bytes]
    left_out: int = 0
    example: str = ""
    _files: dict[bytes, tuple[np.ndarray, np.ndarray]] = field(default_factory=dict)
    _keys: list[np.ndarray] = field(default_factory=list)
    _repeated: set[int] = field(default_factory=set)
    _still_to_keep: set[int] = field(default_factory=set)

    def add(self, passages: list[Passage]) -> None:
        pickle.dump(passages, self.spool)
        texts = (text for passage in passages for text in BLANK_LINES.split(passage.text))
        sizes = {_key(text): len(text) for text in texts if text and not text.isspace()}
        keys = np.fromiter(sizes, np.int64)
        self._keys.append(keys)
        self._files[keys.tobytes()] = keys, np.fromiter(sizes.values(), np.int64)  # Copies count once.

    def files(self) -> Iterator[list[Passage]]:
        """Each file's passages, in the order that they were added."""
        keys, sizes = (np.concatenate(column) for column in zip(*self._files.values(), strict=True))
        distinct, first, files = np.unique(keys, return_index=True, return_counts=True)
        repeated = files >= max(MIN_FILES, min(MIN_SHARE * len(self._files), ENOUGH_FILES))
        self._repeated = set(distinct[repeated].tolist())
        if sizes[first[repeated]].sum() > max(NOTICE_CHARACTERS, sizes[first[~repeated]].sum()):
            self._still_to_keep = set(self._repeated)  # These are versions of one text, so a copy stays.
        self.spool.seek(0)
        for own in self._keys:
            passages = pickle.load(self.spool)
            yield passages if self._repeated.isdisjoint(own.tolist()) else list(self._kept(passages))

    def _kept(self, passages: list[Passage]) -> Iterator[Passage]:
        opens = False
        for part in chain.from_iterable(map(Passage.paragraphs, passages)):
            key, words = _key(part.text), part.text.split()
            opens |= part.opens
            utterance = len(words) < UTTERANCE_WORDS and ends_sentence(part.text) and not _is_legal(part.text)
            if key in self._repeated and key not in self._still_to_keep and not utterance:
                self.left_out += 1
                self.example = max(self.example, " ".join(words), key=len)
            else:
                self._still_to_keep.discard(key)
                yield part._replace(opens=opens)
                opens = False


def _key(text: str) -> int:
    """The same for a paragraph however it is wrapped."""
    return hash(text.encode().translate(None, b" \t\n"))


def _is_legal(text: str) -> bool:
    return bool(re.search(r"©|\(c\)|copyright|rights reserved|licen[cs]e", text, re.I))
