"""Turning digits, letters, arrows and clicks into legal moves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Any, NamedTuple

from tictactoe.engine import GameError, Position, make_move
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.position import COLUMN_LETTERS
from tictactoe.engine.rules import MAX_SIZE
from tictactoe.rendering import Overlay
from tictactoe.session.keybindings import Command
from tictactoe.session.messages import Placed, Step
from tictactoe.session.screen import AnyScreen, InputMode, Screen
from tictactoe.terminal.events import Key

# A larger board shows the cursor from the start.
_LARGEST_KEYPAD_SIZE = 5
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
# Without NumLock, a numpad's corners and centre send these keys. Its edges send the arrows.
_NUMPAD_WITHOUT_NUMLOCK = ("home", "end", "page", "begin")
# H is both the hint key and a column of the largest boards. If no row follows, it asks for a hint.
_HINT_KEY, _SECONDS_FOR_A_ROW = "h", 1.0
_COLUMN_KEYS = COLUMN_LETTERS[:MAX_SIZE].lower()
PICKER_KEYS = (*"0123456789", *_COLUMN_KEYS.replace(_HINT_KEY, ""), *_ARROWS, "enter", " ")


class Pick(NamedTuple):
    """The result of one input to a `CellPicker`.

    Attributes:
        picker: The picker for the next input.
        move: The legal move that was chosen, if one was.
        notice: What to tell the user if no move was chosen.
    """

    picker: CellPicker
    move: Position | None = None
    notice: str = ""


@dataclass(frozen=True)
class CellPicker:
    """The state of choosing a cell. Digits, names, arrows and clicks work in either input mode.

    Attributes:
        cursor: Where the user has moved the cursor, if anywhere.
        typed: The column letter that the latest input typed.
        column: The column letter that the previous input typed, which waits for a row digit.
        hint_due_in: Seconds until a typed H is taken as asking for a hint.
    """

    cursor: Position | None = None
    typed: str = ""
    column: str = ""
    hint_due_in: float | None = None

    def handle(self, event: Key | Placed, screen: Screen, refusal: str) -> Pick | None:
        """Handle an input, or return None if it has nothing to do with choosing a cell.

        `refusal` is the notice to give if a cell is chosen while the screen takes no moves.
        """
        if isinstance(event, Placed):
            return self._jump_to(event.position, screen, refusal)
        if screen.settings.line_mode:
            return None
        if event.name in (*_ARROWS, "enter", " "):
            return self._cursor_key(event.name, screen, refusal)
        if event.name in _NUMPAD_WITHOUT_NUMLOCK and screen.takes_moves:
            return Pick(self, notice="To type digits on the numpad, turn NumLock on.")
        return self._typed_key(event.name, screen, refusal)

    def before_input(self) -> CellPicker:
        """Return the picker ready for the next input. A column letter lasts for one input."""
        return CellPicker(self.cursor, column=self.typed)

    def after(self, seconds: float) -> CellPicker:
        """Return the picker as it is `seconds` later."""
        if self.hint_due_in is None or self.hint_comes_within(seconds):
            return replace(self, hint_due_in=None)
        return replace(self, hint_due_in=self.hint_due_in - seconds)

    def hint_comes_within(self, seconds: float) -> bool:
        """Tell whether a typed H will stop waiting for its row within `seconds`."""
        return self.hint_due_in is not None and self.hint_due_in <= seconds

    def apply_to(self, overlay: Overlay, screen: Screen) -> Overlay:
        """Return `overlay` with the cursor and the keypad's digits added."""
        if screen.settings.line_mode or screen.state.is_over:
            return overlay
        has_digits = screen.state.board.size == 3 and input_mode(screen) is InputMode.KEYPAD
        return replace(overlay, cursor=self._shown_cursor(screen), keypad_digits=has_digits)

    def _cursor_key(self, key: str, screen: Screen, refusal: str) -> Pick:
        at, last = self._shown_cursor(screen), screen.state.board.size - 1
        if key not in _ARROWS:
            advice = f"Type {_cell_keys(screen)} to place, or move the cursor with the arrows."
            if at is None:
                return Pick(self, notice=advice if screen.takes_moves else refusal)
            return self._try(at, screen, refusal)
        if at is None:
            return Pick(CellPicker(_centre(screen)))
        down, across = _ARROWS[key]
        row, col = (max(0, min(place, last)) for place in (at.row + down, at.col + across))
        return Pick(CellPicker(Position(row, col)))

    def _typed_key(self, key: str, screen: Screen, refusal: str) -> Pick | None:
        size = screen.state.board.size
        if len(key) == 1 and key in _COLUMN_KEYS[:size] and not key == self.column == _HINT_KEY:
            notice = f"Column {key.upper()}: now the row, 1 to {size}."
            if key != _HINT_KEY:
                return Pick(replace(self, typed=key), notice=notice)
            waiting = replace(self, typed=key, hint_due_in=_SECONDS_FOR_A_ROW)
            return Pick(waiting, notice=f"{notice} Or wait for a hint.")
        if len(key) == 1 and key in ascii_lowercase and not screen.commands.for_key(key):
            # The letter is kept, or the 4 of a mistyped D4 would be played as a keypad digit.
            notice = f"{key!r} does nothing here. Press ? for the keys."
            return Pick(replace(self, typed=key), notice=notice)
        if _is_digit(key) and size > 3 and not self.column:
            return Pick(self, notice=f"Type the column first, then the row: as in b{key}.")
        if _is_digit(key):
            try:
                return self._jump_to(parse_cell(self.column + key, size), screen, refusal)
            except GameError as error:
                return Pick(self, notice=str(error))
        # After a column letter, Backspace takes back the letter and not a move.
        return Pick(self) if key == "escape" or (key == "backspace" and self.column) else None

    def _jump_to(self, position: Position, screen: Screen, refusal: str) -> Pick:
        """Choose a cell that was typed or clicked. The cursor follows only in arrow mode."""
        cursor = position if input_mode(screen) is InputMode.ARROW else None
        return CellPicker(cursor)._try(position, screen, refusal)

    def _try(self, position: Position, screen: Screen, refusal: str) -> Pick:
        if not screen.takes_moves:
            return Pick(self, notice=refusal)
        try:
            make_move(screen.state, position)
        except GameError as error:
            return Pick(self, notice=str(error))
        return Pick(self, position)

    def _shown_cursor(self, screen: Screen) -> Position | None:
        # A screen may change to a smaller board, which lacks the cell that the cursor was on.
        if self.cursor and max(self.cursor.row, self.cursor.col) < screen.state.board.size:
            return self.cursor
        return _centre(screen) if input_mode(screen) is InputMode.ARROW else None


