"""Prints the weights of the evidence for a sense, which are `WITH_STATES`: uv run scripts/fit_senses.py DATASETS/wsd

They are a conditional logit's, on the starter. Each document's accuracy is under weights fitted on the others.
"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

import ndsm
from ndsm.evaluation.senses import mention_numbers, read_tagged
from ndsm.graph.encoder import encoder_of
from ndsm.reading.disambiguation import Evidence, weigh_senses
from ndsm.reading.sense_table import read_in_context


def main(folder: str) -> None:
    files = sorted(Path(folder).glob("*.data.xml"))
    tagged = [(file.name, sentence) for file in files for sentence in read_tagged(file)]
    sentences = [sentence for _, sentence in tagged]
    instances = [(name + own.id.split(".")[0], own) for name, each in tagged for own in each.instances]
    with ndsm.open() as net:
        texts = read_in_context(net.graph, [sentence.text for sentence in sentences])
        _, states = encoder_of(net.graph).encode_with_states([sentence.text for sentence in sentences])
        numbers = mention_numbers(texts, sentences)
        found = [own for own, number in zip(instances, numbers, strict=True) if number is not None]
        rows = [number for number in numbers if number is not None]
        # Under a weight of 1 for one kind of evidence alone, a log probability is that evidence, less a constant.
        alone = [weigh_senses(net.graph, texts.texts, states, Evidence(*weights)) for weights in np.eye(4)]
        cells = texts.probabilities[rows]
        evidence = np.log([np.maximum(each.probabilities[rows].data, 1e-30) for each in alone]).T
        senses = texts.inventory.described(texts.senses[cells.indices].tolist())
    owners, starts = np.repeat(np.arange(len(rows)), np.diff(cells.indptr)), cells.indptr[:-1]
    right = np.array(
        [not found[at][1].keys.isdisjoint(own.keys) for at, own in zip(owners, senses, strict=True)]
    )
    documents = np.array([document for document, _ in found])

    def fitted(used: np.ndarray) -> np.ndarray:
        def loss(weights: np.ndarray) -> float:
            odds = np.exp(evidence @ weights)
            chosen, total = (np.add.reduceat(each, starts) for each in (odds * right, odds))
            return -np.log(chosen / total, where=used & (chosen > 0), out=np.zeros(len(rows))).sum()

        return minimize(loss, np.ones(4), bounds=[(0.1, 30)] * 4).x

    hits = 0
    for document in np.unique(documents):
        best = np.lexsort((-evidence @ fitted(documents != document), owners))[starts]
        hits += right[best][documents == document].sum()
    print(Evidence(*fitted(documents != "").round(2).tolist()), f"accuracy {hits / len(instances):.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
