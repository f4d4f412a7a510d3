"""What a copy of a network leaves out, so that it does not give its corpus away."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few, option
from ndsm.core.store import privacy
from ndsm.core.store.manifest import CREDIT, StoredManifest
from ndsm.core.store.schema import Key
from ndsm.graph.graph import Graph
from ndsm.graph.sentences import capitalised_terms
from ndsm.graph.terms import stored_abbreviations, stored_terms


class Withheld(NamedTuple):
    """The copy's manifest, and the names of the `records`, the `terms` and the `abbreviations` that it lacks.

    A copy with no sentences has the arrays in `stand_in` in their place.
    """

    manifest: StoredManifest
    records: list[str]
    terms: list[str]
    abbreviations: list[tuple[str, str]]
    stand_in: dict[str, np.ndarray]


def withheld(graph: Graph, sentences: bool) -> Withheld:
    """No copy has what was kept of the sources, since only a folder can be added to."""
    manifest, lexicon = deepcopy(graph.manifest), graph.lexicon
    manifest["credit"] = CREDIT
    records = [
        name
        for name in manifest["blobs"]
        if name.startswith(Key.SOURCES) or (name == Key.TEXT and not sentences)
    ]
    manifest["blobs"] = {name: parts for name, parts in manifest["blobs"].items() if name not in records}
    if not sentences:
        manifest["sources"] = privacy.without_file_names(manifest["sources"])
        manifest["notes"] = []  # They name files, and words that were left out.
    if sentences or not manifest["corpus"]:
        return Withheld(manifest, records, [], [], {})
    counts = graph.layer("association").arrays["sentences"]
    if rare := np.flatnonzero((counts > 0) & (counts < privacy.MIN_SHARED_SENTENCES)).tolist():
        raise InputError(
            f"A word of under {privacy.MIN_SHARED_SENTENCES} sentences gives them away by its edges, and this network "
            f"has such words: {first_few([lexicon.names[word] for word in rare])}. Build it again with "
            f"{option('sentences', False)}, which leaves them out. If the corpus may be shared, "
            f"export with {option('sentences', True)}."
        )
    return Withheld(
        manifest,
        records,
        [name for name in stored_terms(graph).names if not privacy.is_shareable(lexicon, name)],
        [forms for forms in stored_abbreviations(graph) if not privacy.is_shareable(lexicon, *forms)],
        {"capitalised_terms": capitalised_terms(graph)},
    )


def in_words(graph: Graph, sentences: bool) -> str:
    """What a copy holds."""
    if graph.manifest["corpus"] and not sentences:
        return f"the network without its corpus's sentences or its files' names; {option('sentences', True)} keeps them"
    return "the whole network, with its files' names and any sentences" if sentences else "the whole network"
