"""Association norms: reading them, the layer that they make, and evaluating on them."""

import numpy as np
import pytest

import ndsm
from ndsm import InputError
from ndsm.activation.schemes import SCHEMES
from ndsm.core.io.responses import Norms, read_norms
from ndsm.core.text.lexicon import Lexicon
from ndsm.core.text.normaliser import Normaliser
from ndsm.evaluation.associates import Problem, read_first_associates, read_remote_associates
from ndsm_loader.layers import strengths
from samples import run

CAT = {"cat": {"dog": 0.75, "none": 0.25}}
NORMS = """cue,response,strength
cat,dog,.6
cat,mouse,.2
cat,pet,.1
dog,cat,.5
dog,pet,.25
dog,bone,.25
mouse,cheese,.8
mouse,cat,.1
"""


def written(folder, text, name="norms.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


@pytest.fixture(scope="module")
def norms(tmp_path_factory):
    folder = tmp_path_factory.mktemp("responses")
    more = written(folder, "cue,response,strength\npet,dog,.9\n", "more.csv")
    assert run("build", folder / "net", "--responses", written(folder, NORMS), "--responses", more).code == 0
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


@pytest.mark.parametrize(
    "text",
    [
        "cue,response,strength\ncat,dog,0.75\ncat,none,0.25\n",
        "My norms\n\nResponse;Cue;Count\nDog;CAT;30\n\nnone;cat;10\n",
        "cat\tdog\t75\ncat\tnone\t25\n",
        "CUE, TARGET, NORMED?, #G, #P, FSG, BSG\nCAT, DOG, YES, 4, 3, .75, .1\nCAT, NONE, NO, 4, 1, .25, .2\n",
        "cue\tresponse\tR123\tN\tR123.Strength\ncat\tdog\t3\t4\t0.75\ncat\tnone\t1\t4\t0.25\n",
        '"",participantID,age,cue,R1,R2,R3\n1,7,30,cat,dog,none,NA\n'
        "2,8,41,cat,dog,No more responses,\n3,9,19,cat,dog,,\n",
        "participant,cue,response\n1,cat,dog\n2,cat,dog\n3,cat,none\n4,cat,dog\n",
    ],
)
def test_every_layout_gives_the_same_strengths(tmp_path, text):
    assert read_norms(written(tmp_path, text)).strengths == CAT


def test_bare_pairs_count_both_ways_and_empty_rows_are_named(tmp_path):
    found = read_norms(written(tmp_path, "dog,cat\nmouse,cat\nNA,cat\n"))
    assert found.strengths == {"cat": {"dog": 0.5, "mouse": 0.5}, "dog": {"cat": 1}, "mouse": {"cat": 1}}
    assert "each direction" in found.notes[0] and "line 3" in found.notes[1]


@pytest.mark.parametrize("header", ["", "node1,node2\n", "from,to\n"])
def test_a_bare_pair_that_is_listed_both_ways_counts_once(tmp_path, header):
    strengths = read_norms(written(tmp_path, f"{header}cat,dog\ndog,cat\ncat,mouse\n")).strengths
    assert strengths == {"cat": {"dog": 0.5, "mouse": 0.5}, "dog": {"cat": 1}, "mouse": {"cat": 1}}


def test_a_weighted_edge_goes_both_ways(tmp_path):
    strengths = read_norms(written(tmp_path, "from,to,weight\ncat,dog,3\nmouse,cat,1\n")).strengths
    assert strengths == {"cat": {"dog": 0.75, "mouse": 0.25}, "dog": {"cat": 1}, "mouse": {"cat": 1}}


def test_an_edge_with_two_weights_is_refused(tmp_path):
    with pytest.raises(InputError, match="two weights to the edge between dog and cat"):
        read_norms(written(tmp_path, "from,to,weight\ncat,dog,3\ndog,cat,1\n"))


def test_the_trials_of_several_files_are_pooled(tmp_path):
    first = written(tmp_path, "cue,response\ncat,dog\ncat,dog\ncat,dog\n", "first.csv")
    assert read_norms([first, written(tmp_path, "cue,response\ncat,none\n")]).strengths == CAT


def test_counts_are_not_added_to_shares(tmp_path):
    counts = written(tmp_path, "cue,response,count\ncat,dog,30\n", "counts.csv")
    with pytest.raises(InputError, match="cannot be added up"):
        read_norms([counts, written(tmp_path, NORMS)])


def test_a_network_has_the_cues_of_all_its_files(norms):
    assert norms.neighbours("pet").words == ["dog"]
    assert len(norms.info().manifest["sources"]) == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cue,response,strength\ncat,dog,-1\n", "line 2"),
        ("cue,response,strength\ncat,dog,high\n", "not a number"),
        ("cue,response,score\ncat,dog,3\n", "whether score"),
        ("cat,dog,mouse\ndog,cat,bone\n", "which columns"),
        ("cue,response\n", "no cue"),
    ],
)
def test_unclear_norms_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        read_norms(written(tmp_path, text))


