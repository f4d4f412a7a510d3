"""The stored text: concordances, and the sources of examples."""

import csv
import io
import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ndsm
from ndsm.core.store.text import TextRow
from ndsm.core.text.normaliser import Normaliser
from ndsm_loader.config import Recipe
from ndsm_loader.corpus.annotated import annotated_shard
from ndsm_loader.corpus.kept import KeptCorpus
from ndsm_loader.corpus.places import Places
from ndsm_loader.corpus.reading import Corpus
from ndsm_loader.corpus.shards import tokenise_shard
from samples import run, story

FILES = {
    "a.txt": "Notes\n\nThe data\ndirectory holds a zyxomab. Two data direc-\ntories hold\nzyxomabs.\n",
    "html/b.html": "<body>\n<p>One.</p>\n<p>A data-directory is new, as is the data. Directory next.</p></body>",
    "rows.jsonl": '{"text": "Nothing."}\n{"text": "First.\\nThen the Data Directory came."}\n',
    "story.txt": story(700) + "\nThe last directory is pg_directory.\n",
}


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    for name, text in FILES.items():
        (folder / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "texts" / name).write_text(text)
    ndsm.build(
        folder / "net", corpus=folder / "texts", min_count=3, dimensions=8, depth=5, shard_megabytes=0.01
    )
    with ndsm.open(folder / "net") as net:
        yield net
    ndsm.stop(folder / "net")


def test_every_use_has_its_file_and_its_line(manual):
    found = manual.concordance("data directory")
    assert [(use["match"], use["file"], use["line"]) for use in found] == [
        ("data directory", "a.txt", 3),
        ("data directories", "a.txt", 4),
        ("data-directory", "html/b.html", 3),
        ("Data Directory", "rows.jsonl", 2),
    ]
    assert found.rows[0][:3] == ("The ", "data directory", " holds a zyxomab.")
    assert manual.concordance("directory").rows[-1] == (
        *("The last ", "directory", " is pg_directory."),
        *("story.txt", None, FILES["story.txt"].count("\n")),
    )


def test_a_word_out_of_vocabulary_is_found_in_any_inflection(manual):
    assert "zyxomab" not in manual
    assert [(use["match"], use["line"]) for use in manual.concordance("Zyxomab")] == [
        ("zyxomab", 4),
        ("zyxomabs", 6),
    ]
    assert "did you mean chisel" in manual.concordance("chisle").facts["Uses"]


def test_the_uses_are_the_ones_in_the_file(manual):
    lines = enumerate(FILES["story.txt"].split("\n"), 1)
    assert manual.concordance("chisel")["line"] == [
        number for number, line in lines for _ in range(line.count("chisel"))
    ]


def test_the_command_aligns_or_prints_csv(manual):
    result = run("concordance", "data directory", "--top", 2, network=manual)
    first, second = result.out.splitlines()
    assert first.index("data") == second.index("data") and first.endswith("a.txt, line 3")
    assert "the first 2" in result.err
    assert (
        len(list(csv.DictReader(io.StringIO(run("concordance", "zyxomab", "--csv", network=manual).out))))
        == 2
    )
    assert "has no word" in run("concordance", "...", network=manual).err


def test_each_example_names_its_source(manual):
    lines, found = FILES["story.txt"].split("\n"), {row["term"]: row for row in manual.terms()}
    for example, source in (("example", "source"), ("second_example", "second_source")):
        assert (
            found["chisel"][example]
            in lines[int(found["chisel"][source].removeprefix("story.txt, line ")) - 1]
        )


@settings(max_examples=30, deadline=None)
@given(
    st.lists(st.sampled_from(["", " ", "@", "@ @.", "Dr. @", "(@), @!", "\t@"]), max_size=12), st.booleans()
)
def test_a_token_keeps_its_line(lines, tokenised):
    text = "\n".join(line.replace("@", f"w{number}") for number, line in enumerate(["@", *lines], 1))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "a.txt")).write_text(text)
        corpus = Corpus(Recipe(corpus=path, tokenised=tokenised))
        shard = tokenise_shard(
            list(corpus.places.noted(corpus.passages())), Normaliser(pretokenised=tokenised)
        )
    places = corpus.places.of(np.searchsorted(shard.lines, np.arange(len(shard.tokens)), "right") - 1)
    for form, (_, _, line) in zip(shard.forms["form"].gather(shard.tokens), places, strict=True):
        assert "w" not in form or form.strip("(),.!") == f"w{line}"


@given(st.lists(st.integers(0, 2**32 - 1), min_size=1))
def test_a_row_comes_back_as_it_was(tokens):
    row = TextRow(
        np.array(tokens), np.array(tokens).astype(np.uint8), np.array([[0, 1, 2, 3], [4, 5, 0, 2**31 - 1]])
    )
    assert all(map(np.array_equal, row, TextRow.unpack(row.pack())))


def test_a_treebanks_contraction_is_quoted_as_written(tmp_path):
    rows = "1 Wir wir|2 gehen gehen|3-4 zum _|3 zu zu|4 dem der|5 Haus Haus||".replace(" ", "\t").replace(
        "|", "\n"
    )
    (tmp_path / "a.conllu").write_text(rows * 3)
    ndsm.build(tmp_path / "net", corpus=tmp_path / "a.conllu", language="de", dimensions=2, depth=2)
    try:
        with ndsm.open(tmp_path / "net") as net:
            uses = [next(iter(net.concordance(term))) for term in ("Haus", "zum", "zum Haus")]
            # An addition gets the treebank back with its annotations, and takes only more of its kind.
            kept, fresh = KeptCorpus(net.graph), Corpus(Recipe(corpus=tmp_path / "a.conllu", language="de"))
            (shard,) = kept.shards(Places(), 1)
            read = annotated_shard(list(fresh.passages()), Normaliser("de"), None)
            assert shard.forms.equals(read.forms) and (shard.heads == read.heads).all()
            assert kept.given_parts == fresh.given_parts != {}
        with pytest.raises(ndsm.InputError, match="is CoNLL-U"):
            ndsm.add(tmp_path / "net", corpus=["Der Hund bellt."])
    finally:
        ndsm.stop(tmp_path / "net")
    assert [(use["left"], use["match"], use["right"]) for use in uses] == [
        ("Wir gehen zum ", "Haus", ""),
        ("Wir gehen ", "zum", " Haus"),
        ("Wir gehen ", "zum Haus", ""),
    ]
