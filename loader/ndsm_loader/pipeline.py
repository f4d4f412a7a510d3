"""Turns a recipe into a store: chooses the words, makes each layer, and imports them."""

from importlib.metadata import version
from os import PathLike
from pathlib import Path
from typing import cast

from ndsm.core.encoder.languages import encoder_for
from ndsm.core.encoder.words import encode_lexicon
from ndsm.core.io.files import describe
from ndsm.core.io.responses import Norms, read_norms
from ndsm.core.messages import notice
from ndsm.core.progress import stage
from ndsm.core.server.java import NEO4J_VERSION
from ndsm.core.store.manifest import Manifest, Source
from ndsm.core.store.privacy import without_file_names
from ndsm.core.store.schema import layer_arrays
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.support import language_notes
from ndsm.core.text.tokens import respell
from ndsm.core.wordnet.database import wordnet_folder
from ndsm_loader.config import MAX_WORDS, Recipe
from ndsm_loader.layers import strengths
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.forms import store_forms
from ndsm_loader.layers.lexical import add_lexical_edges
from ndsm_loader.layers.senses import store_senses
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.sources import vocabulary
from ndsm_loader.sources.common_words import general_lexicon
from ndsm_loader.sources.graph_files import read_graph

VERSIONED = ("ndsm", "numpy", "simplemma", "wordfreq")


def load(recipe: Recipe, store: Path) -> None:
    """Fill an empty, staged store. It still needs its constraints, which only a running server can add."""
    versions = {name: version(name) for name in VERSIONED} | {"neo4j": NEO4J_VERSION}
    writer = StoreWriter(store)
    manifest = Manifest(store.name, recipe.settings(), versions)
    manifest.notes += language_notes(recipe.normaliser())
    if isinstance(recipe.stop_words, str | PathLike):
        manifest.sources.append({"kind": "stop words", **describe(Path(recipe.stop_words))})
    _add_sources(Draft(writer, recipe, manifest))
    if not recipe.sentences:  # The notes name files and rare words, so they are told once and not stored.
        notice("\n".join(manifest.notes))
        manifest.notes, manifest.sources = [], [*without_file_names(cast(list[Source], manifest.sources))]
    writer.finish(manifest)


def _add_sources(draft: Draft) -> None:
    """The vocabulary comes from the corpus, or else from the vectors, or else from wordfreq and any given edges."""
    recipe = draft.recipe
    # Downloads come first, so that a failed one wastes no work.
    encoder = encoder_for(recipe.language, recipe.encoder_model) if recipe.uses_encoder else None
    if recipe.senses:
        wordnet_folder()
    norms = _read_norms(draft, recipe.response_files) if recipe.responses else None
    graph = _read_graph(draft, Path(recipe.edges)) if recipe.edges else None
    if recipe.corpus is not None:
        from ndsm_loader.layers.corpus import add_corpus  # Dask and Numba load only for a corpus.

        add_corpus(draft)
    elif not recipe.vectors:
        with stage("Choosing the words"):
            draft.add_words(_lexicon(recipe, norms, graph))
    if recipe.vectors:
        _add_vectors(draft, recipe, Path(recipe.vectors))
    if norms:
        strengths.add_strengths(
            draft, "response", norms, ", ".join(path.name for path in recipe.response_files)
        )
    if graph and recipe.edges:
        strengths.add_strengths(draft, "edges", graph, Path(recipe.edges).name)
    if encoder:
        draft.manifest.sources.append(encoder.source)
        with stage("Encoding the words", len(draft.lexicon)) as advance:
            vectors, centre = encode_lexicon(encoder, draft.lexicon, advance)
        draft.add_vector_layer("encoder", vectors)
        draft.writer.arrays(layer_arrays("encoder"), centre=centre)
    senses = store_senses(draft) if recipe.senses else None
    add_lexical_edges(draft, senses)
    with stage("Listing the words' forms"):
        store_forms(draft.writer, draft.lexicon, senses and (senses.dictionary, senses.first_node))


def _read_norms(draft: Draft, paths: list[Path]) -> Norms:
    draft.manifest.sources += [{"kind": "responses", **describe(path)} for path in paths]
    with stage("Reading the responses"):
        fold = draft.recipe.normaliser().fold
        return read_norms(paths, draft.recipe.encoding, lambda word: fold(respell(word)))


def _read_graph(draft: Draft, path: Path) -> Norms:
    recipe = draft.recipe
    draft.manifest.sources.append({"kind": "edges", **describe(path)})
    with stage("Reading the edges"):
        return read_graph(path, recipe.encoding, recipe.directed or (False if recipe.undirected else None))


def _lexicon(recipe: Recipe, norms: Norms | None, graph: Norms | None) -> Lexicon:
    """The first source's words, with those of the others that it cannot read. A graph keeps every node."""
    given = [(pairs, limit) for pairs, limit in ((norms, recipe.words), (graph, MAX_WORDS)) if pairs]
    if recipe.uses_encoder:
        lexicon = general_lexicon(recipe.normaliser(), recipe.words)
    else:
        pairs, limit = given.pop(0)
        lexicon = strengths.lexicon_of(pairs, recipe.normaliser(), limit)
    for pairs, limit in given:
        lexicon = strengths.with_words_of(pairs, lexicon, limit)
    return lexicon


def _add_vectors(draft: Draft, recipe: Recipe, path: Path) -> None:
    with stage("Reading the vectors"):
        if recipe.corpus is None:
            lexicon, vectors, notes = vocabulary.first_words(path, recipe.normaliser(), recipe.words)
            draft.add_words(lexicon)
        else:
            vectors, notes = vocabulary.for_words(path, draft.lexicon)
    draft.manifest.notes += notes
    draft.manifest.sources.append({"kind": "vectors", **describe(path)})
    draft.add_vector_layer("vectors", vectors)
