"""What every view is made of: what the address asks for, and what the page shows and saves."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ndsm.apps.explorer.drawing import Canvas, Drawing
from ndsm.core.errors import InputError, check_choice
from ndsm.results.hidden import hidden_note

Address = Mapping[str, str]
ADVICE = re.compile(r"`ndsm |`(net|ndsm)\.|(^| )--[a-z]|`[a-z_]+`|\b[a-z_]+=(True|\d|')")
"""What `option` and `command` write."""
LAYER_LINES = {
    "context": "Words that keep the same company in the corpus.",
    "vectors": "The cosine of the word vectors that the network was built from.",
    "wordnet": "Words whose senses in the wordnet are alike.",
    "encoder": "The cosine of the vectors that a sentence encoder gives the words.",
    "association": "Words that share sentences in the corpus.",
    "apsyn": "Words whose most typical contexts overlap.",
    "esa": "Words that occur in the same documents.",
    "response": "What people answered when given the word.",
    "edges": "The edges of the graph that the network was built from.",
}


class Choice(NamedTuple):
    """A setting with named values, each explained in a line. The first is the default.

    A setting that has a `model` applies only when that model is chosen.
    """

    name: str
    label: str
    lines: Mapping[str, str]
    model: str = ""

    def given(self, address: Address) -> str:
        return address.get(self.name) or next(iter(self.lines))

    def value(self, address: Address) -> Any:
        check_choice(self.label.lower(), self.given(address), self.lines)
        return self.given(address)


class Number(NamedTuple):
    """A setting in a range. A `step` of 1 allows only whole numbers."""

    name: str
    label: str
    line: str
    default: float
    least: float
    most: float
    step: float = 1
    model: str = ""

    def given(self, address: Address) -> str:
        return address.get(self.name) or str(self.default)

    def value(self, address: Address) -> Any:
        try:
            if self.least <= (value := (int if self.step == 1 else float)(self.given(address))) <= self.most:
                return value
        except ValueError:
            pass
        kind = "a whole number" if self.step == 1 else "a number"
        raise InputError(f"{self.label} must be {kind} from {self.least} to {self.most} here.")


@dataclass(frozen=True)
class View:
    """An answer. `facts` are for its template. The `title` and `settings` head a saved picture.

    `terms` are the entries of several words that its sentences name, each of which is linked as a whole.
    """

    title: str
    settings: str
    facts: dict[str, Any]
    header: Sequence[str]
    rows: Sequence[Sequence[Any]]
    draw: Callable[[Canvas], Drawing] | None = None
    caveats: list[str] = field(default_factory=list)
    terms: Sequence[str] = ()


def layer_choice(names: Iterable[str], model: str = "") -> Choice:
    return Choice("layer", "Layer", {name: LAYER_LINES.get(name, "") for name in names}, model)


def for_page(message: str) -> str:
    """A message without its advice on options and commands, which a visitor cannot follow.

    >>> for_page("The layer is short; a greater `depth` would find more. Try another.")
    'The layer is short. Try another.'
    """
    clauses = [clause.rstrip(".") for clause in re.split(r"(?<=[.?])(?<!\.\.) |; ", message)]
    kept = [clause for clause in clauses if clause and not ADVICE.search(clause)] or filter(None, clauses)
    return " ".join(
        f"{sentence[0].upper()}{sentence[1:]}{'' if sentence.endswith('?') else '.'}" for sentence in kept
    )


def caveats(unknown: Sequence[str], hidden: int, *notes: str) -> list[str]:
    lines = [
        f"Out of vocabulary: {', '.join(unknown)}." if unknown else "",
        f"Hidden: {hidden_note(hidden, can_show=False)}." if hidden else "",
        *map(for_page, notes),
    ]
    return list(dict.fromkeys(filter(None, lines)))
