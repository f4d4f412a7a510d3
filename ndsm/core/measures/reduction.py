"""Reduces a sparse matrix of weights to dense vectors, by SVD or NMF. Both are seeded."""

from dataclasses import dataclass, field
from typing import Any

import numba
import numpy as np
from scipy.sparse import csr_array

from ndsm.core.threads import blocks, in_blocks

EXTRA_DIRECTIONS, POWER_STEPS = 20, 3
NMF_TOLERANCE, NMF_MAX_STEPS = 2e-5, 1000
PANEL_COLUMNS = 64


@dataclass(frozen=True)
class Space:
    """The words' vectors, and the map that takes any other weighted row into the same space."""

    vectors: np.ndarray
    map: np.ndarray
    non_negative: bool = False
    facts: Any = field(default_factory=dict)
    """What the manifest says of the fit."""

    def project(self, rows: csr_array) -> np.ndarray:
        vectors = product(rows, self.map)
        return np.maximum(vectors, 0) if self.non_negative else vectors


def product(sparse: csr_array, dense: np.ndarray) -> np.ndarray:
    """sparse @ dense, on every core. A panel of columns at a time keeps the dense rows in cache."""
    result = np.empty((sparse.shape[0], dense.shape[1]), np.float32)
    for columns in blocks(dense.shape[1], PANEL_COLUMNS):
        part = dense[:, columns]
        panel = np.zeros((len(dense), PANEL_COLUMNS), np.float32)
        panel[:, : part.shape[1]] = part
        in_blocks(
            _product, len(result), sparse.indptr, sparse.indices, sparse.data, panel, result, columns.start
        )
    return result


@numba.njit(nogil=True, cache=True, fastmath=True)
def _product(
    first: int,
    last: int,
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    panel: np.ndarray,
    result: np.ndarray,
    start: int,
) -> None:
    total = np.empty(PANEL_COLUMNS, np.float32)
    for row in range(first, last):
        total[:] = 0
        at, end = offsets[row], offsets[row + 1]
        while at + 4 <= end:
            a, b = panel[columns[at]], panel[columns[at + 1]]
            c, d = panel[columns[at + 2]], panel[columns[at + 3]]
            u, v, w, x = values[at], values[at + 1], values[at + 2], values[at + 3]
            for k in range(PANEL_COLUMNS):
                total[k] += u * a[k] + v * b[k] + w * c[k] + x * d[k]
            at += 4
        for rest in range(at, end):
            for k in range(PANEL_COLUMNS):
                total[k] += values[rest] * panel[columns[rest], k]
        for k in range(min(PANEL_COLUMNS, result.shape[1] - start)):
            result[row, start + k] = total[k]


