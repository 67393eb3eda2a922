"""Turns the signs that stand in a board's cells into `X`, `O` and `.` for an empty cell."""

import math
import re
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from tictactoe.errors import NotationError

# All the signs are in lower case.
MARKS = {
    **dict.fromkeys("x\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}✕✖✗✘❌❎●", "X"),
    **dict.fromkeys("o\N{CYRILLIC SMALL LETTER O}○◯⭕🅾", "O"),
    "0": "0",  # `settle_zeros` decides whether a zero is O.
}
EMPTY_WORDS = ("blank", "empty", "none", "null", "nil", "nan")
_USUAL_EMPTY_SIGNS = {*".-_·•∙□◻⬜⬛\N{HEAVY MINUS SIGN}", *EMPTY_WORDS}
# A rare sign could be a typing mistake or another game's piece. So it is read as an empty cell
# only if the board uses no other sign for one.
_RARE_EMPTY_SIGNS = set("ben*#~+")

# What `solve` writes in an empty cell.
SOLVER_LABEL = r"""(?xi:
      (?:win|lose)[ ][0-9]+ | draw    # In words: Win 3
    | [wl](?:<=|≤)?[0-9]*[-+?]?       # A win or a loss, in short: W3, L<=12, W?
    | d[-+?]? | \?                    # A draw, at least or at most a draw, or unknown
)"""
_NUMBER = r"-?[0-9]{1,2}"
_OWN_ADDRESS = "ADDRESS"  # Replaces the sign of a cell that shows its own name or number.
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_ADVICE = "write a board with X, O and '.', as X.O|.X.|O.."


class BoardReading(NamedTuple):
    """The marks that were read from the text of a board.

    Attributes:
        cells: One of `X`, `O` and `.` for each cell, row by row.
        note: A sentence for the user if the text could have meant something else, or else "".
    """

    cells: str
    note: str = ""


def read_signs(cells: Sequence[str]) -> BoardReading:
    """Turn the text in each cell of a square board, given row by row, into X, O or `.`.

    >>> read_signs(["(X)", "2", "o", "4", "5", "6", "7", "8", "9"]).cells
    'X.O......'
    """
    signs = [_undecorated(cell) for cell in cells]
    for index in _cells_showing_their_name(signs) | _cells_showing_their_number(signs):
        signs[index] = _OWN_ADDRESS
    empty_signs = {sign for sign in signs if sign not in MARKS and not re.fullmatch(_NUMBER, sign)}
    _refuse_blanks_beside_signs(empty_signs)
    for sign, cell in zip(signs, cells, strict=True):
        if sign in empty_signs and not _stands_for_empty(sign, empty_signs):
            raise NotationError(f"{cell.strip()[:20]!r} is not a mark: {_ADVICE}")
    marks = ["." if sign in empty_signs else MARKS.get(sign, sign) for sign in signs]
    _refuse_numbers_for_sides(marks)
    return settle_zeros("".join(marks), is_own_spelling=False)


def settle_zeros(cells: str, is_own_spelling: bool) -> BoardReading:
    """Read each `0` in `cells` as O, or raise `NotationError` if it could be an empty cell.

    A zero is O if another sign stands for an empty cell. It is also O if the board is then full
    and the sides took turns. But a full board with both `0` and `O` is accepted only in the
    program's own spelling, and with a note.
    """
    as_o = cells.replace("0", "O")
    if "0" not in cells or "." in cells:
        return BoardReading(as_o)
    if _sides_took_turns(as_o) and "O" not in cells:
        return BoardReading(as_o)
    if _sides_took_turns(as_o) and is_own_spelling:
        return BoardReading(as_o, "Read 0 as O. For an empty cell, write '.'")
    raise NotationError(
        f"Is 0 an empty cell, or O? As empty, the board is {_quoted(cells.replace('0', '.'))}, "
        f"and as O it is {_quoted(as_o)}. Give the one that you mean."
    )


def _undecorated(cell: str) -> str:
    """Return the sign in a cell such as `'X'`, `(X)`, `*O*`, `[ ]`, `Cell.X` or `1.0`."""
    sign = cell.strip().strip("'\" ").lower()
    sign = re.sub(r"\A(cell|player|mark)\.", "", sign)  # The name of an enum
    sign = re.sub(r"\A(-?[0-9]+)\.0*\Z", r"\1", sign)  # The end of a float
    return sign.strip("()[]<>*_ ") if len(sign) > 1 else sign


