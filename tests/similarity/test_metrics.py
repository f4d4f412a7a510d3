"""Each metric against values worked by hand."""

import math

import numpy as np
import pytest

from ndsm import InputError
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import padded
from ndsm.similarity.metrics import ActivatedPairs, metric

# The phrases are the words 0 and 1. N_i is {2, 3, 4} and N_j is {4, 5, 6}.
S = np.zeros((8, 8))
S[0, 1:7] = [0.2, 0.9, 0.8, 0.41, 0.45, 0.34]
S[1, 2:7] = [0.5, 0.43, 0.42, 0.7, 0.6]
S[2, 4:7] = [0.3, 0.1, 0.2]
S[3, 4:7] = [0.6, -0.5, 0.25]
S[4, 5:7] = [0.35, 0.4]
S = S + S.T + np.diag([1] * 7 + [0])
S_I, S_J = [1, 0.2, 0.9, 0.8, 0.41, 0.45, 0.34], [0.2, 1, 0.5, 0.43, 0.42, 0.7, 0.6]


def score(name, active_i=(2, 3, 4), active_j=(4, 5, 6), i=(0,), j=(1,), w_sim=0.5):
    def similarity(first, second):
        return S[first[:, :, None], second[:, None, :]]

    rows = (
        padded([ids, [0, 1, 2, 3, 4]]) for ids in (i, j, active_i, active_j)
    )  # A longer pair forces padding.
    field = ActivatedPairs(similarity, *rows)
    weights = (Phrases(ids, []).role_weights(w_sim) for ids in (field.words_i, field.words_j))
    return metric(name)(field.weighted(*weights))[0]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("M", 0.5),
        ("m2", (0.5 + 0.45) / 2),
        ("M50", (0.41 + 0.45 + 0.34 + 0.5 + 0.43 + 0.42) / 6),
        ("Q", math.hypot(0.41, 0.45, 0.34, 0.5, 0.43, 0.42)),
        (
            "R",
            max(
                np.corrcoef([0.9, 0.8, 0.41], [0.5, 0.43, 0.42])[0, 1],
                np.corrcoef([0.41, 0.45, 0.34], [0.42, 0.7, 0.6])[0, 1],
            ),
        ),
        ("P", 1),
        ("P3", (1 + 0.6 + 0.4) / 3),
        ("P9", (1 + 0.6 + 0.4 + 0.35 + 0.3 + 0.25 + 0.2 + 0.1 + 0) / 9),
        ("H", max(min(0.3, 0.6, 1), min(1, 0.35, 0.4))),
        ("E", 1 / (1 + math.hypot(0.9 - 0.5, 0.8 - 0.43, 0.45 - 0.7, 0.34 - 0.6))),
        ("cosine", np.dot(S_I, S_J) / math.hypot(*S_I) / math.hypot(*S_J)),
    ],
)
def test_worked_values(name, expected):
    assert score(name) == pytest.approx(expected)
    assert score(name, (4, 5, 6), (2, 3, 4), (1,), (0,)) == pytest.approx(expected)


def test_w_sim_weighs_the_modifier():
    assert score("M", (6,), (5,), i=(0, 1), j=(2,), w_sim=0.9) == pytest.approx(0.9 * 0.45 + 0.1 * 0.7)


def test_a_negative_similarity_counts_as_zero():
    assert score("Q", (3,), (5,), i=(3,), j=(5,)) == 0


@pytest.mark.parametrize("name", ["M", "M3", "R", "Q", "P2", "H", "E", "cosine"])
def test_an_empty_activation_has_no_answer(name):
    assert math.isnan(score(name, active_i=()))


def test_r_is_undefined_for_a_constant_vector():
    assert math.isnan(score("R", (2,), (5,)))


@pytest.mark.parametrize("name", ["M0", "Q2", "X", ""])
def test_unknown_names_list_the_choices(name):
    with pytest.raises(InputError, match="cosine"):
        metric(name)
