"""Which words could serve a target as its prime, and which as its control."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ndsm.graph.graph import Graph
from ndsm.graph.layers import best_of
from ndsm.lexical import properties
from ndsm_loader.errors import InputError
from ndsm_loader.store.schema import NAME_SHARE
from ndsm_loader.text import lists

KINDS = ("related", "associated", "similar", "mediated")
LEAST_ZIPF, LETTERS = 3.2, (3, 11)
"""Of the default pool: words that any participant knows, and can read at a glance."""
NEAR, FAR, UNRELATED = 0.01, 0.025, 0.3
"""Ranks, as shares of the pool: near is within the first; far, and unrelated, are past the others."""
SAME_SENSE = 0.1
"""An associate must rank this near in the other layers too, or it comes from a title: "sailor" for "moon"."""
LEAST_NEAR, SHORTLIST, MEDIATORS = 5, 24, 3


class Candidate(NamedTuple):
    place: int
    mediator: str = ""


def default_pool(graph: Graph) -> np.ndarray:
    """Ordinary words in their dictionary form."""
    lexicon = graph.lexicon
    plain = [
        name.isalpha()
        and name.islower()
        and LETTERS[0] <= len(name) <= LETTERS[1]
        and name not in lexicon.offensive
        for name in lexicon.names
    ]
    zipf = properties.general_zipf(graph, lexicon.names)
    words = np.flatnonzero(
        plain & ~lexicon.stop & ~lexicon.negation & ((zipf >= LEAST_ZIPF) | np.isnan(zipf).all())
    )
    words = words[~properties.are_names(graph, words)]
    if lexicon.normaliser.language != "en":
        return words
    unfit = lists.english()["distressing"] | lists.english()["light"] | lists.english()["unfit_stimuli"]
    return words[
        [lexicon.names[word] not in unfit and not lexicon.names[word].endswith("ed") for word in words]
    ]


@dataclass(frozen=True)
class Candidates:
    """Rows are targets, and places are words of the pool."""

    graph: Graph
    targets: np.ndarray
    pool: np.ndarray

    def _ranks(self, words: np.ndarray) -> dict[str, np.ndarray]:
        """For each layer: each pool word's rank for each word, from 1. At S of 0 or less it ranks last."""
        ranks = {}
        for layer in self.graph.main_layers:
            similarity = np.vstack(list(properties.rows_against(layer, words, self.pool)))
            own = np.empty(similarity.shape, np.float32)
            np.put_along_axis(
                own, np.argsort(-similarity, axis=1, kind="stable"), np.arange(1, len(self.pool) + 1), 1
            )
            ranks[layer.name] = np.where(similarity > 0, own, len(self.pool))
        return ranks

    @cached_property
    def ranks(self) -> dict[str, np.ndarray]:
        return self._ranks(self.targets)

    @cached_property
    def classes(self) -> np.ndarray:
        return properties.parts_of_speech(self.graph)

    @cached_property
    def mostly_names(self) -> np.ndarray:
        """The targets that the corpus knows mostly from names, as "cup" from "World Cup"."""
        corpus = bool(self.graph.manifest["corpus"]) and self.graph.lexicon.normaliser.language != "de"
        return (
            self.graph.usage["capitalised"][self.targets] > NAME_SHARE
            if corpus
            else np.zeros(len(self.targets), bool)
        )

    @cached_property
    def same_class(self) -> np.ndarray:
        return (self.classes[self.targets, None] == self.classes[self.pool]) & (
            self.targets[:, None] != self.pool
        )

    @cached_property
    def unrelated(self) -> np.ndarray:
        """By exact S, in every layer."""
        return np.minimum.reduce(list(self.ranks.values())) > UNRELATED * len(self.pool)

    def _agreed(self, ranks: Collection[np.ndarray]) -> np.ndarray:
        """Higher for a word that all these layers put nearer, and 0 where any of them does not put it near."""
        near = np.maximum.reduce(list(ranks)) <= max(LEAST_NEAR, NEAR * len(self.pool))
        return np.exp(-np.mean(np.log(list(ranks)), axis=0)) * near

    def primes(self, kind: str) -> list[list[Candidate]]:
        """Each target's shortlist, best first."""
        ranks, far, names = self.ranks, FAR * len(self.pool), self.graph.lexicon.names
        alike, via = [own for name, own in ranks.items() if name != "association"], None
        if kind in ("associated", "similar"):
            self.graph.need_corpus(f"Telling {kind} words from others")
        if kind == "mediated":
            fit, via = self._mediated()
            fit *= np.minimum.reduce(list(ranks.values())) > far
        elif kind == "associated":
            fit = (
                self._agreed([ranks["association"]])
                * (np.maximum.reduce(alike) <= SAME_SENSE * len(self.pool))
                * (np.minimum.reduce(alike) > max(LEAST_NEAR, NEAR * len(self.pool)))
            )
        else:
            fit = (
                self._agreed(alike) * (ranks["association"] > far)
                if kind == "similar"
                else self._agreed(ranks.values())
            )
        if kind == "related" and "encoder" in ranks:
            general = self._agreed([ranks["encoder"]])
            fit = np.where(self.mostly_names[:, None], general, fit * np.sqrt(general))
        places, values = best_of(fit * self.same_class, min(SHORTLIST, len(self.pool)))
        return [
            [
                Candidate(place, "" if via is None else names[via[row, place]])
                for place in places[row, values[row] > 0].tolist()
                if not properties.look_alike(names[target], names[self.pool[place]])
            ]
            for row, target in enumerate(self.targets)
        ]

    def _mediated(self) -> tuple[np.ndarray, np.ndarray]:
        """How strongly each word is linked to each target through one of its nearest words, and through which."""
        places, strengths = best_of(
            self._agreed(self.ranks.values()) * (self.targets[:, None] != self.pool),
            min(MEDIATORS, len(self.pool)),
        )
        fit, via = np.zeros(self.same_class.shape), np.zeros(self.same_class.shape, int)
        for mediators, strength in zip(self.pool[places].T, strengths.T, strict=True):
            own = self._agreed(self._ranks(mediators).values()) * strength[:, None]
            fit, via = np.maximum(fit, own), np.where(own > fit, mediators[:, None], via)
        return fit, via


def choose_pool(graph: Graph, given: np.ndarray | None, barred: np.ndarray) -> np.ndarray:
    """The user's words or the default ones, as far as every layer has them."""
    pool = np.setdiff1d(default_pool(graph) if given is None else given, [-1, *barred])
    pool = pool[np.all([layer.present[pool] for layer in graph.main_layers], axis=0)]
    if len(pool) < 2:
        raise InputError("The pool has fewer than two words that every layer of the network knows.")
    return pool
