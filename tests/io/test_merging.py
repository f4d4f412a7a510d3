"""Merging a network into a writable Neo4j that holds a user's data, linking that data, and taking the network out."""

import re
from pathlib import Path
from types import SimpleNamespace

import pytest

import ndsm
from ndsm.core.server import lifecycle
from ndsm.core.server.home import home_of
from ndsm.core.store.folder import STORE_PARTS
from ndsm.graph.sentences import WITHHELD
from ndsm.io import merge
from samples import run

COOKBOOK = (Path(__file__).parents[2] / "docs/cookbook.md").read_text(encoding="utf-8")
FILMS, *RECIPES = (
    code for code in re.findall(r"```cypher\n(.*?)```", COOKBOOK, re.DOTALL) if ":Film" in code
)
THEIRS = """
CREATE (ann:Person {name: 'Ann', id: 1}), (ann)-[:MENTIONS {property: 'plot'}]->(ann), (ann)-[:CONTEXT]->(ann),
  (:`Odd`` :Label` {`x'y`: ['A dog.', 'Zxqv cats', 'It is.']}), (:Film {title: 'Untold', plot: 7})
"""
SNAPSHOT = """
MATCH (node WHERE node.ndsm IS NULL)
RETURN elementId(node) AS id, labels(node), properties(node),
  [(node)-[edge]->(other WHERE other.ndsm IS NULL) | [elementId(edge), properties(edge)]] ORDER BY id
"""
PAIRS = [
    ("wild dog", "hungry cat"),
    ("the truck hits the horse", "the horse hits the truck"),
    ("apple", "fruit"),
]


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    store = tmp_path_factory.mktemp("host") / "store"
    for part in STORE_PARTS:
        (store / part).mkdir(parents=True)
    with lifecycle.writable(store) as driver, pytest.MonkeyPatch.context() as patch:
        running = lifecycle.recorded(home_of(store))
        patch.setenv("NEO4J_PASSWORD", running.password)

        def rows(query):
            return [tuple(row) for row in driver.execute_query(query).records]

        rows(FILMS), rows(THEIRS)
        yield SimpleNamespace(address=running.address, driver=driver, rows=rows, theirs=rows(SNAPSHOT))


@pytest.fixture
def merged(host, complete):
    complete.export(host.address, top=5)
    with ndsm.open(host.address) as net:
        yield net
    assert host.rows(SNAPSHOT) == host.theirs


def size(host):
    return host.rows("RETURN COUNT { () }, COUNT { ()-->() }") + host.rows("SHOW INDEXES YIELD name")


def edges(host, title):
    return dict(
        host.rows(f"MATCH ({{title: '{title}'}})-[edge:MENTIONS]->(end) RETURN end.name, edge.weight")
    )


@pytest.mark.parametrize(
    ("make", "unmake", "named"),
    [
        ("CREATE (:Word {name: 'mine'})", "MATCH (word:Word) DELETE word", "the label Word"),
        ("CREATE INDEX word_name FOR (n:Person) ON n.name", "DROP INDEX word_name", "word_name"),
        ("CREATE CONSTRAINT mine FOR (n:Term) REQUIRE n.id IS UNIQUE", "DROP CONSTRAINT mine", "mine"),
    ],
)
def test_a_clash_is_refused_with_nothing_written(host, complete, make, unmake, named):
    host.rows(make)
    before = size(host)
    refused = run("export", host.address, network=complete)
    assert refused.code and named in refused.err and size(host) == before
    host.rows(unmake)


