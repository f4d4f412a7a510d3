"""Gives each target a related prime, and an unrelated control that is matched to the prime."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.results.report import Report
from ndsm.senses.inventory import inventory_of
from ndsm.similarity.scoring import score_columns
from ndsm.similarity.specs import Preset
from ndsm.stimuli.candidates import KINDS, SHORTLIST, Candidates
from ndsm.stimuli.forms import overlap_in_form
from ndsm.stimuli.matching import Norms, balance
from ndsm.stimuli.pool import everyday_pool, mostly_names, own_pool, word_ids
from ndsm.stimuli.senses import parts_of_speech
from ndsm.stimuli.sheet import WRITTEN, Target, read_targets
from ndsm_loader.errors import InputError, check_choice, check_range
from ndsm_loader.io.inputs import PathLike
from ndsm_loader.io.tables import Table
from ndsm_loader.messages import first_few, option

RUNNERS_UP, BARRED = 3, 1e9
MOST_CONTROL_SCORE, REDRAWS = 0.15, 2
CROSS_PRIME_COST, CROSS_CONTROL_COST = np.log1p(SHORTLIST), 1.0
"""To avoid eliciting another target, a prime may fall a shortlist's length, and a control's match one SD."""
SECOND_CHOICE = "check the prime: none suits the target's main sense and part of speech"
MODEL = Preset("network")
BANDS = {"related": (0.4, 0.95)}
"""The default band of the model's score. The other kinds are defined by the layers alone."""


@dataclass(frozen=True, repr=False)
class Stimuli(Report):
    """A row for each target, with its prime and its control.

    Attributes
    ----------
    balance : Report
        The two conditions' means on each norm, with a test of their equivalence.
    lists : list of Report
        Two counterbalanced lists of trials.

    Examples
    --------
    >>> found = net.stimuli(["king", "river"])
    >>> [path.name for path in found.save("trials.csv")]
    ['trials.csv', 'trials-list1.csv', 'trials-list2.csv']
    """

    balance: Report = field(kw_only=True)
    lists: Sequence[Report] = field(kw_only=True)
    source: Path | None = field(kw_only=True, default=None)

    def save(self, path: PathLike, replace: bool = False) -> list[Path]:
        """Write the table, and each list beside it. The sheet that the targets came from is never written over."""
        paths = [Path(path).with_stem(Path(path).stem + ending) for ending in ("", "-list1", "-list2")]
        for target in paths:
            if self.source and self.source.exists() and target.exists() and target.samefile(self.source):
                raise InputError(
                    f"{target} is the sheet that was read, and is kept as it is. Give another name."
                )
            sheets.free(target, replace)
        for target, table in zip(paths, (self, *self.lists), strict=True):
            sheets.save(target, table.columns, table.rows)
        return paths


def _assign(costs: np.ndarray) -> dict[int, int]:
    """Each row's column, with no column used twice and the least cost in all."""
    useful = np.flatnonzero((costs < BARRED).any(axis=0))
    rows, columns = linear_sum_assignment(costs[:, useful])
    return {
        row: useful[column]
        for row, column in zip(rows.tolist(), columns.tolist(), strict=True)
        if costs[row, useful[column]] < BARRED
    }


def _free_places(costs: np.ndarray, taken: set[int]) -> list[int]:
    """The places that a row could still have, cheapest first."""
    order = np.argsort(costs, kind="stable")[: (costs < BARRED).sum()]
    return [place for place in order.tolist() if place not in taken]


