"""Users' bots, written to the test's folder, and a way to see that their processes have gone."""

import subprocess
import sys
from pathlib import Path

import pytest

from tictactoe.bots import bot, forms, trial
from tictactoe.bots.adapter import Adapter
from tictactoe.bots.faults import describe
from tictactoe.bots.load import find_agent, import_source
from tictactoe.errors import AgentError

TEMPLATE = """\
import os, random, sys
from tictactoe import *


class Bot:
    def choose_move(self, state):
        {body}
"""
FIRST_CELL = "return available_moves(state.board)[0]"
SLEEPS = "__import__('time').sleep(99)"

# A perfect player in the style of CS50's exercise. It searches on the board that it is given.
CS50 = """\
X, O, EMPTY = "X", "O", None
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
values = {}

def player(board):
    return X if sum(row.count(EMPTY) for row in board) % 2 else O

def actions(board):
    return {(i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY}

def value_after(board, action):
    i, j = action
    board[i][j] = player(board)
    cells = (*board[0], *board[1], *board[2])
    if cells not in values:
        if any(cells[a] and cells[a] == cells[b] == cells[c] for a, b, c in LINES):
            values[cells] = 1
        else:
            values[cells] = -max((value_after(board, each) for each in actions(board)), default=0)
    board[i][j] = EMPTY
    return values[cells]

def minimax(board):
    return max(actions(board), key=lambda action: value_after(board, action))
"""

# A solver for bots to build on, over a string such as "X...O....".
BRAIN = """\
import functools, os, time
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]

@functools.cache
def value(text, cell):
    text = text[:cell] + "OX"[text.count(".") % 2] + text[cell + 1 :]
    if any(text[a] == text[b] == text[c] != "." for a, b, c in LINES):
        return 1
    return -max((value(text, each) for each in range(9) if text[each] == "."), default=0)

def ranked(text):
    if os.environ.get("SLOW") and text == "." * 9:
        time.sleep(0.02)
    return sorted((cell for cell in range(9) if text[cell] == "."), key=lambda c: -value(text, c))
"""

# A perfect player that follows the game in a copy of its own, as one that reuses its tree does.
KEEPS_A_COPY = """\
from tictactoe import make_move, new_game
from tictactoe.search import solve

class Bot:
    game = None

    def choose_move(self, state):
        self.game = self.game or new_game(state.rules)
        if state.history:
            self.game = make_move(self.game, state.history[-1].position)
        move = solve(self.game.board).best[0]
        self.game = make_move(self.game, move)
        return move
"""

# Put first in a bot, this makes it and two children hold a lock for as long as any of them lives.
STARTS_CHILDREN = """\
import fcntl, subprocess
lock = open("alive", "a")
fcntl.flock(lock, fcntl.LOCK_SH)
for detached in (False, True):
    subprocess.Popen(["sleep", "100"], stdin=lock, start_new_session=detached)
"""
WAITS_FOR_THEM = "import fcntl; fcntl.flock(open('alive'), fcntl.LOCK_EX)"
if sys.platform == "win32":  # Having a file open is a lock there: it cannot be deleted.
    STARTS_CHILDREN = """\
import subprocess, sys
lock = open("alive", "a")
for flags in (0, subprocess.DETACHED_PROCESS):
    sleep = [sys.executable, "-S", "-c", "import time; time.sleep(100)"]
    subprocess.Popen(sleep, stdin=lock, creationflags=flags)
"""
    WAITS_FOR_THEM = """\
import contextlib, os
while os.path.exists("alive"):
    with contextlib.suppress(PermissionError):
        os.remove("alive")
"""


@pytest.fixture(autouse=True)
def few_forms(monkeypatch):
    """In a module that imports this, a bot that fails is tried in ten forms, not a hundred."""
    monkeypatch.setattr(forms, "MARKS", forms.MARKS[:2])
    monkeypatch.setattr(trial, "_MOST_BREAKDOWNS", 2)


class InProcess(Adapter):
    """Stands in for a `Client`."""

    def __init__(self, name, _on_print=None):
        self.name, self.module, self._parameters = name, None, None

    @property
    def is_running(self):
        return self.module is not None

    def start_game(self, seed, form):
        if not self.is_running:
            try:
                self.module = import_source(self.name)
            except BaseException as error:
                raise AgentError(describe(error)) from None
            super().__init__(find_agent(self.module, self.name), self.name.arguments)
        return super().start_game(seed, form)


@pytest.fixture
def in_process(monkeypatch, tmp_path):
    """Run named bots in this process, which is quicker, and forget their modules afterwards."""
    monkeypatch.setattr(bot, "Client", InProcess)
    monkeypatch.setattr(trial, "Client", InProcess)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setitem(sys.modules, "tictactoe", sys.modules["tictactoe"])
    before = set(sys.modules)
    yield
    for name in set(sys.modules) - before:
        if str(tmp_path) in str(getattr(sys.modules[name], "__file__", "")):
            del sys.modules[name]


def write(path, source):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(source, encoding="utf-8")
    return path


def write_bot(body=FIRST_CELL, name="bot", prelude=""):
    return write(f"{name}.py", prelude + TEMPLATE.format(body=body)) + ":Bot"


def assert_nothing_is_left():
    """No process holds the lock of `STARTS_CHILDREN`, once the kernel has done its killing."""
    subprocess.run([sys.executable, "-S", "-c", WAITS_FOR_THEM], timeout=20, check=True)


def write_class():
    """Ten submissions. Each student's name gives the grade and the fault to be reported."""
    stub = "def minimax(board):\n    "
    submissions = {
        "ada": (STARTS_CHILDREN + CS50, "perfect", ""),
        "bo b": (KEEPS_A_COPY, "perfect", "only when dropped into mid-game"),
        "cy": (
            "from helper import first_free\nEMPTY = None\n" + stub + "return first_free(board)",
            "beaten",
            "missed a win",
        ),
        "dee": (stub + "raise NotImplementedError", "error", "NotImplementedError (tictactoe.py"),
        "eve": (stub + "return {(0, 0)}", "error", "it returned {(0, 0)}, which is no cell"),
        "flo": ("def minimax(board)\n    pass", "error", "SyntaxError"),
        "ivy": (CS50 + "while True:\n    input('Your move: ')", "error", "EOFError"),
        "jo": ("open('table.txt')\n" + CS50, "error", "'table.txt' (tictactoe.py, line 1)"),
        "kai": (CS50 + "import sys\nsys.exit(1)", "error", "sys.exit(1)"),
        "=lu": ("def best(board): pass", "error", "no function that takes a board"),
    }
    for student, (source, _, _) in submissions.items():
        write(f"submissions/{student}/tictactoe.py", source)
    write("submissions/jo/table.txt", "")
    write(
        "submissions/cy/helper.py",
        "def first_free(board):\n"
        "    from tictactoe import EMPTY\n"
        "    return next([i, j] for i in range(3) for j in range(3) if board[i][j] is EMPTY)",
    )
    return {student: expected for student, (_, *expected) in sorted(submissions.items())}
