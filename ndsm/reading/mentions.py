"""Finds the words and phrases of a text that a network's senses can read."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ndsm.core.measures.sif import sif_weight
from ndsm.core.store.senses import SENSE_POS, entry_of
from ndsm.core.text.lexicon import CACHED_FORMS, UNKNOWN, Lexicon, Reading, Token
from ndsm.core.text.tokens import SENSE_SUFFIX, is_number, is_word, parts, respell
from ndsm.core.wordnet.dictionary import BOUNDARY, NAME_WEIGHT, PossibleSenses, is_function_word
from ndsm.core.wordnet.own_entries import told_parts
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.grammar import grammar_of
from ndsm.reading.inventory import has_senses, inventory_of
from ndsm.reading.placing import placed_by, placer_of
from ndsm.results.reading import one_note

TAGS = {"n": 0, "noun": 0, "v": 1, "verb": 1, "a": 2, "adj": 2, "adjective": 2, "r": 3, "adv": 3, "adverb": 3}
_TAGGED = re.compile(rf"(?<=\w\w)/({'|'.join(TAGS)})(?![\w/])", re.IGNORECASE)
_NAMED = re.compile(rf"(\w\S*?)({SENSE_SUFFIX.pattern})")
NOUN, VERB, ADJECTIVE = TAGS["noun"], TAGS["verb"], TAGS["adjective"]
MAX_PHRASE_TOKENS = 4
"""A longer text is taken for a sentence."""
DISAGREEING_WEIGHT = 0.25
"""Of a bare verb after a singular noun or a form of "be", where it seldom fits: "price range", "it is dry"."""
AFTER_ARTICLE_WEIGHT = 1e-6
"""Of a bare verb after an article. No context outweighs this, and a word that is only a verb is still read."""
EVEN_WEIGHTS: tuple[float, ...] = (1.0,) * len(SENSE_POS)


def untagged(text: str) -> str:
    """A text without the parts of speech and the senses that it asks for.

    >>> untagged("book/v a table.n.02, and/or a room")
    'book a table, and/or a room'
    """
    return SENSE_SUFFIX.sub("", _TAGGED.sub("", text) if "/" in text else text)


class Form(NamedTuple):
    """A token, whatever stands beside it. `bases` are its lower-case form and the entries that it may inflect."""

    text: str
    bases: tuple[str, ...]
    candidates: PossibleSenses | None
    is_word: bool
    function_word: bool
    article: bool
    word: int
    weight: float
    cue: str
    nouns: int
    """Of a stop word: how many senses it has as a common noun."""
    followers: frozenset[str]
    """The second word of each entry that it may start."""
    pos: int | None = None
    """The part of speech of a token that names a sense."""
    note: str = ""
    """Of a compound's part: how the compound is read."""


class Mention(NamedTuple):
    """A word, or a phrase that is an entry. It covers the text's tokens from `start` up to `end`.

    `pos_weights` are what its neighbours say of each part of speech. `word` is its id in the network, if it has one
    and is not held to a part of speech.
    """

    text: str
    start: int
    end: int
    candidates: PossibleSenses
    pos_weights: Sequence[float]
    weight: float
    word: int

    @property
    def lemma(self) -> str:
        return self.candidates.entries[self.candidates.priors.argmax()]

    def written(self, lexicon: Lexicon) -> str:
        """Its lemma, with any capitals that the network's word has."""
        name = lexicon.names[self.word] if self.word != UNKNOWN else ""
        return name if name.lower() == self.lemma else lexicon.normaliser.with_elisions(self.lemma)

    def holds(self, other: "Mention") -> bool:
        return self.start <= other.start < self.end


class Mentions(NamedTuple):
    """A text's content words that have senses, the phrases among its tokens, and the content words that have none."""

    words: list[Mention]
    phrases: list[Mention]
    lacking: list[str]
    has_stop_noun: bool
    """Whether a stop word is a noun here, as in "a can". The layers then misread the text."""
    runs: list[int]
    """For each token, the index of the run between spaces that it is in. Then the number of runs."""
    note: str = ""
    """How the words that a language's wordnet lacks are read."""

    @property
    def is_entry(self) -> bool:
        """Whether one phrase holds all the content words."""
        return len(self.phrases) == 1 and not self.lacking and all(map(self.phrases[0].holds, self.words))

    @property
    def is_sentence(self) -> bool:
        """Whether it is longer than a phrase, or has function words among three or more, as "a cat is drinking" has."""
        return self.runs[-1] > min(MAX_PHRASE_TOKENS, max(len(self.words + self.lacking), 2))

    @property
    def sole(self) -> Mention | None:
        """The one word or entry that the text is."""
        if self.is_entry:
            return self.phrases[0]
        return self.words[0] if len(self.words) == 1 and not self.lacking else None


