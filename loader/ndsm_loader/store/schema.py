"""The names and sizes in the store that the loader and the client must agree on."""

import re

from ndsm_loader.errors import InputError

NEAR_RANKS = 50
QUOTES_A_RECORD = 128
NAME_SHARE = 0.4
"""A word that is capitalised this often, away from a sentence's start, is taken for a name."""
PARTS_OF_SPEECH = ("other", "noun", "verb", "adjective")
PATTERN_KINDS = ("hyponymy", "definition", "alias", "coordination", "alternative", "contrast")
SYMMETRIC_KINDS = PATTERN_KINDS[2:]


def edge_types(layer: str) -> tuple[str, str]:
    """The relationship types of a layer's first 50 ranks and of the rest. They go into Cypher as text."""
    if not re.fullmatch("[a-z]+", layer):
        raise InputError(f"The network is damaged: {layer!r} is not a layer's name.")
    return layer.upper(), f"{layer.upper()}_FAR"
