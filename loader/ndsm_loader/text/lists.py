"""Each language's stop words, negations and offensive words."""

import json
import tomllib
from functools import cache
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

NEGATIONS = {
    "en": "no not never none nobody nothing nowhere neither nor without cannot non n't",
    "de": "nicht nichts nie niemals niemand kein keine keinem keinen keiner keines ohne weder",
    "es": "no nunca jamás nada nadie ni ningún ninguna ninguno sin tampoco",
    "fr": "ne pas non jamais rien aucun aucune ni sans",
    "it": "non mai niente nulla nessun nessuna nessuno né senza",
    "nl": "niet niets nooit niemand geen zonder",
    "pt": "não nunca nada ninguém nem nenhum nenhuma sem",
    "ru": "не нет ни никогда никто ничего без",
    "el": "δεν μη μην όχι ποτέ χωρίς",
    "sv": "inte ej icke aldrig ingen inget inga utan",
    "pl": "nie nigdy nic nikt bez",
}
OFFENSIVE_LISTS = {
    **{"ar": "arabic", "cs": "czech", "da": "danish", "de": "german", "en": "english", "es": "spanish"},
    **{"fa": "persian", "fi": "finnish", "fr": "french", "hi": "hindi", "hu": "hungarian", "it": "italian"},
    **{"nb": "norwegian", "nl": "dutch", "pl": "polish", "pt": "portuguese", "ru": "russian"},
    **{"sv": "swedish", "tr": "turkish"},
}
# glin-profanity's English list lacks these slurs and obscenities, and holds these neutral words.
ALSO_OFFENSIVE = """arse chink cuck dago darkie dickhead douche douchebag dyke fag fap gook homo honky jap
kike mong mulatto negroes niggas paki piss pussies redskin redskins shithole skank slutty spastic spic
wanker wetback whitey whore wog wop coolie squaw negroid assholes fuckin' motherfucking"""
NOT_OFFENSIVE = "anus domination escort eunuch fecal genitals hardcore intercourse rectum sex snatch xx"


@cache
def english() -> dict[str, Any]:
    """The lists in english.toml: a set for each string, and the table of lemmas."""
    lists = tomllib.loads(files(__package__).joinpath("english.toml").read_text(encoding="utf-8"))
    return {
        name: frozenset(words.split()) if isinstance(words, str) else words for name, words in lists.items()
    }


def is_negation(word: str, language: str) -> bool:
    return word in _negations(language) or (language == "en" and word.endswith("n't"))


@cache
def _negations(language: str) -> frozenset[str]:
    return frozenset(NEGATIONS.get(language, "").split())


@cache
def stop_words(language: str) -> frozenset[str]:
    """A language's stop list, without its negations. A language with no list has no stop words."""
    if language == "en":
        return english()["stop"]
    from stop_words import safe_get_stop_words

    return frozenset(safe_get_stop_words(language)) - _negations(language)


@cache
def offensive_words(language: str) -> frozenset[str]:
    """The words that lists and pictures leave out: the glin-profanity package's list for the language."""
    package = find_spec("glin_profanity")  # Its data, without the time that its import takes.
    if language not in OFFENSIVE_LISTS or package is None or package.origin is None:
        return frozenset()
    path = Path(package.origin).parent / f"data/dictionaries/{OFFENSIVE_LISTS[language]}.json"
    words = frozenset(word.lower() for word in json.loads(path.read_bytes())["words"])
    return (
        words.union(ALSO_OFFENSIVE.split()).difference(NOT_OFFENSIVE.split()) if language == "en" else words
    )
