"""Exports, each read back by its real consumer, and results in a notebook."""

import networkx as nx
import pandas as pd
import pytest
from gensim.models import KeyedVectors

import ndsm
from ndsm_loader.server import java, lifecycle
from ndsm_loader.server.home import home_of
from ndsm_loader.store.folder import STORE_PARTS
from samples import AWKWARD, TOY, run


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_reads_the_vectors(toy, tmp_path, name):
    assert run("export", tmp_path / name, network=toy).code == 0
    keyed = KeyedVectors.load_word2vec_format(tmp_path / name, binary=name.endswith("bin"))
    assert {word: keyed[word].tolist() for word in keyed.index_to_key} == {
        word.replace(" ", "_"): pytest.approx(row) for word, row in TOY.items()
    }


def test_networkx_and_pandas_read_the_edges(toy, tmp_path):
    toy.export(tmp_path / "n.graphml", top=2)
    toy.export(tmp_path / "n.csv", top=2)
    picture, table = nx.read_graphml(tmp_path / "n.graphml"), pd.read_csv(tmp_path / "n.csv")
    assert set(picture) == set(TOY) and picture.number_of_edges() == len(table)
    assert picture["cat"]["dog"] == {"weight": pytest.approx(0.9754, abs=1e-4), "rank": 1}
    assert "'=1+1" in set(table.source)


def test_an_export_overwrites_only_when_asked(toy, tmp_path):
    (tmp_path / "n.csv").write_text("mine")
    assert [
        run("export", tmp_path / name, network=toy).code for name in ("n.csv", "n.pdf", "none/n.csv")
    ] == [2, 2, 2]
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    assert run("export", tmp_path / "n.csv", "--replace", network=toy).code == 0


def test_a_dump_gives_the_same_answers_from_another_server(story, tmp_path, monkeypatch):
    story.export(tmp_path / "neo4j.dump")
    java.run_admin(tmp_path, "database", "load", "neo4j", f"--from-path={tmp_path}")
    store = tmp_path / "data"
    assert all((store / part).is_dir() for part in STORE_PARTS)
    running = lifecycle.serve(store)
    try:
        monkeypatch.setenv("NEO4J_PASSWORD", running.password)
        with ndsm.open(running.address) as other:
            for ask in (
                lambda net: net.compare("wild horse", "young cow"),
                lambda net: net.relate("dog", "animal"),
            ):
                assert ask(other).to_dict() == ask(story).to_dict()
            with pytest.raises(ndsm.InputError, match="refused"):
                other.query("CREATE (:Word)")
    finally:
        lifecycle.stop(home_of(store))


def test_query_and_py2neo(toy):
    found = toy.query("MATCH (word:Word {name: $name}) RETURN word, word.id AS id", name=AWKWARD[1])
    assert (found.word[0]["name"], list(found.columns)) == (AWKWARD[1], ["word", "id"])
    assert toy.py2neo().nodes.match("Word").count() == len(TOY)


def test_results_show_in_a_notebook_with_text_as_text(toy):
    for result in (
        toy.compare("<b>&amp;", "=1+1", scheme="union"),
        toy.neighbours("=1+1"),
        toy.path("<b>&amp;", "=1+1"),
    ):
        assert "&lt;b&gt;&amp;amp;" in result._repr_html_()
        assert len(result.to_frame()) and "<b>&amp;" in result.to_networkx()
    assert toy.compare("cat", "dog").plot()._repr_png_().startswith(b"\x89PNG")
    assert "dog" in [text.get_text() for text in toy.neighbours("cat").plot().axes[0].texts]


def test_info_gives_hubs_and_components(cloud):
    degrees = (
        cloud.query(
            "MATCH ()-[edge]->(word) WHERE edge.rank <= 10 RETURN word.name AS name, count(*) AS degree"
        )
        .set_index("name")
        .degree
    )
    shape = cloud.info().layers["vectors"]["shape"]
    assert (shape["most_in_degree"], shape["components"]) == (degrees.max(), 1)
    assert all(degrees[word] == degree for word, degree in shape["hubs"].items())
