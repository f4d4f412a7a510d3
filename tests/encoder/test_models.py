"""Tiny ONNX models, whose token vectors are rows of a table, so that the right answers can be worked out."""

import json
import multiprocessing
import os
import shutil
from types import SimpleNamespace

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from onnx import TensorProto, helper, numpy_helper
from tokenizers import Tokenizer, models, pre_tokenizers, processors

import ndsm
from ndsm.core.encoder import files, hub
from ndsm.core.encoder.languages import encoder_for
from ndsm.core.encoder.model import Encoder
from ndsm.core.encoder.words import encode_lexicon, encode_words
from ndsm.core.errors import InputError, ServerError
from ndsm.core.measures.nearest import unit
from ndsm.graph.encoder import text_vectors, unreadable, word_parts
from ndsm_loader import old_formats
from samples import run

VOCABULARY = ["[UNK]", "[CLS]", "[SEP]", "query", ":", "cat", "dog", "bus", "car", "##s", '"']
TABLE, PLACES = np.random.default_rng(0).normal(size=(2, 300, 8)).astype(np.float32)


def tiny(
    folder,
    settings=(),
    *,
    file="onnx/model.onnx",
    kind=TensorProto.INT64,
    pooled=False,
    external=False,
    scale=1,
):
    """A token's vector is its row of TABLE, plus its position's row of PLACES."""
    nodes = [
        helper.make_node("Gather", ["table", "input_ids"], ["tokens"]),
        helper.make_node("Gather", ["places", "position_ids"], ["positions"]),
        helper.make_node("Add", ["tokens", "positions"], ["last_hidden_state"]),
        helper.make_node("ReduceMin", ["last_hidden_state"], ["sentence_embedding"], axes=[1], keepdims=0),
    ]
    outputs = ["last_hidden_state", "sentence_embedding"] if pooled else ["last_hidden_state"]
    graph = helper.make_graph(
        nodes,
        "tiny",
        [helper.make_tensor_value_info(name, kind, ["b", "t"]) for name in ("input_ids", "position_ids")],
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
        [numpy_helper.from_array(TABLE * scale, "table"), numpy_helper.from_array(PLACES, "places")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=8)
    (folder / file).parent.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / file, save_as_external_data=external, location="model.onnx_data")
    tokenizer = Tokenizer(models.WordPiece({token: at for at, token in enumerate(VOCABULARY)}))
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.TemplateProcessing([{"ids": [1]}, {"seq": "A"}, {"ids": [2]}])
    tokenizer.add_special_tokens(VOCABULARY[:3])
    tokenizer.save(folder / "tokenizer.json")
    for name, content in dict(settings).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(content))
    return folder


def tokens(text):
    ids = [VOCABULARY.index(token) for token in f"[CLS] {text} [SEP]".split()]
    return TABLE[ids] + PLACES[: len(ids)]


