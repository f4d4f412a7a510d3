"""A language's negative affixes, closed-class opposites and other small tables, from grammar.toml."""

import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files

MIN_STEM = 3
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
NUMERALS = {"x" * (number // 10) + _ROMAN_UNITS[number % 10]: str(number) for number in range(1, 40)}


@dataclass(frozen=True)
class Grammar:
    """A language that the file lacks has every table empty. The file says what each is."""

    negative_prefixes: tuple[str, ...]
    doubtful_prefixes: tuple[str, ...]
    negative_suffixes: tuple[str, ...]
    negative_words: tuple[str, ...]
    agent: tuple[str, ...]
    passive: tuple[str, ...]
    object_articles: tuple[str, ...]
    conjunctions: tuple[str, ...]
    auxiliaries: tuple[str, ...]
    before_verbs: tuple[str, ...]
    modifiers: tuple[str, ...]
    prepositions: tuple[str, ...]
    symmetric: tuple[str, ...]
    universals: tuple[str, ...]
    hedges: tuple[str, ...]
    conjunctions_of_clauses: tuple[str, ...]
    head_last: bool
    has_cases: bool
    negating_phrases: frozenset[tuple[str, ...]]
    lemmas: dict[str, str]
    opposites: dict[str, set[str]]
    opposed_prefixes: dict[str, set[str]]
    numbers: dict[str, str]

    def stems(self, word: str, prefixes: tuple[str, ...], suffixes: tuple[str, ...] = ()) -> Iterator[str]:
        """What a word is without each of these affixes that it has.

        >>> list(grammar_of("en").stems("non-stop", ("non",))), list(grammar_of("en").stems("fearless", (), ("less",)))
        (['stop'], ['fear'])
        """
        bare = [*map(word.removeprefix, prefixes), *map(word.removesuffix, suffixes)]
        return (stem.strip("-") for stem in bare if stem != word and len(stem.strip("-")) >= MIN_STEM)

    def reprefixed(self, word: str) -> Iterator[str]:
        """What a word would be with the opposite of its prefix, whether or not that is a word.

        >>> list(grammar_of("en").reprefixed("hypernatriuria"))
        ['hyponatriuria']
        """
        for prefix, opposites in self.opposed_prefixes.items():
            if word.startswith(prefix):
                yield from (opposite + word.removeprefix(prefix) for opposite in opposites)


@cache
def grammar_of(language: str) -> Grammar:
    text = files(__package__).joinpath("grammar.toml").read_text(encoding="utf-8")
    table = tomllib.loads(text).get(language, {})

    def words(name: str) -> tuple[str, ...]:
        return tuple(table.get(name, "").split())

    def paired(name: str) -> dict[str, set[str]]:
        partners: dict[str, set[str]] = {}
        for first, second in (pair.split("/") for pair in words(name)):
            partners.setdefault(first, set()).add(second)
            partners.setdefault(second, set()).add(first)
        return partners

    return Grammar(
        **{item.name: words(item.name) for item in fields(Grammar) if item.type == tuple[str, ...]},
        head_last=table.get("head_last", False),
        has_cases=table.get("has_cases", False),
        negating_phrases=frozenset(tuple(phrase.split()) for phrase in table.get("negating_phrases", ())),
        lemmas={form: forms[0] for forms in map(str.split, table.get("inflections", ())) for form in forms},
        opposites=paired("opposites"),
        opposed_prefixes=paired("opposed_prefixes"),
        numbers=dict(entry.split("=") for entry in words("numbers")),
    )
