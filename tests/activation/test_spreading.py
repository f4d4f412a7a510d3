"""Holds spreading activation, and its Cypher, to dense matrices."""

import csv
import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.activation.edges import kinds_of, mix_of, shares_of
from ndsm.activation.spreading import Spreader
from samples import cloud, run

VECTORS = cloud()
NAMES = sorted(VECTORS)
CUES = st.lists(st.sampled_from(NAMES), min_size=1, max_size=3, unique=True)
SETTINGS = st.fixed_dictionaries(
    {
        "steps": st.integers(1, 5),
        "retention": st.sampled_from([0, 0.2, 0.5, 0.9]),
        "decay": st.sampled_from([0, 0.3]),
        "suppress": st.sampled_from([0, 0.0713, 1.137]),
    }
)


def adjacency():
    """The made-up words are equally rare, and no two share four letters, so only an edge's rank counts."""
    cosines = np.array([VECTORS[name] for name in NAMES]) @ np.array([VECTORS[name] for name in NAMES]).T
    np.fill_diagonal(cosines, 0)
    matrix = np.zeros(cosines.shape)
    for row, own in zip(matrix, cosines, strict=True):
        nearest = np.argsort(-own, kind="stable")[:20]
        row[nearest] = (own[nearest] > 0) / np.arange(1, 21)
    return matrix


ADJACENCY = adjacency()


def simulated(cues, steps=2, retention=0.5, decay=0, suppress=0):
    moves = retention * np.eye(len(NAMES)) + (1 - retention) * ADJACENCY / ADJACENCY.sum(axis=1)[:, None]
    course = [100.0 * np.isin(NAMES, cues)]
    for _ in range(steps):
        levels = course[-1] @ moves * (1 - decay)
        course.append(np.where(levels < suppress, 0, levels))
    return np.array(course)


def most_active(weights, cues, top):
    others = [(name, weight) for name, weight in zip(NAMES, weights, strict=True) if name not in cues]
    return dict(
        sorted((one for one in others if one[1] > 1e-12), key=lambda one: (-round(one[1], 9), one[0]))[:top]
    )


def convergence(cues, **options):
    return np.prod([simulated([cue], **options)[-1] + 0.01 for cue in cues], axis=0) ** (1 / len(cues)) - 0.01


@given(CUES, SETTINGS)
def test_summed_cues_follow_the_matrix_at_every_step(cloud, cues, options):
    found, course = cloud.spread(cues, combine="sum", **options), simulated(cues, **options)
    assert dict(found) == pytest.approx(most_active(course[-1], cues, 10))
    for step, word, activation in found.time_course().rows:
        assert activation == pytest.approx(course[step, NAMES.index(word)])
    for step, source, target, _, activation in found.flows:
        row, moved = NAMES.index(source), (1 - options["retention"]) * (1 - options["decay"])
        share = ADJACENCY[row, NAMES.index(target)] / ADJACENCY[row].sum()
        assert activation == pytest.approx(course[step - 1, row] * moved * share)


@given(CUES, SETTINGS)
def test_cues_converge_and_each_path_is_a_chain_of_edges(cloud, cues, options):
    found = cloud.spread(cues, **options)
    assert dict(found) == pytest.approx(most_active(convergence(cues, **options), cues, 10))
    for word in found.words:
        assert found.paths[word]
        for words, _, _ in found.paths[word]:
            places = list(map(NAMES.index, words))
            assert (
                words[0] in cues
                and words[-1] == word
                and len(set(words)) == len(words) <= options["steps"] + 1
            )
            assert ADJACENCY[places[:-1], places[1:]].all()


@given(st.sampled_from(NAMES), SETTINGS)
def test_what_an_answers_edges_brought_adds_up_to_its_activation(cloud, cue, options):
    dynamics, word = Spreader(cloud.graph, **options).dynamics, cloud.graph.lexicon.ids[cue]
    course = dynamics.course([word])
    for other in np.setdiff1d(np.flatnonzero(course[-1]), word)[:5]:
        assert dynamics.feeders(course, other)[1].sum() == pytest.approx(course[-1, other])


@settings(max_examples=15)
@given(CUES, st.sampled_from([1, 7, 30]))
def test_the_schemes_cypher_equals_the_matrix(cloud, cues, size):
    found, expected = cloud.activate(" ".join(cues), scheme="spreading", size=size), convergence(cues)
    assert dict(found) == pytest.approx(most_active(expected, cues, size))


def test_the_cypher_weighs_frequency_and_variants_as_python_does(english):
    for text in ("act", "nation state", "the"):
        found = english.activate(text, scheme="spreading")
        assert dict(found) == pytest.approx(dict(english.spread(text, along="encoder", top=20)))


def test_activation_between_pairs(cloud):
    ids = cloud.graph.lexicon.ids
    pairs = [("w1", name) for name in NAMES[:30]] + [("w2", "w1")]
    sources, targets = np.array([[ids[word] for word in pair] for pair in pairs] + [[-1, 3], [3, -1]]).T
    expected = [simulated([first], steps=3)[-1, NAMES.index(second)] for first, second in pairs]
    found = Spreader(cloud.graph, steps=3).between(sources, targets)
    assert found == pytest.approx([*expected, np.nan, np.nan], nan_ok=True)


