"""The real program: in this process, as a subprocess, and on a pty whose screen pyte reads."""

import io
import json
import os
import select
import shlex
import struct
import subprocess
import sys
import threading
import time
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

import pyte
import pytest

from tests.support.caches import cold_searches
from tictactoe.cli import main

if sys.platform != "win32":
    import fcntl
    import termios

DATA = Path(__file__).parents[1] / "data"
PROGRAM = [sys.executable, "-m", "tictactoe"]
# The program as a user meets it who looks at each new screen before pressing Enter.
UNHURRIED_PROGRAM = [
    sys.executable,
    "-c",
    "import runpy, tictactoe.session.loop as loop\n"
    "loop.Loop._is_too_early = lambda self, event: False\n"
    "runpy.run_module('tictactoe', run_name='__main__')",
]
PATIENCE = 30
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")


def run(command, entries="", env=None, status=0):
    """Run to the end. Whatever else happens, there must be no traceback.

    To save starting Python, the command runs in this process, and so sees the test's patches. It
    gets a process of its own if it is given an `env`, or if it is run from another thread.
    """
    if env is not None or threading.current_thread() is not threading.main_thread():
        return run_process(command, entries, env, status)
    # The other commands may print how many nodes they searched.
    caches = nullcontext() if {"tournament", "audit"} & set(_words(command)) else cold_searches()
    stdin, stdout, stderr = (
        io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n", write_through=True)
        for data in (entries.encode(), b"", b"")
    )
    with caches, patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr):
        returncode = main(_words(command))
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return _checked(subprocess.CompletedProcess(command, returncode, *printed), status)


def run_process(command, entries="", env=None, status=0):
    """Run to the end in a new process, with `env` added to its environment."""
    done = subprocess.run(
        [*PROGRAM, *_words(command)],
        input=entries,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | (env or {}),
        timeout=120,
    )
    return _checked(done, status)


def _words(command):
    return shlex.split(command) if isinstance(command, str) else list(map(os.fspath, command))


def _checked(done, status):
    assert "Traceback" not in done.stderr
    assert "Internal error" not in done.stderr
    assert done.returncode == status, done.stderr
    return done


def run_json(command, **options):
    output = run(f"{command} --json", **options).stdout
    assert output.count("\n") == 1
    return json.loads(output)


def assert_golden(name, text):
    """Compare with a stored output. `UPDATE_GOLDEN=1 pytest` stores new ones, to be read."""
    path = DATA / "golden" / f"{name}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


class Terminal:
    """A pty with a program on it. Nothing here sleeps: each wait ends when the output says so."""

    def __init__(self, command, size=(80, 24), env=None, program=UNHURRIED_PROGRAM):
        if sys.platform == "win32":
            pytest.skip("needs a pty")
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        self.found_mode = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(size[0] or 80, size[1] or 24)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.process = subprocess.Popen(
            [*program, *shlex.split(command)],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env=os.environ | {"TERM": "xterm"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.slave)
        if self.master is not None:
            os.close(self.master)

    @property
    def text(self):
        # This is several times quicker than pyte's `display`, and each wait reads it often.
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        columns = range(self.screen.columns)
        return "\n".join("".join([row[x].data for x in columns]).rstrip() for row in rows)

    @property
    def is_restored(self):
        pairs = [
            (b"?1049h", b"?1049l"),
            (b"?25l", b"?25h"),
            (b"?1000h", b"?1000l"),
            (b"?2004h", b"?2004l"),
        ]
        switched_back = all(self.output.rfind(on) < self.output.rfind(off) for on, off in pairs)
        return switched_back and termios.tcgetattr(self.master) == self.found_mode

    def send(self, keys, until=None):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())
        return self.wait_for(until) if until else self

    def wait_for(self, wanted):
        holds = wanted if callable(wanted) else lambda: wanted in self.text
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"never saw {wanted!r}:\n{self.text}"
            self._read(0.05)
        while self._read(0):
            pass
        return self

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def finish(self):
        self.wait_for(lambda: self.process.poll() is not None)
        assert b"Traceback" not in self.output
        return self.process.returncode

    def find(self, text):
        """The column and row at which the text first stands."""
        return next(
            (line.index(text), y) for y, line in enumerate(self.screen.display) if text in line
        )

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def _read(self, timeout):
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        try:
            data = os.read(self.master, 65536)
        except OSError:
            return False
        self.output += data
        self._stream.feed(data)
        return bool(data)
