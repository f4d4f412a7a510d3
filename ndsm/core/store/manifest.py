"""What the :Network node says of a network, and how it is stored there."""

import hashlib
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NotRequired, TypedDict, cast

from ndsm.core.measures.topology import SmallWorld
from ndsm.core.store.schema import FORMAT

MAX_LISTED_NOTES = 50
CREDIT = (
    "Word lists and general frequencies are from wordfreq, by Robyn Speer (CC BY-SA 4.0), which draws on Google Books "
    "Ngrams, Wikipedia, OpenSubtitles and the freely available SUBTLEX lists of Marc Brysbaert and others."
)
"""wordfreq asks that this go wherever its data does."""
SOURCE_KINDS = (
    "stop words",
    "responses",
    "edges",
    "ontology",
    "wordnet",
    "corpus",
    "terms",
    "vectors",
    "encoder",
)
FINGERPRINTED = ("settings", "versions", "words", "corpus", "senses", "edges")


class Source(TypedDict):
    """A file that a network was built from. Its `kind` is one of SOURCE_KINDS."""

    kind: str
    name: str
    bytes: int
    sha256: str
    hashes: NotRequired[dict[str, str]]
    """Of an encoder: the SHA-256 of each file that decides its vectors."""
    revision: NotRequired[str]
    quantised: NotRequired[str]
    """Of an encoder: the SHA-256 of the quantised model that scores sentences."""
    settings: NotRequired[dict[str, Any]]
    """Of an encoder: its pooling, its prompt and its greatest length."""
    title: NotRequired[str]
    licence: NotRequired[str]
    url: NotRequired[str]
    """Of a wordnet: what it calls itself, its terms of use, and its home."""


class Shape(SmallWorld):
    """Also the degrees and components of the graph of each word's nearest `ranks` words."""

    ranks: int
    median_in_degree: float
    most_in_degree: int
    unreached: int
    components: int
    largest_component: int


class LayerEntry(TypedDict, total=False):
    """Every layer has the entries from `kind` to `shape`. `cut`: some word has more than `depth` neighbours."""

    kind: Literal["vectors", "counts", "ranks", "sparse", "strengths"]
    measure: str
    words: int
    depth: int
    cut: bool
    edges: int
    shape: Shape
    # Vectors, dense or sparse. A sparse one has at most `kept` cells.
    dimensions: int
    kept: int
    # Counts: the corpus's number of sentences.
    sentences: int
    # The context layer: its observed phrases, and the minimum count of one.
    phrases: int
    phrase_count: int
    # A layer reduced by NMF.
    steps: int
    error: float
    converged: bool


class StoredManifest(TypedDict):
    """The manifest of a finished network. `corpus` holds the corpus's counts, and is empty if there is none."""

    format: int
    id: str
    settings: dict[str, Any]
    versions: dict[str, str]
    words: int
    sources: list[Source]
    layers: dict[str, LayerEntry]
    corpus: dict[str, int]
    notes: list[str]
    blobs: dict[str, int]
    """The number of records that each blob is cut into."""
    senses: NotRequired[dict[str, Any]]
    edges: NotRequired[dict[str, int]]
    """The number of edges of each kind that belongs to no layer."""
    terms: NotRequired[int]
    """The number of candidate terms, if the build looked for any."""
    credit: NotRequired[str]


@dataclass
class Manifest:
    """The manifest while a build fills it in."""

    id: str
    settings: dict[str, Any]
    versions: dict[str, str]
    words: int = 0
    sources: list[Mapping[str, Any]] = field(default_factory=list)
    layers: dict[str, LayerEntry] = field(default_factory=dict)
    corpus: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    senses: dict[str, Any] | None = None
    edges: dict[str, int] = field(default_factory=dict)
    terms: int | None = None

    def finished(self, blobs: dict[str, int]) -> StoredManifest:
        entries = {name: value for name, value in vars(self).items() if value is not None}
        return cast(StoredManifest, {"format": FORMAT, **entries, "credit": CREDIT, "blobs": blobs})


def fingerprint(manifest: Mapping[str, Any]) -> str:
    """A hash of what a network was built from, and how. Its folder, its files' names and its ID do not count."""
    content = [manifest.get(name) for name in FINGERPRINTED]
    content += [(source["kind"], source["sha256"]) for source in manifest["sources"]]
    for name, entry in sorted(manifest["layers"].items()):
        content += [name, entry["words"], entry["edges"], entry["shape"]["most_in_degree"]]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def pack_manifest(manifest: StoredManifest) -> dict[str, Any]:
    """The :Network node's properties: the format's number, each other entry as JSON, and their checksum."""
    texts = {name: json.dumps(value) for name, value in manifest.items() if name != "format"}
    return {"format": manifest["format"], **texts, "checksum": _checksum(texts)}


def unpack_manifest(properties: Mapping[str, Any]) -> StoredManifest:
    """Raises ValueError if the properties are not as they were written."""
    texts = {name: text for name, text in properties.items() if name not in ("format", "checksum", "ndsm")}
    if properties.get("checksum") != _checksum(texts):
        raise ValueError("The checksum differs.")
    entries = {name: json.loads(text) for name, text in texts.items()}
    return cast(StoredManifest, {"format": properties["format"], **entries})


def _checksum(texts: dict[str, str]) -> int:
    return zlib.crc32(json.dumps(texts, sort_keys=True).encode())


def listed(notes: list[str]) -> list[str]:
    """Notes of one kind: the first of them, and a count of the rest."""
    rest = len(notes) - MAX_LISTED_NOTES
    return notes if rest <= 0 else [*notes[:MAX_LISTED_NOTES], f"There are {rest:,} more like the last."]
