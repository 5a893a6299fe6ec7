"""The one path: matrix -> weighting -> distance -> linkage -> groups, described."""

from dataclasses import replace

import numpy as np

from feedgrove.clusters import outliers
from feedgrove.clusters.describe import describe_groups, name_branches, notes_on
from feedgrove.clusters.distances import among, nearest_rows
from feedgrove.clusters.grouping import Grouping, group_rows
from feedgrove.clusters.keywords import AnyNamer, ColumnNamer, MemberNamer, Namer, most_telling
from feedgrove.clusters.languages import languages_of
from feedgrove.clusters.projection import map_rows
from feedgrove.clusters.recipe import Recipe, check_size, make_recipe
from feedgrove.clusters.weighting import WEIGHTINGS, damped, used_columns
from feedgrove.errors import UsageError
from feedgrove.model import TOO_SHORT, UNFIT, Array, Clustering, Glossary, Item, Matrix
from feedgrove.settings import Method
from feedgrove.text import numbered

_NEAREST = 5
_TOP_WORDS = 10
_MOST_OUTLIERS = 10


def analyse(matrix: Matrix, method: Method, glossary: Glossary, noun: str = "") -> Clustering:
    check_size(len(matrix.names))
    recipe = make_recipe(method, matrix.values)
    used, noun = used_columns(matrix, recipe), noun or ("feed" if recipe.has_counts else "row")
    # In the order of their names, rows give the same tree however they were listed. The book breaks ties by order.
    order = list(range(len(used.names)))
    if recipe.linkage != "midpoint":
        order.sort(key=used.names.__getitem__)
    values = used.values.astype(np.min_scalar_type(int(used.values.max()))) if recipe.has_counts else used.values
    ordered = Matrix([used.names[row] for row in order], used.columns, values[order])
    result = _in_given_order(_analyse(ordered, recipe, glossary, noun), order)
    return replace(result, notes=notes_on(result, recipe, len(used.columns), len(matrix.columns)))


def analyse_words(matrix: Matrix, count: int, method: Method, glossary: Glossary) -> Clustering:
    """Clusters the most telling columns, by the rows that use them."""
    recipe = make_recipe(method, matrix.values)
    if matrix.values.min() < 0:
        raise UsageError("--top-words needs a table of counts, and this one has negative values.")
    matrix = used_columns(matrix, recipe)
    chosen = most_telling(matrix.columns, matrix.values, glossary.filler, count)
    # Raw counts would group words by the length of the feeds that use them.
    values = matrix.values if recipe.weighting == "none" else damped(matrix.values)
    words = Matrix(numbered([matrix.columns[column] for column in chosen]), matrix.names, values[:, chosen].T)
    method = method.model_copy(update={"preset": "none", "linkage": recipe.linkage, "weighting": "none"})
    result = analyse(words, method, glossary, "word")
    summary = result.method if recipe.weighting == "none" else result.method.replace("raw values", "log counts")
    note = f"The {len(chosen):,} most telling of {len(matrix.columns):,} words were compared by {summary}."
    return replace(result, method=summary, notes=[note, *result.notes[1:]])


def _analyse(matrix: Matrix, recipe: Recipe, glossary: Glossary, noun: str) -> Clustering:
    rows = WEIGHTINGS[recipe.weighting](matrix.values)
    spoken = languages_of(matrix, rows) if recipe.has_counts else [""] * len(rows)
    languages = np.unique(spoken, return_inverse=True)[1]
    direct = among(rows, recipe)
    nearest = _nearest(direct)
    grouping = group_rows(rows, direct, languages, recipe)
    del direct

    labels, reasons = _set_apart(matrix.values, languages, grouping, recipe)
    namer = _namer(matrix, languages, recipe, glossary, noun)
    groups, from_centre = describe_groups(matrix, rows, grouping.distances, labels, spoken, namer, recipe, glossary)
    factors = outliers.local_outlier_factor(grouping.distances)
    positions, panels = map_rows(grouping.distances, spoken, recipe)
    words = namer.of_each_row(_TOP_WORDS)
    items = [
        Item(
            name=name,
            key=name,
            group=int(labels[row]) + 1 or None,
            apart=reasons[row],
            language=spoken[row],
            words=words[row],
            nearest=nearest[row],
            centre_distance=round(float(from_centre[row]), 4),
            outlier_factor=round(float(factors[row]), 3),
            position=(float(f"{positions[row, 0]:.5g}"), float(f"{positions[row, 1]:.5g}")),
        )
        for row, name in enumerate(matrix.names)
    ]
    ranked = [row for row in outliers.rank_outliers(from_centre, factors, labels < 0) if reasons[row] != TOO_SHORT]
    return Clustering(
        items=items,
        linkage=grouping.tree,
        groups=groups,
        method=recipe.summary,
        axis=recipe.axis,
        projection=recipe.projection,
        panels=panels,
        notes=[],
        outliers=[matrix.names[row] for row in ranked[: min(_MOST_OUTLIERS, 1 + len(rows) // 10)]],
        branch_keywords=name_branches(grouping.tree, namer),
        noun=noun,
        next_id=len(groups) + 1,
    )


def _namer(matrix: Matrix, languages: Array, recipe: Recipe, glossary: Glossary, noun: str) -> AnyNamer:
    if noun == "word":
        return MemberNamer(matrix.names, matrix.values)
    if recipe.has_counts:
        return Namer(matrix.columns, matrix.values, languages, glossary.filler)
    return ColumnNamer(matrix.columns, matrix.values)


def _nearest(distances: Array) -> list[list[tuple[int, float]]]:
    rows = nearest_rows(distances, _NEAREST)
    gaps = np.take_along_axis(distances, rows, 1).astype(float).round(4)
    return [list(zip(*pair, strict=True)) for pair in zip(rows.tolist(), gaps.tolist(), strict=True)]


def _set_apart(counts: Array, languages: Array, grouping: Grouping, recipe: Recipe) -> tuple[Array, list[str | None]]:
    """Labels from 0 for the largest group, with −1 for rows in none, and the reason for each of those."""
    labels = grouping.labels
    short = unfit = np.zeros(len(labels), bool)
    if not recipe.groups:  # whoever asks for N groups wants every row in one of them
        if recipe.has_counts and recipe.weighting != "none":
            short = outliers.too_short(counts)
        if grouping.ties is not None:
            unfit = outliers.lonely(grouping.ties, counts, labels, languages)
        unfit = unfit | (np.bincount(labels, ~(short | unfit))[labels] < 2)
    apart = short | unfit
    rank = np.argsort(np.argsort(-np.bincount(labels, ~apart), kind="stable"))
    reasons = [
        TOO_SHORT if is_short else UNFIT if is_unfit else None for is_short, is_unfit in zip(short, unfit, strict=True)
    ]
    return np.where(apart, -1, rank[labels]), reasons


def _in_given_order(result: Clustering, order: list[int]) -> Clustering:
    n = len(order)
    node = order + list(range(n, 2 * n - 1))
    items = [replace(item, nearest=[(order[row], gap) for row, gap in item.nearest]) for item in result.items]
    return replace(
        result,
        items=[items[row] for row in np.argsort(order).tolist()],
        linkage=[(node[a], node[b], height, size) for a, b, height, size in result.linkage],
    )
