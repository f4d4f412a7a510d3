"""Finds a form among the entries of a network's own language, whole or as the two parts of a compound."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from ndsm.core.store.senses import entry_of
from ndsm.core.text.compounds import cuts, stems
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS, MIN_FREQUENCY, Lexicon
from ndsm.core.wordnet.dictionary import Dictionary


class Found(NamedTuple):
    """An entry, with its `word` as the language writes it, and that word's frequency."""

    entry: str
    word: str
    frequency: float


@dataclass(frozen=True)
class OwnEntries:
    lexicon: Lexicon
    dictionary: Dictionary

    def find(self, form: str) -> Found | None:
        """The likeliest entry that a form is or inflects. None for an English word or a function word."""
        lexicon, read = self.lexicon, self.lexicon.read_token(form)
        known = read[0] if len(read) == 1 and read[0].word else None
        spellings = map(entry_of, (form, known.word) if known and known.word else (form,))
        candidates = next(filter(None, map(self.dictionary.candidates, spellings)), None)
        if candidates is None or lexicon.normaliser.is_function_word(form):
            return None
        likeliest = candidates.priors.argmax()
        if self.dictionary.is_english(entry := candidates.entries[likeliest]):
            return None
        if known and known.word:
            return Found(entry, known.word, max(lexicon.frequency[known.id], MIN_FREQUENCY))
        return Found(entry, entry.capitalize() if candidates.capitalised[likeliest] else entry, MIN_FREQUENCY)

    def parts(self, compound: str) -> tuple[Found, ...]:
        """A closed compound's modifier and head, or nothing.

        Of several splits, the one with the commonest parts is taken (Koehn and Knight 2003). Where nouns have
        capitals, a noun's head is a noun.
        """
        normaliser = self.lexicon.normaliser
        has_nouns = normaliser.rules.noun_capitals
        splits = [
            (modifier, head)
            for at in (cuts(compound, normaliser.language) if len(compound) <= MAX_WORD_CHARACTERS else ())
            if (
                head := self.find(
                    compound[at:].capitalize() if has_nouns and compound[0].isupper() else compound[at:]
                )
            )
            and (head.word[0].isupper() or not (has_nouns and compound[0].isupper()))
            for stem in stems(compound[:at], normaliser.language)
            if (modifier := self.find(stem))
        ]
        return max(splits, key=lambda parts: prod(part.frequency for part in parts), default=())


def told_parts(words: Iterable[str]) -> str:
    return f"its parts, {' and '.join(words)}"
