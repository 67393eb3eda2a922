"""The program that a worker process runs. All that it reads and writes is pickled.

It reads the work, then tasks. It writes pairs: `"result"` and a task's result, `"error"` and an
exception, or the name of an `Observer` method and its arguments.
"""

import os
import pickle
import signal
import sys
import threading
from contextlib import closing, suppress
from queue import SimpleQueue
from typing import IO, Any

from tictactoe.arena.observer import Observer


class _Relay(Observer):
    """Passes everything on to the parent."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe = pipe
        self._one_sender = threading.Lock()

    def send(self, event: str, value: object) -> None:
        with self._one_sender, suppress(OSError):  # The parent may have gone.
            self._pipe.write(pickle.dumps((event, value)))
            self._pipe.flush()

    def printed(self, label: str, line: str) -> None:
        self.send("printed", (label, line))

    def thinking(self, label: str, seconds: float) -> None:
        self.send("thinking", (label, seconds))

    def audited(self, label: str, share: float) -> None:
        self.send("audited", (label, share))


def main() -> None:
    """Work until the parent ends this process, or has itself gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    received: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_read, args=(received,), daemon=True).start()
    relay = _Relay(os.fdopen(sys.stdout.fileno(), "wb"))
    try:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So that its bots are closed.
        work = received.get()
        with closing(work(iter(received.get, None), relay)) as results:
            for result in results:
                relay.send("result", result)
    except Exception as error:  # The parent raises it.
        relay.send("error", error)
    finally:
        os._exit(0)  # A usual exit would want stdin, which the other thread holds.


def _read(received: SimpleQueue[Any]) -> None:
    """The pipe closes when the parent dies, however suddenly."""
    try:
        while True:
            received.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(1)
