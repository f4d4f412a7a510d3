"""Scores fluency lists: each response against the one before it, and each list as a whole."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from ndsm.fluency.category import Category, Fit, around, in_taxonomy, of_common_words
from ndsm.fluency.lists import FluencyList, Lists, squeezed
from ndsm.fluency.meanings import NO_SENSE, Space, space_of
from ndsm.fluency.responses import Response, read_response, spaced
from ndsm.graph.graph import Graph
from ndsm.io.sheets import added_names
from ndsm.results.fluency import Fluency
from ndsm.results.report import Report
from ndsm_loader.messages import first_few, option
from ndsm_loader.progress import stage

DAT_WORDS = 7
FEWEST_TO_DOUBT, LEAST_INSIDE = 20, 0.5
"""WordNet's category is not the one that people had in mind if it holds under half of 20 or more responses."""
LONG_WORK_LISTS, LISTED = 100, 10
Subcategories = Mapping[str, set[str]]


class Scored(NamedTuple):
    """None is no answer."""

    position: int | None
    read_as: str | None
    sense: Any
    similarity: float | None
    cluster: int | None
    switch: bool | None
    repeat: bool | None
    intrusion: bool | None
    note: str


class Summary(NamedTuple):
    responses: int
    correct: int | None
    repeats: int
    intrusions: int | None
    doubtful: int | None
    unknown: int
    clusters: int
    switches: int
    mean_cluster_size: float | None
    mean_similarity: float | None
    forward_flow: float | None
    mean_distance: float | None
    dat: float | None


def forward_flow(vectors: np.ndarray) -> float | None:
    """The mean, over the responses after the first, of each one's mean cosine distance from all before it.

    See Gray et al. (2019), "Forward flow": a new measure to quantify free thought and predict creativity.

    >>> forward_flow(np.array([[1.0, 0], [1, 0], [0, 1]]))
    0.5
    """
    earlier = np.tril(1 - vectors @ vectors.T, -1).sum(axis=1)[1:]
    return float((earlier / np.arange(1, len(vectors))).mean()) if len(vectors) > 1 else None


def mean_distance(vectors: np.ndarray) -> float | None:
    """The mean cosine distance of all pairs. See Olson et al. (2021), Naming unrelated words predicts creativity.

    >>> mean_distance(np.array([[1.0, 0], [0, 1]]))
    1.0
    """
    pairs = np.triu_indices(len(vectors), 1)
    return float((1 - vectors @ vectors.T)[pairs].mean()) if len(vectors) > 1 else None


def _letter(category: str) -> str:
    """The letter that a category is. A lone character of a script without capitals may well be a word.

    >>> _letter("F"), _letter("letter S"), _letter("a-words"), _letter("foods")
    ('f', 's', 'a', '')
    """
    name = squeezed(category).removeprefix("letter").removesuffix("words")
    return name if len(name) == 1 and name.islower() else ""


