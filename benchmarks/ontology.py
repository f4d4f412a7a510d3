"""Counts how often a network that was built with an ontology tells what that ontology says.

uv run benchmarks/ontology.py NETWORK ONTOLOGY
"""

import random
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import ndsm
from ndsm.core.io.ontologies.concepts import read_ontology

SAMPLE = 500


def pairs_of(path: Path) -> dict[str, list[tuple[str, str]]]:
    """Pairs of names, by what the ontology says of them."""
    concepts = read_ontology(path, language="en").concepts
    pairs: dict[str, list[tuple[str, str]]] = defaultdict(list)
    children: dict[str, list[str]] = defaultdict(list)
    for concept in concepts.values():
        pairs["synonyms"] += [(concept.label, synonym) for synonym in concept.synonyms]
        for link, other in concept.links:
            if other in concepts:
                pairs[link if link in ("broader", "part of") else "other links"].append(
                    (concept.label, concepts[other].label)
                )
                children[other] += [concept.label] * (link == "broader")
    pairs["sisters"] = [pair for labels in children.values() for pair in pairwise(labels)]
    labels = [concept.label for concept in concepts.values()]
    pairs["random"] = list(zip(labels, random.Random(0).sample(labels, len(labels)), strict=True))
    return {kind: random.Random(0).sample(own, min(SAMPLE, len(own))) for kind, own in pairs.items() if own}


def shares(answers: list[str]) -> str:
    return ", ".join(
        f"{answer} {count / len(answers):.0%}" for answer, count in Counter(answers).most_common(3)
    )


def main(network: str, ontology: str) -> None:
    with ndsm.open(network) as net:
        for kind, pairs in pairs_of(Path(ontology)).items():
            related, scored = net.relate_pairs(pairs), net.score(pairs)
            print(f"{kind}, {len(pairs)} pairs, with a median score of {scored.score.median():.2f}")
            print("  relate:", shares(related.relation.fillna("no answer").tolist()))
            print("  compare:", shares(scored.relation.fillna("no answer").tolist()))


if __name__ == "__main__":
    main(*sys.argv[1:])
