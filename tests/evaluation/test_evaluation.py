import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr

from ndsm.core.errors import InputError
from ndsm.evaluation import statistics
from ndsm.evaluation.analogies import read_analogies
from ndsm.evaluation.questions import Question, read_esl, read_toefl
from ndsm.evaluation.rated import Item, read_rated
from ndsm.evaluation.sweep import cross_validated
from samples import run

ADDITIVE = ("--composition", "additive")


@pytest.fixture
def evaluate(toy, tmp_path):
    def evaluate(name, text, *options, file="set.txt"):
        (tmp_path / file).write_text(text)
        return run("evaluate", name, tmp_path / file, "--json", *ADDITIVE, *options, network=toy)

    return evaluate


@pytest.mark.parametrize(
    ("name", "text", "items"),
    [
        (
            "ml2010",
            "participant type ver s1lemma1 s1lemma2 s2lemma1 s2lemma2 rating\np1 verbobjects 1 cake bake pie make 5\n"
            "p2 verbobjects 1 cake bake pie make 6\np1 compoundnouns 1 tea cup bus stop 1\n",
            [("NN", "tea cup", "bus stop", 1), ("VO", "bake cake", "make pie", 5.5)],
        ),
        (
            "men",
            "cat-n dog-n 41.000000\nred-j run-v 3.000000\n",
            [("all", "cat", "dog", 41), ("all", "red", "run", 3)],
        ),
        (
            "simlex999",
            "word1\tword2\tPOS\tSimLex999\tconc(w1)\r\nhot\tcold\tA\t1.5\t4\r\n",
            [("all", "hot", "cold", 1.5)],
        ),
        (
            "simverb",
            "hurt\toffend\tV\t6.81\tSYNONYMS\nsit\tfly\tV\t0.5\n",
            [("all", "hurt", "offend", 6.81), ("all", "sit", "fly", 0.5)],
        ),
        ("wordsim353", "Word 1\tWord 2\tHuman (mean)\nCat\tcat\t10\n", [("all", "Cat", "cat", 10)]),
        (
            "sick",
            "pair_ID\tsentence_A\tsentence_B\trelatedness_score\tlabel\n1\tA cat, sat\tA dog\t3.5\tX\n",
            [("all", "A cat, sat", "A dog", 3.5)],
        ),
        (
            "bird",
            "pair\tterm1\tterm2\trelatedness score\n(a b, c)\ta b\tc\t0.5\n",
            [("all", "a b", "c", 0.5)],
        ),
        (
            "pairs",
            "word1;word2;rating\ncat;dog;8,5\ncar;bus;9,25\n",
            [("all", "cat", "dog", 8.5), ("all", "car", "bus", 9.25)],
        ),
    ],
)
def test_sets_are_read_as_distributed(tmp_path, name, text, items):
    (tmp_path / "set.txt").write_text(text)
    assert read_rated(name, tmp_path / "set.txt") == [Item(*item) for item in items]


def test_unknown_words_are_ranked_last_and_counted(evaluate, tmp_path):
    text = "word1\tword2\trating\nCat\tdog\t8\ncar\tbus\t9\ncat\tbus\t1\nqzx\tcat\t3\nqzx\tdog\t2\n"
    result = evaluate("pairs", text, "--scores", tmp_path / "items.csv").json()
    row = result["rows"][0]
    assert (result["unknown"], row["items"], row["covered"]) == (["qzx"], 5, 3)
    assert row["rho"] == pytest.approx(spearmanr([0.975, 0.974, 0.1, -9, -9], [8, 9, 1, 3, 2])[0])
    assert row["low"] <= row["rho"] <= row["high"]
    assert pd.read_csv(tmp_path / "items.csv").score.isna().tolist() == [False] * 3 + [True] * 2
    assert "--replace" in evaluate("pairs", text, "--scores", tmp_path / "items.csv").err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word1\tword2\trating\ncat\tdog\t8.5\ncar\tbus\thigh\n", "line 3"),
        ("word1,word2,rating\ncat,dog,\n", "has no rated pairs"),
        ("word1,word2,a,b\ncat,dog,1,2\n", "--rating"),
    ],
)
def test_a_bad_rating_is_an_error(evaluate, text, message):
    result = evaluate("pairs", text)
    assert (result.code, message in result.err) == (2, True)


def test_a_paired_test_tells_a_better_model(cloud):
    pairs = cloud.score([(f"w{n}", f"w{n + 1}") for n in range(150)], composition="additive")
    rated = pairs.rename(columns={"score": "rating"})
    first, second, gap = cloud.evaluate("pairs", rated, composition="additive", against="metric=E,size=1")
    assert (first["rho"], gap["rho"]) == pytest.approx((1, 1 - second["rho"]))
    assert gap["p"] < 0.01
    assert list(cloud.evaluate("pairs", rated, metric="Q", against={"metric": "Q"}))[2]["p"] == 1


def test_the_interval_is_over_pairs_and_not_over_ratings(cloud):
    means = [(f"w{n}", f"w{n + 1}", n % 5) for n in range(12)]
    trials = [(first, second, mean + noise) for noise in (-1, 0, 1) for first, second, mean in means]
    assert list(cloud.evaluate("pairs", trials)) == list(cloud.evaluate("pairs", means))


def test_each_rival_has_its_own_paired_test(evaluate):
    text = "word1,word2,rating\ncat,dog,8\ncar,bus,9\ncat,bus,1\ndog,car,2\n"
    rivals = ("composition=multiplicative", "metric=Q,size=2")
    both = evaluate("pairs", text, "--against", rivals[0], "--against", rivals[1]).json()
    alone = [evaluate("pairs", text, "--against", rival).json()["rows"][2] for rival in rivals]
    assert both["rows"][3:] == [alone[0], alone[1] | {"model": "A - C"}]
    assert "set.txt" in both["data"] and "against2_score" in both["items"][0]


