"""A class of a dozen submissions in five shapes. Only the seed and the answers decide a grade."""

import json
from pathlib import Path

import pytest

from tests.support.bots import BRAIN, STARTS_CHILDREN, assert_nothing_is_left, write
from tests.support.program import run
from tictactoe.arena import run_audit

pytestmark = pytest.mark.usefixtures("short_audits")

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

# Each student's code and grade.
CLASS = {
    "ada": ("def choose_move(state): return ranked(state.board.text)[0]", "perfect"),
    "bo": (COUNTS_TURNS, "beaten"),
    "cy": (f"def minimax(board): return divmod(ranked({ROWS})[0], 3)", "perfect"),
    "dee": (COUNTS_IN_A_GLOBAL, "beaten"),
    "eve": (f"def minimax(b): board = b; return random.choice(ranked({ROWS}))", "beaten"),
    "flo": (f"def minimax(cells): return ranked({FLAT})[9]", "error"),
    "gus": (f"def minimax(cells, me): return ranked({FLAT})[0]", "perfect"),
    "hal": (ONE_BAD_REPLY, "beaten"),
    "jo": ("def minimax(s): return ranked(s)[-(s == 'XO..X...O')]", "unbeaten"),
    "kai": (f"def minimax(board): return ranked({ROWS}.upper())[0]", "perfect"),
    "lu": (f"def minimax(board, me): return ranked({ROWS}.upper())[-1]", "beaten"),
    "ivy": (KEEPS_ITS_MOVES, "perfect"),
}


@pytest.mark.parametrize("student", CLASS)
def test_each_student_gets_the_right_grade(student):
    source, grade = CLASS[student]
    exec(f"import random\n{BRAIN}{source}", scope := {"__name__": student})
    [bot] = [scope[name] for name in ("Bot", "choose_move", "minimax") if name in scope]
    board = "text" if student == "ivy" else None  # Its form shows only in whole games.
    assert run_audit(bot, seed=1, tries=1, bot_board=board).grade == grade


def test_a_grade_is_the_same_at_any_speed_by_any_path_and_with_any_jobs(monkeypatch):
    # One has a memory, one draws random numbers, and one cannot be graded.
    students = {student: CLASS[student] for student in ("dee", "eve", "flo")}
    students["dee"] = COUNTS_IN_A_GLOBAL.replace("== 2", "== 3"), "beaten"  # It now errs as X.
    for student, (source, _) in students.items():
        write(f"class/{student}/brain.py", BRAIN)
        write(f"class/{student}/ai.py", f"import random\nfrom brain import ranked\n{source}")
    write("class/flo/ai.py", STARTS_CHILDREN + Path("class/flo/ai.py").read_text())

    def audit(pattern, jobs):
        words = ["audit", pattern, *f"--side x --seed 1 --tries 1 --json --jobs {jobs}".split()]
        return {
            each.pop("agent"): each
            for each in map(json.loads, run(words, status=1).stdout.splitlines())
        }

    def without_paths(audits):
        named = ("resolved", "error", "remarks")
        return [{key: each[key] for key in each if key not in named} for each in audits.values()]

    quick = audit("class/*/ai.py", jobs="1")
    monkeypatch.setenv("SLOW", "yes")
    slow = audit(str(Path("class/*").absolute()), jobs="2")
    expected = {student: grade for student, (_, grade) in students.items()}
    assert {student: each["grade"] for student, each in quick.items()} == expected
    assert without_paths(slow) == without_paths(quick)
    assert_nothing_is_left()
