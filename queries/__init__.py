"""The Cypher that ndsm runs. A query is written for the association layer, and `.LAYER` stands for a layer's vector.

The files in `statements` are the parts from which `ndsm cypher` puts a statement together.
"""

from functools import cache
from importlib.resources import files

WRITTEN_TYPES, WRITTEN_VECTOR = "ASSOCIATION|ASSOCIATION_FAR", ".LAYER"


@cache
def query(name: str, *types: str) -> str:
    """A query's text, with these relationship types in place of the association layer's."""
    text = files(__name__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")
    return text.replace(WRITTEN_TYPES, "|".join(types)) if types else text
