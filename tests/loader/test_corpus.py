"""From files to sentences, words and counts. These need no server."""

import bz2
import gzip
import itertools
import json
import tempfile
import textwrap
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import psutil
import pytest
import zstandard
from distributed import LocalCluster
from hypothesis import given
from hypothesis import strategies as st

from ndsm import InputError
from ndsm.core.store.manifest import Manifest
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.passes import count_words, read_corpus
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import tokenise_shard
from ndsm_loader.corpus.workers import start_workers
from ndsm_loader.documents.passages import Passage
from samples import story

TEXTS = ["Dogs chase cats. Cats, in turn, chase mice!", "Dr. Brown saw the U.S. team. The team won."]
SENTENCES = ["dog chase cat", "cat in turn chase mouse", "dr brown see the U.S. team", "the team win"]


def read(corpus, window=2, **settings):
    """A corpus's sentences as words, its counts, its lexicon and its manifest."""
    recipe, manifest = Recipe(corpus=corpus, **settings), Manifest("", {}, {})
    with tempfile.TemporaryDirectory() as scratch, start_workers(recipe.scheduler, recipe.workers) as workers:
        text = read_corpus(Corpus(recipe), workers, Path(scratch), manifest)
        sentences = []
        for stream in text.streams:
            found = zip(*stream.where(stream.words >= 0), strict=True)
            for _, words in itertools.groupby(found, key=lambda pair: pair[1]):
                sentences.append(" ".join(text.lexicon.names[word].replace(" ", "_") for word, _ in words))
        return sentences, count_words(text, window, manifest), text.lexicon, manifest


def same_counts(a, b):
    return a.sentences == b.sentences and (a.shared != b.shared).nnz == 0 and (a.window != b.window).nnz == 0


FORMATS = {
    "a.txt": "\n".join(TEXTS).encode(),
    "windows.txt": b"\xef\xbb\xbf" + "\r\n\r\n".join(TEXTS).encode(),
    "a.txt.gz": gzip.compress(" ".join(TEXTS).encode()),
    "a.bz2": bz2.compress(" ".join(TEXTS).encode()),
    "a.zst": zstandard.compress(" ".join(TEXTS).encode()),
    "a.CSV": ("My corpus\n\nid;Text\n" + "".join(f"{n};{text}\n" for n, text in enumerate(TEXTS))).encode(),
    "a.jsonl.gz": gzip.compress(
        "\n".join(json.dumps({"id": 1, "text": text}) for text in [*TEXTS, None]).encode()
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sentences(tmp_path, name):
    (tmp_path / name).write_bytes(FORMATS[name])
    assert [s.lower() for s in read(tmp_path)[0]] == [s.lower() for s in SENTENCES]


def test_parquet_and_python_strings(tmp_path):
    pl.DataFrame({"title": ["x", "y"], "story": TEXTS}).write_parquet(tmp_path / "a.parquet")
    assert read(tmp_path / "a.parquet", column="story")[0] == read(iter(TEXTS))[0] == read(TEXTS)[0]
    with pytest.raises(InputError, match=r"column.*title, story"):
        read(tmp_path / "a.parquet")


def test_given_tokens_are_taken_as_given(tmp_path):
    rows = [
        "# text = x",
        "1-2\tdel\t_",
        "1\tMice\tmouse",
        "2\tran\trun",
        "3\t.\t.",
        "",
        "1\tNew York\tNew York",
        "2\tdogs\t_",
    ]
    (tmp_path / "a.conllu").write_text("\n".join(rows))
    sentences, _, lexicon, _ = read(tmp_path / "a.conllu")
    assert sentences == ["mouse run", "New_York dogs"]
    assert lexicon.read("Mice ran, New York").words == ("mouse", "run", "New_York")
    assert read(["Dogs/NNS ran. far\nwell-known cats"], tokenised=True)[0] == [
        "Dogs/NNS ran. far",
        "well-known cats",
    ]


def test_technical_tokens_and_spellings():
    sentences, _, lexicon, _ = read(
        [
            "Serum IL-6 and B12 rose 3.5 percent, said Dr. Lee of the U.S. clinic.\n"
            "It is in C++.\nA nai\u0308ve cat doesn’t; a naïve dog doesn't."
        ]
    )
    assert len(sentences) == 3
    assert {"IL-6", "B12", "C++", "3.5", "naïve", "doesn't"} <= set(lexicon.names)
    assert sentences[2].count("naïve") == sentences[2].count("doesn't") == 2


def test_case_and_forms_can_be_kept():
    assert read(["Apple sells apples."], keep_case=True)[0] == ["Apple sell apple"]
    assert read(["Apple sells apples."], keep_forms=True)[0] == ["apple sells apples"]


@given(st.integers(12, 90))
def test_wrapping_changes_nothing(width):
    text = (
        "The well-known dog ran off. Dr. Lee came, e.g. by bus, at 3.5 mph! Was it fun?\n\nA title\n\nIt was."
    )
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))
    assert read([wrapped])[0] == read([text])[0]


def test_lines_without_full_stops_are_sentences():
    assert read(["the cat sat\nthe dog ran\n"])[0] == ["the cat sit", "the dog run"]


