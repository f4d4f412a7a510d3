"""Finds the terms that two texts share, but give other roles."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from ndsm.reading.grammar import Grammar
from ndsm.reading.mentions import ADJECTIVE, NOUN, VERB
from ndsm.reading.wording import Kind, Term
from ndsm.results.senses import Difference
from ndsm.similarity.alignment.steps import Step

JOINT = ","
Sides = tuple[list[Term], list[Term]]
Neighbours = tuple[Step | None, Step | None]
"""The steps of two neighbouring terms. None is a text's edge."""


def role_changes(sides: Sides, pairs: list[Step], grammar: Grammar) -> list[Step]:
    """A step for each two terms that change places, or for a head that becomes a modifier.

    Opposites whose two sides change places say the same thing, as "above" and "below" do, so they become converses.
    """
    if [term.key for term in sides[0]] > [term.key for term in sides[1]]:
        sides = sides[::-1]  # So what is found does not depend on which text is first.
    step_of = {term: step for step in pairs for term in step.terms}
    orders = [[step_of[term] for term in terms if term in step_of] for terms in sides]
    changes = [*_changed_head(sides, step_of, grammar), *_changed_cases(pairs, grammar)]
    if orders[0] == orders[1] or changes:
        return changes
    if converses := [step for step in pairs if step.kind is Difference.OPPOSITE and _is_pivot(step, *orders)]:
        for step in converses:
            step.kind = Difference.CONVERSE
        return []
    moved = dict(_moved_modifiers(sides, step_of))

    def is_harmless(one: Step, other: Step) -> bool:
        return (one not in moved and other not in moved) and (
            _keep_their_cases(one, other) or _are_loosely_joined(sides, step_of, grammar, one, other)
        )

    swapped = {
        (one, other): Step(Difference.ROLE, one.first, other.second)
        for one, other in (
            sorted(steps, key=lambda step: step.terms[0].run) for steps in _exchanges(sides, step_of)
        )
        if not is_harmless(one, other)
    }
    # Where "from" and "to" change places, the verb before one of them only seems to.
    alike = {steps: swap for steps, swap in swapped.items() if len(set(map(_is_verb, steps))) == 1}
    return [*(alike or swapped or moved).values(), *_reordering(sides, pairs, orders, is_harmless)]


def _is_verb(step: Step) -> bool:
    return any(term.pos == VERB for term in step.terms)


def _moved_modifiers(sides: Sides, step_of: dict[Term, Step]) -> Iterator[tuple[Step, Step]]:
    """An adjective or a number that stands before one shared noun in one text, and before another in the other."""
    nouns: dict[Term, list[Term]] = {}
    for group in (group for terms in sides for _, group in groupby(terms, attrgetter("group"))):
        later: list[Term] = []
        for term in reversed([term for term in group if term in step_of]):
            if term.kind is Kind.LABEL or any(own.pos == ADJECTIVE for own in step_of[term].terms):
                nouns[term] = later
            elif term.pos in (NOUN, VERB):
                later = [*later, term] if term.pos == NOUN else []
    for step in dict.fromkeys(step_of[term] for term in nouns if step_of[term].kind is Difference.SAME):
        first, second = (nouns.get(term) for term in step.terms)
        if first and second and set(map(step_of.get, first)).isdisjoint(map(step_of.get, second)):
            yield step, Step(Difference.ROLE, first[0], second[0], modifier=step.first)


def _reordering(
    sides: Sides, pairs: list[Step], orders: list[list[Step]], is_harmless: Callable[[Step, Step], bool]
) -> Iterator[Step]:
    """Two shared words change sides round a third. That tells the more, the more of their terms the texts share."""
    first, second = (
        [step for step in order if step.kind is Difference.SAME and step.terms[0].is_content]
        for order in orders
    )
    places = list(map({step: place for place, step in enumerate(second)}.__getitem__, first))
    lows = list(accumulate(reversed(places), min))[::-1]
    for high, place, low in zip(accumulate(places, max), places, lows, strict=True):
        if high > place > low and not is_harmless(second[high], second[low]):
            shared = sum(step.kind is Difference.SAME for step in pairs) / (sum(map(len, sides)) - len(pairs))
            yield Step(Difference.ORDER, second[high].first, second[low].second, strength=shared**2)
            return


