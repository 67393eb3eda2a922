"""The table of forms in which a bot can be shown a position, and in which it can answer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from tictactoe.engine import GameState, Player, Position
from tictactoe.errors import GameError


class Shape(StrEnum):
    """What a bot's first parameter is given."""

    STATE = "GameState"
    ROWS = "rows"
    FLAT = "flat"
    TEXT = "text"
    FLAT_FROM_1 = "flat from 1"


# What stands for the side that started, for the other side, and for an empty cell. The mark
# `(1, str)` means that an empty cell holds its own number, counted from 1, as a string.
Marks = tuple[object, ...]

BOARD_SHAPES = (Shape.ROWS, Shape.FLAT, Shape.TEXT)
# A parameter such as `maximizing` tells a bot its side by being true or false.
TRUTH_VALUES = ((True, False), (False, True))
ANSWERS = ("row-col", "col-row", "index", "number")
_EMPTY_CELLS = (None, " ", "", "-", ".", "_", 0, *product((1, 0), (int, str)))
MARKS: list[Marks] = [
    *(("X", "O", empty) for empty in _EMPTY_CELLS[:2]),
    *((1, -1, 0), (1, 2, 0), (-1, 1, 0)),
    *(("X", "O", empty) for empty in _EMPTY_CELLS[2:]),
    *(("x", "o", empty) for empty in _EMPTY_CELLS),
]


class Reading(NamedTuple):
    """How to read an answer. A `Position` or a name such as "B2" reads the same in every way.

    Attributes:
        numbers: One of `ANSWERS`. Unless it says otherwise, a pair is a row and a column, and one
            number is an index from 0.
        score_at: Where a score stands beside the cell: first (0), last (-1) or nowhere.
    """

    numbers: str = "row-col"
    score_at: int | None = None

    def cell(self, answer: object, size: int) -> Position | None:
        """Return the cell that an answer stands for, which may be off the board, or else None.

        >>> Reading().cell([1, 2], 3) == Reading("number", score_at=0).cell([0.5, 6], 3)
        True
        """
        with suppress(GameError):
            match self._without_score(answer):
                case str(name):
                    return Position.parse(name)
                case [int(first), int(second)]:
                    is_swapped = self.numbers == "col-row"
                    return Position(second, first) if is_swapped else Position(first, second)
                case int(number):
                    return Position.from_index(number - (self.numbers == "number"), size)
        return None

    def describe(self, answer: object) -> str:
        """Say how answers like this one are read, as in `index` or `score and row-col`."""
        cell = self._without_score(answer)
        kind = "name" if isinstance(cell, str) else self.numbers
        kind = "index" if isinstance(cell, int) and kind != "number" else kind
        return {None: kind, 0: f"score and {kind}", -1: f"{kind} and score"}[self.score_at]

    def _without_score(self, answer: object) -> object:
        if self.score_at is None:
            return answer
        if not isinstance(answer, list) or len(answer) < 2:
            return None
        rest = answer[1:] if self.score_at == 0 else answer[:-1]
        return rest[0] if len(rest) == 1 else rest


