"""Which pairs of words get an edge that belongs to no layer, and with what share."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.wordnet.database import LINKS, Synset, WordNet, WordSense
from ndsm.core.wordnet.dictionary import Dictionary
from ndsm_loader.layers.associations import read_glosses, word_finder, wordnet_edges
from ndsm_loader.layers.compounds import Compound, collocations, compound_edges, listed_compounds
from ndsm_loader.layers.sense_index import sense_index

ENTRIES = ["doctor", "mend,doctor", "break", "day break", "day light", "daylight", "light ton", "Dayton"]
WORDNET = WordNet(
    [Synset(0, 3, entry.split(","), "a thing", []) for entry in ENTRIES],
    [
        WordSense(word.lower(), number, 1, 80 if entry == "doctor" else 0)
        for number, entry in enumerate(ENTRIES)
        for word in entry.split(",")
    ],
    {kind: [] for kind in LINKS.values()} | {"ANTONYM": [(1, 2), (2, 1)]},
    [{}] * 4,
    "",
)
DICTIONARY = Dictionary(sense_index(WORDNET))
LEXICON = Lexicon(Normaliser("en"), ["doctor", "mend", "break", "day", "light", "ton"], [1e-5] * 6)


def test_compounds_are_open_or_closed_and_a_name_is_not_split():
    found = {own.phrase: own.evidence for own in listed_compounds(WORDNET, DICTIONARY, word_finder(LEXICON))}
    assert (found["day break"], found["daylight"], found["daybreak"]) == (1, 1, 0.3) and "dayton" not in found


def test_the_opposite_of_a_rare_sense_draws_little():
    edges = dict(wordnet_edges(WORDNET, DICTIONARY, read_glosses(WORDNET, LEXICON), LEXICON, np.eye(6)))
    assert edges["antonym"].toarray()[:2, 2] == pytest.approx([0.1, 1], abs=1e-3)
    assert edges["link"][0, 1] == 1


def test_a_phrase_is_repeated_and_beats_chance():
    counts = np.zeros((6, 6), np.int32)
    counts[0, 1], counts[1, 0], counts[2, 2], counts[4, 5] = 15, 1, 9, 1000
    assert dict(collocations(csr_array(counts)).todok().items()) == {(0, 1): 0.5}


def test_an_edge_runs_each_way_with_its_best_phrase_and_favours_a_word_with_few_compounds():
    found = [
        Compound(0, 1, 0.3, "ab"),
        Compound(0, 1, 1, "a b"),
        *(Compound(2, other, 1, "c") for other in (0, 3, 4, 5)),
    ]
    shares, phrases = compound_edges(found, np.full(6, 1e-5))
    assert shares.toarray()[:2, :3] == pytest.approx(np.array([[0, 2 / 3, 1 / 3], [1, 0, 0]]))
    assert phrases.to_list()[:3] == ["a b", "c", "a b"]
