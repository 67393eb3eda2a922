"""Taking the borders, letters and numbers off the edges of a grid."""

import re
from collections.abc import Sequence
from itertools import product

Grid = list[list[str]]

_LABELS = ("012345678", "123456789", "abcdefghi", "abcdefghj")  # Go boards have no I.


def without_labels(grid: Grid) -> Grid:
    """The grid less any border, and the letters or numbers round its edge."""
    for top, bottom in ((1, 1), (1, 0), (0, 1)):
        edges, rest = grid[:top] + grid[len(grid) - bottom :], grid[top : len(grid) - bottom]
        if len(rest) > 1 and all(counts_off(" ".join(edge), len(rest)) for edge in edges):
            grid = rest
            break
    size, width = len(grid), len(grid[0])
    if not 1 < size < width or any(len(row) != width for row in grid):
        return grid
    columns = [" ".join(column) for column in zip(*grid, strict=True)]
    trims = product(range(3), repeat=2)
    if all(row[0] == row[-1] == "" for row in grid):  # Then a border is on both sides, or neither.
        trims = product(range(1, 3), repeat=2)
    for left, right in sorted(trims, key=lambda trim: _awkwardness(columns, *trim)):
        outer = columns[:left] + columns[width - right :]
        if left + right == width - size and all(_is_margin(each, size) for each in outer):
            return [row[left : width - right] for row in grid]
    return grid


def _awkwardness(columns: Sequence[str], left: int, right: int) -> tuple[int, int, int]:
    """Prefer to trim labels; then both sides alike; then what is too narrow for a cell."""
    outer = [*columns[:left], *columns[len(columns) - right :]]
    return -sum(bool(each.strip()) for each in outer), abs(left - right), len("".join(outer))


def _is_margin(column: str, size: int) -> bool:
    return not column.strip() or counts_off(column, size)


def counts_off(text: str, count: int) -> bool:
    """Is this `A B C`, `1 2 3` or `0 1 2`, either way round, and nothing else?"""
    labels = re.sub(r"[\s|,;:.)*'\"]", "", text).lower()
    runs = [each[:count] for each in _LABELS]
    return len(labels) == count and (labels in runs or labels[::-1] in runs)
