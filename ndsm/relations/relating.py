"""Says how two words are related, for one pair with its evidence, or for many."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from ndsm.core.io.inputs import PathLike
from ndsm.core.store.schema import PATTERN_KINDS
from ndsm.graph.graph import Graph
from ndsm.io.extended import NewColumns
from ndsm.reading.inventory import is_translated
from ndsm.reading.mentions import read
from ndsm.reading.spelling import did_you_mean, suggester
from ndsm.reading.usual_senses import sense_priors
from ndsm.relations.affixes import only_adds_a_prefix
from ndsm.relations.chains import RARE, Chain, label_of, tell
from ndsm.relations.classifier import Classifier, choose_classifier, classifier_name, corpus_classifier
from ndsm.relations.descriptions import describe
from ndsm.relations.features import SENSE_PREFIX
from ndsm.relations.pairs import MEASURES, WordPairs, need_evidence, uses
from ndsm.relations.patterns import quotations
from ndsm.relations.walks import sense_graph
from ndsm.results.reading import one_note
from ndsm.results.relation import Relation
from ndsm.results.senses import ChosenSense

SURE = 0.4
"""Below this probability for the likeliest label, the answer is `unsure`."""
TRUSTED_COUNT = 5
"""Words seen fewer times than this, and in no pattern together, are too little evidence for the corpus alone."""
SHOWN_FEATURES = 5


class Verdict(NamedTuple):
    """A pair's answer, the probability of its likeliest label, and what speaks for that label."""

    relation: str | None
    probability: float
    likeliest: str | None
    note: str
    source: str = ""
    chain: Chain | None = None


def _chains(pairs: WordPairs, row: int) -> list[tuple[str, Chain]]:
    """The chains that join a pair's senses, each with the label that it shows, from the strongest down."""
    chains = pairs.senses.chains[np.count_nonzero(pairs.in_senses[:row])]
    ranked = sorted(chains.items(), key=lambda item: (-item[1].support, -item[1].strength))
    return [(label_of(kind), chain) for kind, chain in ranked]


def _lemmas(pairs: WordPairs, row: int) -> list[str]:
    return [mention.lemma for side in pairs.mentions if (mention := side[row])]


def _by_senses(pairs: WordPairs, classifier: Classifier) -> np.ndarray:
    return pairs.in_senses & ~pairs.left_to_corpus(classifier) & uses(classifier, SENSE_PREFIX)


def _too_rare(pairs: WordPairs) -> np.ndarray:
    if not pairs.in_corpus.any():
        return pairs.in_corpus
    counts, x, y = pairs.graph.usage["counts"], pairs.x, pairs.y
    joined = pairs.joined(PATTERN_KINDS, x, y) + pairs.joined(PATTERN_KINDS, y, x)
    return (np.minimum(counts[x], counts[y]) < TRUSTED_COUNT) & (joined == 0)


def _lack(pairs: WordPairs, row: int) -> str:
    for texts, mentions, words in zip(pairs.given, pairs.mentions, (pairs.x, pairs.y), strict=True):
        if words[row] < 0 and not mentions[row]:
            return f"{texts[row]!r} is not one word or term of this network"
    if pairs.graph.manifest["corpus"]:
        return "a word is a stop word, or has no contexts in the corpus"
    return "a word has no sense, or none in that part of speech"


def verdicts(
    pairs: WordPairs, classifier: Classifier, probabilities: dict[str, np.ndarray]
) -> Iterator[Verdict]:
    usable, by_senses, rare = pairs.usable(classifier), _by_senses(pairs, classifier), _too_rare(pairs)
    are_placed = ~pairs.in_wordnet & is_translated(pairs.graph)
    note = "" if pairs.graph.lexicon.normaliser.language == "en" else "patterns are found only in English"
    for row, values in enumerate(np.transpose([*probabilities.values()]).tolist()):
        likeliest = classifier.labels[np.argmax(values)]
        answer = likeliest if max(values) >= SURE else "unsure"
        if pairs.same[row]:
            yield Verdict("synonym", 1, "synonym", "the same word")
        elif not usable[row]:
            yield Verdict(None, np.nan, None, _lack(pairs, row))
        elif by_senses[row]:
            chain = next(
                (
                    chain
                    for label, chain in _chains(pairs, row)
                    if label == likeliest and chain.support >= RARE
                ),
                None,
            )
            corpus = pairs.corpus_probabilities
            agreed = pairs.in_corpus[row] and max(corpus, key=lambda label: corpus[label][row]) == likeliest
            sources = [name for name, given in (("senses", chain), ("corpus", agreed)) if given]
            source = " and ".join(sources) or "vectors"
            if answer == "antonym" and not chain and only_adds_a_prefix(*_lemmas(pairs, row)):
                # The classifier has learnt that a prefix negates, as that of "email" does not.
                yield Verdict("unsure", max(values), likeliest, "this prefix may not negate", source)
            elif are_placed[row] and not chain and answer not in ("related", "unrelated"):
                yield Verdict(
                    "unsure", max(values), likeliest, "", source
                )  # It lies among words that it is not.
            else:
                yield Verdict(answer, max(values), likeliest, "", source, chain)
        elif rare[row]:
            yield Verdict("unsure", max(values), likeliest, "a word is too rare to judge", "corpus")
        else:
            yield Verdict(answer, max(values), likeliest, note, "corpus")


