"""What every screen is, and `update`, which takes a screen and an event to the next screen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, ClassVar, Generic, Self, TypeVar

from tictactoe.engine import GameState, Player
from tictactoe.errors import did_you_mean
from tictactoe.plaintext import printable
from tictactoe.rendering import ClassicRenderer, ColorScheme, CompositeRenderer, Overlay, Renderer
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.keybindings import CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.messages import (
    Effect,
    Event,
    Failed,
    Job,
    LineEntered,
    Noticed,
    Open,
    Placed,
    Quit,
    Returned,
    Step,
    Tick,
)
from tictactoe.storage import SavedGame
from tictactoe.terminal.events import Click, Closed, Interrupt, Key, Paste, Resize
from tictactoe.terminal.streams import INTERRUPTED

AnyScreen = TypeVar("AnyScreen", bound="Screen")


class InputMode(StrEnum):
    """Whether a full screen shows the keypad's digits or the cursor first."""

    KEYPAD = "keypad"
    ARROW = "arrow"


@dataclass(frozen=True)
class ViewSettings:
    """How screens are drawn. The loop passes these settings from each screen to the next.

    Attributes:
        renderer: Draws the board.
        scheme: The colours.
        input_mode: Whether the keypad's digits or the cursor show first.
        line_mode: Whether to print a transcript and prompts instead of a full screen.
        width: The window's width, in columns.
        height: The window's height, in rows.
        names: What to call each agent on screen, by its resolved name.
        reply_delay: Seconds for which the computer's reply to a person's move is held back.
        too_large_notice: What to say, once, if the chosen renderer does not fit the window.
    """

    renderer: Renderer = field(default_factory=lambda: ClassicRenderer(PLAIN))
    scheme: ColorScheme = PLAIN
    input_mode: InputMode = InputMode.KEYPAD
    line_mode: bool = False
    width: int = 80
    height: int = 24
    names: Mapping[str, str] = field(default_factory=dict)
    reply_delay: float = 0.0
    too_large_notice: str = ""

    @property
    def composite(self) -> CompositeRenderer:
        """Return the renderer that fits a board and its panes to the window."""
        return CompositeRenderer(self.renderer, self.scheme, self.width, self.height)

    def name(self, agent: str) -> str:
        """Return what to call `agent` on screen."""
        return self.names.get(agent, agent)

    def seat_name(self, game: SavedGame, side: Player) -> str:
        """Return who plays `side`, such as "You (X)". Between two people it is just the mark."""
        if len(game.humans) == 2:
            return str(side)
        name = "You" if side in game.humans else printable(self.name(game.agent(side)))
        return f"{name} ({side})"

    def legend(self, text: str) -> str:
        """Return `text`, which explains the signs on a board, or "" if no signs are drawn."""
        return text if self.renderer.is_picture else ""

    def draw_for_scrollback(self, state: GameState) -> str:
        """Draw the board with no cursor, hint or labels, to be left behind at exit."""
        return self.renderer.draw(state, Overlay(by_colour=self.scheme.has_colour))


class Dialog(ABC, Generic[AnyScreen]):
    """A question or a list that takes all input until it is answered.

    Its methods get the screen with the dialog closed. To stay open, they return `screen.ask(self)`.
    """

    # Whether the dialog is drawn in place of the screen, and not beneath its board.
    hides_screen: ClassVar[bool] = False

    @abstractmethod
    def answer(self, screen: AnyScreen, event: Key | LineEntered | Paste) -> Step[AnyScreen]:
        """Handle a key, a line or pasted text."""

    def click_row(self, screen: AnyScreen, row: int) -> Step[AnyScreen]:
        """Handle a click on a row of the dialog's list."""
        return screen.ask(self)

    @abstractmethod
    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        """Return the screen's panes with this dialog showing."""

    def listing(self) -> str:
        """Return the text that line mode prints once, before the prompt."""
        return ""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """Return the prompt for line mode."""


