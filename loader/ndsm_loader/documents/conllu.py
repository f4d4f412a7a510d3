"""Reads CoNLL-U, whose sentences, words, lemmas, tags and trees are taken as given."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ndsm_loader.documents.passages import Passage, Source, Word
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_text
from ndsm_loader.text.tokens import respell

FIELDS = 10
_NUMBER = re.compile(r"\d{1,9}")
_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")


@dataclass
class Treebank:
    """Reads sentences, and counts how a query's tokens must be read."""

    keep_forms: bool
    parts: Counter[tuple[str, tuple[str, ...]]] = field(default_factory=Counter)
    """Each multiword token, such as `doesn't`, with the words that stand for it."""

    def read(self, source: Source) -> Iterator[Passage]:
        for start, opens, rows in _sentences(source):
            words = self._words(rows, f"{source.path}, line {start}")
            text = "".join(" " * word.spaced + word.as_written for word in words)
            yield Passage(text.lstrip(), source.name, start, opens=opens, words=words)

    def _words(self, rows: list[list[str]], where: str) -> tuple[Word, ...]:
        # A range such as 3-4 is no word, and nor is an empty node such as 5.1.
        numbered: dict[int, list[str]] = {}
        for number, *rest in rows:
            if _NUMBER.fullmatch(number) and numbered.setdefault(int(number), rest) is not rest:
                raise InputError(f"{where}: the sentence has two words numbered {number}.")
        places = {str(index): place for place, index in enumerate(numbered)} | {"0": -1, "_": -1}
        joined = {index + 1 for index, (*_, misc) in numbered.items() if "SpaceAfter=No" in misc}
        words = {}
        for index, (form, lemma, pos, _, _, head, label, *_) in numbered.items():
            if head not in places:
                raise InputError(f"{where}: word {index} has the head {head}, which its sentence lacks.")
            lemma = form if self.keep_forms or lemma == "_" else lemma
            words[index] = Word(form, lemma, pos, places[head], label.strip("_"), index not in joined)
        order, covered = sorted(words), -1
        for span, token, *_, misc in rows:
            if "-" in span and (ends := _RANGE.fullmatch(span)):
                first, last = map(int, ends.groups())
                if not covered < first <= last:
                    raise InputError(f"{where}: the range {span} runs backwards, or into an earlier one.")
                covered = last
                inside = order[bisect_left(order, first) : bisect_right(order, last)]
                self.parts[token, tuple(words[index].lemma for index in inside)] += 1
                if "".join(words[index].form for index in inside) != token:
                    words |= {
                        index: words[index]._replace(written=token * (index == inside[0])) for index in inside
                    }
                unspaced = inside[1:] + ([last + 1] if "SpaceAfter=No" in misc else [])
                words |= {index: words[index]._replace(spaced=False) for index in unspaced if index in words}
        if _has_cycle([word.head for word in words.values()]):
            raise InputError(f"{where}: the sentence's heads make a circle, and not a tree.")
        return tuple(words.values())


def _sentences(source: Source) -> Iterator[tuple[int, bool, list[list[str]]]]:
    """Each sentence's first line, whether it opens a document, and its rows.

    It ends at a blank line or, where files were joined without one, before the next word numbered 1.
    """
    rows: list[list[str]] = []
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
                    f"{source.path}, line {number}: a CoNLL-U line has ten fields, parted by tabs."
                )
            if not rows:
                start, opens, next_opens = number, next_opens, False
            has_first |= cells[0] == "1"
            rows.append((cells + ["_"] * FIELDS)[:FIELDS])


def _has_cycle(heads: list[int]) -> bool:
    """Some parsers make the root its own head, which is no fault."""
    above = [*(-1 if head == place else head for place, head in enumerate(heads)), -1]
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0
