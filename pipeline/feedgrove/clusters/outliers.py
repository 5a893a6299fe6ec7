"""Rows that do not belong."""

import numpy as np

from feedgrove.clusters.context import FEWEST_FEEDS
from feedgrove.clusters.cuts import membership
from feedgrove.clusters.distances import nearest_rows
from feedgrove.clusters.linkage import members_of
from feedgrove.model import Array

_FEWEST_WORDS = 30
_LONELY = np.log(0.7)  # of the usual strength of a tie, if that is also far outside the usual range
_HOPELESS = np.log(0.3)  # whatever the range
_LOF_NEIGHBOURS = 10


def too_short(counts: Array) -> Array:
    """Where every feed is short, none is singled out."""
    totals = counts.sum(axis=1)
    return (totals < min(_FEWEST_WORDS, np.median(totals) / 4)) | (totals == 0)  # type: ignore[no-any-return]


def closest_ties(cosine: Array, labels: Array, languages: Array) -> list[Array]:
    """Each feed's cosine to the nearest feed of its language, and its mean cosine to the rest of its group."""
    np.fill_diagonal(cosine, 0)
    nearest = cosine.max(axis=1, where=languages[:, None] == languages, initial=0)
    to_group = (cosine @ membership(labels))[np.arange(len(labels)), labels]
    return [nearest, to_group / np.maximum(np.bincount(labels)[labels] - 1, 1)]


def lonely(ties: Array, counts: Array, languages: Array) -> Array:
    """Feeds with much weaker ties than are usual for feeds of their length and language."""
    if len(ties) < FEWEST_FEEDS:
        return np.zeros(len(ties), bool)
    closeness, size = np.log(ties.clip(1e-4)), np.log1p(counts.sum(axis=1))
    surprise, spread = _surprise(closeness, size)
    for members in members_of(languages):
        if len(members) >= FEWEST_FEEDS:
            surprise[members], spread[members] = _surprise(closeness[members], size[members])
    return (surprise < np.minimum(_LONELY, -2 * spread).clip(_HOPELESS)) | (ties <= 1e-4)  # type: ignore[no-any-return]


def _surprise(closeness: Array, size: Array) -> tuple[Array, Array]:
    """How far each closeness is from what its size predicts, and the robust standard deviation of that."""
    size = size - size.mean()
    slope = np.clip(size @ closeness / max(size @ size, 1e-9), 0, 0.5)  # more text can only help, at most as its root
    surprise = closeness - slope * size
    surprise -= np.median(surprise)
    return surprise, np.full(len(size), 1.48 * np.median(np.abs(surprise)))


def local_outlier_factor(distances: Array) -> Array:
    """About 1 for a row as crowded as its neighbours are, and higher for one that stands alone."""
    neighbours = nearest_rows(distances, min(_LOF_NEIGHBOURS, max(1, len(distances) // 3)))
    gaps = np.take_along_axis(distances, neighbours, 1).astype(float)
    reach = np.maximum(gaps, gaps[neighbours, -1]).mean(axis=1)
    density = 1 / (reach + 1e-6 * gaps.max() + 1e-30)  # equal rows would be infinitely dense
    return density[neighbours].mean(axis=1) / density  # type: ignore[no-any-return]


def rank_outliers(centre_distances: Array, factors: Array, apart: Array) -> list[int]:
    """Rows set apart come first, and within each kind the two measures have one vote each."""
    votes = sum(np.argsort(np.argsort(measure, kind="stable")) for measure in (centre_distances, factors))
    return np.lexsort((factors, votes, apart))[::-1].tolist()
