"""What a parsed corpus gives to a network: word sketches, and the baselines that follow a text's grammar."""

import itertools
import math
import sys

import numpy as np
import pytest

import ndsm
from ndsm.apps.thesaurus.sketches import sketch_difference
from ndsm.core.text.grammar import Relation
from ndsm.core.text.trees import Tree, fitting, sure
from ndsm.similarity.baselines import SYNTACTIC
from ndsm.similarity.baselines.products import word_matrices
from ndsm.similarity.baselines.syntactic import up_the_tree, verb_tensor
from ndsm.similarity.composition.observed import observed_phrases
from treebanks import pipeline, text_of

CLAUSES = [
    *itertools.product(["big", "wild"], ["dog", "wolf"], ["chase", "hunt"], ["cat", "rabbit", "hen"]),
    *itertools.product(["young", "tall"], ["girl", "boy"], ["read", "write"], ["book", "letter", "poem"]),
    *[("big", "dog", "guard", "house")] * 4,
]
SENTENCES = [
    f"The/the/DET/3/det {a}/{a}/ADJ/3/amod {s}/{s}/NOUN/4/nsubj {v}s/{v}/VERB/0/ROOT {o}s/{o}/NOUN/4/dobj"
    for a, s, v, o in CLAUSES
] + 3 * [
    "cats/cat/NOUN/3/nsubjpass are/be/AUX/3/auxpass chased/chase/VERB/0/ROOT by/by/ADP/3/agent foxes/fox/NOUN/4/pobj",
    "farm/farm/NOUN/2/compound dog/dog/NOUN/3/compound house/house/NOUN/0/ROOT",
    "farm/farm/NOUN/3/compound hen/hen/NOUN/3/compound house/house/NOUN/0/ROOT",
]


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    """Built with a tagger, and opened where spaCy cannot be imported."""
    folder = tmp_path_factory.mktemp("parsed")
    tagger = pipeline(folder / "model", SENTENCES)
    ndsm.build(folder / "net", corpus=text_of(SENTENCES), tagger=tagger, window="dependency", dimensions=12)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "spacy", None)
        with ndsm.open(folder / "net") as net:
            yield net
    ndsm.stop(folder / "net")


def test_the_verb_tensor_is_the_contraction_of_an_order_three_tensor():
    random = np.random.default_rng(0)
    subjects, objects = random.normal(size=(2, 5, 4))
    counts, (subject, object_) = random.integers(1, 9, 5), random.normal(size=(2, 4))
    tensor = np.einsum("n,ni,nj,jk->ijk", counts, subjects, objects, np.eye(4))
    expected = np.einsum("i,ijk,j->k", subject, tensor, object_)
    assert verb_tensor(subjects, objects, counts, subject, object_) == pytest.approx(expected)


def test_a_verb_takes_its_object_and_then_its_subject():
    random = np.random.default_rng(0)
    (big, dog, chase, cat), (left, right) = vectors, _ = (
        random.normal(size=(4, 3)),
        random.normal(size=(2, 4, 3, 3)),
    )

    def node(a, at, b, other):
        p = left[at] @ b + right[other] @ a
        return p / np.linalg.norm(p)

    expected = node(node(big, 0, dog, 1), 1, node(chase, 2, cat, 3), 2)
    assert up_the_tree(
        vectors, [1, 2, -1, 2], lambda at: left[at].dot, lambda at: right[at].dot
    ) == pytest.approx(expected)


def test_a_tree_must_fit_the_querys_articles_and_forms():
    clause = Tree((-1, 0), (Relation.NONE, Relation.OBJECT))
    participle = Tree((1, -1), (Relation.MODIFIER, Relation.NONE))
    trees = {clause: 0.5, participle: 0.5}
    no = [False] * 3
    assert fitting(trees, [False, True], no, no) == {clause: 1}  # used the car
    assert fitting(trees, no, [True, False], no) == {clause: 1}  # use cars
    assert sure(fitting(trees, no, no, no), str) is None  # used cars
    assert fitting({clause: 0.1, participle: 0.9}, [False, True], no, no) == {}
    reduced = {Tree((-1, 0, 1), (Relation.NONE, Relation.CLAUSE, Relation.OBJECT)): 1}
    assert fitting(reduced, no, no, no) == reduced  # boy writing letters
    assert fitting(reduced, no, no, [False, True, False]) == {}  # boy wrote letters


