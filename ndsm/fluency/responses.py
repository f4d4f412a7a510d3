"""What a typed response is read as: the word itself, words that were run together, or a corrected spelling."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from ndsm.fluency.category import Category, Fit
from ndsm.fluency.lists import squeezed
from ndsm.fluency.meanings import NO_SENSE, Space
from ndsm.lexical.offensive import is_listed
from ndsm.lexical.spelling import did_you_mean, speller_of
from ndsm_loader.measures.nearest import unit
from ndsm_loader.text import dictionaries

SHORTEST_PART, MOST_PARTS, LONGEST_RESPONSE = 3, 3, 100
OFFERS = 2
NEIGHBOURS = 20
"""How many of a word's nearest words are searched for a member of the category, before it is called an intrusion."""
SPLIT_EDITS, LOOSE_SPLIT_EDITS = 1.5, 2.5
"""Two words run together that fit the category are likelier than two slips. Any other split is less likely."""


class Response(NamedTuple):
    """One that could not be read has no `word`. A function word may have no `vector`."""

    word: str | None
    sense: int = NO_SENSE
    vector: np.ndarray | None = None
    fit: Fit = Fit.OUTSIDE
    corrected: bool = False
    note: str = ""


def spaced(text: str) -> str:
    return " ".join(text.replace("_", " ").strip(" .,;:!?\"'()*").split())


def read_response(space: Space, category: Category, typed: str, correct: bool, respell: bool) -> Response:
    """With `correct`, words that were run together are parted, and with `respell` too, a slip is mended.

    A word of the language is never changed, whether or not the network has it: "ramen" is no slip for "raven".
    """
    text, normaliser = spaced(typed), space.graph.lexicon.normaliser
    if not squeezed(text) or len(text) > LONGEST_RESPONSE:
        return Response(None, note="too long to be one response" if squeezed(text) else "no response")
    if whole := _as_words(space, category, [text]):
        if whole.fit > Fit.OUTSIDE or not category.members:
            return whole
        fit = Fit.DOUBTFUL if _lies_beside_a_member(space, category, text) else Fit.OUTSIDE
        return whole._replace(fit=fit, note=_offer(space, category, text))
    folded = normaliser.fold(text)
    if normaliser.is_stop(folded):
        return Response(folded, note="a function word, which has no vector")
    words = _content(space, normaliser.tokens(text))
    readings = _entries(space, category, folded) if correct or len(words) > 1 else []
    if correct and not readings and not _is_word(space, folded):
        readings += _split(space, category, squeezed(text))
        readings += _respelled(space, category, folded) if respell else []
    edits, best = min(readings, key=lambda reading: (reading[0], -reading[1].fit), default=(math.inf, None))
    if edits > 0 and (in_parts := _as_words(space, category, words)):
        if len(words) < len(folded.replace("-", " ").split()):  # "t-bone" is no repeat of "bone".
            in_parts = in_parts._replace(word=folded)
        if category.members and in_parts.fit < Fit.NEAR:  # The whole may fit, as "pad thai" does.
            return in_parts._replace(sense=NO_SENSE, fit=Fit.DOUBTFUL)
        return in_parts
    if best is None:
        offer = _offer(space, category, text) if category.members else did_you_mean(space.graph, [text])
        return Response(None, note=f"out of vocabulary; {offer}" if offer else "out of vocabulary")
    if edits == 0 and len(words) > 1:
        return best
    how = "run together" if edits in (0, SPLIT_EDITS, LOOSE_SPLIT_EDITS) else "spelling"
    return best._replace(corrected=True, note=f"{how}: {text} is read as {best.word}")


def _lies_beside_a_member(space: Space, category: Category, text: str) -> bool:
    """WordNet may lack the sense that was meant, as it does for "snickers". The word's neighbours may show it."""
    layer, words = space.layers[0], [word for word in map(space.word, text.split()) if word is not None]
    if not words:
        return False
    nearest, _ = layer.search(layer.units(np.array(words)), NEIGHBOURS)
    neighbours = space.of_words(nearest[nearest >= 0])
    return any(meanings.senses[meanings.priors.argmax()] in category.members for meanings in neighbours)


