"""What a bag of content words leaves out of a text: its negations, numbers, function words and word order."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ndsm.core.text.lexicon import CACHED_FORMS, Token
from ndsm.core.text.tokens import is_number, is_symbol, parts, without_thousands_commas
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.grammar import grammar_of

CLAUSE_ENDS = ".,;:!?…()"
_CLITIC = re.compile(r"(.+?)(n't|'s|'m|'re|'ve|'ll|'d)")
_NONE = frozenset[str]()


class Kind(IntEnum):
    CONTENT = auto()
    FUNCTION = auto()
    ARTICLE = auto()
    NEGATION = auto()
    SYMBOL = auto()
    CLAUSE_END = auto()


class Piece(NamedTuple):
    """A token. Its `key` is the same for every case and inflection of a word."""

    kind: Kind
    key: str
    text: str


class Wording(NamedTuple):
    keys: tuple[str, ...]
    """All that two texts must share to score 1: everything but case, punctuation, articles and inflection."""
    content: frozenset[str]
    function_words: frozenset[str]
    """Without articles, negations and auxiliaries, and with symbols."""
    symbols: tuple[str, ...]
    labels: frozenset[str]
    """Numbers, and letters such as the B of "hepatitis B"."""
    negated: tuple[str, ...]
    """The word that each negation applies to."""
    roles: tuple[str, ...]
    """The content words and pronouns, in the order of an active sentence."""
    cases: tuple[tuple[str, str, bool], ...] = ()
    """In a language with cases: each content word as written, its article, and whether it is inflected."""
    objects: frozenset[str] = _NONE
    """The words whose article marks them as objects."""


class WordingReader:
    def __init__(self, graph: Graph) -> None:
        self.lexicon, self.grammar = graph.lexicon, grammar_of(graph.lexicon.normaliser.language)
        self._pieces = lru_cache(CACHED_FORMS)(self._split)
        self._plain_key = lru_cache(CACHED_FORMS)(self._key_if_plain)
        self._labels = lru_cache(CACHED_FORMS)(self._labels_of)
        self._pronouns = set(self.grammar.lemmas.values()) - set(self.grammar.auxiliaries)
        self._unmarked = {*self.grammar.auxiliaries, *self.grammar.agent, *self.grammar.genitive}

    def __call__(self, text: str) -> Wording:
        runs = text.split()
        keys = tuple(map(self._plain_key, runs))
        if all(keys) and not self.grammar.has_cases:
            return Wording(keys, frozenset(keys), _NONE, (), _NONE, (), keys)
        pieces = [piece for run in runs for piece in self._pieces(run)]
        content = [piece.key for piece in pieces if piece.kind is Kind.CONTENT]
        cases = _cases(pieces) if self.grammar.has_cases else ()
        objects = frozenset(
            word.key
            for article, word in pairwise(pieces)
            if article.text.lower() in self.grammar.object_articles
        )
        pieces = list(_without_articles(pieces))
        symbols = tuple(piece.key for piece in pieces if piece.kind is Kind.SYMBOL)
        return Wording(
            keys=tuple(piece.key for piece in pieces if piece.kind is not Kind.CLAUSE_END),
            content=frozenset(content),
            function_words=frozenset(piece.key for piece in pieces if piece.kind is Kind.FUNCTION)
            .difference(self._unmarked)
            .union(symbols),
            symbols=symbols,
            labels=frozenset(label for piece in pieces for label in self._labels(piece)),
            negated=self._negated(pieces),
            roles=tuple(key for clause in _clauses(pieces, ".;!?") for key in self._roles(clause)),
            cases=cases,
            objects=objects,
        )

    def _key_if_plain(self, run: str) -> str:
        """The key of a run that is just one content word, which no rule here could single out. Otherwise ""."""
        pieces = self._pieces(run)
        if len(pieces) != 1 or pieces[0].kind is not Kind.CONTENT or self._labels(pieces[0]):
            return ""
        key = pieces[0].key
        return "" if any(key == phrase[0] for phrase in self.grammar.negating_phrases) else key

    def _split(self, run: str) -> tuple[Piece, ...]:
        tokens, pieces = self.lexicon.normaliser.tokens(run), list[Piece]()
        for index, text in enumerate(tokens):
            stem, _, suffix = text.rpartition("-")
            if stem and suffix.lower() in self.grammar.negative_suffixes:  # "sugar-free" is "no sugar".
                pieces += [Piece(Kind.NEGATION, suffix.lower(), suffix), *self._split(stem)]
            elif read := self.lexicon.read_token(text):
                pieces += [piece for token in read for piece in self._classified(token)]
            elif is_symbol(tokens, index):
                pieces.append(Piece(Kind.SYMBOL, text, text))
            elif text in CLAUSE_ENDS:
                pieces.append(Piece(Kind.CLAUSE_END, text, text))
        return tuple(pieces)

    def _classified(self, token: Token) -> list[Piece]:
        lemmas, key = self.grammar.lemmas, (token.word or token.text).lower()
        clitic = _CLITIC.fullmatch(key)
        if self.lexicon.is_negation(token):
            return [Piece(Kind.NEGATION, key, token.text)]
        if self.lexicon.is_article(token):
            return [Piece(Kind.ARTICLE, key, token.text)]
        if token.stop and clitic:
            return [
                Piece(Kind.FUNCTION, lemmas.get(part, part.lstrip("'")), part) for part in clitic.groups()
            ]
        if token.stop or (key in lemmas and not token.text.isupper()):
            return [Piece(Kind.FUNCTION, lemmas.get(key, key), token.text)]
        key = self.lexicon.standard(token.text).lower() if is_number(token.text) else token.word or key
        return [Piece(Kind.CONTENT, key, token.text)]

    def _labels_of(self, piece: Piece) -> tuple[str, ...]:
        numbers, key = self.grammar.numbers, piece.text.lower()
        if key in numbers or (len(key) == 1 and piece.kind is Kind.CONTENT and key.isascii()):
            return (numbers.get(key, key),)
        return (
            ()
            if key.isalpha()
            else tuple(without_thousands_commas(part) for part in parts(key) if is_number(part))
        )

    def _negated(self, pieces: list[Piece]) -> tuple[str, ...]:
        """A negation applies to the next content word of its clause, or else to the last word before it.

        One that is a clause by itself applies to nothing, as in "No, it works" and "No. 1".
        """
        phrases = self.grammar.negating_phrases
        if not any(piece.kind is Kind.NEGATION for piece in pieces) and phrases.isdisjoint(
            pairwise(piece.key for piece in pieces)
        ):
            return ()
        negated = []
        for clause in _clauses(pieces, CLAUSE_ENDS):
            keys = [piece.key for piece in clause]
            words = [at for at, piece in enumerate(clause) if piece.kind is Kind.CONTENT] or [
                at for at, piece in enumerate(clause) if piece.kind is not Kind.NEGATION
            ]
            for at, piece in enumerate(clause):
                if words and (piece.kind is Kind.NEGATION or tuple(keys[at : at + 2]) in phrases):
                    negated.append(keys[next((word for word in words if word > at), words[-1])])
        return tuple(dict.fromkeys(negated))

    def _roles(self, sentence: list[Piece]) -> list[str]:
        """ "B is seen by A" becomes "A see B", and "B of A" becomes "A B". A list's items are sorted."""
        grammar, groups, passive, turn = self.grammar, list[list[str]](), None, None
        link = ""
        for piece in sentence:
            if piece.kind is Kind.CONTENT or piece.key in self._pronouns:
                if groups and link in grammar.conjunctions:
                    groups[-1] = sorted([*groups[-1], piece.key])
                elif groups and link in grammar.genitive:
                    groups[-1] = [piece.key, *groups[-1]]
                else:
                    groups.append([piece.key])
            elif piece.key in grammar.passive and turn is None:
                passive = len(groups)
            elif piece.key in grammar.agent and passive is not None and turn is None:
                turn = len(groups)
            link = piece.key
        if passive is not None and turn is not None:
            verb, agent = groups[passive:turn], groups[turn:]
            if not verb:  # The participle comes last, as in German.
                verb, agent = agent[-1:], agent[:-1]
            groups = agent + verb + groups[:passive]
        return [key for group in groups for key in group]


