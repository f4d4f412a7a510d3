"""Adds WordNet's senses and an ontology's to a store: their nodes and links, their vectors and their marks."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.measures.nearest import unit
from ndsm.core.messages import first_few, option
from ndsm.core.progress import stage
from ndsm.core.store.codecs import in_bytes
from ndsm.core.store.senses import CATEGORIES, MARK_PROPERTIES, SENSE_POS, SIDES, Mark, SenseIndex, entry_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.threads import BLOCK_CELLS, blocks
from ndsm.core.wordnet.database import POS_LETTERS, VERSION, WordNet, read_wordnet, wordnet_folder
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.config import Recipe
from ndsm_loader.layers.concepts import NO_WORDNET, RELATED, ListedSenses, with_concepts
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.sense_index import NOUN, sense_index, with_cues
from ndsm_loader.layers.sense_vectors import Glosses, gloss_vectors, sense_vectors
from ndsm_loader.layers.writer import Writer, flag, vector_column

_DEVIATION = re.compile(r"(?:an? )?(?:abnormally|excessively|unusually) (\w+)")
MIN_SHARE_WITH_VECTORS = 0.8
"""A build warns if fewer of the senses have a vector."""


class StoredSenses(NamedTuple):
    """What the rest of a build needs. `word_vectors` are the words' unit vectors in all their layers together.

    In another language than English, `translated` has the words that translate each synset's English gloss.
    """

    wordnet: WordNet
    dictionary: Dictionary
    word_vectors: np.ndarray
    first_node: int
    translated: csr_array | None = None


def store_senses(draft: Draft) -> StoredSenses:
    """Add the senses. Each of the draft's vector layers has an equal say in their vectors."""
    lexicon = draft.lexicon
    with stage("Adding the senses"):
        listed = listed_senses(draft)
        words = unit(np.hstack([unit(space.astype(np.float32)) for space in draft.spaces.values()]))
        wordnet, present = listed.wordnet, np.count_nonzero(words, axis=1) > 0
        others, glosses = _unlisted(listed, lexicon, present), Glosses.of(wordnet, lexicon, words)
        vectors = sense_vectors(wordnet, glosses, words, list(others.values()))
        index = sense_index(wordnet, list(others), listed.uses)
        index.marks[~vectors.any(axis=1)] |= Mark.NO_VECTOR.value
        draft.writer.properties(0, vector_column("gloss", in_bytes(gloss_vectors(wordnet, glosses, vectors))))
        names = [lexicon.names[word] for word in others.values()]
        return write_senses(draft, listed, with_cues(index, wordnet, lexicon), names, vectors, words)


def listed_senses(draft: Draft) -> ListedSenses:
    return with_concepts(_everyday(draft.recipe), draft.given.concepts, draft.lexicon.normaliser)


def write_senses(
    draft: Draft,
    listed: ListedSenses,
    index: SenseIndex,
    others: list[str],
    vectors: np.ndarray,
    words: np.ndarray,
) -> StoredSenses:
    """Write the nodes and links of the listed senses and of the `others`, and enter them in the manifest."""
    wordnet, writer = listed.wordnet, draft.writer
    _categorise(index, vectors, listed)
    dictionary = Dictionary(index)
    writer.cache.keep("dictionary", vars(index))
    first = _store_nodes(writer, listed, index, others)
    describe_senses(
        writer, first, dictionary, [synset.definition for synset in wordnet.synsets], in_bytes(vectors)
    )
    total = len(wordnet.synsets)
    with_vectors = int((index.marks[:total] & Mark.NO_VECTOR.value == 0).sum())
    draft.manifest.senses = {
        "source": f"WordNet {VERSION}" if listed.everyday else "",
        "senses": total,
        "with_vectors": with_vectors,
        "entries": len(index.entries) - len(others),
        "dimensions": vectors.shape[1],
        "notice": wordnet.notice,
    }
    if draft.given.concepts:
        draft.manifest.senses |= {"everyday": listed.everyday, "concepts": len(draft.given.concepts)}
    draft.manifest.notes += listed.notes
    concepts = enumerate(draft.given.concepts.values(), listed.everyday)
    if lacking := [concept.label for sense, concept in concepts if index.marks[sense] & Mark.NO_VECTOR.value]:
        advice = "" if draft.recipe.uses_encoder else f" {option('encoder', True)} gives rare words vectors."
        draft.manifest.notes.append(
            f"These concepts cannot be read, as the network lacks their words: {first_few(lacking)}.{advice}"
        )
    if draft.recipe.senses and with_vectors < MIN_SHARE_WITH_VECTORS * total:
        draft.manifest.notes.append(
            f"Only {with_vectors:,} of the {total:,} senses have a vector, "
            "as the network lacks the words that define the others."
        )
    return StoredSenses(wordnet, dictionary, words, first)


