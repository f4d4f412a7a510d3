"""Stores what a corpus shows beyond its layers: raw contexts, observed phrases, patterns and quotations."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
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
from ndsm.core.store.cache import Table
from ndsm.core.store.codecs import pack_halves
from ndsm.core.store.manifest import LayerEntry
from ndsm.core.store.schema import Key
from ndsm.core.store.terms import TermCandidates
from ndsm.graph.texts import padded
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.corpus.quotes import EXAMPLES, UNIDEAL, abbreviations
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import Shard
from ndsm_loader.corpus.tasks import CorpusEvidence
from ndsm_loader.corpus.terms import survey
from ndsm_loader.layers import facts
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
        rows = padded(top.tolist() for top in tops)
        present = rows[:, 0] >= 0
        facts.store_top_contexts(draft.writer, rows)
        draft.writer.cache.keep("apsyn.profiles", {"rows": rows[present]})
        draft.end_layer("apsyn", present)


def store_phrases(writer: StoreWriter, reduced: ContextSpace, gathered: CorpusEvidence) -> LayerEntry:
    """Store a record for each modifier: the unit vectors of its phrases, at half precision."""
    vectors = unit(reduced.project(gathered.contexts))
    writer.arrays(Key.PHRASES, offsets=gathered.phrases.indptr, heads=gathered.phrases.indices)
    groups = np.split(vectors, gathered.phrases.indptr[1:-1])
    writer.records(
        Key.PHRASES, ((word, pack_halves(group)) for word, group in enumerate(groups) if len(group))
    )
    return {"phrases": len(vectors), "phrase_count": gathered.min_count}


def patterns_of(gathered: CorpusEvidence) -> Table:
    """Each pattern's kind, its two words, its count, and the number of a sentence that shows it."""
    patterns = gathered.patterns.sort("kind", "x", "y")
    columns = {name: patterns[name].to_numpy() for name in ("kind", "x", "y", "count")}
    return columns | {"quote": patterns["quote"].to_numpy() % UNIDEAL}


def store_examples(draft: Draft, gathered: CorpusEvidence, shards: Sequence[Path]) -> None:
    """Store the numbers of each word's example sentences, and the abbreviations."""
    writer, words, owners = draft.writer, len(draft.lexicon), gathered.examples["word"].to_numpy()
    table = np.full((words, EXAMPLES), -1, np.int64)
    table[owners, np.arange(len(owners)) - np.searchsorted(owners, owners)] = (
        gathered.examples["quote"] % UNIDEAL
    )
    writer.arrays(Key.EXAMPLES, quotes=table)
    defined = Counter(pair for shard in map(Shard.load, shards) for pair in abbreviations(shard))
    kept = [(*forms, times) for forms, times in defined.items() if _may_keep(draft, *forms)]
    facts.store_abbreviations(writer, kept)


def _may_keep(draft: Draft, *names: str) -> bool:
    return draft.recipe.sentences or privacy.is_shareable(draft.lexicon, *names)


def store_text(draft: Draft, text: TokenisedCorpus, corpus: Corpus, patterns: Table) -> None:
    """Store the corpus's candidate terms, its patterns and, unless the recipe leaves them out, its sentences."""
    writer, tokens, quotes = draft.writer, draft.manifest.corpus["tokens"], patterns.pop("quote")
    if draft.recipe.find_terms or tokens <= MAX_SURVEYED_TOKENS:
        with stage("Listing the terms"):
            terms = survey(text.streams, text.workers, tokens)
            kept = np.array([_may_keep(draft, name) for name in terms.names], bool)
            terms = TermCandidates(list(compress(terms.names, kept)), *(column[kept] for column in terms[1:]))
            draft.manifest.terms = facts.store_terms(writer, terms)
    cited = None
    if draft.recipe.sentences:
        with stage("Storing the text"):
            cited = store_sentences(writer, text, corpus, quotes)
    else:
        writer.arrays(Key.WITHHELD, capitalised_terms=np.zeros(len(text.lexicon), bool))
    facts.store_patterns(writer, writer.cache.keep("patterns", patterns), cited)
