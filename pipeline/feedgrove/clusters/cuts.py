"""A tree -> one group label for each row."""

import numpy as np

from feedgrove.clusters.arrays import membership, renumbered
from feedgrove.model import Array, Merge


def cut_into(tree: list[Merge], count: int, sparing: Array | None = None) -> Array:
    """Labels from 0, after undoing the last `count` − 1 merges. Branches labelled in `sparing` are cut last."""
    n = len(tree) + 1
    steps = list(range(n - 1))
    if sparing is not None:
        label = sparing.tolist()
        for a, b, _, _ in tree:
            label.append(label[a] if label[a] == label[b] else None)
        steps.sort(key=lambda step: label[n + step] is None)
    top = list(range(2 * n - 1))
    for step in sorted(steps[: n - count], reverse=True):
        a, b, _, _ = tree[step]
        top[a] = top[b] = top[n + step]
    return renumbered(np.array(top[:n]))


def best_silhouette_cut(tree: list[Merge], distances: Array) -> Array:
    """The cut at which rows are, on average, closest to their own group compared with the next one."""
    n = len(distances)
    most = min(n - 1, 10 + 2 * int(n**0.5))
    best_score, best = 0.0, np.zeros(n, int)
    finest = cut_into(tree, most)
    finest_sums = (distances @ membership(finest)).astype(np.float32)
    firsts, rows = np.unique(finest, return_index=True)[1], np.arange(n)
    for count in range(2, most + 1):
        labels = cut_into(tree, count)
        sums, sizes = finest_sums @ membership(labels[firsts]), np.bincount(labels)
        if (sizes > 1).sum() < 2:
            continue
        within = sums[rows, labels] / np.maximum(sizes[labels] - 1, 1)
        sums /= sizes
        sums[rows, labels] = np.inf
        sums[:, sizes < 2] = np.inf  # or one stray row would make a fine group of all the rest
        next_best = sums.min(axis=1)
        widths = (next_best - within) / np.maximum(np.maximum(next_best, within), 1e-30)
        if (score := float(np.mean(widths * (sizes[labels] > 1)))) > best_score:
            best_score, best = score, labels
    return best
