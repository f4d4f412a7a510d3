"""Which words a list or a picture leaves out."""

from collections.abc import Sequence

from ndsm_loader.text.lexicon import Lexicon, Reading


def hidden_words(lexicon: Lexicon, about: Sequence[Reading], show_offensive: bool = False) -> frozenset[str]:
    """The words to leave out of a list: the offensive ones, unless the user asks for them or about one."""
    asked = show_offensive or any(word in lexicon.offensive for reading in about for word in reading.words)
    return frozenset() if asked else lexicon.offensive
