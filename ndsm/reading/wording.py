"""A text as a sequence of terms, with what a bag of content words leaves out: negations, numbers and word order."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import lru_cache
from itertools import chain, pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

from ndsm.core.measures.sif import sif_weight
from ndsm.core.text.languages import rules_of
from ndsm.core.text.lexicon import CACHED_FORMS, UNKNOWN, Token
from ndsm.core.text.tokens import is_acronym, is_number, is_symbol, parts, respell
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.grammar import NUMERALS, grammar_of
from ndsm.reading.placing import placer_of

CLAUSE_ENDS, SENTENCE_ENDS = ".,;:!?…()", ".;!?"
_NEGATED_VERB = re.compile(r"^(\w+?)n[o']t$")
_IN_FULL = {"ca": "can", "wo": "will", "sha": "shall", "ai": "is", "'ll": "will", "'d": "would", "'s": "s"}
_CLITIC = re.compile(r"(.+?)('s|'m|'re|'ve|'ll|'d)")


class Kind(IntEnum):
    CONTENT = auto()
    LABEL = auto()  # A number, a word with a number in it, or a letter such as the B of "hepatitis B".
    PRONOUN = auto()
    FUNCTION = auto()
    SYMBOL = auto()
    ARTICLE = auto()
    NEGATION = auto()
    CLAUSE_END = auto()


class Piece(NamedTuple):
    """A token. Its `key` is the same for every case and inflection of a word, `word` is its id in the network, and
    `weight` its SIF weight."""

    kind: Kind
    key: str
    text: str
    word: int = UNKNOWN
    weight: float = 1


@dataclass(slots=True, eq=False)
class Term:
    """A piece in its text. `run` is the index of its run between spaces, and a `group` is an unbroken row of words."""

    kind: Kind
    key: str
    text: str
    word: int
    weight: float
    run: int
    group: int = 0
    negation: "Term | None" = None
    """The negation in whose scope it stands."""
    is_universal: bool = False
    """Whether a word such as "all" stands before its group."""
    is_joint: bool = False
    """Whether it joins two things that could change places, as a comma, "and" and "beside" do."""
    case: tuple[str, bool] | None = None
    """In a language with cases: its article, and whether it is inflected."""
    before: str = ""
    after: str = ""
    """The keys of its neighbours in `Wording.terms`."""
    column: int = -1
    """Its column among its text's word vectors. This and the rest are set by `reading.terms`."""
    mention: int = -1
    pos: int = -1
    """Its number among the disambiguated mentions, and its likeliest part of speech."""
    phrase: "Term | None" = None
    is_idiom: bool = False

    @property
    def is_content(self) -> bool:
        return self.kind <= Kind.LABEL


class Wording(NamedTuple):
    keys: tuple[str, ...]
    """All that two texts must share to score 1: everything but case, punctuation, articles and inflection."""
    terms: list[Term]
    """Without articles, auxiliaries and negations."""
    active: list[Term]
    """The same, with each passive turned round and without its "by"."""

    @property
    def symbols(self) -> set[str]:
        return {term.key for term in self.terms if term.kind is Kind.SYMBOL}


