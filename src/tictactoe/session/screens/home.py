"""The home screen: a menu of everything that a player can do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar, final

from tictactoe import ansi
from tictactoe.coach.challenges import Challenge, ChallengeProgress
from tictactoe.engine import GameState, Rules, new_game
from tictactoe.engine.notation import parse_moves
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import counted, table
from tictactoe.reports.document import as_text
from tictactoe.reports.history import history_row, players, short_rules
from tictactoe.reports.stats import stats_blocks
from tictactoe.session.dialogs import HELP, SCROLLING, Menu, Page
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.messages import Call, Job, Placed, Quit, Step
from tictactoe.session.screens.challenges import challenge_game, challenge_menu
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.screens.setup import CONTINUE, SetupScreen, StartScreen
from tictactoe.storage import SavedGame
from tictactoe.storage.learning import Learning
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import BoardFilter, Stats
from tictactoe.terminal.events import Key

_WIDTH, _BOARD_HEIGHT = 48, 20
_A_GAME_IN_PLAY = parse_moves("B2 A1 C1 A3 A2", Rules())
_GAMES_LISTED = 200
_NO_GAMES = "No game has been finished yet."
_TITLES = {
    "continue": "Continue",
    "play": "Play",
    "new": "New game",
    "challenge": "Challenge",
    "challenges": "See all",
    "practice": "Practice",
    "games": "Past games",
    "watch": "Watch",
    "stats": "Stats",
    "quit": "Quit",
}


@final
@dataclass(frozen=True, kw_only=True)
class HomeScreen(StartScreen):
    """The main menu.

    Attributes:
        report: The history's totals and the user's progress. They are worked out in the background
            each time that the screen is shown.
        selected: The index of the row that Enter chooses.
        waiting: A command that needs the report, to be run as soon as the report is ready.
    """

    is_home: ClassVar[bool] = True

    report: tuple[Stats, Learning] | None = None
    selected: int = 0
    waiting: Callable[[HomeScreen], Step[HomeScreen]] | None = None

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
        challenge = self._progress.next() if self._progress else None
        # The challenge's row is too narrow for its goal and board, so they go below the menu.
        notice = f"Challenge {challenge.number}: {challenge.summary}." if challenge else ""
        return Panes(
            title="Tic-tac-toe",
            sheet=sheet,
            notice="Counting your games…" if self.waiting else notice,
            keys=keys + COMMANDS.key_bar("help", "quit"),
        )

    def job(self) -> Job[tuple[Stats, Learning]] | None:
        if self.report:
            return None
        return Job(
            "report",
            (),
            lambda services: [
                (services.trainer.totals(), services.trainer.learning(BoardFilter()))
            ],
            HomeScreen._take_report,
        )

    @property
    def commands(self) -> CommandRegistry[HomeScreen]:
        return COMMANDS

    def intercept(self, event: Key | Placed) -> Step[HomeScreen] | None:
        if isinstance(event, Key) and event.name in SCROLLING:
            selected = (self.selected + SCROLLING[event.name]) % len(self._items())
            return replace(self, selected=selected).stay()
        return self._run(self.selected) if event in (Key("enter"), Key(" ")) else None

    def on_show(self) -> Step[HomeScreen]:
        screen, effects = super().on_show()
        # A warning may have come just as the screen above closed, so home shows them all.
        warn = Call(lambda services: services.warnings.current(), HomeScreen._show_warnings)
        return replace(screen, report=None, waiting=None, selected=0).stay(*effects, warn)

    def click_row(self, row: int, column: int) -> Step[HomeScreen]:
        return self._run(row)

    def play(self) -> Step[HomeScreen]:
        """Start the game that was last set up."""
        return self.start_game(self.choices.game)

    def set_up(self) -> Step[HomeScreen]:
        """Open the set-up form."""
        return self.open(SetupScreen(choices=self.choices))

    def play_challenge(self) -> Step[HomeScreen]:
        """Start the first challenge still to do, or show the list if all are done."""
        if self._progress is None:
            return replace(self, waiting=HomeScreen.play_challenge).stay()
        challenge = self._progress.next()
        return self._start_challenge(challenge) if challenge else self.list_challenges()

    def list_challenges(self) -> Step[HomeScreen]:
        """Show the list of challenges, to start one."""
        if self._progress is None:
            return replace(self, waiting=HomeScreen.list_challenges).stay()
        return self.ask(challenge_menu(self._progress, HomeScreen._start_challenge))

    def practise(self) -> Step[HomeScreen]:
        """Open practice, with puzzles for the chosen board."""
        return self.open(PracticeScreen(rules=self.choices.rules))

    def list_games(self) -> Step[HomeScreen]:
        """List the latest past games, to review one."""
        return self.stay(
            Call(lambda services: services.folder.history.latest(_GAMES_LISTED), HomeScreen._offer)
        )

    def watch(self) -> Step[HomeScreen]:
        """Have the chosen opponent play the perfect agent, on the chosen board."""
        state = new_game(self.choices.rules)
        return self.start_game(NewGame(state, self.choices.computer, "impossible"))

    def show_stats(self) -> Step[HomeScreen]:
        """Show the statistics, at once or as soon as they are ready."""
        if self.report is None:
            return replace(self, waiting=HomeScreen.show_stats).stay()
        stats, learning = self.report
        if not (stats.games or learning.solved):
            return self.say(_NO_GAMES)
        text = as_text(stats_blocks(stats, learning, self.settings.name), self.settings.scheme)
        return self.ask(Page("Stats", text.split("\n")))

    def _take_report(self, report: tuple[Stats, Learning]) -> Step[HomeScreen]:
        screen = replace(self, report=report, waiting=None)
        return self.waiting(screen) if self.waiting else screen.stay()

    @property
    def _progress(self) -> ChallengeProgress | None:
        return ChallengeProgress.of(self.report[0].has_feat) if self.report else None

    def _start_challenge(self, challenge: Challenge) -> Step[HomeScreen]:
        return self.start_game(challenge_game(challenge, self.choices.early_draw))

    def _describe_next_challenge(self) -> str:
        if self._progress is None:
            return ""
        if (challenge := self._progress.next()) is None:
            return "all done; play one again"
        return f"{challenge.number}. {challenge.title}"

    def _show_warnings(self, warnings: list[str]) -> Step[HomeScreen]:
        return self.say(" ".join(warnings) or self.notice)

    def _run(self, row: int) -> Step[HomeScreen]:
        command, _ = self._items()[row]
        return command.run(replace(self, selected=row))

    def _items(self) -> list[tuple[Command[HomeScreen], str]]:
        """Return the command and the description of each row of the menu."""
        name, choices = self.settings.name, self.choices
        due = len(self.report[1].due) if self.report else 0
        next_game = SavedGame(new_game(choices.rules), *choices.seats)
        about = {
            "play": f"{players(next_game, name)} · {short_rules(choices.rules)}",
            "new": "another opponent or board",
            "challenge": self._describe_next_challenge(),
            "challenges": str(self._progress or ""),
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

    def _offer(self, records: list[GameRecord]) -> Step[HomeScreen]:
        games = {record.reference: record for record in records}
        if not games:
            return self.say(_NO_GAMES)

        def review(screen: HomeScreen, reference: str) -> Step[HomeScreen]:
            if reference not in games:
                return screen.ask(menu)
            selected = list(games).index(reference)
            # The list stays open beneath the review, to come back to.
            screen = replace(screen, dialog=replace(menu, selected=selected))
            return screen.open(ReplayScreen.for_review(games[reference].to_game()))

        # The result comes first, since a narrow window cuts off the rest of the row.
        rows = table(
            [history_row(record, self.settings.name)[::-1] for record in games.values()], "<<<<"
        )
        menu = Menu("Past games", list(zip(games, rows, strict=True)), review, shows_names=False)
        return self.ask(menu)


COMMANDS = CommandRegistry[HomeScreen](
    CONTINUE,
    Command("play", ("p",), "Play the game that you last set up", HomeScreen.play),
    Command("new", ("n",), "Set up another game", HomeScreen.set_up),
    Command("challenge", ("a",), "Play the next challenge", HomeScreen.play_challenge),
    Command("challenges", ("k",), "List the challenges", HomeScreen.list_challenges),
    Command("practice", ("r",), "Practise your mistakes, and puzzles", HomeScreen.practise),
    Command("games", ("g",), "Review a past game", HomeScreen.list_games),
    Command("watch", ("w",), "Watch your opponent play the perfect one", HomeScreen.watch),
    Command("stats", ("s",), "Show your progress and records", HomeScreen.show_stats),
    HELP,
    Command("quit", QUIT_KEYS, "Quit", lambda s: s.stay(Quit())),
    reserved=(*SCROLLING, "enter", " "),
)
