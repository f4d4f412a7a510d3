"""Adds WordNet's senses to a store: their nodes and links, their dictionary and their profiles."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from ndsm.core.measures.nearest import unit
from ndsm.core.progress import stage
from ndsm.core.store.schema import Key
from ndsm.core.store.senses import (
    CATEGORIES,
    PROFILES_PER_RECORD,
    SENSE_POS,
    Mark,
    profile_type,
)
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.threads import blocks
from ndsm.core.wordnet.database import POS_LETTERS, VERSION, WordNet, read_wordnet, wordnet_folder
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.layers.draft import Draft
from ndsm_loader.layers.sense_index import sense_index, with_cues
from ndsm_loader.layers.sense_vectors import Glosses, gloss_vectors, link_matrix, sense_vectors
from ndsm_loader.layers.writer import StoreWriter

STEP_WEIGHTS = {"HYPERNYM": 0.7, "INSTANCE_OF": 0.7, "VERB_GROUP": 0.85, "SEE_ALSO": 0.7}
SIMILAR_STEP, WALK_STEPS = 0.8, 3
"""Each step of a walk up the taxonomy keeps this share of its weight. An adjective steps to its cluster's head."""
_LINK_COLUMNS = {"sense": pl.Int32, "to": pl.Int32, "weight": pl.Float32}
_DEVIATION = re.compile(r"(?:an? )?(?:abnormally|excessively|unusually) (\w+)")
MIN_SHARE_WITH_VECTORS = 0.8
"""A build warns if fewer of WordNet's senses have a vector."""


def store_senses(draft: Draft) -> tuple[WordNet, Dictionary, np.ndarray]:
    """Add the senses. Each of the draft's vector layers has an equal say in their vectors.

    Returns what the edges between words are made from: WordNet, its dictionary, and the words' joint unit vectors.
    """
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
        _store_nodes(writer, wordnet, [lexicon.names[word] for word in others.values()], dictionary, lexicon)
        writer.arrays(Key.SENSES, **index.pack())
        profiles = _profiles(
            wordnet, np.vstack([vectors, gloss_vectors(wordnet, glosses, vectors)]), dictionary
        )
        records = (profiles[block].tobytes() for block in blocks(len(profiles), PROFILES_PER_RECORD))
        writer.records(Key.SENSES, enumerate(records))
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
    return wordnet, dictionary, words


def _unlisted(wordnet: WordNet, lexicon: Lexicon, present: np.ndarray) -> dict[str, int]:
    """The network's content words that WordNet lacks, as entries, with their ids."""
    listed = {sense.word for sense in wordnet.senses}
    entries: dict[str, int] = {}
    for word in np.flatnonzero(present & ~lexicon.stop & ~lexicon.negation).tolist():
        if (entry := _entry(lexicon.names[word])) not in listed:
            entries.setdefault(entry, word)
    return entries


def _entry(word: str) -> str:
    return word.lower().replace("_", " ")


def _store_nodes(
    writer: StoreWriter, wordnet: WordNet, others: Sequence[str], dictionary: Dictionary, lexicon: Lexicon
) -> None:
    """`others` are the network's words that WordNet lacks. Each has one sense, with no definition."""
    numbers = {(sense.word, sense.synset): sense.number for sense in wordnet.senses}
    keys = defaultdict(list)
    for sense in wordnet.senses:
        keys[sense.synset].append(sense.key)
    nodes = [
        (
            f"{head.replace(' ', '_')}.{POS_LETTERS[synset.pos]}.{numbers[head, number]:02}",
            SENSE_POS[synset.pos],
            CATEGORIES[synset.category],
            synset.definition,
            "\n".join(synset.words),
            "\n".join(keys[number]),
        )
        for number, synset in enumerate(wordnet.synsets)
        for head in [synset.words[0].lower()]
    ] + [(word, None, None, None, word, None) for word in others]
    table = pl.DataFrame(nodes, ["name", "pos", "category", "definition", "words", "keys"], orient="row")
    first = writer.nodes(
        "Sense", table.with_columns(pl.col("words", "keys").str.split("\n"), id=pl.int_range(pl.len()))
    )
    for kind, pairs in wordnet.links.items():
        writer.edges(kind, *(np.array(pairs).T + first))
    uses = [
        (word, sense, round(prior, 3))
        for word in np.flatnonzero(~lexicon.stop).tolist()
        if (candidates := dictionary.candidates(_entry(lexicon.names[word])))
        for sense, prior in zip(candidates.senses.tolist(), candidates.priors.tolist(), strict=True)
    ]
    if uses:
        words, senses, priors = map(np.array, zip(*uses, strict=True))
        writer.edges("SENSE", words, senses + first, pl.DataFrame({"weight": priors}))


def _links(wordnet: WordNet, weights: Mapping[str, float]) -> pl.DataFrame:
    """`link_matrix`, as a table."""
    cells = link_matrix(wordnet, weights).tocoo()
    return pl.DataFrame([cells.row, cells.col, cells.data], _LINK_COLUMNS, orient="col")


def _followed(walks: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Each walk, one link longer."""
    joined = walks.join(links, left_on="to", right_on="sense", suffix="_next")
    return joined.select("sense", to="to_next", weight=pl.col("weight") * pl.col("weight_next"))


def _deviations(wordnet: WordNet, dictionary: Dictionary) -> pl.DataFrame:
    """A sense that is defined as "abnormally low ..." links to the adjective low, as if that were its hypernym."""
    links = []
    for sense, synset in enumerate(wordnet.synsets):
        if (match := _DEVIATION.match(synset.definition)) and (candidates := dictionary.candidates(match[1])):
            priors = candidates.priors * (
                dictionary.index.pos[candidates.senses] == SENSE_POS.index("adjective")
            )
            links += (
                [(sense, int(candidates.senses[priors.argmax()]), STEP_WEIGHTS["HYPERNYM"])]
                if priors.any()
                else []
            )
    return pl.DataFrame(links, _LINK_COLUMNS, orient="row")


def _profiles(wordnet: WordNet, vectors: np.ndarray, dictionary: Dictionary) -> np.ndarray:
    profiles = np.zeros(len(vectors), profile_type(vectors.shape[1]))
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    vectors *= (127 / np.maximum(largest, 1e-9))[:, None]
    profiles["vector"] = np.rint(vectors, out=vectors)
    antonyms = _links(wordnet, {"ANTONYM": 1})
    to_heads = _links(wordnet, {"SIMILAR_TO": SIMILAR_STEP}).join(antonyms, "sense", "anti")
    links = pl.concat([_links(wordnet, STEP_WEIGHTS), to_heads, _deviations(wordnet, dictionary)])
    everyone = np.arange(len(vectors))
    walks = [pl.DataFrame([everyone, everyone, np.ones(len(vectors))], _LINK_COLUMNS, orient="col")]
    for _ in range(WALK_STEPS):
        walks.append(_followed(walks[-1], links).group_by("sense", "to").max())
    reached = pl.concat(walks)
    for name, ends in (("reached", reached), ("opposed", _followed(reached, antonyms))):
        best = ends.group_by("sense", "to").max().sort("sense", -pl.col("weight"), "to")
        best = best.with_columns(rank=pl.int_range(pl.len()).over("sense"))
        senses, targets, weights, ranks = map(
            np.asarray, best.filter(pl.col("rank") < profiles[name].shape[1])
        )
        profiles[name][senses, ranks] = targets
        profiles[f"{name}_weight"][senses, ranks] = np.rint(255 * weights)
    return profiles