@dataclass
class Scorer:
    """Scores the lists of one category. With no `category`, each list stands for its own."""

    space: Space
    category: Category | None
    subcategories: Subcategories | None
    _read: dict[str, Response] = field(default_factory=dict)

    @classmethod
    def of(
        cls, space: Space, name: str, lists: Sequence[FluencyList], subcategories: Subcategories | None
    ) -> "Scorer":
        texts = list({spaced(response).lower() for own in lists for response in own.responses})
        space.fetch(texts)
        if letter := _letter(name):
            return cls(space, of_common_words(space, letter), subcategories)
        category = in_taxonomy(space, spaced(name))
        known = list(filter(None, map(space.meanings, texts)))
        if (
            category
            and len(known) >= FEWEST_TO_DOUBT
            and np.mean([category.choose(own).fit >= Fit.NEAR for own in known]) < LEAST_INSIDE
        ):
            category = None
        return cls(space, category, subcategories)

    @property
    def method(self) -> str:
        if self.subcategories:
            return "clusters and intrusions are by your subcategories"
        if self.category is None:
            why = (
                "no category is given that WordNet has"
                if self.space.inventory
                else "the network has no senses"
            )
            return (
                f"intrusions are not judged, as {why}; for those, give {option('subcategories')}. "
                "Each list is measured against the words nearest to it"
            )
        if self.category.letter:
            return "an intrusion starts with another letter, and a cluster shares its first two letters"
        return (
            f"WordNet has {len(self.category.members):,} senses under it, "
            f"and a switch is a similarity below {self.category.threshold:.3f}"
        )

    def score(self, typed: Sequence[str]) -> tuple[list[Scored], Summary, list[Response]]:
        category = self.category or around(self.space, list(map(spaced, typed)))
        read = self._read if self.category else {}
        for text in set(typed) - set(read):
            read[text] = read_response(self.space, category, text)
        responses = [read[text] for text in typed]
        rows = self._rows(category, typed, responses)
        return rows, self._summary(rows, responses), responses

    def _rows(self, category: Category, typed: Sequence[str], responses: Sequence[Response]) -> list[Scored]:
        """A response that could not be read is passed over: the next is compared with the one before it."""
        rows, seen, position, cluster = [], set[str](), 0, 0
        last_vector: np.ndarray | None = None
        last_groups: set[str] | None = None
        passed = False
        for text, response in zip(typed, responses, strict=True):
            if not text:
                rows.append(Scored(None, None, NO_SENSE, None, None, None, None, None, response.note))
                continue
            position += 1
            notes, similarity = [response.note], None
            if response.vector is not None:
                vector = category.distinctive(response.vector)
                if last_vector is not None:
                    similarity = float(np.clip(vector @ last_vector, -1, 1))
                    notes += ["compared with the last response that has a vector"] if passed else []
                last_vector = vector
            passed = response.vector is None
            groups = self._groups(category, text, response)
            placed = groups is not None or not passed
            if groups is not None:
                switch = None if last_groups is None else groups.isdisjoint(last_groups)
                last_groups = groups
            else:
                switch = None if similarity is None else similarity < category.threshold
            cluster += placed and switch is not False
            key = squeezed(self.space.graph.lexicon.lemma((response.word or text).lower()))
            intrusion, reservation = self._intrusion(text, response, groups)
            note = "; ".join(filter(None, [*notes, reservation]))
            rows.append(
                Scored(
                    position,
                    response.word,
                    response.sense,
                    similarity,
                    cluster if placed else None,
                    switch,
                    key in seen,
                    intrusion,
                    note,
                )
            )
            seen.add(key)
        return rows

    def _groups(self, category: Category, text: str, response: Response) -> set[str] | None:
        """The subcategories that a response is in. None where clusters go by similarity."""
        if self.subcategories:
            return self.subcategories.get(squeezed(text)) or self.subcategories.get(
                squeezed(response.word or ""), set()
            )
        return (
            {squeezed(response.word if response.corrected and response.word else text)[:2]}
            if category.letter
            else None
        )

    def _intrusion(self, text: str, response: Response, groups: set[str] | None) -> tuple[bool | None, str]:
        """Whether a response is an intrusion, and any reservation."""
        if self.subcategories:
            return not groups, "" if groups else "in none of the subcategories"
        if self.category and self.category.letter:
            return not (
                squeezed(text).startswith(self.category.letter) or (response.corrected and response.fit)
            ), ""
        if self.category is None or response.word is None:
            return None, ""
        if response.fit == Fit.DOUBTFUL or (response.corrected and not response.fit):
            return None, "doubtful: not in WordNet's category"
        return not response.fit, "not in WordNet's category, but near it" if response.fit == Fit.NEAR else ""

    def _summary(self, scored: Sequence[Scored], responses: Sequence[Response]) -> Summary:
        """Repeats and intrusions count in clusters and in forward flow, but not in the mean distance."""
        rows = [row for row in scored if row.position]
        sizes = Counter(row.cluster for row in rows if row.cluster)
        similarities = [row.similarity for row in rows if row.similarity is not None]
        read = [
            (row, own.vector) for row, own in zip(scored, responses, strict=True) if own.vector is not None
        ]
        vectors = np.array([vector for _, vector in read], ndmin=2)
        valid = np.array([vector for row, vector in read if not (row.repeat or row.intrusion)], ndmin=2)
        judged = bool(self.category or self.subcategories)
        first = mean_distance(valid[:DAT_WORDS]) if len(valid) >= DAT_WORDS else None
        return Summary(
            responses=len(rows),
            correct=sum(row.intrusion is False and not row.repeat for row in rows) if judged else None,
            repeats=sum(bool(row.repeat) for row in rows),
            intrusions=sum(bool(row.intrusion) for row in rows) if judged else None,
            doubtful=sum(row.intrusion is None and bool(row.read_as) for row in rows) if judged else None,
            unknown=sum(row.read_as is None for row in rows),
            clusters=len(sizes),
            switches=sum(bool(row.switch) for row in rows),
            mean_cluster_size=sizes.total() / len(sizes) if sizes else None,
            mean_similarity=float(np.mean(similarities)) if similarities else None,
            forward_flow=forward_flow(vectors),
            mean_distance=mean_distance(valid),
            dat=None if first is None else 100 * first,
        )


def score_lists(graph: Graph, lists: Lists, subcategories: Subcategories | None) -> Fluency:
    """Each list's scores depend on that list and its category alone."""
    space, by_category = space_of(graph), dict[str, list[FluencyList]]()
    for own in lists.lists:
        by_category.setdefault(own.category.casefold(), []).append(own)
    scorers = {name: Scorer.of(space, name, own, subcategories) for name, own in by_category.items()}
    scored: dict[int, tuple[Sequence[str], Scored]] = {}
    summaries, corrected, unknown = [], dict[str, None](), dict[str, None]()
    long_work = len(lists.lists) > LONG_WORK_LISTS
    with (
        stage("Scoring the lists", len(lists.lists)) if long_work else nullcontext(lambda _: None) as advance
    ):
        for own in lists.lists:
            rows, summary, responses = scorers[own.category.casefold()].score(own.responses)
            scored |= dict(zip(own.indexes, zip(own.rows, rows, strict=True), strict=True))
            summaries.append((*own.cells, *summary))
            for text, response in zip(own.responses, responses, strict=True):
                if response.corrected:
                    corrected[f"{text} → {response.word}"] = None
                elif text and response.word is None:
                    unknown[text[:40]] = None
            advance(1)
    names = _sense_names(space, {row.sense for _, row in scored.values()})
    facts = {
        "Model": space.name,
        **{f"Category {name}".strip(): scorer.method for name, scorer in scorers.items()},
        "Corrected": first_few(corrected, LISTED),
        "Unknown words": first_few(unknown, LISTED),
    }
    return Fluency(
        [*lists.header, *added_names(lists.header, Scored._fields)],
        [(*cells, *row._replace(sense=names.get(row.sense))) for _, (cells, row) in sorted(scored.items())],
        facts,
        summary=Report(
            [*lists.list_header, *added_names(lists.list_header, Summary._fields)], summaries, facts
        ),
    )


def _sense_names(space: Space, senses: set[int]) -> dict[int, str]:
    ids = sorted(senses - {NO_SENSE})
    return {sense.id: sense.name for sense in space.inventory.described(ids)} if space.inventory else {}
