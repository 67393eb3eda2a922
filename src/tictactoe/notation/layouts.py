"""Cuts the text of a board into a grid, which holds the text of each cell.

What the text looks like decides where its rows are:

    A list     It opens with a bracket. Each innermost pair of brackets is a row.
    One line   Its rows, or else all its cells, are divided by one kind of separator.
    A drawing  It has several lines. Each is a row, the column labels, or a rule, which is a
               horizontal line such as `--+--`.

What the rows look like then decides where their cells are. A cell ends at a bar if the rows have
bars, or else at a comma, semicolon or tab if they have those. Otherwise see `_cut_unseparated`.
"""

import math
import re
from collections.abc import Sequence
from itertools import groupby

from tictactoe.errors import NotationError
from tictactoe.notation.pasted import tokenize
from tictactoe.notation.signs import MARKS

Grid = list[list[str]]

SIZES = range(3, 10)  # The sizes at which text is recognised as a board by its shape.

_QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
# One cell, in a row that has only spaces between its cells or nothing at all.
_CELL_TOKEN = rf"""(?x)
      (?P<separator> \s+ )
    | (?P<quoted> {_QUOTED} )                         # 'X'
    | (?P<bracketed> \[[^\[\]]*\] | \([^()]*\) | <[^<>]*> )  # [ ], (X), <5>
    | (?P<starred> \*[XO]\* )                         # A mark in a winning line
    | (?P<name> [A-I][1-9] (?::[1-9])? )              # B1, or with its keypad digit, B1:8
    | (?P<word> [^\s\[(<*]+ | \S )                    # Anything else
"""

_BRACKETED_CELL = r"\s*[\[(] *(?:[^\s\[(]|[A-I][1-9](?::[1-9])?|[0-9]{2})? *[\])]"
_INNERMOST_BRACKETS = r"[\[({]([^\[\](){}]*)[\])}]"
_BETWEEN_LISTS = r"[\[\](){},;\s]"

# In a board on one line, the first of these that is present divides the rows, or else the cells.
_SEPARATORS = "/;|,\t"
# A line may end in a separator or, as a row of the UCI data set does, in the name of a class.
_AFTER_THE_LAST_CELL = ("", "positive", "negative", "true", "false")
_SHORTEST_ROW_OF_NINE = len(",,,,,,,,")

_VERTICAL_LINES = "[│┃║┆┊¦]"
_OTHER_BOX_DRAWING = "[\u2500-\u257f]"
_LABEL_SEQUENCES = ("012345678", "123456789", "abcdefghi", "abcdefghj")  # Go boards have no I.
_ROW_LABEL = r"\A\s*\w[:.)]?(?=\s|\Z)"


def cut_into_grid(text: str) -> Grid:
    """Return the text of each cell, row by row. The grid is not square if the text is no board.

    >>> cut_into_grid("X,,O;,X,;O,,")
    [['X', '', 'O'], ['', 'X', ''], ['O', '', '']]
    """
    if text.lstrip().startswith(("[", "(", "{")) and not re.match(_BRACKETED_CELL, text):
        return _cut_list(text)
    text = re.sub(_OTHER_BOX_DRAWING, "=", re.sub(_VERTICAL_LINES, "|", text))
    return _cut_drawing(text.split("\n")) if "\n" in text else _cut_one_line(text)


def is_square(grid: Grid) -> bool:
    """Tell whether every row has as many cells as the grid has rows."""
    return all(len(row) == len(grid) for row in grid)


def folded(cells: list[str]) -> Grid:
    """Return `cells` as the rows of a square, or as a single row if they make no square."""
    size = math.isqrt(len(cells))
    if size < 2 or size * size != len(cells):
        return [cells]
    return [cells[start : start + size] for start in range(0, len(cells), size)]


# The three layouts.


