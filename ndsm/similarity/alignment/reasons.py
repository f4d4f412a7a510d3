"""An alignment in plain words. Each reason is told of the very senses that named its step."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.core.text.lexicon import UNKNOWN
from ndsm.graph.graph import Graph
from ndsm.reading.grammar import grammar_of
from ndsm.reading.wording import Kind, Term
from ndsm.relations.chains import label_of, strongest_chains, tell
from ndsm.relations.walks import sense_graph
from ndsm.results.comparison import SIDES
from ndsm.results.senses import Difference, Link
from ndsm.similarity.alignment.aligning import Alignment
from ndsm.similarity.alignment.logic import DOWNWARD, effect, is_downward, is_negligible
from ndsm.similarity.alignment.naming import LINKS
from ndsm.similarity.alignment.steps import Step

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated

CHAINS = {
    Difference.SYNONYM: ("synonym", "related"),
    Difference.BROADER: ("hypernym",),
    Difference.NARROWER: ("hyponym",),
    Difference.OPPOSITE: ("antonym",),
    Difference.SAME_KIND: ("co-hyponym",),
    Difference.REPLACED: ("holonym", "meronym", "related", "co-hyponym"),
}
"""For each difference, the labels of the chains of links that can show it."""
RELATED = 0.35
"""From this cosine up, two words that no chain joins are said to be related."""
MAX_CHAINS = 12
"""Of a long text, only this many pairs of words are given their chains."""
TURNED = ', and a negation or an "all" turns that round'


class Story(NamedTuple):
    """`cause` is the reason for the relation, and `senses` has the sense of each mention that a link rests on."""

    links: tuple[Link, ...]
    differences: tuple[Link, ...]
    unmatched: list[tuple[str, ...]]
    cause: str
    senses: dict[int, int]


def told(
    graph: Graph, alignment: Alignment, texts: "Disambiguated | None", sides: Sequence[str] = SIDES
) -> Story:
    """The differences come with the gravest first. Without `texts`, no chain of senses is looked for."""
    grammar = grammar_of(graph.lexicon.normaliser.language)
    steps = [step for step in alignment.steps if not is_negligible(step, grammar)]
    if any(step.kind in (Difference.ROLE, Difference.HEAD) for step in steps):
        steps = [step for step in steps if step.kind is not Difference.ORDER]
    links, differences, taken, causes = [], [], dict[int, int](), []
    for step in sorted(steps, key=lambda step: list(Difference).index(step.kind)):
        senses = _senses_of(texts, step) if texts and len(taken) < 2 * MAX_CHAINS else {}
        chain = _chain_between(texts, step, senses) if texts and senses else None
        taken |= senses if step.link or chain else {}
        link = Link(name_of(step.first), name_of(step.second), _joining(step, chain), kind=step.kind)
        link = replace(link, path=chain.path, senses=chain.senses) if chain else link
        if link.reason and (step.kind is not Difference.SAME or step.terms[0].kind <= Kind.PRONOUN):
            links.append(link)
        if reason := _parting(step, sides):
            differences.append(replace(link, reason=reason))
        if step.kind is not Difference.SAME and effect(step, grammar, alignment.steps) == alignment.relation:
            is_turned = alignment.relation in DOWNWARD and is_downward(step, alignment.steps)
            causes.append((reason or link.reason) + TURNED * is_turned)
    added = [link for link in differences if link.kind is Difference.ADDED]
    unmatched = [
        tuple(dict.fromkeys(filter(None, (getattr(link, side) for link in added)))) for side in SIDES
    ]
    cause = next(iter(causes + [link.reason for link in differences]), "")
    return Story(tuple(dict.fromkeys(links)), tuple(dict.fromkeys(differences)), unmatched, cause, taken)


def name_of(term: Term | None) -> str:
    """A term as a link names it: a word by its lemma, and a name or anything else as it was written."""
    if term is None:
        return ""
    if term.kind is Kind.CONTENT:
        return term.text if term.run and term.text.lower() == term.key else term.key
    return term.text.lower() if term.text[1:].islower() else term.text


def _senses_of(texts: "Disambiguated", step: Step) -> dict[int, int]:
    """The senses of a step's two mentions: those that its link rests on, or else their likeliest."""
    if step.link is None:
        numbers = {term.mention: None for term in step.terms if term.mention >= 0}
        is_paired = len(numbers) == 2 and step.kind in CHAINS
        return {number: int(texts.likeliest_senses[number]) for number in numbers if is_paired}
    (index, *mentions, meeting), senses = step.link, {}
    for mention, walk in zip(mentions, LINKS[index][1:3], strict=True):
        weights = texts.weights_of_senses[[mention]]
        own = texts.senses[weights.indices]
        senses[mention] = int(
            own[np.argmax(weights.data * texts.inventory.walks(own, walk)[:, meeting].toarray())]
        )
    return senses


