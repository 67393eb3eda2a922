"""A game being played out: what `play` and `watch` share."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from tictactoe.coach.analysis import Analysis
from tictactoe.engine import GameState, Player, Position, Rules, abandon, make_move, new_game
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes, describe_search
from tictactoe.rendering.reports.analysis import analysis_text
from tictactoe.rendering.reports.records import describe_game
from tictactoe.session.board_screen import LabelledScreen
from tictactoe.session.commands import Command
from tictactoe.session.dialogs import Question, TextPrompt
from tictactoe.session.effects import Analyze, ChooseMove, Effect, Job, Log, Save
from tictactoe.session.events import Event, Forfeited, Logged, Moved, NameTaken, Saved
from tictactoe.session.replay import ReplayScreen
from tictactoe.session.screen import Step
from tictactoe.storage import SavedGame

FLASH_SECONDS = 2.0
# Under three changes a second: faster flashing is a hazard to some people.
_FLASH_PHASE_SECONDS = 0.4


@dataclass(frozen=True, kw_only=True)
class GameScreen(LabelledScreen):
    """One game of a match.

    `run_id` and `round` give each new game an id without drawing anything random. `logged` says
    that this game has already had an ending, and `saved_position` is where it was last
    saved by name.
    """

    game: SavedGame
    run_id: str = "run"
    round: int = 0
    logged: bool = False
    saved_position: GameState | None = None
    last_search: tuple[str, Moved] | None = None
    flash_left: float = 0.0
    reviewing: bool = False

    @property
    def state(self) -> GameState:
        return self.game.state

    @property
    def computer_to_move(self) -> bool:
        """Is it a computer agent's turn?"""
        return not self.state.is_over and self.state.next_player not in self.game.humans

    def play(self, position: Position) -> Step:
        """Make a legal move for whoever's turn it is."""
        state = make_move(self.state, position, round(self.game.elapsed, 3))
        flash = FLASH_SECONDS if state.winning_lines and not self.look.line_mode else 0.0
        screen = replace(self, game=replace(self.game, state=state), flash_left=flash)
        return screen.finish() if state.is_over else screen.stay(*screen.keep())

    def keep(self) -> tuple[Effect, ...]:
        """The effects that keep this game from being lost."""
        return ()

    def finish(self) -> Step:
        """Log the ending that the game has come to."""
        return replace(self, logged=True).stay(Log(self.game, again=self.logged))

    def next_game(self, rules: Rules) -> Self:
        """The match's next game."""
        old, number = self.game, self.round + 1
        game = SavedGame(new_game(rules), old.x, old.o, f"{self.run_id}-{number}", old.score)
        return replace(
            self,
            game=game,
            round=number,
            logged=False,
            saved_position=None,
            last_search=None,
            labels_on=False,
            reviewing=False,
        )

    def ask_to_save(self) -> Step:
        """Prompt for a name."""
        return self.ask(TextPrompt("Save as (Enter alone makes up a name)", GameScreen.save_as))

    def save_as(self, name: str, overwrite: bool = False) -> Step:
        """Save under this name, or under one made up if it is empty."""
        return self.stay(Save(self.game, name or None, overwrite))

    def review(self) -> Step:
        """Have the finished game analysed."""
        if not self.state.is_over:
            return self.say("The review comes when the game is over.")
        return replace(self, reviewing=True).stay()

    def job(self) -> Job | None:
        if self.reviewing and self.state.is_over:
            return Analyze(self.state)
        if labelling := super().job():
            return labelling
        if self.computer_to_move:
            return ChooseMove(self.game.agent(self.state.next_player), self.state, self.round)
        return None

    def react(self, event: Event) -> Step:
        mover = self.state.next_player
        match event:
            case Moved(position):
                return replace(self, last_search=(self.game.agent(mover), event)).play(position)
            case Forfeited(cause):
                game = replace(self.game, state=abandon(self.state), forfeited=True, ended_by=mover)
                notice = f"{self.game.agent(mover)} forfeits: {cause}."
                return replace(self, game=game, notice=notice).finish()
            case Logged(game, counted=True) if game.id == self.game.id:
                score = self.game.score.plus(game.outcome)
                return replace(self, game=replace(self.game, score=score)).stay()
            case Saved(name):
                return replace(self, saved_position=self.state).say(f"Saved as '{name}'.")
            case NameTaken(name):
                overwrite = partial(GameScreen.save_as, name=name, overwrite=True)
                return self.ask(
                    Question(f"Another game is saved as '{name}'. Overwrite it?", overwrite)
                )
            case Analysis():
                return replace(self, reviewing=False)._show_review(event)
        return super().react(event)

    def tick(self, seconds: float) -> Step:
        elapsed = self.game.elapsed + (0 if self.state.is_over else seconds)
        flash_left = max(0.0, self.flash_left - seconds)
        return replace(self, game=replace(self.game, elapsed=elapsed), flash_left=flash_left).stay()

    def without_notice(self) -> Self:
        return replace(super().without_notice(), flash_left=0.0)

    def wake_in(self) -> float | None:
        if self.flash_left:
            return self.flash_left % _FLASH_PHASE_SECONDS or _FLASH_PHASE_SECONDS
        return None if self.state.is_over or self.look.line_mode else 1 - self.game.elapsed % 1

    def overlay(self) -> Overlay:
        phase = int((FLASH_SECONDS - self.flash_left) / _FLASH_PHASE_SECONDS)
        return replace(super().overlay(), line_lit=phase % 2 == 0 or not self.flash_left)

    def name_of(self, player: Player) -> str:
        """What the score calls this side."""
        return f"{self.game.agent(player)} ({player})"

    def headline(self) -> str:
        """Whose turn it is, or the result."""
        if self.computer_to_move:
            return f"{self.state.next_player} is thinking…"
        return describe_game(self.game)

    def score_line(self) -> str:
        """The match score."""
        score = self.game.score
        full, short = (
            f"{x} {score.x_wins} · Drawn {score.draws} · {o} {score.o_wins}"
            for x, o in (map(self.name_of, SIDES), SIDES)
        )
        return full if self.look.line_mode or len(full) + 2 <= self.look.width else short

    def panes(self) -> Panes:
        search = ["No search yet", ""] if len(self.game.humans) < 2 else []
        if self.last_search:
            agent, moved = self.last_search
            search = [
                f"{agent} played {moved.position}",
                describe_search(moved.stats, moved.seconds),
            ]
        return Panes(
            score=self.score_line(),
            headline=self.headline(),
            elapsed=self.game.elapsed,
            search=search,
            notice="Reviewing the game…" if self.reviewing else "",
        )

    @property
    def prompt(self) -> str:
        return "restart, review or quit: "

    def describe(self) -> str:
        if not self.state.history:
            news = f"{self.state.rules}: {self.name_of(Player.X)} v {self.name_of(Player.O)}."
            news += " Type a cell such as B2, or help." if self.game.humans else ""
        else:
            last = self.state.history[-1]
            news = f"Move {last.move_number}: {self.name_of(last.player)} played {last.position}."
            moved = self.last_search[1] if self.last_search else None
            if moved and moved.stats and moved.position == last.position:
                news += f" ({describe_search(moved.stats)})"
        ending = [f"{self.headline()}.", self.score_line()] if self.state.is_over else []
        return "\n".join(["", news, super().describe(), *ending])

    def farewell(self) -> str:
        board = self.look.renderer.render(self.state)
        return f"{board}\n{describe_game(self.game)}. {self.score_line()}"

    def _show_review(self, analysis: Analysis) -> Step:
        if self.look.line_mode:
            return self.say(analysis_text(analysis, "Review", self.look.renderer, self.look.scheme))
        return self.switch_to(ReplayScreen.reviewing(self.game, analysis, back=self))


SAVE = Command("save", ("s",), "Save the game by name", GameScreen.ask_to_save, GameScreen.save_as)
REVIEW = Command("review", ("v",), "Review the finished game with the coach", GameScreen.review)
