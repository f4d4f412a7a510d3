"""Which words could serve a target as its prime, and which as its control."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ndsm.graph.graph import Graph
from ndsm.graph.layers import best_of
from ndsm.lexical import properties
from ndsm.senses.inventory import has_senses
from ndsm.stimuli.forms import alike_in_form
from ndsm.stimuli.pool import mostly_names
from ndsm.stimuli.senses import Meanings, parts_of_speech

KINDS = ("related", "associated", "similar", "mediated")
NEAR, FAR, UNRELATED = 0.01, 0.025, 0.3
"""Ranks, as shares of the pool: near is within the first; far, and unrelated, are past the others."""
SAME_SENSE = 0.1
"""An associate must rank this near in the other layers too, or it comes from a title: "sailor" for "moon"."""
LEAST_NEAR, SHORTLIST, MEDIATORS = 5, 24, 3


class Candidate(NamedTuple):
    place: int
    mediator: str = ""


@dataclass(frozen=True)
class Candidates:
    """Rows are targets, and places are words of the pool, which holds no target."""

    graph: Graph
    targets: np.ndarray
    pool: np.ndarray

    def _ranks(self, words: np.ndarray) -> dict[str, np.ndarray]:
        """For each layer: each pool word's rank for each word, from 1. At S of 0 or less it ranks last."""
        ranks = {}
        for name, similarity in self._similarities(words):
            own = rankdata(-similarity, "ordinal", axis=1).astype(np.float32)
            ranks[name] = np.where(similarity > 0, own, len(self.pool))
        return ranks

    def _similarities(self, words: np.ndarray) -> Iterator[tuple[str, np.ndarray]]:
        """The words' main senses count as one more layer, so that a prime suits the sense that a reader sees."""
        for layer in self.graph.main_layers:
            yield layer.name, np.array(list(properties.rows_against(layer, words, self.pool)))
        if self.meanings:
            yield "senses", self.meanings.similarities(words)

    @cached_property
    def meanings(self) -> Meanings | None:
        return Meanings(self.graph, self.pool) if has_senses(self.graph) else None

    @cached_property
    def ranks(self) -> dict[str, np.ndarray]:
        return self._ranks(self.targets)

    @cached_property
    def same_pos(self) -> np.ndarray:
        of_targets, of_pool = (parts_of_speech(self.graph, own) for own in (self.targets, self.pool))
        return of_targets[:, None] == of_pool

    @cached_property
    def unrelated(self) -> np.ndarray:
        """By exact S, in every layer."""
        return np.minimum.reduce(list(self.ranks.values())) > UNRELATED * len(self.pool)

    @property
    def _near(self) -> float:
        return max(LEAST_NEAR, NEAR * len(self.pool))

    def _agreed(self, ranks: Collection[np.ndarray]) -> np.ndarray:
        """Higher for a word that all these layers put nearer, and 0 where any of them does not put it near."""
        return np.exp(-np.mean(np.log(list(ranks)), axis=0)) * (np.maximum.reduce(list(ranks)) <= self._near)

    def primes(self, kind: str) -> list[list[Candidate]]:
        """Each target's shortlist, best first."""
        ranks = self.ranks
        alike = [own for name, own in ranks.items() if name != "association"]
        via = None
        if kind in ("associated", "similar"):
            self.graph.need_corpus(f"Telling {kind} words from others")
        if kind == "mediated":
            fit, via = self._mediated()
            fit *= np.minimum.reduce(list(ranks.values())) > FAR * len(self.pool)
        elif kind == "associated":
            same_sense = np.maximum.reduce(alike) <= SAME_SENSE * len(self.pool)
            fit = self._agreed([ranks["association"]]) * same_sense * (np.minimum.reduce(alike) > self._near)
        elif kind == "similar":
            fit = self._agreed(alike) * (ranks["association"] > FAR * len(self.pool))
        else:
            fit = self._agreed(ranks.values())
        if kind == "related" and "encoder" in ranks:
            general = self._agreed([ranks["encoder"]])
            fit = np.where(mostly_names(self.graph, self.targets)[:, None], general, fit * np.sqrt(general))
        if self.meanings:
            fit = fit * ~self.meanings.misleading(self.targets)
        names = self.graph.lexicon.names
        language = self.graph.lexicon.normaliser.language
        places, values = best_of(fit * self.same_pos, min(SHORTLIST, len(self.pool)))
        return [
            [
                Candidate(place, "" if via is None else names[via[row, place]])
                for place in places[row, values[row] > 0].tolist()
                if not alike_in_form(names[target], names[self.pool[place]], language)
            ]
            for row, target in enumerate(self.targets)
        ]

    def _mediated(self) -> tuple[np.ndarray, np.ndarray]:
        """How strongly each word is linked to each target through one of its nearest words, and through which."""
        places, strengths = best_of(self._agreed(self.ranks.values()), min(MEDIATORS, len(self.pool)))
        fit, via = np.zeros(self.same_pos.shape), np.zeros(self.same_pos.shape, int)
        for mediators, strength in zip(self.pool[places].T, strengths.T, strict=True):
            own = self._agreed(self._ranks(mediators).values()) * strength[:, None]
            fit, via = np.maximum(fit, own), np.where(own > fit, mediators[:, None], via)
        return fit, via
