"""The ways to cut text into rows, and rows into cells.

Any of `|`, `-`, `_` and a space may be a separator in one spelling and an empty cell in the next.
So every way to find the rows is tried with every way to find the cells. Few give a square.
"""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, product, zip_longest

Grid = list[list[str]]

_BOX_DRAWING = "[\u2500-\u257f]"
_BARS = "[│┃║┆┊¦]"
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"
_BETWEEN_TWO_WALLS = r"(?m)^[^|\n]{0,12}\|(?: ([^|\n]*) |([^|\n]*))\|$"
_QUOTED = r"'[^'\n]*'|\"[^\"\n]*\""
_WORD = rf"{_QUOTED}|\[[^\[\]]*\]|\([^()]*\)|<[^<>]*>|\*[XO]\*|[A-I][1-9](?::[1-9])?|[^\s\[(<*]+|\S"
# A line of words above or below a board, unless they are words for an empty cell.
_CAPTION = r"(?i)[^|]*\b(?!none|null|empty|nan|nil|blank)[a-z]*[a-np-wyz][a-z]{2,}\b[^|]*"
# A last separator, or the class that a row of the UCI data set ends with.
_AFTER_THE_LAST_CELL = ("", "positive", "negative", "true", "false")
_LABELS = ("0123456789", "abcdefghi")


def compact_grid(text: str) -> Grid:
    """`X.O|.X.|O..`: a character a cell, and `|`, `/`, spaces or nothing between the rows."""
    if "|" in text or "/" in text:
        rows = "".join(text.split()).replace("/", "|").strip("|").split("|")
    else:
        rows = text.split() or [""]
    return _folded([list(row) for row in rows])


def layouts(text: str) -> Iterator[list[Grid]]:
    """For each way to find the rows, likeliest first, every way to cut them into cells."""
    text = _unwrapped(re.sub(_BOX_DRAWING, "=", re.sub(_BARS, "|", text)))
    for rows in filter(None, _ways_to_find_rows(text)):
        yield [
            [[cell.strip().strip("'\" ") for cell in row] for row in _folded(grid)]
            for grid in _ways_to_find_cells(rows)
        ]


def is_square(grid: Grid) -> bool:
    """Has it as many cells in every row as it has rows?"""
    return all(len(row) == len(grid) for row in grid)


def may_be_a_rule(line: str) -> bool:
    """Could this be a line drawn between rows? `-|-|-` could also be a row."""
    return bool(re.fullmatch(r"[-_=+|:~\s]*", line) and line.strip("| \t"))


def _unwrapped(text: str) -> str:
    """The value in `board = ...`, in `"board": "..."` or in one pair of quotes."""
    if match := re.search(r'"board":\s*"([^"]*)"', text):
        return match[1]
    text = re.sub(r"\A\s*[A-Za-z_]\w\w[\w ]*[=:][ ]?(?!=)", "", text)
    match = re.fullmatch(r"\s*('''|\"\"\"|'|\")([^'\"]*)\1\s*", text)
    return match[2] if match else text


def _ways_to_find_rows(text: str) -> Iterator[list[str]]:
    lines = _without_captions([line for line in text.split("\n") if line])
    if len(lines) == 1:
        for separator in ("|", "/", ";", ",", " "):
            yield [row for row in lines[0].split(separator) if row]
    yield lines
    if len(lines) > 1:
        lines = [line for line in lines if line.strip()]
        for is_rule in (may_be_a_rule, _is_surely_a_rule):
            yield [line for line in lines if not is_rule(line)]
            bands = groupby(lines, key=is_rule)
            rows = [_overlaid(list(band)) for is_a_rule, band in bands if not is_a_rule]
            yield rows if len(rows) > 1 else []
        yield _without_underlines(lines)
        yield [padded or bare for padded, bare in re.findall(_BETWEEN_TWO_WALLS, text)]
    yield re.findall(_INNERMOST_BRACKETS, text)
    yield [string[1:-1] for string in re.findall(_QUOTED, text)]


def _without_captions(lines: list[str]) -> list[str]:
    if len(lines) < 4:
        return lines
    kept = [index for index, line in enumerate(lines) if not _is_caption(line)]
    return lines[kept[0] : kept[-1] + 1] if kept else []


def _is_caption(line: str) -> bool:
    return len(line) < 200 and bool(re.fullmatch(_CAPTION, line))


def _is_surely_a_rule(line: str) -> bool:
    return may_be_a_rule(line) and not all(len(cell.strip()) < 2 for cell in line.split("|"))


def _overlaid(lines: Sequence[str]) -> str:
    """One row, from the several lines that its tall cells take."""
    columns = zip_longest(*(line.split("|") for line in lines), fillvalue="")
    return "|".join(" ".join(column) for column in columns)


def _without_underlines(lines: Sequence[str]) -> list[str]:
    """The rows of a grid such as `_X_|___|_O_`, where underscores draw the floor of a cell."""
    rows = [line for line in lines if "|" in line]
    return [row.replace("_", " ") for row in rows] if "_" in "".join(rows) else []


def _ways_to_find_cells(rows: Sequence[str]) -> Iterator[Grid]:
    yield _without_labels([row.split("|") for row in rows])
    yield _without_labels([re.split(r"[,;\t]", row) for row in rows])
    yield _without_labels([re.findall(_WORD, row) for row in rows])
    if len(rows) > 1:
        yield _without_labels([re.findall(r"\S", row) for row in rows])
    # Where a space is an empty cell, only its place shows it.
    yield [list(row) for row in rows]
    if not any(row[1::2].strip() for row in rows):
        yield [list(row[::2]) for row in rows]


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


def _without_labels(grid: Grid) -> Grid:
    """The grid less any border, and the letters or numbers round its edge."""
    for top, bottom in ((1, 1), (1, 0), (0, 1)):
        edges, rest = grid[:top] + grid[len(grid) - bottom :], grid[top : len(grid) - bottom]
        if len(rest) > 1 and all(_counts_off(" ".join(edge), len(rest)) for edge in edges):
            grid = rest
            break
    size, width = len(grid), len(grid[0])
    if size < 2 or any(len(row) != width for row in grid):
        return grid
    columns = [" ".join(column) for column in zip(*grid, strict=True)]
    trims = product(range(3), repeat=2)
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
    return not column.strip() or _counts_off(column, size)


def _counts_off(text: str, count: int) -> bool:
    """Is this `A B C`, `1 2 3` or `0 1 2`, either way round, and nothing else?"""
    labels = re.sub(r"[\s|,;:.)'\"]", "", text).lower()
    runs = [each[start : start + count] for each in _LABELS for start in (0, 1)][:3]
    return len(labels) == count and (labels in runs or labels[::-1] in runs)