class Form(NamedTuple):
    """One way to call a bot. After the board it gets no mark, the mover's, or both sides'.

    If there are `sides`, they are passed there in place of the starter's mark and the other's.
    """

    shape: Shape = Shape.STATE
    marks: Marks = ("X", "O", ".")
    marks_passed: int = 0
    sides: Marks = ()

    @property
    def empty(self) -> object:
        return self.marks[2]

    def swapped(self) -> "Form":
        """Return this form with the two sides' marks exchanged."""
        return self._replace(marks=(self.marks[1], self.marks[0], self.empty))

    def arguments(self, state: GameState) -> list[object]:
        """Return what to call the bot with. The board is new, so the bot is free to change it.

        The side that started always has the first mark, so that a board says whose turn it is.

        >>> from tictactoe import parse_moves
        >>> Form(Shape.FLAT, (1, -1, 0), marks_passed=1).arguments(parse_moves("B1 A2"))
        [[0, 1, 0, -1, 0, 0, 0, 0, 0], 1]
        """
        sides = [state.next_player, state.next_player.opponent][: self.marks_passed]
        if self.shape == Shape.STATE:
            return [state, *sides]
        first, size = state.rules.first, state.board.size
        marks = dict(zip((first, first.opponent, Player.NONE), self.marks, strict=True))
        cells = [_written(marks[mark], index) for index, mark in enumerate(state.board.cells)]
        board: object = cells
        if self.shape == Shape.ROWS:
            board = [cells[start : start + size] for start in range(0, len(cells), size)]
        elif self.shape == Shape.FLAT_FROM_1:
            board = [_written(self.empty, -1), *cells]
        elif self.shape == Shape.TEXT:
            board = "".join(map(str, cells))
        return [board, *((self.sides or self.marks)[side is not first] for side in sides)]

    def __str__(self) -> str:
        marks = ",".join(repr(mark) if mark in ("", " ") else str(mark) for mark in self.marks)
        if (number := _written(self.empty, 0)) is not self.empty:
            marks = f"{self.marks[0]},{self.marks[1]},{number!r}.."
        passed = [[], ["its mark"], ["both marks"]][self.marks_passed]
        passed = [f"{self.sides[0]} as {self.marks[0]}"] if self.sides else passed
        return ", ".join([self.shape, *([] if self.shape == Shape.STATE else [marks]), *passed])


class FixedForm(NamedTuple):
    """The parts of a form that `--bot-board`, `--bot-marks` and `--bot-answer` fix, if any."""

    shape: Shape | None = None
    marks: Marks | None = None
    answer: str | None = None

    def forms(self, size: int, marks_passed: int, wants_board: bool) -> Iterator[Form]:
        """Yield the forms that are left to try, likeliest first."""
        boards = list(Shape)[1:]
        shapes = [*boards, Shape.STATE] if wants_board else list(Shape)
        for shape in [self.shape] if self.shape else boards if self.marks else shapes:
            table = [("X", "O", "."), *MARKS] if shape is Shape.TEXT else MARKS
            if shape is Shape.STATE:
                yield Form(marks_passed=marks_passed)
                continue
            for marks in [self.marks] if self.marks else dict.fromkeys(table):
                if shape is not Shape.TEXT or _are_characters(marks, size):
                    yield Form(shape, marks, marks_passed)

    def readings(self) -> list[Reading]:
        """Return the readings that are left to try, likeliest first."""
        numbers = [self.answer] if self.answer else ["row-col", "number", "col-row"]
        return [Reading(each, score_at) for score_at, each in product((None, 0, -1), numbers)]


UNFIXED = FixedForm()


def fixed_form(board: str | None, marks: Sequence[object] | None, answer: str | None) -> FixedForm:
    """Return what a user has asked for. Raise `GameError` if no bot could read it."""
    if board is not None and board not in BOARD_SHAPES:
        raise GameError(f"A bot's board is rows, flat or text, not {board!r}.")
    if answer is not None and answer not in ANSWERS:
        raise GameError(f"A bot's answer is one of {', '.join(ANSWERS)}, not {answer!r}.")
    if marks is not None:
        if not isinstance(marks, Sequence) or len(marks) != 3:
            raise GameError(
                f"A bot's marks are three: X's, O's and an empty cell's, not {marks!r}."
            )
        marks = tuple(marks)
        written: Sequence[object] = [str(mark) for mark in marks] if board == Shape.TEXT else marks
        if any(written.count(mark) > 1 for mark in written):
            raise GameError(f"A bot's three marks must differ, not {marks!r}.")
        if board == Shape.TEXT and not _are_characters(marks, size=3):
            raise GameError(f"In a board of text each mark is one character, not {marks!r}.")
    return FixedForm(None if board is None else Shape(board), marks, answer)


def _written(mark: object, index: int) -> object:
    match mark:
        case (int(first), type() as kind):
            return kind(first + index)
    return mark


def _are_characters(marks: Marks, size: int) -> bool:
    return all(len(str(_written(mark, size**2 - 1))) == 1 for mark in marks)
