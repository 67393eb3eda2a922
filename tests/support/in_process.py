"""The program, called in the test's own process, which is far faster than starting one."""

import io
import json
import shlex
from types import SimpleNamespace
from unittest.mock import patch

from tictactoe.cli import main


def call(command, entries="", status=0):
    """Run a command with `entries`, text or bytes, on stdin. Return its `stdout` and `stderr`."""
    data = entries if isinstance(entries, bytes) else entries.encode()
    streams = {
        name: io.TextIOWrapper(io.BytesIO(start), "utf-8", newline="\n", write_through=True)
        for name, start in {"stdin": data, "stdout": b"", "stderr": b""}.items()
    }
    with patch.multiple("sys", **streams):
        found = main(shlex.split(command) if isinstance(command, str) else command)
    stdout, stderr = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    assert "Internal error" not in stderr
    assert found == status, stderr
    return SimpleNamespace(stdout=stdout, stderr=stderr)


def call_json(*words, entries=""):
    return json.loads(call([*words, "--json"], entries).stdout)
