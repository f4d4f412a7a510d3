"""How alike two texts are, and why."""

from collections import defaultdict
from dataclasses import asdict, astuple, dataclass, fields
from typing import TYPE_CHECKING, Any

from ndsm.core.messages import first_few
from ndsm.core.text.lexicon import Reading
from ndsm.display import html, text
from ndsm.display.pictures import Picture
from ndsm.results.hidden import hidden_note
from ndsm.results.reading import Labelled, caveats, read_as, reading_dict
from ndsm.results.report import frame
from ndsm.results.senses import ChosenSense, Difference, Link, TextRelation

if TYPE_CHECKING:
    import networkx as nx
    import pandas as pd
    from matplotlib.figure import Figure

HIDDEN = "[hidden]"
SIDES = ("first", "second")
SHOWN_WORDS = 6
"""A printed list of words, links or senses has this many, and counts the rest."""
NEAR_LABELS = {"both": "Near both", "first": "Near the first", "second": "Near the second"}
MIN_SHARE = 0.03
VERDICTS = (
    (1, "The same"),
    (0.8, "Nearly the same"),
    (0.6, "Very close"),
    (0.4, "Close"),
    (0.25, "Related"),
    (0.15, "Loosely related"),
    (0, "Unrelated"),
)
"""The least score for each. On the common scale, nine in ten random pairs are under 0.15."""
LEADS = {
    "equivalent": "Equivalent, since",
    "narrower": "Narrower: the second says more, since",
    "broader": "Broader: the second says less, since",
    "conflicting": "Conflicting: alike, but",
}
"""How a verdict opens for each relation but `other`, which opens with the words for its score."""
UNLIKE = 0.72
"""Texts are related but not alike if their similarity is under this share of their relatedness."""


@dataclass(frozen=True)
class WordContribution:
    """One word near the texts: its term of the score, if the part splits so, and its S to each text.

    Examples
    --------
    >>> (part,) = net.compare("cat", "dog", scheme="union").parts
    >>> [term.word for term in part.words if term.own]
    [...'cat'...]
    """

    word: str
    contribution: float | None
    first: float
    second: float
    own: bool = False
    in_first: bool = False
    in_second: bool = False


@dataclass(frozen=True)
class Match:
    """A word of the `first` or `second` text, the other text's word that is most like it, and its term of a part.

    Examples
    --------
    >>> parts = net.compare("a dog barks at night", "the puppy is barking").parts
    >>> part = max(parts, key=lambda part: part.contribution)
    >>> [(match.word, match.match) for match in part.alignment if match.word == "dog"]
    [('dog', 'puppy')]
    """

    side: str
    word: str
    match: str
    similarity: float
    contribution: float


@dataclass(frozen=True)
class Part:
    """One addend of a score: a feature, or a penalty.

    Attributes
    ----------
    name, layer : str
        The feature or penalty, and where it is measured.
    similarity, contribution : float
        Its own measure, and what it adds to the score.
    words : tuple
        The contribution, split among the words near the texts.
    alignment : tuple
        Or split among the texts' own words.
    reason : str
        What a penalty found.

    Examples
    --------
    >>> [part.reason for part in net.compare("it is good", "it is not good").parts if part.contribution < 0]
    ['only the second negates "good"']
    """

    name: str
    layer: str | None
    similarity: float
    contribution: float
    words: tuple[WordContribution, ...] = ()
    alignment: tuple[Match, ...] = ()
    reason: str = ""


