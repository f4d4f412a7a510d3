"""Makes the dictionary of a network's senses: each entry's senses, their marks, and cues to parts of speech."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ndsm.core.store.senses import SENSE_POS, Mark, SenseIndex, Use
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import BOUNDARY, NAME_WEIGHT, Dictionary, is_function_word
from ndsm.reading.grammar import grammar_of

OFFENSIVE_USAGES = {"ethnic slur", "obscenity", "disparagement", "derogation"}
_OFFENSIVE = re.compile(
    r"ethnic slur|(offensive|derogatory|disparaging|obscene|vulgar|pejorative)"
    r"( \w+){0,2} (terms?|names?|slang|words?) for"
)
_NEGATIVE = re.compile(
    r"(\([^)]*\) )?(\w+ly )?(not|no|without|lacking|having no|free (of|from)|devoid|unable|fail)\b"
)
NOUN, ADJECTIVE = SENSE_POS.index("noun"), SENSE_POS.index("adjective")
NOUN_MODIFIER_SHARE = 0.4
"""Examples seldom show their noun as a modifier, so there a noun gets at least this share of an adjective's weight."""
CUE_PRIOR = 5
"""Additive smoothing: every cue starts with this many uninformative uses."""


def sense_index(
    wordnet: WordNet, others: Sequence[str] = (), own: Sequence[Use] = (), is_translated: bool = False
) -> SenseIndex:
    """WordNet's entries, the `own` ones of an ontology or another language, and `others` with a sense each."""
    synsets = wordnet.synsets
    uses = [Use(word, 1, len(synsets) + number, 1, False) for number, word in enumerate(others)]
    priors = np.array([sense.prior for sense in wordnet.senses], np.float16)
    for sense, prior in zip(wordnet.senses, priors.tolist(), strict=True):
        capitalised = sense.word not in synsets[sense.synset].words
        uses.append(
            Use(
                sense.word,
                sense.number,
                sense.synset,
                prior * NAME_WEIGHT**capitalised,
                capitalised,
                is_translated,
            )
        )

    def by_sense(values: Sequence[int] | np.ndarray) -> np.ndarray:
        return np.pad(np.array(values, np.uint8), (0, len(others)))

    return SenseIndex.of(
        [*uses, *own],
        pos=by_sense([synset.pos for synset in synsets]),
        categories=by_sense([synset.category for synset in synsets]),
        marks=by_sense(_marks(wordnet)),
        irregular=[dict(exceptions) for exceptions in wordnet.irregular],
        cues=[],
    )


def _marks(wordnet: WordNet) -> np.ndarray:
    marks = np.zeros(len(wordnet.synsets), np.uint8)
    for number, synset in enumerate(wordnet.synsets):
        if not synset.name and not any(word.islower() or word[0].isdigit() for word in synset.words):
            marks[number] |= Mark.PROPER.value
        if _OFFENSIVE.search(synset.definition):
            marks[number] |= Mark.OFFENSIVE.value
        if _NEGATIVE.match(synset.definition):
            marks[number] |= Mark.NEGATIVE.value
    marks[[instance for instance, _ in wordnet.links["INSTANCE_OF"]]] |= Mark.PROPER.value
    usages = wordnet.links["USAGE"]
    slurs = [sense for sense, usage in usages if OFFENSIVE_USAGES.intersection(wordnet.synsets[usage].words)]
    marks[slurs] |= Mark.OFFENSIVE.value
    return marks


def with_cues(index: SenseIndex, wordnet: WordNet, lexicon: Lexicon) -> SenseIndex:
    """Learn from WordNet's examples what a word's two neighbours say of its part of speech.

    An example shows one word in a known sense. A cue's weight is P(part of speech | cue) / P(part of speech).
    """
    dictionary = Dictionary(index)
    counts: list[dict[str, np.ndarray]] = [defaultdict(lambda: np.zeros(len(SENSE_POS))) for _ in range(2)]

    @cache
    def cue(form: str) -> str:
        return dictionary.cue(form, is_function_word(lexicon, form))

    for synset in wordnet.synsets:
        words = {word.lower() for word in synset.words}
        initials = {word[0] for word in words}
        for example in synset.examples:
            forms = [BOUNDARY, *re.findall(r"[\w'-]+|\S", example.lower()), BOUNDARY]
            for position, form in enumerate(forms[1:-1], 1):
                if form in words or (
                    form[0] in initials and words.intersection(dictionary.base_forms(form, synset.pos))
                ):
                    counts[0][cue(forms[position - 1])][synset.pos] += 1
                    counts[1][cue(forms[position + 1])][synset.pos] += 1
                    break
    overall = sum(counts[0].values(), np.ones(len(SENSE_POS)))
    overall /= overall.sum()
    cues = [
        {
            key: ((uses / overall + CUE_PRIOR) / (uses.sum() + CUE_PRIOR)).round(3).tolist()
            for key, uses in side.items()
        }
        for side in counts
    ]
    for side, key in ((0, BOUNDARY), (1, "<noun>"), (1, "<inflected noun>")):
        if weights := cues[side].get(key):
            weights[NOUN] = max(weights[NOUN], NOUN_MODIFIER_SHARE * weights[ADJECTIVE])
    return replace(index, cues=cues)


def translated_cues(
    wordnet: WordNet, english: Lexicon, normaliser: Normaliser
) -> list[dict[str, list[float]]]:
    """The cues of another language. Its word order may differ, but an article or a subject says what it does here."""
    before, after = with_cues(sense_index(wordnet), wordnet, english).cues
    articles = dict.fromkeys(sorted(normaliser.rules.articles), "the")
    subjects = dict.fromkeys(grammar_of(normaliser.language).before_verbs, "they")
    return [
        {word: cues[like] for word, like in counterparts.items() if like in cues}
        for cues, counterparts in ((before, articles | subjects), (after, articles))
    ]
