"""Reads the text of a user's nodes and writes their MENTIONS edges, on a server that also holds the network."""

from collections import Counter
from collections.abc import Iterator

from ndsm_queries import query

from ndsm.apps.linking.weights import Meanings, Weigher, names_in, sentences_of
from ndsm.core.errors import InputError, check_choice
from ndsm.core.messages import command, first_few
from ndsm.core.progress import stage
from ndsm.core.store.schema import LABELS
from ndsm.core.threads import blocks
from ndsm.graph.connection import Connection
from ndsm.graph.graph import Graph
from ndsm.results.report import Report

NODES_PER_TRANSACTION = 1_000
COLUMNS = ("nodes", "with_text", "linked", "to_senses", "to_words")
TEXT_KEYS = """
UNWIND keys(node) AS key WITH key WHERE node[key] IS :: STRING NOT NULL | LIST<STRING NOT NULL> NOT NULL
RETURN collect(DISTINCT key)
"""


def link(graph: Graph, label: str, key: str) -> Report:
    """Each node's edges for the property `key` are replaced in one transaction."""
    connection, elements = graph.connection, _elements(graph.connection, label, key)

    def batches() -> Iterator[dict[str, list[str]]]:
        for block in blocks(len(elements), NODES_PER_TRANSACTION):
            _, rows = connection.records(query("their-texts"), {"elements": elements[block], "property": key})
            yield {element: sentences_of(value) for element, value in rows}

    names = names_in(sentence for batch in batches() for own in batch.values() for sentence in own)
    weigher, counts = Weigher(graph, names), Counter(nodes=len(elements))
    with stage(f"Linking the {label} nodes", len(elements)) as advance:
        for batch in batches():
            weights = weigher.weights(list(batch.values()))
            senses, words = ([_of_kind(own, kind) for own in weights] for kind in (int, str))
            connection.write(
                query("mention"), rows=list(zip(batch, senses, words, strict=True)), property=key
            )
            counts.update(with_text=sum(map(bool, batch.values())), linked=sum(map(bool, weights)))
            counts.update(to_senses=sum(map(len, senses)), to_words=sum(map(len, words)))
            advance(len(batch))
    unknown = first_few([word for word, _ in weigher.unknown.most_common()])
    facts = {"Linked": f"the {key} of :{label}", "Out of vocabulary": unknown}
    return Report(COLUMNS, [tuple(counts[column] for column in COLUMNS)], facts)


def _of_kind(weights: Meanings, kind: type) -> list[tuple[int | str, float]]:
    return [(meaning, weight) for meaning, weight in weights.items() if isinstance(meaning, kind)]


def _elements(connection: Connection, label: str, key: str) -> list[str]:
    """The IDs of the nodes with a label. Some must have text in the property."""
    if connection.folder:
        raise InputError(
            "A network's folder holds no nodes of yours. Merge the network into your own Neo4j with "
            f"{command('export')}, and give that server's address as the network."
        )
    labels = sorted({name for (name,) in connection.records("CALL db.labels()", {})[1]} - set(LABELS))
    if not labels:
        raise InputError(f"{connection.name} holds no nodes but the network's.")
    check_choice("label", label, labels)
    escaped = label.replace("\\u0060", "`").replace("`", "``")  # Cypher reads \u0060 as a backtick too.
    nodes = f"MATCH (node:`{escaped}`)"
    if key not in (keys := connection.one(nodes + TEXT_KEYS)[0]):
        others = first_few(sorted(keys)) or "none"
        raise InputError(f"No :{label} node has text in {key!r}. The properties with text are: {others}.")
    return [element for (element,) in connection.records(f"{nodes} RETURN elementId(node)", {})[1]]
