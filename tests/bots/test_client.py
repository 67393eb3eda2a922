"""A bot in its own process. What happens inside that process is in `test_bot_host`."""

import os
import select
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support.bots import (
    FIRST_CELL,
    STARTS_CHILDREN,
    assert_nothing_is_left,
    write,
    write_bot,
)
from tests.support.games import cell, play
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
        "input()": "EOFError.*no keyboard",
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


@pytest.mark.parametrize("can_poll", [True, False])
def test_a_timeout_ends_the_bot_and_its_children(can_poll, monkeypatch):
    if not can_poll:  # As on Windows.
        monkeypatch.delattr(select, "poll", raising=False)
    name = write_bot(
        f"while not state.history: pass\n        {FIRST_CELL}", prelude=STARTS_CHILDREN
    )
    with create(name) as bot:
        bot.move_timeout = 0.01
        with pytest.raises(AgentError, match=r"more than 0\.01 s over a move$"):
            bot.choose_move(play(""))
        assert_nothing_is_left()
        bot.move_timeout = None
        assert bot.choose_move(play("A1")) == cell("B1")
    assert_nothing_is_left()


def test_a_bot_that_crashes_leaves_no_child():
    prelude = STARTS_CHILDREN.replace("(False, True)", "[False]")  # On Unix, one in its group.
    with create(write_bot("os._exit(7)", prelude=prelude)) as bot:
        with pytest.raises(AgentError, match="status 7"):
            bot.choose_move(play(""))
        assert_nothing_is_left()


def test_many_questions_at_once_survive_a_crash():
    states = [play(moves) for moves in ("", "A1", "B2", "A1 B1", "C3")]
    body = f"if len(state.history) == 2: os._exit(5)\n        1 / len(state.history); {FIRST_CELL}"
    with create(write_bot(body)) as bot:
        answers = [str(answer) for answer in bot.answer_each(states)]
        assert "ZeroDivisionError" in answers[0]
        assert answers[1:] == ["B1", "A1", "its process ended with status 5"]
        assert list(bot.answer_each(states[4:])) == [cell("A1")]


def test_prints_go_to_stderr_as_plain_text_by_name_and_capped(capfd):
    body = f"print('\\x1b[2Jhi →'); os.write(1, b'raw\\n' * 500_000); {FIRST_CELL}"
    with create("Me=" + write_bot(body)) as bot:
        bot.choose_move(play(""))
    out, err = capfd.readouterr()
    assert (out, bot.is_flooding) == ("", True)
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
