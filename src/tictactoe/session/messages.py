"""What passes between a screen and the loop.

An event tells a screen that something has happened. An effect asks the loop to do something at
once, and a job asks it to work something out in the background.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tictactoe.engine import Outcome, Position
from tictactoe.storage import SavedGame
from tictactoe.storage.stats import Stats
from tictactoe.terminal.events import TerminalEvent

if TYPE_CHECKING:
    from tictactoe.session.screen import Screen
    from tictactoe.session.services import Services

Moves = tuple[Position, ...]
_Model = TypeVar("_Model")
_Value = TypeVar("_Value")


# Effects that any screen can use.


@dataclass(frozen=True)
class Quit:
    """An effect that ends the program with an exit `status`, and prints any `message` on stderr."""

    status: int = 0
    message: str = ""


@dataclass(frozen=True)
class Close:
    """An effect that closes this screen and shows the previous one, or else ends the program."""


@dataclass(frozen=True)
class Open:
    """An effect that shows another screen. If building it fails, the event `Failed` follows.

    Attributes:
        build: Returns the screen to show.
        replaces: Whether to close all screens but home first, instead of opening above them.
    """

    build: Callable[[Services], Screen]
    replaces: bool = False


@dataclass(frozen=True)
class Call(Generic[_Value]):
    """An effect that calls a quick but impure function. If that fails, the event `Failed` follows.

    Attributes:
        function: What to call.
        then: Takes the screen and the function's result, and returns the screen's next step.
    """

    function: Callable[[Services], _Value]
    then: Callable[[Any, _Value], Step[Any]] | None = None


@dataclass(frozen=True)
class Job(Generic[_Value]):
    """Slow work, such as a search, that runs on another thread while the screen stays alive.

    Attributes:
        name: What kind of work it is, such as "hint".
        inputs: Every value that the result depends on. A running job goes on for as long as the
            screen asks for one with an equal name and equal inputs.
        work: Gives the result as its last item. Any earlier items report progress.
        then: Takes the screen and one item, and returns the screen's next step.
        completes_screen: Whether the screen is incomplete without the result. Line mode waits
            for such a job before it prints the screen.
    """

    name: str
    inputs: tuple[object, ...]
    work: Callable[[Services], Iterable[_Value]] = field(compare=False)
    then: Callable[[Any, _Value], Step[Any]] = field(compare=False)
    completes_screen: bool = True


# Effects that store a game. `Match` decides on them, and `GameKeeper` carries them out.


@dataclass(frozen=True)
class Autosave:
    """An effect that writes an unfinished game to its file, so that it can be resumed.

    Attributes:
        game: The game to write.
        expected_moves: Write only if the stored moves are a prefix of these. Other moves come from
            a second terminal, or from after an earlier save. None replaces any moves.
        or_save_by_name: Whether to save under a new name if the file holds another line of play.
    """

    game: SavedGame
    expected_moves: Moves | None
    or_save_by_name: bool = False


@dataclass(frozen=True)
class DeleteAutosave:
    """An effect that deletes an unfinished game's file.

    Attributes:
        game: The game whose file is to go.
        expected_moves: Delete only if the stored moves are a prefix of these.
        if_saved_by_name: Whether to delete only while a named save still holds the game.
    """

    game: SavedGame
    expected_moves: Moves
    if_saved_by_name: bool = False


@dataclass(frozen=True)
class Log:
    """An effect that adds a game's ending to the history, and then deletes its autosave.

    Attributes:
        game: The finished or abandoned game.
        expected_moves: Delete the autosave only if its moves are a prefix of these. None deletes
            it whatever it holds.
        scores: The outcome to send back as `Scored`, if the history has no earlier ending.
        unless_played_on: Whether to do nothing if the autosave has moves not in `expected_moves`.
    """

    game: SavedGame
    expected_moves: Moves | None
    scores: Outcome | None
    unless_played_on: bool = False


@dataclass(frozen=True)
class ResetScore:
    """An effect that sets the lasting two-player score back to zero."""


@dataclass(frozen=True)
class Save:
    """An effect that saves a game by name. `Saved`, `NameTaken` or `Failed` follows.

    Attributes:
        game: The game to save.
        name: The save's name, or None to have one made up.
        seen_lines: Replace an earlier save of this game only if its moves are a prefix of one of
            these move lists.
        overwrite: Whether to replace whatever has that name.
    """

    game: SavedGame
    name: str | None
    seen_lines: tuple[Moves, ...]
    overwrite: bool = False


StorageEffect = Autosave | DeleteAutosave | Log | ResetScore | Save
Effect = Quit | Close | Open | Call[Any] | StorageEffect
# The next value of a screen or a match, and the effects to carry out.
Step = tuple[_Model, tuple[Effect, ...]]


# Events, besides the keys, clicks and signals of `terminal.events`.


@dataclass(frozen=True)
class Tick:
    """This many seconds have passed since the last tick."""

    seconds: float


@dataclass(frozen=True)
class LineEntered:
    """The user has entered a line of text in line mode."""

    text: str


@dataclass(frozen=True)
class Placed:
    """The user has chosen a cell, by a click or in line mode."""

    position: Position


@dataclass(frozen=True)
class Returned:
    """A `Call` or a `Job` has given a `value`, which is to be passed to its `then`."""

    then: Callable[[Any, Any], Step[Any]]
    value: object


@dataclass(frozen=True)
class Noticed:
    """Something has happened that is no failure, but that the user should be told."""

    message: str


@dataclass(frozen=True)
class Failed:
    """An effect or a job could not be done, for the reason in `message`."""

    message: str


@dataclass(frozen=True)
class Saved:
    """The game has been saved under this name."""

    name: str


@dataclass(frozen=True)
class NameTaken:
    """This `save` was not made, because it would have replaced other moves."""

    save: Save


@dataclass(frozen=True)
class Scored:
    """A game has ended for the first time, so its outcome counts in the score."""

    outcome: Outcome


@dataclass(frozen=True)
class Counting:
    """A long history is being counted, and this share of it, from 0 to 1, is done."""

    share: float


@dataclass(frozen=True)
class Counted:
    """The history has been counted, and these are its totals."""

    stats: Stats


Event = (
    TerminalEvent
    | Tick
    | LineEntered
    | Placed
    | Returned
    | Noticed
    | Failed
    | Saved
    | NameTaken
    | Scored
    | Counting
    | Counted
)
