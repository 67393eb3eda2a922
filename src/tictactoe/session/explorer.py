"""Moving through a game on the analysis board, and along lines that leave it."""

from dataclasses import dataclass
from functools import reduce

from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.engine import GameState, Position, make_move
from tictactoe.engine.game import timeline
from tictactoe.errors import GameError
from tictactoe.session.controls import Pace
from tictactoe.session.study import Study
from tictactoe.storage import SavedGame


@dataclass
class Variation:
    """Moves that were not played, from the position `start`.

    Attributes:
        depth: How many of the `moves` are on the board. The rest can be stepped into again.
        mistake: The mistake whose line this is, if the user is watching one and not trying moves.
    """

    start: GameState
    moves: tuple[Position, ...] = ()
    depth: int = 0
    mistake: Judgement | None = None

    @classmethod
    def watching(cls, mistake: Judgement) -> "Variation":
        """Return the line that shows why a move is a mistake, with its first step on the board."""
        reason, before = mistake.reason, mistake.before
        start = before if reason.missed else make_move(before, reason.move)
        return cls(start, tuple(step.move for step in reason.plan), 1, mistake)

    @property
    def shown(self) -> tuple[Position, ...]:
        """Return the moves that are on the board."""
        return self.moves[: self.depth]

    @property
    def state(self) -> GameState:
        """Return the position on the board."""
        return self.state_at(self.depth)

    def state_at(self, depth: int) -> GameState:
        """Return the position after the first `depth` moves."""
        return reduce(make_move, self.moves[:depth], self.start)

    def play(self, move: Position) -> None:
        """Play a legal move. Any other than the line's next replaces the rest of the line."""
        if self.moves[self.depth : self.depth + 1] != (move,):
            self.moves, self.mistake = (*self.shown, move), None
        self.depth += 1


class Explorer:
    """The place on show in one game. A step that leads nowhere raises `GameError`.

    A mistake of the game's is shown from the position just before it.

    Attributes:
        chosen: The number of the game's move to show, or None to show the game's lesson.
        variation: The line that is on the board in place of the game's own, if any.
    """

    def __init__(self, game: SavedGame, chosen: int | None) -> None:
        self.game = game
        self.length = len(game.state.history)
        self.study = Study(game)
        self.chosen = chosen
        self.variation: Variation | None = None
        self.pace = Pace(paused=True)

    @property
    def analysis(self) -> Analysis:
        """Return the verdicts on the game's own moves, as far as they are known."""
        return self.study.analysis

    @property
    def ply(self) -> int:
        """Return the number of the game's move on show, which is 0 before the first move."""
        if self.chosen is not None:
            return self.chosen
        opening = self.analysis.lesson_move or self.analysis.deciding_move
        return opening.number if opening else self.length

    @property
    def state(self) -> GameState:
        """Return the position on the board."""
        if self.variation:
            return self.variation.state
        return self.mistake.before if self.mistake else self.study.states[self.ply]

    @property
    def detour(self) -> Variation | None:
        """Return the variation if it leaves a game. A board that began empty has none to leave."""
        return self.variation if self.length else None

    @property
    def before_last_move(self) -> GameState:
        """Return the position before the move on show."""
        if self.variation:
            return self.variation.state_at(self.variation.depth - 1)
        return self.study.states[max(self.ply - 1, 0)]

    @property
    def judgement(self) -> Judgement | None:
        """Return the verdict on the move on show, if it is known."""
        if self.variation:
            return self.study.judgement(self.before_last_move, self.variation.shown[-1])
        return self.analysis.judgement(self.ply)

    @property
    def mistake(self) -> Judgement | None:
        """Return the verdict on the move on show, if that is one of the game's own mistakes."""
        judgement = None if self.variation else self.judgement
        return judgement if judgement and judgement.is_mistake else None

    def judgements_on_board(self) -> list[Judgement | None]:
        """Return the verdict on each move that leads to the position on the board."""
        state = self.state
        return list(map(self.study.judgement, timeline(state), state.positions))

    def try_move(self, move: Position) -> None:
        """Play `move` on the board, for whichever side is to move."""
        start = self.state
        make_move(start, move)  # This raises if the move is illegal.
        is_games_own = self.game.state.positions[self.ply : self.ply + 1] == (move,)
        if is_games_own and not (self.variation or self.mistake):
            self.go_to(self.ply + 1)
        else:
            self.chosen, self.variation = self.ply, self.variation or Variation(start)
            self.variation.play(move)
            self.pace.paused = True

    def step(self, step: int) -> None:
        """Go one move forward if `step` is 1, or back if it is -1, along the line on the board."""
        if (variation := self.variation) is None:
            self.go_to(self.ply + step)
        elif variation.depth + step > len(variation.moves):
            raise GameError("This is the end of the line. Try a move, or step back.")
        else:
            variation.depth += step
            self.variation = variation if variation.depth else None

    def go_to(self, ply: int) -> None:
        """Show the game's move number `ply`, and stop any auto-play."""
        self.pace.paused = True
        if not 0 <= ply <= self.length:
            raise GameError(f"This is the {'start' if ply < 0 else 'end'} of the game.")
        self.chosen, self.variation = ply, None

    def return_to_game(self) -> None:
        """Leave the variation, for the move at which it began."""
        if not self.detour:
            raise GameError("There is no other line to return to. To leave, use quit (q).")
        self.variation = None

    def next_mistake(self) -> None:
        """Go to the next mistake, or from the last mistake to the first."""
        numbers = [move.number for move in self.analysis.moves if move.is_mistake]
        if not numbers or (numbers == [self.ply] and not self.variation):
            yet = "" if self.analysis.is_complete else " so far"
            raise GameError(f"No {'other ' if numbers else ''}mistake was found{yet}.")
        self.go_to(next((number for number in numbers if number > self.ply), numbers[0]))

    def watch_line(self) -> None:
        """Show one more move of a mistake's line, or the mistake again after its last move."""
        if (variation := self.variation) and variation.mistake:
            variation.depth += 1
            self.variation = variation if variation.depth <= len(variation.moves) else None
        elif self.mistake and self.mistake.reason.plan:
            self.chosen, self.variation = self.ply, Variation.watching(self.mistake)
        else:
            raise GameError("There is no line to show here.")

    def auto_play(self) -> None:
        """Start or stop auto-play. At the end of the game it starts from the beginning."""
        self.pace.toggle()
        self.chosen, self.variation = self.ply % max(self.length, 1), None

    def tick(self, seconds: float) -> None:
        """Let `seconds` pass, and take auto-play's next step if that is due."""
        self.pace.waited += seconds
        if self.pace.due_in == 0:
            self.chosen = min(self.ply + 1, self.length)
            self.pace.waited, self.pace.paused = 0.0, self.chosen == self.length
