"""Everything that a corpus gives to a network, in the order that keeps the least in memory."""

import shutil
from typing import cast

import numpy as np

from ndsm_loader.config import Recipe
from ndsm_loader.corpus.passes import TokenisedCorpus, count_words, gather, read_corpus
from ndsm_loader.corpus.pos import pos_probabilities
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.workers import start_workers
from ndsm_loader.layers import cooccurrence, evidence
from ndsm_loader.layers.esa import store_esa
from ndsm_loader.layers.storing import store_vector_layer, store_words
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.progress import stage
from ndsm_loader.store.manifest import LayerEntry, Manifest
from ndsm_loader.store.schema import PARTS_OF_SPEECH, Key
from ndsm_loader.text.lexicon import Lexicon


def write_corpus(writer: StoreWriter, recipe: Recipe, manifest: Manifest) -> tuple[Lexicon, np.ndarray]:
    """Write the corpus's words and layers. Returns the words, and their context vectors."""
    corpus, scratch = Corpus(recipe), writer.store.parent / "shards"
    scratch.mkdir()
    with start_workers(recipe.scheduler, recipe.workers) as workers:
        text = read_corpus(corpus, workers, scratch, manifest)
        vectors = _write(writer, text, recipe, manifest)
    shutil.rmtree(scratch, ignore_errors=True)
    return text.lexicon, vectors


def _write(writer: StoreWriter, text: TokenisedCorpus, recipe: Recipe, manifest: Manifest) -> np.ndarray:
    lexicon, layers = text.lexicon, manifest.layers
    counts = count_words(text, recipe.side_words, manifest)
    classes, capitalised = pos_probabilities(counts.frames, lexicon), text.capitalised()
    guessed = [PARTS_OF_SPEECH[place] for place in classes.argmax(axis=1)]
    store_words(writer, lexicon, count=counts.words, pos=guessed, capitalised=capitalised)
    writer.arrays(Key.USAGE, counts=counts.words, classes=classes, capitalised=capitalised)

    shared = cooccurrence.SentenceCooccurrence.of(counts.shared, counts.sentences)
    del counts.shared
    layers["association"] = cooccurrence.store_association(writer, shared, lexicon, recipe)
    topical = cooccurrence.topical_words(lexicon) if recipe.window == "sentence" else None
    contexts = counts.window if topical is None else shared.columns(topical)
    del shared
    with stage("Reducing the contexts"):
        reduced = cooccurrence.ContextSpace.of(contexts, recipe, lexicon)
    if not reduced.space.facts.get("converged", True):
        manifest.notes.append("The NMF was stopped before it had converged.")
    layers["context"] = store_vector_layer(
        writer, "context", reduced.space.vectors, lexicon, recipe.depth_of("context")
    )
    layers |= evidence.store_contexts(writer, counts.window, lexicon, recipe)
    del contexts, counts.window
    if recipe.esa:
        layers["esa"] = store_esa(writer, text, recipe.depth_of("esa"))

    found = gather(text, counts.phrases, classes, recipe.side_words if topical is None else topical, manifest)
    with stage("Storing phrases, patterns and examples"):
        layers["context"] |= cast(LayerEntry, reduced.space.facts) | evidence.store_phrases(
            writer, reduced, found
        )
        evidence.store_quoted(writer, found, text.streams.shards, len(lexicon))
    return reduced.space.vectors
