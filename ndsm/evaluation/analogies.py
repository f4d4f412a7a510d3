"""Word analogies, in the layout of Mikolov et al. (2013): a is to b as c is to d."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ndsm.evaluation import statistics
from ndsm.evaluation.similarity import LISTED_UNKNOWN, Evaluation
from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.lexical.offensive import hidden_words
from ndsm.results.comparison import HIDDEN
from ndsm.results.report import Report
from ndsm_loader.errors import InputError
from ndsm_loader.io.plain_text import filled_lines
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import first_few, notice
from ndsm_loader.text.lookup import MAX_WORD_CHARACTERS

ALL, BLOCK = "all", 4096
COLUMNS = ("group", "items", "covered", "accuracy", "low", "high", "accuracy_covered")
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
    """Four words a line, between spaces, tabs, commas or semicolons. A line `: name` starts a group.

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
            items.append(Analogy(group, *(words[place] for place in order)))
    if not items:
        raise InputError(f"{path} has no analogy.")
    return items


def evaluate_analogies(graph: Graph, path: Path, name: str | None, encoding: str) -> Evaluation:
    layer, items = graph.vector_layer(name), read_analogies(path, encoding)
    texts = [word for item in items for word in item[1:]]
    ids = single_words(graph.read(texts)).reshape(-1, 4)
    known, merged = layer.present[ids], (ids[:, :3] == ids[:, 3:]).any(axis=1)
    covered = known.all(axis=1) & ~merged
    answers, rows = np.full(len(items), -1), np.flatnonzero(covered)
    for block in np.split(rows, range(BLOCK, len(rows), BLOCK)) if len(rows) else ():
        a, b, c = layer.units(ids[block, :3].T)
        nearest, _ = layer.search(unit(b - a + c), 4)
        allowed = (nearest[:, :, None] != ids[block, None, :3]).all(axis=2)
        answers[block] = nearest[np.arange(len(block)), allowed.argmax(axis=1)]
    right, groups = covered & (answers == ids[:, 3]), np.array([item.group for item in items])
    chosen = {group: groups == group for group in dict.fromkeys(groups.tolist())} | {
        ALL: np.ones(len(items), bool)
    }
    table = [(group, *_figures(right[own], covered[own])) for group, own in chosen.items()]
    hidden = hidden_words(graph.lexicon, [])
    names = [*(HIDDEN if word in hidden else word for word in graph.lexicon.names), None]
    notes = np.where(
        known.all(axis=1), np.where(merged, "d is read as another of the words", ""), "unknown words"
    )
    answered = zip(items, answers.tolist(), right.tolist(), notes.tolist(), strict=True)
    listed = Report(
        (*Analogy._fields, "answer", "right", "note"),
        [(*item, names[word], *rest) for item, word, *rest in answered],
    )
    unknown = list(dict.fromkeys(texts[place] for place in np.flatnonzero(~known)))
    facts = {
        "Model": f"{layer.name}, 3CosAdd",
        "Data": str(path),
        "Method": METHOD,
        "Unknown words": first_few(unknown, LISTED_UNKNOWN),
    }
    return Evaluation(COLUMNS, table, facts, listed, unknown)


def _figures(right: np.ndarray, covered: np.ndarray) -> tuple[float, ...]:
    samples = statistics.resampled(lambda places: right[places].mean(axis=-1), len(right))
    on_covered = float(right[covered].mean()) if covered.any() else np.nan
    return len(right), int(covered.sum()), float(right.mean()), *statistics.interval(samples), on_covered
