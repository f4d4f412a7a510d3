"""Evaluates the choice of senses, on running text in the format of Raganato, Camacho-Collados and Navigli (2017)."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ndsm.core.errors import InputError
from ndsm.core.io.plain_text import filled_lines
from ndsm.core.threads import blocks
from ndsm.evaluation.results import Evaluation, accuracy, figure_columns
from ndsm.graph.graph import Graph
from ndsm.reading.inventory import need_senses
from ndsm.results.report import Report

if TYPE_CHECKING:
    from ndsm.reading.disambiguation import Disambiguated

SENTENCES_PER_BATCH = 500


class Instance(NamedTuple):
    """A tagged word or phrase: the runs between spaces that it covers in its sentence, and its right senses' keys."""

    id: str
    word: str
    runs: range
    keys: frozenset[str]


class Sentence(NamedTuple):
    text: str
    instances: list[Instance]


def read_tagged(path: Path, encoding: str = "utf-8") -> list[Sentence]:
    """Read NAME.data.xml, with NAME.gold.key.txt beside it."""
    from lxml import etree

    key_file = path.with_name(path.name.removesuffix(".xml").removesuffix(".data") + ".gold.key.txt")
    try:
        root = etree.fromstring(path.read_bytes(), etree.XMLParser(resolve_entities=False))
    except (OSError, etree.XMLSyntaxError) as error:
        raise InputError(f"{path} cannot be read as XML: {error}") from error
    lines = (line.split() for _, line in filled_lines(key_file, encoding))
    gold, sentences = {name: frozenset(keys) for name, *keys in lines}, []
    for sentence in root.iter("sentence"):
        runs, instances = list[str](), []
        for token in sentence.iter("wf", "instance"):
            start, name = len(runs), token.get("id", "")
            runs += (token.text or "").split()
            if token.tag == "instance":
                if name not in gold:
                    raise InputError(f"{key_file} has no key for the instance {name!r}.")
                instances.append(Instance(name, " ".join(runs[start:]), range(start, len(runs)), gold[name]))
        if instances:
            sentences.append(Sentence(" ".join(runs), instances))
    if not sentences:
        raise InputError(f"{path} has no <sentence> with an <instance> in it.")
    return sentences


def mention_numbers(texts: "Disambiguated", sentences: list[Sentence]) -> list[int | None]:
    """For each instance: the number of the longest mention that covers just its runs, if one does."""
    numbers = []
    for row, sentence in enumerate(sentences):
        runs = texts.texts[row].runs
        by_runs = {range(runs[own.start], runs[own.end - 1] + 1): at for at, own in texts.mentions(row)}
        numbers += [by_runs.get(instance.runs) for instance in sentence.instances]
    return numbers


def evaluate_senses(graph: Graph, path: Path, encoding: str) -> Evaluation:
    from ndsm.reading.sense_table import read_in_context  # SciPy loads only now.

    need_senses(graph, "The set wsd")
    sentences, rows = read_tagged(path, encoding), list[tuple]()
    for block in blocks(len(sentences), SENTENCES_PER_BATCH):
        texts = read_in_context(graph, [sentence.text for sentence in sentences[block]])
        numbers = mention_numbers(texts, sentences[block])
        best = [texts.ranked(number)[0] for number in numbers if number is not None]
        chosen = zip(texts.inventory.described([sense for sense, _ in best]), best, strict=True)
        instances = (instance for sentence in sentences[block] for instance in sentence.instances)
        for instance, number in zip(instances, numbers, strict=True):
            if number is None:
                rows.append((instance.id, instance.word, None, None, None))
            else:
                sense, (_, probability) = next(chosen)
                is_right = not instance.keys.isdisjoint(sense.keys)
                rows.append((instance.id, instance.word, sense.name, probability, is_right))
    items = Report(("id", "word", "sense", "probability", "right"), rows)
    facts = {
        "Data": str(path),
        "Overlap": "The four weights of the choice were fitted on Senseval-2 and SemEval-2007.",
        "Method": "Each sentence is read with no lemmas and no parts of speech. Accuracy over all tagged words, with "
        "no answer counted wrong; its 95% bootstrap interval, from low to high; and accuracy over the covered words.",
    }
    figures = accuracy(np.array(items["right"], float)).figures()
    return Evaluation(figure_columns("accuracy"), [figures], facts, items)
