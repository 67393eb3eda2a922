"""Worker processes, which are the same whatever `multiprocessing` would do."""

import json
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.program import unix_only
from tictactoe import GameError
from tictactoe.arena import run_tournament
from tictactoe.arena.observer import Observer
from tictactoe.arena.pool import share_out


@pytest.fixture(autouse=True)
def workers_can_import_this_module(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)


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
def test_ctrl_c_at_the_terminal_does_not_reach_a_worker():
    assert os.getpgrp() not in in_two_workers((os.getpgrp,), (os.getpgrp,))


@unix_only
def test_more_workers_than_the_system_allows_are_refused_with_the_cause():
    script = (
        "import resource, sys, tictactoe.cli as cli\n"
        "resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16)); sys.exit(cli.main())"
    )
    command = ["tournament", "--x", "random", "--o", "random", "--jobs", "50"]
    done = subprocess.run([sys.executable, "-c", script, *command], capture_output=True, text=True)
    message = "tictactoe: Cannot start 50 workers: Too many open files. Try fewer --jobs.\n"
    assert (done.returncode, done.stderr) == (1, message)
