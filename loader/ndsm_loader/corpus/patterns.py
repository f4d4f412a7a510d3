"""Finds English patterns that relate two words: "Y such as X" (Hearst 1992), "X and Y", "either X or Y".

Each token gets a one-character tag, and a pattern is a regular expression over a shard's tags.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import polars as pl
import regex

from ndsm_loader.corpus.quotes import UNIDEAL
from ndsm_loader.corpus.streams import IN_TERM, Stream, coded
from ndsm_loader.corpus.syntax import Parse
from ndsm_loader.store.schema import PARTS_OF_SPEECH, PATTERN_KINDS, SYMMETRIC_KINDS
from ndsm_loader.text import lists
from ndsm_loader.text.lexicon import UNKNOWN, Lexicon
from ndsm_loader.text.tokens import fold, is_number

QUOTED_TOKENS = 50

# N is a noun, P a plural, A an adjective or participle, V any other content word, ? an unknown word.
TAGS = {
    "s": "such",
    "a": "as",
    "i": "including include includes",
    "l": "like unlike",
    "o": "other",
    "f": "of",
    "e": "especially particularly notably mainly mostly e.g. namely",
    "&": "and",
    "|": "or nor",
    "x": "a an",
    "d": "the its their his her some many various several most any",
    "b": "is are was were",
    "k": "type kind form sort species genus variety breed types kinds forms",
    "c": "called known termed",
    "E": "either neither whether",
    "B": "both between",
    "F": "from",
    "T": "to",
    "R": "rather",
    "H": "than",
    "v": "versus vs",
    "n": "not",
    "u": "but",
    "L": "also sometimes commonly often",
    " ": "\" ' “ ” ‘",
} | {mark: mark for mark in ",()"}
_PARTS = {
    "X": r"(?:[xd]?[ANP?]{0,3}(?P<x>[NP?])(?![NP?]))",
    "Y": r"(?:[ANP?]{0,3}(?P<y>[NP])(?![NP?]))",
    "x": r"(?P<x>[NPAV])",
    "y": r"(?P<y>[NPAV])(?![NP])",
    "LIST": r"(?:{X},){0,8}(?:{X}?[&|])?{X}",
    "SUBJECT": r"(?<=[$,])[xd]?[AN?]?(?P<x>[NP])(?:\([^()$]{1,25}\))?,?",
    "PREDICATE": r"(?:x(?:A*kf)?{Y}|[dx]?A*kf{Y}|[AN]{0,2}(?P<y>P)(?![NP?]))",
}
PATTERNS = (
    ("hyponymy", "y:animals such as x:dogs", r"sa(?<=(?P<y>[NP])[,(]?sa){LIST}"),
    ("hyponymy", "such y:animals as x:dogs", r"s{Y}a{LIST}"),
    ("hyponymy", "y:animals, including x:dogs", r"i(?<=(?P<y>P)[,(]?i){LIST}"),
    ("hyponymy", "y:animals, especially x:dogs", r"e(?<=(?P<y>P)[,(]e),?{LIST}"),
    ("hyponymy", "y:animals like x:dogs", r"l(?<=(?P<y>P),?l){LIST}"),
    ("hyponymy", "x:dogs and other y:animals", r"o(?<=(?:{X},){0,8}{X},?[&|]d?o)(?:kf)?{Y}"),
    ("hyponymy", "like other y:animals, x:dogs bark", r"lo{Y},{X}"),
    ("definition", "the x:dog is an y:animal", r"b(?<={SUBJECT}b){PREDICATE}"),
    ("definition", "the x:dog, a kind of y:animal", r",x(?<=(?P<x>[NP]),x)A*kf{Y}"),
    ("alias", "the x:dog, also called the y:hound", r"c(?<=(?P<x>[NP])[,(]L?c)a?[xd]?{Y}"),
    ("alias", "the x:dog, or y:hound, barks", r",\|(?<=[$dxf]A?(?P<x>[NP]),\|){Y},"),
    ("alias", "the x:dog (or y:hound)", r"\(\|(?<=(?P<x>[NP])\(\|){Y}\)"),
    ("contrast", "either x:hot or y:cold", r"E[xd]?{x},?\|[xd]?(?P<y>[NPAV])"),
    ("contrast", "both x:hot and y:cold", r"Bd?{x}&d?(?P<y>[NPAV])"),
    ("contrast", "from x:hot to y:cold", r"F{x}T{y}"),
    ("contrast", "x:hot rather than y:cold", r"RH(?<={x},?RH)[xd]?(?P<y>[NPAV])"),
    ("contrast", "more x:hot than y:cold", r"H(?<=(?P<x>A)H)(?P<y>A)(?![NP])"),
    ("contrast", "x:dogs versus y:hounds", r"v(?<={x}v)\$?(?P<y>[NPAV])"),
    ("contrast", "not x:hot but y:cold", r"nx?{x},?ux?{y}"),
)
"""Each pattern's kind, an example whose x and y are marked, and its expression."""


def _compiled(pattern: str) -> regex.Pattern:
    while (expanded := regex.sub(r"\{([A-Za-z]+)\}", lambda name: _PARTS[name[1]], pattern)) != pattern:
        pattern = expanded
    return regex.compile(pattern.encode())


def word_tags(lexicon: Lexicon, shares: np.ndarray) -> np.ndarray:
    """Each word's tag, and each negative code's. A word that is a noun a fair part of the time is one here.

    U is a word that no cue has marked: a noun where it has a plural ending, and V elsewhere.
    """
    noun, adjective, verb = (shares[:, PARTS_OF_SPEECH.index(name)] for name in ("noun", "adjective", "verb"))
    tags = np.select(
        [lexicon.stop, noun > 0.25, adjective > verb, verb < 0.25], list(b".NAU"), ord("V")
    ).astype(np.uint8)
    light = lists.english()["light"]
    tags[[is_number(name) or name in light for name in lexicon.names]] = ord(".")
    return coded(tags, ord("."), {UNKNOWN: ord("?")})


