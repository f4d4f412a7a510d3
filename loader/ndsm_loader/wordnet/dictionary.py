"""Looks a written form up among a network's senses, through its base forms."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ndsm_loader.store.senses import SENSE_POS, Mark, SenseIndex
from ndsm_loader.text.lexicon import Lexicon

ENDINGS = (
    (("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"), ("ies", "y")),
    (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    (),
)  # fmt: skip
"""For each part of speech: the regular inflections, and what takes their place in the base form."""
NAME_ODDS = 0.3
"""A sense that is written with a capital is this much less likely for a word that has none."""
INFLECTED_ODDS = 0.5
"""A form that is an entry itself, as "building" is, is this much less likely to be another's inflection."""
BOUNDARY = "."
CACHED_FORMS = 200_000


class Candidates(NamedTuple):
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
        self.candidates = lru_cache(CACHED_FORMS)(self._candidates)
        self.word_class = lru_cache(CACHED_FORMS)(self._word_class)

    def base_forms(self, form: str, pos: int) -> list[str]:
        """The other entries that a form may be an inflection of, in a part of speech."""
        bases = self.index.irregular[pos].get(form) or [
            form.removesuffix(ending) + base
            for ending, base in ENDINGS[pos]
            if form.endswith(ending) and len(form) > len(ending) + 1 and not form.endswith("ss")
        ]
        return [base for base in dict.fromkeys(bases) if base != form and base in self.ids]

    def spelling(self, form: str) -> str | None:
        """The entry that a form is, with or without its hyphens and spaces."""
        spaced = form.replace("-", " ")
        return next((way for way in (form, spaced, spaced.replace(" ", "-")) if way in self.ids), None)

    def _rows(self, entry: str) -> range:
        number = self.ids[entry]
        return range(*self.index.offsets[number : number + 2].tolist())

    def _candidates(self, form: str) -> Candidates | None:
        """None if no sense of the form has a vector."""
        index, listed = self.index, self.spelling(form)
        rows = {index.senses[row]: (row, listed, 1.0) for row in self._rows(listed)} if listed else {}
        for pos in range(len(SENSE_POS)):
            for base in self.base_forms(form, pos):
                for row in self._rows(base):
                    if index.pos[index.senses[row]] == pos:
                        rows.setdefault(index.senses[row], (row, base, INFLECTED_ODDS))
        usable = [found for sense, found in rows.items() if not index.marks[sense] & Mark.NO_VECTOR.value]
        if not usable:
            return None
        places, entries, odds = map(list, zip(*usable, strict=True))
        capitalised = index.capitalised[places]
        priors = index.priors[places].astype(np.float32) * odds * np.where(capitalised, NAME_ODDS, 1)
        return Candidates(index.senses[places], priors / priors.sum(), capitalised, tuple(entries))

    def _word_class(self, form: str) -> str:
        """A content word as a cue to its neighbours: its likeliest part of speech, and whether it is inflected."""
        found = self.candidates(form)
        if found is None:
            return "<noun>"
        inflected = [entry != form for entry in found.entries]
        best = np.bincount(2 * self.index.pos[found.senses] + inflected, found.priors).argmax()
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
