"""What a network is made from, and every setting of a build."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ndsm_loader.errors import InputError, check_choice, check_range
from ndsm_loader.measures.association import MEASURES
from ndsm_loader.measures.weighting import WEIGHTINGS
from ndsm_loader.text.normaliser import Normaliser

MAX_WORDS, MAX_DEPTH, MAX_EDGES = 500_000, 5_000, 500_000_000
MAX_TERMS = 100_000
DEPTHS = {"association": 500, "context": 200, "vectors": 200, "encoder": 200, "apsyn": 200, "esa": 200}
REDUCTIONS = ("svd", "nmf")
SOURCE: Any = {"recorded": False}
"""Marks a field that says where or how to work, and that a network does not list among its settings."""


@dataclass(frozen=True)
class Recipe:
    """The keywords of `ndsm.build`. Each is the `ndsm build` option of the same name."""

    corpus: str | os.PathLike | Iterable[str | os.PathLike] | None = field(default=None, metadata=SOURCE)
    vectors: str | os.PathLike | None = field(default=None, metadata=SOURCE)
    encoder: bool = False
    encoder_model: str | os.PathLike | None = field(default=None, metadata=SOURCE)
    language: str = "en"
    words: int = 30_000
    min_count: int | None = None
    depth: int | None = None
    keep_case: bool = False
    keep_forms: bool = False
    tokenised: bool = False
    column: str | None = None
    encoding: str = "utf-8"
    terms: str | os.PathLike | None = field(default=None, metadata=SOURCE)
    find_terms: bool = False
    association: str = "google"
    window: int | str = 2
    dimensions: int = 300
    weighting: str = "ppmi"
    reduction: str = "svd"
    apsyn: bool = False
    esa: bool = False
    scheduler: str | None = field(default=None, metadata=SOURCE)
    workers: int | None = field(default=None, metadata=SOURCE)
    shard_megabytes: float = field(default=32, metadata=SOURCE)

    def __post_init__(self) -> None:
        if self.corpus is None and not (self.vectors or self.uses_encoder):
            raise InputError("A network needs a source: give --corpus, --vectors or --encoder.")
        if self.corpus is None and (self.terms or self.find_terms or self.apsyn or self.esa):
            raise InputError("--terms, --find-terms, --apsyn and --esa need a --corpus to look in.")
        check_range("--words", self.words, 2, MAX_WORDS)
        check_range("--dimensions", self.dimensions, 1, 2_000)
        check_range("--shard-megabytes", self.shard_megabytes, 0, 256)
        for name, most in (("depth", MAX_DEPTH), ("min_count", 10**12), ("workers", 1024)):
            if getattr(self, name) is not None:
                check_range(f"--{name.replace('_', '-')}", getattr(self, name), 1, most)
        check_range("--words times --depth", self.words * (self.depth or 1), 1, MAX_EDGES)
        if self.window != "sentence" and not (isinstance(self.window, int) and 1 <= self.window <= 100):
            raise InputError(f"--window must be a number from 1 to 100, or `sentence`, not {self.window!r}.")
        check_choice("association measure", self.association, MEASURES)
        check_choice("weighting", self.weighting, WEIGHTINGS)
        check_choice("reduction", self.reduction, REDUCTIONS)
        for path in filter(None, (self.vectors, self.terms)):
            if not Path(path).is_file():
                raise InputError(f"There is no file {path}.")
        self.normaliser()

    @property
    def uses_encoder(self) -> bool:
        return self.encoder or self.encoder_model is not None

    @property
    def side_words(self) -> int:
        """The window of the raw contexts, which relations are measured on even when the layer's is a sentence."""
        return self.window if isinstance(self.window, int) else 2

    def normaliser(self) -> Normaliser:
        return Normaliser(
            self.language, not self.keep_forms, self.keep_case or self.tokenised, self.tokenised
        )

    def depth_of(self, layer: str) -> int:
        return self.depth or DEPTHS[layer]

    def settings(self) -> dict[str, Any]:
        """The settings that shape the network."""
        return {item.name: getattr(self, item.name) for item in fields(self) if item.metadata != SOURCE}
