"""Finds the noun phrases that may be terms: by their tags or, in plain text, by the words on either side.

With tags, a phrase is adjectives and nouns with at most one preposition (Justeson and Katz 1995). Without them, it is
what lies between words that cannot be part of one, such as determiners and finite verbs (Bourigault 1992).
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from ndsm.core.store.text import SPACED
from ndsm.core.text import lists
from ndsm.core.text.dictionaries import dictionary
from ndsm.core.text.term_rules import term_rules
from ndsm.core.text.tokens import is_acronym
from ndsm_loader.corpus.quotes import quote_numbers
from ndsm_loader.corpus.shards import WORD_PATTERN
from ndsm_loader.corpus.streams import Stream, Streams, coded

MAX_WORDS = 4
SLOTS = [f"word{index}" for index in range(MAX_WORDS)]
"""The columns that hold a phrase's words, padded with -1."""
_LABEL = r"^(\d\d?|\p{Lu}|\p{Greek})$"
"""What tells one of a series, as in "type 2 diabetes" and "vitamin D"."""
_NOT_A_TERM = r"_|^[^\p{L}]*$|^-?\.?\d+[^-\d]|^\p{Latin}$|\.$|'s$"
"""A name with an underscore, a number, a quantity, a single letter, an abbreviation such as e.g., or a possessive."""
_CAMEL_CASE = r"^\p{Ll}{2,}\p{Lu}\p{Ll}|\p{Lu}{2}\p{Ll}+\p{Lu}\p{Ll}|(\p{Ll}+\p{Lu}){2}\p{Ll}"
"""getName, XMLparseFile and OpenNewFile; not mRNA, ATPase or JavaScript."""
_JOINER, _SIGIL, _BRACKET = r"^[./\\:=@|*+<>~^&]$", r"^[-./\\:$@#%&_<*]$", r"^[(\[{=_]$"


class Roles(NamedTuple):
    """What each of a corpus's forms may do in a noun phrase. Each array has a Boolean for each form."""

    forms: pl.Series
    language: str
    content: np.ndarray
    label: np.ndarray
    link: np.ndarray
    determiner: np.ndarray
    opener: np.ndarray
    """Another word after which a phrase may start, such as a preposition."""
    closer: np.ndarray
    verb: np.ndarray
    """It may be a form of a verb."""
    base: np.ndarray
    """It is its own lemma."""
    capital: np.ndarray
    """It is a noun by its capital, as in German."""
    acronym: np.ndarray

    @classmethod
    def of(cls, streams: Streams) -> "Roles":
        forms, lexicon, words = streams.forms, streams.lexicon, streams.single_words
        language, grammar = lexicon.normaliser.language, lexicon.normaliser.rules
        rules, lower = term_rules(language), forms.str.to_lowercase()

        def among(listed: frozenset[str], column: pl.Series = lower) -> np.ndarray:
            return column.is_in(list(listed)).to_numpy()

        capital = _matching(forms, r"^\p{Lu}") & grammar.noun_capitals
        lemmas = pl.Series([dictionary(language).get(form, form) for form in lower])
        stems = (
            lower.str.replace("e[mnrs]?$", "")
            if grammar.noun_capitals
            else lower
            if language == "en"
            else lemmas
        )
        vague = among(rules.vague, stems) & ~capital
        function = coded(lexicon.stop | lexicon.negation)[words] | (among(grammar.stop) & (words < 0))
        function |= among(lists.english()["light"]) & (language == "en")
        determiner = among(grammar.articles | rules.determiners)
        opener = function if rules.openers is None else among(rules.openers) | vague
        return cls(
            forms,
            language,
            content=(words >= 0)
            & ~(function | vague | determiner | opener | _matching(forms, f"{_NOT_A_TERM}|{_CAMEL_CASE}")),
            label=_matching(forms, _LABEL),
            link=function if rules.links is None else among(rules.links),
            determiner=determiner,
            opener=opener,
            closer=(function | vague | ~_matching(forms, WORD_PATTERN))
            & ~(determiner | among(rules.objects)),
            verb=among(_verbs(language), lemmas) & ~among(grammar.unmerged),
            base=(lower == lemmas).to_numpy(),
            capital=capital,
            acronym=np.array(
                [is_acronym(form) and form.lower() not in dictionary(language) for form in forms]
            ),
        )


