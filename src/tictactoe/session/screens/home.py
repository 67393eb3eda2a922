"""The front door: everything that a player can do, each a key or a click away."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import final

from tictactoe import ansi
from tictactoe.engine import GameState, Rules, new_game
from tictactoe.engine.notation import parse_moves
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import counted, table
from tictactoe.reports.history import history_row, players, short_rules
from tictactoe.reports.stats import stats_text
from tictactoe.session.choices import Choices
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import (
    ListGames,
    LookAround,
    Practise,
    Quit,
    Review,
    SetUp,
    Start,
    Step,
)
from tictactoe.session.events import Event, GamesListed, Overview, Report, RowClicked, Shown
from tictactoe.session.jobs import Job, Summarise
from tictactoe.session.pieces.dialogs import SCROLLING, Menu, Page
from tictactoe.session.pieces.game_commands import carry_on
from tictactoe.session.pieces.help import help_command
from tictactoe.session.screen import Screen
from tictactoe.storage import SavedGame, SaveEntry
from tictactoe.terminal.events import Key

_WIDTH, _BOARD_HEIGHT = 48, 20
_A_GAME_IN_PLAY = parse_moves("B2 A1 C1 A3 A2", Rules())
_NO_GAMES = "No game has been finished yet."
_TITLES = {
    "continue": "Continue",
    "play": "Play",
    "new": "New game",
    "practice": "Practice",
    "games": "Past games",
    "watch": "Watch",
    "stats": "Stats",
    "quit": "Quit",
}


@final
@dataclass(frozen=True, kw_only=True)
class HomeScreen(Screen):
    """A menu. The `report` is worked out in the background each time that the screen is shown."""

    choices: Choices = field(default_factory=Choices)
    unfinished: SaveEntry | None = None
    report: Report | None = None
    selected: int = 0
    wants_stats: bool = False

    @property
    def state(self) -> GameState:
        game = self.unfinished and self.unfinished.game
        return game.state if game else _A_GAME_IN_PLAY

    def panes(self) -> Panes:
        scheme, items, rows = self.settings.scheme, self._items(), []
        for number, (command, about) in enumerate(items):
            pointer, style = ("▸", scheme.accent) if number == self.selected else (" ", "")
            key = ansi.styled(command.key_label, scheme.strong)
            rows.append(
                [
                    f"{ansi.styled(pointer, style)} {key}",
                    ansi.styled(_TITLES[command.name], style),
                    ansi.styled(about if self.settings.width > _WIDTH else "", scheme.faint),
                ]
            )
        sheet = Sheet("", table(rows, "<<<"), self.selected, _WIDTH, _BOARD_HEIGHT, has_logo=True)
        keys = [("↑↓", "choose"), ("Enter", items[self.selected][0].name)]
        notice = "Counting your games…" if self.wants_stats else ""
        return Panes(
            title="Tic-tac-toe",
            sheet=sheet,
            notice=notice,
            keys=keys + COMMANDS.key_bar("help", "quit"),
        )

    def job(self) -> Job | None:
        return None if self.report else Summarise()

    @property
    def commands(self) -> CommandRegistry[HomeScreen]:
        return COMMANDS

    def intercept(self, event: Event) -> Step[HomeScreen] | None:
        if isinstance(event, Key) and event.name in SCROLLING:
            selected = (self.selected + SCROLLING[event.name]) % len(self._items())
            return replace(self, selected=selected).stay()
        return self._run(self.selected) if event in (Key("enter"), Key(" ")) else None

    def react(self, event: Event) -> Step[HomeScreen]:
        match event:
            case Shown():
                screen = replace(self, report=None, wants_stats=False, selected=0)
                return screen.say(self.warning or self.notice, LookAround())
            case Overview(unfinished, remembered):
                choices = self.choices.remembering(remembered)
                return replace(self, choices=choices, unfinished=unfinished).stay()
            case Report():
                screen = replace(self, report=event)
                return screen.show_stats() if self.wants_stats else screen.stay()
            case GamesListed():
                return self._offer(event)
            case RowClicked(row):
                return self._run(row)
        return self.stay()

    def watch(self) -> Step[HomeScreen]:
        """Have your opponent play the perfect one, on your board."""
        return self.stay(Start(new_game(self.choices.rules), self.choices.computer, "impossible"))

    def show_stats(self) -> Step[HomeScreen]:
        """Show the report, once there is one."""
        if self.report is None:
            return replace(self, wants_stats=True).stay()
        if not (self.report.stats.games or self.report.learning.solved):
            return replace(self, wants_stats=False).say(_NO_GAMES)
        settings = self.settings
        text = stats_text(self.report.stats, self.report.learning, settings.scheme, settings.name)
        return replace(self, wants_stats=False).ask(Page("Stats", text.split("\n")))

    def _run(self, row: int) -> Step[HomeScreen]:
        return self._items()[row][0].run(replace(self, selected=row))

    def _items(self) -> list[tuple[Command[HomeScreen], str]]:
        name, choices = self.settings.name, self.choices
        due = len(self.report.learning.due) if self.report else 0
        next_game = SavedGame(new_game(choices.rules), *choices.seats)
        about = {
            "play": f"{players(next_game, name)} · {short_rules(choices.rules)}",
            "new": "another opponent or board",
            "practice": f"{counted(due, 'mistake')} to put right" if due else "puzzles",
            "games": "go over them with the coach",
            "watch": f"{choices.computer} v impossible",
            "stats": "are you getting better?",
            "quit": "",
        }
        if self.unfinished and (game := self.unfinished.game):
            about["continue"] = (
                f"{players(game, name)} · {counted(len(game.state.history), 'move')}"
            )
        return [(command, about[command.name]) for command in COMMANDS if command.name in about]

    def _offer(self, listed: GamesListed) -> Step[HomeScreen]:
        games = {record.reference: record for record in listed.records}
        if not games:
            return self.say(_NO_GAMES)

        def review(screen: HomeScreen, reference: str) -> Step[HomeScreen]:
            if reference not in games:
                return screen.ask(menu)
            selected = list(games).index(reference)  # The list is still there on the way back.
            return replace(screen, dialog=replace(menu, selected=selected)).stay(
                Review(games[reference].to_game())
            )

        # The result comes first, since a narrow window shows no more.
        rows = table(
            [history_row(record, self.settings.name)[::-1] for record in games.values()], "<<<<"
        )
        menu = Menu("Past games", list(zip(games, rows, strict=True)), review, shows_names=False)
        return self.ask(menu)


COMMANDS = CommandRegistry[HomeScreen](
    Command(
        "continue",
        ("c",),
        "Carry on the newest unfinished game",
        lambda s: carry_on(s, s.unfinished),
    ),
    Command(
        "play", ("p",), "Play the game that you last set up", lambda s: s.stay(Start.of(s.choices))
    ),
    Command("new", ("n",), "Set up another game", lambda s: s.stay(SetUp(s.choices))),
    Command(
        "practice",
        ("r",),
        "Practise your mistakes, and puzzles",
        lambda s: s.stay(Practise(s.choices.rules)),
    ),
    Command("games", ("g",), "Review a past game", lambda s: s.stay(ListGames())),
    Command("watch", ("w",), "Watch your opponent play the perfect one", HomeScreen.watch),
    Command("stats", ("s",), "Show your progress and records", HomeScreen.show_stats),
    help_command(),
    Command("quit", QUIT_KEYS, "Quit", lambda s: s.stay(Quit())),
    reserved=(*SCROLLING, "enter", " "),
)
