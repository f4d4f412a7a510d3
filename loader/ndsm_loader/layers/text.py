"""Stores a corpus's text, from which examples and concordances are read."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import polars as pl

from ndsm.core.store.schema import Key
from ndsm.core.store.text import (
    SENTENCES_PER_ROW,
    STARTS_SENTENCE,
    Citation,
    TextIndex,
    TextReader,
    TextRow,
    pack_json,
)
from ndsm_loader.corpus.kept import annotated_key
from ndsm_loader.corpus.passes import TokenisedCorpus
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import Shard
from ndsm_loader.layers.writer import StoreWriter


def store_sentences(
    writer: StoreWriter, text: TokenisedCorpus, corpus: Corpus, quotes: np.ndarray
) -> list[Citation]:
    """Store the text in rows of several sentences, with only a few shards in memory at a time.

    Returns the sentences whose numbers are `quotes`.
    """
    streams, places = text.streams, corpus.places
    keys = ["form", "written"] if "written" in text.forms else ["form"]
    table = (
        text.forms.group_by(keys).agg(pl.sum("count")).sort(-pl.col("count"), *keys).with_row_index("number")
    )
    index = TextIndex(
        np.zeros(0),
        np.frombuffer((table[keys[-1]] + "\n").str.join("").item().encode(), np.uint8),
        streams.single_words[streams.forms.search_sorted(table["form"]).to_numpy()].astype(np.int32),
        pack_json(list(places.sources)),
    )
    reader, (wanted, back) = TextReader(index), np.unique_inverse(quotes)
    first_sentences: list[int] = []
    cited: list[Citation] = []

    def located() -> Iterator[TextRow]:
        sentences = lines = 0
        for shard in map(Shard.load, streams.shards):
            count = int(np.count_nonzero(shard.flags & STARTS_SENTENCE))
            first_sentences.extend(range(sentences, sentences + count, SENTENCES_PER_ROW))
            spans = np.column_stack([shard.lines, places.of(lines + np.arange(len(shard.lines)))])
            numbers = shard.forms.join(table, keys, "left", maintain_order="left")["number"].to_numpy()
            yield (whole := TextRow(numbers[shard.tokens], shard.flags, spans))
            cited.extend(
                reader.cited(whole, wanted[len(cited) : wanted.searchsorted(sentences + count)] - sentences)
            )
            sentences += count
            lines += len(shard.lines)

    writer.records(Key.TEXT, enumerate(chain.from_iterable(text.workers.map(_packed, located()))))
    writer.arrays(Key.TEXT, **index._replace(first_sentences=np.array(first_sentences, np.int64))._asdict())
    if "lemma" in text.forms:
        _store_annotations(writer, streams.shards, corpus)
    return [cited[number] for number in back.tolist()]


def _store_annotations(writer: StoreWriter, paths: Sequence[Path], corpus: Corpus) -> None:
    """Lemmas, tags and trees cannot be worked out from the text again, so the shards are kept for an addition."""
    lines, once = 0, {"given_parts": pack_json(list(corpus.given_parts.items()))}
    for number, shard in enumerate(map(Shard.load, paths)):
        places = corpus.places.of(lines + np.arange(len(shard.lines)))
        writer.arrays(annotated_key(number), places=places, **shard.to_arrays(), **({} if number else once))
        lines += len(shard.lines)


def _packed(whole: TextRow) -> list[bytes]:
    starts = np.flatnonzero(whole.flags & STARTS_SENTENCE)[::SENTENCES_PER_ROW]
    return [row.pack() for row in _cut(whole, starts.tolist())]


def _cut(whole: TextRow, starts: list[int]) -> Iterator[TextRow]:
    """Rows that begin at these tokens, each with the lines that its tokens are on."""
    lines = whole.lines[np.diff(whole.lines[:, 0], append=len(whole.tokens)) > 0]
    firsts = lines[:, 0].copy()
    for start, end in pairwise([*starts, len(whole.tokens)]):
        spans = lines[firsts.searchsorted(start, "right") - 1 : firsts.searchsorted(end)].copy()
        spans[:, 0] = np.maximum(spans[:, 0] - start, 0)
        yield TextRow(whole.tokens[start:end], whole.flags[start:end], spans)
