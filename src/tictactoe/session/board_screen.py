"""Screens that label cells, and screens on which a person picks one."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from tictactoe.engine import GameError, GameState, Position, make_move
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.position import COLUMN_LETTERS
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import LABEL_NUMBERS, PARTIAL_LABELS
from tictactoe.search import Solution, is_exact
from tictactoe.session.commands import Command
from tictactoe.session.effects import Job, Solve
from tictactoe.session.events import Event, Placed
from tictactoe.session.look import InputMode
from tictactoe.session.screen import Screen, Step
from tictactoe.terminal.events import Key

# Beyond this, column letters would run into the command keys.
_LARGEST_KEYPAD_SIZE = 5
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


@dataclass(frozen=True, kw_only=True)
class LabelledScreen(Screen):
    """A board whose empty cells can show what they lead to."""

    labels_on: bool = False
    solved: tuple[GameState, Solution] | None = None

    @property
    def wants_labels(self) -> bool:
        """Should this position be labelled?"""
        return self.labels_on and not self.state.is_over

    @property
    def solution(self) -> Solution | None:
        """The labels for this position, once they have come."""
        return self.solved[1] if self.solved and self.solved[0] == self.state else None

    def toggle_labels(self) -> Step:
        """Switch the labels on or off."""
        if self.labels_on:
            return replace(self, labels_on=False).stay()
        unproven = "" if is_exact(self.state.board) else f" {PARTIAL_LABELS}"
        return replace(self, labels_on=True).say(LABEL_NUMBERS + unproven)

    def job(self) -> Job | None:
        return Solve(self.state) if self.wants_labels and self.solution is None else None

    def react(self, event: Event) -> Step:
        if isinstance(event, Solution):
            return replace(self, solved=(self.state, event)).stay()
        return super().react(event)

    def overlay(self) -> Overlay:
        labels = self.solution.labels if self.wants_labels and self.solution else {}
        return Overlay(labels=labels, interactive=not self.look.line_mode)


@dataclass(frozen=True, kw_only=True)
class PlacingScreen(LabelledScreen):
    """Turns digits, letters, arrows and clicks into legal moves."""

    cursor: Position | None = None
    column: str = ""

    @abstractmethod
    def place(self, position: Position) -> Step:
        """A person has made this legal move."""

    @abstractmethod
    def why_not_now(self) -> str:
        """The reply to a placement while `takes_moves` is false."""

    @property
    def input_mode(self) -> InputMode:
        """The mode chosen, where the board allows it."""
        fits = self.state.board.size <= _LARGEST_KEYPAD_SIZE
        return self.look.input_mode if fits else InputMode.ARROW

    def switch_input(self) -> Step:
        """Change between the keypad and the arrows."""
        if self.state.board.size > _LARGEST_KEYPAD_SIZE:
            return self.say("Boards above 5x5 are played with the arrows or the mouse.")
        mode = InputMode.ARROW if self.input_mode is InputMode.KEYPAD else InputMode.KEYPAD
        screen = replace(self, look=replace(self.look, input_mode=mode), column="")
        keys, effect = screen.placing_help()[0]
        return screen.say(f"{mode.capitalize()} mode. {keys}: {effect.lower()}.")

    def placing_keys(self) -> tuple[str, str]:
        """The key bar's entry for making a move."""
        size = self.state.board.size
        if self.input_mode is InputMode.ARROW:
            return "←↑↓→ Enter", "place"
        return "1-9" if size == 3 else f"a1-{Position(size - 1, size - 1).name.lower()}", "place"

    def placing_help(self) -> list[tuple[str, str]]:
        on_3x3 = self.state.board.size == 3
        if self.look.line_mode:
            return [("B2, or 2 2", "Mark a cell" + ("; so do the numpad digits 1 to 9" * on_3x3))]
        if self.input_mode is InputMode.ARROW:
            how = "Move the cursor, then mark its cell"
        else:
            how = "Mark a cell, as on a numpad" if on_3x3 else "Mark a cell: column, then row"
        return [(self.placing_keys()[0], how), ("Click", "Mark the cell under the mouse")]

    def overlay(self) -> Overlay:
        active = not self.look.line_mode and not self.state.is_over
        arrows = self.input_mode is InputMode.ARROW
        return replace(
            super().overlay(),
            cursor=self._cursor if active and arrows else None,
            keypad_digits=active and not arrows and self.state.board.size == 3,
        )

    def command_on(self, key: str) -> Command | None:
        # After a column letter, Backspace takes back the letter and not a move.
        return None if self.column and key == "backspace" else super().command_on(key)

    def without_notice(self) -> Self:
        # A column letter is good for as long as the notice that shows it.
        return replace(
            self, notice="", column=self.column if self.notice == self._column_notice else ""
        )

    def react(self, event: Event) -> Step:
        screen = replace(self, column="")
        if isinstance(event, Placed):
            return replace(screen, cursor=event.position)._try(event.position)
        if isinstance(event, Key):
            handle = self._arrow_key if self.input_mode is InputMode.ARROW else self._keypad_key
            return handle(event.name) or super(PlacingScreen, screen).react(event)
        return super().react(event)

    @property
    def _cursor(self) -> Position:
        middle = self.state.board.size // 2
        return self.cursor or Position(middle, middle)

    @property
    def _column_notice(self) -> str:
        return f"Column {self.column}: now the row, 1 to {self.state.board.size}."

    def _arrow_key(self, key: str) -> Step | None:
        if key in _ARROWS:
            (down, across), at, last = _ARROWS[key], self._cursor, self.state.board.size - 1
            row, col = (max(0, min(place, last)) for place in (at.row + down, at.col + across))
            return replace(self, cursor=Position(row, col)).stay()
        if key in ("enter", " "):
            return self._try(self._cursor)
        if _is_digit(key):
            return self.say("In arrow mode, the arrows move and Enter places. Tab switches mode.")
        return None

    def _keypad_key(self, key: str) -> Step | None:
        size, screen = self.state.board.size, replace(self, column="")
        if len(key) == 1 and key.upper() in COLUMN_LETTERS[:size]:
            screen = replace(self, column=key.upper())
            return screen.say(screen._column_notice)
        if _is_digit(key) and size > 3 and not self.column:
            return screen.say(f"Type the column first, then the row: as in b{key}.")
        if _is_digit(key):
            try:
                return screen._try(parse_cell(self.column + key, size))
            except GameError as error:
                return screen.say(str(error))
        if key in _ARROWS or key == "enter":
            return screen.say(f"Type {self.placing_keys()[0]} to place, or Tab for arrow mode.")
        return screen.stay() if key in ("escape", "backspace") else None

    def _try(self, position: Position) -> Step:
        if not self.takes_moves:
            return self.say(self.why_not_now())
        try:
            make_move(self.state, position)
        except GameError as error:
            return self.say(str(error))
        return self.place(position)


def _is_digit(key: str) -> bool:
    return key.isascii() and key.isdigit()  # "²" is a digit to `isdigit`, but not to `int`.


LABELS = Command(
    "labels", ("m",), "Label each empty cell with its result", lambda s: s.toggle_labels()
)
SWITCH_INPUT = Command(
    "mode",
    ("tab",),
    "Switch between keypad and arrows",
    PlacingScreen.switch_input,
    full_screen_only=True,
)
