"""Each word's parts of speech: from its tags or, in plain English text, guessed from the words beside it."""

import numpy as np

from ndsm.core.store.schema import PARTS_OF_SPEECH
from ndsm.core.text import lists
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm_loader.corpus.streams import IN_TERM, Stream, coded
from ndsm_loader.corpus.syntax import CLASSES

CUES = {
    "article": "a an the its their his our other several many",
    "subject": "will would can could may might must should shall cannot they we he she i who",
    "to": "to",
    "degree": "very too quite relatively extremely fairly highly particularly",
    "be": "is are was were be been",
    "preposition": "of in on at by for with from into",
}
SIDES = (*CUES, "content", "other")


def tag_probabilities(tags: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """Each word's shares of PARTS_OF_SPEECH, from its counts of UPOS. A term, which has none, is a noun."""
    counts = tags @ np.eye(len(PARTS_OF_SPEECH))[CLASSES]
    counts[~counts.any(axis=1), PARTS_OF_SPEECH.index("noun")] = 1
    counts[lexicon.stop] = np.equal(PARTS_OF_SPEECH, "other")
    return (counts / counts.sum(axis=1, keepdims=True)).astype(np.float32)


def side_kinds(lexicon: Lexicon) -> np.ndarray:
    """The index in SIDES of each word, and of each of a stream's negative codes."""
    content, other = SIDES.index("content"), SIDES.index("other")
    kinds = np.where(lexicon.stop, other, content).astype(np.int32)
    for kind, words in enumerate(CUES.values()):
        kinds[[lexicon.ids[word] for word in words.split() if word in lexicon.ids]] = kind
    return coded(kinds, other, {IN_TERM: content, UNKNOWN: content})


def count_frames(stream: Stream, kinds: np.ndarray) -> np.ndarray:
    """How often each word stands between each kind of word before it and each kind after it."""
    sides, joined, other = kinds[stream.words], np.diff(stream.sentence) == 0, SIDES.index("other")
    before, after = np.full((2, len(sides)), other, np.int32)
    before[1:], after[:-1] = np.where(joined, sides[:-1], other), np.where(joined, sides[1:], other)
    cells = ((stream.words * len(SIDES) + before) * len(SIDES) + after)[stream.words >= 0]
    shape = len(kinds) + IN_TERM, len(SIDES), len(SIDES)  # The words, without the negative codes.
    return np.bincount(cells, minlength=np.prod(shape)).reshape(shape)


def pos_probabilities(frames: np.ndarray, lexicon: Lexicon) -> np.ndarray:
    """Estimate each English word's distribution over PARTS_OF_SPEECH from the words on either side of it.

    Each frame, such as "after an article and before a preposition", is evidence for one part of speech. Rarer frames
    have greater weights. The weights were set by hand, and every stored part of speech depends on them.
    """

    def frame(before: str, after: str) -> np.ndarray:
        rows, columns = ([SIDES.index(side) for side in sides.split() or SIDES] for sides in (before, after))
        return frames[:, rows][:, :, columns].sum(axis=(1, 2))

    closing = "subject to be preposition other"
    noun = 4 * frame("article", closing) + 2 * frame("preposition", closing)
    verb = 4 * frame("subject", "") + 6 * frame("to", "article") + frame("content other be", "article")
    adjective = (
        0.8 * frame("article preposition", "content") + 8 * frame("degree", "") + 2 * frame("be", "other")
    )
    adverb = np.array([name.endswith("ly") for name in lexicon.names]) * frame(
        "be subject content", "content article other"
    )
    evidence = np.stack([0.1 * frame("", "") + 1e-6 + 4 * adverb, noun, verb, adjective], axis=1)
    if lexicon.normaliser.language != "en":
        evidence[:, 1:] = 0
    evidence[lexicon.stop | lexicon.negation | np.isin(lexicon.names, list(lists.english()["light"])), 1:] = 0
    return (evidence / evidence.sum(axis=1, keepdims=True)).astype(np.float32)
