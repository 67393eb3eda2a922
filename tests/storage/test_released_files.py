"""What a release stored opens whole. Each sample folder was written by that release."""

import json
import shutil
from datetime import date

import pytest

from tests.support.games import names
from tests.support.program import DATA, run, run_json
from tictactoe import Outcome, Player, Rules
from tictactoe.storage import Score
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.learning import BoardProgress, Card, Progress, review_key


def test_files_of_format_version_1_always_load(home):
    shutil.copytree(DATA / "version1", home)
    folder = DataFolder()
    game = folder.find("midgame")
    assert (names(game.state.positions), game.state.rules) == (
        "B2 C3 A1",
        Rules(4, 3, True, True, Player.O),
    )
    assert (game.x, game.o, game.score, game.assisted) == (
        "minimax:depth=4",
        "human",
        Score(1, 2, 3),
        True,
    )
    assert [move.timestamp for move in game.state.history] == [1.5, 1.75, 4.0]
    assert folder.find("forfeit").outcome is Outcome.X_WINS
    assert names(folder.unfinished.newest(pytest.fail).game.state.positions) == "B2"
    stored = json.loads((home / "stats.json").read_text())
    stats = run_json("stats")
    assert stats.pop("practice")["solved"] == 0
    assert stats.pop("challenges")["done"] == 0
    assert stats == {key: stored[key] for key in stats}
    assert (stats["games"], stats["two_player"]) == (5, {"x_wins": 0, "o_wins": 1, "draws": 0})
    assert run_json("solve")["board"] == "....|....|....|...."


@pytest.fixture
def folder(home):
    shutil.copytree(DATA / "release-1.1", home)
    return DataFolder()


def test_practice_from_release_1_1(folder):
    assert folder.practice.read() == Progress(
        cards={"k=3 ....x....": Card("1e7c637765", streak=1, due=date(2026, 12, 27))},
        boards={(3, 3, False): BoardProgress(solved=3, points=2)},
    )


def test_setup_from_release_1_1(folder):
    assert folder.choices.read() == {
        "opponent": "computer",
        "level": "casual",
        "side": "O",
        "starts": "take turns",
        "board": "4x4",
        "k": "4",
        "line": "wins",
    }


def test_writing_those_files_again_loses_nothing(folder):
    for file in (folder.practice, folder.choices):
        before = file.path.read_text()
        file.update(lambda value: value)
        assert file.path.read_text() == before


def test_reviews_from_release_1_1_are_worked_out_again_from_its_history(folder):
    [game] = folder.history.endings("1e7c637765")
    assert run("stats").stderr == ""
    assert folder.reviews.read()[review_key(game)] == [
        (1, "k=3 ....x....", "D", "allowed a fork", True),
        (3, "k=3 ....x..ox", "L4", "missed a block", True),
    ]


def test_pending_records_from_release_1_1_count_and_then_join_the_history(folder, home):
    files = [folder.history.path, *sorted(home.glob("pending/*"))]
    lines = "".join(path.read_text() for path in files)
    stats = run_json("stats")
    assert (stats["games"], stats["practice"]["solved"]) == (5, 3)
    assert stats["two_player"] == {"x_wins": 0, "o_wins": 1, "draws": 0}
    assert stats["agents"]["human"] == {"wins": 2, "draws": 0, "losses": 3}
    assert [(row["opponent"], row["losses"]) for row in stats["records"]] == [("minimax:hard", 1)]

    done = run("stats --json")
    assert (json.loads(done.stdout), done.stderr) == (stats, "")
    assert (folder.history.path.read_text(), [*home.glob("pending/*")]) == (lines, [])
