"""Pairs each term of one text with at most one of the other."""

from collections import defaultdict
from collections.abc import Sequence

from ndsm.reading.wording import Kind, Term, Wording
from ndsm.results.senses import Difference
from ndsm.similarity.alignment.steps import Step

NEIGHBOUR_BONUS, MIN_AFFINITY = 0.15, 0.3
"""Two terms' affinity is their cosine, and this bonus for each neighbour that they share. So two suffice alone."""
Cosines = Sequence[Sequence[float]]
"""By the terms' columns, with a last row and a last column of zeros."""


def paired(first: list[Term], second: list[Term], cosines: Cosines) -> list[Step]:
    """The same terms are paired first, and then the others, from the greatest affinity down."""
    places = defaultdict(list)
    for index, term in enumerate(second):
        places[term.key].append((index, term))
    steps: list[Step] = []
    free = {*first, *second}

    def take(cells: list[tuple[float, int, int, Step]]) -> None:
        # Ties go by the terms' places, in a way that does not depend on which text is first.
        for *_, step in sorted(cells, key=lambda cell: (-cell[0], abs(cell[1] - cell[2]), cell[1] + cell[2])):
            if step.first in free and step.second in free:
                free.difference_update(step.terms)
                steps.append(step)

    def step(kind: Difference, one: Term, other: Term) -> Step:
        context = (one.before == other.before) + (one.after == other.after)
        return Step(kind, one, other, cosines[one.column][other.column], context)

    take(
        [
            (cell.context + _is_one_pronoun(one, other) / 2, row, column, cell)
            for row, one in enumerate(first)
            for column, other in places.get(one.key, ())
            for cell in [step(Difference.SAME, one, other)]
        ]
    )
    left = [[(index, term) for index, term in enumerate(side) if term in free] for side in (first, second)]
    others = []
    for row, one in left[0]:
        near, is_closed = cosines[one.column], one.kind is not Kind.CONTENT
        for column, other in left[1]:
            has_context = one.before == other.before or one.after == other.after
            if not (
                has_context or near[other.column] >= MIN_AFFINITY or (is_closed and one.kind is other.kind)
            ):
                continue  # Most pairs of a long text end here.
            cell = step(Difference.REPLACED, one, other)
            may_pair = one.kind is other.kind or min(one.column, other.column) >= 0 or cell.context == 2
            if may_pair and (affinity := _affinity(cell)) >= MIN_AFFINITY:
                others.append((round(affinity, 3), row, column, cell))  # Rounding error decides no tie.
    take(others)
    keys = {term.key for term in first}
    steps += [
        Step(Difference.ADDED, term, None) for _, term in left[0] if term in free and term.key not in places
    ]
    steps += [
        Step(Difference.ADDED, None, term) for _, term in left[1] if term in free and term.key not in keys
    ]
    return steps


def _is_one_pronoun(one: Term, other: Term) -> bool:
    """Of "he" and "his", which have one key, each is sooner paired with its like."""
    return one.kind is Kind.PRONOUN and one.text.lower() == other.text.lower()


def _affinity(step: Step) -> float:
    """Two numbers may be paired wherever they stand.

    Two function words need one neighbour in common, or both on the other side, as in "A on B" and "B under A".
    """
    one, other = step.terms
    affinity = step.cosine + NEIGHBOUR_BONUS * step.context
    if one.kind is not other.kind or one.kind is Kind.CONTENT:
        return affinity
    is_free = one.kind in (Kind.LABEL, Kind.SYMBOL) or (one.before, one.after) == (other.after, other.before)
    return affinity + NEIGHBOUR_BONUS * (step.context > 0) + MIN_AFFINITY * is_free


def comparable(first: Wording, second: Wording, wholes: set[Term]) -> tuple[list[Term], list[Term]]:
    """Two texts' terms. Passives are turned round, unless both texts have one. A phrase in `wholes` stays one."""
    both_passive = first.active != first.terms and second.active != second.terms
    one, other = (text.terms if both_passive else text.active for text in (first, second))
    return _with_phrases(one, other, wholes), _with_phrases(other, one, wholes)


def _with_phrases(terms: list[Term], others: list[Term], wholes: set[Term]) -> list[Term]:
    """An idiom becomes one term. So does any other entry, unless the other text has one of its words.

    Nor does an entry that is a whole text, beside as many words that are none: "hot weather" beside "cold air".
    """
    if not any(term.phrase for term in terms):
        return terms
    is_parallel = len(terms) == len(others) and len({term.phrase for term in terms}) == 1
    is_parallel &= not any(term.phrase for term in others)
    keys = {term.key for term in (terms if is_parallel else others) if term.is_content}
    shared = {
        term.phrase for term in terms if term.phrase and term.key in keys and not term.phrase.is_idiom
    } - wholes
    return list(
        dict.fromkeys(term.phrase if term.phrase and term.phrase not in shared else term for term in terms)
    )