def test_format_1_spreads_along_its_layers(format_1):
    assert kinds_of(format_1.graph) == list(format_1.graph.layers)
    found = format_1.spread("dog", along="association", steps=1, top=50)
    assert set(found.words) == set(format_1.neighbours("dog", 10, layer="association").words)
    assert sum(dict(found).values()) == pytest.approx(50)
    with pytest.raises(InputError, match=r"no 'definition' edges.*`senses`"):
        format_1.spread("dog", along="definition")


def test_a_mix_weighs_the_kinds_that_a_word_has(english):
    graph = english.graph
    parts = 3 * shares_of(graph, "antonym") + shares_of(graph, "encoder")
    for along in ("antonym=3,encoder", ["Antonym: 6", "encoder:2"], {"antonym": 3, "encoder": 1, "link": 0}):
        for word in ("hot", "cheese"):
            row = [graph.lexicon.ids[word]]
            assert mix_of(graph, along).shares[row].toarray() == pytest.approx(
                parts[row].toarray() / parts[row].sum()
            )


def test_each_kind_gives_what_it_is_named_for(english):
    assert english.spread("hot", along="antonym").words[0] == "cold"
    assert english.spread("dream break light", along="compound").words[0] == "day"
    assert "brother" in english.spread("uncle", along="definition").words
    assert (
        "vehicle" in english.spread("truck", along="link").words + english.spread("car", along="link").words
    )


def test_spreading_follows_the_edges_that_browser_shows(english):
    for kind in ("compound", "definition", "link", "antonym"):
        edges = (
            f"MATCH (:Word {{name: 'black'}})-[edge:{kind.upper()}]->(other) RETURN other.name, edge.weight"
        )
        shown = dict(map(tuple, english.graph.connection.records(edges, {})[1]))
        spread = english.spread("black", along=kind, steps=1, retention=0, top=1000, show_offensive=True)
        assert shown and {
            word: weight / 100 * sum(shown.values()) for word, weight in spread
        } == pytest.approx(shown, rel=1e-5)


def test_an_offensive_word_is_neither_an_answer_nor_on_a_path(toy):
    hidden, shown = (toy.spread("cat", show_offensive=show) for show in (False, True))
    assert "bitch" in shown.words and hidden.hidden == 1 and "bitch" not in str(hidden.to_dict())


def test_a_cue_that_cannot_spread_is_named(english):
    found = english.spread(["hot", "cheese", "forein"], along="antonym")
    assert found.cues == ("hot",) and found.unknown == ["forein"]
    assert found.note == "no antonym edge leaves cheese; did you mean foreign for forein?"
    assert english.spread(["under", "the cat"]).cues == ("under", "cat")
    assert english.spread("cat", targets=["tax", "dog"]).words == ["tax", "dog"]


@pytest.mark.parametrize(
    "options",
    [
        *(
            {"along": along}
            for along in ("", "rhyme", "vectors=-1", "vectors=x", "vectors,vectors", "vectors=0")
        ),
        *({"steps": 0}, {"steps": 1.5}, {"decay": 2}, {"retention": -1}, {"suppress": np.nan}),
        *({"combine": "mean"}, {"top": 0}, {"time": 3}),
    ],
    ids=str,
)
def test_a_bad_option_is_refused(cloud, options):
    with pytest.raises(InputError):
        cloud.spread("w1", **options)


def test_a_table_keeps_every_row_and_its_columns(cloud, tmp_path):
    path = tmp_path / "cues.csv"
    path.write_text("item;Cue 1;Cue 2\na;w1;w2\nb;;\nc;qzx;w3\n")
    rows = list(csv.DictReader(io.StringIO(run("spread", "--table", path, "--top", 2, network=cloud).out)))
    assert [(row["item"], row["rank"], row["unknown"]) for row in rows] == [
        *(("a", "1", ""), ("a", "2", ""), ("b", "", ""), ("c", "1", "qzx"), ("c", "2", "qzx"))
    ]
    assert [row["answer"] for row in rows[:2]] == cloud.spread("w1 w2", top=2).words
    assert cloud.spread_table([("w1", "w2")], top=2)["answer"] == cloud.spread("w1 w2", top=2).words


def test_the_command_gives_the_time_course_as_a_table_and_a_plot(cloud, tmp_path):
    plot = tmp_path / "course.png"
    asked = ("spread", "w1", "--steps", 3, "--top", 1, "--time-course", "--plot", plot)
    lines = run(*asked, network=cloud).out.splitlines()
    assert (
        lines[0] == "step,word,activation" and lines[1].startswith("0,w1,100") and lines[-1].startswith("3,")
    )
    assert plot.read_bytes().startswith(b"\x89PNG") and run(*asked, network=cloud).code == 2
    [line] = cloud.spread("w1", steps=3, top=1).plot_time_course().axes[0].lines
    assert line.get_ydata() == pytest.approx(simulated(["w1"], 3)[:, ADJACENCY[NAMES.index("w1")].argmax()])
    assert run("spread", "qzx", network=cloud).code == run("spread", network=cloud).code == 2
