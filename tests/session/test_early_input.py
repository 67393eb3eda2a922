"""An Enter or a click never acts on a screen that the user has had no time to see."""

import pytest

from tests.support.games import play
from tests.support.screens import Driver
from tictactoe import Rules
from tictactoe.agents import AgentRegistry
from tictactoe.session.choices import Choices
from tictactoe.session.events import LineEntered
from tictactoe.session.loop import Loop
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.screens.replay import ReplayScreen
from tictactoe.session.view import InputMode
from tictactoe.terminal.events import Click, Key

ENTER = Key("enter")


class HastyDriver(Driver):
    loop_class = Loop


def about_to_lose(**options):
    return HastyDriver.playing("human", "impossible", play("B1 A1 B3 B2"), **options).wait(1)


def home():
    return HastyDriver().open(HomeScreen, Choices(AgentRegistry()))


def click_on(driver, text):
    lines = driver.view.split("\n")
    return next(Click(line.index(text), y) for y, line in enumerate(lines) if text in line)


def test_an_ending_ignores_enter_for_a_moment():
    game = about_to_lose().press("a 2 enter").wait(0.39).press("enter")
    assert "You lose" in game.view
    assert game.wait(0.02).press("enter").moves == ""


def test_an_enter_typed_in_the_computers_pause_does_not_skip_the_ending():
    game = about_to_lose(reply_delay=0.35).send(Key("a"), Key("2"), Key("up"), ENTER).wait(1)
    assert "You lose" in game.view


def test_a_double_enter_for_a_rematch_makes_no_move():
    game = about_to_lose(input_mode=InputMode.ARROW).press("a 2").wait(1).press("enter enter")
    assert game.moves == ""


def test_a_double_click_on_home_opens_a_game_and_makes_no_move():
    game = home().wait(1)
    game.send(click_on(game, "Play")).wait(0.2)
    game.send(cell := click_on(game, " 5 "))
    assert game.moves == ""
    assert game.wait(0.3).send(cell).moves.startswith("B2")


def test_a_double_click_that_closes_the_help_makes_no_move():
    game = HastyDriver.playing().wait(1)
    cell = click_on(game, " 5 ")
    game.press("?").wait(1).send(cell, cell)
    assert (game.screen.dialog, game.moves) == (None, "")


def test_a_solved_exercise_stays_on_show():
    about_to_lose().press("a 2")
    practice = HastyDriver().open(PracticeScreen, Rules()).wait(1).press("h")
    for key in practice.screen.task.hint.reason.recommended[0].name:
        practice.press(key)
    assert "Solved!" in practice.press("enter").view
    assert "Solved!" not in practice.wait(1).press("enter").view


def test_other_keys_and_enters_are_typed_ahead():
    game = home().send(Key("p"), Key("5"))
    assert game.moves.startswith("B2")
    assert "Saved as" in game.wait(1).send(Key("s"), ENTER).view
    game = HastyDriver.playing(input_mode=InputMode.ARROW).wait(1)
    assert game.send(ENTER, Key("up"), ENTER).moves == "B2 B1"


def test_line_mode_takes_enter_at_once():
    replay = HastyDriver(line_mode=True).open(ReplayScreen, about_to_lose().game)
    assert replay.send(LineEntered("")).screen.at.ply == 1


@pytest.mark.parametrize("keys", ["enter", "r", "n", "r r"])
def test_the_game_before_can_be_reviewed_until_a_move_is_made(keys):
    game = about_to_lose().press("a 2").wait(1).press(keys)
    assert len(game.press("v").screen.at.game.state.history) == 6
    assert "when the game is over" in game.press("q 5 v").view


def test_the_game_before_can_be_reviewed_after_the_computers_opening_and_at_the_next_level():
    game = HastyDriver.playing("beginner", "human", play("A1 B1 A2 B2"))
    assert game.press("+").moves and "Review" in game.press("v").view