def relation_columns(graph: Graph, model: PathLike | None) -> NewColumns:
    """The columns that a table of pairs gains. The measures need a corpus."""
    need_evidence(graph)
    classifier, suggest = choose_classifier(graph, model), suggester(graph)

    def compute(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[Any, ...]]:
        pairs = WordPairs.read(graph, first, second)
        judged = verdicts(pairs, classifier, pairs.probabilities(classifier))
        measures = [values.tolist() for values in pairs.measures().values()]
        for verdict, note, unknown, *values in zip(
            judged, pairs.notes(), pairs.unknown(), *measures, strict=True
        ):
            answer = verdict.relation, verdict.probability, verdict.likeliest
            yield (
                *answer,
                *values,
                " ".join(unknown),
                one_note(verdict.note, note, suggest(unknown)),
                verdict.source,
            )

    measures = MEASURES if graph.manifest["corpus"] else ()
    columns = ("relation", "probability", "likeliest", *measures, "unknown", "note", "source")
    return NewColumns(
        columns,
        compute,
        graph.lexicon,
        "Relating",
        {"model": classifier_name(graph, model), "fingerprint": graph.fingerprint},
    )


def relate(graph: Graph, model: PathLike | None, first: str, second: str) -> Relation:
    """One pair's relation, with its evidence."""
    need_evidence(graph)
    readings = read(graph, first), read(graph, second)
    pairs, classifier = WordPairs.read(graph, [first], [second]), choose_classifier(graph, model)
    probabilities = pairs.probabilities(classifier)
    verdict = next(verdicts(pairs, classifier, probabilities))
    x, y = (
        mention.written(graph.lexicon)
        if mention and (word < 0 or " " in mention.text)
        else " ".join(reading.words)
        for (mention,), word, reading in zip(pairs.mentions, (pairs.x, pairs.y), readings, strict=True)
    )
    result = Relation(
        *readings,
        verdict.relation,
        verdict.probability if verdict.relation else None,
        note=one_note(verdict.note, *pairs.notes(), did_you_mean(graph, pairs.unknown()[0])),
        model=classifier_name(graph, model),
        words=(x, y),
        source=verdict.source,
    )
    if graph.manifest["corpus"] and min(pairs.x.item(), pairs.y.item()) >= 0:
        result = replace(result, patterns=quotations(graph, pairs.x.item(), pairs.y.item()))
    if not pairs.usable(classifier)[0]:
        return result
    if _by_senses(pairs, classifier)[0]:
        result = _with_senses(result, pairs, verdict)
    if pairs.in_corpus[0]:
        measures = {name: column.item() for name, column in pairs.measures().items()}
        result = replace(result, measures=measures)
    judge = corpus_classifier(graph) if pairs.left_to_corpus(classifier)[0] else classifier
    weights = judge.weights[:-1] - judge.weights[:-1].mean(axis=1, keepdims=True)
    (values,) = judge.terms(pairs.features(judge))
    pushes = values * weights[:, judge.labels.index(str(verdict.likeliest))]
    shown = {judge.features[index]: index for index in np.argsort(-pushes)[:SHOWN_FEATURES]}
    ranked = sorted(probabilities, key=lambda label: -probabilities[label].item())
    return replace(
        result,
        probabilities={label: probabilities[label].item() for label in ranked},
        reasons={name: float(pushes[index]) for name, index in shown.items()},
        descriptions={name: describe(name, values[index], x, y) for name, index in shown.items()},
    )


def _with_senses(result: Relation, pairs: WordPairs, verdict: Verdict) -> Relation:
    """Adds the chain that gave the answer and its two senses; or else the strongest that was overruled."""
    senses, (x, y) = sense_graph(pairs.graph), result.words
    if verdict.chain is None:
        others = [item for item in _chains(pairs, 0) if item[0] not in ("co-hyponym", "related")]
        if not others:
            return result
        _, chain = others[0]
        link, (first, second) = tell(senses, chain, (x, y))
        why = "a rare sense" if chain.weight < RARE else "other senses"
        return replace(result, overruled=f"in {why}, {link.reason} ({first.name}, {second.name})")
    link, ends = tell(senses, verdict.chain, (x, y))
    chosen = []
    for side, word, sense, (mention,) in zip(("first", "second"), (x, y), ends, pairs.mentions, strict=True):
        assert mention is not None
        priors = sense_priors(pairs.graph, mention)
        share = priors[mention.candidates.senses == sense.id].sum()
        chosen.append(ChosenSense(side, word, sense, float(share)))
    return replace(result, link=link, senses=tuple(chosen))