def _cases(pieces: list[Piece]) -> tuple[tuple[str, str, bool], ...]:
    articles = ["", *(piece.text.lower() if piece.kind is Kind.ARTICLE else "" for piece in pieces)]
    return tuple(
        (piece.text.lower(), article, piece.text.lower() != piece.key.lower())
        for article, piece in zip(articles, pieces, strict=False)
        if piece.kind is Kind.CONTENT
    )


def _without_articles(pieces: list[Piece]) -> Iterator[Piece]:
    """What is spelt as an article is another word at a clause's end, or as a capital in running text."""
    running = any(piece.kind is Kind.CONTENT and piece.text.islower() for piece in pieces)
    edge = Piece(Kind.CLAUSE_END, ".", ".")
    for before, piece, after in zip([edge, *pieces], pieces, [*pieces[1:], edge], strict=False):
        capital = running and piece.text.isupper() and before.kind is not Kind.CLAUSE_END
        if piece.kind is not Kind.ARTICLE:
            yield piece
        elif capital or after.kind is Kind.CLAUSE_END:
            yield piece._replace(kind=Kind.CONTENT if len(piece.key) == 1 else Kind.FUNCTION)


def _clauses(pieces: list[Piece], ends: str) -> Iterator[list[Piece]]:
    clause: list[Piece] = []
    for piece in pieces:
        if piece.kind is Kind.CLAUSE_END and piece.key in ends:
            yield clause
            clause = []
        else:
            clause.append(piece)
    yield clause


wording_reader = per_network(WordingReader)
