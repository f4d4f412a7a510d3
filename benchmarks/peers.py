"""What the benchmarks set ndsm beside: stock MiniLM, and gensim, trained on the very words that ndsm reads."""

import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from gensim.models import KeyedVectors, Word2Vec

from ndsm import Network
from ndsm.core.encoder.files import onnx_file
from ndsm.core.encoder.model import Encoder
from ndsm.core.encoder.session import runtime_without_telemetry
from ndsm.core.measures.nearest import unit
from ndsm.core.store.manifest import Manifest
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.passes import read_corpus
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.workers import start_workers


class StockMiniLM:
    """`model.onnx` under ONNX Runtime's defaults, in padded batches of like length. Loading it is not timed."""

    BATCH = 64

    def __init__(self) -> None:
        encoder = Encoder()
        self._tokenizer = encoder.tokenizer
        self._session = runtime_without_telemetry().InferenceSession(onnx_file(encoder.folder))

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """Unit vectors. A text is cut at 256 tokens, as sentence-transformers cuts it."""
        rows = [windows[0] for windows in self._tokenizer.windows(texts)]
        order, vectors = np.argsort(list(map(len, rows))), np.empty((len(rows), 384), np.float32)
        for batch in np.split(order, range(self.BATCH, len(rows), self.BATCH)):
            ids = np.array([rows[row] + [0] * (len(rows[batch[-1]]) - len(rows[row])) for row in batch])
            given = {"input_ids": ids, "attention_mask": np.sign(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = unit(np.einsum("btd,bt->bd", self._session.run(None, given)[0], ids > 0))
        return vectors

    def score(self, pairs: Sequence[tuple[str, str]]) -> np.ndarray:
        """Each distinct text is encoded once."""
        texts, places = np.unique(np.array(pairs, object), return_inverse=True)
        return np.vecdot(*self.encode(texts.tolist())[places.T])


def write_tokens(corpus: Path | list[Path], target: Path) -> None:
    """The corpus in a default network's vocabulary, a sentence a line, for gensim's `corpus_file`."""
    with (
        tempfile.TemporaryDirectory() as scratch,
        start_workers(None, None) as workers,
        target.open("wb") as file,
    ):
        text = read_corpus(Corpus(Recipe(corpus=corpus)), workers, Path(scratch), Manifest("", {}, {}))
        names = pl.Series(text.lexicon.names)
        for stream in text.streams:
            words, sentences = stream.where(stream.words >= 0)
            table = pl.DataFrame({"sentence": sentences, "word": names.gather(words)})
            lines = table.group_by("sentence", maintain_order=True).agg(pl.col("word").str.join(" "))
            lines.select("word").write_csv(file, include_header=False, quote_style="never")


def train(tokens: Path, skip_gram: bool) -> KeyedVectors:
    """Word2Vec with 300 dimensions on every core, and gensim's defaults otherwise."""
    return Word2Vec(
        corpus_file=str(tokens), vector_size=300, min_count=1, sg=int(skip_gram), workers=os.cpu_count()
    ).wv


def same_vectors(net: Network, layer: str | None = None) -> KeyedVectors:
    """A layer's own vectors, in gensim."""
    chosen, words = net.graph.vector_layer(layer), net.words
    present = np.flatnonzero(chosen.present)
    vectors = chosen.vectors(present)
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors([words[word] for word in present], vectors)
    keyed.fill_norms()
    return keyed
