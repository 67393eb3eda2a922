"""Which game a word on the command line means."""

import shlex
from pathlib import Path

import pytest

from tests.support.games import play
from tests.support.in_process import call
from tictactoe.cli.arguments import UsageError
from tictactoe.cli.parser import parse_arguments
from tictactoe.storage import JsonGameRepository


def moves_and_note(reference):
    done = call(["analyze", "--json", reference])
    return done.stdout.count('"number"'), done.stderr


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("-x", ["--", "-x"]),
        ("-my game", ["-my game"]),
        ("-my game", ["--", "-my game"]),
        ("--json", ["--", "--json"]),
        ("-h", ["--", "-h"]),
    ],
)
def test_a_save_whose_name_begins_with_a_dash(name, words):
    JsonGameRepository().save(play("B2 A1"), name)
    assert "A1" in call(["analyze", *words]).stdout
    assert call(["saves", "delete", *words]).stdout == f"Deleted '{name}'.\n"
    assert JsonGameRepository().list() == []


@pytest.mark.parametrize(
    ("command", "key", "value"),
    [
        ("play --load=-x", "load", "-x"),
        ("play --load -- -x", "load", "-x"),
        ("--load '-my game'", "load", "-my game"),
        ("--load stats --plain", "load", "stats"),
        ("replay -- -h", "game", "-h"),
        ("--size 4 analyze --json -- --size", "game", "--size"),
        ("analyze -- stats", "game", "stats"),
        ("solve -", "board", "-"),
        ("solve -X-|-O-|--- --json", "board", "-X-|-O-|---"),
        ("solve --x-o----", "board", "--x-o----"),
        ("solve '--X -O- ---'", "board", "--X -O- ---"),
        ("solve -- ---------", "board", "---------"),
        ("solve --tree --X|---|---", "tree", "--X|---|---"),
        ("solve --moves '- B2'", "moves", "- B2"),
        ("solve '--moves=B2 A1'", "moves", "B2 A1"),
        ("play --seed -5", "seed", -5),
        ("audit random --bot-marks -1,1,0", "bot_marks", [-1, 1, 0]),
    ],
)
def test_a_value_that_begins_with_a_dash_arrives_as_typed(command, key, value):
    assert getattr(parse_arguments(shlex.split(command)), key) == value


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("solve -size 4", "unrecognized arguments: -size"),
        ("analyze -size 4", "unrecognized arguments: -size"),
        ("analyze -x", "unrecognized arguments: -x"),
        ("solve --------- -X-|---|---", r"unrecognized arguments: -X-\|"),
        ("solve -v", "unrecognized arguments: -v"),
        ("tournament --agents random casual -j 2", "unrecognized arguments: -j"),
        ("analyze --jsno", "Did you mean '--json'"),
        ("play --load --plain", "expected one argument"),
    ],
)
def test_a_mistyped_flag_is_not_taken_for_a_value(command, message):
    with pytest.raises(UsageError, match=message):
        parse_arguments(command.split())


def test_where_a_name_is_both_a_save_and_a_file_a_note_says_which_was_read():
    JsonGameRepository().save(play("B2"), "game")
    assert moves_and_note("game") == (1, "")
    Path("game").write_text("B2 A1")
    Path("game.json").write_text('["B2", "A1", "C3"]')

    moves, note = moves_and_note("game")
    assert (moves, "Read the save 'game'" in note, "./game" in note) == (1, True, True)
    moves, note = moves_and_note("game.json")
    assert (moves, "Read the file game.json" in note) == (3, True)
    assert moves_and_note("./game") == (2, "")


def test_a_save_read_as_a_file_in_its_own_folder_needs_no_note(home, monkeypatch):
    JsonGameRepository().save(play("B2"), "game")
    monkeypatch.chdir(home / "saves")
    assert moves_and_note("game.json") == (1, "")
