"""Reads the text of a board.

The text is cut into rows and cells by every layout that is known, and a cut counts only if it gives
a square in which every cell is understood. If two cuts give different boards, the text is refused.
So no layout has to be told from another by a guess.
"""

import math
import re
from collections.abc import Sequence, Sized
from functools import partial

from tictactoe.engine.claims import SIZES, Claims, RulesMaker, content, without_captions
from tictactoe.engine.geometry import all_positions, completed_lines
from tictactoe.engine.layouts import Grid, cuts, folded
from tictactoe.engine.player import Player
from tictactoe.engine.rules import Rules
from tictactoe.errors import NotationError

_ADVICE = "Write a board row by row with X, O and '.', as in X.O|.X.|O.."
_TO_OWN_SPELLING = str.maketrans("xo-_/", "XO..|")
_UCI_CLASS = r'[,;\s] *"?(POSITIVE|NEGATIVE|TRUE|FALSE)"?\s*\Z'
_SOLVER_LABEL = r"(WIN |LOSE |[WL](<=)?)[0-9]+|DRAW|D[-+]?|\?|~[0-9]*|#[1-3]?"
_MARKS = ("X", "O", "0")
_OWN_NUMBER = "own number"  # Replaces the sign of a cell that shows its number.
# A board uses one kind of sign for its empty cells. With two, one might be a border or a piece.
_KINDS_OF_EMPTY = {"": "blank", "B": "letter", _OWN_NUMBER: "number"} | dict.fromkeys(".-_·", "dot")
_HEADER_ROW = r"(?!.*\b[XO]\b)(?=.*[AC-NP-WYZ])[-\w\" ]*([,;\t][-\w\" ]*)+"
# A word at the start, as in `array(`, or a character that no layout has.
_STRAY = r"(?a)\A\s*[AC-NP-WYZ]{2}\w*|[^-\w\s|/,;:.·+=*()\[\]'\"\u2500-\u257f]"
_KEYPAD = (7, 8, 9, 4, 5, 6, 1, 2, 3)


def read_board(text: str, make_rules: RulesMaker) -> tuple[str, Rules, Claims]:
    """Return a board's cells, its rules and its claims, or raise a `GameError` that says why not.

    >>> cells, rules, _ = read_board('{"board": "X,,O;,,;,,", "to_move": "O"}', Rules)
    >>> cells, rules.first.value
    ('X.O......', 'O')
    """
    claims = Claims()
    cells = read_cells(text, claims)
    size, x_lead = math.isqrt(len(cells)), cells.count("X") - cells.count("O")
    if "size" in claims.stated:
        claims.add("size", size)
    side = claims.stated.get("to_move")
    if (side, x_lead) in ((Player.X, 1), (Player.O, -1)):
        raise NotationError(f"It cannot be {side}'s turn: {side} has more marks.")
    make_rules, marks = partial(make_rules, size=size), len(cells) - cells.count(".")
    rules = claims.rules(make_rules, marks)
    if claims.results:
        lines = completed_lines(cells, size, rules.k)
        owner = Player(cells[lines[0].start]) if lines else Player.NONE
        # A result stands in place of the side to move, so only the marks show that O started.
        if x_lead == -1 or (x_lead == 0 and owner is Player.X):
            claims.add("first", Player.O)
            rules = claims.rules(make_rules, marks)
        claims.require_outcome(rules.first, *_possible_outcomes(cells, owner, rules))
    return cells, rules, claims


def read_cells(text: str, claims: Claims) -> str:
    """Return X, O or `.` for each cell of a board, and add what else the text says to `claims`."""
    # The program's own spelling needs no pattern, and so is read without compiling any.
    rows = text.translate(_TO_OWN_SPELLING).split("|")
    cells = "".join(rows)
    if set(cells) <= set("XO.") and _is_square(rows if len(rows) > 1 else folded(list(cells))):
        return cells

    text = without_captions(content(text, "board", claims), claims).upper()
    if uci_class := re.search(_UCI_CLASS, text):
        claims.add("result", uci_class[1])
        text = text[: uci_class.start()]
    cells = _only_reading(text)
    if "," in text and "\n" not in text and not re.search(r"[XOB.\[]", text):  # It may be a header.
        claims.notes.append("Read a row with no marks as the empty board.")
    return _zeros_as_marks(cells, claims)


def _possible_outcomes(cells: str, line_owner: Player, rules: Rules) -> list[str]:
    """Return the outcomes that a board may be said to have. Only a game can tell an early draw."""
    if line_owner is not Player.NONE:
        winner = line_owner.opponent if rules.misere else line_owner
        return [f"{winner.lower()}_wins"]
    if "." not in cells:
        return ["draw"]
    return ["in_progress", "abandoned", *(["draw"] if rules.early_draw else [])]


