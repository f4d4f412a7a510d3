"""What a network is made from, and every setting of a build."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, get_args

from ndsm.core.errors import InputError, check_choice, check_range
from ndsm.core.io.glossaries import read_glossary
from ndsm.core.io.inputs import ListLike, PathLike
from ndsm.core.measures.association import MEASURES
from ndsm.core.measures.weighting import WEIGHTINGS
from ndsm.core.messages import option
from ndsm.core.store.schema import LAYERS
from ndsm.core.text.languages import Rules, language_code, rules_of
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.support import read_stop_words
from ndsm.core.threads import cached_property

MAX_WORDS, MAX_DEPTH, MAX_EDGES = 500_000, 5_000, 500_000_000
MAX_TERMS, MAX_CONCEPTS, MAX_WORDNET_WORDS = 100_000, 200_000, 500_000
REDUCTIONS = ("svd", "nmf")
FILE_SOURCES = ("stop_words", "responses", "edges", "ontology", "terms", "vectors")
"""The sources other than a corpus that may be files."""


@dataclass(frozen=True)
class Setting:
    """What is known of one of a recipe's fields, beyond its type and its default."""

    help: str
    needs: tuple[str, ...] = ()
    """It has an effect only with one of these."""
    recorded: bool = True
    """Whether the manifest records it. Paths, and how the work was shared out, are not recorded."""
    limits: tuple[float, float] | None = None
    shell_type: Any = None
    """Its type on the command line, where that is narrower."""


