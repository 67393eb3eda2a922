"""Holding an agent to the rules, and putting whatever it does wrong into one safe line."""

import os
import re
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
    """Say what a user's code raised and where, and how to mend it if that is known."""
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
    path = Path(name)
    return one_line(f"{what} ({path.name}, line {line}){_advice(error, path.parent)}", 1000)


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


def _advice(error: BaseException, folder: Path) -> str:
    """Return a clause that says how to mend a common error of a bot in `folder`, or ""."""
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return '; a bot has no keyboard, so put input() under `if __name__ == "__main__":`'
    if isinstance(error, OSError):
        # Some libraries give the file's name only in the message.
        for name in [error.filename, *re.findall(r"[\w./-]+\.\w+", str(error)[:_LONGEST_MESSAGE])]:
            if isinstance(name, str | Path) and _is_only_in(folder, name):
                return (
                    f"; {name} is beside the bot, but a bot runs in the current folder, "
                    f'so open Path(__file__).parent / "{name}"'
                )
    return ""


def _is_only_in(folder: Path, name: str | Path) -> bool:
    return os.path.exists(folder / name) and not os.path.exists(name)  # noqa: PTH110
