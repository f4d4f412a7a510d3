"""The words behind the tagged keys of some vector files: dog_NOUN, dog|NOUN, dog_NN, dog-n, /c/en/dog."""

from collections.abc import Sequence

import regex

SAMPLED_KEYS = 200
_TAGGED = regex.compile(
    r"""
      /c/(?P<language>[a-z]{2,3})/(?P<word>[^/]+)(?:/.*)?     # ConceptNet
    | (?P<word>.+)[_|/](?:[A-Z]{2,11}\$?|X)                   # Universal, Penn Treebank and entity tags
    | (?P<word>.+)[-.][nvajr]                                 # WordNet's letters
    """,
    regex.VERBOSE,
)


def untagged(key: str, language: str) -> str:
    """A key's word. A key of another language stays as it is.

    >>> [untagged(key, "en") for key in ("dog_NOUN", "New::York_PROPN", "/c/en/ice_cream", "/c/fr/chat")]
    ['dog', 'New York', 'ice_cream', '/c/fr/chat']
    """
    match = _TAGGED.fullmatch(key)
    return match["word"].replace("::", " ") if match and match["language"] in (None, language) else key


def are_tagged(keys: Sequence[str]) -> bool:
    """Whether most keys have tags. In other files, NBA_TV is a name and has none."""
    sample = keys[:SAMPLED_KEYS]
    return 2 * sum(bool(_TAGGED.fullmatch(key)) for key in sample) > len(sample)
