"""The methods that chapter 2 of the thesis surveys, and APSyn, each a model by name. Nothing else uses them."""

from os import PathLike
from typing import Literal, get_args

from ndsm.graph.graph import Graph
from ndsm.similarity.model import Model

TaxonomyName = Literal[
    "path", "wu-palmer", "leacock-chodorow", "resnik", "lin", "jiang-conrath", "lesk", "hirst-st-onge", "sussna"
]  # fmt: skip
DistributionName = Literal[
    "context-cosine", "manhattan", "euclid", "kullback-leibler", "jensen-shannon", "information-radius", "apsyn",
    "google-distance", "esa",
]  # fmt: skip
ProductName = Literal["tensor-product", "circular-convolution", "dual-space", "matrix-vector"]
SyntacticName = Literal["verb-tensor", "matrix-vector-tree"]
BaselineName = Literal[TaxonomyName, DistributionName, ProductName, SyntacticName]
TAXONOMY = get_args(TaxonomyName)
SYNTACTIC = get_args(SyntacticName)
"""These need a network built from a parsed corpus."""
BASELINES = get_args(BaselineName)


def baseline(graph: Graph, name: str, wordnet: str | PathLike | None = None) -> Model:
    """A family's module, with SciPy or NLTK, loads only when one of its models is asked for."""
    if name in TAXONOMY:
        from ndsm.similarity.baselines import taxonomy

        return taxonomy.make(graph, name, wordnet)
    from ndsm.similarity.baselines import distributions, products, syntactic

    if name in SYNTACTIC:
        return syntactic.make(graph, name)
    return (products if name in get_args(ProductName) else distributions).make(graph, name)
