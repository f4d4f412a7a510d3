"""Reads multiple-choice tests: TOEFL and ESL for synonyms, and SemAntoNeg and SugarCrepe++ for paraphrases."""

import csv
import re
from pathlib import Path
from typing import NamedTuple

from ndsm.core.errors import InputError
from ndsm.core.io.plain_text import filled_lines
from ndsm.evaluation.files import SPLITS, named_cells
from ndsm.evaluation.ratings import Item


class Question(NamedTuple):
    stem: str
    choices: list[str]
    answer: int
    group: str = "all"
    rivals: tuple[tuple[str, str], ...] = ()
    """More pairs that must score below the stem and its answer."""

    @property
    def items(self) -> list[Item]:
        """Its pairs. The right one is rated 1, and the others 0."""
        pairs = [*((self.stem, choice) for choice in self.choices), *self.rivals]
        return [Item(self.group, *pair, index == self.answer) for index, pair in enumerate(pairs)]


def _lines(path: Path, encoding: str) -> list[tuple[int, str]]:
    lines = filled_lines(path, encoding)
    filled = [(number, line) for number, line in lines if line.strip("| ")[:1] not in ("", "#")]
    if not filled:
        raise InputError(f"{path} is empty.")
    return filled


def read_esl(path: Path, encoding: str = "utf-8") -> list[Question]:
    """Read lines of `stem | right answer | other | other | other`."""
    questions = []
    for number, line in _lines(path, encoding):
        cells = next(csv.reader([line.rstrip("| ")], delimiter="|", skipinitialspace=True))
        stem, *choices = map(str.strip, cells)
        if len(choices) < 2 or not all([stem, *choices]):
            raise InputError(
                f"{path}, line {number}: expected `stem | right answer | other | other | other`."
            )
        questions.append(Question(stem, choices, 0))
    return questions


def read_toefl(path: Path, encoding: str = "utf-8") -> list[Question]:
    """Read a .qst file of numbered stems and lettered choices, with the .ans file beside it."""
    path = path.with_suffix(".qst")
    blocks: dict[int, dict[str, str]] = {}
    for number, line in _lines(path, encoding):
        match = re.fullmatch(r"(\d{1,9}|[a-zA-Z])[.)]\s*(\S.*)", line)
        if not match or not (blocks or match[1].isdigit()):
            raise InputError(f"{path}, line {number}: expected `1. stem` or `a. choice`.")
        if match[1].isdigit():
            if int(match[1]) in blocks:
                raise InputError(f"{path}, line {number}: there is a question {match[1]} already.")
            blocks[int(match[1])] = block = {"": match[2]}
        elif match[1].lower() in block:
            raise InputError(f"{path}, line {number}: this question has a choice {match[1]} already.")
        else:
            block[match[1].lower()] = match[2]
    keys = (
        re.fullmatch(r"(\d{1,9})\b.*\b([a-zA-Z])\W*", line)
        for _, line in _lines(path.with_suffix(".ans"), encoding)
    )
    answers = {int(key[1]): key[2].lower() for key in keys if key}
    questions = []
    for number, block in blocks.items():
        stem = block.pop("")
        if answers.get(number) not in block:
            raise InputError(
                f"{path.with_suffix('.ans')} has no answer to question {number} among its choices."
            )
        questions.append(Question(stem, list(block.values()), list(block).index(answers[number])))
    return questions


def read_semantoneg(path: Path, encoding: str = "utf-8") -> list[Question]:
    rows = named_cells(path, encoding, "sentence", "paraphrase", "other1", "other2")
    return [Question(stem, choices, 0) for stem, *choices in rows]


def read_sugarcrepe(path: Path, encoding: str = "utf-8") -> list[Question]:
    """The two paraphrases must be the closest of the three pairs. A kind such as swap_obj is in the group swap."""
    rows = named_cells(path, encoding, "kind", "caption", "paraphrase", "other")
    return [
        Question(caption, [paraphrase, other], 0, kind.lower().partition("_")[0], ((paraphrase, other),))
        for kind, caption, paraphrase, other in rows
    ]


QUESTIONS = {
    "toefl": (("*.qst",), read_toefl),
    "esl": (("*.txt",), read_esl),
    "semantoneg": (SPLITS, read_semantoneg),
    "sugarcrepe": (SPLITS, read_sugarcrepe),
}
"""Each test's patterns to look for in a folder, and its reader."""
