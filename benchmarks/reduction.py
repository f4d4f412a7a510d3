"""ndsm's SVD and NMF beside scikit-learn's, on the PPMI matrix of a corpus network.

python benchmarks/reduction.py wiki
"""

import time
from collections.abc import Callable
from typing import Annotated

import numpy as np
import typer
from scipy.sparse import csr_array
from sklearn.decomposition import NMF
from sklearn.utils.extmath import randomized_svd

import ndsm
from ndsm.core.measures.reduction import EXTRA_DIRECTIONS, POWER_STEPS, nmf, svd
from ndsm.core.measures.weighting import Margins, ppmi, weighted
from ndsm.core.store.codecs import unpack_counts
from ndsm.core.store.schema import Key
from ndsm_loader.layers.cooccurrence import SMOOTHING


def ppmi_matrix(network: str, words: int) -> csr_array:
    with ndsm.open(network) as net:
        present = net.graph.records.arrays(Key.CONTEXTS)["present"]
        stored = net.graph.records.rows(Key.CONTEXTS, np.flatnonzero(present)[:words].tolist())
        columns, cells = zip(*map(unpack_counts, stored), strict=True)
    offsets = np.cumsum([0, *map(len, columns)], dtype=np.int32)
    counts = csr_array(
        (np.concatenate(cells), np.concatenate(columns), offsets), (len(columns), len(present))
    )
    return weighted(counts, ppmi, Margins.of(counts, SMOOTHING))


def explained(matrix: csr_array, vectors: np.ndarray) -> float:
    """The share of the matrix's squared norm that lies in the span of the vectors' columns."""
    basis, _ = np.linalg.qr(vectors)
    return float(np.square(matrix.T @ basis).sum(dtype=float) / np.square(matrix.data).sum(dtype=float))


def main(
    network: str,
    words: int = 30_000,
    dimensions: int = 300,
    factorise: Annotated[bool, typer.Option("--nmf", help="Compare NMF, which takes far longer.")] = False,
) -> None:
    matrix = ppmi_matrix(network, words)
    nmf(matrix[:50], 2)  # Compiles the kernels.
    methods: dict[str, Callable[[], np.ndarray]] = {
        "svd": lambda: svd(matrix, dimensions).vectors,
        "randomized_svd, as many steps": lambda: randomized_svd(
            matrix, dimensions, n_oversamples=EXTRA_DIRECTIONS, n_iter=POWER_STEPS, random_state=0
        )[0],
        "randomized_svd, its defaults": lambda: randomized_svd(matrix, dimensions, random_state=0)[0],
    }
    if factorise:
        methods = {
            "nmf": lambda: nmf(matrix, dimensions).vectors,
            "scikit-learn's NMF": lambda: NMF(dimensions, init="nndsvd", random_state=0).fit_transform(
                matrix
            ),
        }
    print(
        f"{matrix.shape[0]:,} by {matrix.shape[1]:,}, with {matrix.nnz:,} cells, to {dimensions} dimensions"
    )
    for name, method in methods.items():
        started = time.process_time()
        vectors = method()
        seconds = time.process_time() - started
        print(f"{name:32} {seconds:6.1f} s of CPU, explains {explained(matrix, vectors):.4f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
