"""The similarity layer: the metrics that compare two phrases, i and j, through their activations.

Each takes a batch of pairs and gives a score for each, or NaN for no answer. A negative S is read as 0.
N_i is the activation of i, and S(i, x) = w S(i₁, x) + (1 - w) S(i₂, x), with `w_sim` for w (Eq. 3.5).
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Real
from typing import Literal

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.threads import cached_property
from ndsm.graph.phrases import contains, distinct, normalised

Similarity = Callable[[np.ndarray, np.ndarray], np.ndarray]
MAX_CROSSINGS = 2**24


@dataclass(frozen=True)
class ActivatedPairs:
    """Two batches of phrases with their activations, as padded ids, and the S that the metrics share."""

    similarity: Similarity
    words_i: np.ndarray
    words_j: np.ndarray
    active_i: np.ndarray
    active_j: np.ndarray
    names: Sequence[str] = ()

    @cached_property
    def members(self) -> np.ndarray:
        """Both activations and both texts' own words, each word once."""
        return distinct(np.hstack([self.active_i, self.active_j, self.words_i, self.words_j]))

    @cached_property
    def in_i(self) -> np.ndarray:
        return contains(self.active_i, self.members)

    @cached_property
    def in_j(self) -> np.ndarray:
        return contains(self.active_j, self.members)

    @cached_property
    def answerable(self) -> np.ndarray:
        sets = (self.words_i, self.words_j, self.active_i, self.active_j)
        return np.all([ids.max(axis=1) >= 0 for ids in sets], axis=0)

    @cached_property
    def _by_word(self) -> list[np.ndarray]:
        both = np.maximum(self.similarity(np.hstack([self.words_i, self.words_j]), self.members), 0)
        return np.split(both, [self.words_i.shape[1]], axis=1)

    @cached_property
    def between(self) -> np.ndarray:
        """S(x, y) for x in N_i and y in N_j, with -inf for padding."""
        if self.active_i.shape[1] * self.active_j.shape[1] > MAX_CROSSINGS:
            raise InputError(
                f"P and H compare at most {MAX_CROSSINGS:,} pairs of members. Use shorter texts or a smaller size."
            )
        real = (self.active_i >= 0)[:, :, None] & (self.active_j >= 0)[:, None, :]
        return np.where(real, np.maximum(self.similarity(self.active_i, self.active_j), 0), -np.inf)

    def weighted(self, weights_i: np.ndarray, weights_j: np.ndarray) -> "Profiles":
        """S(i, x) and S(j, x) for every member x, under these weights of the phrases' words (Eq. 3.5)."""
        weights = (weights_i, weights_j)
        s_i, s_j = (
            (w[:, None].astype(s.dtype) @ s)[:, 0] for w, s in zip(weights, self._by_word, strict=True)
        )
        return Profiles(self, s_i.astype(np.float64), s_j.astype(np.float64))


@dataclass(frozen=True)
class Profiles:
    field: ActivatedPairs
    s_i: np.ndarray
    s_j: np.ndarray

    def crossed(self, padding: float) -> np.ndarray:
        """S(i, y) for each y in N_j, pooled with S(j, x) for each x in N_i."""
        return np.hstack(
            [np.where(self.field.in_j, self.s_i, padding), np.where(self.field.in_i, self.s_j, padding)]
        )


def _mean_of_top(values: np.ndarray, k: int) -> np.ndarray:
    """The mean of each row's k largest values, or of all if there are fewer. -inf is no value."""
    top = np.partition(values, -k, axis=1)[:, -k:] if k < values.shape[1] else values
    return np.where(np.isfinite(top), top, 0).sum(axis=1, dtype=np.float64) / np.isfinite(top).sum(axis=1)


def maximum(pairs: Profiles, k: int = 1) -> np.ndarray:
    """`M`, `M5`: the mean of the k highest of {S(i, y): y ∈ N_j} ∪ {S(j, x): x ∈ N_i}.

    Iosif and Potamianos (2015) for words and k = 1; Georgiladakis (2015), chapter 3, for phrases.

    Examples
    --------
    >>> like, unlike = net.score([("car", "truck"), ("car", "poem")], metric="M5").score
    >>> like > unlike
    True
    """
    return _mean_of_top(pairs.crossed(-np.inf), k)


