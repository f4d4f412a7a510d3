"""Edge lists, adjacency matrices and GraphML, as other programs write them."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm_loader.config import Recipe
from ndsm_loader.sources.graph_files import read_graph

PATH = {"a": {"B": 2}, "B": {"a": 2, "c": 4}, "c": {"B": 4}}
NUMBERED = {"1": {"2": 2}, "2": {"1": 2, "3": 4}, "3": {"2": 4}}
GRAPHML = """<?xml version="1.0"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="n" for="node" attr.name="{0}" attr.type="string"/>
<key id="w" for="edge" attr.name="{1}" attr.type="double"><default>4</default></key><graph edgedefault="undirected">
<node id="n0"><data key="n">a</data></node><node id="n1"><data key="n">B</data></node>
<node id="n2"><data key="n">{2}</data></node>
<edge source="n0" target="n1"><data key="w">2</data></edge><edge source="n1" target="n2"/></graph></graphml>"""


def read(folder, text, directed=None):
    path = folder / ("graph.graphml" if text.startswith("<") else "graph.csv")
    path.write_text(text, encoding="utf-8")
    return read_graph(path, "utf-8", directed)


@pytest.mark.parametrize(
    ("text", "directed", "expected"),
    [
        ("from,to,weight\na,B,2\nB,c,4\n", False, PATH),
        ('"","from","to","weight"\n"1","a","B",2\n"2","B","c",4\n', False, PATH),
        ('"from" "to" "weight"\n"1" "a" "B" 2\n"2" "B" "c" 4\n', False, PATH),
        ("My graph\n\nWeight;From;To\n2,0;a;B\n\n4;B;c\n2,0;B;a\n", False, PATH),
        (
            "Source,Target,Type,Id,Label,timeset,Weight\na,B,Undirected,0,,,2\nB,c,Undirected,1,,,4\n",
            None,
            PATH,
        ),
        ("a B 2\nB c 4\n", False, PATH),
        ("a B {'weight': 2}\nB c {'weight': 4, 'colour': 'red'}\n", False, PATH),
        ('"","a","B","c"\n"a",0,2,0\n"B",2,0,4\n"c",0,4,0\n', None, PATH),
        ('"a" "B" "c"\n"a" 0 2 0\n"B" 2 0 4\n"c" 0 4 0\n', None, PATH),
        ("a,B,c\n0,2,0\n2,0,4\n0,4,0\n", None, PATH),
        (";c;a;B\na;;;2\nB;4;NA;\nc;;;\n", False, PATH),
        (GRAPHML.format("name", "weight", "c"), None, PATH),
        (GRAPHML.format("label", "Weight", "c"), False, PATH),
        ("1 2 2\n2 3 4\n", False, NUMBERED),
        ("1 2 2\n2 3 4\n2 1 2\n", False, NUMBERED),
        ("V1,V2,weight\n1,2,2\n2,3,4\n", False, NUMBERED),
        ("0 2 0\n2 0 4\n0 4 0\n", None, NUMBERED),
        (",1,2,3\n1,0,2,0\n2,2,0,4\n3,0,4,0\n", None, NUMBERED),
        ("from,to\nNA,null\nalone,\n", True, {"NA": {"null": 1}, "null": {}, "alone": {}}),
        ("# A comment\n# from to\nv1\tv2\nv2\tv1\n", True, {"v1": {"v2": 1}, "v2": {"v1": 1}}),
        ("é a\ne\u0301 b\n", True, {"é": {"a": 1, "b": 1}, "a": {}, "b": {}}),
        ("a b 1\na b 1\na c 1\nc d 0\n", True, {"a": {"b": 2, "c": 1}, "b": {}, "c": {}}),
    ],
)
def test_each_layout_gives_the_graph(tmp_path, text, directed, expected):
    assert read(tmp_path, text, directed).weights == expected


@pytest.mark.parametrize(
    ("text", "directed", "cause"),
    [
        ("from,to\na,b\n", None, "directed=True or undirected=True"),
        (",a,b\na,0,1\nb,0,0\n", None, "does not say whether"),
        ("Source,Target,Type\na,b,Directed\n", False, "says that its edges are directed"),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", None, "both directed and undirected"),
        ("a b 1\nb a 2\n", False, "two weights"),
        ("a b -1\n", True, "0 or more"),
        ("from,to,weight\na,b,1\nb,c,\n", True, "line 3"),
        ("from,to\n", True, "no edge"),
        ("a b c d\ne f g h\n", True, "Use the heading"),
        (",a,b,c,Note\na,0,1,0,ok\nb,1,0,0,ok\nc,0,0,0,ok\n", True, "only a column: 'Note'"),
        (",a,b,c\na,0,x,0\nb,1,0,0\nc,0,0,0\n", True, "line 2"),
        ("from,to,weight\na,b,1\nTotal,,1\n", True, "line 3: an edge has a weight"),
        (",a,a\na,0,1\na,1,0\n", None, "one name"),
        (f"a {'b' * 201}\n", True, "200 printable"),
        (GRAPHML.format("name", "weight", "a"), None, "one name: a"),
        ("<graphml><graph>", None, "Cannot read"),
    ],
)
def test_a_file_that_is_unclear_or_wrong_is_refused_with_its_cause(tmp_path, text, directed, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, text, directed)


def test_an_edge_of_weight_0_is_removed_in_its_directions(tmp_path):
    assert read(tmp_path, "a b 0\n", True).removed == [("a", "b")]
    assert read(tmp_path, "a b 0\nc d 0\nd c 1\n", False).removed == [("a", "b"), ("b", "a")]


WRITERS = {
    "graph.graphml": nx.write_graphml,
    "graph.edgelist": nx.write_edgelist,
    "weighted.edgelist.gz": nx.write_weighted_edgelist,
    "list.csv": lambda graph, path: nx.to_pandas_edgelist(graph).to_csv(path),
    "matrix.csv": lambda graph, path: nx.to_pandas_adjacency(graph).to_csv(path),
}
NODES = st.sampled_from(["kAt", "kat", "NA", "7", "12", "ʃip", "k@t"])


@pytest.mark.parametrize("name", WRITERS)
@given(st.dictionaries(st.tuples(NODES, NODES), st.sampled_from([0.25, 0.5, 1.0]), min_size=1), st.booleans())
def test_what_networkx_writes_is_read_back(tmp_path_factory, name, weights, directed):
    graph, path = nx.DiGraph() if directed else nx.Graph(), tmp_path_factory.mktemp("graph") / name
    graph.add_weighted_edges_from((*ends, weight) for ends, weight in weights.items())
    WRITERS[name](graph, path)
    expected = {start: {end: graph[start][end]["weight"] for end in graph[start]} for start in graph}
    assert read_graph(path, "utf-8", directed).weights == expected


def test_a_bare_matrix_is_numbered_from_one(tmp_path):
    np.savetxt(tmp_path / "matrix.txt", np.roll(np.eye(5), 1, axis=1))
    assert read_graph(tmp_path / "matrix.txt", "utf-8", True).weights["5"] == {"1": 1}


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"directed": True, "undirected": True}, "not both"), ({"words": 10}, "every node is kept")],
)
def test_options_that_cannot_apply_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        Recipe(edges=__file__, **options)
