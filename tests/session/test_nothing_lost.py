"""Earlier saves, second terminals, a locked history and a long one."""

import threading

import pytest

from tests.support.games import names, play
from tests.support.history import fill_history, lock_held
from tests.support.screens import Driver
from tictactoe import Player
from tictactoe.storage import SavedGame, Score, StorageError
from tictactoe.storage.history import History
from tictactoe.storage.repository import JsonGameRepository
from tictactoe.terminal.events import Closed, Key, Paste

X_WINS = "7 4 8 5 9"
LONGER = "A1 A2 B1 B2"
WITHOUT_A_MOVE = ["h", "m", "r", "n", "q y", "q n", "u", "backspace", "u r", "u q n", "h q y"]


@pytest.mark.parametrize("keys", WITHOUT_A_MOVE)
def test_an_earlier_save_replaces_the_longer_game_only_by_a_move(keys):
    Driver.playing().press("7 s a enter 4 8 5").send(Closed())
    driver = Driver.loading("a").press(keys)
    assert (driver.kept, driver.stats["games"]) == ([LONGER], 0)
    assert Driver.loading("a").press("3").kept == ["A1 C3"]


@pytest.mark.parametrize("keys", WITHOUT_A_MOVE)
def test_an_idle_terminal_leaves_the_game_that_another_played_on(keys):
    Driver.playing().press("7 4 q y")
    busy, idle = Driver.loading(), Driver.loading()
    busy.press("8 5")
    assert idle.press(keys).kept == [LONGER]
    assert busy.press("9").stats["agents"]["human"]["wins"] == 1


def test_the_computers_move_does_not_replace_the_longer_game():
    Driver.playing(o="minimax").send(*map(Key, ["7", "s", "a", "enter"])).press("3")
    driver = Driver.loading("a")
    assert (driver.moves, len(driver.kept[0].split())) == ("A1 B2", 4)


def test_saving_on_the_way_out_keeps_both_lines_of_a_game():
    Driver.playing().press("7 q y")
    one, other = Driver.loading(), Driver.loading()
    one.press("4")
    other.press("3")
    assert "yours is saved as" in one.press("q y").warnings
    assert [names(entry.game.state.positions) for entry in other.folder.entries()] == [
        "A1 A2",
        "A1 C3",
    ]


def test_a_save_asks_before_it_replaces_moves_that_are_nowhere_else():
    driver = Driver.playing().press("7 s a enter 4 8 s b enter")
    assert "Saved" in driver.press("backspace s b enter").screen.notice
    assert "Overwrite it?" in Driver.loading("a").press("s b enter").words
    assert driver.folder.find("b").state == play("A1 A2")


def test_moves_played_after_the_end_are_logged_when_they_are_left():
    driver = Driver.playing().press(f"{X_WINS} backspace 1 r")
    assert (driver.folder.find("last").state.positions, driver.stats["games"]) == (
        play(f"{LONGER} A3").positions,
        1,
    )


def test_a_game_that_two_terminals_finish_scores_once():
    Driver.playing(o="minimax").press("7 8 q y")
    one, other = Driver.loading().press("4"), Driver.loading("last")
    assert (one.game.score, other.press("u 4").game.score) == (Score(o_wins=1), Score())
    Driver.playing(o="minimax").press("7 8 q y")
    one, other = Driver.loading(), Driver.loading()
    assert (one.press("4").game.score, other.press("4").game.score) == (Score(o_wins=1), Score())


@pytest.mark.parametrize("reference", ["last", "a"])
def test_a_loaded_game_shows_the_lasting_score(reference):
    Driver.playing().press("5 s a enter")
    for _ in range(3):
        Driver.playing().press(X_WINS)
    assert "X 3 · Drawn 0 · O 0" in Driver.loading(reference).view


@pytest.mark.parametrize("name", ["notes", "~", "~root", "می\u200cشود", "👩\u200d💻", "a\u3000b"])
def test_any_name_that_saves_also_loads(name, tmp_path):
    (tmp_path / "notes").write_text("not a save")
    Driver.playing().press("5 s").send(Paste(name)).press("enter")
    driver = Driver.playing().press("l")
    assert name in driver.view
    assert driver.press("enter").moves == Driver.loading(name).moves == "B2"


def test_a_file_is_still_opened_by_its_path(tmp_path):
    JsonGameRepository(tmp_path).save(SavedGame(play("C3")), "a")
    Driver.playing().press("5 s a enter")
    assert [Driver.loading(each).moves for each in ("a", "a.json", "./a.json")] == [
        "B2",
        "C3",
        "C3",
    ]


def test_an_unreadable_folder_does_not_stop_a_game_from_a_file(tmp_path, monkeypatch):
    def refuse(_self):
        raise StorageError("Permission denied.")

    JsonGameRepository(tmp_path).save(SavedGame(play("C3")), "a")
    (tmp_path / "a.json").rename("game")
    monkeypatch.setattr(JsonGameRepository, "names", refuse)
    assert Driver.loading("game").moves == "C3"


def test_a_game_that_ends_under_a_lock_says_so_counts_and_gets_in(home, monkeypatch):
    released, wait_for_pending = threading.Event(), History.wait_for_pending
    monkeypatch.setattr(
        History, "wait_for_pending", lambda history: released.wait() and wait_for_pending(history)
    )
    with lock_held(home):
        driver = Driver.playing().press(X_WINS)
        assert "Waiting for another tictactoe" in driver.screen.notice
        assert (driver.press("r").game.score, driver.stats["games"]) == (Score(x_wins=1), 1)
        assert not driver.folder.history.path.exists()
    released.set()
    driver.services.keeper._lock_waiter.join()
    assert len(driver.folder.history.path.read_text().splitlines()) == 1


def test_a_long_count_shows_progress_and_does_not_hold_up_the_game(home):
    fill_history(home, 4_000)
    driver = Driver.playing()
    assert "Counting past games… 0%" in driver.view
    assert "Drawn" not in driver.view
    driver.press(X_WINS).wait_until(lambda: "Counting past" not in driver.view)
    assert "X 4001 · Drawn 0 · O 0" in driver.view


def test_a_save_from_earlier_in_the_game_does_not_excuse_leaving_it():
    Driver.playing(o="minimax").press("5 s a enter").press("h").send(Closed())
    assert "your loss" not in Driver.loading().press("q").words
    Driver.loading().press("8").send(Closed())
    assert "your loss" in Driver.loading().press("q").words


def test_help_taken_after_a_save_stays_with_the_game():
    Driver.playing(o="minimax").press("5 s a enter h").send(Closed())
    assert Driver.loading("a").game.assisted


def test_a_game_stays_kept_if_the_save_that_held_it_has_gone():
    driver = Driver.playing().press("5 s a enter")
    driver.folder.delete("a")
    assert driver.press("r").kept == ["B2"]


def test_watching_agents_finish_your_game_is_not_its_ending():
    Driver.playing(o="random").press("5 s a enter").send(Closed())
    watching = Driver.loading("a", {Player.X: "random"}).press("right " * 7)
    assert (watching.screen.state.is_over, len(watching.kept)) == (True, 1)
    assert Driver.loading().screen.match.endings == ()


def test_a_name_that_is_both_a_save_and_a_file_says_which_was_read(tmp_path):
    (tmp_path / "a").write_text("C3")
    Driver.playing().press("5 s a enter")
    for driver in (Driver.loading("a"), Driver.playing().press("l a enter")):
        assert (driver.moves, "Read the save 'a'" in driver.screen.notice) == ("B2", True)
