"""A scheme's query, with its parameters, for pasting into Neo4j Browser."""

from dataclasses import dataclass
from typing import Any

from ndsm.activation.schemes import Activator
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm_loader.errors import InputError


def literal(value: Any) -> str:
    """A Cypher literal. Anything that could end a string, or a line, is written as an escape."""
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if not isinstance(value, str):
        return str(value)
    escapes = {"\\": "\\\\", '"': '\\"'}
    return (
        '"'
        + "".join(escapes.get(c) or (f"\\u{ord(c):04x}" if c < " " or c in "&#;" else c) for c in value)
        + '"'
    )


@dataclass(frozen=True)
class Cypher:
    """`query` is the very text that ndsm runs. Printed, it comes after a `:param` line for Browser."""

    query: str
    parameters: dict[str, Any]

    @classmethod
    def of(cls, activator: Activator, texts: Texts, head: str | None = None) -> "Cypher":
        phrases = Phrases.of(texts, activator.layer, head)
        for length, note in zip(phrases.lengths, phrases.notes, strict=True):
            if not length:
                raise InputError(f"There is no query to write: {note}.")
        return cls(
            activator.cypher, {"phrases": phrases.names(activator.graph.lexicon), "size": activator.reach}
        )

    def to_dict(self) -> dict[str, Any]:
        return {"query": self.query, "parameters": self.parameters}

    def __repr__(self) -> str:
        entries = ", ".join(f"{name}: {literal(value)}" for name, value in self.parameters.items())
        return f":param {{{entries}}};\n{self.query.rstrip()};"
