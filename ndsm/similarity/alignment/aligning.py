"""Aligns pairs of texts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.reading.grammar import grammar_of
from ndsm.reading.inventory import ontology_senses
from ndsm.reading.wording import Wording
from ndsm.results.senses import Difference, TextRelation
from ndsm.similarity.alignment.logic import negations, relation_of
from ndsm.similarity.alignment.naming import linked_concepts, name_by_grammar, name_by_senses, name_homonyms
from ndsm.similarity.alignment.pairing import comparable, paired
from ndsm.similarity.alignment.roles import Sides, role_changes
from ndsm.similarity.alignment.steps import Step

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated


class Alignment(NamedTuple):
    """The terms of two texts, the steps from the first to the second, and what those make of the second."""

    sides: Sides
    steps: list[Step]
    relation: TextRelation


def align(
    graph: Graph,
    pairs: Sequence[tuple[Wording, Wording]],
    cosines: np.ndarray,
    senses: "Disambiguated | None",
) -> list[Alignment]:
    """`cosines` has a matrix for each pair, with a row and a column for each `Term.column` of its two texts."""
    grammar = grammar_of(graph.lexicon.normaliser.language)
    wholes = linked_concepts(senses, pairs) if senses and ontology_senses(graph) else [set() for _ in pairs]
    sides = [comparable(*pair, whole) for pair, whole in zip(pairs, wholes, strict=True)]
    padded = np.pad(cosines, ((0, 0), (0, 1), (0, 1)))
    steps = [paired(*terms, matrix.tolist()) for terms, matrix in zip(sides, padded, strict=True)]
    unnamed = [step for own in steps for step in own if step.kind is Difference.REPLACED]
    name_by_grammar(graph, unnamed)
    if senses:
        name_by_senses(senses, [step for step in unnamed if step.kind is Difference.REPLACED])
        name_homonyms(senses, steps)
    for terms, own in zip(sides, steps, strict=True):
        changes = role_changes(terms, [step for step in own if step.first and step.second], grammar)
        own += negations(own, grammar) + changes
    return [Alignment(terms, own, relation_of(own, grammar)) for terms, own in zip(sides, steps, strict=True)]
