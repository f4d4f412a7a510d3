"""Reads sets of pairs that people have rated."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ndsm.io import sheets
from ndsm_loader.errors import InputError
from ndsm_loader.io.tables import Table, read_table

RATING_NAMES = (
    "rating",
    "score",
    "similarity",
    "relatedness",
    "relatednessscore",
    "humanmean",
    "mean",
    "gold",
    "sim",
)
PHRASE_TYPES = {"compoundnouns": "NN", "adjectivenouns": "AN", "verbobjects": "VO"}


class Item(NamedTuple):
    group: str
    first: str
    second: str
    rating: float


def untagged(word: str) -> str:
    """`sun-n` without its part of speech, and `ice_cream` with a space."""
    return re.sub(r"-[nvja]$", "", word.strip()).replace("_", " ")


def find_file(path: Path, *names: str) -> Path:
    """A file as given, or the first of these names in a folder."""
    found = [file for name in names for file in sorted(path.rglob(name))] if path.is_dir() else [path]
    if not found:
        raise InputError(
            f"{path} is a folder. Give the set's file" + (f", such as {names[0]}." if names else ".")
        )
    return found[0]


def own_pairs(
    table: Table, columns: str | Sequence[str] | None = None, rating: str | None = None
) -> list[Item]:
    """A user's table: two columns of texts, and one of ratings."""
    texts = table.text_columns(columns)
    place = table.column(rating) if rating else table.find(*RATING_NAMES)
    numeric = [place for place in table.filled(numbers=True) if place not in texts]
    if place is None and len(numeric) != 1:
        raise InputError(
            f"It is not plain which column of {table.name} holds the ratings. Name it with --rating. "
            f"Its columns are: {', '.join(table.header)}."
        )
    place = numeric[0] if place is None else place
    return [
        Item("all", row.cells[texts[0]], row.cells[texts[1]], table.number(row, place)) for row in table.rows
    ]


def _mitchell_lapata(table: Table) -> list[Item]:
    """Each pair with its mean rating. The file has a row for each rating, and puts an object before its verb."""
    kind, rating = table.column("type"), table.column("rating")
    places = [table.column(f"s{phrase}lemma{word}") for phrase in (1, 2) for word in (1, 2)]
    ratings = defaultdict(list)
    for row in table.rows:
        if row.cells[kind] not in PHRASE_TYPES:
            raise InputError(
                f"{table.name}, line {row.line}: the type must be one of {', '.join(PHRASE_TYPES)}."
            )
        group, words = PHRASE_TYPES[row.cells[kind]], [row.cells[place] for place in places]
        phrases = (" ".join(half[::-1] if group == "VO" else half) for half in (words[:2], words[2:]))
        ratings[group, *phrases].append(table.number(row, rating))
    items = [
        Item(group, first, second, sum(given) / len(given))
        for (group, first, second), given in ratings.items()
    ]
    return sorted(items, key=lambda item: list(PHRASE_TYPES.values()).index(item.group))


def _men(table: Table) -> list[Item]:
    return [
        item._replace(first=untagged(item.first), second=untagged(item.second)) for item in own_pairs(table)
    ]


@dataclass(frozen=True)
class RatedSet:
    file: str
    read: Callable[[Table], list[Item]]


RATED = {
    "ml2010": RatedSet("mitchell_data.txt", _mitchell_lapata),
    "sick": RatedSet("SICK_test_annotated.txt", lambda table: own_pairs(table, rating="relatedness_score")),
    "simlex999": RatedSet("SimLex-999.txt", lambda table: own_pairs(table, rating="SimLex999")),
    "simverb": RatedSet("SimVerb-*.txt", lambda table: own_pairs(table, "1,2", "4")),
    "wordsim353": RatedSet("combined.*", own_pairs),
    "men": RatedSet("MEN_dataset_lemma_form_full", _men),
    "bird": RatedSet("*.t[sx][vt]", lambda table: own_pairs(table, "term1,term2", "relatedness score")),
}


def read_rated(
    name: str,
    source: Any,
    columns: str | Sequence[str] | None = None,
    rating: str | None = None,
    encoding: str = "utf-8",
) -> list[Item]:
    """A named set, or `pairs`, from its file or folder. `pairs` may also be a DataFrame or a list of triples."""
    if isinstance(source, str | Path):
        path = find_file(Path(source), *([RATED[name].file] if name in RATED else []))
        with read_table(path, encoding, headerless=name in ("men", "simverb")) as table:
            items = RATED[name].read(table) if name in RATED else own_pairs(table, columns, rating)
    else:
        items = own_pairs(
            sheets.as_table(sheets.as_frame(source, ("text1", "text2", "rating"))), columns, rating
        )
    if not items:
        raise InputError("The set has no rated pairs.")
    return items
