"""Gives each target a related prime, and an unrelated control that is matched to the prime."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import compress, count, islice
from math import nan
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

from ndsm.apps.stimuli.candidates import KINDS, Relatedness
from ndsm.apps.stimuli.forms import alike_in_form, overlap_in_form
from ndsm.apps.stimuli.matching import Norms, balance
from ndsm.apps.stimuli.pool import everyday_pool, mostly_names, user_pool, word_ids
from ndsm.apps.stimuli.senses import parts_of_speech, target_senses
from ndsm.apps.stimuli.sheet import WRITTEN, Target, read_targets, word_pairs
from ndsm.core.errors import InputError, check_choice, check_range
from ndsm.core.io.inputs import PathLike
from ndsm.core.io.tables import Table
from ndsm.core.measures.nearest import best_of
from ndsm.core.messages import first_few, option
from ndsm.graph.graph import Graph
from ndsm.io import sheets
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.results.reading import one_note
from ndsm.results.report import Report
from ndsm.similarity.scoring import score_columns
from ndsm.similarity.specs import Preset

SHORTLIST, RUNNERS_UP = 24, 3
BARRED = 1e9
"""The cost of a word that cannot serve. It is finite, since an assignment must exist."""
MAX_CONTROL_SCORE, MAX_REDRAWS = 0.15, 2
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
    >>> design = net.stimuli(["king", "river"])
    >>> [path.name for path in design.save("trials.csv")]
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
    """Give each row a column that is not barred, with no column used twice and the least cost in all."""
    useful = np.flatnonzero((costs < BARRED).any(axis=0))
    rows, columns = linear_sum_assignment(costs[:, useful])
    return {
        row: column for row, column in zip(rows, useful[columns], strict=True) if costs[row, column] < BARRED
    }


@dataclass(frozen=True)
class _Design:
    """Fills in the rows. A cost matrix has a row for each of them, and a column for each of the pool's `names`."""

    graph: Graph
    rows: list[Target]
    names: list[str]
    related: Relatedness
    rng: np.random.Generator

    def _scores(self, cells: Iterable[tuple[int, int]]) -> dict[tuple[int, int], float]:
        pairs = {(row, column): (self.rows[row].target, self.names[column]) for row, column in cells}
        return dict(zip(pairs, scores_of(self.graph, pairs.values()), strict=True))

    def _clashes(self, test: Callable[[str, str, str], bool], row: int, column: int) -> bool:
        return test(self.rows[row].target, self.names[column], self.graph.lexicon.normaliser.language)

    def _tie_breakers(self) -> np.ndarray:
        return 1e-3 * self.rng.random((len(self.rows), len(self.names)))

    def _runners_up(
        self, costs: np.ndarray, chosen: dict[int, int], row: int, test: Callable[..., bool]
    ) -> str:
        taken, order = set(chosen.values()), np.argsort(costs[row])[: (costs[row] < BARRED).sum()]
        free = (
            self.names[column]
            for column in order
            if column not in taken and not self._clashes(test, row, column)
        )
        return "; ".join(islice(free, RUNNERS_UP))

    def choose_primes(self, kind: str, band: tuple[float, float]) -> None:
        """A prime costs the log of its rank. Any first choice is cheaper than any second choice."""
        fit, shortlisted = self.related.primes(kind), {}
        for values, penalty in ((fit.first_choice, 0), (fit.second_choice, SHORTLIST**2)):
            columns, best = best_of(values, min(SHORTLIST, len(self.names)))
            for row, rank in np.argwhere(best > 0):
                if not (self.rows[row].prime or self._clashes(alike_in_form, row, columns[row, rank])):
                    shortlisted[row, columns[row, rank]] = np.log1p(rank + penalty)
        costs = np.full(fit.mediators.shape, BARRED)
        for cell, score in self._scores(shortlisted).items():
            if band[0] <= score <= band[1]:
                costs[cell] = shortlisted[cell]
        # To avoid eliciting another target, a prime may fall the length of a shortlist.
        crossing = self.related.associated.sum(axis=0) > self.related.associated
        costs += np.log1p(SHORTLIST) * crossing + self._tie_breakers()
        chosen, in_names = _assign(costs), mostly_names(self.graph, self.related.targets)
        for row, item in enumerate(self.rows):
            if row in chosen:
                item.prime, mediator = self.names[chosen[row]], fit.mediators[row, chosen[row]]
                item.mediator = self.graph.lexicon.names[mediator] if mediator >= 0 else ""
                item.other_primes = self._runners_up(costs, chosen, row, alike_in_form)
                if fit.second_choice[row, chosen[row]]:
                    item.note = SECOND_CHOICE
                elif in_names[row]:
                    item.note = "check the prime's sense: the corpus has this target mostly in names"
            elif costs[row].min() < BARRED:
                item.note = "no prime: its candidates all serve other targets"
            elif not item.prime:
                item.note = f"no prime: no word in the pool is {kind} enough, and inside the band"

    def choose_controls(self, norms: Norms) -> None:
        """A control costs its distance from the prime in the norms, and up to 1 more if it may elicit any target."""
        related, primes = self.related, [item.prime for item in self.rows]
        crossing = np.mean(
            [related.associated.any(axis=0), related.best_rank.min(axis=0) <= related.near_rank], axis=0
        )
        costs = norms.distances(primes, self.names) + crossing + self._tie_breakers()
        wanting = np.array([bool(item.prime) and not item.control for item in self.rows])
        words = word_ids(self.graph, primes)
        same_pos = (
            parts_of_speech(self.graph, np.where(words < 0, related.targets, words))[:, None]
            == related.pool_pos
        )
        allowed = related.unrelated & same_pos & ~np.isin(self.names, primes) & wanting[:, None]
        costs[~allowed | np.isnan(costs)] = BARRED
        for draw in count():  # Forms and scores are slow to compare, so only the chosen words are checked.
            chosen = _assign(costs)
            rejected = [cell for cell in chosen.items() if self._clashes(overlap_in_form, *cell)]
            if draw < MAX_REDRAWS:
                rejected += [
                    cell for cell, score in self._scores(chosen.items()).items() if score >= MAX_CONTROL_SCORE
                ]
            if not rejected:
                break
            costs[*np.transpose(rejected)] = BARRED
        for row, item in enumerate(self.rows):
            if row in chosen:
                item.control = self.names[chosen[row]]
                item.other_controls = self._runners_up(costs, chosen, row, overlap_in_form)
            elif wanting[row]:
                item.note = "no control: the prime lacks a norm, or no unrelated word is left"

    def name_senses(self) -> None:
        """Say which sense of each target its prime was chosen for."""
        senses = zip(self.rows, target_senses(self.graph, self.related.targets), strict=True)
        named = [(item, sense) for item, main in senses for sense in main if item.note != SECOND_CHOICE]
        for (item, _), sense in zip(
            named, inventory_of(self.graph).described([sense for _, sense in named]), strict=True
        ):
            item.target_sense = sense.definition and f"{sense.pos}: {sense.definition}"

    def name_crossings(self) -> None:
        """Note each prime and control that may elicit another target, where that could not be avoided."""
        elicited = dict(zip(self.names, self.related.associated.T, strict=True))
        for item in self.rows:
            for role, word in (("prime", item.prime), ("control", item.control)):
                if others := [
                    other.target for other in compress(self.rows, elicited.get(word, ())) if other is not item
                ]:
                    crossing = f"check the {role}: it may also elicit {first_few(others, RUNNERS_UP)}"
                    item.note = one_note(item.note, crossing)


