"""Playing a tournament: each pairing's games, a batch at a time, in this process or in several."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import interrupts_held, share_out
from tictactoe.arena.referee import Clock, Conditions, Seat, Stopwatch, derived_seed, play_game
from tictactoe.arena.results import Batch, GameResult, PairingResult, TournamentResult
from tictactoe.bots.forms import Shape
from tictactoe.bots.trial import settle_shape
from tictactoe.engine import GameState, Outcome, Player, available_moves, make_move, new_game
from tictactoe.engine.notation import format_moves
from tictactoe.errors import AgentError

Pairing = tuple[Entrant, Entrant]

# This is long enough to hide the cost of a batch, and short enough for progress and Ctrl-C.
_SECONDS_A_BATCH = 0.15


def play_tournament(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    jobs: int = 1,
    observer: Observer | None = None,
    on_batch: Callable[[PairingResult, Batch], None] = lambda _result, _batch: None,
) -> TournamentResult:
    """Play `games` for each pairing of seats. After Ctrl-C, return what has been played.

    Call `load_error` first, to learn of a bad agent before any game. Ctrl-C cannot break into
    `on_batch`, so that must not wait long.
    """
    observer = observer or Observer()
    result = TournamentResult(conditions, [PairingResult(x, o) for x, o in pairings])
    entrants = dict.fromkeys(entrant for pairing in pairings for entrant in pairing)
    if any(entrant.provide for entrant in entrants):
        jobs = 1
    sizers = [_BatchSizer(games) for _ in pairings]
    tasks = (_Order(index, part) for index, sizer in enumerate(sizers) for part in sizer.split())
    try:
        settled = {entrant: _settled(entrant, conditions, observer) for entrant in entrants}
        work = partial(_play, [(settled[x], settled[o]) for x, o in pairings], games, conditions)
        jobs = min(jobs, games * len(pairings))
        with closing(share_out(work, tasks, jobs, observer, in_order=True)) as batches:
            for index, batch in batches:
                sizers[index].learn(batch)
                with interrupts_held():  # So that what is reported is what is recorded.
                    result.pairings[index].add(batch, conditions.rules)
                    on_batch(result.pairings[index], batch)
    except KeyboardInterrupt:
        result.interrupted = True
    return result


def _settled(entrant: Entrant, conditions: Conditions, observer: Observer) -> Entrant:
    """Return the entrant with the shape of board that it wants, for all its games."""
    if not entrant.is_users_own:
        return entrant
    stopwatch = Stopwatch(observer)
    seat = Seat(entrant, Random(0), stopwatch, conditions.move_timeout)
    assert seat.user_code is not None
    with suppress(AgentError), closing(seat), stopwatch.running(), seat.waited_for():
        bot = seat.user_code
        bot.load()
        follows_protocol = list(bot.shapes) == [Shape.STATE]
        if not follows_protocol and (failure := settle_shape(bot, conditions.rules)):
            observer.failed_trial(entrant.label, failure)
        return replace(entrant, form=replace(entrant.form, shape=bot.shapes[0]))
    return entrant  # It could not be loaded, so it will forfeit its games.


class _Order(NamedTuple):
    """An order for one batch: a pairing's index, and the numbers of its games, from 0."""

    pairing: int
    numbers: range


class _BatchSizer:
    """Splits one pairing's games into batches, sized by how long its games have been taking."""

    def __init__(self, games: int) -> None:
        self._left = range(games)
        self._size = 1

    def split(self) -> Iterator[range]:
        while self._left:
            numbers, self._left = self._left[: self._size], self._left[self._size :]
            yield numbers

    def learn(self, batch: Batch) -> None:
        in_time = int(len(batch.games) * _SECONDS_A_BATCH / max(batch.seconds, 1e-6))
        self._size = max(1, min(in_time, 4 * self._size))


def _play(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    orders: Iterator[_Order],
    observer: Observer,
) -> Generator[tuple[int, Batch], None, None]:
    """Play each order, and yield its batch with the index of its pairing."""
    names = [(x.name, o.name) for x, o in pairings]
    for index, its_orders in groupby(orders, key=lambda order: order.pairing):
        # Two agents that meet again in the same seats, under any labels, play new games.
        earlier_games = games * names[:index].count(names[index])
        x, o = pairings[index]
        with closing(Duel(x, o, conditions, observer, earlier_games)) as duel:
            for order in its_orders:
                yield index, duel.play(order.numbers)


class Duel:
    """Two agents in fixed seats. Each of their games depends only on its number and the seed.

    If they have played `earlier_games` in these seats, the openings repeat but the games do not.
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
        self._first_seed = derived_seed(conditions.seed, x.seed_name, o.seed_name) + earlier_games
        self._start = new_game(conditions.rules)
        self._rng = Random()
        self._stopwatch = Stopwatch(observer)
        self._x, self._o = (
            Seat(entrant, self._rng, self._stopwatch, conditions.move_timeout) for entrant in (x, o)
        )
        self._movers = {Player.X: self._x.move, Player.O: self._o.move}

    def play(self, numbers: range) -> Batch:
        """Play the games with these numbers."""
        self._x.clock, self._o.clock, began = Clock(), Clock(), perf_counter()
        with self._stopwatch.running():
            games = [self._play_one(number) for number in numbers]
        return Batch(games, self._x.clock, self._o.clock, perf_counter() - began)

    def close(self) -> None:
        """End the agents' processes."""
        with closing(self._x):
            self._o.close()

    def _play_one(self, number: int) -> GameResult:
        opening = self._opening(number) if self._conditions.opening_plies else self._start
        self._rng.seed(self._first_seed + number)
        self._x.start_game()
        self._o.start_game()
        end, forfeit = play_game(opening, self._movers)
        outcome = Outcome.win_for(end.next_player.opponent) if forfeit else end.outcome
        return GameResult(format_moves(end.positions), outcome, forfeit, len(opening.history))

    def _opening(self, number: int) -> GameState:
        """Play random moves that do not end the game. Every pairing gets the same ones."""
        self._rng.seed(derived_seed(self._conditions.seed, "opening", number))
        state = self._start
        for _ in range(self._conditions.opening_plies):
            following = (make_move(state, move) for move in available_moves(state.board))
            state = self._rng.choice([after for after in following if not after.is_over] or [state])
        return state
