"""Annotates text with a spaCy pipeline, in the tokens that a query will have."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import regex

from ndsm.core.errors import InputError, need_extra
from ndsm.core.io.inputs import PathLike
from ndsm.core.messages import option
from ndsm.core.text.languages import language_code
from ndsm.core.text.normaliser import Normaliser
from ndsm.core.text.segmentation import UNSPACED
from ndsm.core.text.tokens import is_word, respell
from ndsm_loader.documents.passages import BLANK_LINES, Passage, Word
from ndsm_loader.documents.plain import last_break

MAX_CHARACTERS = 10_000
"""The longest text for a pipeline. A parser's memory grows with it, and the Japanese tokeniser refuses 50 kB."""
TEXTS_PER_BATCH = 32
_WRAP = regex.compile(rf"(?<={UNSPACED.pattern})[\n\v](?={UNSPACED.pattern})")

Sentence = Sequence[Word]


def load_pipeline(name: PathLike) -> Any:
    need_extra("tagger", "spacy")
    import spacy

    folder = Path(name).expanduser()
    try:
        return spacy.load(folder if (folder / "config.cfg").is_file() else str(name), exclude=["ner"])
    except Exception as error:  # A pipeline is a program, and may raise anything.
        raise InputError(
            f"Cannot load the spaCy pipeline {name}. Give an installed one's name, such as en_core_web_sm, "
            f"or the folder that holds its config.cfg. spaCy says: {error}"
        ) from error


def pipeline_title(name: PathLike, language: str) -> str:
    """A pipeline's own name and version, which say nothing of its folder. Its language must be the corpus's."""
    meta = load_pipeline(name).meta
    title = f"{meta['lang']}_{meta['name']} {meta['version']}"
    if meta["lang"] != "xx" and language_code(meta["lang"]) != language:
        raise InputError(
            f"The pipeline {title} is for the language {meta['lang']}, and the build's is {language}. "
            f"Give {option('language', meta['lang'])}, or another pipeline."
        )
    return title


def tagged(
    passages: Sequence[Passage], name: PathLike, normaliser: Normaliser
) -> Iterator[list[list[Sentence]]]:
    """Each passage's sentences, in their paragraphs. Each call has its own pipeline, as threads cannot share one."""
    pipeline = load_pipeline(name)
    texts = [
        [list(_texts(part, passage.by_line)) for part in BLANK_LINES.split(passage.text)]
        for passage in passages
    ]
    docs = pipeline.pipe(
        (text for parts in texts for part in parts for text in part), batch_size=TEXTS_PER_BATCH
    )
    for parts in texts:
        yield [[words for _ in part for words in sentences_of(next(docs), normaliser)] for part in parts]


def _texts(paragraph: str, by_line: bool) -> Iterator[str]:
    """Yield a paragraph's text with single spaces. An overlong one is cut where a sentence ends."""
    for line in paragraph.split("\n") if by_line else [paragraph]:
        text = " ".join(_WRAP.sub("", respell(line)).split())
        while len(text) > MAX_CHARACTERS:
            end, _ = last_break(text[:MAX_CHARACTERS], by_line=False)
            yield text[:end].strip()
            text = text[end:]
        yield text.strip()


def sentences_of(doc: Any, normaliser: Normaliser) -> Iterator[Sentence]:
    if not doc.has_annotation("SENT_START"):
        from spacy.pipeline import Sentencizer

        doc = Sentencizer()(doc)
    for sentence in doc.sents:
        first, given = sentence.start, []
        spaced = first == 0 or bool(doc[first - 1].whitespace_)
        for token in sentence:
            head = token.head.i - first if sentence.start <= token.head.i < sentence.end else -1
            given.append(Word(token.text, token.lemma_, token.pos_, head, token.dep_, spaced))
            spaced = bool(token.whitespace_)
        yield retokenised(given, normaliser)


def retokenised(given: Sentence, normaliser: Normaliser) -> Sentence:
    """A sentence in ndsm's tokens, so that `write-ahead` is one and `and/or` is three, as they are in a query.

    A token has the analysis of the highest given word that ends in it. The lemma is kept if the two are the same.
    """
    cuts = [
        position
        for position in range(1, len(given))
        if given[position].spaced or _is_unspaced(given[position - 1], given[position])
    ]
    tokens: list[Word] = []
    token_of: list[int] = []  # The token that stands for each given word.
    for start, end in pairwise([0, *cuts, len(given)]):
        run = given[start:end]
        forms = normaliser.tokenise("".join(word.form for word in run))
        owners, first = _owning_forms(run, forms), len(tokens)
        token_of += [first + index for index in owners]
        for index, form in enumerate(forms):
            owner = next((first + other for other in owners if other >= index), token_of[-1])
            label = "dep" if given[start].label else ""
            tokens.append(
                Word(form, "", "X" if run[0].pos else "", owner, label, run[0].spaced and not index)
            )
    depths = [_depth(given, index) for index in range(len(given))]
    for index in sorted(range(len(given)), key=depths.__getitem__, reverse=True) if tokens else ():
        word, token = given[index], tokens[token_of[index]]
        lemma = word.lemma if word.form == token.form else ""
        head = token_of[word.head] if depths[index] else -1
        tokens[token_of[index]] = Word(token.form, lemma, word.pos, head, word.label, token.spaced)
    return tokens


def _is_unspaced(before: Word, after: Word) -> bool:
    return bool(UNSPACED.search(before.form[-1] + after.form[0]))


def _owning_forms(run: Sentence, forms: Sequence[str]) -> list[int]:
    """For each given word, the form that has its last letter."""
    if len(forms) < 2:
        return [len(forms) - 1] * len(run)
    starts = [0, *accumulate(map(len, forms[:-1]))]
    owners, start = [], 0
    for word in run:
        last = max((position for position, letter in enumerate(word.form) if is_word(letter)), default=0)
        owners.append(bisect_right(starts, start + last) - 1)
        start += len(word.form)
    return owners


def _depth(sentence: Sentence, index: int) -> int:
    depth = 0
    while sentence[index].head not in (index, -1) and depth < len(sentence):
        index, depth = sentence[index].head, depth + 1
    return depth
