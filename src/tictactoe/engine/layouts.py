"""Cuts the text of a board into rows and cells, in every way that it could have been laid out.

Nothing here decides which cut is right, and most of them are not even square.
"""

import json
import math
import re
from collections.abc import Iterator
from itertools import groupby

from tictactoe.engine.claims import SIZES
from tictactoe.errors import NotationError

Grid = list[list[str]]

# A rule is a horizontal line. `--+--` is surely one, but `-|-|-` may be a row of empty cells.
RULE_OR_ROW = r" *|[| ]*[-_=+:][-_=+:| ]*"
_SURE_RULE = r" *|(?=.*(--|[=+:]))[-_=+:| ]*"
_LABELS = ("012345678", "123456789", "ABCDEFGHI")
_SPACED_CELL = r"\[.{1,4}?\]|\(.\)|\*.\*|[A-I][1-9]:[1-9]|[^\s\[(*]+|\S"
# Where spaces are the empty cells, a row has these before, between and after its cells.
_SPACINGS = (("", "", ""), (" ", "", " "), ("", " ", ""), ("", " ", " "), (" ", " ", " "))


def cuts(text: str) -> Iterator[tuple[Grid, bool]]:
    """Yield each cut of `text`, which is in capitals, and whether it had column labels."""
    if re.match(r"\s*\[(?!\s*[^\s\"'\[]?\s*\])", text):  # `[X]` and `[ ]` are cells, not lists.
        yield _cut_list(text), False
    elif "\n" not in text:
        yield from ((grid, False) for grid in _cut_line(text))
    else:
        lines = re.sub("[\u2500-\u257f]", "=", re.sub("[│┃║]", "|", text)).split("\n")
        header = next(filter(_are_labels, map(_label_text, lines)), "")
        for rows in _rows([line for line in lines if not header or _label_text(line) != header]):
            if len(rows) == len(header) or not header:
                yield from ((grid, bool(header)) for grid in _cut_rows(_without_labels(rows)))
        if header:  # `1 | 2 | 3` may have been a row of numbered cells.
            yield from ((grid, False) for rows in _rows(lines) for grid in _cut_rows(rows))


def folded(cells: list[str]) -> Grid:
    """Return `cells` as the rows of a square, or as one row if they make no square."""
    size = math.isqrt(len(cells))
    if size * size != len(cells):
        return [cells]
    return [cells[row * size : (row + 1) * size] for row in range(size)]


def _cut_list(text: str) -> Grid:
    """Cut a Python or JSON list of cells or of rows, or a list for each row on lines of its own."""
    as_json = re.sub("NONE|NULL", '""', text.replace("'", '"'))
    as_json = re.sub(r"\]\s*\n\s*\[", "],[", re.sub(r",\s*\]", "]", as_json))
    try:
        lists = json.loads(f"[{as_json}]")
    except (ValueError, RecursionError):
        example = "[['X', '', 'O'], ['', 'X', ''], ['O', '', '']]"
        raise NotationError(
            f"That list is neither Python nor JSON. Write a board as in X.O|.X.|O.. or {example}"
        ) from None
    items = lists[0] if len(lists) == 1 else lists
    if all(isinstance(item, list) or len(str(item)) == len(items) for item in items):
        return [list(map(str, item if isinstance(item, list) else str(item))) for item in items]
    return folded(list(map(str, items)))


def _cut_line(line: str) -> Iterator[Grid]:
    """Cut a board on one line, in which a separator divides either the rows or all the cells."""
    separators = [separator for separator in "/;|,\t" if separator in line]
    for separator in separators:
        pieces = line.split(separator)
        rows = pieces[1:-1] if pieces[0] == pieces[-1] == "" else pieces  # There may be a border.
        if any(len(row) > 1 for row in rows):  # Single signs are cells, not rows.
            yield from _cut_rows(rows)
        # Nine cells between bars are one row of a 9x9 grid, and nine long pieces are its rows.
        if separator != "|" and min(map(len, pieces)) < max(SIZES):
            yield folded(pieces)
    if separators:
        return
    yield folded(list(line))
    if len(line) == 7 * 7 and not line[1::2].strip():  # A 5x5 board with gaps is as long.
        yield folded(list(line[::2]))
    # Among bare marks, any spaces but single ones between them must be empty cells.
    if re.search("[^XO0 ]", line) or "  " not in f" {line}":
        yield from (
            folded(line.split()),
            folded(list(line.replace(" ", ""))),
            list(map(list, line.split())),
        )


