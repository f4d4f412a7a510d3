"""Made-up parsed sentences, as CoNLL-U or as a spaCy pipeline. A word is written form/lemma/tag/head/label."""

import spacy
from spacy.tokens import Doc
from spacy.util import DummyTokenizer


def _words(sentence):
    return [word.split("/") for word in sentence.split()]


def text_of(sentences, space=" "):
    return [space.join(word[0] for word in _words(sentence)) for sentence in sentences]


def conllu(sentences):
    lines = []
    for sentence in sentences:
        for index, (form, lemma, tag, head, label) in enumerate(_words(sentence), 1):
            lines.append(f"{index}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{label}\t_\t_")
        lines.append("")
    return "\n".join(lines)


class Lookup(DummyTokenizer):
    """Gives each of its sentences the analysis that it was made with."""

    def __init__(self, vocab, sentences):
        self.vocab = vocab
        self.known = {
            text: _words(sentence)
            for space in ("", " ")
            for text, sentence in zip(text_of(sentences, space), sentences, strict=True)
        }

    def __call__(self, text):
        forms, lemmas, tags, heads, labels = map(list, zip(*self.known[text], strict=True))
        heads = [int(head) - 1 if int(head) else place for place, head in enumerate(heads)]
        spaces = [" " in text] * len(forms)
        return Doc(self.vocab, forms, spaces, lemmas=lemmas, pos=tags, heads=heads, deps=labels)


@spacy.registry.tokenizers("tests.lookup")
def _lookup(sentences: list[str]):
    return lambda nlp: Lookup(nlp.vocab, sentences)


def pipeline(folder, sentences, language="en"):
    tokeniser = {"@tokenizers": "tests.lookup", "sentences": sentences}
    spacy.blank(
        language, config={"nlp": {"tokenizer": tokeniser}}, meta={"name": "lookup", "version": "1.0.0"}
    ).to_disk(folder)
    return folder
