"""Boards and move lists as people paste them, through the real commands."""

import json
import re
import subprocess

import pytest

from tests.support.games import play
from tests.support.in_process import call, call_json
from tests.support.program import PROGRAM
from tictactoe import Board, abandon
from tictactoe.storage import SavedGame
from tictactoe.storage.records import GameRecord, dump_record
from tictactoe.storage.saved_game import dump_game

BOARD = "X.O|.X.|O.."
NINE_BY_NINE = "\n".join(["." * 9] * 4 + ["....XO..."] + ["." * 9] * 4) + "\n"


def boards_in(output):
    return [json.loads(line)["board"] for line in output.splitlines()]


def test_piped_boards_take_one_line_or_several():
    pieces = [
        f"\ufeff{BOARD}\r",
        "x,b,o,b,x,b,o,b,b,negative",
        "X O| X |O  ",
        "",
        "---------\n| X   O |\n|   X   |\n| O     |\n---------",
        "",
        " X |   | O\n---|---|---\n   | X |\n---|---|---\n O |   |",
        BOARD,
        "X.O\n.X.\nO..",
    ]
    done = call("solve - --json", "\n".join(pieces))
    assert (boards_in(done.stdout), done.stderr) == ([BOARD] * 7, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_piped_boards_are_decoded_as_a_file_is(encoding, line_end):
    data = line_end.join([BOARD, "X · O", "· X ·", "O · ·", "", BOARD, ""]).encode(encoding)
    done = call("solve - --json", data)
    assert (boards_in(done.stdout), done.stderr) == ([BOARD] * 3, "")


def test_a_blank_row_among_piped_boards_is_noted():
    done = call("solve - --json", "X,,O,,X,,O,,\n,,,,,,,,\nX,,O,,X,,O,,\n")
    assert done.stderr == "tictactoe: line 2: Read a row with no marks as the empty board.\n"


def position_in(answer):
    return {key: answer[key] for key in ("board", "rules", "to_move", "outcome")}


@pytest.mark.parametrize(
    "position",
    [
        "--moves 'B2 A1' --first o --misere",
        "--moves 'A1 A2 B1 B2 C3 C2' --first o",
        "--moves 'A1 A2 B1 B2 C1' --first o --misere",
        "--moves 'B2 A1 C3 C1 B1 B3 A2 C2 A3' --first o",
        "--moves 'B2 A1 C3 C1 B1 B3 A2 C2' --early-draw",
        "--moves 'B2 C3 B3' --size 4 --k 3",
        "--moves 'E5 A1 E6 A2' --size 9 --k 3 --first o",
        "--moves 'D4 C3 D5 D3 C5 E3' --size 7",
        "--moves 'C3 D4' --size 6 --k 6",
    ],
)
def test_what_solve_prints_reads_back_as_the_same_position(position):
    expected = position_in(json.loads(call(f"solve {position} --json").stdout))
    for flags in ("", "--json", "--ascii --renderer coordinate", "--renderer minimal"):
        printed = call(f"solve {position} {flags}").stdout
        done = call("solve - --json", printed * 2)
        answers = [*map(json.loads, done.stdout.splitlines()), call_json("solve", printed)]
        assert (list(map(position_in, answers)), done.stderr) == ([expected] * 3, "")


def test_a_report_with_bounds_and_legends_reads_back():
    printed = call("solve --size 6 --k 4 --renderer minimal").stdout
    assert Board.parse(printed) == play("", 6, 4).board


@pytest.mark.parametrize("spec", ["grid", "numbered"])
def test_the_rows_of_a_piped_grid_are_not_taken_for_boards(spec):
    for board in (play("B2 A1").board, play("E5 A1 E6 A2", 9, 3).board):
        answer = call_json("solve", "-", "--k", "3", entries=f"{board:{spec}}\n")
        assert answer["board"] == f"{board:compact}"


@pytest.mark.parametrize(
    "text",
    [
        '{"board":"XX.OO....","to_move":"O"}',
        "O to move\nXX.|OO.|...",
        "XX.|OO.|...\nO to move",
        "O to move\n\nXX.\nOO.\n...",
    ],
)
def test_a_stated_side_changes_the_answer_and_must_suit_the_flags(text):
    assert call_json("solve", text)["best"] == ["C2"]
    assert call_json("solve", "-", entries=text + "\n")["best"] == ["C2"]
    assert "--first is X" in call(["solve", text, "--first", "x"], status=2).stderr


def test_stated_rules_override_the_config_but_no_flag(home):
    home.mkdir()
    (home / "config.toml").write_text("size = 5\nk = 4\nmisere = false")
    game = '{"rules":{"size":3,"misere":true},"moves":"A1 A2 B1 B2 C1"}'
    assert call_json("analyze", "--moves", game)["outcome"] == "o_wins"
    assert "--misere is" in call(["analyze", "--moves", game, "--no-misere"], status=2).stderr


def test_a_draw_that_has_not_come_yet_is_refused():
    text = "X..|...|...\nDraw: no line is possible"
    assert "the outcome is in_progress" in call(["solve", text], status=2).stderr


@pytest.mark.parametrize("moves", ["A1 A2 B1 B2 C1", "B2 A1"], ids=["finished", "abandoned"])
def test_a_game_that_the_program_wrote_reads_back(home, tmp_path, moves):
    state = play(moves, 4, 3, misere=True, first="O")
    game = SavedGame(state if state.is_over else abandon(state))
    line = dump_record(GameRecord.of(game, "2026-01-01T00:00:00+00:00"))
    home.mkdir()
    (home / "history.jsonl").write_text(line)
    analysis, history = call_json("analyze"), call_json("history")
    for text in (dump_game(game), line, *map(json.dumps, (analysis, history, *history["games"]))):
        (tmp_path / "game.json").write_text(text)
        for again in (call_json("analyze", "--moves", text), call_json("analyze", "game.json")):
            assert (again["rules"], again["outcome"]) == (analysis["rules"], game.outcome)
            assert " ".join(move["move"] for move in again["moves"]) == moves
    assert call_json("solve", "--moves", line)["outcome"] == state.outcome


def test_each_faulty_line_gets_its_own_error():
    errors = call("solve -", "X.O|.X|O..\nX.Z|.X.|O..\nX..|...|O..|\n", status=2).stderr
    assert re.findall("line ([0-9]):", errors) == ["1", "2", "3"] and "'Z' is not" in errors


def test_a_header_row_is_named_with_its_line():
    rows = "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,b,o,b,x,b,o,b,b,negative\n"
    done = call("solve - --json", rows, status=2)
    assert boards_in(done.stdout) == [BOARD]
    assert "line 1: " in done.stderr and "is a header row" in done.stderr


def test_a_bad_grid_is_one_error_and_the_rest_are_solved():
    done = call("solve - --json", f"X | O\n-----\nX | O | .\n-----\n. | . | .\n\n{BOARD}", status=2)
    assert boards_in(done.stdout) == [BOARD]
    assert done.stderr.count("\n") == 1 and "lines 1 to 5: A board is square" in done.stderr


def test_a_program_that_waits_for_each_answer_gets_it():
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROGRAM, "solve", "-", "--json"], **options) as solver:
        texts = [BOARD, "X O| X |O  ", "X,,O;,X,;O,,", '["X.O", ".X.", "O.."]', "---|---|---"]
        for text, board in zip(texts, [*[BOARD] * 4, "...|...|..."], strict=True):
            print(text, file=solver.stdin, flush=True)
            assert boards_in(solver.stdout.readline()) == [board]


