"""Fetches an encoder from Hugging Face, once for each revision."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from ndsm.core.encoder.settings import SETTINGS_FILES
from ndsm.core.errors import InputError, ServerError
from ndsm.core.io.files import cache_folder
from ndsm.core.messages import option
from ndsm.core.progress import stage

HUB_NAME = re.compile(r"(\w[\w.-]*/\w[\w.-]*)(?:@(\w[\w.-]*))?")
"""A repository, and perhaps its revision."""
ONNX_FILES = ("onnx/model.onnx", "model.onnx")
QUANTISED_FILE = "model_quantized.onnx"
TOKENIZER_FILE = "tokenizer.json"
WEIGHTS_SUFFIX = "[._]data*"
"""The suffix of files that hold an ONNX model's weights, as in model.onnx_data."""


def fetch(name: str, revision: str | None = None) -> Path:
    """Download a model unless it is in the cache, and return its folder, which is named `name@commit`.

    With no revision, this is the one that was fetched last, or else the repository's latest.
    """
    root = cache_folder() / "encoders"
    if fetched := list(root.glob(f"{name}@{revision or '*'}")):
        return max(fetched, key=os.path.getmtime)
    from filelock import FileLock
    from huggingface_hub import model_info

    with stage(f"Fetching {name}, once"), _explaining_errors(name):
        repository = model_info(name, revision=revision)
        files = _needed_files(name, [file.rfilename for file in repository.siblings or ()])
        folder = root / f"{name}@{repository.sha}"
        draft = folder.with_name(f".{folder.name}")
        with FileLock(f"{draft}.lock"):
            if not folder.exists():
                for file in files:
                    _download(name, file, repository.sha, draft)
                draft.rename(folder)
    return folder


def fetch_quantised(name: str, revision: str) -> Path:
    """A repository's quantised ONNX file."""
    folder, file = cache_folder() / "encoders" / "quantised" / f"{name}@{revision}", f"onnx/{QUANTISED_FILE}"
    if not (folder / file).is_file():
        with stage(f"Fetching {name}, quantised, once"), _explaining_errors(name):
            _download(name, file, revision, folder)
    return folder / file


def _download(name: str, file: str, revision: str | None, folder: Path) -> None:
    from huggingface_hub import hf_hub_download
    from tqdm import tqdm

    class HiddenBar(tqdm):
        """ndsm shows its own progress."""

        def __init__(self, *arguments: Any, **settings: Any) -> None:
            super().__init__(*arguments, **settings | {"disable": True})

    hf_hub_download(name, file, revision=revision, local_dir=folder, tqdm_class=HiddenBar)


def _needed_files(name: str, files: list[str]) -> list[str]:
    onnx = next((file for file in ONNX_FILES if file in files), None)
    if onnx is None or TOKENIZER_FILE not in files:
        raise InputError(
            f"{name} has no {TOKENIZER_FILE if onnx else 'model.onnx'} on Hugging Face. Export it to ONNX, "
            f"and give the folder as {option('encoder_model')}."
        )
    patterns = (onnx, onnx + WEIGHTS_SUFFIX, TOKENIZER_FILE, *SETTINGS_FILES)
    return [file for file in files if any(fnmatch(file, pattern) for pattern in patterns)]


@contextmanager
def _explaining_errors(name: str) -> Iterator[None]:
    from huggingface_hub.errors import RepositoryNotFoundError, RevisionNotFoundError

    try:
        yield
    except (RepositoryNotFoundError, RevisionNotFoundError) as error:
        raise InputError(
            f"The encoder {name} is neither a folder nor a public model, at that revision, on Hugging Face."
        ) from error
    except InputError:
        raise
    except Exception as error:  # The client lets its HTTP library's own errors through.
        raise ServerError(
            f"Could not fetch {name} from Hugging Face ({type(error).__name__}). Check the name and the connection."
        ) from error
