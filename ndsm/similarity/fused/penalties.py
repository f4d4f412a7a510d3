"""How far each kind of difference in an alignment sets two texts apart, from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from ndsm.results.senses import Difference
from ndsm.similarity.alignment.aligning import Alignment

PENALTY_OF = {
    Difference.NEGATED: "negation",
    Difference.OPPOSITE: "opposites",
    Difference.NUMBER: "numbers",
    Difference.SAME_KIND: "same-kind",
    Difference.ROLE: "roles",
    Difference.HEAD: "roles",
    Difference.ORDER: "order",
    Difference.REPLACED: "replaced",
    Difference.ADDED: "added",
}
PENALTIES = tuple(dict.fromkeys(PENALTY_OF.values()))
"""The names under which a model weighs the differences."""
DILUTION = 0.75
"""A difference counts 1 / (the shorter text's content words) to this power, which did best on the development sets."""


def strengths_of(alignments: Sequence[Alignment]) -> dict[str, np.ndarray]:
    """A negation turns all of "good", but less of a sentence. What is added counts by its share of the weight."""
    strengths = {name: [0.0] * len(alignments) for name in PENALTIES}
    for row, (sides, steps, _) in enumerate(alignments):
        if differences := [step for step in steps if step.kind in PENALTY_OF]:
            one_word = max(min(sum(term.is_content for term in terms) for terms in sides), 1) ** -DILUTION
            total = sum(term.weight for terms in sides for term in terms) or 1
        for step in differences:
            column = strengths[PENALTY_OF[step.kind]]
            if step.kind is Difference.ADDED:
                column[row] += step.terms[0].weight / total
            elif step.kind is Difference.ORDER:
                column[row] = step.strength
            else:
                unlikeness = {Difference.REPLACED: 1 - step.cosine, Difference.HEAD: step.strength}.get(
                    step.kind, 1
                )
                column[row] = max(column[row], unlikeness * one_word)
    return {name: np.minimum(column, 1) for name, column in strengths.items()}
