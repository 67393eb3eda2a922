"""What a screen can ask to have worked out in the background."""

from dataclasses import dataclass

from tictactoe.coach.analysis import Judgement
from tictactoe.engine import GameState, Position, Rules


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
class Judge:
    """Judge one move, with what the judgement of its `reply` has proven."""

    state: GameState
    move: Position
    followed_by: tuple[Position, ...] = ()
    reply: Judgement | None = None


@dataclass(frozen=True)
class Analyze:
    """Judge a whole game."""

    state: GameState


@dataclass(frozen=True)
class MakePuzzle:
    """Make up the `number`-th puzzle of this run."""

    rules: Rules
    number: int


Job = ChooseMove | Solve | Hint | Judge | Analyze | MakePuzzle
