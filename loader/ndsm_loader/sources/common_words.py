"""The commonest words of a language, from wordfreq: the vocabulary of an encoder or a wordnet on its own."""

import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from itertools import islice

from ndsm.core.errors import InputError
from ndsm.core.messages import option
from ndsm.core.text import lists
from ndsm.core.text.dictionaries import dictionary, general_frequencies, has_lemmas, headwords, is_listed
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tally import Tally, lemmatised, tally
from ndsm_loader.sources.vocabulary import extended

UNCHECKED_RANKS = 10_000
"""Past this rank, a form must be in the lemmatiser's dictionary: the others are mostly names and typos."""
NUMBERS = [*range(101), 1000]  # wordfreq lists the longer numbers only as patterns such as 00.


def general_lexicon(normaliser: Normaliser, limit: int, lemmas: Container[str] = ()) -> Lexicon:
    language = normaliser.language
    frequencies = general_frequencies(language)
    if not frequencies:
        raise InputError(
            f"wordfreq has no words for {language!r}. Give {option('corpus')} or {option('vectors')} to supply some."
        )
    common = dict(islice(frequencies.items(), lemmatised(limit)))
    script = Counter(map(_script, islice(common, 1000))).most_common(1)[0][0]
    forms: dict[str, float] = {}
    for rank, (key, share) in enumerate(common.items()):
        for form in _spellings(key, normaliser):
            ordinary = rank < UNCHECKED_RANKS or not has_lemmas(language) or is_listed(form, language)
            fragment = frequencies.get(f"{form}'t", 0) >= 20 * share  # The "isn" of "isn't".
            if ordinary and not fragment and _is_plain(form, script, normaliser):
                forms.setdefault(form, share)
    forms |= {str(number): _of_number(str(number), frequencies) for number in NUMBERS}
    acronyms = lists.english()["acronyms"] if language == "en" else ()
    forms |= {acronym: min(frequencies[acronym.lower()], 2e-5) for acronym in acronyms}
    counted = tally(forms, normaliser, limit, acronyms, {form: form for form in forms})
    counted = _under(lemmas, counted) if lemmas else counted
    return counted.lexicon(counted.commonest(limit))


def wordnet_lexicon(lemmas: Iterable[str], normaliser: Normaliser, limit: int) -> Lexicon:
    """The language's commonest words, if wordfreq has them, and up to as many again of a wordnet's.

    The wordnet settles a lemma that is in doubt, so a form of one of its words is no word of its own.
    """
    general, spelt = (
        general_frequencies(normaliser.language),
        str if normaliser.rules.noun_capitals else normaliser.fold,
    )
    words = dict.fromkeys(spelt(lemma) for lemma in lemmas if len(normaliser.tokens(lemma)) == 1)
    lexicon = general_lexicon(normaliser, limit, words) if general else Lexicon(normaliser, [], [])
    lacking = [word for word in words if word not in lexicon.ids]
    lacking.sort(key=lambda word: -general.get(normaliser.fold(word), 0))
    return extended(lexicon, {word: word for word in lacking[:limit]})


def _of_number(digits: str, frequencies: Mapping[str, float]) -> float:
    """As wordfreq's `word_frequency` has it, which would need a tokeniser for Chinese, Japanese and Korean."""
    from wordfreq.numbers import digit_freq, smash_numbers

    pattern = smash_numbers(digits)
    return float(f"{frequencies.get(pattern, 0) * (digit_freq(digits) if pattern != digits else 1):.3g}")


def _under(lemmas: Container[str], counted: Tally) -> Tally:
    """The same forms, but that each of some lemmas is a word, and has the words that are only its forms."""
    normaliser, listed = counted.normaliser, dictionary(counted.normaliser.language)

    def lemma_of(word: str) -> str:
        ways = (word, normaliser.fold(word))
        guesses = (
            (*ways, *map(listed.get, ways))
            if normaliser.lemmas and not normaliser.is_function_word(word)
            else ()
        )
        return next(
            (
                way
                for way in guesses
                if way and way in lemmas and normaliser.marks(word) <= normaliser.marks(way)
            ),
            word,
        )

    merged, counts = {word: lemma_of(word) for word in counted.counts}, Counter[str]()
    for word, count in counted.counts.items():
        counts[merged[word]] += count
    words = merged | {form: form if form in lemmas else merged[word] for form, word in counted.words.items()}
    return replace(counted, words=words, counts=counts)


def _spellings(key: str, normaliser: Normaliser) -> list[str]:
    """The forms that one of wordfreq's keys stands for. It has no ß, no ς, no capitals, and l for l'."""
    form, language = normaliser.fold(key), normaliser.language
    if f"{form}'" in normaliser.rules.elided and not normaliser.is_stop(form):
        return [f"{form}'"]
    if not normaliser.rules.noun_capitals or normaliser.is_function_word(form.capitalize()):
        return [form]
    listed, heads = dictionary(language), headwords(language)
    ways = []
    for lower in dict.fromkeys((form, form.replace("ss", "ß"))):
        capital = lower.capitalize()
        # Lower case is mostly the noun's where it is only a verb's stem, as reis and antwort are.
        verb_stem = capital in heads and lower not in heads and listed.get(lower, "").startswith(lower)
        ways += [capital] if verb_stem else [lower, capital] if lower in heads else [capital, lower]
    lemmas = {normaliser.fold(normaliser.lemma(way)): way for way in reversed(ways) if way in listed}
    return list(lemmas.values()) or [form]  # One spelling for each lemma, since Gehen is only gehen.


def _script(form: str) -> str:
    return unicodedata.name(form[0], "").partition(" ")[0]


def _is_plain(form: str, script: str, normaliser: Normaliser) -> bool:
    """Whether a form is one word in the language's script, and not a number's pattern or a drawn-out cry."""
    stretched = any(a == b == c for a, b, c in zip(form, form[1:], form[2:], strict=False))
    whole = normaliser.tokenise(form) == [form] or form in normaliser.rules.elided
    return _script(form) == script and "00" not in form and not stretched and whole
