"""Adds the senses to a network of another language than English, and a layer made from them.

The senses' vectors are those of the English starter. A word of the language is a mix of its senses.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm.core.encoder.languages import encoder_for
from ndsm.core.encoder.words import encode_lexicon
from ndsm.core.io.files import cache_folder
from ndsm.core.measures.availability import as_shares
from ndsm.core.measures.nearest import to_unit, unit
from ndsm.core.messages import first_few
from ndsm.core.progress import stage
from ndsm.core.store.cache import Cache, Table
from ndsm.core.store.codecs import in_bytes
from ndsm.core.store.senses import Mark, SenseIndex, entry_of
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm.core.wordnet.interlingual import synset_numbers
from ndsm.core.wordnet.own_entries import OwnEntries
from ndsm.reading.disambiguation import weigh_in_context
from ndsm.reading.grammar import grammar_of
from ndsm_loader.config import Recipe
from ndsm_loader.layers import associations
from ndsm_loader.layers.concepts import ListedSenses
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.own_words import OwnWords
from ndsm_loader.layers.placing import Placement, placements
from ndsm_loader.layers.sense_index import sense_index, translated_cues
from ndsm_loader.layers.sense_vectors import Glosses, gloss_vectors, sense_vectors
from ndsm_loader.layers.senses import StoredSenses, listed_senses, write_senses
from ndsm_loader.layers.writer import vector_column
from ndsm_loader.sources.common_words import general_lexicon

ENGLISH_WORDS = Recipe.words


class English(NamedTuple):
    """WordNet, the commonest words of English, their unit vectors, and the probability of each one's senses."""

    wordnet: WordNet
    lexicon: Lexicon
    vectors: np.ndarray
    senses: csr_array

    @classmethod
    def of(cls, wordnet: WordNet) -> "English":
        """The vectors are kept for the next build, in any language."""
        encoder, lexicon = encoder_for("en"), general_lexicon(Normaliser("en"), ENGLISH_WORDS)

        def encode() -> Table:
            with stage("Encoding the English words, once", len(lexicon)) as advance:
                return {"rows": unit(encode_lexicon(encoder, lexicon, advance)[0])}

        cache = Cache(cache_folder() / "english", (encoder.source["sha256"], lexicon.names))
        senses, _ = associations.word_senses(Dictionary(sense_index(wordnet)), lexicon, len(wordnet.synsets))
        return cls(wordnet, lexicon, cache.table("vectors", encode)["rows"], senses)


class Vectors(NamedTuple):
    """Unit vectors for the listed senses and then the `placed` words' own, and for the network's words."""

    senses: np.ndarray
    glosses: np.ndarray
    placed: list[Placement]
    layer: np.ndarray
    """The wordnet's words, in the senses' space."""
    as_english: np.ndarray
    """Those and the placed words, in the English encoder's space."""


def store_translated_senses(draft: Draft) -> StoredSenses:
    listed = listed_senses(draft)
    wordnet, english = listed.wordnet, English.of(_with_texts(listed, concepts=False))
    with stage("Adding the senses"):
        own, shown = _own_words(draft, listed)
        draft.lexicon = lexicon = own.with_english_function_words()
        uses, concepts = own.uses + listed.uses, {use.entry for use in listed.uses}
        in_english = [
            sense for sense in wordnet.senses if not (own.has(sense.word) or sense.word in concepts)
        ]
        index_with = partial(sense_index, replace(wordnet, senses=in_english), own=uses, is_translated=True)
        dictionary = Dictionary(index_with())
        own.add_forms(dictionary, lexicon)
        entries = OwnEntries(lexicon, dictionary)
        means = _mixes(
            dictionary,
            [[entries.of_words[word]] if word in entries.of_words else [] for word in range(len(lexicon))],
        )
        vectors = _vectors(listed, english, entries, means, draft.spaces)

        names = [lexicon.names[placement.word] for placement in vectors.placed]
        cues = translated_cues(wordnet, english.lexicon, lexicon.normaliser)
        index = replace(
            index_with(list(map(entry_of, names))), irregular=dictionary.index.irregular, cues=cues
        )
        index.marks[np.setdiff1d(range(listed.everyday), list(own.words))] |= Mark.ENGLISH.value
        index.marks[~vectors.senses.any(axis=1)] |= Mark.NO_VECTOR.value
        heads = _heads(vectors.placed, dictionary, index, vectors.senses)
        stored = write_senses(draft, listed, index, names, vectors.senses, vectors.as_english)
        _store_translations(draft, stored.first_node, listed, shown, vectors.placed, heads)
        draft.writer.properties(stored.first_node, vector_column("gloss", in_bytes(vectors.glosses)))
        draft.manifest.senses = {**(draft.manifest.senses or {}), "translated": len(own.words)}
        glosses = associations.read_glosses(english.wordnet, english.lexicon)
        translated = glosses.translated(associations.translations(english.senses, means, lexicon))
    draft.add_vector_layer("wordnet", vectors.layer)
    return stored._replace(wordnet=shown, translated=translated)


