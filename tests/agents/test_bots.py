import re
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from tests.support.bots import FIRST_CELL, write_bot
from tests.support.games import cell, play
from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.agents.bot_host import Server

RULES = [3, 3, False, False, "X"]
FAULTS = [
    ("return (1, 1)", r"returned \(1, 1\), which is not a Position"),
    ("return 1 / 0", r"raised ZeroDivisionError: division by zero \(bot.py, line [78]\)"),
    ("sys.exit(3)", r"called sys.exit\(3\)"),
]


def create(name):
    return closing(AgentRegistry().create(name, Random(1)))


@pytest.mark.parametrize("name", ["bot.py:Bot", "bot:Bot"])
def test_a_file_or_a_module(name):
    write_bot()
    Path("tictactoe.py").write_text("raise SystemExit('the folder must not shadow the package')")
    with create(name) as bot:
        assert bot.choose_move(play("A1")) == cell("B1")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        *FAULTS,
        ("os._exit(7)", "ended with status 7"),
        ("input()", "EOFError"),
        ("while True: pass", "more than 1 s"),
    ],
)
def test_a_fault_is_named_and_the_bot_plays_again(body, message):
    with create(write_bot(f"if state.history: {FIRST_CELL}\n        {body}")) as bot:
        bot.move_timeout = 1 if "while" in body else None
        with pytest.raises(AgentError, match=message):
            bot.choose_move(play(""))
        bot.move_timeout = None
        assert bot.choose_move(play("A1")) == cell("B1")


def test_prints_go_to_stderr_as_plain_text(capfd):
    with create(write_bot(f"print('\\x1b[2Jhi'); os.write(1, b'raw\\n'); {FIRST_CELL}")) as bot:
        bot.choose_move(play(""))
    assert capfd.readouterr() == ("", " [2Jhi\nraw\n")


def test_a_bot_that_cannot_be_loaded():
    with pytest.raises(AgentError, match=r"Cannot load nowhere\.py:Bot: there is no file"):
        create("nowhere.py:Bot")


class TestTheHostItself:
    @pytest.fixture(autouse=True)
    def own_import_path(self, monkeypatch):
        monkeypatch.setattr(sys, "path", sys.path.copy())

    @pytest.mark.parametrize(
        ("source", "name", "message"),
        [
            ("class Bot: pass", "bot.py:Bot", "no method choose_move"),
            ("class MyBot: pass", "bot.py:Mybot", "Did you mean 'MyBot'"),
            ("\ndef (", "bot.py:Bot", "(bot.py, line 2)"),
            (
                "class Bot:\n def __init__(self, x): pass\n def choose_move(self): pass",
                "bot.py:Bot",
                "TypeError",
            ),
            ("", "missing.module:Bot", "No module named 'missing'"),
            ("", "missing.py:Bot", "there is no file"),
        ],
    )
    def test_load_failures(self, source, name, message):
        Path("bot.py").write_text(source)
        assert message in Server(name).answer({"new_game": 1})["fault"]

    @pytest.mark.parametrize(("body", "message"), FAULTS)
    def test_move_failures(self, body, message):
        server = Server(write_bot(body))
        server.answer({"new_game": 1})
        assert re.search(message, server.answer({"rules": RULES, "moves": []})["fault"])

    @pytest.mark.parametrize("name", ["bot.py:Bot", "tictactoe.agents:RandomAgent"])
    def test_each_game_is_seeded(self, name):
        write_bot("return random.choice(available_moves(state.board))")
        server = Server(name)

        def moves(seed):
            server.answer({"new_game": seed})
            return [server.answer({"rules": RULES, "moves": [4]})["move"] for _ in range(10)]

        assert moves(1) == moves(1) != moves(2)
