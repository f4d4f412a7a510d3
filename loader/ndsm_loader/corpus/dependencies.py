"""Counts what a parse shows: grammatical contexts, transitive clauses, and the trees of short runs of words."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.lib.stride_tricks import sliding_window_view
from scipy.sparse import csr_array

from ndsm.core.text import trees
from ndsm.core.text.grammar import COUNTED, Relation
from ndsm.core.text.lexicon import Lexicon
from ndsm_loader.corpus.streams import IN_TERM, Stream, coded
from ndsm_loader.corpus.syntax import CLASSES, Parse

CLAUSE = ("verb", "subject", "object")
PREPOSITIONS = 40
"""How many of the commonest prepositions are relations of their own. The rest are plain obliques."""
TREE_TOKENS = 5_000_000
"""Trees are learnt from this much of the corpus's start."""


@dataclass(frozen=True)
class Slots:
    """Numbers the grammatical contexts: slot × words + word, with the slots as `slot_names` lists them."""

    stop: np.ndarray
    prepositions: np.ndarray

    @property
    def width(self) -> int:
        return 2 * (COUNTED + len(self.prepositions)) * len(self.stop)

    def contexts(self, stream: Stream) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """List each arc between content words twice, once from each end.

        Returns the token at that end, the token at the other end, and the number of the context.
        """
        parse = _parse(stream)
        heads, dependents = stream.start[parse.heads], stream.start
        words = self._content(stream)
        relations = parse.relations.astype(np.int32)
        numbers = np.full(len(self.stop), -1)
        numbers[self.prepositions] = np.arange(len(self.prepositions))
        marker = coded(numbers, -1)[stream.words]
        cases = np.flatnonzero((relations == Relation.CASE) & (marker >= 0))
        cases = cases[
            np.isin(
                relations[parse.heads[cases]], (Relation.OBLIQUE, Relation.POSSESSOR, Relation.NOUN_MODIFIER)
            )
        ]
        relations[parse.heads[cases]] = COUNTED + marker[cases]
        kept = (parse.relations < COUNTED) & (heads != dependents) & (words >= 0) & (words[heads] >= 0)
        heads, dependents, relations = heads[kept], dependents[kept], relations[kept]
        slots = np.concatenate([2 * relations, 2 * relations + (relations != Relation.CONJUNCT)])
        others = np.concatenate([dependents, heads])
        return np.concatenate([heads, dependents]), others, slots * len(self.stop) + words[others]

    def clauses(self, stream: Stream) -> pl.DataFrame:
        """Count each verb with its subject, or -1, and its object."""
        parse, words = _parse(stream), self._content(stream)
        subjects = np.full(len(words), -1, np.int32)
        indexes = np.flatnonzero((parse.relations == Relation.SUBJECT) & (words >= 0))
        subjects[parse.heads[indexes]] = words[indexes]
        verbal = parse.is_a("verb") & (stream.words >= 0) & (words >= 0)
        indexes = np.flatnonzero((parse.relations == Relation.OBJECT) & (words >= 0) & verbal[parse.heads])
        objects = indexes[stream.start[indexes] != parse.heads[indexes]]
        verbs = parse.heads[objects]
        table = pl.DataFrame([words[verbs], subjects[verbs], words[objects]], CLAUSE, orient="col")
        return table.group_by(CLAUSE).len("count")

    def _content(self, stream: Stream) -> np.ndarray:
        """Each token's content word or term, or -1."""
        words = stream.words[stream.start]
        return np.where(coded(~self.stop)[words], words, -1)


def _parse(stream: Stream) -> Parse:
    assert stream.parse is not None, "Only a parsed corpus is counted here."
    return stream.parse


