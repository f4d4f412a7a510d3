"""Writes what a corpus shows as nodes, properties and edges. A build and an upgrade share these."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np
import polars as pl

from ndsm.core.store.cache import Table
from ndsm.core.store.schema import PARTS_OF_SPEECH, PATTERN_KINDS
from ndsm.core.store.terms import TermCandidates
from ndsm.core.store.text import Citation
from ndsm_loader.layers.writer import Writer


def store_usage(writer: Writer, usage: Table) -> None:
    """Each word's count, its parts of speech, and the share of its uses that are capitalised."""
    writer.properties(
        0,
        pl.Series("count", usage["counts"], pl.Int64),
        pl.Series("pos", np.take(PARTS_OF_SPEECH, usage["classes"].argmax(axis=1))),
        pl.Series("pos_shares", usage["classes"]),
        pl.Series("capitalised", usage["capitalised"]),
    )


def store_top_contexts(writer: Writer, tops: np.ndarray) -> None:
    """`tops` has a row of contexts for each word, strongest first and padded with -1."""
    words, ranks = np.nonzero(tops >= 0)
    writer.edges("TOP_CONTEXT", words, tops[words, ranks], [pl.Series("rank", ranks + 1, pl.Int32)])


def store_patterns(writer: Writer, patterns: Table, cited: Sequence[Citation] | None) -> None:
    """`cited` has a sentence for each pattern, unless the network keeps none."""
    properties = [
        pl.Series("kind", PATTERN_KINDS).gather(patterns["kind"]),
        pl.Series("count", patterns["count"], pl.Int64),
    ]
    if cited:
        for name in Citation._fields:
            texts = pl.Series(name, list(map(attrgetter(name), cited)))
            properties.append(texts.str.replace_all("[\r\n]", " "))
    writer.edges("PATTERN", patterns["x"], patterns["y"], properties)


def store_terms(writer: Writer, terms: TermCandidates) -> int:
    """Returns their number."""
    columns = {
        "name": terms.names,
        "count": terms.counts.astype(np.int64),
        "count_alone": terms.own_counts.astype(np.int64),
        "examples": terms.quotes.astype(np.int64),
        "id": np.arange(len(terms.names)),
    }
    writer.nodes("Term", pl.DataFrame(columns))
    return len(terms.names)


def store_abbreviations(writer: Writer, defined: Sequence[Sequence[object]]) -> None:
    """Each is a short form, a long form, and how often the one is defined as the other."""
    writer.nodes("Abbreviation", pl.DataFrame(defined, ["name", "expansion", "count"], orient="row"))
