"""Ties a text's terms to its senses or, in a network with none, to a layer's words."""

from collections import defaultdict
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ndsm.reading.wording import Kind, Term, Wording

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated


def place_in_layer(wordings: list[Wording], ids: np.ndarray) -> None:
    for wording, words in zip(wordings, ids.tolist(), strict=True):
        columns = {word: column for column, word in enumerate(words) if word >= 0}
        for term in wording.terms:
            term.column = columns.get(term.word, -1)


def place_in_senses(wordings: list[Wording], texts: "Disambiguated") -> None:
    """A term takes the mention in its run that is spelt as it is. A hyphenated entry is a phrase of its parts."""
    pos = texts.inventory.index.pos[texts.likeliest_senses].tolist()
    number, phrase_number = 0, len(texts.words)
    for wording, text in zip(wordings, texts.texts, strict=True):
        by_run = defaultdict(list)
        for column, word in enumerate(text.words):
            by_run[text.runs[word.start]].append((column, word.text))
        for term in wording.terms:
            for column, spelling in by_run.get(term.run, ()):
                if spelling == term.text or (term.is_content and term.column < 0 and term.text in spelling):
                    term.column, term.mention, term.pos = column, number + column, pos[number + column]
        for mention, word in enumerate(text.words, number):
            if "-" in word.text or "_" in word.text:
                held = [term for term in wording.terms if term.mention == mention]
                _join(held, texts, mention, pos[mention], text.runs[word.start])
        number += len(text.words)
        for phrase in text.phrases:
            runs = range(text.runs[phrase.start], text.runs[phrase.end - 1] + 1)
            held = [term for term in wording.terms if term.run in runs and term.text in phrase.text]
            if not texts.is_literal(phrase_number):
                _join(held, texts, phrase_number, pos[phrase_number], runs.start)
            phrase_number += 1


def _join(held: list[Term], texts: "Disambiguated", number: int, pos: int, first_run: int) -> None:
    """A phrase with one content word, such as "close to", only lends that word its senses, unless it is a concept."""
    words, mention = [term for term in held if term.column >= 0], texts.mention(number)
    if len(words) == 1 and not texts.may_be_concept(number):
        words[0].mention = number
    elif words:
        whole = replace(
            words[-1],
            kind=Kind.CONTENT,
            key=mention.written(texts.inventory.graph.lexicon),
            text=mention.text,
            mention=number,
            pos=pos,
        )
        whole.before, whole.after = held[0].before, held[-1].after
        whole.is_idiom = number >= len(texts.words) and texts.is_idiom(number)
        whole.weight = sum(term.weight for term in held)
        if (
            whole.negation and first_run <= whole.negation.run <= whole.run
        ):  # It is in the entry: "lack of appetite".
            whole.negation = None
        for term in held:
            term.phrase = whole
