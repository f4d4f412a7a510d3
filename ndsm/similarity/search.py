"""Ranks a list of phrases against texts. Cheap vectors draw up a shortlist, and the model scores only that."""

from collections.abc import Sequence

import numpy as np

from ndsm.graph.encoder import text_vectors
from ndsm.graph.layers import VectorLayer, best_of
from ndsm.graph.phrases import Phrases
from ndsm.graph.texts import Texts
from ndsm.results.report import Report
from ndsm.similarity.ensemble.model import FusedModel
from ndsm.similarity.ensemble.weights import runs_encoder
from ndsm.similarity.model import Model
from ndsm_loader.errors import InputError, check_range
from ndsm_loader.measures.nearest import unit
from ndsm_loader.progress import stage

SHORTLIST, MAX_ENTRIES = 40, 1_000_000
BLOCK_CELLS, BLOCK_PAIRS, BLOCK_TEXTS = 2**24, 20_000, 1_000
COLUMNS = ("text", "rank", "match", "score", "unknown", "note")


def _sketches(model: Model, texts: Texts) -> np.ndarray:
    """For each text: its words' weighted sum in each vector layer, and its encoding if the model runs that."""
    graph, blocks = model.graph, []
    for start in range(0, len(texts), BLOCK_TEXTS):
        some, parts = texts.rows(slice(start, start + BLOCK_TEXTS)), []
        for layer in (layer for layer in graph.layers.values() if isinstance(layer, VectorLayer)):
            ids = np.where(some.content, some.ids, -1)
            weights = Phrases(ids, []).sif_weights(graph.lexicon).astype(np.float32)
            parts.append(unit((weights[:, None] @ layer.units(ids))[:, 0]))
        if isinstance(model, FusedModel) and runs_encoder(model.weights):
            parts.append(text_vectors(graph, list(some.texts)) * np.sqrt(len(parts), dtype=np.float32))
        blocks.append(unit(np.hstack(parts)))
    return np.vstack(blocks)


def search(model: Model, queries: Sequence[str], entries: Sequence[str], top: int = 5) -> Report:
    """Each query's `top` entries, best first. A query with no answer gets one row that says why."""
    check_range("--top", top, 1, 10_000)
    check_range("The number of phrases to search in", len(entries), 1, MAX_ENTRIES)
    if not len(queries):
        raise InputError("There is no text to search for.")
    asked, listed = model.graph.read(queries), model.graph.read(list(dict.fromkeys(entries)))
    width, rows = min(max(SHORTLIST, 4 * top), len(listed)), list[tuple]()
    step, unknown = max(1, min(BLOCK_CELLS // len(listed), BLOCK_PAIRS // width)), asked.unknown()
    with stage("Searching", len(asked)) as advance:
        sketches = _sketches(model, listed)
        unreadable = [
            text
            for text, known in zip(listed.texts, np.count_nonzero(sketches, axis=1), strict=True)
            if not known
        ]
        for start in range(0, len(asked), step):
            some = asked.rows(slice(start, start + step))
            shortlists = best_of(_sketches(model, some) @ sketches.T, width)[0]
            found = model.score(
                some.rows(np.repeat(np.arange(len(some)), width)), listed.rows(shortlists.ravel())
            )
            for row, scores in enumerate(found.values.reshape(-1, width)):
                text, lacking = some.texts[row], " ".join(unknown[start + row])
                best = [
                    place for place in np.argsort(-scores, kind="stable")[:top] if not np.isnan(scores[place])
                ]
                matches: list[tuple] = [
                    (
                        text,
                        rank,
                        listed.texts[shortlists[row, place]],
                        float(scores[place]),
                        lacking,
                        found.notes[row * width + place],
                    )
                    for rank, place in enumerate(best, 1)
                ]
                rows += matches or [(text, None, None, None, lacking, found.notes[row * width])]
            advance(len(some))
    skipped = f"{len(unreadable):,} with no known word, such as {', '.join(map(repr, unreadable[:5]))}"
    return Report(COLUMNS, rows, {"Model": model.name, "Not searched": skipped * bool(unreadable)})
