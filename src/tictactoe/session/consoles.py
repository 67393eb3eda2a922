"""The two ways to show a screen and get input: on the full screen, and line by line."""

from typing import Protocol

from tictactoe.agents import HumanAgent
from tictactoe.plaintext import printable
from tictactoe.session.events import Event, LineEntered, Placed
from tictactoe.session.screen import Screen
from tictactoe.terminal.full_screen import FullScreen
from tictactoe.terminal.line_mode import LineTerminal


class Console(Protocol):
    """What the loop needs of a terminal."""

    def show(self, screen: Screen) -> None:
        """Show the screen as it is now."""

    def wait(self, screen: Screen, busy: bool) -> list[Event]:
        """Wait for input, and return it. `busy` tells whether a job is running.

        The list may be empty after a `wake`, or when the screen needs a `Tick`.
        """

    def wake(self) -> None:
        """End a `wait`, from any thread."""


class FullScreenConsole:
    """A console that redraws the whole window, and reads single keys and clicks."""

    def __init__(self, terminal: FullScreen) -> None:
        self._terminal = terminal

    def show(self, screen: Screen) -> None:
        self._terminal.show(screen.view())

    def wait(self, screen: Screen, busy: bool) -> list[Event]:
        return [*self._terminal.wait(screen.wake_in())]

    def wake(self) -> None:
        self._terminal.wake()


class _NotAMoveError(Exception):
    """Carries a command, or the end of input, out of `HumanAgent.choose_move`."""

    def __init__(self, event: Event) -> None:
        self.event = event


class LineConsole:
    """A console that prints a transcript, and reads a line only when the screen needs one."""

    def __init__(self, terminal: LineTerminal) -> None:
        self._terminal = terminal
        self._described = ""
        self._listed = ""

    def show(self, screen: Screen) -> None:
        if screen.notice:
            self._write(screen.notice)
        if screen.is_complete and (description := screen.describe()) != self._described:
            self._described = description
            self._write(description)
        listing = screen.dialog.listing() if screen.dialog else ""
        if listing != self._listed:
            self._listed = listing
            self._write(listing)

    def wait(self, screen: Screen, busy: bool) -> list[Event]:
        if screen.dialog:
            return [self._read(screen.dialog.prompt)]
        if busy or screen.wake_in() is not None:
            return [*self._terminal.wait(screen.wake_in())]
        return [self._read_move(screen) if screen.takes_moves else self._read(screen.prompt)]

    def wake(self) -> None:
        self._terminal.wake()

    def _write(self, text: str) -> None:
        if text:
            self._terminal.write("\n".join(map(printable, text.split("\n"))))

    def _read(self, prompt: str) -> Event:
        entry = self._terminal.ask(prompt)
        return LineEntered(entry) if isinstance(entry, str) else entry

    def _read_move(self, screen: Screen) -> Event:
        """Get a legal move from a `HumanAgent`, unless the user gives a command instead."""

        def ask(prompt: str) -> str:
            event = self._read(prompt)
            # Every cell has a digit in it, so a word without one was meant as a command.
            if isinstance(event, LineEntered) and not screen.commands.for_entry(event.text):
                if not event.text.isalpha():
                    return event.text
                self._write(screen.explain_unknown_entry(event.text))
                return ""
            raise _NotAMoveError(event)

        try:
            return Placed(HumanAgent(ask, self._write).choose_move(screen.state))
        except _NotAMoveError as other:
            return other.event
