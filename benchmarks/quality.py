"""Spearman's rho over all items, on the test sets, for ndsm's models, their peers and the baselines.

    uv run benchmarks/quality.py DATASETS --network NETWORK --peers --skip-gram sg.bin --corpus CORPUS
    uv run benchmarks/quality.py DATASETS --network NETWORK --baselines

--skip-gram names gensim's vectors. If the file is not there, they are first trained on --corpus.
"""

import argparse
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Unpack

import numpy as np
from scipy.sparse import csr_array, eye_array

import ndsm
from ndsm.core.encoder.model import Encoder
from ndsm.core.measures.nearest import sparse_unit, unit
from ndsm.evaluation.rated import read_rated
from ndsm.evaluation.statistics import spearman
from ndsm.graph.phrases import Phrases
from ndsm.reading.inventory import has_senses
from ndsm.similarity.baselines import BASELINES, SYNTACTIC
from ndsm.similarity.fused.features import WHOLE_TEXT
from ndsm.similarity.fused.penalties import PENALTIES
from ndsm.similarity.fused.weights import NEED_SENSES, PRESETS, preset

Pairs = Sequence[tuple[str, str]]
Scorer = Callable[[Pairs], np.ndarray]
SETS = {
    "SICK test": ("sick", "sick"),
    "SimLex": ("simlex999", "simlex999"),
    "WordSim": ("wordsim353", "wordsim353"),
    "MEN test": ("men", "men/MEN_dataset_lemma_form.test"),
}


def by_model(net: ndsm.Network, **options: Unpack[ndsm.ModelOptions]) -> Scorer:
    return lambda pairs: net.score(pairs, **options).score.to_numpy()


def minilm(pairs: Pairs) -> np.ndarray:
    return np.vecdot(*map(Encoder().encode, zip(*pairs, strict=True)))


def without_graph(net: ndsm.Network) -> ndsm.Fitted:
    """The encoder on the whole texts, with the default model's penalties. Give it a network with no senses."""
    kept = [WHOLE_TEXT, *PENALTIES]
    tables = preset(net.graph, "fused").items()
    return ndsm.Fitted(
        {
            length: {name: table[name] for name in kept if name in table} | {WHOLE_TEXT: 1}
            for length, table in tables
        }
    )


def is_of_edges(name: str) -> bool:
    """Whether a feature or a penalty follows the edges between words, or the links between senses."""
    return name.endswith(".neighbourhood") or name in ("senses.taxonomy", "opposites", "same-kind")


def without_edges(net: ndsm.Network) -> ndsm.Fitted:
    tables = preset(net.graph, "fused").items()
    return ndsm.Fitted(
        {length: {name: table[name] for name in table if not is_of_edges(name)} for length, table in tables}
    )


def edges_alone(net: ndsm.Network) -> Scorer:
    """No vector is read. A word is 1 for itself and its weights for its neighbours. A text is their SIF sum."""
    layer, lexicon = net.graph.layer(), net.graph.lexicon
    edges = net.graph.words.edges(layer.types(), lexicon.names, layer.depth)
    words = csr_array(
        (edges["weights"], edges["targets"], edges["offsets"]), (len(lexicon),) * 2
    ) + eye_array(len(lexicon))

    def summed(texts: Sequence[str]) -> csr_array:
        phrases = Phrases.of(net.graph.read(texts), layer)
        cells = np.nonzero(phrases.ids >= 0)
        weights = phrases.sif_weights(lexicon)[cells], (cells[0], phrases.ids[cells])
        return sparse_unit(csr_array(weights, (len(texts), len(lexicon))) @ words)

    def score(pairs: Pairs) -> np.ndarray:
        first, second = map(summed, zip(*pairs, strict=True))
        return np.where(np.diff(first.indptr) * np.diff(second.indptr), (first * second).sum(axis=1), np.nan)

    return score


def share_of_edges(net: ndsm.Network, pairs: Pairs) -> float:
    """Over every tenth pair: the part of the default scores, before penalties, that comes from following edges."""
    parts = [part for pair in pairs[::10] for part in net.compare(*pair).parts if part.contribution > 0]
    return sum(part.contribution for part in parts if is_of_edges(part.name)) / sum(
        part.contribution for part in parts
    )


def mean_of(net: ndsm.Network, vectors: np.ndarray) -> Scorer:
    """The cosine of the means of the content words' vectors, which are given by word id."""

    def score(pairs: Pairs) -> np.ndarray:
        table, sides = (
            np.vstack([vectors, np.zeros_like(vectors[:1])]),
            map(net.graph.read, zip(*pairs, strict=True)),
        )
        first, second = (unit(table[np.where(texts.content, texts.ids, -1)].sum(axis=1)) for texts in sides)
        return np.where(first.any(axis=1) & second.any(axis=1), np.vecdot(first, second), np.nan)

    return score


