"""Stores what a corpus shows beyond its layers: raw contexts, observed phrases, patterns and quotations."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from ndsm_loader.config import Recipe
from ndsm_loader.corpus.quotes import EXAMPLES, UNIDEAL, read_quotes
from ndsm_loader.corpus.tasks import CorpusEvidence
from ndsm_loader.layers.cooccurrence import ContextSpace, rows_of
from ndsm_loader.layers.storing import store_edges, store_profiles
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.measures import contexts
from ndsm_loader.measures.nearest import unit
from ndsm_loader.measures.weighting import Margins, ppmi
from ndsm_loader.store.codecs import pack_abbreviations, pack_counts, pack_halves, pack_ids, pack_sentences
from ndsm_loader.store.manifest import LayerEntry
from ndsm_loader.store.schema import QUOTES_A_RECORD, Key
from ndsm_loader.text.lexicon import Lexicon

MAX_QUOTE_CHARACTERS = 5_000


def store_contexts(
    writer: StoreWriter, counts: csr_array, lexicon: Lexicon, recipe: Recipe
) -> dict[str, LayerEntry]:
    """Each word's counts of window contexts. Returns the APSyn layer's entry, if the recipe asks for one."""
    margins, present = Margins.of(counts), np.diff(counts.indptr) > 0
    writer.arrays(
        Key.CONTEXTS,
        totals=margins.columns,
        spread=margins.spread,
        entropies=contexts.context_entropies(counts),
        present=present,
    )
    writer.records(
        Key.CONTEXTS, ((word, pack_counts(*row)) for word, row in enumerate(rows_of(counts)) if present[word])
    )
    if not recipe.apsyn:
        return {}
    tops = [
        contexts.top_contexts(
            row[0], contexts.row_weights(*row, ppmi, margins), contexts.APSYN_CONTEXTS, lexicon.alphabetical
        )
        for row in rows_of(counts)
    ]
    present = np.array(list(map(len, tops))) > 0
    words = store_profiles(writer, "apsyn", present, map(pack_ids, filter(len, tops)))
    edges = store_edges(writer, "apsyn", contexts.apsyn_rows(tops), lexicon, recipe.depth_of("apsyn"))
    return {"apsyn": {"kind": "ranks", "words": words, "measure": "apsyn", **edges}}


def store_phrases(writer: StoreWriter, reduced: ContextSpace, found: CorpusEvidence) -> LayerEntry:
    """A record for each modifier: the unit vectors of its phrases, at half precision."""
    vectors = unit(reduced.project(found.contexts))
    writer.arrays(Key.PHRASES, offsets=found.phrases.indptr, heads=found.phrases.indices)
    spans = enumerate(pairwise(found.phrases.indptr.tolist()))
    writer.records(
        Key.PHRASES,
        ((word, pack_halves(vectors[start:end])) for word, (start, end) in spans if end > start),
    )
    return {"phrases": len(vectors), "phrase_count": found.least}


def store_quoted(writer: StoreWriter, found: CorpusEvidence, shards: Sequence[Path], words: int) -> None:
    """Patterns and each word's examples, the sentences that they point to, and the abbreviations."""
    patterns, examples = found.patterns.sort("kind", "x", "y"), found.examples
    wanted, quotes = np.unique(
        np.concatenate([table["quote"].to_numpy() % UNIDEAL for table in (patterns, examples)]),
        return_inverse=True,
    )
    quotes = quotes.astype(np.int32)
    writer.arrays(
        Key.PATTERNS,
        **{name: patterns[name].to_numpy() for name in ("kind", "x", "y", "count")},
        quote=quotes[: len(patterns)],
    )
    table, owners = np.full((words, EXAMPLES), -1, np.int32), examples["word"].to_numpy()
    table[owners, np.arange(len(owners)) - np.searchsorted(owners, owners)] = quotes[len(patterns) :]
    writer.arrays(Key.EXAMPLES, quotes=table)
    defined = Counter[tuple[str, str]]()
    texts = (
        text if len(text) <= MAX_QUOTE_CHARACTERS else f"{text[:MAX_QUOTE_CHARACTERS]} […]"
        for text in read_quotes(shards, wanted, defined)
    )
    blocks = iter(lambda: list(islice(texts, QUOTES_A_RECORD)), [])
    writer.records(Key.QUOTES, enumerate(map(pack_sentences, blocks)))
    writer.blob(Key.ABBREVIATIONS, pack_abbreviations(defined))
