"""What a screen can ask to have worked out in the background."""

from dataclasses import dataclass

from tictactoe.coach.exercises import Exercise
from tictactoe.engine import Board, GameState, Position, Rules
from tictactoe.storage.stats import BoardFilter


@dataclass(frozen=True)
class ChooseMove:
    """Ask an agent for its move in the `round`-th game of this run."""

    agent: str
    state: GameState
    round: int


@dataclass(frozen=True)
class Solve:
    """Label every move."""

    state: GameState


@dataclass(frozen=True)
class Hint:
    """Find a best move, and why."""

    state: GameState


@dataclass(frozen=True)
class Analyze:
    """Judge a whole game. The analysis comes again with each move that is added to it."""

    state: GameState


@dataclass(frozen=True)
class ReviewLatest:
    """Find and store the blunders in the game that has just ended, for `stats` and `practice`."""


@dataclass(frozen=True)
class Summarise:
    """Gather what `stats` shows."""


@dataclass(frozen=True)
class FindExercise:
    """Find a mistake that is due on one of the `boards`, or else make a puzzle for `rules`.

    So many exercises have been set `earlier` in this run.
    """

    rules: Rules
    boards: BoardFilter | None
    avoiding: frozenset[Board]
    earlier: int


@dataclass(frozen=True)
class Mark:
    """Mark a move from this state of an exercise."""

    exercise: Exercise
    state: GameState
    move: Position


Job = ChooseMove | Solve | Hint | Analyze | ReviewLatest | Summarise | FindExercise | Mark