def _rows(lines: list[str]) -> Iterator[list[str]]:
    """Yield the lines that could be the rows of a drawing, without the rules between them."""
    yield lines
    for pattern in (_SURE_RULE, RULE_OR_ROW):
        rules = {line for line in lines if re.fullmatch(pattern, line)}
        runs = groupby(lines, rules.__contains__)
        bands = [list(band) for is_rule, band in runs if not is_rule]
        filled = [[line for line in band if line.strip("| ")] or band[:1] for band in bands]
        if len(bands) == 1:
            yield bands[0]
        elif len(bands) == 2 and len(bands[0]) == 1 and "|" in lines[1]:
            # A Markdown table has one rule, under a header that is blank or is the first row.
            is_blank = not lines[0].strip("| ") and lines[0].count("|") == len(bands[1]) + 1
            yield bands[1] if is_blank else bands[0] + bands[1]
        elif all(len(band) == 1 for band in filled):  # Tall cells have lines with only walls.
            yield [row for (row,) in filled]


def _cut_rows(rows: list[str]) -> Iterator[Grid]:
    """Cut rows into cells at their walls, or else by their spaces."""
    if len(rows) not in SIZES:
        return
    wall = next((wall for wall in "|,;\t" if all(wall in row for row in rows)), None)
    if wall is None:
        yield from _cut_at_spaces(rows)
        return
    grid = [row.split(wall) for row in rows]
    left, right = [row[0] for row in grid], [row[-1] for row in grid]
    is_labelled = _are_labels(_label_text("".join(left)))
    has_left, has_right = is_labelled or not "".join(left).strip(), not "".join(right).strip()
    if has_left and has_right and all(len(row) == 3 and len(row[1]) >= len(rows) for row in grid):
        yield from _cut_at_spaces([row[1] for row in grid])  # The only walls are the outer ones.
        if not any(left):
            return
    # A column of labels, or the blank one outside a border, holds no cells.
    for start in (0, 1) if has_left else (0,):
        for end in (None, -1) if has_right else (None,):
            yield [row[start:end] for row in grid]
    if not any(left) and _are_labels(_label_text("".join(row[1] for row in grid))) and has_right:
        yield [row[2:-1] for row in grid]  # The labels are inside the border, as in Markdown.


def _cut_at_spaces(rows: list[str]) -> Iterator[Grid]:
    """Cut rows in which spaces are gaps between the cells, or empty cells, or both."""
    yield [list(row.replace(" ", "")) for row in rows]
    yield [re.findall(_SPACED_CELL, row) for row in rows]
    for before, gap, after in _SPACINGS:
        grid = [list(row[len(before) :: 1 + len(gap)][: len(rows)]) for row in rows]
        if [before + gap.join(cells) + after for cells in grid] == rows:
            yield grid
    # `X O` could also be `XO.`, written with gaps, if the spaces at the end of each row were lost.
    if all(len(row) == len(rows) and re.fullmatch("([XO ] )*[XO]", row) for row in rows):
        yield [list(row[::2].ljust(len(rows))) for row in rows]


def _without_labels(rows: list[str]) -> list[str]:
    """Remove the labels of rows, unless a wall sets them apart as a column of their own."""
    labels = [match for row in rows if (match := re.match(r"\s*(\w):? (?![|,;\t])", row))]
    if len(labels) == len(rows) and _are_labels("".join(label[1] for label in labels)):
        return [label.string[label.end() :] for label in labels]
    return rows


def _label_text(text: str) -> str:
    return re.sub(r"[\s|,;:*]", "", text)


def _are_labels(text: str) -> bool:
    """Tell whether `text` counts up or down, as `ABC`, `012` and `321` do."""
    return len(text) in SIZES and any(each.startswith((text, text[::-1])) for each in _LABELS)