def test_words_with_the_same_grammatical_contexts_are_the_same(parsed):
    ids, layer = parsed.graph.lexicon.ids, parsed.graph.vector_layer("context")
    girl, boy, book = layer.units(np.array([ids["girl"], ids["boy"], ids["book"]]))
    assert girl @ boy == pytest.approx(1, abs=1e-4) and girl @ book == pytest.approx(0, abs=1e-4)


def test_a_sketch_difference_has_each_relations_log_dice(parsed):
    ids = parsed.graph.lexicon.ids
    found = {(c.relation, c.word): c for c in sketch_difference(parsed.graph, ids["dog"], ids["wolf"], 5)}
    guard, hunt = found["subject of", "guard"], found["subject of", "hunt"]
    # Dog is a subject 16 times, and guard has 4 subjects and 4 objects.
    assert guard[2:] == ("first", (4, 0), (pytest.approx(14 + math.log2(2 * 4 / (16 + 8))), None))
    assert hunt[2:4] == ("both", (6, 6))


def test_a_querys_clause_meets_its_verbs_tensor(parsed):
    ids, layer = parsed.graph.lexicon.ids, parsed.graph.vector_layer("context")
    vector = dict(zip(ids, layer.units(np.array(list(ids.values()))), strict=True))
    seen = [(s, v, o) for _, s, v, o in CLAUSES] + [("fox", "chase", "cat")] * 3

    def clause(subject, verb, object_):
        p = subject @ sum(np.outer(vector[s], vector[o]) for s, v, o in seen if v == verb) * vector[object_]
        return p / np.linalg.norm(p)

    pairs = [
        ("big dogs chase cats", "a wolf hunts rabbits"),
        ("foxes chase hens", "hens are chased by foxes"),
    ]
    expected = clause(vector["big"] + vector["dog"], "chase", "cat") @ clause(
        vector["wolf"], "hunt", "rabbit"
    )
    assert parsed.score(pairs, model="verb-tensor").score.tolist() == pytest.approx([expected, 1], abs=1e-4)


def test_the_tree_model_is_the_flat_one_on_two_words_and_follows_a_clauses_tree(parsed):
    pairs = [("big dog", "wild wolf"), ("big dogs chase cats", "wild wolves hunt rabbits")]
    tree, flat = (parsed.score(pairs, model=name).score for name in ("matrix-vector-tree", "matrix-vector"))
    left, right = word_matrices(observed_phrases(parsed.graph))

    def clause(text):
        ids = [token.id for token in parsed.graph.lexicon.read(text).content]
        vectors = parsed.graph.vector_layer("context").units(np.array(ids))
        return up_the_tree(vectors, [1, 2, -1, 2], lambda at: left(ids[at]), lambda at: right(ids[at]))

    assert tree.tolist() == pytest.approx([flat[0], clause(pairs[1][0]) @ clause(pairs[1][1])], abs=1e-6)


@pytest.mark.parametrize("name", SYNTACTIC)
def test_a_text_with_no_sure_tree_has_no_answer(parsed, name):
    notes = {
        "farm dog house": "in doubt",
        "chase hunt read": "in doubt",
        "dogs chase qzx": "qzx",
        "dog " * 8: "up to 7",
    }
    scored = parsed.score([(text, "dogs chase cats") for text in notes], model=name)
    assert scored.score.isna().all()
    assert all(cause in note for cause, note in zip(notes.values(), scored.note, strict=True))


@pytest.mark.parametrize("name", SYNTACTIC)
def test_a_network_with_no_parse_names_the_remedy(story, name):
    with pytest.raises(ndsm.InputError, match=r"parsed corpus.*tagger"):
        story.score([("farm sheep", "farm goat")], model=name)
