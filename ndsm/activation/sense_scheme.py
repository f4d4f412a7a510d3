"""What the query of the `senses` scheme starts from: the senses that a text's words and phrases have there."""

from collections.abc import Sequence
from typing import Any

from ndsm.graph.graph import Graph
from ndsm.reading.disambiguation import disambiguate
from ndsm.reading.mentions import untagged


def weighed_senses(graph: Graph, texts: Sequence[str]) -> list[list[dict[str, Any]]]:
    """Each text's words and phrases, as queries/senses.cypher takes them. A text with no answer has none."""
    read = disambiguate(graph, texts)
    return [
        [
            {
                "weight": mention.weight,
                "names": [untagged(mention.text).lower(), untagged(mention.lemma)],
                "idiom": bool(number == read.entries[row]),
                "senses": read.ranked(number),
                "tagged": 0 in mention.pos_weights,
            }
            for number, mention in read.mentions(row)
            if read.answered[row]
        ]
        for row in range(len(texts))
    ]
