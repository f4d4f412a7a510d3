"""One word's antonyms, hypernyms, hyponyms, parts and wholes."""

from collections.abc import Iterator

from ndsm_queries import query

from ndsm.core.store.senses import Mark
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import has_senses
from ndsm.reading.mentions import Mention, read
from ndsm.reading.offensive import hidden_words, is_offensive
from ndsm.reading.spelling import known_word
from ndsm.reading.usual_senses import MIN_USUAL, SenseWeights, sense_weights, sole_mention
from ndsm.relations.chains import UP, reach
from ndsm.relations.classifier import choose_classifier
from ndsm.relations.pairs import WordPairs, need_evidence
from ndsm.relations.relating import verdicts
from ndsm.relations.walks import Leg, Route, sense_graph
from ndsm.results.hidden import hidden_note
from ndsm.results.report import Report

COLUMNS = ("relation", "word", "probability", "source", "sense")
WHOLES, PARTS = "PART_OF> MEMBER_OF> SUBSTANCE_OF>", "PART_OF< MEMBER_OF< SUBSTANCE_OF<"
ROUTES: dict[str, Route] = {
    "antonym": (Leg("ANTONYM>"),),
    "hypernym": (Leg(UP, 1, 8),),
    "hyponym": (Leg("HYPERNYM< INSTANCE_OF<"),),
    "meronym": (Leg(PARTS),),
    "holonym": (Leg(WHOLES),),
}
MIN_PROBABILITY, WORDS_PER_SENSE = 0.6, 2
Row = tuple[str, str, float, str, str]


def relations_of(graph: Graph, word: str, show_offensive: bool = False) -> Report:
    """A word's stored edges, and the words that its usual senses are linked to."""
    need_evidence(graph)
    mention = sole_mention(graph, word) if has_senses(graph) else None
    name = mention.written(graph.lexicon) if mention else known_word(graph, word)
    built, added = graph.connection.one(query("relations"), word=_stored_name(graph, word, mention))
    slurs: set[str] = set()
    if mention:
        rows, slurs = _with_senses(graph, word, mention, {(relation, other) for relation, other, _ in built})
    else:
        rows = [(relation, other, weight, "corpus", "") for relation, other, weight in built]
    rows += [(relation, other, weight, "added", "") for relation, other, weight in added]
    slurs |= {row[1] for row in rows if is_offensive(graph.lexicon, row[1])}
    hidden = hidden_words(graph.lexicon, [read(graph, word)], show_offensive, slurs)
    shown = [row for row in rows if row[1] not in hidden]
    return Report(COLUMNS, shown, {"Word": name, "Hidden": hidden_note(len(rows) - len(shown))})


def _stored_name(graph: Graph, word: str, mention: Mention | None) -> str:
    """Empty for a word that has no node of its own."""
    if mention is None:
        return known_word(graph, word)
    reading = graph.lexicon.read(mention.text)
    whole = (
        len(reading.content) == 1
        and not reading.unknown
        and (" " in mention.text) == (" " in reading.words[0])
    )
    return reading.words[0] if whole else ""


def _linked(graph: Graph, weights: SenseWeights) -> Iterator[tuple[str, int, int]]:
    """Each relation, with a sense of the word and the sense that it leads to, from the strongest link down."""
    for relation, route in ROUTES.items():
        (reached,) = reach(sense_graph(graph), [weights], route)
        for end, chain in sorted(reached.items(), key=lambda item: (-item[1].weight, len(item[1].path))):
            yield relation, chain.path[0], end


def _words_for(graph: Graph, sense: int, words: tuple[str, ...]) -> list[str]:
    """A sense's first words, of those that usually mean it. The network's own words come first.

    A sense that is no word's usual one goes by its first word.
    """
    usual = [
        word
        for word in words
        if (mention := sole_mention(graph, word)) and sense_weights(graph, mention).get(sense, 0) >= MIN_USUAL
    ]
    known = [word for word in usual if word in graph.lexicon.ids]
    return known[:WORDS_PER_SENSE] or (usual or list(words))[:1]


def _with_senses(
    graph: Graph, word: str, mention: Mention, stored: set[tuple[str, str]]
) -> tuple[list[Row], set[str]]:
    """The rows that the classifier bears out, so that each agrees with `relate`; and the slurs among them."""
    inventory = sense_graph(graph).inventory
    weights = {sense: ratio for sense, ratio in sense_weights(graph, mention).items() if ratio >= MIN_USUAL}
    linked = [
        link for link in _linked(graph, weights) if not inventory.index.marks[link[2]] & Mark.ENGLISH.value
    ]
    ids = [*weights, *(end for _, _, end in linked)]
    senses = dict(zip(ids, inventory.described(ids), strict=True))
    offered, slurs = dict[tuple[str, str], str](), set[str]()
    for relation, start, end in linked:
        for other in _words_for(graph, end, senses[end].words):
            offered.setdefault((relation, other), senses[start].name)
            if inventory.index.marks[end] & Mark.OFFENSIVE.value:
                slurs.add(other)
    listed = {(relation, other.lower()) for relation, other in offered}
    offered |= {edge: "" for edge in sorted(stored) if (edge[0], edge[1].lower()) not in listed}
    if not offered:
        return [], slurs
    pairs = WordPairs.read(graph, [word] * len(offered), [other for _, other in offered])
    classifier = choose_classifier(graph)
    judged = verdicts(pairs, classifier, pairs.probabilities(classifier))
    rows = [
        (relation, other, round(verdict.probability, 3), verdict.source, sense)
        for ((relation, other), sense), verdict in zip(offered.items(), judged, strict=True)
        if verdict.relation == relation and verdict.probability >= MIN_PROBABILITY
    ]
    return sorted(rows, key=lambda row: list(ROUTES).index(row[0])), slurs
