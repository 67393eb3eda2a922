"""Each subcommand, from its arguments to its output."""

import json
import subprocess
import sys

import pytest

from tests.support.bots import write_bot
from tests.support.program import run, run_json, run_process
from tictactoe.cli.parser import COMMANDS

TWO_PLAYERS = "play --x human --o human"


def test_solve_gives_the_labels_the_result_and_a_line():
    text = run('solve "X..|...|..."').stdout
    assert (text.count("Lose 6"), "Result:  Draw\nBest:    B2\n" in text) == (7, True)
    assert "Line:    B2 C1 B1 B3 A2 C2 C3 A3\n" in text


def test_a_replay_in_a_pipe_comments_on_every_move():
    text = run('replay --moves "A1 B1 B2" --renderer minimal').stdout
    assert "Move 1, X A1: A1 holds the draw.\nX..|...|...\n" in text
    assert "Move 2, O B1 (blunder): B1 allows a fork" in text
    assert "B1:✗ B2:✓ B2:x1 C3:o2 A3:x3\n" in text
    assert "Move 2 is the turning point" in text.partition("Move 3, X B2")[2]


def test_line_mode_answers_each_entry():
    answers = [
        ("b2", "Move 1: X played B2."),
        ("b2", "B2 is already taken by X."),
        ("d4", "D4 is off the board"),
        ("undoo", "Did you mean 'undo'?"),
        ("1 1", "O played A1"),
        ("3", "X played C3"),
        ("hint", "play C1 or A3. Everything else loses."),
        ("labels", "B1:L4 C1:D A2:L4 C2:L4 A3:D B3:L4"),
        ("m", "O..|.X.|..X\nO to move"),
        ("undo", "Took back A1 and C3."),
        ("help", "Two threats at once"),
        ("save one", "Saved as 'one'."),
        ("quit", "Save before quitting?"),
        ("maybe", "Save before quitting?"),
        ("cancel", "O to move"),
    ]
    entries = "".join(f"{entry}\n" for entry, _ in answers)
    rest = run(f"{TWO_PLAYERS} --renderer minimal", entries).stdout
    for entry, answer in answers:
        rest = rest.partition(f" {entry}\n")[2]
        assert answer in rest, entry


def test_solve_json():
    answer = run_json("solve x--/---/---")
    assert (answer["board"], answer["to_move"], answer["best"]) == ("X..|...|...", "O", ["B2"])
    assert answer["moves"]["B1"] == {"result": "loss", "plies": 6}
    assert answer["moves"]["B2"] == {"result": "draw", "plies": None}
    assert answer["nodes"] > 0


def test_a_bound_is_marked_in_json_and_in_words():
    answer = run_json("solve --size 6 --k 4")
    assert answer["moves"][answer["best"][0]] == {"result": "win", "plies": 11, "at_most": True}
    assert "Result:  Win in at most 11 for X" in run("solve --size 6 --k 4").stdout


def test_a_board_that_begins_with_a_dash_is_a_board():
    assert run_json("solve ---/-x-/---")["board"] == "...|.X.|..."
    assert run_json("solve --tree X.O/.X./O..")["tree"]["value"] == 1


def test_solve_reads_a_board_a_line_and_survives_a_bad_one():
    done = run("solve - --json", "XXX|OO.|...\n\nXX.|...|...\n....|....|....|....\n", status=2)
    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == [
        "x_wins",
        "in_progress",
    ]
    assert "line 3: That board is impossible" in done.stderr


def test_analyze_json():
    answer = json.loads(run_process('analyze --moves "A1 B1 B2 C3 A2" --json').stdout)
    blunder = answer["moves"][1]
    assert answer["outcome"] == "in_progress"
    assert "allows a fork" in blunder.pop("explanation")
    assert blunder == {
        "estimate": 1,
        "number": 2,
        "player": "O",
        "move": "B1",
        "label": {"result": "loss", "plies": 6},
        "best": ["B2"],
        "verdict": "blunder",
        "line": ["B2", "C3", "A2", "A3", "C2"],
    }


def test_a_game_by_name_by_path_and_as_last(home):
    run(TWO_PLAYERS, "a1\na2\nb1\nsave monday\nb2\nc1\n")
    path = (home / "saves" / "monday.json").as_posix()
    for game, moves in [("monday", 3), (path, 3), ("last", 5), ("", 5)]:
        assert len(run_json(f"analyze {game}")["moves"]) == moves
    assert "Did you mean 'monday'" in run("analyze mondya", status=1).stderr
    assert "X wins" in run("play --load monday", "b2\nc1\n").stdout
    assert [(save["name"], save["moves"]) for save in run_json("saves")["saves"]] == [("monday", 3)]
    run("saves delete monday")
    assert run_json("saves list")["saves"] == []


def test_resuming_against_a_bot_needs_it_named_again():
    bot = write_bot()
    run(f"play --x human --o {bot}", "c3\n")
    command = run("play --resume", status=1).stderr.splitlines()[-1]
    assert "X wins" in run(command.removeprefix("tictactoe "), "b3\na3\n").stdout


