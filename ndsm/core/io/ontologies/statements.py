"""The one form in which every format's reader says what a file holds."""

import re
from typing import NamedTuple

LABEL, SYNONYM, DEFINITION, SCOPE_NOTE, COMMENT, NOTATION, OBSOLETE = TEXTS = (
    "label", "synonym", "definition", "scope note", "comment", "notation", "obsolete",
)  # fmt: skip
BROADER, INSTANCE_OF, EQUIVALENT = "broader", "instance of", "equivalent"
INEXACT_SYNONYMS = {"BROAD": "broad synonym", "NARROW": "narrow synonym", "RELATED": "related synonym"}
"""The fields for OBO's scopes. Such a name means something near to its concept, and not the same."""


class Statement(NamedTuple):
    """A concept, by its ID, has a text in one of the fields above. Any other field names a link to an ID."""

    concept: str
    field: str
    value: str
    language: str = ""


def link_name(name: str) -> str:
    """
    >>> link_name("develops_from"), link_name("hasTopping"), link_name("RO:0002211")
    ('develops from', 'has topping', 'RO:0002211')
    """
    return name if ":" in name else in_words(name).lower()


def in_words(identifier: str) -> str:
    """
    >>> in_words("DeepPanBase"), in_words("messenger_RNA")
    ('Deep Pan Base', 'messenger RNA')
    """
    return re.sub("(?<=[a-z])(?=[A-Z])|_", " ", identifier)