def _cut_list(text: str) -> Grid:
    """Cut a list of rows or of cells, as a programming language prints it."""
    text = re.sub(r"\n\s*", " ", text)
    outside = re.sub(_INNERMOST_BRACKETS, " ", text)
    if stray := re.sub(_BETWEEN_LISTS, " ", outside).strip():
        raise NotationError(f"{stray[:20]!r} is outside the rows of that list.")
    rows = re.findall(_INNERMOST_BRACKETS, text)
    return _cut_one_line(rows[0]) if len(rows) == 1 else _cut_rows(rows)


def _cut_one_line(line: str) -> Grid:
    """Cut a line that holds a whole board, as `X,,O;,X,;O,,` or `X,,O,,X,,O,,` does."""
    if separator := next((each for each in _SEPARATORS if each in line), None):
        pieces = line.split(separator)
    elif _has_only_marks(line) and len(folded(list(line))) in SIZES:
        without_spaces = folded(list(line.replace(" ", "")))
        if len(without_spaces) in SIZES:
            _require_one_reading(folded(list(line)), without_spaces)
        return folded(list(line))
    elif len(pieces := _words(line)) == 1:
        return folded(list(pieces[0]))

    has_one_extra = len(folded(pieces[:-1])) in SIZES
    if has_one_extra and _unquoted(pieces[-1]).strip().lower() in _AFTER_THE_LAST_CELL:
        pieces.pop()
    # Nine pieces are the cells of a 3x3 board, unless they are long enough to be nine rows.
    are_long = all(len(_unquoted(piece)) >= _SHORTEST_ROW_OF_NINE for piece in pieces)
    rows = [piece for piece in pieces if piece]
    if len(pieces) < max(SIZES) or (are_long and len(rows) in SIZES):
        return _cut_rows(rows)
    return folded(pieces)


def _cut_drawing(lines: list[str]) -> Grid:
    """Cut a board on several lines, which may have rules, borders and labels."""
    if not all(_has_only_marks(line) for line in lines):  # Among bare marks, a blank line is a row.
        lines = [line for line in lines if line.strip(" ")]
    rules = _find_rules(lines)
    header, inner_lines = _split_off_column_labels(lines, rules)
    rows = _rows_between_rules(inner_lines, rules)
    if header and len(rows) != len(_label_characters(header)):  # `1 2 3` was a row of cells.
        header, rows = "", _rows_between_rules(lines, rules)
    return _cut_rows(rows, header)


# Finding the rows of a drawing.


def looks_like_a_rule(line: str) -> bool:
    """Tell whether `line` has only the characters that draw a horizontal line between rows.

    Such a line may still be a row of empty cells, as `-|-|-` can be. `_find_rules` decides.
    """
    return set(line) <= set("-_=+|:~ \t") and bool(line.strip("| \t"))


def _find_rules(lines: Sequence[str]) -> set[str]:
    """Return the lines that are drawn between or around the rows.

    `-----` and `-+-+-` are always rules. `-|-|-` and `_ _ _` are rows of empty cells if they have
    a dash or an underscore for each row of the drawing.
    """
    has_bars = any("|" in line for line in lines)
    solid, broken = set(), set()
    for line in filter(looks_like_a_rule, lines):
        is_unbroken = re.search(r"--|[+=:~]|\A[^|]*__[^|]*\Z", line)
        if is_unbroken or (has_bars and "|" not in line):
            solid.add(line)
        else:
            broken.add(line)
    others = [line for line in lines if line not in solid]
    row_counts = (len(others), sum(not _are_labels(line) for line in others))
    return solid | {line for line in broken if len(re.findall("[-_]+", line)) not in row_counts}


def _split_off_column_labels(lines: list[str], rules: set[str]) -> tuple[str, list[str]]:
    """Return the line of column labels above or below the rows, or "", and the other lines."""
    content = [index for index, line in enumerate(lines) if line not in rules]
    edges = [index for index in content[:1] + content[-1:] if _are_labels(lines[index])]
    if not edges:
        return "", lines
    header = lines[edges[0]]
    # Under `A B C`, a last line of `1 2 3` is a row of keypad digits.
    edges = [at for at in edges if _label_characters(lines[at]) == _label_characters(header)]
    return header, [line for index, line in enumerate(lines) if index not in edges]


