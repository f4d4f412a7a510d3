"""Word vectors from a sentence encoder."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np

from ndsm.core.encoder.languages import check_coverage, general_sample
from ndsm.core.encoder.model import Encoder
from ndsm.core.encoder.tokenizer import COMMONEST_WORDS
from ndsm.core.measures.nearest import unit
from ndsm.core.text.lexicon import Lexicon

FRAMES = {"en": "a {} is"}
"""An encoder was trained on sentences, and reads an English word better in a frame than alone."""
PIECE_SHARE = 0.6
"""How much of a word piece's direction to take out. With none, "cat" is near "cato" and "cation"."""


def encode_lexicon(
    encoder: Encoder, lexicon: Lexicon, advance: Callable[[int], object]
) -> tuple[np.ndarray, np.ndarray]:
    """Encode a network's words. Returns their vectors and the mean that was subtracted.

    If wordfreq could not test the encoder on this language, the network's commonest words do.
    """
    language = lexicon.normaliser.language
    if not general_sample(encoder, language):
        commonest = np.argsort(-lexicon.frequency, kind="stable")[:COMMONEST_WORDS]
        check_coverage(encoder, [lexicon.names[word] for word in commonest], language)
    return encode_words(encoder, lexicon.names, language, advance=advance)


def encode_words(
    encoder: Encoder,
    words: Sequence[str],
    language: str,
    centre: np.ndarray | None = None,
    advance: Callable[[int], object] = lambda _: None,
) -> tuple[np.ndarray, np.ndarray]:
    """Encode words, and subtract `centre` or else their mean. Returns the vectors and what was subtracted.

    A word that the encoder cannot read gets a zero row, since all such words would otherwise share one vector.
    """
    words = [word.replace("_", " ") for word in words]
    ends = [
        _outer_pieces(word, pieces)
        for word, pieces in zip(words, encoder.tokenizer.pieces(words), strict=True)
    ]
    texts = dict.fromkeys(chain(words, filter(None, chain(*ends))))
    rows = {text: row for row, text in enumerate(texts)}
    frame = FRAMES.get(language, '"{}"' if encoder.settings.quote_words else "{}")
    encoded = encoder.encode(list(map(frame.format, rows)), advance)
    vectors = encoded[[rows[word] for word in words]]
    centre = vectors.mean(axis=0, dtype=np.float64).astype(np.float32) if centre is None else centre
    vectors -= centre
    for pieces in zip(*ends, strict=True):
        split = [row for row, piece in enumerate(pieces) if piece]
        directions = unit(encoded[[rows[pieces[row]] for row in split]] - centre)
        vectors[split] -= PIECE_SHARE * np.vecdot(vectors[split], directions)[:, None] * directions
    vectors[[bool(unread) for unread in encoder.tokenizer.unreadable(words)]] = 0
    return vectors, centre


def _outer_pieces(word: str, pieces: list[str]) -> tuple[str, str]:
    """The first and last pieces of a word that the encoder splits, where they are long enough to be words."""
    first, last = (pieces[0], pieces[-1]) if len(pieces) > 1 and word.isalpha() else ("", "")
    return first if len(first) > 2 else "", last if len(last) > 3 else ""
