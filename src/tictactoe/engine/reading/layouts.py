"""The ways to cut text into rows, and rows into cells.

Any of `|`, `-`, `_` and a space may be a separator in one spelling and an empty cell in the next.
So every way to find the rows is tried with every way to find the cells. Few give a square.
"""

import math
import re
from collections.abc import Iterator, Sequence

from tictactoe.engine.reading.labels import Grid, without_labels
from tictactoe.engine.reading.rows import QUOTED, ways_to_find_rows

# A cell among others with only spaces between them: 'X', [ ], (X), <5>, *O*, A1:7, or any word.
_WORD = rf"{QUOTED}|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|\*[XO]\*|[A-I][1-9](?::[1-9])?|[^\s\[(<*]+|\S"
# A last separator, or the class that a row of the UCI data set ends with.
_AFTER_THE_LAST_CELL = ("", "positive", "negative", "true", "false")


def compact_grid(text: str) -> Grid:
    """`X.O|.X.|O..`: a character a cell, and `|`, `/`, spaces or nothing between the rows."""
    if "|" in text or "/" in text:
        rows = "".join(text.split()).replace("/", "|").strip("|").split("|")
    else:
        rows = text.split() or [""]
    return _folded([list(row) for row in rows])


def layouts(text: str) -> Iterator[list[Grid]]:
    """For each way to find the rows, likeliest first, every way to cut them into cells."""
    for rows in filter(None, ways_to_find_rows(text)):
        yield [
            [[cell.strip().strip("'\" ") for cell in row] for row in _folded(grid)]
            for grid in _ways_to_find_cells(rows)
        ]


def is_square(grid: Grid) -> bool:
    """Has it as many cells in every row as it has rows?"""
    return all(len(row) == len(grid) for row in grid)


def _ways_to_find_cells(rows: Sequence[str]) -> Iterator[Grid]:
    yield without_labels([row.split("|") for row in rows])
    yield without_labels([re.split(r"[,;\t]", row) for row in rows])
    yield without_labels([re.findall(_WORD, row) for row in rows])
    if len(rows) > 1:
        yield without_labels([re.findall(r"\S", row) for row in rows])
    # Where a space is an empty cell, only its place shows it.
    if any("\t" in row for row in rows):
        return
    characters = [list(row) for row in rows]
    yield characters
    if not any(row[1::2].strip() for row in rows):
        # `O O` has two readings, if an editor may have stripped the spaces after it.
        may_be_stripped = is_square(characters) and not any(row.endswith(" ") for row in rows)
        yield [list(row[::2].ljust(len(rows) if may_be_stripped else 0)) for row in rows]


def _folded(grid: Grid) -> Grid:
    """The rows of a board that was written on one line."""
    if len(grid) != 1:
        return grid
    cells = grid[0]
    side = math.isqrt(len(cells))
    if len(cells) == side * side + 1 and cells[-1].strip().lower() in _AFTER_THE_LAST_CELL:
        cells = cells[:-1]
    if side < 2 or len(cells) != side * side:
        return grid
    return [cells[start : start + side] for start in range(0, len(cells), side)]
