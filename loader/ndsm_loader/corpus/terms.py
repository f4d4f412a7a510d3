"""Lists a corpus's candidate terms: the nouns and noun phrases that stand on their own in it."""

from functools import reduce

import numpy as np
import polars as pl

from ndsm.core.measures.association import npmi
from ndsm.core.store.terms import TermCandidates
from ndsm.core.text.tally import Tally
from ndsm_loader.corpus.citation import Citer, Spelling
from ndsm_loader.corpus.noun_phrases import SLOTS, Roles, count_noun_phrases, count_occurrences, merged
from ndsm_loader.corpus.quotes import UNIDEAL
from ndsm_loader.corpus.streams import Streams, coded
from ndsm_loader.corpus.vocabulary import spelled
from ndsm_loader.corpus.workers import Workers

MIN_COUNT, TOKENS_PER_COUNT = 3, 2e6
"""A term of several words must occur three times, and once in two million tokens."""
MIN_NPMI = 0.35
"""How firmly a term's first and last words must be associated for it to become a word of the network."""


def find_terms(streams: Streams, workers: Workers, counted: Tally, min_count: int) -> dict[str, int]:
    """The terms of several words that are cohesive enough to be words of the network, with their counts."""
    terms, normaliser = survey(streams, workers, counted.total), counted.normaliser
    chosen = {}
    for name, count, whole_uses in zip(terms.names, terms.counts, terms.own_counts.tolist(), strict=True):
        if " " in name and whole_uses >= max(min_count, _min_uses(counted.total)):
            first, *_, last = (spelled([token], counted) for token in normaliser.tokens(name))
            ends = np.array([counted.counts[counted.words.get(form, form)] for form in (first, last)]).clip(
                count
            )
            if npmi(count, ends[0], ends[1], counted.total) >= MIN_NPMI:
                chosen[spelled(name.split(), counted)] = whole_uses
    return chosen


def survey(streams: Streams, workers: Workers, total: float) -> TermCandidates:
    """List the candidate terms of a corpus of `total` tokens. This takes two passes."""
    citer, forms = Citer(streams), streams.forms.to_list()
    written = reduce(merged, workers.map(count_noun_phrases, streams, Roles.of(streams)))
    keys = {slot: coded(citer.keys, -1)[written[slot].to_numpy()] for slot in SLOTS}
    written = written.with_columns(spelling=pl.concat_list(*SLOTS, "uses", "inner"), **keys)
    phrases = merged(written).filter(pl.col("certain") > 0)
    counts = pl.concat(workers.map(count_occurrences, streams, citer.keys, phrases.select(SLOTS)))
    phrases = (
        phrases.join(counts.group_by(SLOTS).sum(), SLOTS)
        .filter((pl.col("count") >= _min_uses(total)) | (pl.col(SLOTS[1]) < 0))
        .join(written.group_by(SLOTS).agg("spelling"), SLOTS)
    )
    names = [
        citer.name(
            [
                Spelling(tuple(forms[row] for row in rows if row >= 0), uses, inner)
                for *rows, uses, inner in spellings
            ]
        )
        for spellings in phrases["spelling"].to_list()
    ]
    named = phrases.with_columns(name=pl.Series(names, dtype=pl.String)).drop_nulls("name")
    terms = named.sort("name", "count", *SLOTS).unique("name", keep="last", maintain_order=True)
    quotes = terms.select("first", "last").to_numpy() % UNIDEAL
    quotes[quotes[:, 0] == quotes[:, 1], 1] = -1
    return TermCandidates(
        terms["name"].to_list(), terms["count"].to_numpy().astype(np.int64), terms["uses"].to_numpy(), quotes
    )


def _min_uses(total: float) -> int:
    return max(MIN_COUNT, round(total / TOKENS_PER_COUNT))
