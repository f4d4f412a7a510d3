"""What a build reads from its smaller sources. A network keeps it, so that adding to one needs none of its files."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ndsm.core.errors import check_range
from ndsm.core.io.ontologies.concepts import OntologyConcept, read_ontology
from ndsm.core.io.responses import read_norms
from ndsm.core.progress import stage
from ndsm.core.text.tokens import respell
from ndsm_loader.config import MAX_CONCEPTS, MAX_WORDNET_WORDS, MAX_WORDS, Recipe
from ndsm_loader.documents.boilerplate import Repeats
from ndsm_loader.sources.graph_files import Weights, read_graph
from ndsm_loader.sources.wordnets import read_wordnets


@dataclass
class Given:
    """Where two files disagree, the later one counts. `removed` has the edges whose last weight was 0."""

    responses: Weights = field(default_factory=dict)
    edges: Weights = field(default_factory=dict)
    removed: list[tuple[str, str]] = field(default_factory=list)
    concepts: dict[str, OntologyConcept] = field(default_factory=dict)
    words: dict[str, list[str]] = field(default_factory=dict)
    definitions: dict[str, str] = field(default_factory=dict)
    """The wordnets' words and definitions, by the IDs of WordNet 3.0's synsets."""
    terms: list[str] | None = None
    stop_words: list[str] | None = None
    repeats: Repeats = field(default_factory=Repeats)
    notes: list[str] = field(default_factory=list)
    """On how the files were read, the corpus's too."""

    def pack(self) -> bytes:
        return json.dumps(vars(self), default=vars).encode()

    @classmethod
    def unpack(cls, data: bytes) -> "Given":
        given = cls(**(entries := json.loads(data)))
        given.repeats = Repeats(**entries["repeats"])
        given.removed = [(start, end) for start, end in given.removed]
        given.concepts = {name: OntologyConcept(*parts) for name, parts in given.concepts.items()}
        return given

    def read(self, recipe: Recipe) -> None:
        """Add what a recipe's files hold."""
        self.terms, self.stop_words = recipe.term_list, recipe.stop_list
        if paths := recipe.files("responses"):
            with stage("Reading the responses"):
                fold = recipe.normaliser().fold
                norms = read_norms(paths, recipe.encoding, lambda word: fold(respell(word)))
            self.responses = norms.strengths
            self.notes += norms.notes
        for path in recipe.files("edges"):
            with stage("Reading the edges"):
                self._add_edges(path, recipe)
        for path in recipe.files("ontology"):
            with stage("Reading the ontology"):
                self._add_concepts(path, recipe)
        check_range("The number of a graph's nodes", len(self.edges), 0, MAX_WORDS)
        check_range("The number of concepts", len(self.concepts), 0, MAX_CONCEPTS)

    def read_wordnets(self, recipe: Recipe) -> list[dict[str, Any]]:
        """Add what a recipe's wordnets hold, and return their entries for the manifest."""
        sources = []
        for name in recipe.wordnets:
            with stage("Reading the wordnet"):
                for wordnet, source in read_wordnets(name, recipe.language, recipe.encoding):
                    for synset, words in wordnet.words.items():
                        self.words[synset] = list(dict.fromkeys(self.words.get(synset, []) + words))
                    self.definitions |= wordnet.definitions
                    self.notes += wordnet.notes
                    sources.append(source)
        if recipe.has("wordnet"):
            check_range(
                "The number of the wordnets' words", sum(map(len, self.words.values())), 1, MAX_WORDNET_WORDS
            )
        return sources

    def _add_edges(self, path: Path, recipe: Recipe) -> None:
        graph = read_graph(path, recipe.encoding, recipe.directed or (False if recipe.undirected else None))
        for start, weights in graph.weights.items():
            self.edges.setdefault(start, {}).update(weights)
        for start, end in graph.removed:
            self.edges.get(start, {}).pop(end, None)
        kept = (edge for edge in self.removed if edge[1] not in graph.weights.get(edge[0], ()))
        self.removed = list(dict.fromkeys([*kept, *graph.removed]))
        self.notes += graph.notes

    def _add_concepts(self, path: Path, recipe: Recipe) -> None:
        """An ID with no prefix, such as a term base's `c1`, holds only within its file, so it takes the file's name."""
        ontology = read_ontology(path, recipe.encoding, recipe.language)

        def in_full(name: str) -> str:
            return name if ":" in name else f"{path.name.partition('.')[0]}:{name}"

        for name in ontology.obsolete:
            self.concepts.pop(in_full(name), None)
        for name, concept in ontology.concepts.items():
            concept = concept._replace(links=[(link, in_full(other)) for link, other in concept.links])
            self.concepts[in_full(name)] = _merged(self.concepts.get(in_full(name), concept), concept)
        self.notes += ontology.notes
        if ontology.language not in ("", recipe.language):
            self.notes.append(
                f"{path.name}: it has no label in {recipe.language}, so those in {ontology.language} are read."
            )


def _merged(earlier: OntologyConcept, later: OntologyConcept) -> OntologyConcept:
    """A file that only borrows a concept lists little of it, so what the later one lacks is taken from the earlier."""
    return OntologyConcept(*(new or old for old, new in zip(earlier, later, strict=True)))  # type: ignore[arg-type]
