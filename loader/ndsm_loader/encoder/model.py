"""A sentence encoder on ONNX Runtime: the mean of its token vectors."""

import json
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path

import numpy as np
import regex

from ndsm_loader.errors import InputError, ServerError
from ndsm_loader.io.files import cache_folder
from ndsm_loader.progress import stage
from ndsm_loader.text.tokens import tokenise

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
WINDOW_TOKENS = 256
BATCH_TOKENS = 512
_INVISIBLE = regex.compile(r"[\p{M}\p{Cf}\p{Cc}]+")


def model_files(model: str) -> tuple[Path, Path]:
    """The ONNX and tokenizer files of a model: a folder, or a name on Hugging Face, fetched once."""
    folder = Path(model)
    if not folder.is_dir():
        if not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", model):
            raise InputError(f"The encoder {model!r} is neither a folder nor a name such as {DEFAULT_MODEL}.")
        folder = cache_folder() / "encoders" / model
        for name in ("tokenizer.json", "onnx/model.onnx"):
            if not (folder / name).exists():
                _fetch(model, name, folder)
    onnx = next((path for path in (folder / "onnx/model.onnx", folder / "model.onnx") if path.exists()), None)
    if onnx is None or not (folder / "tokenizer.json").exists():
        raise InputError(f"The encoder's folder {folder} must hold tokenizer.json and model.onnx.")
    return onnx, folder / "tokenizer.json"


def _fetch(model: str, name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import HfHubHTTPError
    from huggingface_hub.utils import disable_progress_bars, logging

    disable_progress_bars()
    logging.set_verbosity_error()
    with stage(f"Fetching {model}/{name}, once"):
        try:
            hf_hub_download(model, name, local_dir=folder)
        except (OSError, HfHubHTTPError) as error:
            raise ServerError(
                f"Could not fetch {name} of {model} from Hugging Face. Check the connection, and that the "
                "model has an ONNX export; or give a folder as the encoder."
            ) from error


class Encoder:
    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        self.onnx, tokenizer = model_files(model)
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer)).compile()
            self._session = onnxruntime.InferenceSession(self.onnx, options, ["CPUExecutionProvider"])
        except Exception as error:  # Neither library has a narrower class for a bad file.
            raise InputError(f"The encoder in {tokenizer.parent} cannot be loaded: {error}") from error
        self._tokenizer_file = tokenizer
        self._inputs = [given.name for given in self._session.get_inputs()]

    def encode(self, texts: Sequence[str], advance: Callable[[int], object] = lambda _: None) -> np.ndarray:
        """A unit vector for each text. A long text is read in windows, so that none of it is cut.

        Only texts of one length share a batch. With no padding, a vector does not depend on its batch.
        """
        encodings = self._tokenizer.encode_batch(list(texts), padding=None, truncation=None)
        windows = [(number, ids) for number, found in enumerate(encodings) for ids in _windows(found.ids)]
        sums = np.zeros((len(texts), 0), np.float32)
        windows.sort(key=lambda window: len(window[1]))
        for length, group in groupby(windows, key=lambda window: len(window[1])):
            same, step = list(group), max(1, BATCH_TOKENS // length)
            for start in range(0, len(same), step):
                numbers, ids = zip(*same[start : start + step], strict=True)
                vectors = self._run(np.array(ids, np.int64))
                vectors = vectors.sum(axis=1) if vectors.ndim == 3 else vectors
                if not sums.size:
                    sums = np.zeros((len(texts), vectors.shape[1]), np.float32)
                np.add.at(sums, list(numbers), vectors)
                advance(len(numbers))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def pieces(self, words: Sequence[str]) -> list[list[str]]:
        """How the encoder splits each word."""
        split = self._tokenizer.encode_batch(
            list(words), add_special_tokens=False, padding=None, truncation=None
        )
        return [[piece.lstrip("#▁Ġ") for piece in self._tokenizer.decode_tokens(found)] for found in split]

    def unreadable(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's words and symbols that the tokenizer drops, or turns into its unknown token."""
        suspects = {
            text: tokenise(text)
            for text, ids in zip(texts, self._ids(texts), strict=True)
            if not text.isascii() or self._unknown in ids
        }
        words = list({word for words in suspects.values() for word in words})
        lost = {
            word
            for word, ids in zip(words, self._ids(words), strict=True)
            if (self._unknown in ids or not ids) and not _INVISIBLE.fullmatch(word)
        }
        return [[word for word in suspects.get(text, ()) if word in lost] for text in texts]

    def parts(self, text: str, ends: Sequence[int]) -> np.ndarray:
        """A row for each stretch of a text, up to each of `ends`. The rows sum to the text's unit vector."""
        if not ends:
            return self.encode([text])[:0]
        windows = _windows(self._tokenizer.encode(text, padding=None, truncation=None).ids)
        outputs = [self._run(np.array([ids], np.int64))[0] for ids in windows]
        whole = self.encode([text])[0]
        if outputs[0].ndim == 2:
            tokens = np.vstack([output[1:-1] for output in outputs])
            cuts = np.maximum.accumulate([len(ids) for ids in self._ids([text[:end] for end in ends])])
            rows = np.array([own.sum(axis=0) for own in np.split(tokens, cuts[:-1])])
            rows /= np.linalg.norm(np.vstack(outputs).sum(axis=0))
        else:
            rows = whole - self.encode([text[:a] + text[b:] for a, b in zip([0, *ends], ends, strict=False)])
        return rows + (whole - rows.sum(axis=0)) / len(rows)

    @cached_property
    def _unknown(self) -> int | None:
        model = json.loads(self._tokenizer_file.read_bytes())["model"]
        return (
            self._tokenizer.token_to_id(model["unk_token"]) if model.get("unk_token") else model.get("unk_id")
        )

    def _ids(self, texts: Sequence[str]) -> list[list[int]]:
        found = self._tokenizer.encode_batch(
            list(texts), add_special_tokens=False, padding=None, truncation=None
        )
        return [encoding.ids for encoding in found]

    def _run(self, ids: np.ndarray) -> np.ndarray:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {name: given[name] for name in self._inputs})[0]


def _windows(ids: list[int]) -> list[list[int]]:
    if len(ids) <= WINDOW_TOKENS:
        return [ids]
    first, *inner, last = ids
    return [
        [first, *inner[at : at + WINDOW_TOKENS - 2], last] for at in range(0, len(inner), WINDOW_TOKENS - 2)
    ]
