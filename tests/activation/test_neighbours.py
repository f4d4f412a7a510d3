"""The neighbours of sums, and of texts that the encoder cannot read."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from samples import cloud, run

VECTORS = {word: np.array(vector) / 2 for word, vector in cloud().items()}


@given(st.lists(st.sampled_from(sorted(VECTORS)), min_size=3, max_size=3, unique=True))
def test_a_sum_ranks_every_other_word_by_its_cosine(cloud, words):
    a, b, c = words
    total = VECTORS[a] - VECTORS[b] + VECTORS[c]
    cosines = {
        word: vector @ total / np.linalg.norm(total) for word, vector in VECTORS.items() if word not in words
    }
    for found in (cloud.neighbours(f"{a} - {b} + {c}", 5), cloud.neighbours(f"{a} {c}", 5, minus=b)):
        assert dict(found) == pytest.approx({word: cosines[word] for word in found.words}, abs=1e-6)
        assert [weight for _, weight in found] == pytest.approx(sorted(cosines.values())[:-6:-1], abs=1e-6)


@pytest.mark.parametrize(
    "arguments",
    [
        ["king - man + woman"],
        ["king -man +woman"],
        ["woman+king − man"],
        ["the king – a man + a woman"],
        ["king", "-", "man", "+", "woman"],
        ["king woman", "--minus", "man"],
    ],
)
def test_ways_to_write_a_sum(english, arguments):
    out = run("neighbours", *arguments, "--top", 1, network=english).out
    assert "(encoder, vector arithmetic)" in out and out.split()[-2] == "queen"


@pytest.mark.parametrize(
    ("text", "noted"),
    [
        ("well-known", False),
        ("king – queen", False),
        ("-5 degrees", False),
        ("C++ code", False),
        ("the food - as ever - was good", True),
        ("wait - no", True),
        ("1990 - 1995", True),
        ("king-man+woman", True),
    ],
)
def test_a_hyphen_or_a_dash_is_not_a_minus(english, text, noted):
    found = english.neighbours(text)
    assert (found.terms, "punctuation" in found.note) == ((), noted)


def test_activate_says_that_it_does_not_subtract(english):
    assert "punctuation" in english.activate("king - man + woman").note


def test_a_sum_with_no_answer_says_why(english, story):
    unknown, empty = english.neighbours(["king - qzx + woman", "king - king"]).values()
    assert (len(unknown), unknown.unknown, "lacks qzx" in unknown.note) == (0, ["qzx"], True)
    assert (len(empty), empty.note) == (0, "the terms cancel out")
    with pytest.raises(InputError, match="has no vectors"):
        story.neighbours("dog", minus="cat", layer="association")


def test_a_sum_hides_offensive_words(toy):
    found = toy.neighbours("dog - car", 1)
    assert (found.words, toy.neighbours("cat - car", 2).hidden) == (["cat"], 1)


def test_only_readable_text_gets_a_guess(english):
    lost, guessed = english.neighbours(["แมว", "doggo"], layer="encoder").values()
    assert (len(lost), "the encoder cannot read แมว" in lost.note) == (0, True)
    assert "dog" in guessed.words and "a guess" in guessed.note


def test_senses_are_the_default_for_all_but_a_plain_word(english):
    found = english.neighbours(["dog", "river bank", "aardwolf", "book/v"])
    assert [(near.scheme, len(near), near.unknown, near.note) for near in found.values()] == [
        (scheme, 10, [], "") for scheme in (None, "senses", "senses", "senses")
    ]
    assert "reserve" in found["book/v"].words
    assert english.neighbours("river bank", layer="encoder").scheme is None
    assert [english.activate("river bank", **given).scheme for given in ({}, {"layer": "encoder"})] == [
        "senses",
        "union",
    ]


def test_senses_hide_offensive_words_and_still_give_enough(english):
    shown, every = (english.neighbours("black man", 20, show_offensive=flag) for flag in (False, True))
    assert (len(shown), len(every), every.hidden) == (20, 20, 0)
    assert shown.hidden and "negro" in set(every.words) - set(shown.words)


def test_the_query_of_senses_runs_and_a_network_without_them_refuses(english, toy):
    cypher = english.cypher("senses", "river bank")
    assert english.query(cypher.query, **cypher.parameters).activations[0] == [
        english.activate("river bank").words
    ]
    with pytest.raises(InputError, match="word senses"):
        toy.activate("cat", scheme="senses")
