"""Everything that can happen to a screen, besides what comes from the terminal."""

from collections.abc import Mapping
from dataclasses import dataclass

from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.coach.exercises import Attempt, Exercise
from tictactoe.engine import Outcome, Position
from tictactoe.search import SearchStats, Solution
from tictactoe.session.effects import Save
from tictactoe.storage import SaveEntry
from tictactoe.storage.progress import Learning
from tictactoe.storage.records import GameRecord
from tictactoe.storage.stats import Stats
from tictactoe.terminal.events import TerminalEvent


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
class RowClicked:
    """A person has clicked on this row of a sheet, and this column of the row."""

    row: int
    column: int


@dataclass(frozen=True)
class Shown:
    """The screen has been opened, or the one above it has closed."""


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
    """This save was not made: its name belongs to other moves."""

    save: Save


@dataclass(frozen=True)
class Listed:
    """The games that can be loaded."""

    entries: tuple[SaveEntry, ...]


@dataclass(frozen=True)
class GamesListed:
    """The latest past games, newest first."""

    records: tuple[GameRecord, ...]


@dataclass(frozen=True)
class Overview:
    """The newest unfinished game, and what was last chosen in set-up."""

    unfinished: SaveEntry | None
    remembered: Mapping[str, str]


@dataclass(frozen=True)
class Report:
    """What `stats` shows."""

    stats: Stats
    learning: Learning


@dataclass(frozen=True)
class NextUp:
    """An exercise: one of so many mistakes that are `due`, or a puzzle at this `level`."""

    exercise: Exercise
    due: int = 0
    level: int = 0


@dataclass(frozen=True)
class Reviewed:
    """The blunders of the latest game are stored."""


@dataclass(frozen=True)
class Scored:
    """An ending has counted."""

    outcome: Outcome


@dataclass(frozen=True)
class Counting:
    """This share of the history has been read, or of its games reviewed."""

    share: float


@dataclass(frozen=True)
class Counted:
    """What the history adds up to now."""

    stats: Stats


@dataclass(frozen=True)
class Noticed:
    """Something that the user should know, and that is no failure."""

    message: str


@dataclass(frozen=True)
class Failed:
    """What was asked for could not be done."""

    message: str


@dataclass(frozen=True)
class Warned:
    """Something is wrong that need not stop the game."""

    message: str


# A job's result is an event as it is: a solution, a judgement, an analysis or an attempt.
Event = (
    TerminalEvent
    | Tick
    | Line
    | Placed
    | RowClicked
    | Shown
    | Moved
    | Forfeited
    | Saved
    | NameTaken
    | Listed
    | GamesListed
    | Overview
    | Report
    | NextUp
    | Reviewed
    | Scored
    | Counting
    | Counted
    | Noticed
    | Failed
    | Warned
    | Solution
    | Judgement
    | Analysis
    | Attempt
)
