"""Finding, loading and asking a user's code. To be quick, it is run in this process."""

import sys
from random import Random

import pytest

from tests.support.bots import (
    CS50,
    few_forms,  # noqa: F401
    in_process,  # noqa: F401
    write,
    write_bot,
)
from tests.support.games import play
from tictactoe import Player, Rules
from tictactoe.agents import AgentError, AgentRegistry
from tictactoe.bots import bot
from tictactoe.bots.forms import UNFIXED, FixedForm, Shape, fixed_form
from tictactoe.bots.names import parse_bot, split_label
from tictactoe.engine.player import SIDES

pytestmark = pytest.mark.usefixtures("in_process")

CENTRE = "class Bot:\n def choose_move(self, state): return 'B2'\n"


def ask(name, moves="", form=UNFIXED, first=Player.X):
    """Return the bot's move, or its error."""
    try:
        (agent := bot.Bot(name, Random(1), form)).load(Rules())
        return str(agent.choose_move(play(moves, first=first)))
    except AgentError as error:
        return str(error)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("bot.py", CENTRE),
        ("bot.py", CENTRE + "Alias = Bot\ndef minimax(node, depth): pass"),
        (
            "bot.py",
            "class Base:\n def choose_move(self, s): 0\n" + CENTRE.replace(":", "(Base):", 1),
        ),
        ("bot.py", "from tictactoe.agents import Agent, RandomAgent\n" + CENTRE),
        ("bot.py", "def choose_move(state): return state.rules.size - 2, 1"),
        ("bot.py", "def minimax(board): return [len(board[0]) - 2, 1]"),
        ("bot.py", "import functools\n@functools.cache\ndef choose_move(state): return 'b2'"),
        ("bot.py", "class Bot:\n def choose_move(self, board): return len(board[0]) - 2, 1"),
        ("bot.py", "def choose_move(state): return 4"),
        (
            "bot.py",
            "class Four:\n def __index__(self): return 4\ndef minimax(board): return Four()",
        ),
        ("bot.py", "def choose_move(state: 'Unknown') -> 'Unknown': return 4"),
        ("bot.py", "import argparse, dataclasses\n@dataclasses.dataclass\n" + CENTRE),
        ("bot.py:best", "def best(board, depth=3): return 1, 1"),
        ("bot.py:ready", CENTRE + "ready = Bot()"),
        ("bot.py:at:row=1,col=1", "def at(state, row, col): return row, col"),
        ("bot.py:cell=B2", "def choose_move(state, cell, rng): return rng.choice([cell])"),
        (
            "bot.py:Bot:at=(1,1),c=1.5,on=true",
            "class Bot:\n def __init__(self, at, c, on): self.at = (c, on) == (1.5, True) and at\n"
            " def choose_move(self, state): return self.at",
        ),
        ("BOT.PY:Bot", CENTRE),
        ("my bots/v1.2 final.py", CENTRE),
        ("random.py", "import random\nrandom.choice\n" + CENTRE),
        (
            "tictactoe.py",
            "from tictactoe import Position\ndef choose_move(s): return Position(1, 1)",
        ),
    ],
)
def test_ways_to_write_a_bot(name, source):
    write(parse_bot(name).source, source)
    assert ask(name) == "B2"


def test_a_board_is_new_each_time_and_shows_the_starter_as_x():
    source = (
        "seen = []\ndef minimax(board):\n seen.append(repr(board)); board[2][2] = 'X'; return 2, 2"
    )
    assert {ask(write("bot.py", source), "B1 A2", first=side) for side in SIDES} == {"C3"}
    rows = [[None, "X", None], ["O", None, None], [None, None, None]]
    assert sys.modules["bot"].seen.count(repr(rows)) == 2


@pytest.mark.parametrize(
    "source",
    [
        "from tictactoe import minimax",
        "from tictactoe import *",
        "import tictactoe as ttt\nminimax = ttt.make_move",
        "import tictactoe as ttt\nfrom tictactoe import Position\n"
        "def choose_move(board): return Position(*ttt.minimax(board))",
    ],
)
def test_a_students_tictactoe_py_can_be_imported_beside_this_package(source):
    write("a/tictactoe.py", CS50 + "make_move = minimax")
    assert ask(write("a/runner.py", source), "A1") == "B2"