def form_tags(forms: pl.Series, lexicon: Lexicon) -> np.ndarray:
    """The tag of each form that has its own; otherwise P, G or 0 for an ending of -s, of -ed or -ing, or none."""
    lower = forms.str.to_lowercase()
    other_forms = [
        fold(form) for form, word in lexicon.forms.items() if fold(form) != fold(lexicon.names[word])
    ]
    inflected = lower.is_in(other_forms)
    tags = {word: ord(tag) for tag, words in TAGS.items() for word in words.split()}
    own = lower.replace_strict(tags, default=0).to_numpy()
    endings = [(inflected & lower.str.contains(ending)).to_numpy() for ending in (r"'s$", r"(ed|ing)$", "")]
    return np.select([own > 0, *endings], [own, *b"GGP"], 0).astype(np.uint8)


def find_patterns(stream: Stream, by_word: np.ndarray, by_form: np.ndarray) -> pl.DataFrame:
    """Each (kind, x, y) that a shard shows: its count, and its first sentence, a short one if it can be."""
    word, form = by_word[stream.words], by_form[stream.forms]
    noun, word = (word == ord("N")) | (word == ord("U")), np.where(word == ord("U"), ord("V"), word)
    tags = np.where(form == 0, word, form)
    tags = np.where(form == ord("P"), np.where(noun, form, word), tags)
    tags = np.where(form == ord("G"), np.where(noun | (word == ord("V")), ord("A"), word), tags)
    if stream.parse:
        tags = _from_parse(stream, stream.parse, by_word[stream.words], form)
    tags[stream.words == IN_TERM] = ord(" ")
    places = np.flatnonzero(tags != ord(" "))
    tags = tags[places].astype(np.uint8)
    starts = np.flatnonzero(np.diff(stream.sentence[places], prepend=-1))
    tags, places = np.insert(tags, starts, ord("$")), np.insert(places, starts, 0)
    found = [*_adjacent(np.append(tags, list(b"$$$$")).astype(np.uint8)), *_matched(tags.tobytes())]
    kinds, x, y = (np.concatenate(column) for column in zip(*found, strict=True))
    sentence, x, y = stream.sentence[places[x]], stream.words[places[x]], stream.words[places[y]]
    swapped = (kinds >= PATTERN_KINDS.index(SYMMETRIC_KINDS[0])) & (x > y)
    long = np.bincount(stream.sentence)[sentence] > QUOTED_TOKENS
    x, y = np.where(swapped, (y, x), (x, y))
    table = pl.DataFrame({"kind": kinds, "x": x, "y": y, "quote": sentence + UNIDEAL * long})
    table = table.filter((x >= 0) & (y >= 0) & (x != y))
    return merged(table.with_columns(count=pl.lit(1, pl.UInt32)))


def _from_parse(stream: Stream, parse: Parse, word: np.ndarray, form: np.ndarray) -> np.ndarray:
    """Tags from the real parts of speech. A noun phrase is its head alone, however long it is."""
    places = np.arange(len(word))
    cue = ~np.isin(form, list(b"\0GP"))
    noun = np.where(word == ord("?"), ord("?"), np.where(form == ord("P"), ord("P"), ord("N")))
    inside = (parse.phrase >= 0) & (stream.start[parse.phrase] != stream.start)
    tags = np.select(
        [cue, inside, word == ord("."), parse.noun, parse.is_a("adjective")],
        [form, ord(" "), ord("."), noun, ord("A")],
        ord("V"),
    )
    ends = places[(stream.words == IN_TERM) & ~inside]  # A term is a noun, in the number of its last word.
    tags[stream.start[ends]] = noun[ends]
    return tags


def merged(table: pl.DataFrame) -> pl.DataFrame:
    return table.group_by("kind", "x", "y").agg(pl.col("quote").min(), pl.col("count").sum())


Found = tuple[np.ndarray, np.ndarray, np.ndarray]


def _found(kind: str, x: np.ndarray, y: np.ndarray) -> Found:
    return np.full(len(x), PATTERN_KINDS.index(kind), np.uint8), x, y


def _matched(tags: bytes) -> Iterator[Found]:
    for kind, pattern in _COMPILED:
        pairs = [pair for match in pattern.finditer(tags) for pair in product(*map(match.starts, "xy"))]
        yield _found(kind, *np.array(pairs, np.int64).reshape(-1, 2).T)


def _adjacent(tags: np.ndarray) -> Iterator[Found]:
    """ "X and Y", "X, and Y", "X, Y," and "X or Y", which are too many to match one by one."""

    def among(places: np.ndarray, allowed: bytes) -> np.ndarray:
        return np.isin(np.arange(256), list(allowed))[tags[places]]

    for link, kind in {"&": "coordination", ",": "coordination", "|": "alternative"}.items():
        at = np.flatnonzero(tags == ord(link))
        x, y = at - 1 - (among(at - 1, b",") & (link != ",")), at + 1
        nouns = among(x, b"NP") & among(y, b"NP") & ~among(y + 1, b"NP?")
        kept = (nouns | (among(x, b"AV") & among(y, b"AV"))) & (among(y + 1, b",&|") | (link != ","))
        yield _found(kind, x[kept], y[kept])


_COMPILED = [(kind, _compiled(pattern)) for kind, _example, pattern in PATTERNS]
