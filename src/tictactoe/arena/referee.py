"""Playing games between two agents, and holding them to the rules."""

import hashlib
from contextlib import ExitStack
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.agents import Agent, AgentError
from tictactoe.arena.entrants import Entrant, open_agent
from tictactoe.arena.observer import Observer, Stopwatch
from tictactoe.bots import Adapter, Bot
from tictactoe.engine import (
    GameState,
    InvalidMoveError,
    Outcome,
    Player,
    Rules,
    available_moves,
    make_move,
    new_game,
)
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.errors import TooSlowError


@dataclass(frozen=True)
class Conditions:
    """What all games of a tournament share. The first `opening_plies` of each are random."""

    rules: Rules
    seed: int
    opening_plies: int = 0
    move_timeout: float | None = None


class PlayedGame(NamedTuple):
    """A game's moves and outcome. If `forfeit` gives a cause, the loser failed to move next.

    The first `opening_plies` of the moves were random.
    """

    moves: str
    outcome: Outcome
    forfeit: str = ""
    opening_plies: int = 0


@dataclass
class Clock:
    """Time spent choosing moves."""

    seconds: float = 0.0
    moves: int = 0

    @property
    def mean(self) -> float:
        """Seconds a move."""
        return self.seconds / max(self.moves, 1)

    def add(self, other: "Clock") -> None:
        """Count `other`'s time too."""
        self.seconds += other.seconds
        self.moves += other.moves


@dataclass
class Batch:
    """Some consecutive games of one pairing."""

    games: list[PlayedGame] = field(default_factory=list)
    x_clock: Clock = field(default_factory=Clock)
    o_clock: Clock = field(default_factory=Clock)
    seconds: float = 0.0


def derived_seed(*parts: object) -> int:
    """A seed that depends on the parts alone; `hash` would differ from process to process."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def describe_failure(error: AgentError | InvalidMoveError) -> str:
    """Why an agent forfeits."""
    if isinstance(error, InvalidMoveError):
        return f"it made an illegal move: {str(error).rstrip('.')}"
    return str(error)


class Referee:
    """Plays any numbered game of one pairing. A game depends only on its number and the seed.

    After `earlier_games` of these agents in these seats, the openings repeat but the games do not.
    """

    def __init__(
        self,
        x: Entrant,
        o: Entrant,
        conditions: Conditions,
        observer: Observer,
        earlier_games: int = 0,
    ) -> None:
        self._conditions = conditions
        self._first_seed = derived_seed(conditions.seed, x.name, o.name) + earlier_games
        self._start = new_game(conditions.rules)
        self._rng = Random()
        self._stopwatch = Stopwatch(observer)
        self._labels = {Player.X: x.label, Player.O: o.label}
        with ExitStack() as stack:
            self._agents = {
                side: stack.enter_context(
                    open_agent(entrant, self._rng, conditions.move_timeout, observer)
                )
                for side, entrant in zip(SIDES, (x, o), strict=True)
            }
            self.close = stack.pop_all().close
        self._bots = [
            (side, agent)
            for side, agent in self._agents.items()
            if isinstance(agent, Bot | Adapter)
        ]

    def play(self, numbers: range) -> Batch:
        """Play the games with these numbers."""
        batch, began = Batch(), perf_counter()
        seats = {
            side: (self._labels[side], self._agents[side], clock)
            for side, clock in zip(SIDES, (batch.x_clock, batch.o_clock), strict=True)
        }
        with self._stopwatch.running():
            batch.games = [self._play_one(number, seats) for number in numbers]
        batch.seconds = perf_counter() - began
        return batch

    def _play_one(self, number: int, seats: dict[Player, tuple[str, Agent, Clock]]) -> PlayedGame:
        state = self._opening(number) if self._conditions.opening_plies else self._start
        opening_plies = len(state.history)
        self._rng.seed(self._first_seed + number)
        limit, in_progress = self._conditions.move_timeout, Outcome.IN_PROGRESS
        stopwatch = self._stopwatch
        try:
            for side, bot in self._bots:
                stopwatch.waiting_for = self._labels[side], perf_counter()
                bot.start_game()
            while state.outcome is in_progress:
                side = state.next_player
                label, agent, clock = seats[side]
                began = perf_counter()
                stopwatch.waiting_for = label, began
                try:
                    move = agent.choose_move(state)
                finally:
                    took = perf_counter() - began
                    clock.seconds += took
                    clock.moves += 1
                if limit and took > limit:
                    raise TooSlowError(limit)
                state = make_move(state, move)
            outcome, forfeit = state.outcome, ""
        except (AgentError, InvalidMoveError) as error:
            outcome, forfeit = Outcome.win_for(side.opponent), describe_failure(error)
        return PlayedGame(format_moves(state.positions), outcome, forfeit, opening_plies)

    def _opening(self, number: int) -> GameState:
        """Random moves that do not end the game: the same ones for every pairing."""
        self._rng.seed(derived_seed(self._conditions.seed, "opening", number))
        state = self._start
        for _ in range(self._conditions.opening_plies):
            following = (make_move(state, move) for move in available_moves(state.board))
            state = self._rng.choice([after for after in following if not after.is_over] or [state])
        return state
