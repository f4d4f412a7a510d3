"""A sentence encoder on ONNX Runtime."""

import os
import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import groupby, pairwise
from pathlib import Path
from typing import cast

import numpy as np

from ndsm_loader.encoder.files import (
    ENGLISH,
    describe_model,
    find_model,
    find_quantised,
    onnx_file,
    shown_name,
)
from ndsm_loader.encoder.hub import TOKENIZER_FILE
from ndsm_loader.encoder.session import Session
from ndsm_loader.encoder.settings import POOLINGS, Settings, read_settings
from ndsm_loader.encoder.tokenizer import Tokenizer
from ndsm_loader.measures.nearest import to_unit, unit
from ndsm_loader.store.manifest import Source
from ndsm_loader.threads import in_threads

DEFAULT_MODEL: str = ENGLISH["name"]
BATCH_TOKENS = 256
QUANTISED_TOKENS = 9
"""From this length on, the quantised model on one window is faster than the full one on a batch."""


class Encoder:
    """A model from a folder, from its name on Hugging Face, or from a network's record of it (`source`)."""

    def __init__(self, model: str | os.PathLike | Source = DEFAULT_MODEL) -> None:
        self.folder, self.source = (
            describe_model(model) if isinstance(model, str | os.PathLike) else (find_model(model), model)
        )
        self.name = shown_name(self.source)
        self._sessions: dict[bool, Session] = {}
        self._lock = threading.Lock()
        if isinstance(model, dict):
            self.settings = Settings(**model.get("settings", {}))
        else:
            self.settings = read_settings(self.folder, self._session().outputs)
        self.source = {**self.source, "settings": asdict(self.settings)}
        self.tokenizer = Tokenizer(self.folder / TOKENIZER_FILE, self.settings)

    def encode(
        self, texts: Sequence[str], advance: Callable[[int], object] = lambda _: None, quantised: bool = False
    ) -> np.ndarray:
        """A unit vector for each text. A long text's windows count by their lengths.

        With `quantised`, sentences go through the quantised model, if the encoder has one.
        No vector depends on the other texts: a batch has no padding, and the quantised model takes no batches.
        """
        windows = [(row, ids) for row, own in enumerate(self.tokenizer.windows(texts)) for ids in own if ids]
        windows.sort(key=lambda window: len(window[1]))
        least = QUANTISED_TOKENS if quantised and "quantised" in self.source else np.inf

        def pooled(batch: list[tuple[int, list[int]]]) -> np.ndarray:
            ids = [own for _, own in batch]
            length = len(ids[0])
            runs = [[own] for own in ids] if length >= least else [ids]
            output = np.concatenate([self._run(run, length >= least) for run in runs])
            advance(len(batch))
            return self._pool(output, length)

        batches = []
        for length, group in groupby(windows, key=lambda window: len(window[1])):
            same, step = list(group), max(1, BATCH_TOKENS // length)
            batches += [same[start : start + step] for start in range(0, len(same), step)]
        found = in_threads(pooled, batches)
        sums = np.zeros((len(texts), found[0].shape[1] if found else 0), np.float32)
        for batch, vectors in zip(batches, found, strict=True):
            np.add.at(sums, [row for row, _ in batch], vectors)
        return to_unit(sums)

    def parts(self, text: str, ends: Sequence[int]) -> np.ndarray:
        """A row for each stretch of a text, up to each of `ends`. The rows sum to the text's unit vector."""
        whole = self.encode([text])
        if not ends:
            return whole[:0]
        (windows,) = self.tokenizer.windows([text])
        outputs = [self._run([ids]) for ids in windows]
        if outputs[0].ndim == 3 and self.settings.pooling == "mean":
            opening, closing = len(self.tokenizer.opening), len(self.tokenizer.closing)
            tokens = np.vstack([output[0, opening : output.shape[1] - closing] for output in outputs])
            # The tokenizer gives no offsets, so the tokens up to each end are counted.
            counts = [len(ids) for ids in self.tokenizer.prompted_ids([text[:end] for end in ends])]
            rows = np.array([own.sum(axis=0) for own in np.split(tokens, np.maximum.accumulate(counts)[:-1])])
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
        """A vector for each window, in proportion to its length."""
        settings = self.settings
        if output.ndim == 2:
            return output * length
        skipped = len(self.tokenizer.opening) if settings.prompt and not settings.pool_prompt else 0
        if settings.pooling == "mean":
            return POOLINGS["mean"](output[:, skipped:])
        return (
            unit(POOLINGS[settings.pooling](output[:, 0 if settings.pooling == "cls" else skipped :]))
            * length
        )
