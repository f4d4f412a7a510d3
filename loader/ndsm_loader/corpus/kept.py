"""The corpus that a network holds, as the shards from which it was built."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from ndsm.core.store.schema import Key
from ndsm.core.store.text import unpack_json
from ndsm.graph.graph import Graph
from ndsm.graph.text import stored_text
from ndsm_loader.corpus.places import Places
from ndsm_loader.corpus.shards import Shard, finished_shard
from ndsm_loader.documents.passages import grouped

BYTES_PER_TOKEN = 8
"""A shard's size is given in bytes of text. A token and its space take somewhat fewer than this."""


def annotated_key(number: int) -> str:
    return f"{Key.SOURCES}.shard{number}"


@dataclass(frozen=True)
class KeptCorpus:
    """Plain text is read back from the sentences that concordances use. An annotated corpus is kept as its shards."""

    graph: Graph

    @property
    def hashes(self) -> set[str]:
        return {source["sha256"] for source in self.graph.manifest["sources"] if source["kind"] == "corpus"}

    @property
    def tagger(self) -> str | None:
        return self.graph.manifest["settings"].get("tagger")

    @property
    def is_annotated(self) -> bool:
        return self.graph.records.has(annotated_key(0))

    @property
    def is_treebank(self) -> bool:
        return self.is_annotated and not self.tagger

    @property
    def given_parts(self) -> Counter[tuple[str, tuple[str, ...]]]:
        counted = (
            unpack_json(self.graph.records.arrays(annotated_key(0))["given_parts"])
            if self.is_annotated
            else ()
        )
        return Counter({(token, tuple(words)): count for (token, words), count in counted})

    def shards(self, places: Places, size: float) -> Iterator[Shard]:
        """Yield the shards, and enter their lines in `places`."""
        text, records = stored_text(self.graph), self.graph.records
        places.sources = {name: number for number, name in enumerate(unpack_json(text.index.sources))}
        if self.is_annotated:
            for key in map(annotated_key, range(len(self.graph.manifest["blobs"]))):
                if records.has(key):
                    arrays = records.arrays(key)
                    places.add_lines(arrays["places"])
                    yield Shard.from_arrays(arrays)
            return
        forms = pl.Series("form", text.forms())
        for rows in grouped(text.rows(), size / BYTES_PER_TOKEN, lambda row: len(row.tokens)):
            starts = np.cumsum([0, *(len(row.tokens) for row in rows[:-1])])
            lines = np.concatenate([row.lines[:, 0] + start for row, start in zip(rows, starts, strict=True)])
            tokens, flags, located = map(np.concatenate, zip(*rows, strict=True))
            places.add_lines(located[:, 1:])
            is_used = np.bincount(tokens, minlength=len(forms)) > 0
            numbers = np.cumsum(is_used, dtype=np.int32) - 1
            yield finished_shard(
                forms.filter(is_used).to_frame(), numbers[tokens], flags, lines.astype(np.int32)
            )
