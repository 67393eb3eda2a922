"""What `play` and `watch` have in common: a match in progress, with its status and its score."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass, field, replace
from typing import Any, Self

from tictactoe.coach.analysis import Analysis, analyze
from tictactoe.engine import GameState, Player, Position
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Banner, Panes, describe_search
from tictactoe.rendering.text import duration
from tictactoe.reports.analyze import analysis_blocks
from tictactoe.reports.document import as_text
from tictactoe.reports.history import describe_game
from tictactoe.search import SearchStats, Solution
from tictactoe.session.controls import CellLabels
from tictactoe.session.dialogs import Question, TextPrompt
from tictactoe.session.keybindings import Command
from tictactoe.session.match import Match
from tictactoe.session.messages import (
    Counted,
    Counting,
    Event,
    Job,
    NameTaken,
    Placed,
    Saved,
    Scored,
    Step,
)
from tictactoe.session.screen import Screen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame
from tictactoe.terminal.events import Key

_FLASH_SECONDS = 2.0
# The winning line flashes under three times a second. Faster flashing is a hazard to some people.
_FLASH_PHASE_SECONDS = 0.4


@dataclass(frozen=True)
class ComputerMove:
    """A legal move that a computer agent has chosen.

    Attributes:
        agent: The agent's resolved name.
        position: The chosen cell.
        stats: The work that the search took, or None if the agent does not search.
        seconds: How long the agent took.
    """

    agent: str
    position: Position
    stats: SearchStats | None
    seconds: float


@dataclass(frozen=True)
class Forfeit:
    """A computer agent's failure to give a legal move.

    Attributes:
        agent: The agent's resolved name.
        cause: What went wrong, such as "it raised ZeroDivisionError".
    """

    agent: str
    cause: str


@dataclass(frozen=True, kw_only=True)
class MatchScreen(Screen):
    """The base class of the screens on which a match is played.

    Attributes:
        match: The current game, the score, and what is kept on disk.
        labels: The labels in the empty cells.
        flash_left: Seconds for which the winning line has still to flash.
        pause_left: Seconds for which the computer's reply is still held back, so that the person
            sees their own mark first.
        computer_move: The computer's last move in this game.
        shows_search: Whether an agent that searches has moved in this game.
        wants_review: Whether line mode is waiting to print the review.
        has_unreviewed_game: Whether a person's finished game has yet to be searched for blunders.
        counted_share: How much of a long history has been counted, or None if no count is running.
        game_before: The last finished game, which can be reviewed until the user's next move.
    """

    match: Match
    labels: CellLabels = field(default_factory=CellLabels)
    flash_left: float = 0.0
    pause_left: float = 0.0
    computer_move: ComputerMove | None = None
    shows_search: bool = False
    wants_review: bool = False
    has_unreviewed_game: bool = False
    counted_share: float | None = None
    game_before: SavedGame | None = None

    # What the screen shows.

    @property
    def state(self) -> GameState:
        return self.match.state

    @property
    def scene(self) -> tuple[object, ...]:
        return *super().scene, self.state.is_over

    def panes(self) -> Panes:
        details = self._record_lines()
        if self._is_users_turn and (status := self.labels.status(self.state)):
            details.append(status)
        return Panes(
            score=self._score_line(),
            # Once the game is over, the banner says whether "you" won.
            headline=describe_game(self.match.game) if self.state.is_over else self._headline(),
            elapsed=self.match.game.elapsed,
            details=details,
            search=self._search_lines(),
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
        if self.state.is_over:
            result = self._headline()
            lines += [result if result.endswith("!") else f"{result}.", self._score_line()]
        if (self.state.is_over or not self.state.history) and self.counted_share is None:
            lines += self._record_lines()
        return "\n".join(lines)

    @property
    def prompt(self) -> str:
        return "restart, review or quit: "

    def exit_text(self) -> str:
        if not self.state.history:
            return self._score_line()
        board = self.settings.draw_for_scrollback(self.state)
        return f"{board}\n{describe_game(self.match.game)}. {self._score_line()}"

    # What the screen waits for.

    @property
    def is_move_due(self) -> bool:
        """Tell whether the computer may start to think, if it is the computer's turn."""
        return True

    def job(self) -> Job[Any] | None:
        state = self.state
        if self.wants_review and state.is_over:
            humans = self.match.game.humans
            return Job(
                "review", (state,), lambda _: [analyze(state, humans)], MatchScreen._print_review
            )
        if self._is_users_turn and (labelling := self.labels.job(state, MatchScreen._take_labels)):
            return labelling
        if self.match.computer_to_move:
            return self._move_job() if self.is_move_due else None
        if self.has_unreviewed_game:
            return Job(
                "blunders",
                (),
                lambda services: [services.trainer.review_latest()],
                lambda screen, _: replace(screen, has_unreviewed_game=False).stay(),
                completes_screen=False,
            )
        return None

    def wake_in(self) -> float | None:
        if not (self.state.is_over or self.settings.line_mode):
            next_second = 1 - self.match.game.elapsed % 1
            return min(self.pause_left or 1, next_second)
        if self.flash_left:
            return self.flash_left % _FLASH_PHASE_SECONDS or _FLASH_PHASE_SECONDS
        return None

    # How the screen changes.

    def following(self, opener: Screen) -> Self:
        game = opener._game_to_review if isinstance(opener, MatchScreen) else None
        return replace(self, game_before=game)

    def before_input(self) -> Self:
        return replace(self, notice="", flash_left=0.0)

    def intercept(self, event: Key | Placed) -> Step[Self] | None:
        shows_banner = self.state.is_over and not self.settings.line_mode
        return self.restart() if shows_banner and event == Key("enter") else None

    def react(self, event: Event) -> Step[Self]:
        match event:
            case Saved(name):
                saved = replace(self.match, saved_moves=self.state.positions)
                return replace(self, match=saved).say(f"Saved as '{name}'.")
            case NameTaken(save):
                text = f"Another game is saved as '{save.name}'. Overwrite it?"
                overwrite = replace(save, overwrite=True)
                return self.ask(Question(text, lambda screen: screen.stay(overwrite)))
            case Scored(outcome):
                return replace(self, match=self.match.scored(outcome)).stay()
            case Counting(share):
                return replace(self, counted_share=share).stay()
            case Counted(stats):
                return replace(self, match=self.match.with_totals(stats), counted_share=None).stay()
        return self.stay()

    def tick(self, seconds: float) -> Step[Self]:
        return replace(
            self,
            match=self.match.after(seconds),
            flash_left=max(0.0, self.flash_left - seconds),
            pause_left=max(0.0, self.pause_left - seconds),
        ).stay()

    def play(self, position: Position) -> Step[Self]:
        """Make a legal move for the side to move."""
        match, effects = self.match.play(position)
        flashes = match.state.winning_lines and not self.settings.line_mode
        awaits_reply = self.match.person_to_move and match.computer_to_move
        needs_review = match.state.is_over and bool(match.game.humans)
        return replace(
            self,
            match=match,
            flash_left=_FLASH_SECONDS if flashes else 0.0,
            pause_left=self.settings.reply_delay if awaits_reply else 0.0,
            has_unreviewed_game=self.has_unreviewed_game or needs_review,
            game_before=None if self._is_users_turn else self.game_before,
        ).stay(*effects)

    def take_answer(self, answer: ComputerMove | Forfeit) -> Step[Self]:
        """Play the move that the computer chose, or end the game if it gave no legal move."""
        if isinstance(answer, Forfeit):
            notice = f"{self.settings.name(answer.agent)} forfeits: {answer.cause}."
            return replace(self, notice=notice).take_step(self.match.forfeit())
        shows_search = self.shows_search or answer.stats is not None
        return replace(self, computer_move=answer, shows_search=shows_search).play(answer.position)

    def take_step(self, step: Step[Match]) -> Step[Self]:
        """Keep the new match that a `Match` method returned, and pass on its effects."""
        match, effects = step
        return replace(self, match=match), effects

    def cleared(self) -> Self:
        """Return the screen ready for the next game, with no labels, flash or search pane."""
        return replace(
            self,
            labels=CellLabels(),
            flash_left=0.0,
            pause_left=0.0,
            computer_move=None,
            shows_search=False,
            wants_review=False,
            game_before=self._game_to_review,
        )

    @abstractmethod
    def restart(self) -> Step[Self]:
        """Start the next game of the match."""

    def toggle_labels(self) -> Step[Self]:
        """Switch the labels on or off."""
        labels = self.labels.toggled()
        note = labels.legend(self.state, self.settings)
        return replace(self, labels=labels).say(note)

    def review(self) -> Step[Self]:
        """Open the review of the finished game. Line mode prints the review instead."""
        if self.settings.line_mode and self.state.is_over:
            return replace(self, wants_review=True).stay()
        if not self.settings.line_mode and (game := self._game_to_review):
            return self.open(ReplayScreen.for_review(game))
        return self.say("The review comes when the game is over.")

    def ask_for_save_name(self) -> Step[Self]:
        """Ask for a name, and then save the game under it."""
        return self.ask(TextPrompt("Save as (Enter alone makes up a name)", type(self).save_as))

    def save_as(self, name: str) -> Step[Self]:
        """Save the game as `name`, or under a made-up name if `name` is empty."""
        return self.stay(self.match.save(name or None))

    def _move_job(self) -> Job[ComputerMove | Forfeit]:
        state, number = self.state, self.match.round
        agent = self.match.game.agent(state.next_player)
        return Job(
            "move",
            (agent, state, number),
            lambda services: [services.choose_move(agent, state, number)],
            type(self).take_answer,
            completes_screen=False,
        )

    def _take_labels(self, solution: Solution) -> Step[Self]:
        return replace(self, labels=self.labels.with_solution(self.state, solution)).stay()

    def _print_review(self, analysis: Analysis) -> Step[Self]:
        settings, blocks = self.settings, analysis_blocks(analysis, "Review")
        text = as_text(blocks, settings.scheme, settings.renderer)
        return replace(self, wants_review=False).say(text)

    @property
    def _game_to_review(self) -> SavedGame | None:
        return self.match.game if self.state.is_over else self.game_before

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

    def _score_line(self) -> str:
        """Return the score, with the players' names if the window has room for them."""
        if self.match.is_two_player and self.counted_share is not None:
            return "Score not counted yet"
        score = self.match.game.score

        def line(x: str, o: str) -> str:
            return f"{x} {score.x_wins} · Drawn {score.draws} · {o} {score.o_wins}"

        named = line(*map(self.seat_name, SIDES))
        fits = self.settings.line_mode or len(named) + 2 <= self.settings.width
        return named if fits else line(*SIDES)

    def _record_lines(self) -> list[str]:
        """Return the person's record against this opponent, or the progress in counting it."""
        if self.counted_share is not None:
            return [f"Counting past games… {self.counted_share:.0%}"]
        if (record := self.match.record) is None:
            return []
        return [
            f"Won {record.wins}, drew {record.draws}, lost {record.losses}",
            f"Unbeaten run {record.unbeaten_run}, best {record.best_unbeaten_run}",
        ]


REVIEW = Command[Any](
    "review", ("v",), "Review the finished game with the coach", MatchScreen.review
)
SAVE = Command[Any](
    "save", ("s",), "Save the game by name", MatchScreen.ask_for_save_name, MatchScreen.save_as
)
