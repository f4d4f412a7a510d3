"""Finds an encoder's files, and checks them against the hashes that a network stores.

A network never stores a folder's path. Instead, a small note in the cache says where this machine has the model.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

from ndsm.core.encoder.hub import (
    HUB_NAME,
    ONNX_FILES,
    QUANTISED_FILE,
    TOKENIZER_FILE,
    WEIGHTS_SUFFIX,
    fetch,
    fetch_quantised,
)
from ndsm.core.errors import InputError, NdsmError
from ndsm.core.io.files import cache_folder, sha256, write_whole
from ndsm.core.store.manifest import Source

ENGLISH: Source = {
    "kind": "encoder",
    "name": "Xenova/all-MiniLM-L6-v2",
    "revision": "751bff37182d3f1213fa05d7196b954e230abad9",
    "bytes": 90_387_606,
    "sha256": "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    "hashes": {TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"},
}
ENGLISH_QUANTISED = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
REVISIONS = {MULTILINGUAL: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"}


def onnx_file(folder: Path) -> Path | None:
    """The ONNX file in a folder, or None if the folder lacks that or a tokenizer."""
    existing = (folder / name for name in ONNX_FILES if (folder / name).is_file())
    return next(existing, None) if (folder / TOKENIZER_FILE).is_file() else None


def describe_model(model: str | os.PathLike) -> tuple[Path, Source]:
    """Locate a model by its folder or its name on Hugging Face. Returns the folder, and the network's record."""
    folder = Path(model).expanduser().resolve()
    name = folder.name
    if not folder.is_dir():
        if model == ENGLISH["name"]:
            return _describe_english()
        if not (named := HUB_NAME.fullmatch(str(model))):
            raise InputError(f"The encoder {model} is neither a folder nor a name such as {ENGLISH['name']}.")
        name = named[1]
        folder = fetch(name, named[2] or REVISIONS.get(name))
    onnx, *others = _model_files(folder)
    source: Source = {
        "kind": "encoder",
        "name": name,
        "bytes": onnx.stat().st_size,
        "sha256": sha256(onnx),
        "hashes": {path.name: sha256(path) for path in others},
    }
    if name != folder.name:
        source["revision"] = folder.name.rpartition("@")[2]
    _verify(source, folder)
    return folder, source


def _describe_english() -> tuple[Path, Source]:
    """If the quantised file cannot be fetched, the record leaves it out, and the network runs the full model."""
    folder = find_model(ENGLISH)
    source: Source = {**ENGLISH, "quantised": ENGLISH_QUANTISED}
    with suppress(NdsmError):
        find_quantised(folder, source)
        return folder, source
    return folder, ENGLISH


def find_quantised(folder: Path, source: Source) -> Path:
    """The quantised file that a network was calibrated with. It is fetched unless it lies beside the model."""
    need = f"This network needs {QUANTISED_FILE} of the encoder {source['name']}."
    beside = cast(Path, onnx_file(folder)).with_name(QUANTISED_FILE)
    try:
        path = beside if beside.is_file() else fetch_quantised(source["name"], source["revision"])
    except NdsmError as error:
        raise type(error)(f"{need} {error} Or put that file at {beside}.") from error
    if sha256(path) != source["quantised"]:
        raise InputError(
            f"{need} {path} has changed, or is another model's. Delete it, and it is fetched again."
        )
    return path


def find_model(source: Source) -> Path:
    """The folder that holds exactly the files that a network was built with."""
    problems = [f"This network needs the encoder {source['name']}, with the SHA-256 {source['sha256'][:12]}."]
    remedy = "Set NDSM_ENCODER to a folder that holds that model."
    try:
        for folder in _candidate_folders(source):
            try:
                _verify(source, folder)
                return folder
            except InputError as error:
                problems.append(str(error))
    except NdsmError as error:  # The download failed.
        raise type(error)(" ".join([*problems, str(error), remedy])) from error
    raise InputError(" ".join(dict.fromkeys([*problems, remedy])))


def _candidate_folders(source: Source) -> Iterator[Path]:
    """NDSM_ENCODER, then the folder in which the model was last found, then a download."""
    if given := os.environ.get("NDSM_ENCODER"):
        yield Path(given).expanduser().resolve()
    last_seen = cache_folder() / "encoders" / (_read_note(source).partition("\n")[0] or source["name"])
    if onnx_file(last_seen):
        yield last_seen
    if HUB_NAME.fullmatch(source["name"]):
        yield fetch(source["name"], source.get("revision", "main"))


def _model_files(folder: Path) -> list[Path]:
    """The ONNX file, the tokenizer, and any weights that are kept beside the ONNX file."""
    if not (onnx := onnx_file(folder)):
        raise InputError(f"The encoder's folder {folder} must hold {TOKENIZER_FILE} and model.onnx.")
    return [onnx, folder / TOKENIZER_FILE, *sorted(onnx.parent.glob(onnx.name + WEIGHTS_SUFFIX))]


def _verify(source: Source, folder: Path) -> None:
    """Refuse a folder whose files lack the recorded hashes, and take note of one whose files have them.

    The note has the files' times. While those stay the same, a command does not wait for the hashing.
    """
    paths = {path.name: path for path in _model_files(folder)}
    note = f"{folder}\n{[(path.stat().st_mtime_ns, path.stat().st_ctime_ns) for path in paths.values()]}"
    if note == _read_note(source):
        return
    for name, digest in {"model.onnx": source["sha256"], **source.get("hashes", {})}.items():
        if name not in paths or sha256(paths[name]) != digest:
            raise InputError(
                f"In {folder}, {name} has changed, or is another model's. "
                "If ndsm downloaded that folder, delete it, and it is fetched again."
            )
    take_note(source, note)


def take_note(source: Source, note: str) -> None:
    """Remember where a model is. The note's first line is its folder."""
    with suppress(OSError, InputError):  # A read-only cache costs only time.
        _note_file(source).parent.mkdir(parents=True, exist_ok=True)
        write_whole(_note_file(source), note)


def _note_file(source: Source) -> Path:
    hashes = " ".join([source["sha256"], *sorted(source.get("hashes", {}).values())])
    return cache_folder() / "encoders" / ".notes" / hashlib.sha256(hashes.encode()).hexdigest()


def _read_note(source: Source) -> str:
    with suppress(OSError):
        return _note_file(source).read_text(encoding="utf-8")
    return ""
