"""Scores fluency lists: each response against the one before it, and each list as a whole."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ndsm.fluency.category import Category, Fit, around, in_taxonomy, of_common_words
from ndsm.fluency.divergent import DAT_WORDS, first_valid, is_common_word
from ndsm.fluency.lists import Lists, squeezed
from ndsm.fluency.meanings import NO_SENSE, Space, space_of
from ndsm.fluency.responses import Response, read_response, spaced
from ndsm.fluency.schemes import Scheme
from ndsm.graph.graph import Graph
from ndsm.io.sheets import added_names
from ndsm.results.fluency import Fluency
from ndsm.results.report import Report
from ndsm_loader.errors import InputError
from ndsm_loader.measures.nearest import unit
from ndsm_loader.messages import first_few, option
from ndsm_loader.progress import stage

LONG_WORK_LISTS, LISTED = 100, 10
CLUSTER_TYPES = ("fluid", "static")


@dataclass(frozen=True)
class Settings:
    """The user's choices. `spellings` has each misspelling, squeezed, with its correction."""

    scheme: Scheme | None = None
    static: bool = False
    spellings: Mapping[str, str] = field(default_factory=dict)
    correct: bool = True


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
    dat_words: str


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


def scheme_switches(subcategories: Iterable[set[str] | None], static: bool = False) -> Iterator[bool | None]:
    """Whether each response is a switch, as in SNAFU (Zemla et al. 2020). One with no subcategory is left out.

    A fluid cluster goes on while neighbours share a subcategory, and a static one while all its members do.

    >>> items = [{"pets"}, {"pets", "cats"}, None, {"cats"}]
    >>> list(scheme_switches(items)), list(scheme_switches(items, static=True))
    ([None, False, None, False], [None, False, None, True])
    """
    shared: set[str] = set()
    for current in subcategories:
        yield current.isdisjoint(shared) if current and shared else None
        if current:
            shared = (shared & current or current) if static else current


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
    settings: Settings
    name: str
    _responses: dict[str, Response] = field(default_factory=dict)

    @classmethod
    def of(cls, space: Space, name: str, settings: Settings) -> "Scorer":
        letter = _letter(name)
        category = of_common_words(space, letter) if letter else in_taxonomy(space, spaced(name))
        return cls(space, category, settings, name)

    @property
    def method(self) -> str:
        if self.settings.scheme:
            return f"{CLUSTER_TYPES[self.settings.static]} clusters and intrusions are by your subcategories"
        if self.category is None:
            why = (
                "WordNet has too few familiar kinds of it"
                if self.name
                else f"no {option('category')} is given"
            )
            return (
                f"intrusions are not judged, as {why if self.space.inventory else 'the network has no senses'}; "
                f"{option('subcategories')} would judge them. Each list is measured against the words nearest to it"
            )
        if self.category.letter:
            return "an intrusion starts with another letter, and a cluster shares its first two letters"
        return (
            f"WordNet has {len(self.category.members):,} senses under it, "
            f"and a switch is a similarity below {self.category.threshold:.3f}"
        )

    def score(self, typed: Sequence[str]) -> tuple[list[Scored], Summary, list[Response]]:
        texts = [self.settings.spellings.get(squeezed(text), text) for text in typed]
        category = self.category or around(self.space, list(map(spaced, texts)))
        known = self._responses if self.category else {}
        for text, spelled in zip(typed, texts, strict=True):
            if text not in known:
                known[text] = self._read(category, text, spelled)
        responses = [known[text] for text in typed]
        rows = list(self._rows(category, texts, responses))
        return rows, self._summary(typed, rows, responses), responses

    def _read(self, category: Category, typed: str, spelled: str) -> Response:
        """What the user's spellings or scheme have is taken to be spelled right."""
        vouched = spelled != typed or squeezed(spelled) in (self.settings.scheme or ())
        response = read_response(self.space, category, spelled, self.settings.correct, respell=not vouched)
        if spelled == typed:
            return response
        note = f"your spellings: {typed} is read as {spelled}"
        return response._replace(corrected=True, note=note if response.word else f"{note}; out of vocabulary")

    def _rows(
        self, category: Category, texts: Sequence[str], responses: Sequence[Response]
    ) -> Iterator[Scored]:
        """A response that has no vector is passed over: the next is compared with the one before it."""
        groups = [self._subcategories(category, *pair) for pair in zip(texts, responses, strict=True)]
        by_groups = bool(self.settings.scheme or category.letter)
        switches = scheme_switches(groups, self.settings.static)
        verdicts = self._intrusions(texts, responses)
        seen, position, cluster, passed = set[str](), 0, 0, False
        last_vector: np.ndarray | None = None
        for text, response, group, switch, (intrusion, doubt) in zip(
            texts, responses, groups, switches, verdicts, strict=True
        ):
            if not text:
                yield Scored(None, None, NO_SENSE, None, None, None, None, None, response.note)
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
            if not by_groups:
                switch = None if similarity is None else similarity < category.threshold
            clustered = bool(group) if by_groups else not passed
            cluster += clustered and switch is not False
            key = squeezed(self.space.graph.lexicon.lemma((response.word or text).lower()))
            yield Scored(
                position,
                response.word,
                response.sense,
                similarity,
                cluster if clustered else None,
                switch,
                key in seen,
                intrusion,
                "; ".join(filter(None, [*notes, doubt])),
            )
            seen.add(key)

    def _subcategories(self, category: Category, text: str, response: Response) -> set[str] | None:
        """As in SNAFU, a scheme must have a response as it is spelled, whatever ndsm reads it as."""
        if self.settings.scheme:
            return self.settings.scheme.get(squeezed(text))
        spelling = response.word if response.corrected and response.word else text
        return {squeezed(spelling)[:2]} if category.letter and text else None

    def _intrusions(
        self, texts: Sequence[str], responses: Sequence[Response]
    ) -> list[tuple[bool | None, str]]:
        """If most of a list lies outside WordNet's category, that is not the one that its author had in mind."""
        verdicts = list(map(self._intrusion, texts, responses))
        outside, inside = (sum(verdict is side for verdict, _ in verdicts) for side in (True, False))
        if self.settings.scheme or not (self.category and self.category.members) or outside <= max(inside, 1):
            return verdicts
        doubt = "not judged: most of this list lies outside WordNet's category"
        return [(None, doubt) if verdict else (verdict, note) for verdict, note in verdicts]

    def _intrusion(self, text: str, response: Response) -> tuple[bool | None, str]:
        """Whether a response is an intrusion, and any reservation."""
        if scheme := self.settings.scheme:
            if squeezed(text) in scheme:
                return False, ""
            if squeezed(response.word or "") in scheme:
                return False, f"in no cluster, as the subcategories have it only as {response.word}"
            return True, "in none of the subcategories"
        if self.category and self.category.letter:
            respelled = response.corrected and response.fit == Fit.MEMBER
            return not (squeezed(text).startswith(self.category.letter) or respelled), ""
        if self.category is None or response.word is None:
            return None, ""
        if response.fit == Fit.DOUBTFUL or (response.corrected and not response.fit):
            return None, "doubtful: not in WordNet's category"
        return not response.fit, "not in WordNet's category, but near it" if response.fit == Fit.NEAR else ""

    def _summary(
        self, typed: Sequence[str], scored: Sequence[Scored], responses: Sequence[Response]
    ) -> Summary:
        """Repeats and intrusions count in forward flow, but not in the mean distance."""
        rows = [row for row in scored if row.position]
        sizes = Counter(row.cluster for row in rows if row.cluster)
        similarities = [row.similarity for row in rows if row.similarity is not None]
        read = [
            (row, one.vector) for row, one in zip(scored, responses, strict=True) if one.vector is not None
        ]
        vectors = np.array([vector for _, vector in read], ndmin=2)
        valid = np.array([vector for row, vector in read if not (row.repeat or row.intrusion)], ndmin=2)
        judged = bool(self.category or self.settings.scheme)
        dat_words = first_valid(typed, partial(is_common_word, self.space))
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
            dat=self._dat(dat_words),
            dat_words=" ".join(dat_words),
        )

    def _dat(self, words: Sequence[str]) -> float | None:
        """Each word has all its senses, by their priors, so that no other response changes its vector."""
        vectors = [
            meanings.priors @ meanings.vectors for meanings in filter(None, map(self.space.meanings, words))
        ]
        distance = mean_distance(unit(np.array(vectors))) if len(vectors) == DAT_WORDS else None
        return None if distance is None else 100 * distance


