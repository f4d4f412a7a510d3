"""The vocabulary and the vectors that a file of word vectors gives to a network."""

from pathlib import Path

import numpy as np

from ndsm.core.messages import option
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.keys import are_tagged, untagged
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.sources.vector_files import read_vectors


def first_words(path: Path, normaliser: Normaliser, limit: int) -> tuple[Lexicon, np.ndarray, list[str]]:
    """The file's first `limit` words as given, their vectors, and notes on the rest."""
    loaded = read_vectors(path, lambda _word, kept: len(kept.rows) < limit)
    general = general_frequencies(normaliser.language)
    lexicon = Lexicon(normaliser, list(loaded.rows), [])
    lexicon.frequency = np.array([general.get(normaliser.fold(word), 0.0) for word in lexicon.spellings])
    notes = loaded.left_out
    if loaded.unused:
        notes.append(
            f"{path.name}: kept the first {limit:,} words and left out the other {loaded.unused:,}. "
            f"Raise {option('words')} to keep more."
        )
    return lexicon, np.stack(list(loaded.rows.values())), notes


def for_words(path: Path, lexicon: Lexicon) -> tuple[np.ndarray, list[str]]:
    """A vector for each of the lexicon's words that the file has: in the same case if possible."""
    normaliser = lexicon.normaliser

    def key(word: str) -> str:
        return normaliser.fold(word).replace("_", " ")

    keys = set(map(key, lexicon.names))
    loaded = read_vectors(
        path, lambda word, _kept: key(word) in keys or key(untagged(word, normaliser.language)) in keys
    )
    tagged = are_tagged(list(loaded.rows))
    entries = [
        (untagged(word, normaliser.language) if tagged else word, vector)
        for word, vector in reversed(loaded.rows.items())
    ]
    same_case, any_case = dict(entries), {key(word): vector for word, vector in entries}
    missing = np.zeros_like(next(iter(any_case.values())))
    vectors = np.stack([same_case.get(name, any_case.get(key(name), missing)) for name in lexicon.names])
    lacking = len(lexicon) - vectors.any(axis=1).sum()
    note = f"{path.name}: it lacks {lacking:,} of the corpus's words, and has {loaded.unused:,} others, left out."
    return vectors, [*loaded.left_out, note]
