"""The board in words: `--renderer spoken`, and line mode's `board`."""

import re

import pytest

from tests.support.budget import limit_search
from tests.support.games import cell, play
from tests.support.program import run
from tests.support.screens import Driver
from tictactoe.engine import Move, Player
from tictactoe.rendering import Overlay, SpokenRenderer
from tictactoe.search import solve
from tictactoe.session.events import LineEntered
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame

LOST = "B1 A1 B3 B2 A2 C3"


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    limit_search(monkeypatch, 8_000)


def spoken(state, **overlay):
    return SpokenRenderer().draw(state, Overlay(**overlay)).split("\n")


def test_a_hint_and_the_cursor_are_said():
    said = spoken(play("E5 E4", 9), marked=[cell("D4"), cell("F4")], cursor=cell("E4"))
    assert said[-2:] == ["Cursor: E4, taken by O.", "Hint: D4 or F4."]


@pytest.mark.parametrize(("side", "words"), [("X", "The line missed"), ("O", "What could follow")])
def test_a_mistake_is_said_with_its_line(side, words):
    ghosts = [Move(Player(side), cell("C3"), move_number=1)]
    said = spoken(play("B1 A1"), mistake=cell("B3"), better=[cell("B2")], ghosts=ghosts)
    assert said[-3:] == ["Mistake: X at B3.", "Better: B2.", f"{words}: {side} at C3."]


def test_labels_are_grouped_and_claim_only_what_is_proven():
    threat, empty = play("E5 E4 F5 F4 G5", 9), play("", 9)
    said = spoken(threat, labels=solve(threat.board).labels)
    assert said[-2:] == ["Not proven: D5 and H5.", "Lose in 4: every other cell."]
    assert spoken(empty, labels=solve(empty.board).labels)[-1] == "Not proven: every empty cell."


@pytest.mark.parametrize(
    ("command", "entries", "words"),
    [
        ("play --x human --o human", "b1\na1\nb3\nb2\na2\nc3\nv\n", "O has a line: A1, B2 and C3."),
        ("play --x human --o human --size 9", "e5\nm\n", "Not proven: every empty cell."),
        ("watch --delay 0", "", "Last move: X at"),
        (f"replay --moves '{LOST}'", "", "Mistake: X at B3."),
        (f"analyze --moves '{LOST}'", "", "Mistake: X at B3.\n"),
        ("solve --size 7 --moves D4", "", "X has D4."),
        ("practice --seed 1", "", "O has"),
    ],
)
def test_every_command_speaks_and_draws_nothing(command, entries, words):
    output = run(f"{command} --renderer spoken", entries).stdout
    assert words in output
    assert not re.search("[─│┌✗]|✓ better|draw or loss,", output)


def test_the_config_chooses_it(home):
    home.mkdir()
    (home / "config.toml").write_text('renderer = "spoken"')
    assert "The 3 by 3 board is empty.\nDraw: every empty cell." in run("solve").stdout


@pytest.mark.parametrize(
    ("command", "entries", "words"),
    [
        (
            "play --x human --o human --size 9",
            "e5\nboard\n",
            "Last move: X at E5.\nO to move.\nO to",
        ),
        ("play --x human --o human", "7\n4\n8\n5\n9\nBOARD\n", "A1, B1 and C1.\nX wins.\n"),
        ("watch --paused", "board\n", "The 3 by 3 board is empty.\nX to move.\n"),
        ("practice --seed 1", "board\n", "board\nX has"),
    ],
)
def test_board_says_the_position_under_another_renderer(command, entries, words):
    assert words in run(command, entries).stdout


def review(**settings):
    return Driver(**settings).open(ReplayScreen, SavedGame(play(LOST)), is_review=True)


def test_board_says_the_mistake_in_a_replay_and_is_offered_only_in_line_mode():
    assert "Mistake: X at" in review(line_mode=True).send(LineEntered("board")).screen.notice
    assert "in words" in review(line_mode=True).send(LineEntered("help")).screen.notice
    assert "in words" not in review().press("?").view


def test_the_full_screen_speaks_with_no_legend():
    view = review(renderer=SpokenRenderer()).view
    assert "Mistake: X at" in view and "Status" in view
    assert "✗" not in view
