"""Stores what a corpus shows beyond its layers: raw contexts, observed phrases, patterns and quotations."""

import json
from collections import Counter
from collections.abc import Sequence
from itertools import count, islice, pairwise
from pathlib import Path
from typing import Any

import numpy as np
import zstandard
from scipy.sparse import csr_array

from ndsm_loader.config import Recipe
from ndsm_loader.corpus.quotes import EXAMPLES, UNIDEAL, read_quotes
from ndsm_loader.corpus.tasks import CorpusEvidence
from ndsm_loader.layers.cooccurrence import ContextSpace, rows_of
from ndsm_loader.layers.storing import store_edges
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.measures import contexts
from ndsm_loader.measures.association import pack_row
from ndsm_loader.measures.nearest import unit
from ndsm_loader.measures.weighting import Margins, ppmi
from ndsm_loader.store.schema import QUOTES_A_RECORD
from ndsm_loader.text.lexicon import Lexicon

MAX_QUOTE_CHARACTERS = 5_000


def store_contexts(
    writer: StoreWriter, counts: csr_array, lexicon: Lexicon, recipe: Recipe
) -> dict[str, Any]:
    """Each word's counts of window contexts. Returns the APSyn layer's entry, if the recipe asks for one."""
    margins, present = Margins.of(counts), np.diff(counts.indptr) > 0
    writer.arrays(
        "contexts",
        totals=margins.columns,
        spread=margins.spread,
        entropies=contexts.context_entropies(counts),
        present=present,
    )
    writer.records(
        "contexts", ((word, pack_row(*row)) for word, row in enumerate(rows_of(counts)) if present[word])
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
    writer.arrays("apsyn.words", present=present)
    writer.records(
        "apsyn", ((word, top.astype("<i4").tobytes()) for word, top in enumerate(tops) if len(top))
    )
    edges = store_edges(writer, "apsyn", contexts.apsyn_rows(tops), lexicon, recipe.depth_of("apsyn"))
    return {"apsyn": {"kind": "ranks", "words": int(present.sum()), "measure": "apsyn"} | edges}


def store_phrases(writer: StoreWriter, reduced: ContextSpace, found: CorpusEvidence) -> dict[str, Any]:
    """A record for each modifier: the unit vectors of its phrases, at half precision."""
    vectors = unit(reduced.project(found.contexts)).astype("<f2")
    writer.arrays("phrases", offsets=found.phrases.indptr, heads=found.phrases.indices)
    spans = enumerate(pairwise(found.phrases.indptr.tolist()))
    writer.records(
        "phrases",
        ((word, vectors[start:end].tobytes()) for word, (start, end) in spans if end > start),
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
        "patterns",
        **{name: patterns[name].to_numpy() for name in ("kind", "x", "y", "count")},
        quote=quotes[: len(patterns)],
    )
    table, owners = np.full((words, EXAMPLES), -1, np.int32), examples["word"].to_numpy()
    table[owners, np.arange(len(owners)) - np.searchsorted(owners, owners)] = quotes[len(patterns) :]
    writer.arrays("examples", quotes=table)
    defined = Counter[tuple[str, str]]()
    texts = (
        text if len(text) <= MAX_QUOTE_CHARACTERS else f"{text[:MAX_QUOTE_CHARACTERS]} […]"
        for text in read_quotes(shards, wanted, defined)
    )
    blocks = iter(lambda: "\n".join(islice(texts, QUOTES_A_RECORD)), "")
    writer.records("quotes", zip(count(), (zstandard.compress(block.encode(), 1) for block in blocks)))
    writer.blob(
        "abbreviations", json.dumps(sorted((*pair, times) for pair, times in defined.items())).encode()
    )
