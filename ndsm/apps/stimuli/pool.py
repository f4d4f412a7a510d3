"""The words that primes and controls are drawn from."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ndsm.apps.stimuli.forms import word_lines
from ndsm.core.errors import InputError
from ndsm.core.messages import first_few, notice, option
from ndsm.core.store.schema import NAME_SHARE
from ndsm.graph.graph import Graph
from ndsm.graph.texts import single_words
from ndsm.io.extended import refusals
from ndsm.reading.offensive import hidden_words

EVERYDAY_WORDS = Path(__file__).with_name("everyday-words.txt")


def word_ids(graph: Graph, texts: Sequence[str]) -> np.ndarray:
    """The word that each text is, or -1 unless it is one word that every main layer has."""
    too_long = refusals(graph.lexicon, texts)
    words = single_words(graph.read(["" if index in too_long else text for index, text in enumerate(texts)]))
    return np.where(np.all([layer.present[words] for layer in graph.main_layers], axis=0), words, -1)


def mostly_names(graph: Graph, words: np.ndarray) -> np.ndarray:
    """Whether the corpus knows each word mostly from names, as "cup" from "World Cup"."""
    if not graph.manifest["corpus"]:
        return np.zeros(len(words), bool)
    return graph.name_shares[words] > NAME_SHARE


def everyday_pool(graph: Graph) -> np.ndarray:
    """The network's words that are on the list of those known to be fit for a participant to read."""
    lexicon = graph.lexicon
    if lexicon.normaliser.language != "en":
        raise InputError(
            "ndsm has a list of words that are fit to be stimuli only for English. "
            f"Give your own list, such as the words of a set of norms, with {option('pool')}."
        )
    listed = {word for line in word_lines(EVERYDAY_WORDS) for word in line} - hidden_words(lexicon, ())
    words = np.flatnonzero([name in listed for name in lexicon.names] & ~lexicon.stop & ~lexicon.negation)
    present = np.all([layer.present[words] for layer in graph.main_layers], axis=0)
    return words[present & ~mostly_names(graph, words)]


def user_pool(graph: Graph, texts: Sequence[str]) -> np.ndarray:
    """The user's words. A notice names those that cannot be used."""
    words = word_ids(graph, texts)
    if unknown := [text for text, word in zip(texts, words, strict=True) if word < 0]:
        notice(f"Left out of the pool, as not one word that every layer knows: {first_few(unknown, 100)}.")
    return words[words >= 0]
