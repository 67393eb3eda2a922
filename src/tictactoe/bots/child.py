"""A bot's child process, and the pipes to it."""

import os
import subprocess
import sys
import threading
import weakref
from collections import deque
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from time import monotonic
from typing import Any

from tictactoe.bots import guard, pipes
from tictactoe.bots.names import BotName
from tictactoe.bots.prints import PrintReader
from tictactoe.search import check_cancelled

_POLL_SECONDS = 0.05


class BotProcess:
    """Runs `host`. Nothing of it, or that it starts, outlives `stop` or this program."""

    def __init__(self, name: BotName, prints: PrintReader) -> None:
        self._host = host = _start_python(
            # -P: a student's own tictactoe.py or random.py must not shadow ours.
            ["-P", "-u", "-m", "tictactoe.bots.host", *name],
            stdout=PIPE,
            stderr=PIPE,
            # With a fixed hash, a set of strings has the same order in every run.
            env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"},
        )
        assert host.stdin and host.stdout and host.stderr
        watcher = _start_python(
            ["-I", "-S", guard.__file__, str(host.pid)], stdout=DEVNULL, stderr=DEVNULL
        )
        reader = threading.Thread(target=prints.drain, args=(host.stderr,), daemon=True)
        reader.start()
        self.stop = weakref.finalize(self, _stop, host, watcher, reader)
        self._requests = host.stdin.fileno()
        self._read = pipes.reader(host.stdout.fileno())
        self._replies: deque[bytes] = deque()
        self._unfinished = b""

    def send(self, requests: str) -> None:
        """Write whole lines: no more than a pipe holds, or a stuck bot would block this too."""
        try:  # noqa: SIM105 - `suppress` is slow, for something done at every move.
            os.write(self._requests, requests.encode())
        except OSError:  # It has died, and `receive` will say so.
            pass

    def receive(self, timeout: float) -> str:
        """The next reply. Raises `TimeoutError`, or `EOFError` with how the process ended."""
        deadline = monotonic() + timeout
        while not self._replies:
            if data := self._read(min(timeout, _POLL_SECONDS)):
                *lines, self._unfinished = (self._unfinished + data).split(b"\n")
                self._replies += lines
                continue
            # The end of the pipe is not enough: a child of the bot's may hold it open.
            with suppress(subprocess.TimeoutExpired):
                raise EOFError(self._host.wait(0 if data is None else _POLL_SECONDS))
            if monotonic() >= deadline:
                raise TimeoutError
            check_cancelled()
        return self._replies.popleft().decode(errors="replace")


def _start_python(arguments: list[str], **options: Any) -> "subprocess.Popen[bytes]":
    """In a process group of its own, since Ctrl-C is for this program to handle."""
    return subprocess.Popen(
        [sys.executable, *arguments],
        stdin=PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )


def _stop(
    host: "subprocess.Popen[bytes]", watcher: "subprocess.Popen[bytes]", reader: threading.Thread
) -> None:
    guard.kill_tree(host.pid)
    for process in (host, watcher):
        process.kill()
        process.wait()
    for pipe in (host.stdin, host.stdout, watcher.stdin):
        assert pipe is not None
        pipe.close()
    if reader is not threading.current_thread():
        reader.join(timeout=1)
