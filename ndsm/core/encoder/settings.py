"""How an encoder turns a text into one vector, as the files that come with it say."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.files import open_text

POOLINGS = {
    "mean": lambda tokens: tokens.sum(axis=1),
    "weightedmean": lambda tokens: np.arange(1, tokens.shape[1] + 1, dtype=np.float32) @ tokens,
    "cls": lambda tokens: tokens[:, 0],
    "lasttoken": lambda tokens: tokens[:, -1],
    "max": lambda tokens: tokens.max(axis=1),
}
"""Pooling functions, under their names in sentence-transformers. Only a result's direction matters."""
SETTINGS_FILES = (
    "config.json",
    "config_sentence_transformers.json",
    "modules.json",
    "sentence_bert_config.json",
    "tokenizer_config.json",
    "*Pooling/config.json",
)
POOLED_OUTPUT = "sentence_embedding"
TOKEN_OUTPUTS = ("last_hidden_state", "token_embeddings")


@dataclass(frozen=True)
class Settings:
    """The settings that a network stores for its encoder.

    `output` names the model's output, or is None for its first. `pooling` applies if that output has a vector for
    each token. `quote_words` puts a word in quotation marks if its language has no frame.
    """

    output: str | None = None
    pooling: str = "mean"
    max_tokens: int = 256
    prompt: str = ""
    pool_prompt: bool = True
    lower_case: bool = False
    quote_words: bool = True


def read_settings(folder: Path, outputs: list[str]) -> Settings:
    """The settings of the model in a folder, whose ONNX file has these outputs."""
    modules = {module["type"].rpartition(".")[2]: module["path"] for module in _json(folder / "modules.json")}
    pooling = _json(folder / modules.get("Pooling", "1_Pooling") / "config.json")
    modes = _pooling_modes(pooling)
    unknown = sorted(set(modules) - {"Transformer", "Pooling", "Normalize"})
    if POOLED_OUTPUT in outputs:
        modes = [Settings.pooling]
    elif unknown or len(modes) > 1 or modes[0] not in POOLINGS:
        raise InputError(
            f"The encoder {folder.name} ends with {' and '.join(unknown or modes)}, which its ONNX file leaves "
            f"out. Export it with a {POOLED_OUTPUT} output."
        )
    transformer = _json(folder / "sentence_bert_config.json")
    prompts = _json(folder / "config_sentence_transformers.json")
    limits = (
        Settings.max_tokens,
        _json(folder / "tokenizer_config.json").get("model_max_length"),
        _json(folder / "config.json").get("max_position_embeddings"),
    )
    return Settings(
        output=next((name for name in (POOLED_OUTPUT, *TOKEN_OUTPUTS) if name in outputs), None),
        pooling=modes[0],
        max_tokens=transformer.get("max_seq_length") or int(min(filter(None, limits))),
        prompt=(prompts.get("prompts") or {}).get(prompts.get("default_prompt_name"), ""),
        pool_prompt=pooling.get("include_prompt", True),
        lower_case=transformer.get("do_lower_case", False),
        quote_words=False,
    )


def _pooling_modes(config: dict[str, Any]) -> list[str]:
    """A file names its mode, or has a flag for each, such as `pooling_mode_cls_token`."""
    named = config.get("pooling_mode") or [
        key.removeprefix("pooling_mode_")
        for key, on in config.items()
        if key.startswith("pooling_mode_") and on
    ]
    return [mode.partition("_")[0] for mode in ([named] if isinstance(named, str) else named)] or ["mean"]


def _json(path: Path) -> Any:
    if not path.exists():
        return {}
    with open_text(path) as file:
        try:
            return json.load(file)
        except json.JSONDecodeError as error:
            raise InputError(f"{path} is not valid JSON: {error}") from error
