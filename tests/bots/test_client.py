"""A bot in its own process. What happens inside that process is in `test_bot_host`."""

import json
import os
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support.bots import (
    FIRST_CELL,
    STARTS_CHILDREN,
    assert_nothing_is_left,
    few_forms,  # noqa: F401
    write,
    write_bot,
)
from tests.support.games import cell, play
from tests.support.program import run_process, unix_only
from tictactoe import Player
from tictactoe.agents import AgentError, AgentRegistry


def create(name, seed=1):
    return closing(AgentRegistry().create(name, Random(seed)))


@pytest.mark.parametrize("name", ["bot.py:Bot", "bot:Bot", "Me=bot.py"])
def test_a_file_or_a_module(name):
    write_bot()
    Path("tictactoe.py").write_text("raise SystemExit('the folder must not shadow the package')")
    with create(name) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")
        assert bot.choose_move(play("A1", 4, misere=True, first=Player.O)) == cell("B1")


def test_each_fault_is_named_and_the_bot_plays_again():
    faults = {
        "return 1 / 0": r"raised ZeroDivisionError: division by zero \(bot.py, line 8\)",
        "sys.exit(3)": r"called sys.exit\(3\)",
        "input()": r"EOFError: .* \(bot.py, line 10\)$",
        "raise KeyboardInterrupt": "KeyboardInterrupt",
        "raise ValueError('a\\n\\x1b' * 100_000)": "^it raised ValueError: a  a.{150,250}$",
        "os._exit(7)": "ended with status 7",
    }
    if hasattr(os, "fork"):
        faults["os.fork() and os._exit(8); select.select([], [], [])"] = "ended with status 8"
    cases = "".join(
        f"\n        if len(state.history) == {number}: {fault}"
        for number, fault in enumerate(faults, start=1)
    )
    with create(write_bot(f"import select{cases}\n        {FIRST_CELL}")) as bot:
        for number, message in enumerate(faults.values(), start=1):
            with pytest.raises(AgentError, match=message):
                bot.choose_move(play(" ".join(["A1", "B1", "C1", "B2", "A2", "C2", "B3"][:number])))
            assert bot.choose_move(play("")) == cell("A1")


def test_a_timeout_ends_the_bot_and_its_children():
    name = write_bot(
        f"while not state.history: pass\n        {FIRST_CELL}", prelude=STARTS_CHILDREN
    )
    with create(name) as bot:
        bot.move_timeout = 0.01
        with pytest.raises(AgentError, match=r"more than 0\.01 s over a move$"):
            bot.choose_move(play(""))
        assert_nothing_is_left()
        bot.move_timeout = 60
        assert bot.choose_move(play("A1")) == cell("B1")
    assert_nothing_is_left()


def test_a_bot_that_crashes_leaves_no_child():
    prelude = STARTS_CHILDREN.replace("(False, True)", "[False]")  # On Unix, one in its group.
    with create(write_bot("os._exit(7)", prelude=prelude)) as bot:
        with pytest.raises(AgentError, match="status 7"):
            bot.choose_move(play(""))
        assert_nothing_is_left()


def test_prints_go_to_stderr_as_plain_text_by_name_and_capped(capfd):
    body = f"print('\\x1b[2Jhi →'); os.write(1, b'raw\\n' * 500_000); {FIRST_CELL}"
    with create("Me=" + write_bot(body)) as bot:
        bot.choose_move(play(""))
    out, err = capfd.readouterr()
    assert out == ""
    assert err.splitlines() == [
        "[Me]  [2Jhi →",
        *["[Me] raw"] * 99,
        "[Me] (Only its first 100 lines are shown.)",
    ]


def test_a_bot_that_cannot_be_loaded():
    with pytest.raises(AgentError, match=r"Cannot load nowhere\.py:Bot: there is no file"):
        create("nowhere.py:Bot")


