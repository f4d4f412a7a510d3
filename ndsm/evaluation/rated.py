"""The sets of pairs that people have rated, each read as it is distributed."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ndsm.core.errors import InputError, check_choice
from ndsm.core.io.columns import TEXTS, ColumnNames, Role
from ndsm.core.io.inputs import TableLike, check_encoding, open_table
from ndsm.core.io.tables import Table, read_table
from ndsm.evaluation.files import SPLITS, find_file, refuse_options, untagged
from ndsm.evaluation.ratings import RATINGS, averaged, rated_rows, user_ratings
from ndsm.evaluation.ratings import Item as Item

PHRASE_TYPES = {"compoundnouns": "NN", "adjectivenouns": "AN", "verbobjects": "VO"}


def _mitchell_lapata(table: Table) -> list[Item]:
    """Each pair with its mean rating. The file has a row for each rating, and puts an object before its verb."""
    names = "s1lemma1 s1lemma2 s2lemma1 s2lemma2 type".split()
    columns = table.columns_for(Role("phrases", width=None, given=names), RATINGS.at("rating"))
    items = []
    for row, (*words, kind), [rating] in rated_rows(table, *columns):
        group = PHRASE_TYPES.get(kind.strip().lower())
        if group is None:
            raise InputError(f"{table.where(row)}: the type must be one of {', '.join(PHRASE_TYPES)}.")
        first, second = (" ".join(half[::-1] if group == "VO" else half) for half in (words[:2], words[2:]))
        items.append(Item(group, first, second, rating))
    return sorted(averaged(items), key=lambda item: list(PHRASE_TYPES.values()).index(item.group))


def _columns(
    first: str, second: str, rating: str, table: Table, spell: Callable[[str], str] = str
) -> list[Item]:
    """Every row is an item, even one that repeats a pair, so that figures compare with the published ones."""
    rows = rated_rows(table, *table.columns_for(TEXTS.at([first, second]), RATINGS.at([rating])))
    return [Item("all", spell(a), spell(b), value) for _, (a, b), [value] in rows]


class RatedSet(NamedTuple):
    """`files` are the patterns to look for in the set's folder, with the test split first."""

    files: tuple[str, ...]
    read: Callable[[Table], list[Item]]
    headerless: bool = False
    ragged: bool = False
    is_binary: bool = False


RATED = {
    "ml2010": RatedSet(("mitchell_data.txt",), _mitchell_lapata),
    "sick": RatedSet(
        ("SICK_test_annotated.txt",), partial(_columns, "sentence_A", "sentence_B", "relatedness_score")
    ),
    "simlex999": RatedSet(("SimLex-999.txt",), partial(_columns, "word1", "word2", "SimLex999")),
    "simverb": RatedSet(("*test*", "SimVerb-3500.txt", "SimVerb-*"), partial(_columns, "1", "2", "4"), True),
    "wordsim353": RatedSet(("combined.*",), partial(_columns, "1", "2", "3")),
    "men": RatedSet(("*.test", "*lemma_form_full"), partial(_columns, "1", "2", "3", spell=untagged), True),
    "bird": RatedSet(
        ("*test*", "BiRD.txt", "*.tsv"), partial(_columns, "term1", "term2", "relatedness score")
    ),
    "sts": RatedSet(SPLITS, partial(_columns, "6", "7", "5"), headerless=True, ragged=True),
    "paws": RatedSet(SPLITS, partial(_columns, "sentence1", "sentence2", "label"), is_binary=True),
}
RATED_NAMES = (*RATED, "pairs")


class Ratings(NamedTuple):
    """Rated items, and the file and columns that they were read from."""

    items: list[Item]
    source: str


def load_rated(
    name: str,
    source: TableLike,
    columns: ColumnNames = None,
    rating: ColumnNames = None,
    encoding: str = "utf-8",
) -> Ratings:
    """A named set from its file or folder, or `pairs`, which is any table of the user's own."""
    check_choice("rated set", name, RATED_NAMES)
    check_encoding(encoding, source)
    known = RATED.get(name)
    if known:
        refuse_options(name, columns=columns, rating=rating)
    if isinstance(source, str | os.PathLike):
        path = find_file(Path(source), known.files if known else ())
        opened = read_table(
            path, encoding, headerless=bool(known and known.headerless), ragged=bool(known and known.ragged)
        )
    else:
        opened = open_table(source, ("text1", "text2", "rating"))
    with opened as table:
        if known:
            return Ratings(known.read(table), table.name)
        items, read_as = user_ratings(table, columns, rating)
        return Ratings(items, f"{table.name} ({read_as})")


def read_rated(name: str, source: TableLike) -> list[Item]:
    """A set's items alone."""
    return load_rated(name, source).items
