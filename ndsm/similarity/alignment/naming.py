"""Names the difference between two paired terms, from the links between their senses and from the grammar."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import compress, product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.core.store.senses import CATEGORIES
from ndsm.core.text.lexicon import CACHED_FORMS
from ndsm.core.text.tokens import is_number
from ndsm.graph.graph import Graph, per_network
from ndsm.reading.grammar import NUMERALS, grammar_of
from ndsm.reading.mentions import NOUN
from ndsm.reading.wording import Kind, Term, Wording
from ndsm.results.senses import Difference
from ndsm.similarity.alignment.steps import Step

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated
    from ndsm.reading.taxonomy import Walk


class LinkKind(NamedTuple):
    """Two words are linked where a walk from the first's senses meets one from the second's.

    A link counts from its `least` strength up. Of several, that with the most strength times `precedence` wins.
    """

    difference: Difference
    first: "Walk"
    second: "Walk"
    least: float
    precedence: float


LINKS = (
    LinkKind(Difference.SYNONYM, "near", "near", 0.35, 1),
    LinkKind(Difference.BROADER, "above", "itself", 0.35, 0.9),
    LinkKind(Difference.NARROWER, "itself", "above", 0.35, 0.9),
    LinkKind(Difference.OPPOSITE, "against", "poles", 0.2, 1.5),
    LinkKind(Difference.SAME_KIND, "classes", "classes", 0.2, 0.4),
)
SYNONYMS, ABOVE, BELOW, OPPOSITES, ALTERNATIVES = range(len(LINKS))
_THINGS = (
    "animal artifact attribute body food location object person plant quantity state substance time".split()
)
EXCLUSIVE = [CATEGORIES.index(name) for name in ("adj.all", *(f"noun.{name}" for name in _THINGS))]
"""Where two of a kind exclude each other. Two acts or two ideas, such as a type and a species, often do not."""
SISTERS = 0.9
"""Two senses that are this strongly of one kind are sisters. Their words are opposites if any of their senses are."""
_LABEL_PARTS = re.compile(r"(?:^-)?\.?\d+(?:[.,:]\d+)*|[^\W\d_]+|[^\w-]|^-$")


@per_network
def grammatical_opposites(graph: Graph) -> Callable[[str], set[str]]:
    """Gives a word's closed-class opposites, and the words that it negates or reverses by an affix."""
    lexicon, grammar = graph.lexicon, grammar_of(graph.lexicon.normaliser.language)

    @lru_cache(CACHED_FORMS)
    def opposites(word: str) -> set[str]:
        stems = grammar.stems(word.lower(), grammar.negative_prefixes, grammar.negative_suffixes)
        negated = {
            token.word or token.text for stem in stems for token in lexicon.read_token(stem) if not token.stop
        }
        return {*grammar.opposites.get(word, ()), *grammar.reprefixed(word), *negated}

    return opposites


def name_by_grammar(graph: Graph, steps: list[Step]) -> None:
    opposites, grammar = grammatical_opposites(graph), grammar_of(graph.lexicon.normaliser.language)

    def is_opposed(one: Term, other: Term) -> bool:
        """A prefix such as in- often negates nothing, so it counts only against a stem that is negated."""
        stems = grammar.stems(one.key, grammar.doubtful_prefixes) if other.negation else ()
        return other.key in opposites(one.key) or other.key in stems

    for step in steps:
        one, other = step.terms
        if is_opposed(one, other) or is_opposed(other, one):
            step.kind = Difference.OPPOSITE
        elif one.kind is other.kind in (Kind.LABEL, Kind.SYMBOL):
            step.kind = _difference_of_labels(one.key, other.key)


def _difference_of_labels(first: str, second: str) -> Difference:
    """Two labels differ unless one may stand for the other, as 13 may for 13th, and X for 10.

    >>> [_difference_of_labels(*pair).value for pair in [("il-6", "il6"), ("13", "13th"), ("2-4", "24")]]
    ['same', 'replaced', 'number or name']
    """
    one, other = _LABEL_PARTS.findall(first), _LABEL_PARTS.findall(second)
    if one == other:
        return Difference.SAME
    is_part = set(one) < set(other) or set(other) < set(one)
    is_open = is_part and sum(map(is_number, one)) == sum(map(is_number, other))
    return Difference.REPLACED if is_open or {first, second} == {"x", NUMERALS["x"]} else Difference.NUMBER


