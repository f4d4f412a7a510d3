"""The regressions that train vector compositions, by DISSECT's conventions. Rows are examples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

RegressionName = Literal["ridge", "least-squares"]
PENALTIES = tuple(np.geomspace(0.01, 100, 17))


@dataclass(frozen=True)
class Linear:
    """y = x @ weights + intercept. `mse` is the mean squared length of the training residuals."""

    weights: np.ndarray
    intercept: np.ndarray
    mse: float
    penalty: float = 0
    gcv: float = np.nan

    def __call__(self, x: np.ndarray) -> np.ndarray:
        return x @ self.weights + self.intercept


def least_squares(x: np.ndarray, y: np.ndarray, intercept: bool = True) -> Linear:
    """The solution of least norm, with the intercept counted in the norm (Eq. 2.14)."""
    design = np.hstack([x, np.full((len(x), 1), float(intercept))])
    solution = np.linalg.lstsq(design, y, rcond=1e-7)[0]
    return Linear(solution[:-1], solution[-1], float(np.square(design @ solution - y).sum() / len(x)))


def ridge(x: np.ndarray, y: np.ndarray, penalties: Sequence[float] = PENALTIES) -> Linear:
    """Ridge regression (Eq. 2.15) with a free intercept, and the penalty of least generalised cross-validation."""
    x_mean, y_mean = x.mean(axis=0, dtype=np.float64), y.mean(axis=0, dtype=np.float64)
    left, values, right = np.linalg.svd(x - x_mean, full_matrices=False)
    kept = values > 1e-7 * values[0]
    left, values, right = left[:, kept], values[kept], right[kept]
    projected = left.T @ (y - y_mean)
    shrinkage = values**2 / (values**2 + np.array(penalties)[:, None])
    explained = (shrinkage * (2 - shrinkage)) @ np.square(projected).sum(axis=1)
    mse = np.maximum(np.square(y - y_mean).sum() - explained, 0) / len(x)
    with np.errstate(divide="ignore", invalid="ignore"):
        gcv = mse / (1 - (1 + shrinkage.sum(axis=1)) / len(x)) ** 2
    best = int(np.argmin(np.nan_to_num(gcv, nan=np.inf)))
    weights = (right.T * (shrinkage[best] / values)) @ projected
    return Linear(
        weights, y_mean - x_mean @ weights, float(mse[best]), float(penalties[best]), float(gcv[best])
    )


REGRESSIONS: dict[str, Callable[[np.ndarray, np.ndarray], Linear]] = {
    "ridge": ridge,
    "least-squares": least_squares,
}
