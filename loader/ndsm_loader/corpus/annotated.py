"""Makes a shard of annotated sentences, be they a treebank's or a tagger's, and settles their lemmas."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import polars as pl

from ndsm_loader.corpus.schemes import content_tree
from ndsm_loader.corpus.shards import SPACED, STARTS_DOCUMENT, STARTS_SENTENCE, Shard, finished_shard
from ndsm_loader.corpus.tagging import Sentence, tagged
from ndsm_loader.documents.passages import BLANK_LINES, JOINED_LINE, Passage, Word
from ndsm_loader.io.inputs import PathLike
from ndsm_loader.text.grammar import UPOS
from ndsm_loader.text.normaliser import Normaliser
from ndsm_loader.text.tokens import is_acronym, is_word, respell

SLIP_SHARE = 0.1
"""A form is a word of its own if the tagger leaves it unchanged this often. `building` is, and `indexes` is not."""
_LINE_END = re.compile(f"[\n{JOINED_LINE}]")
_TAGS = {tag: code for code, tag in enumerate(UPOS)}


def annotated_shard(passages: Sequence[Passage], normaliser: Normaliser, tagger: PathLike | None) -> Shard:
    analyses: dict[tuple[str, str, str], int] = {}
    tokens: list[int] = []
    flags: list[int] = []
    tree: tuple[list[int], list[int]] = [], []
    lines: list[int] = []
    annotated = tagged(passages, tagger, normaliser) if tagger else map(_given, passages)
    for passage, paragraphs in zip(passages, annotated, strict=True):
        lines += (len(tokens) + _line_starts(passage, paragraphs)).tolist()
        opens = passage.opens
        for paragraph in paragraphs:
            for words in filter(None, paragraph):
                first = len(tokens)
                heads, relations = content_tree(words)
                tree[0].extend(first + head for head in heads)
                tree[1].extend(relations)
                tokens += [analyses.setdefault((w.form, w.lemma, w.pos), len(analyses)) for w in words]
                flags += [SPACED if word.spaced else 0 for word in words]
                flags[first] |= STARTS_SENTENCE | (STARTS_DOCUMENT if opens else 0)
                opens = False
            opens = True
    rows = [(form, lemma, _tag(form, pos)) for form, lemma, pos in analyses]
    forms = pl.DataFrame(rows, {"form": pl.String, "lemma": pl.String, "pos": pl.UInt8}, orient="row")
    arrays = np.array(tokens, np.int32), np.array(flags, np.uint8), np.array(lines, np.int32)
    return finished_shard(
        forms, *arrays, heads=np.array(tree[0], np.int32), relations=np.array(tree[1], np.uint8)
    )


def _given(passage: Passage) -> list[list[Sentence]]:
    """A treebank's sentence, or tokenised text that stands beside a treebank."""
    if passage.words:
        return [[passage.words]]
    return [
        [[Word(form, form) for form in line.split()] for line in paragraph.split("\n")]
        for paragraph in BLANK_LINES.split(respell(passage.text))
    ]


def _line_starts(passage: Passage, paragraphs: list[list[Sentence]]) -> np.ndarray:
    """How many of a passage's tokens come before each of its lines. They hold all its characters but spaces."""
    *earlier, _ = _LINE_END.split(passage.text)
    if not earlier:
        return np.zeros(1, int)
    sizes = (len(word.form) for paragraph in paragraphs for words in paragraph for word in words)
    before = accumulate((len("".join(respell(line).split())) for line in earlier), initial=0)
    return np.searchsorted(list(accumulate(sizes, initial=0))[:-1], list(before))


def _tag(form: str, pos: str) -> int:
    """A tagger may take a stray symbol for a noun."""
    tag = _TAGS.get(pos.upper(), 0)
    return _TAGS["PUNCT"] if tag and not is_word(form) else tag


def settled_lemmas(analyses: pl.DataFrame, normaliser: Normaliser) -> pl.Series:
    """The lemma that stands for each of a tagger's analyses.

    A tagger lemmatises one form in several ways, leaving `Indexes` as it is in a heading. So a form has one lemma
    for each part of speech, the commonest.
    """
    if not normaliser.lemmas:
        return analyses["form"]
    keys = [form_key(form, normaliser) for form in analyses["form"]]
    table = analyses.with_columns(
        key=pl.Series(keys, dtype=pl.String),
        lemma=pl.Series(_usable(analyses, normaliser), dtype=pl.String),
        pos=pl.col("pos").replace(_TAGS["PROPN"], _TAGS["NOUN"]),
    )
    table = table.with_columns(lemma=_commonest(table, "key", "pos"))
    unchanged = pl.col("lemma").str.to_lowercase() == pl.col("key").str.to_lowercase()
    rare = (unchanged * pl.col("count")).sum().over("key") < SLIP_SHARE * pl.col("count").sum().over("key")
    return table.select(
        pl.when(unchanged & rare).then(_commonest(table, "key")).otherwise("lemma")
    ).to_series()


def form_key(form: str, normaliser: Normaliser) -> str:
    """A form in lower case, unless its capitals tell it from another."""
    cased = normaliser.keep_case or normaliser.rules.noun_capitals or is_acronym(form)
    return form if cased else normaliser.fold(form)


def _usable(analyses: pl.DataFrame, normaliser: Normaliser) -> Iterator[str]:
    """The dictionary's lemma stands in where the tagger gave none, or one that would change a function word's kind."""

    def kind(word: str) -> tuple[bool, bool]:
        return normaliser.is_stop(word), normaliser.is_negation(normaliser.fold(word))

    for form, lemma in analyses.select("form", "lemma").iter_rows():
        if not is_word(form) or (is_acronym(form) and normaliser.fold(lemma) in ("", normaliser.fold(form))):
            yield form
        elif (
            lemma
            and is_word(lemma)
            and " " not in lemma
            and (kind(form) == kind(lemma) or not any(kind(form)))
        ):
            yield respell(lemma)
        else:
            yield normaliser.lemma(form_key(form, normaliser))


def _commonest(table: pl.DataFrame, *keys: str) -> pl.Series:
    """For each row, the commonest lemma among the rows with its keys."""
    counted = table.with_columns(pl.col("count").sum().over(*keys, "lemma"))
    first = pl.col("lemma").sort_by("count", "lemma", descending=True).first()
    return counted.select(first.over(*keys)).to_series()
