"""An option that applies to a model changes its results, and every result names its model."""

import dataclasses
import pickle
from typing import get_args

import pytest

from ndsm import InputError
from ndsm.activation.schemes import SCHEMES, SchemeName
from ndsm.core.store.schema import LAYERS
from ndsm.similarity.composition.functions import COMPOSITIONS, CompositionName
from ndsm.similarity.composition.regression import REGRESSIONS, RegressionName
from ndsm.similarity.metrics import METRICS, MetricName, metric
from ndsm.similarity.options import ActivationOptions, ModelOptions, QueryOptions, model_of, parse_model
from ndsm.similarity.specs import Baseline, Fusion, LayerName, NetworkModel, Preset, VectorModel
from samples import run

TEXTS = ["wild horse", "sharp axe", "ripe plum", "old bus", "young hungry cow", "big dog", "rusty truck"]
PAIRS = [(a, b) for place, a in enumerate(TEXTS) for b in TEXTS[:place]]
VALUES = {
    "model": ("fused", "network"),
    "layer": ("association", "context"),
    "scheme": ("union", "most-similar"),
    "size": (4, 40),
    "metric": ("Q", "E"),
    "w_act": (0.1, 0.9),
    "w_sim": (0.1, 0.9),
    "head": ("first", "last"),
    "composition": ("additive", "dilation"),
    "regression": ("ridge", "least-squares"),
    "fusion": ("network", "calibrated"),
    "alpha": (0.2, 0.8),
    "beta": (0, 0.1),
}
SETTINGS = {
    "w_act": {"scheme": "most-similar"},
    "w_sim": {"metric": "Q"},
    "head": {"scheme": "headedge"},
    "regression": {"composition": "lexical-function"},
    "alpha": {"fusion": "network"},
    "beta": {"fusion": "network"},
}
"""For each option that only adjusts a model, a model that it applies to."""


def compared(net, options):
    found = [net.compare(*pair, **options) for pair in PAIRS[::4]]
    return [result.score for result in found], found[0].model


def scored(net, options):
    found = net.score(PAIRS, **options)
    return found.score.round(6).fillna(-9).tolist(), found.attrs["model"]


def searched(net, options):
    found = net.search(TEXTS[:3], TEXTS[3:], **options)
    return [row["score"] for row in found], found.facts["Model"]


def evaluated(net, options):
    found = net.evaluate("pairs", [(*pair, rating) for rating, pair in enumerate(PAIRS)], **options)
    return found.items.to_frame().score.fillna(-9).tolist(), found.facts["Model"]


def activated(net, options):
    return [net.activate(text, **options).members for text in TEXTS[:3]], None


def queried(net, options):
    others = {name: value for name, value in options.items() if name != "scheme"}
    scheme = options.get("scheme", "union").replace("most-similar", "headedge")  # Its query is the union's.
    return net.cypher(scheme, "wild horse", **others).to_dict(), None


CASES = [
    *((method, name) for method in (compared, scored, searched, evaluated) for name in VALUES),
    *((activated, name) for name in ActivationOptions.__annotations__),
    *((queried, name) for name in QueryOptions.__annotations__),
]


def test_every_option_is_tried():
    assert {*VALUES, "wordnet"} == set(ModelOptions.__annotations__)  # The baselines' tests give `wordnet`.


@pytest.mark.parametrize(("method", "name"), CASES)
def test_an_option_changes_the_result(story, method, name):
    (first, first_model), (second, second_model) = (
        method(story, SETTINGS.get(name, {}) | {name: value}) for value in VALUES[name]
    )
    assert first != second
    assert first_model != second_model or method in (activated, queried)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"head": "last"}, "`head` cannot be used with a preset"),
        ({"w_sim": 2, "metric": "Q"}, "`w_sim` must be from 0 to 1"),
        ({"metric": "Q", "composition": "additive"}, "`metric` cannot be used with `composition`"),
        ({"model": Preset(), "size": 5}, "a model object"),
        ({"size": 2.5}, "`size` cannot be 2.5"),
        ({"size": "five"}, "`size` cannot be 'five'"),
        ({"sise": 5}, "There is no setting 'sise'"),
        ({"metric": 5}, "`metric` cannot be 5"),
        ({"model": "five"}, "There is no model 'five'"),
        ({"fusion": "network", "alpha": float("nan")}, "finite"),
    ],
)
def test_a_refusal_needs_no_network_and_gives_its_reason(options, message):
    with pytest.raises(InputError, match=message):
        model_of(**options)


