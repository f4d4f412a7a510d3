"""Turns a recipe into a store: chooses the words, makes each layer, and imports them."""

import ctypes
import platform
from importlib.metadata import version
from pathlib import Path

import numpy as np

from ndsm_loader.config import Recipe
from ndsm_loader.encoder.languages import encoder_for
from ndsm_loader.encoder.model import Encoder
from ndsm_loader.encoder.words import encode_lexicon
from ndsm_loader.io.files import describe
from ndsm_loader.layers.senses import store_senses
from ndsm_loader.layers.storing import store_vector_layer, store_words
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.progress import stage
from ndsm_loader.server.java import NEO4J_VERSION
from ndsm_loader.sources import vocabulary
from ndsm_loader.sources.common_words import general_lexicon
from ndsm_loader.store.manifest import Manifest
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.wordnet.database import wordnet_folder

VERSIONED = ("ndsm", "numpy", "simplemma", "wordfreq")


def load(recipe: Recipe, store: Path) -> None:
    """Fill an empty, staged store. It still needs its constraints, which only a running server can add."""
    versions = {name: version(name) for name in VERSIONED} | {"neo4j": NEO4J_VERSION}
    manifest = Manifest(store.name, recipe.settings(), versions)
    writer = _write(recipe, store, manifest)
    if platform.libc_ver()[0] == "glibc":  # It would keep a gigabyte of freed memory while Java needs it.
        ctypes.CDLL(None).malloc_trim(0)
    writer.finish(manifest)


def _write(recipe: Recipe, store: Path, manifest: Manifest) -> StoreWriter:
    """The corpus chooses the words if there is one; or else the vectors; or else wordfreq."""
    # What may have to be fetched comes first, so that no work is lost if it cannot be.
    encoder = encoder_for(recipe.language, recipe.encoder_model) if recipe.uses_encoder else None
    if recipe.senses:
        wordnet_folder()
    writer = StoreWriter(store)
    lexicon = None
    spaces: dict[str, np.ndarray] = {}
    if recipe.corpus is not None:
        from ndsm_loader.layers.corpus import write_corpus  # Dask and Numba load only for a corpus.

        lexicon, spaces["context"] = write_corpus(writer, recipe, manifest)
    if recipe.vectors:
        lexicon, spaces["vectors"] = _write_vectors(writer, Path(recipe.vectors), lexicon, recipe, manifest)
    if lexicon is None:
        with stage("Choosing the words"):
            lexicon = general_lexicon(recipe.normaliser(), recipe.words)
        store_words(writer, lexicon)
    if encoder:
        manifest.sources.append(encoder.source)
        spaces["encoder"] = _write_encoded(writer, encoder, lexicon, recipe, manifest)
    if recipe.senses:
        store_senses(writer, lexicon, list(spaces.values()), manifest)
    manifest.words = len(lexicon)
    return writer


def _write_vectors(
    writer: StoreWriter, path: Path, lexicon: Lexicon | None, recipe: Recipe, manifest: Manifest
) -> tuple[Lexicon, np.ndarray]:
    with stage("Reading the vectors"):
        if lexicon is None:
            lexicon, vectors, notes = vocabulary.own_words(path, recipe.normaliser(), recipe.words)
            store_words(writer, lexicon)
        else:
            vectors, notes = vocabulary.for_words(path, lexicon)
    manifest.notes += notes
    manifest.sources.append({"kind": "vectors", **describe(path)})
    manifest.layers["vectors"] = store_vector_layer(
        writer, "vectors", vectors, lexicon, recipe.depth_of("vectors")
    )
    return lexicon, vectors


def _write_encoded(
    writer: StoreWriter, encoder: Encoder, lexicon: Lexicon, recipe: Recipe, manifest: Manifest
) -> np.ndarray:
    with stage("Encoding the words", len(lexicon)) as advance:
        vectors, centre = encode_lexicon(encoder, lexicon, advance)
    depth = recipe.depth_of("encoder")
    manifest.layers["encoder"] = store_vector_layer(writer, "encoder", vectors, lexicon, depth, centre=centre)
    return vectors
