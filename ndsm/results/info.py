"""What a network says of itself: its size, sources, settings and layers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ndsm.core.messages import first_few
from ndsm.core.store.manifest import CREDIT, fingerprint
from ndsm.display.text import cell, labelled, table

LAYER_COLUMNS = ("words", "measure", "dimensions", "depth", "edges")
SHAPE_COLUMNS = ("median_in_degree", "most_in_degree", "unreached", "components", "largest_component")
SMALL_WORLD_COLUMNS = (
    "nodes", "mean_degree", "clustering", "random_clustering", "path_length", "random_path_length", "sigma"
)  # fmt: skip
LISTED_SOURCES = LISTED_TERMS = 40


@dataclass(frozen=True)
class Info:
    """A network's description, which prints as a report.

    Attributes
    ----------
    network
        Its folder or address.
    manifest
        The :Network node, with its JSON parsed: sources, settings, versions and layers.
    new_terms, dropped_terms : tuple of str
        From `ndsm.add`: the words and terms that the network gained, and those that no longer have a place in it.

    Examples
    --------
    >>> info = net.info()
    >>> info.words, list(info.layers)
    (4000, ['encoder'])
    """

    network: str
    manifest: Mapping[str, Any]
    new_terms: tuple[str, ...] | None = None
    dropped_terms: tuple[str, ...] = ()

    @property
    def words(self) -> int:
        return self.manifest["words"]

    @property
    def fingerprint(self) -> str:
        """Names the network's content, for a paper to cite. A copy, a dump or a faithful rebuild has the same."""
        return fingerprint(self.manifest)

    @property
    def layers(self) -> dict[str, dict[str, Any]]:
        return self.manifest["layers"]

    @property
    def notes(self) -> list[str]:
        """What the build left out or warned of."""
        return self.manifest["notes"]

    @property
    def sources(self) -> list[dict[str, Any]]:
        """The files that it was built from, with their hashes."""
        return self.manifest["sources"]

    def to_dict(self) -> dict[str, Any]:
        entries = {**self.manifest, "fingerprint": self.fingerprint}
        if self.new_terms is not None:
            entries |= {"new_terms": self.new_terms, "dropped_terms": self.dropped_terms}
        return {"network": self.network} | {key: entries[key] for key in sorted(entries) if key != "blobs"}

    def summary(self) -> str:
        """What a build prints."""
        read = ", ".join(
            f"{count:,} {name.removesuffix('s') if count == 1 else name}"
            for name, count in self.manifest["corpus"].items()
        )
        facts = [("Network", self.network), ("Words", f"{self.words:,}"), ("Corpus", read)]
        if concepts := self.manifest.get("senses", {}).get("concepts"):
            facts.append(("Concepts", f"{concepts:,}"))
        if translated := self.manifest.get("senses", {}).get("translated"):
            facts.append(("Senses", f"{translated:,} have words of the language"))
        facts += [
            ("Wordnet", f"{source['title'] or source['name']}. Licence: {source['licence']}")
            for source in self.sources
            if source["kind"] == "wordnet"
        ]
        if self.new_terms is not None:
            facts.append(("New terms", first_few(self.new_terms, LISTED_TERMS) or "none"))
            facts.append(("Dropped terms", first_few(self.dropped_terms, LISTED_TERMS)))
        layers = [(name, *map(entry.get, LAYER_COLUMNS)) for name, entry in self.layers.items()]
        blocks = [
            labelled(facts),
            table(layers, ("layer", *LAYER_COLUMNS)),
            labelled(("Note", note) for note in self.notes),
        ]
        return "\n\n".join(filter(None, blocks))

    def __str__(self) -> str:
        shapes = {name: entry["shape"] for name, entry in self.layers.items()}
        sources = [(s["kind"], s["name"], s["bytes"], s["sha256"]) for s in self.sources]
        unlisted = len(sources) - LISTED_SOURCES
        facts = [
            ("Settings", _assignments(self.manifest["settings"])),
            ("Versions", _assignments(self.manifest["versions"])),
            ("Format", str(self.manifest["format"])),
            ("Fingerprint", self.fingerprint),
            ("Credit", CREDIT),
        ]
        blocks = [
            self.summary(),
            "Among each word's ten nearest:\n"
            + table(
                [(name, *map(shape.get, SHAPE_COLUMNS)) for name, shape in shapes.items()],
                ("layer", *SHAPE_COLUMNS),
            ),
            "In the word graph:\n"
            + table(
                [
                    (name, *(_figure(shape.get(key)) for key in SMALL_WORLD_COLUMNS))
                    for name, shape in shapes.items()
                ],
                ("layer", *SMALL_WORLD_COLUMNS),
            ),
            labelled(
                (f"Hubs of {name}", ", ".join(f"{word} {degree}" for word, degree in shape["hubs"].items()))
                for name, shape in shapes.items()
            ),
            table(sources[:LISTED_SOURCES], ("source", "name", "bytes", "SHA-256")),
            f"and {unlisted:,} more, which the JSON form lists" if unlisted > 0 else "",
            labelled(facts),
        ]
        return "\n\n".join(filter(None, blocks))

    __repr__ = __str__


def _assignments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={value}" for key, value in values.items() if value is not None)


def _figure(value: float | None) -> str:
    """A random graph's clustering is too small for three decimals."""
    return f"{value:.5f}" if value and value < 0.01 else cell(value)
