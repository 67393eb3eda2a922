"""A class of a dozen submissions in five shapes. Only the seed and the answers decide a grade."""

import json
from pathlib import Path

import pytest

from tests.support.bots import STARTS_CHILDREN, assert_nothing_is_left, write
from tests.support.program import run

# What they all share: a solver of their own, over a string such as "X...O....".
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
ROWS = "''.join(cell or '.' for row in board for cell in row)"
FLAT = "''.join('.XO'[cell] for cell in cells)"
COUNTS_TURNS = """\
class Bot:
    turns = 0
    def choose_move(self, state):
        self.turns += 1
        errs = self.turns == 4 and state.next_player == "O"
        return ranked(state.board.text)[-1 if errs else 0]
"""
COUNTS_IN_A_GLOBAL = f"""\
def minimax(board):
    global turns
    text = {ROWS}
    turns = 1 if text.count(".") > 7 else globals().get("turns", 0) + 1
    return divmod(ranked(text)[-1 if turns == 4 and text.count(".") == 2 else 0], 3)
"""
ONE_BAD_REPLY = f"""\
def minimax(cells):
    text = {FLAT}
    return random.randrange(9) if not any(cells) else 5 if text == "O......X." else ranked(text)[0]
"""
KEEPS_ITS_MOVES = """\
class Bot:
    def __init__(self):
        self.mine = []
    def choose_move(self, text, me):
        if len(self.mine) != text.count(me):
            return text.index(".")
        self.mine.append(ranked(text)[0])
        return self.mine[-1]
"""

# For each set of flags, each student's code and grade.
CLASS = {
    "": {
        "ada": ("def choose_move(state): return ranked(state.board.text)[0]", "perfect"),
        "bo": (COUNTS_TURNS, "beaten"),
        "cy": (f"def minimax(board): return divmod(ranked({ROWS})[0], 3)", "perfect"),
        "dee": (COUNTS_IN_A_GLOBAL, "beaten"),
        "eve": (f"def minimax(b): board = b; return random.choice(ranked({ROWS}))", "beaten"),
        "flo": (f"def minimax(cells): return ranked({FLAT})[0]", "error"),
    },
    "--bot-board flat --bot-marks 1,-1,0": {
        "gus": (f"def minimax(cells, me): return ranked({FLAT})[0]", "perfect"),
        "hal": (ONE_BAD_REPLY, "beaten"),
    },
    "--bot-board text": {
        "ivy": (KEEPS_ITS_MOVES, "perfect"),
        "jo": ("def minimax(s): return ranked(s)[-(s == 'XO..X...O')]", "unbeaten"),
    },
    "--bot-board rows --bot-marks x,o,": {
        "kai": (f"def minimax(board): return ranked({ROWS}.upper())[0]", "perfect"),
        "lu": (f"def minimax(board, me): return ranked({ROWS}.upper())[-1]", "beaten"),
    },
}


@pytest.mark.parametrize("flags", CLASS)
def test_each_grade_is_the_same_at_any_speed_by_any_path_and_with_any_jobs(flags):
    for student, (source, _) in CLASS[flags].items():
        write(f"class/{student}/brain.py", BRAIN)
        write(f"class/{student}/ai.py", f"import random\nfrom brain import ranked\n{source}")
    first = Path("class", next(iter(CLASS[flags])), "ai.py")
    write(first, STARTS_CHILDREN + first.read_text())

    def audit(pattern, jobs, slow):
        words = ["audit", pattern, "--seed", "1", "--tries", "1", "--json", "--jobs", jobs]
        lines = run([*words, *flags.split()], env={"SLOW": slow}).stdout.splitlines()
        return {each.pop("agent"): each for each in map(json.loads, lines)}

    def without_paths(audits):
        named = ("resolved", "error", "remarks")
        return [{key: each[key] for key in each if key not in named} for each in audits.values()]

    quick = audit("class/*/ai.py", jobs="1", slow="")
    slow = audit(str(Path("class/*").absolute()), jobs="2", slow="yes")
    expected = {student: grade for student, (_, grade) in CLASS[flags].items()}
    assert {student: each["grade"] for student, each in quick.items()} == expected
    assert without_paths(slow) == without_paths(quick)
    assert_nothing_is_left()
