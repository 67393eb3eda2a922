"""A user's own agent, kept in a process of its own.

Whatever it does there (print, loop for ever, exit, crash) costs it one game and harms nothing else.
"""

import math
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from random import Random

from tictactoe.bots import names
from tictactoe.bots.child import BotProcess
from tictactoe.bots.prints import Echo, PrintReader
from tictactoe.engine import GameState, Position, Rules
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.geometry import all_positions
from tictactoe.errors import AgentError, CrashError, TooSlowError
from tictactoe.plaintext import one_line

_SECONDS_TO_START = 30.0
_SMALLEST_PIPE_BYTES = 4096
_FLOOD_BYTES, _FLOOD_BYTES_A_REQUEST = 1_000_000, 500


class Bot:
    """An `Agent` that passes each question to the user's code that `name` points to.

    Raises `AgentError` for any failed move, and at once if it cannot be loaded; unless `lazy`,
    which leaves that to the first question. Its prints go to `on_print`, or else to stderr.
    """

    def __init__(
        self,
        name: str,
        rng: Random,
        show_prints: bool = True,
        *,
        on_print: Callable[[str], None] | None = None,
        lazy: bool = False,
    ) -> None:
        label, spelling = names.split_label(name)
        source = names.parse_bot(spelling)
        if source is None or "\0" in name:
            raise AgentError(f"{name!r} does not name a bot.")
        self.name = name
        self.move_timeout: float | None = None
        echo = partial(Echo().show, label or name) if show_prints else lambda _line: None
        self._prints = PrintReader(on_print or echo)
        self._source = source
        self._rng = rng
        self._requests = 0
        self._one_question_at_a_time = threading.RLock()
        self._process: BotProcess | None = BotProcess(source, self._prints)
        if not lazy:
            self.load()

    @property
    def is_flooding(self) -> bool:
        """Has it printed far more than a few lines for each move?"""
        return self._prints.dropped_bytes > _FLOOD_BYTES + _FLOOD_BYTES_A_REQUEST * self._requests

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
            self._send(self._game_request(seed))
            _unless_fault(self._receive(_SECONDS_TO_START, "to start"))

    def choose_move(self, state: GameState) -> Position:
        return _read_move(self._ask("move", state), state)

    def recall_move(self, state: GameState) -> tuple[Position, bool]:
        """As `Adapter.recall_move`."""
        reply = self._ask("recall", state)
        return _read_move(reply.removesuffix(" again"), state), reply.endswith(" again")

    def answer_each(self, states: Sequence[GameState]) -> Iterator[Position | AgentError]:
        """Start a new game at each state, and give its move or why there was none.

        The questions go many at a time, which saves most of the waiting. So this may answer only
        the first few: ask again for the rest, and take every answer before asking anything else.
        """
        requests: list[str] = []
        room = _SMALLEST_PIPE_BYTES
        for state in states:
            request = self._game_request() + _move_request("move", state)
            if (room := room - len(request)) < 0:
                break
            requests.append(request)
        self._send("".join(requests))
        for state in states[: len(requests)]:
            try:
                started = self._receive(_SECONDS_TO_START, "to start")
                moved = self._receive(self.move_timeout or math.inf, "over a move")
                _unless_fault(started)
                answer: Position | AgentError = _read_move(moved, state)
            except AgentError as error:
                answer = error
            yield answer
            if self._process is None:
                return

    def close(self) -> None:
        """End the process. A later question starts another."""
        if self._process is not None:
            self._process.stop()
            self._process = None

    def _ask(self, verb: str, state: GameState) -> str:
        require_unfinished(state)
        with self._one_question_at_a_time:
            if self._process is None:
                self.start_game()
            self._send(_move_request(verb, state))
            return self._receive(self.move_timeout or math.inf, "over a move")

    def _game_request(self, seed: int | None = None) -> str:
        return f"game {self._rng.getrandbits(64) if seed is None else seed}\n"

    def _send(self, requests: str) -> None:
        self._process = self._process or BotProcess(self._source, self._prints)
        self._requests += requests.count("\n")
        self._process.send(requests)

    def _receive(self, timeout: float, task: str) -> str:
        assert self._process is not None
        try:
            return self._process.receive(timeout)
        except BaseException as error:
            self.close()  # It may still be thinking, and its answer would come out of turn.
            if isinstance(error, TimeoutError):
                flood = ", and flooded its output" if self.is_flooding else ""
                raise TooSlowError(timeout, task + flood) from None
            if isinstance(error, EOFError):
                raise CrashError(f"its process ended with status {error}") from None
            raise


def _move_request(verb: str, state: GameState) -> str:
    cells = [move.position.name for move in state.history]
    return " ".join([verb, _write_rules(state.board.rules), *cells]) + "\n"


@cache
def _write_rules(rules: Rules) -> str:
    return f"{rules.size},{rules.k},{rules.misere:d},{rules.early_draw:d},{rules.first}"


def _unless_fault(reply: str) -> str:
    if reply.startswith("!"):
        raise AgentError(reply[1:])
    return reply


def _read_move(reply: str, state: GameState) -> Position:
    return all_positions(state.board.rules.size)[int(_unless_fault(reply))]