def test_an_agent_may_come_from_a_sibling():
    write("a/brain.py", CENTRE)
    assert ask(write("a/bot.py", "from brain import Bot")) == "B2"


@pytest.mark.parametrize(
    ("source", "name", "message"),
    [
        ("class Bot: pass", "bot.py:Bot", "no method choose_move"),
        ("class MyBot: pass", "bot.py:Mybot", "Did you mean 'MyBot'"),
        ("\ndef (", "bot.py:Bot", "(bot.py, line 2)"),
        (CENTRE + " def __init__(self, x): pass", "bot.py", "missing a required argument: 'x'"),
        (CENTRE + " def __init__(self): 1 / 0", "bot.py", "ZeroDivisionError"),
        (CENTRE, "bot.py:Bot:depth=3", "unexpected keyword argument 'depth'"),
        (CENTRE, "bot.py:Bot:a=1,a=2", "a is given twice"),
        ("def minimax(board, depth): pass", "bot.py", "minimax(board, depth) cannot be called"),
        ("def play(board): pass", "bot.py", "no function that takes a board"),
        ("class Bot:\n def get_move(self, b): return 4", "bot.py", "no class with choose_move"),
        ("", "missing.module:Bot", "No module named 'missing'"),
        ("", "missing.py:Bot", "there is no file"),
    ],
)
def test_load_failures(source, name, message):
    write("bot.py", source)
    assert message in ask(name)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        *(
            (f"return {answer}", f"it returned {answer}, which is no cell")
            for answer in (
                None,
                -1,
                True,
                4.0,
                {0, 1},
                (1.0, 1.0),
                (-1, 0),
                (1, (0, 0)),
                (True, True),
            )
        ),
        ("return 3, 0", "A4 is off the board, which runs from A1 to C3 (it returned (3, 0), re"),
        ("return 1 / 0", "raised ZeroDivisionError: division by zero (bot.py, line 7)"),
        ("return self.choose_move(state)", "RecursionError"),
        ("raise type('Odd', (Exception,), {'__str__': None})", "it raised Odd (bot.py"),
        ("from tictactoe.agents import AgentError; raise AgentError('no\\n' * 50_000)", "no no"),
        ("open('q.json')", "No such file or directory: 'q.json' (bot.py, line 7)"),
    ],
)
def test_move_failures(body, message):
    write("a/q.json", "")
    reply = ask(write_bot(body, "a/bot"), form=FixedForm(Shape.STATE))
    assert message in reply
    assert (reply.isprintable(), len(reply) < 500) == (True, True)


@pytest.mark.parametrize("name", ["bot.py:Bot", "tictactoe.agents:RandomAgent"])
def test_each_game_is_seeded(name):
    write_bot("return random.choice(available_moves(state.board))")

    def moves(seed):
        (agent := bot.Bot(name, Random(seed))).load(Rules())
        return [agent.choose_move(play("B2")) for _ in range(10)]

    assert moves(1) == moves(1) != moves(2)


@pytest.mark.parametrize(
    ("text", "label", "resolved", "is_bot"),
    [
        ("Hal=impossible", "Hal", "minimax:hard", False),
        ("Deep Blue = minimax:depth=3", "Deep Blue", "minimax:depth=3", False),
        ("minimax.py", "", "minimax.py", True),
        ("Me=pkg.bot:Bot:a=1", "Me", "pkg.bot:Bot:a=1", True),
        ("lr=0.1/bot.py:Bot", "", "lr=0.1/bot.py:Bot", True),
        ("class/ann/", "", "class/ann/", True),
        ("lr=0.1", "", "lr=0.1", True),
        ("C:\\bots\\bot.py:Bot:a=1", "", "C:\\bots\\bot.py:Bot:a=1", True),
    ],
)
def test_names(text, label, resolved, is_bot):
    write("lr=0.1/bot.py", "")
    registry = AgentRegistry()
    assert (split_label(text)[0], registry.resolve(text)) == (label, resolved)
    assert registry.is_bot(text) == registry.is_bot(resolved) == is_bot


