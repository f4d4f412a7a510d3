"""Reads a tree in any of three schemes of labels as one in which content words depend on content words.

The schemes are Universal Dependencies, ClearNLP's (spaCy's English pipelines) and TIGER's (its German ones).
"""

from collections.abc import Sequence

from ndsm.core.text.grammar import Relation
from ndsm_loader.documents.passages import Word

NOUNS = ("NOUN", "PROPN")
_LABELS = {
    Relation.SUBJECT: "nsubj obl:agent agent sb sbp",
    Relation.OBJECT: "obj dobj nsubj:pass nsubjpass oa",
    Relation.INDIRECT_OBJECT: "iobj dative da",
    Relation.MODIFIER: "amod",
    Relation.NOUN_MODIFIER: "compound flat nn nk pnc",
    Relation.ADVERB: "advmod neg ng",
    Relation.POSSESSOR: "nmod:poss poss ag",
    Relation.APPOSITION: "appos app",
    Relation.CONJUNCT: "conj cj",
    Relation.CLAUSE: "xcomp ccomp csubj csubjpass advcl acl relcl oc rc",
    Relation.OBLIQUE: "obl nmod npadvmod prep pobj mo mnr op og pg",
    Relation.CASE: "case",
    Relation.OTHER: "compound:prt",
}
_RELATIONS = {label: relation for relation, labels in _LABELS.items() for label in labels.split()}
_PREDICATES = ("attr", "acomp", "pd")


def content_tree(words: Sequence[Word]) -> tuple[list[int], list[Relation]]:
    """Each word's head, which for a root is itself, and its relation to it.

    A passive's subject is its object, and its agent is its subject, as in a word sketch.
    """
    if not any(word.label for word in words):
        return _chunks(words)
    heads = [index if word.head < 0 else word.head for index, word in enumerate(words)]
    relations = [
        _relation(word, words[head], head - index)
        for index, (word, head) in enumerate(zip(words, heads, strict=True))
    ]
    for index, word in enumerate(words):
        head = heads[index]
        if word.label == "pobj" or (word.label == "nk" and words[head].pos == "ADP"):
            _under_preposition(words, heads, relations, index)
        elif word.label == "cj" and words[head].label == "cd":
            heads[index] = heads[head]
        elif word.label in ("nsubj", "sb"):
            heads[index], relations[index] = _subject(words, head)
    return heads, relations


def _relation(word: Word, head: Word, distance: int) -> Relation:
    label = word.label.lower()
    if not distance or (label == "oc" and head.pos == "AUX"):
        return Relation.OTHER
    if label == "nk" and word.pos not in NOUNS:
        return Relation.MODIFIER if word.pos in ("ADJ", "VERB") else Relation.OTHER
    if label == "mo" and word.pos in ("ADV", "ADJ"):
        return Relation.ADVERB
    if label == "nmod" and distance == 1 and head.pos in NOUNS:
        return Relation.NOUN_MODIFIER
    return _RELATIONS.get(label, _RELATIONS.get(label.partition(":")[0], Relation.OTHER))


def _under_preposition(
    words: Sequence[Word], heads: list[int], relations: list[Relation], index: int
) -> None:
    """Attach a preposition's noun to the preposition's head, and make the preposition the noun's case marker."""
    preposition = top = heads[index]
    if words[index].pos not in (*NOUNS, "PRON") and words[index].label == "nk":
        return
    if words[heads[top]].pos == "ADP":  # out of
        top = heads[top]
    if heads[top] != top and relations[top] != Relation.CASE:
        heads[index] = heads[top]
        relations[index] = Relation.SUBJECT if relations[top] == Relation.SUBJECT else Relation.OBLIQUE
        heads[preposition], relations[preposition] = index, Relation.CASE


def _subject(words: Sequence[Word], head: int) -> tuple[int, Relation]:
    """An auxiliary's or a copula's subject belongs to the verb or the predicate that it governs."""
    passive = False
    while words[head].pos == "AUX":
        below = (
            child
            for child, word in enumerate(words)
            if word.head == head != child and word.label in ("oc", *_PREDICATES)
        )
        if (governed := next(below, None)) is None:
            break
        # German werden makes the passive with a participle, and the future with an infinitive.
        passive = words[head].lemma == "werden" and words[governed].form != words[governed].lemma
        head = governed
    if words[head].pos in (*NOUNS, "ADJ") or words[head].label in _PREDICATES:
        return head, Relation.PREDICATE_SUBJECT
    return head, Relation.OBJECT if passive else Relation.SUBJECT


def _chunks(words: Sequence[Word]) -> tuple[list[int], list[Relation]]:
    """With tags alone, a noun phrase is a run of adjectives and nouns, up to its last noun."""
    heads, relations = list(range(len(words))), [Relation.NONE] * len(words)
    for index in reversed(range(len(words) - 1)):
        if words[index].pos in (*NOUNS, "ADJ") and words[heads[index + 1]].pos in NOUNS:
            heads[index], relations[index] = heads[index + 1], Relation.CHUNK
    return heads, relations
