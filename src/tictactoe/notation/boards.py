"""Reads a board: finds it among the captions and code around it, and returns its marks."""

import re

from tictactoe.errors import NotationError
from tictactoe.notation.layouts import SIZES, Grid, cut_into_grid, folded, is_square
from tictactoe.notation.pasted import LONGEST_TEXT, clean, unwrap_json
from tictactoe.notation.signs import (
    EMPTY_WORDS,
    SOLVER_LABEL,
    BoardReading,
    read_signs,
    settle_zeros,
)

_OWN_SIGNS = set("xXoO0.-_")
_OWN_SIGNS_TO_MARKS = str.maketrans("xo-_", "XO..")

_CODE_BEFORE = r"""(?xi) \A\s*
    (?: (?![xo\s]*=) [a-z_][\w \[\]]* =(?!=) [ ]?  # An assignment: char board[3][3] =
      | (?:[a-z]{2,}[ ]?)? board: [ ]?             # A heading on the board's own line
      | \([0-9]+\)[ ](?=\[\W)                      # The length that a JavaScript console prints
    )
"""
_NUMPY_ARRAY = r"(?s)\s*(?:np\.|numpy\.)?array\((.*?)(?:,\s*dtype=\S+)?\)\s*"
_IN_QUOTES = r"""\s*('{3}|"{3}|'|")([^'"]*)\1\s*"""
_ROW_HEADING = r"(?im)^row ?(?=[0-9]:)"

# A line with one of these in it is part of a board, whatever words it has.
_PART_OF_A_BOARD = r"""(?x)
      \A\s*[\[{]                                 # The start of a list
    | \| | ,[^\s,] | \S\t+\S                     # A separator between cells
    | (?<!\w)(?=[-._]*[XO])[-._XO]{3,}(?!\w)     # A row such as X.O
"""
# Words that stand in or after the cells of a row, and so do not make it a caption.
_WORDS_IN_ROWS = {*EMPTY_WORDS, "positive", "negative", "true", "false"}
# The line that `solve` prints under a one-line board: B1:W3 A2:D
_LIST_OF_LABELS = rf"(?:\s*[A-I][1-9]:{SOLVER_LABEL})+\s*"


def read_board(text: str) -> BoardReading:
    """Read a board in any supported layout, or raise `NotationError` to say why `text` is not one.

    A square of any size is read. It is for the rules to say which sizes can be played.

    >>> read_board("[['X', None, 'O'], [None, 'X', None], ['O', None, None]]").cells
    'X.O.X.O..'
    """
    if not isinstance(text, str):
        raise TypeError(
            f'A board is text, as in "X.O|.X.|O..", not {type(text)}. '
            "For a list of rows, pass str(rows)."
        )
    if not is_own_spelling(text):
        text = _without_captions(_without_code(unwrap_json(clean(text), "board")))
    if is_own_spelling(text):
        cells = "".join(sign for sign in text if sign in _OWN_SIGNS)
        return settle_zeros(cells.translate(_OWN_SIGNS_TO_MARKS), is_own_spelling=True)
    grid = cut_into_grid(text)
    _require_square(grid)
    reading = read_signs([cell for row in grid for cell in row])
    if re.fullmatch(r'[",;\t ]+', text):  # A spreadsheet writes its blank rows like this too.
        return BoardReading(reading.cells, "Read a row of blank fields as the empty board.")
    return reading


def is_own_spelling(text: str) -> bool:
    """Tell whether `text` is a board in the program's own spelling, `X.O|.X.|O..`.

    That spelling has one character a cell, and `|`, `/`, white space or nothing between the rows.
    """
    if len(text) > LONGEST_TEXT:
        return False
    if "|" in text or "/" in text:
        rows = "".join(text.split()).replace("/", "|").strip("|").split("|")
    else:
        rows = text.split()
    grid = folded(list(rows[0])) if len(rows) == 1 else [list(row) for row in rows]
    return len(grid) in SIZES and is_square(grid) and _OWN_SIGNS.issuperset("".join(rows))


def _without_code(text: str) -> str:
    """Return the value in `board = ...`, in `array(...)` or in one pair of quotes."""
    text = re.sub(_CODE_BEFORE, "", text)
    if array := re.fullmatch(_NUMPY_ARRAY, text):
        return array[1]
    if string := re.fullmatch(_IN_QUOTES, text):
        return string[2]
    return re.sub(_ROW_HEADING, "", text)  # `Row 1:` becomes the row label `1:`.


def _without_captions(text: str) -> str:
    """Return `text` without its empty lines, and without the captions above and below the board."""
    lines = [line for line in text.split("\n") if line]
    kept = [index for index, line in enumerate(lines) if not _is_caption(line)]
    return "\n".join(lines[kept[0] : kept[-1] + 1] if kept else lines)


def _is_caption(line: str) -> bool:
    """Tell whether `line` is in words, as `Player X to move` is, and holds no part of a board."""
    if re.search(_PART_OF_A_BOARD, line):
        return False
    words = set(re.findall(r"\b[a-z]{3,}\b", line.lower())) - _WORDS_IN_ROWS
    # A row with one wrong letter in it, such as `xozx`, is not a word.
    has_a_word = any(len(set(word) - {"x", "o"}) > 1 for word in words)
    return has_a_word or bool(re.fullmatch(_LIST_OF_LABELS, line))


def _require_square(grid: Grid) -> None:
    """Refuse a grid that is not square. Name the faulty row if most rows look like a board's."""
    if grid and is_square(grid):
        return
    if sum(len(row) in SIZES for row in grid) <= len(grid) // 2 and len(grid) != 1:
        raise NotationError("A board is square, like X.O|.X.|O.., and no square was found in this.")
    number, row = next((n, row) for n, row in enumerate(grid, start=1) if len(row) != len(grid))
    raise NotationError(
        f"A board is square, like X.O|.X.|O.., but this has {len(grid)} row(s) "
        f"and {len(row)} cell(s) in row {number}."
    )