def _is_pivot(step: Step, first: list[Step], second: list[Step]) -> bool:
    """Whether a term's left and right sides each have a term that is on its other side in the other text."""
    one, other = first.index(step), second.index(step)
    return not (set(first[:one]).isdisjoint(second[other:]) or set(first[one:]).isdisjoint(second[:other]))


def _bigrams(terms: list[Term], step_of: dict[Term, Step]) -> dict[tuple[Hashable, Hashable], Neighbours]:
    """Each two neighbours among a text's paired terms and its joints."""
    row: list[tuple[Hashable, Step | None]] = [("", None)]
    for term in terms:
        if (step := step_of.get(term)) and not term.is_joint:
            row.append((term.key if step.terms[0].key == step.terms[1].key else step, step))
        elif term.is_joint:
            row.append((JOINT, None))
    return {(a, x): (left, right) for (a, left), (x, right) in pairwise([*row, ("", None)])}


def _exchanges(sides: Sides, step_of: dict[Term, Step]) -> Iterator[tuple[Step, Step]]:
    """Two terms have changed roles if one text has "a x" and "b y", where the other has "a y" and "b x".

    Moving a clause or a phrase to another place never does that.
    """
    first, second = (_bigrams(terms, step_of) for terms in sides)
    after, before = defaultdict(list), defaultdict(list)
    for a, y in (pair for pair in second if pair not in first):
        after[a].append(y)
        before[y].append(a)
    lost = {pair: steps for pair, steps in first.items() if pair not in second}
    for (a, x), one in lost.items():
        for other in filter(None, (lost.get((b, y)) for y in after[a] for b in before[x])):
            for left, right in zip(one, other, strict=True):
                if left and right and all(term.kind <= Kind.PRONOUN for term in left.terms + right.terms):
                    yield left, right
                    break


def _are_loosely_joined(sides: Sides, step_of: dict[Term, Step], grammar: Grammar, *steps: Step) -> bool:
    """Whether two terms are in one list in either text, or each text has its own verb or preposition between them."""
    reworded = 0
    for terms in sides:
        start, end = (place for place, term in enumerate(terms) if step_of.get(term) in steps)
        between = terms[start + 1 : end]
        links = [term for term in between if not term.is_joint and (term.pos == VERB or not term.is_content)]
        if not links and any(term.is_joint for term in between):
            return True
        reworded += any(
            term not in step_of or step_of[term].kind is Difference.REPLACED
            for term in links
            if term.pos == VERB or term.key in grammar.prepositions
        )
    return reworded == 2


def _keep_their_cases(one: Step, other: Step) -> bool:
    """Words that take different case marks along have only moved, as a fronted object has in German."""
    cases = [term.case for term in one.terms + other.terms]
    return cases[0] == cases[1] != cases[2] == cases[3]


def _changed_cases(pairs: list[Step], grammar: Grammar) -> Iterator[Step]:
    """One word loses an object's article and another gains it, in whatever order they stand."""
    if grammar.object_articles:
        by_change = {
            tuple(
                term.case is not None and term.case[0] in grammar.object_articles for term in step.terms
            ): step
            for step in pairs
        }
        if (loser := by_change.get((True, False))) and (gainer := by_change.get((False, True))):
            yield Step(Difference.ROLE, loser.first, gainer.second)


def _changed_head(sides: Sides, step_of: dict[Term, Step], grammar: Grammar) -> Iterator[Step]:
    """Of two compounds: the head of one is only a modifier in the other, as "house" is in "house boat".

    If both have both words, people rate them alike, so that only their order counts against them.
    """
    if not all(
        terms and all(term.kind is Kind.CONTENT and not term.negation for term in terms) for terms in sides
    ):
        return
    heads = [step_of.get(terms[-1]) for terms in sides]
    moved = [step for step in heads if step and step.kind is Difference.SAME]
    if moved and heads[0] is not heads[1] and (max(map(len, sides)) == 2 or None in heads):
        if grammar.head_last and all(terms[-1].pos <= NOUN for terms in sides):
            yield Step(Difference.HEAD, moved[0].first, moved[0].second, strength=None in heads)
        if len(moved) == 2:
            yield Step(Difference.ORDER, moved[0].first, moved[0].second)
