"""Turning digits, letters, arrows and clicks into legal moves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

from tictactoe.engine import GameError, Position, make_move
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.position import COLUMN_LETTERS
from tictactoe.rendering import Overlay
from tictactoe.session.commands import Command
from tictactoe.session.effects import Step
from tictactoe.session.events import Placed
from tictactoe.session.screen import AnyScreen, Screen
from tictactoe.session.view_settings import InputMode
from tictactoe.terminal.events import Key

# Beyond this, column letters would run into the command keys.
_LARGEST_KEYPAD_SIZE = 5
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
PICKER_KEYS = (
    *"0123456789",
    *COLUMN_LETTERS[:_LARGEST_KEYPAD_SIZE].lower(),
    *_ARROWS,
    "enter",
    " ",
)


class Pick(NamedTuple):
    """What an input came to: the next picker, and a legal move or something to say."""

    picker: CellPicker
    move: Position | None = None
    notice: str = ""


@dataclass(frozen=True)
class CellPicker:
    """The arrows' `cursor`, and a `column` letter that is waiting for its row."""

    cursor: Position | None = None
    column: str = ""

    def handle(self, event: Key | Placed, screen: Screen, refusal: str) -> Pick | None:
        """None for a key that is not its own. `refusal` is the reply while no move is wanted."""
        if isinstance(event, Placed):
            return CellPicker(event.position)._try(event.position, screen, refusal)
        if screen.settings.line_mode:
            return None
        if input_mode(screen) is InputMode.ARROW:
            return self._arrow_key(event.name, screen, refusal)
        return self._keypad_key(event.name, screen, refusal)

    def before_input(self, screen: Screen) -> CellPicker:
        """Forget a column letter once its notice has gone."""
        return self if screen.notice == self._column_notice(screen) else CellPicker(self.cursor)

    def apply_to(self, overlay: Overlay, screen: Screen) -> Overlay:
        """The overlay, with the cursor or the keypad's digits."""
        if screen.settings.line_mode or screen.state.is_over:
            return overlay
        if input_mode(screen) is InputMode.ARROW:
            return replace(overlay, cursor=self._cursor(screen))
        return replace(overlay, keypad_digits=screen.state.board.size == 3)

    def _arrow_key(self, key: str, screen: Screen, refusal: str) -> Pick | None:
        at, last = self._cursor(screen), screen.state.board.size - 1
        if key in _ARROWS:
            down, across = _ARROWS[key]
            row, col = (max(0, min(place, last)) for place in (at.row + down, at.col + across))
            return Pick(CellPicker(Position(row, col)))
        if key in ("enter", " "):
            return self._try(at, screen, refusal)
        if _is_digit(key):
            advice = "In arrow mode, the arrows move and Enter places. Tab switches mode."
            return Pick(self, notice=advice)
        return None

    def _keypad_key(self, key: str, screen: Screen, refusal: str) -> Pick | None:
        size, cleared = screen.state.board.size, CellPicker(self.cursor)
        if len(key) == 1 and key.upper() in COLUMN_LETTERS[:size]:
            picker = replace(self, column=key.upper())
            return Pick(picker, notice=picker._column_notice(screen))
        if _is_digit(key) and size > 3 and not self.column:
            return Pick(cleared, notice=f"Type the column first, then the row: as in b{key}.")
        if _is_digit(key):
            try:
                return cleared._try(parse_cell(self.column + key, size), screen, refusal)
            except GameError as error:
                return Pick(cleared, notice=str(error))
        if key in _ARROWS or key == "enter":
            advice = f"Type {placing_keys(screen)[0]} to place, or Tab for arrow mode."
            return Pick(cleared, notice=advice)
        # After a column letter, Backspace takes back the letter and not a move.
        return Pick(cleared) if key == "escape" or (key == "backspace" and self.column) else None

    def _try(self, position: Position, screen: Screen, refusal: str) -> Pick:
        if not screen.takes_moves:
            return Pick(self, notice=refusal)
        try:
            make_move(screen.state, position)
        except GameError as error:
            return Pick(self, notice=str(error))
        return Pick(self, position)

    def _cursor(self, screen: Screen) -> Position:
        middle = screen.state.board.size // 2
        return self.cursor or Position(middle, middle)

    def _column_notice(self, screen: Screen) -> str:
        return f"Column {self.column}: now the row, 1 to {screen.state.board.size}."


def input_mode(screen: Screen) -> InputMode:
    """The mode chosen, where the board allows it."""
    fits = screen.state.board.size <= _LARGEST_KEYPAD_SIZE
    return screen.settings.input_mode if fits else InputMode.ARROW


def placing_keys(screen: Screen) -> tuple[str, str]:
    """The key bar's entry for making a move."""
    size = screen.state.board.size
    if input_mode(screen) is InputMode.ARROW:
        return "←↑↓→ Enter", "place"
    return "1-9" if size == 3 else f"a1-{Position(size - 1, size - 1).name.lower()}", "place"


def placing_help(screen: Screen) -> list[tuple[str, str]]:
    """The help's rows about choosing a cell."""
    on_3x3 = screen.state.board.size == 3
    if screen.settings.line_mode:
        digits = "; so do the numpad digits 1 to 9" if on_3x3 else ""
        return [("B2, or 2 2", f"Mark a cell{digits}")]
    if input_mode(screen) is InputMode.ARROW:
        how = "Move the cursor, then mark its cell"
    else:
        how = "Mark a cell, as on a numpad" if on_3x3 else "Mark a cell: column, then row"
    return [(placing_keys(screen)[0], how), ("Click", "Mark the cell under the mouse")]


def input_mode_command() -> Command[AnyScreen]:
    """Tab."""
    summary = "Switch between keypad and arrows"
    return Command("mode", ("tab",), summary, _switch_input_mode, full_screen_only=True)


def _switch_input_mode(screen: AnyScreen) -> Step[AnyScreen]:
    if screen.state.board.size > _LARGEST_KEYPAD_SIZE:
        return screen.say("Boards above 5x5 are played with the arrows or the mouse.")
    mode = InputMode.ARROW if input_mode(screen) is InputMode.KEYPAD else InputMode.KEYPAD
    screen = replace(screen, settings=replace(screen.settings, input_mode=mode))
    keys, effect = placing_help(screen)[0]
    return screen.say(f"{mode.capitalize()} mode. {keys}: {effect.lower()}.")


def _is_digit(key: str) -> bool:
    return key.isascii() and key.isdigit()  # "²" is a digit to `isdigit`, but not to `int`.