@dataclass(frozen=True, kw_only=True)
class Screen(ABC):
    """The base class of screens. A screen never changes: its methods return the next one.

    Attributes:
        settings: How the screen is drawn.
        notice: A message that shows until the next input.
        dialog: The dialog that is open, if any.
        is_alone: Whether no screen lies beneath this one, so that closing it ends the program.
    """

    # The home screen stays beneath a game that replaces the other screens.
    is_home: ClassVar[bool] = False

    settings: ViewSettings = field(default_factory=ViewSettings)
    notice: str = ""
    dialog: Dialog[Any] | None = None
    is_alone: bool = True

    # What the screen shows.

    @property
    @abstractmethod
    def state(self) -> GameState:
        """Return the position on show."""

    @abstractmethod
    def panes(self) -> Panes:
        """Return the text around the board, without the notice and the dialog."""

    @property
    def scene(self) -> tuple[object, ...]:
        """Return a value that changes when the screen turns into a new one, as at a game's end.

        The loop ignores an Enter or a click until the user has had time to see a new scene.
        """
        return (self.dialog is not None and self.dialog.hides_screen,)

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
    def quit_label(self) -> str:
        """Return what the key bar calls the key that closes this screen."""
        return "quit" if self.is_alone else "back"

    def help_rows(self) -> list[tuple[str, str]]:
        """Return what the user can press or type, and what each does."""
        return self.commands.help_rows(self.settings.line_mode)

    def exit_text(self) -> str:
        """Return the text to leave in the terminal when a full-screen program ends."""
        return ""

    def resume_advice(self) -> str:
        """Return a line to follow `exit_text` if this screen's game is on disk to be resumed."""
        return ""

    # What the screen waits for.

    @property
    def takes_moves(self) -> bool:
        """Tell whether a person is to choose a cell."""
        return False

    @property
    def wants_totals(self) -> bool:
        """Tell whether to send this screen the history's totals, as `Counting` and `Counted`."""
        return False

    @property
    def is_pausing(self) -> bool:
        """Tell whether to hold back the job's result for now, unless the user types ahead."""
        return False

    def job(self) -> Job[Any] | None:
        """Return the background work that the screen needs. The loop cancels any other."""
        return None

    @property
    def is_complete(self) -> bool:
        """Tell whether the screen has every result that it needs to show, such as its labels."""
        job = self.job()
        return job is None or not job.completes_screen

    def wake_in(self) -> float | None:
        """Return the seconds until the screen needs a `Tick`, or None if it needs none."""
        return None

    # How the screen changes.

    @property
    def commands(self) -> CommandRegistry[Self]:
        """Return the screen's commands."""
        return CommandRegistry()

    def following(self, opener: Screen) -> Self:
        """Return this new screen with whatever it keeps from the screen that opened it."""
        return self

    def on_show(self) -> Step[Self]:
        """Prepare the screen when it opens, and again when the screen above it closes."""
        return self.stay()

    def before_input(self) -> Self:
        """Clear whatever lasts only until the next input."""
        return replace(self, notice="")

    def intercept(self, event: Key | Placed) -> Step[Self] | None:
        """Handle an input before the commands see it, or return None to pass it on."""
        return None

    def click_row(self, row: int, column: int) -> Step[Self]:
        """Handle a click on a row of the screen's list, `column` characters into the row."""
        return self.stay()

    def react(self, event: Event) -> Step[Self]:
        """Handle an event that results from an effect, such as `Saved` or `Failed`."""
        return self.stay()

    def tick(self, seconds: float) -> Step[Self]:
        """Let `seconds` pass."""
        return self.stay()

    def interrupt(self) -> Step[Self]:
        """Handle Ctrl-C."""
        return self.stay(Quit(INTERRUPTED))

    def warn_if_board_too_large(self) -> Self:
        """Add a notice the first time that the chosen renderer does not fit the window."""
        settings = self.settings
        if not settings.too_large_notice:
            return self
        if not settings.composite.falls_back(self.state, self.overlay(), self.shown_panes()):
            return self
        notice = f"{self.notice} {settings.too_large_notice}".strip()
        return replace(self, notice=notice, settings=replace(settings, too_large_notice=""))

    # Short ways to build a step.

    def stay(self, *effects: Effect) -> Step[Self]:
        """Keep this screen, and ask for any `effects`."""
        return self, effects

    def say(self, notice: str, *effects: Effect) -> Step[Self]:
        """Show a notice, and ask for any `effects`."""
        return replace(self, notice=notice), effects

    def ask(self, dialog: Dialog[Self]) -> Step[Self]:
        """Open a dialog."""
        return replace(self, dialog=dialog), ()

    def open(self, screen: Screen) -> Step[Self]:
        """Open another screen above this one."""
        return self.stay(Open(lambda _: screen))

    def start_game(self, game: NewGame, *effects: Effect) -> Step[Self]:
        """Leave this screen for a new game, and ask for any `effects`."""
        return self.stay(Open(lambda services: services.start_game(game), replaces=True), *effects)

    def load_game(self, reference: str) -> Step[Self]:
        """Leave this screen for the stored game with this name, id or path."""
        return self.stay(Open(lambda services: services.load_game(reference), replaces=True))


