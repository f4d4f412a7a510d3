"""A network on a user's own, writable server: it is upgraded only on request, and every edit to its graph counts."""

import json
from types import SimpleNamespace

import pytest

import golden
import ndsm
from ndsm.core.server import lifecycle
from ndsm.core.server.home import home_of
from ndsm.core.store.folder import current_store
from ndsm_loader import old_formats
from samples import run, unpacked

SIZE = "MATCH (node) RETURN count(node), sum(COUNT { (node)-->() }), sum(size(keys(node)))"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """A server that holds a network of format 2, and one :Network node of the user's own."""
    store = current_store(unpacked("format-2", tmp_path_factory.mktemp("server")))
    with lifecycle.writable(store) as driver, pytest.MonkeyPatch.context() as patch:
        running = lifecycle.recorded(home_of(store))
        patch.setenv("NEO4J_PASSWORD", running.password)
        driver.execute_query("CREATE (:Network {name: 'office', format: 'mesh'})")
        yield SimpleNamespace(address=running.address, driver=driver, execute_query=driver.execute_query)


@pytest.fixture(scope="module")
def upgraded(server):
    """Takes the server through a refusal, a clash and an interruption, and returns what each said."""
    said = {"size": server.execute_query(SIZE).records}
    said["old"] = run("info", "--network", server.address).err
    server.execute_query("CREATE (:Term {name: 'autumn'})")
    said["clash"] = run("upgrade", "--network", server.address).err
    server.execute_query("MATCH (term:Term) DELETE term")
    said["size after"] = server.execute_query(SIZE).records
    with pytest.MonkeyPatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(old_formats.facts, "store_terms", lambda *_: 1 / 0)
        ndsm.upgrade(server.driver)
    said["half"] = run("info", "--network", server.address).err
    said["done"] = [run("upgrade", "--network", server.address).out for _ in range(2)]
    with ndsm.open(server.address) as net:
        said["answers"] = golden.format_2(net)
    return said


def test_a_server_is_not_changed_until_that_is_asked_for_and_is_safe(upgraded):
    assert "has an earlier format" in upgraded["old"] and "ndsm upgrade" in upgraded["old"]
    assert "already uses a name" in upgraded["clash"]
    assert upgraded["size after"] == upgraded["size"]


def test_an_interrupted_upgrade_is_refused_until_it_is_finished(upgraded):
    assert "was not upgraded to the end" in upgraded["half"]
    assert [line.partition(" ")[2] for line in upgraded["done"]] == [
        "has been upgraded.\n",
        "is up to date.\n",
    ]
    recorded = json.loads(golden.FILE.read_text())
    assert upgraded["answers"] == {
        key: pytest.approx(recorded[f"format 2: {key}"], abs=2e-4) for key in upgraded["answers"]
    }


@pytest.fixture
def edit(server, upgraded):
    """Opens the network again after a change. Each test changes words of its own."""
    opened = []

    def reopened(*changes):
        for change in changes:
            server.execute_query(change)
        opened.append(ndsm.open(server.address))
        return opened[-1]

    yield reopened
    for net in opened:
        net.close()


def test_a_deleted_edge_counts_in_every_answer(edit):
    def answers(net):
        return [
            net.neighbours("hammer", 3, layer="context").words,
            net.activate("hammer", scheme="union", layer="context", size=3).words,
            net.spread("hammer", along="context", steps=1, top=50).words,
            net.query(str(net.cypher("union", "Hammers", layer="context", size=3))).word.tolist(),
        ]

    before = edit()
    (nearest,) = before.neighbours("hammer", 1, layer="context").words
    assert all(nearest in words for words in answers(before))
    edges = before.info().layers["context"]["edges"]
    after = edit("MATCH (:Word {name: 'hammer'})-[edge:CONTEXT {rank: 1}]->() DELETE edge")
    assert not any(nearest in words for words in answers(after))
    assert after.info().layers["context"]["edges"] == edges - 1


def test_a_deleted_pattern_sense_or_form_is_gone(edit):
    def answers(net):
        return (
            any(seen.kind == "hyponymy" for seen in net.relate("truck", "vehicle").patterns),
            "hyponymy" in net.query(str(net.cypher("relate", "trucks", "vehicle"))).kind.tolist(),
            "truck.n.01" in [row["name"] for row in net.senses("truck")],
            net.graph.lexicon.read("tractors").words == ("tractor",),
        )

    assert all(answers(edit()))
    after = edit(
        "MATCH (:Word {name: 'truck'})-[edge:PATTERN]-(:Word {name: 'vehicle'}) DELETE edge",
        "MATCH (truck:Word {name: 'truck'})-[edge:SENSE]->(:Sense {name: 'truck.n.01'}) "
        "MATCH (car:Sense {name: 'car.n.01'}) DELETE edge CREATE (truck)-[:SENSE {weight: 1}]->(car)",
        "MATCH (form:Form {name: 'tractors'}) DETACH DELETE form",
    )
    assert not any(answers(after))


