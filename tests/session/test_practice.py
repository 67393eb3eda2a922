import json
import re
from datetime import date, timedelta

import pytest

from tests.session.test_home_and_setup import launch
from tests.support.budget import limit_search
from tests.support.games import names, play
from tests.support.program import run, run_json
from tests.support.screens import Driver
from tictactoe import Player, Rules
from tictactoe.coach.analysis import hint
from tictactoe.engine.rules import DEFAULT_RULES
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.files import locked
from tictactoe.storage.records import GameRecord
from tictactoe.storage.saved_game import HUMAN

DAY_ONE = date(2026, 1, 1)
EDGE_REPLY = "B2 B1 A1 C3 A3 C1 A2"


def lose(moves=EDGE_REPLY, *rules, you="o", **named):
    game = SavedGame(play(moves, *rules, **named), **{"x": "casual", "o": "casual", you: "human"})
    DataFolder().history.append([GameRecord.of(game, "2026")])


def practice(day=0, rules=DEFAULT_RULES, **screen):
    return Driver(today=DAY_ONE + timedelta(day)).open(PracticeScreen, rules, **screen)


def solve(driver):
    """Without a slip or a hint."""
    while not driver.screen.task.is_solved:
        task = driver.screen.task
        answer = hint(task.state, among=task.exercise.defences)
        driver.press(" ".join(answer.reason.move.name))
    return driver


def test_a_wrong_answer_is_refuted_and_any_move_that_holds_is_right():
    for corner in "1379":
        lose()
        driver = practice()
        assert driver.press("2").screen.notice.startswith("Not that. B3 allows")
        assert ("O ✗" in driver.view, "x 1" in driver.view, "✓" in driver.view) == (
            True,
            True,
            False,
        )
        assert "Not that" in driver.press("up").view
        assert driver.press(corner).screen.notice.startswith("Right!")
    assert "Solved 1, 0 at the first try" in driver.view


def test_practice_from_a_review_starts_with_the_mistake_on_show():
    lose()
    lose()
    lose(corner_game := "A1 B1 B2 C3 A2 C2 A3")
    assert practice().moves == "B2"
    review = Driver().open(ReplayScreen, SavedGame(play(corner_game), "casual", HUMAN), True)
    assert review.press("r").moves == "A1"


def test_most_repeated_first_with_mirror_images_as_one():
    lose("A1 B1 B2 C3 A2 C2 A3")
    lose("A3 A2 B2 C1 B3 B1 C3", you="x", first=Player.O)
    lose()
    driver = practice()
    assert (driver.moves, "wrong here twice" in driver.view) == ("A3", True)
    assert (driver.press("n").moves, "wrong here once" in driver.view) == ("B2", True)
    assert "Puzzle 1" in driver.press("n").view


def test_a_solved_position_returns_at_growing_intervals_and_then_retires():
    lose()
    days = []
    for day in (0, 1, 2, 3, 7, 8, 9, 25, 26, 27, 44, 400):
        if "to put right" in (driver := practice(day)).view:
            days.append(day)
            solve(driver)
    assert days == [0, 2, 8, 26]
    lose()
    assert "to put right" in practice(400).view, "the same blunder again brings it back"


@pytest.mark.parametrize("slip", ["2", "h"])
def test_a_missed_position_returns_soon_and_starts_again(slip):
    lose()
    solve(practice())
    driver = solve(practice(2).press(slip))
    origins = ["went wrong" in solve(driver.press("enter")).view for _ in range(4)]
    assert origins == [False, False, False, True]
    assert ["to put right" in practice(day).view for day in (3, 4)] == [False, True]


def test_leaving_does_not_hide_a_slip():
    lose()
    solve(practice())
    practice(2).press("2 q")
    assert [card.streak for card in DataFolder().practice.read().cards.values()] == [0]


