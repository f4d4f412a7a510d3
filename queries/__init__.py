"""The Cypher that ndsm runs. Each file is a whole query, written for the association layer."""

from functools import cache
from importlib.resources import files

WRITTEN_TYPES = "ASSOCIATION|ASSOCIATION_FAR"


@cache
def query(name: str, *types: str) -> str:
    """A query's text, with these relationship types in place of the association layer's."""
    text = files(__name__).joinpath(f"{name}.cypher").read_text(encoding="utf-8")
    return text.replace(WRITTEN_TYPES, "|".join(types)) if types else text
