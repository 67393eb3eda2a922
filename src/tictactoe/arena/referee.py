"""Playing games between two agents, and holding them to the rules."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.agents.bot import Bot
from tictactoe.agents.protocol import TooSlowError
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


@dataclass(frozen=True)
class Conditions:
    """What all games of a tournament share. The first `opening_plies` of each are random."""

    rules: Rules
    seed: int
    opening_plies: int = 0
    move_timeout: float | None = None


class PlayedGame(NamedTuple):
    """A game's moves and outcome. If `forfeit` gives a cause, the loser failed to move next."""

    moves: str
    outcome: Outcome
    forfeit: str = ""


@dataclass
class Clock:
    """Time spent choosing moves."""

    seconds: float = 0.0
    moves: int = 0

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


@contextmanager
def open_agent(name: str, rng: Random, move_timeout: float | None) -> Iterator[Agent]:
    """Build the agent with this resolved name. A bot's process ends with the block."""
    agent = AgentRegistry().create(name, rng)
    if not isinstance(agent, Bot):
        yield agent
        return
    agent.move_timeout = move_timeout
    try:
        yield agent
    finally:
        agent.close()


def derived_seed(*parts: object) -> int:
    """A seed that depends on the parts alone; `hash` would differ from process to process."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


def describe_failure(error: AgentError | InvalidMoveError) -> str:
    """Why an agent forfeits."""
    if isinstance(error, InvalidMoveError):
        return f"it made an illegal move: {str(error).rstrip('.')}"
    return str(error)


class Referee:
    """Plays any numbered game of one pairing. A game depends only on its number and the seed."""

    def __init__(self, x: str, o: str, conditions: Conditions) -> None:
        self.pairing = x, o
        self._conditions = conditions
        self._first_seed = derived_seed(conditions.seed, x, o)
        self._start = new_game(conditions.rules)
        self._rng = Random()
        with ExitStack() as stack:
            self._agents = [
                stack.enter_context(open_agent(name, self._rng, conditions.move_timeout))
                for name in self.pairing
            ]
            self.close = stack.pop_all().close
        self._bots = [
            (side, agent)
            for side, agent in zip(SIDES, self._agents, strict=True)
            if isinstance(agent, Bot)
        ]

    def play(self, numbers: range) -> Batch:
        """Play the games with these numbers."""
        batch, began = Batch(), perf_counter()
        seats = {
            Player.X: (self._agents[0], batch.x_clock),
            Player.O: (self._agents[1], batch.o_clock),
        }
        batch.games = [self._play_one(number, seats) for number in numbers]
        batch.seconds = perf_counter() - began
        return batch

    def _play_one(self, number: int, seats: dict[Player, tuple[Agent, Clock]]) -> PlayedGame:
        state = self._opening(number) if self._conditions.opening_plies else self._start
        self._rng.seed(self._first_seed + number)
        limit, in_progress = self._conditions.move_timeout, Outcome.IN_PROGRESS
        try:
            for side, bot in self._bots:  # noqa: B007 - `side` is who to blame below.
                bot.start_game()
            while state.outcome is in_progress:
                side = state.next_player
                agent, clock = seats[side]
                began = perf_counter()
                move = agent.choose_move(state)
                took = perf_counter() - began
                clock.seconds += took
                clock.moves += 1
                if limit and took > limit:
                    raise TooSlowError(limit)
                state = make_move(state, move)
        except (AgentError, InvalidMoveError) as error:
            outcome = Outcome.win_for(side.opponent)
            return PlayedGame(format_moves(state.positions), outcome, describe_failure(error))
        return PlayedGame(format_moves(state.positions), state.outcome)

    def _opening(self, number: int) -> GameState:
        """Random moves that do not end the game: the same ones for every pairing."""
        self._rng.seed(derived_seed(self._conditions.seed, "opening", number))
        state = self._start
        for _ in range(self._conditions.opening_plies):
            following = (make_move(state, move) for move in available_moves(state.board))
            state = self._rng.choice([after for after in following if not after.is_over] or [state])
        return state