def _chain_between(texts: "Disambiguated", step: Step, senses: dict[int, int]) -> Link | None:
    """The strongest chain of the step's kind between two mentions' senses, if a sentence can tell one."""
    kind = LINKS[step.link[0]].difference if step.link else step.kind
    graph, ends = sense_graph(texts.inventory.graph), [{sense: 1.0} for sense in senses.values()]
    (chains,) = strongest_chains(graph, ends, [(0, 1)])
    fitting = [chain for name, chain in chains.items() if label_of(name) in CHAINS.get(kind, ())]
    if not fitting:
        return None
    written = {name.lower(): name for name in map(name_of, step.terms)}
    first, second = (
        written.get(entry, entry) for entry in map(partial(_entry, texts), senses, senses.values())
    )
    return tell(graph, max(fitting, key=lambda chain: chain.strength), (first, second))[0]


def _entry(texts: "Disambiguated", mention: int, sense: int) -> str:
    candidates = texts.mention(mention).candidates
    entries = dict(zip(candidates.senses.tolist(), candidates.entries, strict=True))
    return texts.inventory.graph.lexicon.normaliser.with_elisions(entries.get(sense, candidates.entries[0]))


def _joining(step: Step, chain: Link | None) -> str:
    """What joins a step's two terms, or "" if nothing does."""
    first, second = name_of(step.first), name_of(step.second)
    if step.undoes:
        denied, other = (term.text for term in sorted(step.terms, key=lambda term: not term.negation))
        return f'"{other}" is opposed to "{denied}", which the other text negates'
    if step.kind is Difference.SAME:
        return f'both have "{first}"'
    if step.kind is Difference.CONVERSE:
        return '"{}" and "{}" are opposites, and what they join changes sides'.format(
            *(term.text for term in step.terms)
        )
    are_labels = all(term.kind is Kind.LABEL for term in step.terms)
    if step.kind not in CHAINS or step.kind is Difference.OPPOSITE or are_labels:
        return ""
    if chain:
        return chain.reason
    if step.kind is Difference.SYNONYM:
        return f"{first} and {second} are near synonyms"
    if step.kind in (Difference.BROADER, Difference.NARROWER):
        return "{} is a kind of {}".format(*(first, second)[:: 1 if step.kind is Difference.BROADER else -1])
    if step.kind is Difference.SAME_KIND:
        return f"{first} and {second} are two of one kind"
    return f"{first} and {second} are related in meaning" * (step.cosine >= RELATED and first != second)


def _parting(step: Step, sides: Sequence[str]) -> str:
    """What sets a step's two terms apart, or "" if nothing does. They are quoted as they were written."""
    first, second = (term.text if term else "" for term in (step.first, step.second))
    match step.kind:
        case Difference.NEGATED:
            side = not step.terms[0].negation
            denied, negation = step.terms[side].phrase or step.terms[side], step.terms[side].negation
            # A plain negation, unlike "few" or "denies", is no word of the network.
            means = f', with "{negation.text}"' if negation and negation.word != UNKNOWN else ""
            return f'only the {sides[side]} negates "{denied.text}"{means}'
        case Difference.ROLE if step.modifier:
            return f'"{step.modifier.text}" goes with "{first}" in one, and with "{second}" in the other'
        case Difference.ROLE:
            return f'"{first}" and "{second}" change roles'
        case Difference.HEAD:
            return f'"{first}" is the head of one and a modifier in the other'
        case Difference.ORDER:
            return "the shared words come in another order"
        case Difference.ADDED:
            return f'only the {sides[not first]} has "{first or second}"'
        case Difference.REPLACED if step.terms[0].key == step.terms[1].key:
            return f'"{first}" has another sense in each'
        case Difference.OPPOSITE | Difference.SAME_KIND | Difference.NUMBER | Difference.REPLACED:
            return f'one has "{first}" and the other "{second}"' + ", its opposite" * (
                step.kind is Difference.OPPOSITE
            )
    return ""