def _cells_showing_their_name(signs: Sequence[str]) -> set[int]:
    """Return the indexes of the cells that show their own name, as `B1`, or as `B1:8`."""
    size, named = math.isqrt(len(signs)), set()
    for index, sign in enumerate(signs):
        row, col = divmod(index, size)
        name, _, keypad_digit = sign.partition(":")
        if name == f"{chr(ord('a') + col)}{row + 1}" and keypad_digit in ("", *"123456789"):
            named.add(index)
    return named


def _cells_showing_their_number(signs: Sequence[str]) -> set[int]:
    """Return the indexes of the cells that show their own number: from 1, from 0 or by keypad."""
    numbered = {index for index, sign in enumerate(signs) if sign.isdigit() and sign != "0"}
    if not numbered:
        return set()
    numberings: list[Sequence[int]] = [range(1, len(signs) + 1), range(len(signs))]
    if len(signs) == len(_KEYPAD):
        numberings.append(_KEYPAD)
    for numbering in numberings:
        own = {index for index, number in enumerate(numbering) if signs[index] == str(number)}
        # Beside a `0` or a `.`, a lone `1` is more likely a side than the first cell's number.
        others = {MARKS.get(sign) for index, sign in enumerate(signs) if index not in own}
        if numbered <= own and (len(own) > 2 or others <= {"X", "O"}):
            return own
    return set()


def _refuse_blanks_beside_signs(empty_signs: set[str]) -> None:
    """Refuse a board that has both blank cells and a sign for an empty cell, such as `.`.

    Part of such a board may be a border that was mistaken for cells.
    """
    # An underscore is let through, because it often draws the floor of a blank cell.
    visible = empty_signs & (_USUAL_EMPTY_SIGNS | _RARE_EMPTY_SIGNS) - {"_"}
    if "" in empty_signs and visible:
        raise NotationError(f"Both {min(visible)!r} and a space seem to stand for an empty cell.")


def _stands_for_empty(sign: str, empty_signs: set[str]) -> bool:
    """Tell whether `sign` is an empty cell, given all the `empty_signs` that the board uses."""
    if sign in _RARE_EMPTY_SIGNS:
        return empty_signs == {sign}
    if sign == "?":  # Beside dots, it is more likely a character that was lost in copying.
        return "." not in empty_signs
    if re.fullmatch(SOLVER_LABEL, sign):  # The solver labels every empty cell, or none.
        return all(re.fullmatch(SOLVER_LABEL, other) for other in empty_signs)
    return sign in ("", _OWN_ADDRESS, *_USUAL_EMPTY_SIGNS)


def _refuse_numbers_for_sides(marks: Sequence[str]) -> None:
    """Refuse a board of numbers such as 1 and -1, and list the boards that it could be."""
    numbers = set(marks) - {"X", "O", "."}
    if numbers <= {"0"}:
        return
    if "X" in marks or "O" in marks or len(set(marks)) > len("XO."):
        stray = min(numbers - {"0"})
        raise NotationError(f"{stray!r} is not a mark, nor that cell's number: {_ADVICE}")
    # 1 is X more often than not, so that reading is listed first.
    ordered = sorted(numbers, key=lambda number: (number != "1", number))
    readings = []
    for choice in permutations("XO" if "." in marks else "XO.", len(ordered)):
        meanings = dict(zip(ordered, choice, strict=True))
        cells = "".join(meanings.get(mark, mark) for mark in marks)
        if _sides_took_turns(cells):
            sides = [f"{number} is {mark}" for number, mark in meanings.items() if mark != "."]
            readings.append(f"{_quoted(cells)} if {' and '.join(sides) or 'all are empty'}")
    doubt = "Numbers do not say which side is X, or which cells are empty"
    if not readings:
        raise NotationError(f"{doubt}: {_ADVICE}")
    raise NotationError(
        f"{doubt}. The board is {'; or '.join(readings)}. Give the one that you mean."
    )


def _sides_took_turns(cells: str) -> bool:
    """Tell whether the numbers of Xs and Os differ by at most one."""
    return abs(cells.count("X") - cells.count("O")) <= 1


def _quoted(cells: str) -> str:
    """Return the cells in the program's own spelling and in quotes, ready for a command line."""
    size = math.isqrt(len(cells))
    rows = (cells[start : start + size] for start in range(0, len(cells), size))
    return f'"{"|".join(rows)}"'
