"""How activation moves through a network, step by step, by the rules of spreadr (Siew 2019)."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ndsm.activation.edges import Mix
from ndsm.core.errors import InputError, check_range
from ndsm.core.messages import option

START, MAX_START = 100.0, 10**9
FLOOR = 0.01
"""Where cues converge, this stands in for the activation from one that does not reach a word."""
STEPS, RETENTION = 2, 0.5
MAX_STEPS = 100


@dataclass(frozen=True)
class Dynamics:
    """The settings of spreading. A time `course` has a row for each step from 0, and a column for each word."""

    mix: Mix
    steps: int = STEPS
    retention: float = RETENTION
    decay: float = 0.0
    suppress: float = 0.0
    starts: Mapping[int, float] = field(default_factory=dict)
    """The activation of each cue that does not start with START, by its word's id."""

    def __post_init__(self) -> None:
        if not isinstance(self.steps, int | np.integer):
            raise InputError(f"{option('steps')} must be a whole number, not {self.steps!r}.")
        check_range(option("steps"), self.steps, 1, MAX_STEPS)
        check_range(option("retention"), self.retention, 0, 1)
        check_range(option("decay"), self.decay, 0, 1)
        check_range(option("suppress"), self.suppress, 0, max([START, *self.starts.values()]))

    def __str__(self) -> str:
        kinds = ", ".join(f"{kind}={weight:g}" for kind, weight in self.mix.weights.items())
        along = kinds if len(self.mix.weights) > 1 else next(iter(self.mix.weights))
        return (
            f"spreading along {along}; steps {self.steps}, retention {self.retention:g}, "
            f"decay {self.decay:g}, suppress {self.suppress:g}"
        )

    def course(self, cues: Iterable[int]) -> np.ndarray:
        """At each step activation spreads, then decays, and then is set to 0 where it is under `suppress`."""
        shares, has_edges = self.mix.shares, self.mix.has_edges
        course = np.zeros((self.steps + 1, len(has_edges)))
        for cue in cues:
            course[0, cue] = self.starts.get(cue, START)
        for before, after in pairwise(course):
            active = np.flatnonzero(before > 0)
            sent = before[active] * has_edges[active] * (1 - self.retention)
            after[:] = shares[active].T @ sent
            after[active] += before[active] - sent
            after *= 1 - self.decay
            if self.suppress:
                after[after < self.suppress] = 0
        return course

    def carried(self, course: np.ndarray, word: int) -> tuple[np.ndarray, np.ndarray]:
        """The words with an edge to a word, and for each step from 1 what arrives over each, after decay."""
        sources, shares = self.mix.into(word)
        return sources, course[:-1, sources] * (shares * ((1 - self.retention) * (1 - self.decay)))

    def feeders(self, course: np.ndarray, word: int) -> tuple[np.ndarray, np.ndarray]:
        """The words with an edge to a word, and how much of its last activation came over each."""
        kept = (self.retention if self.mix.has_edges[word] else 1) * (1 - self.decay)
        lasting, part = [], 1.0
        for activation in course[:0:-1, word].tolist():  # From the last step back.
            part *= activation > 0
            lasting.append(part)
            part *= kept
        sources, carried = self.carried(course, word)
        return sources, np.array(lasting[::-1]) @ carried

    def chains(self, course: np.ndarray, word: int) -> Iterator[tuple[list[int], float]]:
        """For each edge that fed a word, from the most down: the main chain from a cue over it, and the amount."""
        sources, amounts = self.feeders(course, word)
        while len(amounts) and amounts[best := amounts.argmax()] > 0:
            chain = self._chain(course[:-1], int(sources[best]))
            if word not in chain:  # That would be the word's own activation, on its way back.
                yield [*chain, word], float(amounts[best])
            amounts[best] = 0

    def _chain(self, course: np.ndarray, word: int) -> list[int]:
        """The way from a cue to a word, back through the greatest feeder at each step, and without loops."""
        if course[0, word]:
            return [word]
        course = course[: np.flatnonzero(course[:, word])[-1] + 1]
        sources, amounts = self.feeders(course, word)
        chain = self._chain(course[:-1], int(sources[amounts.argmax()]))
        return chain[: chain.index(word) + 1] if word in chain else [*chain, word]


def converged(activations: Iterable[np.ndarray]) -> np.ndarray:
    """The geometric mean of each word's activations from the cues, smoothed by FLOOR. One cue's is unchanged."""
    total, count = np.zeros(1), 0
    for activation in activations:
        total, count = total + np.log1p(activation / FLOOR), count + 1
    return activation if count == 1 else FLOOR * np.expm1(total / count)
