"""What a screen can ask of the world: effects, done at once, and jobs, done in the background."""

from dataclasses import dataclass

from tictactoe.coach.analysis import Judgement
from tictactoe.engine import GameState, Position, Rules
from tictactoe.storage import SavedGame


@dataclass(frozen=True)
class Quit:
    """Leave the program, with a `message` for stderr if something went wrong."""

    status: int = 0
    message: str = ""


@dataclass(frozen=True)
class Keep:
    """Put a game in progress on disk."""

    game: SavedGame


@dataclass(frozen=True)
class Release:
    """Remove what `Keep` stored."""

    game: SavedGame


@dataclass(frozen=True)
class Log:
    """Add an ending to the history. `again` says that this run has seen the game end before."""

    game: SavedGame
    again: bool = False


@dataclass(frozen=True)
class ResetScore:
    """Start the two-player score afresh."""


@dataclass(frozen=True)
class Save:
    """Store a game by name; None asks for a name to be made up."""

    game: SavedGame
    name: str | None
    overwrite: bool = False


@dataclass(frozen=True)
class ListSaves:
    """Find the games that can be loaded."""


@dataclass(frozen=True)
class Load:
    """Carry on a stored game."""

    reference: str


@dataclass(frozen=True)
class Start:
    """Begin a game from this state, between these agents.

    If it `continues` a finished game, it has that game's id and score, as after an undo.
    """

    state: GameState
    x: str
    o: str
    continues: SavedGame | None = None


Effect = Quit | Keep | Release | Log | ResetScore | Save | ListSaves | Load | Start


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
