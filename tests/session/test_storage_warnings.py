"""Each storage problem warns once, no warning hides another, and nothing fails in silence."""

import pytest

from tests.session.test_home_and_setup import launch
from tests.session.test_practice import practice, solve
from tests.support.games import cell
from tests.support.screens import Driver
from tictactoe.session.events import LineEntered, Placed
from tictactoe.storage import Score, StorageError
from tictactoe.storage.history import History
from tictactoe.storage.kept_games import KeptGames
from tictactoe.terminal.events import Closed, Key

X_WINS = "7 4 8 5 9"


def disk_is_full(*_arguments, **_options):
    raise StorageError("No space left on device.")


def test_a_damaged_practice_file_does_not_hide_a_full_disk(home, monkeypatch):
    home.mkdir()
    (home / "practice.json").write_text("{")
    monkeypatch.setattr(KeptGames, "keep", disk_is_full)
    driver = launch()
    assert driver.screen.notice.count("practice.json") == 1
    assert "Games are not being kept" in driver.press("p 5").screen.notice
    assert not driver.press("u 5").screen.notice
    assert "practice.json" in driver.warnings and "No space left" in driver.warnings


def test_two_problems_at_once_both_show(home):
    home.mkdir()
    for name in ("practice.json", "setup.json"):
        (home / name).write_text("{")
    notice = launch().screen.notice
    assert (notice.count("practice.json"), notice.count("setup.json")) == (1, 1)


@pytest.mark.parametrize("events", [[Key("h")], [Key("7"), Key("?")]], ids=["hint", "dialog"])
def test_a_warning_is_not_lost_beneath_a_hint_or_a_dialog(events, monkeypatch):
    driver = Driver.playing().press("5")
    monkeypatch.setattr(KeptGames, "keep", disk_is_full)
    if driver.send(*events).screen.dialog:
        driver.press("x")
    assert "not being kept" in driver.screen.notice


def test_progress_that_cannot_be_written_warns_once_and_lasts_for_the_run(monkeypatch):
    driver = practice()
    monkeypatch.setattr(type(driver.folder.practice), "update", disk_is_full)
    assert solve(driver).screen.notice.count("not being kept") == 1
    assert "not being kept" not in solve(driver.press("enter")).screen.notice
    assert "level 2" in driver.press("enter").view


@pytest.mark.parametrize("is_same_run", [True, False])
def test_a_game_that_could_not_be_logged_is_logged_later_and_once(is_same_run, monkeypatch):
    driver = Driver.playing()
    with monkeypatch.context() as patch:
        patch.setattr(History, "append", disk_is_full)
        assert "will count once that is mended" in driver.press(X_WINS).screen.notice
        assert (driver.press("r").game.score, driver.stats["games"]) == (Score(x_wins=1), 0)
    if is_same_run:
        assert driver.press(X_WINS).game.score == Score(x_wins=1, o_wins=1)
        assert [game.outcome.winner for game in driver.folder.history.latest(9)] == ["O", "X"]
    else:
        assert Driver.playing().game.score == Driver.playing().game.score == Score(x_wins=1)
    assert driver.kept == []


@pytest.mark.parametrize("line_mode", [True, False])
def test_yes_to_saving_on_a_full_disk_says_so_and_does_not_quit(line_mode, monkeypatch):
    driver, enter = Driver.playing(line_mode=line_mode), LineEntered if line_mode else Key
    with monkeypatch.context() as patch:
        patch.setattr(KeptGames, "keep", disk_is_full)
        driver.send(Placed(cell("B2")), enter("q"), enter("y"))
    assert (driver.status, "No space left" in driver.screen.notice) == (None, True)
    assert (driver.send(enter("q"), enter("y")).status, driver.kept) == (0, ["B2"])


@pytest.mark.parametrize(("keys", "status"), [("5 q y", 1), ("5", 0)])
def test_input_that_ends_after_a_failed_save_is_a_failure(keys, status, monkeypatch):
    monkeypatch.setattr(KeptGames, "keep", disk_is_full)
    assert Driver.playing().press(keys).send(Closed()).status == status