class MentionFinder:
    def __init__(self, graph: Graph) -> None:
        self.lexicon, self.inventory = graph.lexicon, inventory_of(graph)
        self.dictionary, self.grammar = (
            self.inventory.dictionary,
            grammar_of(self.lexicon.normaliser.language),
        )
        self._placer = placer_of(graph)
        self._forms = lru_cache(CACHED_FORMS)(self._split)
        self._form = lru_cache(CACHED_FORMS)(self._read_form)
        self._pos_weights = lru_cache(CACHED_FORMS)(self._pos_weights_between)

    def __call__(self, text: str, every_word: bool = False) -> Mentions:
        """With `every_word`, the stop words that have a meaning of their own are found too: "also", "has a dog"."""
        forms: list[Form] = []
        tags: dict[int, int] = {}
        runs: list[int] = []
        split = respell(text).split()
        for number, run in enumerate(split):
            for index, piece in enumerate(_TAGGED.split(run) if "/" in run else (run,)):
                if index % 2:
                    tags[len(forms) - 1] = TAGS[piece.lower()]
                else:
                    forms += self._forms(piece)
            runs += [number] * (len(forms) - len(runs))
        tags |= {index: form.pos for index, form in enumerate(forms) if form.pos is not None}
        phrases = self._phrases(forms, tags)
        by_position: dict[int, Mention | None] = {}
        has_stop_noun = False
        for index, form in enumerate(forms):
            is_noun = form.nouns > 0 and self._is_noun(forms, index, phrases)
            has_stop_noun |= is_noun
            is_content = is_noun or (
                self._has_meaning(forms, index) if every_word else not form.function_word
            )
            if form.is_word and (is_content or index in tags):
                by_position[index] = self._word(forms, index, tags.get(index, NOUN if is_noun else None))
        if not by_position:
            stop_words = (index for index, form in enumerate(forms) if form.is_word and not form.article)
            by_position = {index: self._word(forms, index, None) for index in stop_words}
        for phrase in phrases:  # A word may be known only as a part of one, as the "hoc" of "ad hoc" is.
            by_position |= {
                at: phrase
                for at in range(phrase.start, phrase.end)
                if at in by_position and not by_position[at]
            }
        words = list(filter(None, by_position.values()))
        lacking = (
            [forms[at].text for at in by_position if not by_position[at]]
            if len(words) < len(by_position)
            else []
        )
        mentions = Mentions(words, phrases, lacking, has_stop_noun, [*runs, len(split)])
        if self._placer is None:
            return mentions
        alone = (word for word in words if not any(phrase.holds(word) for phrase in phrases))
        notes = [form.note for form in forms] + [
            self._placer.note(
                word.text, word.candidates, not mentions.is_sentence and word.end == word.start + 1
            )
            for word in (*alone, *phrases)
            if forms[word.start].pos is None
        ]
        return mentions._replace(note=one_note(*dict.fromkeys(notes)))

    def _has_meaning(self, forms: list[Form], index: int) -> bool:
        """Before a noun phrase or an adjective, an auxiliary is a main verb, and "near" or "over" is a preposition."""
        word, grammar = forms[index].bases[0], self.grammar
        has_object = any(
            after.article or after.cue.endswith(("noun>", "adjective>"))
            for after in forms[index + 1 : index + 2]
        )
        if forms[index].function_word:
            return (
                has_object if grammar.lemmas.get(word) in grammar.auxiliaries else word in grammar.modifiers
            )
        return not (has_object and word in grammar.prepositions)

    def _is_noun(self, forms: list[Form], index: int, phrases: list[Mention]) -> bool:
        """Whether a stop word is a common noun: after an article, or at the end of a compound such as "tin mine"."""
        if not index:
            return False
        pos = self.inventory.index.pos
        listed = any(
            phrase.end == index + 1 and (pos[phrase.candidates.senses] == NOUN).all() for phrase in phrases
        )
        last = index == len(forms) - 1 and forms[index - 1].cue == "<noun>"
        return forms[index - 1].article or listed or (last and forms[index].nouns > 1)

    def _split(self, run: str) -> tuple[Form, ...]:
        """The tokens of a run between spaces. A compound that is no entry is read as its parts."""
        forms: list[Form] = []
        for token in [run] if _NAMED.fullmatch(run) else self.lexicon.tokens(run):
            if named := _NAMED.fullmatch(token):
                forms.append(self._named_sense(*named.groups()))
                continue
            if self._placer and (words := self._placer.parts(token)):
                forms += [
                    self._form(word)._replace(note=placed_by(token, told_parts(words))) for word in words
                ]
                continue
            whole = self._form(token)
            split = whole.candidates is None and not whole.function_word and len(parts(token)) > 1
            forms += map(self._form, parts(token)) if split else [whole]
        return tuple(forms)

    def _named_sense(self, word: str, suffix: str) -> Form:
        """A form that has only the sense that it names, or none if there is no such sense. It starts no phrase."""
        name, sense = word + suffix, self.inventory.named(word, suffix)
        form = self._form(word)._replace(text=name, bases=(name,), followers=frozenset(), function_word=False)
        if sense is None:
            return form._replace(candidates=None)
        only = PossibleSenses(np.array([sense], np.int32), np.ones(1), np.zeros(1, bool), (name,))
        return form._replace(candidates=only, pos=int(self.inventory.index.pos[sense]))

    def _read_form(self, token: str) -> Form:
        read, lower = self.lexicon.read_token(token), entry_of(token)
        known = read[0] if len(read) == 1 and read[0].word else None
        spellings = [lower, lower.removesuffix("'s"), *([known.word.lower()] if known and known.word else [])]
        if is_number(lower):
            spellings.append(self.lexicon.standard(lower))
        form = next(filter(self.dictionary.candidates, spellings), lower)
        candidates = self.dictionary.candidates(form)
        if candidates and known and token.isupper() and token == known.word:
            candidates = _favouring_names(candidates, 1 / NAME_WEIGHT**3)
        function_word = is_function_word(self.lexicon, token) or (
            not candidates and lower in self.grammar.opposites
        )
        bases = tuple(dict.fromkeys((lower, *(candidates.entries if candidates else ()))))
        nouns = 0
        if function_word and candidates and len(token) > 2 and lower in candidates.entries:
            nouns = int(
                np.sum((self.inventory.index.pos[candidates.senses] == NOUN) & ~candidates.capitalised)
            )
        return Form(
            token,
            bases,
            candidates,
            is_word(token),
            function_word,
            len(read) == 1 and self.lexicon.is_article(read[0]),
            known.id if known else UNKNOWN,
            float(sif_weight(self.lexicon.frequency[known.id])) if known else 1.0,
            self.dictionary.cue(form if not function_word else lower, function_word),
            nouns,
            frozenset(word for base in bases for word in self.dictionary.followers(base)),
        )

    def _word(self, forms: list[Form], index: int, tag: int | None) -> Mention | None:
        form = forms[index]
        candidates = form.candidates
        if candidates and form.text.istitle():
            candidates = _favouring_names(candidates, self._weight_of_capital(forms, index))
        return self._mention(forms, index, index + 1, candidates, tag)

    def _mention(
        self, forms: list[Form], start: int, end: int, candidates: PossibleSenses | None, tag: int | None
    ) -> Mention | None:
        """None if it has no sense in the part of speech that its tag asks for."""
        if candidates is None or (tag is not None and tag not in self.inventory.index.pos[candidates.senses]):
            return None
        form = forms[start]
        if tag is not None:
            pos_weights = tuple(float(pos == tag) for pos in range(len(SENSE_POS)))
        elif end - start == len(forms):
            pos_weights = EVEN_WEIGHTS
        else:
            after = forms[end].cue if end < len(forms) else BOUNDARY
            after_article = start > 0 and forms[start - 1].article
            pos_weights = self._pos_weights(
                self._cue_before(forms, start), after, after_article, len(form.bases) == 1
            )
        if end == start + 1:
            word = form.word if tag is None else UNKNOWN
            return Mention(form.text, start, end, candidates, pos_weights, form.weight, word)
        text = self.lexicon.normaliser.with_elisions(" ".join(form.text for form in forms[start:end]))
        return Mention(text, start, end, candidates, pos_weights, form.weight, UNKNOWN)

    def _cue_before(self, forms: list[Form], start: int) -> str:
        """An adverb does not hide the function word before it, as in "I always drink". Nor does "not" hide "is"."""
        if start > 1 and (earlier := forms[start - 2]).function_word and not earlier.article:
            cue = forms[start - 1].cue
            if cue == "<adverb>" or (cue in self.grammar.modifiers and self._is_copula(earlier.cue)):
                return earlier.cue
        return forms[start - 1].cue if start else BOUNDARY

    def _is_copula(self, cue: str) -> bool:
        return self.grammar.lemmas.get(cue) == "be"

    def _pos_weights_between(
        self, before: str, after: str, after_article: bool, bare: bool
    ) -> tuple[float, ...]:
        """The weight of each part of speech between two cues. A `bare` form inflects no other entry."""
        left, right = self.inventory.index.cues
        pos_weights = np.multiply(left.get(before, EVEN_WEIGHTS), right.get(after, EVEN_WEIGHTS))
        if bare:
            pos_weights[VERB] *= DISAGREEING_WEIGHT if before == "<noun>" or self._is_copula(before) else 1
            pos_weights[VERB] *= AFTER_ARTICLE_WEIGHT if after_article else 1
        return tuple(pos_weights.tolist())

    def _phrases(self, forms: list[Form], tags: dict[int, int]) -> list[Mention]:
        """The longest entries of several words, from the left. Their first and last words may be inflected."""
        phrases: list[Mention] = []
        longest, closed = self.inventory.index.longest, len(forms) == 2
        for start, (form, following) in enumerate(pairwise(forms)):
            possible = (
                not form.followers.isdisjoint(following.bases)
                or "-" in following.text
                or "_" in following.text
                or (closed and self.dictionary.spelling(form.bases[0] + following.bases[0]))
            )
            if not possible or (phrases and start < phrases[-1].end):
                continue
            reach = 0 if form.article else max(longest.get(base.partition("-")[0], 0) for base in form.bases)
            for end in range(min(start + max(reach, 2 * closed), len(forms)), start + 1, -1):
                entry = self._entry(forms[start:end], closed)
                if phrase := self._mention(forms, start, end, entry, tags.get(end - 1)):
                    phrases.append(phrase)
                    break
        return phrases

    def _entry(self, forms: list[Form], closed: bool) -> PossibleSenses | None:
        """With `closed`, two words may also be an entry that is written as one, such as "riverbank"."""
        if all(form.function_word for form in forms):
            return None
        inner = [form.bases[0] for form in forms[1:-1]]
        spellings = [[first, *inner, last] for first in forms[0].bases for last in forms[-1].bases]
        entries = [" ".join(words) for words in spellings]
        if closed and not any(form.function_word or is_number(form.text) for form in forms):
            entries.append(forms[0].bases[0] + forms[-1].bases[0])
        listed = next(filter(self.dictionary.spelling, entries), None)
        candidates = self.dictionary.candidates(listed) if listed else None
        if listed and candidates and VERB not in self.inventory.index.pos[candidates.senses]:
            last, base = forms[-1].bases[0], listed.rpartition(" ")[2]
            as_noun, as_verb = (base in self.dictionary.base_forms(last, pos) for pos in (NOUN, VERB))
            return None if as_verb and not as_noun else candidates  # "The dog bit" has no dog bite.
        return candidates

    def _weight_of_capital(self, forms: list[Form], index: int) -> float:
        """A capital marks a name, unless it is after a full stop or in a title. A German noun's is sure in a text."""
        is_inner = index > 0 and forms[index - 1].text not in ".!?:"
        if self.lexicon.normaliser.rules.noun_capitals:
            return 1 / AFTER_ARTICLE_WEIGHT if is_inner else 1 if forms[1:] else 1 / NAME_WEIGHT**2
        is_running = is_inner and any(form.text.islower() and not form.function_word for form in forms)
        return 1 / NAME_WEIGHT**2 if is_running else 1


