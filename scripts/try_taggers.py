"""Builds a small network with each of spaCy's real English and German pipelines, and checks what it learnt.

Usage: python scripts/try_taggers.py en_core_web_sm de_core_news_sm
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import ndsm
from ndsm.apps.thesaurus.sketches import sketch_difference


class Trial(NamedTuple):
    language: str
    text: str
    query: str
    words: tuple[str, str, str]
    """The query's subject, verb and object."""


TRIALS = (
    Trial(
        "en",
        "The dogs chased the mice. The cat was chased by a dog.",
        "dogs chasing mice",
        ("dog", "chase", "mouse"),
    ),
    Trial(
        "de",
        "Der Mann kauft einen Tisch. Die Lampe wird von dem Mann gekauft.",
        "Männer kauften Tische",
        ("Mann", "kaufen", "Tisch"),
    ),
)


def check(trial: Trial, tagger: str, folder: Path) -> None:
    ndsm.build(folder, corpus=[trial.text] * 3, tagger=tagger, language=trial.language, window="dependency")
    try:
        with ndsm.open(folder) as net:
            lexicon = net.graph.lexicon
            read = lexicon.read(trial.query).words
            subject, verb, object_ = trial.words
            collocations = sketch_difference(net.graph, lexicon.ids[subject], lexicon.ids[object_], 5)
    finally:
        ndsm.stop(folder)
    found = {(each.relation, each.word, each.counts) for each in collocations}
    if read != trial.words or found != {("subject of", verb, (6, 0)), ("object of", verb, (0, 3))}:
        sys.exit(f"{tagger} read {trial.query!r} as {read}, and found {found}.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for trial, tagger in zip(TRIALS, sys.argv[1:], strict=True):
            check(trial, tagger, Path(scratch) / trial.language)
