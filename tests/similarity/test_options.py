"""An option either has an effect or is refused, and every result names its model."""

import dataclasses
import pickle
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.activation.schemes import SCHEMES, SchemeName
from ndsm.similarity.composition.functions import COMPOSITIONS, CompositionName
from ndsm.similarity.composition.regression import REGRESSIONS, RegressionName
from ndsm.similarity.fusion import FUSIONS
from ndsm.similarity.metrics import METRICS, MetricName, metric
from ndsm.similarity.options import ModelOptions, model_of, parse_model
from ndsm.similarity.specs import Baseline, Fusion, LayerName, NetworkModel, Preset, VectorModel
from ndsm_loader.store.schema import LAYERS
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
    "wordnet": ("one", "another"),
}
SETTINGS = [
    {},
    *({"model": name} for name in ("network", "apsyn", "tensor-product", NetworkModel())),
    *({"scheme": name} for name in SCHEMES),
    *({"metric": name} for name in ("M5", "R", "Q", "P30", "H", "E", "cosine")),
    *({"composition": name} for name in COMPOSITIONS),
    *({"fusion": name} for name in FUSIONS),
    {"scheme": "most-similar", "w_act": 0.8},
    {"metric": "Q", "w_sim": 0.8},
]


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


METHODS = [compared, scored, searched, evaluated, activated, queried]


def check_effect(net, method, setting, name):
    try:
        (first, first_model), (second, second_model) = [
            method(net, setting | {name: value}) for value in VALUES[name]
        ]
    except InputError:
        return
    assert first != second
    assert first_model != second_model or method in (activated, queried)


def test_every_option_is_tried():
    assert set(VALUES) == set(ModelOptions.__annotations__)


@settings(max_examples=100)
@given(st.sampled_from(METHODS), st.sampled_from(SETTINGS), st.sampled_from(list(VALUES)))
def test_an_option_has_an_effect_or_is_refused(story, method, setting, name):
    check_effect(story, method, setting, name)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"head": "last"}, "`head` cannot be used with the default model"),
        ({"w_sim": 0.9, "metric": "cosine"}, "`w_sim` has no effect on the metric cosine"),
        ({"w_act": 0.9, "scheme": "union"}, "`w_act` has no effect on the union scheme"),
        ({"head": "first", "scheme": "most-similar"}, "`head` has no effect"),
        ({"regression": "ridge", "composition": "dilation"}, "Only lexical-function takes it"),
        ({"metric": "Q", "composition": "additive"}, "`metric` cannot be used with `composition`"),
        ({"model": "apsyn", "wordnet": "folder"}, "does not read WordNet"),
        ({"model": Preset(), "size": 5}, "a model object"),
        ({"size": 2.5}, "`size` cannot be 2.5"),
        ({"size": True}, "`size` cannot be True"),
        ({"sise": 5}, "There is no setting 'sise'"),
        ({"model": 5}, "There is no model '5'"),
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
    assert run("score", tmp_path / "pairs.csv", network=toy).err == "Model: fused\n"


def test_a_file_with_an_idle_option_still_loads_and_names_it(tmp_path, caplog):
    (tmp_path / "m.toml").write_text('w-sim = 0.9\nhead = "first"\nsize = 5\n')
    assert model_of(model=tmp_path / "m.toml") == NetworkModel(size=5)
    assert ["w_sim is left out" in caplog.text, "head is left out" in caplog.text] == [True, True]
    assert model_of(model=tmp_path / "m.toml", metric="Q").w_sim == 0.9
    with pytest.raises(InputError, match="`w_act` has no effect"):
        model_of(model=tmp_path / "m.toml", w_act=0.2)


def test_the_names_that_an_editor_offers_are_those_that_exist():
    tables = {
        SchemeName: SCHEMES,
        CompositionName: COMPOSITIONS,
        RegressionName: REGRESSIONS,
        LayerName: LAYERS,
    }
    assert [set(get_args(names)) for names in tables] == [set(table) for table in tables.values()]
    assert {metric(name).name.rstrip("12345") for name in get_args(MetricName)} == set(METRICS)
