"""Everything that can happen to a screen, besides what comes from the terminal."""

from dataclasses import dataclass

from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.coach.exercises import Exercise
from tictactoe.engine import Outcome, Position
from tictactoe.search import SearchStats, Solution
from tictactoe.session.effects import Save
from tictactoe.storage import SaveEntry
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
class Scored:
    """An ending has counted."""

    outcome: Outcome


@dataclass(frozen=True)
class Counting:
    """This share of a long history has been read."""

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
    | Scored
    | Counting
    | Counted
    | Noticed
    | Failed
    | Warned
    | Solution
    | Judgement
    | Analysis
    | Exercise
)
