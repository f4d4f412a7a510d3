"""A sentence encoder on ONNX Runtime."""

import ctypes
import os
from collections.abc import Callable, Sequence
from dataclasses import asdict
from itertools import groupby, pairwise
from pathlib import Path
from typing import cast
from weakref import WeakSet

import numpy as np

from ndsm_loader.encoder.files import ENGLISH, describe_model, find_model, onnx_file, shown_name
from ndsm_loader.encoder.hub import TOKENIZER_FILE
from ndsm_loader.encoder.settings import POOLINGS, Settings, read_settings
from ndsm_loader.encoder.tokenizer import Tokenizer
from ndsm_loader.errors import InputError
from ndsm_loader.measures.nearest import unit
from ndsm_loader.store.manifest import Source

DEFAULT_MODEL: str = ENGLISH["name"]
BATCH_TOKENS = 512
INPUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "input_ids": np.asarray,
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
    "position_ids": lambda ids: np.indices(ids.shape)[1],
}
TYPES: dict[str, type] = {"tensor(int32)": np.int32, "tensor(float)": np.float32, "tensor(bool)": np.bool_}

_sessions: WeakSet[object] = WeakSet()


def _keep_inherited_sessions() -> None:
    """A forked process can run a session, but freeing it would wait for ever on threads that were not copied."""
    for session in _sessions:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(session))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_keep_inherited_sessions)


class Encoder:
    """A model from a folder, from its name on Hugging Face, or from a network's record of it (`source`)."""

    def __init__(self, model: str | os.PathLike | Source = DEFAULT_MODEL) -> None:
        import onnxruntime

        stored = isinstance(model, dict)
        folder, source = (
            describe_model(model) if isinstance(model, str | os.PathLike) else (find_model(model), model)
        )
        self.name = shown_name(source)
        self.onnx = cast(Path, onnx_file(folder))
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(self.onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise InputError(f"The encoder {self.name} cannot be loaded: {error}") from error
        _sessions.add(self._session)
        self._inputs = {given.name: TYPES.get(given.type, np.int64) for given in self._session.get_inputs()}
        if unknown := [name for name in self._inputs if name not in INPUTS]:
            raise InputError(
                f"{self.name} is not a sentence encoder: it takes {unknown[0]}. One takes only {', '.join(INPUTS)}."
            )
        outputs = [output.name for output in self._session.get_outputs()]
        self.settings = Settings(**source.get("settings", {})) if stored else read_settings(folder, outputs)
        self._output = self.settings.output or outputs[0]
        self.source = {**source, "settings": asdict(self.settings)}
        self.tokenizer = Tokenizer(folder / TOKENIZER_FILE, self.settings)

    def encode(self, texts: Sequence[str], advance: Callable[[int], object] = lambda _: None) -> np.ndarray:
        """A unit vector for each text. A long text's windows count by their lengths.

        Only windows of one length share a batch. With no padding, a vector does not depend on its batch.
        """
        windows = [(row, ids) for row, own in enumerate(self.tokenizer.windows(texts)) for ids in own]
        windows.sort(key=lambda window: len(window[1]))
        sums = np.zeros((len(texts), 0), np.float32)
        for length, group in groupby(windows, key=lambda window: len(window[1])):
            if not length:  # An empty text, and a model with no special tokens.
                continue
            same = list(group)
            step = max(1, BATCH_TOKENS // length)
            for start in range(0, len(same), step):
                rows, ids = zip(*same[start : start + step], strict=True)
                vectors = self._pool(self._run(ids), length)
                if not sums.size:
                    sums = np.zeros((len(texts), vectors.shape[1]), np.float32)
                np.add.at(sums, list(rows), vectors)
                advance(len(rows))
        lengths = np.linalg.norm(sums, axis=1, keepdims=True)
        return sums / np.where(lengths > 0, lengths, 1)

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

    def _run(self, windows: Sequence[list[int]]) -> np.ndarray:
        ids = np.array(windows, np.int64)
        given: dict[str, np.ndarray] = {
            name: INPUTS[name](ids).astype(kind) for name, kind in self._inputs.items()
        }
        try:
            return self._session.run([self._output], given)[0].astype(np.float32, copy=False)
        except Exception as error:
            raise InputError(f"The encoder {self.name} failed on {ids.shape[1]} tokens: {error}") from error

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
