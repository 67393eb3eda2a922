"""What every screen is, and the `update` that they share."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

from tictactoe.engine import GameState
from tictactoe.engine.errors import did_you_mean
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.session.commands import Command, CommandRegistry
from tictactoe.session.effects import Effect, Job, Quit
from tictactoe.session.events import Event, Failed, Line, Opened, Placed, Tick, Warned
from tictactoe.session.look import Look
from tictactoe.terminal.events import Click, Closed, Interrupt, Key, Paste, Resize
from tictactoe.terminal.status import INTERRUPTED

# The next screen, and the effects to perform.
Step = tuple["Screen", tuple[Effect, ...]]


class Dialog(ABC):
    """A question or a list that has the keyboard until it is answered."""

    @abstractmethod
    def answer(self, screen: Screen, event: Key | Line | Paste) -> Step:
        """Take one input. `screen` comes with the dialog already closed."""

    @abstractmethod
    def dress(self, panes: Panes, look: Look) -> Panes:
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
    """A frozen model. Every method is pure. A `warning` is repeated on the way out."""

    COMMANDS: ClassVar[CommandRegistry] = CommandRegistry()

    look: Look = field(default_factory=Look)
    notice: str = ""
    warning: str = ""
    dialog: Dialog | None = None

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

    def react(self, event: Event) -> Step:
        """Handle an event that `update` has no general answer to."""
        if isinstance(event, Key) and event.text.isascii():
            return self.say(f"{event.text!r} does nothing here. Press ? for the keys.")
        return self.stay()

    def command_on(self, key: str) -> Command | None:
        """The command that this key gives now."""
        return self.COMMANDS.for_key(key)

    def tick(self, seconds: float) -> Step:
        """Let time pass."""
        return self.stay()

    def interrupt(self) -> Step:
        """Handle Ctrl-C."""
        return self.stay(Quit(INTERRUPTED))

    def job(self) -> Job | None:
        """The background work wanted now. The loop cancels any that is wanted no more."""
        return None

    def wake_in(self) -> float | None:
        """Seconds until the picture changes by itself, if it will."""
        return None

    @property
    def takes_moves(self) -> bool:
        """Is a person to choose a cell now?"""
        return False

    @property
    def prompt(self) -> str:
        """What line mode asks when no move is expected."""
        return "> "

    def placing_help(self) -> list[tuple[str, str]]:
        """The help's rows about choosing a cell."""
        return []

    def describe(self) -> str:
        """The screen in line mode, printed whenever it changes."""
        return self.look.renderer.draw(self.state, self.overlay())

    def farewell(self) -> str:
        """What stays in the scrollback after a full screen."""
        return ""

    def view(self) -> str:
        """The full screen."""
        return self.look.composite.compose(self.state, self.overlay(), self.shown_panes())

    def shown_panes(self) -> Panes:
        """`panes`, with the notice and any dialog."""
        panes = self.panes()
        panes = replace(panes, notice=self.notice or panes.notice)
        return self.dialog.dress(panes, self.look) if self.dialog else panes

    def stay(self, *effects: Effect) -> Step:
        """This screen as the next one."""
        return self, effects

    def say(self, notice: str, *effects: Effect) -> Step:
        """This screen with a message."""
        return replace(self, notice=notice), effects

    def ask(self, dialog: Dialog) -> Step:
        """This screen with a dialog."""
        return replace(self, dialog=dialog), ()

    def switch_to(self, other: Screen) -> Step:
        """Another screen in the same window."""
        return replace(other, look=self.look, warning=self.warning), ()

    def without_notice(self) -> Self:
        """A message lasts until the next input."""
        return replace(self, notice="")


def update(screen: Screen, event: Event) -> Step:
    """The screen after an event, and the effects that it calls for."""
    match event:
        case Tick(seconds):
            # Line mode has printed the notice by now, and must not print it again.
            return (screen.without_notice() if screen.look.line_mode else screen).tick(seconds)
        case Resize(width, height):
            return replace(screen, look=replace(screen.look, width=width, height=height)).stay()
        case Closed(status):
            return screen.stay(Quit(status))
        case Interrupt():
            return screen.interrupt()
        case Opened(other):
            return screen.switch_to(other)
        case Warned(message):
            return replace(screen, warning=message).say(message)
        case Failed(message):
            return replace(screen, notice=message).react(event)
        case Key() | Line() | Paste() if screen.dialog:
            return screen.dialog.answer(replace(screen, dialog=None, notice=""), event)
        case Click(x, y):
            picture = screen.state, screen.overlay(), screen.shown_panes()
            cell = None if screen.dialog else screen.look.composite.cell_under(*picture, x, y)
            return screen.without_notice().react(Placed(cell)) if cell else screen.stay()
        case Key() | Line() | Paste() | Placed():
            return _on_input(screen.without_notice(), event)
    return screen.react(event)


def _on_input(screen: Screen, event: Event) -> Step:
    if isinstance(event, Paste):
        return screen.say("Pasted text is ignored.")
    key = event.name if isinstance(event, Key) else "enter" if event == Line("") else ""
    if command := screen.command_on(key):
        return command.run(screen)
    if isinstance(event, Line) and event.text:
        if found := screen.COMMANDS.for_entry(event.text):
            command, argument = found
            return command.run_with(screen, argument) if command.run_with else command.run(screen)
        return screen.say(unknown_entry(screen, event.text))
    return screen.react(event)


def unknown_entry(screen: Screen, entry: str) -> str:
    """The reply to a line that is no command."""
    names = [command.name for command in screen.COMMANDS if not command.full_screen_only]
    advice = did_you_mean(entry.split()[0], names) or " Type help for the list."
    over = "The game is over, and " if screen.state.is_over else ""
    return f"{over}{entry[:20]!r} is not a command.{advice}"
