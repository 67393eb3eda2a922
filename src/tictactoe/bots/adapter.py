"""A user's class, object or function, as an `Agent` that fails only with an `AgentError`."""

import inspect
import reprlib
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from tictactoe.bots.faults import ask, describe
from tictactoe.bots.forms import UNTOLD, BotForm, Shape, read_answer
from tictactoe.bots.memory import FirstMoves
from tictactoe.bots.seeding import seed_generators
from tictactoe.engine import GameState, Position
from tictactoe.errors import AgentError

_ARGUMENT_ADVICE = "; give arguments as in bot.py:Name:depth=3"
_OTHER_ADVICE = ", or name another function as in bot.py:best_move"
_MARK_ADVICE = ". If its second parameter is the mark to play, use --bot-board"


class Adapter:
    """Calls a user's code in this process. A class gives a new instance for every game.

    Args:
        agent: A function, or a class or an object with a method `choose_move`.
        rng: Gives the seed of each game.
        arguments: Keyword arguments for the class or the function. It also gets a seeded `rng`,
            if it has a parameter of that name.

    Attributes:
        shapes: The shapes of board that it may want, the likeliest first. It is given the first.
            They are known once a game has been started.
    """

    def __init__(
        self, agent: Any, rng: Random, form: BotForm = UNTOLD, arguments: Mapping[str, object] = {}
    ) -> None:
        self._is_class = inspect.isclass(agent)
        method = getattr(agent, "choose_move", None if self._is_class else agent)
        if not callable(method):
            raise AgentError(f"{name_of(agent)} has no method choose_move(self, state)")
        self.shapes: Sequence[Shape] = []
        self.reuses_object = not self._is_class and method is not agent
        self._name = name_of(agent)
        self._rng = rng
        self._own_rng = Random(0)
        self._form = form
        self._seed: int | None = None
        self._first_moves: FirstMoves | None = None
        self._is_first_move = False
        self._takes_mark = False

        called = agent if self._is_class else method
        self._takes_rng = "rng" in _signature(called).parameters and "rng" not in arguments
        given = {"rng": self._own_rng, **arguments} if self._takes_rng else arguments
        if self._is_class:
            _require_callable(agent, [], given, _ARGUMENT_ADVICE)
        self._build = partial(called, **given)
        self._method: Callable[..., object] = method
        self._arguments = {} if self._is_class else given

    def load(self) -> None:
        """Build the agent once, to learn now of anything that is wrong."""
        try:
            self.start_game(0)
        except AgentError as error:
            raise AgentError(f"Cannot build {self._name}: {error}") from None

    def start_game(self, seed: int | None = None) -> None:
        """Seed the agent and build it anew, so that a game does not depend on earlier ones."""
        seed = self._rng.getrandbits(64) if seed is None else seed
        # An audit plays hundreds of games with one seed, and they all open alike.
        self._first_moves = (self._first_moves or FirstMoves()) if seed == self._seed else None
        self._seed, self._is_first_move = seed, True
        seed_generators(seed)
        if self._takes_rng:
            self._own_rng.seed(seed)
        if self._is_class:
            try:
                self._method = self._build().choose_move
            except (Exception, SystemExit) as error:
                raise AgentError(describe(error)) from None
        if not self.shapes:
            self._read_parameters()

    def choose_move(self, state: GameState) -> Position:
        is_first_move, self._is_first_move = self._is_first_move, False
        if is_first_move and self._first_moves:
            think = partial(self._think, state)
            return self._first_moves.choose(state, think, self._method, self._own_rng)
        return self._think(state)

    def close(self) -> None:
        """Do nothing: there is no process to end."""

    def _think(self, state: GameState) -> Position:
        """Call the user's code, and read its answer."""
        question = [self._form.board(state, self.shapes[0])]
        if self._takes_mark:
            question.append(self._form.marks_by_side(state)[state.next_player])
        try:
            answer = self._method(*question, **self._arguments)
            move = read_answer(answer, state.board.size)
        except (Exception, SystemExit) as error:
            raise AgentError(describe(error)) from None
        if not isinstance(answer, Position | str) and move not in state.board.empty_positions:
            # Numbers can be meant in other ways, such as from 1, so say how they were read.
            try:
                ask(lambda _state: move, state)
            except AgentError as error:
                how = f"it returned {reprlib.repr(answer)}, and counting is from 0"
                raise AgentError(f"{error} ({how})") from None
        return move

    def _read_parameters(self) -> None:
        """Work out from its parameters how to call the function or method that chooses a move."""
        parameters = list(_signature(self._method).parameters.values())
        self._takes_mark = self._form.is_told and any(
            each.default is each.empty
            and each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)
            and each.name not in self._arguments
            for each in parameters[1:2]
        )
        question = ["board", "mark"] if self._takes_mark else ["board"]
        advice = _ARGUMENT_ADVICE + _OTHER_ADVICE + ("" if self._form.is_told else _MARK_ADVICE)
        _require_callable(self._method, question, self._arguments, advice)
        first = parameters[0].name if parameters else ""
        if self._form.shape:
            self.shapes = [self._form.shape]
        elif (name_of(self._method), first) == ("choose_move", "state"):
            self.shapes = [Shape.STATE]  # This is the `Agent` protocol itself.
        elif first == "board" or self._form.marks:
            self.shapes = [Shape.ROWS, Shape.STATE]
        else:
            self.shapes = [Shape.STATE, Shape.ROWS]


def name_of(agent: object) -> str:
    """Return what a class, an object or a function is called."""
    return str(getattr(agent, "__name__", type(agent).__name__))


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


def _require_callable(
    function: Callable[..., object], positional: list[str], named: Mapping[str, object], advice: str
) -> None:
    """Refuse now a call that would fail every time. `advice` is for an argument that is missing."""
    signature = _signature(function)
    try:
        signature.bind(*positional, **named)
    except TypeError as error:
        if not signature.parameters and inspect.isclass(function):
            raise AgentError(f"{name_of(function)}() takes no arguments") from None
        call = f"{name_of(function)}({', '.join(signature.parameters)})"
        advice = advice if "missing" in str(error) else ""
        raise AgentError(f"{call} cannot be called: {error}{advice}") from None
