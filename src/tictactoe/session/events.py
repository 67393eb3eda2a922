"""Everything that can happen to a screen, besides what comes from the terminal."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.coach.exercises import Exercise
from tictactoe.engine import Position
from tictactoe.search import SearchStats, Solution
from tictactoe.storage import SavedGame, SaveEntry
from tictactoe.storage.stats import Stats
from tictactoe.terminal.events import TerminalEvent

if TYPE_CHECKING:
    from tictactoe.session.screen import Screen


@dataclass(frozen=True)
class Tick:
    """Time has passed."""

    seconds: float


@dataclass(frozen=True)
class Line:
    """An entry in line mode."""

    text: str


@dataclass(frozen=True)
class Placed:
    """A person has chosen a cell."""

    position: Position


@dataclass(frozen=True)
class Moved:
    """A computer agent has chosen a cell."""

    position: Position
    stats: SearchStats | None
    seconds: float


@dataclass(frozen=True)
class Forfeited:
    """A computer agent gave no legal move."""

    cause: str


@dataclass(frozen=True)
class Saved:
    """The game is stored under this name."""

    name: str


@dataclass(frozen=True)
class NameTaken:
    """The name asked for belongs to another game."""

    name: str


@dataclass(frozen=True)
class Listed:
    """The games that can be loaded."""

    entries: tuple[SaveEntry, ...]


@dataclass(frozen=True)
class Logged:
    """A game's ending has been dealt with. It `counted` if it was that game's first.

    `stats` are the totals with it in, unless the history could not be written.
    """

    game: SavedGame
    counted: bool
    stats: Stats | None


@dataclass(frozen=True)
class Opened:
    """Another screen takes over."""

    screen: Screen


@dataclass(frozen=True)
class Failed:
    """What was asked for could not be done."""

    message: str


@dataclass(frozen=True)
class Warned:
    """Something is wrong that need not stop the game."""

    message: str


# A job's result is an event as it is: a solution, a judgement, an analysis or an exercise.
Event = (
    TerminalEvent
    | Tick
    | Line
    | Placed
    | Moved
    | Forfeited
    | Saved
    | NameTaken
    | Listed
    | Logged
    | Opened
    | Failed
    | Warned
    | Solution
    | Judgement
    | Analysis
    | Exercise
)
