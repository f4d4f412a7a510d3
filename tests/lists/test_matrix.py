"""Matrices, clusters, vectors, analogies and change."""

import csv
import io

import numpy as np
import pytest
from gensim.models import KeyedVectors

from ndsm import InputError
from ndsm.apps.matching.change import MIN_CHANGE, distances, standardised
from ndsm.evaluation.analogies import evaluate_analogies
from ndsm.reading.readings import Readings
from ndsm.similarity.fused import grid
from ndsm.similarity.fused.weights import PRESETS
from samples import run

AWKWARD = (
    "good bad happy unhappy fear fearless hot cold dog Dogs dog cat car automobile the a he she it's not can't up "
    "down one two 2 B tapir qzx 猫 book/v well-known ? horse cow wild young"
).split()
AWKWARD += ["ice cream", "not good", "the dog chased a cat"]


def scored(net, first, second, **options):
    pairs = [(a, b) for a in first for b in second]
    return net.score(pairs, **options).score.to_numpy().reshape(len(first), -1)


@pytest.mark.parametrize(
    ("network", "options"),
    [
        ("english", {}),
        ("english", {"model": "similarity"}),
        ("english", {"composition": "additive"}),
        ("story", {}),
        ("complete", {}),
        ("story", {"metric": "Q"}),
    ],
)
def test_a_matrix_equals_score(request, monkeypatch, network, options):
    monkeypatch.setattr(grid, "TILE_SIDE", 32)
    net = request.getfixturevalue(network)
    texts = AWKWARD + net.words[60:70]
    expected = scored(net, texts, texts, **options)
    np.testing.assert_allclose(net.matrix(texts, **options), expected, atol=1e-5)
    np.testing.assert_allclose(net.matrix(texts[26:], texts[:9], **options), expected[26:, :9], atol=1e-5)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_scores_single_words_in_tiles(english, preset):
    readings = Readings.of(english.graph, english.graph.read(["dog", "ice cream"]))
    assert grid.are_words(english.model(model=preset), readings).tolist() == [True, False]


def test_the_command_labels_its_table_and_draws_named_groups(english, tmp_path):
    (tmp_path / "a.txt").write_text("red\ncar\nblue\ntruck\ngreen\n=qzx\nbus\n")
    header, *rows = csv.reader(
        io.StringIO(run("matrix", tmp_path / "a.txt", "--model", "network", network=english).out)
    )
    assert header[1:] == [row[0] for row in rows] and header[6] == "'=qzx"
    assert float(rows[0][1]) == 1 and rows[0][6] == ""
    options = "--clusters", 2, "--plot", tmp_path / "a.png", "--model", "network", "--json"
    found = run("matrix", tmp_path / "a.txt", *options, network=english).json()
    assert [row["group"] for row in found] == [1, 2, 1, 2, 1, None, 2] and "chromatic" in found[0]["name"]
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_vectors_and_sums_agree_with_gensim(toy):
    keyed = KeyedVectors(len(toy.vectors("cat")))
    keyed.add_vectors(toy.words, toy.vectors(toy.words))
    assert toy.similarity("cat", "dog", composition="additive") == pytest.approx(
        keyed.similarity("cat", "dog")
    )
    for sides in (("cat",), (["cat", "car"], ["bus"]), ([toy.vectors("bus")],)):
        (word, cosine), expected = toy.most_similar(*sides, topn=1)[0], keyed.most_similar(*sides, topn=1)[0]
        assert word == expected[0] and cosine == pytest.approx(expected[1], abs=1e-5)
    assert np.isnan(toy.vectors(["cat", "", "qzx"])).all(axis=1).tolist() == [False, True, True]
    with pytest.raises(InputError, match="did you mean dog"):
        toy.most_similar("dgo")


def test_analogies_count_every_item(english, tmp_path):
    (tmp_path / "a.txt").write_text(
        ": family\nMAN KING WOMAN QUEEN\nman king qzx queen\n: plural\ncat cats dog dogs\n"
    )
    result = evaluate_analogies(english.graph, tmp_path / "a.txt", "utf-8")
    assert [row[:4] for row in result.rows] == [
        ("family", 2, 1, 0.5),
        ("plural", 1, 0, 0),
        ("all", 3, 1, 1 / 3),
    ]
    assert result.unknown == ["qzx"]


def test_change_finds_swapped_common_words_and_not_noisy_rare_ones():
    rng, counts = np.random.default_rng(0), 1e6 / np.arange(1, 4001) ** 1.2
    meanings = rng.normal(size=(len(counts), 50))
    first, second = (
        meanings + rng.normal(size=meanings.shape) * 8 / counts[:, None] ** 0.5 for _ in range(2)
    )
    second = second @ np.linalg.qr(rng.normal(size=(50, 50)))[0]
    second[[100, 300]] = second[[300, 100]]
    scores, _ = standardised(distances(first, second, np.arange(2000)), np.log(counts))
    assert set(np.argsort(-scores)[:2]) == {100, 300} and (scores > MIN_CHANGE).sum() <= 4


def test_change_needs_corpora(story, english):
    assert len(story.change(story)) == 0 and story.change(story, top=3)["gained"] == [""] * 3
    with pytest.raises(InputError, match="encoder reads every corpus"):
        story.change(english)
