"""The two ways to show a screen and hear from the user."""

from typing import Protocol

from tictactoe.agents import HumanAgent
from tictactoe.plaintext import printable
from tictactoe.session.events import Event, Line, Placed
from tictactoe.session.jobs import ChooseMove, ReviewLatest
from tictactoe.session.screen import Screen
from tictactoe.session.update import unknown_entry
from tictactoe.terminal.full_screen import FullScreen
from tictactoe.terminal.line_mode import LineTerminal
from tictactoe.terminal.streams import print_error


class Console(Protocol):
    """What the loop needs of a terminal."""

    def show(self, screen: Screen) -> None:
        """Bring the user up to date."""

    def wait(self, screen: Screen, busy: bool) -> list[Event]:
        """The next input. It may return with none after a `wake`, or when the screen is due."""

    def wake(self) -> None:
        """End a `wait`, from any thread."""

    def warn(self, message: str) -> bool:
        """Show a warning; False if that has to be left to the screen."""


class FullScreenConsole:
    """Frames and keys."""

    def __init__(self, terminal: FullScreen) -> None:
        self._terminal = terminal

    def show(self, screen: Screen) -> None:
        self._terminal.show(screen.view())

    def wait(self, screen: Screen, busy: bool) -> list[Event]:
        return [*self._terminal.wait(screen.wake_in())]

    def wake(self) -> None:
        self._terminal.wake()

    def warn(self, message: str) -> bool:
        return False


class _NotAMoveError(Exception):
    """Carries a command, or the end of input, out of `HumanAgent.choose_move`."""

    def __init__(self, event: Event) -> None:
        self.event = event


class LineConsole:
    """A transcript and prompts. Input is read only when it is the person's turn to give some."""

    def __init__(self, terminal: LineTerminal) -> None:
        self._terminal = terminal
        self._described = ""
        self._listed = ""

    def show(self, screen: Screen) -> None:
        # While labels or a verdict are on their way, the picture is about to change again.
        job = screen.job()
        settled = job is None or isinstance(job, ChooseMove | ReviewLatest)
        if screen.notice:
            self._write(screen.notice)
        if settled and (description := screen.describe()) != self._described:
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

    def warn(self, message: str) -> bool:
        print_error(message)
        return True

    def _write(self, text: str) -> None:
        if text:
            self._terminal.write("\n".join(map(printable, text.split("\n"))))

    def _read(self, prompt: str) -> Event:
        entry = self._terminal.ask(prompt)
        return Line(entry) if isinstance(entry, str) else entry

    def _read_move(self, screen: Screen) -> Event:
        def ask(prompt: str) -> str:
            event = self._read(prompt)
            # Every cell has a digit in it, so a word without one was meant as a command.
            if isinstance(event, Line) and not screen.commands.for_entry(event.text):
                if not event.text.isalpha():
                    return event.text
                self._write(unknown_entry(screen, event.text))
                return ""
            raise _NotAMoveError(event)

        try:
            return Placed(HumanAgent(ask, self._write).choose_move(screen.state))
        except _NotAMoveError as other:
            return other.event
