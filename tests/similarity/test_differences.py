"""What tells two texts apart counts, and a paraphrase is not taken for a contradiction."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

MODELS = ["fused", "network"]
CONTENT = "dog cat house water eat large small qzx colliery 5 -5 20 five B".split()
OTHERS = (
    "he she her him before after in on under and or but not never will may must by of is $ % 😀 🤮".split()
)
TOKENS = st.lists(st.sampled_from(CONTENT + OTHERS), min_size=1, max_size=6)
INFLECTIONS = {"him": "he", "her": "she"}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("network", ["english", "story"])
@given(first=TOKENS, data=st.data())
def test_texts_that_differ_score_under_1(request, network, model, first, data):
    place, token = data.draw(st.integers(0, len(first))), data.draw(st.sampled_from(CONTENT + OTHERS))
    edits = [
        [*first[:place], token, *first[place:]],
        [*first[:place], token, *first[place + 1 :]],
        first[::-1],
    ]
    lemmas = [[INFLECTIONS.get(token, token) for token in tokens] for tokens in (first, *edits)]
    pairs = [
        (" ".join(first), " ".join(edit))
        for edit, own in zip(edits, lemmas[1:], strict=True)
        if own != lemmas[0]
    ]
    for row in request.getfixturevalue(network).score(pairs, model=model).itertuples():
        assert row.score < 0.99 or (row.score != row.score and row.note)


@pytest.mark.parametrize(
    ("first", "second"),
    [("The dogs eat.", "a dog eats"), ("ｃａｔ", "CAT"), ("it doesn´t work", "It doesn't work!")],
)
def test_case_punctuation_articles_and_inflection_are_no_difference(english, first, second):
    assert english.compare(first, second, model="network").score > 0.95


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("text", "closer", "farther"),
    [
        ("it is good", "it is fine", "it is not good"),
        ("the door is open", "the gate is open", "the door isn't open"),
        ("hot", "warm", "cold"),
        ("not good", "bad", "good"),
        ("a large house", "a big home", "a small house"),
        ("salt-free", "without salt", "with salt"),
        ("homeless", "no home", "home"),
        ("free of pain", "no pain", "great pain"),
        ("number 7", "No. 7", "number 3"),
        ("she is not rich", "she is poor", "she is rich"),
        ("the dog bit the man", "the man was bitten by the dog", "the man bit the dog"),
        ("the boy saw the girl", "the girl was seen by the boy", "the boy was seen by the girl"),
        ("we helped them", "we assisted them", "they helped us"),
        ("the cat is above the table", "the cat is over the table", "the cat is below the table"),
        ("vitamin A", "type A vitamin", "vitamin D"),
        ("it costs 3 dollars", "it costs three dollars", "it costs 30 dollars"),
        ("house boat", "a house boat", "boat house"),
        ("gold mine", "goldmine", "gold"),
    ],
)
def test_the_paraphrase_is_closer(english, model, text, closer, farther):
    near, far = english.score([(text, closer), (text, farther)], model=model).score
    assert near > far


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("fat-free", "without fat"),
        ("no hope", "hopeless"),
        ("No. 1", "number 1"),
        ("No, it works", "it works"),
        ("not possible", "impossible"),
        ("he has no hair", "he is bald"),
        ("microscope", "large"),
        ("income", "come"),
        ("unit", "it"),
        ("salt and pepper", "pepper and salt"),
        ("the king of Spain", "Spain's king"),
        ("2 cats", "two cats"),
        ("1,000 people", "1000 people"),
    ],
)
def test_no_penalty_falls_where_nothing_is_reversed(english, first, second):
    parts = english.compare(first, second).parts
    assert [part.name for part in parts if part.contribution < -0.1 and part.name != "added"] == []


def test_what_the_encoder_cannot_read_has_no_score(english):
    *unread, film = english.score(
        [("猫", "狗"), ("แมว", "รถยนต์"), ("great film 😀", "great film 🤮")]
    ).itertuples()
    assert all(row.score != row.score and "the encoder cannot read" in row.note for row in unread)
    assert film.score < 0.95 and "😀" in film.note and "🤮" in film.note
    assert "😀" in english.compare("great film 😀", "great film", model="network").note


@pytest.mark.parametrize(
    "pair", [("собака", "налог"), ("σκύλος", "φόρος"), ("日本", "中国"), ("كلب", "ضريبة")]
)
def test_a_script_that_the_encoder_can_only_spell_has_no_score(english, pair):
    result = english.compare(*pair)
    assert result.score is None and "the encoder cannot read" in result.note


def test_a_greek_letter_is_read_as_a_symbol(english):
    assert "cannot read" not in english.compare("α particle", "alpha particle").note


@pytest.mark.parametrize("number", [1000, 4721, 2_500_000])
def test_commas_in_a_number_are_no_difference(english, number):
    assert english.compare(f"{number:,}", str(number)).score == pytest.approx(1, abs=0.001)


def test_a_number_is_not_the_word_number(english):
    assert english.compare("4721", "number", model="network").score is None


def test_no_remark_guesses_at_a_cause(english):
    assert english.score([("2 cats", "20 cats"), ("nonstop", "non-stop")]).note.tolist() == ["", ""]
