"""What a typed response is read as: the word itself, words that were run together, or a corrected spelling."""

from collections.abc import Iterable, Sequence

import numpy as np
from rapidfuzz.distance import OSA

from ndsm.apps.fluency.category import Category, Fit, Response
from ndsm.apps.fluency.lists import squeezed
from ndsm.apps.fluency.meanings import NO_SENSE, Space
from ndsm.core.measures.nearest import unit
from ndsm.core.text import dictionaries
from ndsm.core.text.lookup import MAX_WORD_CHARACTERS
from ndsm.reading.offensive import is_offensive
from ndsm.reading.spelling import did_you_mean, speller_of

MIN_PART_LETTERS = 3
NEIGHBOURS = 20
"""How many of a word's nearest words are searched for a member of the category, before it is called an intrusion."""


def spaced(text: str) -> str:
    return " ".join(text.replace("_", " ").strip(" .,;:!?\"'()*").split())


def read_response(space: Space, category: Category, typed: str, correct: bool, respell: bool) -> Response:
    """With `correct`, words that were run together are split. With `respell` too, a misspelling is corrected.

    A word of the language is never changed, whether or not the network has it: "ramen" is no slip for "raven".
    """
    text, normaliser = spaced(typed), space.graph.lexicon.normaliser
    if len(text) > MAX_WORD_CHARACTERS:
        return Response(None, note="too long to be one response")
    if whole := _as_words(space, category, [text]):
        if whole.fit > Fit.OUTSIDE or not category.members:
            return whole
        fit = Fit.DOUBTFUL if _lies_beside_a_member(space, category, text) else Fit.OUTSIDE
        return whole._replace(fit=fit, note=_suggestion(space, category, text))
    folded = normaliser.fold(text)
    if normaliser.is_stop(folded):
        return Response(folded, note="a function word, which has no vector")
    parts = [part for token in normaliser.tokens(text) for part in token.split("-") if squeezed(part)]
    words = [part for part in parts if not normaliser.is_stop(part.lower())] or parts
    if (correct or len(words) > 1) and (entry := _best(_respaced(space, category, folded))):
        return entry if len(words) > 1 else _corrected(entry, "run together", text)
    if in_parts := _as_words(space, category, words):
        if len(words) < len(folded.replace("-", " ").split()):  # "t-bone" is no repeat of "bone".
            in_parts = in_parts._replace(word=folded)
        if category.members and in_parts.fit < Fit.NEAR:  # The whole may fit, as "pad thai" does.
            return in_parts._replace(sense=NO_SENSE, fit=Fit.DOUBTFUL)
        return in_parts
    if correct and not _is_word(space, folded) and (mended := _correction(space, category, text, respell)):
        return mended
    offer = _suggestion(space, category, text) if category.members else did_you_mean(space.graph, [text])
    return Response(None, note=f"out of vocabulary; {offer}" if offer else "out of vocabulary")


def _correction(space: Space, category: Category, text: str, respell: bool) -> Response | None:
    """Try one slip that fits the category, then two words that may fit, then other slips, and last any two words."""
    one_slip, more_slips = _respelled(space, category, text.lower()) if respell else ([], [])
    splits = _readings(space, category, _cuts(squeezed(text)))
    for how, readings, min_fit in (
        ("spelling", one_slip, Fit.NEAR),
        ("run together", splits, Fit.DOUBTFUL),
        ("spelling", one_slip, Fit.DOUBTFUL),
        ("spelling", more_slips, Fit.NEAR),
        ("run together", splits, Fit.OUTSIDE),
    ):
        if (best := _best(readings)) and best.fit >= min_fit:
            return _corrected(best, how, text)
    return None


def _best(readings: list[Response]) -> Response | None:
    return max(readings, key=lambda reading: reading.fit, default=None)


def _corrected(response: Response, how: str, text: str) -> Response:
    return response._replace(corrected=True, note=f"{how}: {text} is read as {response.word}")


def _lies_beside_a_member(space: Space, category: Category, text: str) -> bool:
    """WordNet may lack the sense that was meant, as it does for "snickers". Several members near it show that."""
    neighbours = space.near(space.layers[0].units(space.ids(text.split())), NEIGHBOURS)
    return sum(word.senses[word.priors.argmax()] in category.members for word in neighbours) > 1


def _suggestion(space: Space, category: Category, text: str) -> str:
    """A note that names the members from which one slip would have made a text, as "dear" from "deer"."""
    one_slip, _ = _respelled(space, category, text.lower())
    meant = dict.fromkeys(str(reading.word) for reading in one_slip if reading.fit == Fit.MEMBER)
    return f"did you mean {' or '.join(meant)}?" if meant else ""


def _as_words(space: Space, category: Category, words: Sequence[str]) -> Response | None:
    """Read several words as one response. Those that fit the category best give its meaning: a "snow fox" is a fox."""
    meanings = list(filter(None, map(space.meanings, words)))
    if not words or len(meanings) < len(words):
        return None
    parts = list(map(category.read, meanings))
    fit = parts[0].fit if category.letter else max(part.fit for part in parts)
    kept = [part for part in parts if part.fit == fit or category.letter]
    word = " ".join([*map(str.lower, words[:-1]), str(parts[-1].word)])
    return Response(word, kept[-1].sense, unit(np.array([part.vector for part in kept]).sum(axis=0)), fit)


def _readings(space: Space, category: Category, guesses: Iterable[Sequence[str]]) -> list[Response]:
    """Read each guess that is made of known and inoffensive words."""
    allowed = (
        words for words in guesses if not any(is_offensive(space.graph.lexicon, word) for word in words)
    )
    return [response for words in allowed if (response := _as_words(space, category, words))]


def _cuts(letters: str) -> list[tuple[str, str]]:
    return [
        (letters[:cut], letters[cut:]) for cut in range(MIN_PART_LETTERS, len(letters) - MIN_PART_LETTERS + 1)
    ]


def _respaced(space: Space, category: Category, text: str) -> list[Response]:
    """The dictionary's entries that differ from a text only in spaces and hyphens."""
    same = (word for word in speller_of(space.graph).near(text) if squeezed(word) == squeezed(text))
    return _readings(space, category, ([entry] for entry in (*same, *map(" ".join, _cuts(squeezed(text))))))


def _respelled(space: Space, category: Category, text: str) -> tuple[list[Response], list[Response]]:
    """The speller's words that are one slip away, and its others, each from the likeliest down."""
    words = speller_of(space.graph).near(text)
    space.fetch(words)
    close = [word for word in words if OSA.distance(squeezed(text), squeezed(word)) <= 1]
    others = [word for word in words if word not in close]
    return _readings(space, category, zip(close)), _readings(space, category, zip(others))


def _is_word(space: Space, text: str) -> bool:
    """Whether wordfreq or simplemma has each word of a text. A text with a digit counts too."""
    language = space.graph.lexicon.normaliser.language
    attested = dictionaries.general_frequencies(language)
    return any(map(str.isdigit, text)) or all(
        word in attested or dictionaries.is_listed(word, language) for word in text.replace("-", " ").split()
    )
