"""Tells an exponent, a charge or an ending from a note mark, all of which are set as superscripts."""

import re

_RAISED = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_EXPONENT = re.compile(r"(?:(?<![^\W\d])(?:[kcdmµμn]?m|ft|yd|[^\W\d_])\^[23]|\b10\^\d+|\w\^[-−–]\d+)$")
"""A squared or cubed length or variable, a power of ten, or any negative power."""
_CHARGE = re.compile(r"\d?[-−–+](?:/[-−–+])?")
_ISOTOPE = re.compile(r"[\s(\[]\^\d+\^[A-Z][a-z]?\b")


def superscript(before: str, raised: str, after: str = "") -> str:
    """A superscript as it is written in running text. A note mark or a citation's number is left out.

    >>> superscript("4 m", "2"), superscript("Ca", "2+"), superscript("1", "st"), superscript("herring", "3,4")
    ('²', '2+', 'st', '')
    """
    if _EXPONENT.search(f"{before[-4:]}^{raised}"):
        return raised.translate(_RAISED)
    is_isotope = _ISOTOPE.match(f"{before[-1:]}^{raised}^{after}")
    return raised if is_isotope or _CHARGE.fullmatch(raised) or any(map(str.isalpha, raised)) else ""
