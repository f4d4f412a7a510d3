"""Reads CoNLL-U, whose sentences, words, lemmas, tags and trees are taken as given."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain

from ndsm_loader.documents.passages import Passage, Source, Word
from ndsm_loader.errors import InputError
from ndsm_loader.io.files import open_text
from ndsm_loader.text.tokens import respell

FIELDS = 10


@dataclass
class Treebank:
    """Reads sentences, and counts how a query's tokens must be read."""

    keep_forms: bool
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
                    cells = ["_".join(cell.split()) or "_" for cell in respell(line).strip().split("\t")]
                    if len(cells) < 3:
                        raise InputError(
                            f"{source.path}, line {number}: a CoNLL-U line has ten fields, parted by tabs."
                        )
                    rows.append((cells + ["_"] * FIELDS)[:FIELDS])
                elif rows:
                    words = self._words(rows, f"{source.path}, line {start}")
                    text = "".join(f" {word.form}" if word.spaced else word.form for word in words)
                    yield Passage(text.lstrip(), source.name, start, opens=opens, words=words)
                    rows, opens = [], False

    def _words(self, rows: list[list[str]], where: str) -> tuple[Word, ...]:
        # A range such as 3-4 is no word, and nor is an empty node such as 5.1.
        numbered = {int(index): rest for index, *rest in rows if index.isdecimal()}
        places = {str(index): place for place, index in enumerate(numbered)} | {"0": -1, "_": -1}
        joined = {index + 1 for index, (*_, misc) in numbered.items() if "SpaceAfter=No" in misc}
        words = {}
        for index, (form, lemma, pos, _, _, head, label, *_) in numbered.items():
            if head not in places:
                raise InputError(f"{where}: word {index} has the head {head}, which its sentence lacks.")
            lemma = form if self.keep_forms or lemma == "_" else lemma
            words[index] = Word(form, lemma, pos, places[head], label.strip("_"), index not in joined)
        for span, token, *_, misc in rows:
            first, _, last = span.partition("-")
            if first.isdecimal() and last.isdecimal():
                inside = [index for index in words if int(first) <= index <= int(last)]
                self.parts[token, tuple(words[index].lemma for index in inside)] += 1
                unspaced = inside[1:] if "".join(words[index].form for index in inside) == token else []
                unspaced += [int(last) + 1] if "SpaceAfter=No" in misc else []
                words |= {index: words[index]._replace(spaced=False) for index in unspaced if index in words}
        if _has_cycle([word.head for word in words.values()]):
            raise InputError(f"{where}: the sentence's heads make a circle, and not a tree.")
        return tuple(words.values())


def _has_cycle(heads: list[int]) -> bool:
    """Some parsers make the root its own head, which is no fault."""
    above = [*(-1 if head == place else head for place, head in enumerate(heads)), -1]
    for _ in range(len(heads).bit_length()):
        above = [above[head] for head in above]
    return max(above) >= 0
