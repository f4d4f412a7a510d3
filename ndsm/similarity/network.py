"""The thesis's model: an activation scheme and a metric, on one layer."""

from dataclasses import dataclass

import numpy as np

from ndsm.activation.schemes import Activator
from ndsm.core.text.lexicon import Lexicon
from ndsm.graph.graph import Graph
from ndsm.graph.phrases import EVEN, Phrases
from ndsm.graph.texts import Texts
from ndsm.results.comparison import Part, WordContribution
from ndsm.results.reading import joined
from ndsm.similarity.metrics import ActivatedPairs, Metric, Profiles, cosine, cosine_terms
from ndsm.similarity.model import Model, Scores, departures


@dataclass(frozen=True)
class Activated:
    """A batch of pairs with their activations, which any metric can then score."""

    first: Phrases
    second: Phrases
    field: ActivatedPairs
    notes: list[str]

    @classmethod
    def of(
        cls,
        activator: Activator,
        first: Texts,
        second: Texts,
        head: str | None = None,
    ) -> "Activated":
        both = Phrases.of(first + second, activator.layer, head)
        activations, half = activator(both), len(first)
        words_i, words_j = np.split(both.ids, 2)
        active_i, active_j = np.split(activations.ids, 2)
        names = activator.graph.lexicon.names
        field = ActivatedPairs(activator.layer.similarity, words_i, words_j, active_i, active_j, names)
        outside = [""] * len(both)
        for row, members in enumerate(activations.members):
            if lacking := len(members) - (activations.ids[row] >= 0).sum():
                outside[row] = f"the {activator.layer.name} layer lacks {lacking} of an activation's members"
        notes = joined(
            *(
                side
                for source in (both.notes, activations.notes, outside)
                for side in (source[:half], source[half:])
            )
        )
        return cls(both.rows(slice(half)), both.rows(slice(half, None)), field, notes)

    def profiles(self, metric: Metric, w_sim: float, lexicon: Lexicon) -> Profiles:
        """`cosine` weighs a text's words by rarity, and the thesis's metrics by w_sim."""
        if metric.weighs_rarity:
            return self.field.weighted(self.first.sif_weights(lexicon), self.second.sif_weights(lexicon))
        return self.field.weighted(self.first.role_weights(w_sim), self.second.role_weights(w_sim))


@dataclass(frozen=True)
class NetworkScorer(Model):
    graph: Graph
    activator: Activator
    metric: Metric
    w_sim: float = EVEN
    head: str | None = None

    @property
    def name(self) -> str:
        activator = self.activator
        name = f"{activator.layer.name}, {activator.name} of {activator.size}, {self.metric.name}"
        return name + departures(
            w_act=(activator.w_act, EVEN), w_sim=(self.w_sim, EVEN), head=(self.head, None)
        )

    def cells(self, words: int) -> int:
        members = words * min(self.activator.size, self.activator.layer.depth)
        return members * (words + 8 + (members // 4 if self.metric.crosses_members else 0))

    def score_batch(self, first: Texts, second: Texts) -> Scores:
        pairs = Activated.of(self.activator, first, second, self.head)
        values = self.metric(pairs.profiles(self.metric, self.w_sim, self.graph.lexicon))
        undefined = np.isnan(values) & pairs.field.answerable
        cause = f"{self.metric.name} {self.metric.undefined}"
        return Scores(values, joined(pairs.notes, (cause if flag else "" for flag in undefined)))

    def explain(self, first: Texts, second: Texts, score: float) -> tuple[Part, ...]:
        pairs = Activated.of(self.activator, first, second, self.head)
        profiles = pairs.profiles(self.metric, self.w_sim, self.graph.lexicon)
        terms = cosine_terms(profiles)[0] if self.metric.formula is cosine else None
        words = word_contributions(profiles, terms, self.graph.lexicon)
        return (Part(self.name, self.activator.layer.name, score, score, words),)


def word_contributions(
    profiles: Profiles, terms: np.ndarray | None, lexicon: Lexicon
) -> tuple[WordContribution, ...]:
    """The members of a batch of one pair, from those nearest both texts down."""
    field, s_i, s_j = profiles.field, profiles.s_i[0], profiles.s_j[0]
    text_words = {*field.words_i[0].tolist(), *field.words_j[0].tolist()}
    shares = (
        WordContribution(
            lexicon.names[word],
            None if terms is None else float(terms[column]),
            float(s_i[column]),
            float(s_j[column]),
            word in text_words,
            bool(field.in_i[0, column]),
            bool(field.in_j[0, column]),
        )
        for column, word in enumerate(field.members[0].tolist())
        if word >= 0
    )
    return tuple(sorted(shares, key=lambda share: (-round(share.first * share.second, 7), share.word)))