def test_pairs_that_the_presets_were_fitted_on_are_counted(toy):
    rated = [("Seed", "berry", 7), ("cat", "qzx", 1), ("bus", "qzx", 2)]
    assert toy.evaluate("pairs", rated).facts["Overlap"].startswith("1 of the 3 pairs")
    assert (
        "MEN dev" in toy.evaluate("pairs", rated, composition="additive", against="network").facts["Overlap"]
    )
    assert not toy.evaluate("pairs", rated, composition="additive").facts["Overlap"]
    assert not toy.evaluate("pairs", rated[1:]).facts["Overlap"]


@pytest.mark.parametrize(
    ("name", "option"),
    [("men", "columns"), ("sick", "rating"), ("esl", "columns"), ("bless", "against"), ("weeds", "layer")],
)
def test_an_option_with_no_effect_on_a_set_is_refused(toy, name, option):
    with pytest.raises(InputError, match=f"{option}.* cannot be used with the set {name}"):
        toy.evaluate(name, "set.txt", **{option: "network"})


def test_synonym_tests_give_no_credit_for_position(evaluate, tmp_path):
    row = evaluate(
        "esl", "cat | dog | bus | car\ncar | bus | bus | cat\nqzx | cat | dog\nbus | qzx | cat\n"
    ).json()["rows"][0]
    assert (row["accuracy"], row["covered"], row["accuracy_covered"]) == (1.5 / 4, 3, 0.5)
    (tmp_path / "t.ans").write_text("1\t(a,b)\t7\tb\n\n2\t(a,b)\t8\ta\n")
    toefl = "1.\tcat\na.\tbus\nb.\tdog\n\n2.\tcar\na.\tcat\nb.\tnight bus\n"
    assert evaluate("toefl", toefl, file="t.qst").json()["rows"][0]["accuracy"] == 0.5


def test_esl_is_read_through_quotes_and_empty_rows(tmp_path):
    (tmp_path / "esl.txt").write_text('# Synonyms\n"cat "|" dog"|"night bus"|\n|||\n')
    assert read_esl(tmp_path / "esl.txt") == [Question("cat", ["dog", "night bus"], 0)]


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (read_esl, "\n", "is empty"),
        (read_esl, "| dog | bus | car\n", "line 1: expected"),
        (read_toefl, "\n", "is empty"),
        (read_toefl, "1. cat\na. dog\n1. car\na. bus\n", "line 3: there is a question 1 already"),
        (read_toefl, "1. cat\na. dog\nA. bus\n", "line 3: this question has a choice A already"),
    ],
)
def test_a_faulty_synonym_test_is_refused(tmp_path, read, text, message):
    (tmp_path / "t.qst").write_text(text)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "t.qst")


@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12))
def test_spearman_equals_scipys(pairs):
    scores, ratings = np.array([(0, 1), (5, 0), *pairs], float).T
    assert statistics.spearman(scores, ratings) == pytest.approx(spearmanr(scores, ratings)[0])


def test_cross_validation_does_not_reward_a_lucky_cell():
    rng = np.random.default_rng(0)
    noise, ratings = rng.random((2000, 100)), rng.random(100)
    assert statistics.spearman(noise, ratings).max() > 0.3 > cross_validated(noise, ratings) + 0.1
    assert cross_validated(np.vstack([noise, ratings]), ratings) == pytest.approx(1)


def test_correlations_within_masks_equal_plain_ones():
    rng = np.random.default_rng(0)
    rows, other, masks = rng.random((4, 30)), rng.random(30), rng.random((3, 30)) < 0.7
    plain = [statistics.pearson(rows[:, mask], other[mask]) for mask in masks]
    assert statistics.pearson_within(rows, other, masks) == pytest.approx(np.transpose(plain))


def test_a_sweeps_cells_equal_single_evaluations(cloud, tmp_path):
    rated = pd.DataFrame(
        [(f"w{n} w{n + 1}", f"w{n + 2} w{n + 50}", n % 7) for n in range(24)],
        columns=["word1", "word2", "rating"],
    )
    rated.to_csv(tmp_path / "rated.csv", index=False)
    result = run("sweep", "pairs", tmp_path / "rated.csv", "--out", tmp_path / "out", network=cloud)
    assert "intersection of 500" in " ".join(result.out.split())
    assert len(list((tmp_path / "out").glob("*.png"))) == 5
    grid = pd.read_csv(tmp_path / "out/grid.csv").dropna(subset="rho")
    for cell in grid.sample(12, random_state=0).to_dict("records"):
        options = {
            name: cell[name]
            for name in ("scheme", "size", "metric", "w_act", "w_sim")
            if cell[name] == cell[name]
        }
        (row,) = cloud.evaluate("pairs", rated, **options)
        assert (row["rho"], row["covered"]) == pytest.approx((cell["rho"], cell["covered"]), abs=0.01)
    assert grid[(grid.scheme == "intersection") & (grid["size"] == 10)]["empty"].min() > 0


@pytest.mark.parametrize("header", ["d,c,b,a", "b*,b,a*,a", "Word 4,Word 3,Word 2,Word 1"])
def test_a_header_orders_an_analogys_words(tmp_path, header):
    (tmp_path / "a.csv").write_text(f"{header}\nqueen,woman,king,man\n")
    assert read_analogies(tmp_path / "a.csv") == [("all", "man", "king", "woman", "queen")]