def input_mode(screen: Screen) -> InputMode:
    """Return the chosen input mode, or arrow mode if the board is too large for the keypad."""
    fits = screen.state.board.size <= _LARGEST_KEYPAD_SIZE
    return screen.settings.input_mode if fits else InputMode.ARROW


def placing_keys(screen: Screen) -> tuple[str, str]:
    """Return the key bar's entry for making a move."""
    if screen.state.board.size > _LARGEST_KEYPAD_SIZE:
        return f"{_cell_keys(screen)} or ←↑↓→ Enter", "place"
    return "←↑↓→ Enter" if input_mode(screen) is InputMode.ARROW else _cell_keys(screen), "place"


def placing_help(screen: Screen) -> list[tuple[str, str]]:
    """Return the rows of the help that explain how to choose a cell."""
    size = screen.state.board.size
    if screen.settings.line_mode:
        digits = "; so do the numpad digits 1 to 9" if size == 3 else ""
        return [("B2, or 2 2", f"Mark a cell{digits}")]
    typing = "as on a numpad; or type its name, as in b2" if size == 3 else "by column, then row"
    return [
        (_cell_keys(screen), f"Mark a cell, {typing}"),
        ("←↑↓→ Enter", "Move the cursor, then mark its cell; or click on one"),
    ]


def _switch_input_mode(screen: AnyScreen) -> Step[AnyScreen]:
    if screen.state.board.size > _LARGEST_KEYPAD_SIZE:
        return screen.say(f"On this board the cursor always shows. {_cell_keys(screen)} works too.")
    mode = InputMode.ARROW if input_mode(screen) is InputMode.KEYPAD else InputMode.KEYPAD
    screen = replace(screen, settings=replace(screen.settings, input_mode=mode))
    return screen.say(f"{mode.capitalize()} mode: {placing_keys(screen)[0]} to place.")


INPUT_MODE = Command[Any](
    "mode",
    ("tab",),
    "Show the keypad or the cursor; both always work",
    _switch_input_mode,
    full_screen_only=True,
)


def _cell_keys(screen: Screen) -> str:
    last = screen.state.board.size - 1
    return "1-9" if last == 2 else f"a1-{Position(last, last).name.lower()}"


def _centre(screen: Screen) -> Position:
    middle = screen.state.board.size // 2
    return Position(middle, middle)


def _is_digit(key: str) -> bool:
    return key.isascii() and key.isdigit()  # "²" is a digit to `isdigit`, but not to `int`.