def _rows_between_rules(lines: Sequence[str], rules: set[str]) -> list[str]:
    """Return one line for each row. Rules stand between all the rows, or between none."""
    bands = [list(band) for is_rule, band in groupby(lines, rules.__contains__) if not is_rule]
    if len(bands) == 2 and not "".join(bands[0]).strip("| "):  # A Markdown table's empty header
        return bands[1]
    if len(bands) == 1:
        return bands[0]
    rows = []
    for band in bands:
        # Where the cells are tall, the lines above and below the marks hold only bars.
        filled = [line for line in band if line.strip("| ")]
        if len(filled) > 1:
            raise NotationError("That board has rules between some of its rows, but not all.")
        rows.append((filled or band)[0])
    return rows


# Cutting rows into cells.


def _cut_rows(rows: Sequence[str], header: str = "") -> Grid:
    """Cut each row into its cells. `header` is the line of column labels, if there was one."""
    rows = [_unquoted(row) for row in rows]
    if any("|" in row for row in rows):
        grid = [row.split("|") for row in rows]
        return _cut_between_walls(grid) if _has_only_walls(grid) else _without_margins(grid)
    fields = [re.split("[,;\t]", row) for row in rows]
    if any(len(row) > 2 for row in fields):  # A single tab is more likely an indent.
        return _without_margins(fields)
    return _cut_unseparated(rows, header)


def _has_only_walls(grid: Grid) -> bool:
    """Tell whether rows that were split at their bars had bars only at the sides: `| X _ O |`."""
    if not all(len(row) == 3 and len(row[1]) >= len(grid) for row in grid):
        return False
    left, _, right = zip(*grid, strict=True)
    return _is_margin(left) and _is_margin(right)


def _cut_between_walls(grid: Grid) -> Grid:
    """Cut the text between the two bars of each row, without any padding next to the bars."""
    size, rows = len(grid), [row for _, row, _ in grid]
    padded_widths = (size + 2, 2 * size + 1)
    if all(len(row) in padded_widths and row[0] == row[-1] == " " for row in rows):
        rows = [row[1:-1] for row in rows]
    characters = [list(row) for row in rows]
    return characters if is_square(characters) else _cut_unseparated(rows, header="")


def _cut_unseparated(rows: Sequence[str], header: str) -> Grid:
    """Cut rows that have only spaces between their cells, or nothing at all.

    There are three cases. A square block of text has a cell for each character. In rows that hold
    only marks, and too few to fill the board, spaces are empty cells. In any other rows, spaces
    are gaps between the cells.
    """
    size, block = len(rows), [list(row) for row in rows]
    if is_square(block) and "\t" not in "".join(rows):
        # `O O` could be `O.O`, or else `OO.` with gaps and with its last spaces stripped.
        has_gaps = not any(row[1::2].strip() or row.endswith(" ") for row in rows)
        if has_gaps and _has_only_marks("".join(rows)):
            _require_one_reading(block, [list(row[::2].ljust(size)) for row in rows])
        return block

    unlabelled = _with_row_labels_blanked(rows)
    characters = [list("".join(row.split())) for row in unlabelled]
    if _has_only_marks("".join(unlabelled)) and any(len(row) < size for row in characters):
        return _cut_under_labels(unlabelled, header) if header else _cut_alternate_columns(rows)
    words = [_words(row) for row in unlabelled]
    has_no_gaps = all(len(row) <= 1 for row in words)
    return _without_margins(characters if is_square(characters) or has_no_gaps else words)


def _cut_under_labels(rows: Sequence[str], header: str) -> Grid:
    """Cut rows in which each mark stands right under the label of its column."""
    columns = [label.start() for label in re.finditer(r"\w", header)]
    for row in rows:
        for mark in re.finditer(r"\S", row):
            if mark.start() not in columns:
                raise NotationError(f"An {mark[0]} in that board is not under a column's label.")
    return [[row[column : column + 1] for column in columns] for row in rows]


