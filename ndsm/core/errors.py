"""The errors that ndsm raises on purpose. Each message is written for the user."""

from collections.abc import Collection
from importlib.util import find_spec

from ndsm.core.messages import printable


class NdsmError(Exception):
    """The base of every error that ndsm raises on purpose."""

    def __str__(self) -> str:
        return printable(super().__str__())


class InputError(NdsmError, ValueError):
    """A file, a text or a setting cannot be used as given."""


class ServerError(NdsmError):
    """Neo4j, or something that it needs, could not be fetched, started or reached."""


def check_choice(what: str, value: str, choices: Collection[str]) -> None:
    """Refuse a value that is not among the choices, and list them."""
    if value not in choices:
        raise InputError(f"There is no {what} {value!r}. Choose from: {', '.join(choices)}.")


def check_range(what: str, value: float, low: float, high: float) -> None:
    """Refuse a number outside the range from `low` to `high`, both included."""
    if not low <= value <= high:
        raise InputError(f"{what} must be from {low:,} to {high:,}, not {value:,}.")


def need_extra(extra: str, *modules: str) -> None:
    """Refuse a feature whose optional packages are not installed."""
    if not all(map(find_spec, modules)):
        raise InputError(
            f"This needs ndsm's `{extra}` extra. In ndsm's folder, run: pip install \".[{extra}]\""
        )