def _favouring_names(candidates: PossibleSenses, factor: float) -> PossibleSenses:
    return candidates._replace(priors=candidates.priors * np.where(candidates.capitalised, factor, 1))


mention_finder = per_network(MentionFinder)


def read(graph: Graph, text: str) -> Reading:
    """A text's reading, in which a word that only the network's senses have is known too. It has no id."""
    if not has_senses(graph):
        return graph.lexicon.read(text)
    reading = replace(graph.lexicon.read(untagged(text)), text=text)
    return _with_senses(reading, mention_finder(graph)(text)) if reading.unknown else reading


def unknown(reading: Reading, mentions: Mentions) -> tuple[str, ...]:
    """A reading's unknown words, less those that have a sense."""
    lacking = set(mentions.lacking)
    return tuple(word for word in reading.unknown if word in lacking or not lacking.isdisjoint(parts(word)))


def _with_senses(reading: Reading, mentions: Mentions) -> Reading:
    with_sense = set(reading.unknown).difference(unknown(reading, mentions))
    entries = {word.text: word.lemma for word in mentions.words if word.text in with_sense}

    def known(token: Token) -> Token:
        if token.word or token.text not in with_sense:
            return token
        return token._replace(word=entries.get(token.text, token.text.lower()))

    return replace(
        reading, tokens=tuple(map(known, reading.tokens)), content=tuple(map(known, reading.content))
    )
