"""Which words could serve a target as its prime, and which as its control."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.stats import rankdata

from ndsm.activation.edges import mix_of
from ndsm.graph.graph import Graph
from ndsm.graph.layers import best_of
from ndsm.lexical import properties
from ndsm.senses.inventory import has_senses
from ndsm.stimuli.forms import alike_in_form
from ndsm.stimuli.pool import mostly_names
from ndsm.stimuli.senses import Meanings, parts_of_speech
from ndsm_loader.errors import InputError
from ndsm_loader.messages import option
from ndsm_loader.threads import cached_property

KINDS = ("related", "associated", "similar", "mediated")
NEAR, FAR, UNRELATED = 0.01, 0.025, 0.3
"""Ranks, as shares of the pool: near is within the first; far, and unrelated, are past the others."""
SAME_SENSE = 0.1
"""An associate must rank this near in the other layers too, or it comes from a title: "sailor" for "moon"."""
LEAST_NEAR, SHORTLIST, MEDIATORS = 5, 24, 3
MIN_ASSOCIATE_SHARE = 2 / 150
"""Nelson, McEvoy and Schreiber (2004) count a response as an associate if two of about 150 people give it."""


class Candidate(NamedTuple):
    """A `second_choice` is near the target, but not in its main sense or its part of speech."""

    place: int
    mediator: str = ""
    second_choice: bool = False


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
    def pool_pos(self) -> np.ndarray:
        return parts_of_speech(self.graph, self.pool)

    @cached_property
    def same_pos(self) -> np.ndarray:
        return parts_of_speech(self.graph, self.targets)[:, None] == self.pool_pos

    @cached_property
    def unrelated(self) -> np.ndarray:
        """By exact S, in every layer, and with no response in any association norms."""
        far = np.minimum.reduce(list(self.ranks.values())) > UNRELATED * len(self.pool)
        return far & ~self._in_norms

    @cached_property
    def _in_norms(self) -> np.ndarray:
        """Whether people gave each word to each target, or the target to the word."""
        if (layer := self.graph.layers.get("response")) is None:
            return np.zeros(self.same_pos.shape, bool)
        return np.array(list(properties.rows_against(layer, self.targets, self.pool))) > 0

    @cached_property
    def elicited(self) -> np.ndarray:
        """Whether each word of the pool is an associate of each target, in either direction, by spreading's edges."""
        shares = mix_of(self.graph, None).shares
        forward, backward = shares[self.pool][:, self.targets].T, shares[self.targets][:, self.pool]
        return (forward.maximum(backward).toarray() >= MIN_ASSOCIATE_SHARE) | self._in_norms

    @cached_property
    def near_a_target(self) -> np.ndarray:
        """Whether any layer puts each word of the pool near any target."""
        return np.minimum.reduce(list(self.ranks.values())).min(axis=0) <= self._near

    @property
    def _near(self) -> float:
        return max(LEAST_NEAR, NEAR * len(self.pool))

    def _agreed(self, ranks: Collection[np.ndarray]) -> np.ndarray:
        """Higher for a word that all these layers put nearer, and 0 where any of them does not put it near."""
        return np.exp(-np.mean(np.log(list(ranks)), axis=0)) * (np.maximum.reduce(list(ranks)) <= self._near)

    def primes(self, kind: str) -> list[list[Candidate]]:
        """Each target's shortlist, best first."""
        fit, via = self._mediated() if kind == "mediated" else (self._fit(kind), None)
        if kind == "mediated":
            fit *= np.minimum.reduce(list(self.ranks.values())) > FAR * len(self.pool)
        suits = self.same_pos & ~self.meanings.misleading(self.targets) if self.meanings else self.same_pos
        first_choices = fit * suits
        if kind == "related":
            near = self._agreed([self.ranks[layer.name] for layer in self.graph.main_layers]) > 0
            fit = (np.exp(-np.mean(np.log(list(self.ranks.values())), axis=0)) + self.same_pos) * near
        second_choices = self._shortlists(fit * (first_choices == 0), via)
        return [
            shortlist + [candidate._replace(second_choice=True) for candidate in others]
            for shortlist, others in zip(self._shortlists(first_choices, via), second_choices, strict=True)
        ]

    def _fit(self, kind: str) -> np.ndarray:
        """How well each word would prime each target, or 0."""
        ranks, size = self.ranks, len(self.pool)
        if kind == "related":
            fit = self._agreed(ranks.values())
            if "encoder" not in ranks:
                return fit
            general = self._agreed([ranks["encoder"]])
            return np.where(mostly_names(self.graph, self.targets)[:, None], general, fit * np.sqrt(general))
        alike = [own for name, own in ranks.items() if name not in ("association", "response")]
        norms = self.graph.layers.get("response")
        if not (norms or "association" in ranks):
            self.graph.need_corpus(f"Without {option('responses')}, telling {kind} words from others")
        if kind == "similar":
            if not alike:
                raise InputError(
                    f"Association norms alone have no similar words. Build with {option('encoder', True)}."
                )
            return self._agreed(alike) * (~self._in_norms if norms else ranks["association"] > FAR * size)
        unlike = np.all([own > self._near for own in alike], axis=0)
        if norms:
            return norms.forward(self.pool[None], self.targets[None])[0].T * unlike
        return self._agreed([ranks["association"]]) * (np.maximum.reduce(alike) <= SAME_SENSE * size) * unlike

    def _shortlists(self, fit: np.ndarray, via: np.ndarray | None = None) -> list[list[Candidate]]:
        names, language = self.graph.lexicon.names, self.graph.lexicon.normaliser.language
        places, values = best_of(fit, min(SHORTLIST, len(self.pool)))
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
