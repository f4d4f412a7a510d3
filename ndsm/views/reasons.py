"""Picks out of a result what a reader wants first. Text, notebooks and the explorer all show these."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ndsm_loader.words.lexicon import Reading

if TYPE_CHECKING:
    from ndsm.results import Comparison, Match, Neighbourhood, Relation

SHOWN_WORDS = 8
MEANINGS = {
    "synonym": "{x} and {y} mean about the same",
    "antonym": "{x} and {y} are opposites",
    "hypernym": "{y} is broader than {x}",
    "hyponym": "{y} is narrower than {x}",
    "co-hyponym": "{x} and {y} are two of a kind",
    "related": "{x} and {y} go together in some other way",
    "unrelated": "{x} and {y} have little to do with each other",
}
Labelled = list[tuple[str, str]]


def read_as(reading: Reading) -> str:
    """A text's words: a stop word in brackets, a term joined by underscores, an unknown word with `?`."""
    words = (
        f"({token.text})"
        if token not in reading.content
        else token.word.replace(" ", "_")
        if token.word
        else f"{token.text}?"
        for token in reading.tokens
    )
    return " ".join(words) or "(no words)"


def headline(result: "Comparison") -> str:
    if result.score is None:
        return f"No answer  ({result.model})"
    if result.percentile is None:
        return f"Score {result.score:.3f}  ({result.model})"
    share = int(min(result.percentile, 99))
    return f"Score {result.score:.3f}  (above {share}% of random pairs; {result.model})"


def contributions(result: "Comparison", own: bool) -> dict[str, float | None]:
    """The texts' own words, or the others, each with its terms summed over the parts; largest first."""
    shares = [
        share
        for part in result.parts
        for share in part.words
        if share.own == own and share.first * share.second
    ]
    totals: dict[str, float] = defaultdict(float)
    for share in shares:
        totals[share.word] += share.first * share.second if share.contribution is None else share.contribution
    split = any(share.contribution is not None for share in shares)
    return {word: totals[word] if split else None for word in sorted(totals, key=lambda word: -totals[word])}


def near_one(result: "Comparison", first: bool) -> list[str]:
    """The words that are near one text and at most half as near the other, taking the parts in turn."""
    ranks: dict[str, int] = {}
    for part in result.parts:
        sides = [
            (s.first, s.second, s.word) if first else (s.second, s.first, s.word)
            for s in part.words
            if not s.own
        ]
        gaps = sorted((far - near, word) for near, far, word in sides if near > 0 and far <= near / 2)
        for rank, (_, word) in enumerate(gaps):
            ranks[word] = min(rank, ranks.get(word, rank))
    both = set(list(contributions(result, own=False))[:SHOWN_WORDS])
    return [word for word in sorted(ranks, key=ranks.__getitem__) if word not in both]


def alignment(result: "Comparison") -> list["Match"]:
    """The alignment of the part that it adds most to, with each pair of words once."""
    aligned = [part for part in result.parts if part.name.endswith("alignment")]
    matches = max(aligned, key=lambda part: part.contribution).alignment if aligned else ()
    pairs: dict[frozenset[str], Match] = {}
    for match in matches:
        pairs.setdefault(frozenset((match.word, match.match)), match)
    return list(pairs.values())


def _listed(words: dict[str, float | None]) -> str:
    first = list(words.items())[:SHOWN_WORDS]
    return ", ".join(word if value is None else f"{word} {value:.3f}" for word, value in first)


def _caveats(unknown: Iterable[str], hidden: int, note: str) -> Labelled:
    words = f"{hidden} offensive word{'s' * (hidden > 1)}; --show-offensive lists {'them' if hidden > 1 else 'it'}"
    return [("Unknown", ", ".join(unknown)), ("Hidden", words if hidden else ""), ("Note", note)]


def of_comparison(result: "Comparison") -> Labelled:
    matches = (
        f"{m.word} ~ {m.match} {m.similarity:.2f}"
        if m.side == "first"
        else f"{m.match} ~ {m.word} {m.similarity:.2f}"
        for m in alignment(result)
    )
    return [
        ("First", read_as(result.first)),
        ("Second", read_as(result.second)),
        ("Near both", _listed(contributions(result, own=False))),
        ("Own words", _listed(contributions(result, own=True))),
        ("Near the first", ", ".join(near_one(result, first=True)[:SHOWN_WORDS])),
        ("Near the second", ", ".join(near_one(result, first=False)[:SHOWN_WORDS])),
        ("Alignment", ", ".join(matches)),
        (
            "Opposites",
            ", ".join(
                f"{m.word} / {m.match}"
                for part in result.parts
                if part.name == "opposites"
                for m in part.alignment
            ),
        ),
        *_caveats(result.unknown, result.hidden, result.note),
    ]


def of_neighbourhood(result: "Neighbourhood") -> Labelled:
    how = f"{result.layer}, {result.scheme} of {result.size}" if result.scheme else result.layer
    return [
        ("Near", f"{read_as(result.reading)}  ({how})"),
        *_caveats(result.unknown, result.hidden, result.note),
    ]


def verdict(result: "Relation") -> str:
    if result.relation is None:
        return "No answer"
    if result.relation == "unsure":
        return f"unsure  (the likeliest is {next(iter(result.probabilities))}, {result.probability:.2f})"
    meaning = MEANINGS[result.relation].format(x=result.first.words[0], y=result.second.words[0])
    return f"{result.relation}  ({meaning}; probability {result.probability:.2f})"


def of_relation(result: "Relation") -> Labelled:
    def listed(values: dict[str, float], digits: str) -> str:
        return ", ".join(f"{name} {value:{digits}}" for name, value in values.items())

    return [
        ("First (x)", read_as(result.first)),
        ("Second (y)", read_as(result.second)),
        (
            "Probabilities",
            listed({label: p for label, p in result.probabilities.items() if p >= 0.005}, ".2f"),
        ),
        ("Main features", listed(result.reasons, "+.1f")),
        ("Measures", listed(result.measures, ".3g")),
        *((f"{q.kind.title()} ×{q.times}", f"{q.first}, {q.second}: {q.sentence}") for q in result.patterns),
        *_caveats(result.unknown, 0, result.note),
    ]
