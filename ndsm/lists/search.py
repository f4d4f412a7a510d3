"""Maps texts to a glossary's concepts, and gives both tables back, side by side."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ndsm.display import text as display
from ndsm.graph.graph import Graph
from ndsm.io.extended import refusals
from ndsm.io.sheets import added_names
from ndsm.lexical.spelling import suggester
from ndsm.results.report import Report
from ndsm.senses import mentions
from ndsm.similarity import search as by_model
from ndsm.similarity.model import Model
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.io.glossaries import ID_NAMES, Concept, Glossary
from ndsm_loader.io.headers import plain_name
from ndsm_loader.messages import first_few, option

if TYPE_CHECKING:
    from ndsm.lists.matching import Match

MAX_ENTRIES = 1_000_000
NAME = "term matcher"


class Found(NamedTuple):
    """A row of the result, without the tables' own columns. `concept` is the match's place in the glossary."""

    rank: int | None = None
    concept: int | None = None
    score: float | None = None
    unknown: str = ""
    note: str = ""
    confidence: float | None = None
    verdict: str = ""


@dataclass(frozen=True, repr=False)
class Matches(Report):
    """Printed, it leaves out the columns that are empty, and all of the tables' own but the match's ID."""

    def __repr__(self) -> str:
        ids = [name for name in self.columns if plain_name(name).removeprefix("match") in ID_NAMES]
        ids = [name for name in ids if name.startswith("match_")]
        wanted = ["text", "rank", "match", *ids, "score", "confidence", "verdict", "unknown", "note"]
        shown = [name for name in wanted if name == "text" or any(self[name])]
        rows = list(zip(*(self[name] for name in shown), strict=True))
        return f"{display.labelled(self.facts.items())}\n\n{display.wrapped_table(rows, shown)}"


def search(
    graph: Graph, texts: Glossary, among: Glossary, top: int = 5, model: Model | None = None
) -> Matches:
    """Each text's `top` concepts, best first, by the term matcher or else by a model's score of the labels."""
    check_range(option("top"), top, 1, 10_000)
    check_range("The number of phrases to search in", len(among.concepts), 1, MAX_ENTRIES)
    if not texts.concepts:
        raise InputError("There is no text to search for.")
    too_long = refusals(graph.lexicon, among.labels)
    if len(too_long) == len(among.concepts):
        raise InputError(f"Every entry is too long to search. {too_long[0]}")
    listed = [concept for place, concept in enumerate(among.concepts) if place not in too_long]
    skipped = {"too long": [among.concepts[place].label for place in too_long]}
    own = None
    if model:
        found, skipped["with no known word"] = _by_model(model, texts.labels, listed, top)
    else:
        own = _own_places(texts.concepts, listed, among)
        found = _by_matcher(graph, texts.labels, listed, top, own)
    blank = Concept("", cells=("",) * len(among.columns))
    rows = []
    for text, ranked in zip(texts.concepts, found, strict=True):
        for rank, place, *values in ranked:
            match = blank if place is None else listed[place]
            rows.append((text.label, rank, match.label or None, *values, *text.cells, *match.cells))
    columns = ["text", "rank", "match", *Found._fields[2:]]
    columns += [f"text_{name}" if name in columns else name for name in texts.columns]
    columns += added_names(columns, [f"match_{name}" for name in among.columns])
    named = (
        f"{len(labels):,} {why}: {first_few([repr(label[:40]) for label in labels], 5)}"
        for why, labels in skipped.items()
        if labels
    )
    facts = {"Model": model.name if model else NAME, "Not searched": "; ".join(named)}
    if own:
        facts["Near-duplicates"] = "The list is searched in itself, so each entry's own row is passed over."
    return Matches(columns, rows, facts)


def _own_places(texts: Sequence[Concept], listed: Sequence[Concept], among: Glossary) -> list[int] | None:
    """If the texts are the glossary itself: each one's own place, or -1 for one that stands in it twice."""
    keys = [(text.label.strip(), text.id) for text in texts]
    if len(texts) < max(len(listed), 2) or {key for key in keys if key[0]} != {
        own[:2] for own in among.concepts
    }:
        return None
    places, times = {concept[:2]: place for place, concept in enumerate(listed)}, Counter(keys)
    return [places.get(key, -1) if times[key] == 1 else -1 for key in keys]


def _by_model(
    model: Model, texts: list[str], listed: Sequence[Concept], top: int
) -> tuple[list[list[Found]], list[str]]:
    """Concepts that share a label share its rank."""
    places = defaultdict(list)
    for place, concept in enumerate(listed):
        places[concept.label].append(place)
    ranked, unreadable = by_model.search(model, texts, list(places), top)
    found = [
        [Found(rank, place, *values) for rank, label, *values in rows for place in places.get(label, [None])]
        for rows in ranked
    ]
    return found, unreadable


def _by_matcher(
    graph: Graph, texts: list[str], listed: Sequence[Concept], top: int, own: list[int] | None
) -> list[list[Found]]:
    from ndsm.lists.matching import MATCH, NO_MATCH, Matcher  # SciPy loads only now.

    refused = refusals(graph.lexicon, texts)
    notes = refused | {row: "a text has no words" for row, text in enumerate(texts) if not text.strip()}
    keys = list(zip(texts, own or [-1] * len(texts), strict=True))
    sought = list(dict.fromkeys(key for row, key in enumerate(keys) if row not in notes))
    answers: dict[tuple[str, int], list[Found]] = {}
    if sought:
        matcher = Matcher(graph, [text for text, _ in sought], listed, own and [place for _, place in sought])
        suggest = suggester(graph)
        for key, matches in zip(sought, matcher.matches(top), strict=True):
            unknown = mentions.read(graph, key[0]).unknown
            corrections, strange = matcher.corrections(unknown)
            offer = ", ".join(f"{word} is read as {meant}" for word, meant in corrections.items())
            if not (matches and matches[0].verdict == MATCH):
                offer = offer or suggest(strange)
            note = "; ".join(filter(None, ["no entry has anything in common with it", offer]))
            nothing = Found(unknown=" ".join(unknown), note=note, verdict=NO_MATCH)
            answers[key] = list(_rows(matches, listed, nothing.unknown, offer)) or [nothing]
    return [
        [Found(note=notes[row], verdict=NO_MATCH)] if row in notes else answers[key]
        for row, key in enumerate(keys)
    ]


def _rows(matches: Sequence["Match"], listed: Sequence[Concept], unknown: str, offer: str) -> Iterator[Found]:
    for rank, match in enumerate(matches, 1):
        notes = (
            offer if rank == 1 else "",
            f"by its name {match.name!r}" if match.name in listed[match.concept].synonyms else "",
            match.note,
        )
        note = "; ".join(filter(None, notes))
        yield Found(rank, match.concept, match.score, unknown, note, match.confidence, match.verdict)