def _offer(space: Space, category: Category, text: str) -> str:
    """A note if one slip would have made a text of a member, as "dear" of "deer"."""
    near = (response for edits, response in _near(space, category, text.lower()) if edits <= 1)
    meant = [
        *dict.fromkeys(response.word for response in near if response.word and response.fit == Fit.MEMBER)
    ]
    return f"did you mean {' or '.join(meant[:OFFERS])}?" if meant else ""


def _content(space: Space, tokens: Sequence[str]) -> list[str]:
    words = [part for token in tokens for part in token.split("-") if squeezed(part)]
    return [word for word in words if not space.graph.lexicon.normaliser.is_stop(word.lower())] or words


def _as_words(space: Space, category: Category, words: Sequence[str]) -> Response | None:
    """Several words mean what those of them mean that fit the category, so that a "snow fox" is a fox."""
    meanings = list(filter(None, map(space.meanings, words)))
    if not words or len(meanings) < len(words):
        return None
    choices = list(map(category.choose, meanings))
    fit = choices[0].fit if category.letter else max(choice.fit for choice in choices)
    kept = [choice for choice in choices if choice.fit == fit or category.letter]
    word = " ".join([*map(str.lower, words[:-1]), choices[-1].lemma])
    return Response(word, kept[-1].sense, unit(np.sum([choice.vector for choice in kept], axis=0)), fit)


def _near(space: Space, category: Category, text: str) -> Iterator[tuple[float, Response]]:
    """The speller's words, from the likeliest down, each with its number of edits. Spaces cost nothing."""
    words = [word for word in speller_of(space.graph).near(text) if not is_listed(space.graph.lexicon, word)]
    space.fetch(words)
    for word in words:
        if response := _as_words(space, category, [word]):
            yield OSA.distance(squeezed(text), squeezed(word)), response


def _entries(space: Space, category: Category, text: str) -> list[tuple[float, Response]]:
    """The entries that have a text's own letters, and differ from it only in spaces and hyphens."""
    letters = squeezed(text)
    parted = [f"{letters[:cut]} {letters[cut:]}" for cut in range(SHORTEST_PART, len(letters))]
    same = [word for word in speller_of(space.graph).near(text) if squeezed(word) == letters]
    allowed = (word for word in (*same, *parted) if not is_listed(space.graph.lexicon, word))
    return [(0, response) for word in allowed if (response := _as_words(space, category, [word]))]


def _respelled(space: Space, category: Category, text: str) -> Iterator[tuple[float, Response]]:
    for edits, response in _near(space, category, text):
        if response.fit >= (Fit.DOUBTFUL if edits == 1 else Fit.NEAR):
            yield edits, response


def _split(space: Space, category: Category, letters: str) -> Iterator[tuple[float, Response]]:
    """Readings as several words, the fewest and commonest first. One that does not fit must be of common words."""
    lexicon = space.graph.lexicon

    def frequency(words: Sequence[str]) -> float:
        return min(0 if word is None else lexicon.frequency[word] for word in map(space.word, words))

    def sound(words: Sequence[str]) -> bool:
        """Almost any letters can be cut into the shortest words."""
        return frequency(words) > 0 and max(map(len, words)) > SHORTEST_PART

    for words in sorted(
        _segments(space, letters, MOST_PARTS), key=lambda parts: (len(parts), -frequency(parts))
    ):
        response = _as_words(space, category, words)
        if response and len(words) > 1 and not any(is_listed(lexicon, word) for word in words):
            if response.fit >= Fit.NEAR and len(words) == 2:
                yield SPLIT_EDITS, response
            elif response.fit >= Fit.NEAR or sound(words):
                yield LOOSE_SPLIT_EDITS, response


def _segments(space: Space, letters: str, most: int) -> Iterator[list[str]]:
    """Each way to cut some letters into `most` known words or fewer."""
    if space.meanings(letters):
        yield [letters]
    for cut in range(SHORTEST_PART, len(letters) - SHORTEST_PART + 1) if most > 1 else ():
        if space.meanings(letters[:cut]):
            yield from ([letters[:cut], *rest] for rest in _segments(space, letters[cut:], most - 1))


def _is_word(space: Space, text: str) -> bool:
    """Whether wordfreq or simplemma has each word of a text. A text with a digit counts too."""
    language = space.graph.lexicon.normaliser.language
    attested = dictionaries.general_frequencies(language)
    return any(map(str.isdigit, text)) or all(
        word in attested or dictionaries.is_listed(word, language) for word in text.replace("-", " ").split()
    )
