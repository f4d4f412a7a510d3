"""Counts the runs of one to five words that may be terms, with the signs that each is a noun phrase."""

from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm_loader.corpus.counting import count_spans
from ndsm_loader.corpus.quotes import UNIDEAL, unideal
from ndsm_loader.corpus.shards import SPACED, STARTS_SENTENCE, WORD_PATTERN
from ndsm_loader.corpus.streams import Stream, Streams, coded
from ndsm_loader.text import lists
from ndsm_loader.text.term_rules import term_rules

LONGEST_RUN = 5
SLOTS = [f"form{place}" for place in range(LONGEST_RUN)]
SIGNS = ("count", "opened", "closed", "whole", "verbal", "determined", "inner")
"""How often a run occurs: in all; where a noun phrase starts, ends, or both; as a verb or a predicate; as the
head after an article; and away from a sentence's start."""
_NOT_A_TERM = r"_|^[^\p{L}]*$|^-?\.?\d+[^-\d]|^\p{Latin}$|\.$"
"""A name with an underscore, a number, a quantity, a single letter, or an abbreviation such as e.g."""
_CAMEL_CASE = r"^\p{Ll}{2,}\p{Lu}\p{Ll}|\p{Lu}{2}\p{Ll}+\p{Lu}\p{Ll}|(\p{Ll}+\p{Lu}){2}\p{Ll}"
"""getName, XMLparseFile and OpenNewFile; not mRNA, ATPase or JavaScript."""


class Roles(NamedTuple):
    """Tables by form. `word` is negative for a form that is in no term."""

    word: np.ndarray
    edge: np.ndarray
    inside: np.ndarray
    opener: np.ndarray
    closer: np.ndarray
    starts_object: np.ndarray
    before_verb: np.ndarray
    copula: np.ndarray
    article: np.ndarray
    capital: np.ndarray
    singular: np.ndarray
    plural: np.ndarray
    wordy: np.ndarray
    joiner: np.ndarray
    sigil: np.ndarray
    bracket: np.ndarray
    head_first: bool

    @classmethod
    def of(cls, streams: Streams, representatives: np.ndarray) -> "Roles":
        lexicon, forms = streams.lexicon, streams.forms
        word = coded(representatives, -1)[streams.single_words]
        language, rules = lexicon.normaliser.language, lexicon.normaliser.rules
        own, lower = term_rules(language), forms.str.to_lowercase()

        def among(words: frozenset[str]) -> np.ndarray:
            return lower.is_in(list(words)).to_numpy()

        def like(pattern: str) -> np.ndarray:
            return forms.str.contains(pattern).to_numpy()

        wordy, stop = like(WORD_PATTERN), coded(lexicon.stop)[word]
        function = coded(lexicon.stop | lexicon.negation)[word] | (among(rules.stop) & (word < 0))
        if language == "en":
            function |= among(lists.english()["light"])
        vague = among(own.vague) | like("'s$")
        if rules.noun_capitals:
            vague = (
                lower.str.replace("e[mnrs]?$", "").is_in(list(own.vague)).to_numpy()
                & ~coded(np.array([name[0].isupper() for name in lexicon.names]))[word]
            )
        elif language != "en":
            vague |= coded(np.isin(lexicon.names, list(own.vague)))[word]
        word = np.where(like(f"{_NOT_A_TERM}|{_CAMEL_CASE}") & ~stop, -1, word)
        edge = (word >= 0) & ~function & ~vague
        starts_object = among(rules.articles | own.objects) & (language == "en")
        inflected = lower != pl.Series(lexicon.names).str.to_lowercase().gather(word.clip(0))
        return cls(
            word=word,
            edge=edge,
            inside=edge | ((word >= 0) & (stop if own.links is None else among(own.links))),
            opener=stop if own.openers is None else among(rules.articles | own.openers),
            closer=~wordy | (function & ~starts_object),
            starts_object=starts_object,
            before_verb=among(own.subjects),
            copula=among(own.copulas),
            article=among(rules.articles | own.singular),
            capital=like(r"^\p{Lu}") & rules.noun_capitals,
            singular=among(own.singular),
            plural=inflected.to_numpy() & like("s$") & (language == "en"),
            wordy=wordy,
            joiner=like(r"^[./\\:=@|*+<>~^&]$"),
            sigil=like(r"^[-./\\:$@#%&_<*]$"),
            bracket=like(r"^[(\[{=_]$"),
            head_first=own.head == "first",
        )


def _before(values: np.ndarray) -> np.ndarray:
    """Whether the token before each has a property."""
    return np.append(False, values[:-1])


def _after(values: np.ndarray) -> np.ndarray:
    return np.append(values[1:], False)


