"""Looks a written form up among a network's senses, through its base forms."""

import re
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ndsm.core.store.senses import SENSE_POS, Mark, SenseIndex
from ndsm.core.text.lexicon import CACHED_FORMS, Lexicon
from ndsm.core.text.tokens import is_acronym

ENDINGS = (
    (("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")),
    (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    (),
)  # fmt: skip
"""For each part of speech: the regular inflections, and what takes their place in the base form."""
_ANY_ENDING = [tuple(ending for ending, _ in own) for own in ENDINGS]
NAME_WEIGHT = 0.3
"""A sense that is written with a capital is this much less likely for a word that has none."""
INFLECTED_WEIGHT = 0.5
"""A form that is an entry itself, as "building" is, is this much less likely to be another's inflection."""
TRANSLATED_INFLECTED_WEIGHT = 0.1
"""The same beside another language's wordnet, since a word alone is in the form that is cited: "été" is the summer."""
_CLOSABLE = re.compile(r"(?<=\D)-|-(?!\d)")
BOUNDARY = "."
LAST_CHARACTER = "\U0010ffff"
NO_VECTOR = Mark.NO_VECTOR.value


class PossibleSenses(NamedTuple):
    """The senses that a form may have, with their prior probabilities, and the entry that gives each."""

    senses: np.ndarray
    priors: np.ndarray
    capitalised: np.ndarray
    entries: tuple[str, ...]


class Dictionary:
    """Forms and entries are in lower case, with spaces between their words."""

    def __init__(self, index: SenseIndex) -> None:
        self.index = index
        self.ids = dict(zip(index.entries, range(len(index.entries)), strict=True))
        self._columns = index.senses.data, index.pos.data, index.marks.data  # These index faster than arrays.
        self._offsets = index.offsets.data
        self.is_translated = bool(index.english.any())
        self.inflected_weight = TRANSLATED_INFLECTED_WEIGHT if self.is_translated else INFLECTED_WEIGHT
        self.candidates = lru_cache(CACHED_FORMS)(self._candidates)
        self.word_class = lru_cache(CACHED_FORMS)(self._word_class)

    def base_forms(self, form: str, pos: int) -> list[str]:
        """The other entries that a form may be an inflection of, in a part of speech."""
        bases = self.index.irregular[pos].get(form)
        if bases is None and not form.endswith(_ANY_ENDING[pos]):
            return []
        if bases is None:
            bases = [
                form.removesuffix(ending) + base
                for ending, base in ENDINGS[pos]
                if form.endswith(ending) and len(form) > len(ending) + 1 and not form.endswith("ss")
            ]
        return [base for base in dict.fromkeys(bases) if base != form and base in self.ids]

    def spelling(self, form: str) -> str | None:
        """The entry that a form is, with or without its hyphens and spaces. But 2-4 is not 24."""
        if form in self.ids:
            return form
        for way in (form.replace("-", " "), form.replace(" ", "-"), _CLOSABLE.sub("", form)):
            if way in self.ids:
                return way
        return None

    def followers(self, form: str) -> list[str]:
        """The word after a form in each entry that starts with it."""
        entries, words = self.index.entries, []
        for start in {form.replace("-", " ") + " ", form.replace(" ", "-") + "-", form + " "}:
            first = bisect_left(entries, start)
            for entry in entries[first : bisect_left(entries, start + LAST_CHARACTER, first)]:
                words.append(entry[len(start) :].replace("-", " ").partition(" ")[0])
        return words

    def senses(self, entry: str) -> list[int]:
        """An entry's senses, in WordNet's order within each part of speech."""
        return self.index.senses[self._rows(entry)].tolist() if entry in self.ids else []

    def is_english(self, entry: str) -> bool:
        """Whether an entry is English in a network of another language."""
        return entry in self.ids and bool(self.index.english[self._rows(entry).start])

    def _rows(self, entry: str) -> range:
        number = self.ids[entry]
        return range(self._offsets[number], self._offsets[number + 1])

    def _candidates(self, form: str) -> PossibleSenses | None:
        """None if no sense of the form has a vector."""
        index, listed = self.index, self.spelling(form)
        senses, parts_of_speech, marks = self._columns
        rows = {senses[row]: (row, listed, 1.0) for row in self._rows(listed)} if listed else {}
        for pos in range(len(SENSE_POS)):
            for base in self.base_forms(form, pos):
                for row in self._rows(base):
                    if parts_of_speech[senses[row]] == pos:
                        rows.setdefault(senses[row], (row, base, self.inflected_weight))
        usable = [source for sense, source in rows.items() if not marks[sense] & NO_VECTOR]
        if not usable:
            return None
        usable_rows, entries, weights = zip(*usable, strict=True)
        indices = np.array(usable_rows)
        priors = index.priors[indices] * weights
        return PossibleSenses(
            index.senses[indices], priors / sum(priors.tolist()), index.capitalised[indices], entries
        )

    def written(self, form: str) -> PossibleSenses | None:
        """`candidates` of a form in any case. One in capitals that is a name is only that: AIDS is not aids."""
        candidates = self.candidates(form.lower())
        if candidates is None or not is_acronym(form) or not candidates.capitalised.any():
            return candidates
        priors = candidates.priors * candidates.capitalised
        return candidates._replace(priors=priors / priors.sum())

    def _word_class(self, form: str) -> str:
        """A content word as a cue to its neighbours: its likeliest part of speech, and whether it is inflected."""
        candidates = self.candidates(form)
        if candidates is None:
            return "<noun>"
        parts_of_speech, weights = self._columns[1], [0.0] * 2 * len(SENSE_POS)
        for sense, prior, entry in zip(
            candidates.senses.tolist(), candidates.priors.tolist(), candidates.entries, strict=True
        ):
            weights[2 * parts_of_speech[sense] + (entry != form)] += prior
        best = weights.index(max(weights))
        return f"<{'inflected ' if best % 2 else ''}{SENSE_POS[best // 2]}>"

    def cue(self, form: str, is_function_word: bool) -> str:
        """A token's key in the index's `cues`. A function word is a class of its own."""
        if is_function_word:
            return form
        return self.word_class(form) if form[0].isalnum() else BOUNDARY


def is_function_word(lexicon: Lexicon, text: str) -> bool:
    """Whether a token is a stop word or a negation. Those take no sense, as "in" is no inch."""
    tokens = lexicon.split(text, guess=False)
    return len(tokens) == 1 and (tokens[0].stop or lexicon.is_negation(tokens[0]))
