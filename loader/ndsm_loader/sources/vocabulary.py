"""The vocabulary and the vectors that a file of word vectors gives to a network, and the words that others add."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ndsm.core.messages import option
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.keys import are_tagged, untagged
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_acronym
from ndsm_loader.sources.vector_files import KeptVectors, read_vectors


def first_words(
    path: Path | KeptVectors, normaliser: Normaliser, limit: int
) -> tuple[Lexicon, np.ndarray, list[str]]:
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


def for_words(path: Path | KeptVectors, lexicon: Lexicon) -> tuple[np.ndarray, list[str]]:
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


def extended(lexicon: Lexicon, words: Mapping[str, str]) -> Lexicon:
    """A lexicon that also reads each of these forms as its word."""
    added = [word for word in dict.fromkeys(words.values()) if word not in lexicon.ids]
    general, ids = (
        general_frequencies(lexicon.normaliser.language),
        lexicon.ids | {word: number for number, word in enumerate(added, len(lexicon))},
    )
    frequency = [*lexicon.frequency, *(general.get(lexicon.normaliser.fold(word), 0.0) for word in added)]
    forms = lexicon.forms | {form: ids[word] for form, word in words.items() if form not in ids}
    return Lexicon(lexicon.normaliser, lexicon.names + added, frequency, forms, lexicon.contractions)


def with_lemmas_of(forms: Iterable[str], lexicon: Lexicon) -> Lexicon:
    """A lexicon that has the lemma of each form that it could not read. An acronym is a word of its own."""
    normaliser, words = lexicon.normaliser, {}
    for form in forms:
        if is_acronym(form):
            words[form] = form
        elif lexicon.read(form).unknown:
            spelling = form if normaliser.rules.noun_capitals else normaliser.fold(form)
            words[spelling] = normaliser.lemma(spelling)
    return extended(lexicon, words) if words else lexicon