def free_words(stream: Stream, roles: Roles) -> np.ndarray:
    """Each token's word, or -1 where it is a piece of an identifier, a path or an option: a.conf, --all, f(x)."""
    forms, tight = stream.forms, stream.flags & SPACED == 0
    wordy, joins = roles.wordy[forms], roles.joiner[forms] & tight
    glued = tight & _before(roles.sigil[forms] | joins)
    glued |= _after((joins & _after(tight & (wordy | joins))) | (roles.bracket[forms] & tight))
    return np.where(glued, -1, roles.word[forms])


def adjacent_counts(stream: Stream, roles: Roles, size: int) -> csr_array:
    """How often each word comes right before each other, in a sentence."""
    words = np.where(roles.inside[stream.forms], free_words(stream, roles), -1).astype(np.int32)
    places = np.flatnonzero((words[:-1] >= 0) & (np.diff(stream.sentence) == 0))
    return count_spans(words[places], places + 1, places + 2, words, (size, size))


class _Cues(NamedTuple):
    """By token: what its neighbours, or the parse, say of a run that starts or ends there."""

    opens: np.ndarray
    closes: np.ndarray
    ends_verb: np.ndarray
    """A run that ends here is not nominal."""
    is_verb: np.ndarray
    """The word alone is not nominal here."""
    after_singular: np.ndarray
    determined: np.ndarray
    is_head: np.ndarray

    @classmethod
    def of(cls, stream: Stream, roles: Roles) -> "_Cues":
        forms, inner = stream.forms, stream.flags & STARTS_SENTENCE == 0
        closes, capital = ~_after(inner & ~roles.closer[forms]), roles.capital[forms]
        determined = _before(roles.article[forms])
        determined |= capital & _before(
            determined & ~capital & roles.wordy[forms]
        )  # An adjective is between.
        cues = cls(
            opens=inner & _before(roles.opener[forms]),
            closes=closes,
            ends_verb=_after(inner & roles.starts_object[forms]),
            is_verb=(_before(roles.before_verb[forms]) & ~closes) | _before(roles.copula[forms]),
            after_singular=_before(roles.singular[forms]),
            determined=determined,
            is_head=np.where(capital, ~_after(capital & inner), closes),
        )
        if stream.parse is None:
            return cues
        phrase, noun = stream.parse.phrase, stream.parse.noun
        goes_on = (np.diff(phrase, append=-1) == 0) & (phrase >= 0)
        misread = stream.parse.is_a("adjective")  # As key often is, in "a foreign key".
        outside = (phrase < 0 if roles.head_first else ~noun) & ~misread
        return cues._replace(
            opens=cues.opens | ((phrase >= 0) & ~_before(goes_on & roles.edge[forms])),
            closes=closes | ~goes_on,
            ends_verb=outside,
            is_verb=~noun,
        )


def count_runs(stream: Stream, roles: Roles, common: csr_array) -> tuple[pl.DataFrame, int]:
    """The runs whose adjacent pairs are all common, by their forms; and the shard's number of sentences.

    `first` and `last` order the run's sentences so that the least and the greatest are good examples.
    """
    forms, words, cues = stream.forms, free_words(stream, roles), _Cues.of(stream, roles)
    inner = stream.flags & STARTS_SENTENCE == 0
    allowed, edges = roles.inside[forms] & (words >= 0), roles.edge[forms] & (words >= 0)
    places = np.flatnonzero(allowed & _after(allowed & inner))
    linked = np.zeros(len(words) + LONGEST_RUN, bool)
    linked[places] = common[words[places], words[places + 1]] > 0 if len(places) else False
    poor = unideal(stream)[stream.sentence]
    starts, tables = np.flatnonzero(edges), []
    for length in range(1, LONGEST_RUN + 1):
        first = starts[edges[starts + length - 1]]
        last = first + length - 1
        verbal = cues.ends_verb[last] | (cues.after_singular[first] & roles.plural[forms[last]])
        if length == 1:
            verbal |= cues.is_verb[first]
        opened, closed = cues.opens[first], cues.closes[last] & ~verbal
        penalty = UNIDEAL * (2 * poor[first] + ~(opened & closed))
        columns = {slot: forms[first + at] if at < length else -1 for at, slot in enumerate(SLOTS)}
        signs = (
            1,
            opened,
            closed,
            opened & closed,
            verbal,
            cues.determined[first] & cues.is_head[last],
            inner[first],
        )
        table = pl.DataFrame(
            {**columns, **dict(zip(SIGNS, signs, strict=True))}
            | {"first": stream.sentence[first] + penalty, "last": stream.sentence[first] - penalty}
        )
        typed = table.with_columns(pl.col(SLOTS).cast(pl.Int32), pl.col(SIGNS).cast(pl.Int64))
        tables.append(merged(typed, SLOTS))
        starts = starts[linked[starts + length - 1]]
    return pl.concat(tables), stream.sentences


def merged(table: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    return table.group_by(keys).agg(pl.col(SIGNS).sum(), pl.col("first").min(), pl.col("last").max())
