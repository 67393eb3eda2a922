"""Holding an agent to the rules, and putting whatever it does wrong into one safe line."""

import os
import traceback
from collections.abc import Callable
from pathlib import Path

from tictactoe.engine import GameState, Position, make_move
from tictactoe.errors import AgentError, InvalidMoveError
from tictactoe.plaintext import one_line

PACKAGE_FOLDER = f"{Path(__file__).parents[1]}{os.sep}"

_LONGEST_MESSAGE = 200
# How the file names of this package, of the standard library and of frozen modules begin.
_NOT_THE_USERS = (PACKAGE_FOLDER, f"{Path(os.__file__).parent}{os.sep}", "<")


def ask(choose_move: Callable[[GameState], Position], state: GameState) -> GameState:
    """Ask any agent for its move, and return the state after it. Raise `AgentError` if it fails."""
    try:
        return make_move(state, choose_move(state))
    except InvalidMoveError as error:
        raise AgentError(f"it made an illegal move: {str(error).rstrip('.')}") from None


def describe(error: BaseException) -> str:
    """Say what a user's code raised and where."""
    if isinstance(error, AgentError):
        return one_line(str(error), 2 * _LONGEST_MESSAGE)
    if isinstance(error, SystemExit):
        what = f"it called sys.exit({'' if error.code is None else repr(error.code)})"
    else:
        what = f"it raised {_headline(error)}"
    what = one_line(what, _LONGEST_MESSAGE)
    if not (places := _users_calls(error)):
        return what
    name, line = places[-1]
    return one_line(f"{what} ({Path(name).name}, line {line})")


def _headline(error: BaseException) -> str:
    try:
        message = error.msg if isinstance(error, SyntaxError) else str(error)
    except Exception:  # Even the exception's `__str__` is the user's code.
        message = ""
    return f"{type(error).__name__}: {message}" if message else type(error).__name__


def _users_calls(error: BaseException) -> list[tuple[str, int | None]]:
    """Return the file and line of each call in the user's own code that led to `error`."""
    places: list[tuple[str, int | None]] = [
        (frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    outside = [place for place in places if not place[0].startswith(_NOT_THE_USERS)]
    return [place for place in outside if "site-packages" not in place[0]] or outside
