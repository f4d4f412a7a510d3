"""A user's own metrics and schemes."""

import math

import pytest

from ndsm import InputError
from ndsm.activation.schemes import SCHEMES
from samples import run

PAIRS = [("w1 w2", "w3"), ("w4", "w5 w6 w7"), ("w1 w2", "w1"), ("qzx", "w1")]


def scores(net, **options):
    return pytest.approx(net.score(PAIRS, **options).score.tolist(), nan_ok=True)


def test_a_function_can_be_the_metric_q(cloud):
    def q(first, second):
        return math.hypot(
            *(a.similarity[word] for a, b in [(first, second), (second, first)] for word in b.members)
        )

    assert cloud.score(PAIRS, metric=q, w_sim=0.3).score.tolist() == scores(cloud, metric="Q", w_sim=0.3)


def test_a_function_a_text_and_a_file_can_be_built_in_schemes(cloud, tmp_path):
    def head_edge(cue):
        *modifiers, head = cue.words
        close = [
            near
            for word in modifiers
            for near in cue.nearest(word)
            if cue.similarity(near, head) >= cue.similarity(word, head)
        ]
        return [*cue.nearest(head), *close]

    assert cloud.score(PAIRS, scheme=head_edge).score.tolist() == scores(cloud, scheme="headedge")
    assert cloud.score(PAIRS, scheme=SCHEMES["union"].query, size=55).score.tolist() == scores(cloud, size=55)
    (tmp_path / "mine.cypher").write_text(SCHEMES["union"].query)
    found = run("compare", "w1", "w2", "--scheme", tmp_path / "mine.cypher", "--json", network=cloud).json()
    assert found["model"] == "vectors, mine of 20, cosine"
    assert found["score"] == pytest.approx(cloud.compare("w1", "w2", scheme="union").score)


def test_members_may_be_weighted_and_outside_the_vocabulary(toy):
    def spelled(cue):
        return {"dog": 0.2, cue.text.upper(): 0.9, "bitch": 0.5}

    found = toy.activate("the cat", scheme=spelled)
    assert (list(found), found.hidden) == ([("THE CAT", 0.9), ("dog", 0.2)], 1)
    assert (
        toy.compare("cat", "car", scheme=spelled).note
        == "the vectors layer lacks 1 of an activation's members"
    )


def test_a_metric_may_have_no_answer(toy):
    def silent(_first, _second):
        return None

    result = toy.compare("cat", "dog", metric=silent)
    assert (result.score, result.note) == (None, "silent has no answer")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"metric": lambda first, second: "high"}, "must give a number"),
        ({"scheme": lambda cue: "dog"}, "list of words"),
        ({"scheme": lambda cue: None}, "list of words"),
        ({"scheme": lambda cue: {"dog": "high"}}, "list of words"),
        ({"scheme": "MATCH (word) RETURN word"}, r"takes \$phrases"),
        ({"scheme": "RETURN $phrases AS members"}, "`activations`"),
        ({"scheme": "UNWIND $phrases AS phrase RETURN phrase AS activations"}, "list of words"),
        ({"scheme": "RETURN $phrases AS"}, "Neo4j refused"),
        ({"scheme": "absent.cypher"}, "absent.cypher"),
    ],
)
def test_a_faulty_metric_or_scheme_gets_a_plain_error(toy, options, message):
    with pytest.raises(InputError, match=message):
        toy.compare("cat", "dog", **options)
