"""Exports, each read back by its real consumer, and results in a notebook."""

from xml.etree import ElementTree
from xml.sax.saxutils import escape, quoteattr

import networkx as nx
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from ndsm.io.export import GRAPHML_NODE, written_names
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


@pytest.mark.parametrize(
    "arguments",
    ["n.dump --top 0", "n.dump --layer vectors", "n.bin --top 5", "n.csv --sentences"],
)
def test_an_option_with_no_effect_is_refused(toy, tmp_path, arguments):
    name, *options = arguments.split()
    refused = run("export", tmp_path / name, *options, network=toy)
    assert refused.code == 2 and f"{options[0]} has no effect" in refused.err
    assert not list(tmp_path.iterdir())


@given(st.lists(st.text('a _\\u01\x01\n\r\x85<&"\uffff', min_size=1, max_size=7), unique=True))
def test_written_names_are_distinct_and_survive_xml(names):
    written = written_names(names)
    assert len(set(written)) == len(set(written_names(names, "_"))) == len(names)
    for name in written:
        node = ElementTree.fromstring(GRAPHML_NODE.format(quoteattr(name), escape(name), 0))
        assert node.get("id") == node[0].text == name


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
