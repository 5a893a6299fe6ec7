"""Distances -> positions on a map."""

import numpy as np

from feedgrove.model import Array

_SPARE_AXES = 12
_ROUNDS = 10


def classical_scaling(squares: Array) -> Array:
    """Shape (n, 2), from squared distances. For straight-line distances this is PCA."""

    def spread(axes: Array) -> Array:  # the double-centred matrix times the axes, without building it
        product = squares @ (axes - axes.mean(axis=0)).astype(squares.dtype)
        return (product.mean(axis=0) - product).astype(float) / 2  # type: ignore[no-any-return]

    # Subspace iteration finds the first axes in n² steps, where a full decomposition takes n³.
    axes = np.random.default_rng(0).standard_normal((len(squares), min(len(squares), _SPARE_AXES)))
    for _ in range(_ROUNDS):
        axes = np.linalg.qr(spread(axes))[0]
    variances, turn = np.linalg.eigh(axes.T @ spread(axes))
    positions: Array = axes @ turn[:, :-3:-1] * np.sqrt(variances[:-3:-1].clip(0))
    return positions * np.where((positions**3).sum(axis=0) < 0, -1, 1)  # type: ignore[no-any-return]
