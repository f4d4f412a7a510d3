"""The stored format's number, and the names and sizes that the loader and the client must agree on."""

import re
from enum import StrEnum
from typing import NamedTuple

from ndsm.core.errors import InputError

FORMAT = 2
"""Format 2 adds checksums to format 1. Every format that was ever released stays readable."""
NEAR_RANKS = 50
SPREADING_RANKS = 20
QUOTES_PER_RECORD = 128
NAME_SHARE = 0.4
"""A word that is capitalised this often, away from a sentence's start, is taken for a name."""
PARTS_OF_SPEECH = ("other", "noun", "verb", "adjective")
PATTERN_KINDS = ("hyponymy", "definition", "alias", "coordination", "alternative", "contrast")
SYMMETRIC_KINDS = PATTERN_KINDS[2:]


class LayerSpec(NamedTuple):
    depth: int
    """The number of edges that a word gets by default."""
    options: tuple[str, ...]
    """The options of a build that give the layer."""
    main: bool = True
    """Whether the default model uses the layer. The others are for comparison."""


LAYERS = {
    "context": LayerSpec(200, ("corpus",)),
    "vectors": LayerSpec(200, ("vectors",)),
    "encoder": LayerSpec(200, ("encoder",)),
    "association": LayerSpec(500, ("corpus",)),
    "apsyn": LayerSpec(200, ("corpus", "apsyn"), main=False),
    "esa": LayerSpec(200, ("corpus", "esa"), main=False),
    "response": LayerSpec(500, ("responses",), main=False),
}
"""In order of preference. A layer's profiles are the rows under its name, and its arrays are `NAME.words`."""
LEXICAL_KINDS = {
    "compound": ("senses", "corpus"),
    "definition": ("senses",),
    "link": ("senses",),
    "antonym": ("senses",),
}
"""The kinds of edge between words that belong to no layer, each with the options of a build that give it."""


class Key(StrEnum):
    """The records besides the layers'. A key names numbered rows, a blob (bytes or arrays), or both."""

    LEXICON = "lexicon"  # Bytes: Lexicon.to_bytes.
    USAGE = "usage"  # Arrays by word: counts, classes (parts of speech) and capitalised.
    CONTEXTS = "contexts"  # Arrays by word: totals, spread, entropies and present. Rows by word: pack_counts.
    PHRASES = "phrases"  # Arrays: offsets by modifier, and heads. Rows by modifier: pack_halves.
    PATTERNS = "patterns"  # Arrays by pair: kind, x, y, count and quote.
    EXAMPLES = "examples"  # An array by word: quotes, padded with -1.
    TEXT = "text"  # The whole corpus: arrays, and rows of several sentences each. See text.py.
    TERMS = "terms"  # Arrays by candidate term: see terms.py.
    QUOTES = "quotes"  # In format 1, in place of TEXT: rows of QUOTES_PER_RECORD sentences.
    WITHHELD = "withheld"  # Arrays by word that stand in for the text, in a network without it.
    SKETCHES = "sketches"  # Arrays: prepositions, and totals by word. Rows by word: pack_counts of contexts.
    CLAUSES = "clauses"  # Arrays by transitive clause: verb, subject, object and count.
    TREES = "trees"  # Arrays by sequence of content words: see text/trees.py.
    ABBREVIATIONS = "abbreviations"  # Bytes: pack_abbreviations.
    SENSES = "senses"  # Arrays, and rows of several senses each: see senses.py.
    CALIBRATION = "calibration.1"  # Arrays by feature: its values on random pairs.
    STANDARDS = "relations.1"  # Arrays by feature of the relation classifier.


def row_key(table: str, number: int) -> str:
    return f"{table}/{number}"


def parts_table(blob: str) -> str:
    """The rows that a blob is cut into."""
    return f"{blob}.parts"


def layer_arrays(layer: str) -> str:
    return f"{layer}.words"


def packed_edges(kind: str) -> str:
    """The arrays that repeat the edges along which activation spreads: offsets by word, targets and weights."""
    return f"{kind}.edges"


def spreading_ranks(layer: str, depth: int) -> int:
    """How many of a word's edges in a layer carry spreading activation."""
    return depth if layer == "response" else min(depth, SPREADING_RANKS)


def edge_types(layer: str) -> tuple[str, str]:
    """The relationship types of a layer's first 50 ranks and of the rest. They go into Cypher as text."""
    if not re.fullmatch("[a-z]+", layer):
        raise InputError(f"The network is damaged: {layer!r} is not a layer's name.")
    return layer.upper(), f"{layer.upper()}_FAR"


def has_checksums(version: int) -> bool:
    return version >= 2


def check_format(version: object, network: object) -> None:
    """Refuse a network that this release cannot read."""
    if version not in range(1, FORMAT + 1):
        raise InputError(
            f"The network {network} has format {version}, and this ndsm reads formats up to {FORMAT}. "
            "Upgrade ndsm."
        )
