"""Joins a user's own nodes to the senses in their text, on a server that also holds the network."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ndsm_queries import query

from ndsm.core.errors import InputError, check_choice
from ndsm.core.measures.sif import sif_weight
from ndsm.core.messages import command, first_few
from ndsm.core.progress import stage
from ndsm.core.store.schema import LABELS, NAME_SHARE
from ndsm.core.store.senses import Mark
from ndsm.core.threads import blocks
from ndsm.graph.graph import Graph
from ndsm.reading.disambiguation import Disambiguated
from ndsm.reading.inventory import has_senses, ontology_senses
from ndsm.reading.mentions import untagged
from ndsm.reading.sense_table import meant_mentions, read_in_context
from ndsm.relations.chains import RARE
from ndsm.results.report import Report

NODES_PER_QUERY, RUNS_PER_BATCH, RUNS_PER_SENTENCE = 1_000, 20_000, 100
"""A run is what stands between two spaces. A longer sentence than this is read in pieces."""
COLUMNS = ("nodes", "with_text", "linked", "to_senses", "to_words")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?![a-z])|\n\s*\n")
_AFTER_LOWER_CASE = re.compile(r"\b[a-z]+,? (?=([A-Za-z]+))")
Weights = dict[int | str, float]
"""By a sense's id, or a word's name."""


def link(graph: Graph, label: str, name: str) -> Report:
    """Each node's MENTIONS edges for the property of this name are replaced in one transaction."""
    connection, elements = graph.connection, _elements(graph, label, name)

    def batches() -> Iterator[list[tuple[str, list[str]]]]:
        for block in blocks(len(elements), NODES_PER_QUERY):
            values = connection.records(
                query("their-texts"), {"elements": elements[block], "property": name}
            )[1]
            yield [(element, _sentences(value)) for element, value in values]

    reader = _Reader(graph, _names(sentence for batch in batches() for _, own in batch for sentence in own))
    counts = Counter(nodes=len(elements))
    with stage(f"Linking the {label} nodes", len(elements)) as advance:
        for batch in batches():
            rows = []
            for (element, sentences), weights in zip(
                batch, reader.weights([own for _, own in batch]), strict=True
            ):
                senses, words = (
                    [edge for edge in weights.items() if isinstance(edge[0], kind)] for kind in (int, str)
                )
                rows.append((element, senses, words))
                counts.update(
                    with_text=bool(sentences),
                    linked=bool(weights),
                    to_senses=len(senses),
                    to_words=len(words),
                )
            connection.write(query("mention"), rows=rows, property=name)
            advance(len(batch))
    unknown = [word for word, _ in reader.unknown.most_common()]
    facts = {"Linked": f"the {name} of :{label}", "Out of vocabulary": first_few(unknown)}
    return Report(COLUMNS, [tuple(counts[column] for column in COLUMNS)], facts)


def _elements(graph: Graph, label: str, name: str) -> list[str]:
    """The IDs of the nodes with a label. Some must have text in the property."""
    connection = graph.connection
    if connection.folder:
        raise InputError(
            "A network's folder holds no nodes of yours. Merge the network into your own Neo4j with "
            f"{command('export')}, and give that server's address as the network."
        )
    labels = sorted({name for (name,) in connection.records("CALL db.labels()", {})[1]} - set(LABELS))
    if not labels:
        raise InputError(f"{connection.name} holds no nodes but the network's.")
    check_choice("label", label, labels)
    nodes = "MATCH (node:`{}`)".format(
        label.replace("\\u0060", "`").replace("`", "``")
    )  # Cypher reads \u0060 as `.
    has_text = "node[key] IS :: STRING NOT NULL | LIST<STRING NOT NULL> NOT NULL"
    keys = connection.one(
        f"{nodes} UNWIND keys(node) AS key WITH key WHERE {has_text} RETURN collect(DISTINCT key)"
    )[0]
    if name not in keys:
        raise InputError(
            f"No :{label} node has text in {name!r}. The properties with text are: {first_few(sorted(keys)) or 'none'}."
        )
    return [element for (element,) in connection.records(f"{nodes} RETURN elementId(node)", {})[1]]


