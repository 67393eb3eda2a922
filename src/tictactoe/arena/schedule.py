"""Sharing a tournament's games out in batches, to this process or to several."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager

from tictactoe.arena.referee import Batch, Conditions, Referee
from tictactoe.engine import GameError

Pairing = tuple[str, str]

# Long enough to make the cost of a batch vanish, short enough for progress and Ctrl-C.
_SECONDS_A_BATCH = 0.15
_BATCHES_QUEUED_A_WORKER = 3
_worker_referee: Referee | None = None


def play_batches(
    pairings: Sequence[Pairing], games: int, conditions: Conditions, jobs: int
) -> Generator[tuple[int, Batch], None, None]:
    """Every game in order, a batch at a time, each with the index of its pairing."""
    if jobs > 1:
        yield from _play_in_workers(pairings, games, conditions, jobs)
        return
    for index, pairing in enumerate(pairings):
        pace = _Pace()
        with closing(Referee(*pairing, conditions)) as referee:
            for numbers in pace.split(games):
                batch = referee.play(numbers)
                pace.learn(batch)
                yield index, batch


class _Pace:
    """Sizes batches by how long the games have been taking."""

    def __init__(self) -> None:
        self._size = 1

    def split(self, games: int) -> Iterator[range]:
        start = 0
        while start < games:
            numbers = range(start, min(start + self._size, games))
            yield numbers
            start = numbers.stop

    def learn(self, batch: Batch) -> None:
        in_time = int(len(batch.games) * _SECONDS_A_BATCH / max(batch.seconds, 1e-6))
        self._size = max(1, min(in_time, 4 * self._size))


def _play_in_workers(
    pairings: Sequence[Pairing], games: int, conditions: Conditions, jobs: int
) -> Iterator[tuple[int, Batch]]:
    paces = [_Pace() for _ in pairings]
    waiting: deque[tuple[int, Future[Batch]]] = deque()

    def collect() -> tuple[int, Batch]:
        index, future = waiting.popleft()
        paces[index].learn(batch := future.result())
        return index, batch

    with _workers(min(jobs, games * len(pairings))) as submit:
        for index, pairing in enumerate(pairings):
            for numbers in paces[index].split(games):
                waiting.append((index, submit(pairing, numbers, conditions)))
                if len(waiting) >= _BATCHES_QUEUED_A_WORKER * jobs:
                    yield collect()
        while waiting:
            yield collect()


@contextmanager
def _workers(count: int) -> Iterator[Callable[[Pairing, range, Conditions], "Future[Batch]"]]:
    """A way to hand batches to processes, none of which outlives the block."""
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, initializer=_start_worker)

    def submit(pairing: Pairing, numbers: range, conditions: Conditions) -> "Future[Batch]":
        # A worker may be started here, and must not take a Ctrl-C before it can ignore them.
        with interrupts_held():
            return pool.submit(_play_in_worker, pairing, numbers, conditions)

    try:
        yield submit
    except BrokenProcessPool:
        raise GameError("A worker process was killed. Try fewer --jobs.") from None
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        pool.shutdown()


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


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play_in_worker(pairing: Pairing, numbers: range, conditions: Conditions) -> Batch:
    global _worker_referee  # Kept between batches, because starting a bot is slow.
    if _worker_referee is None or _worker_referee.pairing != pairing:
        if _worker_referee:
            _worker_referee.close()
        _worker_referee = Referee(*pairing, conditions)
    return _worker_referee.play(numbers)
