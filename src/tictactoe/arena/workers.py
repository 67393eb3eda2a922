"""Doing tasks in several processes, none of which outlives the work.

Not a `ProcessPoolExecutor`: that cannot stop a worker whose bot is stuck in a loop.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from tictactoe.arena.interrupts import interrupts_held
from tictactoe.arena.observer import Observer
from tictactoe.engine import GameError

if TYPE_CHECKING:  # Otherwise imported where it is used, as it would slow every start-up.
    from multiprocessing.connection import Connection

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# A generator with one result for each task, so that it can keep its agents from task to task.
_Work = Callable[[Iterator[_Task], Observer], Generator[_Result, None, None]]

_TASKS_AHEAD_A_WORKER = 3
_SECONDS_TO_STOP = 2


def share_out(
    work: _Work[_Task, _Result],
    tasks: Iterator[_Task],
    jobs: int,
    observer: Observer,
    *,
    in_order: bool,
) -> Generator[_Result, None, None]:
    """Each task's result, in order or as it comes. One job is done in this process."""
    if jobs == 1:
        yield from work(tasks, observer)
        return
    from multiprocessing.connection import wait

    # Out of order, a task is dealt only to an idle worker, so it never waits behind a slow one.
    most_open = jobs * (_TASKS_AHEAD_A_WORKER if in_order else 1)
    numbered = enumerate(tasks)
    open_numbers: list[int] = []
    finished: dict[int, _Result] = {}
    with _workers(work, jobs) as pipes:
        dealt: dict[Any, deque[int]] = {pipe: deque() for pipe in pipes}
        while True:
            for number, task in islice(numbered, most_open - len(open_numbers)):
                idlest = min(pipes, key=lambda pipe: len(dealt[pipe]))
                idlest.send(task)
                dealt[idlest].append(number)
                open_numbers.append(number)
            if not open_numbers:
                return
            ready: Any
            for ready in wait(pipes):
                match ready.recv():
                    case "result", result:
                        finished[dealt[ready].popleft()] = result
                    case "error", error:
                        raise error
                    case event, arguments:
                        getattr(observer, event)(*arguments)
            for number in open_numbers.copy():
                if number in finished:
                    open_numbers.remove(number)
                    yield finished.pop(number)
                elif in_order:
                    break


@contextmanager
def _workers(work: _Work[_Task, _Result], count: int) -> Iterator[list[Connection]]:
    from multiprocessing import Pipe, Process

    pipes, workers = [], []
    try:
        for _ in range(count):
            ours, theirs = Pipe()
            worker = Process(target=_serve, args=(work, theirs), daemon=True)
            with interrupts_held():  # It must not take a Ctrl-C before it can ignore them.
                worker.start()
                workers.append(worker)
            theirs.close()
            pipes.append(ours)
        yield pipes
    except (EOFError, ConnectionError):
        raise GameError("A worker process was killed. Try fewer --jobs.") from None
    finally:
        with interrupts_held():
            for worker in workers:
                worker.terminate()  # Gently first, so that its bots have gone by the time it has.
            for worker in workers:
                worker.join(_SECONDS_TO_STOP)
                worker.kill()
                worker.join()


class _Relay(Observer):
    """A worker's end of the pipe."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe
        self._one_sender = threading.Lock()

    def send(self, event: str, value: object) -> None:
        with self._one_sender, suppress(ConnectionError):
            self._pipe.send((event, value))

    def printed(self, label: str, line: str) -> None:
        self.send("printed", (label, line))

    def thinking(self, label: str, seconds: float) -> None:
        self.send("thinking", (label, seconds))

    def audited(self, label: str, share: float) -> None:
        self.send("audited", (label, share))


def _serve(work: _Work[_Task, _Result], pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    relay = _Relay(pipe)
    try:
        with closing(work(iter(pipe.recv, None), relay)) as results:
            for result in results:
                relay.send("result", result)
    except Exception as error:  # The parent raises it, unless it is that the parent has gone.
        relay.send("error", error)


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
