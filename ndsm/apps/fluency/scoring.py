"""Scores fluency lists: each response against the one before it, and each list as a whole."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import partial
from itertools import compress
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.distance import pdist

from ndsm.apps.fluency.category import Category, Fit, Response, around, in_taxonomy, of_common_words
from ndsm.apps.fluency.divergent import DAT_WORDS, first_valid, is_common_word
from ndsm.apps.fluency.lists import Lists, squeezed
from ndsm.apps.fluency.meanings import NO_SENSE, Space, space_of, word_vectors
from ndsm.apps.fluency.responses import read_response, spaced
from ndsm.apps.fluency.schemes import Scheme
from ndsm.core.errors import InputError
from ndsm.core.messages import first_few, option
from ndsm.core.progress import stage
from ndsm.graph.graph import Graph
from ndsm.io.extended import LONG_WORK_ROWS
from ndsm.io.sheets import added_names
from ndsm.results.fluency import Fluency
from ndsm.results.reading import one_note
from ndsm.results.report import Report

CLUSTER_TYPES = ("fluid", "static")


@dataclass(frozen=True)
class Settings:
    """The user's choices. `spellings` has each misspelling, squeezed, with its correction."""

    scheme: Scheme = field(default_factory=dict)
    static: bool = False
    spellings: Mapping[str, str] = field(default_factory=dict)
    correct: bool = True


class Scored(NamedTuple):
    """A response's scores. None is no answer."""

    position: int | None = None
    read_as: str | None = None
    sense: Any = NO_SENSE
    similarity: float | None = None
    cluster: int | None = None
    switch: bool | None = None
    repeat: bool | None = None
    intrusion: bool | None = None
    note: str = "no response"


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
    distances = [1 - (vectors[:index] @ vectors[index]).mean() for index in range(1, len(vectors))]
    return fmean(distances) if distances else None


def mean_distance(vectors: np.ndarray) -> float | None:
    """The mean cosine distance of all pairs. See Olson et al. (2021), Naming unrelated words predicts creativity.

    >>> mean_distance(np.array([[1.0, 0], [0, 1]]))
    1.0
    """
    return fmean(pdist(vectors, "cosine")) if len(vectors) > 1 else None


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


class Scorer:
    """Scores the lists of one category. If the network does not know it, each list stands for its own."""

    def __init__(self, space: Space, name: str, settings: Settings) -> None:
        self.space, self.name, self.settings, self.letter = space, name, settings, _letter(name)
        self.category = (
            of_common_words(space, self.letter) if self.letter else in_taxonomy(space, spaced(name))
        )
        self._responses: dict[str, Response] = {}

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
        if self.letter:
            return "an intrusion starts with another letter, and a cluster shares its first two letters"
        return (
            f"WordNet has {len(self.category.members):,} senses under it, "
            f"and a switch is a similarity below {self.category.threshold:.3f}"
        )

    def score(self, typed: Sequence[str]) -> tuple[list[Scored], Summary, list[Response]]:
        """Score one list, which has no empty response."""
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
        """A word of the user's spellings or scheme is taken to be spelled right."""
        vouched = spelled != typed or squeezed(spelled) in self.settings.scheme
        response = read_response(self.space, category, spelled, self.settings.correct, respell=not vouched)
        if spelled == typed:
            return response
        note = f"your spellings: {typed} is read as {spelled}"
        return response._replace(corrected=True, note=note if response.word else f"{note}; out of vocabulary")

    def _rows(
        self, category: Category, texts: Sequence[str], responses: Sequence[Response]
    ) -> Iterator[Scored]:
        """A response that has no vector is skipped, so the next is compared with the one before it."""
        groups = list(map(self._subcategories, texts, responses))
        switches, verdicts = (
            list(scheme_switches(groups, self.settings.static)),
            self._intrusions(texts, responses),
        )
        said, cluster, last_index, last_vector = set(), 0, 0, None
        for index, response in enumerate(responses):
            (intrusion, doubt), similarity, skip = verdicts[index], None, ""
            if response.vector is not None:
                vector = category.distinctive(response.vector)
                if last_vector is not None:
                    similarity = float(np.clip(vector @ last_vector, -1, 1))
                    skip = (
                        "compared with the last response that has a vector" if index > last_index + 1 else ""
                    )
                last_index, last_vector = index, vector
            if self.settings.scheme or self.letter:
                switch, clustered = switches[index], bool(groups[index])
            else:
                switch = None if similarity is None else similarity < category.threshold
                clustered = response.vector is not None
            cluster += clustered and switch is not False
            lemma = squeezed(self.space.graph.lexicon.lemma((response.word or texts[index]).lower()))
            yield Scored(
                index + 1,
                response.word,
                response.sense,
                similarity,
                cluster if clustered else None,
                switch,
                lemma in said,
                intrusion,
                one_note(response.note, skip, doubt),
            )
            said.add(lemma)

    def _subcategories(self, text: str, response: Response) -> set[str] | None:
        """As in SNAFU, a scheme must have a response as it is spelled. Without one, its first two letters serve."""
        if self.settings.scheme:
            return self.settings.scheme.get(squeezed(text))
        return {squeezed((response.corrected and response.word) or text)[:2]}

    def _intrusions(
        self, texts: Sequence[str], responses: Sequence[Response]
    ) -> list[tuple[bool | None, str]]:
        """If most of a list lies outside WordNet's category, that is not the one that its author had in mind."""
        verdicts = list(map(self._intrusion, texts, responses))
        counts = Counter(verdict for verdict, _ in verdicts)
        if self.settings.scheme or self.letter or counts[True] <= max(counts[False], 1):
            return verdicts
        doubt = "not judged: most of this list lies outside WordNet's category"
        return [(None, doubt) if verdict else (verdict, note) for verdict, note in verdicts]

    def _intrusion(self, text: str, response: Response) -> tuple[bool | None, str]:
        """Whether a response is an intrusion, and a note of any doubt."""
        if scheme := self.settings.scheme:
            if squeezed(text) in scheme:
                return False, ""
            if squeezed(response.word or "") in scheme:
                return False, f"in no cluster, as the subcategories have it only as {response.word}"
            return True, "in none of the subcategories"
        if self.letter:
            return not (squeezed(text).startswith(self.letter) or (response.corrected and response.fit)), ""
        if self.category is None or response.word is None:
            return None, ""
        if response.fit == Fit.DOUBTFUL or (response.corrected and not response.fit):
            return None, "doubtful: not in WordNet's category"
        return not response.fit, "not in WordNet's category, but near it" if response.fit == Fit.NEAR else ""

    def _summary(
        self, typed: Sequence[str], rows: Sequence[Scored], responses: Sequence[Response]
    ) -> Summary:
        """Repeats and intrusions count in forward flow, but not in the mean distance."""
        sizes = Counter(row.cluster for row in rows if row.cluster)
        similarities = [row.similarity for row in rows if row.similarity is not None]
        read = [(row, one.vector) for row, one in zip(rows, responses, strict=True) if one.vector is not None]
        judged = self.category or self.settings.scheme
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
            mean_cluster_size=fmean(sizes.values()) if sizes else None,
            mean_similarity=fmean(similarities) if similarities else None,
            forward_flow=forward_flow(np.array([vector for _, vector in read])),
            mean_distance=mean_distance(
                np.array([vector for row, vector in read if not (row.repeat or row.intrusion)])
            ),
            dat=self._dat(dat_words) if len(dat_words) == DAT_WORDS else None,
            dat_words=" ".join(dat_words),
        )

    def _dat(self, words: Sequence[str]) -> float | None:
        """Each word has all its senses, weighted by their priors, so that no other response changes its vector."""
        distance = mean_distance(word_vectors(filter(None, map(self.space.meanings, words))))
        return distance and 100 * distance


