"""The other compositions of section 2.2.6 of the thesis."""

from collections.abc import Callable
from functools import cache, reduce

import numpy as np
from scipy.spatial import distance

from ndsm.core.measures.nearest import unit
from ndsm.core.text.lexicon import Reading
from ndsm.graph.graph import Graph
from ndsm.similarity.baselines.pairwise import NoAnswer, PairModel, layer_words
from ndsm.similarity.composition.observed import MIN_EXAMPLES, ObservedPhrases, observed_phrases
from ndsm.similarity.composition.regression import ridge
from ndsm.similarity.model import Model

Matrix = Callable[[np.ndarray], np.ndarray]


def tensor_cosine(first: np.ndarray, second: np.ndarray) -> float:
    """`tensor-product`: cos(u ⊗ v, u' ⊗ v') = cos(u, u') cos(v, v'), so no tensor is made.

    Smolensky (1990). Each row is a word's unit vector.

    Examples
    --------
    >>> tensor_cosine(np.array([[1, 0], [0, 1]]), np.array([[0.6, 0.8], [0, 1]]))
    0.6
    """
    _same_length(first, second)
    return float(np.vecdot(first, second).prod())


def convolve(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """`circular-convolution`: p_k = Σ_j u_j v_(k - j), with the indices taken round a circle.

    Plate (1995).

    Examples
    --------
    >>> convolve(np.array([1, 2, 3]), np.array([4, 5, 6])).round().tolist()
    [31.0, 31.0, 28.0]
    """
    return np.fft.irfft(np.fft.rfft(u) * np.fft.rfft(v), len(u))


def dual_space(domain: np.ndarray, function: np.ndarray) -> float:
    """`dual-space`: the geometric mean of the words' domain and function similarities, or 0 if one is not positive.

    Turney (2012). Here domain is the association layer, and function the context layer.

    Examples
    --------
    >>> round(dual_space(np.array([0.5, 0.125]), np.array([0.25, 0.25])), 3)
    0.25
    """
    both = np.concatenate([domain, function])
    return float(np.exp(np.log(both).mean())) if (both > 0).all() else 0


def matrix_vector(u: np.ndarray, v: np.ndarray, modifier: Matrix, head: Matrix) -> np.ndarray:
    """`matrix-vector`: p = U v + V u, where each word's matrix acts on the other's vector.

    The linear form in Socher, Huval, Manning and Ng (2012).

    Examples
    --------
    >>> matrix_vector(np.array([1, 0]), np.array([0, 1]), lambda v: 2 * v, lambda u: 3 * u).tolist()
    [3, 2]
    """
    return modifier(v) + head(u)


def _same_length(first: np.ndarray, second: np.ndarray) -> None:
    if len(first) != len(second):
        raise NoAnswer("this model compares only texts with the same number of words")


def word_matrices(examples: ObservedPhrases) -> tuple[Callable[[int], Matrix], Callable[[int], Matrix]]:
    """A word's matrix as a modifier, and as a head. With too few examples it is the identity."""

    @cache
    def as_head(word: int) -> Matrix:
        phrases = examples.with_head(word)
        enough = len(phrases.heads) >= MIN_EXAMPLES
        return ridge(examples.layer.units(phrases.modifiers), phrases.vectors) if enough else np.asarray

    return lambda word: examples.function(word, "ridge") or np.asarray, as_head


def make(graph: Graph, name: str) -> Model:
    layer = graph.vector_layer("context" if name in ("dual-space", "matrix-vector") else None)
    matrices = word_matrices(observed_phrases(graph)) if name == "matrix-vector" else None

    def composed(words: np.ndarray) -> np.ndarray:
        vectors = layer.units(words).astype(float)
        if matrices is None:
            return reduce(convolve, vectors)
        phrase, head = vectors[-1], matrices[1](int(words[-1])) if len(words) > 1 else np.asarray
        for word, vector in zip(words[-2::-1].tolist(), vectors[-2::-1], strict=True):
            phrase = unit(matrix_vector(vector, phrase, matrices[0](word), head))
        return phrase

    def measure(first: Reading, second: Reading) -> float:
        x, y = layer_words(first, layer), layer_words(second, layer)
        if name == "tensor-product":
            return tensor_cosine(layer.units(x), layer.units(y))
        if name == "dual-space":
            _same_length(x, y)
            return dual_space(graph.layer("association").pairwise(x, y), layer.pairwise(x, y))
        return 1 - distance.cosine(composed(x), composed(y))

    return PairModel(graph, name, measure, layer.load)
