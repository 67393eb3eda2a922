"""Worker processes, which are the same whatever `multiprocessing` would do."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import unix_only
from tictactoe import GameError
from tictactoe.arena import run_tournament
from tictactoe.arena.observer import Observer
from tictactoe.arena.workers import share_out


def call_each(tasks, _observer):
    for function, *arguments in tasks:
        yield function(*arguments)


def in_two_workers(*tasks):
    return list(share_out(call_each, iter(tasks), 2, Observer(), in_order=True))


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_script_needs_no_main_guard(method):
    Path("script.py").write_text(
        "import json, multiprocessing, tictactoe.arena as arena\n"
        f"multiprocessing.set_start_method({method!r})\n"
        "print(json.dumps(arena.run_tournament(['casual', 'random'], 9, 1, jobs=2).to_dict()))"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True)
    assert done.stderr == b""
    expected = run_tournament(["casual", "random"], 9, 1).to_dict()
    assert json.loads(done.stdout)["pairings"] == expected["pairings"]


def test_messages_larger_than_a_pipe_arrive_in_order():
    texts = [letter * 200_000 for letter in "abcdefgh"]
    assert in_two_workers(*[(str.upper, text) for text in texts]) == [*map(str.upper, texts)]


def test_a_workers_error_is_raised_here():
    with pytest.raises(ValueError, match="'seven'"):
        in_two_workers((int, "7"), (int, "seven"))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(GameError, match="worker process was killed"):
        in_two_workers((int, "7"), (os._exit, 9))


@unix_only
def test_ctrl_c_does_not_reach_a_worker_that_is_starting(monkeypatch, tmp_path, capfd):
    Path("sitecustomize.py").write_text(f"import os; os.kill(os.getpid(), {signal.SIGINT:d})")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert (in_two_workers((int, "7"), (int, "8")), capfd.readouterr().err) == ([7, 8], "")
