"""Which words a list or a picture leaves out."""

from collections.abc import Collection, Sequence

from ndsm.core.text.lexicon import Lexicon, Reading


def hidden_words(
    lexicon: Lexicon, about: Sequence[Reading], show_offensive: bool = False, others: Collection[str] = ()
) -> frozenset[str]:
    """The words to leave out of a list: the offensive ones, unless the user asks for them or about one.

    `others` are offensive words from outside the vocabulary.
    """
    asked = show_offensive or any(word in lexicon.offensive for reading in about for word in reading.words)
    if asked:
        return frozenset()
    return lexicon.offensive.union(others) if others else lexicon.offensive


def is_offensive(lexicon: Lexicon, word: str) -> bool:
    """Whether a word is offensive, in any case, even if the vocabulary lacks it."""
    folded = lexicon.normaliser.fold(word)
    return folded in lexicon.offensive or folded.replace(" ", "_") in lexicon.normaliser.rules.offensive
