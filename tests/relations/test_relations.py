"""Santus's measures against their definitions, and the classifier on a corpus whose relations are known."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import entropy

from ndsm.core.errors import InputError
from ndsm.core.measures.contexts import apsyn
from ndsm.evaluation.labelled import Labelled, read_labelled
from ndsm.evaluation.relations import average_precision, mean_by_first
from ndsm.relations.classifier import CONVERSE, choose_classifier
from ndsm.relations.descriptions import PHRASES, describe
from ndsm.relations.edges import Edge, acyclic
from ndsm.relations.santus import contexts_of
from samples import KINDS, run

THINGS = {kind: words[0].split() for kind, words in KINDS.items()}
WORDS = st.sampled_from([*THINGS, *THINGS["animal"], *THINGS["tool"], "big", "small", "eat", "farm"])
LABELLED = [
    *((thing, kind, "hypernym") for kind, things in THINGS.items() for thing in things),
    *((a, b, "co-hyponym") for things in THINGS.values() for a in things for b in things if a < b),
    *((a, b, "unrelated") for a in THINGS["animal"] for b in THINGS["tool"]),
]


@pytest.fixture(scope="module")
def counts(story):
    rows = contexts_of(story.graph).rows(np.arange(len(story.words)))
    return np.array(
        [np.bincount(row.columns, row.counts, len(rows)) if row else np.zeros(len(rows)) for row in rows]
    )


@given(WORDS, WORDS)
def test_measures_equal_their_definitions(story, counts, first, second):
    with np.errstate(divide="ignore", invalid="ignore"):
        ppmi = np.nan_to_num(
            np.maximum(np.log(counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))), 0)
        )
        bits = entropy(counts, base=2)
    scaled = (bits - np.nanmin(bits)) / (np.nanmax(bits) - np.nanmin(bits))

    def top(weights):
        return sorted(np.flatnonzero(weights > 1e-6), key=lambda c: (-np.float32(weights[c]), story.words[c]))

    x, y = story.words.index(first), story.words.index(second)
    shared = sum(
        2 / (top(ppmi[x]).index(c) + top(ppmi[y]).index(c) + 2) for c in set(top(ppmi[x])) & set(top(ppmi[y]))
    )
    generality = [np.median(scaled[top(ppmi[word] * counts[word])[:50]]) for word in (x, y)]
    expected = {
        "apsyn": shared,
        "apant": 1 / shared if shared else np.inf,
        "slqs": 1 - generality[0] / generality[1],
        "weeds_prec": ppmi[x][ppmi[y] > 0].sum() / ppmi[x].sum(),
        "cosine": ppmi[x] @ ppmi[y] / np.linalg.norm(ppmi[x]) / np.linalg.norm(ppmi[y]),
        "cooccurrence": counts[x, y],
    }
    assert story.relate_pairs([(first, second)])[list(expected)].iloc[0].to_dict() == pytest.approx(
        expected, abs=1e-4
    )
    assert story.compare(first, second, model="apsyn").score == pytest.approx(shared, abs=1e-4)


def test_apsyn_by_hand():
    assert apsyn(np.array([5, 6, 7]), np.array([[7, 5, 8], [5, 6, 7], [1, -1, -1]]), 9) == pytest.approx(
        [2 / 4 + 2 / 3, 1 + 1 / 2 + 1 / 3, 0]
    )


def test_relate_gives_a_label_with_its_evidence(story):
    result = run("relate", "dogs", "animal", "--json", network=story).json()
    assert (result["relation"], result["patterns"][0]["kind"]) == ("hypernym", "hyponymy")
    assert sum(result["probabilities"].values()) == pytest.approx(1)
    assert "animals" in result["patterns"][0]["sentence"] and "dog" in result["patterns"][0]["sentence"]
    assert "animal is broader than dog" in run("relate", "dog", "animal", network=story).out
    assert (
        story.relate("big", "small")
        .patterns[0]
        .sentence.endswith("is either big or small, and it is not new.")
    )
    assert story.relate("hammer", "chisel").relation == "co-hyponym"


@given(WORDS, WORDS)
def test_a_pair_reversed_gets_the_converse(story, first, second):
    there, back = story.relate(first, second).probabilities, story.relate(second, first).probabilities
    assert there == pytest.approx({CONVERSE.get(label, label): p for label, p in back.items()}, abs=1e-4)


def test_every_feature_is_shown_in_words(story):
    for feature in choose_classifier(story.graph).features:
        assert feature.partition(".")[0].replace("encoder", "LAYER") in PHRASES or "context" in feature
        assert "_" not in describe(feature, 1, "dog", "animal")
    result = story.relate("dog", "animal")
    assert list(result.descriptions) == list(result.reasons)
    assert all(phrase in " ".join(str(result).split()) for phrase in result.descriptions.values())


@pytest.mark.parametrize(
    "arguments",
    ["dog cat --out m.toml", "dog --model m.toml", "--train p --model m.toml"],
)
def test_an_option_with_no_effect_is_refused(story, arguments):
    assert "has no effect" in run("relate", *arguments.split(), network=story).err


def test_an_overlong_text_is_a_note_on_its_row(story):
    pairs = [("dog " * 1001, "animal"), ("dog", "animal")]
    for table in (story.relate_pairs(pairs), story.norms(pairs).to_frame()):
        assert "1,000" in table.note[0] and not table.note[1]


def test_no_answer_says_why(story, toy, tmp_path):
    (tmp_path / "pairs.csv").write_text("word1,word2\ndog,qzx\nthe,dog\ndog,animal\n")
    rows = run("relate", "--pairs", tmp_path / "pairs.csv", "--json", network=story).json()
    assert [(row["relation"], row["unknown"], bool(row["note"])) for row in rows] == [
        (None, "qzx", True),
        (None, "", True),
        ("hypernym", "", False),
    ]
    refused = run("relate", "cat", "dog", network=toy)
    assert (refused.code, "--corpus" in refused.err) == (2, True)


def test_stored_edges_are_listed_and_have_no_cycle(story):
    assert ("hypernym", "animal") in [(row["relation"], row["word"]) for row in story.relations("dog")]
    edges = story.graph.connection.one("MATCH (a)-[:BROADER]->(b) RETURN collect([a.name, b.name])")[0]
    assert len(edges) > 10 and nx.is_directed_acyclic_graph(nx.DiGraph(edges))


@given(st.lists(st.builds(Edge, st.integers(0, 5), st.integers(0, 5), st.floats(0, 1)), max_size=15))
def test_only_edges_that_close_a_cycle_are_dropped(edges):
    kept = acyclic(edges)
    assert nx.is_directed_acyclic_graph(nx.DiGraph([edge[:2] for edge in kept]))
    assert not any(
        nx.is_directed_acyclic_graph(nx.DiGraph([e[:2] for e in (*kept, edge)]))
        for edge in set(edges) - set(kept)
    )


def test_training_on_a_users_labels(story, tmp_path):
    pd.DataFrame(LABELLED, columns=["word1", "word2", "relation"]).to_csv(
        tmp_path / "labels.csv", index=False
    )
    rows = run(
        "relate", "--train", tmp_path / "labels.csv", "--out", tmp_path / "m.toml", "--json", network=story
    ).json()["rows"]
    assert min(row["recall"] for row in rows) > 0.9
    assert story.relate("fruit", "plum", model=tmp_path / "m.toml").relation == "hyponym"
    (tmp_path / "bad.csv").write_text("word1,word2,relation\ndog,animal,cousin\n")
    assert (
        "line 2"
        in run("relate", "--train", tmp_path / "bad.csv", "--out", tmp_path / "n.toml", network=story).err
    )


@pytest.mark.parametrize(
    "line",
    [
        "ice_axe-n\ttool_kit\thyper\ttool-n",
        "ice_axe-n\ttool-n\tTrue\thyper",
        "ice_axe-n\tHYPER\ttool-n",
        "ice_axe\ttool\tHYP",
        "ice_axe\ttool\tHYP\tchecked",
        "Word 1;Word 2;Relation\n\nice axe;tool;Hypernym",
        "ice_axe\tIsA\ttool" + "\t0" * 14,
    ],
)
def test_labelled_sets_are_read_as_distributed(tmp_path, line):
    (tmp_path / "set").write_text(f"{line}\r\n")
    assert read_labelled(tmp_path / "set") == [Labelled("ice axe", "tool", "hypernym")]


def test_average_precision_takes_ties_as_one_block():
    assert average_precision(
        np.array([np.inf, np.inf, 1, np.nan]), np.array([True, False, False, True])
    ) == pytest.approx((1 / 2 + 2 / 4) / 2)


def test_evaluating_a_labelled_set(story, tmp_path):
    names = {"hypernym": "HYPER", "co-hyponym": "COORD", "unrelated": "RANDOM"}
    (tmp_path / "set").write_text(
        "".join(f"{x}-n\t{names[label]}\t{y}-n\n" for x, y, label in [*LABELLED, ("qzx", "tool", "hypernym")])
    )
    rows = {(row["task"], row["measure"]): row for row in story.evaluate("root9", tmp_path / "set")}
    direction = rows["direction", "classifier"]
    assert (direction["items"], direction["covered"], direction["on_covered"], direction["all"]) == (
        25,
        24,
        1,
        24 / 25,
    )
    assert (
        rows["detect hypernym", "classifier"]["on_covered"]
        > 0.9
        > rows["detect hypernym", "cosine"]["on_covered"]
    )
    assert rows["F1, 10-fold", "ROOT9, random forest"]["on_covered"] > 0.9


def test_cogalex_scores_each_relation_and_takes_a_hypernym_either_way(story, tmp_path):
    rows = ["dog\tanimal\tHYP", "tool\thammer\tHYP", "qzx\ttool\tHYP", "cat\tanimal\tRANDOM", "qzx\tdog\tSYN"]
    (tmp_path / "val.tsv").write_text("\n".join(rows))
    result = story.evaluate("cogalex", tmp_path)
    f1 = {row["task"]: (row["all"], row["on_covered"]) for row in result}
    assert f1["hypernym"] == pytest.approx((2 / 3, 4 / 5))
    assert (f1["synonym"][0], f1["all three, weighted"][0]) == pytest.approx((0, 1 / 2))
    assert result.facts["Data"].endswith("val.tsv") and "WordNet" in result.facts["Overlap"]


def test_the_mean_by_first_word_counts_only_words_with_both_kinds_of_pair():
    scores, wanted = np.array([0.2, 0.9, 0.1, 0.5]), np.array([True, False, True, False])
    assert mean_by_first(scores, wanted, np.array([0, 0, 1, 2])) == 0.5
    assert np.isnan(mean_by_first(scores, wanted, np.arange(4)))


def test_a_labelled_set_saved_by_a_spreadsheet_reads_the_same_or_is_refused(tmp_path):
    (tmp_path / "set").write_text('"dog"\t"animal"\tTRUE \t"hyper"\ndog\tcat\tFALSE\tcoord\n')
    assert read_labelled(tmp_path / "set") == [("dog", "animal", "hypernym"), ("dog", "cat", "co-hyponym")]
    (tmp_path / "set").write_text("hyper\tdog\tanimal\tTrue\n")
    with pytest.raises(InputError, match="in their order"):
        read_labelled(tmp_path / "set")
