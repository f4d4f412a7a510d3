"""Gives each target a related prime, and an unrelated control that is matched to the prime."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment

from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.io import sheets
from ndsm.lexical import properties
from ndsm.results.report import Report
from ndsm.similarity.ensemble.model import FusedModel
from ndsm.similarity.ensemble.weights import preset
from ndsm.stimuli.candidates import KINDS, Candidates, choose_pool
from ndsm.stimuli.matching import Norms, balance
from ndsm_loader.errors import InputError, check_choice, check_range
from ndsm_loader.io.tables import Table

MAX_TARGETS, RUNNERS_UP, BARRED = 2_000, 3, 1e9
BANDS = {"related": (0.4, 0.95)}
"""The default band of the `network` model's score. The other kinds are defined by the layers alone."""
WRITTEN = (
    "prime",
    "control",
    "locked",
    "prime_score",
    "control_score",
    "mediator",
    "other_primes",
    "other_controls",
    "note",
)
YES, NO = ("x", "yes", "y", "1", "true", "locked"), ("", "no", "n", "0", "false")


@dataclass(frozen=True, repr=False)
class Stimuli(Report):
    """A row for each target. `balance` compares the two conditions, and `lists` are counterbalanced."""

    balance: Report = field(kw_only=True)
    lists: Sequence[Report] = field(kw_only=True)

    def save(self, path: str | Path, replace: bool = False) -> list[Path]:
        """Write the table, and each list beside it."""
        paths = self.targets(Path(path), replace)
        for target, table in zip(paths, (self, *self.lists), strict=True):
            sheets.save(target, table.columns, table.rows)
        return paths

    @staticmethod
    def targets(path: Path, replace: bool) -> list[Path]:
        return [
            sheets.free(path.with_stem(path.stem + ending), replace) for ending in ("", "-list1", "-list2")
        ]


@dataclass
class _Row:
    own: list[str]
    target: str
    prime: str = ""
    control: str = ""
    locked: str = ""
    mediator: str = ""
    other_primes: str = ""
    other_controls: str = ""
    note: str = ""


def _read_targets(table: Table) -> tuple[list[str], list[_Row]]:
    """The user's own columns, and the rows. Only a locked row keeps its prime and control."""
    target, places = table.list_column(), {name: table.find(name) for name in ("prime", "control", "locked")}
    if places["locked"] is None and (places["prime"] is not None or places["control"] is not None):
        raise InputError(
            f"{table.name} has primes or controls, but no `locked` column. Add one, with x in each row to keep."
        )
    ours = WRITTEN if places["locked"] is not None else ()
    own, rows = [place for place, name in enumerate(table.header) if name.lower() not in ours], []
    for row in table.rows:
        prime, control, locked = (
            "" if place is None else row.cells[place].strip() for place in places.values()
        )
        if locked.lower() not in (*YES, *NO):
            raise InputError(
                f"{table.name}, line {row.line}: `locked` is {locked!r}. Write x, or leave it empty."
            )
        rows.append(
            _Row(
                [row.cells[place] for place in own],
                row.cells[target].strip(),
                *((prime, control, "x") if locked.lower() in YES else ()),
            )
        )
    check_range("The number of targets", len(rows), 1, MAX_TARGETS)
    return [table.header[place] for place in own], rows


def _assign(costs: np.ndarray) -> dict[int, int]:
    """Each row's column, with no column used twice and the least cost in all."""
    useful = np.flatnonzero((costs < BARRED).any(axis=0))
    rows, columns = linear_sum_assignment(costs[:, useful])
    return {
        row: useful[column]
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        if costs[row, useful[column]] < BARRED
    }