@pytest.mark.parametrize(
    ("board", "marks", "expected"),
    [
        ("rows", None, ([[None, "X", None], [None] * 3, [None] * 3], "O")),
        ("flat", (1, -1, 0), ([0, 1, 0, 0, 0, 0, 0, 0, 0], -1)),
        ("text", None, (".X.......", "O")),
        ("text", "xo ", (" x       ", "o")),
        ("text", (1, 2, 0), ("010000000", 2)),
        (None, (1, 2, 0), ([[0, 1, 0], [0] * 3, [0] * 3], 2)),
    ],
)
@pytest.mark.parametrize("first", "XO")
def test_a_bot_that_is_told_its_form_gets_it_and_the_movers_mark(board, marks, expected, first):
    source = "def best(state, me, depth=2):\n global given; given = state, me; return depth"
    name = write("bot.py", source) + ":best"
    assert ask(name, "B1", fixed_form(board, marks, "index"), Player(first)) == "C1"
    assert sys.modules["bot"].given == expected


def test_a_second_parameter_with_a_default_or_an_argument_gets_no_mark():
    write("bot.py", "def a(board, cell=4): return cell\ndef b(board, cell): return cell")
    for name in ("bot.py:a", "bot.py:b:cell=4"):
        assert ask(name, form=fixed_form("flat", None, None)) == "B2"


RUNS_A_GAME = "raise SystemExit('a file that is not the bot must not be run')\n"


@pytest.mark.parametrize(
    ("files", "name", "reply"),
    [
        ({"ai.py": CENTRE, "main.py": RUNS_A_GAME}, "ann", "B2"),
        ({"src/ai.py": CENTRE, "search.py": "def visit(node, depth): return 0"}, "./ann/", "B2"),
        (
            {"ai.py": CENTRE, "._ai.py": CENTRE, "v/pyvenv.cfg": "", "v/x/b.py": CENTRE},
            "ann",
            "B2",
        ),
        ({"ai.py": "def best(board): return 4", "b.py": CENTRE}, "ann/:best", "B2"),
        ({"main.py": RUNS_A_GAME}, "ann", "no function that takes a board"),
        ({"notes.txt": ""}, "ann", "it has no Python file"),
        ({}, "class/ann", "there is no folder class/ann"),
    ],
)
def test_a_folder_stands_for_its_one_agent(files, name, reply):
    for path, source in files.items():
        write(f"ann/{path}", source)
    assert reply in ask(name)


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_an_annotation_that_cannot_be_evaluated_does_not_stop_a_bot():
    source = "class Bot:\n def choose_move(self, state: Missing) -> Missing: return 4"
    assert ask(write("bot.py", source)) == "B2"


FIRST_IN_ROWS = "next((i, j) for i in range(3) for j in range(3) if {0}[i][j] is None)"
DECORATOR = "def timed(f):\n return lambda *args, **kwargs: f(*args, **kwargs)\n@timed\n"
METHOD = "import copy\nfrom tictactoe import *\nclass Bot:\n def choose_move(self, board):\n  "


@pytest.mark.parametrize(
    "source",
    [
        "def minimax(b): return " + FIRST_IN_ROWS.format("b"),
        "def minimax(state): return " + FIRST_IN_ROWS.format("state"),
        DECORATOR + "def minimax(board): return " + FIRST_IN_ROWS.format("board"),
        "def minimax(board): return sum(board, []).index(None)",
        METHOD + "return " + FIRST_IN_ROWS.format("board"),
        METHOD + "return available_moves(board.board)[0]",
        METHOD + "return available_moves({board: board}[board].board)[0]",
        METHOD + "return available_moves(copy.deepcopy(board).board)[0]",
        METHOD + "return available_moves(board.board)[0] if isinstance(board, GameState) else 0",
    ],
)
def test_the_shape_of_board_that_a_bot_wants_is_found_by_trial(source):
    assert [ask(write("bot.py", source), moves) for moves in ("", "A1")] == ["A1", "B1"]
