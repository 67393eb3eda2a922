"""A user's own agent, kept in a process of its own.

Whatever it does there (print, loop for ever, exit, crash) costs it one game and harms nothing else.
"""

import math
import threading
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import TypeVar

from tictactoe.bots.child import Child, Inbox
from tictactoe.bots.forms import UNTOLD, BotForm, Shape
from tictactoe.bots.names import parse_bot
from tictactoe.bots.prints import PrintReader
from tictactoe.bots.trial import settle_shape
from tictactoe.engine import GameState, Position, Rules
from tictactoe.engine.game import require_unfinished
from tictactoe.errors import AgentError, CrashError, GameError, TooSlowError
from tictactoe.plaintext import one_line
from tictactoe.search import check_cancelled

_SECONDS_TO_START = 30.0

_UNREADABLE = "its process sent something that is no reply"

_Value = TypeVar("_Value")


class Bot:
    """An `Agent` that passes each question to a user's code. Any failure is an `AgentError`.

    Args:
        name: Where the code is, as in `bot.py:Name`. It is loaded when it is first needed.
        rng: Gives the seed of each game.
        on_print: Is given each line that the bot prints, on another thread.

    Attributes:
        move_timeout: The most seconds that a move may take, or None for no limit.
        shapes: The shapes of board that it may want, the likeliest first. A trial leaves one.
    """

    def __init__(
        self, name: str, rng: Random, on_print: Callable[[str], None], form: BotForm = UNTOLD
    ) -> None:
        source = parse_bot(name)
        if source is None or "\0" in name:
            raise AgentError(f"{name!r} does not name a bot.")
        self.name = name
        self.move_timeout: float | None = None
        self.shapes: Sequence[Shape] = []
        self._source = source
        self._form = form
        self._rng = rng
        self._seed = 0
        self._prints = PrintReader(on_print)
        self._one_question_at_a_time = threading.RLock()
        self._inbox = Inbox()
        self._child: Child | None = None

    def load(self) -> None:
        """Import the agent and build it once, to learn now of anything that is wrong."""
        try:
            self.start_game(0)
        except AgentError as error:
            self.close()
            raise AgentError(f"Cannot load {one_line(self.name)}: {error}") from None

    def start_game(self, seed: int | None = None) -> None:
        """Build a new instance and seed it, so that a game does not depend on earlier ones."""
        with self._one_question_at_a_time:
            self._seed = self._rng.getrandbits(64) if seed is None else seed
            request = self._seed, self.shapes[0].value if len(self.shapes) == 1 else None
            self.shapes = self._exchange(request, _read_shapes, _SECONDS_TO_START, "to start")

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        with self._one_question_at_a_time:
            if self._child is None:
                self.start_game()
            if len(self.shapes) > 1:
                seed = self._seed
                if failure := settle_shape(self, state.rules):
                    raise AgentError(failure)
                self.start_game(seed)
            timeout = self.move_timeout or math.inf
            return self._exchange(_write_game(state), _read_move, timeout, "over a move")

    def close(self) -> None:
        """End the process. A later question starts another."""
        if self._child is not None:
            self._child.stop()
            self._child = None

    def _exchange(
        self, request: object, read: Callable[[bytes], _Value], timeout: float, task: str
    ) -> _Value:
        """Send a request, and return what `read` makes of the reply. `task` words a timeout."""
        if self._child is None:
            self._inbox = Inbox()
            self._child = Child("tictactoe.bots.host", self._inbox, self._prints.drain)
            self._child.send((self._source, self._form))
        try:
            self._child.send(request)
            _, reply = self._inbox.receive(timeout, check_cancelled)
            if not reply.startswith(b"!"):
                return read(reply)
        except BaseException as error:
            self.close()  # It may still be thinking, and its answer would come out of turn.
            if isinstance(error, TimeoutError):
                raise TooSlowError(timeout, task) from None
            raise
        raise AgentError(one_line(reply[1:].decode(errors="replace")))


def _write_game(state: GameState) -> str:
    return " ".join([_write_rules(state.rules), *[move.position.name for move in state.history]])


@cache
def _write_rules(rules: Rules) -> str:
    return f"{rules.size},{rules.k},{rules.misere:d},{rules.early_draw:d},{rules.first}"


@lru_cache
def _read_shapes(reply: bytes) -> Sequence[Shape]:
    try:
        return tuple(map(Shape, reply.decode().split(" ")))
    except ValueError:
        raise CrashError(_UNREADABLE) from None


@lru_cache
def _read_move(reply: bytes) -> Position:
    try:
        row, col = map(int, reply.split())
        return Position(row, col)
    except (ValueError, GameError):
        raise CrashError(_UNREADABLE) from None