@dataclass(frozen=True)
class _Design:
    rows: list[_Row]
    candidates: Candidates
    names: list[str]
    norms: Norms
    rng: np.random.Generator

    def _others(self, costs: np.ndarray, taken: set[int]) -> str:
        best = (
            place
            for place in np.argsort(costs, kind="stable")[: len(taken) + RUNNERS_UP]
            if place not in taken and costs[place] < BARRED
        )
        return "; ".join([self.names[place] for place in best][:RUNNERS_UP])

    def choose_primes(self, kind: str, band: tuple[float, float]) -> None:
        lists = self.candidates.primes(kind)
        offers = [
            (row, rank, offer)
            for row, own in enumerate(lists)
            for rank, offer in enumerate(own)
            if not self.rows[row].prime
        ]
        scores = scores_of(
            self.candidates.graph,
            [self.rows[row].target for row, *_ in offers],
            [self.names[offer.place] for *_, offer in offers],
        )
        costs = np.full((len(self.rows), len(self.names)), BARRED)
        for (row, rank, offer), score in zip(offers, scores, strict=True):
            if band[0] <= score <= band[1]:
                costs[row, offer.place] = np.log1p(rank) + 1e-3 * self.rng.random()
        chosen = _assign(costs)
        for row, place in chosen.items():
            mediator = next(offer.mediator for offer in lists[row] if offer.place == place)
            self.rows[row].prime, self.rows[row].mediator = self.names[place], mediator
            self.rows[row].other_primes = self._others(costs[row], set(chosen.values()))
        for row, own in enumerate(self.rows):
            if row in chosen and self.candidates.mostly_names[row]:
                own.note = "check the prime's sense: the corpus has this target mostly in names"
            if not own.prime:
                cause = (
                    "its candidates all serve other targets"
                    if (costs[row] < BARRED).any()
                    else "no candidate is inside the band"
                )
                own.note = f"no prime: {cause if lists[row] else f'no word of its class in the pool is {kind} enough'}"

    def choose_controls(self) -> None:
        primes = [row.prime for row in self.rows]
        distances = self.norms.distances(primes, self.names) + 1e-3 * self.rng.random(
            (len(primes), len(self.names))
        )
        wanting = np.array([bool(row.prime) and not row.control for row in self.rows])
        free = (
            self.candidates.unrelated
            & self.candidates.same_class
            & ~np.isin(self.names, primes)
            & wanting[:, None]
        )
        costs = np.where(free & ~np.isnan(distances), distances, BARRED)
        while True:  # Look-alikes are slow to find, so only the chosen words are checked.
            chosen = _assign(costs)
            clashes = [
                (row, place)
                for row, place in chosen.items()
                if properties.look_alike(self.rows[row].target, self.names[place])
            ]
            if not clashes:
                break
            costs[*np.transpose(clashes)] = BARRED
        for row in np.flatnonzero(wanting).tolist():
            if row in chosen:
                self.rows[row].control, self.rows[row].other_controls = (
                    self.names[chosen[row]],
                    self._others(costs[row], set(chosen.values())),
                )
            else:
                self.rows[row].note = "no control: the prime lacks a norm, or no unrelated word is left"


def scores_of(graph: Graph, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    return (
        FusedModel(graph, "network", preset(graph, "network"))
        .score(graph.read(first), graph.read(second))
        .values
    )


def _lists(rows: Sequence[_Row], rng: np.random.Generator) -> list[Report]:
    """Each target is in both lists, once in each condition, in a shuffled order."""
    first = rng.permutation(len(rows)) % 2
    trials = (
        [
            (row.target, *((row.prime, "related") if side == number else (row.control, "unrelated")))
            for row, side in zip(rows, first, strict=True)
        ]
        for number in (0, 1)
    )
    return [
        Report(
            ("trial", "target", "prime", "condition"),
            [(trial, *own[place]) for trial, place in enumerate(rng.permutation(len(own)), 1)],
        )
        for own in trials
    ]


def stimuli(
    graph: Graph,
    table: Table,
    kind: str = "related",
    band: tuple[float, float] | None = None,
    pool: Sequence[str] | None = None,
    avoid: Sequence[str] = (),
    norms: Norms | None = None,
    seed: int = 0,
) -> Stimuli:
    check_choice("kind of prime", kind, KINDS)
    check_range("--seed", seed, 0, 2**32)
    band, norms, names = band or BANDS.get(kind, (0, 1)), norms or Norms(graph), graph.lexicon.names
    check_range("The band's low end", band[0], 0, band[1])
    header, rows = _read_targets(table)
    words = single_words(graph.read([row.target for row in rows]))
    known = np.all([layer.present[words] for layer in graph.main_layers], axis=0)
    for place, row in enumerate(rows):
        row.note = (
            "not one word that every layer knows"
            if not known[place]
            else "it repeats an earlier target" * (words[place] in words[:place])
        )
    used = single_words(
        graph.read([*avoid, *(text for row in rows for text in (row.target, row.prime, row.control))])
    )
    given = None if pool is None else single_words(graph.read(pool))
    usable = choose_pool(graph, given, used)
    usable = usable[norms.has([names[word] for word in usable])]
    open_rows = [place for place, row in enumerate(rows) if not row.note]
    rng = np.random.default_rng(seed)
    if open_rows and len(usable):
        design = _Design(
            [rows[place] for place in open_rows],
            Candidates(graph, words[open_rows], usable),
            [names[word] for word in usable],
            norms,
            rng,
        )
        design.choose_primes(kind, band)
        design.choose_controls()
    served, targets = [row for row in rows if row.prime and row.control], [row.target for row in rows]
    scores = zip(
        scores_of(graph, targets, [row.prime for row in rows]).tolist(),
        scores_of(graph, targets, [row.control for row in rows]).tolist(),
        strict=True,
    )
    written: list[Any] = [
        (
            *row.own,
            row.prime,
            row.control,
            row.locked,
            *pair,
            row.mediator,
            row.other_primes,
            row.other_controls,
            row.note,
        )
        for row, pair in zip(rows, scores, strict=True)
    ]
    facts = {
        "Served": f"{len(served):,} of {len(rows):,} targets, from a pool of {len(usable):,} words"
        + ("" if pool is None else f" of the {len(pool):,} given"),
        "Not served": "; ".join(
            f"{row.target} ({row.note})" for row in rows if not (row.prime and row.control)
        ),
    }
    compared = balance(norms, [row.prime for row in served], [row.control for row in served], facts)
    return Stimuli(
        [*header, *sheets.added_names(header, WRITTEN)],
        written,
        facts,
        balance=compared,
        lists=_lists(served, rng),
    )