def correlation(pairs: Profiles) -> np.ndarray:
    """`R`: the larger of Pearson's correlations of S(i, ·) with S(j, ·), over N_i and over N_j.

    Iosif and Potamianos (2015); Georgiladakis (2015), chapter 3. It is undefined where S is constant.

    Examples
    --------
    >>> round(net.compare("red car", "red car", metric="R").score, 3)
    1.0
    """

    def over(members: np.ndarray) -> np.ndarray:
        i, j = (
            (s - (s * normalised(members)).sum(axis=1, keepdims=True)) * members
            for s in (pairs.s_i, pairs.s_j)
        )
        spread_i, spread_j = np.linalg.norm(i, axis=1), np.linalg.norm(j, axis=1)
        constant = np.minimum(spread_i, spread_j) < 1e-6
        return np.where(constant, np.nan, (i * j).sum(axis=1) / (spread_i * spread_j)).clip(-1, 1)

    return np.fmax(over(pairs.field.in_i), over(pairs.field.in_j))


def squares(pairs: Profiles) -> np.ndarray:
    """`Q`: √(Σ S(i, y)² + Σ S(j, x)²), over y ∈ N_j and x ∈ N_i. It grows with the size.

    Iosif and Potamianos (2015); Georgiladakis (2015), Eq. 3.4 with r = 2.

    Examples
    --------
    >>> like, unlike = net.score([("car", "truck"), ("car", "poem")], metric="Q").score
    >>> like > unlike
    True
    """
    return np.linalg.norm(pairs.crossed(0), axis=1)


def pairwise(pairs: Profiles, k: int = 1) -> np.ndarray:
    """`P`, `P3`: the mean of the k highest S(x, y), for x ∈ N_i and y ∈ N_j.

    Georgiladakis (2015), Eq. 3.7. It is 1 once k members are shared.

    Examples
    --------
    >>> round(net.compare("red car", "red car", metric="P3").score, 3)
    1.0
    """
    return _mean_of_top(pairs.field.between.reshape(len(pairs.s_i), -1), k)


def hausdorff(pairs: Profiles) -> np.ndarray:
    """`H`: the larger of min_x max_y S(x, y) and min_y max_x S(x, y), for x ∈ N_i and y ∈ N_j.

    Georgiladakis (2015), Eq. 3.10.

    Examples
    --------
    >>> round(net.compare("red car", "red car", metric="H").score, 3)
    1.0
    """
    best = (pairs.field.between.max(axis=axis) for axis in (1, 2))
    return np.maximum(*(matches.min(axis=1, where=matches >= 0, initial=1) for matches in best))


def euclidean(pairs: Profiles) -> np.ndarray:
    """`E`: 1 / (1 + √Σ (S(i, x) - S(j, x))²), over the x that are in just one of N_i and N_j.

    Georgiladakis (2015), Eq. 3.12.

    Examples
    --------
    >>> round(net.compare("red car", "red car", metric="E").score, 3)
    1.0
    """
    return 1 / (1 + np.linalg.norm((pairs.s_i - pairs.s_j) * (pairs.field.in_i ^ pairs.field.in_j), axis=1))


def cosine_terms(pairs: Profiles) -> np.ndarray:
    """Each member's term of `cosine`."""
    lengths = np.linalg.norm(pairs.s_i, axis=1) * np.linalg.norm(pairs.s_j, axis=1)
    return pairs.s_i * pairs.s_j / np.where(lengths > 0, lengths, np.nan)[:, None]


def cosine(pairs: Profiles) -> np.ndarray:
    """`cosine`: Σ S(i, x) S(j, x) / (‖S(i, ·)‖ ‖S(j, ·)‖), over both activations and the texts' own words.

    This one is ndsm's. A text's words are weighted by smooth inverse frequency (Arora, Liang and Ma 2017).

    Examples
    --------
    >>> like, unlike = net.score([("car", "truck"), ("car", "poem")], metric="cosine").score
    >>> like > unlike
    True
    """
    return np.minimum(cosine_terms(pairs).sum(axis=1), 1)