def test_a_mistake_on_a_large_board_counts(monkeypatch):
    limit_search(monkeypatch, 5_000)
    lose("D4 C3 D5 D3 C5 E3 E5 F3 B3 G3", 7, you="x")
    driver = practice()
    assert "X to play and not lose" in driver.view
    assert "ignores O's open three" in driver.press("a 3").screen.notice
    assert "Right! F3 blocks O's open three. No loss was found" in driver.press("f 3").screen.notice


def test_a_lost_position_says_so_and_accepts_only_moves_that_stop_the_pattern():
    lose("D4 E5 D3 D6 C4 F4 E3 G3 C7 C5 D5 A3 B4 A4 B3 A6 E6 F7 A2", 7)
    driver = practice()
    assert "X wins with best play" in driver.view and "O to stop the open three" in driver.view
    assert names(driver.screen.task.exercise.defences) == "A2 E6 F7"
    assert "C3 does not stop the open three" in driver.press("c 3").screen.notice
    assert solve(driver).screen.notice.startswith("Right!")


def test_a_mistake_that_could_have_saved_the_game_comes_before_one_in_a_lost_position():
    lose("A1 B1 B2 C1 C3")
    driver = practice()
    assert (driver.moves, "hold the draw" in driver.view) == ("A1", True)
    assert "X wins with best play" in driver.press("n").view
    assert "Last longer than after C1" in driver.view
    assert driver.press("c 3").screen.notice.startswith("Right!")


def test_a_puzzle_is_played_out_and_the_level_follows_your_results():
    driver, goals = practice(rules=Rules(5)), []
    for slip in ("", "", "", "", "h", ""):
        goals.append(driver.screen.task.exercise.goal.plies)
        assert solve(driver.press(slip)).screen.state.is_over
        driver.press("enter n")  # Every second puzzle is a defence.
    assert goals == [3, 3, 5, 5, 7, 5]
    assert "level 2" in practice(rules=Rules(5)).view
    assert "level 1" in practice().view
    assert run_json("stats")["practice"] == {"solved": 6, "due": 0}


def test_two_terminals_both_count():
    one, other = practice(), practice()
    solve(one), solve(other)
    assert DataFolder().practice.read().on(Rules()).solved == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"version": 2}', "newer"),
        ('{"version": 1, "boards": [], "positions": [{}]}', "position is missing"),
        (
            '{"version":1,"boards":[],"positions":[{"position":"","game":"","streak":1,"due":"x"}]}',
            "due must be a date",
        ),
    ],
)
def test_a_damaged_file_gets_one_line_and_is_left_alone(text, cause, home):
    lose()
    (home / "practice.json").write_text(text)
    driver = practice()
    assert cause in driver.screen.notice and cause in driver.warnings
    assert "Puzzle 1" in solve(driver).press("enter").view
    assert (home / "practice.json").read_text() == text


def test_the_file_loads_as_an_editor_saves_it(home):
    lose()
    solve(practice())
    path = home / "practice.json"
    assert json.loads(path.read_text())["version"] == 1
    path.write_bytes(
        path.read_text().upper().replace("FALSE", "false").replace("\n", "\r\n").encode("utf-16")
    )
    assert "Puzzle 1" in practice(1).view


def test_a_stopped_program_with_the_lock_costs_no_progress(home, impatient_locks):
    with locked(home / "practice.json"):
        assert not solve(practice()).warnings
    assert DataFolder().practice.read().on(Rules()).solved == 1


def test_line_mode_and_a_board_named_by_the_flags():
    lose()
    output = run("practice", "b3\na1\n\nhint\n").stdout
    steps = ("wrong here once", "Not that.", "Right!", "Puzzle 1", "win in 3", "Hint:")
    assert all(words in output for words in steps)
    assert "to put right" not in run("practice --size 4").stdout
    assert "to put right" in run("practice").stdout, "it was missed, so it is still due"


def test_a_solve_under_a_clock_that_was_ahead_does_not_hide_the_position():
    lose()
    solve(practice(365))
    assert "to put right" in practice(0).view


