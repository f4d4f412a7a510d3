"""The norms that controls are matched on, and the test of how well two conditions match."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.stats import t

from ndsm.core.errors import InputError
from ndsm.core.io.cells import is_missing, missing_codes
from ndsm.core.io.columns import WORDS, Role
from ndsm.core.io.tables import Row, Table
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.graph.graph import Graph
from ndsm.reading.properties import general_zipf
from ndsm.results.report import Report

MARGIN = 0.2
"""Conditions are equivalent when their means are shown to differ by less than this many standard deviations."""


@dataclass(frozen=True)
class Norms:
    """Length and general-language frequency, and the user's own `columns`, which give each word its value."""

    graph: Graph
    columns: dict[str, dict[str, float]] = field(default_factory=dict)

    @classmethod
    def read(cls, graph: Graph, table: Table, match: Sequence[str] = ()) -> "Norms":
        """The named columns of a table of norms, or all its columns of numbers."""
        fold = graph.lexicon.normaliser.fold
        numbers = [table.header[index] for index in table.filled(numbers=True)]
        if not (match or numbers):
            raise InputError(f"{table.name} has no column of numbers to match on.")
        [word], indexes = table.columns_for(WORDS, Role("norms", width=None, given=match or numbers))
        rows: dict[str, Row] = {}
        repeats = [
            row for row in table.rows if rows.setdefault(fold(row.cells[word].strip()), row) is not row
        ]
        table.name_left_out(repeats, "repeating an earlier word")
        table.name_left_out([rows.pop("")] if "" in rows else [], "lack of a word")
        columns = {}
        for index in indexes:
            values = {
                text: table.amount(row, index)
                for text, row in rows.items()
                if not is_missing(row.cells[index])
            }
            codes = missing_codes(values.values())
            columns[table.header[index]] = known = {
                text: value for text, value in values.items() if value not in codes
            }
            lacking = [row for text, row in rows.items() if text not in known]
            table.name_left_out(lacking, f"a missing value in {table.header[index]}")
        return cls(graph, columns)

    def of(self, words: Sequence[str]) -> dict[str, np.ndarray]:
        fold = self.graph.lexicon.normaliser.fold
        values = {"length": np.array(list(map(len, words)), float)}
        if general_frequencies(self.graph.lexicon.normaliser.language):
            values["zipf"] = general_zipf(self.graph, words)
        return values | {
            name: np.array([column.get(fold(word), np.nan) for word in words])
            for name, column in self.columns.items()
        }

    def has(self, words: Sequence[str]) -> np.ndarray:
        return ~np.isnan(np.sum(list(self.of(words).values()), axis=0))

    def distances(self, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
        """The squared distance of each first word from each second, in the second words' standard deviations."""
        pairs = zip(self.of(first).values(), self.of(second).values(), strict=True)
        return np.sum([np.square((a[:, None] - b) / (b.std() or 1)) for a, b in pairs], axis=0)


def equivalence(first: np.ndarray, second: np.ndarray) -> float:
    """The p of two one-sided paired t tests (Schuirmann 1987): low when the means lie within the margin."""
    gaps = first - second
    margin = MARGIN * np.concatenate([first, second]).std(ddof=1)
    error = gaps.std(ddof=1) / np.sqrt(len(gaps))
    if not error:
        return float(abs(gaps.mean()) > margin)
    return float(t.sf((margin - abs(gaps.mean())) / error, len(gaps) - 1))


def balance(norms: Norms, primes: Sequence[str], controls: Sequence[str], facts: dict[str, str]) -> Report:
    """Compare the two conditions on each norm."""
    rows = []
    for (name, first), second in zip(norms.of(primes).items(), norms.of(controls).values(), strict=True):
        first, second = np.array([first, second])[:, ~np.isnan(first + second)]
        if len(first) > 1:
            p = equivalence(first, second)
            moments = (
                float(moment) for side in (first, second) for moment in (side.mean(), side.std(ddof=1))
            )
            rows.append((name, len(first), *moments, p, "yes" if p < 0.05 else "not shown"))
    method = f"Two one-sided paired t tests, against a margin of {MARGIN} standard deviations."
    columns = ("norm", "pairs", "prime_mean", "prime_sd", "control_mean", "control_sd", "p", "equivalent")
    return Report(columns, rows, facts | {"Balance": method})
