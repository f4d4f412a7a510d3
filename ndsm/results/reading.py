"""How a result shows the way that its texts were read."""

from collections.abc import Iterable
from typing import Any

from ndsm.core.text.lexicon import Reading
from ndsm.results.hidden import hidden_note

Labelled = list[tuple[str, str]]


def reading_dict(reading: Reading) -> dict[str, Any]:
    tokens = [{"text": t.text, "word": t.word, "content": t in reading.content} for t in reading.tokens]
    return {"text": reading.text, "read": tokens}


def read_as(reading: Reading) -> str:
    """A text's words: a stop word in brackets, a term joined by underscores, an unknown word with `?`."""
    words = (
        f"({token.text})"
        if token not in reading.content
        else token.word.replace(" ", "_")
        if token.word
        else f"{token.text}?"
        for token in reading.tokens
    )
    return " ".join(words) or "(no words)"


def caveats(unknown: Iterable[str], hidden: int, note: str) -> Labelled:
    return [("Unknown", ", ".join(unknown)), ("Hidden", hidden_note(hidden)), ("Note", note)]


def one_note(*notes: str) -> str:
    """Several notes as one, without the empty ones."""
    return "; ".join(filter(None, notes))


def joined(*notes: Iterable[str]) -> list[str]:
    """For each row, its distinct notes as one."""
    rows = zip(*notes, strict=True)
    return [
        "; ".join(dict.fromkeys(filter(None, "; ".join(row).split("; ")))) if any(row) else "" for row in rows
    ]
