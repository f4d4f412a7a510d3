"""Finds a corpus's terms of two to four words: runs that hold together, and that stand as whole phrases."""

from collections import Counter
from functools import reduce
from itertools import combinations
from operator import add

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm_loader.corpus.counting import count_spans
from ndsm_loader.corpus.streams import PUNCTUATION, Stream, Streams, coded
from ndsm_loader.corpus.vocabulary import spelled
from ndsm_loader.corpus.workers import Workers
from ndsm_loader.measures.association import npmi
from ndsm_loader.text import lists
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.text.tally import Tally
from ndsm_loader.text.tokens import is_number

LONGEST = 4
LEAST_COHESION = 0.35
"""The normalised PMI that a term's two sides must have, wherever it is split."""
MOST_INSIDE = 0.75
"""A run is a fragment if longer runs, which hold together too, have more than this share of it."""
LEAST_OPENED, LEAST_CLOSED = 0.2, 0.15
"""The shares of a term's occurrences that must come where a noun phrase can start, and can end."""
LIGHT_VERBS = ("become", "call", "know", "say", "make", "include")
ADVERB_ENDINGS = ("ally", "ely", "tly", "hly", "sly")
"""Not -ly itself, with which many nouns and adjectives end: family, assembly, early, elderly."""
Run = tuple[int, ...]


def find_terms(streams: Streams, workers: Workers, counted: Tally, least: int) -> dict[str, int]:
    """Each term, as it is usually written, with its count."""
    lexicon = streams.lexicon
    pairs = reduce(add, workers.map(adjacent_counts, streams, len(lexicon)))
    pairs.data[pairs.data < least] = 0
    pairs.eliminate_zeros()
    written = pl.DataFrame()
    for part in workers.map(_written_runs, streams, pairs, *_roles(lexicon)):
        written = pl.concat([written, part], how="diagonal").group_by("words", "forms").sum()
    runs = written.group_by("words").agg(pl.col("count", "opened", "closed").sum())
    runs = runs.filter(pl.col("count") >= least)
    terms = _whole_terms({tuple(words): rest for words, *rest in runs.iter_rows()}, lexicon, counted.total)
    spellings = {run: Counter[str]() for run in terms}
    for words, forms, count in written.join(runs, "words", "semi")["words", "forms", "count"].iter_rows():
        if tuple(words) in terms:
            spellings[tuple(words)][spelled([streams.forms[form] for form in forms], counted)] += count
    names = {run: _usual(found, lexicon.names[run[-1]]) for run, found in spellings.items()}
    return {name: terms[run] for run, name in names.items() if _reads_as_noun(name, lexicon)}


def adjacent_counts(stream: Stream, words: int) -> csr_array:
    """How often each word comes right before each other, in a sentence."""
    places = np.flatnonzero((stream.words[:-1] >= 0) & (np.diff(stream.sentence) == 0))
    return count_spans(stream.words[places], places + 1, places + 2, stream.words, (words, words))


def _roles(lexicon: Lexicon) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which words may stand at a term's edge, inside one, and right before a noun phrase."""
    names, language = lexicon.names, lexicon.normaliser.language
    empty = lexicon.stop | lexicon.negation
    if language != "en":
        return ~empty, np.ones(len(names), bool), lexicon.stop
    empty |= np.isin(names, [*lists.english()["light"], *LIGHT_VERBS])
    return ~empty, ~empty | np.isin(names, ["of"]), np.isin(names, list(lists.english()["before_nouns"]))


def _written_runs(
    stream: Stream, common: csr_array, edge: np.ndarray, inside: np.ndarray, opener: np.ndarray
) -> pl.DataFrame:
    """Counts each run of two to five words whose adjacent pairs are all common, by its spelling."""
    words = stream.words
    same = np.diff(stream.sentence) == 0
    split = np.append((stream.flags[1:] == 0) & (np.diff(stream.forms) == 0), False)  # A form in parts.
    allowed = coded(inside)[words] & ~split & ~np.roll(split, 1)
    places = np.flatnonzero(allowed[:-1] & allowed[1:] & same)
    linked = np.zeros(len(words) + LONGEST + 1, bool)
    linked[places] = common[words[places], words[places + 1]] > 0 if len(places) else False
    edges = coded(edge)[words]
    opened = np.append(True, ~same | coded(opener, named={PUNCTUATION: True})[words[:-1]])
    closed = np.append(~same | ~edges[1:], True)
    starts, tables = np.flatnonzero(linked[: len(words)] & edges), []
    for length in range(2, LONGEST + 2):
        starts = starts[linked[starts + length - 2]]
        whole = starts[edges[starts + length - 1]]
        spans = whole[:, None] + np.arange(length)
        runs = pl.DataFrame({"words": words[spans], "forms": stream.forms[spans]}).cast(pl.List(pl.Int32))
        runs = runs.with_columns(count=1, opened=opened[whole], closed=closed[spans[:, -1]])
        tables.append(runs.group_by("words", "forms").sum())
    return pl.concat(tables).cast({"count": pl.Int64, "opened": pl.Int64, "closed": pl.Int64})


def _whole_terms(runs: dict[Run, list[int]], lexicon: Lexicon, total: float) -> dict[Run, int]:
    """Takes the longest runs first, since each one that holds together takes occurrences from its parts."""

    def count(run: Run) -> float:
        ends = [word for word in run if not lexicon.stop[word]]
        run = run[run.index(ends[0]) : len(run) - run[::-1].index(ends[-1])]
        return runs[run][0] if run in runs else lexicon.frequency[run[0]] * total

    terms, inside = {}, Counter[Run]()
    for run in sorted(runs, key=lambda run: (-len(run), run)):
        times, opened, closed = runs[run]
        sides = np.array([(count(run[:at]), count(run[at:])) for at in range(1, len(run))])
        own = times - inside[run]
        cohesion = npmi(np.array(times), sides[:, 0], sides[:, 1], total).min()
        if own < (1 - MOST_INSIDE) * times or cohesion < LEAST_COHESION:
            continue
        if opened >= LEAST_OPENED * times and closed >= LEAST_CLOSED * times:
            terms[run] = own
            for start, end in combinations(range(len(run) + 1), 2):
                inside[run[start:end]] += own
    return {run: own for run, own in terms.items() if len(run) <= LONGEST}


def _usual(spellings: dict[str, int], head: str) -> str:
    """The commonest spelling, where one that ends in the head's own lemma counts six times."""
    return min(spellings, key=lambda name: (-spellings[name] * (6 if name.endswith(f" {head}") else 1), name))


def _reads_as_noun(name: str, lexicon: Lexicon) -> bool:
    """Leaves out quantities and dates, and in English "widely used" and the like."""
    first, *_, last = name.split()
    if is_number(first) or (last.isdigit() and len(last) > 2):
        return False
    participle = last.endswith("ed") and last not in lexicon.ids
    return lexicon.normaliser.language != "en" or not (participle or first.endswith(ADVERB_ENDINGS))
