"""Splitting a tournament's games into batches, for this process or for several."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import groupby
from typing import NamedTuple

from tictactoe.arena.entrants import Entrant
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import Batch, Conditions, Referee
from tictactoe.arena.workers import share_out

Pairing = tuple[Entrant, Entrant]

# Long enough to make the cost of a batch vanish, short enough for progress and Ctrl-C.
_SECONDS_A_BATCH = 0.15


class _Task(NamedTuple):
    pairing: int
    numbers: range


def play_batches(
    pairings: Sequence[Pairing], games: int, conditions: Conditions, jobs: int, observer: Observer
) -> Generator[tuple[int, Batch], None, None]:
    """Every game in order, a batch at a time, each with the index of its pairing."""
    sizers = [_BatchSizer(games) for _ in pairings]
    tasks = (_Task(index, part) for index, sizer in enumerate(sizers) for part in sizer.split())
    if any(entrant.provide for pairing in pairings for entrant in pairing):
        jobs = 1
    work = partial(_play, pairings, games, conditions)
    jobs = min(jobs, games * len(pairings))
    with closing(share_out(work, tasks, jobs, observer, in_order=True)) as batches:
        for index, batch in batches:
            sizers[index].learn(batch)
            yield index, batch


def _play(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    tasks: Iterator[_Task],
    observer: Observer,
) -> Generator[tuple[int, Batch], None, None]:
    names = [(x.name, o.name) for x, o in pairings]
    for index, its_tasks in groupby(tasks, key=lambda task: task.pairing):
        # Two agents that meet again in the same seats, under any labels, play new games.
        earlier_games = games * names[:index].count(names[index])
        x, o = pairings[index]
        with closing(Referee(x, o, conditions, observer, earlier_games)) as referee:
            for task in its_tasks:
                yield index, referee.play(task.numbers)


class _BatchSizer:
    """Sizes batches by how long the games have been taking."""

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