@dataclass(frozen=True)
class _Design:
    rows: list[Target]
    candidates: Candidates
    names: list[str]
    norms: Norms
    rng: np.random.Generator

    def choose_primes(self, kind: str, band: tuple[float, float]) -> None:
        graph, lists = self.candidates.graph, self.candidates.primes(kind)
        offers = [
            (row, rank + SHORTLIST**2 * offer.second_choice, offer.place)
            for row, own in enumerate(lists)
            for rank, offer in enumerate(own)
            if not self.rows[row].prime
        ]
        targets = [self.rows[row].target for row, _, _ in offers]
        scores = scores_of(graph, targets, [self.names[place] for _, _, place in offers])
        costs = np.full((len(self.rows), len(self.names)), BARRED)
        for (row, rank, place), score in zip(offers, scores, strict=True):
            if band[0] <= score <= band[1]:
                costs[row, place] = np.log1p(rank) + 1e-3 * self.rng.random()
        elicited = self.candidates.elicited
        costs += CROSS_PRIME_COST * (elicited.sum(axis=0) > elicited)
        chosen, named = _assign(costs), mostly_names(graph, self.candidates.targets)
        taken = set(chosen.values())
        for row, own in enumerate(self.rows):
            if row in chosen:
                own.prime = self.names[chosen[row]]
                _, own.mediator, second_choice = next(
                    offer for offer in lists[row] if offer.place == chosen[row]
                )
                others = _free_places(costs[row], taken)[:RUNNERS_UP]
                own.other_primes = "; ".join(self.names[place] for place in others)
                if second_choice:
                    own.note = SECOND_CHOICE
                elif named[row]:
                    own.note = "check the prime's sense: the corpus has this target mostly in names"
            elif own.prime:
                continue
            elif not lists[row]:
                own.note = f"no prime: no word in the pool is {kind} enough"
            elif (costs[row] < BARRED).any():
                own.note = "no prime: its candidates all serve other targets"
            else:
                own.note = "no prime: no candidate is inside the band"

    def name_senses(self) -> None:
        """Say which sense of each target its prime was chosen for."""
        graph, meanings = self.candidates.graph, self.candidates.meanings
        main = meanings.main(self.candidates.targets) if meanings else [None] * len(self.rows)
        pairs = zip(self.rows, main, strict=True)
        named = [(row, sense) for row, sense in pairs if sense is not None and row.note != SECOND_CHOICE]
        senses = inventory_of(graph).described([sense for _, sense in named]) if named else []
        for (row, _), sense in zip(named, senses, strict=True):
            row.target_sense = sense.definition and f"{sense.pos}: {sense.definition}"

    def name_crossings(self) -> None:
        """Note each prime and control that may elicit another target, where that could not be avoided."""
        indexes = {name: index for index, name in enumerate(self.names)}
        for row in self.rows:
            for role, word in (("prime", row.prime), ("control", row.control)):
                elicited = (
                    np.flatnonzero(self.candidates.elicited[:, indexes[word]]) if word in indexes else ()
                )
                if others := [self.rows[index].target for index in elicited if self.rows[index] is not row]:
                    crossing = f"check the {role}: it may also elicit {first_few(others, RUNNERS_UP)}"
                    row.note = "; ".join(filter(None, [row.note, crossing]))

    def _overlaps(self, row: int, place: int) -> bool:
        language = self.candidates.graph.lexicon.normaliser.language
        return overlap_in_form(self.rows[row].target, self.names[place], language)

    def _scoring_high(self, chosen: dict[int, int]) -> tuple[np.ndarray, np.ndarray]:
        """The rows and places of controls that the model finds related, as it may through a lesser sense."""
        targets, controls = (
            [self.rows[row].target for row in chosen],
            [self.names[at] for at in chosen.values()],
        )
        high = scores_of(self.candidates.graph, targets, controls) >= MOST_CONTROL_SCORE
        return np.array(list(chosen), int)[high], np.array(list(chosen.values()), int)[high]

    def choose_controls(self) -> None:
        primes = [row.prime for row in self.rows]
        distances = self.norms.distances(primes, self.names)
        distances += 1e-3 * self.rng.random(distances.shape)
        wanting = np.array([bool(row.prime) and not row.control for row in self.rows])
        crossing = np.mean([self.candidates.elicited.any(axis=0), self.candidates.near_a_target], axis=0)
        distances += CROSS_CONTROL_COST * crossing
        graph = self.candidates.graph
        words = word_ids(graph, primes)
        prime_pos = parts_of_speech(graph, np.where(words < 0, self.candidates.targets, words))
        same_pos = prime_pos[:, None] == self.candidates.pool_pos
        free = self.candidates.unrelated & same_pos & ~np.isin(self.names, primes)
        costs = np.where(free & wanting[:, None] & ~np.isnan(distances), distances, BARRED)
        for _ in range(REDRAWS):
            costs[self._scoring_high(_assign(costs))] = BARRED
        chosen = _assign(costs)
        # Forms are slow to compare, so only the chosen words are checked.
        while clashes := [(row, place) for row, place in chosen.items() if self._overlaps(row, place)]:
            costs[*np.transpose(clashes)] = BARRED
            chosen = _assign(costs)
        taken = set(chosen.values())
        for row in np.flatnonzero(wanting).tolist():
            own = self.rows[row]
            if row in chosen:
                others = (
                    place for place in _free_places(costs[row], taken) if not self._overlaps(row, place)
                )
                own.control = self.names[chosen[row]]
                own.other_controls = "; ".join(self.names[place] for place in islice(others, RUNNERS_UP))
            else:
                own.note = "no control: the prime lacks a norm, or no unrelated word is left"


