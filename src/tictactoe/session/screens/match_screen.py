"""What `play` and `watch` have in common: a match in progress, with its status and its score."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from tictactoe.coach.analysis import Analysis, analyze
from tictactoe.engine import GameState, Player, Position
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Banner, Panes, describe_search, list_candidates
from tictactoe.rendering.text import duration
from tictactoe.reports.analyze import analysis_blocks
from tictactoe.reports.document import as_text
from tictactoe.reports.history import describe_game
from tictactoe.search import Candidate
from tictactoe.session.controls import CellLabels
from tictactoe.session.dialogs import Question, TextPrompt
from tictactoe.session.events import Placed
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import Command
from tictactoe.session.match import Match
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.services import ComputerMove, Forfeit
from tictactoe.storage import SavedGame, SaveExistsError
from tictactoe.terminal.events import Key

_Answer = TypeVar("_Answer")

_FLASH_SECONDS = 2.0
# The winning line flashes under three times a second. Faster flashing is a hazard to some people.
_FLASH_PHASE_SECONDS = 0.4


class MatchScreen(Screen):
    """The base class of the screens on which a match is played.

    Attributes:
        request: The search that the user has asked for in this position, such as for a hint.
        flash_left: Seconds for which the winning line has still to flash.
        computer_move: The computer's last move in this game.
        shows_search: Whether an agent that searches has moved in this game.
        game_before: The last finished game, which can be reviewed until the user's next move.
    """

    def __init__(self, session: Session, match: Match) -> None:
        super().__init__(session)
        self.match = match
        self.labels = CellLabels()
        self.request: Job[Any] | None = None
        self.flash_left = 0.0
        self.computer_move: ComputerMove | None = None
        self.shows_search = False
        self.game_before: SavedGame | None = None
        if session.screens and isinstance(opener := session.screens[-1], MatchScreen):
            self.game_before = opener._game_to_review

    # What the screen shows.

    @property
    def state(self) -> GameState:
        return self.match.state

    @property
    def scene(self) -> tuple[object, ...]:
        return *super().scene, self.state.is_over

    def panes(self) -> Panes:
        return Panes(
            score=self.score_line(),
            # Once the game is over, the banner says whether "you" won.
            headline=describe_game(self.match.game) if self.state.is_over else self._headline(),
            elapsed=self.match.game.elapsed,
            details=self.record_lines(),
            search=self._search_lines(),
            candidates=self._candidates,
            legend=self.labels.signs(self.state),
        )

    def banner(self, next_game: str) -> Banner | None:
        """Return the result of a finished game. `next_game` is the label of the Enter key."""
        game, scheme, winner = self.match.game, self.settings.scheme, self.match.game.outcome.winner
        if not self.state.is_over:
            return None
        if winner is Player.NONE:
            text, style = describe_game(game), scheme.accent
        elif winner in game.humans and self.match.opponent:
            text, style = "You win!", scheme.good
        elif self.match.opponent:
            text, style = "You lose", scheme.mark(winner)
        else:
            text, style = f"{self.seat_name(winner)} wins!", scheme.mark(winner)
        return Banner(text, style, [("Enter", next_game), ("v", "see why")])

    def seat_name(self, side: Player) -> str:
        """Return who plays `side`, such as "You (X)"."""
        return self.settings.seat_name(self.match.game, side)

    def overlay(self) -> Overlay:
        phase = int((_FLASH_SECONDS - self.flash_left) / _FLASH_PHASE_SECONDS)
        is_lit = phase % 2 == 0 or not self.flash_left
        overlay = Overlay(line_lit=is_lit, interactive=not self.settings.line_mode)
        return self.labels.apply_to(overlay, self.state) if self._is_users_turn else overlay

    def describe(self) -> str:
        lines = ["", self._describe_last_move(), self.draw_board()]
        lines += list_candidates(self._candidates or ())
        if self.state.is_over:
            result = self._headline()
            lines += [result if result.endswith("!") else f"{result}.", self.score_line()]
        if self.state.is_over or not self.state.history:
            lines += self.record_lines()
        return "\n".join(lines)

    @property
    def prompt(self) -> str:
        return "restart, review or quit: "

    def exit_text(self) -> str:
        if not self.state.history:
            return self.score_line()
        board = self.settings.draw_for_scrollback(self.state)
        return f"{board}\n{describe_game(self.match.game)}. {self.score_line()}"

    def score_line(self) -> str:
        """Return the score, with the players' names if the window has room for them."""
        score = self.match.game.score

        def line(x: str, o: str) -> str:
            return f"{x} {score.x_wins} · Drawn {score.draws} · {o} {score.o_wins}"

        named = line(*map(self.seat_name, SIDES))
        fits = self.settings.line_mode or len(named) + 2 <= self.settings.width
        return named if fits else line(*SIDES)

    def record_lines(self) -> list[str]:
        """Return the person's record against this opponent, if there is one."""
        if (record := self.match.record) is None:
            return []
        return [
            f"Won {record.wins}, drew {record.draws}, lost {record.losses}",
            f"Unbeaten run {record.unbeaten_run}, best {record.best_unbeaten_run}",
        ]

    # What the screen waits for.

    @property
    def is_move_due(self) -> bool:
        """Tell whether the computer is to think now."""
        return self.match.computer_to_move

    def jobs(self) -> list[Job[Any]]:
        state, number = self.state, self.match.round
        if self.request:
            return [self.request]
        if self._is_users_turn and (labelling := self.labels.jobs(state)):
            return [*labelling]
        if not self.is_move_due:
            return []
        agent = self.match.game.agent(state.next_player)
        return [
            Job(
                ("move", agent, state, number),
                lambda: [self.services.choose_move(agent, state, number)],
                self.take_answer,
                delays="prompt",
            )
        ]

    def wake_in(self) -> float | None:
        if not (self.state.is_over or self.settings.line_mode):
            return 1 - self.match.game.elapsed % 1
        if self.flash_left:
            return self.flash_left % _FLASH_PHASE_SECONDS or _FLASH_PHASE_SECONDS
        return None

    # How the screen changes.

    def before_input(self) -> None:
        self.notice, self.flash_left = "", 0.0

    def intercept(self, event: Key | Placed) -> bool:
        if self.state.is_over and not self.settings.line_mode and event == Key("enter"):
            self.restart()
            return True
        return False

    def tick(self, seconds: float) -> None:
        self.match.tick(seconds)
        self.flash_left = max(0.0, self.flash_left - seconds)

    def search(
        self, name: str, work: Callable[[GameState], _Answer], then: Callable[[_Answer], None]
    ) -> None:
        """Start `work` on this position. `then` gets its answer, unless the game moves on."""
        state = self.state

        def finish(answer: _Answer) -> None:
            self.request = None
            then(answer)

        self.request = Job((name, state), lambda: [work(state)], finish)

    def play(self, position: Position) -> None:
        """Make a legal move for the side to move."""
        if self._is_users_turn:
            self.game_before = None
        self.match.play(position)
        self.request = None
        if self.state.winning_lines and not self.settings.line_mode:
            self.flash_left = _FLASH_SECONDS

    def take_answer(self, answer: ComputerMove | Forfeit) -> None:
        """Play the move that the computer chose, or end the game if it gave no legal move."""
        if isinstance(answer, Forfeit):
            self.say(f"{self.settings.name(answer.agent)} forfeits: {answer.cause}.")
            self.match.forfeit()
        else:
            self.computer_move = answer
            self.shows_search |= answer.stats is not None
            self.play(answer.position)

    def clear(self) -> None:
        """Get ready for the next game, with no labels, flash or search pane."""
        self.game_before = self._game_to_review
        self.labels, self.flash_left, self.shows_search = CellLabels(), 0.0, False
        self.request = self.computer_move = None

    @abstractmethod
    def restart(self) -> None:
        """Start the next game of the match."""

    def toggle_labels(self) -> None:
        """Switch the labels on or off."""
        self.say(self.labels.toggle(self.state, self.settings))

    @property
    def review_command(self) -> Command:
        """Return the command that opens the review. Line mode prints the review instead."""
        return Command("review", ("v",), "Review the finished game with the coach", self._review)

    @property
    def save_command(self) -> Command:
        """Return the command that saves the game by name."""
        return Command("save", ("s",), "Save the game by name", self._ask_for_name, self._save_as)

    def _review(self) -> None:
        if self.settings.line_mode and self.state.is_over:
            humans = self.match.game.humans
            self.search("review", lambda state: analyze(state, humans), self._print_review)
        elif not self.settings.line_mode and (game := self._game_to_review):
            self.session.open(ReplayScreen(self.session, game, is_review=True))
        else:
            self.say("The review comes when the game is over.")

    def _print_review(self, analysis: Analysis) -> None:
        blocks = analysis_blocks(analysis, "Review")
        self.say(as_text(blocks, self.settings.scheme, self.settings.renderer))

    def _ask_for_name(self) -> None:
        self.dialog = TextPrompt("Save as (Enter alone makes up a name)", self._save_as)

    def _save_as(self, name: str, overwrite: bool = False) -> None:
        try:
            self.say(f"Saved as '{self.match.save(name, overwrite)}'.")
        except SaveExistsError:
            text = f"Another game is saved as '{name}'. Overwrite it?"
            self.dialog = Question(text, lambda: self._save_as(name, overwrite=True))

    @property
    def _game_to_review(self) -> SavedGame | None:
        return self.match.game if self.state.is_over else self.game_before

    @property
    def _candidates(self) -> Sequence[Candidate] | None:
        return self.labels.candidates(self.state) if self._is_users_turn else None

    @property
    def _is_users_turn(self) -> bool:
        """Tell whether a person is to move. For a user who only watches, every turn counts."""
        return self.match.person_to_move or not self.match.game.humans

    def _headline(self) -> str:
        """Say whose turn it is, or how the game ended."""
        match, game, mover = self.match, self.match.game, self.state.next_player
        if match.computer_to_move:
            return f"{mover} is thinking…"
        if match.opponent and match.person_to_move:
            return f"Your turn ({mover})"
        if match.opponent and (winner := game.outcome.winner) is not Player.NONE:
            return f"{describe_game(game)}. You {'win!' if winner in game.humans else 'lose'}"
        return describe_game(game)

    def _search_lines(self) -> list[str]:
        if not (self.shows_search and (move := self.computer_move)):
            return []
        played = f"{self.settings.name(move.agent)} played {move.position}"
        work = filter(None, [describe_search(move.stats), duration(move.seconds)])
        return [played, ", ".join(work)]

    def _describe_last_move(self) -> str:
        """Return line mode's account of the last move, or of the players before the first move."""
        if not self.state.history:
            advice = " Type a cell such as B2, or help." if self.match.game.humans else ""
            return f"{self.state.rules}: {' v '.join(map(self.seat_name, SIDES))}.{advice}"
        last, move = self.state.history[-1], self.computer_move
        text = f"Move {last.move_number}: {self.seat_name(last.player)} played {last.position}."
        if move and move.stats is not None and move.position == last.position:
            text += f" ({describe_search(move.stats)})"
        return text
