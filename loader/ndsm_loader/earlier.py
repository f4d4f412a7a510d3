"""Reads back from a network the sources that it was built from, so that it can be built again with more."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from ndsm_queries import query

from ndsm.core.errors import InputError
from ndsm.core.messages import command, option
from ndsm.core.store.manifest import Manifest
from ndsm.core.store.schema import Key
from ndsm.core.store.text import unpack_json
from ndsm.graph.graph import Graph
from ndsm.graph.text import stored_text
from ndsm.reading.inventory import ontology_senses
from ndsm_loader.config import SETTINGS, Extension
from ndsm_loader.sources.given import Given
from ndsm_loader.sources.vector_files import KeptVectors

if TYPE_CHECKING:
    from ndsm_loader.corpus.kept import KeptCorpus

SPARE_VECTORS = f"{Key.SOURCES}.vectors"


@dataclass(frozen=True)
class Earlier:
    graph: Graph
    given: Given

    @classmethod
    def of(cls, graph: Graph) -> "Earlier":
        if lack := _lack(graph):
            raise InputError(
                f"{graph.connection.name} cannot take more, since every count is made again from all the sources, and "
                f"{lack}. Give them all to {command('build')}."
            )
        is_kept = graph.records.has(Key.SOURCES)
        return cls(graph, Given.unpack(graph.records.blob(Key.SOURCES)) if is_kept else Given())

    def recipe(self, **new: Any) -> Extension:
        """The network's own settings, with the new sources and the options for reading them."""
        manifest = self.graph.manifest
        settings = {name: value for name, value in manifest["settings"].items() if name in SETTINGS}
        kept = frozenset(source["kind"] for source in manifest["sources"])
        lists: dict[str, Any] = {"terms": self.given.terms, "stop_words": self.given.stop_words}
        return Extension(kept=kept, **(settings | lists | new))

    def enter_in(self, manifest: Manifest) -> None:
        """Begin a new manifest with this network's sources."""
        own = self.graph.manifest
        manifest.sources += own["sources"]
        if "tagger" in own["settings"]:
            manifest.settings["tagger"] = own["settings"]["tagger"]
            manifest.versions["spacy"] = own["versions"]["spacy"]

    def changes(self, later: Graph) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The terms that a later network has gained, and those that it has lost."""
        old, new = (
            dict.fromkeys(graph.connection.one(query("all-terms"), first=ontology_senses(graph).start)[0])
            for graph in (self.graph, later)
        )
        return tuple(term for term in new if term not in old), tuple(term for term in old if term not in new)

    @property
    def corpus(self) -> "KeptCorpus | None":
        from ndsm_loader.corpus.kept import KeptCorpus

        return KeptCorpus(self.graph) if self.graph.manifest["corpus"] else None

    def vectors(self) -> KeptVectors:
        """Those of the network's words, and of any that an addition has pushed out of it."""
        graph, records = self.graph, self.graph.records
        layer = graph.vector_layer("vectors")
        words = np.flatnonzero(layer.present).tolist()
        exact = graph.words.vectors(layer.name, words, layer.entry["dimensions"], np.float32)
        rows = dict(zip((graph.lexicon.names[word] for word in words), exact, strict=True))
        if records.has(SPARE_VECTORS):
            spare = records.arrays(SPARE_VECTORS)
            rows |= zip(unpack_json(spare["names"]), spare["rows"], strict=True)
        name = next(
            source["name"] for source in self.graph.manifest["sources"] if source["kind"] == "vectors"
        )
        return KeptVectors(f"What the network kept of {name}", rows)


def _lack(graph: Graph) -> str:
    """Why a network's sources cannot be read back. Empty if they can."""
    manifest = graph.manifest
    if manifest["corpus"] and not graph.records.has(Key.TEXT):
        return f"it lacks its text: it was built with {option('sentences', False)}"
    if graph.records.has(Key.SOURCES):
        return ""
    lost = {source["kind"] for source in manifest["sources"]} - {"corpus", "vectors", "encoder"}
    if manifest["corpus"] and not len(stored_text(graph).index.words):
        lost.add("whole text")
    if "tagger" in manifest["settings"] or (
        graph.lexicon.normaliser.pretokenised and not manifest["settings"]["tokenised"]
    ):
        lost.add("tags")
    return f"the release that built it did not keep its {' or its '.join(sorted(lost))}" if lost else ""
