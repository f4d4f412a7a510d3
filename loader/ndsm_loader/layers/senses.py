"""Adds WordNet's senses to a store: their nodes and links, their dictionary and their profiles."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from scipy.sparse import csr_array

from ndsm_loader.layers.sense_index import sense_index, with_cues
from ndsm_loader.layers.sense_vectors import Glosses, gloss_vectors, link_matrix, sense_vectors
from ndsm_loader.layers.writer import StoreWriter
from ndsm_loader.measures.nearest import unit
from ndsm_loader.progress import stage
from ndsm_loader.store.manifest import Manifest
from ndsm_loader.store.schema import Key
from ndsm_loader.store.senses import CATEGORIES, PROFILES_A_RECORD, SENSE_POS, Mark, SenseIndex, profile_type
from ndsm_loader.text.lexicon import Lexicon
from ndsm_loader.wordnet.database import POS_LETTERS, VERSION, WordNet, read_wordnet, wordnet_folder
from ndsm_loader.wordnet.dictionary import Dictionary

WALK = {"HYPERNYM": 0.7, "INSTANCE_OF": 0.7, "VERB_GROUP": 0.85, "SEE_ALSO": 0.7}
SIMILAR_STEP, WALK_STEPS = 0.8, 3
"""What each step of a walk up the taxonomy keeps. An adjective steps to the head of its cluster."""
DEVIATION_STEP = 0.7
_DEVIATION = re.compile(r"(?:an? )?(?:abnormally|excessively|unusually) (\w+)")
TRUSTED_SHARE = 0.8


def store_senses(
    writer: StoreWriter, lexicon: Lexicon, spaces: Sequence[np.ndarray], manifest: Manifest
) -> tuple[WordNet, Dictionary, np.ndarray]:
    """`spaces` are the vector layers. Each has an equal say in the senses' vectors.

    Returns what the words' links are made from: WordNet, its dictionary, and the words' joint unit vectors.
    """
    folder = wordnet_folder()
    with stage("Adding the senses"):
        wordnet = read_wordnet(folder)
        words = unit(np.hstack([unit(space.astype(np.float32)) for space in spaces]))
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
        starts = range(0, len(profiles), PROFILES_A_RECORD)
        writer.records(
            Key.SENSES, enumerate(profiles[start : start + PROFILES_A_RECORD].tobytes() for start in starts)
        )
    manifest.senses = _summary(wordnet, index, vectors.shape[1])
    if manifest.senses["with_vectors"] < TRUSTED_SHARE * len(wordnet.synsets):
        manifest.notes.append(
            f"Only {manifest.senses['with_vectors']:,} of WordNet's {len(wordnet.synsets):,} senses have a vector, "
            "as the network lacks the words that define the others."
        )
    return wordnet, dictionary, words


def _summary(wordnet: WordNet, index: SenseIndex, dimensions: int) -> dict[str, Any]:
    return {
        "source": f"WordNet {VERSION}",
        "senses": len(wordnet.synsets),
        "with_vectors": int((index.marks[: len(wordnet.synsets)] & Mark.NO_VECTOR.value == 0).sum()),
        "entries": len({sense.word for sense in wordnet.senses}),
        "dimensions": dimensions,
        "notice": wordnet.notice,
    }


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
        if (found := dictionary.candidates(_entry(lexicon.names[word])))
        for sense, prior in zip(found.senses.tolist(), found.priors.tolist(), strict=True)
    ]
    if uses:
        words, senses, priors = map(np.array, zip(*uses, strict=True))
        writer.edges("SENSE", words, senses + first, pl.DataFrame({"weight": priors}))


def _table(matrix: csr_array) -> pl.DataFrame:
    cells = matrix.tocoo()
    return pl.DataFrame({"sense": cells.row, "to": cells.col, "weight": cells.data}).cast(
        {"sense": pl.Int32, "to": pl.Int32}
    )


def _followed(walks: pl.DataFrame, links: pl.DataFrame) -> pl.DataFrame:
    """Each walk, one link longer."""
    joined = walks.join(links, left_on="to", right_on="sense", suffix="_next")
    return joined.select("sense", to="to_next", weight=pl.col("weight") * pl.col("weight_next"))


def _strongest(walks: pl.DataFrame, most: int) -> pl.DataFrame:
    """Each sense's `most` strongest ends, with their `place` among them."""
    best = walks.group_by("sense", "to").max().sort("sense", -pl.col("weight"), "to")
    return best.with_columns(place=pl.int_range(pl.len()).over("sense")).filter(pl.col("place") < most)


def _deviations(wordnet: WordNet, dictionary: Dictionary) -> pl.DataFrame:
    """Links from each sense that is defined as a deviation to its adjective, as from "abnormally low ..." to low."""
    links = []
    for sense, synset in enumerate(wordnet.synsets):
        if (match := _DEVIATION.match(synset.definition)) and (found := dictionary.candidates(match[1])):
            odds = found.priors * (dictionary.index.pos[found.senses] == SENSE_POS.index("adjective"))
            links += [(sense, int(found.senses[odds.argmax()]), DEVIATION_STEP)] if odds.any() else []
    return pl.DataFrame(links, {"sense": pl.Int32, "to": pl.Int32, "weight": pl.Float32}, orient="row")


def _profiles(wordnet: WordNet, vectors: np.ndarray, dictionary: Dictionary) -> np.ndarray:
    profiles = np.zeros(len(vectors), profile_type(vectors.shape[1]))
    largest = np.maximum(vectors.max(axis=1), -vectors.min(axis=1))
    vectors *= (127 / np.maximum(largest, 1e-9))[:, None]
    profiles["vector"] = np.rint(vectors, out=vectors)
    antonyms = link_matrix(wordnet, {"ANTONYM": 1})
    similar = _table(link_matrix(wordnet, {"SIMILAR_TO": SIMILAR_STEP}))
    is_head = pl.Series(np.diff(antonyms.indptr) > 0)
    links = pl.concat(
        [
            _table(link_matrix(wordnet, WALK)),
            similar.filter(~is_head.gather(similar["sense"])),
            _deviations(wordnet, dictionary),
        ]
    )
    everyone = np.arange(len(vectors), dtype=np.int32)
    walks = [pl.DataFrame({"sense": everyone, "to": everyone, "weight": np.ones(len(vectors), np.float32)})]
    for _ in range(WALK_STEPS):
        walks.append(_followed(walks[-1], links).group_by("sense", "to").max())
    reached = pl.concat(walks)
    for name, ends in (("reached", reached), ("opposed", _followed(reached, _table(antonyms)))):
        kept = _strongest(ends, profiles[name].shape[1])
        cells = kept["sense"].to_numpy(), kept["place"].to_numpy()
        profiles[name][cells] = kept["to"].to_numpy()
        profiles[f"{name}_weight"][cells] = np.rint(255 * kept["weight"].to_numpy())
    return profiles