def score_lists(graph: Graph, lists: Lists, settings: Settings) -> Fluency:
    """Each list's scores depend on that list and its category alone."""
    space = space_of(graph)
    texts = {response for one in lists.lists for response in one.responses}
    if settings.scheme:
        _refuse_swapped(settings.scheme, set(map(squeezed, texts)))
    space.fetch([spaced(text).lower() for text in texts])
    categories = dict.fromkeys(one.category.casefold() for one in lists.lists)
    scorers = {name: Scorer.of(space, name, settings) for name in categories}
    scored: dict[int, tuple[Sequence[str], Scored]] = {}
    summaries, corrected, unknown = [], dict[str, None](), dict[str, None]()
    long_work = len(lists.lists) > LONG_WORK_LISTS
    with (
        stage("Scoring the lists", len(lists.lists)) if long_work else nullcontext(lambda _: None) as advance
    ):
        for one in lists.lists:
            rows, summary, responses = scorers[one.category.casefold()].score(one.responses)
            scored |= dict(zip(one.indexes, zip(one.rows, rows, strict=True), strict=True))
            summaries.append((*one.cells, *summary))
            for text, response in zip(one.responses, responses, strict=True):
                if text and response.word is None:
                    unknown[text[:40]] = None
                elif response.corrected:
                    corrected[f"{text} → {response.word}"] = None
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


def _refuse_swapped(scheme: Scheme, responses: set[str]) -> None:
    if len(responses & set().union(*scheme.values())) > len(responses & scheme.keys()):
        raise InputError(
            f"The responses are among the subcategories of {option('subcategories')}, and not among its items. "
            "Put the subcategory first in each row, or head the columns `item` and `subcategory`."
        )


def _sense_names(space: Space, senses: set[int]) -> dict[int, str]:
    ids = sorted(senses - {NO_SENSE})
    return {sense.id: sense.name for sense in space.inventory.described(ids)} if space.inventory else {}
