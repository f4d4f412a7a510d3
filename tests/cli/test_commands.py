"""The commands and their Python forms, on the toy network."""

import subprocess
import sys

import pytest

import ndsm
from samples import TOY, run


def test_neighbours(toy):
    assert run("neighbours", "cat", "--top", 1, "--json", network=toy).json() == [
        {"word": "dog", "weight": pytest.approx(0.9754, abs=1e-4)}
    ]
    assert toy.neighbours("Night buses")[0].word == "bus"
    assert "route 66" in toy
    assert toy.neighbours("cat dog", 1, show_offensive=True).words == ["bitch"]


def test_case_is_kept_only_where_it_tells_words_apart(toy):
    assert [toy.read(word).words[0] for word in ("Apple", "apple", "paris", "CAT")] == [
        "Apple",
        "apple",
        "Paris",
        "cat",
    ]


def test_an_unknown_word_has_no_neighbours(toy):
    result = run("neighbours", "qzx", network=toy)
    assert (result.code, result.out) == (2, "")
    assert "qzx" in result.err


def test_offensive_words_are_hidden_and_counted(toy):
    shown = toy.neighbours("dog", 2)
    assert (len(shown), shown.hidden) == (2, 1)
    assert "bitch" not in str(toy.compare("cat", "dog")) + str(shown) + str(toy.activate("cat"))
    assert toy.neighbours("dog", 1, show_offensive=True).words == ["bitch"]
    assert toy.compare("cat", "dog").score == toy.compare("cat", "dog", show_offensive=True).score


def test_a_score_splits_into_parts_and_words(toy):
    result = run("compare", "cats", "the dog", "--scheme", "union", "--json", network=toy).json()
    assert result["unknown"] == []
    assert sum(part["contribution"] for part in result["parts"]) == pytest.approx(result["score"])
    assert sum(word["contribution"] for word in result["parts"][0]["words"]) == pytest.approx(result["score"])
    assert "(the) dog" in run("compare", "cats", "the dog", network=toy).out


@pytest.mark.parametrize("metric", ["cosine", "M", "Q"])
def test_opposite_vectors_are_not_alike(toy, metric):
    assert (
        toy.compare("cat", "anticat", metric=metric).score
        < 0.2 * toy.compare("cat", "dog", metric=metric).score
    )


def test_a_missing_extra_is_named(toy, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(ndsm.InputError, match=r"pip install .*\[plot\]"):
        toy.compare("cat", "dog").plot()


def test_info(toy):
    info = run("info", "--json", network=toy).json()
    assert (info["words"], info["format"], len(info["sources"][0]["sha256"])) == (len(TOY), 3, 64)
    assert (
        toy.graph.connection.one("MATCH (:Word)-[edge]->() RETURN count(edge)")[0]
        == info["layers"]["vectors"]["edges"]
    )


def test_a_model_file_holds_options(toy, tmp_path):
    (tmp_path / "m.toml").write_text('scheme = "most-similar"\nsize = 2\nmetric = "Q"\nw-sim = 1\n')
    assert (
        toy.compare("cat", "car", model=tmp_path / "m.toml").model
        == "vectors, most-similar of 2, Q, w_sim 1.0"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ("--scheme", "onion"),
        ("--layer", "context"),
        ("--size", 0),
        ("--metric", "Z"),
        ("--w-sim", 2),
        ("--w-act", "nan"),
        ("--head", "last"),
        ("--model", "none.toml"),
    ],
)
def test_bad_options_exit_with_2_and_one_message(toy, arguments):
    result = run("compare", "cat", "dog", *arguments, network=toy)
    assert (result.code, result.out, result.err.count("\n")) == (2, "", 1)


def test_importing_ndsm_loads_nothing_heavy():
    code = "import sys, ndsm; print(sorted({'numpy', 'neo4j', 'pandas', 'polars'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_starter_reads_and_lists_everyday_words(english):
    assert english.read("The children were playing").words == ("child", "play")
    assert "dogs" not in english.words
    assert english.neighbours("doctor").words[0] in ("physician", "dr", "medical")
    assert (
        english.compare("capital market", "stock exchange").score
        > english.compare("capital market", "wet dog").score
    )


@pytest.mark.parametrize(
    "arguments",
    [
        "build net --vectors a.txt --vectors b.txt",
        "stimuli targets.csv --avoid a.txt --avoid=b.txt",
        "compare cat dog -n first --network second",
    ],
)
def test_an_option_that_takes_one_value_is_not_silently_replaced(arguments):
    result = run(*arguments.split())
    assert result.code == 2
    assert "is given 2 times" in result.err
