"""Ending a bot's process, and every process that it has started.

This is also a program, which does so when its input closes: when the parent has died, however
suddenly. A thread in the bot's process could not, as one long built-in call keeps threads waiting.
It imports little, so that it starts at once.
"""

import os
import sys


def kill_tree(pid: int) -> None:
    """Kill the process group that `pid` leads, and any group that a descendant has started."""
    for leader in [*_descendants(pid), pid]:
        try:
            if sys.platform == "win32":
                os.kill(leader, 9)  # The rest go with it: see `windows_job`.
            else:
                os.killpg(leader, 9)
        except OSError:  # It has gone, or leads no group.
            pass


def _descendants(pid: int) -> list[int]:
    """Only Linux lists them."""
    children = []
    try:
        for thread in os.listdir(f"/proc/{pid}/task"):  # noqa: PTH208
            with open(f"/proc/{pid}/task/{thread}/children", "rb") as file:  # noqa: PTH123
                children += [int(word) for word in file.read().split()]
    except OSError:
        pass
    return [each for child in children for each in (*_descendants(child), child)]


if __name__ == "__main__":
    sys.stdin.buffer.read()
    kill_tree(int(sys.argv[1]))
