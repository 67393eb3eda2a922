"""Sharing a tournament's games out in batches, to this process or to several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import cycle
from multiprocessing.connection import Connection

from tictactoe.arena.referee import Batch, Conditions, Referee
from tictactoe.engine import GameError

Pairing = tuple[str, str]

# Long enough to make the cost of a batch vanish, short enough for progress and Ctrl-C.
_SECONDS_A_BATCH = 0.15
_BATCHES_QUEUED_A_WORKER = 3


def play_batches(
    pairings: Sequence[Pairing], games: int, conditions: Conditions, jobs: int
) -> Generator[tuple[int, Batch], None, None]:
    """Every game in order, a batch at a time, each with the index of its pairing."""
    if jobs > 1:
        yield from _play_in_workers(pairings, games, conditions, jobs)
        return
    for index, pairing in enumerate(pairings):
        sizer = _BatchSizer(_numbers(pairings, index, games))
        with closing(Referee(*pairing, conditions)) as referee:
            for numbers in sizer.split():
                batch = referee.play(numbers)
                sizer.learn(batch)
                yield index, batch


def _numbers(pairings: Sequence[Pairing], index: int, games: int) -> range:
    """A pairing's game numbers. One that comes twice gets new ones the second time."""
    first = games * pairings[:index].count(pairings[index])
    return range(first, first + games)


class _BatchSizer:
    """Sizes batches by how long the games have been taking."""

    def __init__(self, numbers: range) -> None:
        self._left = numbers
        self._size = 1

    def split(self) -> Iterator[range]:
        while self._left:
            numbers, self._left = self._left[: self._size], self._left[self._size :]
            yield numbers

    def learn(self, batch: Batch) -> None:
        in_time = int(len(batch.games) * _SECONDS_A_BATCH / max(batch.seconds, 1e-6))
        self._size = max(1, min(in_time, 4 * self._size))


def _play_in_workers(
    pairings: Sequence[Pairing], games: int, conditions: Conditions, jobs: int
) -> Iterator[tuple[int, Batch]]:
    """Deal batches round the workers, and collect them in the order that they were dealt."""
    sizers = [_BatchSizer(_numbers(pairings, index, games)) for index in range(len(pairings))]
    dealt: deque[tuple[int, Connection]] = deque()

    def collect() -> tuple[int, Batch]:
        index, pipe = dealt.popleft()
        answer: Batch | GameError = pipe.recv()
        if isinstance(answer, GameError):
            raise answer
        sizers[index].learn(answer)
        return index, answer

    with _workers(min(jobs, games * len(pairings)), conditions) as pipes:
        turns = cycle(pipes)
        for index, pairing in enumerate(pairings):
            for numbers in sizers[index].split():
                pipe = next(turns)
                pipe.send((pairing, numbers))
                dealt.append((index, pipe))
                if len(dealt) >= _BATCHES_QUEUED_A_WORKER * len(pipes):
                    yield collect()
        while dealt:
            yield collect()


@contextmanager
def _workers(count: int, conditions: Conditions) -> Iterator[list[Connection]]:
    """A pipe to each of `count` processes, none of which outlives the block.

    Not a `ProcessPoolExecutor`: that cannot stop a worker whose bot is stuck in a loop.
    """
    pipes, workers = [], []
    try:
        for _ in range(count):
            ours, theirs = multiprocessing.Pipe()
            worker = multiprocessing.Process(target=_work, args=(theirs, conditions), daemon=True)
            with interrupts_held():  # It must not take a Ctrl-C before it can ignore them.
                worker.start()
                workers.append(worker)
            theirs.close()
            pipes.append(ours)
        yield pipes
    except (EOFError, ConnectionError):
        raise GameError("A worker process was killed. Try fewer --jobs.") from None
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the end of the block, where the system can."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(pipe: Connection, conditions: Conditions) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        pairing, numbers = pipe.recv()
        try:
            while True:
                with closing(Referee(pairing[0], pairing[1], conditions)) as referee:
                    while pairing == referee.pairing:
                        pipe.send(referee.play(numbers))
                        pairing, numbers = pipe.recv()
        except GameError as error:
            pipe.send(error)


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
