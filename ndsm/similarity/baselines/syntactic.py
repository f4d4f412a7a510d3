"""The compositions of section 2.2.6 of the thesis that follow a text's grammar."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.spatial import distance

from ndsm.core.errors import InputError
from ndsm.core.measures.nearest import unit
from ndsm.core.messages import option
from ndsm.core.store.schema import PARTS_OF_SPEECH, Key
from ndsm.core.text import trees
from ndsm.core.text.grammar import Relation
from ndsm.core.text.lexicon import Reading
from ndsm.graph.graph import Graph, per_network
from ndsm.similarity.baselines.pairwise import NoAnswer, PairModel
from ndsm.similarity.baselines.products import Matrix, matrix_vector, word_matrices
from ndsm.similarity.composition.observed import MIN_EXAMPLES, observed_phrases
from ndsm.similarity.model import Model

Composition = Callable[[Reading, np.ndarray], np.ndarray]
"""From a text and its content words' ids to its vector."""


def verb_tensor(
    subjects: np.ndarray,
    objects: np.ndarray,
    counts: np.ndarray,
    subject: np.ndarray | None,
    object_: np.ndarray,
) -> np.ndarray:
    """`verb-tensor`: p_k = Σ_ij s_i T_ijk o_j, where T_ijk = M_ij δ_jk and M = Σ_n s_n ⊗ o_n.

    M sums over the verb's subjects and objects in the corpus (Grefenstette and Sadrzadeh 2011), and T is its
    copy-object tensor (Kartsaklis, Sadrzadeh and Pulman 2012). So p = (sᵀM) ⊙ o, and no tensor is made.
    With no subject, p = (Σ_n o_n) ⊙ o.

    Examples
    --------
    >>> seen = np.array([[1, 0], [0, 1]]), np.array([[1, 2], [3, 4]]), np.array([2, 1])
    >>> verb_tensor(*seen, np.array([1, 0]), np.array([5, 1])).tolist()
    [10, 4]
    """
    return (counts if subject is None else counts * (subjects @ subject)) @ objects * object_


def up_the_tree(
    vectors: np.ndarray, heads: Sequence[int], left: Callable[[int], Matrix], right: Callable[[int], Matrix]
) -> np.ndarray:
    """`matrix-vector-tree`: p = A b + B a at each node, whose children are (a, A) and (b, B).

    The linear form in Socher, Huval, Manning and Ng (2012), with each p at length 1. A node has its head word's
    matrix. A head takes its dependents from the nearest outwards, those on its right first. `left` and `right` give
    the matrix of the word at an index, as the left child and as the right one.

    Examples
    --------
    >>> same = lambda index: np.asarray
    >>> up_the_tree(np.array([[1, 0], [0.6, 0], [0, 0.8]]), [2, 2, -1], same, same).round(3).tolist()
    [0.894, 0.447]
    """

    def composed(head: int) -> np.ndarray:
        phrase = vectors[head]
        for word in (*range(head + 1, len(heads)), *reversed(range(head))):
            if heads[word] == head:
                a, b = (phrase, composed(word)) if head < word else (composed(word), phrase)
                phrase = unit(matrix_vector(a, b, left(min(head, word)), right(max(head, word))))
        return phrase

    return composed(heads.index(-1))


def clause_roles(tree: trees.Tree) -> tuple[int, ...]:
    """Each word's role in a transitive clause: NONE for the verb, or SUBJECT or OBJECT. Any other tree has none."""
    root = tree.heads.index(-1)
    dependents = sorted(relation for head, relation in zip(*tree, strict=True) if head == root)
    if dependents not in ([Relation.OBJECT], [Relation.SUBJECT, Relation.OBJECT]):
        return ()

    def role(word: int) -> int:
        return tree.relations[word] if tree.heads[word] in (root, -1) else role(tree.heads[word])

    return tuple(map(role, range(len(tree.heads))))