def scores_of(graph: Graph, first: Sequence[str], second: Sequence[str]) -> np.ndarray:
    """The model's score for each pair, or NaN."""
    rows = score_columns(MODEL.bind(graph)).rows(zip(first, second, strict=True), (0, 1))
    return np.array([score for _, _, score, *_ in rows], float)


def _lists(rows: Sequence[Target], rng: np.random.Generator) -> list[Report]:
    """Each target is in both lists, once in each condition, in a shuffled order."""
    related_in, lists = rng.permutation(len(rows)) % 2, []
    for number in (0, 1):
        trials = [
            (row.target, row.prime, "related") if side == number else (row.target, row.control, "unrelated")
            for row, side in zip(rows, related_in, strict=True)
        ]
        shuffled = [(trial, *trials[place]) for trial, place in enumerate(rng.permutation(len(trials)), 1)]
        lists.append(Report(("trial", "target", "prime", "condition"), shuffled))
    return lists


def stimuli(
    graph: Graph,
    table: Table,
    kind: str,
    band: tuple[float, float] | None,
    pool: Sequence[str] | None,
    avoid: Sequence[str],
    norms: Norms,
    seed: int,
) -> Stimuli:
    """Choose the primes as one assignment problem, and then the controls as another."""
    check_choice("kind of prime", kind, KINDS)
    check_range(option("seed"), seed, 0, 2**32)
    band = band or BANDS.get(kind, (0, 1))
    check_range("The band's low end", band[0], 0, band[1])
    offered = everyday_pool(graph) if pool is None else own_pool(graph, pool)
    header, rows = read_targets(table, partial(scores_of, graph))
    targets = [row.target for row in rows]
    words = word_ids(graph, targets)
    for place, row in enumerate(rows):
        if words[place] < 0:
            row.note = "not one word that every layer knows"
        elif words[place] in words[:place]:
            row.note = "it repeats an earlier target"
    kept = [word for row in rows for word in (row.prime, row.control)]
    usable = np.setdiff1d(offered, word_ids(graph, [*avoid, *targets, *kept]))
    usable = usable[norms.has([graph.lexicon.names[word] for word in usable])]
    if len(usable) < 2:
        raise InputError("The pool has fewer than two words that every layer knows and that have every norm.")
    rng = np.random.default_rng(seed)
    if open_rows := [place for place, row in enumerate(rows) if not row.note]:
        names = [graph.lexicon.names[word] for word in usable]
        candidates = Candidates(graph, words[open_rows], usable)
        design = _Design([rows[place] for place in open_rows], candidates, names, norms, rng)
        design.choose_primes(kind, band)
        design.choose_controls()
        design.name_senses()
        design.name_crossings()
    prime_scores = scores_of(graph, targets, [row.prime for row in rows]).tolist()
    control_scores = scores_of(graph, targets, [row.control for row in rows]).tolist()
    for row, prime_score, control_score in zip(rows, prime_scores, control_scores, strict=True):
        row.prime_score, row.control_score = prime_score, control_score
    served = [row for row in rows if row.prime and row.control]
    given = "everyday words" if pool is None else f"words of the {len(pool):,} given"
    facts = {
        "Model": MODEL.name,
        "Served": f"{len(served):,} of {len(rows):,} targets, from a pool of {len(usable):,} {given}",
        "Not served": "; ".join(
            f"{row.target} ({row.note})" for row in rows if not (row.prime and row.control)
        ),
    }
    return Stimuli(
        [*header, *sheets.added_names(header, WRITTEN)],
        [row.cells() for row in rows],
        facts,
        balance=balance(norms, [row.prime for row in served], [row.control for row in served], facts),
        lists=_lists(served, rng),
        source=Path(table.name) if table.frame is None else None,
    )
