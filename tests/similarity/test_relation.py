"""The relation between two texts, and the differences that it is composed from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from samples import run

MODELS = ["fused", "network"]
CONVERSES = {"narrower": "broader", "broader": "narrower"}
WORDS = "the a not no all dog poodle animal cat red blue big small eats chases 2 three from to by and".split()
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    ("first", "second", "relation", "kind"),
    [
        ("he sat on the sofa", "he sat on the couch", "equivalent", "synonym"),
        ("the dog bit the man", "the man was bitten by the dog", "equivalent", "same"),
        ("it is not possible", "it is impossible", "equivalent", "synonym"),
        ("the lamp is above the table", "the table is below the lamp", "equivalent", "converse"),
        ("the book is on the table", "the table is under the book", "equivalent", "converse"),
        ("we got the green light", "we got the go-ahead", "equivalent", "synonym"),
        ("sugar-free drink", "drink without sugar", "equivalent", "same"),
        ("hot weather", "cold air", "conflicting", "opposite"),
        ("salt and pepper", "pepper and salt", "equivalent", "same"),
        ("a man plays a guitar", "a man plays an instrument", "broader", "broader"),
        ("a dog is barking", "a poodle is barking", "narrower", "narrower"),
        ("no dog is barking", "no poodle is barking", "broader", "narrower"),
        ("all dogs bark", "all poodles bark", "broader", "narrower"),
        ("a boy runs", "a tall boy runs", "narrower", "added"),
        ("amputate the left leg", "amputate the right leg", "conflicting", "opposite"),
        ("take it before meals", "take it after meals", "conflicting", "opposite"),
        ("she wears a red dress", "she wears a green dress", "conflicting", "same kind"),
        ("he lives in France", "he lives in Spain", "conflicting", "same kind"),
        ("take 5 tablets", "take 50 tablets", "conflicting", "number or name"),
        ("hepatitis B", "hepatitis C", "conflicting", "number or name"),
        ("the patient has a fever", "the patient denies fever", "conflicting", "negated"),
        ("a flight from London to Paris", "a flight from Paris to London", "conflicting", "role"),
        ("translate English to French", "translate French to English", "conflicting", "role"),
        ("a shirt and a big hat", "a big shirt and a hat", "conflicting", "role"),
        ("systolic pressure falls", "diastolic pressure falls", "other", "replaced"),
        ("he forgot to lock the door", "he locked the door", "conflicting", "negated"),
        ("the soup is free of salt", "the soup has salt", "conflicting", "negated"),
        ("he is taller than his sister", "his sister is shorter than him", "equivalent", "converse"),
        ("turn off the lights", "switch the lights on", "other", "added"),
        ("the baby is sleeping", "the baby is awake", "other", "replaced"),
        ("green light", "light green", "other", "head"),
        ("house boat", "boat house", "other", "head"),
        ("it is a diamond", "it is a fake diamond", "other", "added"),
        ("coffee", "tea", "other", "same kind"),
    ],
)
def test_the_relation_and_its_difference_are_named(english, model, first, second, relation, kind):
    result = english.compare(first, second, model=model)
    assert result.relation == relation
    assert kind in [link.kind for link in result.links + result.differences]
    assert relation == "other" or result.verdict.lower().startswith(relation)


@pytest.mark.parametrize(
    "pair",
    [
        ("I can't afford it", "It is too expensive for me"),
        ("I'm broke", "I have no money"),
        ("the food was not bad", "the food was good"),
        ("She bought a car from him", "He sold her a car"),
        ("the car is not red", "the car is blue"),
        ("I need a new phone charger", "my phone battery is dead"),
        ("it is cheaper to rent than to buy", "it is more expensive to buy than to rent"),
        ("a hot day", "the cold war ended in peace"),
    ],
)
def test_texts_that_may_both_be_true_do_not_conflict(english, pair):
    assert english.compare(*pair).relation != "conflicting"


@pytest.mark.parametrize("network", ["english", "story"])
@given(first=TEXTS, second=TEXTS)
def test_a_relation_reads_the_same_from_either_side(request, network, first, second):
    net = request.getfixturevalue(network)
    scored = net.score([(first, second), (second, first), (first, first)], model="network")
    there, back, itself = scored.relation.where(scored.score.notna(), "").fillna("")
    assert back == CONVERSES.get(there, there) and itself in ("equivalent", "")
    assert (net.compare(first, second, model="network").relation or "") == there
    assert (scored.relation.isna() == scored.score.isna()).all()


def test_a_reason_is_told_of_the_senses_that_are_shown(english):
    result = english.compare("the man caught a bass in the lake", "the man caught a fish in the lake")
    (link,) = (link for link in result.links if link.kind == "broader")
    shown = {chosen.text: chosen.sense.id for chosen in result.senses}
    assert (link.senses[0], link.senses[-1]) == (shown["bass"], shown["fish"])


@pytest.mark.parametrize(
    ("first", "second", "reason"),
    [
        ("we moved from Leeds to York", "we moved to Leeds from York", '"Leeds" and "York" change roles'),
        ("they refused to sign it", "they signed it", 'only the first negates "sign", with "refused"'),
        ("it has a swimming pool", "it has no swimming pool", 'only the second negates "swimming pool"'),
        ("I can swim", "I cannot swim", 'only the second negates "swim"'),
        ("she will come", "she won't come", 'only the second negates "come"'),
    ],
)
def test_one_difference_has_one_reason(english, first, second, reason):
    assert [link.reason for link in english.compare(first, second).differences] == [reason]


def test_a_linked_sense_that_is_in_doubt_says_so(english):
    senses = english.compare("the ice is melting", "the ice is thawing").senses
    assert senses and all(("in doubt" in str(chosen)) == (chosen.probability < 0.5) for chosen in senses)


def test_one_word_in_two_senses_is_not_shared(english):
    result = english.compare("we walked along the muddy river bank", "the bank raised its interest rates")
    assert "both have" not in str(result) and '"bank" has another sense in each' in str(result)


def test_an_idiom_is_not_its_words(english):
    literal = "she ate a piece of cake"
    idiom, plain = english.score(
        [(literal, "the exam was a piece of cake"), (literal, "she ate some cake")]
    ).score
    assert idiom < 0.6 < plain


def test_the_grammar_alone_finds_a_conflict(story):
    pairs = [("the dog eats", "the dog never eats"), ("2 dogs", "3 dogs"), ("a dog", "a big dog")]
    assert story.score(pairs).relation.tolist() == ["conflicting", "conflicting", "narrower"]


def test_a_model_of_the_thesis_gives_no_relation(story):
    assert story.compare("dog", "cat", scheme="union").relation is None
    assert "relation" not in story.score([("dog", "cat")], scheme="union")


def test_a_table_keeps_its_own_relation_column(english, tmp_path):
    (tmp_path / "pairs.csv").write_text("word1,word2,relation\nhot,cold,antonym\n")
    header, row = run("score", tmp_path / "pairs.csv", network=english).out.splitlines()
    assert header.startswith("word1,word2,relation,") and row.startswith("hot,cold,antonym,")
    assert row.endswith(",conflicting")
