"""What a language's terms look like. terms.toml explains the fields."""

from functools import cache
from typing import NamedTuple

from ndsm.core.text.lists import shipped

Words = frozenset[str]


class TermRules(NamedTuple):
    head: str = ""
    links: Words | None = None
    openers: Words | None = None
    joints: Words | None = None
    vague: Words = frozenset()
    empty: Words = frozenset()
    objects: Words = frozenset()
    particles: Words = frozenset()
    suffixes: Words = frozenset()
    determiners: Words = frozenset()
    verb_endings: Words = frozenset()
    plurals: Words = frozenset()


@cache
def term_rules(language: str) -> TermRules:
    entries = dict(shipped("terms").get(language, {}))
    return TermRules(
        entries.pop("head", ""), **{name: frozenset(words.split()) for name, words in entries.items()}
    )