@pytest.mark.parametrize("keys", ["right right down down", "h"])
def test_keys_pressed_while_an_exercise_loads_do_not_reach_it(keys):
    lose()
    loading = Driver(patient=False).open(PracticeScreen, Rules(9)).press(keys)
    [job] = loading.screen.jobs()
    job.then([*job.work()][-1])
    assert loading.wait(2).press("enter").view == practice().press("enter").view


def test_a_two_player_game_adds_no_practice_and_is_not_your_own_record():
    Driver.playing(start=play("", 4)).press("a 1 a 2 b 1 b 2 c 1 c 2 d 1")
    assert run_json("stats")["practice"]["due"] == 0
    assert "Blunders a game" not in run("stats").stdout
    assert "Puzzle 1" in practice().view
    lose("A1 A2 B1 B2 C3 C2", you="x")
    assert "missed a win" in run("stats").stdout


def test_the_review_of_a_two_player_game_sets_the_mistake_on_show_and_no_other():
    driver = Driver.playing().press("7 8 5 9 3 v r")  # O goes wrong at B1, and again at C1.
    assert (driver.moves, "1 mistake to put right" in driver.view) == ("A1", True)
    solve(driver)
    assert ["1 mistake to put right" in practice(day).view for day in (1, 2)] == [False, True]


def test_the_tip_wraps_in_its_own_column_on_the_full_screen():
    lose("A1 B2 C3 C1 A3 A2 B3")
    lines = launch(width=64).press("s").view.splitlines()
    row = next(number for number, line in enumerate(lines) if "Tip" in line)
    column = lines[row - 1].index("allowed")
    assert all(line[column - 1] == " " != line[column] for line in lines[row : row + 2])
    assert not lines[row + 1][:column].strip(" │")


def test_attacks_and_defences_take_turns_and_none_comes_again_within_ten():
    set_so_far = []
    for _ in range(8):  # Every run has the same seed.
        driver = practice()
        set_so_far += [driver.press(key).screen.task.exercise for key in ("", "n", "n")]
    assert [puzzle.is_played_out for puzzle in set_so_far] == [True, False] * 12
    boards = [puzzle.state.board.canonical_text for puzzle in set_so_far]
    assert all(board not in boards[:number][-10:] for number, board in enumerate(boards))


def test_a_defence_takes_one_move():
    driver = practice().press("n")
    assert "hold the draw" in driver.view and "Many moves lose here" in driver.view
    assert not solve(driver).screen.state.is_over
    assert driver.screen.notice.startswith("Right!")


def test_puzzles_are_on_the_boards_that_you_play_unless_a_flag_names_another():
    def boards(flags=""):
        output = run(f"practice --puzzles --seed 1 {flags}", "next\n" * 7).stdout
        return set(re.findall(r"^(\dx\d)\b.*Puzzle", output, re.MULTILINE))

    assert boards() == {"3x3"}
    lose("A1 B1 A2 B2 A3 B3 A4", 5)
    assert (boards(), boards("--size 3")) == ({"5x5"}, {"3x3"})
    lose()
    assert boards() == {"3x3", "5x5"}


def test_a_board_with_no_puzzles_gives_way(monkeypatch):
    monkeypatch.setattr("tictactoe.coach.puzzles._POSITIONS_TIMES_SIZE", 30)
    lose("A1 B1 A2 B2 A3 B3 A4 B4 A5 B5 A6 B6 A7", 7, 7)
    assert practice(puzzles_only=True).screen.state.rules == Rules()


def test_a_solved_mistake_is_named_with_the_tip_that_stats_gives():
    lose("A1 B2 C3 C1 A3 A2 B3")
    tip = "look for cells that would give your opponent two threats"
    assert f"C1 (allowed a fork). Next time, {tip}." in solve(practice()).screen.notice
    assert tip in run("stats").stdout


def test_the_board_for_puzzles_is_chosen_on_the_screen():
    driver = Driver().open(PracticeScreen, Rules()).press("s 4 x 4 space k = 4 enter")
    assert driver.screen.task.exercise.is_puzzle
    assert driver.screen.state.rules == Rules(4, 4)
    assert "not a board" in driver.press("s z enter").screen.notice
