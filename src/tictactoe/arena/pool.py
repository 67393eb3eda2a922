"""Doing tasks in several worker processes, none of which outlives the work.

`multiprocessing` would not do. On most systems it runs the caller's script again in each process,
and its pools cannot stop a worker whose bot is stuck in a loop.

A worker is sent the work, and then tasks. Each reply is a pickled pair: `"result"` and a task's
result, `"error"` and an exception, or the name of an `Observer` method and its arguments.
"""

import pickle
import signal
import threading
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, TypeVar

from tictactoe.arena.observer import Observer
from tictactoe.bots.child import Child, Inbox, Reply
from tictactoe.errors import CrashError, GameError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# The work yields one result for each task. As a generator, it can keep its agents between tasks.
_Work = Callable[[Iterator[_Task], Observer], Generator[_Result, None, None]]

_TASKS_AHEAD_A_WORKER = 3


def share_out(
    work: _Work[_Task, _Result],
    tasks: Iterator[_Task],
    jobs: int,
    observer: Observer,
    *,
    in_order: bool,
) -> Generator[_Result, None, None]:
    """Yield each task's result, in order or as it comes. One job is done in this process."""
    if jobs == 1:
        yield from work(tasks, observer)
        return
    # Out of order, a task goes only to an idle worker, so that it never waits behind a slow one.
    most_open = jobs * (_TASKS_AHEAD_A_WORKER if in_order else 1)
    numbered = enumerate(tasks)
    open_numbers: list[int] = []
    finished: dict[int, _Result] = {}
    inbox = Inbox()
    with _workers(jobs, inbox) as workers:
        dealt: dict[int, deque[int]] = {worker.pid: deque() for worker in workers}
        for worker in workers:
            worker.send(work)
        while True:
            for number, task in islice(numbered, most_open - len(open_numbers)):
                idlest = min(workers, key=lambda worker: len(dealt[worker.pid]))
                idlest.send(task)
                dealt[idlest.pid].append(number)
                open_numbers.append(number)
            if not open_numbers:
                return
            pid, result = _next_result(inbox, observer)
            finished[dealt[pid].popleft()] = result
            for number in open_numbers.copy():
                if number in finished:
                    open_numbers.remove(number)
                    yield finished.pop(number)
                elif in_order:
                    break


@contextmanager
def _workers(count: int, inbox: Inbox) -> Iterator[list[Child]]:
    workers: list[Child] = []
    try:
        try:
            workers.extend(Child(__name__, inbox) for _ in range(count))
        except (OSError, RuntimeError) as error:  # The system has run out of files or threads.
            cause = getattr(error, "strerror", error)
            raise GameError(f"Cannot start {count} workers: {cause}. Try fewer --jobs.") from None
        yield workers
    finally:
        with interrupts_held():
            for worker in workers:
                worker.stop()


def _next_result(inbox: Inbox, observer: Observer) -> tuple[int, Any]:
    """Return the next result and the worker that sent it. Pass other news on to `observer`."""
    while True:
        try:
            pid, line = inbox.receive()
        except CrashError:
            raise GameError("A worker process was killed. Try fewer --jobs.") from None
        match pickle.loads(b64decode(line)):
            case "result", result:
                return pid, result
            case "error", error:
                raise error
            case method, arguments:
                getattr(observer, method)(*arguments)


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Put off any Ctrl-C until the end of the block."""
    held: list[int] = []
    try:
        with handling(signal.SIGINT, lambda: held.append(signal.SIGINT)):
            yield
    finally:
        if held:
            signal.raise_signal(signal.SIGINT)


@contextmanager
def handling(number: int | None, handler: Callable[[], None]) -> Iterator[None]:
    """Call `handler` for each signal `number` in the block. Only the main thread gets signals."""
    with ExitStack() as restore:
        if number and threading.current_thread() is threading.main_thread():
            previous = signal.signal(number, lambda *_: handler())
            restore.callback(signal.signal, number, previous)
        yield


def main(requests: Iterator[Any], reply: Reply) -> None:
    """Run in a worker: do the work that comes first on each task that follows it."""
    relay = _Relay(reply)
    try:
        work = next(requests)
        for result in work(requests, relay):
            relay.send("result", result)
    except Exception as error:  # The parent raises it.
        relay.send("error", error)


class _Relay(Observer):
    """A worker's observer, which passes all news on to the parent's."""

    def __init__(self, reply: Reply) -> None:
        self._reply = reply

    def send(self, kind: str, value: object) -> None:
        self._reply(b64encode(pickle.dumps((kind, value))))

    def printed(self, label: str, line: str) -> None:
        self.send("printed", (label, line))

    def thinking(self, label: str, seconds: float) -> None:
        self.send("thinking", (label, seconds))

    def audited(self, label: str, share: float) -> None:
        self.send("audited", (label, share))