def soft_cosine(net: ndsm.Network, layer_name: str) -> Scorer:
    """Sidorov et al. (2014), with gensim's defaults: a negative similarity is 0, and the others are squared."""
    layer = net.graph.layer(layer_name)

    def score(pairs: Pairs) -> np.ndarray:
        a, b = (Phrases.of(net.graph.read(side), layer).ids for side in zip(*pairs, strict=True))
        ab, aa, bb = (
            np.square(np.maximum(layer.similarity(*both), 0)).sum(axis=(1, 2))
            for both in ((a, b), (a, a), (b, b))
        )
        return ab / np.sqrt(np.where(aa * bb > 0, aa * bb, np.nan))

    return score


def skip_gram(net: ndsm.Network, path: Path, corpus: Path | None) -> Scorer:
    from gensim.models import KeyedVectors

    from peers import train, write_tokens

    if not path.exists() and corpus:
        with tempfile.TemporaryDirectory() as scratch:
            write_tokens(corpus, Path(scratch, "tokens.txt"))
            train(Path(scratch, "tokens.txt"), skip_gram=True).save_word2vec_format(path, binary=True)
    keyed = KeyedVectors.load_word2vec_format(path, binary=True)
    return mean_of(
        net, np.array([keyed[word] if word in keyed else keyed.vectors[0] * 0 for word in net.words])
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network")
    parser.add_argument("--peers", action="store_true")
    parser.add_argument("--baselines", action="store_true")
    parser.add_argument("--ablation", action="store_true", help="Add the default model with no graph.")
    parser.add_argument(
        "--edges", action="store_true", help="Compare the default model with and without its edges."
    )
    parser.add_argument("--skip-gram", type=Path)
    parser.add_argument("--corpus", type=Path)
    given = parser.parse_args()
    phrases = read_rated("ml2010", given.datasets / "ml2010")
    sets = {group: [item for item in phrases if item.group == group] for group in ("NN", "AN", "VO")}
    sets |= {
        title: read_rated(name, given.datasets / path)
        for title, (name, path) in SETS.items()
        if name != "sick" or not given.baselines
    }
    with ndsm.open(given.network) as net:
        names = (
            [
                name
                for name in BASELINES
                if name not in SYNTACTIC and (name != "esa" or name in net.graph.layers)
            ]
            if given.baselines
            else [name for name in PRESETS if has_senses(net.graph) or name not in NEED_SENSES]
        )
        scorers = {f"`{name}`": by_model(net, model=name) for name in names}
        if given.peers:
            scorers |= {
                "Union of 20, `cosine`": by_model(net, scheme="union"),
                "MiniLM on the whole text": minilm,
            }
            for layer in (name for name in ("context", "encoder") if name in net.graph.layers):
                scorers[f"Mean of {layer} vectors"] = mean_of(
                    net, net.graph.vector_layer(layer).units(np.arange(len(net.words)))
                )
                scorers[f"Soft cosine on {layer} vectors"] = soft_cosine(net, layer)
        if given.ablation:
            scorers["`fused` without the graph"] = by_model(net, model=without_graph(net))
        if given.edges:
            taxonomy = ndsm.Fitted({length: {"senses.taxonomy": 1} for length in preset(net.graph, "fused")})
            scorers = {
                "`fused`": scorers["`fused`"],
                "`fused` without the edges": by_model(net, model=without_edges(net)),
                "The edges between words alone": edges_alone(net),
                "The links between senses alone": by_model(net, model=taxonomy),
            }
            shares = (
                share_of_edges(net, [(item.first, item.second) for item in items]) for items in sets.values()
            )
            print("The edges' share of `fused`:", *(f"{share:.0%}" for share in shares))
        if given.skip_gram:
            scorers["gensim skip-gram"] = skip_gram(net, given.skip_gram, given.corpus)
        print(f"| Model | {' | '.join(sets)} | Covered |\n{'|---' * (len(sets) + 2)}|")
        for name, scorer in scorers.items():
            scores = [scorer([(item.first, item.second) for item in items]) for items in sets.values()]
            figures = (
                spearman(own, np.array([item.rating for item in items]))
                for own, items in zip(scores, sets.values(), strict=True)
            )
            covered = 1 - np.isnan(np.concatenate(scores)).mean()
            print(
                f"| {name} | {' | '.join(f'{rho:.2f}'.replace('0.', '.') for rho in figures)} | {covered:.1%} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
