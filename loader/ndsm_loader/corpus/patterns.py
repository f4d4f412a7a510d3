"""Finds English patterns that relate two words: "Y such as X" (Hearst 1992), "X and Y", "either X or Y".

Each token gets a one-character tag, and a pattern is a regular expression over a shard's tags.
"""

from itertools import product

import numpy as np
import polars as pl
import regex

from ndsm.core.store.schema import PARTS_OF_SPEECH, PATTERN_KINDS, SYMMETRIC_KINDS
from ndsm.core.text import lists
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm.core.text.tokens import fold, is_number
from ndsm_loader.corpus.quotes import quote_numbers
from ndsm_loader.corpus.streams import IN_TERM, Stream, coded
from ndsm_loader.corpus.syntax import Parse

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
    # Two nouns, or two adjectives or verbs, on either side of the conjunction or comma that was just matched.
    "CONJUNCTS": r"(?<!,,)(?:(?<=(?P<x>[NP]),?.)(?=(?P<y>[NP])(?![NP?]))|(?<=(?P<x>[AV]),?.)(?=(?P<y>[AV])))",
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
    ("coordination", "x:dogs and y:hounds", r"&{CONJUNCTS}"),
    ("coordination", "x:dogs, y:hounds, barks", r",(?=.[,&|]){CONJUNCTS}"),
    ("alternative", "x:hot or y:cold", r"\|{CONJUNCTS}"),
)
"""Each pattern's kind, an example whose x and y are marked, and its expression."""


def _compiled(pattern: str) -> regex.Pattern:
    while (expanded := regex.sub(r"\{([A-Za-z]+)\}", lambda name: _PARTS[name[1]], pattern)) != pattern:
        pattern = expanded
    return regex.compile(pattern.encode())


def word_tags(lexicon: Lexicon, shares: np.ndarray) -> np.ndarray:
    """The tag of each word id, and of each negative code. A word that is a noun a quarter of the time counts as one.

    U is a word with no evidence. It is a noun where it has a plural ending, and V elsewhere.
    """
    noun, adjective, verb = (shares[:, PARTS_OF_SPEECH.index(name)] for name in ("noun", "adjective", "verb"))
    tags = np.select(
        [lexicon.stop, noun > 0.25, adjective > verb, verb < 0.25], list(b".NAU"), ord("V")
    ).astype(np.uint8)
    light = lists.english()["light"]
    tags[[is_number(name) or name in light for name in lexicon.names]] = ord(".")
    return coded(tags, ord("."), {UNKNOWN: ord("?")})


def form_tags(forms: pl.Series, lexicon: Lexicon) -> np.ndarray:
    """Each form's tag from TAGS. Any other form has P for an ending in -s, G for -ed or -ing, and 0 for none."""
    lower = forms.str.to_lowercase()
    other_forms = [
        fold(form) for form, word in lexicon.forms.items() if fold(form) != fold(lexicon.names[word])
    ]
    inflected = lower.is_in(other_forms)
    tags = {word: ord(tag) for tag, words in TAGS.items() for word in words.split()}
    fixed = lower.replace_strict(tags, default=0).to_numpy()
    endings = [(inflected & lower.str.contains(ending)).to_numpy() for ending in (r"'s$", r"(ed|ing)$", "")]
    return np.select([fixed > 0, *endings], [fixed, *b"GGP"], 0).astype(np.uint8)


def find_patterns(stream: Stream, by_word: np.ndarray, by_form: np.ndarray) -> pl.DataFrame:
    """Count each (kind, x, y) in a shard. `quote` is its first sentence, of a good length if there is one."""
    word, form = by_word[stream.words], by_form[stream.forms]
    noun, word = (word == ord("N")) | (word == ord("U")), np.where(word == ord("U"), ord("V"), word)
    tags = np.where(form == 0, word, form)
    tags = np.where(form == ord("P"), np.where(noun, form, word), tags)
    tags = np.where(form == ord("G"), np.where(noun | (word == ord("V")), ord("A"), word), tags)
    if stream.parse:
        tags = _from_parse(stream, stream.parse, by_word[stream.words], form)
    tags[stream.words == IN_TERM] = ord(" ")
    positions = np.flatnonzero(tags != ord(" "))
    tags = tags[positions].astype(np.uint8)
    starts = np.flatnonzero(np.diff(stream.sentence[positions], prepend=-1))
    tags, positions = np.insert(tags, starts, ord("$")), np.insert(positions, starts, 0)
    text = tags.tobytes()
    matches = [
        (kind, *pair)
        for kind, pattern in _COMPILED
        for match in pattern.finditer(text)
        for pair in product(match.starts("x"), match.starts("y"))
    ]
    kinds, x, y = np.array(matches, np.int64).reshape(-1, 3).T
    sentence, x, y = stream.sentence[positions[x]], stream.words[positions[x]], stream.words[positions[y]]
    swapped = (kinds >= PATTERN_KINDS.index(SYMMETRIC_KINDS[0])) & (x > y)
    x, y = np.where(swapped, (y, x), (x, y))
    table = pl.DataFrame(
        {
            "kind": kinds.astype(np.uint8),
            "x": x,
            "y": y,
            "quote": quote_numbers(stream)[sentence],
        }
    )
    table = table.filter((x >= 0) & (y >= 0) & (x != y))
    return merged(table.with_columns(count=pl.lit(1, pl.UInt32)))


def _from_parse(stream: Stream, parse: Parse, word: np.ndarray, form: np.ndarray) -> np.ndarray:
    """Tags from the real parts of speech. A noun phrase is reduced to its head, however long it is."""
    cue = ~np.isin(form, list(b"\0GP"))
    noun = np.where(word == ord("?"), ord("?"), np.where(form == ord("P"), ord("P"), ord("N")))
    inside = (parse.phrase >= 0) & (stream.start[parse.phrase] != stream.start)
    tags = np.select(
        [cue, inside, word == ord("."), parse.noun, parse.is_a("adjective")],
        [form, ord(" "), ord("."), noun, ord("A")],
        ord("V"),
    )
    ends = np.flatnonzero(
        (stream.words == IN_TERM) & ~inside
    )  # A term is a noun, in the number of its last word.
    tags[stream.start[ends]] = noun[ends]
    return tags


def merged(*tables: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(tables).group_by("kind", "x", "y").agg(pl.col("quote").min(), pl.col("count").sum())


_COMPILED = [(PATTERN_KINDS.index(kind), _compiled(pattern)) for kind, _example, pattern in PATTERNS]
