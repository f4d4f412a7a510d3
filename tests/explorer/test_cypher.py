"""What `cypher` prints is one statement, which holds its text once and answers for any other that is typed there."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ndsm
from ndsm.activation.schemes import SCHEMES
from samples import AWKWARD, run

EXACT = [scheme for scheme in SCHEMES if scheme not in ("projection", "senses")]


def retyped(net, name, *texts, **options):
    """The answer of a statement that was printed for other texts, once these are typed in their place."""
    printed = ["young cow", "old truck"][: len(texts)]
    statement = str(net.cypher(name, *printed, **options))
    for old, new in zip(printed, texts, strict=True):
        assert statement.count(old) == 1
        statement = statement.replace(json.dumps(old), json.dumps(new))
    return net.query(statement)


def assert_activation(table, expected):
    assert list(table.word.dropna()) == expected.words
    assert list(table.weight.dropna()) == pytest.approx([weight for _, weight in expected], abs=1e-4)


@pytest.mark.parametrize("scheme", EXACT)
def test_a_retyped_statement_gives_the_new_texts_words_and_weights(story, scheme):
    for text in ("The Wild horses!", "Guide dogs, and wombats in barns", "HAMMERS"):
        table, expected = retyped(story, scheme, text), story.activate(text, scheme=scheme)
        assert_activation(table, expected)
        assert len(table) and table.unknown[0] == list(expected.unknown)


@settings(max_examples=8)
@given(st.data())
def test_cypher_reads_any_plain_words_as_python_does(english, data):
    forms = [*english.words[:2000], *english.graph.lexicon.forms, *english.graph.lexicon.inflections()]
    word = st.sampled_from([form for form in forms if form.isalpha()])
    text = " ".join(data.draw(st.lists(word | word.map(str.capitalize), min_size=1, max_size=4)))
    assert_activation(retyped(english, "most-similar", text), english.activate(text, scheme="most-similar"))


@pytest.mark.parametrize(
    "text",
    ["a well-known “author”", "the dog’s food", "dog,cat/horse—bird…", "[dog]\u00a0cat\r\nfood", "C++ code"],
)
def test_punctuation_does_not_hide_a_word(english, text):
    assert_activation(retyped(english, "most-similar", text), english.activate(text, scheme="most-similar"))


@pytest.mark.parametrize("head", ["first", "cow"])
def test_a_statement_moves_the_head(story, head):
    expected = story.activate("cow bone wild", scheme="headedge", head=head)
    assert_activation(retyped(story, "headedge", "cow bone wild", head=head), expected)


@pytest.mark.parametrize("scheme", ["most-similar", "headedge"])
def test_a_metric_gets_the_members_that_activate_lists(story, scheme):
    seen = []
    story.compare("wild horse", "bus", scheme=scheme, metric=lambda first, _: seen.append(first.members))
    assert seen[0] == set(story.activate("wild horse", scheme=scheme).words)


@pytest.mark.parametrize(
    ("scheme", "layer", "text"),
    [
        ("projection", "context", "Wild horses"),
        ("projection", "association", "dog"),
        ("most-similar", "association", "Wild horses"),
        ("headedge", "association", "Wild horses"),
    ],
)
def test_where_python_chooses_the_statement_gives_candidates_and_says_so(story, scheme, layer, text):
    table = retyped(story, scheme, text, layer=layer, size=8)
    assert set(story.activate(text, scheme=scheme, layer=layer, size=8).words) <= set(table.word)
    assert "candidates" in table.note[0]


def test_a_count_layers_weights_are_exact_or_missing(story):
    table = retyped(story, "union", "wild hammers", layer="association")
    expected = dict(story.activate("wild hammers", scheme="union", layer="association"))
    weighed = dict(table.dropna()[["word", "weight"]].values)
    assert set(table.word) == set(expected) and 0 < len(weighed) < len(expected)
    assert weighed == pytest.approx({word: expected[word] for word in weighed}, abs=1e-4)


@pytest.mark.parametrize("text", ["River banks", "a fast train", "ice creams", "book a table"])
def test_the_senses_statement_gives_four_fifths_of_the_words(english, text):
    assert len(set(retyped(english, "senses", text).word) & set(english.activate(text).words)) >= 16


def test_compare_ranks_pairs_as_people_do(english):
    pairs = [("Dogs", "dog"), ("young doctor", "old nurse"), ("young doctor", "red car")]
    same, near, far = (retyped(english, "compare", *pair).score[0] for pair in pairs)
    assert same > 0.95 > near > far


@pytest.mark.parametrize("layer", [None, "encoder"])
def test_compare_has_no_answer_for_an_unknown_word(english, layer):
    answer = retyped(english, "compare", "dog", "qzxv", layer=layer)
    assert (answer.score[0], answer.unknown[0]) == (None, ["qzxv"])


@pytest.mark.parametrize(("layer", "text"), [("context", "Wild horses"), ("association", "Dogs")])
def test_neighbours_are_those_of_the_command(story, layer, text):
    assert_activation(retyped(story, "neighbours", text, layer=layer), story.neighbours(text, layer=layer))


@pytest.mark.parametrize(
    ("word", "text", "sense"),
    [
        ("bank", "The river banks", "bank.n.01"),
        ("bank", "a loan from the bank", "depository_financial_institution.n.01"),
        ("bank", "the river’s bank", "bank.n.01"),
        ("leaf", "The tree lost its leaves.", "leaf.n.01"),
        ("US", "the US army", "united_states.n.01"),
        ("bank", "a river", None),
    ],
)
def test_sense_follows_the_text(english, word, text, sense):
    assert retyped(english, "sense", word, text).sense[0] == sense


def test_relate_gives_paths_between_senses(english):
    evidence = retyped(english, "relate", "Dogs", "an animal").evidence
    assert "dog.n.01 -HYPERNYM-> domestic_animal.n.01 -HYPERNYM-> animal.n.01" in evidence.tolist()


def test_relate_quotes_the_corpus_and_gives_apsyn(story):
    table, relation = (
        retyped(story, "relate", "Cats", "animals").set_index("kind"),
        story.relate("cat", "animal"),
    )
    assert table.evidence["hyponymy"] == f"cat, animal: {relation.patterns[0].sentence}"
    assert table.weight["APSyn"] == pytest.approx(relation.measures["apsyn"], abs=1e-3)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("compare", "dog"), {}, "takes FIRST and SECOND"),
        (("relate", "dog", "cat"), {"size": 3}, "has no effect"),
        (("sense", "dog", "a dog"), {}, "needs a network with word senses"),
        (("union",), {}, "Give a text"),
    ],
)
def test_a_statement_that_cannot_be_written_is_refused(story, arguments, options, message):
    with pytest.raises(ndsm.InputError, match=message):
        story.cypher(*arguments, **options)


def test_a_printed_statement_keeps_text_as_text(toy):
    table = toy.query(run("cypher", "union", *AWKWARD, network=toy).out)
    for word in AWKWARD:
        assert list(table.word[table.text == word]) == toy.activate(word).words
    text = "cat\nbus car \\u000a dog\tapple $size; Paris"
    assert list(toy.query(str(toy.cypher("union", text))).word) == toy.activate(text).words


def test_a_statement_counts_the_offensive_words_that_it_hides(toy):
    table = toy.query(str(toy.cypher("union", "dog cat")))
    assert table.hidden[0] == 1 and "bitch" not in set(table.word)
    assert "bitch" in set(toy.query(str(toy.cypher("union", "dog bitch"))).word)


def test_the_bare_query_runs_with_its_parameters(story):
    cypher = story.cypher("most-similar", "wild horses", size=3)
    assert story.query(cypher.query, **cypher.parameters).activations[0] == [
        story.query(str(cypher)).word.tolist()
    ]


def test_your_own_query_gets_the_reading_too(toy):
    own = toy.cypher("RETURN [phrase IN $phrases | phrase[..$size]] AS activations;", "Cats bus", size=1)
    assert toy.query(str(own)).activations[0] == [["cat"]]
