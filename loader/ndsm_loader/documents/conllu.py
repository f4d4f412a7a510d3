"""Reads CoNLL-U, whose sentences, words and lemmas are taken as given."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ndsm_loader.documents.passages import Passage, Source
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_text


@dataclass
class Treebank:
    """Reads sentences as their lemmas, or as their forms, and counts how a query's tokens must be read."""

    keep_forms: bool
    lemmas: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Each form, with the lemma that stands for it."""
    parts: Counter[tuple[str, tuple[str, ...]]] = field(default_factory=Counter)
    """Each multiword token, such as `doesn't`, with the words that stand for it."""

    def read(self, source: Source) -> Iterator[Passage]:
        rows: list[list[str]] = []
        opens, start = True, 1
        with open_text(source.path, source.encoding) as file:
            for number, line in enumerate(chain(file, [""]), 1):
                if line.startswith("#"):
                    opens |= line.startswith("# newdoc")
                elif line.strip():
                    start = start if rows else number
                    rows.append(line.strip().replace(" ", "_").split("\t"))
                    if len(rows[-1]) < 3:
                        raise InputError(
                            f"{source.path}, line {number}: a CoNLL-U line has ten fields, parted by tabs."
                        )
                elif rows:
                    yield Passage(" ".join(self._words(rows)), source.name, start, opens=opens)
                    rows, opens = [], False

    def _words(self, rows: list[list[str]]) -> list[str]:
        words = {}
        for index, form, lemma, *_ in rows:
            if index.isdecimal():  # Not a range such as 3-4, nor an empty node such as 5.1.
                words[int(index)] = word = form if self.keep_forms or lemma == "_" else lemma
                if word != form:
                    self.lemmas[form, lemma] += 1
        for index, token, *_ in rows:
            first, last = index.partition("-")[::2]
            if first.isdecimal() and last.isdecimal():
                self.parts[token, tuple(words[at] for at in words if int(first) <= at <= int(last))] += 1
        return list(words.values())
