"""Stores what a corpus shows beyond its layers: raw contexts, observed phrases, patterns and quotations."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.measures.contexts import (
    APSYN_CONTEXTS,
    apsyn_rows,
    context_entropies,
    row_weights,
    top_contexts,
)
from ndsm.core.measures.nearest import unit
from ndsm.core.measures.weighting import Margins, ppmi
from ndsm.core.progress import stage
from ndsm.core.store import privacy
from ndsm.core.store.codecs import pack_abbreviations, pack_halves, pack_ids
from ndsm.core.store.manifest import LayerEntry
from ndsm.core.store.schema import Key
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.corpus.places import Places
from ndsm_loader.corpus.quotes import EXAMPLES, UNIDEAL, abbreviations
from ndsm_loader.corpus.shards import Shard
from ndsm_loader.corpus.tasks import CorpusEvidence
from ndsm_loader.corpus.terms import survey
from ndsm_loader.layers.cooccurrence import ContextSpace
from ndsm_loader.layers.draft import Draft, rows_of
from ndsm_loader.layers.text import store_sentences
from ndsm_loader.layers.writer import StoreWriter

MAX_SURVEYED_TOKENS = 3_000_000
"""A larger corpus is searched for terms only on request, since that takes two more passes."""


def add_contexts(draft: Draft, counts: csr_array) -> None:
    """Store each word's counts of window contexts, and the APSyn layer if the recipe asks for one."""
    margins = Margins.of(counts)
    draft.writer.arrays(
        Key.CONTEXTS,
        totals=margins.columns,
        spread=margins.spread,
        entropies=context_entropies(counts),
        present=np.diff(counts.indptr) > 0,
    )
    draft.add_counts(Key.CONTEXTS, counts)
    if draft.recipe.apsyn:
        order = draft.lexicon.alphabetical
        tops = [
            top_contexts(columns, row_weights(columns, cells, ppmi, margins), APSYN_CONTEXTS, order)
            for columns, cells in rows_of(counts)
        ]
        draft.add_edges("apsyn", {"kind": "ranks", "measure": "apsyn"}, apsyn_rows(tops))
        draft.add_profiles("apsyn", np.array(list(map(len, tops))) > 0, map(pack_ids, tops))


def store_phrases(writer: StoreWriter, reduced: ContextSpace, gathered: CorpusEvidence) -> LayerEntry:
    """Store a record for each modifier: the unit vectors of its phrases, at half precision."""
    vectors = unit(reduced.project(gathered.contexts))
    writer.arrays(Key.PHRASES, offsets=gathered.phrases.indptr, heads=gathered.phrases.indices)
    groups = np.split(vectors, gathered.phrases.indptr[1:-1])
    writer.records(
        Key.PHRASES, ((word, pack_halves(group)) for word, group in enumerate(groups) if len(group))
    )
    return {"phrases": len(vectors), "phrase_count": gathered.min_count}


def store_quoted(draft: Draft, gathered: CorpusEvidence, shards: Sequence[Path]) -> None:
    """Store the abbreviations, the patterns and each word's examples. The last two refer to sentences by number."""
    writer, words = draft.writer, len(draft.lexicon)
    patterns, owners = gathered.patterns.sort("kind", "x", "y"), gathered.examples["word"].to_numpy()
    columns = {name: patterns[name].to_numpy() for name in ("kind", "x", "y", "count")}
    writer.arrays(Key.PATTERNS, **columns, quote=(patterns["quote"].to_numpy() % UNIDEAL).astype(np.uint32))
    table = np.full((words, EXAMPLES), -1, np.int64)
    table[owners, np.arange(len(owners)) - np.searchsorted(owners, owners)] = (
        gathered.examples["quote"] % UNIDEAL
    )
    writer.arrays(Key.EXAMPLES, quotes=table)
    defined = Counter(pair for shard in map(Shard.load, shards) for pair in abbreviations(shard))
    kept = defined if draft.recipe.sentences else privacy.shareable_abbreviations(draft.lexicon, defined)
    writer.blob(Key.ABBREVIATIONS, pack_abbreviations(kept))


def store_text(draft: Draft, text: TokenisedCorpus, places: Places) -> None:
    """Store the corpus's candidate terms and, unless the recipe leaves them out, its sentences."""
    tokens = draft.manifest.corpus["tokens"]
    if draft.recipe.find_terms or tokens <= MAX_SURVEYED_TOKENS:
        with stage("Listing the terms"):
            terms = survey(text.streams, text.workers, tokens)
            kept = terms if draft.recipe.sentences else privacy.shareable_terms(draft.lexicon, terms)
            draft.writer.arrays(Key.TERMS, **kept.pack())
    if draft.recipe.sentences:
        with stage("Storing the text"):
            store_sentences(draft.writer, text, places)
    else:
        draft.writer.arrays(Key.WITHHELD, capitalised_terms=np.zeros(len(text.lexicon), bool))
