"""Each storage problem warns once, no warning hides another, and writes are tried again."""

import pytest

from tests.session.test_home_and_setup import launch
from tests.session.test_practice import practice, solve
from tests.support.screens import Driver
from tictactoe import Rules
from tictactoe.storage import Score, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.history import History
from tictactoe.terminal.events import Closed, Key

X_WINS = "7 4 8 5 9"


def disk_is_full(*_arguments, **_options):
    raise StorageError("No space left on device.")


def test_a_damaged_practice_file_does_not_hide_a_full_disk(home, monkeypatch):
    home.mkdir()
    (home / "practice.json").write_text("{")
    monkeypatch.setattr(DataFolder, "autosave", disk_is_full)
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
    monkeypatch.setattr(DataFolder, "autosave", disk_is_full)
    if driver.send(*events).screen.dialog:
        driver.press("x")
    assert "not being kept" in driver.screen.notice


@pytest.mark.parametrize("solves_another", [True, False])
def test_progress_that_could_not_be_written_is_stored_later(solves_another, monkeypatch):
    driver = practice()
    with monkeypatch.context() as patch:
        patch.setattr(type(driver.folder.practice), "update", disk_is_full)
        assert solve(driver).screen.notice.count("not being kept") == 1
    if solves_another:
        solve(driver.press("enter"))
    else:
        driver.send(Closed())
    assert DataFolder().practice.read().on(Rules()).solved == 1 + solves_another
    assert not driver.warnings


def test_a_game_that_could_not_be_logged_is_logged_later_and_once(monkeypatch):
    driver = Driver.playing()
    with monkeypatch.context() as patch:
        patch.setattr(History, "append", disk_is_full)
        assert "not being kept" in driver.press(X_WINS).screen.notice
    assert driver.stats["games"] == 0
    driver.press("r 5")
    assert (driver.stats["games"], driver.game.score, driver.kept) == (1, Score(x_wins=1), ["B2"])
    assert not driver.warnings