def test_nine_lines_of_nine_stay_nine_boards_and_say_so():
    done = call("solve - --json", NINE_BY_NINE)
    assert len(boards_in(done.stdout)) == 9 and "add --size 9" in done.stderr
    whole = call("solve - --json --size 9 --k 3", NINE_BY_NINE)
    assert boards_in(whole.stdout) == ["|".join(NINE_BY_NINE.split())]


def test_a_huge_line_is_refused_whole():
    done = call("solve - --json", f"{'.' * 5_000_000}\n{BOARD}\n", status=2)
    assert boards_in(done.stdout) == [BOARD] and "line 1: That is over 20,000" in done.stderr


def test_a_long_entry_in_line_mode_plays_nothing():
    transcript = call("play --x human --o human", " " * 4097 + "a1\nb2\n").stdout
    assert "over 4,096 characters" in transcript and "Move 1: X played B2" in transcript


@pytest.mark.parametrize("text", ["-,x,-,-,-,-,-,-,-", "-X-\n---\n---", "-x-------"])
def test_a_board_that_begins_with_a_dash_is_no_flag(text):
    assert json.loads(call(["solve", text, "--json"]).stdout)["board"] == ".X.|...|..."


def test_numbers_say_how_they_were_read(tmp_path):
    assert "keypad digits, with 7 8 9 on top: B2 A1." in call("solve --moves '5 7'").stderr
    (tmp_path / "game.txt").write_text("2,3 1,1", encoding="utf-16")
    assert "game.txt: Read as row,column from 1: C2 A1." in call("analyze game.txt").stderr
    assert "row,column from 1: C2 A1." in call("play --load game.txt --o human").stdout


def test_sgf_in_place_of_a_move_list_is_named():
    assert "That is SGF" in call("analyze --moves '(;GM[4];B[bb])'", status=2).stderr


def test_a_json_list_of_cells_is_a_game(tmp_path):
    (tmp_path / "game.json").write_text('["B2", "A1"]')
    assert [move["move"] for move in call_json("analyze", "game.json")["moves"]] == ["B2", "A1"]


@pytest.mark.parametrize("flag", ["--compare", "--tree"])
def test_a_hopeless_textbook_search_is_refused_with_its_limit(flag):
    assert re.search(r"more than [\d,]+ nodes", call(f"solve {flag} --size 9", status=1).stderr)


@pytest.mark.parametrize("command", ["solve", "solve --tree 1", "analyze"])
def test_json_gives_the_rules_as_a_save_does(command):
    rules = call_json(*command.split(), "--moves", "B2 A1", "--misere", "--first", "o")["rules"]
    assert rules == {"size": 3, "k": 3, "misere": True, "early_draw": False, "first": "O"}
