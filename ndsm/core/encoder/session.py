"""One ONNX file, ready to run on token ids."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

import numpy as np

from ndsm.core.errors import InputError

INPUTS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "input_ids": np.asarray,
    "attention_mask": np.ones_like,
    "token_type_ids": np.zeros_like,
    "position_ids": lambda ids: np.indices(ids.shape)[1],
}
TYPES: dict[str, type] = {"tensor(int32)": np.int32, "tensor(float)": np.float32, "tensor(bool)": np.bool_}
NO_TELEMETRY = "ORT_DISABLE_TELEMETRY"


@cache
def runtime_without_telemetry() -> ModuleType:
    """ONNX Runtime reports to Microsoft and stores a device ID, unless a variable is set while it loads.

    `putenv` leaves `os.environ` as it is, and the variable is taken away again.
    """
    os.putenv(NO_TELEMETRY, "1")
    try:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # For a runtime that the caller had already loaded.
        return onnxruntime
    finally:
        os.unsetenv(NO_TELEMETRY)
        if NO_TELEMETRY in os.environ:
            os.putenv(NO_TELEMETRY, os.environ[NO_TELEMETRY])


class Session:
    """An ONNX model that runs on one thread. Giving each core its own texts is faster than splitting a text."""

    def __init__(self, path: Path, name: str) -> None:
        onnxruntime, self._name = runtime_without_telemetry(), name
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise InputError(f"The encoder {name} cannot be loaded: {error}") from error
        self._inputs = {node.name: TYPES.get(node.type, np.int64) for node in self._session.get_inputs()}
        if unknown := [node for node in self._inputs if node not in INPUTS]:
            raise InputError(
                f"{name} is not a sentence encoder: it takes {unknown[0]}. One takes only {', '.join(INPUTS)}."
            )
        self.outputs = [output.name for output in self._session.get_outputs()]

    def run(self, windows: Sequence[list[int]], output: str | None) -> np.ndarray:
        """The named output, or the first, for some windows of one length."""
        ids = np.array(windows, np.int64)
        inputs: dict[str, np.ndarray] = {
            name: INPUTS[name](ids).astype(kind) for name, kind in self._inputs.items()
        }
        try:
            return self._session.run([output or self.outputs[0]], inputs)[0].astype(np.float32, copy=False)
        except Exception as error:
            raise InputError(f"The encoder {self._name} failed on {ids.shape[1]} tokens: {error}") from error
