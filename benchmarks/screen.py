"""How soon the real program answers a key, on a pty."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import tempfile
import termios
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks.coach import WON_GAME
from benchmarks.measure import Row, run_python, span, timed

_QUIET_SECONDS = 0.05
_RIGHT, _DOWN, _LEFT, _UP = b"\x1b[C", b"\x1b[B", b"\x1b[D", b"\x1b[A"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        home, game = Path(folder), Path(folder, "game.txt")
        bare = run_python("-c", "pass", home=home, repeats=31).seconds
        *opening, _ = WON_GAME.split()
        with _program(["--moves", " ".join(opening)], home) as pty:
            keys = [_RIGHT, _DOWN, _LEFT, _UP] * 25
            seconds = median(_answer_time(pty, key, "╃".encode()) for key in keys)
        against = f"`python -c pass` {span(bare)}: {seconds / bare:.2f}x"
        work = "A cursor key on 9x9 at 160x50"
        yield Row(work, span(seconds), against)

        game.write_text(WON_GAME)
        first, useful, steps = [], [], []
        for _ in range(5):  # A new process each time, so that no search is remembered.
            with _program(["--load", str(game)], home) as pty:
                first.append(_answer_time(pty, b"v", b"Review", waits=False))
                useful.append(first[-1] + _answer_time(pty, b"", "✗ played".encode(), waits=False))
                _answer_time(pty, b"", b"cided")
                steps += [_answer_time(pty, key, "▲".encode()) for key in [_LEFT, _RIGHT] * 5]
        for work, times in (
            ("From `v` to the first frame, for a 26-move 9x9 game", first),
            ("From `v` to the first mistake with its comment", useful),
            ("A step in that review", steps),
        ):
            yield Row(work, span(median(times)), f"`python -c pass` {span(bare)}")


@contextmanager
def _program(flags: list[str], home: Path) -> Iterator[int]:
    master, slave = os.openpty()
    fcntl.ioctl(master, termios.TIOCSWINSZ, struct.pack("4H", 50, 160, 0, 0))
    command = [sys.executable, "-m", "tictactoe", "play", "--x", "human", "--o", "human"]
    environment = os.environ | {"TICTACTOE_HOME": str(home), "TERM": "xterm", "NO_COLOR": ""}
    with subprocess.Popen(
        [*command, "--size", "9", *flags], stdin=slave, stdout=slave, env=environment
    ) as process:
        try:
            _answer_time(master, b"", b"quit")
            yield master
        finally:
            process.kill()
            os.close(master)
            os.close(slave)


def _answer_time(pty: int, key: bytes, expected: bytes, waits: bool = True) -> float:
    """From a key to the output that answers it. With `waits`, let the program fall quiet too."""

    def press() -> None:
        os.write(pty, key)
        output = b""
        while expected not in output:
            output += os.read(pty, 1 << 16)

    seconds = timed(press)
    while waits and select.select([pty], [], [], _QUIET_SECONDS)[0]:
        os.read(pty, 1 << 16)
    return seconds