@pytest.mark.parametrize(
    ("model", "options"),
    [
        (Preset("network"), {"model": "network"}),
        (Baseline("apsyn"), {"model": "apsyn"}),
        (NetworkModel(size=5, metric="Q", w_sim=0.25), {"size": 5, "metric": "Q", "w_sim": 0.25}),
        (VectorModel("dilation", head="first"), {"composition": "dilation", "head": "first"}),
        (Fusion(VectorModel(), alpha=0.3), {"fusion": "additive", "alpha": 0.3}),
    ],
)
def test_an_object_keywords_a_file_and_the_shell_give_one_model(story, tmp_path, model, options):
    (tmp_path / "m.toml").write_text("".join(f"{name} = {value!r}\n" for name, value in options.items()))
    spelled = ",".join(f"{name}={value}" for name, value in options.items())
    assert {model_of(**options), model_of(model=tmp_path / "m.toml"), parse_model(spelled)} == {model}
    assert pickle.loads(pickle.dumps(model)) == model
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    shell, result = (
        run("compare", *PAIRS[0], *flags, "--json", network=story).json(),
        story.compare(*PAIRS[0], model=model),
    )
    assert (shell["score"], shell["model"]) == (pytest.approx(result.score), result.model)
    with pytest.raises(dataclasses.FrozenInstanceError):
        model.name = "other"


def test_leaving_the_default_model_is_announced_once(toy, caplog):
    toy.compare("cat", "dog")
    toy.compare("cat", "dog", model=NetworkModel(size=7))
    assert caplog.messages == []
    for _ in range(2):
        toy.compare("cat", "dog", size=7)
    assert caplog.messages == [
        "These options leave the default model, fused. The model is now: vectors, union of 7, cosine."
    ]


def test_score_names_its_model_at_the_shell(toy, tmp_path):
    (tmp_path / "pairs.csv").write_text("word1,word2\ncat,dog\n")
    assert run("score", tmp_path / "pairs.csv", network=toy).err.startswith("Model: fused\n")


def test_a_file_with_an_idle_option_loads_and_a_notice_names_it(toy, tmp_path, caplog):
    (tmp_path / "m.toml").write_text('w-sim = 0.9\nhead = "first"\nsize = 5\n')
    plain = toy.compare("cat car", "dog", model=NetworkModel(size=5))
    assert toy.compare("cat car", "dog", model=tmp_path / "m.toml").score == pytest.approx(plain.score)
    assert caplog.messages == ["`w_sim` has no effect on the metric cosine."]
    assert model_of(model=tmp_path / "m.toml", metric="Q").w_sim == 0.9


def test_a_harmless_option_is_no_error(toy, tmp_path):
    (tmp_path / "words.txt").write_text("cat\ndog\n")
    assert run("matrix", tmp_path / "words.txt", "--replace", network=toy).code == 0
    assert run("compare", "cat", "dog", "--details", "--json", network=toy).json()["parts"]


def test_the_names_that_an_editor_offers_are_those_that_exist():
    tables = {
        SchemeName: SCHEMES,
        CompositionName: COMPOSITIONS,
        RegressionName: REGRESSIONS,
        LayerName: LAYERS,
    }
    assert [set(get_args(names)) for names in tables] == [set(table) for table in tables.values()]
    assert {metric(name).name.rstrip("12345") for name in get_args(MetricName)} == set(METRICS)
