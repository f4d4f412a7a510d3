"""Runs the encoder that a network was built with, on whole texts and on words that the network lacks."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ndsm.graph.graph import Graph
from ndsm_loader.encoder.model import Encoder
from ndsm_loader.encoder.words import encode_words
from ndsm_loader.errors import InputError
from ndsm_loader.measures.nearest import unit
from ndsm_loader.text.tokens import respell

GUESS = "a guess: the encoder reads an unknown word from its spelling"
_load = lru_cache(2)(Encoder)


def encoder_of(graph: Graph) -> Encoder:
    source = next(source for source in graph.manifest["sources"] if source["kind"] == "encoder")
    try:
        encoder = _load(source["name"])
    except InputError as error:
        raise InputError(f"{error} `--model network` scores without running the encoder.") from error
    if encoder.onnx.stat().st_size != source["bytes"]:
        raise InputError(
            f"The encoder {source['name']} has changed since this network was built. "
            "Build the network again, or score with `--model network`."
        )
    return encoder


def text_vectors(graph: Graph, texts: Sequence[str]) -> np.ndarray:
    """A unit vector for each text. Each distinct text is encoded once."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
    return encoder_of(graph).encode([respell(text) for text in rows])[[rows[text] for text in texts]]


def guessed_vectors(graph: Graph, words: Sequence[str]) -> np.ndarray:
    """Where words that the network lacks would lie in its encoder layer."""
    centre, language = graph.layer("encoder").arrays["centre"], graph.lexicon.normaliser.language
    return unit(encode_words(encoder_of(graph), words, language, centre)[0])