def pooling(mode, **more):
    return {
        "1_Pooling/config.json": {"pooling_mode_mean_tokens": False, f"pooling_mode_{mode}": True, **more}
    }


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Moves to a machine whose cache is empty."""

    def move(name):
        monkeypatch.setenv("NDSM_HOME", str(tmp_path / name))
        monkeypatch.delenv("NDSM_ENCODER", raising=False)

    move("home")
    return move


PROMPT = {"config_sentence_transformers.json": {"prompts": {"q": "query: "}, "default_prompt_name": "q"}}
PLAIN = tokens("cat ##s dog")
IN_WINDOWS = tokens("cat ##s").sum(0) + tokens("dog").sum(0)
CASES = {
    "mean": ({}, {}, PLAIN.mean(0)),
    "cls": (pooling("cls_token"), {}, PLAIN[0]),
    "max": (pooling("max_tokens"), {}, PLAIN.max(0)),
    "last": ({"1_Pooling/config.json": {"pooling_mode": "lasttoken"}}, {}, PLAIN[-1]),
    "weighted": (pooling("weightedmean_tokens"), {}, np.average(PLAIN, 0, [1, 2, 3, 4, 5])),
    "pooled output": (pooling("cls_token"), {"pooled": True}, PLAIN.min(0)),
    "prompt": (PROMPT, {}, tokens("query : cat ##s dog").mean(0)),
    "unpooled prompt": (
        PROMPT | pooling("mean_tokens", include_prompt=False),
        {},
        tokens("query : cat ##s dog")[3:].mean(0),
    ),
    "length": ({"sentence_bert_config.json": {"max_seq_length": 4}}, {}, IN_WINDOWS),
    "positions": ({"config.json": {"max_position_embeddings": 4}}, {}, IN_WINDOWS),
    "int32, at the top": ({}, {"kind": TensorProto.INT32, "file": "model.onnx"}, PLAIN.mean(0)),
    "external weights": ({}, {"external": True}, PLAIN.mean(0)),
}


@pytest.mark.parametrize(("settings", "layout", "expected"), CASES.values(), ids=CASES)
def test_a_model_is_run_as_its_own_files_say(settings, layout, expected, tmp_path, machine):
    encoder = Encoder(tiny(tmp_path / "model", settings, **layout))
    assert encoder.encode(["bus", "cats dog"])[1] == pytest.approx(unit(expected), abs=1e-5)
    assert encoder.parts("cats dog", [4, 8]).sum(0) == pytest.approx(unit(expected), abs=1e-5)
    for name in settings:  # The network's record decides from then on.
        (tmp_path / "model" / name).unlink()
    assert Encoder(encoder.source).encode(["cats dog"])[0] == pytest.approx(unit(expected), abs=1e-5)


def test_a_words_part_is_its_tokens_and_a_share_of_the_special_ones(tmp_path, machine):
    shared = (PLAIN[0] + PLAIN[-1]) / 2
    expected = np.array([PLAIN[1] + PLAIN[2] + shared, PLAIN[3] + shared]) / np.linalg.norm(PLAIN.sum(0))
    assert Encoder(tiny(tmp_path / "model")).parts("cats dog", [4, 8]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "modules.json",
            '[{"type": "sentence_transformers.models.Dense", "path": "2_Dense"}]',
            "ends with Dense",
        ),
        ("sentence_bert_config.json", '{"max_seq_length": 2}', "no room"),
        ("sentence_bert_config.json", "{", "not valid JSON"),
        ("tokenizer.json", "{}", "not a tokenizer"),
        ("onnx/model.onnx", "version https://git-lfs", "cannot be loaded"),
    ],
)
def test_a_model_that_cannot_be_followed_is_refused(name, content, message, tmp_path, machine):
    (tiny(tmp_path / "model") / name).write_text(content)
    with pytest.raises(InputError, match=message):
        Encoder(tmp_path / "model")


@pytest.mark.parametrize("name", ["onnx/model.onnx", "onnx/model.onnx_data", "tokenizer.json"])
def test_a_changed_file_is_refused_though_its_size_and_date_are_the_same(
    name, tmp_path, machine, monkeypatch
):
    folder = tiny(tmp_path / "model", external=True)
    source = Encoder(folder).source
    with monkeypatch.context() as unhashed:
        unhashed.setattr(files, "sha256", None)
        assert files.find_model(source) == folder
    path = folder / name
    before = path.stat()
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_bytes(b"?" * before.st_size)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(InputError, match=f"{path.name} has changed"):
        Encoder(source)


def test_a_colleague_says_where_the_model_is(tmp_path, machine, monkeypatch):
    source = Encoder(tiny(tmp_path / "ann" / "mine")).source
    assert source["name"] == "mine" and "ann" not in json.dumps(source)
    machine("colleague")
    with pytest.raises(InputError, match=r"needs the encoder mine.*NDSM_ENCODER"):
        Encoder(source)
    monkeypatch.setenv("NDSM_ENCODER", str(tiny(tmp_path / "other", scale=2)))
    with pytest.raises(InputError, match="another model's"):
        Encoder(source)
    monkeypatch.setenv("NDSM_ENCODER", str(shutil.move(tmp_path / "ann" / "mine", tmp_path / "copy")))
    assert Encoder(source).encode(["cats dog"])[0] == pytest.approx(unit(PLAIN.mean(0)), abs=1e-5)


def test_a_format_1_record_finds_its_folder_and_is_read_as_it_was_built(tmp_path, machine):
    folder = tiny(tmp_path / "model", pooling("cls_token"))
    source = {"kind": "encoder", "name": str(folder), "sha256": files.sha256(folder / "onnx/model.onnx")}
    old_formats._modernise(source)
    encoder = Encoder(source)
    assert encoder.name == "model"
    vectors, _ = encode_words(encoder, ["dog"], "de", np.zeros(8, np.float32))
    assert vectors[0] == pytest.approx(unit(tokens('" dog "').mean(0)), abs=1e-5)


def test_a_download_is_pinned_and_has_every_needed_file(tmp_path, machine, monkeypatch):
    remote = tiny(
        tmp_path / "remote", pooling("cls_token") | {"unneeded.json": {}}, file="model.onnx", external=True
    )
    names = [path.relative_to(remote).as_posix() for path in remote.rglob("*.*")]
    asked = []

    def model_info(name, revision):
        asked.append((name, revision))
        return SimpleNamespace(sha=revision or "abc", siblings=[SimpleNamespace(rfilename=n) for n in names])

    def download(name, file, revision, local_dir, **_):
        assert revision in ("abc", files.REVISIONS[files.MULTILINGUAL]) and file != "unneeded.json"
        (local_dir / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(remote / file, local_dir / file)

    monkeypatch.setattr("huggingface_hub.model_info", model_info)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    source = Encoder("lab/tiny").source
    assert Encoder("lab/tiny").source == source and source["settings"]["pooling"] == "cls"
    machine("colleague")
    assert Encoder(source).encode(["dog"])[0] == pytest.approx(unit(PLAIN[0]), abs=1e-5)
    assert encoder_for("de").name == files.MULTILINGUAL
    assert asked == [("lab/tiny", None), ("lab/tiny", "abc"), *files.REVISIONS.items()]
    names.remove("model.onnx")
    with pytest.raises(InputError, match=r"has no model\.onnx"):
        hub.fetch("lab/weights")
    monkeypatch.setattr("huggingface_hub.model_info", lambda *_, **__: 1 / 0)
    with pytest.raises(ServerError, match="Could not fetch"):
        hub.fetch("lab/unreachable")


@pytest.mark.parametrize("language", ["de", "fr", "vi", "ru", "ja"])
def test_the_english_encoder_is_refused_for_another_language_under_any_name(language, tmp_path):
    shutil.copytree(files.find_model(files.ENGLISH), tmp_path / "multilingual", copy_function=os.symlink)
    with pytest.raises(InputError, match=f"cannot read the language '{language}'"):
        encoder_for(language, tmp_path / "multilingual")


def test_an_encoder_is_tried_on_the_networks_words_where_there_is_no_general_list(toy, tmp_path):
    with pytest.raises(InputError, match="cannot read the language"):
        encode_lexicon(encoder_for("en", tiny(tmp_path / "model")), toy.graph.lexicon, lambda _: None)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_can_use_and_drop_an_encoder():
    held = [Encoder()]
    expected = held[0].encode(["capital market"])
    child = multiprocessing.get_context("fork").Process(
        target=lambda: np.testing.assert_allclose(held.pop().encode(["capital market"]), expected),
        daemon=True,
    )
    child.start()
    child.join(30)
    assert child.exitcode == 0


def test_minilms_vectors_are_as_they_were():
    vectors = encoder_for("en").encode(["capital market", "the cat sat on a mat. " * 90])
    assert vectors[:, :3].ravel() == pytest.approx(
        [0.07939, -0.02227, -0.03757, 0.05496, -0.072, -0.01691], abs=1e-4
    )


def test_only_sentences_are_quantised_and_none_depends_on_its_batch():
    encoder = Encoder()
    texts = [
        "capital market",
        "a man is playing a guitar on the stage",
        "a dog is running on the wet green lawn",
    ]
    full, quantised = encoder.encode(texts), encoder.encode_with_states(texts)[0]
    assert (quantised[0] == full[0]).all()
    assert all(0.98 < cosine < 0.9999 for cosine in np.vecdot(full, quantised)[1:])
    assert (encoder.encode_with_states(texts[2:])[0][0] == quantised[2]).all()


def test_without_the_quantised_file_a_build_uses_the_full_model_and_a_network_says_what_it_needs(monkeypatch):
    def unreachable(*_):
        raise ServerError("Could not fetch.")

    source, text = Encoder().source, ["a man is playing a guitar on the stage"]
    monkeypatch.setattr(files, "fetch_quantised", unreachable)
    offline = Encoder()
    assert "quantised" not in offline.source
    assert (offline.encode_with_states(text)[0] == offline.encode(text)).all()
    with pytest.raises(ServerError, match=r"needs model_quantized\.onnx.*put that file at"):
        Encoder(source).encode_with_states(text)[0]


def test_another_quantised_file_is_refused():
    with pytest.raises(InputError, match="has changed"):
        Encoder({**Encoder().source, "quantised": "0" * 64}).encode_with_states(["a b c d e f g h i"])[0]


@given(
    st.lists(st.sampled_from(["dog", "unbelievably", "doesn’t", "ﬁne,", "猫", "😀", "IL-6", " "]), min_size=1)
)
def test_the_words_parts_sum_to_the_texts_vector(english, words):
    text = "a " + " ".join(words)
    parts = word_parts(english.graph, text)
    assert [parts.text[start:end] for start, end in parts.spans] == parts.words
    assert parts.vectors.sum(0) == pytest.approx(text_vectors(english.graph, [text])[0], abs=1e-5)
    assert unreadable(english.graph, [text]) == [[word for word in words if word in ("猫", "😀")]]


def test_a_network_of_a_folders_encoder_holds_no_path(tmp_path):
    (tmp_path / "words.txt").write_text("cat 1 0\ndog 1 1\nbus 0 1\ncar 1 2\nแมว 2 1\n", encoding="utf-8")
    model = tiny(tmp_path / "private" / "mine", pooling("max_tokens"))
    ndsm.build(tmp_path / "net", vectors=tmp_path / "words.txt", encoder_model=model, language="de")
    try:
        with ndsm.open(tmp_path / "net") as net:
            assert "private" not in json.dumps(net.graph.manifest) + run("info", network=net).out
            assert net.info().layers["encoder"]["words"] == 4
            weights = dict(net.neighbours("cat", layer="encoder", top=3))
            assert text_vectors(net.graph, ["cats dog"])[0] == pytest.approx(unit(PLAIN.max(0)), abs=1e-5)
            assert "แมว" not in weights
    finally:
        ndsm.stop(tmp_path / "net")