def _matching(forms: pl.Series, pattern: str) -> np.ndarray:
    return forms.str.contains(pattern).to_numpy()


def _verbs(language: str) -> frozenset[str]:
    """The dictionary's lemmas that have a form which only a verb has."""
    endings = tuple(term_rules(language).verb_endings)
    forms = dictionary(language).items() if endings else ()
    return frozenset(lemma for form, lemma in forms if form.endswith(endings) and form != lemma)


def _before(values: np.ndarray) -> np.ndarray:
    """Whether the token before each has a property."""
    return np.append(False, values[:-1])


def _after(values: np.ndarray) -> np.ndarray:
    return np.append(values[1:], False)


def _in_identifier(stream: Stream, forms: pl.Series) -> np.ndarray:
    """Which tokens are pieces of an identifier, a path or an option: a.conf, --all, f(x)."""
    wordy, joiner, sigil, bracket = (
        _matching(forms, pattern)[stream.forms] for pattern in (WORD_PATTERN, _JOINER, _SIGIL, _BRACKET)
    )
    tight = stream.flags & SPACED == 0
    joins = joiner & tight
    return (tight & _before(sigil | joins)) | _after(
        (joins & _after(tight & (wordy | joins))) | (bracket & tight)
    )


class _Pattern(NamedTuple):
    """Which tokens may be a noun phrase alone, or may stand first, in the middle or last in a longer one."""

    alone: np.ndarray
    first: np.ndarray
    middle: np.ndarray
    last: np.ndarray
    clause: tuple[np.ndarray, np.ndarray] | None = None
    """The first and the last words of what may instead be a subject and its verb: "the function returns to"."""


def _by_tags(stream: Stream, roles: Roles, word: np.ndarray, label: np.ndarray, link: np.ndarray) -> _Pattern:
    assert stream.parse
    inner, noun = stream.inner, stream.parse.noun & word
    member = label | (word & (noun | stream.parse.is_a("adjective") | (stream.parse.phrase >= 0)))
    opens, closes = ~(inner & _before(member)), ~_after(inner & member)
    if term_rules(roles.language).head == "first":
        first, last = noun, member
    else:
        first, last = member, noun | (label & _before(noun))
    return _Pattern(noun & opens & closes, first & opens, member | link, last & closes)


def _by_neighbours(
    stream: Stream, roles: Roles, word: np.ndarray, label: np.ndarray, link: np.ndarray
) -> _Pattern:
    forms, inner, rules = stream.forms, stream.inner, term_rules(roles.language)
    verb, base, capital = roles.verb[forms] & word, roles.base[forms], roles.capital[forms] & word
    determined = inner & _before(roles.determiner[forms] & ~label)
    opened = ~inner | _before(roles.opener[forms])
    closes = ~_after(inner & (label | ~roles.closer[forms]))
    if roles.capital.any():  # Adjectives, and then the noun.
        last = capital & inner & ~_after(capital & inner)
        adjective = word & ~capital
        is_common = determined | _before(determined & adjective) | _matching(roles.forms, "e[nr]?$")[forms]
        return _Pattern(last & is_common, adjective & (determined | opened), adjective, last)
    if rules.head == "first":  # An article may be a pronoun, and a preposition may govern an infinitive.
        first = word & ((determined & ~(verb & base)) | (opened & ~verb))
        rest = label | (word & ~(verb & (base | ~_before(link))))
        return _Pattern(first & closes, first, rest | link, rest & closes)
    ends_in_s, ends_in_ed = (_matching(roles.forms, end)[forms] & ~base for end in ("s$", "ed$"))
    inflected, modifier = verb & ~base, label | (word & ~ends_in_s)
    is_finite = inner & verb & ends_in_s
    closes |= _after(is_finite & _after(roles.determiner[forms]))
    noun = word & ~(verb & ends_in_ed) & closes
    is_subject = ~inner & ~verb & _after(_matching(roles.forms, WORD_PATTERN)[forms])
    after_verb = inner & _before(is_finite)
    return _Pattern(
        alone=noun & (determined | is_subject | (inner & opened & (ends_in_s | ~inflected))),
        first=(modifier | (word & _after(link)))
        & (determined | ((opened | after_verb) & ~inflected & (inner | ~verb))),
        middle=link | (modifier & ~inflected) | (word & _after(link) & ~ends_in_ed),
        last=noun | (label & closes),
        clause=(determined | _before(determined) | ~inner, is_finite),
    )


