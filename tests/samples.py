"""Small, seeded inputs for the tests, and a way to run the command in this process."""

import contextlib
import io
import json
import random
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np

from ndsm.cli import main
from ndsm.core.wordnet.database import read_wordnet

CLEAN = {"cat": [1, 0.1, 0], "dog": [0.9, 0.3, 0], "car": [0, 0.2, 1], "bus": [0.1, 0, 0.9]}
AWKWARD = ['a"b\\c', "x'}) DETACH DELETE n //", "=1+1", "<b>&amp;", "naïve", "1,5"]
TOY = (
    CLEAN
    | {"night bus": [0.1, 0.05, 0.9], "route 66": [0, 0.6, 0.8], "anticat": [-1, -0.1, 0]}
    | {"Apple": [0, 1, 0.2], "apple": [0.2, 1, 0], "Paris": [0, 1, 0.5], "bitch": [0.8, 0.4, 0]}
    | {word: [-0.1 * place, -1, -0.2] for place, word in enumerate(AWKWARD)}
)
CLOUD_DEPTH = 60
KINDS = {
    "animal": (
        "dog cat horse cow sheep goat",
        "eats chases licks bites",
        "grass bone hay meat",
        "farm barn field",
        "young wild hungry",
    ),
    "vehicle": (
        "car bus truck tractor bicycle van",
        "carries hits passes tows",
        "cargo passenger trailer load",
        "road garage street",
        "fast rusty noisy",
    ),
    "tool": (
        "hammer saw drill chisel wrench axe",
        "cuts breaks shapes splits",
        "wood metal stone plank",
        "workshop shed factory",
        "sharp heavy blunt",
    ),
    "fruit": (
        "apple pear plum cherry peach mango",
        "sweetens flavours fills colours",
        "pie jam cake juice",
        "orchard kitchen market",
        "ripe sweet sour",
    ),
}
DUTCH_LMF = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="k" label="Klein woordnet" language="nl" email="" license="CC0" version="1.0">
<LexicalEntry id="w1"><Lemma writtenForm="hond" partOfSpeech="n"/><Sense id="s1" synset="dog"/></LexicalEntry>
<LexicalEntry id="w2"><Lemma writtenForm="viervoeter" partOfSpeech="n"/><Sense id="s2" synset="dog"/></LexicalEntry>
<LexicalEntry id="w3"><Lemma writtenForm="gezelligheid" partOfSpeech="n"/><Sense id="s3" synset="own"/></LexicalEntry>
<Synset id="dog" ili="i46360" partOfSpeech="n">
<Definition language="en">a pet that barks</Definition><Definition>een huisdier dat blaft</Definition>
</Synset>
<Synset id="own" ili="" partOfSpeech="n"/>
</Lexicon>
</LexicalResource>
"""
PLANTS = """format-version: 1.2

[Term]
id: PO:1
name: Plant structure

[Term]
id: PO:2
name: leaf
def: "A flat green part of a plant." []
synonym: "phyllome" EXACT []
is_a: PO:1 ! Plant structure