def test_the_seed_fixes_a_set_of_strings_and_numpy():
    # A stand-in for NumPy that, like it, imports `random` when that is first used.
    lazy = "def __getattr__(name): return __import__('importlib').import_module('numpy.' + name)"
    write("numpy/__init__.py", lazy)
    write(
        "numpy/random.py", "import random\nown = random.Random()\nseed, pick = own.seed, own.choice"
    )
    source = (
        "import numpy\n"
        "cells = list({letter + digit for letter in 'ABCDEFGHI' for digit in '123456789'})\n"
        "cells.remove(numpy.random.pick(cells))\n"
        "def choose_move(state): return numpy.random.pick(cells)"
    )

    def moves(seed):
        with create(write("bot.py", source), seed) as bot:
            bot.start_game()
            return [bot.choose_move(play("", 9)) for _ in range(20)]

    assert moves(1) == moves(1) != moves(2)


def test_a_long_print_is_not_cut_inside_a_character(capfd):
    with create(write_bot(f"print('a' + '字' * 400); {FIRST_CELL}")) as bot:
        bot.choose_move(play(""))
    assert capfd.readouterr().err.count("字") == 400


def test_a_bot_remembers_nothing_of_its_trial(capfd):
    source = "n = 0\ndef minimax(b):\n global n; n += 1; print(n); return sum(b, []).index(None)"
    with create(write("bot.py", source)) as bot:
        assert bot.choose_move(play("")) == cell("A1")
    assert capfd.readouterr().err == "[bot.py] 1\n"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("ann/bot.py", "from tictactoe.engine import pick as minimax"),
        ("ann/bot.py", "from tictactoe import engine\nminimax = engine.pick"),
        ("ann/bot.py", "from tictactoe import minimax"),
        ("ann/tictactoe/ai.py", "from .engine import pick as minimax"),
        ("ann/tictactoe/ai.py", "import tictactoe.engine\nminimax = tictactoe.engine.pick"),
    ],
)
def test_a_submissions_own_package_called_tictactoe_is_not_hidden(name, source):
    write("ann/tictactoe/__init__.py", "from .engine import pick as minimax")
    write("ann/tictactoe/engine.py", "def pick(board): return sum(board, []).index(None)")
    with create(write(name, source)) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")


def test_a_folder_that_is_only_called_tictactoe_hides_nothing_of_this_package():
    write("tictactoe/engine.py", "raise SystemExit")
    with create(write_bot(prelude="import tictactoe.engine\n")) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")


@unix_only
def test_a_copy_of_a_bots_process_does_not_answer_for_it():
    with create(write_bot(prelude="import os\nos.fork()\n")) as bot:
        answers = [bot.choose_move(play(moves)) for moves in ("", "A1", "A1 B1") * 20]
    assert answers == [cell("A1"), cell("B1"), cell("C1")] * 20


@unix_only
def test_a_reply_is_not_trusted():
    scribble = "[os.write(n, b'\\xff 1 1\\n') for n in [4] if not state.history]"
    with create(write_bot(f"{scribble}; {FIRST_CELL}")) as bot:
        with pytest.raises(AgentError, match="something that is no reply"):
            bot.choose_move(play(""))
        assert bot.choose_move(play("A1")) == cell("B1")


@unix_only
def test_a_bots_time_limit_does_not_run_while_this_program_is_stopped():
    # The bot does what Ctrl-Z, a wait and `fg` would do. The wait is the thing under test.
    stops_us = (
        "import signal, time; us = os.getppid(); time.sleep(0.1); os.kill(us, signal.SIGSTOP); "
        f"time.sleep(2); os.kill(us, signal.SIGCONT); time.sleep(0.1); {FIRST_CELL}"
    )
    bot = write_bot(f"if state.history: {FIRST_CELL}\n        {stops_us}")
    done = run_process(f"tournament --x {bot} --o random --games 1 --move-timeout 1.5 --json")
    assert json.loads(done.stdout)["pairings"][0]["forfeits"] == 0


def test_a_bots_own_queue_py_comes_before_pythons():
    write("ann/queue.py", "def first(board): return sum(board, []).index(None)")
    source = "import queue\ndef minimax(board): return queue.first(board)"
    with create(write("ann/ai.py", source)) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")


def test_a_bot_with_a_dash_in_its_name_can_use_a_pool_of_new_processes():
    source = (
        "from multiprocessing import get_context\n"
        "def first(text): return text.index('.')\n"
        "def choose_move(state, pools=[]):\n"
        " pools += [] if pools else [get_context('spawn').Pool(1)]\n"
        " return pools[0].apply(first, [state.board.text])"
    )
    with create(write("my-bot.py", source)) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")
