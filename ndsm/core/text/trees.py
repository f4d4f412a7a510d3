"""The trees that a corpus gave to short runs of content words, by which a query is parsed with no parser.

A run is known by its words' parts of speech and by its markers: the first function word, other than an article,
before each word but the first. "The cat was chased by a dog" is noun, be + verb, by + noun.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from ndsm.core.text.grammar import Relation
from ndsm.core.text.lexicon import UNKNOWN, Lexicon

T = TypeVar("T", bound=Hashable)
LONGEST_RUN = 7
MIN_RUNS = 3
"""A kind of run is kept if the corpus has this many."""
MIN_SHARE, MIN_WEIGHT = 0.6, 4
"""The probability that an analysis needs, and how many times as likely as any other it must be."""
MIN_COVERED = 0.25
"""There are no trees if the kept runs, or the trees that fit a query, have less than this of its probability."""
_MODIFIERS = (Relation.MODIFIER, Relation.NOUN_MODIFIER, Relation.POSSESSOR)


class Tree(NamedTuple):
    """For each content word, the place of its head, or -1 for the root, and its `Relation` to it."""

    heads: tuple[int, ...]
    relations: tuple[int, ...]


def marker_words(lexicon: Lexicon) -> np.ndarray:
    """Which words can be markers."""
    articles = lexicon.normaliser.rules.articles
    return lexicon.stop & np.array([lexicon.normaliser.fold(name) not in articles for name in lexicon.names])


def marked_content(codes: np.ndarray, stop: np.ndarray, marks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The indices of the content words among tokens' codes, and each one's marker, or -1."""
    ids = np.maximum(codes, 0)
    places = np.flatnonzero((codes == UNKNOWN) | ((codes >= 0) & ~stop[ids]))
    marking = np.append(np.flatnonzero((codes >= 0) & marks[ids]), len(codes))
    first = marking[np.searchsorted(marking, np.append(0, places)[:-1])]
    return places, np.where(first < places, np.append(codes, -1)[first], -1)


def tree_probabilities(
    runs: np.ndarray, markers: np.ndarray, classes: np.ndarray, prior: np.ndarray
) -> dict[Tree, float]:
    """P(tree | words) ∝ Σ count(tags, markers, tree) Π P(tag | word) / P(tag), over the ways to tag the words.

    Each row of `runs` holds a run's markers, tags, heads and relations, and then its count. `classes` holds each
    word's P(tag | word).
    """
    size = len(classes)
    runs = runs[(runs[:, 1:size] == markers[1:]).all(axis=1)]
    tags, heads, relations = np.split(runs[:, size:-1], 3, axis=1)
    if classes[np.arange(size), np.unique(tags, axis=0)].prod(axis=1).sum() < MIN_COVERED:
        return {}
    weights = runs[:, -1] * (classes[np.arange(size), tags] / prior[tags]).prod(axis=1)
    trees: dict[Tree, float] = defaultdict(float)
    for row in np.flatnonzero(weights):
        trees[Tree(tuple(heads[row].tolist()), tuple(relations[row].tolist()))] += (
            weights[row] / weights.sum()
        )
    return trees


def fitting(
    trees: Mapping[Tree, float], articles: Sequence[bool], bare: Sequence[bool], finite: Sequence[bool]
) -> dict[Tree, float]:
    """The trees that fit what a run does not record of a query's words.

    No word modifies one beyond an article. A `bare` verb, being uninflected, is no modifier. A `finite` one, if bare
    or with an object, is no clause on the noun before it, as `reading` is in "the boy reading a book".
    """

    def fits(tree: Tree) -> bool:
        arcs = list(zip(*tree, strict=True))
        for word, (head, relation) in enumerate(arcs):
            if relation in _MODIFIERS and (bare[word] or any(articles[word + 1 : head + 1])):
                return False
            active = bare[word] or (word, Relation.OBJECT) in arcs
            if (head, relation) == (word - 1, Relation.CLAUSE) and finite[word] and active:
                return False
        return True

    kept = {tree: share for tree, share in trees.items() if fits(tree)}
    total = sum(kept.values())
    return {tree: share / total for tree, share in kept.items()} if total >= MIN_COVERED else {}


def sure(trees: Mapping[Tree, float], analysis: Callable[[Tree], T]) -> T | None:
    """The analysis that is far likelier than any other, if there is one."""
    shares: dict[T, float] = defaultdict(float)
    for tree, share in trees.items():
        shares[analysis(tree)] += share
    best, second, *_ = sorted([*shares.values(), 0, 0], reverse=True)
    return max(shares, key=shares.__getitem__) if best >= max(MIN_SHARE, MIN_WEIGHT * second) else None
