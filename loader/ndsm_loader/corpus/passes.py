"""The passes over a corpus: text into shards, shards into a vocabulary, and words into counts."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few, option
from ndsm.core.progress import stage
from ndsm.core.store.manifest import Manifest, listed
from ndsm.core.store.privacy import MIN_SHARED_SENTENCES
from ndsm.core.text.grammar import COUNTED, UPOS
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.corpus import patterns, phrases, vocabulary
from ndsm_loader.corpus.annotated import annotated_shard
from ndsm_loader.corpus.counting import sentence_sets
from ndsm_loader.corpus.dependencies import Dependencies, DependencyWindow
from ndsm_loader.corpus.lemmas import settled_lemmas
from ndsm_loader.corpus.pos import side_kinds
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import MAX_SENTENCE_TOKENS, STARTS_DOCUMENT, Shard, tokenise_shard
from ndsm_loader.corpus.streams import Streams
from ndsm_loader.corpus.tagging import pipeline_title
from ndsm_loader.corpus.tasks import CorpusEvidence, Counts, count_shard, gather_shard
from ndsm_loader.corpus.terms import find_terms
from ndsm_loader.corpus.workers import Workers
from ndsm_loader.documents.passages import grouped

T = TypeVar("T", Counts, CorpusEvidence, Dependencies)
MIN_TRUSTED_TOKENS = 1_000_000
ANNOTATED_SHARE = 1 / 32
"""An annotated shard is this much of a plain one, since each of its words takes far more time and memory."""


@dataclass(frozen=True)
class TokenisedCorpus:
    """A corpus that has been tokenised. Its shards are on disk, for any number of passes."""

    streams: Streams
    workers: Workers
    forms: pl.DataFrame
    parsed: bool = False
    """Whether it has both tags and dependencies."""

    @property
    def lexicon(self) -> Lexicon:
        return self.streams.lexicon

    def total(self, title: str, work: Callable[..., T], *shared: Any) -> T:
        """Make one pass over the corpus: add up work(stream, *shared) over the shards, in order."""
        with stage(title, len(self.streams)) as advance:
            parts = self.workers.map(work, self.streams, *shared)
            total = next(parts)
            for part in parts:
                total.add(part)
                advance(1)
        return total

    def capitalised(self) -> np.ndarray:
        """The share of each word's occurrences, away from a sentence's start, that begin with a capital."""
        words = self.streams.words_of(self.forms)
        forms = self.forms.filter(words >= 0)
        total = partial(np.bincount, words[words >= 0], minlength=len(self.lexicon))
        capitals = total(forms["inner"] * forms["form"].str.contains(r"^\p{Lu}"))
        return (capitals / np.maximum(total(forms["inner"]), 1)).astype(np.float32)

    def tag_counts(self) -> np.ndarray:
        """How often each word has each of UPOS, in a tagged corpus."""
        words, counts = self.streams.words_of(self.forms), np.zeros((len(self.lexicon), len(UPOS)))
        forms = self.forms.filter(words >= 0)
        np.add.at(counts, (words[words >= 0], forms["pos"].to_numpy()), forms["count"].to_numpy())
        return counts


def read_corpus(corpus: Corpus, workers: Workers, scratch: Path, manifest: Manifest) -> TokenisedCorpus:
    """Tokenise a corpus into shards in `scratch`, and choose the network's words."""
    recipe = corpus.recipe
    normaliser = recipe.normaliser()
    if corpus.annotated:
        normaliser = replace(normaliser, pretokenised=True, keep_case=True)
    if recipe.tagger is not None:
        manifest.settings["tagger"] = pipeline_title(recipe.tagger, recipe.language)
        manifest.versions["spacy"] = version("spacy")
    shards, forms, parsed = _tokenise(corpus, normaliser, workers, scratch, manifest)
    with stage("Choosing the words"):
        if "lemma" in forms.columns:
            analyses = forms.with_columns(
                word=forms["lemma"] if corpus.annotated else settled_lemmas(forms, normaliser)
            )
            spellings = pl.concat([forms["form"], analyses["word"]]).unique().sort()
            counted = vocabulary.tally_analyses(analyses, normaliser, corpus)
        else:
            analyses, spellings = None, forms["form"]
            counted = vocabulary.tally_forms(forms, normaliser, corpus)
        manifest.corpus["tokens"] = int(counted.total)
        glossary = vocabulary.wanted_words(corpus, counted)
        min_count = vocabulary.min_count(recipe, counted)
        names = vocabulary.chosen_words(counted, recipe, glossary, {})
        if len(names) < 2:
            skipped = "".join(f" Skipped {entry}." for entry in corpus.skipped[:5])
            cause = (
                f"fewer than two words that occur {min_count} or more times" if counted.total else "no text"
            )
            raise InputError(f"The corpus has {cause}.{skipped}")
        streams_of = partial(Streams, shards, spellings, rare=glossary, analyses=analyses)
        streams = streams_of(counted.lexicon(names))
    parsed &= streams.tagged
    if recipe.window == "dependency" and not parsed:
        source = "The CoNLL-U has" if corpus.annotated else f"The pipeline {manifest.settings['tagger']} gave"
        raise InputError(
            f"{source} no trees with parts of speech, which {option('window', 'dependency')} needs."
        )
    terms: dict[str, int] = {}
    if recipe.find_terms:
        with stage("Finding terms"):
            terms = find_terms(streams, workers, counted, min_count)
            streams = streams_of(
                counted.lexicon(vocabulary.chosen_words(counted, recipe, glossary, terms), terms)
            )
    while not recipe.sentences and (rare := _rare_words(streams)):  # A dropped term frees its own words.
        manifest.notes.append(f"Left out {len(rare):,} words of under {MIN_SHARED_SENTENCES} sentences.")
        names = [name for name in streams.lexicon.names if name not in rare]
        if len(names) < 2:
            raise InputError(
                f"The corpus has fewer than two words that are in {MIN_SHARED_SENTENCES} sentences."
            )
        streams = streams_of(counted.lexicon(names, terms))
    if counted.total < MIN_TRUSTED_TOKENS:
        advice = (
            "" if recipe.uses_encoder else f" Add {option('encoder', True)} for a layer that needs no counts."
        )
        manifest.notes.append(
            f"A corpus of {counted.total:,} tokens is too small to trust: its association and context neighbours "
            f"are largely chance. They become useful from about ten million.{advice}"
        )
    return TokenisedCorpus(streams, workers, forms, parsed)