def score_lists(graph: Graph, table: Lists, settings: Settings) -> Fluency:
    """Each list's scores depend on that list and its category alone."""
    space, texts = space_of(graph), {response for one in table.lists for response in one.responses}
    _refuse_swapped(settings.scheme, set(map(squeezed, texts)))
    space.fetch(list(map(spaced, texts)))
    categories = dict.fromkeys(one.category.casefold() for one in table.lists)
    scorers = {name: Scorer(space, name, settings) for name in categories}
    scored = {index: Scored() for one in table.lists for index in one.indexes}
    summaries, corrected, unknown = [], dict[str, None](), dict[str, None]()
    long_work = len(scored) > LONG_WORK_ROWS
    with (
        stage("Scoring the lists", len(table.lists)) if long_work else nullcontext(lambda _: None) as advance
    ):
        for one in table.lists:
            typed = list(filter(None, one.responses))
            rows, summary, responses = scorers[one.category.casefold()].score(typed)
            scored.update(zip(compress(one.indexes, one.responses), rows, strict=True))
            summaries.append((*one.cells, *summary))
            for text, response in zip(typed, responses, strict=True):
                if response.word is None:
                    unknown[text[:40]] = None
                elif response.corrected:
                    corrected[f"{text} → {response.word}"] = None
            advance(1)
    senses = sorted({row.sense for row in scored.values()} - {NO_SENSE})
    names = {sense.id: sense.name for sense in space.inventory.described(senses)} if space.inventory else {}
    facts = {
        "Model": space.name,
        **{f"Category {name}".strip(): scorer.method for name, scorer in scorers.items()},
        "Corrected": first_few(corrected),
        "Unknown words": first_few(unknown),
    }
    return Fluency(
        [*table.header, *added_names(table.header, Scored._fields)],
        [
            (*table.rows[index], *row._replace(sense=names.get(row.sense)))
            for index, row in sorted(scored.items())
        ],
        facts,
        summary=Report(
            [*table.list_header, *added_names(table.list_header, Summary._fields)], summaries, facts
        ),
    )


def _refuse_swapped(scheme: Scheme, responses: set[str]) -> None:
    if len(responses & set().union(*scheme.values())) > len(responses & scheme.keys()):
        raise InputError(
            f"The responses are among the subcategories of {option('subcategories')}, and not among its items. "
            "Put the subcategory first in each row, or head the columns `item` and `subcategory`."
        )