@dataclass(frozen=True)
class Comparison:
    """How alike two texts are, and why. Printing it gives the reasons in plain words.

    Attributes
    ----------
    score : float or None
        With no answer it is None, and `note` gives the cause.
    relation : str or None
        From a default model, what the second text is to the first: `equivalent`, `narrower`, `broader`,
        `conflicting` or `other`. `cause` is the difference that decides it.
    parts : tuple of Part
        They add up to the score. `details()` lists them.
    percentile, related_percentile : float or None
        The score's percentile among random pairs, and among pairs of near neighbours.
    similarity, relatedness : float or None
        The scores of the presets of those names, on a network with senses.
    links, differences : tuple of Link
        The alignment: what joins the texts' words, and what sets them apart.
    senses, unmatched : tuple
        The sense taken for each ambiguous word, unless it is in doubt; and the words that only one text has.
    fingerprint : str
        The network's, as `Info.fingerprint` gives it.

    Examples
    --------
    >>> result = net.compare("coffee", "cup")
    >>> result.verdict
    'Related, but not alike'
    >>> round(sum(part.contribution for part in result.parts) - result.score, 4) + 0.0
    0.0
    >>> net.compare("the left leg", "the right leg").verdict
    'Conflicting: alike, but one has "left" and the other "right", its opposite'
    """

    first: Reading
    second: Reading
    model: str
    score: float | None
    parts: tuple[Part, ...]
    note: str = ""
    percentile: float | None = None
    hidden: int = 0
    related_percentile: float | None = None
    similarity: float | None = None
    relatedness: float | None = None
    senses: tuple[ChosenSense, ...] = ()
    links: tuple[Link, ...] = ()
    unmatched: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    fingerprint: str = ""
    relation: TextRelation | None = None
    cause: str = ""
    differences: tuple[Link, ...] = ()

    @property
    def unknown(self) -> list[str]:
        return list(dict.fromkeys(self.first.unknown + self.second.unknown))

    @property
    def verdict(self) -> str:
        """The relation and its cause, or else the score in words. Empty if the model's scores have no common scale."""
        if self.score is None:
            return "No answer"
        if self.percentile is None:
            return ""
        words = next(words for least, words in VERDICTS if self.score >= least)
        if self.relation in LEADS and self.cause:
            return f"{LEADS[self.relation]} {self.cause}"
        if self.relation == "equivalent":
            return words if self.score == 1 else "Equivalent"
        if self.score >= 0.25 and (self.similarity or 0) < UNLIKE * (self.relatedness or 0):
            return "Related, but not alike"
        shares_a_word = any(link.kind is Difference.SAME for link in self.links)
        return f"{words}, but {self.cause}" if self.cause and self.score >= 0.6 and shares_a_word else words

    def by_word(self) -> dict[str, float]:
        """What each of the texts' own words adds to the score over all the parts, largest first.

        The rest of the score comes from the words near both texts, less the penalties.
        """
        totals: dict[str, float] = defaultdict(float)
        for part in self.parts:
            for match in part.alignment:
                totals[match.word] += match.contribution
            for term in (term for term in part.words if term.own):
                totals[term.word] += term.contribution or 0
        return dict(sorted(totals.items(), key=lambda item: -item[1]))

    def to_dict(self) -> dict[str, Any]:
        texts = {"first": reading_dict(self.first), "second": reading_dict(self.second)}
        records = {
            name: list(map(asdict, getattr(self, name)))
            for name in ("senses", "links", "differences", "parts")
        }
        derived = {"verdict": self.verdict, "unknown": self.unknown, "by_word": self.by_word()}
        return vars(self) | texts | records | derived

    def __repr__(self) -> str:
        return f"{headline(self)}\n\n{text.labelled(of_comparison(self))}"

    def details(self) -> str:
        """The printed result, and then each feature and penalty with what it adds."""
        rows = [(part.name, part.similarity, part.contribution) for part in self.parts]
        return f"{self}\n\n{text.table(rows, ('Part', 'Similarity', 'Adds'))}" if rows else str(self)

    def _repr_html_(self) -> str:
        return html.page(headline(self), of_comparison(self))

    def word_table(self) -> tuple[list[str], list[tuple[Any, ...]]]:
        """A header, and a row for each word near the texts in each part."""
        rows = [(part.name, *astuple(term)) for part in self.parts for term in part.words]
        return ["part", *(item.name for item in fields(WordContribution))], rows

    def to_frame(self) -> "pd.DataFrame":
        """The words behind the score."""
        return frame(*self.word_table())

    def to_networkx(self) -> "nx.Graph":
        return _picture(self).to_networkx()

    def plot(self) -> "Figure":
        """Both activations, with the shared words between them."""
        return _picture(self).plot(headline(self), hidden_note(self.hidden))


def standing(result: Comparison) -> str:
    """The score's percentile in words. Empty for a model whose scores are on no common scale."""
    if result.percentile is None or result.related_percentile is None:
        return ""
    related = result.related_percentile >= 1
    percentile = min(result.related_percentile if related else result.percentile, 99)
    return f"above {int(percentile)}% of {'related' if related else 'random'} pairs"


def headline(result: Comparison) -> str:
    if result.score is None:
        return f"No answer  ({result.model})"
    if not standing(result):
        return f"Score {result.score:.3f}  ({result.model})"
    return f"{result.verdict}. Score {result.score:.2f}  ({standing(result)}; {result.model})"


def content_words(reading: Reading) -> list[str]:
    """A text's distinct content words. An unknown one stands as it was typed."""
    return list(dict.fromkeys(token.word or token.text for token in reading.content))


def _near_both(result: Comparison) -> list[str]:
    """The other words that are near both texts, by their S to each over all the parts."""
    totals: dict[str, float] = defaultdict(float)
    for term in (term for part in result.parts for term in part.words if not term.own):
        if min(term.first, term.second) > max(term.first, term.second) / 2:
            totals[term.word] += term.first * term.second
    return sorted(totals, key=lambda word: -totals[word])[:SHOWN_WORDS]


