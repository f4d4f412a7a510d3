"""Word senses: their nodes, how a text chooses among them, and what they activate."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.reading.disambiguation import TEMPERATURE, disambiguate
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import mention_finder
from samples import run

WORDS = "the a river bank money hot dog we sat on book table red tape not qzx plant".split()
TEXTS = st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join)


def test_senses_are_nodes_with_definitions_and_typed_links(english):
    (row,) = english.query(
        """MATCH (:Word {name: 'dog'})-[use:SENSE]->(sense:Sense {name: 'dog.n.01'})-[:HYPERNYM]->(kind)
        RETURN sense.pos AS pos, sense.category AS category, sense.definition AS definition,
               use.weight AS weight, collect(kind.name) AS kinds"""
    ).itertuples()
    assert (row.pos, row.category, sorted(row.kinds)) == (
        "noun",
        "noun.animal",
        ["canine.n.02", "domestic_animal.n.01"],
    )
    assert row.definition.startswith("a member of the genus Canis") and 0.5 < row.weight < 1
    summary = english.info().manifest["senses"]
    assert (summary["senses"], summary["entries"]) == (117_791, 147_478)
    assert "Copyright 2011 by Princeton University" in summary["notice"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("bank.n.01", "bank.n.01"),
        ("bank.n.02", "depository_financial_institution.n.01"),
        ("bank%1:14:00::", "depository_financial_institution.n.01"),
        ("huge.s.01", "huge.a.01"),
        ("st._louis.n.01", "saint_louis.n.02"),
    ],
)
def test_a_name_or_a_key_is_that_one_sense(english, typed, name):
    assert english.senses(typed)["name"] == [name]


def test_a_named_sense_is_compared_alone(english):
    slope, lender = (english.compare(name, "shore").score for name in ("bank.n.01", "bank.n.02"))
    assert slope > lender + 0.2


def test_a_name_of_no_sense_has_no_answer(english, story):
    assert english.compare("bank.n.99", "shore").score is None
    assert english.neighbours("bank.n.99").words == story.neighbours("dog.n.01").words == []


@pytest.mark.parametrize(
    ("word", "text", "defined"),
    [
        ("bank", "we sat on the river bank", "sloping land"),
        ("bank", "the bank raised its interest rates", "financial institution"),
        ("plant", "water the plants in the garden", "living organism"),
        ("plant", "workers at the car plant went on strike", "industrial labor"),
        ("book/v", "the police booked him for speeding", "record a charge"),
    ],
)
def test_the_text_chooses_the_sense(english, word, text, defined):
    found = run("senses", word, "--in", text, "--json", network=english).json()
    assert defined in found["sense"] and defined in found["rows"][0]["definition"]
    assert sum(row["probability"] for row in found["rows"]) == pytest.approx(1, abs=1e-4)


def test_a_word_can_be_asked_for_by_part_of_speech(english):
    assert {row["pos"] for row in english.senses("book/v")} == {"verb"}
    verb, noun = english.score([("book/v", "reserve/v"), ("book/n", "reserve/v")]).score
    assert verb > noun + 0.2
    assert (
        "reserve" in english.neighbours("book/v").words
        and "reserve" not in english.neighbours("book/n").words
    )
    missing = english.compare("table/r", "chair")
    assert missing.score is None and "no sense for table" in missing.note


@pytest.mark.parametrize(
    "text", ["goldfish", "toothbrushes", "kick the bucket", "Kicked the buckets", "ad hoc"]
)
def test_wordnets_words_and_phrases_are_readable(english, text):
    (row,) = english.score([(text, "thing")], model="network").itertuples()
    assert 0 <= row.score < 1 and (row.unknown, row.note) == ("", "")
    assert len(english.neighbours(text)) == 10 and not english.read(text).unknown


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("river bank", "riverside", "banking"),
        ("hot dog", "frankfurter", "animal"),
        ("red tape", "bureaucratic procedure", "colour"),
        ("kick the bucket", "die", "ball"),
    ],
)
def test_a_phrase_activates_its_own_sense(english, text, right, wrong):
    for found in (english.neighbours(text, 20), english.activate(text)):
        assert right in found.words[:3] and wrong not in found.words[:3] and len(found) == 20


def test_slurs_are_hidden_though_the_network_lacks_them(english):
    hidden, shown = (english.neighbours("white man", 30, show_offensive=show) for show in (False, True))
    assert hidden.hidden and "honky" in shown.words and "honky" not in hidden.words


def test_similarity_is_apart_from_relatedness(english):
    tea, cup = (english.compare("coffee", word) for word in ("tea", "cup"))
    assert tea.similarity > cup.similarity and cup.relatedness > cup.similarity + 0.1
    assert english.compare("coffee", "cup", model="similarity").score == cup.similarity


def test_a_network_without_senses_says_how_to_get_them(story):
    for ask in (
        lambda: story.compare("dog", "cat", model="similarity"),
        lambda: story.senses("dog", context="a dog"),
    ):
        with pytest.raises(InputError, match="senses=True"):
            ask()


@given(st.lists(TEXTS, min_size=1, max_size=4))
def test_a_batch_equals_the_formula_word_by_word(english, texts):
    batch, inventory = disambiguate(english.graph, texts), inventory_of(english.graph)
    for row, text in enumerate(texts):
        words = mention_finder(english.graph)(text).words
        vectors = [inventory.vectors(word.candidates.senses) for word in words]
        priors = [
            w.candidates.priors * np.take(w.pos_weights, inventory.index.pos[w.candidates.senses])
            for w in words
        ]
        means = [
            w.weight * (p @ v) / np.linalg.norm(p @ v) for w, p, v in zip(words, priors, vectors, strict=True)
        ]
        for place, (number, word) in enumerate(batch.mentions(row)[: len(words)]):
            others = sum(means) - means[place]
            odds = priors[place] * np.exp(
                vectors[place] @ others / (np.linalg.norm(others) + 1e-9) / TEMPERATURE
            )
            expected = dict(zip(word.candidates.senses.tolist(), odds / odds.sum(), strict=True))
            assert dict(batch.ranked(number)) == pytest.approx(expected, abs=1e-3)


def test_a_bare_word_after_an_article_is_no_verb(english):
    assert english.senses("dog", context="a dog chases the car")[0]["pos"] == "noun"
    assert english.senses("dog", context="they dog the car")[0]["pos"] == "verb"


def test_only_plain_antonyms_are_called_opposed(english):
    assert 'one has "boy" and the other "girl", its opposite' in str(english.compare("boy", "girl"))
    assert "opposite" not in str(english.compare("child", "boy"))


def test_two_senses_of_one_word_are_not_opposites(english):
    assert english.relate("bank.n.01", "bank.n.02").relation not in ("antonym", "synonym")


def test_a_numbered_clause_is_no_sense(english):
    assert "no sense for 2.a.10" not in english.compare("see section 2.a.10", "see the section").note


def test_two_numbers_are_not_called_synonyms(english):
    assert "synonyms" not in str(english.compare("17", "71"))


def test_every_word_of_a_text_gets_its_sense(english):
    text = "The pilot landed the plane on the bank of the river near a qzx"
    rows = {row["word"]: row for row in run("senses", "--in", text, "--json", network=english).json()["rows"]}
    assert list(rows)[:5] == ["pilot", "landed", "plane", "bank", "river"]
    assert [rows[word]["name"] for word in ("plane", "bank")] == ["airplane.n.01", "bank.n.01"]
    assert rows["qzx"]["name"] is None and "no sense" in rows["qzx"]["note"]


@given(text=TEXTS)
def test_a_sense_that_is_less_likely_than_not_is_in_doubt(english, text):
    for row in english.senses(context=text or "the"):
        assert (row["probability"] or 0) >= 0.5 or row["note"]


def test_a_name_is_not_surely_an_animal(english):
    assert "a name" in english.senses(context="Yesterday Tom bought a new car")[1]["note"]


def test_senses_need_a_word_or_a_text(english, story):
    with pytest.raises(InputError, match="Give a word"):
        english.senses()
    with pytest.raises(InputError, match="senses"):
        story.senses(context="the dog eats")
