"""Turns a recipe into a store: chooses the words, makes each layer, and imports them."""

from importlib.metadata import version
from itertools import chain
from pathlib import Path
from typing import cast

import numpy as np

from ndsm.core.encoder.languages import encoder_for
from ndsm.core.encoder.model import Encoder
from ndsm.core.encoder.words import encode_lexicon
from ndsm.core.errors import InputError
from ndsm.core.io.files import describe
from ndsm.core.messages import notice
from ndsm.core.progress import stage
from ndsm.core.server.java import NEO4J_VERSION
from ndsm.core.store.manifest import SOURCE_KINDS, Manifest, Source
from ndsm.core.store.privacy import without_file_names
from ndsm.core.store.schema import Key, layer_arrays
from ndsm.core.store.text import pack_json
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.support import language_notes
from ndsm.core.wordnet.database import wordnet_folder
from ndsm_loader.config import FILE_SOURCES, MAX_WORDS, Recipe
from ndsm_loader.earlier import SPARE_VECTORS, Earlier
from ndsm_loader.layers import concepts, strengths
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.forms import store_forms
from ndsm_loader.layers.lexical import add_lexical_edges
from ndsm_loader.layers.senses import store_senses
from ndsm_loader.layers.translated import store_translated_senses
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.sources import vocabulary
from ndsm_loader.sources.common_words import general_lexicon, wordnet_lexicon
from ndsm_loader.sources.given import Given
from ndsm_loader.sources.vector_files import KeptVectors

VERSIONED = ("ndsm", "numpy", "simplemma", "wordfreq")


def load(recipe: Recipe, store: Path, earlier: Earlier | None = None) -> list[tuple[int, int]]:
    """Fill an empty, staged store, from a recipe's sources and those of any `earlier` network.

    It still needs its constraints, which only a running server can add. Returns the pairs of words that must be
    left with no edge.
    """
    versions = {name: version(name) for name in VERSIONED} | {"neo4j": NEO4J_VERSION}
    manifest = Manifest(store.name, recipe.settings(), versions)
    draft = Draft(StoreWriter(store), recipe, manifest, earlier.given if earlier else Given())
    if earlier:
        earlier.enter_in(manifest)
    for kind in FILE_SOURCES:
        manifest.sources += [
            {"kind": kind.replace("_", " "), **describe(path)} for path in recipe.files(kind)
        ]
    # Downloads come first, so that a failed one wastes no work.
    manifest.sources += [new for new in draft.given.read_wordnets(recipe) if new not in manifest.sources]
    encoder = _encoder(recipe, manifest)
    if recipe.senses or (recipe.has("ontology") and recipe.language == "en"):
        wordnet_folder()
    draft.given.read(recipe)
    manifest.notes += [*language_notes(recipe.normaliser()), *draft.given.notes]
    _add_words(draft, earlier)
    _add_layers(draft, encoder)
    removed = strengths.removed_pairs(draft)
    manifest.sources.sort(key=lambda source: SOURCE_KINDS.index(source["kind"]))
    if recipe.sentences:
        draft.writer.blob(Key.SOURCES, draft.given.pack())
    else:  # The notes name files and rare words, so they are told once and not stored.
        notice("\n".join(manifest.notes))
        manifest.notes, manifest.sources = [], [*without_file_names(cast(list[Source], manifest.sources))]
    draft.writer.finish(manifest)
    return removed


def _encoder(recipe: Recipe, manifest: Manifest) -> Encoder | None:
    if kept := [source for source in manifest.sources if source["kind"] == "encoder"]:
        return Encoder(cast(Source, kept[0]))
    if not recipe.uses_encoder:
        return None
    encoder = encoder_for(recipe.language, recipe.encoder_model)
    manifest.sources.append(encoder.source)
    return encoder


def _add_words(draft: Draft, earlier: Earlier | None) -> None:
    """The vocabulary comes from the corpus, or else from the vectors, or else from wordfreq and the other sources."""
    recipe = draft.recipe
    if recipe.has("corpus"):
        from ndsm_loader.layers.corpus import add_corpus  # Dask and Numba load only for a corpus.

        add_corpus(draft, earlier.corpus if earlier else None)
    elif not recipe.has("vectors"):
        with stage("Choosing the words"):
            draft.add_words(_lexicon(recipe, draft.given))
    if recipe.has("vectors"):
        _add_vectors(draft, earlier.vectors() if earlier else recipe.files("vectors")[0])


def _add_layers(draft: Draft, encoder: Encoder | None) -> None:
    strengths.add_strengths(draft)
    if encoder:
        with stage("Encoding the words", len(draft.lexicon)) as advance:
            vectors, centre = encode_lexicon(encoder, draft.lexicon, advance)
        draft.add_vector_layer("encoder", vectors)
        draft.writer.arrays(layer_arrays("encoder"), centre=centre)
    store = store_translated_senses if draft.recipe.has("wordnet") else store_senses
    senses = store(draft) if draft.recipe.senses or draft.given.concepts else None
    add_lexical_edges(draft, senses)
    with stage("Listing the words' forms"):
        store_forms(draft.writer, draft.lexicon, senses and (senses.dictionary, senses.first_node))


def _lexicon(recipe: Recipe, given: Given) -> Lexicon:
    """The first source's words, with those of the others that it cannot read. A graph keeps every node."""
    pairs = [
        (own, limit) for own, limit in ((given.responses, recipe.words), (given.edges, MAX_WORDS)) if own
    ]
    if recipe.has("wordnet"):
        lexicon = wordnet_lexicon(chain(*given.words.values()), recipe.normaliser(), recipe.words)
    elif recipe.uses_encoder:
        lexicon = general_lexicon(recipe.normaliser(), recipe.words)
    elif given.responses or any(given.edges.values()):
        own, limit = pairs.pop(0)
        lexicon = strengths.lexicon_of(own, recipe.normaliser(), limit)
    else:
        raise InputError("The network would have no edge, since every weight is 0.")
    for own, limit in pairs:
        lexicon = strengths.with_words_of(own, lexicon, limit)
    return vocabulary.with_lemmas_of(concepts.words_of(given.concepts, lexicon.normaliser), lexicon)


def _add_vectors(draft: Draft, source: Path | KeptVectors) -> None:
    recipe = draft.recipe
    with stage("Reading the vectors"):
        if recipe.has("corpus"):
            vectors, notes = vocabulary.for_words(source, draft.lexicon)
        else:
            lexicon, vectors, notes = vocabulary.first_words(source, recipe.normaliser(), recipe.words)
            draft.add_words(lexicon)
    draft.manifest.notes += notes
    draft.add_vector_layer("vectors", vectors)
    if isinstance(source, KeptVectors) and (
        spare := [word for word in source.rows if word not in draft.lexicon.ids]
    ):
        # A later addition may bring these words back.
        draft.writer.arrays(
            SPARE_VECTORS, names=pack_json(spare), rows=np.stack([source.rows[word] for word in spare])
        )