def _vectors(
    listed: ListedSenses,
    english: English,
    entries: OwnEntries,
    means: csr_array,
    spaces: dict[str, np.ndarray],
) -> Vectors:
    """`means` has each word's share of each sense. An ontology's concepts are defined in the language's own words."""
    glosses = Glosses.of(english.wordnet, english.lexicon, english.vectors)
    of_senses = to_unit(
        to_unit(glosses.names @ english.vectors) + to_unit(glosses.definitions @ english.vectors)
    )
    words = to_unit(means @ of_senses)
    placed = placements(entries, words, spaces)
    mixes = _mixes(entries.dictionary, [placement.entries for placement in placed])
    words[[placement.word for placement in placed]] = to_unit(mixes @ of_senses)
    of_concepts = Glosses.of(_with_texts(listed, concepts=True), entries.lexicon, words)
    senses = sense_vectors(
        listed.wordnet, glosses.beside(of_concepts), np.vstack([english.vectors, words]), ()
    )
    topical = to_unit(glosses.names @ gloss_vectors(listed.wordnet, glosses, senses))
    layer = to_unit(to_unit(means @ senses) + to_unit(means @ topical))
    senses, topical = (np.vstack([rows, to_unit(mixes @ rows)]) for rows in (senses, topical))
    return Vectors(senses, topical, placed, layer, words)


def _own_words(draft: Draft, listed: ListedSenses) -> tuple[OwnWords, WordNet]:
    """The wordnets' words, and the listed senses with only the words and definitions that are in the language."""
    numbers, given = synset_numbers(listed.wordnet), draft.given
    listing = [(numbers[synset], own) for synset, own in given.words.items() if synset in numbers]
    if lost := [own[0] for synset, own in given.words.items() if synset not in numbers]:
        draft.manifest.notes.append(
            f"WordNet 3.1 no longer has a sense of these words: {first_few(lost, 3)}."
        )
    by_digits = defaultdict(list)
    for word, digits in grammar_of(draft.recipe.language).numbers.items():  # Few wordnets have the numbers.
        by_digits[digits].append(word)
    firsts = (sense for sense in listed.wordnet.senses if sense.number == 1 and sense.word in by_digits)
    words: dict[int, list[str]] = {}
    for number, own in sorted([*listing, *((sense.synset, by_digits[sense.word]) for sense in firsts)]):
        words[number] = list(dict.fromkeys(words.get(number, []) + own))
    own_words = OwnWords(listed.wordnet, words, draft.lexicon)
    definitions = {numbers[synset]: text for synset, text in given.definitions.items() if synset in numbers}
    synsets = list(_with_texts(listed, concepts=True).synsets)
    for number in words.keys() | definitions.keys():
        synsets[number] = synsets[number]._replace(
            words=own_words.synonyms(number), definition=definitions.get(number, "")
        )
    return own_words, replace(listed.wordnet, synsets=synsets)


def _with_texts(listed: ListedSenses, concepts: bool) -> WordNet:
    """The listed senses, with the words, definitions and examples of only the concepts, or of only WordNet's own."""
    synsets = [
        synset
        if (number >= listed.everyday) == concepts
        else synset._replace(words=[], definition="", examples=[])
        for number, synset in enumerate(listed.wordnet.synsets)
    ]
    return replace(listed.wordnet, synsets=synsets)


def _mixes(dictionary: Dictionary, mixes: Sequence[Sequence[str]]) -> csr_array:
    """For each mix of entries, the share of each sense."""
    cells = [
        (row, sense, prior)
        for row, mix in enumerate(mixes)
        for entry in mix
        if (candidates := dictionary.candidates(entry))
        for sense, prior in zip(candidates.senses.tolist(), candidates.priors.tolist(), strict=True)
    ]
    table = np.array(cells, [("row", "i4"), ("sense", "i4"), ("weight", "f4")])
    shape = len(mixes), len(dictionary.index.pos)
    return as_shares(csr_array((table["weight"], (table["row"], table["sense"])), shape)).astype(np.float32)


def _heads(
    placed: list[Placement], dictionary: Dictionary, index: SenseIndex, vectors: np.ndarray
) -> dict[int, int]:
    """The sense of each compound's head that fits its modifier. The compound takes that one's class, in `index`."""
    heads = {}
    for sense, placement in enumerate(placed, len(index.pos) - len(placed)):
        if placement.head and (head := dictionary.candidates(placement.head)):
            modifier = _mixes(dictionary, [placement.entries[:-1]])
            context = unit(modifier.data @ vectors[modifier.indices])
            heads[sense] = int(
                head.senses[weigh_in_context(head.priors, vectors[head.senses], context).argmax()]
            )
    for column in (index.pos, index.categories):
        column[list(heads)] = column[list(heads.values())]
    return heads


def _store_translations(
    draft: Draft,
    first: int,
    listed: ListedSenses,
    shown: WordNet,
    placed: list[Placement],
    heads: dict[int, int],
) -> None:
    """A sense shows the language's words and definition where it has them, and then keeps the English ones too."""
    rows = [
        (
            "\n".join(own.words or synset.words),
            own.definition or synset.definition or None,
            "\n".join(synset.words) if own.words and own != synset else None,
            synset.definition if own.definition and own != synset else None,
            None,
        )
        for own, synset in zip(shown.synsets, listed.wordnet.synsets, strict=True)
    ] + [(draft.lexicon.names[placement.word], None, None, None, placement.told) for placement in placed]
    columns = ("words", "definition", "english_words", "english_definition", "placed_by")
    table = pl.DataFrame(rows, dict.fromkeys(columns, pl.String), orient="row")
    draft.writer.properties(first, *table.with_columns(pl.col("words", "english_words").str.split("\n")))
    draft.writer.edges("HYPERNYM", *(np.array([*heads.items()], int).reshape(-1, 2).T + first))
