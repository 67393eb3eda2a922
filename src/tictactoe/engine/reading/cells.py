"""Reading one cell."""

import re

from tictactoe.engine.position import COLUMN_LETTERS, Position
from tictactoe.errors import NotationError, OutOfBoundsError

# [0-9] and not \d, which also matches the digits of other scripts.
_LETTER_FIRST = r"(?P<letter>[A-Z]) ?(?P<row>[0-9]{1,2})"
_ROW_FIRST = r"(?P<row>[0-9]{1,2}) ?(?P<letter>[A-Z])"
_ROW_AND_COLUMN = r"(?P<row>[0-9]{1,2})(?: ?, ?| )(?P<col>[0-9]{1,2})"


def parse_cell(text: str, size: int) -> Position:
    """Read `b2`, `2b`, `2 2` or `2,2` (row, column), or a numpad digit on 3x3.

    >>> parse_cell("c1", 3) == parse_cell("1,3", 3) == parse_cell("9", 3)
    True
    """
    entry = " ".join(text.upper().split())
    if size == 3 and re.fullmatch("[1-9]", entry):
        rows_up, col = divmod(int(entry) - 1, 3)
        return Position(2 - rows_up, col)
    for pattern in (_LETTER_FIRST, _ROW_FIRST, _ROW_AND_COLUMN):
        if match := re.fullmatch(pattern, entry):
            parts = match.groupdict()
            row = int(parts["row"]) - 1
            col = int(parts["col"]) - 1 if "col" in parts else COLUMN_LETTERS.index(parts["letter"])
            if row < 0 or col < 0:
                raise OutOfBoundsError(f"{entry} is off the board: rows and columns start at 1.")
            position = Position(row, col)
            position.to_index(size)  # Raises if it is off this board.
            return position
    keypad = ", or a keypad digit from 1 to 9" if size == 3 else ""
    raise NotationError(f"{text.strip()[:20]!r} is not a cell: give one like B2{keypad}.")
