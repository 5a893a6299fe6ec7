"""Distances -> a tree, as SciPy's merge table.

No library builds the book's midpoint tree, or a Ward tree over branches that already have sizes. The loop that
those need serves the other linkages too, and spares each run half a second of importing SciPy.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from feedgrove.clusters.arrays import blocks, members_of
from feedgrove.clusters.distances import between, centred, squared
from feedgrove.clusters.recipe import Recipe
from feedgrove.model import Array, Merge

# (distances, sizes, a, b) -> the distances from the union of a and b to every branch
Update = Callable[[Array, Array, int, int], Array]


def _ward(costs: Array, sizes: Array, a: int, b: int) -> Array:
    with_a, with_b = sizes + sizes[a], sizes + sizes[b]
    return np.asarray((with_a * costs[a] + with_b * costs[b] - sizes * costs[a, b]) / (with_a + sizes[b]))


_UPDATES: dict[str, Update] = {
    "single": lambda d, _, a, b: np.minimum(d[a], d[b]),
    "complete": lambda d, _, a, b: np.maximum(d[a], d[b]),
    "average": lambda d, sizes, a, b: (sizes[a] * d[a] + sizes[b] * d[b]) / (sizes[a] + sizes[b]),
}


def build_tree(rows: Array, distances: Array, recipe: Recipe) -> list[Merge]:
    if recipe.linkage == "ward":
        return ward_tree(squared(distances, recipe))
    if recipe.linkage != "midpoint":
        return _agglomerate(distances.copy(), _UPDATES[recipe.linkage])
    return _agglomerate(distances.copy(), _midpoint(rows, distances, recipe), oldest_first=True)


def ward_tree(costs: Array, sizes: Array | None = None) -> list[Merge]:
    """`costs` holds squared Ward distances, and is overwritten."""
    return [(a, b, max(cost, 0) ** 0.5, size) for a, b, cost, size in _agglomerate(costs, _ward, sizes)]


def _midpoint(rows: Array, distances: Array, recipe: Recipe) -> Update:
    """A branch is the plain mean of its two children, whatever their sizes."""
    if recipe.is_euclidean:
        return lambda d, _, a, b: np.sqrt(np.maximum((d[a] ** 2 + d[b] ** 2) / 2 - d[a, b] ** 2 / 4, 0))
    if not recipe.is_angular:
        vectors = rows.copy()

        def measure_again(d: Array, sizes: Array, a: int, b: int) -> Array:
            vectors[a] = (vectors[a] + vectors[b]) / 2
            return np.asarray(between(vectors[a : a + 1], vectors, recipe)[0])

        return measure_again

    # The mean's products with all rows follow from its children's, so only each branch's length is kept.
    length = np.linalg.norm(centred(rows) if recipe.distance == "pearson" else rows, axis=1)

    def average_products(d: Array, sizes: Array, a: int, b: int) -> Array:
        products = (length[a] * (1 - d[a].clip(max=2)) + length[b] * (1 - d[b].clip(max=2))) / 2
        length[a] = np.sqrt(max(length[a] ** 2 + length[b] ** 2 + 2 * length[a] * length[b] * (1 - d[a, b]), 0)) / 2
        return np.asarray((1 - products / length[a]).clip(0, 2) if length[a] else np.ones_like(products))

    return average_products


def _agglomerate(
    distances: Array, update: Update, sizes: Array | None = None, oldest_first: bool = False
) -> list[Merge]:
    """Joins the closest two branches until one is left, in about n² steps.

    `oldest_first` breaks ties as the book does.
    """
    n = len(distances)
    sizes = np.ones(n, distances.dtype) if sizes is None else sizes.astype(distances.dtype)
    nodes = np.arange(n)
    retired = np.zeros(n, distances.dtype)  # infinite for the rows of branches that have been joined into another
    np.fill_diagonal(distances, np.inf)
    bounds = distances.min(axis=1)  # never above a branch's distance to its nearest, and checked before use
    merges: list[Merge] = []

    def oldest_least(values: Array) -> Any:
        tied = (values == values[values.argmin()]).nonzero()[0]
        return tied[nodes[tied].argmin()]

    least = oldest_least if oldest_first else np.ndarray.argmin
    while len(merges) < n - 1:
        a = int(least(bounds))
        row = distances[a] + retired
        b = int(least(row))
        if (height := row.item(b)) > bounds.item(a):
            bounds[a] = height
            continue
        first, second = sorted((nodes.item(a), nodes.item(b)))
        merges.append((first, second, height, size := int(sizes.item(a) + sizes.item(b))))
        retired[b] = bounds[b] = np.inf
        joined = update(distances, sizes, a, b).astype(distances.dtype, copy=False) + retired
        joined[a] = np.inf
        distances[a] = distances[:, a] = joined
        np.minimum(bounds, joined, out=bounds)
        bounds[a], sizes[a], nodes[a] = joined[joined.argmin()], size, n + len(merges) - 1
    return merges


def nested_tree(points: Array, groups: Array, languages: Array) -> list[Merge]:
    """A Ward tree in which each group is one branch, and so is each language."""
    n = len(points)
    merges: list[Merge] = []
    heights = [0.0] * n
    nodes, first_rows, sizes = np.arange(n), np.arange(n), np.ones(n)
    for labels in (groups, languages):
        branches = []
        for parts in members_of(labels[first_rows]):
            local = nodes[parts].tolist()
            for a, b, height, size in ward_tree(ward_costs(points[parts], sizes[parts]), sizes[parts]):
                heights.append(max(height, heights[local[a]], heights[local[b]]))
                merges.append((local[a], local[b], heights[-1], size))
                local.append(len(heights) - 1)
            total = sizes[parts].sum()
            branches.append((local[-1], first_rows[parts[0]], total, sizes[parts] @ points[parts] / total))
        nodes, first_rows, sizes, points = map(np.array, zip(*branches, strict=True))

    # Languages have nothing to compare, so they meet just above everything else, the largest first.
    top, (first, *others) = 1.1 * max(*heights, 1), np.argsort(sizes, kind="stable").tolist()
    node, size = int(nodes[first]), int(sizes[first])
    for other in others:
        merges.append((int(nodes[other]), node, top, size := size + int(sizes[other])))
        node = n + len(merges) - 1

    order = sorted(range(n - 1), key=lambda step: merges[step][2])  # stable, so children stay before parents
    renamed = [*range(n), *(n + np.argsort(order)).tolist()]
    return [(renamed[a], renamed[b], height, size) for a, b, height, size in map(merges.__getitem__, order)]


def ward_costs(centres: Array, sizes: Array) -> Array:
    """Squared Ward distances between branches with these centres and sizes."""
    costs: Array = centres @ centres.T
    halves = costs.diagonal() / 2
    inverse = (-0.25 / sizes).astype(costs.dtype)
    for block in blocks(costs):
        costs[block] -= halves[block, None] + halves
        costs[block] /= inverse[block, None] + inverse
    return costs.clip(0, out=costs)
