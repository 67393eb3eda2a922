"""What stands in a board's cells."""

import re
from collections.abc import Mapping, Sequence

from tictactoe.engine.errors import NotationError
from tictactoe.engine.geometry import all_positions
from tictactoe.engine.reading.layouts import Grid

_USUAL_EMPTY_SIGNS, _RARE_EMPTY_SIGNS = tuple("._"), tuple("benwld*#?~+")
_EMPTY_WORDS = ("", "blank", "empty", "none", "null", "nil", "nan")
_MARKS = {
    **dict.fromkeys("x\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}✕✖✗✘❌", "X"),
    **dict.fromkeys("o\N{CYRILLIC SMALL LETTER O}○◯⭕", "O"),
    **dict.fromkeys([*"-·•∙□⬜⬛", *_USUAL_EMPTY_SIGNS, *_RARE_EMPTY_SIGNS, *_EMPTY_WORDS], "."),
}
# What `solve` writes in an empty cell, as in "Win 3" and "L<=12".
_LABEL = r"(win|lose) [0-9]+|draw|[wld](<=|≤)?[0-9]*[-+?]?"
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)
_NUMBER = r"-?[0-9]{1,2}"


class UnknownSignError(NotationError):
    """A cell holds something that is no mark."""


def read_signs(grid: Grid) -> tuple[str, str]:
    """A square grid's cells as `X`, `O` and `.`, row by row; and a note if that took a choice."""
    size, cells = len(grid), [cell for row in grid for cell in row]
    named = zip(map(_bare, cells), all_positions(size), strict=True)
    signs = ["." if sign.partition(":")[0] == at.name.lower() else sign for sign, at in named]
    for index in _numbered_cells(signs):
        signs[index] = "."
    has_dots = any(cell in _USUAL_EMPTY_SIGNS for cell in cells)
    for sign, cell in zip(signs, cells, strict=True):
        is_known = sign in _MARKS or re.fullmatch(f"{_NUMBER}|{_LABEL}", sign)
        # Beside `.`, a `?` or an `e` is more likely to be a slip than a second sign for empty.
        if not is_known or (has_dots and sign in _RARE_EMPTY_SIGNS):
            raise UnknownSignError(
                f"{cell[:20]!r} is not a mark: write a board with X, O and '.', as X.O|.X.|O.."
            )
    marks = [sign if re.fullmatch(_NUMBER, sign) else _MARKS.get(sign, ".") for sign in signs]
    if numbers := set(marks) - set("XO.0"):
        raise NotationError(_explain_numbers(marks, numbers, size))
    return _settle_zeros(marks, size)


def _bare(cell: str) -> str:
    """A sign without what marks it out, as in `(X)`, `*O*`, `[ ]` or `Cell.X`."""
    sign = re.sub(r"\A(cell|player|mark)\.|\.0*\Z(?<=..)", "", cell.lower())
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


def _settle_zeros(marks: Sequence[str], size: int) -> tuple[str, str]:
    """`0` is O, unless nothing else stands for an empty cell and no game has so many O's."""
    text = "".join(marks)
    as_o = text.replace("0", "O")
    if "0" not in text or "." in text:
        return as_o, ""
    if abs(as_o.count("X") - as_o.count("O")) <= 1:
        return as_o, "Read 0 as O. For an empty cell, write '.'" if "O" in text else ""
    empty, full = (_spell(marks, {"0": mark}, size) for mark in ".O")
    raise NotationError(
        f"Is 0 an empty cell, or O? As empty, the board is {empty}, and as O it is {full}. "
        "Give the one that you mean."
    )


def _explain_numbers(marks: Sequence[str], numbers: set[str], size: int) -> str:
    advice = "Write a board with X, O and '.', as X.O|.X.|O.."
    if len(numbers) > 2 or {"X", "O"} & set(marks):
        return f"{min(numbers)!r} is not a mark, nor that cell's number. {advice}"
    one, *other = sorted(numbers, key=lambda number: (number != "1", number))
    as_x, as_o = (
        _spell(marks, {"0": ".", one: first, **dict.fromkeys(other, second)}, size)
        for first, second in ("XO", "OX")
    )
    sides = " and ".join([one, *other])
    empty = "With 0 as empty, the" if "0" in marks else "The"
    return (
        f"Numbers such as {sides} do not say which side is X. {empty} board is {as_x} if {one} "
        f"is X, and {as_o} if {one} is O. Give the one that you mean."
    )


def _spell(marks: Sequence[str], meanings: Mapping[str, str], size: int) -> str:
    text = "".join(meanings.get(mark, mark) for mark in marks)
    return '"' + "|".join(text[start : start + size] for start in range(0, len(text), size)) + '"'