@given(
    st.lists(
        st.lists(
            st.sampled_from(["the", "of", "cat", "dog", "cow", "pig", "hen", "fox"]), min_size=1, max_size=9
        ),
        min_size=1,
        max_size=8,
    ),
    st.integers(1, 3),
)
def test_counts_equal_brute_force(sentences, window):
    sentences = [*sentences, ["cat", "dog"]]
    _, counts, lexicon, _ = read([" ".join(words) + "." for words in sentences], window)
    shared, near = Counter(), Counter()
    for words in sentences:
        ids = [lexicon.ids[word] for word in words]
        shared.update((a, b) for a in set(ids) for b in set(ids) if b <= a)
        for place, word in enumerate(ids):
            left, right = (
                [other for other in side if not lexicon.stop[other]]
                for side in (ids[:place], ids[place + 1 :])
            )
            near.update((word, other) for other in left[-window:] + right[:window])
    assert (dict(counts.shared.todok()), dict(counts.window.todok()), counts.sentences) == (
        shared,
        near,
        len(sentences),
    )


def test_shards_and_workers_change_nothing(tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(story(1500))
    whole = read(tmp_path, workers=1)
    monkeypatch.setattr("ndsm_loader.documents.plain.BLOCK_CHARACTERS", 3000)
    split = read(tmp_path, workers=3, shard_megabytes=0.005)
    first, second = (
        (tokens, lexicon.names, lexicon.forms, lexicon.frequency.tolist(), manifest.corpus)
        for tokens, _, lexicon, manifest, *_ in (whole, split)
    )
    assert first == second
    assert same_counts(whole[1], split[1])


def test_a_cluster_gives_the_same_counts_though_a_worker_is_killed():
    texts = story(1500).split("\n\n")
    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        victim = psutil.Process(cluster.workers[0].pid)

        def killing():
            for number, text in enumerate(texts):
                if number == len(texts) // 2:
                    victim.kill()
                yield text

        remote = read(killing(), scheduler=cluster.scheduler_address, shard_megabytes=0.005)
        assert not victim.is_running()
    assert same_counts(remote[1], read(texts)[1])


def test_a_glossarys_terms_are_words_however_rare(tmp_path):
    (tmp_path / "terms.txt").write_text("Heart attacks\nzyxomab\nunseen term\n")
    texts = ["The heart is a pump. " * 3, "A heart attack hurts. Give zyxomabs for the heart. Attack it."]
    sentences, _, lexicon, manifest = read(texts, terms=tmp_path / "terms.txt", min_count=3)
    assert sentences[-2:] == ["a heart_attacks", "zyxomab the heart"]
    assert lexicon.read("heart attack").words == ("heart attacks",)
    assert "unseen term" in " ".join(manifest.notes)


def test_found_terms_are_whole():
    rng, things = (
        np.random.default_rng(0),
        ["urinary tract infection", "urinary tract infections", "informed consent", "quality of life"],
    )
    verbs = ["shows", "hides", "needs", "finds", "wants", "takes", "gives", "keeps"]
    texts = [f"The {rng.choice(things)} is there, and he {rng.choice(verbs)} it." for _ in range(80)] + story(
        400
    ).split("\n\n")
    terms = {name for name in read(texts, find_terms=True)[2].names if " " in name}
    assert {"urinary tract infection", "informed consent", "quality of life"} <= terms
    assert not terms & {"tract infection", "urinary tract", "inform consent"}


def test_the_summary_names_what_was_skipped(tmp_path):
    for name, data in {
        "a.txt": b"Cats chase mice.",
        "b.png": b"\x89PNG\0\0",
        "c.txt": b"",
        "d.pdf": b"%PDF",
    }.items():
        (tmp_path / name).write_bytes(data)
    manifest = read(tmp_path)[3]
    assert manifest.corpus == {"files": 1, "documents": 1, "tokens": 3, "sentences": 1}
    assert all(part in " ".join(manifest.notes) for part in ("b.png", "c.txt", "d.pdf", "too small to trust"))


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "empty"), (b"\0\1\2", "binary"), (b" ... \n", "no text"), (b"caf\xe9 au lait", "encoding")],
)
def test_an_unusable_corpus_is_a_clear_error(tmp_path, data, message):
    (tmp_path / "a.txt").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read(tmp_path / "a.txt")


def test_many_words_that_occur_once_are_left_out():
    texts = [f"Common{n % 100} rare{n} common{n % 7}." for n in range(100_000)]
    assert len(read(texts)[2]) == 100


@given(
    st.lists(st.sampled_from([*"aBé×1-_'’.,;%$()“”—/–&+ ", "l'", "U.S", "3.5", "1,000"]), max_size=12).map(
        "".join
    ),
    st.sampled_from([Normaliser(), Normaliser("fr"), Normaliser(pretokenised=True)]),
)
def test_a_shard_has_the_tokenisers_tokens(text, normaliser):
    shard = tokenise_shard([Passage(f"a {text}", "", opens=True)], normaliser)
    assert shard.forms["form"].gather(shard.tokens).to_list() == normaliser.tokens(f"a {text}")
