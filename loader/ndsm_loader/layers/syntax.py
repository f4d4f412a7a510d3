"""Stores what a parse shows: each word's grammatical contexts, the transitive clauses, and trees for queries."""

from itertools import compress, starmap

import numpy as np
from scipy.sparse import csr_array

from ndsm_loader.corpus.dependencies import (
    PREPOSITIONS,
    DependencyWindow,
    Slots,
    count_dependencies,
    count_trees,
)
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.layers.cooccurrence import rows_of
from ndsm_loader.layers.draft import Draft
from ndsm_loader.progress import stage
from ndsm_loader.store.codecs import pack_counts
from ndsm_loader.store.schema import Key
from ndsm_loader.text.grammar import UPOS

SPACE_CONTEXTS = 100_000
"""How many of the commonest grammatical contexts a space is made from."""


def add_syntax(draft: Draft, text: TokenisedCorpus) -> tuple[csr_array, DependencyWindow]:
    """Returns the counts that a space of grammatical contexts is made from, and what its columns are."""
    writer, adpositions = draft.writer, text.tag_counts()[:, UPOS.index("ADP")]
    commonest = np.argsort(-adpositions, kind="stable")[:PREPOSITIONS]
    slots = Slots(text.lexicon.stop, commonest[adpositions[commonest] > 0])
    found = text.total("Counting dependencies", count_dependencies, slots)
    counts, totals = found.contexts, found.contexts.sum(axis=1)
    writer.arrays(Key.SKETCHES, prepositions=slots.prepositions, totals=totals)
    writer.records(Key.SKETCHES, compress(enumerate(starmap(pack_counts, rows_of(counts))), totals))
    clauses = found.clauses.sort("verb", "subject", "object")
    writer.arrays(Key.CLAUSES, **{column.name: column.to_numpy() for column in clauses})
    with stage("Counting trees"):
        runs = count_trees(text.streams, text.lexicon)
    writer.arrays(Key.TREES, **{str(size): rows for size, rows in runs.items()})
    contexts, places = np.unique(counts.indices, return_inverse=True)
    order = np.argsort(-np.bincount(places, counts.data), kind="stable")
    columns = np.sort(contexts[order[:SPACE_CONTEXTS]])
    return counts[:, columns], DependencyWindow(slots, columns)
