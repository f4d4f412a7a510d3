"""Weighs the senses, and the words with none, that texts mention."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from ndsm.core.measures.sif import sif_weight
from ndsm.core.store.schema import NAME_SHARE
from ndsm.core.store.senses import Mark
from ndsm.core.text.lexicon import MAX_TEXT_WORDS
from ndsm.core.wordnet.dictionary import is_function_word
from ndsm.graph.graph import Graph
from ndsm.io.extended import like_sized
from ndsm.reading.disambiguation import Disambiguated
from ndsm.reading.inventory import has_senses, ontology_senses
from ndsm.reading.mentions import untagged
from ndsm.reading.sense_table import meant_mentions, read_in_context
from ndsm.relations.chains import RARE

BATCH_CHARACTERS = 2**18
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z])|\n\s*\n")
_AFTER_LOWER_CASE = re.compile(r"\b[a-z]+,? (?=([A-Za-z]+))")
Meanings = dict[int | str, float]
"""A number for each of some senses, by their ids, or words, by their names."""


def sentences_of(value: object) -> list[str]:
    """Of a text, or of each text in a list. A sentence that might be past the limit on words comes in pieces."""
    texts = (text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str))
    sentences = (sentence for text in texts for sentence in _SENTENCE_END.split(untagged(text)))
    return [piece for sentence in sentences for piece in textwrap.wrap(sentence, MAX_TEXT_WORDS)]


def names_in(sentences: Iterable[str]) -> set[str]:
    """The words that often have a capital within these sentences. At the start of one, Jack is then no tool either."""
    uses = Counter(word for sentence in sentences for word in _AFTER_LOWER_CASE.findall(sentence))
    capitalised = (word for word in uses if not word.islower())
    return {word for word in capitalised if uses[word] > NAME_SHARE * (uses[word] + uses[word.lower()])}


class Weigher:
    """It counts the words that the network lacks, in `unknown`."""

    def __init__(self, graph: Graph, names: set[str]) -> None:
        self.graph, self.names, self.unknown = graph, names, Counter[str]()

    def weights(self, texts: list[list[str]]) -> list[Meanings]:
        """For each list of sentences. A weight is a share of the text, by SIF, times the probability of the sense."""
        owners = [owner for owner, own in enumerate(texts) for _ in own]
        sentences = [sentence for own in texts for sentence in own]
        weights, totals = [Meanings() for _ in texts], [0.0] * len(texts)
        for batch in like_sized(enumerate(map(len, sentences)), BATCH_CHARACTERS):
            for row, mentions in zip(batch, self._mentions([sentences[row] for row in batch]), strict=True):
                own = weights[owners[row]]
                for weight, probabilities in mentions:
                    totals[owners[row]] += weight
                    for meaning, probability in probabilities.items():
                        own[meaning] = own.get(meaning, 0) + weight * probability
        return [{key: own[key] / total for key in own} for own, total in zip(weights, totals, strict=True)]

    def _mentions(self, sentences: list[str]) -> Iterator[Iterator[tuple[float, Meanings]]]:
        """For each sentence, its words' weights and the probabilities of their meanings."""
        if not has_senses(self.graph):
            return map(self._words, sentences)
        texts = read_in_context(self.graph, sentences, every_word=False)
        return (self._senses(texts, index) for index in range(len(sentences)))

    def _words(self, text: str) -> Iterator[tuple[float, Meanings]]:
        lexicon = self.graph.lexicon
        for token in lexicon.read(text).tokens:
            if token.stop or lexicon.is_negation(token):
                continue
            if token.word:
                yield float(sif_weight(lexicon.frequency[token.id])), {token.word: 1}
            else:
                self.unknown[token.text] += 1

    def _senses(self, texts: Disambiguated, index: int) -> Iterator[tuple[float, Meanings]]:
        """A word takes its likeliest sense, and any concept that is not far less likely. A name takes none."""
        concepts, own = ontology_senses(self.graph), texts.texts[index]
        is_empty = not (own.phrases or own.has_stop_noun)  # "It is" has no information technology.
        is_empty = is_empty and all(is_function_word(self.graph.lexicon, word.text) for word in own.words)
        is_title = not any(word.text.islower() for word in own.words)
        for number, mention, doubt in [] if is_empty else meant_mentions(texts, index):
            if doubt and number >= len(texts.words):
                continue
            (sense, best), *others = texts.ranked(number)
            if sense not in concepts and self._is_name(texts, number, sense, is_title):
                yield from self._words(mention.text)
                continue
            weight = sum(word.weight for word in own.words if mention.holds(word)) or mention.weight
            rivals = [(other, share) for other, share in others if other in concepts and share >= RARE * best]
            yield weight, Meanings([(sense, best), *rivals])
        for word in own.lacking:
            yield from self._words(word)

    def _is_name(self, texts: Disambiguated, number: int, sense: int, is_title: bool) -> bool:
        """In a title, a capital says nothing by itself."""
        mention, is_proper = texts.mention(number), texts.inventory.index.marks[sense] & Mark.PROPER.value
        if texts.may_be_name(number, sense) and (is_proper or not is_title):
            return True
        has_capital = mention.candidates.capitalised[mention.candidates.senses == sense].any()
        return mention.text in self.names and not has_capital
