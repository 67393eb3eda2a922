"""The list of a screen's keys."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tictactoe.rendering.panes import Panes
from tictactoe.rendering.text import block_width, table, wrap
from tictactoe.session.commands import Command
from tictactoe.session.effects import Step
from tictactoe.session.events import Line
from tictactoe.session.pieces.dialogs import SCROLLING
from tictactoe.session.screen import AnyScreen, Dialog, Screen
from tictactoe.session.view_settings import ViewSettings
from tictactoe.terminal.events import Key, Paste

_MARGINS = 8


@dataclass(frozen=True)
class Help(Dialog[AnyScreen]):
    """The keys. The arrows scroll them and any other key closes them."""

    rows: Sequence[str]
    first: int = 0

    def answer(self, screen: AnyScreen, event: Key | Line | Paste) -> Step[AnyScreen]:
        hidden = len(self.rows) - screen.settings.composite.sheet_room
        if isinstance(event, Key) and event.name in SCROLLING and hidden > 0:
            first = max(0, min(self.first + SCROLLING[event.name], hidden))
            return screen.ask(replace(self, first=first))
        return screen.stay()

    def apply_to(self, panes: Panes, settings: ViewSettings) -> Panes:
        room, keys = settings.composite.sheet_room, [("Any key", "closes the help")]
        if len(self.rows) > room:
            keys.insert(0, ("↑↓", "scroll"))
        shown = self.rows[self.first : self.first + room]
        return replace(panes, sheet=["Help", *shown], notice="", keys=keys)

    @property
    def prompt(self) -> str:
        return "Press Enter: "


def help_command(
    other_rows: Callable[[Screen], list[tuple[str, str]]] = lambda _screen: [],
) -> Command[AnyScreen]:
    """`?`. The `other_rows` come first, for keys that are not commands."""

    def show_help(screen: AnyScreen) -> Step[AnyScreen]:
        settings = screen.settings
        keys = [*other_rows(screen), *screen.commands.help_rows(settings.line_mode)]
        room = settings.width - _MARGINS - block_width([key for key, _ in keys])
        wrapped = [
            ("" if number else key, line)
            for key, summary in keys
            for number, line in enumerate(wrap(summary, room))
        ]
        rows = table(wrapped, "<<")
        return screen.say("\n".join(rows)) if settings.line_mode else screen.ask(Help(rows))

    return Command("help", ("?",), "Show this help", show_help)
