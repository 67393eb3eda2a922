"""Calling a user's class, object or function in this process. Any failure is an `AgentError`."""

import inspect
import math
import operator
import re
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from itertools import islice
from random import Random
from time import perf_counter
from typing import Any, NamedTuple

from tictactoe.bots.faults import ask, describe
from tictactoe.bots.forms import Form, Reading
from tictactoe.bots.seeding import generator_states, seed_generators
from tictactoe.engine import GameState, Position
from tictactoe.errors import AgentError, TooSlowError
from tictactoe.plaintext import one_line

_ARGUMENT_ADVICE = "; give arguments as in bot.py:Name:depth=3"
# A parameter with such a name wants no mark. Given one, a search would run, and seem weak.
_NOT_A_MARK = re.compile(r"(?i)dep|prof|level|alpha|beta|max|limit|time|iter|sim|args|^[abdkn]$")
# Such a parameter gives the side, but only if no other parameter could.
_MAXIMIZING = re.compile(r"(?i)maximi|is_?max|max_?(player|turn)|^max$")
# A generator changes, but it is seeded again for each question.
_UNCHANGING = (int, float, str, type(None), Random)


class Parameters(NamedTuple):
    """Whether a bot calls its first parameter a `board`, and how many marks may follow it."""

    wants_board: bool
    marks_taken: list[int]


class Answer(NamedTuple):
    """What a bot returned.

    Attributes:
        value: Its numbers, text and lists, with None for anything else.
        shown: How to quote it.
        drew: Whether the bot drew a random number from the seed that came with the question.
        remembers: Whether the bot's object may have made a note that a later move could use.
    """

    value: object
    shown: str
    drew: bool = False
    remembers: bool = False


class Adapter:
    """Calls a function, or a class or an object with `choose_move`. A class is built for each game.

    The class or the function gets the keyword `arguments`, and a seeded `rng` if it takes one.
    """

    def __init__(self, agent: Any, arguments: Mapping[str, object] = {}) -> None:
        self._is_class = inspect.isclass(agent)
        method = getattr(agent, "choose_move", None if self._is_class else agent)
        if not callable(method):
            raise AgentError(f"{name_of(agent)} has no method choose_move(self, state)")
        called = agent if self._is_class else method
        takes_rng = "rng" in _signature(called).parameters and "rng" not in arguments
        self._own_rngs = [Random(0)] if takes_rng else []
        given = {"rng": self._own_rngs[0], **arguments} if takes_rng else arguments
        if self._is_class and (problem := _why_uncallable(agent, [], given)):
            raise AgentError(problem)
        self._build = partial(called, **given)
        self._method: Callable[..., object] = method
        self._arguments = {} if self._is_class else given
        self._form = Form()
        self._mark_names: list[str] = []
        self._parameters: Parameters | None = None

    def start_game(self, seed: int, form: Form) -> Parameters:
        """Seed the agent and build it anew, so that a game does not depend on earlier ones."""
        self._form = form
        seed_generators(seed, *self._own_rngs)
        if self._is_class:
            try:
                self._method = self._build().choose_move
            except (Exception, SystemExit) as error:
                raise AgentError(describe(error)) from None
        if self._parameters is None:
            self._parameters = self._read_parameters()
        return self._parameters

    def answer(self, state: GameState, seed: int | None, limit: float = math.inf) -> Answer:
        """Call the agent, after seeding it again if there is a `seed`. Stop it after `limit` s."""
        if seed is None:
            return self._call(state, limit)
        seed_generators(seed, *self._own_rngs)
        attributes = getattr(getattr(self._method, "__self__", None), "__dict__", {})
        before, generators = dict(attributes), generator_states(*self._own_rngs)
        answer = self._call(state, limit)
        remembers = any(
            not isinstance(value, _UNCHANGING) or value is not before.get(key)
            for key, value in attributes.items()
        )
        return Answer(*answer[:2], generators != generator_states(*self._own_rngs), remembers)

    @property
    def is_running(self) -> bool:
        """Tell whether a game has been started."""
        return self._parameters is not None

    def close(self) -> None:
        """Do nothing: there is no process to end."""

    def _read_parameters(self) -> Parameters:
        first, *others = _signature(self._method).parameters or [""]
        free = [name for name in others if name not in self._arguments]
        marks = [name for name in free if not _NOT_A_MARK.search(name)]
        self._mark_names = marks[:2] or [name for name in free if _MAXIMIZING.search(name)][:1]
        problems = [
            _why_uncallable(self._method, [None], [*self._mark_names[:count], *self._arguments])
            for count in range(len(self._mark_names) + 1)
        ]
        if all(problems):
            raise AgentError(problems[-1])
        counts = [count for count, problem in enumerate(problems) if not problem]
        return Parameters("board" in first.lower(), counts)

    def _call(self, state: GameState, limit: float) -> Answer:
        board, *marks = self._form.arguments(state)
        named = dict(zip(self._mark_names, marks, strict=False), **self._arguments)
        try:
            with _stopped_after(limit) if limit < math.inf else nullcontext():
                answer = self._method(board, **named)
            return Answer(_plain(answer), reprlib.repr(answer))
        except _OutOfTime:
            raise TooSlowError(limit) from None
        except (Exception, SystemExit) as error:
            raise AgentError(describe(error)) from None


