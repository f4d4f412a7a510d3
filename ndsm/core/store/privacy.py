"""What a network must leave out, besides its sentences, so that its corpus cannot be read back from it."""

from collections.abc import Iterable

from ndsm.core.store.manifest import Source
from ndsm.core.text.lexicon import Lexicon

MIN_SHARED_SENTENCES = 5
"""A word that occurs in fewer sentences reveals them, since its association edges lead to their other words."""
WITHHELD_NAME = "(withheld)"


def without_file_names(sources: Iterable[Source]) -> list[Source]:
    """An encoder keeps its name, by which it is fetched."""
    return [
        source if source["kind"] == "encoder" else {**source, "name": WITHHELD_NAME} for source in sources
    ]


def is_shareable(lexicon: Lexicon, *names: str) -> bool:
    """Whether a term, or an abbreviation with its long form, has only words of the vocabulary."""
    return not lexicon.read(" ".join(names)).unknown
