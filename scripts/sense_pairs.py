"""Pairs of a network's words, labelled by the links between their usual senses, for training the classifier.

Where the links leave room for doubt, a pair gets several labels, of which one is taken to be right.
"""

import math
import random
from collections import Counter, defaultdict

from ndsm import Network
from ndsm.reading.inventory import is_listed_sense
from ndsm.reading.usual_senses import MIN_USUAL, sense_weights, sole_mention
from ndsm.relations.affixes import is_compound_of
from ndsm.relations.chains import ANCESTORS, DERIVED, NEAR, RARE, UP, Chain, label_of, leading_kind, reach
from ndsm.relations.walks import Leg, sense_graph

COMMON_WORDS, NEIGHBOURS, PER_SECOND_WORD = 12_000, 40, 15
CLOSE = 3.0
PART_CLOSENESS = {"inherited_part": 2.0, "kind_of_part": 4.0}
"""A chain that is not decisive labels a pair if its weight reaches MIN_USUAL, and the two words are this close."""
DOWN, WHOLE = "HYPERNYM< INSTANCE_OF<", "PART_OF> MEMBER_OF> SUBSTANCE_OF>"
PROPOSED = [
    ((), 900),
    ((Leg(NEAR),), 400),
    ((Leg("ANTONYM>"),), 700),
    ((Leg(NEAR), Leg("ANTONYM>"), Leg(NEAR, 0)), 250),
    ((Leg(UP),), 700),
    ((ANCESTORS,), 1100),
    ((Leg(UP), Leg(DOWN)), 900),
    ((Leg(UP, 1, 2), Leg(DOWN, 1, 2)), 500),
    ((Leg(WHOLE),), 500),
    ((Leg("PART_OF>", 1, 2), Leg(DOWN, 0, 3)), 500),
    ((Leg("PART_OF<"), Leg(UP, 1, 2)), 300),
    ((Leg(DERIVED),), 300),
]
"""The routes along which partners are looked for, and how many pairs each gives."""
RARE_SHARE, NEAR_PAIRS, DEFINING_PAIRS, RANDOM_PAIRS = 0.3, 4000, 1200, 2000
COMPOUND_PAIRS = 2000


def proposed_pairs(net: Network) -> dict[tuple[str, str], str]:
    """Each pair with how it was found: by a `link`, as a `compound`, as `near`, in a `definition`, or at `random`."""
    graph, rng, senses = net.graph, random.Random(0), sense_graph(net.graph)
    weights = {
        word: sense_weights(graph, mention)
        for word in net.words[:COMMON_WORDS]
        if word.isalpha() and word.islower() and len(word) > 2 and not graph.lexicon.normaliser.is_stop(word)
        if (mention := sole_mention(graph, word)) and mention.lemma == word
        if is_listed_sense(graph, mention.candidates.senses.min())
        and not mention.candidates.capitalised.all()
    }
    words, users, pairs = list(weights), defaultdict(list), dict[tuple[str, str], str]()
    for word, own in weights.items():
        for sense in own:
            users[sense].append(word)

    def add(found: list[tuple[str, str]], count: float, origin: str) -> None:
        rng.shuffle(found)
        uses, end = Counter[str](), len(pairs) + count
        for x, y in found:
            uses[y] += 1
            if x != y and (y, x) not in pairs and uses[y] <= PER_SECOND_WORD and len(pairs) < end:
                pairs.setdefault((x, y), origin)

    for route, count in PROPOSED:
        usual, rare, asked = (
            [],
            [],
            rng.sample(words, 700 if route[1:] and route[0].types == UP else len(words)),
        )
        for word, reached in zip(asked, reach(senses, [weights[word] for word in asked], route), strict=True):
            ends = [
                (other, chain.weight * weights[other][end])
                for end, chain in reached.items()
                for other in users[end]
            ]
            usual += [
                (word, other) for other, own in rng.sample(ends, min(len(ends), 12)) if own >= MIN_USUAL
            ]
            rare += [(word, other) for other, own in rng.sample(ends, min(len(ends), 4)) if own < RARE]
        add(usual, count, "link")
        add(rare, count * RARE_SHARE, "link")
        if route == (ANCESTORS,):  # So that being general does not pass for being the hypernym.
            add([(rng.choice(words), broad) for _, broad in usual], count / 2, "random")
    entries = senses.inventory.dictionary.ids
    compounds = [
        (word, word[start:])
        for word in net.words
        for start in range(1, len(word))
        if word.isalpha() and word[start:] in weights and is_compound_of(word, word[start:], entries)
    ]
    add(compounds, COMPOUND_PAIRS, "compound")
    for layer in graph.main_layers:
        near = net.graph.edges(layer, words, NEIGHBOURS)
        found = [
            (word, own[int(len(own) ** rng.random()) - 1].word)
            for word, own in zip(words, near, strict=True)
            if own
        ]
        add([pair for pair in found if pair[1] in weights], NEAR_PAIRS / len(graph.main_layers), "near")
    nodes = senses.nodes(sense for own in weights.values() for sense in own)
    defining = [
        (word, other)
        for word, own in weights.items()
        for other in nodes[max(own, key=own.__getitem__)].definition.split()[4:]
        if other in weights and graph.lexicon.ids[other] > 500
    ]
    add(defining, DEFINING_PAIRS, "definition")
    add([(rng.choice(words), rng.choice(words)) for _ in range(2 * RANDOM_PAIRS)], RANDOM_PAIRS, "random")
    return pairs


def labels_of(origin: str, chains: dict[str, Chain], features: dict[str, float]) -> set[str]:
    """The labels that a pair may have."""
    usual = {kind: chain for kind, chain in chains.items() if chain.weight >= MIN_USUAL}
    closeness = 2 * features["sense_closeness"]
    nouns = min(features["sense_nominal.x"], features["sense_nominal.y"]) > -0.4
    verbs = max(features["sense_verbal.x"], features["sense_verbal.y"]) > 0.6
    if kind := leading_kind(chains):
        return {label_of(kind)} | ({"synonym"} if kind.startswith("parent") and not nouns else set())
    # Unless it is an idiom, a compound is a kind of its head.
    if origin == "compound" and closeness >= CLOSE:
        return {"hypernym"}
    doubtful = {label_of(kind) for kind, chain in chains.items() if chain.support >= RARE}
    for kind in usual:
        if closeness >= PART_CLOSENESS.get(kind.partition(".")[0], math.inf):
            return {label_of(kind)}
    one_category = features["sense_same_category"] > 1.5
    kin = "sisters" in usual or ("cousins" in usual and usual["cousins"].strength > 0.5 and one_category)
    if (nouns or ("sisters" in usual and not verbs)) and kin and closeness >= CLOSE:
        return {"co-hyponym"} | doubtful - {"related"}
    if "derivation" in usual:
        return {"related"} | doubtful
    if closeness < CLOSE / 2:
        return {"unrelated"} | ({"related"} if origin == "definition" else set())
    if closeness < CLOSE:
        return {"related", "unrelated"} | doubtful if origin in ("link", "random") else {"related"} | doubtful
    unlisted = {"synonym", "co-hyponym"} if nouns else {"synonym", "antonym"}
    return {"related"} | doubtful | (unlisted if one_category and closeness >= 1.5 * CLOSE else set())
