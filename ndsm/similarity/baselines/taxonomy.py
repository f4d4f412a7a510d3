"""Measures on WordNet (section 2.1 of the thesis). Each compares two senses; two words take their best pair."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from ndsm.core.text.languages import rules_of
from ndsm.core.text.lexicon import Reading
from ndsm.core.text.tokens import is_word, tokenise
from ndsm.graph.graph import Graph, per_network
from ndsm.similarity.baselines.nltk_wordnet import find_wordnet, open_wordnet
from ndsm.similarity.baselines.pairwise import PairModel, aligned, closeness, covered
from ndsm.similarity.model import Model

Sense = Any
Counts = dict[str, dict[int, float]]
"""NLTK's table for information content: by part of speech, each sense's count, and the total under 0."""
PATH_LIMIT, ALPHA, BETA = 5, 8, 1
"""Hirst and St-Onge's (1998) longest path, and the weights of its score."""
ALLOWED_TURNS = ("U", "UD", "UH", "UHD", "D", "DH", "HD", "H")
SUSSNA_RANGE = (1, 2)
cached_by_sense = lru_cache(20_000)


def _parents(sense: Sense) -> list[Sense]:
    return sense.hypernyms() + sense.instance_hypernyms()


def _one_taxonomy(measure: Callable[..., float | None]) -> Callable[..., float | None]:
    """Only two nouns, or two verbs, lie in one taxonomy."""
    return wraps(measure)(lambda a, b, *rest: measure(a, b, *rest) if a.pos() == b.pos() in "nv" else None)


@_one_taxonomy
def path(a: Sense, b: Sense) -> float:
    """1 / the number of senses on the shortest is-a path (Rada et al. 1989).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="path").score, 3)
    0.333
    """
    return a.path_similarity(b)


@_one_taxonomy
def wu_palmer(a: Sense, b: Sense) -> float:
    """2 depth(LCS) / (depth(a) + depth(b)) (Eq. 2.4; Wu and Palmer 1994). NLTK's depends on the order.

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="wu-palmer").score, 3)
    0.933
    """
    return max(a.wup_similarity(b), b.wup_similarity(a))


@_one_taxonomy
def leacock_chodorow(a: Sense, b: Sense) -> float:
    """-log(path length / twice the taxonomy's depth) (Eq. 2.5; Leacock and Chodorow 1998).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="leacock-chodorow").score, 3)
    2.539
    """
    return a.lch_similarity(b)


@_one_taxonomy
def resnik(a: Sense, b: Sense, counts: Counts) -> float:
    """IC(LCS), where IC(c) = -log p(c) (Eq. 2.7; Resnik 1995).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.
    counts : dict
        Each sense's count, for its information content.

    Examples
    --------
    >>> near, far = net.score([("dog", "cat"), ("dog", "tax")], model="resnik").score
    >>> near > far
    True
    """
    return a.res_similarity(b, counts)


def _summed_content(a: Sense, b: Sense, counts: Counts) -> float:
    """IC(a) + IC(b)."""
    from nltk.corpus.reader.wordnet import information_content

    return information_content(a, counts) + information_content(b, counts)


@_one_taxonomy
def lin(a: Sense, b: Sense, counts: Counts) -> float:
    """2 IC(LCS) / (IC(a) + IC(b)) (Eq. 2.8; Lin 1998).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.
    counts : dict
        Each sense's count, for its information content.

    Examples
    --------
    >>> near, far = net.score([("dog", "cat"), ("dog", "tax")], model="lin").score
    >>> near > far
    True
    """
    total = _summed_content(a, b, counts)
    return 2 * a.res_similarity(b, counts) / total if total else 1


@_one_taxonomy
def jiang_conrath(a: Sense, b: Sense, counts: Counts) -> float:
    """1 / (1 + IC(a) + IC(b) - 2 IC(LCS)) (Jiang and Conrath 1997). Eq. 2.11 lacks the 1, and can be infinite.

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.
    counts : dict
        Each sense's count, for its information content.

    Examples
    --------
    >>> near, far = net.score([("dog", "cat"), ("dog", "tax")], model="jiang-conrath").score
    >>> near > far
    True
    """
    return closeness(_summed_content(a, b, counts) - 2 * a.res_similarity(b, counts))


