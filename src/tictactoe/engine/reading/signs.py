"""What stands in a board's cells."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations

from tictactoe.engine.geometry import all_positions
from tictactoe.engine.reading.labels import Grid
from tictactoe.errors import NotationError

_USUAL_EMPTY_SIGNS, _RARE_EMPTY_SIGNS = tuple("._"), tuple("benwld*#?~+")
_EMPTY_WORDS = ("", "blank", "empty", "none", "null", "nil", "nan")
_MARKS = {
    **dict.fromkeys("x\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}✕✖✗✘❌❎●", "X"),
    **dict.fromkeys("o\N{CYRILLIC SMALL LETTER O}○◯⭕🅾", "O"),
    **dict.fromkeys(
        [*"-·•∙□◻⬜⬛\N{HEAVY MINUS SIGN}", *_USUAL_EMPTY_SIGNS, *_RARE_EMPTY_SIGNS, *_EMPTY_WORDS],
        ".",
    ),
}
# What `solve` writes in an empty cell, as in "Win 3" and "L<=12".
_LABEL = r"(win|lose) [0-9]+|draw|[wld](<=|≤)?[0-9]*[-+?]?"
_ADVICE = "write a board with X, O and '.', as X.O|.X.|O.."
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_NUMBER = r"-?[0-9]{1,2}"


class UnknownSignError(NotationError):
    """A cell holds something that is no mark."""


def read_signs(grid: Grid, is_compact: bool = False) -> tuple[str, str]:
    """A square grid's cells as `X`, `O` and `.`, row by row; and a note if that took a choice."""
    size, cells = len(grid), [cell for row in grid for cell in row]
    named = zip(map(_bare, cells), all_positions(size), strict=True)
    signs = ["." if sign.partition(":")[0] == at.name.lower() else sign for sign, at in named]
    for index in _numbered_cells(signs):
        signs[index] = "."
    _require_known(signs, cells)
    marks = [sign if re.fullmatch(_NUMBER, sign) else _MARKS.get(sign, ".") for sign in signs]
    if numbers := set(marks) - set("XO.0"):
        if set("XO") & set(marks) or len(set(marks)) > len("XO."):
            raise UnknownSignError(
                f"{min(numbers)!r} is not a mark, nor that cell's number: {_ADVICE}"
            )
        raise NotationError(_explain_numbers(marks, size))
    return _settle_zeros(marks, size, is_compact)


def _require_known(signs: Sequence[str], cells: Sequence[str]) -> None:
    """A second sign for empty is more likely to be a slip, or a border that was taken for cells."""
    empties = {sign for sign in map(_bare, cells) if _MARKS.get(sign) == "."}
    has_dots = not empties.isdisjoint(_USUAL_EMPTY_SIGNS)
    for sign, cell in zip(signs, cells, strict=True):
        is_known = sign in _MARKS or re.fullmatch(f"{_NUMBER}|{_LABEL}", sign)
        if not is_known or (has_dots and sign in _RARE_EMPTY_SIGNS):
            raise UnknownSignError(f"{cell[:20]!r} is not a mark: {_ADVICE}")
    if "" in empties and (others := empties - {"", "?"}):
        raise UnknownSignError(f"Both {min(others)!r} and a space seem to stand for an empty cell.")


def _bare(cell: str) -> str:
    """A sign without what marks it out, as in `(X)`, `*O*`, `[ ]`, `Cell.X` or `1.0`."""
    sign = re.sub(r"\A(cell|player|mark)\.|(?<=[0-9])\.0*\Z", "", cell.lower())
    return sign.strip("()[]<>*_ ") if len(sign) > 1 else sign


def _numbered_cells(signs: Sequence[str]) -> set[int]:
    """The cells that show their own number, as many programs print empty ones."""
    numbered = {index for index, sign in enumerate(signs) if sign.isdigit() and sign != "0"}
    schemes: list[Sequence[int]] = [range(1, len(signs) + 1), range(len(signs))]
    if len(signs) == len(_KEYPAD):
        schemes.append(_KEYPAD)
    for scheme in schemes if numbered else ():
        own = {index for index, number in enumerate(scheme) if signs[index] == str(number)}
        # Beside a `0` or a `.`, a `1` is more likely to be a side than the first cell's number.
        rest = {_MARKS.get(sign) for index, sign in enumerate(signs) if index not in own}
        if numbered <= own and (len(own) > 2 or rest <= {"X", "O"}):
            return own
    return set()


def _settle_zeros(marks: Sequence[str], size: int, is_compact: bool) -> tuple[str, str]:
    """`0` is O wherever something else is empty. So it is in the compact spelling, if it can be."""
    text = "".join(marks)
    as_o = text.replace("0", "O")
    if "0" not in text or "." in text:
        return as_o, ""
    if _takes_turns(as_o) and (is_compact or "O" not in text):
        return as_o, "Read 0 as O. For an empty cell, write '.'" if "O" in text else ""
    empty, full = (_spell(marks, {"0": mark}, size) for mark in ".O")
    raise NotationError(
        f"Is 0 an empty cell, or O? As empty, the board is {empty}, and as O it is {full}. "
        "Give the one that you mean."
    )


def _explain_numbers(marks: Sequence[str], size: int) -> str:
    numbers = sorted(set(marks) - {"."}, key=lambda number: (number != "1", number))
    readings = []
    for order in permutations("XO" if "." in marks else "XO.", len(numbers)):
        meanings = dict(zip(numbers, order, strict=True))
        if _takes_turns(board := _spell(marks, meanings, size)):
            sides = [f"{number} is {mark}" for number, mark in meanings.items() if mark != "."]
            readings.append(f"{board} if {' and '.join(sides) or 'all are empty'}")
    doubt = "Numbers do not say which side is X, or which cells are empty"
    if not readings:
        return f"{doubt}: {_ADVICE}"
    return f"{doubt}. The board is {'; or '.join(readings)}. Give the one that you mean."


def _takes_turns(board: str) -> bool:
    return abs(board.count("X") - board.count("O")) <= 1


def _spell(marks: Sequence[str], meanings: Mapping[str, str], size: int) -> str:
    text = "".join(meanings.get(mark, mark) for mark in marks)
    return '"' + "|".join(text[start : start + size] for start in range(0, len(text), size)) + '"'
