"""The layers whose edges are given, with their strengths: people's responses to cues, and a user's own graph."""

from collections import Counter, defaultdict

import numpy as np
from scipy.sparse import csr_array

from ndsm.core.errors import InputError
from ndsm.core.messages import first_few, option
from ndsm.core.text.dictionaries import general_frequencies
from ndsm.core.text.lexicon import UNKNOWN, Lexicon
from ndsm.core.text.lookup import MAX_WORD_CHARACTERS
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.layers.draft import Draft
from ndsm_loader.sources.graph_files import Weights
from ndsm_loader.sources.vocabulary import extended

MAX_LISTED_WORDS = 20


def _by_use(norms: Weights) -> list[str]:
    """The cues and then the other responses, each from the most often given down."""
    given = Counter[str]()
    for answers in norms.values():
        given.update(answers)
    words = (word for word in {*norms, *given} if len(word) <= MAX_WORD_CHARACTERS)
    return sorted(words, key=lambda word: (word not in norms, -round(given[word], 9), word))


def lexicon_of(norms: Weights, normaliser: Normaliser, limit: int) -> Lexicon:
    """The norms' words as people gave them, since "feet" has other associates than "foot"."""
    names, general = _by_use(norms)[:limit], general_frequencies(normaliser.language)
    return Lexicon(normaliser, names, [general.get(name, 0.0) for name in names])


def with_words_of(norms: Weights, lexicon: Lexicon, limit: int) -> Lexicon:
    """A general lexicon, with those of the norms' first `limit` words that it cannot read."""
    added = [word for word in _by_use(norms)[:limit] if _word_of(lexicon, word) == UNKNOWN]
    return extended(lexicon, {word: word for word in added})


def _word_of(lexicon: Lexicon, text: str) -> int:
    tokens = lexicon.read(text).tokens if len(text) <= MAX_WORD_CHARACTERS else ()
    return tokens[0].id if len(tokens) == 1 else UNKNOWN


def strengths_between(
    norms: Weights, lexicon: Lexicon, name: str, loops: bool = False
) -> tuple[csr_array, list[str]]:
    """The forward strengths between the lexicon's words, and notes on the pairs that are left out.

    Where several forms are one word, their strengths are added as responses, and averaged as cues. With
    `loops`, a pair may have the same text at both ends.
    """
    ids = {text: _word_of(lexicon, text) for cue, answers in norms.items() for text in (cue, *answers)}
    cells, circular, lost = [], [], 0
    for cue, answers in norms.items():
        for response, strength in answers.items():
            if UNKNOWN in (ids[cue], ids[response]):
                lost += 1
            elif ids[cue] == ids[response] and not (loops and cue == response):
                circular.append(f"{cue} and {response}")
            else:
                cells.append((strength, ids[cue], ids[response]))
    notes = []
    if lost:
        lacking = [word[:40] for word in dict.fromkeys((*_by_use(norms), *ids)) if ids[word] == UNKNOWN]
        notes.append(
            f"{name}: left out {lost:,} of its {lost + len(circular) + len(cells):,} pairs, as the network lacks "
            f"{first_few(lacking, MAX_LISTED_WORDS)}. A greater {option('words')} may keep more."
        )
    if circular:
        notes.append(
            f"{name}: left out the pairs that are one word: {first_few(circular, MAX_LISTED_WORDS)}."
        )
    if not cells:
        raise InputError(" ".join([f"No pair of {name} joins two words of the network.", *notes]))
    values, cues, responses = map(np.array, zip(*cells, strict=True))
    forms = np.bincount([ids[cue] for cue in norms if ids[cue] != UNKNOWN])
    matrix = csr_array((values / forms[cues], (cues, responses)), (len(lexicon),) * 2)
    return matrix.minimum(1).astype(np.float32), notes


def add_strengths(draft: Draft) -> None:
    """Every pair is an edge, whatever the depth, since the edges are the layer's only record of S.

    A graph's weights serve as similarities, so if one is over 1, all are divided by the greatest.
    """
    if responses := draft.given.responses:
        _add_layer(draft, "response", responses, _file_names(draft, "responses"), "forward strength")
    graph, name = draft.given.edges, _file_names(draft, "edges")
    greatest = max((weight for own in graph.values() for weight in own.values()), default=0)
    if greatest > 1:
        draft.manifest.notes.append(f"{name}: each weight is divided by the greatest, which is {greatest:g}.")
        graph = {start: {end: own[end] / greatest for end in own} for start, own in graph.items()}
    if greatest:
        _add_layer(draft, "edges", graph, name, "weight")
        draft.manifest.notes += _merged(graph, draft.lexicon, name)


def _file_names(draft: Draft, kind: str) -> str:
    return ", ".join(
        dict.fromkeys(source["name"] for source in draft.manifest.sources if source["kind"] == kind)
    )


def _add_layer(draft: Draft, layer: str, weights: Weights, name: str, measure: str) -> None:
    matrix, notes = strengths_between(weights, draft.lexicon, name, loops=layer == "edges")
    draft.manifest.notes += notes
    draft.add_given_edges(layer, {"kind": "strengths", "measure": measure}, matrix)


def removed_pairs(draft: Draft) -> list[tuple[int, int]]:
    """The pairs of words that were given a weight of 0. A note names them."""
    ids = {
        f"{start} to {end}": (_word_of(draft.lexicon, start), _word_of(draft.lexicon, end))
        for start, end in draft.given.removed
    }
    known = {name: pair for name, pair in ids.items() if UNKNOWN not in pair}
    if known:
        draft.manifest.notes.append(f"A weight of 0 leaves no edge of any kind from {first_few(known)}.")
    if unknown := [name for name in ids if name not in known]:
        draft.manifest.notes.append(
            f"A weight of 0 has no effect where the network lacks a word: {first_few(unknown)}."
        )
    return list(known.values())


def _merged(graph: Weights, lexicon: Lexicon, name: str) -> list[str]:
    """A note on the nodes that the network reads as one word."""
    nodes = defaultdict(list)
    for node in graph:
        nodes[_word_of(lexicon, node)].append(node)
    merged = [" and ".join(own) for word, own in nodes.items() if word != UNKNOWN and len(own) > 1]
    note = f"{name}: these nodes are read as one word: {first_few(merged, MAX_LISTED_WORDS)}."
    return [f"{note} A network of these edges alone keeps them apart."] if merged else []
