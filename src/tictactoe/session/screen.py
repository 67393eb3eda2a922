"""What every screen is, and the session that holds the open ones."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

from tictactoe.engine import GameError, GameState, new_game
from tictactoe.errors import did_you_mean
from tictactoe.rendering import Overlay, SpokenRenderer
from tictactoe.rendering.panes import Panes, describe_state
from tictactoe.session.dialogs import Dialog, Page, help_lines
from tictactoe.session.events import Event, LineEntered, Placed, Returned, Tick
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import Command, CommandRegistry
from tictactoe.session.match import Match, NewGame
from tictactoe.session.services import Services
from tictactoe.session.view import ViewSettings
from tictactoe.terminal.events import Click, Closed, Interrupt, Key, Paste, Resize
from tictactoe.terminal.streams import INTERRUPTED


class Session:
    """One run of the program: the stack of open screens, and what they share.

    Attributes:
        screens: The open screens. The last one is on show.
        status: The exit status, once a screen has quit.
        error: A message to print on stderr at exit.
    """

    def __init__(
        self,
        services: Services,
        settings: ViewSettings,
        screen_for: Callable[[Session, Match], Screen],
    ) -> None:
        """`screen_for` builds a match's screen, so that no screen has to import those screens."""
        self.services = services
        self.settings = settings
        self.screens: list[Screen] = []
        self.status: int | None = None
        self.error = ""
        self._screen_for = screen_for
        self._closed_exit_text = ""

    @property
    def exit_text(self) -> str:
        """Return the text to leave in the terminal after the program ends, such as a last board.

        It comes from the first open screen that has any, or else from the last one that closed.
        """
        texts = (screen.exit_text() for screen in self.screens)
        return next(filter(None, texts), self._closed_exit_text)

    def open(self, screen: Screen) -> None:
        """Show `screen` above the current one."""
        self.screens.append(screen)
        screen.on_show()

    def close(self) -> None:
        """Close the current screen and show the one beneath it, or else end the program."""
        if len(self.screens) == 1:
            self.quit()
        else:
            self._closed_exit_text = self.screens.pop().exit_text() or self._closed_exit_text
            self.screens[-1].on_show()

    def quit(self, status: int = 0, error: str = "") -> None:
        """End the program."""
        self.status, self.error = status, error

    def start_game(self, game: NewGame) -> None:
        """Leave every screen but home for a new game."""
        self.show_match(*self.services.new_match(game))

    def load_game(self, reference: str) -> None:
        """Leave every screen but home for the stored game with this name, id or path."""
        self.show_match(*self.services.load_match(reference))

    def show_match(self, match: Match, notice: str) -> None:
        """Leave every screen but home for the screen of `match`."""
        screen = self._screen_for(self, match)
        screen.say(notice)
        self.screens = [each for each in self.screens if each.is_home]
        for home in self.screens:
            home.dialog = None
        self.open(screen)