def _everyday(recipe: Recipe) -> WordNet:
    """An English ontology alone still takes WordNet's irregular forms, so that "stomata" finds the stoma."""
    wordnet = read_wordnet(wordnet_folder()) if recipe.senses or recipe.language == "en" else NO_WORDNET
    return (
        wordnet if recipe.senses else replace(NO_WORDNET, irregular=wordnet.irregular, notice=wordnet.notice)
    )


def _categorise(index: SenseIndex, vectors: np.ndarray, listed: ListedSenses) -> None:
    """Give each concept the category of the nearest of WordNet's nouns, other than its most general ones."""
    categories, first = index.categories[: listed.everyday], listed.everyday
    nouns = np.flatnonzero((index.pos[:first] == NOUN) & (categories != CATEGORIES.index("noun.Tops")))
    if len(nouns) and (count := len(listed.wordnet.synsets) - first):
        own, of_nouns = vectors[first : first + count], vectors[nouns].T
        nearest = [
            (own[block] @ of_nouns).argmax(axis=1) for block in blocks(count, BLOCK_CELLS // len(nouns))
        ]
        index.categories[first : first + count] = categories[nouns[np.concatenate(nearest)]]


def _unlisted(inventory: ListedSenses, lexicon: Lexicon, present: np.ndarray) -> dict[str, int]:
    """The network's content words that have no sense, as entries, with their ids. "Cat" has none in the acronym CAT."""
    listed = {sense.word for sense in inventory.wordnet.senses}
    listed |= {use.entry for use in inventory.uses if not use.capitalised or use.entry not in lexicon.ids}
    entries: dict[str, int] = {}
    for word in np.flatnonzero(present & ~lexicon.stop & ~lexicon.negation).tolist():
        if (entry := entry_of(lexicon.names[word])) not in listed:
            entries.setdefault(entry, word)
    return entries


def _store_nodes(writer: Writer, listed: ListedSenses, index: SenseIndex, others: Sequence[str]) -> int:
    """`others` are the network's words that have no listed sense. Each gets one, with no definition.

    Only a compound among those has a part of speech and a category, which are its head's.
    """
    wordnet = listed.wordnet
    numbers = {(sense.word, sense.synset): sense.number for sense in wordnet.senses}
    nodes = [
        (
            synset.name or f"{head.replace(' ', '_')}.{POS_LETTERS[synset.pos]}.{numbers[head, number]:02}",
            SENSE_POS[synset.pos],
            CATEGORIES[index.categories[number]],
            synset.definition or None,
            "\n".join(synset.words),
        )
        for number, synset in enumerate(wordnet.synsets)
        for head in [synset.words[0].lower()]
    ] + [
        (word, SENSE_POS[pos] if kind else None, CATEGORIES[category] if kind else None, None, word)
        for word, pos, category in zip(
            others, index.pos[len(wordnet.synsets) :], index.categories[len(wordnet.synsets) :], strict=True
        )
        for kind in [pos or category]
    ]
    table = pl.DataFrame(
        nodes, dict.fromkeys(("name", "pos", "category", "definition", "words"), pl.String), orient="row"
    )
    first = writer.nodes(
        "Sense", table.with_columns(pl.col("words").str.split("\n"), id=pl.int_range(pl.len()))
    )
    writer.properties(first, sense_keys(wordnet, table.height))
    for kind, pairs in wordnet.links.items():
        starts, ends = np.array(pairs, int).reshape(-1, 2).T + first
        writer.edges(kind, starts, ends, [pl.Series("kind", listed.link_names)] if kind == RELATED else [])
    return first


def sense_keys(wordnet: WordNet, senses: int) -> pl.Series:
    keys = defaultdict(list)
    for sense in wordnet.senses:
        keys[sense.synset].append(sense.key)
    return (
        pl.Series(["\n".join(keys[sense]) or None for sense in range(senses)], dtype=pl.String)
        .str.split("\n")
        .alias("keys")
    )


def describe_senses(
    writer: Writer,
    first: int,
    dictionary: Dictionary,
    definitions: Sequence[str],
    vectors: np.ndarray,
) -> None:
    """Add the senses' vectors, marks and deviations, and the cues to parts of speech."""
    index = dictionary.index
    marks = (flag(name, index.marks & mark.value > 0) for name, mark in MARK_PROPERTIES.items())
    writer.properties(first, vector_column("vector", vectors), *marks)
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
