"""Reads CoNLL-U, whose sentences, words, lemmas, tags and trees are taken as given."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.io.files import open_text
from ndsm.core.text.tokens import respell
from ndsm_loader.documents.passages import Passage, Source, Word

_NUMBER = re.compile(r"\d{1,9}")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")


class _Row(NamedTuple):
    """The fields of a line. A line may leave out those after the lemma."""

    id: str
    form: str
    lemma: str
    upos: str = "_"
    xpos: str = "_"
    feats: str = "_"
    head: str = "_"
    deprel: str = "_"
    deps: str = "_"
    misc: str = "_"


@dataclass
class Treebank:
    """Reads CoNLL-U files, and records their multiword tokens so that queries can be split in the same way."""

    keep_forms: bool
    parts: Counter[tuple[str, tuple[str, ...]]] = field(default_factory=Counter)
    """Each multiword token, such as `doesn't`, with the words that stand for it."""

    def read(self, source: Source) -> Iterator[Passage]:
        for start, opens, rows in _sentences(source):
            words = self._words(rows, f"{source.path}, line {start}")
            text = "".join(" " * word.spaced + word.as_written for word in words)
            yield Passage(text.lstrip(), source.name, start, opens=opens, words=words)

    def _words(self, rows: list[_Row], where: str) -> tuple[Word, ...]:
        numbered: dict[int, _Row] = {}
        for row in rows:  # A range such as 3-4 is no word, and nor is an empty node such as 5.1.
            if _NUMBER.fullmatch(row.id) and numbered.setdefault(int(row.id), row) is not row:
                raise InputError(f"{where}: the sentence has two words numbered {row.id}.")
        positions = {str(number): position for position, number in enumerate(numbered)} | {"0": -1, "_": -1}
        words = {}
        for number, row in numbered.items():
            if row.head not in positions:
                raise InputError(f"{where}: word {number} has the head {row.head}, which its sentence lacks.")
            lemma = row.form if self.keep_forms or row.lemma == "_" else row.lemma
            words[number] = Word(row.form, lemma, row.upos, positions[row.head], row.deprel.strip("_"))
        unspaced = {number + 1 for number, row in numbered.items() if "SpaceAfter=No" in row.misc}
        order, covered = sorted(words), -1
        for row in rows:
            if "-" in row.id and (ends := _RANGE.fullmatch(row.id)):
                first, last = map(int, ends.groups())
                if not covered < first <= last:
                    raise InputError(f"{where}: the range {row.id} runs backwards, or into an earlier one.")
                covered = last
                inside = order[bisect_left(order, first) : bisect_right(order, last)]
                self.parts[row.form, tuple(words[number].lemma for number in inside)] += 1
                if "".join(words[number].form for number in inside) != row.form:
                    for number in inside:
                        words[number] = words[number]._replace(written=row.form * (number == inside[0]))
                unspaced.update(inside[1:], [last + 1] if "SpaceAfter=No" in row.misc else [])
        if _has_cycle([word.head for word in words.values()]):
            raise InputError(f"{where}: the sentence's heads make a circle, and not a tree.")
        return tuple(
            word._replace(spaced=False) if number in unspaced else word for number, word in words.items()
        )


def _sentences(source: Source) -> Iterator[tuple[int, bool, list[_Row]]]:
    """Each sentence's first line, whether it opens a document, and its rows.

    It ends at a blank line or, where files were joined without one, before the next word numbered 1.
    """
    rows: list[_Row] = []
    start, opens, next_opens, has_first = 1, True, True, False
    with open_text(source.path, source.encoding) as file:
        for number, line in enumerate(chain(file, [""]), 1):
            if line.startswith("#"):
                next_opens |= line.startswith("# newdoc")
                continue
            cells = ["_".join(cell.split()) or "_" for cell in respell(line).strip().split("\t")]
            if rows and (not line.strip() or (has_first and cells[0].partition("-")[0] == "1")):
                yield start, opens, rows
                rows, has_first = [], False
            if not line.strip():
                continue
            if len(cells) < 3:
                raise InputError(
                    f"{source.path}, line {number}: a CoNLL-U line has ten fields, separated by tabs."
                )
            if not rows:
                start, opens, next_opens = number, next_opens, False
            has_first |= cells[0] == "1"
            rows.append(_Row(*cells[: len(_Row._fields)]))


def _has_cycle(heads: list[int]) -> bool:
    """Whether the heads form a cycle. A root that is its own head, as some parsers write it, does not count."""
    above = [*(-1 if head == position else head for position, head in enumerate(heads)), -1]
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0
