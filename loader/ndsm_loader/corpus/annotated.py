"""Makes a shard of annotated sentences, be they a treebank's or a tagger's."""

import re
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
import polars as pl

from ndsm.core.io.inputs import PathLike
from ndsm.core.store.text import SPACED, STARTS_SENTENCE
from ndsm.core.text.grammar import UPOS
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.tokens import is_word, respell
from ndsm_loader.corpus.schemes import content_tree
from ndsm_loader.corpus.shards import ANALYSIS, STARTS_DOCUMENT, Shard, finished_shard
from ndsm_loader.corpus.tagging import Sentence, tagged
from ndsm_loader.documents.passages import BLANK_LINES, JOINED_LINE, Passage, Word

_LINE_END = re.compile(f"[\n{JOINED_LINE}]")
_TAGS = {tag: code for code, tag in enumerate(UPOS)}


def annotated_shard(passages: Sequence[Passage], normaliser: Normaliser, tagger: PathLike | None) -> Shard:
    analyses: dict[tuple[str, str, str, str], int] = {}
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
                tokens += [
                    analyses.setdefault((w.form, w.lemma, w.pos, w.as_written), len(analyses)) for w in words
                ]
                flags += [SPACED if word.spaced else 0 for word in words]
                flags[first] |= STARTS_SENTENCE | (STARTS_DOCUMENT if opens else 0)
                opens = False
            opens = True
    rows = [(form, lemma, _tag(form, pos), written) for form, lemma, pos, written in analyses]
    forms = pl.DataFrame(rows, dict.fromkeys(ANALYSIS, pl.String) | {"pos": pl.UInt8}, orient="row")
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
    """The number of a passage's tokens before each of its lines, found by counting characters other than spaces."""
    *earlier, _ = _LINE_END.split(passage.text)
    if not earlier:
        return np.zeros(1, int)
    sizes = (len(word.form) for paragraph in paragraphs for words in paragraph for word in words)
    before = accumulate((len("".join(respell(line).split())) for line in earlier), initial=0)
    return np.searchsorted(list(accumulate(sizes, initial=0))[:-1], list(before))


def _tag(form: str, pos: str) -> int:
    """A token's index in UPOS. A symbol is punctuation, even if the tagger took it for a noun."""
    tag = _TAGS.get(pos.upper(), 0)
    return _TAGS["PUNCT"] if tag and not is_word(form) else tag
