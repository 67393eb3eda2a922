"""Playing a tournament in rounds, a batch of games at a time, in this process or in several.

A round is one game of each pairing. The games are numbered in the order of play, round by round.
"""

from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from itertools import chain, takewhile
from random import Random
from time import perf_counter
from typing import NamedTuple

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import interrupts_held, share_out
from tictactoe.arena.referee import Clock, Conditions, Seat, Stopwatch, derived_seed, play_game
from tictactoe.arena.results import GameResult, PairingResult, TournamentResult
from tictactoe.bots.prints import Echo
from tictactoe.engine import GameState, Outcome, Player, available_moves, make_move, new_game
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES

Pairing = tuple[Entrant, Entrant]

# This is long enough to hide the cost of a batch, and short enough for progress and Ctrl-C.
_SECONDS_A_BATCH = 0.15
_X, _O = SIDES  # A global is faster to look up than an enum's member.


class _Batch(NamedTuple):
    """Some consecutive games, the time that each agent took in them, and the time in all."""

    games: list[GameResult]
    clocks: dict[tuple[int, Player], Clock]
    seconds: float


def play_tournament(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    jobs: int = 1,
    observer: Observer | None = None,
    on_rounds: Callable[[list[GameResult]], None] = lambda _games: None,
) -> TournamentResult:
    """Play `games` for each pairing of `settled` entrants. After Ctrl-C, return the whole rounds.

    `on_rounds` gets the games of each new set of whole rounds. Ctrl-C cannot break into it.
    """
    observer, count = observer or Observer(), len(pairings)
    result = TournamentResult(conditions, [PairingResult(x, o) for x, o in pairings])
    is_in_this_process = any(entrant.provide for pairing in pairings for entrant in pairing)
    jobs = 1 if is_in_this_process else min(jobs, games * count)
    size, waiting = 1, list[GameResult]()

    def orders() -> Iterator[range]:
        """Split the games into batches, each of the `size` that is right by then."""
        left = range(games * count)
        while left:
            numbers, left = left[:size], left[size:]
            yield numbers

    work = partial(_play, pairings, games, conditions)
    try:
        with closing(share_out(work, orders(), jobs, observer, in_order=True)) as batches:
            for batch in batches:
                in_time = int(len(batch.games) * _SECONDS_A_BATCH / max(batch.seconds, 1e-6))
                size = max(1, min(in_time, 4 * size))
                observer.played(len(batch.games))
                waiting += batch.games
                whole = len(waiting) - len(waiting) % count
                rounds, waiting = waiting[:whole], waiting[whole:]
                with interrupts_held():  # So that what is reported is what is recorded.
                    for (index, side), clock in batch.clocks.items():
                        result.pairings[index].clocks[side].add(clock)
                    for index, pairing in enumerate(result.pairings if rounds else ()):
                        pairing.add(rounds[index::count], conditions.rules)
                    on_rounds(rounds)
        if not conditions.restarts:
            result.changeable = _find_changeable(result, games)
    except KeyboardInterrupt:
        result.interrupted = True
    return result


def _find_changeable(result: TournamentResult, games: int) -> list[Entrant]:
    """Return the bots whose latest loss goes another way, and always that way, in a new process.

    Such a bot keeps something from game to game, such as a count of turns in a global variable.
    """
    pairings = [(each.x, each.o) for each in result.pairings]
    losses = {
        own: (number * len(pairings) + index, side, game)
        for index, pairing in enumerate(result.pairings)
        for side, own, _ in pairing.seats
        for number, game in [pairing.latest_loss.get(side, (0, None))]
        if number and game and own.call and own.call.name and "took more than" not in game.forfeit
    }
    changeable, conditions = [], replace(result.conditions, restarts=True)
    with closing(_Table(pairings, games, conditions, Observer(Echo(lambda _line: None)))) as table:
        for entrant, (number, side, game) in losses.items():
            replay = partial(table.play, range(number, number + 1))
            [again] = replay().games
            pairs = zip(game.moves.split(), again.moves.split(), strict=False)
            plies_alike = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
            is_own_move = (side is conditions.rules.first) == (plies_alike % 2 == 0)
            if again != game and is_own_move and replay().games == [again]:
                changeable.append(entrant)
    return changeable


def _play(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    orders: Iterator[range],
    observer: Observer,
) -> Generator[_Batch, None, None]:
    with closing(_Table(pairings, games, conditions, observer)) as table:
        yield from map(table.play, orders)


class _Table:
    """Seats each entrant on each side that it plays. A game depends on its number and the seed."""

    def __init__(
        self, pairings: Sequence[Pairing], games: int, conditions: Conditions, observer: Observer
    ) -> None:
        self._conditions = conditions
        self._start = new_game(conditions.rules)
        self._rng = Random()
        self._stopwatch = Stopwatch(observer)
        seat = cache(lambda entrant, _side: Seat(entrant, self._rng, self._stopwatch, conditions))
        self._seats = [tuple(map(seat, pairing, SIDES)) for pairing in pairings]
        # Two agents that meet again in the same seats, under any labels, play new games.
        names = [(x.name, o.name) for x, o in pairings]
        self._first_seeds = [
            derived_seed(conditions.seed, x.seed_name, o.seed_name)
            + games * names[:index].count(names[index])
            for index, (x, o) in enumerate(pairings)
        ]

    def play(self, numbers: range) -> _Batch:
        games, clocks, began = [], defaultdict[tuple[int, Player], Clock](Clock), perf_counter()
        with self._stopwatch.running():
            for number in numbers:
                round_number, index = divmod(number, len(self._seats))
                x, o = self._seats[index]
                x.clock, o.clock = clocks[index, _X], clocks[index, _O]
                games.append(self._play_one(x, o, round_number, self._first_seeds[index]))
        return _Batch(games, dict(clocks), perf_counter() - began)

    def close(self) -> None:
        """End the agents' processes."""
        with interrupts_held():
            for seat in chain.from_iterable(self._seats):
                seat.close()

    def _play_one(self, x: Seat, o: Seat, number: int, first_seed: int) -> GameResult:
        opening = self._opening(number) if self._conditions.opening_plies else self._start
        self._rng.seed(first_seed + number)
        x.start_game()
        o.start_game()
        end, forfeit = play_game(opening, {_X: x.move, _O: o.move})
        outcome = Outcome.win_for(end.next_player.opponent) if forfeit else end.outcome
        if self._conditions.restarts:
            x.close()
            o.close()
        elif forfeit:  # Whatever broke may have left the bot's variables in a bad state.
            (x if end.next_player is _X else o).close()
        return GameResult(format_moves(end.positions), outcome, forfeit, len(opening.history))

    def _opening(self, number: int) -> GameState:
        """Play random moves that do not end the game. Every pairing gets the same ones."""
        self._rng.seed(derived_seed(self._conditions.seed, "opening", number))
        state = self._start
        for _ in range(self._conditions.opening_plies):
            following = (make_move(state, move) for move in available_moves(state.board))
            state = self._rng.choice([after for after in following if not after.is_over] or [state])
        return state
