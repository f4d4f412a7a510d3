"""Reading fluency lists in each layout, and scoring them."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm.apps.fluency.lists import read_lists
from ndsm.apps.fluency.schemes import read_subcategories
from ndsm.apps.fluency.scoring import forward_flow, mean_distance
from ndsm.core.errors import InputError
from ndsm.evaluation.cognition import evaluate_fluency
from ndsm.evaluation.statistics import auc
from samples import run

LISTS = [["dog", "cat", "polar bear", "horse"], ["cow", "pig"]]
LONG = "".join(f"p{number},1,{item}\n" for number, own in enumerate(LISTS, 1) for item in own)
LAYOUTS = {
    "snafu": "id,listnum,item\n" + LONG,
    "titled": "Study 1\n\nParticipant;List;Response\n" + LONG.replace(",", ";"),
    "named once": "id,word\np1,dog\n,cat\n,polar bear\n,horse\np2,cow\n,pig\n",
    "numbered": "id,word.1,word.2,word.3,word.4,rt1\np1,dog,cat,polar bear,horse,5\np2,cow,pig,NA,NA,7\n",
    "out of order": "id,item1,item10,item2,item3\np1,dog,horse,cat,polar bear\np2,cow,,pig,\n",
    "by position": "id,itemnum,item\np1,4,horse\np2,1,cow\np1,1,dog\np1,3,polar bear\np1,2,cat\np2,2,pig\n",
    "ragged": "id,responses\np1,dog,cat,polar bear,horse\np2,cow,pig\n",
    "padded": "id,vf_01,vf_02,vf_03,vf_04,vf_05\n1,dog,cat,polar bear,horse,99\n2,cow,pig,99,99,99\n",
    "padded with a digit": "id,V1,V2,V3,V4\n1,dog,cat,polar bear,horse\n2,cow,pig,9,9\n",
    "padded, with no header": "dog,cat,polar bear,horse,99\ncow,pig,99,99,-99\n",
    "by domain": "id,domain,item\n1,a,dog\n1,a,cat\n1,a,polar bear\n1,a,horse\n1,b,cow\n1,b,pig\n",
    "blank position": "id,itemnum,item\np1,2,cat\np1,,polar bear\np1,1,dog\np1,4,horse\np2,,cow\np2,,pig\n",
    "one cell": 'id,responses\np1,"dog, cat, polar bear, horse"\np2,"cow; pig"\n',
    "no header": "p1,dog,cat,polar bear,horse\np2,cow,pig\n",
    "bare": "dog\tcat\tpolar bear\thorse\ncow\tpig\n",
}


def responses(source, category=None):
    return [own.responses for own in read_lists(source, category).lists]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_gives_the_same_lists(tmp_path, layout):
    (tmp_path / "lists.csv").write_text(LAYOUTS[layout])
    assert responses(tmp_path / "lists.csv") == LISTS


def test_lists_may_be_given_in_python():
    long = pd.read_csv(io.StringIO(LAYOUTS["snafu"]))
    for source in (LISTS, dict(zip("ab", LISTS, strict=True)), long, long.to_dict("list")):
        assert responses(source) == LISTS
    assert responses(LISTS[0]) == LISTS[:1]


TWO_CATEGORIES = {"id": [1, 1], "category": ["Animals", "foods"], "item": ["dog", "pie"]}


def test_a_category_is_chosen_from_several(caplog):
    assert responses(TWO_CATEGORIES, "animals") == [["dog"]]
    assert "foods are left out" in caplog.text


@pytest.mark.parametrize(
    ("source", "category", "message"),
    [
        (TWO_CATEGORIES, "tools", "Its categories are: Animals, foods"),
        ({"id": [1], "item": [""]}, None, "no responses"),
        (pd.DataFrame({"a": ["dog"], "b": ["cat"]}), None, "which columns"),
        (["dog"] * 1001, None, "responses in a list"),
    ],
)
def test_a_bad_table_is_refused(source, category, message):
    with pytest.raises(InputError, match=message):
        responses(source, category)


@pytest.mark.parametrize(
    "text",
    [
        "# By A, B, C\nPets,dog\npets,Guinea pig\n",
        "item,n,category\ndog,1,pets\nguinea-pig,2,pets\n",
    ],
)
def test_subcategories_are_read_in_snafus_order_or_by_their_header(tmp_path, text):
    (tmp_path / "scheme.csv").write_text(text)
    assert read_subcategories(tmp_path / "scheme.csv", "utf-8") == {"dog": {"pets"}, "guineapig": {"pets"}}


def test_lists_with_nothing_to_measure_have_no_answers(toy):
    scored = toy.fluency([["qzx", "qzy", "x" * 5000], [], ["cat"]])
    assert scored["similarity"] == [None] * 4
    assert scored.summary["responses"] == [3, 0, 1]
    assert scored.summary["forward_flow"] == scored.summary["mean_distance"] == [None] * 3
    assert scored.summary["mean_cluster_size"] == [None, None, 1]


def test_a_list_is_clustered_and_its_errors_are_counted(english):
    typed = ["lion", "tiger", "Salmon", "trout", "lions", "window", "qzxqzx", "dog"]
    scored = english.fluency(typed, category="animals")
    assert scored["switch"][:5] == [None, False, True, False, True]
    assert scored["cluster"][:5] == [1, 1, 2, 2, 3]
    assert scored["repeat"] == [False] * 4 + [True] + [False] * 3
    assert scored["intrusion"] == [False] * 5 + [True, None, False]
    assert (scored[6]["similarity"], scored[6]["note"]) == (None, "out of vocabulary")
    (summary,) = scored.summary
    assert [summary[name] for name in ("responses", "correct", "repeats", "intrusions", "unknown")] == [
        8,
        5,
        1,
        1,
        1,
    ]
    assert summary["mean_cluster_size"] == pytest.approx(7 / summary["clusters"])
    assert summary["switches"] == summary["clusters"] - 1


def test_the_category_picks_the_sense(english):
    senses = [english.fluency(["chicken"], category=name)[0]["sense"] for name in ("foods", "animals")]
    assert senses == ["chicken.n.01", "chicken.n.02"]


def test_each_correction_is_named_and_a_real_word_is_never_changed(english):
    scored = english.fluency(["guineapig", "gunieapig", "snowfox", "elephent", "money"], category="animals")
    assert scored["read_as"] == ["guinea pig", "guinea pig", "snow fox", "elephant", "money"]
    assert scored["note"] == [
        "run together: guineapig is read as guinea pig",
        "spelling: gunieapig is read as guinea pig",
        "run together: snowfox is read as snow fox",
        "spelling: elephent is read as elephant",
        "did you mean monkey or coney?",
    ]
    assert scored["repeat"][1] and scored["intrusion"][-1]
    assert "elephent → elephant" in scored.facts["Corrected"]


def test_a_letter_has_phonemic_clusters(english):
    scored = english.fluency(["fish", "fire", "phone", "for", "food"], category="F")
    assert scored["intrusion"] == [False, False, True, False, False]
    assert scored["cluster"] == [1, 1, 2, 3, 3]


def test_a_list_scores_the_same_alone_and_rows_keep_their_order(english):
    table = {"id": [1, 2, 1, 2, 1], "item": ["dog", "cow", "cat", "pig", ""], "rt": [5, 6, 7, 8, 9]}
    for category in ("animals", None):
        scored = english.fluency(table, category=category)
        assert scored["item"] == table["item"]
        assert scored["position"] == [1, 1, 2, 2, None]
        assert scored[2]["similarity"] == english.fluency(["dog", "cat"], category=category)[1]["similarity"]


def test_without_senses_intrusions_are_judged_only_by_subcategories(story):
    typed = ["dog", "cat", "cow", "axe"]
    scored = story.fluency(typed, category="animals")
    assert scored["intrusion"] == [None] * 4 and scored.summary["intrusions"] == [None]
    assert "no senses" in scored.facts["Category animals"]
    assert scored[1]["similarity"] > scored[3]["similarity"]
    grouped = story.fluency(typed, subcategories=[("pets", "dog"), ("pets", "Cat"), ("farm", "cow")])
    assert grouped["switch"] == [None, False, True, None]
    assert grouped["intrusion"] == [False, False, False, True]


@given(st.integers(2, 9), st.integers(0, 99))
def test_the_distances_follow_their_definitions(count, seed):
    vectors = np.random.default_rng(seed).normal(size=(count, 4))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    earlier = [[1 - vectors[i] @ vectors[j] for j in range(i)] for i in range(1, count)]
    assert forward_flow(vectors) == pytest.approx(np.mean(list(map(np.mean, earlier))))
    assert mean_distance(vectors) == pytest.approx(np.concatenate(earlier).mean())


@given(
    st.lists(st.integers(0, 4), min_size=1, max_size=6), st.lists(st.integers(0, 4), min_size=1, max_size=6)
)
def test_the_auc_is_the_share_of_pairs_in_the_right_order(within, between):
    expected = np.mean([(a > b) + (a == b) / 2 for a in within for b in between])
    switches = np.arange(len(within) + len(between)) >= len(within)
    assert auc(np.array(within + between, float), switches) == pytest.approx(expected)


def test_the_evaluation_finds_the_scheme_beside_the_lists(english, tmp_path):
    items = "".join(f"p1,animals,{item}\n" for item in ("lion", "tiger", "salmon", "trout", "yeti"))
    (tmp_path / "lists.csv").write_text("id,category,item\n" + items)
    with pytest.raises(InputError, match="scheme"):
        evaluate_fluency(english.graph, tmp_path, "utf-8")
    (tmp_path / "animals_scheme.csv").write_text(
        "# By A, B, C\nCats,lion\nCats,tiger\nFish,salmon\nFish,trout\n"
    )
    (row,) = evaluate_fluency(english.graph, tmp_path, "utf-8")
    assert (row["items"], row["auc"], row["agreement"]) == (3, 1, 1)


def test_the_command_prints_responses_or_a_summary(english, tmp_path):
    (tmp_path / "lists.csv").write_text(LAYOUTS["snafu"])
    command = (
        "fluency",
        tmp_path / "lists.csv",
        "--category",
        "animals",
        "-n",
        english.graph.connection.folder,
    )
    assert [row["read_as"] for row in csv.DictReader(io.StringIO(run(*command).out))] == [
        *LISTS[0],
        *LISTS[1],
    ]
    summary = json.loads(run(*command, "--summary", "--json").out)
    assert [(row["id"], row["correct"]) for row in summary["rows"]] == [("p1", 4), ("p2", 2)]


def test_a_title_does_not_make_codes_into_responses(tmp_path):
    (tmp_path / "lists.csv").write_text("Animal study\n\n" + LAYOUTS["no header"])
    assert responses(tmp_path / "lists.csv") == LISTS


def test_a_category_spelled_two_ways_has_one_list():
    table = {"id": ["p1"] * 2, "category": ["l\u00e9gumes", "Le\u0301gumes."], "item": ["pois", "chou"]}
    assert responses(table) == [["pois", "chou"]]


def test_one_wide_row_cannot_fill_memory(tmp_path):
    (tmp_path / "lists.csv").write_text("id,item\n" + "p1,dog\n" * 2000 + "p2" + ",cat" * 10_000)
    with pytest.raises(InputError, match="20,000,000 cells"):
        responses(tmp_path / "lists.csv")


def test_a_column_that_is_mostly_padding_keeps_its_responses(caplog):
    table = {"id": [1, 2, 3], "vf_01": ["cat"] * 3, "vf_02": ["dog", 99, 99], "vf_03": ["cow", 99, 99]}
    assert responses(pd.DataFrame(table)) == [["cat", "dog", "cow"], ["cat"], ["cat"]]
    assert "no response: 99 (4)" in caplog.text


SESSIONS = {"id": [1] * 4, "visit": ["pre", "pre", "post", "post"], "item": ["dog", "cat", "dog", "cow"]}


def test_lists_that_an_unknown_column_may_tell_apart_are_not_merged():
    with pytest.raises(InputError, match="a change of visit"):
        responses(SESSIONS)


@pytest.mark.parametrize(("by", "sizes"), [("id,visit", [2, 2]), ("id", [4])])
def test_the_user_says_which_columns_tell_lists_apart(by, sizes):
    assert [len(one.responses) for one in read_lists(SESSIONS, by=by).lists] == sizes


def test_a_position_that_comes_twice_in_a_list_is_refused():
    with pytest.raises(InputError, match="same itemnum twice"):
        responses({"id": [1] * 3, "itemnum": [1, 2, 1], "item": ["dog", "cat", "cow"]})


@pytest.mark.parametrize(
    "food", ["ramen", "cheetos", "fajita", "soba", "quinoa", "pad thai", "t-bone", "chicken wings"]
)
def test_a_food_that_wordnet_lacks_is_neither_changed_nor_an_intrusion(english, food):
    (row,) = english.fluency([food], category="foods")
    assert "read as" not in row["note"]
    assert not row["intrusion"]


def test_a_compound_is_no_repeat_of_its_last_word(english):
    assert english.fluency(["bone", "t-bone"], category="foods")["repeat"] == [False, False]


def test_no_spelling_from_outside_the_category_is_offered(english):
    assert english.fluency(["ramen"], category="foods")["note"] == ["out of vocabulary"]


def test_a_word_of_the_scheme_is_not_respelled(english):
    assert english.fluency(["elephent"], category="animals", subcategories=[("wild", "elephent")])[
        "read_as"
    ] == [None]


def test_a_spelling_file_comes_before_the_scheme(english, tmp_path):
    (tmp_path / "spellings.csv").write_text("# As SNAFU has them\ndeer,dear\nalligator,aligator\n")
    scheme = [("forest", "deer"), ("water", "alligator")]
    scored = english.fluency(["Dear", "aligator"], subcategories=scheme, spellings=tmp_path / "spellings.csv")
    assert scored["cluster"] == [1, 2]


def test_correction_can_be_turned_off(english):
    assert english.fluency(["elephent", "snowfox"], category="animals", correct=False)["read_as"] == [
        None,
        None,
    ]


def test_a_scheme_with_its_columns_swapped_is_refused(english):
    with pytest.raises(InputError, match="subcategory first"):
        english.fluency(["dog", "cat"], subcategories=[("dog", "pets"), ("cat", "pets")])


def test_other_lists_do_not_take_a_lists_category_away(english):
    animals = ["duck", "fly", "bear", "seal"]
    alone = english.fluency([animals], category="animals")
    assert english.fluency([animals, english.words[300:400]], category="animals").rows[:4] == alone.rows


def test_occupations_are_named_by_their_people(english):
    scored = english.fluency(["doctor", "teacher", "plumber", "banana"], category="occupations")
    assert scored["intrusion"] == [False, False, False, True]


def test_a_list_that_lies_mostly_outside_wordnets_category_is_not_judged(english):
    assert not any(english.fluency(["window", "money", "river", "dog"], category="animals")["intrusion"])


def test_two_right_words_go_before_a_doubtful_slip(english):
    assert english.fluency(["poodle", "russianblue"], category="animals")["read_as"][1] == "russian blue"
