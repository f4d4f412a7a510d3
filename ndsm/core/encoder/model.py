"""A sentence encoder on ONNX Runtime."""

import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple, cast

import numpy as np

from ndsm.core.encoder.files import (
    ENGLISH,
    describe_model,
    find_model,
    find_quantised,
    onnx_file,
)
from ndsm.core.encoder.hub import TOKENIZER_FILE
from ndsm.core.encoder.session import Session
from ndsm.core.encoder.settings import POOLINGS, Settings, read_settings
from ndsm.core.encoder.tokenizer import Tokenizer
from ndsm.core.measures.nearest import to_unit, unit
from ndsm.core.store.manifest import Source
from ndsm.core.threads import blocks, in_threads

DEFAULT_MODEL: str = ENGLISH["name"]
TOKENS_PER_BATCH = 256
MIN_QUANTISED_TOKENS = 9
"""From this length on, the quantised model on one window is faster than the full one on a batch."""


class _Window(NamedTuple):
    """One input to the model, with the index of the text that it is part of."""

    text: int
    ids: list[int]


class Encoder:
    """A model from a folder, from its name on Hugging Face, or from a network's record of it (`source`)."""

    def __init__(self, model: str | os.PathLike | Source = DEFAULT_MODEL) -> None:
        self.folder, self.source = (
            describe_model(model) if isinstance(model, str | os.PathLike) else (find_model(model), model)
        )
        self.name = self.source["name"]
        self._sessions: dict[bool, Session] = {}
        self._lock = threading.Lock()
        if isinstance(model, dict):
            self.settings = Settings(**model.get("settings", {}))
        else:
            self.settings = read_settings(self.folder, self._session().outputs)
        self.source = {**self.source, "settings": asdict(self.settings)}
        self.tokenizer = Tokenizer(self.folder / TOKENIZER_FILE, self.settings)

    def encode(self, texts: Sequence[str], advance: Callable[[int], object] = lambda _: None) -> np.ndarray:
        """A unit vector for each text. A long text is the mean of its windows, weighted by their lengths.

        No vector depends on the other texts, since a batch has no padding.
        """
        return self._encoded(texts, advance, with_states=False)[0]

    def encode_with_states(self, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray | None]:
        """The texts' vectors, and the state of each run between their spaces, which is the mean of its tokens'.

        Sentences go one by one through the quantised model, if the encoder has one. There are no states if the
        model gives only a vector for a whole text.
        """
        vectors, tokens = self._encoded(texts, lambda _: None, with_states=True)
        return vectors, self.tokenizer.run_means(texts) @ np.vstack(tokens) if tokens else None

    def _encoded(
        self, texts: Sequence[str], advance: Callable[[int], object], with_states: bool
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        windows = [
            _Window(row, ids) for row, own in enumerate(self.tokenizer.windows(texts)) for ids in own if ids
        ]
        by_length, tokens = defaultdict(list), dict[int, np.ndarray]()
        for index, window in enumerate(windows):
            by_length[len(window.ids)].append(index)
        batches = []
        for length, same in sorted(by_length.items()):
            batches += [same[block] for block in blocks(len(same), TOKENS_PER_BATCH // length)]

        def pooled(batch: list[int]) -> np.ndarray:
            inputs = [windows[index].ids for index in batch]
            length = len(inputs[0])
            if with_states and "quantised" in self.source and length >= MIN_QUANTISED_TOKENS:
                output = np.concatenate([self._run([ids], quantised=True) for ids in inputs])
            else:
                output = self._run(inputs)
            if with_states and output.ndim == 3:
                tokens.update(zip(batch, self._of_the_text(output), strict=True))
            advance(len(batch))
            return self._pool(output, length)

        results = in_threads(pooled, batches)
        sums = np.zeros((len(texts), results[0].shape[1] if results else 0), np.float32)
        for batch, vectors in zip(batches, results, strict=True):
            np.add.at(sums, [windows[index].text for index in batch], vectors)
        return to_unit(sums), [tokens[index] for index in sorted(tokens)]

    def _of_the_text(self, output: np.ndarray) -> np.ndarray:
        """Some windows' token states, without those of the prompt and the special tokens."""
        return output[:, len(self.tokenizer.opening) : output.shape[1] - len(self.tokenizer.closing)]

    def parts(self, text: str, ends: Sequence[int]) -> np.ndarray:
        """Split a text's unit vector among its spans, which stop at the offsets `ends`. The rows sum to it.

        With mean pooling, a span's part is the sum of its tokens. Otherwise it is what the vector loses without the
        span.
        """
        whole = self.encode([text])
        if not ends:
            return whole[:0]
        (windows,) = self.tokenizer.windows([text])
        outputs = [self._run([ids]) for ids in windows]
        if outputs[0].ndim == 3 and self.settings.pooling == "mean":
            tokens = np.vstack([self._of_the_text(output)[0] for output in outputs])
            # The tokenizer gives no offsets, so the tokens up to each end are counted.
            counts = [len(ids) for ids in self.tokenizer.prompted_ids([text[:end] for end in ends])]
            rows = np.array(
                [span.sum(axis=0) for span in np.split(tokens, np.maximum.accumulate(counts)[:-1])]
            )
            rows /= np.linalg.norm(sum(self._pool(output, output.shape[1]) for output in outputs))
        else:
            rows = whole - self.encode([text[:start] + text[end:] for start, end in pairwise([0, *ends])])
        return rows + (whole - rows.sum(axis=0)) / len(rows)

    def _session(self, quantised: bool = False) -> Session:
        with self._lock:
            if quantised not in self._sessions:
                path = find_quantised(self.folder, self.source) if quantised else onnx_file(self.folder)
                self._sessions[quantised] = Session(cast(Path, path), self.name)
            return self._sessions[quantised]

    def _run(self, windows: Sequence[list[int]], quantised: bool = False) -> np.ndarray:
        return self._session(quantised).run(windows, self.settings.output)

    def _pool(self, output: np.ndarray, length: int) -> np.ndarray:
        """A vector for each window, scaled in proportion to the window's length."""
        settings = self.settings
        if output.ndim == 2:
            return output * length
        if settings.prompt and not settings.pool_prompt and settings.pooling != "cls":
            output = output[:, len(self.tokenizer.opening) :]
        pooled = POOLINGS[settings.pooling](output)
        return pooled if settings.pooling == "mean" else unit(pooled) * length
