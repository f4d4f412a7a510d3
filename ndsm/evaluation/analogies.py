"""Word analogies, in the layout of Mikolov et al. (2013): a is to b as c is to d."""

import re
from itertools import compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.plain_text import filled_lines
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import notice
from ndsm.core.text.lookup import MAX_WORD_CHARACTERS
from ndsm.evaluation.results import Evaluation, accuracy, figure_columns, with_unknown
from ndsm.evaluation.statistics import BLOCK_SCORES, groups
from ndsm.graph.graph import Graph
from ndsm.graph.layers import VectorLayer
from ndsm.graph.texts import single_words
from ndsm.reading.offensive import hidden_words
from ndsm.results.comparison import HIDDEN
from ndsm.results.report import Report

ALL = "all"
METHOD = (
    "3CosAdd: the word nearest to b - a + c, other than those three. An item is covered if the layer has its words, "
    "and d is no form of another of them. One that is not counts as wrong. low and high are a 95% interval."
)
_STEM = re.compile(r"(?:word|term|w)[ _]?")
_TITLE = re.compile(rf"[a-d]\*?|{_STEM.pattern}[1-4a-d]", re.I)


class Analogy(NamedTuple):
    group: str
    a: str
    b: str
    c: str
    d: str


def read_analogies(path: Path, encoding: str = "utf-8") -> list[Analogy]:
    """Read four words a line, between spaces, tabs, commas or semicolons. A line `: name` starts a group.

    A header, such as `a a* b b*` or `word1` to `word4`, gives the order of the columns.
    """
    group, items = ALL, list[Analogy]()
    order = [0, 1, 2, 3]
    for number, line in filled_lines(path, encoding):
        separator = next((mark for mark in "\t,;" if line.count(mark) >= 3), None)
        words = [word for cell in line.split(separator) if (word := cell.strip('" '))]
        if not words or words[0].startswith("#"):
            continue
        if words[0].startswith(":"):
            group = " ".join(words).strip(": ") or ALL
        elif len(words) != 4 or max(map(len, words)) > MAX_WORD_CHARACTERS:
            raise InputError(
                f"{path}, line {number}: expected four words, as in `man king woman queen`, or `: name`."
            )
        elif not items and all(map(_TITLE.fullmatch, words)):
            order = sorted(range(4), key=[_STEM.sub("", word.lower()) for word in words].__getitem__)
            notice(f"{path}: line {number} is read as a header.")
        else:
            items.append(Analogy(group, *(words[index] for index in order)))
    if not items:
        raise InputError(f"{path} has no analogy.")
    return items


def _answer(layer: VectorLayer, given: np.ndarray) -> np.ndarray:
    """For each row of a, b and c: the word nearest to b - a + c, other than those three."""
    a, b, c = layer.units(given.T)
    nearest, _ = layer.search(unit(b - a + c), 4)
    allowed = (nearest[:, :, None] != given[:, None]).all(axis=2)
    return nearest[np.arange(len(given)), allowed.argmax(axis=1)]


def evaluate_analogies(graph: Graph, path: Path, encoding: str, layer: str | None = None) -> Evaluation:
    vectors, items = graph.vector_layer(layer), read_analogies(path, encoding)
    texts = [word for item in items for word in item[1:]]
    ids = single_words(graph.read(texts)).reshape(-1, 4)
    known, merged = vectors.present[ids], (ids[:, :3] == ids[:, 3:]).any(axis=1)
    notes = np.select(
        [~known.all(axis=1), merged], ["unknown words", "d is read as another of the words"], ""
    )
    answers, covered = np.full(len(items), -1), np.flatnonzero(notes == "")
    for block in np.array_split(covered, 1 + len(covered) * vectors.entry["dimensions"] // BLOCK_SCORES):
        answers[block] = _answer(vectors, ids[block, :3])
    credits = np.where(notes == "", answers == ids[:, 3], np.nan)
    by_group = groups(item.group for item in items) | {ALL: slice(None)}
    rows = [(group, *accuracy(credits[members]).figures()) for group, members in by_group.items()]
    hidden = hidden_words(graph.lexicon, [])
    names = [*(HIDDEN if word in hidden else word for word in graph.lexicon.names), None]
    answered = zip(items, answers.tolist(), (credits == 1).tolist(), notes.tolist(), strict=True)
    listed = Report(
        (*Analogy._fields, "answer", "right", "note"),
        [(*item, names[word], *rest) for item, word, *rest in answered],
    )
    facts = {"Model": f"{vectors.name}, 3CosAdd", "Data": str(path), "Method": METHOD}
    return with_unknown(
        ("group", *figure_columns("accuracy")), rows, facts, listed, compress(texts, ~known.ravel())
    )