@cached_by_sense
def _gloss(sense: Sense) -> frozenset[str]:
    words = (token for token in tokenise(sense.definition().lower()) if is_word(token))
    return frozenset(words) - rules_of("en").stop


def lesk(a: Sense, b: Sense) -> float:
    """The number of content words that the two definitions share (Lesk 1986).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="lesk").score, 3)
    4.0
    """
    return len(_gloss(a) & _gloss(b))


def _lexical_links(sense: Sense) -> list[Sense]:
    """The horizontal links that WordNet keeps between words, not senses."""
    linked = (lemma.antonyms() + lemma.pertainyms() + lemma.also_sees() for lemma in sense.lemmas())
    return [other.synset() for others in linked for other in others]


@cached_by_sense
def _links(sense: Sense) -> dict[str, list[Sense]]:
    return {
        "U": _parents(sense) + sense.part_meronyms() + sense.substance_meronyms() + sense.member_meronyms(),
        "D": sense.hyponyms()
        + sense.instance_hyponyms()
        + sense.part_holonyms()
        + sense.substance_holonyms()
        + sense.member_holonyms()
        + sense.entailments()
        + sense.causes(),
        "H": _lexical_links(sense) + sense.similar_tos() + sense.also_sees() + sense.attributes(),
    }


@lru_cache(2_000)
def _walks(start: Sense, steps: int) -> dict[Sense, set[tuple[int, str]]]:
    """Each sense within so many links, with the length and the directions of each allowed way there."""
    reached, frontier = defaultdict(set, {start: {(0, "")}}), {(start, "")}
    for length in range(1, steps + 1):
        moves = (
            (other, way + move * (way[-1:] != move))
            for sense, way in frontier
            for move, others in _links(sense).items()
            for other in others
        )
        frontier = {(sense, way) for sense, way in moves if way in _PARTIAL_TURNS}
        for sense, way in frontier:
            reached[sense].add((length, way))
    return dict(reached)


def _reversed(way: str) -> str:
    return way[::-1].translate(str.maketrans("UD", "DU"))


_PARTIAL_TURNS = {*ALLOWED_TURNS, *map(_reversed, ALLOWED_TURNS)}


def _strongly_related(a: Sense, b: Sense) -> bool:
    """The same sense; a horizontal link from a to b; or any link, if a word of one is a compound of the other's."""
    if a == b or b in _links(a)["H"]:
        return True
    words = [[f"_{name.lower()}_" for name in sense.lemma_names()] for sense in (a, b)]
    linked = b in _links(a)["U"] + _links(a)["D"]
    return linked and any(one != other and (one in other or other in one) for one, other in product(*words))


