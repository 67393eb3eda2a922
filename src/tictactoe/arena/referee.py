"""Asking an agent for a move, and playing one game. Tournaments and audits both do it this way."""

import hashlib
import math
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from time import perf_counter

from tictactoe.agents import Agent, AgentRegistry
from tictactoe.agents.names import HUMAN
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import handling
from tictactoe.bots.bot import Bot
from tictactoe.bots.faults import ask
from tictactoe.engine import GameState, Outcome, Player, Rules
from tictactoe.engine.player import SIDES
from tictactoe.errors import AgentError, TooSlowError
from tictactoe.search import cancellable

# Plain minimax on lists can take half of this time over the empty board.
HANG_LIMIT_SECONDS = 60
_LONG_THINK_SECONDS = 1.0
_SECONDS_BETWEEN_REPORTS = 0.2

# One side of a game. It returns the state after its move, or raises `AgentError` to forfeit.
Mover = Callable[[GameState], GameState]


@dataclass(frozen=True)
class Conditions:
    """What all the games of a tournament or an audit share.

    All their randomness derives from `seed`, and each game's first `opening_plies` are random.
    A move that takes over `move_timeout` seconds forfeits. With no such limit, a bot that takes
    over `hang_limit` is given up. With `restarts`, a bot has a new process for each game.
    """

    rules: Rules
    seed: int
    opening_plies: int = 0
    move_timeout: float | None = None
    hang_limit: float = math.inf
    restarts: bool = False


def derived_seed(*parts: object) -> int:
    """Return a seed that depends on the parts alone. `hash` would differ between processes."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def play_game(state: GameState, movers: Mapping[Player, Mover]) -> tuple[GameState, str]:
    """Play on from `state`. Return the last state and, if the side to move forfeits there, why."""
    in_progress = Outcome.IN_PROGRESS
    try:
        while state.outcome is in_progress:
            state = movers[state.next_player](state)
    except AgentError as error:
        return state, str(error)
    return state, ""


@dataclass
class Clock:
    """The time that an agent has spent choosing moves."""

    seconds: float = 0.0
    moves: int = 0

    @property
    def mean(self) -> float:
        """The seconds that a move took, on average."""
        return self.seconds / max(self.moves, 1)

    def add(self, other: "Clock") -> None:
        self.seconds += other.seconds
        self.moves += other.moves


class Stopwatch:
    """Times the wait for whichever agent is being asked, and reports a long one to `observer`.

    `label` names that agent, or is "". `began` is when the wait began, by `perf_counter`.
    """

    def __init__(self, observer: Observer) -> None:
        self.observer = observer
        self.label = ""
        self.began = 0.0
        self._next_report = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        """Report long waits in this block, and time a move afresh after Ctrl-Z and `fg`."""
        # A slow search or bot keeps asking whether it is cancelled, so no thread is needed.
        with cancellable(self._report), handling(getattr(signal, "SIGCONT", None), self._restart):
            yield

    @contextmanager
    def waiting_for(self, label: str) -> Iterator[None]:
        self.label, self.began = label, perf_counter()
        try:
            yield
        finally:
            self.label = ""

    def _restart(self) -> None:
        self.began = perf_counter()

    def _report(self) -> bool:
        now = perf_counter()
        if self.label and now >= max(self._next_report, self.began + _LONG_THINK_SECONDS):
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            self.observer.thinking(self.label, now - self.began)
        return False


class Seat:
    """An entrant, built and ready to be asked. Close it to end its process, if it has one.

    `bot` is the agent if a user wrote it, and otherwise None.
    """

    def __init__(
        self, entrant: Entrant, rng: Random, stopwatch: Stopwatch, conditions: Conditions
    ) -> None:
        agent = _build(entrant, rng, conditions, stopwatch.observer)
        self.bot = agent if isinstance(agent, Bot) else None
        self.label = entrant.label
        self.clock = Clock()
        self._choose_move = agent.choose_move
        self._stopwatch = stopwatch
        self._move_timeout = conditions.move_timeout
        self._failure: AgentError | None = None
        # A bot that has hung once is given up, since to wait as long in each game would take hours.
        hangs = entrant.call and entrant.call.hangs and not conditions.move_timeout
        self._hang = TooSlowError(conditions.hang_limit) if hangs else None

    def start_game(self) -> None:
        """Build a user's agent anew. If that fails, it forfeits when it is asked to move."""
        self._failure = self._hang
        if self.bot and not self._hang:
            try:
                with self._stopwatch.waiting_for(self.label):
                    self.bot.start_game()
            except AgentError as error:
                self._failure = error

    def move(self, state: GameState, seed: int | None = None) -> GameState:
        """Return the state after the agent's move. Raise `AgentError` if it has none in time.

        A `seed` starts a bot's random numbers afresh.
        """
        if self._failure:
            raise self._failure.with_traceback(None)
        stopwatch, clock = self._stopwatch, self.clock
        stopwatch.label, stopwatch.began = self.label, perf_counter()
        try:
            choose = partial(self.bot.choose_move, seed=seed) if self.bot else self._choose_move
            after = ask(choose, state)
        except TooSlowError as error:
            self._hang = None if self._move_timeout else error
            raise
        finally:
            seconds = perf_counter() - stopwatch.began
            stopwatch.label = ""
            clock.seconds += seconds
            clock.moves += 1
        # An agent in this process cannot be stopped, so it is judged afterwards.
        if self._move_timeout and seconds > self._move_timeout:
            raise TooSlowError(self._move_timeout)
        return after

    def close(self) -> None:
        """End the agent's process. A later game starts a new one."""
        if self.bot:
            self.bot.close()


def _build(entrant: Entrant, rng: Random, conditions: Conditions, observer: Observer) -> Agent:
    if entrant.is_users_own:
        source = entrant.provide(rng) if entrant.provide else entrant.name
        bot = Bot(source, rng, entrant.form, partial(observer.printed, entrant.label))
        bot.call, bot.move_timeout = entrant.call, conditions.move_timeout or conditions.hang_limit
        return bot
    if entrant.name == HUMAN:
        raise AgentError("human cannot play unattended. To play yourself, use: tictactoe play")
    return AgentRegistry().create(entrant.name, rng)


def settled(
    entrant: Entrant, conditions: Conditions, observer: Observer, sides: Sequence[Player] = SIDES
) -> Entrant:
    """Return the entrant with its `call`, if it is a bot. Raise `AgentError` if it cannot play."""
    agent, stopwatch = _build(entrant, Random(0), conditions, observer), Stopwatch(observer)
    if not isinstance(agent, Bot):
        return entrant
    with stopwatch.running(), stopwatch.waiting_for(entrant.label):
        return replace(entrant, call=agent.load(conditions.rules, sides))
