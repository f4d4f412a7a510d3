"""A scheme's query, with its parameters, for pasting into Neo4j Browser."""

import json
from dataclasses import dataclass
from typing import Any

from ndsm.activation.schemes import Activator, senses
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm.senses.inventory import need_senses
from ndsm_loader.errors import InputError

_ESCAPES = {ord(character): f"\\u{ord(character):04x}" for character in "&#;"}


def literal(value: Any) -> str:
    """A Cypher literal, which for strings, numbers and lists is JSON. Browser's own separators are escaped too."""
    return json.dumps(value, ensure_ascii=False).translate(_ESCAPES)


@dataclass(frozen=True)
class Cypher:
    """The very `query` that a scheme runs, and its `parameters`. Printed, it has a `:param` line for Browser.

    Examples
    --------
    >>> print(net.cypher("union", "capital market"))
    :param {phrases: [["capital", "market"]], size: 20};
    // Union...
    """

    query: str
    parameters: dict[str, Any]

    @classmethod
    def of(cls, activator: Activator, texts: Texts, head: str | None = None) -> "Cypher":
        if activator.definition.compose is senses:
            return cls._of_senses(activator, texts.texts.tolist())
        phrases = Phrases.of(texts, activator.layer, head)
        for length, note in zip(phrases.lengths, phrases.notes, strict=True):
            if not length:
                raise InputError(f"There is no query to write: {note}.")
        return cls(
            activator.cypher, {"phrases": phrases.names(activator.graph.lexicon), "size": activator.reach}
        )

    @classmethod
    def _of_senses(cls, activator: Activator, texts: list[str]) -> "Cypher":
        from ndsm.senses.activation import LEAST_NEIGHBOURS, seeds  # SciPy loads only now.
        from ndsm.senses.disambiguation import disambiguate

        need_senses(activator.graph, "The senses scheme")
        found = disambiguate(activator.graph, texts)
        phrases = [seeds(found, row) for row in range(len(texts))]
        if not all(phrases):
            raise InputError(f"There is no query to write: {texts[phrases.index([])]!r} has no senses.")
        return cls(activator.cypher, {"phrases": phrases, "size": max(activator.size, LEAST_NEIGHBOURS)})

    def to_dict(self) -> dict[str, Any]:
        return {"query": self.query, "parameters": self.parameters}

    def __repr__(self) -> str:
        entries = ", ".join(f"{name}: {literal(value)}" for name, value in self.parameters.items())
        return f":param {{{entries}}};\n{self.query.rstrip()};"
