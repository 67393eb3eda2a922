"""The home screen: a menu of everything that a player can do."""

from collections.abc import Callable, Iterator
from typing import Any

from tictactoe import ansi
from tictactoe.coach.challenges import Challenge, ChallengeProgress
from tictactoe.engine import GameState, Rules, new_game
from tictactoe.engine.notation import parse_moves
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.rendering.text import counted, table
from tictactoe.reports.document import as_text
from tictactoe.reports.history import history_row, players, short_rules
from tictactoe.reports.stats import stats_blocks
from tictactoe.session.choices import Choices
from tictactoe.session.dialogs import SCROLLING, Menu, Page
from tictactoe.session.events import Placed
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.screen import Session
from tictactoe.session.screens.challenges import challenge_game, offer_challenges
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.screens.setup import SetupScreen, StartScreen
from tictactoe.storage import SavedGame
from tictactoe.storage.learning import Learning
from tictactoe.storage.stats import BoardFilter, Stats
from tictactoe.terminal.events import Key

_WIDTH, _BOARD_HEIGHT = 48, 20
_A_GAME_IN_PLAY = parse_moves("B2 A1 C1 A3 A2", Rules())
_GAMES_LISTED = 200
_NO_GAMES = "No game has been finished yet."


class HomeScreen(StartScreen):
    """The main menu.

    Attributes:
        report: The history's totals and the user's progress. They are worked out in the background
            each time that the screen is shown.
        selected: The index of the row that Enter chooses.
        waiting: A command that needs the report, to be run as soon as the report is ready.
    """

    is_home = True

    def __init__(self, session: Session, choices: Choices) -> None:
        super().__init__(session, choices)
        self.report: tuple[Stats, Learning] | None = None
        self.selected = 0
        self.waiting: Callable[[], None] | None = None

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry(
            self.continue_command,
            Command("play", ("p",), "Play the game that you last set up", self.play),
            Command("new", ("n",), "Set up another game", self.set_up, label="New game"),
            Command("challenge", ("a",), "Play the next challenge", self.play_challenge),
            Command(
                "challenges", ("k",), "List the challenges", self.list_challenges, label="See all"
            ),
            Command("practice", ("r",), "Practise your mistakes, and puzzles", self.practise),
            Command("games", ("g",), "Review a past game", self.list_games, label="Past games"),
            Command("analysis", ("b",), "Try moves on an empty board", self.open_analysis_board),
            Command("watch", ("w",), "Watch your opponent play the perfect one", self.watch),
            Command("stats", ("s",), "Show your progress and records", self.show_stats),
            self.help_command,
            Command("quit", QUIT_KEYS, "Quit", self.session.quit),
            reserved=(*SCROLLING, "enter", " "),
        )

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
                    ansi.styled(command.label or command.name.capitalize(), style),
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
            keys=keys + self.commands.key_bar("help", "quit"),
        )

    def jobs(self) -> list[Job[Any]]:
        return [] if self.report else [Job(("report",), self._make_report, self._take_report)]

    def on_show(self) -> None:
        super().on_show()
        self.report, self.waiting, self.selected = None, None, 0
        # A warning may have come just as the screen above closed, so home shows them all.
        self.say(" ".join(self.services.warnings.all()) or self.notice)

    def intercept(self, event: Key | Placed) -> bool:
        if isinstance(event, Key) and event.name in SCROLLING:
            self.selected = (self.selected + SCROLLING[event.name]) % len(self._items())
        elif event in (Key("enter"), Key(" ")):
            self.click_row(self.selected, 0)
        else:
            return False
        return True

    def click_row(self, row: int, column: int) -> None:
        self.selected = row
        self._items()[row][0].run()

    def play(self) -> None:
        """Start the game that was last set up."""
        self.session.start_game(self.choices.game)

    def set_up(self) -> None:
        """Open the set-up form."""
        self.session.open(SetupScreen(self.session, self.choices))

    def play_challenge(self) -> None:
        """Start the first challenge still to do, or show the list if all are done."""
        if self._progress is None:
            self.waiting = self.play_challenge
        elif challenge := self._progress.next():
            self._start_challenge(challenge)
        else:
            self.list_challenges()

    def list_challenges(self) -> None:
        """Show the list of challenges, to start one."""
        if self._progress is None:
            self.waiting = self.list_challenges
        else:
            offer_challenges(self, self._progress, self._start_challenge)

    def practise(self) -> None:
        """Open practice, with puzzles for the chosen board."""
        self.session.open(PracticeScreen(self.session, self.choices.rules))

    def list_games(self) -> None:
        """List the latest past games, to review one."""
        games = {
            each.reference: each for each in self.services.folder.history.latest(_GAMES_LISTED)
        }
        if not games:
            self.say(_NO_GAMES)
            return

        def review(reference: str) -> None:
            self.dialog = menu  # The list stays open beneath the review, to come back to.
            if reference in games:
                game = games[reference].to_game()
                self.session.open(ReplayScreen(self.session, game, is_review=True))

        # The result comes first, since a narrow window cuts off the rest of the row.
        rows = table(
            [history_row(record, self.settings.name)[::-1] for record in games.values()], "<<<<"
        )
        options = list(zip(games, rows, strict=True))
        self.dialog = menu = Menu("Past games", options, review, shows_names=False)

    def open_analysis_board(self) -> None:
        """Open the analysis board, empty and with the chosen rules."""
        self.session.open(ReplayScreen(self.session, SavedGame(new_game(self.choices.rules))))

    def watch(self) -> None:
        """Have the chosen opponent play the perfect agent, on the chosen board."""
        state = new_game(self.choices.rules)
        self.session.start_game(NewGame(state, self.choices.computer, "impossible"))

    def show_stats(self) -> None:
        """Show the statistics, at once or as soon as they are ready."""
        if self.report is None:
            self.waiting = self.show_stats
        elif self.report[0].games or self.report[1].solved:
            text = as_text(stats_blocks(*self.report, self.settings.name), self.settings.scheme)
            self.dialog = Page("Stats", text.split("\n"), self.settings)
        else:
            self.say(_NO_GAMES)

    def _make_report(self) -> Iterator[tuple[Stats, Learning]]:
        trainer = self.services.trainer
        for count in trainer.count_history():
            if isinstance(count, Stats):
                yield count, trainer.learning(BoardFilter())

    def _take_report(self, report: tuple[Stats, Learning]) -> None:
        self.report, waiting, self.waiting = report, self.waiting, None
        if waiting:
            waiting()

    @property
    def _progress(self) -> ChallengeProgress | None:
        return ChallengeProgress.of(self.report[0].has_feat) if self.report else None

    def _start_challenge(self, challenge: Challenge) -> None:
        self.session.start_game(challenge_game(challenge, self.choices.early_draw))

    def _describe_next_challenge(self) -> str:
        if self._progress is None:
            return ""
        if (challenge := self._progress.next()) is None:
            return "all done; play one again"
        return f"{challenge.number}. {challenge.title}"

    def _items(self) -> list[tuple[Command, str]]:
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
            "analysis": "try any move on a board",
            "watch": f"{choices.computer} v impossible",
            "stats": "are you getting better?",
            "quit": "",
        }
        if self.unfinished and (game := self.unfinished.game):
            about["continue"] = (
                f"{players(game, name)} · {counted(len(game.state.history), 'move')}"
            )
        return [
            (command, about[command.name]) for command in self.commands if command.name in about
        ]