@per_network
class Parser:
    """Gives a query the trees that the corpus gave to runs of words like it."""

    def __init__(self, graph: Graph) -> None:
        self._lexicon, self._runs = graph.lexicon, graph.records.arrays(Key.TREES)
        self._marks, self._classes = trees.marker_words(graph.lexicon), graph.usage["classes"]
        totals = (graph.usage["counts"] * ~graph.lexicon.stop) @ self._classes
        self._prior = np.maximum(totals, 1) / totals.sum()

    def trees(self, reading: Reading) -> dict[trees.Tree, float]:
        codes = np.array([token.code for token in reading.tokens])
        positions, markers = trees.marked_content(codes, self._lexicon.stop, self._marks)
        if len(positions) > trees.LONGEST_RUN:
            raise NoAnswer(f"this model parses texts of up to {trees.LONGEST_RUN} content words")
        if len(positions) < 2:
            return {trees.Tree((-1,), (Relation.NONE,)): 1}
        classes, tokens = self._classes[codes[positions]], reading.tokens
        likely = trees.tree_probabilities(self._runs[str(len(positions))], markers, classes, self._prior)
        articles = [at > 0 and self._lexicon.is_article(tokens[at - 1]) for at in positions.tolist()]
        bare = [
            self._lexicon.normaliser.fold(tokens[at].text) == tokens[at].word for at in positions.tolist()
        ]
        noun, verb = (classes[:, PARTS_OF_SPEECH.index(name)] >= trees.MIN_SHARE for name in ("noun", "verb"))
        english = self._lexicon.normaliser.language == "en"
        plain = [english and not tokens[at].text.lower().endswith("ing") for at in positions.tolist()]
        finite = np.append(False, noun[:-1]) & (markers < 0) & plain
        return trees.fitting(likely, articles, (verb & bare).tolist(), finite.tolist())


def _doubtful(reading: Reading) -> NoAnswer:
    return NoAnswer(f"the corpus leaves the grammar of {reading.text!r} in doubt")


def _tensors(graph: Graph) -> Composition:
    layer, clauses = graph.vector_layer("context"), graph.records.arrays(Key.CLAUSES)

    def uses(verb: int, with_subject: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = slice(*np.searchsorted(clauses["verb"], [verb, verb + 1]))
        subjects, objects, counts = (clauses[name][rows] for name in ("subject", "object", "count"))
        kept = layer.present[objects] & (layer.present[subjects] | (not with_subject))
        if (seen := counts[kept].sum()) < MIN_EXAMPLES:
            raise NoAnswer(
                f"no tensor for {graph.lexicon.names[verb]}: it needs {MIN_EXAMPLES} clauses with "
                f"{'a subject and ' if with_subject else ''}an object, and the corpus has {seen}"
            )
        return subjects[kept], objects[kept], counts[kept]

    def composed(reading: Reading, words: np.ndarray) -> np.ndarray:
        roles = trees.sure(Parser(graph).trees(reading), lambda tree: clause_roles(tree) or tree)
        if roles is None:
            raise _doubtful(reading)
        if isinstance(roles, trees.Tree):
            raise NoAnswer(f"{reading.text!r} is not a verb with just its object, and perhaps its subject")
        vectors, with_subject = layer.units(words), Relation.SUBJECT in roles
        subject, object_ = (np.equal(roles, role) @ vectors for role in (Relation.SUBJECT, Relation.OBJECT))
        subjects, objects, counts = uses(int(words[roles.index(Relation.NONE)]), with_subject)
        return verb_tensor(
            layer.units(subjects), layer.units(objects), counts, subject if with_subject else None, object_
        )

    return composed


def _matrices(graph: Graph) -> Composition:
    layer = graph.vector_layer("context")
    left, right = word_matrices(observed_phrases(graph))

    def composed(reading: Reading, words: np.ndarray) -> np.ndarray:
        # Two words give the same vector whichever is the head.
        heads = (
            (1, -1) if len(words) == 2 else trees.sure(Parser(graph).trees(reading), lambda tree: tree.heads)
        )
        if heads is None:
            raise _doubtful(reading)
        ids = words.tolist()
        return up_the_tree(
            layer.units(words).astype(float), heads, lambda at: left(ids[at]), lambda at: right(ids[at])
        )

    return composed


def make(graph: Graph, name: str) -> Model:
    if not graph.records.has(Key.TREES):
        raise InputError(
            f"The {name} model needs a network built from a parsed corpus: with {option('tagger')}, or from CoNLL-U."
        )
    layer = graph.vector_layer("context")
    composed = _tensors(graph) if name == "verb-tensor" else _matrices(graph)

    def vector(reading: Reading) -> np.ndarray:
        """Compose a text. A tree needs every word, so one unknown word leaves no answer."""
        lacking = [token.text for token in reading.content if not layer.present[token.id]]
        if lacking or not reading.content:
            raise NoAnswer(
                f"the context layer lacks {', '.join(lacking)}" if lacking else "a text has no words"
            )
        result = composed(reading, np.array([token.id for token in reading.content]))
        if not result.any():
            raise NoAnswer(f"{reading.text!r} composes to a vector of zeros")
        return result

    return PairModel(graph, name, lambda x, y: 1 - distance.cosine(vector(x), vector(y)), layer.load)
