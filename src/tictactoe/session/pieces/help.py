"""The list of a screen's keys."""

from collections.abc import Callable

from tictactoe.rendering.text import REPORT_WIDTH, block_width, table, wrap
from tictactoe.session.commands import Command
from tictactoe.session.effects import Step
from tictactoe.session.pieces.dialogs import Page
from tictactoe.session.screen import AnyScreen, Screen

_MARGINS = 8


def help_command(
    other_rows: Callable[[Screen], list[tuple[str, str]]] = lambda _screen: [],
) -> Command[AnyScreen]:
    """`?`. The `other_rows` come first, for keys that are not commands."""

    def show_help(screen: AnyScreen) -> Step[AnyScreen]:
        settings = screen.settings
        keys = [*other_rows(screen), *screen.commands.help_rows(settings.line_mode)]
        room = min(settings.width, REPORT_WIDTH) - _MARGINS - block_width([key for key, _ in keys])
        wrapped = [
            ("" if number else key, line)
            for key, summary in keys
            for number, line in enumerate(wrap(summary, room))
        ]
        rows = table(wrapped, "<<")
        return screen.say("\n".join(rows)) if settings.line_mode else screen.ask(Page("Help", rows))

    return Command("help", ("?",), "Show this help", show_help)
