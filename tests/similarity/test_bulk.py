"""The quick paths for many pairs and for long texts, each held to the plain one."""

import threading

import numpy as np
import pytest

from ndsm.core.threads import in_threads
from ndsm.graph import nearest
from ndsm.graph.graph import per_network
from ndsm.reading.inventory import inventory_of
from ndsm.reading.mentions import mention_finder
from ndsm.similarity import model
from ndsm.similarity.fused.in_layer import MAX_ACTIVE_WORDS, NEIGHBOURS
from ndsm.similarity.fused.pairs import Pairs


@pytest.mark.parametrize("layer", ["context", "association"])
def test_packed_neighbours_are_the_edges(story, layer, monkeypatch):
    words = np.arange(-1, len(story.words))
    found = []
    for many in (0, len(words)):
        monkeypatch.setattr(nearest, "MANY_WORDS", many)
        found.append(nearest.nearest(story.graph, story.graph.layer(layer), words, 7))
    assert (found[0][0] == found[1][0]).all()
    assert found[0][1] == pytest.approx(found[1][1], abs=1e-6)


def test_every_entry_of_several_words_is_found(english):
    dictionary, find = inventory_of(english.graph).dictionary, mention_finder(english.graph)
    entries = [
        entry for entry in dictionary.index.entries[::97] if " " in entry and entry.replace(" ", "").isalpha()
    ]
    entries = [entry for entry in entries if dictionary.candidates(entry) and english.read(entry).words]
    missed = [entry for entry in entries if [phrase.text for phrase in find(entry).phrases] != [entry]]
    assert len(entries) > 200
    assert all(entry.split()[0] in ("a", "an", "the") or not find(entry).words for entry in missed)


@pytest.mark.parametrize("preset", ["fused", "network"])
def test_batches_in_threads_give_each_pair_its_own_score(english, preset, monkeypatch):
    rng, words = np.random.default_rng(0), [*english.words[:600], "qzx", "not"]
    pairs = [[" ".join(rng.choice(words, size)) for _ in "ab"] for size in [1, 2, 3, 9, 30, 90] * 3]
    alone = [english.score([pair], model=preset).iloc[0] for pair in pairs]
    monkeypatch.setattr(model, "MAX_BATCH", 2)
    together = english.score([pair[::-1] for pair in pairs], model=preset)
    assert list(together.score) == pytest.approx([row.score for row in alone], abs=2e-5, nan_ok=True)
    assert list(together.unknown) == [row.unknown for row in alone]


def test_a_cached_value_may_be_made_by_threads_that_need_another(toy):
    size = per_network(lambda graph: len(graph.lexicon))
    sizes = per_network(lambda graph: in_threads(size, [graph] * 3))
    worker = threading.Thread(target=sizes, args=[toy.graph], daemon=True)
    worker.start()
    worker.join(30)
    assert not worker.is_alive() and sizes(toy.graph) == [len(toy.words)] * 3


def test_a_long_text_activates_only_its_rarest_words(english):
    content = [word for word in english.words if english.read(f"{word} dog").words == (word, "dog")]
    words = content[100:500] + content[-MAX_ACTIVE_WORDS:]
    long, rarest = (english.graph.read([" ".join(some)]) for some in (words, words[-MAX_ACTIVE_WORDS:]))
    one, other = (
        Pairs.of(english.graph, texts, texts).layers["encoder"].profiles.field for texts in (long, rarest)
    )
    assert one.active_i.shape == (1, MAX_ACTIVE_WORDS * NEIGHBOURS) and one.words_i.shape[1] > 300
    assert set(one.active_i[0]) == set(other.active_i[0])