@dataclass(frozen=True)
class ActivatedText:
    """One text of a pair, as your own metric receives it.

    Attributes
    ----------
    words : tuple of str
        Its content words that the layer has, with the head last.
    members : frozenset of str
        Its activation, N_i.
    similarity : mapping of str to float
        S(i, x) (Eq. 3.5), for each x in either activation or either text. A negative S is read as 0.

    Examples
    --------
    >>> def jaccard(first, second):
    ...     return len(first.members & second.members) / len(first.members | second.members)
    >>> net.compare("red car", "car red", metric=jaccard).score
    1.0
    """

    words: tuple[str, ...]
    members: frozenset[str]
    similarity: Mapping[str, float]


MetricFunction = Callable[[ActivatedText, ActivatedText], float | None]
MetricName = Literal[
    "cosine", "M", "M1", "M2", "M3", "M4", "M5", "R", "Q", "P", "P1", "P2", "P3", "P4", "P5", "H", "E"
]
MetricLike = MetricName | MetricFunction


def _pair_by_pair(function: MetricFunction, pairs: Profiles) -> np.ndarray:
    """A user's metric, on each pair that has two activations."""
    field, values = pairs.field, np.full(len(pairs.s_i), np.nan)

    def named(ids: np.ndarray) -> list[str]:
        return [field.names[word] for word in ids.tolist() if word >= 0]

    for row in np.flatnonzero(field.answerable):
        members = named(field.members[row])
        first, second = (
            ActivatedText(
                tuple(named(words[row])),
                frozenset(named(active[row])),
                dict(zip(members, s[row].tolist(), strict=False)),
            )
            for words, active, s in (
                (field.words_i, field.active_i, pairs.s_i),
                (field.words_j, field.active_j, pairs.s_j),
            )
        )
        value = function(first, second)
        if not isinstance(value, Real | None):
            raise InputError(f"A metric must give a number, or None for no answer, not {value!r:.80}.")
        values[row] = value
    return values


@dataclass(frozen=True)
class Metric:
    name: str
    formula: Callable[..., np.ndarray]
    takes_k: bool = False
    uses_w_sim: bool = True
    weighs_rarity: bool = False
    crosses_members: bool = False
    undefined: str = "has no answer"

    def __call__(self, pairs: Profiles) -> np.ndarray:
        """A metric over an empty activation has no answer."""
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(pairs.field.answerable, self.formula(pairs), np.nan)


METRICS = {
    "M": Metric("M", maximum, takes_k=True),
    "R": Metric("R", correlation, undefined="is undefined, as the similarities do not vary"),
    "Q": Metric("Q", squares),
    "P": Metric("P", pairwise, takes_k=True, uses_w_sim=False, crosses_members=True),
    "H": Metric("H", hausdorff, uses_w_sim=False, crosses_members=True),
    "E": Metric("E", euclidean),
    "cosine": Metric("cosine", cosine, uses_w_sim=False, weighs_rarity=True),
}


def metric(name: str | MetricFunction) -> Metric:
    """A metric by its name, such as `Q` or `M5`, in any case; or a user's function as one."""
    if callable(name):
        return Metric(getattr(name, "__name__", "custom"), partial(_pair_by_pair, name))
    match = re.fullmatch(r"([a-z]+)_?([1-9]\d{0,5})?", name.lower())
    chosen = next((item for item in METRICS.values() if match and item.name.lower() == match[1]), None)
    if not match or not chosen or (match[2] and not chosen.takes_k):
        raise InputError(
            f"There is no metric {name!r}. Choose from: {', '.join(METRICS)}, or M5, P3 and the like."
        )
    if not match[2]:
        return chosen
    return replace(chosen, name=chosen.name + match[2], formula=partial(chosen.formula, k=int(match[2])))
