"""How an entry stands to a text, from the alignment that `compare` uses. Vectors put opposites as near as synonyms."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.io.extended import like_sized
from ndsm.reading.inventory import has_senses, is_listed_sense
from ndsm.reading.wording import Kind
from ndsm.results.senses import Difference, TextRelation
from ndsm.similarity.alignment.aligning import Alignment
from ndsm.similarity.alignment.logic import COMPATIBLE
from ndsm.similarity.alignment.reasons import told
from ndsm.similarity.fused.pairs import Pairs

CHARACTERS_PER_BATCH = 2**18


class Mapping(NamedTuple):
    """What an entry is to a text and, if it cannot be a sure match, why not."""

    relation: TextRelation
    doubt: str = ""


def mappings(
    graph: Graph, texts: Sequence[str], names: Sequence[str], identity: np.ndarray, same_letters: np.ndarray
) -> list[Mapping]:
    """For each text and the name beside it. `identity` and `same_letters` are as in `Evidence`."""
    by_row: dict[int, Mapping] = {}
    for rows in like_sized(enumerate(map(max, map(len, texts), map(len, names))), CHARACTERS_PER_BATCH):
        first, second = (graph.read([side[row] for row in rows]) for side in (texts, names))
        pairs = Pairs.of(graph, first, second)
        for row, alignment in zip(rows, pairs.alignments, strict=True):
            if identity[row] and not _tells_names_apart(alignment, same_letters[row]):
                by_row[row] = Mapping("equivalent")
            elif identity[row] or _is_in_doubt(pairs, alignment):
                by_row[row] = Mapping(
                    alignment.relation, told(graph, alignment, None, ("text", "entry")).cause
                )
            else:
                by_row[row] = Mapping(alignment.relation)
    return [by_row[row] for row in range(len(texts))]


def _tells_names_apart(alignment: Alignment, same_letters: bool) -> bool:
    """Two names of one term may differ in any words. But bare letters hide signs, and where a number ends."""
    return any(
        (same_letters and step.kind is Difference.NUMBER)
        or any(term.kind is Kind.SYMBOL for term in step.terms)
        for step in alignment.steps
        if step.kind is not Difference.SAME
    )


def _is_in_doubt(pairs: Pairs, alignment: Alignment) -> bool:
    """Texts that are worded quite differently may be one concept. One word for another may be, if WordNet lacks it."""
    if alignment.relation != "other":
        return alignment.relation != "equivalent"
    differences = [step for step in alignment.steps if step.kind not in COMPATIBLE]
    if not any(step.kind is Difference.REPLACED for step in differences):
        return any(step.kind is not Difference.ADDED for step in alignment.steps) and len(differences) <= 2
    if len(differences) > 1:
        return False
    terms = differences[0].terms
    if any(term.kind is Kind.LABEL for term in terms):
        return True
    if not has_senses(pairs.graph) or min(term.mention for term in terms) < 0:
        return False
    return all(
        is_listed_sense(pairs.graph, pairs.readings.senses.likeliest_senses[term.mention]) for term in terms
    )
