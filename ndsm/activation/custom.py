"""A user's own activation scheme: a Cypher text or file, or a function."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ndsm.activation.schemes import SCHEMES, Activations, Activator, Members, Scheme, SchemeName
from ndsm.core.errors import InputError, check_choice
from ndsm.core.io.files import text_lines
from ndsm.graph.phrases import Phrases

CONTRACT = (
    "A scheme's query takes $phrases, and returns one row whose `activations` has a list of words for each."
)


@dataclass(frozen=True)
class Cue:
    """A text, as your own scheme receives it.

    Attributes
    ----------
    text : str
        The text as it was given.
    words : tuple of str
        Its distinct content words that the layer has, with the head last.
    size : int
        The scheme's size, θ.

    Examples
    --------
    >>> def head_only(cue):
    ...     return cue.nearest(cue.words[-1])
    >>> net.activate("red car", scheme=head_only, size=5).words == net.neighbours("car", 5).words
    True
    """

    text: str
    words: tuple[str, ...]
    size: int
    _activator: Activator = field(repr=False)

    def nearest(self, word: str, top: int | None = None) -> dict[str, float]:
        """A word's `top` nearest words, by default `size` of them, each with its S."""
        graph, layer = self._activator.graph, self._activator.layer
        top = self.size if top is None else top
        layer.check_size(top)
        return dict(graph.edges(layer, [word], top)[0])

    def similarity(self, first: str, second: str) -> float:
        """The exact S of two words, or NaN if the layer lacks either."""
        ids = self._activator.graph.lexicon.ids
        pair = (np.array([ids.get(word, -1)]) for word in (first, second))
        return float(self._activator.layer.pairwise(*pair)[0])


SchemeFunction = Callable[[Cue], Iterable[str] | Mapping[str, float]]
SchemeLike = SchemeName | str | PathLike | SchemeFunction


def scheme_of(given: SchemeLike) -> Scheme:
    """The scheme that a name, a function, a .cypher file or a Cypher text stands for."""
    if callable(given):
        name = getattr(given, "__name__", "custom")
        return Scheme(name, partial(_by_function, given), reads_texts=True)
    if isinstance(given, PathLike) or given.lower().endswith(".cypher"):
        return _of_cypher(Path(given).stem, "".join(text_lines(Path(given))))
    if "return" in given.lower():
        return _of_cypher("custom", given)
    check_choice("scheme", given, SCHEMES)
    return SCHEMES[given]


def _of_cypher(name: str, text: str) -> Scheme:
    if "$phrases" not in text:
        raise InputError(CONTRACT)
    return Scheme(name, _by_query, text, reads_all_ranks=True)


def _by_query(activator: Activator, phrases: Phrases) -> Activations:
    rows = activator.ask(phrases).get("activations", [])
    if len(rows) != len(phrases):
        raise InputError(CONTRACT)
    members: Iterable[Any] = (
        row if length else [] for row, length in zip(rows, phrases.lengths, strict=True)
    )
    return _checked(activator, members)


def _by_function(function: SchemeFunction, activator: Activator, phrases: Phrases) -> Activations:
    texts = zip(phrases.texts, phrases.names(activator.graph.lexicon), strict=True)
    rows = [
        function(Cue(text, tuple(words), activator.size, activator)) if words else [] for text, words in texts
    ]
    return _checked(activator, rows)


def _checked(activator: Activator, rows: Iterable[Any]) -> Activations:
    return Activations.of_words(activator, [_members(activator.name, row) for row in rows])


def _members(scheme: str, given: Any) -> Members:
    if isinstance(given, Mapping):
        if all(isinstance(word, str) and isinstance(weight, Real) for word, weight in given.items()):
            return given
    elif isinstance(given, Iterable) and not isinstance(given, str):
        words = list(given)
        if all(isinstance(word, str) for word in words):
            return dict.fromkeys(words)
    raise InputError(
        f"The scheme {scheme} must give a list of words or a dict of weights, not {given!r:.80}."
    )
