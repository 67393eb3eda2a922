import threading

from tests.support.games import play
from tests.support.screens import Driver
from tictactoe import Player, Rules
from tictactoe.coach.exercises import own_mistakes
from tictactoe.search import SearchCancelledError, check_cancelled
from tictactoe.session.effects import Quit
from tictactoe.session.events import Line, Saved
from tictactoe.session.jobs import Hint, Solve
from tictactoe.session.runtime.worker import Worker
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.screens.setup import SetupScreen
from tictactoe.storage import SavedGame

FORK = SavedGame(play("A1 B1 B2 C3 A2 C2 A3"), "heuristic", "random")


def test_watch_keeps_its_pace_pauses_and_steps():
    driver = Driver.playing("random", "random")

    def moves():
        return len(driver.screen.state.history)

    assert (driver.wait(0.7) and moves(), driver.wait(0.2) and moves()) == (0, 1)
    driver.press("space").wait(60)
    assert moves() == 1
    driver.press("right").wait(60)
    assert moves() == 2
    driver.press("+ space").wait(0.4)
    assert moves() == 3


def test_replay_steps_both_ways_and_stops_at_the_ends():
    driver = Driver(ReplayScreen(game=FORK).stay())
    assert driver.press("right right right left").moves == "A1 B1"
    assert "only B2 held the draw" in driver.words
    assert "Win 5" in driver.press("m").view
    assert "end of the game" in driver.press("end right").screen.notice
    assert "Move 2 decided the game" in driver.press("left right").words
    assert "start of the game" in driver.press("home left").screen.notice


def test_replay_auto_play():
    driver = Driver(ReplayScreen(game=FORK).stay()).press("space -")
    assert driver.wait(1).screen.ply == 0
    for _ in range(9):
        driver.wait(1.7)
    assert (driver.screen.ply, driver.screen.wake_in()) == (7, None)


def test_playing_on_from_a_replay_is_a_new_assisted_game():
    game = Driver(ReplayScreen(game=FORK).stay()).press("right p").game
    assert (game.state, game.x, game.o, game.assisted) == (play("A1"), "heuristic", "human", True)
    assert game.id != FORK.id


def test_practice_takes_any_move_that_keeps_the_result():
    mistakes = tuple(own_mistakes([(play("B2 B1"), [Player.O])]))
    for corner in "1379":
        driver = Driver(PracticeScreen(exercises=mistakes).stay())
        assert "Not that. After B3" in driver.press("2").screen.notice
        assert driver.moves == "B2"
        assert driver.press(corner).screen.notice.startswith("Right!")
    assert "Puzzle 1" in driver.press("enter").view
    assert "Solved 1, 0 at the first try" in driver.view


def test_a_practice_hint_solves_the_puzzle():
    driver = Driver(PracticeScreen().stay()).press("h")
    answer = driver.screen.notice.split()[1]
    assert driver.press(" ".join(answer)).screen.solved_it


def answers(*entries, **defaults):
    driver = Driver(SetupScreen(**defaults).begin())
    for entry in entries:
        driver.send(Line(entry))
    return driver


def test_enter_takes_every_default():
    game = answers(*[""] * 5).game
    assert (game.x, game.o, game.state.rules) == ("human", "minimax:hard", Rules())


def test_answers_by_number_by_name_and_typed_out():
    game = answers("1", "cas", "o", "2", "6x6 k=4 misere").game
    assert (game.x, game.o) == ("casual", "human")
    assert game.state.rules == Rules(6, 4, True, first=Player.O)
    assert answers("human", "", "4x4 k=3").game.humans == (Player.X, Player.O)


def test_a_bad_answer_is_asked_again():
    assert "not a choice" in answers("robot").screen.notice
    driver = answers("", "minmax")
    assert "Did you mean 'minimax'" in driver.screen.notice
    assert driver.screen.dialog.title == "Which level?"
    assert "from 3 to 9" in answers("human", "", "12x12").screen.notice


def test_the_questions_by_key():
    driver = answers().press("enter up enter 2 enter enter enter")
    assert (driver.game.x, driver.game.o) == ("casual", "human")
    assert answers().press("q").quit == Quit()


def test_the_questions_offer_to_resume():
    folder = Driver.playing().press("5").folder
    assert answers("", unfinished=folder.newest_unfinished()).moves == "B2"


def test_an_unwanted_job_is_cancelled_and_its_answer_dropped():
    cancelled, answered = threading.Event(), threading.Event()

    def run(job):
        try:
            while isinstance(job, Solve):
                check_cancelled()
        except SearchCancelledError:
            cancelled.set()
        return Saved(type(job).__name__)

    worker = Worker(run, wake=lambda: None)
    worker.want(Solve(play("")))
    worker.want(None)
    assert cancelled.wait(30)
    assert worker.take() == []
    worker = Worker(run, answered.set)
    worker.want(Hint(play("")))
    assert answered.wait(30)
    assert (worker.take(), worker.take(), worker.is_busy) == ([Saved("Hint")], [], False)
    worker.want(Hint(play("")))
    assert worker.is_busy, "a job that is wanted again is run again"