def update(screen: AnyScreen, event: Event) -> Step[AnyScreen]:
    """Return the screen that follows `event`, and the effects to carry out."""
    settings = screen.settings
    match event:
        case Tick(seconds):
            # Line mode has printed the notice by now, and must not print it again.
            return (screen.before_input() if settings.line_mode else screen).tick(seconds)
        case Resize(width, height):
            return replace(screen, settings=replace(settings, width=width, height=height)).stay()
        case Closed(status):
            return screen.stay(Quit(status))
        case Interrupt():
            return screen.interrupt()
        case Returned(then, value):
            return then(screen, value)
        case Noticed(message) if message not in screen.notice:
            return screen.say(f"{screen.notice} {message}".strip())
        case Failed(message):
            return replace(screen, notice=message).react(event)
        case Key() | LineEntered() | Paste() if screen.dialog:
            return screen.dialog.answer(replace(screen, dialog=None, notice=""), event)
        case Key():
            return _on_key(screen.before_input(), event)
        case LineEntered(text):
            return _on_line(screen.before_input(), text)
        case Paste():
            return screen.before_input().say("Pasted text is ignored.")
        case Click(x, y):
            return _on_click(screen, x, y)
        case Placed():
            screen = screen.before_input()
            return screen.intercept(event) or screen.stay()
    return screen.react(event)


def _on_key(screen: AnyScreen, key: Key) -> Step[AnyScreen]:
    if step := screen.intercept(key):
        return step
    if command := screen.commands.for_key(key.name):
        return command.run(screen)
    if screen.settings.line_mode or key.name in ("page", "begin"):
        return screen.stay()
    return screen.say(f"{key.text!r} does nothing here. Press ? for the keys.")


def _on_line(screen: AnyScreen, entry: str) -> Step[AnyScreen]:
    if not entry:
        return _on_key(screen, Key("enter"))
    if found := screen.commands.for_entry(entry):
        command, argument = found
        return command.run_with(screen, argument) if command.run_with else command.run(screen)
    return screen.say(explain_unknown_entry(screen, entry))


def _on_click(screen: AnyScreen, x: int, y: int) -> Step[AnyScreen]:
    composite, panes = screen.settings.composite, screen.shown_panes()
    if place := composite.row_under(screen.state, panes, x, y):
        row, column = place
        cleared = replace(screen, dialog=None, notice="")
        if screen.dialog:
            return screen.dialog.click_row(cleared, row)
        return cleared.click_row(row, column)
    if screen.dialog:
        return screen.stay()
    cell = composite.cell_under(screen.state, screen.overlay(), panes, x, y)
    return update(screen, Placed(cell)) if cell else screen.stay()


def explain_unknown_entry(screen: Screen, entry: str) -> str:
    """Return the reply to a line-mode entry that is none of the screen's commands."""
    names = [command.name for command in screen.commands if not command.full_screen_only]
    advice = did_you_mean(entry.split()[0], names) or " Type help for the list."
    over = "The game is over, and " if screen.state.is_over else ""
    return f"{over}{entry[:20]!r} is not a command.{advice}"
