"""Earlier saves, second terminals, a locked history and a long one."""

import threading

import pytest

from tests.support.bots import write_bot
from tests.support.games import play
from tests.support.history import fill_history, locks_held
from tests.support.program import run, run_json
from tests.support.screens import Driver
from tictactoe import Player
from tictactoe.session.trainer import Trainer
from tictactoe.storage import SavedGame, Score, StorageError
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.repository import JsonGameRepository
from tictactoe.terminal.events import Closed, Key, Paste

X_WINS = "7 4 8 5 9"
LONGER = "A1 A2 B1 B2"
WITHOUT_A_MOVE = ["h", "m", "r", "n", "q y", "q n", "u", "backspace", "u r", "u q n", "h q y"]


@pytest.mark.parametrize("keys", WITHOUT_A_MOVE)
def test_an_earlier_save_never_replaces_the_longer_game(keys):
    Driver.playing().press("7 s a enter 4 8 5").send(Closed())
    driver = Driver.loading("a").press(keys)
    assert (driver.kept, driver.stats["games"]) == ([LONGER], 0)
    assert Driver.loading("a").press("3").kept == ["A1 C3", LONGER]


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


@pytest.mark.parametrize("first_leaves", ["q y", ""])
def test_two_windows_on_one_game_keep_both_lines(first_leaves):
    Driver.playing().press("7 q y")
    one, other = Driver.loading(), Driver.loading()
    one.press(f"4 8 {first_leaves}")
    other.press("3 1")
    references = [entry.reference for entry in other.folder.entries()]
    assert [Driver.loading(each).moves for each in references] == ["A1 C3 A3", "A1 A2 B1"]
    assert other.press("2 4").kept == ["A1 A2 B1"]
    assert Driver.loading().press("5 9").kept == []
    assert other.stats["games"] == 1


def test_leaving_a_game_that_went_further_elsewhere_is_no_loss_and_is_not_called_one():
    Driver.playing(o="minimax").press("7 s a enter 3").send(Closed())
    driver = Driver.loading("a").press("u r")
    assert (driver.screen.dialog, driver.stats["games"], len(driver.kept)) == (None, 0, 1)


def test_resuming_names_a_damaged_game_and_leaves_it_alone(home):
    Driver.playing().press("7 q y")
    newest = Driver.playing().press("5 q y").game.id
    (path := home / "unfinished" / f"unfinished-{newest}.json").write_text("{")
    done = run("play --resume", "board\n")
    assert (str(path) in done.stderr, "X has A1." in done.stdout) == (True, True)
    assert (path.name in Driver.loading().screen.notice, path.read_text()) == (True, "{")
    run(done.stderr.partition("To remove it: tictactoe ")[2])
    assert not run("play --resume").stderr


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


def test_a_stopped_program_with_the_locks_delays_no_game(home, impatient_locks):
    with locks_held(home):
        driver = Driver.playing().press(f"{X_WINS} r 5")
        assert (driver.game.score, driver.kept, driver.warnings) == (Score(x_wins=1), ["B2"], "")
        assert len(driver.folder.history.path.read_text().splitlines()) == 1


def test_a_long_count_shows_progress_and_does_not_hold_up_the_game(home):
    fill_history(home, 2_500)
    driver = Driver.playing()
    assert "Counting past games… 0%" in driver.view
    assert "Drawn" not in driver.view
    driver.press(X_WINS).wait_until(lambda: "Counting past" not in driver.view)
    assert "X 2501 · Drawn 0 · O 0" in driver.view


def test_a_game_that_ends_as_the_count_does_is_in_the_score(home, monkeypatch):
    has_ended, history = threading.Event(), DataFolder().history
    fill_history(home, 2_500)
    stale = history.totals().stats
    (home / "stats.json").unlink()

    def count_history(_trainer):
        has_ended.wait()
        history.totals()
        yield stale

    monkeypatch.setattr(Trainer, "count_history", count_history)
    driver = Driver.playing().press(X_WINS)
    has_ended.set()
    assert "X 2501" in driver.wait_until(lambda: "Counting past" not in driver.view).view


def test_a_save_from_earlier_in_the_game_does_not_excuse_leaving_it():
    Driver.playing(o="minimax").press("5 s a enter").press("h").send(Closed())
    assert "your loss" not in Driver.loading().press("q").words
    Driver.loading().press("8").send(Closed())
    assert "your loss" in Driver.loading().press("q").words


@pytest.mark.parametrize("leaving", ["q n", "q y", "r", "s b enter q n"])
@pytest.mark.parametrize("help_taken", ["h", "m", "2 u"])
def test_help_taken_after_a_save_stays_with_the_game(help_taken, leaving):
    bot = write_bot()
    Driver.playing(o=bot).press(f"1 s a enter {help_taken} {leaving}")
    driver = Driver()
    driver.services.accept_agent(bot)
    driver.session.load_game("a")
    assert "You win!" in driver.send().press("2 3").view
    assert (driver.stats["games"], driver.stats["records"]) == (1, [])
    assert [game["assisted"] for game in run_json("history")["games"]] == [True]
    assert "you won (with help)" in run("history").stdout


def test_help_taken_in_another_window_counts():
    Driver.playing().press("7 4 8 5 q y")
    one, other = Driver.loading(), Driver.loading()
    one.press("h")
    assert other.press("9").folder.find("last").assisted


def test_going_back_from_a_later_save_is_help():
    Driver.playing().press("7 s a enter 4 s b enter q n")
    assert [Driver.loading(name).game.assisted for name in "ab"] == [True, False]


def test_a_game_whose_save_has_gone_reaches_the_history_when_it_is_left():
    driver = Driver.playing().press("5 s a enter")
    driver.folder.delete("a")
    assert driver.press("r").folder.find("last").state.positions == play("B2").positions


def test_watching_agents_finish_your_game_is_not_its_ending():
    Driver.playing(o="random").press("5 s a enter").send(Closed())
    watching = Driver.loading("a", {Player.X: "random"}).press("right " * 7)
    assert (watching.screen.state.is_over, len(watching.kept)) == (True, 1)
    assert Driver.loading().screen.match.endings == []


def test_a_name_that_is_both_a_save_and_a_file_says_which_was_read(tmp_path):
    (tmp_path / "a").write_text("C3")
    Driver.playing().press("5 s a enter")
    for driver in (Driver.loading("a"), Driver.playing().press("l a enter")):
        assert (driver.moves, "Read the save 'a'" in driver.screen.notice) == ("B2", True)
