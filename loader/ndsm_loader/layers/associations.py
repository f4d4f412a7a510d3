"""Edges between words from WordNet: its definitions, its links and its antonyms, weighted as free associates."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from ndsm.core.measures.availability import as_shares, availability, familiarity
from ndsm.core.measures.sif import sif_weight
from ndsm.core.store.senses import SENSE_POS, Mark, entry_of
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm.core.wordnet.database import WordNet
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.layers.draft import rows_of
from ndsm_loader.layers.sense_vectors import flattened, link_matrix

TWO_WAY = (
    *("SIMILAR_TO", "SEE_ALSO", "VERB_GROUP", "ATTRIBUTE", "ENTAILS", "CAUSES"),
    *("PART_OF", "MEMBER_OF", "SUBSTANCE_OF", "RELATED_TO"),
)
WEAK = 0.3
"""A hyponym, a derivation or an example counts this much. Any other link, or a definition, counts 1."""
FUNCTION_WORD_WEIGHT = 0.1
MIN_SHARE = 0.015
"""An edge that carries less than this share of its word's activation is not stored."""
SAMPLED_PAIRS = 5_000


class Glosses(NamedTuple):
    """The content words of each synset's definition and examples, and how often each word follows each other."""

    definitions: csr_array
    examples: csr_array
    adjacent: csr_array

    def translated(self, translations: csr_array) -> csr_array:
        """The definitions, and at a lower weight the examples, in another language's words."""
        return (self.definitions + WEAK * self.examples) @ translations


def word_finder(lexicon: Lexicon) -> Callable[[str], int]:
    """The id of the one word that a token is, or UNKNOWN."""

    @cache
    def word_of(text: str) -> int:
        tokens = lexicon.split(text, guess=False)
        return tokens[0].id if len(tokens) == 1 else UNKNOWN

    return word_of


def read_glosses(wordnet: WordNet, lexicon: Lexicon) -> Glosses:
    word_of, shape = word_finder(lexicon), (len(wordnet.synsets), len(lexicon))
    is_content = np.append(~lexicon.stop & ~lexicon.negation, False)
    bags, adjacent = [], csr_array((len(lexicon),) * 2)
    for texts in (
        (synset.definition for synset in wordnet.synsets),
        (".".join(synset.examples) for synset in wordnet.synsets),
    ):
        owners, words = flattened(
            [list(map(word_of, re.findall(r"[\w']+|[^\s-]", f"{text}."))) for text in texts]
        )
        content = is_content[words]
        bags.append(
            csr_array(
                (sif_weight(lexicon.frequency[words[content]]), (owners[content], words[content])), shape
            )
        )
        pairs = np.flatnonzero(content[:-1] & content[1:])
        adjacent += csr_array((np.ones(len(pairs)), (words[pairs], words[pairs + 1])), adjacent.shape)
    return Glosses(bags[0], bags[1], adjacent)


def word_senses(dictionary: Dictionary, lexicon: Lexicon, synsets: int) -> tuple[csr_array, csr_array]:
    """Two matrices of priors: words by senses, and senses by words. The second leaves out inflected forms.

    A slur links nothing, and a function word has no sense as a noun, as "in" is no inch. Nor does an English
    word in another language's vocabulary.
    """
    index, cells = dictionary.index, []
    for word, spelling in enumerate(lexicon.spellings):
        entry = entry_of(spelling)
        if (candidates := dictionary.candidates(entry)) and not dictionary.is_english(candidates.entries[0]):
            cells += [
                (word, sense, prior, base == entry)
                for sense, prior, base in zip(
                    candidates.senses, candidates.priors, candidates.entries, strict=True
                )
            ]
    table = np.array(cells, [("word", "i4"), ("sense", "i4"), ("prior", "f4"), ("listed", "?")])
    slur = index.marks[table["sense"]] & Mark.OFFENSIVE.value > 0
    homograph = lexicon.stop[table["word"]] & (index.pos[table["sense"]] == SENSE_POS.index("noun"))
    table = table[(table["sense"] < synsets) & ~slur & ~homograph]
    means, named = (
        csr_array((rows["prior"], (rows["word"], rows["sense"])), (len(lexicon), synsets))
        for rows in (table, table[table["listed"]])
    )
    return means, named.T.tocsr()


def translations(english: csr_array, own: csr_array, lexicon: Lexicon) -> csr_array:
    """From each English word to the content word of a lexicon that most often means the same.

    Both matrices have the probability of each sense for each word.
    """
    weights = familiarity(lexicon.frequency) * ~(lexicon.stop | lexicon.negation)
    shared = (english @ own.T).multiply(weights).tocsr()
    rows = np.flatnonzero(shared.sum(axis=1))
    return csr_array((np.ones(len(rows)), (rows, shared.argmax(axis=1)[rows])), shared.shape)


def wordnet_edges(
    wordnet: WordNet, dictionary: Dictionary, glosses: Glosses, lexicon: Lexicon, vectors: np.ndarray
) -> Iterator[tuple[str, csr_array]]:
    """Each kind of edge, with the share that each of a word's edges has. `vectors` are the words', at length 1."""
    means, names = word_senses(dictionary, lexicon, len(wordnet.synsets))

    def weighted(evidence: csr_array) -> csr_array:
        return _as_associates(evidence.tocsr(), lexicon, vectors)

    defined, shown = means @ as_shares(glosses.definitions), means @ as_shares(glosses.examples)
    bags = glosses.definitions + glosses.examples
    direct = weighted(defined + defined.T / 2 + WEAK * (shown + shown.T))
    yield "definition", _pruned(direct + weighted(bags.T @ bags))

    weights = dict.fromkeys(TWO_WAY, 1.0) | dict.fromkeys(("DERIVATION", "PERTAINYM", "HYPERNYM"), WEAK)
    links = link_matrix(wordnet, weights)
    links = links.maximum(links.T).maximum(link_matrix(wordnet, {"HYPERNYM": 1}))
    yield "link", _pruned(weighted((means + means @ links) @ names))

    # Most words have an opposite only in some rare sense, as "doctor" has "break". That must draw little.
    antonyms = link_matrix(wordnet, {"ANTONYM": 1})
    opposed = diags_array(means @ np.sign(antonyms.sum(axis=1)))
    yield "antonym", (opposed @ _pruned(weighted(means @ antonyms @ names))).tocsr()


def _as_associates(evidence: csr_array, lexicon: Lexicon, vectors: np.ndarray) -> csr_array:
    """Shares that favour a word which is available, is near in meaning, and is not linked to everything."""
    cells = evidence.tocoo()
    cues, words = cells.row, cells.col
    cosines = np.concatenate(
        [vectors[row] @ vector for (row, _), vector in zip(rows_of(evidence), vectors, strict=True)]
    )
    first, second = vectors[np.random.default_rng(0).integers(len(vectors), size=(2, SAMPLED_PAIRS))]
    # Encoders differ in the scale of their cosines.
    deviation = max(float(np.vecdot(first, second).std()), 0.01)
    weights = cells.data * availability(lexicon.names, lexicon.frequency, cues, words) * (cues != words)
    weights *= np.exp(cosines.astype(np.float64) / (2 * deviation)) / np.sqrt(evidence.sum(axis=0)[words])
    weights[lexicon.stop[words] & ~lexicon.stop[cues]] *= FUNCTION_WORD_WEIGHT
    return as_shares(csr_array((weights, words, evidence.indptr), evidence.shape))


def _pruned(weights: csr_array) -> csr_array:
    shares = as_shares(weights)
    shares.data[shares.data < MIN_SHARE] = 0
    return as_shares(shares)
