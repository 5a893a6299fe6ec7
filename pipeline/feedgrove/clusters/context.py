"""The default method, for the feeds of one language: two feeds are close when they resemble the same feeds.

docs/method.md gives the reason for each step and constant.
"""

import numpy as np

from feedgrove.clusters.cuts import cut_into, membership, renumbered
from feedgrove.clusters.distances import centred
from feedgrove.clusters.linkage import ward_costs, ward_tree
from feedgrove.clusters.weighting import lengths
from feedgrove.model import Array

FEWEST_FEEDS = 4  # with fewer there are no other feeds to resemble
_PAIR_CAP = 1.5  # times the feeds' second-best resemblance
_FINEST_HEIGHT = 1.5  # just over √2, the height at which two unrelated feeds would join
_EVIDENCE = 2.0  # standard errors by which a typical member must prefer its own group
_MOST_WITNESSES = 10  # beyond this, more feeds do not make a faint difference count
_OWN_SHARE = 0.3  # of a feed's length that counts toward its group's. Most of the rest is words of its own.
_MOST_DIMENSIONS = 768


def cosines(pearson: Array, rows: Array) -> Array:
    """The cosines between rows, from their Pearson distances, which saves a second product of all rows."""
    level = rows.sum(axis=1) / lengths(rows)[:, 0] / np.float32(rows.shape[1] ** 0.5)
    swing = np.sqrt((1 - level**2).clip(0))
    result: Array = 1 - pearson
    for row, own in enumerate(result):  # row by row, so that nothing else as large is made
        own *= swing * swing[row]
        own += level * level[row]
    return result


def resemblance(cosine: Array) -> Array:
    """How much more alike two feeds are than their shared everyday words explain. Overwrites its argument."""
    result, rows = cosine, np.arange(len(cosine))
    result[rows, rows] = 0
    common = (result.sum(axis=1) + result.max(axis=1)) / len(rows)  # its own words make no feed more ordinary
    common /= np.sqrt(max(common.mean(), 1e-9))
    scale = np.sqrt(np.maximum(1 - common**2, 1e-4))
    for row, own in enumerate(result):
        own -= common * common[row]
        own /= scale * scale[row]
    # One shared story, or a copied feed, must not outweigh a whole topic.
    result[rows, rows] = -np.inf
    best = result.argmax(axis=1)
    best_values = result[rows, best]
    result[rows, best] = -np.inf
    cap = _PAIR_CAP * result.max(axis=1).clip(0)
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


def find_groups(resembles: Array, profile: Array, points: Array) -> Array:
    """Starts from too many groups, then moves feeds and joins groups until each border is borne out."""
    tree = ward_tree(ward_costs(points, np.ones(len(points))))
    labels = cut_into(tree, 1 + sum(height > _FINEST_HEIGHT for _, _, height, _ in tree))
    squares = resembles**2
    while True:
        labels = _settle(profile, labels)
        joined = _join_unproven(resembles, squares, points, labels)
        if joined.max() == labels.max():
            return labels
        labels = joined


def _settle(profile: Array, labels: Array) -> Array:
    """Moves each feed to the group whose other members it resembles most."""
    for _ in range(3):
        member = membership(labels)
        sums = profile @ member - profile.diagonal()[:, None] * member
        others = np.maximum(member.sum(axis=0) - member, 1)
        # The squared length of each group's sum without this feed, so that a tight group has no unfair pull.
        length = (member * sums).sum(axis=0) - 2 * sums * member + _OWN_SHARE * others
        moved = renumbered((sums / np.sqrt(length.clip(1e-6))).argmax(axis=1))
        if (moved == labels).all():
            break
        labels = moved
    return labels


def _join_unproven(resembles: Array, squares: Array, points: Array, labels: Array) -> Array:
    member = membership(labels)
    sizes = np.bincount(labels).astype(float)
    sums, square_sums = ((member.T @ matrix @ member).astype(float) for matrix in (resembles, squares))
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    means = sums / np.maximum(pairs, 1)
    scatter = square_sums - sums * means

    def evidence(a: int, b: int) -> float:
        if min(sizes[a], sizes[b]) < 2:
            return 0
        total = sizes[a] + sizes[b]
        gap = (sizes[a] * means[a, a] + sizes[b] * means[b, b]) / total - means[a, b]
        variance = (scatter[a, a] + scatter[b, b] + 2 * scatter[a, b]) / (total * (total - 1) - 6)
        return float(gap * np.sqrt(min(sizes[a] * sizes[b] / total, _MOST_WITNESSES) / max(variance, 1e-12)))

    costs = ward_costs(member.T @ points / sizes[:, None], sizes)
    np.fill_diagonal(costs, np.inf)
    target, touched = np.arange(len(sizes)), set[int]()
    for a in np.argsort(costs.min(axis=1), kind="stable").tolist():
        b = int(costs[a].argmin())
        if a != b and not touched & {a, b} and evidence(a, b) < _EVIDENCE:
            target[b] = a
            touched |= {a, b}
    return renumbered(target[labels])
