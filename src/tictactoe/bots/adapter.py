"""A user's class, object or function, as an `Agent` that fails only with an `AgentError`."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from time import perf_counter
from typing import Any

from tictactoe.bots.answers import read_answer
from tictactoe.bots.faults import describe
from tictactoe.bots.seeding import seed_generators, snapshot_generators
from tictactoe.engine import GameState, Player, Position
from tictactoe.errors import AgentError

_SLOW_MOVE_SECONDS = 0.01
# The side that starts is always shown as X: a board alone could not say whose turn it is otherwise.
_MARKS = {first: {first: "X", first.opponent: "O"} for first in (Player.X, Player.O)}


class Adapter:
    """Calls the user's code in this process. A class gives a new instance for every game.

    `arguments` go to the class or the function, and so does a seeded `rng` if it takes one.
    """

    def __init__(self, agent: Any, rng: Random, arguments: Mapping[str, object] = {}) -> None:
        self._name = name_of(agent)
        self._rng = rng
        self._own_rng = Random(0)
        self._seed = 0
        self._slow_moves: dict[tuple[int, GameState], tuple[Position, Any, Callable[[], None]]] = {}

        self._is_class = inspect.isclass(agent)
        self.reuses_object = not self._is_class and hasattr(agent, "choose_move")
        chooser = getattr(agent, "choose_move", None if self._is_class else agent)
        if not callable(chooser):
            raise AgentError(f"{name_of(agent)} has no method choose_move(self, state)")
        called = agent if self._is_class else chooser
        self._takes_rng = "rng" in _parameters(called) and "rng" not in arguments
        given = {**arguments, "rng": self._own_rng} if self._takes_rng else arguments
        _check_call(called, () if self._is_class else (None,), given)
        self._call = partial(called, **given) if given else called

        self._instance, self._choose = agent, self._call
        parameters = [name for name in _parameters(chooser) if name != "self"]
        self._takes_board = parameters[:1] == ["board"]

    def load(self) -> None:
        """Build the agent once, to learn now of anything that is wrong."""
        try:
            self.start_game(0)
        except AgentError as error:
            raise AgentError(f"Cannot build {self._name}: {error}") from None

    def start_game(self, seed: int | None = None) -> None:
        """Seed the agent and build it anew, so that a game does not depend on earlier ones."""
        self._seed = self._rng.getrandbits(64) if seed is None else seed
        seed_generators(self._seed)
        if self._takes_rng:
            self._own_rng.seed(self._seed)
        if self._is_class:
            try:
                self._instance = self._call()
            except (Exception, SystemExit) as error:
                raise AgentError(describe(error)) from None
            self._choose = self._instance.choose_move

    def choose_move(self, state: GameState) -> Position:
        try:
            answer = self._ask_by_board(state) if self._takes_board else self._choose(state)
            return read_answer(answer, state.board.rules.size)
        except (Exception, SystemExit) as error:
            raise AgentError(describe(error)) from None

    def recall_move(self, state: GameState) -> tuple[Position, bool]:
        """`choose_move`, but reuse a slow answer for the same seed and game. Also say if it did.

        An audit plays each opening hundreds of times, and plain minimax takes seconds over one.
        An instance that could be keeping notes on the game is always asked.
        """
        key = self._seed, state
        if self._slow_moves and key in self._slow_moves:
            move, own_rng_state, restore_generators = self._slow_moves[key]
            self._own_rng.setstate(own_rng_state)
            restore_generators()
            return move, True
        began = perf_counter()
        move = self.choose_move(state)
        if perf_counter() - began > _SLOW_MOVE_SECONDS and not self._may_keep_notes():
            self._slow_moves[key] = move, self._own_rng.getstate(), snapshot_generators()
        return move, False

    def _may_keep_notes(self) -> bool:
        if inspect.isroutine(self._instance):
            return False
        if not hasattr(self._instance, "__dict__"):
            return True
        return not all(
            value is None or value is self._own_rng or isinstance(value, int | float | str)
            for value in vars(self._instance).values()
        )

    def _ask_by_board(self, state: GameState) -> object:
        size, marks = state.rules.size, _MARKS[state.rules.first]
        cells = [marks.get(cell) for cell in state.board.cells]
        rows = [cells[start : start + size] for start in range(0, len(cells), size)]
        try:
            return self._choose(rows)
        except AttributeError as error:
            # A method may call its `GameState` "board". It gives that away by how it uses it.
            if error.obj is not rows or not hasattr(state, error.name or ""):
                raise
        self._takes_board = False
        return self._choose(state)


def name_of(agent: object) -> str:
    """What a class, an object or a function is called."""
    return str(getattr(agent, "__name__", type(agent).__name__))


def _parameters(function: Callable[..., object]) -> list[str]:
    try:
        return list(inspect.signature(function).parameters)
    except ValueError:  # Some that are written in C do not say.
        return []


def _check_call(
    function: Callable[..., object], positional: tuple[None, ...], named: Mapping[str, object]
) -> None:
    """Refuse now a call that would fail in every position."""
    if not (parameters := _parameters(function)) and not inspect.isfunction(function):
        return
    try:
        inspect.signature(function).bind(*positional, **named)
    except TypeError as error:
        call = f"{name_of(function)}({', '.join(parameters)})"
        advice = "; give arguments as in bot.py:Name:depth=3" if "missing" in str(error) else ""
        raise AgentError(f"{call} cannot be called: {error}{advice}") from None
