"""Networks of the released formats are upgraded whole. The golden test holds their scores."""

import hashlib
import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import ndsm
from ndsm.core.store import folder as folders
from ndsm.graph.sentences import examples
from ndsm.graph.terms import stored_abbreviations
from ndsm_loader import old_formats
from samples import unpacked, until


def test_a_network_of_format_1_opens_whole(format_1):
    """The expected values are those that the first release gave."""
    net, graph = format_1, format_1.graph
    assert (graph.manifest["format"], len(net.words), graph.manifest["corpus"]["tokens"]) == (3, 107, 4560)
    assert net.read("Guide dogs").words == ("guide dog",)
    dog, cat, chisel = (graph.lexicon.ids[word] for word in ("dog", "cat", "chisel"))
    similarities = {
        name: layer.pairwise(np.array([dog]), np.array([cat]))[0] for name, layer in graph.layers.items()
    }
    assert similarities == pytest.approx(
        {"context": 0.980953, "association": 0.174277, "apsyn": 0.418896, "esa": 0.623924}, abs=2e-6
    )
    assert dict(net.neighbours("hammer", 2, layer="association")) == pytest.approx(
        {"tool": 0.452987, "break": 0.381776}, abs=2e-6
    )
    union = net.compare("wild horse", "young cow", layer="association", scheme="union", size=10, metric="M")
    assert union.score == pytest.approx(0.654073, abs=2e-6)

    pattern = net.relate("cat", "animal").patterns[0]
    assert (pattern.kind, pattern.times) == ("hyponymy", 4)
    assert pattern.sentence == "We saw animals such as horses, cats and goats."
    assert net.relations("cat")[0] == {
        "relation": "hypernym",
        "word": "animal",
        "probability": 0.983,
        "source": "corpus",
        "sense": "",
    }
    assert graph.usage["counts"][chisel] == 28
    assert examples(graph, [chisel]) == [
        ["We saw tools such as saws, axes and chisels.", "The old chisel splits the wood in the workshop."]
    ]
    assert stored_abbreviations(graph) == {("GD", "guide dog"): 6}


def test_format_1_has_no_text_for_a_concordance(format_1):
    with pytest.raises(ndsm.InputError, match="only a few example sentences"):
        format_1.concordance("dog")


def test_a_lexicon_of_format_1_keeps_its_nouns_in_lower_case():
    settings = {"language": "de", "lemmas": True, "keep_case": False, "pretokenised": False}
    record = {"normaliser": settings, "names": ["hund", "reisen"], "frequency": [0, 0], "forms": {"reis": 1}}
    lexicon = old_formats._lexicon(SimpleNamespace(blob=lambda _: json.dumps(record)))
    assert lexicon.read("die Hunde Reis").words == ("hund", "reisen")


def test_an_upgraded_network_has_the_records_of_a_new_one(format_2, story):
    tables = "MATCH (record:Record) RETURN DISTINCT split(record.key, '/')[0] AS name ORDER BY name"
    assert set(format_2.query(tables).name) == set(story.query(tables).name) - {"sources.parts"}


def test_an_upgrade_makes_edges_of_the_responses_past_the_depth(format_2):
    assert len(format_2.neighbours("dog", 100, layer="response")) == 63


def test_a_killed_upgrade_leaves_the_folder_as_it_was(tmp_path):
    def contents():
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        return {path: hashlib.sha256(path.read_bytes()).digest() for path in files}

    folder = unpacked("format-2", tmp_path)
    before = contents()
    with subprocess.Popen(
        [sys.executable, "-m", "ndsm", "info", "--network", folder], stderr=subprocess.PIPE, text=True
    ) as child:
        assert "Upgrading the network" in child.stderr.readline()
        logs = sum(log.stat().st_size for log in folder.glob("*/transactions/neo4j/*")) + 300_000
        assert until(
            lambda: sum(log.stat().st_size for log in folder.glob(".upgrade-*/*/transactions/neo4j/*")) > logs
        )
        child.kill()
    assert until(lambda: not any(folder.glob(".upgrade-*")))
    assert contents() == before and folders.is_outdated(folder)
