"""A user's code as an `Agent`: settled by a trial, and then always called in that way."""

import math
import threading
from collections.abc import Callable, Sequence
from random import Random

from tictactoe.bots.adapter import Adapter, Answer, name_of, read_move
from tictactoe.bots.client import Client
from tictactoe.bots.forms import UNFIXED, FixedForm
from tictactoe.bots.names import parse_bot
from tictactoe.bots.trial import Call, Setting, settle_name, settle_object
from tictactoe.engine import GameState, Player, Position, Rules
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.player import SIDES
from tictactoe.errors import AgentError
from tictactoe.plaintext import one_line


class Bot:
    """An `Agent` that passes each question to a user's code. Any failure is an `AgentError`.

    Args:
        source: A name such as `bot.py:Name`, for code that runs in a process of its own; or a
            class, an object or a function, which runs in this one.
        rng: Gives the seed of each game.
        on_print: Is given each line that a process prints, on another thread.

    Attributes:
        call: How the code is called. `load` settles it.
        move_timeout: The most seconds that a process may take over a move.
        last_answer: What it last returned.
    """

    def __init__(
        self,
        source: object,
        rng: Random,
        fixed: FixedForm = UNFIXED,
        on_print: Callable[[str], None] = lambda _line: None,
    ) -> None:
        self.call: Call | None = None
        self.move_timeout = math.inf
        self.last_answer = Answer(None, "")
        self.has_process = isinstance(source, str)
        self._source, self._rng, self._fixed, self._on_print = source, rng, fixed, on_print
        self._code: Adapter | Client | None = None
        self._one_question_at_a_time = threading.RLock()

    def load(self, rules: Rules, sides: Sequence[Player] = SIDES) -> Call:
        """Settle how to call the code, or raise `AgentError`. The call may have a `failure`."""
        setting, source = Setting(rules, sides, self._fixed, self.move_timeout), self._source
        try:
            if not isinstance(source, str):
                self.call = settle_object(source, setting._replace(limit=math.inf))
            elif (name := parse_bot(source)) and "\0" not in source:
                self.call = settle_name(name, setting)
            else:
                raise AgentError("that does not name a bot")
        except AgentError as error:
            title = source if isinstance(source, str) else name_of(source)
            raise AgentError(f"Cannot load {one_line(title)}: {error}") from None
        return self.call

    def start_game(self) -> None:
        """Build a loaded bot anew and seed it, so that a game does not depend on earlier ones."""
        assert self.call is not None
        with self._one_question_at_a_time:
            if self._code is None:
                name = self.call.name
                self._code = Client(name, self._on_print) if name else Adapter(self._source)
            self._code.start_game(self._rng.getrandbits(64), self.call.form)

    def choose_move(self, state: GameState, seed: int | None = None) -> Position:
        """Ask for a move. With a `seed`, the bot's random numbers start afresh from that."""
        require_unfinished(state)
        with self._one_question_at_a_time:
            if not (self._code and self._code.is_running):
                self.start_game()
            assert self._code and self.call
            limit = self.move_timeout if self.has_process else math.inf
            self.last_answer = self._code.answer(state, seed, limit)
            return read_move(self.last_answer, self.call.reading, state)

    def close(self) -> None:
        """End the process. A later question starts another."""
        if self._code:
            self._code.close()
