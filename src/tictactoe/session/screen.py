"""The base classes of screens and dialogs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from tictactoe.engine import GameState
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.session.commands import CommandRegistry
from tictactoe.session.effects import Effect, Quit, Step
from tictactoe.session.events import Event, Line, Placed
from tictactoe.session.jobs import Job
from tictactoe.session.view_settings import ViewSettings
from tictactoe.terminal.events import Key, Paste
from tictactoe.terminal.streams import INTERRUPTED

AnyScreen = TypeVar("AnyScreen", bound="Screen")


class Dialog(ABC, Generic[AnyScreen]):
    """A question or a list that has the keyboard until it is answered."""

    @abstractmethod
    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        """Take one input. `screen` comes with the dialog already closed."""

    def click(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
        """Take a click on a row of its sheet."""
        return screen.ask(self)

    @abstractmethod
    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        """The panes, with this dialog showing."""

    def listing(self) -> str:
        """What line mode prints once, before the prompt."""
        return ""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """What line mode asks."""


@dataclass(frozen=True, kw_only=True)
class Screen(ABC):
    """A frozen model. Every method is pure. A `warning` is repeated on the way out.

    A screen `is_alone` if none lies beneath it, so that closing it ends the program.
    """

    settings: ViewSettings = field(default_factory=ViewSettings)
    notice: str = ""
    warning: str = ""
    dialog: Dialog[Any] | None = None
    is_alone: bool = True

    # What it shows.

    @property
    @abstractmethod
    def state(self) -> GameState:
        """The position on show."""

    @abstractmethod
    def panes(self) -> Panes:
        """The text round the board."""

    def overlay(self) -> Overlay:
        """The signs on the board."""
        return Overlay()

    def shown_panes(self) -> Panes:
        """`panes`, with the notice and any dialog."""
        panes = self.panes()
        panes = replace(panes, notice=self.notice or panes.notice)
        return self.dialog.apply_to(panes, self.settings) if self.dialog else panes

    def view(self) -> str:
        """The full screen."""
        overlay = replace(self.overlay(), by_colour=self.settings.scheme.has_colour)
        return self.settings.composite.compose(self.state, overlay, self.shown_panes())

    def draw_board(self) -> str:
        """The board alone, with its signs."""
        return self.settings.renderer.draw(self.state, self.overlay())

    def describe(self) -> str:
        """The screen in line mode, printed whenever it changes."""
        return self.draw_board()

    @property
    def prompt(self) -> str:
        """What line mode asks when no move is expected."""
        return "> "

    @property
    def leaving_word(self) -> str:
        """What the key bar calls the way out."""
        return "quit" if self.is_alone else "back"

    def exit_text(self) -> str:
        """What stays in the scrollback after a full screen."""
        return ""

    # What it waits for.

    @property
    def takes_moves(self) -> bool:
        """Is a person to choose a cell now?"""
        return False

    @property
    def wants_totals(self) -> bool:
        """Is it to be told what the history adds up to?"""
        return False

    @property
    def is_pausing(self) -> bool:
        """Is the answer to its job to wait a moment, unless a person is already typing on?"""
        return False

    def job(self) -> Job | None:
        """The background work wanted now. The loop cancels any that is wanted no more."""
        return None

    def wake_in(self) -> float | None:
        """Seconds until the picture changes by itself, if it will."""
        return None

    # How it changes. `update` calls these.

    @property
    def commands(self) -> CommandRegistry[Self]:
        """Its keys, and their words in line mode."""
        return CommandRegistry()

    def before_input(self) -> Self:
        """Clear what lasts only until the next input."""
        return replace(self, notice="")

    def intercept(self, event: Key | Placed) -> Step[Self] | None:
        """Handle an input before the commands see it, or pass with None."""
        return None

    def react(self, event: Event) -> Step[Self]:
        """Handle an event that `update` has no general answer to."""
        return self.stay()

    def tick(self, seconds: float) -> Step[Self]:
        """Let time pass."""
        return self.stay()

    def admit_a_small_window(self) -> Self:
        """Say, the first time that it happens, that the chosen renderer does not fit."""
        settings, picture = self.settings, (self.state, self.overlay(), self.shown_panes())
        if not settings.composite.falls_back(*picture):
            return self
        notice = f"{self.notice} {settings.if_too_small}".strip()
        return replace(self, notice=notice, settings=replace(settings, if_too_small=""))

    def interrupt(self) -> Step[Self]:
        """Handle Ctrl-C."""
        return self.stay(Quit(INTERRUPTED))

    # Ways to give a step.

    def stay(self, *effects: Effect) -> Step[Self]:
        """This screen as the next one."""
        return self, effects

    def say(self, notice: str, *effects: Effect) -> Step[Self]:
        """This screen with a message."""
        return replace(self, notice=notice), effects

    def ask(self, dialog: Dialog[Self]) -> Step[Self]:
        """This screen with a dialog."""
        return replace(self, dialog=dialog), ()