def test_a_first_run_says_how_to_start():
    assert "tictactoe play" in run("stats").stdout
    assert "tictactoe play" in run("analyze", status=1).stderr
    assert "tictactoe play" in run("play --resume", status=1).stderr
    assert run_json("stats") == {
        "games": 0,
        "agents": {},
        "records": [],
        "two_player": {"x_wins": 0, "o_wins": 0, "draws": 0},
        "practice": {"solved": 0, "due": 0},
        "challenges": {"done": 0, "total": 13},
    }
    assert "tictactoe play" in run("history").stdout


def test_watch_plays_one_game_to_a_pipe_and_records_it():
    first, second = (run("watch --x minimax --o mcts --delay 0 --seed 1").stdout for _ in range(2))
    assert first == second
    assert run_json("stats")["agents"].keys() == {"minimax:hard", "mcts:simulations=2000"}
    assert "impossible" in run("stats").stdout


def test_an_unwritable_folder_warns_once(home):
    home.write_text("")
    for command, entries in [
        (TWO_PLAYERS, "a1\na2\nb1\nb2\nc1\n"),
        ("tournament --x random --o random", ""),
    ]:
        done = run(command, entries, status=command.startswith("tournament"))
        assert "X wins" in done.stdout
        assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("watch --delay nan", "number of seconds"),
        ("watch --x human", "two computer agents"),
        ("play --k 9 --size 3", "must be 3, not 9"),
        ("play --size 0", "from 3 to 9"),
        ("play --o minmax", "Did you mean 'minimax'"),
        ("play --rendrer big", "Did you mean '--renderer'"),
        ("play --renderer bgi", "Did you mean 'big'"),
        ("analyse", "Did you mean 'analyze'"),
        ('analyze --moves "B2 A1 B2"', "Move 3: B2 is already taken"),
        ("solve --size 4 X........", "--size is 4"),
        ("solve O........", "--first o"),
        ("solve B2", "after --moves"),
        ('analyze "B2 A1"', "after --moves"),
        ("--size 4 analyse", "Did you mean 'analyze'"),
        ("solve --tree 0", "the depth must be"),
        ("saves delete", "NAME"),
    ],
)
def test_wrong_arguments(command, cause):
    done = run(command, status=2)
    assert cause in done.stderr
    assert (done.stdout, len(done.stderr.splitlines()) <= 2) == ("", True)


def test_global_flags_go_before_or_after():
    assert (
        run("--size 4 --misere play --o human --x human").stdout
        == run(f"{TWO_PLAYERS} --size 4 --misere").stdout
    )
    assert "4x4" in run("--size 4 --x human --o human").stdout
    assert run("--version").stdout.startswith("tictactoe 1.")


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_fits_and_ends_with_examples(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    text = run(f"{command} --help").stdout
    assert max(map(len, text.splitlines())) <= 80
    assert all(line.startswith("  tictactoe") for line in text.split("examples:\n")[1].splitlines())


def test_help_is_a_command():
    assert run("help").stdout == run("--help").stdout
    assert run("help saves").stdout == run("saves --help").stdout
    assert "Did you mean 'solve'" in run("help slove", status=2).stderr


def test_help_lists_only_flags_that_do_something_and_the_rest_are_still_accepted():
    assert not {"--size", "--renderer", "--seed"} & set(run("saves --help").stdout.split())
    assert "No saved games" in run("saves --size 4 --renderer big --seed 1").stdout


def test_only_a_flag_that_is_near_is_suggested():
    assert "Did you mean" not in run("solve --format csv", status=2).stderr
    assert "Did you mean" not in run("saves --sed", status=2).stderr


def test_a_name_that_the_locale_cannot_spell(home):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "cannot spell its name" in run(TWO_PLAYERS, "b2\nsave Zoë\n", ascii_only).stdout
    run(TWO_PLAYERS, "b2\nsave Zoë\n")
    assert len(run_json("analyze Zoë", env=ascii_only)["moves"]) == 1
    run("saves delete Zoë", env=ascii_only)


@pytest.mark.parametrize("command", ["", "practice", "watch --delay 0", "play --o random"])
def test_a_data_folder_that_cannot_be_read_stops_no_game(command, home):
    home.mkdir(mode=0)
    # Root may read anything, so the program gives that right up first.
    script = "import ctypes, os, sys, tictactoe.cli as cli\n" + (
        "if os.getuid() == 0: ctypes.CDLL(None).capset((ctypes.c_int * 2)(0x20080522, 0), "
        "(ctypes.c_int * 6)())\nsys.exit(cli.main())"
    )
    entries = "\n" * 5 + "b2\n"
    words = [sys.executable, "-c", script, *command.split()]
    done = subprocess.run(words, input=entries, capture_output=True, text=True)
    home.chmod(0o700)
    # Practice has two problems: it can neither read the games nor store its progress.
    problems = 2 if command == "practice" else 1
    assert (done.returncode, done.stderr.count("Permission denied")) == (0, problems)
    assert "│" in done.stdout
