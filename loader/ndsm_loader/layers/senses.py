"""Adds WordNet's senses to a store: their nodes and links, their vectors and their marks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from ndsm.core.measures.nearest import unit
from ndsm.core.progress import stage
from ndsm.core.store.codecs import in_bytes
from ndsm.core.store.senses import CATEGORIES, MARK_PROPERTIES, SENSE_POS, SIDES, Mark, entry_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.wordnet.database import POS_LETTERS, VERSION, WordNet, read_wordnet, wordnet_folder
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.sense_index import sense_index, with_cues
from ndsm_loader.layers.sense_vectors import Glosses, gloss_vectors, sense_vectors
from ndsm_loader.layers.writer import Writer, flag, vector_column

_DEVIATION = re.compile(r"(?:an? )?(?:abnormally|excessively|unusually) (\w+)")
MIN_SHARE_WITH_VECTORS = 0.8
"""A build warns if fewer of WordNet's senses have a vector."""


class StoredSenses(NamedTuple):
    """What the rest of a build needs. `word_vectors` are the words' unit vectors in all their layers together."""

    wordnet: WordNet
    dictionary: Dictionary
    word_vectors: np.ndarray
    first_node: int


def store_senses(draft: Draft) -> StoredSenses:
    """Add the senses. Each of the draft's vector layers has an equal say in their vectors."""
    lexicon, writer = draft.lexicon, draft.writer
    with stage("Adding the senses"):
        wordnet = read_wordnet(wordnet_folder())
        words = unit(np.hstack([unit(space.astype(np.float32)) for space in draft.spaces]))
        present = np.count_nonzero(words, axis=1) > 0
        others, glosses = _unlisted(wordnet, lexicon, present), Glosses.of(wordnet, lexicon, present)
        vectors = sense_vectors(wordnet, glosses, words, list(others.values()))
        index = sense_index(wordnet, list(others))
        index.marks[~vectors.any(axis=1)] |= Mark.NO_VECTOR.value
        index = with_cues(index, wordnet, lexicon)
        dictionary = Dictionary(index)
        writer.cache.keep("senses", vars(index))
        first = _store_nodes(writer, wordnet, [lexicon.names[word] for word in others.values()])
        definitions = [synset.definition for synset in wordnet.synsets]
        of_words = in_bytes(gloss_vectors(wordnet, glosses, vectors))
        describe_senses(writer, first, dictionary, definitions, in_bytes(vectors), of_words)
    total = len(wordnet.synsets)
    with_vectors = int((index.marks[:total] & Mark.NO_VECTOR.value == 0).sum())
    draft.manifest.senses = {
        "source": f"WordNet {VERSION}",
        "senses": total,
        "with_vectors": with_vectors,
        "entries": len(index.entries) - len(others),
        "dimensions": vectors.shape[1],
        "notice": wordnet.notice,
    }
    if with_vectors < MIN_SHARE_WITH_VECTORS * total:
        draft.manifest.notes.append(
            f"Only {with_vectors:,} of WordNet's {total:,} senses have a vector, "
            "as the network lacks the words that define the others."
        )
    return StoredSenses(wordnet, dictionary, words, first)


def _unlisted(wordnet: WordNet, lexicon: Lexicon, present: np.ndarray) -> dict[str, int]:
    """The network's content words that WordNet lacks, as entries, with their ids."""
    listed = {sense.word for sense in wordnet.senses}
    entries: dict[str, int] = {}
    for word in np.flatnonzero(present & ~lexicon.stop & ~lexicon.negation).tolist():
        if (entry := entry_of(lexicon.names[word])) not in listed:
            entries.setdefault(entry, word)
    return entries


def _store_nodes(writer: Writer, wordnet: WordNet, others: Sequence[str]) -> int:
    """`others` are the network's words that WordNet lacks. Each has one sense, with no definition."""
    numbers = {(sense.word, sense.synset): sense.number for sense in wordnet.senses}
    nodes = [
        (
            f"{head.replace(' ', '_')}.{POS_LETTERS[synset.pos]}.{numbers[head, number]:02}",
            SENSE_POS[synset.pos],
            CATEGORIES[synset.category],
            synset.definition,
            "\n".join(synset.words),
        )
        for number, synset in enumerate(wordnet.synsets)
        for head in [synset.words[0].lower()]
    ] + [(word, None, None, None, word) for word in others]
    table = pl.DataFrame(nodes, ["name", "pos", "category", "definition", "words"], orient="row")
    first = writer.nodes(
        "Sense", table.with_columns(pl.col("words").str.split("\n"), id=pl.int_range(pl.len()))
    )
    writer.properties(first, sense_keys(wordnet, table.height))
    for kind, pairs in wordnet.links.items():
        writer.edges(kind, *(np.array(pairs, int).reshape(-1, 2).T + first))
    return first


def sense_keys(wordnet: WordNet, senses: int) -> pl.Series:
    keys = defaultdict(list)
    for sense in wordnet.senses:
        keys[sense.synset].append(sense.key)
    return (
        pl.Series(["\n".join(keys[sense]) or None for sense in range(senses)]).str.split("\n").alias("keys")
    )


def describe_senses(
    writer: Writer,
    first: int,
    dictionary: Dictionary,
    definitions: Sequence[str],
    vectors: np.ndarray,
    gloss_vectors: np.ndarray,
) -> None:
    """Add the senses' vectors, marks and deviations, the words' gloss vectors, and the cues to parts of speech."""
    index = dictionary.index
    marks = (flag(name, index.marks & mark.value > 0) for name, mark in MARK_PROPERTIES.items())
    writer.properties(first, vector_column("vector", vectors), *marks)
    writer.properties(0, vector_column("gloss", gloss_vectors))
    writer.edges(
        "DEVIATION", *(np.array([*_deviations(definitions, dictionary)], int).reshape(-1, 2).T + first)
    )
    cues = [
        (side, name, *map(float, weights))
        for side, by_name in zip(SIDES, index.cues, strict=True)
        for name, weights in by_name.items()
    ]
    writer.nodes("PosCue", pl.DataFrame(cues, ["side", "name", *SENSE_POS], orient="row"))


def _deviations(definitions: Sequence[str], dictionary: Dictionary) -> Iterator[tuple[int, int]]:
    """A sense that is defined as "abnormally low ..." links to the adjective low."""
    for sense, definition in enumerate(definitions):
        if (match := _DEVIATION.match(definition)) and (candidates := dictionary.candidates(match[1])):
            priors = candidates.priors * (
                dictionary.index.pos[candidates.senses] == SENSE_POS.index("adjective")
            )
            if priors.any():
                yield sense, int(candidates.senses[priors.argmax()])
