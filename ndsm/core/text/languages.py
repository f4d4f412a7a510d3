"""Each language's reading rules. A network stores a copy, and reads its queries by that."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any

import regex

from ndsm.core.errors import InputError
from ndsm.core.text.lists import shipped


@dataclass(frozen=True)
class Rules:
    """languages.toml explains the fields. `stop` includes the articles."""

    stop: frozenset[str] = frozenset()
    articles: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    elided: frozenset[str] = frozenset()
    unmerged: frozenset[str] = frozenset()
    nouns: frozenset[str] = frozenset()
    offensive: frozenset[str] = frozenset()
    lemmas: Mapping[str, str] = field(default_factory=dict)
    marks: Sequence[str] = ()
    ending: str = ""
    noun_capitals: bool = False
    dotless_i: bool = False
    verbatim: bool = False
    """Whether the words are a graph's nodes, which are found only by their whole names."""

    @classmethod
    def from_dict(cls, entries: Mapping[str, Any]) -> "Rules":
        """From the form of languages.toml, in which a set is one string."""
        given = {item.name: entries[item.name] for item in fields(cls) if item.name in entries}
        for name in given.keys() & _SETS:
            given[name] = frozenset(given[name].split())
        return cls(**given)

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {name: " ".join(sorted(getattr(self, name))) for name in _SETS}

    def with_stop_words(self, words: Iterable[str]) -> "Rules":
        """The same rules with another stop list. Negations stay content words."""
        return replace(self, stop=frozenset(words) - self.negations)


_SETS = [item.name for item in fields(Rules) if isinstance(item.default, frozenset)]


@cache
def rules_of(language: str) -> Rules:
    """The rules that a new network in this language gets."""
    entries = shipped("languages").get(language, {}) | {"offensive": shipped("offensive").get(language, "")}
    rules = Rules.from_dict(entries)
    return rules.with_stop_words(rules.stop | rules.articles)


def code_in(package: str, language: str) -> str:
    """A language's code in simplemma or wordfreq."""
    return shipped("languages").get(language, {}).get(package, language)


def language_code(given: str) -> str:
    """The one code by which ndsm knows a language.

    >>> [language_code(code) for code in ("de", "deu", "DE-ch", "no")]
    ['de', 'de', 'de', 'nb']
    """
    if given in shipped("languages"):
        return given
    from langcodes import Language, tag_is_valid

    tag = str(given).replace("_", "-")
    code = Language.get(tag).prefer_macrolanguage().language if tag_is_valid(tag) else None
    if not code or not regex.fullmatch("[a-z]{2,3}", code):
        raise InputError(f"There is no language {given!r}. Give an ISO 639 code, such as en, de or grc.")
    return "nb" if code == "no" else code  # Norwegian's resources are all for Bokmål.