def _rare_words(streams: Streams) -> set[str]:
    """The words that occur in so few sentences that their edges would reveal those sentences."""
    names = streams.lexicon.names
    words = (sentence_sets(stream, stream.words >= 0)[0] for stream in streams)
    counts = sum(np.bincount(shard, minlength=len(names)) for shard in words)
    return {names[word] for word in np.flatnonzero(counts < MIN_SHARED_SENTENCES)}


def _tokenise(
    corpus: Corpus, normaliser: Normaliser, workers: Workers, scratch: Path, manifest: Manifest
) -> tuple[list[Path], pl.DataFrame, bool]:
    """Write the shards. Returns their paths, the total counts of their forms, and whether they have dependencies."""
    paths: list[Path] = []
    counts = dict.fromkeys(("count", "inner", "in_mixed_case"), pl.Int64)
    forms = pl.DataFrame(schema={"form": pl.String, **counts})
    documents = cut = 0
    parsed = False
    with stage("Reading the corpus") as advance:
        for shard in _shards(corpus, normaliser, workers):
            paths.append(scratch / f"shard-{len(paths)}")
            shard.save(paths[-1])
            forms = pl.concat([forms, shard.forms], how="diagonal").group_by(pl.exclude(counts)).sum()
            parsed |= bool((shard.relations < COUNTED).any())
            documents += int(np.count_nonzero(shard.flags & STARTS_DOCUMENT))
            cut += shard.cut_sentences
            advance(1)
    manifest.sources += corpus.sources
    files = len(corpus.files) + (corpus.kept.graph.manifest["corpus"]["files"] if corpus.kept else 0)
    manifest.corpus |= {"files": files, "documents": documents}
    corpus.notes = listed([f"Skipped {entry}." for entry in corpus.skipped]) + listed(corpus.notes)
    if cut:
        corpus.notes.append(
            f"Runs of over {MAX_SENTENCE_TOKENS} tokens with no full stop, each split at that length: {cut:,}."
        )
    manifest.notes += corpus.notes
    return paths, forms.sort(pl.exclude(counts)), parsed


def _shards(corpus: Corpus, normaliser: Normaliser, workers: Workers) -> Iterator[Shard]:
    tagger, size = corpus.recipe.tagger, corpus.recipe.shard_megabytes * 2**20
    if corpus.kept:
        yield from corpus.kept.shards(corpus.places, size)
    passages = corpus.places.noted(corpus.passages())
    if tagger is None and not corpus.annotated:
        yield from workers.map(tokenise_shard, grouped(passages, size), normaliser)
    else:
        yield from workers.map(annotated_shard, grouped(passages, size * ANNOTATED_SHARE), normaliser, tagger)


def count_words(text: TokenisedCorpus, window: int, manifest: Manifest) -> Counts:
    """Count the corpus, and give the lexicon its true frequencies."""
    lexicon = text.lexicon
    counts = text.total(
        "Counting", count_shard, lexicon.stop, window, phrases.phrase_roles(lexicon), side_kinds(lexicon)
    )
    if counts.sentences >= 2**32:
        raise InputError(f"A corpus may have {2**32 - 1:,} sentences, and this has {counts.sentences:,}.")
    manifest.corpus["sentences"] = counts.sentences
    lexicon.frequency = counts.words / manifest.corpus["tokens"]
    absent = [name for name, count in zip(lexicon.names, counts.words, strict=True) if not count]
    if absent:
        manifest.notes.append(
            f"These words never occur in the corpus, or only inside a longer term: {first_few(absent, 20)}."
        )
    return counts


def gather(
    text: TokenisedCorpus,
    bigrams: csr_array,
    classes: np.ndarray,
    window: int | np.ndarray | DependencyWindow,
    manifest: Manifest,
) -> CorpusEvidence:
    """Make the second pass, which needs the counts. It collects phrases' contexts, English patterns and examples."""
    lexicon = text.lexicon
    tags = patterns.word_tags(lexicon, classes), patterns.form_tags(text.streams.forms, lexicon)
    common, min_count = phrases.common_phrases(bigrams, manifest.corpus["tokens"])
    roles = phrases.phrase_roles(lexicon)
    contexts = partial(phrases.phrase_contexts, kept=common, roles=roles, stop=lexicon.stop, window=window)
    evidence = text.total("Gathering phrases and patterns", gather_shard, common, min_count, contexts, tags)
    if isinstance(window, np.ndarray):
        evidence.contexts = phrases.without_own_words(evidence.contexts, evidence.phrases)
    if lexicon.normaliser.language != "en":
        evidence.patterns = evidence.patterns.clear()
    manifest.corpus["patterns"] = int(evidence.patterns["count"].sum())
    return evidence