def test_a_half_done_merge_is_not_opened_and_the_next_one_replaces_it(host, complete, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(merge._Copier, "_write_edges", lambda *_: 1 / 0)
        complete.export(host.driver)
    assert "only half there" in run("info", "--network", host.address).err
    assert "Merged" in run("export", host.address, "--top", 5, network=complete).out
    assert host.rows("MATCH (word:Word) RETURN count(*)") == [(len(complete.words),)]


def test_the_merged_network_gives_the_same_answers_from_fewer_edges(merged, complete):
    assert merged.neighbours("dog", top=5).to_dict() == complete.neighbours("dog", top=5).to_dict()
    assert {
        (layer["depth"], layer["edges"] <= 5 * len(merged.words)) for layer in merged.info().layers.values()
    } == {(5, True)}
    model = {"scheme": "union", "size": 5}
    assert merged.score(PAIRS, **model).equals(complete.score(PAIRS, **model))
    assert merged.score(PAIRS).relation.equals(complete.score(PAIRS).relation)
    assert merged.relate("dog", "animal").probabilities == pytest.approx(
        complete.relate("dog", "animal").probabilities, abs=0.01
    )
    with pytest.raises(ndsm.InputError, match="5"):
        merged.activate("wild dog", scheme="union", size=6)


def test_a_merge_leaves_out_the_corpus(merged, host):
    assert host.rows("MATCH (r:Record WHERE r.key =~ '(text|sources).*') RETURN r.key") == []
    assert host.rows("MATCH ()-[edge:PATTERN]->() RETURN count(edge) > 0, count(edge.sentence)") == [
        (True, 0)
    ]
    assert merged.terms()[0]["example"] == WITHHELD


def test_a_finished_merge_is_replaced_only_on_request(merged, host, complete):
    assert "already holds this network" in complete.export(host.address, top=5)
    with pytest.raises(ndsm.InputError, match="replace=True"):
        complete.export(host.address, top=4)


def test_linking_twice_makes_one_copy_and_follows_a_change(merged, host):
    printed = run("link", "Film", "plot", "--network", host.address, "--json").out
    assert '"nodes": 6' in printed and '"with_text": 5' in printed
    first, before = edges(host, "Barn Dance"), size(host)
    assert {"dog.n.01", "goat.n.01", "farm.n.01"} <= set(first) and 0.5 < sum(first.values()) <= 1
    merged.link("Film", "plot")
    assert size(host) == before and edges(host, "Barn Dance") == first
    host.rows(
        "MATCH (film {title: 'Untold'}) SET film.plot = 'We saw Cherry in the barn. Cherry eats plums.'"
    )
    merged.link("Film", "plot")
    assert {"cherry", "plum.n.01"} & set(edges(host, "Untold")) and not any(
        name.startswith("cherry.") for name in edges(host, "Untold")
    )
    host.rows("MATCH (film {title: 'Untold'}) SET film.plot = 7")
    merged.link("Film", "plot")
    assert size(host) == before


def test_any_label_and_property_are_text_and_a_list_is_read(merged):
    report = merged.link("Odd` :Label", "x'y")
    assert report[0]["to_senses"] == 2 and report.facts["Out of vocabulary"] == "Zxqv"
    for label, name, cause in [
        ("film", "plot", "Choose from: Film"),
        ("Film", "Plot", "plot, title"),
        ("Word", "name", "no label"),
    ]:
        with pytest.raises(ndsm.InputError, match=cause):
            merged.link(label, name)


def test_the_cookbook_finds_the_films(merged):
    merged.link("Film", "plot")
    # The tests' small network knows a truck better than it knows a vehicle.
    animals, vehicles, duplicates, reasons = (
        merged.query(code.replace("vehicle", "truck")) for code in RECIPES
    )
    assert list(animals.title) == ["Barn Dance", "Wild Fields"]
    assert vehicles.title[0] in set(duplicates.iloc[0][:2]) == {"The Long Road", "Long Road, The"}
    assert len(duplicates) == 1 and reasons.both_are[0] == "bovid"


def test_a_network_with_no_senses_links_to_words(merged, host, toy, caplog):
    merged.link("Film", "plot")
    toy.export(host.address, replace=True)
    assert "MENTIONS edges" in caplog.text
    with ndsm.open(host.driver) as net:
        net.link("Film", "plot")
        assert net.words == toy.words and edges(host, "Barn Dance") == {"dog": 1}


def test_removal_leaves_only_what_is_theirs_and_never_takes_their_edges(host, toy):
    toy.export(host.address, replace=True)
    host.rows(
        "MATCH (ann:Person), (word:Word {name: 'dog'}) CREATE (ann)-[:LIKES]->(word), (:Word {name: 'mine'})"
    )
    before = size(host)
    assert "1 LIKES" in run("export", host.address, "--remove").err and size(host) == before
    host.rows("MATCH ()-[edge:LIKES]->() DELETE edge")
    assert run("export", host.address, "--remove").code == 0
    assert host.rows("MATCH (word:Word) WITH word, word.name AS name DELETE word RETURN name") == [("mine",)]
    assert host.rows(SNAPSHOT) == host.theirs and host.rows("RETURN COUNT { () }") == [(len(host.theirs),)]
    assert host.rows("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP'") == []
    assert "nothing was changed" in run("export", host.address, "--remove").err