def _cut_alternate_columns(rows: Sequence[str]) -> Grid:
    """Cut rows such as `X   O`, in which every second character is a gap."""
    if any(row[1::2].strip() for row in rows):
        raise NotationError(
            "A board is square, like X.O|.X.|O.., and the spaces in this make no square. "
            "Write '.' in empty cells."
        )
    return [list(row[::2]) for row in rows]


def _require_one_reading(first: Grid, second: Grid) -> None:
    """Refuse text in which spaces could be empty cells or gaps, if that changes the board."""
    readings = {"".join(map("".join, grid)).replace(" ", ".").upper() for grid in (first, second)}
    if len(readings) > 1:
        either = " or ".join(sorted(readings))
        raise NotationError(f"Row by row, that could be {either}. Write '.' in empty cells.")


def _has_only_marks(text: str) -> bool:
    """Tell whether `text` is all marks and spaces, so that only a space can be an empty cell."""
    return all(character == " " or character in MARKS for character in text.lower())


def _words(row: str) -> list[str]:
    """Split a row at its spaces, but keep together a cell in quotes or brackets, such as `[ ]`."""
    return [token.text for token in tokenize(_CELL_TOKEN, row)]


def _unquoted(text: str) -> str:
    """Return what is between the quotes if `text` is one quoted string, or else `text` itself."""
    return text.strip()[1:-1] if re.fullmatch(_QUOTED, text.strip()) else text


# Borders and labels.


def _without_margins(grid: Grid) -> Grid:
    """Remove the row labels, and the blank columns that borders leave, until the grid is square."""
    if len({len(row) for row in grid}) != 1:
        return grid
    size, columns = len(grid), list(zip(*grid, strict=True))
    while len(columns) > size > 1:
        left, right = _is_margin(columns[0]), _is_margin(columns[-1])
        if left and right and len(columns) == size + 1:
            left = _is_left_the_margin(columns[0], columns[-1])
            right = not left
        if not left and not right:
            break
        columns = columns[1 if left else 0 : -1 if right else None]
    if columns:  # A label may share the first cell, as in `0 X| |O`.
        columns[0] = tuple(_with_row_labels_blanked(columns[0]))
    return [list(row) for row in zip(*columns, strict=True)]


def _is_margin(column: Sequence[str]) -> bool:
    """Tell whether a column is blank, or holds the row labels."""
    return not "".join(column).strip() or _are_row_labels(column)


def _is_left_the_margin(left: Sequence[str], right: Sequence[str]) -> bool:
    """Tell whether `left`, and not `right`, is the edge column to remove as a margin.

    The margin is the column with the row labels, or else the narrower one.
    """
    if _are_row_labels(left) or _are_row_labels(right):
        return _are_row_labels(left)
    left_width, right_width = len("".join(left)), len("".join(right))
    if left_width == right_width:
        raise NotationError(
            "That board has a column too many, and either side could be its border. "
            "Write '.' in empty cells."
        )
    return left_width < right_width


def _with_row_labels_blanked(rows: Sequence[str]) -> list[str]:
    """Replace the label that opens each row with spaces, so that the marks keep their columns."""
    labels = ["".join(re.findall(_ROW_LABEL, row)) for row in rows]
    if not _are_row_labels(labels):
        return list(rows)
    return [" " * len(label) + row[len(label) :] for label, row in zip(labels, rows, strict=True)]


def _are_row_labels(column: Sequence[str]) -> bool:
    """Tell whether a column has one label in each row, and the labels count in order."""
    has_one_each = all(len(_label_characters(cell)) == 1 for cell in column)
    return has_one_each and _are_labels("".join(column))


def _are_labels(text: str) -> bool:
    """Tell whether `text` is just a run such as `A B C`, `1 2 3` or `0 1 2`, up or down."""
    labels = _label_characters(text)
    is_in_order = any(each.startswith((labels, labels[::-1])) for each in _LABEL_SEQUENCES)
    return len(labels) in SIZES and is_in_order


def _label_characters(text: str) -> str:
    """Return `text` in lower case, without the spaces and punctuation that go with labels."""
    return re.sub(r"[\s|,;:.)*'\"]", "", text).lower()
