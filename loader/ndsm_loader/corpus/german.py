"""The citation forms of German terms: a compound in the singular, and an adjective that agrees with its noun."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from ndsm.core.text.compounds import heads
from ndsm.core.text.dictionaries import dictionary, general_frequencies
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.threads import cached_property
from ndsm_loader.corpus.streams import Streams
from ndsm_loader.documents.hyphens import MIN_FREQUENCY

MIN_HEAD_LETTERS = 4
MASCULINE, FEMININE, NEUTER = "er", "e", "es"
"""An adjective's ending in the nominative singular."""
CUES = {
    MASCULINE: "der den einen diesen keinen jeden ein dem einem diesem im zum vom beim",
    FEMININE: "der die eine einer diese keine jede zur",
    NEUTER: "das dieses jedes ein dem einem diesem im zum vom beim",
}
"""The determiners that may stand before a singular noun of each gender."""
_ENDING = re.compile(r"e[mnrs]?$")


def is_common(word: str) -> bool:
    """A word that is common in general language is lemmatised as a whole."""
    return general_frequencies("de").get(word.lower(), 0) >= MIN_FREQUENCY


def singulars(streams: Streams) -> list[str]:
    """Each word's citation form. The lemmatiser leaves the plurals of many technical words as they are."""
    lexicon = streams.lexicon

    def cited(name: str) -> str:
        if not lexicon.normaliser.lemmas or not (name[0].isupper() or "-" in name):
            return name
        stem = name[:-1] if name.endswith("s") or (name.endswith("en") and not is_common(name)) else ""
        is_noun = stem in lexicon.ids and stem[0].isupper() and len(stem) > 2
        return stem if is_noun else singular(name, lexicon.normaliser)

    return list(map(cited, _dictionary_lemmas(streams)))


def _dictionary_lemmas(streams: Streams) -> list[str]:
    """Each word's lemma. A tagger often invents a noun's, so that is looked up again from the noun's forms."""
    lexicon, general = streams.lexicon, general_frequencies("de")
    if not streams.tagged or lexicon.normaliser.pretokenised:
        return lexicon.names
    forms = defaultdict(list)
    for form, word in zip(streams.forms, streams.single_words.tolist(), strict=True):
        if form[0].isupper() and not form.isupper():
            forms[word].append(form)

    def lemma(word: int, name: str) -> str:
        if not name[0].isupper() or name.isupper() or not forms[word]:
            return name
        likeliest = max(
            forms[word],
            key=lambda form: (general.get(form.lower(), 0), form in dictionary("de"), form != name),
        )
        return lexicon.normaliser.lemma(likeliest)

    return [lemma(word, name) for word, name in enumerate(lexicon.names)]


def head_noun(noun: str) -> str:
    """The longest end of a compound that is a noun of the dictionary, or else the noun itself."""
    listed, general = dictionary("de"), general_frequencies("de")
    ends = (end for end in heads(noun, "de", lambda part: True) if len(end) >= MIN_HEAD_LETTERS)
    if is_common(noun):
        return noun
    return next((end for end in ends if end.capitalize() in listed and end.lower() in general), noun)


def singular(noun: str, normaliser: Normaliser) -> str:
    """A compound is inflected as its head is.

    >>> [singular(noun, Normaliser("de")) for noun in ("Kernel-Modulen", "Handbuchseiten", "Binärdaten")]
    ['Kernel-Modul', 'Handbuchseite', 'Binärdaten']
    """
    head = head_noun(noun)

    listed = dictionary("de").get(noun, noun)
    if listed != noun and noun.startswith(listed) and not is_common(noun):
        return listed
    if head == noun or head.isupper():
        return noun
    lemma = normaliser.lemma(head.capitalize())
    if not lemma[0].isupper():
        return noun
    whole = noun.removesuffix(head) + (lemma if head[0].isupper() else lemma.lower())
    return whole if listed in (whole, noun) else noun


class Agreement:
    """Learns the nouns' genders from the determiners that the corpus gives them."""

    def __init__(self, streams: Streams) -> None:
        self.streams = streams

    def phrase(self, spellings: Sequence[tuple[str, ...]], noun: str) -> str | None:
        """Adjectives and a noun, in the nominative singular or else the plural. None for any other words."""
        adjectives = [word.lower() for word in spellings[0][:-1]]
        stems = [_ENDING.sub("", word) for word in adjectives]
        if set(stems) & set(adjectives) or not all(f"{stem}em" in dictionary("de") for stem in stems):
            return None
        plurals = [forms[-1] for forms in spellings if forms[-2].endswith("e") and forms[-1] != noun]
        ending = self._gender(noun)
        if plurals and (not ending or all(forms[-1] != noun for forms in spellings)):
            ending, noun = "e", plurals[0]
        if noun.endswith(("aten", "ien")) and not plurals:
            ending = "e"
        return " ".join([*(stem + ending for stem in stems), noun]) if ending else None

    def _gender(self, noun: str) -> str:
        seen = self._determiners.get(head_noun(noun).lower(), Counter())
        scores = {gender: sum(seen[word] for word in words.split()) for gender, words in CUES.items()}
        best, second, _ = sorted(scores, key=scores.__getitem__, reverse=True)
        return best if scores[best] > scores[second] else ""

    @cached_property
    def _determiners(self) -> dict[str, Counter[str]]:
        """By a compound's head: the determiners before its singular, with at most one adjective between."""
        forms = self.streams.forms
        lower = forms.str.to_lowercase()
        cue = lower.is_in(" ".join(CUES.values()).split()).to_numpy()
        adjective = forms.str.contains(r"^\p{Ll}+e[nrs]?$").to_numpy() & ~cue
        noun = (forms.is_in(self.streams.lexicon.names) & forms.str.contains(r"^\p{Lu}")).to_numpy()
        pairs = Counter[tuple[int, int]]()
        for stream in self.streams:
            tokens = stream.forms
            cues = np.flatnonzero(cue[tokens[:-2]])
            nouns = tokens[cues + 1 + adjective[tokens[cues + 1]]]
            pairs.update(zip(tokens[cues][noun[nouns]].tolist(), nouns[noun[nouns]].tolist(), strict=True))
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for (determiner, form), times in pairs.items():
            if singular(forms[form], self.streams.lexicon.normaliser) == forms[form]:
                seen[head_noun(forms[form]).lower()][lower[determiner]] += times
        return seen