def _sentences(value: Any) -> list[str]:
    """Of a text, or of each text in a list."""
    texts = (text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str))
    split = (sentence.split() for text in texts for sentence in _SENTENCE_END.split(untagged(text)))
    return [" ".join(runs[block]) for runs in split for block in blocks(len(runs), RUNS_PER_SENTENCE)]


def _names(sentences: Iterator[str]) -> set[str]:
    """The words that these texts often capitalise within a sentence. At its start, Jack is then no tool either."""
    uses = Counter(word for sentence in sentences for word in _AFTER_LOWER_CASE.findall(sentence))
    return {
        word
        for word, count in uses.items()
        if not word.islower() and count > NAME_SHARE * (count + uses[word.lower()])
    }


class _Reader:
    """Weighs what texts mention, and counts the words that the network lacks."""

    def __init__(self, graph: Graph, names: set[str]) -> None:
        self.graph, self.names, self.unknown = graph, names, Counter[str]()

    def weights(self, texts: list[list[str]]) -> list[Weights]:
        """For each list of sentences. A weight is a share of the text, by SIF, times the probability of the sense."""
        weights: list[Weights] = [{} for _ in texts]
        totals = [0.0] * len(texts)
        for owners, sentences in _batches(texts):
            read = (
                read_in_context(self.graph, sentences, every_word=False) if has_senses(self.graph) else None
            )
            for index, (owner, sentence) in enumerate(zip(owners, sentences, strict=True)):
                for weight, meanings in self._senses(read, index) if read else self._words(sentence):
                    totals[owner] += weight
                    for meaning, probability in meanings:
                        weights[owner][meaning] = weights[owner].get(meaning, 0) + weight * probability
        return [
            {meaning: weight / total for meaning, weight in own.items()}
            for own, total in zip(weights, totals, strict=True)
        ]

    def _words(self, text: str) -> Iterator[tuple[float, list[tuple[int | str, float]]]]:
        lexicon = self.graph.lexicon
        for token in lexicon.read(text).tokens:
            if token.word and not token.stop:
                yield float(sif_weight(lexicon.frequency[token.id])), [(token.word, 1)]
            elif not token.stop:
                self.unknown[token.text] += 1

    def _senses(
        self, texts: Disambiguated, index: int
    ) -> Iterator[tuple[float, list[tuple[int | str, float]]]]:
        """A word takes its likeliest sense, and any concept that is not far less likely. A name takes none."""
        concepts, own = ontology_senses(self.graph), texts.texts[index]
        is_title = not any(word.text.islower() for word in own.words)
        for number, mention, doubt in meant_mentions(texts, index):
            if doubt and number >= len(texts.words):
                continue
            (sense, best), *others = texts.ranked(number)
            is_proper = texts.inventory.index.marks[sense] & Mark.PROPER.value
            has_capital = mention.candidates.capitalised[mention.candidates.senses == sense].any()
            is_name = texts.may_be_name(number, sense) and (is_proper or not is_title)
            is_name = is_name or (mention.text in self.names and not has_capital)
            if is_name and sense not in concepts:
                yield from self._words(mention.text)
            else:
                weight = sum(word.weight for word in own.words if mention.holds(word)) or mention.weight
                yield (
                    weight,
                    [
                        (sense, best),
                        *(item for item in others if item[0] in concepts and item[1] >= RARE * best),
                    ],
                )
        for word in own.lacking:
            yield from self._words(word)


def _batches(texts: list[list[str]]) -> Iterator[tuple[list[int], list[str]]]:
    """The sentences, with the index of each one's text, in batches of a bounded size."""
    owners, sentences, runs = [], [], 0
    for owner, own in enumerate(texts):
        for sentence in own:
            owners.append(owner)
            sentences.append(sentence)
            if (runs := runs + 1 + sentence.count(" ")) >= RUNS_PER_BATCH:
                yield owners, sentences
                owners, sentences, runs = [], [], 0
    if sentences:
        yield owners, sentences
