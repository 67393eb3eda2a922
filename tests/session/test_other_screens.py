import threading

from tests.support.games import play
from tests.support.screens import Driver
from tictactoe import Player, Rules
from tictactoe.cli.interactive import first_screen
from tictactoe.cli.parser import parse_arguments
from tictactoe.cli.settings import Settings
from tictactoe.search import SearchCancelledError, check_cancelled
from tictactoe.session.events import LineEntered, Returned
from tictactoe.session.jobs import Job, JobRunner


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


def test_enter_on_a_finished_game_starts_another():
    driver = Driver.playing("random", "random", start=play("A1 B1 C1 B2 A2 C2 B3 A3")).wait(1)
    assert "Enter another game" in driver.view
    assert driver.press("enter").moves == ""


def answers(*entries):
    driver = Driver(line_mode=True).open(
        first_screen, Settings(parse_arguments(["--no-early-draw"]))
    )
    for entry in entries:
        driver.send(LineEntered(entry))
    return driver


def test_enter_takes_every_default():
    game = answers(*[""] * 5).game
    assert (game.x, game.o, game.state.rules) == ("human", "minimax:hard", Rules())


def test_answers_by_number_by_name_and_typed_out():
    game = answers("1", "6x6 k=4 misere", "cas", "o", "you").game
    assert (game.x, game.o) == ("casual", "human")
    assert game.state.rules == Rules(6, 4, True, first=Player.O)
    assert answers("human", "4x4 k=3", "").game.humans == (Player.X, Player.O)


def test_a_bad_answer_is_asked_again():
    assert "not a choice" in answers("robot").screen.notice
    driver = answers("", "", "minmax")
    assert "Did you mean 'minimax'" in driver.screen.notice
    assert driver.screen.dialog.title == "Which level?"
    notice = answers("", "", "my bot.py:Bot").screen.notice
    assert notice.endswith(("--o 'my bot.py:Bot'", '--o "my bot.py:Bot"'))  # Unix, Windows.
    assert "from 3 to 9" in answers("human", "12x12").screen.notice


def test_the_questions_offer_to_resume():
    Driver.playing().press("5")
    assert answers("").moves == "B2"


def test_an_unwanted_job_is_cancelled_and_its_answer_dropped():
    cancelled = threading.Event()

    def endless():
        try:
            while True:
                check_cancelled()
        except SearchCancelledError:
            cancelled.set()
        yield "late"

    runner = JobRunner(wake=lambda: None)
    runner.want([Job(("endless",), endless, print)])
    runner.want([])
    assert cancelled.wait(30)
    assert runner.take() == []
    woken = threading.Semaphore(0)
    runner, hint = JobRunner(woken.release), Job(("hint",), lambda: ["B2"], print)
    runner.want([hint])
    assert [woken.acquire(timeout=30) for _ in ("answer", "end")] == [True, True]
    assert (runner.take(), runner.take(), runner.is_busy) == ([Returned(print, "B2")], [], False)
    runner.want([hint])
    assert runner.is_busy, "a job that is wanted again is run again"
