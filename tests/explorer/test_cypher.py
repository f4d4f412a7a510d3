"""What `cypher` prints is one statement, and gives its scheme's answer."""

import pytest

from ndsm.activation.schemes import SCHEMES
from samples import AWKWARD, run


def check(net, scheme, text, **options):
    table = net.query(str(net.cypher(scheme, text, **options)))
    expected = net.activate(text, scheme=scheme, **options)
    assert list(table.word) == expected.words
    assert list(table.weight) == pytest.approx([weight for _, weight in expected], abs=1e-4)
    return table


@pytest.mark.parametrize(
    ("scheme", "text"),
    [*((scheme, "wild horse") for scheme in SCHEMES if scheme != "senses"), ("projection", "dog")],
)
def test_a_statement_gives_the_words_and_weights_of_its_scheme(story, scheme, text):
    assert len(check(story, scheme, text, layer="association"))


def test_so_does_that_of_senses_and_of_a_head_beyond_the_stored_edges(english):
    assert len(check(english, "senses", "river bank")) == 20
    assert len(check(english, "headedge", "purple government")) > 20


def test_a_printed_statement_keeps_text_as_text(toy):
    table = toy.query(run("cypher", "union", *AWKWARD, network=toy).out)
    for word in AWKWARD:
        assert list(table.word[table.text == word]) == toy.activate(word).words


def test_a_text_cannot_end_its_comment(toy):
    text = "cat\nbus\rcar \\u000a dog\u2028apple $size; Paris"
    assert list(toy.query(str(toy.cypher("union", text))).word) == toy.activate(text).words


def test_a_statement_names_what_it_leaves_out(toy):
    printed = str(toy.cypher("union", "dog cat wombat"))
    assert 'left out: "wombat"' in printed and "Hidden: 1 offensive word" in printed
    assert "bitch" not in printed and "bitch" not in set(toy.query(printed).word)


def test_several_texts_are_told_apart_and_an_edited_one_gets_no_stale_weights(story):
    table = story.query(str(story.cypher("union", "dog", "hammer", size=3)))
    assert list(table.word[table.text == "hammer"]) == story.activate("hammer", size=3).words
    edited = story.query(
        str(story.cypher("union", "dog", size=3)).replace('WITH [["dog"]]', 'WITH [["cat"]]')
    )
    assert set(edited.word) == set(story.activate("cat", size=3).words)
    assert edited.weight.isna().all() and edited.edges[0][0].startswith("cat 0.")


def test_your_own_query_gets_its_values(toy):
    own = toy.cypher("RETURN [phrase IN $phrases | phrase[..$size]] AS activations;", "cat bus", size=1)
    assert toy.query(str(own)).activations[0] == [["cat"]]