def _for_corpus(help: str, **more: Any) -> Setting:
    return Setting(help, needs=("corpus",), **more)


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The one declaration of the keywords of `ndsm.build` and the options of the `build` command."""

    corpus: Annotated[
        ListLike | Iterable[PathLike] | None,
        Setting(
            "A file or folder of text, tables or documents (HTML, PDF, Word and others). May be several.",
            recorded=False,
            shell_type=list[Path] | None,
        ),
    ] = None
    vectors: Annotated[
        PathLike | None,
        Setting("A word2vec, GloVe or fastText .vec file.", recorded=False, shell_type=Path | None),
    ] = None
    responses: Annotated[
        PathLike | Sequence[PathLike] | None,
        Setting(
            "A table of word association norms: cues and people's responses. May be several.",
            recorded=False,
            shell_type=list[Path] | None,
        ),
    ] = None
    edges: Annotated[
        PathLike | Sequence[PathLike] | None,
        Setting(
            "A graph of your own: an edge list, an adjacency matrix or GraphML. May be several.",
            recorded=False,
            shell_type=list[Path] | None,
        ),
    ] = None
    directed: Annotated[
        bool, Setting("Each edge leads only from its first end.", needs=("edges",), recorded=False)
    ] = False
    undirected: Annotated[bool, Setting("Each edge leads both ways.", needs=("edges",), recorded=False)] = (
        False
    )
    ontology: Annotated[
        PathLike | Sequence[PathLike] | None,
        Setting(
            "SKOS, OBO, OWL or TBX, whose concepts become senses. May be several.",
            recorded=False,
            shell_type=list[Path] | None,
        ),
    ] = None
    wordnet: Annotated[
        PathLike | Sequence[PathLike] | None,
        Setting(
            "A wordnet that ties the language's words to the senses: an Open Multilingual Wordnet .tab file, "
            "WN-LMF, or a lexicon's name for `wn` to fetch. May be several.",
            recorded=False,
            shell_type=list[str] | None,
        ),
    ] = None
    encoder: Annotated[bool, Setting("Add a layer from a sentence encoder.")] = False
    encoder_model: Annotated[
        PathLike | None,
        Setting(
            "An ONNX sentence encoder: a folder, or NAME or NAME@REVISION on Hugging Face. "
            "Default: MiniLM for English, and a multilingual one otherwise.",
            recorded=False,
            shell_type=str | None,
        ),
    ] = None
    senses: Annotated[
        bool,
        Setting(
            "Add WordNet's word senses. Another language than English needs its wordnet.",
            needs=("corpus", "vectors", "encoder", "encoder_model", "wordnet"),
        ),
    ] = False
    language: Annotated[str, Setting("The ISO 639 code, for lemmas and stop words.")] = "en"
    stop_words: Annotated[
        ListLike | None,
        Setting("A stop list, in place of the language's own.", recorded=False, shell_type=Path | None),
    ] = None
    words: Annotated[int, Setting("How many words to keep.", limits=(2, MAX_WORDS))] = 30_000
    min_count: Annotated[
        int | None,
        _for_corpus("A word's minimum count. Default: 5; 1 under 100,000 tokens.", limits=(1, 10**12)),
    ] = None
    depth: Annotated[
        int | None, Setting("Edges for each word. Default: 200; 500 for association.", limits=(1, MAX_DEPTH))
    ] = None
    keep_case: Annotated[bool, _for_corpus("Keep Apple and apple apart.")] = False
    keep_forms: Annotated[bool, Setting("Keep dogs and dog apart.")] = False
    tokenised: Annotated[bool, Setting("Each line is a sentence, and spaces separate its words.")] = False
    tagger: Annotated[
        PathLike | None,
        _for_corpus(
            "A spaCy pipeline, by name or folder, for lemmas, parts of speech and dependencies.",
            recorded=False,
            shell_type=str | None,
        ),
    ] = None
    column: Annotated[str | None, _for_corpus("The column of text in CSV, JSON Lines or Parquet.")] = None
    encoding: Annotated[
        str,
        Setting(
            "The encoding of the files, such as cp1252 or utf-16.",
            needs=("corpus", "responses", "edges", "ontology", "wordnet", "stop_words"),
        ),
    ] = "utf-8"
    terms: Annotated[
        ListLike | None,
        _for_corpus(
            "A glossary whose terms become words, however rare.", recorded=False, shell_type=Path | None
        ),
    ] = None
    find_terms: Annotated[bool, _for_corpus("Find terms of two to four words.")] = False
    sentences: Annotated[
        bool, _for_corpus("Keep the corpus's text in the network, for examples and concordances.")
    ] = True
    association: Annotated[str, _for_corpus(f"The association measure: {', '.join(MEASURES)}.")] = "google"
    window: Annotated[
        int | str,
        _for_corpus("Content words on each side of a word, `sentence` or `dependency`.", shell_type=str),
    ] = 2
    dimensions: Annotated[int, _for_corpus("The length of a context vector.", limits=(1, 2_000))] = 300
    weighting: Annotated[str, _for_corpus(f"The weight of a context: {', '.join(WEIGHTINGS)}.")] = "ppmi"
    reduction: Annotated[str, _for_corpus(f"How contexts are reduced: {', '.join(REDUCTIONS)}.")] = "svd"
    apsyn: Annotated[bool, _for_corpus("Add a layer whose similarity is APSyn.")] = False
    esa: Annotated[bool, _for_corpus("Add a layer by explicit semantic analysis of the documents.")] = False
    scheduler: Annotated[
        str | None, _for_corpus("The address of a Dask scheduler to count on.", recorded=False)
    ] = None
    workers: Annotated[
        int | None,
        _for_corpus(
            "Threads that count here. Default: one a core, up to 8.", recorded=False, limits=(1, 1024)
        ),
    ] = None
    shard_megabytes: Annotated[
        float, _for_corpus("How much text a worker takes at once.", recorded=False, limits=(0, 256))
    ] = 32
    replace: Annotated[bool, Setting("Overwrite the network that is there.", recorded=False)] = False

    def __post_init__(self) -> None:
        if self.has("ontology") and not (self.has("corpus") or self.has("vectors") or self.uses_encoder):
            object.__setattr__(self, "encoder", True)  # A sense's vector is made from words' vectors.
        if self.has("wordnet"):
            object.__setattr__(self, "senses", True)
        if not (self.has("edges") or self._has_language):
            sources = ", ".join(
                map(option, ("corpus", "vectors", "responses", "edges", "ontology", "wordnet"))
            )
            raise InputError(f"A network needs a source: give {sources} or {option('encoder', True)}.")
        if self.directed and self.undirected:
            raise InputError(f"Give {option('directed', True)} or {option('undirected', True)}, not both.")
        if not self._has_language and self._is_given("words"):
            raise InputError(
                f"{option('words')} has no effect with {option('edges')} alone: every node is kept."
            )
        for name in filter(self._is_given, SETTINGS):
            self._check(name, SETTINGS[name])
        if self.workers and self.scheduler:
            raise InputError(
                f"{option('workers')} has no effect with {option('scheduler')}, whose own workers count."
            )
        if self.tagger is not None and self.tokenised:
            raise InputError(
                f"Give {option('tagger')} or {option('tokenised', True)}: a tagger finds the words itself."
            )
        check_range(
            f"{option('words')} times {option('depth')}", self.words * (self.depth or 1), 1, MAX_EDGES
        )
        if self.window not in ("sentence", "dependency") and not (
            isinstance(self.window, int) and 1 <= self.window <= 100
        ):
            raise InputError(
                f"{option('window')} must be a number from 1 to 100, `sentence` or `dependency`, not {self.window!r}."
            )
        check_choice("association measure", self.association, MEASURES)
        check_choice("weighting", self.weighting, WEIGHTINGS)
        check_choice("reduction", self.reduction, REDUCTIONS)
        for path in chain.from_iterable(map(self.files, FILE_SOURCES)):
            if not path.is_file():
                raise InputError(f"There is no file {path}.")
        object.__setattr__(self, "language", language_code(self.language))
        self.normaliser()  # A bad stop list fails at once.
        if self.senses and self.language != "en" and not self.has("wordnet"):
            raise InputError(
                f"{option('senses')} adds the English WordNet, and the language is {self.language}. "
                f"Give {option('wordnet')} a wordnet of that language."
            )

    def _is_given(self, name: str) -> bool:
        value, default = getattr(self, name), getattr(Recipe, name)
        return value is not None and (default is None or value != default)

    def has(self, source: str) -> bool:
        """Whether the network gets a source of this kind."""
        return self._is_given(source)

    def _check(self, name: str, setting: Setting) -> None:
        if setting.needs and not any(map(self.has, setting.needs)):
            raise InputError(
                f"{option(name)} has no effect without {' or '.join(map(option, setting.needs))}."
            )
        if setting.limits:
            check_range(option(name), getattr(self, name), *setting.limits)

    def files(self, source: str) -> list[Path]:
        """A source's files. A glossary or a stop list that is given as strings has none."""
        given = getattr(self, source)
        if isinstance(given, str | os.PathLike):
            return [Path(given)]
        return (
            []
            if given is None or source in ("terms", "stop_words")
            else list(dict.fromkeys(map(Path, given)))
        )

    @property
    def wordnets(self) -> list[str]:
        """Files, or names of lexicons."""
        given = [self.wordnet] if isinstance(self.wordnet, str | os.PathLike) else self.wordnet or ()
        return list(dict.fromkeys(map(str, given)))

    @cached_property
    def term_list(self) -> list[str] | None:
        """The glossary's terms and their synonyms."""
        if self.terms is None:
            return None
        concepts = read_glossary(self.terms, self.encoding, language=self.language).concepts
        return [name for concept in concepts for name in (concept.label, *concept.synonyms)]

    @cached_property
    def stop_list(self) -> list[str] | None:
        if self.stop_words is None:
            return None
        return sorted(read_stop_words(self.stop_words, self.encoding, Normaliser(self.language)))

    @property
    def uses_encoder(self) -> bool:
        return self.has("encoder") or self.encoder_model is not None

    @property
    def _has_language(self) -> bool:
        """Whether a source gives words of the language. A graph's nodes may be any names."""
        return self.uses_encoder or any(map(self.has, ("corpus", "vectors", "responses", "wordnet")))

    @property
    def side_words(self) -> int:
        """The window of the raw contexts on which relations are measured. It is 2 if the layer's is not a number."""
        return self.window if isinstance(self.window, int) else 2

    def normaliser(self) -> Normaliser:
        if not self._has_language:
            return Normaliser(self.language, False, True, True, self._rules)
        return Normaliser(
            self.language, not self.keep_forms, self.keep_case or self.tokenised, self.tokenised, self._rules
        )

    @cached_property
    def _rules(self) -> Rules:
        rules = rules_of(self.language)
        if not self._has_language:
            rules = Rules(offensive=rules.offensive, verbatim=True)
        return rules if self.stop_list is None else rules.with_stop_words(set(self.stop_list))

    def depth_of(self, layer: str) -> int:
        return self.depth or LAYERS[layer].depth

    def settings(self) -> dict[str, Any]:
        """The settings that shape the network."""
        return {name: getattr(self, name) for name, setting in SETTINGS.items() if setting.recorded}


@dataclass(frozen=True, kw_only=True)
class Extension(Recipe):
    """The recipe of a network that is built again with more. `kept` are the kinds of source that it holds."""

    kept: frozenset[str]

    def has(self, source: str) -> bool:
        return source in self.kept or super().has(source)


SETTINGS: dict[str, Setting] = {item.name: get_args(item.type)[1] for item in fields(Recipe)}
