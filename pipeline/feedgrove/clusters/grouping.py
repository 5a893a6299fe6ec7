"""Weighted rows -> a tree and a group for each row, by any recipe."""

from dataclasses import dataclass, replace

import numpy as np

from feedgrove.clusters import context
from feedgrove.clusters.arrays import members_of, renumbered
from feedgrove.clusters.borders import find_groups
from feedgrove.clusters.cuts import best_silhouette_cut, cut_into
from feedgrove.clusters.distances import among, as_points
from feedgrove.clusters.kmeans import kmeans
from feedgrove.clusters.linkage import build_tree, nested_tree
from feedgrove.clusters.outliers import ties_of
from feedgrove.clusters.recipe import Recipe
from feedgrove.model import Array, Merge


@dataclass(frozen=True)
class Grouping:
    tree: list[Merge]
    labels: Array
    distances: Array  # those that the tree was built on
    ties: Array | None  # how firmly each row is held, under context weighting


def group_rows(rows: Array, direct: Array, languages: Array, recipe: Recipe) -> Grouping:
    """`direct` holds the distances between `rows`, and may be overwritten. `languages` holds a label for each row."""
    if recipe.weighting == "context":
        pearson = direct if recipe.distance == "pearson" else among(rows, replace(recipe, distance="pearson"))
        cosine = context.cosines(pearson, rows)
        rows, labels = _in_context(cosine, languages)
        ties = ties_of(cosine, labels, languages)
        distances = among(rows, recipe)
    else:
        distances, ties = direct, None

    if recipe.is_default:
        tree = nested_tree(rows, labels, languages)
        if recipe.groups:
            labels = cut_into(tree, recipe.groups, sparing=labels)
    else:
        tree = build_tree(rows, distances, recipe)
        labels = cut_into(tree, recipe.groups) if recipe.groups else best_silhouette_cut(tree, distances)
    if recipe.is_kmeans:
        labels = kmeans(as_points(rows, recipe), labels.max() + 1, start=labels)
    return Grouping(tree, labels, distances, ties)


def _in_context(cosine: Array, languages: Array) -> tuple[Array, Array]:
    """Each row's profile, and its group. Each language has columns of its own: feeds in two have nothing to compare."""
    blocks, labels = [], np.zeros(len(cosine), int)
    for members in members_of(languages):
        block = cosine.copy() if len(members) == len(cosine) else cosine[np.ix_(members, members)]
        if len(members) < context.FEWEST_FEEDS:
            values, vectors = np.linalg.eigh(block)
            roots = vectors * np.sqrt(values.clip(0) / 2)
            points, found = np.hstack([roots, -roots]), np.zeros(len(members), int)  # correlated as their words are
        else:
            resembles = context.resemblance(block)
            profile = context.profiles(resembles)
            points = context.as_directions(profile)
            found = find_groups(resembles, profile, points)
        labels[members] = labels.max() + 1 + found
        blocks.append((members, points))
    rows = np.zeros((len(cosine), sum(points.shape[1] for _, points in blocks)), np.float32)
    start = 0
    for members, points in blocks:
        rows[members, start : (start := start + points.shape[1])] = points
    return rows, renumbered(labels)
