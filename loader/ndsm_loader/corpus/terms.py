"""Finds a corpus's candidate terms: its nouns, and the runs of words that hold together as noun phrases."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from itertools import combinations
from operator import add
from typing import NamedTuple

import numpy as np
import polars as pl

from ndsm_loader.corpus.citation import Citer, Spelling
from ndsm_loader.corpus.quotes import UNIDEAL
from ndsm_loader.corpus.runs import LONGEST_RUN, SIGNS, SLOTS, Roles, adjacent_counts, count_runs, merged
from ndsm_loader.corpus.streams import Streams
from ndsm_loader.corpus.vocabulary import spelled
from ndsm_loader.corpus.workers import Workers
from ndsm_loader.measures.association import npmi
from ndsm_loader.store.terms import Candidates
from ndsm_loader.text.dictionaries import is_listed
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.text.tally import Tally
from ndsm_loader.text.term_rules import term_rules

LEAST_COUNT, TOKENS_A_COUNT = 3, 2e6
"""A term of several words must occur three times, and once in two million tokens."""
LEAST_COHESION, WORD_COHESION = 0.15, 0.35
"""The normalised PMI that a run needs to be a candidate, and to become a word of the network."""
MOST_INSIDE = 0.75
"""A run is a fragment if longer terms have more than this share of it."""
LEAST_OPENED, LEAST_CLOSED, LEAST_WHOLE, MOST_VERBAL = 0.2, 0.2, 0.05, 0.2
"""Shares of a noun phrase's occurrences: see `SIGNS`."""
ADVERB_ENDINGS = ("ally", "ely", "tly", "hly", "sly", "lly", "dly", "ily", "bly")
"""Not -ly itself, with which many adjectives end. A word with a plural, such as assembly, is no adverb."""
NOUN_ENDINGS = ("tion", "sion", "ity", "ness", "ism", "sis", "ency", "ancy", "ogy")
LEAST_NOUN, LEAST_DETERMINED, NAME_WEIGHT = 0.15, 0.1, 0.25
"""A word with no article, no plural and no dictionary entry may name a product, and counts for less."""
LEAST_TAGGED = 0.3
Run = tuple[int, ...]


class Signs(NamedTuple):
    times: int
    opened: int
    closed: int
    whole: int
    verbal: int
    determined: int
    inner: int
    first: int
    last: int


def find_terms(streams: Streams, workers: Workers, counted: Tally, least: int) -> dict[str, int]:
    """The terms of several words that hold together enough to be words of the network, with their counts."""
    found = survey(streams, workers, counted.total)
    return {
        spelled(name.split(), counted): count
        for name, count, cohesion in zip(found.names, found.own_counts.tolist(), found.cohesion, strict=True)
        if " " in name and count >= least and cohesion >= WORD_COHESION
    }


def survey(streams: Streams, workers: Workers, total: float) -> Candidates:
    """Two passes over a corpus of `total` tokens."""
    lexicon, citer = streams.lexicon, Citer(streams)
    roles = Roles.of(streams, citer.representatives)
    least = max(LEAST_COUNT, round(total / TOKENS_A_COUNT))
    written = _written_runs(streams, workers, roles, least)
    words = pl.DataFrame({slot: np.append(roles.word, -1)[written[slot].to_numpy()] for slot in SLOTS})
    summed = merged(written.with_columns(words), SLOTS).filter(
        (pl.col("count") >= least) | (pl.col(SLOTS[1]) < 0)
    )
    runs = {_run(row): Signs(*row[LONGEST_RUN:]) for row in summed.iter_rows()}
    spellings: dict[Run, list[Spelling]] = defaultdict(list)
    forms = streams.forms.to_list()
    for run, row in zip(
        map(_run, words.iter_rows()), written.select(*SLOTS, *SIGNS).iter_rows(), strict=True
    ):
        if run in runs:
            signs = Signs._make((*row[LONGEST_RUN:], 0, 0))
            spellings[run].append(
                Spelling(tuple(forms[form] for form in _run(row)), signs.times, signs.inner)
            )
    judge = _Judge(streams, runs, spellings, citer)
    rows = {}
    for run, own, cohesion in _whole_terms(runs, judge, lexicon, total):
        if name := citer.name(run, spellings[run]):
            first, last = runs[run].first % UNIDEAL, runs[run].last % UNIDEAL
            rows[name] = runs[run].times, own, cohesion, (first, last if last != first else -1)
    names = sorted(rows)
    counts, own_counts, cohesions, quotes = ([rows[name][column] for name in names] for column in range(4))
    return Candidates(
        names,
        np.array(counts, np.int64),
        np.array(own_counts, np.int64),
        np.array(cohesions, np.float32),
        np.array(quotes, np.int64).reshape(-1, 2),
    )


def _run(row: tuple[int, ...]) -> Run:
    return tuple(number for number in row[:LONGEST_RUN] if number >= 0)


def _written_runs(streams: Streams, workers: Workers, roles: Roles, least: int) -> pl.DataFrame:
    pairs = reduce(add, workers.map(adjacent_counts, streams, roles, len(streams.lexicon)))
    pairs.data[pairs.data < least] = 0
    pairs.eliminate_zeros()
    tables: list[pl.DataFrame] = []
    passed = 0
    for part, sentences in workers.map(count_runs, streams, roles, pairs):
        tables = [merged(pl.concat([*tables, part.with_columns(pl.col("first", "last") + passed)]), SLOTS)]
        passed += sentences
    return tables[0]