def _columns(values: np.ndarray, starts: np.ndarray, length: int) -> pl.DataFrame:
    """The values of the tokens in runs of one length, under SLOTS."""
    columns = (
        values[starts + index] if index < length else np.full(len(starts), -1) for index in range(MAX_WORDS)
    )
    return pl.DataFrame(dict(zip(SLOTS, columns, strict=True))).cast(pl.Int32)


def _runs(first: np.ndarray, middle: np.ndarray, inner: np.ndarray) -> Iterator[tuple[int, np.ndarray]]:
    """Each length from two, with the starts of the runs that have that length and stay within a sentence."""
    starts, goes_on = np.flatnonzero(first), _after(inner)
    for length in range(2, MAX_WORDS + 1):
        starts = starts[goes_on[starts + length - 2]]
        yield length, starts
        starts = starts[middle[starts + length - 1]]


def count_noun_phrases(stream: Stream, roles: Roles) -> pl.DataFrame:
    """A shard's whole noun phrases, by their forms.

    `first` and `last` order a phrase's sentences so that the least and the greatest are good examples.
    """
    forms, inner = stream.forms, stream.inner
    free = ~_in_identifier(stream, roles.forms)
    label = (
        roles.label[forms] & free & (inner | roles.content[forms] | ~(roles.determiner | roles.closer)[forms])
    )
    word, link = roles.content[forms] & free & ~label, roles.link[forms] & ~label
    pattern = (_by_tags if stream.parse else _by_neighbours)(stream, roles, word, label, link)
    links = np.cumsum(link)
    earliest, latest = quote_numbers(stream), quote_numbers(stream, -1)
    first = pattern.first & ~_matching(roles.forms, r"^\d+$")[forms]
    tables = []
    for length, starts in [
        (1, np.flatnonzero(pattern.alone | (word & roles.acronym[forms]))),
        *_runs(first, pattern.middle, inner),
    ]:
        is_clause = np.zeros(len(starts), bool)
        if length > 1:
            ends = starts + length - 1
            is_sound = (links[ends] - links[starts] <= 1) & (word[ends] | word[ends - 1])
            starts = starts[pattern.last[ends] & is_sound]
            subjects, verbs = pattern.clause or np.zeros((2, len(forms)), bool)
            is_clause = subjects[starts] & verbs[starts + length - 1]
        sentences = stream.sentence[starts]
        uses = _columns(forms, starts, length).with_columns(
            uses=pl.lit(1, pl.Int64),
            inner=inner[starts].astype(np.int64),
            certain=(~is_clause).astype(np.int64),
            first=earliest[sentences],
            last=latest[sentences],
        )
        tables.append(uses)
    return merged(*tables)


def merged(*tables: pl.DataFrame) -> pl.DataFrame:
    return (
        pl.concat(tables)
        .group_by(SLOTS)
        .agg(pl.sum("uses", "inner", "certain"), pl.min("first"), pl.max("last"))
    )


def count_occurrences(stream: Stream, keys: np.ndarray, wanted: pl.DataFrame) -> pl.DataFrame:
    """How often each wanted phrase occurs, whole or as part of another. `keys` gives each form's word."""
    words, inner = keys[stream.forms], stream.inner
    first, middle = (np.isin(words, wanted.select(slots).to_numpy()) for slots in (SLOTS[:1], SLOTS[1:-1]))
    runs = [(1, np.flatnonzero(first)), *_runs(first, middle, inner)]
    tables = (_columns(words, starts, length).join(wanted, SLOTS, "semi") for length, starts in runs)
    return pl.concat(tables).group_by(SLOTS).len("count")
