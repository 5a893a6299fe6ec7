"""Profiles for the feeds of one language: two feeds are close when they resemble the same feeds.

docs/method.md gives the reason for each step and constant.
"""

import numpy as np

from feedgrove.clusters.arrays import blocks, lengths, median
from feedgrove.clusters.distances import centred
from feedgrove.model import Array

FEWEST_FEEDS = 4  # with fewer there are no other feeds to resemble
_PAIR_CAP = 1.5  # times the feeds' second-best resemblance
_MOST_DIMENSIONS = 768


def cosines(pearson: Array, rows: Array) -> Array:
    """The cosines between rows, in place of their Pearson distances. This saves a second product of all rows."""
    level = rows.sum(axis=1) / lengths(rows)[:, 0] / np.float32(rows.shape[1] ** 0.5)
    swing = np.sqrt((1 - level**2).clip(0))
    for block in blocks(pearson):
        pearson[block] = (1 - pearson[block]) * np.outer(swing[block], swing) + np.outer(level[block], level)
    return pearson


def resemblance(cosine: Array) -> Array:
    """How much more alike two feeds are than their shared everyday words explain. Overwrites its argument."""
    result, rows = cosine, np.arange(len(cosine))
    result[rows, rows] = 0
    common = (result.sum(axis=1) + result.max(axis=1)) / len(rows)  # its own words make no feed more ordinary
    common /= np.sqrt(max(common.mean(), 1e-9))
    scale = np.sqrt(np.maximum(1 - common**2, 1e-4))
    for block in blocks(result):
        result[block] -= np.outer(common[block], common)
        result[block] /= np.outer(scale[block], scale)
    # One shared story, or a copied feed, must not outweigh a whole topic.
    result[rows, rows] = -np.inf
    best = result.argmax(axis=1)
    best_values = result[rows, best]
    result[rows, best] = -np.inf
    cap = np.maximum(_PAIR_CAP * result.max(axis=1), median(best_values))
    result[rows, best] = best_values
    result[rows, best] = result[best, rows] = np.minimum(best_values, np.maximum(cap, cap[best]))
    result[rows, rows] = 0
    return result


def profiles(resembles: Array) -> Array:
    """Each feed's resemblance to every feed, double-centred. A feed resembles itself as it does its nearest."""
    result = resembles.copy()
    np.fill_diagonal(result, -np.inf)
    np.fill_diagonal(result, result.max(axis=1))
    means = result.mean(axis=1)
    result -= means
    result -= (means - means.mean())[:, None]
    return result


def as_directions(profile: Array) -> Array:
    """Rows whose products are Pearson correlations between profiles."""
    if len(profile) > _MOST_DIMENSIONS:  # adding columns up with random signs keeps the angles, and saves an n³ step
        rng = np.random.default_rng(0)
        folded = np.zeros((len(profile), _MOST_DIMENSIONS), profile.dtype)
        for start in range(0, len(profile), _MOST_DIMENSIONS):
            block = profile[:, start : start + _MOST_DIMENSIONS]
            folded[:, : block.shape[1]] += block * rng.choice(np.array([-1, 1], profile.dtype), block.shape[1])
        profile = folded
    points = centred(profile)
    return np.asarray(points / lengths(points))
