"""What a network says of itself: its size, sources, settings and layers."""

from dataclasses import dataclass
from typing import Any

from ndsm.display.text import labelled, table

LAYER_COLUMNS = ("words", "measure", "dimensions", "depth", "edges")
SHAPE_COLUMNS = ("median_in_degree", "most_in_degree", "unreached", "components", "largest_component")
LISTED_SOURCES = 40


@dataclass(frozen=True)
class Info:
    """`manifest` is the :Network node, with its JSON parsed."""

    network: str
    manifest: dict[str, Any]

    @property
    def words(self) -> int:
        return self.manifest["words"]

    @property
    def layers(self) -> dict[str, dict[str, Any]]:
        return self.manifest["layers"]

    @property
    def notes(self) -> list[str]:
        return self.manifest["notes"]

    def to_dict(self) -> dict[str, Any]:
        return {"network": self.network} | {
            key: self.manifest[key] for key in sorted(self.manifest) if key != "blobs"
        }

    def summary(self) -> str:
        """What a build prints."""
        read = ", ".join(
            f"{count:,} {name.removesuffix('s') if count == 1 else name}"
            for name, count in self.manifest["corpus"].items()
        )
        facts = [("Network", self.network), ("Words", f"{self.words:,}"), ("Corpus", read)]
        layers = [(name, *map(entry.get, LAYER_COLUMNS)) for name, entry in self.layers.items()]
        blocks = [
            labelled(facts),
            table(layers, ("layer", *LAYER_COLUMNS)),
            labelled(("Note", note) for note in self.notes),
        ]
        return "\n\n".join(filter(None, blocks))

    def __str__(self) -> str:
        shapes = {name: entry["shape"] for name, entry in self.layers.items()}
        sources = [(s["kind"], s["name"], s["bytes"], s["sha256"]) for s in self.manifest["sources"]]
        more = f"and {len(sources) - LISTED_SOURCES:,} more, which --json lists" * (
            len(sources) > LISTED_SOURCES
        )
        listed = (
            (
                name.title(),
                ", ".join(
                    f"{key}={value}" for key, value in self.manifest[name].items() if value is not None
                ),
            )
            for name in ("settings", "versions")
        )
        blocks = [
            self.summary(),
            "Among each word's ten nearest:\n"
            + table(
                [(name, *map(shape.get, SHAPE_COLUMNS)) for name, shape in shapes.items()],
                ("layer", *SHAPE_COLUMNS),
            ),
            labelled(
                (f"Hubs of {name}", ", ".join(f"{word} {degree}" for word, degree in shape["hubs"].items()))
                for name, shape in shapes.items()
            ),
            table(sources[:LISTED_SOURCES], ("source", "name", "bytes", "SHA-256")),
            more,
            labelled([*listed, ("Format", str(self.manifest["format"]))]),
        ]
        return "\n\n".join(filter(None, blocks))

    __repr__ = __str__