class Screen(ABC):
    """The base class of screens. A subclass must define `panes` and `commands`.

    Attributes:
        notice: A message that shows until the next input.
        dialog: The question or list that is open, and takes all input until it is answered.
    """

    is_home: ClassVar[bool] = False

    def __init__(self, session: Session) -> None:
        self.session = session
        self.services = session.services
        self.settings = session.settings
        self.notice = ""
        self.dialog: Dialog | None = None

    # What the screen shows. None of these methods changes anything.

    @abstractmethod
    def panes(self) -> Panes:
        """Return the text around the board, without the notice and the dialog."""

    @property
    def state(self) -> GameState:
        """Return the position on show."""
        return new_game()

    def overlay(self) -> Overlay:
        """Return what is drawn over the board, such as a cursor or labels."""
        return Overlay()

    def shown_panes(self) -> Panes:
        """Return the text around the board, with the notice and any dialog."""
        panes = self.panes()
        legend = self.settings.legend(panes.legend)
        panes = replace(panes, notice=self.notice or panes.notice, legend=legend)
        return self.dialog.apply_to(panes, self.settings) if self.dialog else panes

    def view(self) -> str:
        """Draw the full screen."""
        overlay = replace(self.overlay(), by_colour=self.settings.scheme.has_colour)
        return self.settings.composite.compose(self.state, overlay, self.shown_panes())

    def draw_board(self) -> str:
        """Draw the board and its overlay, with no panes."""
        return self.settings.renderer.draw(self.state, self.overlay())

    def describe(self) -> str:
        """Return the screen's text for line mode, which prints it whenever it changes."""
        return self.draw_board()

    @property
    def prompt(self) -> str:
        """Return the prompt for line mode when no move is expected."""
        return "> "

    @property
    def is_alone(self) -> bool:
        """Tell whether no screen lies beneath this one, so that closing it ends the program."""
        return len(self.session.screens) <= 1

    @property
    def quit_label(self) -> str:
        """Return what the key bar calls the key that closes this screen."""
        return "quit" if self.is_alone else "back"

    def help_rows(self) -> list[tuple[str, str]]:
        """Return what the user can press or type, and what each does."""
        return self.commands.help_rows(self.settings.line_mode)

    def exit_text(self) -> str:
        """Return the text to leave in the terminal when a full-screen program ends."""
        return ""

    def explain_unknown_entry(self, entry: str) -> str:
        """Return the reply to a line-mode entry that is none of the screen's commands."""
        names = [command.name for command in self.commands if not command.full_screen_only]
        advice = did_you_mean(entry.split()[0], names) or " Type help for the list."
        over = "The game is over, and " if self.state.is_over else ""
        return f"{over}{entry[:20]!r} is not a command.{advice}"

    # What the screen waits for.

    @property
    def scene(self) -> tuple[object, ...]:
        """Return a value that changes when the screen turns into a new one, as at a game's end.

        The loop ignores an Enter or a click until the user has had time to see a new scene.
        """
        return self, self.dialog is not None and self.dialog.hides_screen

    @property
    def takes_moves(self) -> bool:
        """Tell whether a person is to choose a cell."""
        return False

    @property
    def is_pausing(self) -> bool:
        """Tell whether to hold back the jobs' results for now, unless the user types ahead."""
        return False

    def jobs(self) -> list[Job[Any]]:
        """Return the slow work that the screen needs now. The loop cancels any other."""
        return []

    @property
    def is_complete(self) -> bool:
        """Tell whether the screen has every result that it needs to show, such as its labels."""
        return all(job.delays != "screen" for job in self.jobs())

    def wake_in(self) -> float | None:
        """Return the seconds until the screen needs a `Tick`, or None if it needs none."""
        return None

    # How the screen changes.

    def handle(self, event: Event) -> None:
        """Act on an event. If that raises a `GameError`, show its message."""
        try:
            self._dispatch(event)
        except GameError as error:
            self.say(str(error))

    @property
    @abstractmethod
    def commands(self) -> CommandRegistry:
        """Return what the user can do here: the source of the keys, the words and the help."""

    def on_show(self) -> None:  # noqa: B027 - Most screens need nothing here.
        """Prepare the screen when it opens, and again when the screen above it closes."""

    def before_input(self) -> None:
        """Clear whatever lasts only until the next input."""
        self.notice = ""

    def intercept(self, event: Key | Placed) -> bool:
        """Act on an input before the commands see it, and tell whether that has used it up."""
        return False

    def click_row(self, row: int, column: int) -> None:  # noqa: B027
        """Act on a click on a row of the screen's sheet, `column` characters into the row."""

    def click_graph(self, number: int) -> None:  # noqa: B027
        """Act on a click on the move with this `number` in the screen's graph."""

    def enter(self, entry: str) -> None:
        """Act on a line-mode entry that is none of the screen's commands."""
        self.say(self.explain_unknown_entry(entry))

    def tick(self, seconds: float) -> None:  # noqa: B027
        """Let `seconds` pass."""

    def interrupt(self) -> None:
        """Act on Ctrl-C."""
        self.session.quit(INTERRUPTED)

    def job_failed(self, message: str) -> None:
        """Act on a job that raised a `GameError`."""
        self.say(message)

    def say(self, notice: str) -> None:
        """Show a notice in place of the current one."""
        self.notice = notice

    def say_also(self, notice: str) -> None:
        """Show a notice after the current one."""
        if notice not in self.notice:
            self.notice = f"{self.notice} {notice}".strip()

    def warn_if_board_too_large(self) -> None:
        """Add a notice the first time that the chosen renderer does not fit the window."""
        settings = self.settings
        if settings.too_large_notice and settings.composite.falls_back(
            self.state, self.overlay(), self.shown_panes()
        ):
            self.say_also(settings.too_large_notice)
            settings.too_large_notice = ""

    # Commands for a subclass to list among its own.

    @property
    def help_command(self) -> Command:
        """Return the command that shows `help_rows`."""
        return Command("help", ("?",), "Show this help", self._show_help)

    @property
    def board_command(self) -> Command:
        """Return line mode's command that reads the board out."""
        return Command("board", (), "Say the position in words", self._say_board)

    def _show_help(self) -> None:
        lines = help_lines(self.help_rows(), self.settings)
        if self.settings.line_mode:
            self.say("\n".join(lines))
        else:
            self.dialog = Page("Help", lines, self.settings)

    def _say_board(self) -> None:
        words = SpokenRenderer().draw(self.state, self.overlay())
        self.say(f"{words}\n{describe_state(self.state)}.")

    def _dispatch(self, event: Event) -> None:
        match event:
            case Tick(seconds):
                if self.settings.line_mode:  # The notice has been printed, and must not be again.
                    self.notice = ""
                self.tick(seconds)
            case Resize(width, height):
                self.settings.width, self.settings.height = width, height
            case Closed(status):
                self.session.quit(status)
            case Interrupt():
                self.interrupt()
            case Returned(_, GameError() as error):
                self.job_failed(str(error))
            case Returned(_, Exception() as error):
                raise error
            case Returned(then, value):
                then(value)
            case Click(x, y):
                self._on_click(x, y)
            case Key() | LineEntered() | Paste() if dialog := self.dialog:
                # The dialog closes first, so that its answer can open another.
                self.dialog, self.notice = None, ""
                if not dialog.answer(event):
                    self.dialog = dialog
            case _:
                self.before_input()
                self._on_input(event)

    def _on_input(self, event: Key | LineEntered | Paste | Placed) -> None:
        match event:
            case Paste():
                self.say("Pasted text is ignored.")
            case LineEntered(""):
                self._on_input(Key("enter"))
            case LineEntered(text):
                run = self.commands.for_entry(text)
                run() if run else self.enter(text)
            case Placed():
                self.intercept(event)
            case Key() if not self.intercept(event):
                if command := self.commands.for_key(event.name):
                    command.run()
                elif not (self.settings.line_mode or event.name in ("page", "begin")):
                    self.say(f"{event.text!r} does nothing here. Press ? for the keys.")

    def _on_click(self, x: int, y: int) -> None:
        composite, panes, dialog = self.settings.composite, self.shown_panes(), self.dialog
        if place := composite.row_under(self.state, panes, x, y):
            self.dialog, self.notice = None, ""
            if dialog is None:
                self.click_row(*place)
            elif not dialog.click_row(place[0]):
                self.dialog = dialog
        elif not dialog and (cell := composite.cell_under(self.state, self.overlay(), panes, x, y)):
            self._dispatch(Placed(cell))
        elif not dialog and (move := composite.move_under(self.state, self.overlay(), panes, x, y)):
            self.before_input()
            self.click_graph(move)
