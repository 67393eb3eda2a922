"""What is called, and how. A grade is about play, and a misunderstanding is never bad play."""

import random
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.bots import (
    BRAIN,
    CS50,
    in_process,  # noqa: F401
    write,
)
from tests.support.program import run, run_json
from tictactoe import Rules
from tictactoe.arena import run_audit
from tictactoe.bots.bot import Bot
from tictactoe.bots.forms import UNFIXED, Shape, fixed_form

pytestmark = pytest.mark.usefixtures("short_audits")

exec(BRAIN, brain := {})
ranked = cache(brain["ranked"])

FORMS = [form for count in (0, 1, 2) for form in UNFIXED.forms(3, count, wants_board=True)]
FORMS = [form for form in FORMS if form.shape is not Shape.STATE]
ANSWERS = {
    "row-col": lambda cell: divmod(cell, 3),
    "col-row": lambda cell: [cell % 3, cell // 3],
    "index": lambda cell: cell,
    "number": lambda cell: cell + 1,
    "name": lambda cell: f"{'abc'[cell % 3]}{cell // 3 + 1}",
}
SCORES = {
    "{}": lambda answer: answer,
    "score and {}": lambda answer: (0, answer),
    "{} and score": lambda answer: (answer, 1),
}


class Style(NamedTuple):
    """A way to write a bot. Like most, it compares cells, and misreads other marks in silence."""

    form: object
    answer: str
    score: str
    knows_empty: bool

    def bot(self, choose=lambda text: ranked(text)[0]):
        first, second, empty = self.form.marks
        if self.form.shape is Shape.TEXT:
            first, second, empty = map(str, (first, second, empty))
        knows_empty = self.knows_empty and not isinstance(self.form.marks[2], tuple)

        def letter(cell):
            if knows_empty:
                return "." if cell == empty else "X" if cell == first else "O"
            return "X" if cell == first else "O" if cell == second else "."

        def play(board, *marks):
            cells = [board[n // 3][n % 3] for n in range(9)] if is_rows else board
            text = "".join(letter(cells[n + is_from_1]) for n in range(9))
            mover = self.form.marks[text.count(".") % 2 == 0]
            cell = choose(text) if marks[:1] in [(), (mover,)] else ranked(text)[-1]
            return SCORES[self.score](ANSWERS[self.answer](cell))

        is_rows, is_from_1 = (self.form.shape is each for each in (Shape.ROWS, Shape.FLAT_FROM_1))
        return [
            lambda board: play(board),
            lambda board, me: play(board, me),
            lambda board, me, other: play(board, me, other),
        ][self.form.marks_passed]


STYLES = [Style(*each) for each in product(FORMS, ANSWERS, SCORES, (True, False))]


def slips_once(text):
    return 1 if text == "....X...." else ranked(text)[0]


@settings(max_examples=6)
@given(st.sampled_from(STYLES))
def test_a_bot_in_any_form_is_faulted_for_its_one_losing_reply_and_nothing_else(style):
    perfect, flawed = called(style.bot()), run_audit(style.bot(slips_once), seed=1, tries=1)
    assert perfect.text == flawed.entrant.called
    assert perfect.text.endswith(style.score.format(style.answer))
    assert [each.state.board.text for each in flawed.dropped_in.blunders] == ["....X...."]
    assert flawed.to_dict()["sides"] == {"x": "perfect", "o": "beaten"}


def called(bot, **flags):
    fixed = fixed_form(flags.get("board"), flags.get("marks"), flags.get("answer"))
    return Bot(bot, random.Random(1), fixed).load(Rules())


def empty_cells(board):
    return [(i, j) for i in range(3) for j in range(3) if board[i][j] is None]


def tries_until_free(board):
    while board[i := random.randrange(3)][j := random.randrange(3)] is not None:
        pass
    return i, j


@pytest.mark.parametrize(
    "bot",
    [
        lambda board: empty_cells(board)[0],
        lambda board: empty_cells(board)[-1],
        lambda board: random.choice(empty_cells(board)),
        lambda board: divmod(ranked("".join(c or "." for row in board for c in row))[-1], 3),
        tries_until_free,
    ],
)
def test_a_weak_bot_keeps_the_default_form(bot, monkeypatch):
    monkeypatch.setattr("tictactoe.bots.trial._SHORT_LIMIT_SECONDS", 0.3)
    assert called(bot).text.endswith("rows, X,O,None, row-col")


@pytest.mark.parametrize(
    "bot",
    [
        lambda board: (1, 1),
        lambda board: 0,
        lambda board: -1,
        lambda board: None,
        lambda board: (random.randrange(3), random.randrange(3)),
        lambda board: random.choice([-1, 0, 1]),
        lambda board: board.nothing,
    ],
)
def test_a_bot_that_works_in_no_form_is_an_error_with_its_first_call(bot):
    report = run_audit(bot, seed=1)
    assert (report.grade, report.dropped_in.positions) == ("error", 0)
    assert "in every form. Given [[" in report.error


def test_flags_fix_the_form_whatever_the_trial_would_say():
    bot = Style(FORMS[0], "number", "{}", True).bot()
    assert called(bot).text.endswith("rows, X,O,None, number")
    assert called(bot, answer="index").failure
    assert called(bot, board="flat").failure
    weak = called(lambda board: board.index(0) + 1, board="flat", marks=(1, 2, 0), answer="number")
    assert weak.text.endswith("flat, 1,2,0, number")


TEXT = "''.join(cell or '.' for row in board for cell in row)"
PERFECT = f"{BRAIN}\ndef best_move(board):\n    return ranked({TEXT})[0]\n"
SPARRING = (
    "import random\nclass RandomPlayer:\n    def choose_move(self, state):\n"
    "        return random.choice(state.board.empty_positions)\n"
)
AS_O_UNLESS_TOLD = f"""{BRAIN}
def minimax(board, player="O"):
    text = {TEXT}
    return ranked(text)[0 if player == "OX"[text.count(".") % 2] else -1]
"""
MOSTLY_LEGAL_BY_LUCK = "def number_of_move(move):\n    return 3 * move[0] + move[1] + 1"
SCORE_BESIDE_MOVE = f"""{BRAIN}
def minimax(board, cell=0):
    return value({TEXT}, cell)

def best_move(board):
    return max((n for n in range(9) if not board[n // 3][n % 3]), key=lambda n: minimax(board, n))
"""


@pytest.mark.parametrize(
    ("files", "call"),
    [
        ({"ai.py": AS_O_UNLESS_TOLD}, "ai.py:minimax, rows, X,O,None, its mark, index"),
        ({"ai.py": PERFECT + MOSTLY_LEGAL_BY_LUCK}, "ai.py:best_move, rows, X,O,None, index"),
        ({"ai.py": SCORE_BESIDE_MOVE}, "ai.py:best_move, rows, X,O,None, index"),
        (
            {"ai.py": PERFECT, "ui.py": "def get_move(board):\n    return int(input())"},
            "ai.py:best_move, rows, X,O,None, index",
        ),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_the_right_function_is_called(files, call):
    for name, source in files.items():
        write(f"a:b/{name}", source)
    assert called("a:b").text == call


@pytest.mark.parametrize(
    ("files", "names"),
    [
        ({"ai.py": CS50 + SPARRING}, ["ai.py:minimax", "ai.py:RandomPlayer"]),
        ({"ai.py": PERFECT, "spar.py": SPARRING}, ["ai.py:best_move", "spar.py:RandomPlayer"]),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_sparring_partner_is_never_graded_in_the_bots_place(files, names):
    for name, source in files.items():
        write(f"ann/{name}", source)
    report = run_json("audit ann", status=1)
    assert (report["grade"], all(name in report["error"] for name in names)) == ("error", True)
    assert called(f"ann/{names[0]}").text.startswith(names[0])


@pytest.mark.parametrize("other", ["", SPARRING])
@pytest.mark.usefixtures("in_process")
def test_a_syntax_error_in_a_folder_is_named_with_its_file_and_line(other):
    write("ann/ai.py", "\ndef minimax(board)\n    pass")
    write("ann/spar.py", other)
    assert "SyntaxError: expected ':' (ai.py, line 2)" in run_audit("ann").error


def test_a_bot_that_plays_o_only_is_perfect_as_o():
    write("ai.py", AS_O_UNLESS_TOLD.replace(', player="O"', "").replace("player", '"O"'))
    exec(Path("ai.py").read_text(), scope := {})
    both = run_audit(scope["minimax"], seed=1, tries=1).to_dict()
    assert (both["grade"], both["sides"]) == ("beaten", {"x": "beaten", "o": "perfect"})
    alone = run_json("audit ai.py --side o --tries 1 --require perfect")
    assert (alone["grade"], alone["sides"]) == ("perfect", {"x": None, "o": "perfect"})


def test_a_bot_that_moves_second_may_call_itself_x():
    source = f"""{BRAIN}
def minimax(board):
    text = {TEXT}
    if text.count("O") > text.count("X"):
        return ranked(text.translate(str.maketrans("XO", "OX")))[0]
    return ranked(text)[-1]
"""
    write("ai.py", source)
    report = run_json("audit ai.py --side o --tries 1 --require perfect")
    assert "O,X," in report["called"]


def test_a_missing_name_is_reported_for_the_bot_and_not_for_its_helper():
    source = """\
def minimax(board, depth, alpha, beta):
    return 0

def best_move(board):
    for cell in range(9):
        if board[cell] == " " and minimax(board, 9, MINE, 0) == 0:
            return cell
    return -10
"""
    error = run_audit(write("ai.py", source)).error
    assert "best_move" in error and "NameError: name 'MINE'" in error


def test_bots_of_different_shapes_meet_in_every_command():
    write("cs50.py", CS50)
    write(
        "flat.py",
        f"{BRAIN}\ndef pick(cells): return 1 + ranked(''.join('.XO'[c] for c in cells))[0]",
    )
    result = run_json("tournament --agents cs50.py flat.py --games 2")
    assert [(each["rank"], each["draws"], each["called"]) for each in result["ranking"]] == [
        (1, 4, "cs50.py:minimax, rows, X,O,None, row-col"),
        (1, 4, "flat.py:pick, flat, 1,-1,0, number"),
    ]
    assert "Draw" in run("watch --x cs50.py --o flat.py --delay 0").stdout.title()
    assert "played B2" in run("play --o flat.py", "a1\n").stdout


@pytest.mark.usefixtures("in_process")
def test_a_depth_is_never_given_a_mark_and_can_be_named():
    source = AS_O_UNLESS_TOLD.replace('player="O"', "depth, player")
    write("ai.py", source.replace("[0 if player", "[0 if depth == 9 and player"))
    assert "missing a required argument: 'depth'; give arguments" in run_audit("ai.py").error
    assert called("ai.py:depth=9").text.endswith("its mark, index")


def test_a_bot_that_plays_o_only_is_understood_in_marks_of_its_own():
    def as_o(board):
        text = "".join({0: ".", 1: "X", 2: "O"}.get(cell, "?") for row in board for cell in row)
        is_understood = text.count("X") == text.count("O") + 1 and "?" not in text
        return ranked(text)[0] if is_understood else text.index(".")

    assert called(as_o).text.endswith("rows, 1,2,0, index")


@pytest.mark.parametrize("name", ["minimax", "ai_hard"])
@pytest.mark.usefixtures("in_process")
def test_a_weak_player_is_not_graded_in_place_of_a_broken_one(name):
    write("ai.py", f"{SPARRING}def {name}(board):\n    return board.nothing")
    report = run_audit("ai.py")
    assert (report.grade, f"{name} gave" in report.error) == ("error", True)
    assert "If the bot is ai.py:RandomPlayer" in report.error


# A search as students write it. It knows its marks only by comparing cells with them.
SEARCH = """\
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
FIRST, SECOND = {first!r}, {second!r}

def _search(cells, me, other):
    if any(cells[a] == cells[b] == cells[c] == other for a, b, c in LINES[:{lines}]):
        return -1, None
    best = -2, None
    for n in range(9):
        if cells[n] == " " and best[0] < 1:
            score = -_search([*cells[:n], me, *cells[n + 1 :]], other, me)[0]
            best = max(best, (score, n), key=lambda each: each[0])
    return best if best[1] is not None else (0, None)

def minimax(board{parameters}):
    me, other = (FIRST, SECOND) if {is_first} else (SECOND, FIRST)
    return _search(board, me, other)[1]
"""


def write_search(marks="XO", parameters="", is_first="board.count(' ') % 2", lines=8):
    first, second = marks
    return write("ai.py", SEARCH.format(**locals()))


@pytest.mark.parametrize(
    ("parameters", "is_first", "passed"),
    [
        (", player", "player", "True as X"),
        (", maximizing", "not maximizing", "False as X"),
        (", depth=0, is_max=True", "is_max", "True as X"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_bot_may_be_told_its_side_by_true_or_false(parameters, is_first, passed):
    call = called(write_search("XO", parameters, is_first))
    assert call.text == f"ai.py:minimax, flat, X,O,' ', {passed}, index"


@pytest.mark.parametrize(
    ("search", "words"),
    [
        (("AB",), "whatever stands for 'X'"),
        (("X0",), "whatever stands for 'O'"),
        (("❌⭕", ", player", "player == FIRST"), "whatever stands for 'X'"),
        (("XO", ", player", "player == 'max'"), "whichever side it is told to play"),
    ],
)
@pytest.mark.usefixtures("in_process")
def test_a_search_that_is_weak_because_it_is_misunderstood_is_an_error(search, words):
    report = run_audit(write_search(*search), seed=1)
    assert (report.grade, f"answers alike {words}" in report.error) == ("error", True)


@pytest.mark.usefixtures("in_process")
def test_a_misunderstood_search_is_refused_by_name_too_until_its_marks_are_given():
    name = write_search("AB") + ":minimax"
    assert "--bot-marks" in run(f"tournament --x {name} --o random", status=2).stderr
    assert called(name, marks="AB ").text.endswith("flat, A,B,' ', index")
    assert called(name, marks="XO ").failure == ""


@pytest.mark.usefixtures("in_process")
def test_a_misunderstood_search_is_not_replaced_by_its_fallback():
    source = Path(write_search("AB")).read_text().replace("minimax", "best_move")
    write("ai.py", source.rstrip() + " or any_move(board)\ndef any_move(b): return b.index(' ')")
    assert "may want another form" in run_audit("ai.py").error


@pytest.mark.parametrize("lines", [0, 3])
@pytest.mark.usefixtures("in_process")
def test_a_search_that_is_understood_and_faulty_is_graded(lines):
    call = called(write_search(lines=lines))
    assert (call.text, call.failure) == ("ai.py:minimax, flat, X,O,' ', index", "")


@pytest.mark.usefixtures("in_process")
def test_a_bot_that_calls_itself_to_try_again_is_no_search():
    source = "def pick(b):\n n = random.randrange(9)\n return n if b[n] is None else pick(b)"
    assert called(write("ai.py", f"import random\n{source}"), board="flat").failure == ""


def test_a_failure_is_shown_in_the_form_that_the_bot_could_read():
    call = called(lambda board: -1 if board[8] else 0)
    assert ("every form. Given ['X', " in call.failure, call.form.shape) == (True, Shape.FLAT)


def test_a_bot_with_a_global_memory_is_understood_in_a_form_that_is_not_the_default():
    source = (
        "used = set()\ndef pick(board):\n"
        " n = next(n for n in range(9) if board[n] == ' ' and n not in used)\n"
        " used.add(n); return n"
    )
    assert called(write("ai.py", source)).text == "ai.py:pick, flat, X,O,' ', index"
