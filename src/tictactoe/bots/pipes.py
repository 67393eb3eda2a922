"""Waiting for the other process's next words."""

import os
import select
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import perf_counter

_READ_BYTES = 1 << 14
# To sleep and be woken takes many times as long as a quick bot takes over a move.
_SECONDS_BEFORE_SLEEPING = 0.003

# Waits so many seconds, or with None for ever. It gives None if no data came, and b"" at the end.
Read = Callable[[float | None], bytes | None]


def reader(descriptor: int) -> Read:
    """The function that reads this pipe."""
    return _by_poll(descriptor) if hasattr(select, "poll") else _by_thread(descriptor)


def _by_poll(descriptor: int) -> Read:
    poller = select.poll()
    poller.register(descriptor, select.POLLIN)

    def read(seconds: float | None) -> bytes | None:
        until = perf_counter() + _SECONDS_BEFORE_SLEEPING
        while not (is_ready := poller.poll(0)) and perf_counter() < until:
            os.sched_yield()  # The other process may need this core.
        is_ready = is_ready or poller.poll(None if seconds is None else 1000 * seconds)
        return os.read(descriptor, _READ_BYTES) if is_ready else None

    return read


def _by_thread(descriptor: int) -> Read:
    """For Windows, which cannot poll a pipe. Only a wait with a limit needs the thread."""
    chunks: SimpleQueue[bytes] = SimpleQueue()

    def pump() -> None:
        with suppress(OSError, ValueError):
            while chunk := os.read(descriptor, _READ_BYTES):
                chunks.put(chunk)

    pumping = threading.Thread(target=pump, daemon=True)

    def read(seconds: float | None) -> bytes | None:
        if pumping.ident is None:
            if seconds is None:
                return os.read(descriptor, _READ_BYTES)
            pumping.start()
        with suppress(Empty):
            return chunks.get(timeout=seconds)
        return None

    return read