def hirst_st_onge(a: Sense, b: Sense) -> float:
    """α - length - β × turns, over allowed paths of up to five links, or 0 (Eq. 2.1; Hirst and St-Onge 1998).

    Their strong relation scores 2α, as in WordNet::Similarity. A link that runs one way, such as a cause, counts
    from either sense.

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="hirst-st-onge").score, 3)
    5.0
    """

    def strengths(start: Sense, end: Sense) -> Iterator[float]:
        there, back = _walks(start, PATH_LIMIT // 2 + 1), _walks(end, PATH_LIMIT // 2)
        for middle in there.keys() & back.keys():
            for (first, out), (second, home) in product(there[middle], back[middle]):
                rest = _reversed(home)
                way = out + (rest[1:] if rest[:1] == out[-1:] else rest)
                if way in _PARTIAL_TURNS or not way:
                    yield ALPHA - first - second - BETA * max(len(way) - 1, 0)

    if _strongly_related(a, b) or _strongly_related(b, a):
        return 2 * ALPHA
    return max([*strengths(a, b), *strengths(b, a)], default=0)


def sussna_link(below: Sense, above: Sense) -> float:
    """(q(below) + q(above)) / (2 × the greater depth), with q = max - (max - min) / its like links (Eq. 2.3)."""
    low, high = SUSSNA_RANGE
    fans = (
        len(_parents(below)),
        len(above.hyponyms() + above.instance_hyponyms()),
    )
    return sum(high - (high - low) / max(fan, 1) for fan in fans) / (
        2 * (max(below.min_depth(), above.min_depth()) + 1)
    )


@cached_by_sense
def _climbs(sense: Sense) -> dict[Sense, float]:
    costs = {sense: 0.0}
    for parent in _parents(sense):
        for above, cost in _climbs(parent).items():
            costs[above] = min(costs.get(above, math.inf), sussna_link(sense, parent) + cost)
    return costs


@_one_taxonomy
def sussna(a: Sense, b: Sense) -> float:
    """1 / (1 + the least sum of link weights along an is-a path) (Sussna 1993).

    Parameters
    ----------
    a, b : Synset
        Two senses, as NLTK has them.

    Examples
    --------
    >>> round(net.compare("lion", "tiger", model="sussna").score, 3)
    0.839
    """
    first, second = _climbs(a), _climbs(b)
    return closeness(
        min((first[sense] + second[sense] for sense in first.keys() & second.keys()), default=math.inf)
    )


PLAIN = {
    "path": path,
    "wu-palmer": wu_palmer,
    "leacock-chodorow": leacock_chodorow,
    "lesk": lesk,
    "hirst-st-onge": hirst_st_onge,
    "sussna": sussna,
}
WITH_COUNTS = {"resnik": resnik, "lin": lin, "jiang-conrath": jiang_conrath}


def sense_counts(wordnet: Any, frequencies: dict[str, float]) -> Counts:
    """Each word's frequency, split evenly among its senses and added to all above them. No sense has 0."""
    floor = min(filter(None, frequencies.values()), default=1) / 10
    counts: Counts = {pos: defaultdict(lambda: floor) for pos in "nv"}
    for word, frequency in frequencies.items():
        senses = wordnet.synsets(word.replace(" ", "_"))
        for sense in (sense for sense in senses if sense.pos() in counts):
            for offset in (0, *(above.offset() for above in _ancestors(sense))):
                counts[sense.pos()][offset] += frequency / len(senses)
    return counts


@lru_cache(200_000)
def _ancestors(sense: Sense) -> frozenset[Sense]:
    return frozenset({sense}).union(*map(_ancestors, _parents(sense)))


@per_network
def _network_counts(graph: Graph, folder: Path) -> Counts:
    lexicon = graph.lexicon
    words = zip(lexicon.names, lexicon.frequency.tolist(), lexicon.stop, strict=True)
    return sense_counts(
        open_wordnet(folder), {word: frequency for word, frequency, stop in words if not stop}
    )


def make(graph: Graph, name: str, folder: Any) -> Model:
    folder = find_wordnet(folder)
    wordnet, measure = open_wordnet(folder), (PLAIN | WITH_COUNTS)[name]
    counts = [_network_counts(graph, folder)] if name in WITH_COUNTS else []

    def senses(reading: Reading) -> list[list[Sense]]:
        """The whole text if WordNet lists it, or else each content word, whether the network has it or not."""
        if whole := wordnet.synsets("_".join(reading.text.split())):
            return [whole]
        return covered(
            reading,
            [wordnet.synsets(token.text.replace(" ", "_")) or None for token in reading.content],
            "WordNet",
        )

    def best(first: list[Sense], second: list[Sense]) -> float:
        return max(
            (value for a in first for b in second if (value := measure(a, b, *counts)) is not None),
            default=np.nan,
        )

    return PairModel(
        graph,
        name,
        lambda x, y: aligned(np.array([[best(a, b) for b in senses(y)] for a in senses(x)], float)),
    )
