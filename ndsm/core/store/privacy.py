"""What a network must leave out, besides its sentences, so that its corpus cannot be read back from it."""

from collections.abc import Iterable, Mapping
from itertools import compress

import numpy as np

from ndsm.core.store.manifest import Source
from ndsm.core.store.terms import TermCandidates
from ndsm.core.text.lexicon import Lexicon

MIN_SHARED_SENTENCES = 5
"""A word that occurs in fewer sentences reveals them, since its association edges lead to their other words."""
WITHHELD_NAME = "(withheld)"


def without_file_names(sources: Iterable[Source]) -> list[Source]:
    """An encoder keeps its name, by which it is fetched."""
    return [
        source if source["kind"] == "encoder" else {**source, "name": WITHHELD_NAME} for source in sources
    ]


def shareable_terms(lexicon: Lexicon, terms: TermCandidates) -> TermCandidates:
    """The candidate terms that have only words of the vocabulary."""
    kept = np.array([not lexicon.read(name).unknown for name in terms.names], bool)
    return TermCandidates(list(compress(terms.names, kept)), *(column[kept] for column in terms[1:]))


def shareable_abbreviations(
    lexicon: Lexicon, defined: Mapping[tuple[str, str], int]
) -> dict[tuple[str, str], int]:
    """The abbreviations whose short and long forms have only words of the vocabulary."""
    return {forms: times for forms, times in defined.items() if not lexicon.read(" ".join(forms)).unknown}