class WordingReader:
    def __init__(self, graph: Graph) -> None:
        self.lexicon, self.grammar = graph.lexicon, grammar_of(graph.lexicon.normaliser.language)
        self._placer = placer_of(graph)
        self._pieces = lru_cache(CACHED_FORMS)(self._split)
        self._auxiliaries = {
            *self.grammar.auxiliaries,
            *(self._english_auxiliaries() if self._placer else ()),
        }
        self._pronouns = set(self.grammar.lemmas.values()) - set(self.grammar.auxiliaries)
        self._joints = {*self.grammar.conjunctions, *self.grammar.symmetric, *CLAUSE_ENDS}
        self._negating = {
            *self.grammar.negative_words,
            *(first for first, _ in self.grammar.negating_phrases),
        }
        self._marked = self._joints | self._negating

    def _english_auxiliaries(self) -> Iterator[str]:
        """Those that a network of another language has added to its own stop words."""
        english, normaliser = grammar_of("en"), self.lexicon.normaliser
        added = normaliser.rules.stop - rules_of(normaliser.language).stop
        return (form for form in added if english.lemmas.get(form, form) in english.auxiliaries)

    def __call__(self, text: str) -> Wording:
        runs = enumerate(respell(text).split())
        terms = [Term(*piece, number) for number, run in runs for piece in self._pieces(run)]
        if all(term.kind is Kind.CONTENT and term.key not in self._marked for term in terms):
            keys, active = tuple(term.key for term in terms), terms
        else:
            _tell_letters_from_articles(terms)
            _read_numerals(terms)
            keys = tuple(term.key for term in terms if term.kind not in (Kind.ARTICLE, Kind.CLAUSE_END))
            self._mark_negations(terms)
            self._mark_groups(terms)
            sentences = list(_split_at(terms, SENTENCE_ENDS))
            terms, active = self._kept(chain(*sentences)), self._kept(chain(*map(self._active, sentences)))
        for one, other in pairwise(terms):
            one.after, other.before = other.key, one.key
        return Wording(keys, terms, active)

    def _split(self, run: str) -> tuple[Piece, ...]:
        if run[-1] in "+-" and run[:-1].isupper() and run[-2].isalnum():  # "HIV+" and "HIV-", but not "C++".
            return *self._split(run[:-1]), Piece(Kind.SYMBOL, run[-1], run[-1])
        tokens, pieces = self.lexicon.tokens(run), list[Piece]()
        for index, text in enumerate(tokens):
            stem, _, suffix = text.rpartition("-")
            if stem and suffix.lower() in self.grammar.negative_suffixes:  # "sugar-free" is "no sugar".
                pieces += [Piece(Kind.NEGATION, suffix.lower(), f"-{suffix}"), *self._split(stem)]
            elif self._placer and (words := self._placer.parts(text)):
                pieces += [piece for word in words for piece in self._split(word)]
            elif read := self.lexicon.read_token(text):
                pieces += [piece for token in read for piece in self._classified(token)]
            elif is_symbol(tokens, index):
                pieces.append(Piece(Kind.SYMBOL, text, text))
            elif text in CLAUSE_ENDS:
                pieces.append(Piece(Kind.CLAUSE_END, text, text))
        return tuple(piece._replace(weight=self._weight(piece)) for piece in pieces)

    def _weight(self, piece: Piece) -> float:
        if piece.word == UNKNOWN:
            return float(piece.kind in (Kind.CONTENT, Kind.LABEL, Kind.SYMBOL))
        return float(sif_weight(self.lexicon.frequency[piece.word]))

    def _classified(self, token: Token) -> list[Piece]:
        grammar, key, lower = self.grammar, (token.word or token.text).lower(), token.text.lower()
        if self.lexicon.is_negation(token):
            verbs = [_IN_FULL.get(stem, stem) for stem in _NEGATED_VERB.findall(lower)]
            return [*map(self._function_word, verbs, verbs), Piece(Kind.NEGATION, key, token.text)]
        if self.lexicon.is_article(token):
            return [Piece(Kind.ARTICLE, key, token.text)]
        if token.stop and (clitic := _CLITIC.fullmatch(key)):
            return [self._function_word(_IN_FULL.get(part, part), part) for part in clitic.groups()]
        if token.stop or key in grammar.prepositions or (key in grammar.lemmas and not token.text.isupper()):
            return [self._function_word(key, token.text)._replace(word=token.id)]
        if lower in NUMERALS and is_acronym(token.text):
            return [Piece(Kind.LABEL, NUMERALS[lower], token.text, token.id)]
        if lower in grammar.numbers or any(map(is_number, parts(lower))) or (len(key) == 1 and key.isascii()):
            key = grammar.numbers.get(lower) or self.lexicon.standard(token.text).lower()
            return [Piece(Kind.LABEL, key, token.text, token.id)]
        return [Piece(Kind.CONTENT, token.word or key, token.text, token.id)]

    def _function_word(self, form: str, text: str) -> Piece:
        key = self.grammar.lemmas.get(form, form)
        return Piece(Kind.PRONOUN if key in self._pronouns else Kind.FUNCTION, key, text)

    def _mark_negations(self, terms: list[Term]) -> None:
        """A negation's scope is the rest of its clause, or else all of it. That of "without" ends with its noun.

        A word such as "lacks" or "denies" is one too, and undoes another. A clause with no content word, such as
        "No," or "isn't it?", negates nothing.
        """
        grammar = self.grammar
        has_content = any(term.is_content for term in terms)
        for clause in _split_at(terms, (*CLAUSE_ENDS, *grammar.conjunctions_of_clauses)):
            for at, term in enumerate(clause):
                implied = self._implied_negation(clause, at) if term.key in self._negating else 0
                if not (implied or term.kind is Kind.NEGATION):
                    continue
                scope = self._kept(clause[at + max(implied, 1) :])
                if term.text[0] == "-":
                    scope = [later for later in scope if later.run == term.run]
                elif term.key in grammar.prepositions:
                    scope = list(takewhile(attrgetter("is_content"), scope))
                if not any(later.is_content for later in scope):
                    scope += self._kept(clause[:at])
                if has_content and not any(other.is_content for other in scope):
                    scope = []
                if scope or not (implied or len(terms) == 1):
                    term.kind = Kind.NEGATION
                else:
                    term.kind = Kind.CONTENT
                for negated in scope:
                    negated.negation = None if implied and negated.negation else negated.negation or term

    def _implied_negation(self, clause: list[Term], at: int) -> int:
        """How many words from `at` on are one negation. After an article only a phrase is: "a lack of", not "a few"."""
        if tuple(term.key for term in clause[at : at + 2]) in self.grammar.negating_phrases:
            return 2
        return clause[at].key in self.grammar.negative_words and not (
            at and clause[at - 1].kind is Kind.ARTICLE
        )

    def _mark_groups(self, terms: list[Term]) -> None:
        grammar, group, is_universal = self.grammar, 0, False
        for before, term in zip([None, *terms], terms, strict=False):
            if not (before and before.is_content and term.is_content):
                group += 1
                is_universal = before is not None and before.key in grammar.universals
            term.group, term.is_universal, term.is_joint = group, is_universal, term.key in self._joints
            if grammar.has_cases and term.is_content:
                article = before.text.lower() if before and before.kind is Kind.ARTICLE else ""
                term.case = article, term.text.lower() != term.key.lower()

    def _active(self, sentence: list[Term]) -> list[Term]:
        """ "B is seen by A" becomes "A see B". In German the verb already follows the agent."""
        keys = [term.key for term in sentence]
        passive = next((at for at, key in enumerate(keys) if key in self.grammar.passive), len(keys))
        by = next((at for at in range(passive, len(keys)) if keys[at] in self.grammar.agent), None)
        if by is None:
            return sentence
        verb, agent = sentence[passive + 1 : by], sentence[by + 1 :]
        return (agent + verb if verb else agent) + sentence[:passive]

    def _kept(self, terms: Iterable[Term]) -> list[Term]:
        unmarked = Kind.ARTICLE, Kind.NEGATION
        return [term for term in terms if term.kind not in unmarked and term.key not in self._auxiliaries]