def _only_reading(text: str) -> str:
    """Return the one board that the cuts of `text` give, with any zeros still in it."""
    all_cuts = list(cuts(text))
    readings, errors = set[str](), list[str]()
    for grid, has_header in all_cuts:
        if _is_square(grid):
            try:
                readings.add(_read_signs(grid, has_header, is_drawn="\n" in text))
            except NotationError as error:
                errors.append(str(error))
    if len(readings) == 1:
        return readings.pop()
    if readings:
        cause = f"That could be {' or '.join(map(_spelt, sorted(readings)))}."
    elif re.fullmatch(_HEADER_ROW, text):
        cause = f"{text[:20]!r} is a header row, or other words, and not a board."
    else:
        cause = errors[0] if errors else _why_no_square(text, [grid for grid, _ in all_cuts])
    raise NotationError(f"{cause} {_ADVICE}")


def _read_signs(grid: Grid, has_header: bool, is_drawn: bool) -> str:
    """Return X, O, 0 or `.` for each cell of a square. Refuse a cell that is not understood."""
    cells = [cell.strip() for row in grid for cell in row]
    # A sign may stand in brackets, in quotes, or on a floor of underscores.
    signs = [cell.strip('()[]<>*_" ') if len(cell) > 1 else cell for cell in cells]
    for index in _numbered_cells(signs):
        signs[index] = _OWN_NUMBER
    for sign, position in zip(signs, all_positions(len(grid)), strict=True):
        if sign in _MARKS or sign in _KINDS_OF_EMPTY:
            continue
        # This program may write a cell's name or a label in it, with blank cells beside it.
        is_name = is_drawn and re.sub(":[1-9]$", "", sign) == position.name
        if not is_name and not (has_header and re.fullmatch(_SOLVER_LABEL, sign)):
            doubt = " Numbers do not say which side is X." if sign.strip("-").isdigit() else ""
            raise NotationError(f"{sign[:20]!r} is not a mark.{doubt}")
    kinds = {_KINDS_OF_EMPTY[sign] for sign in signs if sign in _KINDS_OF_EMPTY}
    if len(kinds) > 1:
        raise NotationError(f"A {' and a '.join(sorted(kinds))} cannot both be an empty cell.")
    return "".join(sign if sign in _MARKS else "." for sign in signs)


def _numbered_cells(signs: list[str]) -> set[int]:
    """Return the indexes of the cells that show their own number: from 1, from 0 or by keypad."""
    numbers = {index for index, sign in enumerate(signs) if sign.isdigit() and sign != "0"}
    keypad = [_KEYPAD] if len(signs) == len(_KEYPAD) else []
    for numbering in (range(1, len(signs) + 1), range(len(signs)), *keypad):
        own = {index for index, number in enumerate(numbering) if signs[index] == str(number)}
        others = {sign for index, sign in enumerate(signs) if index not in own}
        # Beside zeros and no X, as in `120|000|000`, the numbers are the sides.
        if numbers and numbers <= own and ("X" in others or "0" not in others):
            return own
    return set()


def _zeros_as_marks(cells: str, claims: Claims) -> str:
    """Read each zero as O. Refuse the board if a zero could be an empty cell."""
    as_o, as_empty = cells.replace("0", "O"), cells.replace("0", ".")
    if "0" in cells and "." not in cells:
        if _took_turns(as_empty) or not _took_turns(as_o):
            raise NotationError(
                f"Is 0 an empty cell, or O? As empty, the board is {_spelt(as_empty)}, "
                f"and as O it is {_spelt(as_o)}. Give the one that you mean."
            )
        if "O" in cells:
            claims.notes.append("Read 0 as O. For an empty cell, write '.'")
    return as_o


def _why_no_square(text: str, grids: list[Grid]) -> str:
    """Say why none of the `grids` that `text` was cut into is square."""
    if stray := re.search(_STRAY, text):
        return f"{stray[0].strip()[:20]!r} is not a mark."
    grid = max(grids, key=_full_rows, default=[])  # The nearest to a square shows the wrong row.
    for number, row in enumerate(grid, start=1):
        if len(grid) in SIZES and len(row) != len(grid):
            shape = f"{len(grid)} rows and {len(row)} cell(s) in row {number}"
            return f"A board is square, but this has {shape}."
    return "A board is square, from 3x3 to 9x9, and this is not."


def _full_rows(grid: Sequence[Sized]) -> int:
    return sum(len(row) == len(grid) for row in grid)


def _is_square(grid: Sequence[Sized]) -> bool:
    return len(grid) in SIZES and _full_rows(grid) == len(grid)


def _took_turns(cells: str) -> bool:
    return abs(cells.count("X") - cells.count("O")) <= 1


def _spelt(cells: str) -> str:
    """Return the cells in the program's own spelling and in quotes, ready for a command line."""
    return '"' + "|".join(map("".join, folded(list(cells)))) + '"'
