"""The vocabulary and the vectors that a file of word vectors gives to a network."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from ndsm_loader.errors import InputError
from ndsm_loader.sources.vector_files import Vectors, read_vectors
from ndsm_loader.store.manifest import listed
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.text.normaliser import Normaliser, general_frequencies
from ndsm_loader.text.tokens import fold


def own_words(path: Path, normaliser: Normaliser, limit: int) -> tuple[Lexicon, np.ndarray, list[str]]:
    """The file's first `limit` words as given, their vectors, and notes on the rest."""
    found = _read(path, lambda _word, kept: len(kept.rows) < limit)
    general = general_frequencies(normaliser.language)
    lexicon = Lexicon(normaliser, list(found.rows), [general.get(fold(word), 0) for word in found.rows])
    notes = _faults(path, found)
    if found.unused:
        notes.append(
            f"{path.name}: kept the first {limit:,} words and left out the other {found.unused:,}. "
            "Raise --words to keep more."
        )
    return lexicon, np.stack(list(found.rows.values())), notes


def for_words(path: Path, lexicon: Lexicon) -> tuple[np.ndarray, list[str]]:
    """A vector for each of the lexicon's words that the file has: in the same case if possible."""
    keys = {_key(name) for name in lexicon.names}
    found = _read(path, lambda word, _kept: _key(word) in keys)
    any_case = {_key(word): vector for word, vector in reversed(found.rows.items())}
    missing = np.zeros_like(next(iter(any_case.values())))
    vectors = np.stack([found.rows.get(name, any_case.get(_key(name), missing)) for name in lexicon.names])
    lacking = len(lexicon) - vectors.any(axis=1).sum()
    note = (
        f"{path.name}: it lacks {lacking:,} of the corpus's words, and has {found.unused:,} others, left out."
    )
    return vectors, [*_faults(path, found), note]


def _key(word: str) -> str:
    return fold(word).replace("_", " ")


def _read(path: Path, wanted: Callable[[str, Vectors], bool]) -> Vectors:
    found = read_vectors(path, wanted)
    if len(found.rows) < 2:
        raise InputError(" ".join([f"{path} has fewer than two usable words.", *_faults(path, found)]))
    return found


def _faults(path: Path, found: Vectors) -> list[str]:
    return listed([f"{path.name}: left out {fault}." for fault in found.left_out])
