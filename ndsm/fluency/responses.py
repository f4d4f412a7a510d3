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


def read_response(space: Space, category: Category, typed: str) -> Response:
    """A known word is never changed, or an intrusion would be hidden. Any other is read so as to fit the category."""
    text, normaliser = spaced(typed), space.graph.lexicon.normaliser
    if not squeezed(text) or len(text) > LONGEST_RESPONSE:
        return Response(None, note="too long to be one response" if squeezed(text) else "no response")
    if whole := _as_words(space, category, [text]):
        return (
            _with_offer(space, category, text, whole) if category.members and whole.fit < Fit.NEAR else whole
        )
    if normaliser.is_stop(normaliser.fold(text)):
        return Response(normaliser.fold(text), note="a function word, which has no vector")
    words = _content(space, normaliser.tokens(text))
    readings = [*_respelled(space, category, normaliser.fold(text)), *_split(space, category, squeezed(text))]
    edits, best = min(readings, key=lambda found: (found[0], -found[1].fit), default=(math.inf, None))
    if edits > 0 and (in_parts := _as_words(space, category, words)):
        return in_parts
    if best is None:
        offer = did_you_mean(space.graph, [text])
        return Response(None, note=f"out of vocabulary; {offer}" if offer else "out of vocabulary")
    if edits == 0 and len(words) > 1:
        return best
    how = "run together" if edits in (0, SPLIT_EDITS, LOOSE_SPLIT_EDITS) else "spelling"
    return best._replace(corrected=True, note=f"{how}: {text} is read as {best.word}")


def _with_offer(space: Space, category: Category, text: str, intrusion: Response) -> Response:
    """An intrusion, with a note if one slip would have made it of a member, as "dear" of "deer"."""
    near = (found for edits, found in _near(space, category, text.lower()) if edits <= 1)
    meant = [*dict.fromkeys(found.word for found in near if found.word and found.fit == Fit.MEMBER)][:OFFERS]
    return intrusion._replace(note=f"did you mean {' or '.join(meant)}?" if meant else "")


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
    word = " ".join([*(own.lower() for own in words[:-1]), choices[-1].lemma])
    return Response(word, kept[-1].sense, unit(np.sum([choice.vector for choice in kept], axis=0)), fit)


def _near(space: Space, category: Category, text: str) -> Iterator[tuple[float, Response]]:
    """The speller's words, from the likeliest down, each with its number of edits. Spaces cost nothing."""
    words = [word for word in speller_of(space.graph).near(text) if not is_listed(space.graph.lexicon, word)]
    space.fetch(words)
    for word in words:
        if found := _as_words(space, category, [word]):
            yield OSA.distance(squeezed(text), squeezed(word)), found


def _respelled(space: Space, category: Category, text: str) -> Iterator[tuple[float, Response]]:
    """A number, or a dictionary's word that the network lacks, is no slip."""
    sound = any(map(str.isdigit, text)) or _in_dictionary(space, text)
    for edits, found in _near(space, category, text):
        if edits == 0 or (not sound and found.fit >= (Fit.DOUBTFUL if edits == 1 else Fit.NEAR)):
            yield edits, found


def _split(space: Space, category: Category, letters: str) -> Iterator[tuple[float, Response]]:
    """Readings as several words, the fewest and commonest first. One that does not fit must be of common words."""
    lexicon = space.graph.lexicon

    def frequency(words: Sequence[str]) -> float:
        return min(0 if word is None else lexicon.frequency[word] for word in map(space.word, words))

    def sound(words: Sequence[str]) -> bool:
        """Almost any letters can be cut into the shortest words."""
        return frequency(words) > 0 and max(map(len, words)) > SHORTEST_PART

    for words in sorted(_segments(space, letters, MOST_PARTS), key=lambda own: (len(own), -frequency(own))):
        found = _as_words(space, category, words)
        if found and len(words) > 1 and not any(is_listed(lexicon, word) for word in words):
            if found.fit >= Fit.NEAR and len(words) == 2:
                yield SPLIT_EDITS, found
            elif (found.fit >= Fit.NEAR or sound(words)) and not _in_dictionary(space, letters):
                yield LOOSE_SPLIT_EDITS, found


def _segments(space: Space, letters: str, most: int) -> Iterator[list[str]]:
    """Each way to cut some letters into `most` known words or fewer."""
    if space.meanings(letters):
        yield [letters]
    for cut in range(SHORTEST_PART, len(letters) - SHORTEST_PART + 1) if most > 1 else ():
        if space.meanings(letters[:cut]):
            yield from ([letters[:cut], *rest] for rest in _segments(space, letters[cut:], most - 1))


def _in_dictionary(space: Space, text: str) -> bool:
    return dictionaries.is_listed(text, space.graph.lexicon.normaliser.language)