def _orthonormal(columns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """U, Σ and V of a tall matrix, from its Gram matrix, without its null directions."""
    precise = columns.astype(np.float64)
    squares, directions = np.linalg.eigh(precise.T @ precise)
    del precise
    kept = np.flatnonzero(squares > 1e-11 * squares[-1])[::-1]
    values, directions = np.sqrt(squares[kept]), directions[:, kept]
    return columns @ (directions / values).astype(np.float32), values, directions


def svd(matrix: csr_array, dimensions: int, power: float = 1) -> Space:
    r"""Truncated singular value decomposition, by randomised subspace iteration.

    .. math:: M \approx U \Sigma V^T, \quad \text{vectors} = U \Sigma^p

    benchmarks/reduction.py sets it beside scikit-learn's `randomized_svd`.

    Parameters
    ----------
    matrix : scipy.sparse.csr_array
        Weights, words by contexts.
    dimensions : int
        The greatest number of dimensions to keep. A matrix of lower rank gives fewer.
    power : float, default 1
        The power :math:`p` to which each dimension's length is raised.

    Returns
    -------
    Space

    References
    ----------
    Halko, Martinsson and Tropp (2011). Finding structure with randomness. SIAM Review 53(2).

    Examples
    --------
    >>> space = svd(csr_array(np.diag(np.float32([1, 9, 4]))), 2, power=0.5)
    >>> np.linalg.norm(space.vectors, axis=1).round(3).tolist()
    [0.0, 3.0, 2.0]
    """
    transposed = matrix.T.tocsr()
    width = min(dimensions + EXTRA_DIRECTIONS, *matrix.shape)
    left = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(POWER_STEPS + 1):
        right, _, _ = _orthonormal(product(transposed, left))
        left, values, directions = _orthonormal(product(matrix, right))
    values, directions = values[:dimensions], directions[:, :dimensions]
    vectors = left[:, :dimensions] * (values**power).astype(np.float32)
    return Space(vectors, right @ (directions * values ** (power - 1)).astype(np.float32))


def nmf(matrix: csr_array, dimensions: int, power: float = 1) -> Space:
    r"""Non-negative matrix factorisation, by coordinate descent (HALS) until the error stops falling.

    .. math:: \min_{W, H \ge 0} \lVert M - W H \rVert_F

    It starts from the larger sign of each SVD direction. H's rows end at length 1, so that the vectors, W, have
    the scale. scikit-learn's NMF would need an extra in every install that builds.

    Parameters
    ----------
    matrix : scipy.sparse.csr_array
        Weights, words by contexts.
    dimensions : int
        The greatest number of dimensions to keep. A matrix of lower rank gives fewer.
    power : float, default 1
        The power :math:`p` to which each dimension's length is raised.

    Returns
    -------
    Space

    References
    ----------
    Cichocki and Phan (2009). Fast local algorithms for large scale nonnegative matrix and tensor
    factorizations. IEICE Transactions on Fundamentals E92-A(3).

    Examples
    --------
    >>> nmf(csr_array(np.float32([[3, 4, 0], [6, 8, 0], [0, 0, 2]])), 2).vectors.round(2).tolist()
    [[5.0, 0.0], [10.0, 0.0], [0.0, 2.0]]
    """
    start = svd(matrix, dimensions)
    transposed = matrix.T.tocsr()
    signs = np.where((start.map * np.abs(start.map)).sum(axis=0) < 0, -1, 1).astype(np.float32)
    h, w = np.maximum(start.map * signs, 0), np.zeros_like(start.vectors)
    size = float(np.square(matrix.data, dtype=np.float64).sum())
    errors = [np.inf]
    for _ in range(NMF_MAX_STEPS):
        h /= np.maximum(np.linalg.norm(h, axis=0), 1e-12)
        across, gram = product(matrix, h), h.T @ h
        in_blocks(_descend, len(w), w, across, gram)
        fit = 2 * np.einsum("ij,ij->", w, across, dtype=np.float64) - np.sum(
            (w.T @ w) * gram, dtype=np.float64
        )
        errors.append(np.sqrt(max(1 - fit / size, 0)))
        if errors[-2] - errors[-1] < NMF_TOLERANCE:
            break
        in_blocks(_descend, len(h), h, product(transposed, w), w.T @ w)
        w *= np.linalg.norm(h, axis=0)
    scale = np.maximum(np.linalg.norm(w, axis=0), 1e-12) ** (power - 1)
    steps = len(errors) - 1
    facts = {"steps": steps, "error": round(float(errors[-1]), 4), "converged": steps < NMF_MAX_STEPS}
    return Space(w * scale, np.linalg.pinv(h.T) * scale, True, facts)


@numba.njit(nogil=True, cache=True, fastmath=True)
def _descend(first: int, last: int, factor: np.ndarray, across: np.ndarray, gram: np.ndarray) -> None:
    """Sweeps each row's coordinates, setting each to its best non-negative value given the others."""
    for row in range(first, last):
        slope = across[row].copy()
        for used in np.flatnonzero(factor[row]):
            for other in range(len(gram)):
                slope[other] -= factor[row, used] * gram[used, other]
        for _ in range(3):
            for k in range(len(gram)):
                change = max(slope[k] / gram[k, k], -factor[row, k]) if gram[k, k] > 0 else np.float32(0)
                if change != 0:
                    factor[row, k] += change
                    for other in range(len(gram)):
                        slope[other] -= change * gram[k, other]


REDUCTIONS = {"svd": svd, "nmf": nmf}
