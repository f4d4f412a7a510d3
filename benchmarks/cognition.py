"""Fluency switches, compositionality and priming effects, beside MiniLM's and gensim's vectors.

    uv run benchmarks/cognition.py DATASETS --network NETWORK --skip-gram sg.bin

--skip-gram names gensim's vectors, which quality.py trains. In the fluency lists, the vectors are given the words
that ndsm read, so that they lose nothing to spelling.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np

import ndsm
from ndsm.core.measures.nearest import unit
from ndsm.evaluation.results import figure_columns, rho
from ndsm.evaluation.statistics import auc
from ndsm.graph.encoder import text_vectors

Embed = Callable[[Sequence[str]], np.ndarray]
"""A unit vector for each text, or zeros for one that it cannot read."""
MINILM, GENSIM = "MiniLM", "gensim's skip-gram"


def by_gensim(net: ndsm.Network, path: Path) -> Embed:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(path, binary=True)

    def summed(text: str) -> np.ndarray:
        words = [word for word in net.graph.lexicon.read(text).words if word in vectors]
        return vectors.get_mean_vector(words) if words else np.zeros(vectors.vector_size)

    return lambda texts: unit(np.array(list(map(summed, texts))))


def cosines(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.where(first.any(axis=1) & second.any(axis=1), np.vecdot(first, second), np.nan)


def fluency(items: ndsm.Report, peers: dict[str, Embed]) -> ndsm.Report:
    read = {typed: word for typed, word in zip(items["response"], items["read_as"], strict=True) if word}
    before, after = ([read.get(typed, typed) for typed in items[side]] for side in ("previous", "response"))
    switches = np.array(items["scheme_switch"])
    scores = {name: cosines(embed(before), embed(after)) for name, embed in peers.items()}
    rows = [(name, int((~np.isnan(own)).sum()), auc(own, switches).item()) for name, own in scores.items()]
    return ndsm.Report(("vectors", "covered", "auc"), rows)


def compounds(items: ndsm.Report, peers: dict[str, Embed]) -> ndsm.Report:
    """Word vectors have none for a compound, so only an encoder can compare the whole with its parts."""
    first, last = ([compound.split()[end] for compound in items["compound"]] for end in (0, -1))
    scores = {f"{name}: the two words": cosines(embed(first), embed(last)) for name, embed in peers.items()}
    if embed := peers.get(MINILM):
        parts = unit(embed(first) + embed(last))
        scores[f"{MINILM}: the compound and its words"] = cosines(embed(items["compound"]), parts)
    rows = [(name, *rho(own, np.array(items["rating"])).figures()) for name, own in scores.items()]
    return ndsm.Report(("cosine", *figure_columns("rho")), rows)


def priming(items: ndsm.Report, peers: dict[str, Embed]) -> ndsm.Report:
    scores = {name: cosines(embed(items["prime"]), embed(items["target"])) for name, embed in peers.items()}
    effects = [column for column in items.columns if "priming" in column.lower()]
    rows = [
        (effect, name, *rho(own, np.array(items[effect])).figures())
        for effect in effects
        for name, own in scores.items()
    ]
    return ndsm.Report(("effect", "vectors", *figure_columns("rho")), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("datasets", type=Path)
    parser.add_argument("--network")
    parser.add_argument("--skip-gram", type=Path)
    given = parser.parse_args()
    with ndsm.open(given.network) as net:
        peers: dict[str, Embed] = {}
        if "encoder" in net.graph.layers:
            peers[MINILM] = partial(text_vectors, net.graph)
        if given.skip_gram:
            peers[GENSIM] = by_gensim(net, given.skip_gram)
        for name, beside in (("fluency", fluency), ("compounds", compounds), ("priming", priming)):
            result = net.evaluate(name, given.datasets / name)
            assert result.items
            print(f"{result}\n\n{beside(result.items, peers)}\n")


if __name__ == "__main__":
    main()
