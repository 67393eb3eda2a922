"""Boards and move lists as people paste them, through the real commands."""

import json
import re
import subprocess

import pytest

from tests.support.in_process import call_json
from tests.support.program import PROGRAM, run, run_json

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
    done = run("solve - --json", "\n".join(pieces))
    assert (boards_in(done.stdout), done.stderr) == ([BOARD] * 7, "")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_piped_boards_are_decoded_as_a_file_is(encoding, line_end):
    data = line_end.join([BOARD, "X · O", "· X ·", "O · ·", "", BOARD, ""]).encode(encoding)
    done = subprocess.run([*PROGRAM, "solve", "-", "--json"], input=data, capture_output=True)
    assert (boards_in(done.stdout), done.stderr) == ([BOARD] * 3, b"")


def test_a_blank_row_among_piped_boards_is_noted():
    done = run("solve - --json", "X,,O,,X,,O,,\n,,,,,,,,\nX,,O,,X,,O,,\n")
    assert done.stderr == "tictactoe: line 2: Read a row of blank fields as the empty board.\n"


def test_what_solve_prints_can_be_piped_back():
    for flags in ("", "--json"):
        printed = run(f"solve '{BOARD}' {flags}").stdout
        done = run("solve - --json", printed)
        assert (boards_in(done.stdout), done.stderr) == ([BOARD], "")


@pytest.mark.parametrize("caption", ["O to move", "3x3, 3 in a row loses"])
def test_a_caption_that_tells_of_other_rules_is_not_dropped_in_silence(caption):
    assert "the text says otherwise" in run(["solve", f"X..\n.O.\n...\n{caption}"]).stderr


def test_a_bad_grid_is_one_error_and_the_rest_are_solved():
    done = run("solve - --json", f"X | O\n-----\nX | O | .\n-----\n. | . | .\n\n{BOARD}", status=2)
    assert boards_in(done.stdout) == [BOARD]
    assert done.stderr.count("\n") == 1 and "lines 1 to 5: A board is square" in done.stderr


def test_a_program_that_waits_for_each_answer_gets_it():
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*PROGRAM, "solve", "-", "--json"], **options) as solver:
        for text, board in [(BOARD, BOARD), ("---|---|---", "...|...|..."), ("X O X O  ", BOARD)]:
            print(text, file=solver.stdin, flush=True)
            assert boards_in(solver.stdout.readline()) == [board]


def test_nine_lines_of_nine_stay_nine_boards_and_say_so():
    done = run("solve - --json", NINE_BY_NINE)
    assert len(boards_in(done.stdout)) == 9 and "add --size 9" in done.stderr
    whole = run("solve - --json --size 9 --k 3", NINE_BY_NINE)
    assert boards_in(whole.stdout) == ["|".join(NINE_BY_NINE.split())]


def test_a_huge_line_is_refused_whole():
    done = run("solve - --json", f"{'.' * 5_000_000}\n{BOARD}\n", status=2)
    assert boards_in(done.stdout) == [BOARD] and "line 1: That is over 20,000" in done.stderr


def test_a_long_entry_in_line_mode_plays_nothing():
    transcript = run("play --x human --o human", " " * 4097 + "a1\nb2\n").stdout
    assert "over 4,096 characters" in transcript and "Move 1: X played B2" in transcript


@pytest.mark.parametrize("text", ["-,x,-,-,-,-,-,-,-", "-X-\n---\n---", "-x-------"])
def test_a_board_that_begins_with_a_dash_is_no_flag(text):
    assert json.loads(run(["solve", text, "--json"]).stdout)["board"] == ".X.|...|..."


def test_numbers_say_how_they_were_read(tmp_path):
    assert "keypad digits, with 7 8 9 on top: B2 A1." in run("solve --moves '5 7'").stderr
    (tmp_path / "game.txt").write_text("2,3 1,1", encoding="utf-16")
    assert "game.txt: Read as row,column from 1: C2 A1." in run("analyze game.txt").stderr
    assert "row,column from 1: C2 A1." in run("play --load game.txt --o human").stdout


@pytest.mark.parametrize("name", ["game.sgf", "game.json"])
def test_another_format_is_named(tmp_path, name):
    (tmp_path / name).write_text("(;FF[4]GM[4]SZ[3];B[bb];W[aa])")
    assert "That is SGF" in run(f"analyze {name}", status=1).stderr


def test_a_json_list_of_cells_is_a_game(tmp_path):
    (tmp_path / "game.json").write_text('["B2", "A1"]')
    assert [move["move"] for move in run_json("analyze game.json")["moves"]] == ["B2", "A1"]


@pytest.mark.parametrize("flag", ["--compare", "--tree"])
def test_a_hopeless_textbook_search_is_refused_with_its_limit(flag):
    assert re.search(r"more than [\d,]+ nodes", run(f"solve {flag} --size 9", status=1).stderr)


@pytest.mark.parametrize("command", ["solve", "solve --tree 1", "analyze"])
def test_json_gives_the_rules_as_a_save_does(command):
    rules = call_json(*command.split(), "--moves", "B2 A1", "--misere", "--first", "o")["rules"]
    assert rules == {"size": 3, "k": 3, "misere": True, "early_draw": False, "first": "O"}
