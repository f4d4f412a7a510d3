"""The commonest words of a language, from wordfreq: the vocabulary of an encoder on its own."""

import unicodedata
from collections import Counter
from itertools import islice

from ndsm_loader.errors import InputError
from ndsm_loader.text import lists
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.text.normaliser import Normaliser, general_frequencies, has_lemmas, is_listed
from ndsm_loader.text.tally import lemmatised, tally
from ndsm_loader.text.tokens import tokenise

ANY_FORMS = 10_000
"""Past this rank, a form must be in the lemmatiser's dictionary: the others are mostly names and typing."""
NUMBERS = [*range(101), 1000]  # wordfreq lists the longer numbers only as patterns such as 00.


def general_lexicon(normaliser: Normaliser, limit: int) -> Lexicon:
    from wordfreq import word_frequency

    language = normaliser.language
    frequencies = general_frequencies(language)
    if not frequencies:
        raise InputError(
            f"wordfreq has no words for {language!r}. Give --corpus or --vectors to supply some."
        )
    common = dict(islice(frequencies.items(), lemmatised(limit)))
    script = Counter(map(_script, islice(common, 1000))).most_common(1)[0][0]
    forms = {
        form: share
        for rank, (form, share) in enumerate(common.items())
        if _is_plain(form, script)
        and (rank < ANY_FORMS or not has_lemmas(language) or is_listed(form, language))
        and frequencies.get(f"{form}'t", 0) < 20 * share  # Not the "isn" of "isn't".
    }
    forms |= {str(number): word_frequency(str(number), language) for number in NUMBERS}
    acronyms = lists.english()["acronyms"] if language == "en" else ()
    forms |= {acronym: min(frequencies[acronym.lower()], 2e-5) for acronym in acronyms}
    counted = tally(forms, normaliser, limit, acronyms)
    return counted.lexicon(counted.commonest(limit))


def _script(form: str) -> str:
    return unicodedata.name(form[0], "").partition(" ")[0]


def _is_plain(form: str, script: str) -> bool:
    """Whether a form is one word in the language's script, and not a number's pattern or a drawn-out cry."""
    stretched = any(a == b == c for a, b, c in zip(form, form[1:], form[2:], strict=False))
    return _script(form) == script and "00" not in form and not stretched and tokenise(form) == [form]
