"""Putting off Ctrl-C."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def interrupts_held() -> Iterator[None]:
    """Take any Ctrl-C at the end of the block. A process that starts in it inherits the hold.

    A signal mask alone would not do: the signal goes to any other thread, such as one that reads
    a bot's prints, and Python still raises it in this one.
    """
    if threading.current_thread() is not threading.main_thread():
        yield  # Only the main thread is ever interrupted.
        return
    held: list[int] = []
    try:
        with ExitStack() as restore:
            handler = signal.signal(signal.SIGINT, lambda number, _frame: held.append(number))
            restore.callback(signal.signal, signal.SIGINT, handler)
            if hasattr(signal, "pthread_sigmask"):
                mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
                restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
            yield
    finally:
        if held:
            signal.raise_signal(signal.SIGINT)
