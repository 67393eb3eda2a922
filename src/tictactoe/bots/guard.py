"""Ending a child process, and every process that it has started.

This file is also a small program, the guard. It waits for its input to close, which happens when
the parent dies, however suddenly, and then ends the child. A thread in the child could not do that,
since one long built-in call keeps all other threads waiting. It imports little, to start quickly.
"""

import os
import sys


def kill_tree(pid: int) -> None:
    """Kill the process group that `pid` leads, and any group that a descendant has started."""
    for leader in [*_descendants(pid), pid]:
        try:
            if sys.platform == "win32":
                os.kill(leader, 9)  # Its descendants go with it: see `join_a_job`.
            else:
                os.killpg(leader, 9)
        except OSError:  # It has gone, or leads no group.
            pass


def _descendants(pid: int) -> list[int]:
    """Return a process's descendants on Linux. Other systems do not list them."""
    children = []
    try:
        for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
            with open(f"/proc/{pid}/task/{thread}/children", "rb") as file:  # noqa: PTH123
                children += [int(word) for word in file.read().split()]
    except OSError:
        pass
    return [each for child in children for each in (*_descendants(child), child)]


if sys.platform == "win32":

    def join_a_job() -> None:
        """Make Windows end this process's descendants when this process ends.

        Windows has no process group to kill. Its nearest thing is a job, which takes in every
        process that a member starts, and ends when its only handle is closed.
        """
        import ctypes
        from ctypes import wintypes

        class Limits(ctypes.Structure):
            """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

            _fields_ = (
                ("time_limits", ctypes.c_int64 * 2),
                ("flags", wintypes.DWORD),
                ("working_set_limits", ctypes.c_size_t * 2),
                ("process_limit", wintypes.DWORD),
                ("affinity", ctypes.c_size_t),
                ("priorities", wintypes.DWORD * 2),
                ("io_counters", ctypes.c_uint64 * 6),
                ("memory_limits", ctypes.c_size_t * 4),
            )

        extended_limits, kill_on_close = 9, 0x2000
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = Limits(flags=kill_on_close)
        kernel.SetInformationJobObject(
            job, extended_limits, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        kernel.AssignProcessToJobObject(job, wintypes.HANDLE(kernel.GetCurrentProcess()))


if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill_tree(int(sys.argv[1]))
