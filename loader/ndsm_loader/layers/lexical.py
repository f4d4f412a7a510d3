"""Stores the kinds of edge that belong to no layer: compounds, definitions, links and antonyms."""

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.progress import stage
from ndsm.core.wordnet.own_entries import OwnEntries
from ndsm_loader.layers import associations, compounds
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.senses import StoredSenses


def add_lexical_edges(draft: Draft, senses: StoredSenses | None) -> None:
    """Add the edges that the corpus and the senses give."""
    if draft.phrases is None and senses is None:
        return
    lexicon, pairs = draft.lexicon, list[compounds.Compound]()
    with stage("Linking the words"):
        if draft.phrases is not None:
            pairs += compounds.written_apart(draft.phrases, lexicon.names)
        if senses:
            wordnet, dictionary, vectors, _, translated = senses
            glosses, word_of = associations.read_glosses(wordnet, lexicon), associations.word_finder(lexicon)
            if translated is None:
                pairs += compounds.listed_compounds(wordnet, dictionary, word_of)
            else:
                glosses = glosses._replace(definitions=glosses.definitions + translated)
                pairs += compounds.own_compounds(wordnet, OwnEntries(lexicon, dictionary), word_of)
            pairs += compounds.written_apart(compounds.collocations(glosses.adjacent), lexicon.names)
            for kind, shares in associations.wordnet_edges(wordnet, dictionary, glosses, lexicon, vectors):
                _store(draft, kind, shares)
        shares, phrases = compounds.compound_edges(pairs, lexicon.frequency)
        _store(draft, "compound", shares, phrase=phrases)


def _store(draft: Draft, kind: str, shares: csr_array, **properties: pl.Series) -> None:
    if shares.nnz:
        cells, weights = shares.tocoo(), shares.data.astype(np.float32)
        draft.writer.edges(
            kind.upper(), cells.row, cells.col, pl.DataFrame({"weight": weights, **properties})
        )
        draft.cache_edges(kind, shares.indptr, shares.indices, weights)
        draft.manifest.edges[kind] = shares.nnz