def scores_of(graph: Graph, pairs: Iterable[tuple[str, str]]) -> list[float]:
    """The model's score for each pair, or NaN."""
    return [nan if row[2] is None else row[2] for row in score_columns(MODEL.bind(graph)).rows(pairs, (0, 1))]


def _lists(rows: Sequence[Target], rng: np.random.Generator) -> list[Report]:
    """Each target is in both lists, once in each condition, in a shuffled order."""
    related_in, lists = rng.permutation(len(rows)) % 2, []
    for number in (0, 1):
        trials = [
            (row.target, row.prime, "related") if side == number else (row.target, row.control, "unrelated")
            for row, side in zip(rows, related_in, strict=True)
        ]
        shuffled = [(trial, *trials[index]) for trial, index in enumerate(rng.permutation(len(trials)), 1)]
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
    offered = everyday_pool(graph) if pool is None else user_pool(graph, pool)
    header, rows = read_targets(table, partial(scores_of, graph))
    words = word_ids(graph, [row.target for row in rows])
    for index, row in enumerate(rows):
        if words[index] < 0:
            row.note = "not one word that every layer knows"
        elif words[index] in words[:index]:
            row.note = "it repeats an earlier target"
    used = [word for row in rows for word in (row.target, row.prime, row.control)]
    usable = np.setdiff1d(offered, word_ids(graph, [*avoid, *used]))
    usable = usable[norms.has([graph.lexicon.names[word] for word in usable])]
    if len(usable) < 2:
        raise InputError("The pool has fewer than two words that every layer knows and that have every norm.")
    rng, is_open = np.random.default_rng(seed), [not row.note for row in rows]
    if any(is_open):
        names, related = (
            [graph.lexicon.names[word] for word in usable],
            Relatedness(graph, words[is_open], usable),
        )
        design = _Design(graph, list(compress(rows, is_open)), names, related, rng)
        design.choose_primes(kind, band)
        design.choose_controls(norms)
        if has_senses(graph):
            design.name_senses()
        design.name_crossings()
    scores = iter(scores_of(graph, word_pairs(rows)))
    for row in rows:
        row.prime_score, row.control_score = islice(scores, 2)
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
