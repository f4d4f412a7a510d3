"""The stored format's number, and the names and sizes that the loader and the client must agree on."""

import re
from enum import StrEnum
from typing import NamedTuple

from ndsm.core.errors import InputError

FORMAT = 3
"""`ndsm_loader.upgrade` turns the earlier formats into this one."""

NEAR_RANKS = 50
SPREADING_RANKS = 20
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
    "wordnet": LayerSpec(200, ("wordnet",)),
    "encoder": LayerSpec(200, ("encoder",)),
    "association": LayerSpec(500, ("corpus",)),
    "apsyn": LayerSpec(200, ("corpus", "apsyn"), main=False),
    "esa": LayerSpec(200, ("corpus", "esa"), main=False),
    "response": LayerSpec(500, ("responses",), main=False),
    "edges": LayerSpec(500, ("edges",), main=False),
}
"""In order of preference. A word's vector in a layer is its property of that name."""
GIVEN_LAYERS = ("response", "edges")
"""The layers whose edges are read from a file. Activation spreads along all of those, by their weights alone."""
LEXICAL_KINDS = {
    "compound": ("senses", "corpus"),
    "definition": ("senses",),
    "link": ("senses",),
    "antonym": ("senses",),
}
"""The kinds of edge between words that belong to no layer, each with the options of a build that give it."""


FLAGS = {"stop": "stop", "negation": "negations", "offensive": "offensive"}
"""The properties that mark a :Word or a :Form, each with the list of a language's rules that it stands for."""

LABELS = ("Word", "Form", "Sense", "PosCue", "Term", "Abbreviation", "Record", "Network")
INDEXES = (
    "CREATE CONSTRAINT word_name IF NOT EXISTS FOR (word:Word) REQUIRE word.name IS UNIQUE",
    "CREATE CONSTRAINT word_id IF NOT EXISTS FOR (word:Word) REQUIRE word.id IS UNIQUE",
    "CREATE CONSTRAINT form_name IF NOT EXISTS FOR (form:Form) REQUIRE form.name IS UNIQUE",
    "CREATE CONSTRAINT sense_id IF NOT EXISTS FOR (sense:Sense) REQUIRE sense.id IS UNIQUE",
    "CREATE INDEX sense_name IF NOT EXISTS FOR (sense:Sense) ON sense.name",
    "CREATE CONSTRAINT record_key IF NOT EXISTS FOR (record:Record) REQUIRE record.key IS UNIQUE",
)


class Key(StrEnum):
    """The records, which hold what nobody would query. A key names numbered rows, a blob (bytes or arrays), or both.

    A layer of counts or of sparse vectors also has a row for each word, under the layer's name.
    """

    READING = "reading"  # JSON: the settings and the rules by which a text is split into tokens.
    CONTEXTS = "contexts"  # Arrays by word: totals, spread, entropies and present. Rows by word: pack_counts.
    PHRASES = "phrases"  # Arrays: offsets by modifier, and heads. Rows by modifier: pack_halves.
    EXAMPLES = "examples"  # An array by word: quotes, padded with -1.
    TEXT = "text"  # The whole corpus: arrays, and rows of several sentences each. See text.py.
    SOURCES = "sources"  # JSON: what was read from the other files, for `add`. More blobs have this prefix.
    WITHHELD = "withheld"  # Arrays by word that stand in for the text, in a network without it.
    SKETCHES = "sketches"  # Arrays: prepositions, and totals by word. Rows by word: pack_counts of contexts.
    CLAUSES = "clauses"  # Arrays by transitive clause: verb, subject, object and count.
    TREES = "trees"  # Arrays by sequence of content words: see text/trees.py.
    CALIBRATION = "calibration.1"  # Arrays by feature: its values on random pairs.
    STANDARDS = "relations.1"  # Arrays by feature of the relation classifier.


BY_WORD = {"quotes": -1} | dict.fromkeys(
    ("present", "sentences", "totals", "spread", "entropies", "capitalised_terms", "left", "right"), 0
)
"""The records' arrays that have a row for each word, each with the value for a word that was added since."""


def row_key(table: str, number: int) -> str:
    return f"{table}/{number}"


def parts_table(blob: str) -> str:
    """The rows that a blob is cut into."""
    return f"{blob}.parts"


def layer_arrays(layer: str) -> str:
    return f"{layer}.words"


def spreading_ranks(layer: str, depth: int) -> int:
    """How many of a word's edges in a layer carry spreading activation."""
    return depth if layer in GIVEN_LAYERS else min(depth, SPREADING_RANKS)


def edge_types(layer: str) -> tuple[str, str]:
    """The relationship types of a layer's first 50 ranks and of the rest. They go into Cypher as text."""
    if not re.fullmatch("[a-z]+", layer):
        raise InputError(f"The network is damaged: {layer!r} is not a layer's name.")
    return layer.upper(), f"{layer.upper()}_FAR"


def check_format(version: object, network: object) -> None:
    """Refuse a network that this release can neither read nor upgrade."""
    if version not in range(1, FORMAT + 1):
        raise InputError(
            f"The network {network} has format {version}, and this ndsm reads formats up to {FORMAT}. "
            "Upgrade ndsm."
        )
