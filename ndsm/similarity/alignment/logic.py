"""Composes the differences between two texts into one relation, by natural logic (MacCartney and Manning 2009)."""

from collections import defaultdict

from ndsm.reading.grammar import Grammar
from ndsm.reading.mentions import ADJECTIVE
from ndsm.reading.wording import Kind, Term
from ndsm.results.senses import Difference, TextRelation
from ndsm.similarity.alignment.steps import Step

COMPATIBLE = {
    Difference.SAME,
    Difference.SYNONYM,
    Difference.BROADER,
    Difference.NARROWER,
    Difference.CONVERSE,
}
ALTERNATIVES = {Difference.SAME_KIND, Difference.NUMBER}
EFFECTS: dict[Difference, TextRelation] = {
    Difference.SAME: "equivalent",
    Difference.SYNONYM: "equivalent",
    Difference.BROADER: "broader",
    Difference.NARROWER: "narrower",
    Difference.OPPOSITE: "conflicting",
    Difference.SAME_KIND: "conflicting",
    Difference.NUMBER: "conflicting",
    Difference.NEGATED: "conflicting",
    Difference.ROLE: "conflicting",
}
"""What each difference makes of the second text, outside any negation. The rest make it `other`."""
DOWNWARD: dict[TextRelation, TextRelation] = {"broader": "narrower", "narrower": "broader"}


def negations(steps: list[Step], grammar: Grammar) -> list[Step]:
    """A step for each negation that only one text has. One that an opposite undoes changes that step instead."""
    scopes: dict[tuple[Term, int], list[tuple[Term, Step]]] = defaultdict(list)
    for step in steps:
        for side, term in enumerate((step.first, step.second)):
            if term and term.negation:
                scopes[term.negation, side].append((term, step))
    # One negation may change a step of another, so their order must not depend on which text is first.
    return [
        found
        for (negation, side), scope in sorted(
            scopes.items(), key=lambda item: sorted(term.key for term, _ in item[1])
        )
        if not any(step.is_negated for _, step in scope)
        for found in _unanswered(negation, side, scope, grammar)
    ]


def _unanswered(negation: Term, side: int, scope: list[tuple[Term, Step]], grammar: Grammar) -> list[Step]:
    """A negation denies the other text only if that has the negation's focus, which is its nearest group of words."""
    if opposed := [step for _, step in scope if step.kind is Difference.OPPOSITE]:
        step = min(opposed, key=lambda step: abs(step.terms[side].run - negation.run))
        keys = sorted((term.key for term in step.terms), key=len)
        step.kind = (
            Difference.SYNONYM if keys[0] in keys[1] else (Difference.NARROWER, Difference.BROADER)[side]
        )
        step.undoes = negation
        return []
    scope.sort(key=lambda item: abs(item[0].run - negation.run))
    nearest = next((term for term, _ in scope if term.is_content), scope[0][0])
    focus = [step for term, step in scope if term.group == nearest.group and step.kind in COMPATIBLE]
    alternatives = [step for _, step in scope if step.kind in ALTERNATIVES]
    for step in alternatives:  # What is not red may well be blue.
        step.kind = Difference.REPLACED
    is_circumstance = scope[0][1].kind is Difference.ADDED and scope[0][0].key in grammar.prepositions
    if focus and not alternatives and not is_circumstance:  # "Nobody in the room" does not deny the room.
        return [Step(Difference.NEGATED, focus[0].first, focus[0].second)]
    if negation.key in grammar.prepositions:
        return []
    return [Step(Difference.ADDED, *((negation, None), (None, negation))[side])]


def is_negligible(step: Step, grammar: Grammar) -> bool:
    """A joint or a preposition that only one text has says nothing by itself. A particle does: "turn it on"."""
    term = step.terms[0]
    return (
        step.kind is Difference.ADDED
        and term.key not in grammar.hedges
        and (
            (term.key in grammar.prepositions and bool(term.after)) or (term.is_joint and not term.is_content)
        )
    )


def effect(step: Step, grammar: Grammar, steps: list[Step]) -> TextRelation:
    """What one of some steps makes of the second text."""
    term = step.terms[0]
    if step.kind is Difference.CONVERSE:
        # "Taller" and "shorter", or "buy from" and "sell to", are surely converses. "Love" and "hate" are not.
        changed = (term.key for other in steps if other.kind is not Difference.SAME for term in other.terms)
        is_sure = term.pos == ADJECTIVE or any(key in grammar.prepositions for key in changed)
        return "equivalent" if is_sure else "other"
    if step.kind is not Difference.ADDED:
        relation = (
            "other" if step.is_negated and step.kind in ALTERNATIVES else EFFECTS.get(step.kind, "other")
        )
    elif term.kind in (Kind.NEGATION, Kind.SYMBOL) or term.key in grammar.hedges:
        return "other"
    else:
        relation = "broader" if step.first else "narrower"
    return DOWNWARD.get(relation, relation) if is_downward(step, steps) else relation


def is_downward(step: Step, steps: list[Step]) -> bool:
    """A negation of both texts, or "all", turns broader to narrower: "no dogs" says less than "no animals"."""
    is_negated = all(term.negation for term in step.terms) and any(other.is_negated for other in steps)
    return is_negated != step.terms[0].is_universal


def relation_of(steps: list[Step], grammar: Grammar) -> TextRelation:
    """What all the differences make of the second text. Texts with no named link have no relation."""
    if steps and not any(step.kind in EFFECTS for step in steps):
        return "other"
    differing = (
        step for step in steps if step.kind is not Difference.SAME and not is_negligible(step, grammar)
    )
    effects = {effect(step, grammar, steps) for step in differing} - {"equivalent"}
    if not effects:
        return "equivalent"
    content = [step for step in steps if any(term.kind <= Kind.PRONOUN for term in step.terms)]
    if "conflicting" in effects:
        kinds = {step.kind for step in steps if EFFECTS.get(step.kind) == "conflicting"}
        return "conflicting" if _is_conflict(kinds, content) else "other"
    return effects.pop() if len(effects) == 1 and any(step.kind in EFFECTS for step in content) else "other"


def _is_conflict(kinds: set[Difference], content: list[Step]) -> bool:
    """Texts conflict only if they are about the same thing: if most terms of the shorter have a named counterpart.

    Two things of one kind need all to have one. An opposite and a change of roles may undo each other.
    """
    named = sum(step.kind in EFFECTS for step in content)
    lost = sum(step.kind is Difference.REPLACED for step in content)
    lost += min(sum(not step.first for step in content), sum(not step.second for step in content))
    if kinds == {Difference.SAME_KIND}:
        return named > 1 and not lost
    return named > lost and kinds != {Difference.OPPOSITE, Difference.ROLE}
