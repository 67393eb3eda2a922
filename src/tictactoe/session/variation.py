"""A line of play that leaves the game on the analysis board."""

from dataclasses import dataclass
from functools import reduce

from tictactoe.coach.analysis import Judgement
from tictactoe.engine import GameState, Position, make_move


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
