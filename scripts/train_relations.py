"""Trains the relation classifier on WordNet pairs.

    uv run scripts/train_relations.py NETWORK --ship
    uv run scripts/train_relations.py NETWORK --without BLESS.txt --out FOLDER

NETWORK is built from a large corpus with --encoder. With --without, no word of that set is trained on.
"""

import argparse
from pathlib import Path

import ndsm
from ndsm.evaluation.labelled import read_labelled
from ndsm.relations.classifier import SHIPPED, Classifier, corpus_model
from ndsm.relations.pairs import WordPairs
from wordnet_pairs import wordnet_pairs


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("network")
    parser.add_argument(
        "--without", type=Path, nargs="+", default=[], help="A model is written for each set."
    )
    parser.add_argument("--out", type=Path, default=Path(), help="The folder for the held-out models.")
    parser.add_argument("--ship", action="store_true", help="Write the two models that ndsm ships.")
    given = parser.parse_args()
    with ndsm.open(given.network) as net:
        labelled = wordnet_pairs(net)
        pairs = WordPairs.read(
            net.graph, [pair.first for pair in labelled], [pair.second for pair in labelled]
        )
        found = {name: values[pairs.in_corpus] for name, values in pairs.corpus_features.items()}
        labelled = [pair for pair, usable in zip(labelled, pairs.in_corpus, strict=True) if usable]

        def write(path: Path, encoder: bool, without: set[str]) -> None:
            kept = [row for row, pair in enumerate(labelled) if without.isdisjoint(pair[:2])]
            own = {name: values[kept] for name, values in found.items() if encoder or "encoder" not in name}
            comment = f"Trained on {len(kept):,} pairs from WordNet 3.0 by scripts/train_relations.py."
            Classifier.fit(own, [labelled[row].relation for row in kept]).save(path, comment)
            print(path, comment)

        for path in given.without:
            texts = {text for pair in read_labelled(path) for text in pair[:2]}
            words = texts | {word for text in texts for word in net.read(text).words}
            write(given.out / f"without-{path.stem}.toml", "encoder" in net.graph.layers, words)
        for encoder in (False, True) if given.ship else ():
            write(SHIPPED / corpus_model(encoder), encoder, set())


if __name__ == "__main__":
    main()