def read_move(answer: Answer, reading: Reading, state: GameState) -> Position:
    """Return the legal move that an answer stands for, or raise `AgentError` to say what it was."""
    move = reading.cell(answer.value, state.board.size)
    if move is None:
        raise AgentError(f"it returned {one_line(answer.shown)}, which is no cell")
    try:
        ask(lambda _state: move, state)
    except AgentError as error:
        how = f" (it returned {one_line(answer.shown)}, read as {reading.describe(answer.value)})"
        raise AgentError(f"{error}{'' if isinstance(answer.value, str) else how}") from None
    return move


def name_of(agent: object) -> str:
    return str(getattr(agent, "__name__", type(agent).__name__))


def _plain(answer: Any, depth: int = 2) -> object:
    """Reduce an answer to what JSON can hold. A `Position` becomes its name."""
    if isinstance(answer, Position | str):
        text = str(answer)[:20]
        return int(text) if text.isdecimal() else text
    if isinstance(answer, Mapping) and len(answer) == 2 and "score" in answer:
        answer = [answer[key] for key in sorted(answer, key=lambda key: key == "score")]
    if isinstance(answer, Set | Mapping | bytes | bool):
        return None  # These would unpack or index, but not to a cell that the bot meant.
    with suppress(TypeError):
        return operator.index(answer)
    is_nested = depth and isinstance(answer, Iterable)
    return [_plain(item, depth - 1) for item in islice(answer, 4)] if is_nested else None


class _OutOfTime(BaseException):
    """Breaks into a user's code, which an `except Exception` there cannot prevent."""


@contextmanager
def _stopped_after(seconds: float) -> Iterator[None]:
    """Break into the block when its time is up. A board in the wrong form can make a bot loop."""
    deadline, earlier_tracer = perf_counter() + seconds, sys.gettrace()

    def check(*_: object) -> Any:
        if perf_counter() > deadline:
            raise _OutOfTime
        return check

    sys.settrace(check)
    try:
        yield
    finally:
        sys.settrace(earlier_tracer)


def _signature(function: Callable[..., object]) -> inspect.Signature:
    options: dict[str, Any] = {}
    if sys.version_info >= (3, 14):
        from annotationlib import Format

        # An annotation may name a type that is imported only under `TYPE_CHECKING`.
        options["annotation_format"] = Format.FORWARDREF
    try:
        return inspect.signature(function, **options)
    except ValueError:  # Some functions that are written in C do not say what they take.
        return inspect.signature(lambda *args, **kwargs: None)


def _why_uncallable(function: Any, first: list[None], named: Iterable[str]) -> str:
    """Say why a function cannot take the `first` arguments and those `named`, or return ""."""
    signature = _signature(function)
    try:
        signature.bind(*first, **dict.fromkeys(named))
    except TypeError as error:
        call = f"{name_of(function)}({', '.join(signature.parameters)})"
        advice = _ARGUMENT_ADVICE if "missing" in str(error) else ""
        return f"{call} cannot be called: {error}{advice}"
    return ""
