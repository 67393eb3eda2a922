"""A user's code, kept in a process of its own. It is called just as an `Adapter` is.

Whatever it does there (print, loop for ever, exit, crash) costs it one game and harms nothing else.
"""

import json
import math
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TypeVar

from tictactoe.bots.adapter import Answer, Parameters
from tictactoe.bots.child import Child, Inbox
from tictactoe.bots.forms import Form
from tictactoe.bots.names import BotName
from tictactoe.bots.prints import read_prints
from tictactoe.engine import GameState, Rules
from tictactoe.errors import AgentError, CrashError, TooSlowError
from tictactoe.plaintext import one_line
from tictactoe.search import check_cancelled

_SECONDS_TO_START = 30.0

_Reply = TypeVar("_Reply")


class Client:
    """Passes questions to the code that `name` gives. `on_print` gets its prints, on a thread."""

    def __init__(self, name: BotName, on_print: Callable[[str], None] = lambda _line: None) -> None:
        self._name = name
        self._read_prints = partial(read_prints, on_print)
        self._child: Child | None = None

    def start_game(self, seed: int, form: Form) -> Parameters:
        """Import the code in a new process if there is none. Seed the agent, and build it anew."""
        if self._child is None:
            self._inbox = Inbox()
            self._child = Child("tictactoe.bots.host", self._inbox, self._read_prints)
            try:
                self._exchange(self._name, list, _SECONDS_TO_START)
            except AgentError:
                self.close()
                raise
        # Only built-in types can be unpickled once a bot's own `tictactoe` package is in place.
        return self._exchange((seed, (str(form.shape), *form[1:])), Parameters, _SECONDS_TO_START)

    def answer(self, state: GameState, seed: int | None, limit: float = math.inf) -> Answer:
        """Ask the agent. If it takes more than `limit` seconds, end its process."""
        moves = [each.position.name for each in state.history]
        return self._exchange((seed, " ".join([_write_rules(state.rules), *moves])), Answer, limit)

    @property
    def is_running(self) -> bool:
        """Tell whether there is a process. A crash, a timeout or a cancelled search ends it."""
        return self._child is not None

    def close(self) -> None:
        """End the process. The next game starts another."""
        if self._child is not None:
            self._child.stop()
            self._child = None

    def _exchange(self, request: object, kind: Callable[..., _Reply], limit: float) -> _Reply:
        """Send a request, and return the reply as a value of this `kind`."""
        assert self._child is not None
        try:
            self._child.send(request)
            _, reply = self._inbox.receive(limit, check_cancelled)
            if not reply.startswith(b"!"):
                return kind(*_read_reply(reply))
        except BaseException as error:
            self.close()  # It may still be thinking, and its answer would come out of turn.
            if isinstance(error, TimeoutError):
                raise TooSlowError(limit, "over a move" if kind is Answer else "to start") from None
            if isinstance(error, ValueError | TypeError | RecursionError):
                raise CrashError("its process sent something that is no reply") from None
            raise
        raise AgentError(one_line(reply[1:].decode(errors="replace")))


@cache
def _write_rules(rules: Rules) -> str:
    return f"{rules.size},{rules.k},{rules.misere:d},{rules.early_draw:d},{rules.first}"


_read_reply = lru_cache(json.loads)
