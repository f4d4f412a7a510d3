"""Spreads activation from cues: the words that it reaches, and the paths by which it came."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import Literal, TypedDict, Unpack, get_args

import numpy as np

from ndsm.activation.dynamics import Dynamics, converged
from ndsm.activation.edges import Along, mix_of
from ndsm.graph.graph import Graph
from ndsm.lexical.offensive import hidden_words
from ndsm.lexical.spelling import known_word, suggester
from ndsm.results.neighbourhood import Neighbour
from ndsm.results.spreading import Flow, Route, Spread
from ndsm_loader.errors import InputError, check_choice, check_range
from ndsm_loader.messages import option
from ndsm_loader.text.lexicon import MAX_TEXT_WORDS, Reading

Combine = Literal["product", "sum"]
PATHS = 3
"""An answer shows about this many paths, and at least one from each cue that reaches it."""
KEPT_COURSES = 4
DECIMALS = 9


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
        After each step, an activation below this becomes 0: 0 by default. Each cue starts with 100.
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
    """One setting of spreading activation on a network. A `run` is the cues that start together."""

    def __init__(self, graph: Graph, **options: Unpack[SpreadOptions]) -> None:
        for name in options:
            check_choice("option", name, SpreadOptions.__annotations__)
        self.graph = graph
        self.combine = options.pop("combine", "product")
        check_choice("way to combine cues", self.combine, get_args(Combine))
        self.dynamics = Dynamics(mix_of(graph, options.pop("along", None)), **options)  # type: ignore[misc]
        self.name = f"{self.dynamics}{', cues summed' if self.combine == 'sum' else ''}"
        self._course = lru_cache(KEPT_COURSES)(self.dynamics.course)
        self._suggest = suggester(graph)

    def between(self, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
        """The activation that each target has in the end, when only the source in the same place is a cue.

        Both are word ids. The answer is NaN where either is negative, or where no edge leaves the source.
        """
        values = np.full(len(sources), np.nan)
        places = np.flatnonzero((sources >= 0) & (targets >= 0) & self.dynamics.mix.has_edges[sources])
        for place in places[np.argsort(sources[places])].tolist():
            values[place] = self._course((int(sources[place]),))[-1, targets[place]]
        return values

    def spread(
        self, texts: Sequence[str], top: int = 10, show_offensive: bool = False, targets: Sequence[str] = ()
    ) -> Spread:
        """`answers`, with the time course."""
        found = self.answers(texts, top, show_offensive, targets)
        routes = list(chain(*found.paths.values()))
        words = list(dict.fromkeys(chain(found.cues, found.words, *(route.words for route in routes))))
        edges = {
            edge: kind
            for words, kinds, _ in routes
            for edge, kind in zip(pairwise(words), kinds, strict=True)
        }
        ids, steps = self.graph.lexicon.ids, self.dynamics.steps
        levels, carried = np.zeros((steps + 1, len(words))), np.zeros((steps, len(edges)))
        for course in map(self._course, self._runs([ids[cue] for cue in found.cues])):
            levels += course[:, [ids[word] for word in words]]
            for place, (source, target) in enumerate(edges):
                sources, amounts = self.dynamics.carried(course, ids[target])
                carried[:, place] += amounts[:, sources == ids[source]][:, 0]
        flows = (
            Flow(step, *edge, kind, amount)
            for step, amounts in enumerate(carried.tolist(), 1)
            for (edge, kind), amount in zip(edges.items(), amounts, strict=True)
            if amount
        )
        course_of = dict(zip(words, map(tuple, levels.T.tolist()), strict=True))
        return replace(found, course=course_of, flows=tuple(flows))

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
        found = Spread(reading, ", ".join(mix.weights), (), scheme="spreading", size=top, model=self.name)
        notes = [
            self._lack(reading, [cue for cue in known if cue not in cues]),
            self._suggest(reading.unknown),
        ]
        if cues:
            hidden = hidden_words(lexicon, [reading, *map(lexicon.read, wanted)], show_offensive)
            runs = self._runs(cues)
            weights = converged(self._course(run)[-1] for run in runs)
            if wanted:
                words, passed = [lexicon.ids[word] for word in dict.fromkeys(wanted)], set[str]()
            else:
                words, passed = self._most_active(weights, known, top, hidden)
            routes = self._routes(runs, words, max(1, paths // len(runs)) if paths else 0, hidden, passed)
            members = tuple(Neighbour(lexicon.names[word], float(weights[word])) for word in words)
            named = tuple(lexicon.names[cue] for cue in cues)
            found = replace(found, members=members, hidden=len(passed), cues=named, paths=routes)
            notes.append("" if words or passed else "no other word is active at the last step")
        return replace(found, note="; ".join(filter(None, notes)))

    def _runs(self, cues: list[int]) -> list[tuple[int, ...]]:
        return [tuple(cues)] if self.combine == "sum" else [(cue,) for cue in cues]

    def _lack(self, reading: Reading, stranded: list[int]) -> str:
        if stranded:
            kinds = " or ".join(self.dynamics.mix.weights)
            return f"no {kinds} edge leaves {', '.join(self.graph.lexicon.names[cue] for cue in stranded)}"
        return (
            "" if reading.words else "no cue is in the vocabulary" if reading.content else "there is no cue"
        )

    def _most_active(
        self, weights: np.ndarray, cues: list[int], top: int, hidden: frozenset[str]
    ) -> tuple[list[int], set[str]]:
        """The answers, with ties broken by the word, and the hidden words that they pass over."""
        lexicon, active = self.graph.lexicon, np.flatnonzero(weights > 0)
        rounded = weights[active].round(DECIMALS)
        if (spare := len(active) - top - len(cues) - len(hidden)) > 0:
            kept = rounded >= np.partition(rounded, spare)[spare]
            active, rounded = active[kept], rounded[kept]
        words: list[int] = []
        passed = set()
        for word in active[np.lexsort((lexicon.alphabetical[active], -rounded))].tolist():
            if len(words) == top:
                break
            if lexicon.names[word] in hidden:
                passed.add(lexicon.names[word])
            elif word not in cues:
                words.append(word)
        return words, passed

    def _routes(
        self,
        runs: list[tuple[int, ...]],
        words: list[int],
        most: int,
        hidden: frozenset[str],
        passed: set[str],
    ) -> dict[str, tuple[Route, ...]]:
        """Each word's `most` main paths in each run. One through a hidden word is left out, and adds to `passed`."""
        names, mix = self.graph.lexicon.names, self.dynamics.mix

        def shown(course: np.ndarray, word: int) -> Iterable[Route]:
            for path, amount in self.dynamics.chains(course, word):
                named = tuple(names[step] for step in path)
                passed.update(hidden.intersection(named))
                if hidden.isdisjoint(named):
                    yield Route(named, tuple(mix.kind(*edge) for edge in pairwise(path)), amount)

        routes: dict[int, list[Route]] = defaultdict(list)
        for run in runs if most else ():
            course = self._course(run)
            for word in words:
                routes[word] += islice(shown(course, word), max(most, len(run)))
        return {names[word]: tuple(routes[word]) for word in words}


def _together(readings: Sequence[Reading]) -> Reading:
    """Several texts as one reading, in which a stop word that stood alone is still a cue."""
    tokens = tuple(token for reading in readings for token in reading.tokens)
    if len(tokens) > MAX_TEXT_WORDS:
        raise InputError(
            f"The cues may have {MAX_TEXT_WORDS:,} words in all, and these have {len(tokens):,}."
        )
    content = tuple(token for reading in readings for token in reading.content)
    return Reading(", ".join(reading.text for reading in readings), tokens, content)
