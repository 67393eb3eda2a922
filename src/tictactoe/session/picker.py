"""Turning digits, letters, arrows and clicks into legal moves."""

from collections.abc import Callable
from dataclasses import replace
from string import ascii_lowercase

from tictactoe.engine import Position, make_move
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.position import COLUMN_LETTERS
from tictactoe.engine.rules import MAX_SIZE
from tictactoe.rendering import Overlay
from tictactoe.session.events import Placed
from tictactoe.session.keybindings import Command
from tictactoe.session.screen import Screen
from tictactoe.session.view import InputMode
from tictactoe.terminal.events import Key

# A larger board shows the cursor from the start.
_LARGEST_KEYPAD_SIZE = 5
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
# Without NumLock, a numpad's corners and centre send these keys. Its edges send the arrows.
_NUMPAD_WITHOUT_NUMLOCK = ("home", "end", "page", "begin")
# H is both the hint key and a column of the largest boards. There a hint takes two presses.
_HINT_KEY = "h"
_COLUMN_KEYS = COLUMN_LETTERS[:MAX_SIZE].lower()
CELL_KEYS = (*"0123456789", *_COLUMN_KEYS)
PICKER_KEYS = (*(key for key in CELL_KEYS if key != _HINT_KEY), *_ARROWS, "enter", " ")


class CellPicker:
    """Chooses a cell on a screen. Digits, names, arrows and clicks work in either input mode.

    Args:
        place: Is called with each legal move that is chosen.
        why_no_move: Returns the notice for a cell that is chosen while the screen takes no moves.
    """

    def __init__(
        self, screen: Screen, place: Callable[[Position], None], why_no_move: Callable[[], str]
    ) -> None:
        self._screen = screen
        self._place = place
        self._why_no_move = why_no_move
        self._cursor: Position | None = None
        # The letter that this input typed, and the one before it, which waits for a row digit.
        self._typed = self._column = ""

    def before_input(self) -> None:
        """Get ready for the next input. A column letter lasts for one input."""
        self._column, self._typed = self._typed, ""

    def handle(self, event: Key | Placed) -> bool:
        """Act on an input, and tell whether it had to do with choosing a cell."""
        screen = self._screen
        if isinstance(event, Placed):
            self._jump_to(event.position)
        elif screen.settings.line_mode:
            return False
        elif event.name in _ARROWS:
            self._move_cursor(*_ARROWS[event.name])
        elif event.name in ("enter", " "):
            self._choose(self._shown_cursor)
        elif event.name in _NUMPAD_WITHOUT_NUMLOCK and screen.takes_moves:
            screen.say("To type digits on the numpad, turn NumLock on.")
        else:
            return self.type(event.name)
        return True

    def apply_to(self, overlay: Overlay) -> Overlay:
        """Return `overlay` with the cursor and the keypad's digits added."""
        if self._screen.settings.line_mode or self._screen.state.is_over:
            return overlay
        has_digits = self._size == 3 and not self._is_arrow_mode
        return replace(overlay, cursor=self._shown_cursor, keypad_digits=has_digits)

    @property
    def keys(self) -> tuple[str, str]:
        """Return the key bar's entry for making a move."""
        if self._size > _LARGEST_KEYPAD_SIZE:
            return f"{self._cell_keys} or ←↑↓→ Enter", "place"
        return "←↑↓→ Enter" if self._is_arrow_mode else self._cell_keys, "place"

    @property
    def cell_names(self) -> str:
        """Return the range of the cells' names, such as "a1-c3"."""
        return f"a1-{Position(self._size - 1, self._size - 1).name.lower()}"

    @property
    def hint_keys(self) -> tuple[str, str]:
        """Return the key bar's entry for a hint."""
        return _HINT_KEY * (2 if _HINT_KEY in _COLUMN_KEYS[: self._size] else 1), "hint"

    def help_rows(self) -> list[tuple[str, str]]:
        """Return the rows of the help that explain how to choose a cell."""
        size = self._size
        if self._screen.settings.line_mode:
            digits = "; so do the numpad digits 1 to 9" if size == 3 else ""
            return [("B2, or 2 2", f"Mark a cell{digits}")]
        how = "as on a numpad; or type its name, as in b2" if size == 3 else "by column, then row"
        return [
            (self._cell_keys, f"Mark a cell, {how}"),
            ("←↑↓→ Enter", "Move the cursor, then mark its cell; or click on one"),
        ]

    @property
    def mode_command(self) -> Command:
        """Return the command that switches the input mode."""
        summary = "Show the keypad or the cursor; both always work"
        return Command("mode", ("tab",), summary, self._switch_mode, full_screen_only=True)

    def _switch_mode(self) -> None:
        screen = self._screen
        if self._size > _LARGEST_KEYPAD_SIZE:
            screen.say(f"On this board the cursor always shows. {self._cell_keys} works too.")
            return
        screen.settings.input_mode = InputMode.KEYPAD if self._is_arrow_mode else InputMode.ARROW
        screen.say(f"{screen.settings.input_mode.capitalize()} mode: {self.keys[0]} to place.")

    def _move_cursor(self, down: int, across: int) -> None:
        if at := self._shown_cursor:
            places = at.row + down, at.col + across
            self._cursor = Position(*(max(0, min(place, self._size - 1)) for place in places))
        else:
            self._cursor = self._centre

    def type(self, key: str) -> bool:
        """Act on a column letter or a digit, and tell whether `key` was one."""
        screen, size = self._screen, self._size
        is_digit = key.isascii() and key.isdigit()  # "²" is a digit to `isdigit`, but not to `int`.
        if key in set(_COLUMN_KEYS[:size]) and not key == self._column == _HINT_KEY:
            self._typed = key
            screen.say(f"Column {key.upper()}: now the row, 1 to {size}.")
            if screen.commands.for_key(key):
                screen.say_also("Or h again for a hint.")
        elif key in set(ascii_lowercase) and not screen.commands.for_key(key):
            self._typed = key  # Or the 4 of a mistyped D4 would be played as a keypad digit.
            return False
        elif is_digit and size > 3 and not self._column:
            screen.say(f"Type the column first, then the row: as in b{key}.")
        elif is_digit:
            self._jump_to(parse_cell(self._column + key, size))
        else:  # After a column letter, Backspace takes back the letter and not a move.
            return key == "escape" or (key == "backspace" and bool(self._column))
        return True

    def _jump_to(self, position: Position) -> None:
        """Choose a cell that was typed or clicked. The cursor follows only in arrow mode."""
        self._cursor = position if self._is_arrow_mode else None
        self._choose(position)

    def _choose(self, position: Position | None) -> None:
        screen = self._screen
        if not screen.takes_moves:
            screen.say(self._why_no_move())
        elif position is None:
            screen.say(f"Type {self._cell_keys} to place, or move the cursor with the arrows.")
        else:
            make_move(screen.state, position)  # This raises if the move is illegal.
            self._place(position)

    @property
    def _shown_cursor(self) -> Position | None:
        return self._cursor or (self._centre if self._is_arrow_mode else None)

    @property
    def _is_arrow_mode(self) -> bool:
        is_chosen = self._screen.settings.input_mode is InputMode.ARROW
        return is_chosen or self._size > _LARGEST_KEYPAD_SIZE

    @property
    def _size(self) -> int:
        return self._screen.state.board.size

    @property
    def _centre(self) -> Position:
        return Position(self._size // 2, self._size // 2)

    @property
    def _cell_keys(self) -> str:
        return "1-9" if self._size == 3 else self.cell_names
