"""Spreads activation from cues: the words that it reaches, and the paths by which it came."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise, starmap
from numbers import Real
from typing import Literal, TypedDict, Unpack, get_args

import numpy as np

from ndsm.activation.dynamics import MAX_START, Dynamics, converged
from ndsm.activation.edges import MAX_CACHED, Along, mix_of
from ndsm.core.errors import InputError, check_choice, check_range
from ndsm.core.measures.nearest import top_k
from ndsm.core.messages import option
from ndsm.core.text.lexicon import MAX_TEXT_WORDS, Reading
from ndsm.graph.graph import Graph
from ndsm.reading.offensive import hidden_words
from ndsm.reading.spelling import known_word, suggester
from ndsm.results.neighbourhood import Neighbour
from ndsm.results.reading import one_note
from ndsm.results.spreading import Flow, Route, Spread

Combine = Literal["product", "sum"]
PATHS = 3
"""An answer shows about this many paths, and at least one from each cue that reaches it."""
DECIMALS = 9
"""Activations that agree to this many decimals are tied."""


class SpreadOptions(TypedDict, total=False):
    """The keywords that set how activation spreads.

    Attributes
    ----------
    along : str, list or dict
        The kinds of edge, with weights if wanted: `"compound"`, `"definition=2,link"` or a dict. By default,
        a mix of those that the network has, which predicts free associates.
    steps : int
        How many times activation moves: 2 by default, and 100 at most.
    retention : float
        The share of its activation that a word keeps at each step: 0.5 by default.
    decay : float
        The share of all activation that is lost at each step: 0 by default.
    suppress : float
        After each step, an activation below this becomes 0: 0 by default. A cue starts with 100, unless you say.
    combine : str
        With `product`, the default, each cue spreads alone and a word weighs the geometric mean of what it has
        from them. With `sum` they spread together, as in spreadr.
    """

    along: Along | None
    steps: int
    retention: float
    decay: float
    suppress: float
    combine: Combine


class Spreader:
    """One setting of spreading activation on a network. A `run` is the cues that start together.

    `starts` has the starting activations of some texts' cues.
    """

    def __init__(
        self, graph: Graph, starts: Mapping[str, float] | None = None, /, **options: Unpack[SpreadOptions]
    ) -> None:
        for name in options:
            check_choice("option", name, SpreadOptions.__annotations__)
        self.graph = graph
        self.combine = options.pop("combine", "product")
        check_choice("way to combine cues", self.combine, get_args(Combine))
        mix, by_word = mix_of(graph, options.pop("along", None)), _by_word(graph, starts or {})
        self.dynamics = Dynamics(mix, starts=by_word, **options)  # type: ignore[misc]
        self.name = f"{self.dynamics}{', cues summed' if self.combine == 'sum' else ''}"
        if by_word:
            self.name += "; from " + ", ".join(
                f"{graph.lexicon.names[cue]}={by_word[cue]:g}" for cue in by_word
            )
        self._course = lru_cache(MAX_CACHED)(self.dynamics.course)
        self._suggest = suggester(graph)

    def between(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The activation that each target has in the end, when only the source at the same index is a cue.

        Both are word ids. The answer is NaN where either is negative, or where no edge leaves the source.
        """
        values = np.full(len(sources), np.nan)
        indices = np.flatnonzero((sources >= 0) & (targets >= 0) & self.dynamics.mix.has_edges[sources])
        for index in indices[np.argsort(sources[indices])].tolist():
            values[index] = self._course((int(sources[index]),))[-1, targets[index]]
        return values

    def spread(
        self, texts: Sequence[str], top: int = 10, show_offensive: bool = False, targets: Sequence[str] = ()
    ) -> Spread:
        """The `answers`, with their time course and the flow over each edge of their paths."""
        result = self.answers(texts, top, show_offensive, targets)
        routes = list(chain(*result.paths.values()))
        words = list(dict.fromkeys(chain(result.cues, result.words, *(route.words for route in routes))))
        edges = {
            edge: kind
            for words, kinds, _ in routes
            for edge, kind in zip(pairwise(words), kinds, strict=True)
        }
        ids, steps = self.graph.lexicon.ids, self.dynamics.steps
        levels, carried = np.zeros((steps + 1, len(words))), np.zeros((steps, len(edges)))
        for course in map(self._course, self._runs([ids[cue] for cue in result.cues])):
            levels += course[:, [ids[word] for word in words]]
            for index, (source, target) in enumerate(edges):
                sources, amounts = self.dynamics.carried(course, ids[target])
                carried[:, index] += amounts[:, sources == ids[source]][:, 0]
        flows = (
            Flow(step, *edge, kind, amount)
            for step, amounts in enumerate(carried.tolist(), 1)
            for (edge, kind), amount in zip(edges.items(), amounts, strict=True)
            if amount
        )
        course_of = dict(zip(words, map(tuple, levels.T.tolist()), strict=True))
        return replace(result, course=course_of, flows=tuple(flows))

    def answers(
        self,
        texts: Sequence[str],
        top: int = 10,
        show_offensive: bool = False,
        targets: Sequence[str] = (),
        paths: int = PATHS,
    ) -> Spread:
        """The `top` most active words but for the cues, or else the `targets`, each with its paths."""
        check_range(option("top"), top, 1, 10**6)
        lexicon, mix = self.graph.lexicon, self.dynamics.mix
        reading = _together([lexicon.read(text) for text in texts])
        wanted = [known_word(self.graph, text) for text in targets]
        known = [lexicon.ids[word] for word in dict.fromkeys(reading.words)]
        cues = [cue for cue in known if mix.has_edges[cue]]
        if cues and self.combine == "sum":  # As in spreadr, a cue with no edges keeps what it started with.
            cues = known
        result = Spread(reading, ", ".join(mix.weights), (), scheme="spreading", size=top, model=self.name)
        notes = [self._idle_cues(reading, known), self._suggest(reading.unknown)]
        if cues:
            hidden = hidden_words(lexicon, [reading, *map(lexicon.read, wanted)], show_offensive)
            runs = self._runs(cues)
            weights = converged(self._course(run)[-1] for run in runs)
            words, passed = [lexicon.ids[word] for word in dict.fromkeys(wanted)], set[str]()
            words = words or self._most_active(weights, known, top, hidden, passed)
            routes = self._routes(runs, words, paths, hidden, passed)
            members = tuple(Neighbour(lexicon.names[word], float(weights[word])) for word in words)
            named = tuple(lexicon.names[cue] for cue in cues)
            result = replace(result, members=members, hidden=len(passed), cues=named, paths=routes)
            notes.append("" if words or passed else "no other word is active at the last step")
        return replace(result, note=one_note(*notes))

    def _runs(self, cues: list[int]) -> list[tuple[int, ...]]:
        return [tuple(cues)] if self.combine == "sum" else [(cue,) for cue in cues]

    def _idle_cues(self, reading: Reading, known: list[int]) -> str:
        """A note on the cues that cannot spread."""
        mix = self.dynamics.mix
        if stranded := [self.graph.lexicon.names[cue] for cue in known if not mix.has_edges[cue]]:
            return f"no {' or '.join(mix.weights)} edge leaves {', '.join(stranded)}"
        return "" if known else "no cue is in the vocabulary" if reading.content else "there is no cue"

    def _most_active(
        self, weights: np.ndarray, cues: list[int], top: int, hidden: frozenset[str], passed: set[str]
    ) -> list[int]:
        """The answers, with ties broken alphabetically. Hidden words that outrank one are added to `passed`."""
        lexicon, active = self.graph.lexicon, np.flatnonzero(weights > 0)
        enough = top + len(cues) + len(hidden)
        ranking = top_k(weights[active].round(DECIMALS), enough, tie_key=lexicon.alphabetical[active].take)
        words: list[int] = []
        for word in active[ranking].tolist():
            if len(words) == top:
                break
            if lexicon.names[word] in hidden:
                passed.add(lexicon.names[word])
            elif word not in cues:
                words.append(word)
        return words

    def _routes(
        self,
        runs: list[tuple[int, ...]],
        words: list[int],
        paths: int,
        hidden: frozenset[str],
        passed: set[str],
    ) -> dict[str, tuple[Route, ...]]:
        """About `paths` main paths to each word. A path with a hidden word is dropped, and that word is `passed`."""
        names, mix = self.graph.lexicon.names, self.dynamics.mix

        def shown(course: np.ndarray, word: int) -> Iterable[Route]:
            for path, amount in self.dynamics.chains(course, word):
                named = tuple(names[step] for step in path)
                passed.update(hidden.intersection(named))
                if hidden.isdisjoint(named):
                    yield Route(named, tuple(starmap(mix.kind, pairwise(path))), amount)

        routes: dict[str, tuple[Route, ...]] = {names[word]: () for word in words}
        for run in runs if paths else ():
            for word in words:
                routes[names[word]] += tuple(
                    islice(shown(self._course(run), word), max(paths // len(runs), len(run)))
                )
        return routes


def _by_word(graph: Graph, starts: Mapping[str, float]) -> dict[int, float]:
    """Each content word of a text starts with its amount. Two texts' amounts for one word add up."""
    amounts: dict[int, float] = defaultdict(float)
    for text, amount in starts.items():
        if not (isinstance(amount, Real) and 0 < amount <= MAX_START):
            raise InputError(f"A cue starts with over 0 and at most a billion, and {text} has {amount!r}.")
        for word in set(graph.lexicon.read(text).words):
            amounts[graph.lexicon.ids[word]] += amount
    return dict(sorted(amounts.items()))


def _together(readings: Sequence[Reading]) -> Reading:
    """Several texts as one reading, in which a stop word that stood alone is still a cue."""
    tokens = tuple(token for reading in readings for token in reading.tokens)
    if len(tokens) > MAX_TEXT_WORDS:
        raise InputError(
            f"The cues may have {MAX_TEXT_WORDS:,} words in all, and these have {len(tokens):,}."
        )
    content = tuple(token for reading in readings for token in reading.content)
    return Reading(", ".join(reading.text for reading in readings), tokens, content)
