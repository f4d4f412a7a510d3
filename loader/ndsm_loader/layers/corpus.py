"""Everything that a corpus gives to a network, in the order that keeps the least in memory."""

import shutil

import numpy as np

from ndsm.core.progress import stage
from ndsm.core.store.cache import Table
from ndsm_loader.corpus.dependencies import DependencyWindow
from ndsm_loader.corpus.kept import KeptCorpus
from ndsm_loader.corpus.passes import TokenisedCorpus, count_words, gather, read_corpus
from ndsm_loader.corpus.pos import pos_probabilities, tag_probabilities
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.workers import start_workers
from ndsm_loader.layers import cooccurrence, evidence, facts
from ndsm_loader.layers.compounds import collocations
from ndsm_loader.layers.concepts import words_of
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.esa import add_esa
from ndsm_loader.layers.syntax import add_syntax


def add_corpus(draft: Draft, kept: KeptCorpus | None) -> None:
    """Add the words and layers of the recipe's corpus, which follows any that the network has `kept`."""
    wanted = words_of(draft.given.concepts, draft.recipe.normaliser())
    corpus = Corpus(draft.recipe, kept, wanted, draft.given.repeats)
    scratch = draft.writer.store.parent / "shards"
    scratch.mkdir()
    with start_workers(draft.recipe.scheduler, draft.recipe.workers) as workers:
        text = read_corpus(corpus, workers, scratch, draft.manifest)
        draft.given.notes += corpus.notes
        patterns = _add_layers(draft, text)
        evidence.store_text(draft, text, corpus, patterns)
    shutil.rmtree(scratch, ignore_errors=True)


def _add_layers(draft: Draft, text: TokenisedCorpus) -> Table:
    """Returns the patterns, which are stored with the text that they quote."""
    writer, recipe, manifest = draft.writer, draft.recipe, draft.manifest
    lexicon = text.lexicon
    counts = count_words(text, recipe.side_words, manifest)
    tagged = text.streams.tagged
    classes = (
        tag_probabilities(text.tag_counts(), lexicon) if tagged else pos_probabilities(counts.frames, lexicon)
    )
    draft.add_words(lexicon)
    usage = {"counts": counts.words, "classes": classes, "capitalised": text.capitalised()}
    facts.store_usage(writer, writer.cache.keep("usage", usage))

    shared = cooccurrence.SentenceCooccurrence.of(counts.shared, counts.sentences)
    del counts.shared
    cooccurrence.add_association(draft, shared)
    window: int | np.ndarray | DependencyWindow = recipe.side_words
    contexts = counts.window
    if recipe.window == "sentence":
        window = cooccurrence.topical_words(lexicon)
        contexts = shared.columns(window)
    del shared
    if recipe.window == "dependency":
        contexts, window = add_syntax(draft, text)
    elif text.parsed:
        add_syntax(draft, text)
    with stage("Reducing the contexts"):
        reduced = cooccurrence.ContextSpace.of(contexts, recipe, lexicon)
    if not reduced.space.facts.get("converged", True):
        manifest.notes.append("The NMF was stopped before it had converged.")
    draft.add_vector_layer("context", reduced.space.vectors)
    evidence.add_contexts(draft, counts.window)
    del contexts, counts.window
    if recipe.esa:
        add_esa(draft, text)

    draft.phrases = collocations(counts.phrases)
    gathered = gather(text, counts.phrases, classes, window, manifest)
    with stage("Storing phrases and examples"):
        manifest.layers["context"] |= reduced.space.facts | evidence.store_phrases(writer, reduced, gathered)
        evidence.store_examples(draft, gathered, text.streams.shards)
    return evidence.patterns_of(gathered)
