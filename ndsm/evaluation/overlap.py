"""Tells when rated pairs are among those that the presets' weights were fitted on."""

import zlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ndsm.core.io.files import read_toml
from ndsm.evaluation.ratings import Item, pair_key

FINGERPRINTS = Path(__file__).with_name("fitted-pairs.toml")


def fingerprint(item: Item) -> str:
    """A checksum of a pair, by which it is known again without the set being shipped."""
    key = "\t".join(pair_key(item.first, item.second))
    return f"{zlib.crc32(key.encode(errors='replace')):08x}"


@cache
def _fitted() -> dict[str, frozenset[str]]:
    return {name: frozenset(text.split()) for name, text in read_toml(FINGERPRINTS).items()}


def overlap(items: Sequence[Item]) -> str:
    """A statement of how many items the presets have seen, and in which sets. Empty if they have seen none."""
    fingerprints = list(map(fingerprint, items))
    sets = {name: fitted for name, fitted in _fitted().items() if not fitted.isdisjoint(fingerprints)}
    if not sets:
        return ""
    seen = sum(any(pair in fitted for fitted in sets.values()) for pair in fingerprints)
    return (
        f"{seen:,} of the {len(items):,} pairs are in the data that the presets were fitted on "
        f"({', '.join(sets)}), so a preset's figure on those pairs is not a held-out one."
    )
