"""Finds a form among the entries of a network's own language, whole or as the parts of a compound."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean
from typing import NamedTuple

from ndsm.core.store.senses import entry_of
from ndsm.core.text.compounds import cuts, stems
from ndsm.core.text.lexicon import MAX_WORD_CHARACTERS, MIN_FREQUENCY, Lexicon
from ndsm.core.text.term_rules import term_rules
from ndsm.core.threads import cached_property
from ndsm.core.wordnet.dictionary import Dictionary

MAX_PARTS = 3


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

    @cached_property
    def of_words(self) -> dict[int, str]:
        """The entry of each of the lexicon's words that has one."""
        return {
            word: found.entry for word, name in enumerate(self.lexicon.names) if (found := self.find(name))
        }

    def parts(self, compound: str, most: int = MAX_PARTS) -> tuple[Found, ...]:
        """A closed compound's modifiers and head, or nothing. Two parts go before three.

        The split with the commonest parts is taken, if their geometric mean is commoner than the whole (Koehn and
        Knight 2003). Where nouns have capitals, a noun's head is a noun, and another word's is not.
        A prefixed word, such as be-streiten, is no compound.
        """
        lexicon, language = self.lexicon, self.lexicon.normaliser.language
        prefixes = (prefix for prefix in term_rules(language).particles if compound.startswith(prefix))
        if any(self.find(compound.removeprefix(prefix)) for prefix in prefixes if compound != prefix):
            return ()
        is_noun = lexicon.normaliser.rules.noun_capitals and compound[0].isupper()
        has_case = lexicon.normaliser.rules.noun_capitals and (is_noun or compound in lexicon.ids)
        whole = lexicon.frequency[lexicon.ids[compound]] if compound in lexicon.ids else 0
        heads = [
            (compound[:at], head)
            for at in (cuts(compound, language) if len(compound) <= MAX_WORD_CHARACTERS else ())
            if (head := self.find(compound[at:].capitalize() if is_noun else compound[at:]))
            and (head.word[0].isupper() == is_noun or not has_case)
        ]
        splits: list[tuple[Found, ...]] = [
            (modifier, head) for start, head in heads for modifier in self._modifiers(start)
        ] or [
            (*modifiers, head)
            for start, head in heads
            for stem in (stems(start, language) if most > 2 else ())
            if len(stem) <= len(start) and (modifiers := self.parts(stem, most - 1))
        ]
        means = {split: geometric_mean([part.frequency for part in split]) for split in splits}
        return max((split for split in means if means[split] > whole), key=means.__getitem__, default=())

    def _modifiers(self, text: str) -> list[Found]:
        """An entry that is spelt as the text is, with or without a joint, goes before a plural or a verb's stem."""
        ways = {stem: self.find(stem) for stem in stems(text, self.lexicon.normaliser.language)}
        entries = {stem: found for stem, found in ways.items() if found and found.entry == entry_of(stem)}
        plain = [found for stem, found in entries.items() if len(stem) <= len(text)]
        return plain or list(entries.values()) or list(filter(None, [ways.get(text)]))


def told_parts(words: Sequence[str]) -> str:
    return f"its parts, {', '.join(words[:-1])} and {words[-1]}"