def test_an_added_word_is_read_scored_and_reached(edit):
    net = edit(
        """MATCH (plum:Word {name: 'plum'})-[:SENSE]->(sense:Sense {name: 'plum.n.02'})
        CREATE (word:Word {name: 'damson', context: plum.context, encoder: plum.encoder})
        CREATE (word)-[:CONTEXT {rank: 1, weight: 1.0}]->(plum), (plum)-[:CONTEXT {rank: 1, weight: 1.0}]->(word)
        CREATE (word)-[:SENSE {weight: 1}]->(sense), (:Form {name: 'damsons'})-[:FORM_OF]->(word)
        CREATE (:Word {name: 'sloe'})-[:CONTEXT {rank: 1, weight: 0.5}]->(plum)
        CREATE (plum)-[:COMPOUND {weight: 1}]->(:Form {name: 'duff'}), (word)-[:BROADER]->(plum)
        CREATE (word)-[:PATTERN {kind: 'hyponymy', sentence: 'Plums such as damsons.'}]->(plum)"""
    )
    assert net.read("Damsons").words == ("damson",) and net.info().words == len(net.words) == 109
    assert net.neighbours("damson").words == net.neighbours("sloe").words == ["plum"]
    assert (
        "damson" in net.neighbours("plum", 2).words
        and "damson" in net.spread("plum", along="context", steps=1, top=50).words
    )
    assert net.compare("damsons", "plum", composition="additive").score == pytest.approx(1)
    assert net.compare("ripe damson", "ripe plum").score > net.compare("ripe damson", "ripe pear").score
    assert [row["name"] for row in net.senses("damson")] == ["plum.n.02"]
    assert net.query(str(net.cypher("compare", "Damsons", "plum", layer="context"))).score[0] == 1
    relation = net.relate("damson", "plum")
    assert (relation.relation, relation.patterns[0].sentence) == ("synonym", "Plums such as damsons.")
    assert [row["word"] for row in net.relations("damson") if row["source"] == "added"] == ["plum"]
    assert net.path("damson", "plum", layer="context").chains[0] == ["damson", "plum"]
    assert net.terms() and net.relate("cat", "animal").measures["apsyn"] > 0
    assert net.compare("wild horse", "young cow", composition="full-additive").score > 0
    assert net.compare("sloe", "plum", layer="association").score is None


def test_an_added_sense_needs_only_an_id_and_a_vector(edit):
    net = edit(
        """MATCH (sense:Sense) WITH max(sense.id) + 1 AS id MATCH (van:Sense {name: 'car.n.01'})
        CREATE (:Form {name: 'wug'})
          -[:SENSE]->(:Sense {id: id, name: 'wug.n.01', vector: [x IN van.vector | x / 1e3]})"""
    )
    assert [row["name"] for row in net.senses("wug")] == ["wug.n.01"]
    assert (
        net.compare("wug", "car", model="network").score > net.compare("wug", "pear", model="network").score
    )
    assert net.query(str(net.cypher("compare", "wug", "car"))).score[0] > 0.5


def test_a_deleted_word_is_unknown_and_the_rest_still_answer(edit, tmp_path):
    net = edit("MATCH (word:Word {name: 'mango'}) DETACH DELETE word")
    assert net.graph.lexicon.read("mango").unknown == ("mango",)
    net.export(tmp_path / "words.graphml")
    assert "deleted" not in (tmp_path / "words.graphml").read_text()
    assert "mango" not in net.spread("peach", top=100).words
    assert net.compare("peach", "cherry").score > net.compare("peach", "bus").score


def test_a_flag_makes_a_word_offensive_or_a_stop_word(edit):
    assert "goat" in edit().neighbours("sheep", 20).words
    net = edit(
        "MATCH (goat:Word {name: 'goat'}), (rusty:Word {name: 'rusty'}) SET goat.offensive = true, rusty.stop = true"
    )
    assert "goat" not in net.neighbours("sheep", 20).words
    assert net.read("rusty bus").words == ("bus",)
