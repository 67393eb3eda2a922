"""What a screen can ask to have done at once."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from tictactoe.coach.exercises import Exercise
from tictactoe.engine import GameState, Outcome, Position, Rules, new_game
from tictactoe.session.choices import Choices
from tictactoe.storage import SavedGame

Moves = tuple[Position, ...]


def starts_with(moves: Moves, opening: Moves) -> bool:
    """Does one list of moves hold all of another?"""
    return moves[: len(opening)] == opening


@dataclass(frozen=True)
class Quit:
    """Leave the program, with a `message` for stderr if something went wrong."""

    status: int = 0
    message: str = ""


@dataclass(frozen=True)
class Close:
    """Go back to the screen beneath this one, or leave the program if there is none."""


@dataclass(frozen=True)
class Autosave:
    """Write the file of a game in progress.

    Here and below, `over` is the most that the file may hold. If it has other moves, from another
    terminal or from after an earlier save, it is left alone. None replaces anything.
    With `or_by_name`, moves that the file then lacks are saved under a new name.
    """

    game: SavedGame
    over: Moves | None
    or_by_name: bool = False


@dataclass(frozen=True)
class DeleteAutosave:
    """Remove that file; with `if_saved_by_name`, only while such a save still exists."""

    game: SavedGame
    over: Moves
    if_saved_by_name: bool = False


@dataclass(frozen=True)
class Log:
    """Add an ending to the history, then remove the game's file.

    If it is the game's first ending there, `scores` comes back as an event. With
    `unless_played_on`, nothing is done while the file holds more than `over`.
    """

    game: SavedGame
    over: Moves | None
    scores: Outcome | None
    unless_played_on: bool = False


@dataclass(frozen=True)
class ResetScore:
    """Start the two-player score afresh."""


@dataclass(frozen=True)
class Save:
    """Store a game by name; None asks for a name to be made up.

    Without `overwrite`, it replaces only a save of this game that one of `over` holds in full.
    """

    game: SavedGame
    name: str | None
    over: tuple[Moves, ...]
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
    takes_turns: bool = False
    notice: str = ""

    @classmethod
    def of(cls, choices: Choices) -> Start:
        """The game that the set-up form describes."""
        return cls(new_game(choices.rules), *choices.seats, takes_turns=choices.takes_turns)


@dataclass(frozen=True)
class Review:
    """Open the review of a finished game, above this screen."""

    game: SavedGame


@dataclass(frozen=True)
class Practise:
    """Open practice above this screen, with puzzles for these rules."""

    rules: Rules


@dataclass(frozen=True)
class SetUp:
    """Open the set-up form above this screen."""

    choices: Choices


@dataclass(frozen=True)
class LookAround:
    """Find the newest unfinished game, and what was last chosen in set-up."""


@dataclass(frozen=True)
class Remember:
    """Store some of the choices of set-up, for next time."""

    choices: Mapping[str, str]


@dataclass(frozen=True)
class ListGames:
    """Find the latest past games."""


@dataclass(frozen=True)
class RecordAnswer:
    """Store whether an exercise was done without a slip or a hint."""

    exercise: Exercise
    is_right: bool


@dataclass(frozen=True)
class CountSolved:
    """Store that an exercise was finished."""

    exercise: Exercise


Effect = (
    Quit
    | Close
    | Autosave
    | DeleteAutosave
    | Log
    | ResetScore
    | Save
    | ListSaves
    | Load
    | Start
    | Review
    | Practise
    | SetUp
    | LookAround
    | Remember
    | ListGames
    | RecordAnswer
    | CountSolved
)

_Model = TypeVar("_Model")
# A model's next value, and the effects to perform.
Step = tuple[_Model, tuple[Effect, ...]]
