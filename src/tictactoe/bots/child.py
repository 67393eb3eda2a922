"""A child process that answers requests, for a bot or for a worker of the arena.

A request is any value, pickled. A reply is one line of bytes, so that reading it can run no code.
`Child` is the parent's end of the pipes, and `serve` is the child's.
"""

import importlib
import math
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE
from typing import IO, Any

from tictactoe.bots import guard
from tictactoe.errors import CrashError

# A wait is cut into slices this long, since Windows cannot interrupt one for Ctrl-C.
_SLICE_SECONDS = 0.05
# The child imports this very copy of the package, wherever it is installed.
_PROGRAM = """\
import sys
sys.path.insert(0, sys.argv.pop())
from tictactoe.bots.child import serve
del sys.path[0]
serve(sys.argv.pop())"""

Reply = Callable[[bytes], None]
_Process = subprocess.Popen[bytes]


class Inbox:
    """Collects the replies of one or more children."""

    def __init__(self) -> None:
        self._lines: SimpleQueue[tuple[_Process, bytes]] = SimpleQueue()

    def collect(self, process: _Process) -> None:
        """Read a process's replies until it ends, and then add an empty one. This blocks."""
        assert process.stdout is not None
        with process.stdout as pipe:
            for line in pipe:
                self._lines.put((process, line))
        self._lines.put((process, b""))

    def receive(
        self, timeout: float = math.inf, while_waiting: Callable[[], None] = lambda: None
    ) -> tuple[int, bytes]:
        """Block until a child replies, and return its `pid` and its reply.

        Raise `TimeoutError` after `timeout` seconds, and `CrashError` if a child has ended. The
        time is counted in slices and not by a clock, so that a pause by Ctrl-Z is not counted.
        """
        while timeout > 0:
            try:
                process, line = self._lines.get(timeout=min(timeout, _SLICE_SECONDS))
            except Empty:
                timeout -= _SLICE_SECONDS
                while_waiting()
                continue
            if line.endswith(b"\n"):
                return process.pid, line[:-1]
            with suppress(subprocess.TimeoutExpired):
                raise CrashError(f"its process ended with status {process.wait(timeout=1)}")
            raise CrashError("its process stopped answering")
        raise TimeoutError


class Child:
    """A Python process that runs `main(requests, reply)` of one of this package's modules.

    Neither it nor anything that it starts outlives `stop`, or this program. All that it prints goes
    to `read_prints`, or by default to our stderr.
    """

    def __init__(
        self, module: str, inbox: Inbox, read_prints: Callable[[IO[bytes]], None] | None = None
    ) -> None:
        with ExitStack() as cleanup:
            self._process = process = _start_python(
                cleanup,
                # With -P, a student's own random.py cannot take the place of Python's.
                ["-P", "-u", "-c", _PROGRAM, module, str(Path(__file__).parents[2])],
                stdout=PIPE,
                stderr=PIPE if read_prints else None,
                # With a fixed hash, a set of strings has the same order in every run.
                env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"},
            )
            _start_thread(inbox.collect, process)
            if read_prints:
                cleanup.callback(_finish, _start_thread(read_prints, process.stderr))
            guard_program = ["-I", "-S", guard.__file__, str(process.pid)]
            _start_python(cleanup, guard_program, stdout=DEVNULL, stderr=DEVNULL)
            cleanup.callback(guard.kill_tree, process.pid)
            self.stop = weakref.finalize(self, cleanup.pop_all().close)
        self.pid = process.pid

    def send(self, request: object) -> None:
        """Send a request. If the child has ended, its inbox will say so."""
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()


def _start_python(cleanup: ExitStack, arguments: list[str], **options: Any) -> _Process:
    """Start Python in a process group of its own, since Ctrl-C is for this program to handle."""
    process = subprocess.Popen(
        [sys.executable, *arguments],
        stdin=PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )
    cleanup.callback(_end, process)
    return process


def _end(process: _Process) -> None:
    assert process.stdin is not None
    process.kill()
    process.wait()
    with suppress(OSError):
        process.stdin.close()


def _start_thread(function: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread


def _finish(reader: threading.Thread) -> None:
    """Wait for the last prints to be read, unless a daemon still holds the pipe open."""
    if reader is not threading.current_thread():
        reader.join(timeout=1)


def serve(module: str) -> None:
    """Run in the child: call the module's `main` with the requests and a function to reply by."""
    # The pipes move to private descriptors, out of reach of a bot's input() and print().
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    one_at_a_time = threading.Lock()

    def disconnect() -> None:
        for pipe in (requests, replies):
            os.dup2(nowhere, pipe.fileno())

    def reply(line: bytes) -> None:
        with one_at_a_time, suppress(OSError):  # The parent may have gone.
            replies.write(line + b"\n")
            replies.flush()

    if sys.platform == "win32":
        guard.join_a_job()
    else:
        os.register_at_fork(after_in_child=disconnect)  # A copy of this process must not reply.
    try:
        importlib.import_module(module).main(_each_request(requests), reply)
    finally:
        guard.kill_tree(os.getpid())
        os._exit(0)


def _each_request(pipe: IO[bytes]) -> Iterator[Any]:
    with suppress(EOFError):
        while True:
            yield pickle.load(pipe)