class _Judge:
    """Decides which runs are nouns and noun phrases."""

    def __init__(
        self, streams: Streams, runs: dict[Run, Signs], spellings: dict[Run, list[Spelling]], citer: Citer
    ) -> None:
        self.lexicon = lexicon = streams.lexicon
        self.tagged = streams.tagged
        self.runs, self.spellings, self.citer = runs, spellings, citer
        self.language, self.rules = lexicon.normaliser.language, lexicon.normaliser.rules
        self.own = term_rules(self.language)

    def noun_share(self, word: int) -> float:
        """About what share of a word's uses are as a noun."""
        name, signs = self.citer.lemmas[word], self.runs.get((word,))
        if signs is None:
            return 0
        determined = signs.determined >= LEAST_DETERMINED * signs.times
        plural = self._ending_in((word,), ("s",)) > 0
        common = self.language != "en" or plural or determined or is_listed(name, "en")
        weight = 1 if common else NAME_WEIGHT
        if self.tagged and not self.rules.noun_capitals and not name.isupper():
            share = 1 - signs.verbal / signs.times
            return share * weight if share >= LEAST_TAGGED and signs.whole else 0
        acronym = name.isupper() and not is_listed(name.lower(), self.language)
        if self.rules.noun_capitals:
            inflected = self._ending_in((word,), ("e", "n", "r")) > 0
            return float(name.rpartition("-")[2][:1].isupper() and (determined or inflected or acronym))
        if not self.rules.articles or acronym:
            return 1
        if self.language != "en":
            return float(signs.opened >= 0.3 * signs.times)
        if name.endswith(NOUN_ENDINGS):
            return 1
        if name.isupper():  # An ordinary word in capitals is an acronym or a keyword.
            return signs.whole / signs.times
        if signs.whole < max(1, (0.02 if plural else 0.06) * signs.times) or self._is_adverb(word):
            return 0
        verb = signs.verbal + self._ending_in((word,), ("ed", "ing")) / 2
        share = 2 * signs.whole / (2 * signs.whole + verb)
        return share * weight if share >= LEAST_NOUN else 0

    def _ending_in(self, run: Run, endings: tuple[str, ...]) -> int:
        """How often the last word has an inflection with one of these endings."""
        head = self.citer.lemmas[run[-1]].lower()
        lasts = ((spelling.forms[-1].lower(), spelling.times) for spelling in self.spellings[run])
        return sum(times for form, times in lasts if form != head and form.endswith(endings))

    def _is_adverb(self, word: int) -> bool:
        name = self.lexicon.names[word]
        participle = name.endswith("ed") and not name.endswith("eed") and len(name) > 4
        return (participle or name.endswith(ADVERB_ENDINGS)) and not self._ending_in((word,), ("s",))

    def is_phrase(self, run: Run, times: int) -> bool:
        """`times` leaves out the uses inside longer terms."""
        _, opened, closed, whole, verbal, *_ = self.runs[run]
        if opened < LEAST_OPENED * times or len(set(run)) < len(run):
            return False
        if self.rules.noun_capitals:
            return self.noun_share(run[-1]) > 0
        if (
            closed < LEAST_CLOSED * times
            or whole < LEAST_WHOLE * times
            or verbal > MOST_VERBAL * self.runs[run].times
        ):
            return False
        if self.language == "en" and (
            self._ending_in(run, ("ed",)) > MOST_VERBAL * times
            or (self._is_adverb(run[0]) and len(run) == 2 and self.lexicon.names[run[0]].endswith("ly"))
            or self._is_adverb(run[-1])
        ):
            return False
        if any(self.lexicon.stop[word] for word in run) and self.lexicon.names[run[0]] in self.own.empty:
            return False
        return self.own.head != "first" or self.noun_share(run[0]) > 0


def _whole_terms(
    runs: dict[Run, Signs], judge: _Judge, lexicon: Lexicon, total: float
) -> Iterator[tuple[Run, int, float]]:
    """Each term with its own count and its cohesion. The longest come first, and take uses from their parts."""
    inside, stop = Counter[Run](), lexicon.stop.tolist()

    def count(run: Run) -> float:
        ends = [place for place, word in enumerate(run) if not stop[word]]
        run = run[ends[0] : ends[-1] + 1]
        return runs[run].times if run in runs else lexicon.frequency[run[0]] * total

    for run in sorted(runs, key=lambda run: (-len(run), run)):
        times = runs[run].times
        own = times - inside[run]
        if len(run) == 1:
            if (share := judge.noun_share(run[0])) > 0:
                yield run, round(share * times), 1
            continue
        fragment = own < (1 - MOST_INSIDE) * times and runs[run].whole < LEAST_COUNT
        if fragment or not judge.is_phrase(run, max(own, runs[run].whole)):
            continue
        sides = np.array([(count(run[:at]), count(run[at:])) for at in range(1, len(run))])
        cohesion = float(npmi(np.array(times), sides[:, 0], sides[:, 1], total).min())
        if cohesion >= LEAST_COHESION:
            for start, end in combinations(range(len(run) + 1), 2):
                inside[run[start:end]] += max(own, 0)
            if len(run) < LONGEST_RUN:
                yield run, max(own, runs[run].whole), cohesion
