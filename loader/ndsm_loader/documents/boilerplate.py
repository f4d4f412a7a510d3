"""Leaves out Project Gutenberg's licence, and paragraphs that many files repeat."""

import hashlib
import pickle
import re
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from tempfile import TemporaryFile

import numpy as np

from ndsm_loader.documents.passages import (
    BLANK_LINES,
    Passage,
    ends_sentence,
    sampled,
    without_blanks,
)

MIN_FILES, MIN_SHARE, ENOUGH_FILES = 5, 0.1, 100
"""Boilerplate is in at least five files, and in a tenth of them or a hundred."""
MIN_SENTENCE_WORDS = 8
"""A shorter sentence, such as "Thank you.", recurs naturally, and is never boilerplate unless it is a legal notice."""
MAX_NOTICE_CHARACTERS = 2_000
"""If the repeated text is longer than this, and than all the rest, the files are versions of one text."""

_BOOK_STARTS = re.compile(
    r"\*\*\* ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*\*\*|\*END\* ?THE SMALL PRINT.*"
)
_LICENCE_ENDS = re.compile(rf"{_BOOK_STARTS.pattern}|hear\s+about\s+new\s+eBooks\.")
_LICENCE_STARTS = re.compile(
    r"\*\*\* ?END OF TH\w+ PROJECT GUTENBERG|End of (?:th\w+ )?Project Gutenberg|The Project Gutenberg E(?:Book|text)",
    re.I,
)


def without_gutenberg(passages: Iterable[Passage]) -> Iterator[Passage]:
    """Yield one file's passages. If it holds Project Gutenberg books, their licences become blank lines."""
    opening, everything = sampled(passages)
    if not _BOOK_STARTS.search(opening):
        yield from everything
        return
    in_licence = True
    for passage in everything:
        kept, rest = "", passage.text
        while rest:
            mark = (_LICENCE_ENDS if in_licence else _LICENCE_STARTS).search(rest)
            end = (mark.end() if in_licence else mark.start()) if mark else len(rest)
            kept += "\n" * rest.count("\n", 0, end) if in_licence else rest[:end]
            rest = rest[end:]
            in_licence ^= bool(mark)
        yield passage._replace(text=kept)


@dataclass
class Repeats:
    """How many files have been filtered, and the keys of the paragraphs that many of them had."""

    files: int = 0
    keys: list[int] = field(default_factory=list)


def without_repeats(
    files: Iterable[list[Passage]], notes: list[str], known: Repeats
) -> Iterator[list[Passage]]:
    """Yield each file's passages, without the paragraphs that many files repeat. A note says how many those were.

    The passages wait in a temporary file until all the files have been seen. `known` is of the files that a network
    already has, and is brought up to date.
    """
    keys, sizes, file_hashes = array("q"), array("q"), []
    distinct_files: set[int] = set()
    left_out = Counter[str]()
    with TemporaryFile() as spool:
        for passages in files:
            texts = (text for passage in passages for text in BLANK_LINES.split(passage.text))
            paragraphs = {_key(text): len(text) for text in texts if text.strip()}
            pickle.dump((passages, paragraphs), spool)
            file_hashes.append(hash(tuple(paragraphs)))
            if file_hashes[-1] not in distinct_files:  # Copies of a file count once.
                distinct_files.add(file_hashes[-1])
                keys.extend(paragraphs)
                sizes.extend(paragraphs.values())
        distinct, first, counts = np.unique(keys, return_index=True, return_counts=True)
        known.files += len(distinct_files)
        is_repeated = counts >= max(MIN_FILES, min(MIN_SHARE * known.files, ENOUGH_FILES))
        repeated, size = set(distinct[is_repeated].tolist()), np.asarray(sizes)[first]
        are_versions = size[is_repeated].sum() > max(MAX_NOTICE_CHARACTERS, size[~is_repeated].sum())
        keep_once = set(repeated if are_versions else ()).difference(known.keys)
        repeated.update(known.keys)
        known.keys = sorted(repeated)

        def filtered(paragraph: Passage) -> Passage:
            key = _key(paragraph.text)
            if key in repeated and key not in keep_once and not _is_short_sentence(paragraph.text):
                left_out[" ".join(paragraph.text.split())] += 1
                return paragraph._replace(text="")
            keep_once.discard(key)
            return paragraph

        spool.seek(0)
        for _ in file_hashes:
            passages, paragraphs = pickle.load(spool)
            parts = chain.from_iterable(map(Passage.paragraphs, passages))
            yield passages if repeated.isdisjoint(paragraphs) else list(without_blanks(map(filtered, parts)))
    if left_out:
        notes.append(
            f"Paragraphs left out because many files repeat them: {left_out.total():,}, "
            f"such as {max(left_out, key=len)[:60]!r}."
        )


def _key(text: str) -> int:
    """A hash of a paragraph that does not depend on how it is wrapped, nor on the process."""
    digest = hashlib.blake2b(text.encode().translate(None, b" \t\n"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _is_short_sentence(text: str) -> bool:
    is_legal = re.search(r"©|\(c\)|copyright|rights reserved|licen[cs]e", text, re.I)
    return len(text.split()) < MIN_SENTENCE_WORDS and ends_sentence(text) and not is_legal
