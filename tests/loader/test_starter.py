"""The starter renews itself. Here it has four words."""

import json
import shutil
from pathlib import Path

import pytest

import ndsm
from ndsm import starter
from ndsm.core.store import folder as folders
from samples import CLEAN, as_text

EDITION = {"release": "0.10.0", "format": 2, "settings": {"words": 30_000}}


@pytest.fixture
def old(tmp_path, monkeypatch):
    """A cache that holds a starter of the first release."""
    monkeypatch.setattr(starter, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(starter, "STARTER", {"vectors": tmp_path / "v.txt"})
    (tmp_path / "v.txt").write_text(as_text(CLEAN))
    shutil.unpack_archive(Path(__file__).parents[1] / "data/format-1.tar.xz", tmp_path, filter="data")
    yield (tmp_path / "format-1").rename(tmp_path / "starter")
    ndsm.stop(tmp_path / "starter")


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        ({}, True),
        ({"release": "0.9.3"}, False),
        ({"format": 1}, False),
        ({"settings": {"words": 20_000}}, False),
        ({"release": "0.11.0", "settings": {}}, True),
    ],
)
def test_which_starters_are_out_of_date(old, change, kept):
    (old / starter.EDITION).write_text(json.dumps(EDITION | change))
    assert starter._is_current(old, EDITION) == kept


def test_a_slow_failure_is_not_repeated_at_once(old, monkeypatch, caplog):
    monkeypatch.setattr(starter, "SLOW_FAILURE_SECONDS", -1)
    monkeypatch.setenv("NDSM_HOME", str(old.parent))
    monkeypatch.setenv("NDSM_MAVEN_MIRROR", "nowhere")
    assert starter.starter() == starter.starter() == old
    assert caplog.text.count("Could not fetch") == 1 and "used as it is" in caplog.text


def test_an_old_starter_serves_until_it_can_be_renewed_and_while_it_is_open(old, monkeypatch, caplog):
    first = folders.current_store(old)
    with monkeypatch.context() as offline:
        offline.setenv("NDSM_HOME", str(old.parent))
        offline.setenv("NDSM_MAVEN_MIRROR", "nowhere")
        assert folders.current_store(starter.starter()) == first
    assert "The old starter network is used" in caplog.text

    with ndsm.open(old) as before:
        renewed = folders.current_store(starter.starter())
        assert renewed != first
        assert before.neighbours("hammer", 1, layer="association")[0].word == "tool"
        assert ndsm.stop(old) == [str(old)]
        assert folders.stores(starter.starter()) == [renewed]
        with pytest.raises(ndsm.InputError, match="rebuilt"):
            before.query("RETURN 1")
