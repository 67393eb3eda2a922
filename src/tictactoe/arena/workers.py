"""Doing tasks in several processes, none of which outlives the work.

Each is a new interpreter that runs `worker_host`, the same on every system and in every version of
Python. `multiprocessing` is not: mostly it runs the caller's script again in each process, and its
pools cannot stop a worker whose bot is stuck in a loop.
"""

import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from tictactoe.arena.interrupts import interrupts_held
from tictactoe.arena.observer import Observer
from tictactoe.engine import GameError

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
# A generator with one result for each task, so that it can keep its agents from task to task.
_Work = Callable[[Iterator[_Task], Observer], Generator[_Result, None, None]]
# What the workers have sent: each message, with its sender.
_Inbox = SimpleQueue[tuple["_Worker", tuple[str, Any]]]

_TASKS_AHEAD_A_WORKER = 3
_SECONDS_TO_STOP = 2
# Windows does not break into a wait for Ctrl-C, so no wait is longer than this.
_LONGEST_WAIT_SECONDS = 0.1
# The arguments are this process's `sys.path`, so that a worker imports the same package.
_PROGRAM = "import sys; sys.path = sys.argv[1:]; import tictactoe.arena.worker_host as w; w.main()"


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
    # Out of order, a task is dealt only to an idle worker, so it never waits behind a slow one.
    most_open = jobs * (_TASKS_AHEAD_A_WORKER if in_order else 1)
    numbered = enumerate(tasks)
    open_numbers: list[int] = []
    finished: dict[int, _Result] = {}
    inbox: _Inbox = SimpleQueue()
    with _workers(jobs, inbox) as workers:
        for worker in workers:
            worker.send(work)
        while True:
            for number, task in islice(numbered, most_open - len(open_numbers)):
                idlest = min(workers, key=lambda worker: len(worker.dealt))
                idlest.send(task)
                idlest.dealt.append(number)
                open_numbers.append(number)
            if not open_numbers:
                return
            sender, message = _receive(inbox)
            match message:
                case "result", result:
                    finished[sender.dealt.popleft()] = result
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


class _Worker:
    """One process, and the numbers of the tasks that it has been `dealt` and has not finished."""

    def __init__(self, inbox: _Inbox) -> None:
        self.dealt: deque[int] = deque()
        self.process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # On Windows, which has no signal mask, this is what keeps Ctrl-C from it.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        threading.Thread(target=self._read, args=(inbox,), daemon=True).start()

    def send(self, value: object) -> None:
        assert self.process.stdin
        with suppress(OSError):  # It has died, and `_read` will say so.
            self.process.stdin.write(pickle.dumps(value))
            self.process.stdin.flush()

    def close(self) -> None:
        assert self.process.stdin
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_SECONDS_TO_STOP)
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self.process.stdin.close()

    def _read(self, inbox: _Inbox) -> None:
        assert self.process.stdout
        try:
            with self.process.stdout as messages:
                while True:
                    inbox.put((self, pickle.load(messages)))
        except (EOFError, pickle.UnpicklingError):
            inbox.put(
                (self, ("error", GameError("A worker process was killed. Try fewer --jobs.")))
            )
        except Exception as error:
            inbox.put((self, ("error", error)))


@contextmanager
def _workers(count: int, inbox: _Inbox) -> Iterator[list[_Worker]]:
    workers = []
    try:
        for _ in range(count):
            with interrupts_held():  # The worker inherits the hold, and never takes a Ctrl-C.
                workers.append(_Worker(inbox))
        yield workers
    finally:
        with interrupts_held():
            for worker in workers:
                worker.process.terminate()  # Gently first, so that its bots go before it does.
            for worker in workers:
                worker.close()


def _receive(inbox: _Inbox) -> tuple[_Worker, tuple[str, Any]]:
    while True:
        with suppress(Empty):
            return inbox.get(timeout=_LONGEST_WAIT_SECONDS)
