"""The word lists that ship with ndsm."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def shipped(name: str) -> dict[str, Any]:
    """One of this package's TOML files."""
    return tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def english() -> dict[str, frozenset[str]]:
    """The lists in english.toml."""
    return {name: frozenset(words.split()) for name, words in shipped("english").items()}