def _tell_letters_from_articles(terms: list[Term]) -> None:
    """What is spelt as an article is another word at a clause's end, or as a capital in running text."""
    running = any(term.kind is Kind.CONTENT and term.text.islower() for term in terms)
    ends = [True, *(term.kind is Kind.CLAUSE_END for term in terms), True]
    for term, opens, closes in zip(terms, ends, ends[2:], strict=False):
        if term.kind is Kind.ARTICLE and (closes or (running and term.text.isupper() and not opens)):
            term.kind = Kind.LABEL if len(term.key) == 1 else Kind.FUNCTION


def _read_numerals(terms: list[Term]) -> None:
    """After a word, V is a number. So is I, in a text with no other function word."""
    is_term = sum(term.kind not in (Kind.CONTENT, Kind.LABEL, Kind.CLAUSE_END) for term in terms) <= 1
    for before, term in pairwise(terms):
        if before.kind is Kind.CONTENT and (term.text == "V" or (term.text == "I" and is_term)):
            term.kind, term.key = Kind.LABEL, NUMERALS[term.key]


def _split_at(terms: list[Term], ends: str | tuple[str, ...]) -> Iterator[list[Term]]:
    """The stretches between some keys, which are left out."""
    stretch: list[Term] = []
    for term in terms:
        if term.key in tuple(ends):
            yield stretch
            stretch = []
        else:
            stretch.append(term)
    yield stretch


wording_reader = per_network(WordingReader)
