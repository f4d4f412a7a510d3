"""Which words could serve a target as its prime, and which as its control."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.stats import gmean, rankdata

from ndsm.activation.edges import mix_of
from ndsm.apps.stimuli.senses import (
    calls_up_another_sense,
    main_senses,
    parts_of_speech,
    sense_vectors,
    target_senses,
)
from ndsm.core.errors import InputError
from ndsm.core.measures.nearest import best_of
from ndsm.core.messages import option
from ndsm.core.store.schema import GIVEN_LAYERS
from ndsm.graph.graph import Graph
from ndsm.graph.layers import Layer
from ndsm.reading.inventory import has_senses
from ndsm.reading.properties import rows_against

KINDS = ("related", "associated", "similar", "mediated")
NEAR_SHARE, FAR_SHARE, UNRELATED_SHARE = 0.01, 0.025, 0.3
"""A word is near a target if it ranks within the first share of the pool, and far or unrelated past the others."""
SAME_SENSE_SHARE = 0.1
"""An associate must rank this near in the other layers too, or it comes from a title: "sailor" for "moon"."""
MIN_NEAR_WORDS, MEDIATORS = 5, 3
MIN_ASSOCIATE_SHARE = 2 / 150
"""Nelson, McEvoy and Schreiber (2004) count a response as an associate if two of about 150 people give it."""


class PrimeFit(NamedTuple):
    """How well each word would prime each target, or 0 if it would not."""

    first_choice: np.ndarray
    second_choice: np.ndarray
    """For words that are near the target, but not in its main sense or its part of speech."""
    mediators: np.ndarray
    """The id of the word that links the two, or -1."""


class Relatedness:
    """How the words of a pool relate to the targets. Each matrix has a row for a target and a column for a word."""

    def __init__(self, graph: Graph, targets: np.ndarray, pool: np.ndarray) -> None:
        self.graph, self.targets, self.pool = graph, targets, pool
        self.near_rank = max(MIN_NEAR_WORDS, NEAR_SHARE * len(pool))
        self.pool_pos = parts_of_speech(graph, pool)
        self.pool_vectors = sense_vectors(graph, main_senses(graph, pool)) if has_senses(graph) else None
        self.ranks = self._ranks(targets)
        self.best_rank = np.min(list(self.ranks.values()), axis=0)
        self.norms = graph.layers.get("response")
        self.in_norms = self._similarities(self.norms, targets) > 0 if self.norms else np.False_
        self.unrelated = (self.best_rank > UNRELATED_SHARE * len(pool)) & ~self.in_norms
        shares = mix_of(graph, None).shares
        strengths = shares[pool][:, targets].T.maximum(shares[targets][:, pool]).toarray()
        self.associated = (strengths >= MIN_ASSOCIATE_SHARE) | self.in_norms
        """Whether either word elicits the other, by spreading's edges or in people's norms."""

    def _similarities(self, layer: Layer, words: np.ndarray) -> np.ndarray:
        return np.array(list(rows_against(layer, words, self.pool)))

    def _ranks(self, words: np.ndarray) -> dict[str, np.ndarray]:
        """For each layer, each pool word's rank for each of these words, from 1. At S of 0 or less it ranks last.

        The words' main senses count as one more layer, so that a prime suits the sense that a reader sees.
        """
        layers = {layer.name: self._similarities(layer, words) for layer in self.graph.main_layers}
        if self.pool_vectors is not None:
            layers["senses"] = (
                sense_vectors(self.graph, target_senses(self.graph, words)) @ self.pool_vectors.T
            )
        return {
            name: np.where(values > 0, rankdata(-values, "ordinal", axis=1), len(self.pool)).astype(
                np.float32
            )
            for name, values in layers.items()
        }

    def _agreement(self, ranks: Iterable[np.ndarray]) -> np.ndarray:
        """The reciprocal of the geometric mean of some layers' ranks, or 0 unless all those layers have a word near."""
        stacked = np.array(list(ranks))
        return (stacked.max(axis=0) <= self.near_rank) / gmean(stacked)

    def primes(self, kind: str) -> PrimeFit:
        same_pos = parts_of_speech(self.graph, self.targets)[:, None] == self.pool_pos
        fit, mediators = self._agreement(self.ranks.values()), np.full(same_pos.shape, -1)
        if kind == "related":  # A second choice need not be near the target's main sense.
            near = self._agreement(self.ranks[layer.name] for layer in self.graph.main_layers) > 0
            fallback = (1 / gmean(list(self.ranks.values())) + same_pos) * near
        elif kind == "mediated":
            fallback = fit = self._mediated(fit, mediators) * (self.best_rank > FAR_SHARE * len(self.pool))
        else:
            fallback = fit = self._associated_or_similar(kind)
        first_choice = fit * same_pos
        if self.pool_vectors is not None:
            for row, word, main in zip(
                first_choice, self.targets, target_senses(self.graph, self.targets), strict=True
            ):
                row[calls_up_another_sense(self.graph, word, main, self.pool_vectors)] = 0
        return PrimeFit(first_choice, fallback * (first_choice == 0), mediators)

    def _associated_or_similar(self, kind: str) -> np.ndarray:
        ranks, size = self.ranks, len(self.pool)
        alike = np.array([ranks[name] for name in ranks if name not in ("association", *GIVEN_LAYERS)])
        if not (self.norms or "association" in ranks):
            self.graph.need_corpus(f"Without {option('responses')}, telling {kind} words from others")
        if kind == "similar":
            if not len(alike):
                raise InputError(
                    f"Association norms alone have no similar words. Build with {option('encoder', True)}."
                )
            return self._agreement(alike) * (
                ~self.in_norms if self.norms else ranks["association"] > FAR_SHARE * size
            )
        unlike = (alike > self.near_rank).all(axis=0)
        if self.norms:
            return self.norms.forward(self.pool[None], self.targets[None])[0].T * unlike
        return (
            self._agreement([ranks["association"]]) * unlike * (alike.max(axis=0) <= SAME_SENSE_SHARE * size)
        )

    def _mediated(self, direct: np.ndarray, mediators: np.ndarray) -> np.ndarray:
        """How strongly each word is linked to each target through one of its nearest words. Fills in `mediators`."""
        indexes, strengths = best_of(direct, min(MEDIATORS, len(self.pool)))
        best = np.zeros(direct.shape)
        for words, strength in zip(self.pool[indexes].T, strengths.T, strict=True):
            fit = self._agreement(self._ranks(words).values()) * strength[:, None]
            np.copyto(mediators, words[:, None], where=fit > best)
            best = np.maximum(best, fit)
        return best
