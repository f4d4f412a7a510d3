"""The networks that tests and doctests share. Each is built once, into a real Neo4j."""

import inspect
import os
import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import ndsm
import samples
from ndsm.core.server import java

settings.register_profile(
    "ndsm",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("ndsm")
os.environ.pop("NDSM_NETWORK", None)
os.environ["NDSM_QUIET"] = "1"
LARGE = {"english", "story", "cloud", "format_1", "format_2", "complete"}


@pytest.fixture(scope="session", autouse=True)
def short_java_runs():
    """The tests' servers end before Java's optimising compiler repays its time."""
    command = java.command
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(
            java, "command", lambda home, main, *options: command(home, main, java.SHORT_RUN, *options)
        )
        yield


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Two processes run the tests. One takes all that may need a large network, so that each is built only once.

    The other tests go, a file at a time, to whichever is free.
    """
    for item in items:
        asks_by_name = "request" in inspect.signature(getattr(item, "function", None) or len).parameters
        shares = isinstance(item, pytest.DoctestItem) or asks_by_name or LARGE & set(item.fixturenames)
        item.add_marker(pytest.mark.xdist_group("large" if shares else item.path.stem))


def pytest_ignore_collect(collection_path):
    """A source file with no doctest is not imported."""
    is_source = collection_path.suffix == ".py" and not collection_path.name.startswith("test_")
    return True if is_source and ">>>" not in collection_path.read_text(encoding="utf-8") else None


@pytest.fixture(autouse=True)
def doctest_scope(request):
    """A doctest runs in an empty folder, with `ndsm`, `np`, and those of `net` and `wiki` that it names."""
    if not isinstance(request.node, pytest.DoctestItem):
        return
    doctest = request.node.dtest
    source = " ".join(example.source for example in doctest.examples)
    named = set(re.findall(r"\w+", source))
    networks = {"net": "english", "wiki": "story"}
    doctest.globs |= {name: request.getfixturevalue(networks[name]) for name in named & set(networks)}
    doctest.globs |= {"ndsm": ndsm, "np": np}
    request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    if 'open("wiki")' in source:
        Path("wiki").symlink_to(doctest.globs["wiki"].graph.connection.folder)


def built(tmp_path_factory, name, **recipe):
    """NDSM_TEST_NETWORKS names a folder that keeps the networks, and their servers, between runs."""
    kept = os.environ.get("NDSM_TEST_NETWORKS")
    folder = Path(kept or tmp_path_factory.mktemp("networks")) / name
    if not folder.exists():
        ndsm.build(folder, **recipe)
    with ndsm.open(folder) as net:
        yield net
    if not kept:
        ndsm.stop(folder)


def released(tmp_path_factory, name):
    """A network that an earlier release built from the made-up corpus. Opening it upgrades it."""
    folder = Path(os.environ.get("NDSM_TEST_NETWORKS") or tmp_path_factory.mktemp("stored")) / name
    with ndsm.open(folder if folder.exists() else samples.unpacked(name, folder.parent)) as net:
        yield net
    if "NDSM_TEST_NETWORKS" not in os.environ:
        ndsm.stop(folder)


@pytest.fixture(scope="session")
def format_1(tmp_path_factory):
    yield from released(tmp_path_factory, "format-1")


@pytest.fixture(scope="session")
def format_2(tmp_path_factory):
    """It has every kind of layer, and 574 of WordNet's senses."""
    yield from released(tmp_path_factory, "format-2")


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A few words with hand-made vectors, in a folder with an awkward name."""
    path = tmp_path_factory.mktemp("vectors") / "toy.txt"
    path.write_text(samples.as_text(samples.TOY), encoding="utf-8")
    yield from built(tmp_path_factory, "my réseau, 1", vectors=path)


@pytest.fixture(scope="session")
def cloud(tmp_path_factory):
    """Random vectors with many ties, and lists cut at a depth past the near edges."""
    path = tmp_path_factory.mktemp("vectors") / "cloud.txt"
    path.write_text(samples.as_text(samples.cloud()), encoding="utf-8")
    yield from built(tmp_path_factory, "cloud", vectors=path, depth=samples.CLOUD_DEPTH)


@pytest.fixture(scope="session")
def story(tmp_path_factory):
    """A made-up corpus, with an encoder layer and a glossary."""
    folder = tmp_path_factory.mktemp("story")
    (folder / "story.txt").write_text(samples.story(), encoding="utf-8")
    (folder / "terms.lst").write_text("guide dog\nunicorn horn\n")
    yield from built(
        tmp_path_factory,
        "story",
        corpus=folder / "story.txt",
        terms=folder / "terms.lst",
        encoder=True,
        dimensions=24,
        apsyn=True,
        esa=True,
    )


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    """A small starter network."""
    yield from built(tmp_path_factory, "english", encoder=True, senses=True, words=4000, depth=60)


@pytest.fixture(scope="session")
def complete(tmp_path_factory):
    """The made-up corpus with an encoder and senses, as the README builds a network, but with less of WordNet."""
    with patch("ndsm_loader.layers.senses.read_wordnet", samples.story_wordnet):
        recipe = {"corpus": samples.story().splitlines(), "encoder": True, "senses": True, "dimensions": 24}
        networks = built(tmp_path_factory, "complete", **recipe)
        net = next(networks)
    yield net
    yield from networks
