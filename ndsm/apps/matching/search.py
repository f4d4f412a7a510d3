"""Maps texts to a glossary's concepts, and gives both tables back, side by side."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from ndsm.core.errors import InputError, check_range
from ndsm.core.io.glossaries import ID_NAMES, Concept, Glossary
from ndsm.core.io.headers import plain_name
from ndsm.core.messages import option
from ndsm.graph.graph import Graph
from ndsm.io.extended import quoted, refusals
from ndsm.io.sheets import added_names
from ndsm.reading.inventory import is_translated
from ndsm.reading.mentions import mention_finder
from ndsm.results.reading import one_note
from ndsm.results.report import Report
from ndsm.similarity.model import Model

MAX_ENTRIES = 1_000_000


@dataclass(frozen=True, repr=False)
class Matches(Report):
    """When it is printed, it leaves out the empty columns, and all of the two tables' own but the match's ID."""

    def __repr__(self) -> str:
        matched = [name for name in self.columns if name.startswith("match_")]
        ids = [name for name in matched if plain_name(name).removeprefix("match") in ID_NAMES]
        wanted = [
            "text",
            "rank",
            "match",
            *ids,
            "score",
            "confidence",
            "verdict",
            "relation",
            "unknown",
            "note",
        ]
        shown = [name for name in wanted if name == "text" or any(self[name])]
        rows = list(zip(*(self[name] for name in shown), strict=True))
        return repr(Report(shown, rows, self.facts))


def search(graph: Graph, texts: Glossary, among: Glossary, top: int, model: Model | None) -> Matches:
    """Each text's `top` concepts, best first, by the term matcher or else by a model's score of the labels."""
    from ndsm.apps.matching.matching import NO_MATCH, Match, Matcher  # SciPy loads only now.

    check_range(option("top"), top, 1, 10_000)
    check_range("The number of phrases to search in", len(among.concepts), 1, MAX_ENTRIES)
    if not texts.concepts:
        raise InputError("There is no text to search for.")
    skipped = refusals(graph.lexicon, among.labels)
    concepts = [concept for row, concept in enumerate(among.concepts) if row not in skipped]
    if not concepts:
        raise InputError(f"Every entry is too long to search. {skipped[0]}")
    excluded = None if model else _own_concepts(texts.concepts, concepts, among)
    faults = {row: "a text has no words" for row, text in enumerate(texts.labels) if not text.strip()}
    faults |= refusals(graph.lexicon, texts.labels)
    keys = list(zip(texts.labels, excluded or [-1] * len(texts.concepts), strict=True))
    answers = {
        keys[row]: [Match(note=note, verdict="" if model else NO_MATCH)] for row, note in faults.items()
    }
    facts = {"Model": model.name if model else "term matcher", "Not searched": ""}
    if skipped:
        facts["Not searched"] = (
            f"{len(skipped):,} too long: {quoted(among.concepts[row].label for row in skipped)}"
        )
    if sought := list(dict.fromkeys(key for key in keys if key not in answers)):
        labels, own_rows = zip(*sought, strict=True)
        matcher = Matcher(graph, labels, concepts, own_rows if excluded else None)
        answers.update(zip(sought, matcher.matches(top, model), strict=True))
        for key in sought if is_translated(graph) else ():
            best = answers[key][0]
            answers[key][0] = best._replace(note=one_note(best.note, mention_finder(graph)(key[0]).note))
        if model:  # Only their spelling can shortlist these entries, and most models cannot score them.
            names, words = matcher.index.names, matcher.index.vocabulary.words
            known = [not unknown for unknown in model.unknown(graph.read(words.tolist()))]
            facts["No known word"] = quoted(compress(names.texts, names.bags @ known == 0))

    rows = []
    for text, key in zip(texts.concepts, keys, strict=True):
        for rank, (index, *values) in enumerate(answers[key], 1):
            if index is None:
                rows.append((text.label, None, None, *values, *text.cells, *[""] * len(among.columns)))
            else:
                rows.append(
                    (text.label, rank, concepts[index].label, *values, *text.cells, *concepts[index].cells)
                )
    columns = ["text", "rank", "match", *Match._fields[1:]]
    columns += [f"text_{name}" if name in columns else name for name in texts.columns]
    columns += added_names(columns, [f"match_{name}" for name in among.columns])
    if excluded:
        facts["Near-duplicates"] = "The list is searched in itself, so each entry's own row is passed over."
    return Matches(columns, rows, facts)


def _own_concepts(texts: Sequence[Concept], concepts: Sequence[Concept], among: Glossary) -> list[int] | None:
    """If the texts are the glossary itself: the index of each one's own concept, or -1 if it is listed twice."""
    keys = [(text.label.strip(), text.id) for text in texts]
    labelled = {key for key in keys if key[0]}
    if len(texts) < max(len(concepts), 2) or labelled != {concept[:2] for concept in among.concepts}:
        return None
    indexes, times = {concept[:2]: index for index, concept in enumerate(concepts)}, Counter(keys)
    return [indexes.get(key, -1) if times[key] == 1 else -1 for key in keys]