def test_beside_other_layers_forms_merge_and_what_is_lost_is_named():
    lexicon = Lexicon(Normaliser("en"), ["cat", "dog"], [1e-4, 1e-4])
    given = Norms({"cat": {"dog": 0.4, "dogs": 0.2, "wombat": 0.1}, "cats": {"dog": 0.2, "cat": 0.1}}, [])
    matrix, notes = strengths.strengths_between(given.strengths, lexicon, "norms.csv")
    assert matrix.toarray() == pytest.approx(np.array([[0, 0.4], [0, 0]]))
    assert "1 of its 5 pairs" in notes[0] and "wombat" in notes[0] and "cats and cat" in notes[1]
    assert strengths.with_words_of(given.strengths, lexicon, 10).names == ["cat", "dog", "wombat"]


def test_edges_are_forward_strengths_and_s_is_symmetric(norms):
    assert dict(norms.neighbours("cat")) == pytest.approx({"dog": 0.6, "mouse": 0.2, "pet": 0.1})
    assert norms.neighbours("cheese").note == "no response edge leaves cheese"
    ids, layer = norms.graph.lexicon.ids, norms.graph.layer("response")
    first, second = np.array(
        [[ids["dog"], ids["cheese"], ids["bone"]], [ids["cat"], ids["mouse"], ids["bone"]]]
    )
    assert layer.pairwise(first, second) == pytest.approx([0.6, 0.8, 1])


def test_norms_give_the_forward_and_the_backward_strength(norms):
    (row,) = norms.norms([("mouse", "cat")])
    assert (row["response"], row["response_backward"]) == pytest.approx((0.1, 0.2))


def test_ranks_are_among_the_cues_own_responses(norms):
    (row,) = norms.norms([("pet", "cat")])
    assert (row["response_forward_rank"], row["response_backward_rank"]) == (None, 3)


def test_a_word_that_was_never_a_cue_has_no_forward_strength(norms):
    assert np.isnan(norms.norms([("cheese", "mouse")])[0]["response"])


def test_an_associated_prime_is_a_cue_that_elicits_the_target(norms):
    (row,) = norms.stimuli(["dog"], kind="associated", pool=["pet", "bone", "cheese"])
    assert (row["prime"], row["other_primes"]) == ("pet", "")


def test_a_prime_that_elicits_another_target_is_passed_over(norms):
    assert norms.stimuli(["cat", "pet"], kind="associated", pool=["dog", "mouse"])["prime"] == [
        "mouse",
        "dog",
    ]


def test_a_prime_that_may_elicit_another_target_is_noted(norms):
    rows = norms.stimuli(["cheese", "cat"], kind="associated", pool=["mouse", "bone"])
    assert ["may also elicit" in row["note"] for row in rows if row["prime"]] == [True]


@pytest.mark.parametrize("scheme", [name for name in SCHEMES if name != "senses"])
def test_every_scheme_runs_on_the_layer(norms, scheme):
    assert "pet" in norms.activate("cat dog", scheme=scheme, layer="response").words


def test_a_word_with_no_edges_keeps_its_activation(norms):
    found = dict(norms.spread("mouse", steps=2))
    assert found["cheese"] == pytest.approx(75 * 8 / 9) and found["dog"] == pytest.approx(25 / 9 * 6 / 9)
    assert dict(norms.activate("mouse cheese", scheme="spreading")) == pytest.approx(
        {word: weight for word, weight in found.items() if word != "cheese"}
    )


def test_first_associates_are_counted_over_all_cues(norms, tmp_path):
    path = written(tmp_path, "TargetWord,Prime,FAS\ndog,CAT,.5\nbone,DOG,.4\ncat,DOG,.1\ndog,WOMBAT,.3\n")
    result = norms.evaluate("associates", path)
    assert [row[1:5] for row in result.rows] == [("first", 3, 2, 1 / 3), ("top ten", 3, 2, 2 / 3)]
    assert result.unknown == ["wombat"] and result.facts["Overlap"]


@pytest.mark.parametrize(
    "text",
    [
        "CREAM SKATE WATER ICE\n",
        "cream/skate/water\tice\t90\n",
        "item,solution,cue1,cue2,cue3,note\n1,Ice,cream,skate,water,an easy one\n",
    ],
)
def test_remote_associates_in_any_layout(tmp_path, text):
    assert read_remote_associates(written(tmp_path, text)) == [Problem(("cream", "skate", "water"), ("ice",))]


def test_remote_associates_spread_along_compounds(english, tmp_path):
    result = english.evaluate(
        "remote_associates", written(tmp_path, "DREAM BREAK LIGHT DAY\nqzx qzy qzz ice\n")
    )
    assert "along compound;" in result.facts["Model"] and result.rows[0][:5] == (
        "spreading",
        "first",
        2,
        1,
        0.5,
    )
    assert set(result["model"]) == {"spreading", "nearest in encoder"}


def test_a_cue_in_two_unicode_forms_is_one_problem(tmp_path):
    norms = written(tmp_path, "cue,response,count\ncaf\u00e9,tea,5\ncafe\u0301,cup,2\n")
    assert read_first_associates(norms) == [Problem(("caf\u00e9",), ("tea",))]
