"""Stores what a parse shows: each word's grammatical contexts, the transitive clauses, and trees for queries."""

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.progress import stage
from ndsm.core.store.schema import Key
from ndsm.core.text.grammar import UPOS
from ndsm_loader.corpus.dependencies import (
    PREPOSITIONS,
    DependencyWindow,
    Slots,
    count_dependencies,
    count_trees,
)
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.layers.draft import Draft

MAX_CONTEXTS = 100_000
"""A space is made from this many of the commonest grammatical contexts."""


def add_syntax(draft: Draft, text: TokenisedCorpus) -> tuple[csr_array, DependencyWindow]:
    """Returns the counts that a space of grammatical contexts is made from, and what its columns are."""
    writer, adpositions = draft.writer, text.tag_counts()[:, UPOS.index("ADP")]
    commonest = np.argsort(-adpositions, kind="stable")[:PREPOSITIONS]
    slots = Slots(text.lexicon.stop, commonest[adpositions[commonest] > 0])
    dependencies = text.total("Counting dependencies", count_dependencies, slots)
    counts = dependencies.contexts
    writer.arrays(Key.SKETCHES, prepositions=slots.prepositions, totals=counts.sum(axis=1))
    draft.add_counts(Key.SKETCHES, counts)
    clauses = dependencies.clauses.sort("verb", "subject", "object")
    writer.arrays(Key.CLAUSES, **{column.name: column.to_numpy() for column in clauses})
    with stage("Counting trees"):
        runs = count_trees(text.streams, text.lexicon)
    writer.arrays(Key.TREES, **{str(size): rows for size, rows in runs.items()})
    contexts, inverse = np.unique(counts.indices, return_inverse=True)
    order = np.argsort(-np.bincount(inverse, counts.data), kind="stable")
    columns = np.sort(contexts[order[:MAX_CONTEXTS]])
    return counts[:, columns], DependencyWindow(slots, columns)
