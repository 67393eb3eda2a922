"""A user's own agent, kept in a process of its own.

Whatever it does there (print, loop for ever, exit, crash) costs it one game and harms nothing else.
The other end of the pipes is `bot_host`.
"""

import json
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple
from queue import Empty, SimpleQueue
from random import Random
from typing import IO, Any

from tictactoe.agents.protocol import AgentError, TooSlowError
from tictactoe.engine import GameState, Position
from tictactoe.engine.game import require_unfinished
from tictactoe.search import check_cancelled

_POLL_SECONDS = 0.05
_SECONDS_TO_START = 30.0
_LONGEST_PRINTED_LINE = 1 << 16


class Bot:
    """An `Agent` that passes each question to `path/to/bot.py:Class` or `package.module:Class`.

    Raises `AgentError` at once if the class cannot be loaded, and later for any failed move.
    """

    def __init__(self, name: str, rng: Random, show_prints: bool = True) -> None:
        self.name = name
        self.move_timeout: float | None = None
        self._show_prints = show_prints
        self._rng = rng
        self._one_question_at_a_time = threading.Lock()
        self._host: _Host | None = None
        try:
            self._ask({"new_game": 0})
        except AgentError as error:
            self.close()
            raise AgentError(f"Cannot load {name}: {error}") from None

    def start_game(self) -> None:
        """Build a new instance and seed it, so that a game does not depend on earlier ones."""
        self._ask({"new_game": self._rng.getrandbits(64)})

    def choose_move(self, state: GameState) -> Position:
        require_unfinished(state)
        if self._host is None:
            self.start_game()
        moves = [position.to_index(state.board.size) for position in state.positions]
        request = {"rules": astuple(state.rules), "moves": moves}
        return Position(*self._ask(request, self.move_timeout or float("inf"))["move"])

    def close(self) -> None:
        """End the process. A later question starts another."""
        if self._host is not None:
            self._host.stop()
            self._host = None

    def _ask(self, request: dict[str, Any], timeout: float = _SECONDS_TO_START) -> dict[str, Any]:
        with self._one_question_at_a_time:
            self._host = self._host or _Host(self.name, self._show_prints)
            try:
                reply = self._host.exchange(request, timeout)
            except BaseException:
                self.close()  # It may still be thinking, and its answer would come out of turn.
                raise
        if "fault" in reply:
            raise AgentError(reply["fault"])
        return reply


def _show_print(line: str) -> None:
    """What a bot prints goes to stderr, as text that cannot control the terminal."""
    if line:
        with suppress(OSError, ValueError):
            print(
                "".join(char if char.isprintable() else " " for char in line.rstrip()),
                file=sys.stderr,
            )


class _Host:
    """The child process: one JSON request a line in, one JSON reply a line out."""

    def __init__(self, name: str, show_prints: bool) -> None:
        # -P: a student's own tictactoe.py or random.py must not shadow ours.
        self._process = process = subprocess.Popen(
            [sys.executable, "-P", "-u", "-m", "tictactoe.agents.bot_host", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
            start_new_session=True,  # Ctrl-C is for us to handle.
        )
        self._replies: SimpleQueue[str] = SimpleQueue()
        readers = [
            _forward(process.stdout, self._replies.put),
            _forward(process.stderr, _show_print if show_prints else lambda _line: None),
        ]
        self.stop = weakref.finalize(self, _stop, process, readers)

    def exchange(self, request: dict[str, Any], timeout: float) -> dict[str, Any]:
        assert self._process.stdin is not None
        with suppress(OSError):  # If it has died, the end of its output says so below.
            print(json.dumps(request), file=self._process.stdin, flush=True)
        deadline = time.monotonic() + timeout
        while (remaining := deadline - time.monotonic()) > 0:
            check_cancelled()
            with suppress(Empty):
                line = self._replies.get(timeout=min(remaining, _POLL_SECONDS))
                if not line:
                    raise AgentError(f"its process ended with status {self._process.wait()}")
                reply: dict[str, Any] = json.loads(line)
                return reply
        raise TooSlowError(timeout, "to start" if "new_game" in request else "over a move")


def _forward(stream: IO[str] | None, deliver: Callable[[str], None]) -> threading.Thread:
    """Deliver each line of `stream` as it comes, and then an empty string."""

    def pump() -> None:
        assert stream is not None
        with stream:
            while line := stream.readline(_LONGEST_PRINTED_LINE):
                deliver(line)
        deliver("")

    thread = threading.Thread(target=pump, daemon=True)
    thread.start()
    return thread


def _stop(process: "subprocess.Popen[str]", readers: list[threading.Thread]) -> None:
    process.kill()
    process.wait()
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()
    for reader in readers:
        if reader is not threading.current_thread():
            reader.join(timeout=1)