[Term]
id: PO:3
name: microsporophyll
def: "A leaf that bears small spores !" [url:http\\://example.org]
comment: Check.
synonym: "pollen-bearing leaf" EXACT []
synonym: "MSP" EXACT []
synonym: "cone scale" NARROW []
intersection_of: PO:2 ! leaf
intersection_of: part_of PO:6
relationship: RO:0002202 PO:5 {source="a"}

[Term]
id: PO:4
name: megasporophyll
is_a: PO:2

[Term]
id: PO:5
name: leaf primordium (early)
is_a: PO:1

[Term]
id: PO:6
name: strobilus
def: "A shoot that is shaped like a cone." []
is_a: PO:1
is_a: BFO:0000040

[Term]
id: PO:9
name: obsolete frondlet
is_obsolete: true

[Typedef]
id: RO:0002202
name: develops_from
"""


def as_text(vectors, header=True):
    lines = [f"{word} {' '.join(map(str, vector))}\n" for word, vector in vectors.items()]
    return f"{len(vectors)} {len(next(iter(vectors.values())))}\n" * header + "".join(lines)


def cloud():
    """Vectors of four ±1 among eight places, so that every cosine is exact and many are equal."""
    rng = np.random.default_rng(1)
    vectors = {}
    for number in rng.permutation(200):
        vector = np.zeros(8, int)
        vector[rng.choice(8, 4, replace=False)] = rng.choice([1, 1, 1, -1], 4)
        vectors[f"w{number}"] = vector.tolist()
    return vectors


def plural(noun):
    return {"sheep": "sheep", "cherry": "cherries"}.get(
        noun, noun + ("es" if noun.endswith(("s", "ch")) else "s")
    )


def story(sentences=6000, seed=0):
    """Paragraphs about four kinds of thing, each with its own verbs, places and qualities."""
    rng = random.Random(seed)
    paragraphs = []
    for _ in range(sentences // 5):
        kind = rng.choice(list(KINDS))
        things, verbs, objects, places, qualities = (words.split() for words in KINDS[kind])
        lines = []
        for _ in range(5):
            a, b, c = rng.sample(things, 3)
            quality = rng.choice([*qualities, "big", "small", "old"])
            plain = f"The {quality} {a} {rng.choice(verbs)} the {rng.choice(objects)} in the {rng.choice(places)}."
            others = [
                f"We saw {plural(kind)} such as {plural(a)}, {plural(b)} and {plural(c)}.",
                f"The {a} and other {plural(kind)} are in the {rng.choice(places)}.",
                f"A {a} is either big or small, and it is not new.",
                "A guide dog (GD) is in the street, and guide dogs are good.",
            ]
            lines.append(rng.choices([plain, *others], [30, 3, 2, 1, kind == "animal"])[0])
        paragraphs.append(" ".join(lines))
    return "\n\n".join(paragraphs) + "\n"


def story_wordnet(folder):
    return wordnet_of(folder, story().lower())


@cache
def wordnet_of(folder, text):
    """WordNet's senses of a text's words, with all that is broader."""
    wordnet, words = read_wordnet(folder), set(re.findall("[a-z0-9]+", text))
    kept = {sense.synset for sense in wordnet.senses if words.issuperset(sense.word.split())}
    while more := {broad for narrow, broad in wordnet.links["HYPERNYM"] if narrow in kept} - kept:
        kept |= more
    numbers = {synset: number for number, synset in enumerate(sorted(kept))}
    links = {
        kind: [
            (numbers[first], numbers[second]) for first, second in pairs if kept.issuperset((first, second))
        ]
        for kind, pairs in wordnet.links.items()
    }
    senses, ranks = [], Counter()
    for sense in sorted(
        (sense for sense in wordnet.senses if sense.synset in kept), key=lambda sense: sense.number
    ):
        ranks[entry := (sense.word, wordnet.synsets[sense.synset].pos)] += 1
        senses.append(sense._replace(synset=numbers[sense.synset], number=ranks[entry]))
    return replace(
        wordnet, synsets=[wordnet.synsets[synset] for synset in numbers], senses=senses, links=links
    )


def unpacked(name, parent):
    """A new copy of a network in tests/data, as the release that built it left it."""
    shutil.unpack_archive(Path(__file__).parent / f"data/{name}.tar.xz", parent, filter="data")
    return parent / name


def stored(lexicon):
    """A build's lexicon as an open network has it, with its inflections listed."""
    return lexicon.with_rules(lexicon.normaliser.rules)


def run(*arguments, network=None):
    """Run `ndsm` with these arguments, on an open network's folder if one is given."""
    arguments = [
        *map(str, arguments),
        *(["--network", str(network.graph.connection.folder)] if network else []),
    ]
    out, err, code = io.StringIO(), io.StringIO(), 0
    with (
        patch.object(sys, "argv", ["ndsm", *arguments]),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code or 0
    return SimpleNamespace(
        code=code, out=out.getvalue(), err=err.getvalue(), json=lambda: json.loads(out.getvalue())
    )


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def chromium():
    """A Chromium or Chrome on the path. Or else None, for Playwright's own, which is fetched if it is missing."""
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        subprocess.run(
            [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], check=True
        )
    return found
