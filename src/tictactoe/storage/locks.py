"""Locks between programs. The system frees one when its holder dies."""

import errno
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

_RETRY_SECONDS = 0.005


@contextmanager
def try_lock(lock_file: Path, until: float) -> Iterator[bool]:
    """Keep other processes out of the block. Gives False if one still has the lock at `until`.

    Where the system or the folder allows no lock, the block goes ahead without.
    """
    with ExitStack() as stack:
        is_free = True
        with suppress(OSError, ImportError):
            file = stack.enter_context(lock_file.open("ab"))
            while not (is_free := _lock(file, stack)) and time.monotonic() < until:
                time.sleep(_RETRY_SECONDS)
        yield is_free


def _lock(file: IO[bytes], stack: ExitStack) -> bool:
    """Take the lock, unless it is taken, until `stack` closes."""
    if sys.platform == "win32":
        import msvcrt

        file.seek(0)  # Windows locks a range of bytes, which need not exist.
        try:
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        except OSError as error:
            if error.errno == errno.EINVAL:  # This drive has no locks.
                raise
            return False
        stack.callback(msvcrt.locking, file.fileno(), msvcrt.LK_UNLCK, 1)
    else:
        import fcntl

        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Closing the file frees it.
        except BlockingIOError:
            return False
    return True
