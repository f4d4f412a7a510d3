"""Relations on a network with senses and no corpus."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm.core.errors import InputError
from ndsm.relations.chains import tell
from ndsm.relations.classifier import CONVERSE, SHIPPED, Classifier, Example, choose_classifier
from ndsm.relations.descriptions import describe
from ndsm.relations.edges import confident_edges
from ndsm.relations.pairs import WordPairs
from ndsm.relations.walks import sense_graph
from samples import run

EVERYDAY = [
    ("dog", "animal", "hypernym"),
    ("animal", "dog", "hyponym"),
    ("wheel", "car", "holonym"),
    ("car", "wheel", "meronym"),
    ("hot", "cold", "antonym"),
    ("big", "large", "synonym"),
    ("cat", "dog", "co-hyponym"),
    ("coffee", "cup", "related"),
    ("dog", "tax", "unrelated"),
    ("goldfish", "fish", "hypernym"),
    ("kick the bucket", "die", "synonym"),
]
WORDS = st.sampled_from([word for pair in EVERYDAY for word in pair[:2]])


def test_everyday_pairs(english):
    table = english.relate_pairs([pair[:2] for pair in EVERYDAY])
    assert list(table.relation) == [pair[2] for pair in EVERYDAY]
    assert list(table.source) == ["senses"] * 7 + ["vectors"] * 2 + ["senses"] * 2
    assert set(table.unknown) == {""} and "apsyn" not in table


def test_the_answer_names_its_senses_and_their_chain(english):
    result = english.relate("wheel", "car")
    assert [own.sense.name for own in result.senses] == ["wheel.n.01", "car.n.01"]
    assert (result.link.path[0], result.link.path[-1]) == ("wheel", "car") and "PART_OF>" in result.link.path
    assert "wheel is part of car" in str(result)
    assert (
        run("relate", "car", "wheel", "--json", network=english).json()["link"]["reason"]
        == result.link.reason
    )


def test_a_rare_sense_does_not_decide(english):
    result = english.relate("dog", "food")
    assert result.probabilities["hypernym"] < 0.25 and result.link is None
    assert "rare sense, dog is a kind of food" in result.overruled


def test_a_part_of_speech_chooses_the_senses(english):
    assert english.relate("book/v", "reserve").senses[0].sense.pos == "verb"
    assert english.relate("book/n", "reserve").relation in ("related", "unrelated", "unsure")
    assert english.relate("dogs", "dog").note == "the same word" != english.relate("book/v", "book/n").note


@settings(max_examples=10)
@given(WORDS, WORDS)
def test_a_pair_reversed_gets_the_converse(english, first, second):
    there, back = english.relate(first, second).probabilities, english.relate(second, first).probabilities
    assert there == pytest.approx({CONVERSE.get(label, label): p for label, p in back.items()}, abs=2e-3)


def test_no_answer_says_why(english):
    table = english.relate_pairs(
        [("dog", "anmial"), ("angry green dog", "dog"), ("", "dog"), ("dog " * 1001, "cat")]
    )
    assert table.relation.isna().all() and table.note.all()
    assert "did you mean animal" in table.note[0] and "not one word" in table.note[1]
    with pytest.raises(InputError, match="corpus"):
        english.relate("dog", "animal", model=SHIPPED / "corpus-only.toml")


def test_a_words_relations_are_those_of_its_usual_senses(english):
    def listed(word):
        return {(row["relation"], row["word"]) for row in english.relations(word)}

    assert ("hypernym", "animal") in listed("dog") and ("hypernym", "food") not in listed("dog")
    assert {("meronym", "finger"), ("holonym", "arm")} <= listed("hand")
    assert ("antonym", "cold") in listed("hot") and ("hypernym", "fish") in listed("goldfish")
    assert any(relation == "hyponym" for relation, _ in listed("dog"))


def test_edges_come_from_main_senses(english):
    broader, opposite = (
        {(english.words[edge.first], english.words[edge.second]) for edge in edges}
        for edges in confident_edges(english.graph)
    )
    assert ("dog", "animal") in broader and ("dog", "food") not in broader
    assert {("hot", "cold"), ("cold", "hot")} & opposite


def test_every_feature_is_shown_in_words(english):
    assert not any("_" in describe(name, 1, "a", "b") for name in choose_classifier(english.graph).features)


def test_training_and_evaluating(english, tmp_path):
    things = ["dog", "cat", "horse", "cow", "goat", "goldfish"]
    labelled = [(word, *other) for word in things for other in (("animal", "hypernym"), ("tax", "unrelated"))]
    english.train_relations(labelled).save(tmp_path / "m.toml")
    assert english.relate("vehicle", "car", model=tmp_path / "m.toml").relation == "hyponym"
    (tmp_path / "set").write_text(
        "".join(f"{x}\t{y}\t{label == 'hypernym'}\t{label}\n" for x, y, label in labelled)
    )
    result = english.evaluate("bless", tmp_path / "set")
    assert {(row["measure"], row["all"]) for row in result} == {("classifier", 1)}
    assert "has seen WordNet" in result.facts["Overlap"] and "not held-out" in result.facts["Overlap"]


def test_a_choice_among_some_labels_says_nothing_of_the_others():
    offered = ("synonym", "unrelated")
    examples = [Example(("related",))] * 60 + [Example(("synonym",), offered)] * 30
    examples += [Example(("unrelated",), offered)] * 10 + [Example(offered)] * 40
    found = {"flat": np.zeros(len(examples))}
    shares = {label: own[0] for label, own in Classifier.fit_partial(found, examples).by_label(found).items()}
    assert shares == pytest.approx({"synonym": 0.3, "related": 0.6, "unrelated": 0.1}, abs=0.01)


def test_a_compound_is_not_the_opposite_of_its_head(english):
    pairs = [("phone", "smartphone"), ("site", "website"), ("page", "webpage"), ("work", "network")]
    pairs += [("mail", "email"), ("worker", "coworker"), ("communication", "telecommunication")]
    assert "antonym" not in english.relate_pairs(pairs).relation.tolist()


def test_a_substance_is_no_kind_of_relation(english):
    broader = {row["word"] for row in english.relations("water") if row["relation"] == "hypernym"}
    assert "liquid" in broader and not broader & {"relation", "part"}


def test_a_sentence_tells_every_chain(english):
    rng, words = np.random.default_rng(0), english.words[200:1200]
    pairs = WordPairs.read(english.graph, *rng.choice(words, (2, 1500)).tolist())
    chains = {chain.path[1::2]: chain for row in pairs.senses.chains for chain in row.values()}
    assert len(chains) > 20
    for chain in chains.values():
        link, _ = tell(sense_graph(english.graph), chain, ("one", "other"))
        assert "one" in link.reason and "other" in link.reason