def _near_one(result: Comparison, first: bool) -> list[str]:
    """The words that are near one text and at most half as near the other, taking the parts in turn."""
    ranks: dict[str, int] = {}
    for part in result.parts:
        others = [term for term in part.words if not term.own]
        sides = [(t.first, t.second, t.word) if first else (t.second, t.first, t.word) for t in others]
        gaps = sorted((far - near, word) for near, far, word in sides if near > 0 and far <= near / 2)
        for rank, (_, word) in enumerate(gaps):
            ranks[word] = min(rank, ranks.get(word, rank))
    both = _near_both(result)
    return [word for word in sorted(ranks, key=ranks.__getitem__) if word not in both][:SHOWN_WORDS]


def active_terms(result: Comparison) -> dict[str, list[WordContribution]]:
    """Of the part that adds most: the words that `both` texts activate, or only one of them, strongest first."""
    parts = [part for part in result.parts if part.words]
    terms = max(parts, key=lambda part: part.contribution).words if parts else ()
    ranked = sorted(terms, key=lambda term: -max(term.first, term.second))
    roles = {"both": (True, True), "first": (True, False), "second": (False, True)}
    return {
        role: [term for term in ranked if (term.in_first, term.in_second) == sides]
        for role, sides in roles.items()
    }


def near_words(result: Comparison) -> dict[str, list[str]]:
    """The words near `both` texts, the `first` or the `second`. Empty for phrases with senses, which say more."""
    if result.senses and len(result.first.content + result.second.content) > 2:
        return {}
    return {
        "both": _near_both(result),
        "first": _near_one(result, first=True),
        "second": _near_one(result, first=False),
    }


def joined_by(result: Comparison) -> list[str]:
    shared = list(dict.fromkeys(link.first for link in result.links if link.kind is Difference.SAME))
    both = [f"both have {first_few(shared, SHOWN_WORDS)}"] if shared else []
    return both + _cut([link.reason for link in result.links if link.kind is not Difference.SAME])


def _cut(lines: list[str]) -> list[str]:
    return [*lines[:SHOWN_WORDS], f"and {len(lines) - SHOWN_WORDS} more"] if lines[SHOWN_WORDS:] else lines


def set_apart_by(result: Comparison) -> list[str]:
    are_words = (
        len(result.first.tokens) == len(result.second.tokens) == 1
    )  # That they are two goes without saying.
    unsaid = (Difference.ADDED, *(Difference.REPLACED, Difference.SAME_KIND) * are_words)
    reasons = _cut([link.reason for link in result.differences if link.kind not in unsaid])
    sides = zip(SIDES, result.unmatched, strict=True)
    return reasons + [
        f"only the {side} has {first_few(words, SHOWN_WORDS)}" for side, words in sides if words
    ]


def score_from(result: Comparison) -> str:
    """The words' shares of the score before any penalty."""
    total, words = sum(max(part.contribution, 0) for part in result.parts), result.by_word()
    if not total or not any(words.values()):
        return ""
    content = content_words(result.first) + content_words(result.second)
    named = [word for word, value in words.items() if word in content and value >= MIN_SHARE * total]
    shown = {word: words[word] for word in named[:SHOWN_WORDS]}
    rest = {
        "other words": sum(words.values()) - sum(shown.values()),
        "words near both": total - sum(words.values()),
    }
    return ", ".join(
        f"{word} {value / total:.0%}"
        for word, value in [*shown.items(), *rest.items()]
        if value >= MIN_SHARE * total
    )


def _lines(label: str, lines: list[str]) -> Labelled:
    return [("" if place else label, line) for place, line in enumerate(lines)]


def measures(result: Comparison) -> str:
    if result.similarity is None:
        return ""
    return f"similarity {result.similarity:.2f}, relatedness {result.relatedness:.2f}"


def of_comparison(result: Comparison) -> Labelled:
    return [
        ("First", read_as(result.first)),
        ("Second", read_as(result.second)),
        ("Measures", measures(result)),
        *_lines("Senses", _cut(list(dict.fromkeys(map(str, result.senses))))),
        *_lines("Joined by", joined_by(result)),
        *_lines("Set apart by", set_apart_by(result)),
        *((NEAR_LABELS[side], ", ".join(words)) for side, words in near_words(result).items()),
        ("Score from", score_from(result)),
        *caveats(result.unknown, result.hidden if near_words(result) else 0, result.note),
    ]


def _picture(result: Comparison) -> Picture:
    active = active_terms(result)
    both, first, second = ((role, {term.word: term.word for term in terms}) for role, terms in active.items())
    left, right = "\tfirst", "\tsecond"
    return Picture(
        [first, ("text", {left: result.first.text}), both, ("text", {right: result.second.text}), second],
        [(left, term.word, term.first) for term in active["first"] + active["both"]]
        + [(right, term.word, term.second) for term in active["both"] + active["second"]],
    )
