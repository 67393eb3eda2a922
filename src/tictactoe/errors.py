"""The exception hierarchy. Every message is fit to show to a player."""

from collections.abc import Iterable


class GameError(Exception):
    """The root of every error that this package raises on purpose."""


class InvalidMoveError(GameError):
    """A move that the rules do not allow."""


class CellOccupiedError(InvalidMoveError):
    """A move on a cell that already holds a mark."""


class OutOfBoundsError(InvalidMoveError):
    """A cell that is not on the board."""


class GameOverError(InvalidMoveError):
    """A move after the game has ended."""


class WrongTurnError(InvalidMoveError):
    """A recorded move by the side whose turn it was not."""


class InvalidBoardSizeError(GameError):
    """A size, or a number in a row, outside the supported range."""


class NotationError(GameError):
    """Text that describes no cell, move list or reachable board."""


class StorageError(GameError):
    """A file that cannot be read, understood or written."""


class AgentError(GameError):
    """An agent cannot be built as asked, or failed to give a move."""


class TooSlowError(AgentError):
    """An agent took more than its limit of `seconds`. `task` ends the message: "to start"."""

    def __init__(self, seconds: float, task: str = "over a move") -> None:
        super().__init__(f"it took more than {seconds:g} s {task}")


class CrashError(AgentError):
    """The process that runs a user's own agent ended before it gave its answer."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Return a sentence that suggests the `known` word nearest to `word`, or "" if none is near.

    >>> did_you_mean("minmax", ["random", "minimax"])
    " Did you mean 'minimax'?"
    """
    import difflib  # Only a mistake needs it, so the program starts without it.

    by_folded = {name.casefold(): name for name in known}
    close = difflib.get_close_matches(word.casefold(), by_folded, n=1)
    return f" Did you mean '{by_folded[close[0]]}'?" if close else ""