def counted(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """Count each (row, column). Rows of grammatical contexts are too wide for `count_spans`."""
    return csr_array((np.ones(len(rows), np.uint32), (rows, columns)), shape)


@dataclass
class Dependencies:
    """Each word's counts of grammatical contexts, and the transitive clauses."""

    contexts: csr_array
    clauses: pl.DataFrame

    def add(self, other: "Dependencies") -> None:
        self.contexts = self.contexts + other.contexts
        self.clauses = pl.concat([self.clauses, other.clauses]).group_by(CLAUSE).sum()


def count_dependencies(stream: Stream, slots: Slots) -> Dependencies:
    positions, _, contexts = slots.contexts(stream)
    return Dependencies(
        counted(stream.words[positions], contexts, (len(slots.stop), slots.width)), slots.clauses(stream)
    )


@dataclass(frozen=True)
class DependencyWindow:
    """The grammatical contexts that are the columns of a space, in rising order."""

    slots: Slots
    columns: np.ndarray

    def around(
        self, stream: Stream, rows: np.ndarray, firsts: np.ndarray, lasts: np.ndarray, height: int
    ) -> csr_array:
        """Counts, under rows[n], the contexts of the tokens firsts[n] and lasts[n], but for those in each other."""
        positions, others, contexts = self.slots.contexts(stream)
        kept = np.isin(contexts, self.columns)
        arcs = pl.DataFrame(
            {"position": positions, "other": others, "column": np.searchsorted(self.columns, contexts)}
        )
        ends = {
            "position": np.append(firsts, lasts),
            "partner": np.append(lasts, firsts),
            "row": np.tile(rows, 2),
        }
        joined = pl.DataFrame(ends).cast(pl.Int64).join(arcs.filter(kept).cast(pl.Int64), "position")
        joined = joined.filter(pl.col("other") != pl.col("partner"))
        return counted(joined["row"].to_numpy(), joined["column"].to_numpy(), (height, len(self.columns)))


def count_trees(streams: Iterable[Stream], lexicon: Lexicon) -> dict[int, np.ndarray]:
    """For each length, the runs of content words that make a tree, as `tree_probabilities` takes them."""
    marks, left = trees.marker_words(lexicon), TREE_TOKENS
    runs: dict[int, list[pl.DataFrame]] = {size: [] for size in range(2, trees.LONGEST_RUN + 1)}
    for stream in streams:
        words = _content_words(stream, lexicon.stop, marks, left)
        for size, tables in runs.items():
            tables.append(_runs(words, size))
        if (left := left - len(stream.words)) <= 0:
            break
    kept = {}
    for size, tables in runs.items():
        table = pl.concat(tables)
        *columns, count = table.columns
        table = table.group_by(columns).sum()
        table = table.filter(pl.col(count).sum().over(columns[: 2 * size]) >= trees.MIN_RUNS)
        kept[size] = table.sort(columns).cast(pl.Int32).to_numpy()
    return kept


def _content_words(stream: Stream, stop: np.ndarray, marks: np.ndarray, tokens: int) -> np.ndarray:
    """Four rows, for the content words in the first `tokens`: marker, tag, nearest content head, relation."""
    parse = _parse(stream)
    positions, markers = trees.marked_content(stream.words, stop, marks)
    numbers = np.full(len(stream.words), -1)
    numbers[positions] = np.arange(len(positions))
    outward = np.arange(len(stream.words))  # The token of each term that has a head outside it.
    indexes = np.flatnonzero(
        (stream.words == IN_TERM) & ((stream.start[parse.heads] != stream.start) | (parse.heads == outward))
    )
    outward[stream.start[indexes]] = indexes
    representatives = outward[positions]
    heads = numbers[stream.start[parse.climbed(numbers[stream.start] < 0)[parse.heads[representatives]]]]
    heads[heads == numbers[positions]] = -1
    return np.stack([markers, CLASSES[parse.pos[representatives]], heads, parse.relations[representatives]])[
        :, positions < tokens
    ]


def _runs(words: np.ndarray, size: int) -> pl.DataFrame:
    """A run makes a tree if only one of its words has its head outside it."""
    windows = (
        sliding_window_view(words, size, axis=1) if words.shape[1] >= size else np.zeros((4, 0, size), int)
    )
    markers, tags, heads, relations = windows
    heads = heads - np.arange(len(heads))[:, None]
    outside = (heads < 0) | (heads >= size)
    whole = outside.sum(axis=1) == 1
    markers, outside = markers[whole], outside[whole]
    markers[:, 0] = -1
    parts = (
        markers,
        tags[whole],
        np.where(outside, -1, heads[whole]),
        np.where(outside, Relation.NONE, relations[whole]),
    )
    table = pl.DataFrame(
        np.hstack(parts, dtype=np.int32, casting="unsafe"), [str(n) for n in range(4 * size)], orient="row"
    )
    return table.group_by(table.columns).len()
