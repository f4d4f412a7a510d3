"""Multidimensional scaling of a sparse set of distances. It has its own module because Numba is slow to import."""

import numba
import numpy as np

DIMENSIONS = 5


def embed(count: int, first: np.ndarray, second: np.ndarray, targets: np.ndarray, sweeps: int) -> np.ndarray:
    """Minimises the squared error of the pairs' distances, by stress majorisation from a seeded start."""
    points = np.random.default_rng(0).standard_normal((count, DIMENSIONS))
    ends, other = np.concatenate([first, second]), np.concatenate([second, first])
    order = np.argsort(ends, kind="stable")
    _majorise(
        points,
        np.searchsorted(ends[order], np.arange(count + 1)),
        other[order],
        np.tile(targets, 2)[order],
        sweeps,
    )
    return points


@numba.njit(nogil=True, cache=True, fastmath=True)
def _majorise(
    points: np.ndarray, offsets: np.ndarray, others: np.ndarray, targets: np.ndarray, sweeps: int
) -> None:
    """Moves each point in turn to the mean of the positions that its pairs would put it in."""
    position = np.empty(DIMENSIONS)
    for _ in range(sweeps):
        for point in range(len(points)):
            position[:] = 0
            for at in range(offsets[point], offsets[point + 1]):
                square = 1e-18
                for k in range(DIMENSIONS):
                    square += (points[point, k] - points[others[at], k]) ** 2
                stretch = targets[at] / np.sqrt(square)
                for k in range(DIMENSIONS):
                    position[k] += points[others[at], k] + stretch * (
                        points[point, k] - points[others[at], k]
                    )
            for k in range(DIMENSIONS if offsets[point + 1] > offsets[point] else 0):
                points[point, k] = position[k] / (offsets[point + 1] - offsets[point])