def link_strengths(texts: "Disambiguated", mentions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For some pairs of mentions: a column for each of `LINKS`, with its strength and the sense where it meets."""
    distinct, rows = np.unique(mentions, return_inverse=True)
    weights = texts.weights_of_senses[distinct]
    walks = {walk: texts.walked(weights, walk) for walk in {walk for link in LINKS for walk in link[1:3]}}
    strengths, meetings = np.zeros((len(rows), len(LINKS))), np.zeros((len(rows), len(LINKS)), int)
    for index, link in enumerate(LINKS):
        met = walks[link.first][rows[:, 0]].multiply(walks[link.second][rows[:, 1]]).tocoo()
        order = np.lexsort((-met.col, met.data))  # Each pair's strongest is written last.
        strengths[met.row[order], index], meetings[met.row[order], index] = met.data[order], met.col[order]
    return strengths, meetings


def strongest_links(texts: "Disambiguated", mentions: np.ndarray) -> tuple[np.ndarray, ...]:
    """For pairs of mentions: each link's index in `LINKS`, its rank (0 for no link), its strength and its meeting."""
    strengths, meetings = link_strengths(texts, mentions)
    least, precedence = np.transpose([link[3:] for link in LINKS])
    counts = strengths >= least
    counts[:, OPPOSITES] |= strengths[:, ALTERNATIVES] >= SISTERS
    counts[:, OPPOSITES] &= np.not_equal(*texts.likeliest_senses[mentions.T])
    counts[:, ALTERNATIVES] &= np.isin(texts.inventory.index.categories[meetings[:, ALTERNATIVES]], EXCLUSIVE)
    ranks = strengths * precedence * counts
    # A word that is as much above the other as below it is neither.
    ranks[:, [ABOVE, BELOW]] *= ~np.isclose(ranks[:, [ABOVE]], ranks[:, [BELOW]])
    chosen = np.arange(len(ranks)), ranks.argmax(axis=1)
    return chosen[1], ranks[chosen], strengths[chosen], meetings[chosen]


def linked_concepts(texts: "Disambiguated", pairs: Sequence[tuple[Wording, Wording]]) -> list[set[Term]]:
    """For each pair of texts, the phrases that an ontology makes the same as, above or below a term of the other.

    Those are compared whole, whatever words they share: "low backache" is "low back pain".
    """

    def named(wording: Wording) -> list[Term]:
        terms = dict.fromkeys(term.phrase or term for term in wording.terms)
        return [term for term in terms if term.mention >= 0 and texts.may_be_concept(term.mention)]

    tried = [(row, one, other) for row, pair in enumerate(pairs) for one, other in product(*map(named, pair))]
    wholes: list[set[Term]] = [set() for _ in pairs]
    if tried:
        links, ranks, *_ = strongest_links(
            texts, np.array([(one.mention, other.mention) for _, one, other in tried])
        )
        for row, *terms in compress(tried, np.isin(links, (SYNONYMS, ABOVE, BELOW)) & (ranks > 0)):
            wholes[row].update(terms)
    return wholes


def _share_an_entry(texts: "Disambiguated", *terms: Term) -> bool:
    first, second = (texts.mention(term.mention).candidates.entries for term in terms)
    return not set(first).isdisjoint(second)


def name_homonyms(texts: "Disambiguated", alignments: list[list[Step]]) -> None:
    """A noun that both texts have may be in two senses. Texts with another link are taken to share its sense.

    The head of a phrase has that phrase's sense.
    """
    shared = (
        [
            step
            for step in own
            if step.kind not in (Difference.REPLACED, Difference.ADDED) and step.terms[0].is_content
        ]
        for own in alignments
    )
    if steps := [
        own[0]
        for own in shared
        if [step.kind for step in own] == [Difference.SAME] and all(term.pos == NOUN for term in own[0].terms)
    ]:
        mentions = np.array([[_as_head(term).mention for term in step.terms] for step in steps])
        for step in compress(steps, texts.are_unlike(mentions)):
            step.kind = Difference.REPLACED


def _as_head(term: Term) -> Term:
    return term.phrase if term.phrase and term.phrase.run == term.run else term


def name_by_senses(texts: "Disambiguated", steps: list[Step]) -> None:
    """Two words that are each in a phrase are also tried as those phrases: "stock market" is "stock exchange"."""
    tried = [
        (step, step.terms[0], step.terms[1])
        for step in steps
        if min(term.mention for term in step.terms) >= 0
        and any(term.kind is not Kind.LABEL for term in step.terms)
    ]
    tried += [(step, one.phrase, other.phrase) for step, one, other in tried if one.phrase and other.phrase]
    if not tried:
        return
    links, best, strengths, meetings = strongest_links(
        texts, np.array([(a.mention, b.mention) for _, a, b in tried])
    )
    for row in np.argsort(best, kind="stable").tolist():
        (step, one, other), link = tried[row], links.item(row)
        if best[row] and link == SYNONYMS and _share_an_entry(texts, one, other):
            step.kind = Difference.SAME
        elif best[row]:
            step.kind, step.strength = LINKS[link].difference, strengths.item(row)
            step.link = link, one.mention, other.mention, meetings.item(row)
