"""The set-up form. Line mode asks its questions one at a time instead."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import final

from tictactoe import ansi
from tictactoe.engine import Board, GameState, Position
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.reports.history import summarise
from tictactoe.search import is_exact
from tictactoe.session.choices import MORE, Choices
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import Close, LookAround, Remember, Start, Step
from tictactoe.session.events import Event, Overview, RowClicked, Shown
from tictactoe.session.pieces.game_commands import carry_on
from tictactoe.session.pieces.help import help_command
from tictactoe.session.screen import Screen
from tictactoe.storage import SaveEntry

_HEADINGS = {
    "opponent": "Opponent",
    "level": "Level",
    "agent": "Agent",
    "side": "You play",
    "starts": "Starts",
    "first": "Starts",
    "board": "Board",
    "k": "In a row",
    "line": "A line",
}
_WIDTH, _HEADING_WIDTH, _BORDERS = 52, 11, 6
_MOST_FIELDS, _BOARD_HEIGHT = 8, 14


@final
@dataclass(frozen=True, kw_only=True)
class SetupScreen(Screen):
    """The arrows move the `focus` among the fields, and change the option in it."""

    choices: Choices = field(default_factory=Choices)
    focus: str = "level"
    unfinished: SaveEntry | None = None

    @property
    def state(self) -> GameState:
        """The board to be played on, with one line to show how long that is."""
        rules, mark = self.choices.rules, self.choices.rules.first
        board, start = Board.empty(rules), (rules.size - rules.k) // 2
        for place in range(start, start + rules.k):
            board = board.place(Position(place, place), mark)
        return GameState(board, mark)

    def panes(self) -> Panes:
        fields, scheme = self.choices.fields(), self.settings.scheme
        rows = [self._row(name) for name in fields] + [""] * (self._start_row - len(fields))
        start = ansi.styled("  Start  ", ansi.combined(scheme.accent, scheme.highlight))
        rows.append(" " * _HEADING_WIDTH + start)
        sheet = Sheet("New game", rows, fields.index(self._focus), _WIDTH, _BOARD_HEIGHT)
        keys = [("↑↓←→", "choose"), *COMMANDS.key_bar("start"), ("Esc", self.leaving_word)]
        advice = [self._advice()]
        if self.unfinished and self.unfinished.game:
            advice.append(f"c continues: {summarise(self.unfinished.game, self.settings.name)}")
        return Panes(title="Tic-tac-toe", sheet=sheet, notice="\n".join(advice), keys=keys)

    @property
    def commands(self) -> CommandRegistry[SetupScreen]:
        return COMMANDS

    def react(self, event: Event) -> Step[SetupScreen]:
        match event:
            case Shown():
                return self.stay(LookAround())
            case Overview(unfinished, remembered):
                choices = self.choices.remembering(remembered)
                return replace(self, choices=choices, unfinished=unfinished).stay()
            case RowClicked(row, column):
                return self._click(row, column - _HEADING_WIDTH)
        return self.stay()

    def move_focus(self, step: int) -> Step[SetupScreen]:
        """Go to the next field, or the one before."""
        fields = self.choices.fields()
        return replace(self, focus=fields[(fields.index(self._focus) + step) % len(fields)]).stay()

    def change(self, step: int) -> Step[SetupScreen]:
        """Pick the next option, or the one before."""
        options = self.choices.options(self._focus)
        return self._pick(options[(options.index(self.choices[self._focus]) + step) % len(options)])

    def start(self) -> Step[SetupScreen]:
        """Begin the game, and remember how it was set up."""
        return self.stay(Start.of(self.choices), Remember(self.choices.to_remember()))

    @property
    def _focus(self) -> str:
        return self.focus if self.focus in self.choices.fields() else "opponent"

    @property
    def _start_row(self) -> int:
        """Below the longest list of fields, so that it stays put; sooner in a short window."""
        return max(
            len(self.choices.fields()), min(_MOST_FIELDS, self.settings.composite.sheet_room - 1)
        )

    def _pick(self, option: str) -> Step[SetupScreen]:
        return replace(self, choices=self.choices.picking({self._focus: option})).stay()

    def _click(self, row: int, column: int) -> Step[SetupScreen]:
        fields = self.choices.fields()
        if row >= len(fields):
            return self.start() if row == self._start_row else self.stay()
        screen = replace(self, focus=fields[row])
        if column < 0:
            return screen.stay()
        if not self._shows_every_option(fields[row]):
            return screen.change(-1 if column < 2 else 1)
        for option in self.choices.options(fields[row]):
            if (column := column - len(option) - 2) < 0:
                return screen._pick(option)
        return screen.stay()

    def _shows_every_option(self, name: str) -> bool:
        room = min(_WIDTH + 2, self.settings.width) - _BORDERS - _HEADING_WIDTH
        return sum(len(option) + 2 for option in self.choices.options(name)) <= room

    def _row(self, name: str) -> str:
        scheme, picked, has_focus = self.settings.scheme, self.choices[name], name == self._focus
        style = ansi.combined(scheme.accent, scheme.highlight) if has_focus else scheme.strong
        heading = f"{'▸' if has_focus else ' '} {_HEADINGS[name]}".ljust(_HEADING_WIDTH)
        if not self._shows_every_option(name):
            return f"{heading}← {ansi.styled(printable(picked), style)} →"
        return heading + "".join(
            ansi.styled(f"[{option}]", style)
            if option == picked
            else ansi.styled(f" {option} ", scheme.faint)
            for option in self.choices.options(name)
        )

    def _advice(self) -> str:
        choices, rules = self.choices, self.choices.rules
        if self._focus == "level" and choices["level"] == MORE:
            return "The other agents: press ↓, and then ← or → to go through them."
        if self._focus in ("level", "agent"):
            return f"{choices.computer}: {choices.agents[choices.computer]}."
        if self._focus not in ("board", "k", "line"):
            return "Two people take turns at this keyboard." if "first" in choices.fields() else ""
        if rules.misere:
            return f"Misère: whoever gets {rules.k} in a row loses."
        if rules.k == 3 < rules.size or (rules.k == 4 and rules.size > 5):
            return f"{rules}. The side that starts can force a win."
        is_solved = is_exact(Board.empty(rules))
        return f"{rules}. {'Best play draws' if is_solved else 'Too large for perfect play'}."


COMMANDS = CommandRegistry[SetupScreen](
    Command("start", ("enter",), "Start the game", SetupScreen.start),
    Command("down", ("down", "tab"), "The next field", lambda s: s.move_focus(1)),
    Command("up", ("up",), "The field before", lambda s: s.move_focus(-1)),
    Command("right", ("right", " "), "The next option", lambda s: s.change(1)),
    Command("left", ("left",), "The option before", lambda s: s.change(-1)),
    Command(
        "continue",
        ("c",),
        "Carry on the newest unfinished game",
        lambda s: carry_on(s, s.unfinished),
    ),
    help_command(),
    Command("quit", ("escape", *QUIT_KEYS), "Go back", lambda s: s.stay(Close())),
)
