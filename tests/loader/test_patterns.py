"""Each lexico-syntactic pattern finds the pair in its own example."""

import re

import numpy as np
import polars as pl
import pytest

from ndsm.core.store.schema import PARTS_OF_SPEECH, PATTERN_KINDS
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.corpus import patterns
from ndsm_loader.corpus.shards import tokenise_shard
from ndsm_loader.corpus.streams import Streams
from ndsm_loader.documents.passages import Passage

POS = {
    "dog": "noun",
    "hound": "noun",
    "animal": "noun",
    "hot": "adjective",
    "cold": "adjective",
    "bark": "verb",
}
LEXICON = Lexicon(Normaliser(), list(POS), [0] * 6, {"dogs": 0, "hounds": 1, "animals": 2, "barks": 5})


def found_in(text, folder):
    shard = tokenise_shard([Passage(text, "", opens=True)], LEXICON.normaliser)
    shard.save(folder / "shard")
    forms = shard.forms["form"].sort()
    (stream,) = Streams([folder / "shard"], forms, LEXICON)
    shares = np.eye(len(PARTS_OF_SPEECH))[[PARTS_OF_SPEECH.index(pos) for pos in POS.values()]]
    table = patterns.find_patterns(
        stream, patterns.word_tags(LEXICON, shares), patterns.form_tags(forms, LEXICON)
    )
    rows = table.select(pl.col("kind", "x", "y")).iter_rows()
    return {(PATTERN_KINDS[kind], LEXICON.names[x], LEXICON.names[y]) for kind, x, y in rows}


@pytest.mark.parametrize("index", range(len(patterns.PATTERNS)), ids=[row[1] for row in patterns.PATTERNS])
def test_a_pattern_finds_its_example(index, tmp_path, monkeypatch):
    kind, example, _ = patterns.PATTERNS[index]
    monkeypatch.setattr(patterns, "_COMPILED", patterns._COMPILED[index : index + 1])
    x, y = (LEXICON.read(re.search(rf"\b{mark}:(\w+)", example)[1]).words[0] for mark in "xy")
    assert (kind, x, y) in found_in(re.sub(r"\b[xy]:", "", example), tmp_path)


def test_coordination_and_no_pattern(tmp_path):
    assert found_in("dogs and hounds", tmp_path) == {("coordination", "dog", "hound")}
    assert found_in("hot or cold", tmp_path) == {("alternative", "hot", "cold")}
    assert found_in("the dog barks", tmp_path) == set()
