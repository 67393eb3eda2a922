from itertools import pairwise

import pytest

from tests.support.games import SMALL_RULES, play
from tests.support.program import run
from tests.support.screens import Driver
from tictactoe import Player, Rules, new_game, undo
from tictactoe.agents import AgentRegistry
from tictactoe.cli.interactive import first_screen, new_session
from tictactoe.cli.parser import parse_arguments
from tictactoe.cli.settings import Settings
from tictactoe.search import solve
from tictactoe.session.choices import Choices, board_options
from tictactoe.session.events import Placed
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.screens.setup import SetupScreen
from tictactoe.terminal.events import Click, Interrupt

X_WINS = "7 4 8 5 9"


def launch(command="", **options):
    """As in a terminal."""
    settings = Settings(parse_arguments(command.split()))
    real = new_session(settings)
    driver = Driver(agents=real.services.registry, names=real.settings.names, **options)
    return driver.open(first_screen, settings)


def click(driver, text):
    y, line = next((y, line) for y, line in enumerate(driver.view.split("\n")) if text in line)
    return driver.send(Click(line.index(text) + 1, y))


def set_up(driver):
    return driver.game.x, driver.game.o, driver.game.state.rules.variant


@pytest.mark.parametrize(
    ("command", "screen"),
    [("", HomeScreen), ("--seed 1", HomeScreen), ("play", SetupScreen), ("--size 4", SetupScreen)],
)
def test_which_screen_comes_first(command, screen):
    assert isinstance(launch(command).screen, screen)


def test_an_opponent_has_its_usual_name_however_it_was_asked_for():
    assert "impossible (O)" in launch("play --o minimax").press("enter").view


@pytest.mark.parametrize("command", ["", "play"])
def test_two_keys_make_a_first_move_against_casual(command):
    driver = launch(command).press("enter 5")
    assert (set_up(driver), driver.moves[:2]) == (("human", "casual", Rules()), "B2")


@pytest.mark.parametrize(
    ("key", "title", "shown"),
    [
        ("p", "Play", "Your turn"),
        ("n", "New game", "In a row"),
        ("r", "Practice", "Puzzle 1"),
        ("g", "Past games", "two players"),
        ("w", "Watch", "casual (X)"),
        ("s", "Stats", "Your progress"),
    ],
)
def test_everything_is_a_key_or_a_click_away_and_leads_back(key, title, shown):
    Driver.playing().press(X_WINS)
    for driver in (launch().press(key), click(launch(), title)):
        assert shown in driver.view
        assert ("Past games  go over" in driver.press("q").view, driver.status) == (True, None)


def test_a_game_that_is_left_can_be_continued():
    driver = launch().press("enter 5 q y")
    assert "Continue    you v casual · 2 moves" in driver.view
    assert driver.press("enter").moves[:2] == "B2"
    assert "Continue" not in driver.press("q n").view
    assert "Abandoned" not in driver.view


def test_home_says_so_if_a_game_could_not_be_kept(home):
    home.write_text("a file where the folder should be")
    assert "not being kept" in launch().press("enter 5 q n").screen.notice


def test_ctrl_c_leaves_the_program_and_the_game_stays_in_the_scrollback():
    assert launch().press("enter 5").send(Interrupt()).press("y").status == 0
    driver = launch().press("enter 5 q y q")
    assert (driver.status, "--resume" in driver.session.exit_text) == (0, True)


def test_a_past_game_opens_in_the_review_and_leads_back_to_the_list():
    Driver.playing().press("7 8 5 3 4 6 1")
    driver = click(launch().press("g"), "two players")
    assert "O about to play B1" in driver.view
    assert "─ Past games" in driver.press("q").view
    assert driver.press("enter p").moves == "A1"
    assert "go over them" in driver.press("q y").view


def test_the_form_remembers_but_flags_and_config_win(home):
    keys = "right right down left down right down right right right down right enter"
    chosen = ("minimax:hard", "human", Rules(5, 3, True))
    assert set_up(launch("play", patient=False).press(keys)) == chosen
    assert set_up(launch(patient=False).press("p")) == chosen
    (home / "config.toml").write_text('x = "heuristic"\no = "human"\nmisere = false')
    assert set_up(launch("play --size 4").press("enter")) == ("heuristic", "human", Rules(4))
    driver = launch("play --difficulty easy --first o").press("enter")
    assert (driver.game.x, driver.screen.state.rules.first) == ("minimax:easy", Player.O)


def test_the_other_agents_are_behind_more_and_you_face_the_name_that_you_picked():
    driver = launch("play")
    assert "random" not in driver.view
    assert "mcts (O)" in driver.press("down down down right right down left enter").view
    assert driver.game.o == "mcts:simulations=2000"
    assert "impossible (O)" in launch("play").press("down down down left enter").view


def test_the_form_by_mouse():
    driver = launch("play")
    for text in ("human", "5x5", "loses", "Start "):
        click(driver, text)
    assert set_up(driver) == ("human", "human", Rules(5, 4, True))


def test_taking_turns_to_start():
    driver = launch("play").press("up up left enter 5")
    assert [
        driver.press("r y").screen.state.rules.first,
        driver.press("r").screen.state.rules.first,
    ] == ["O", "X"]


def test_the_form_offers_the_unfinished_game_and_esc_goes_back():
    Driver.playing(start=play("")).press("5")
    assert launch("play").press("c").moves == "B2"
    assert launch("play").press("escape").status == 0
    assert isinstance(launch().press("n escape").screen, HomeScreen)


@pytest.mark.parametrize(
    "text", ["{", '{"version": 1, "choices": {"level": "more", "agent": "trap.py:Bot", "k": "9"}}']
)
def test_what_is_remembered_cannot_break_the_form_or_run_code(text, home):
    home.mkdir()
    (home / "setup.json").write_text(text)
    driver = launch("play")
    assert ("setup.json" in driver.screen.notice) == (text == "{")
    assert driver.press("enter").game.o in ("casual", "random")
    assert ((home / "setup.json").read_text() == text) == (text == "{")


@pytest.mark.parametrize(
    ("size", "levels"),
    [(3, ["casual", "minimax:hard"]), (9, ["casual", "club", "expert", "minimax:hard"])],
)
def test_the_form_and_plus_climb_the_ladder_of_the_board(size, levels):
    for steps, level in enumerate(levels):
        driver = launch(f"play --size {size}").press("down " * 3 + "right " * steps + "enter")
        assert driver.game.o == level
        driver.folder.choices.path.unlink()
    won = play("A1 A2 B1 B2 C1" + " C2 D1 D2 E1" * (size == 9), size)
    for lower, higher in pairwise(["beginner", *levels]):
        driver = Driver.playing(o=lower, start=undo(won)).send(Placed(won.positions[-1]))
        assert driver.press("+").game.o == higher


@pytest.mark.parametrize(("level", "nearest"), [("club", "casual"), ("expert", "minimax:hard")])
def test_a_level_that_the_board_lacks_falls_to_the_nearest_unless_it_is_named(level, nearest, home):
    Driver().services.remember({"level": level, "board": "9x9"})
    assert launch().press("p").game.o == level
    assert launch("--size 3").press("enter").game.o == nearest
    (home / "config.toml").write_text(f'o = "{level}"')
    assert launch("--size 3").press("enter").game.o == level
    assert f"{level} (O)" in run("play", "\n" * 5).stdout


@pytest.mark.parametrize("rules", SMALL_RULES, ids=str)
def test_what_the_form_says_of_a_solved_board_is_true(rules):
    choices = Choices(AgentRegistry())
    choices.fixed = board_options(rules)
    words = Driver().open(SetupScreen, choices).words
    result = solve(new_game(rules).board, best_only=True).value.result
    claims = {"win": "starter can win", "draw": "best play draws", "loss": "starter loses"}
    assert [each for each, claim in claims.items() if claim in words] == [result]


def test_the_form_does_not_promise_perfect_play_on_9x9():
    driver = launch("play --size 9").press("down down down right right right")
    assert ("impossible:" in driver.words, "perfect play" in driver.words) == (True, False)


def test_the_board_is_asked_for_before_the_level():
    form = launch("play").view
    assert form.index("Board") < form.index("Level")
    asked = run("play", "computer\n3x3\n").stdout
    assert asked.index("Which board?") < asked.index("Which level?")
    assert "club" not in asked and "club" in run("play", "computer\n9x9 k=5\n").stdout


def test_home_opens_an_empty_analysis_board_of_any_size():
    driver = launch().press("b")
    assert ("Analysis board · 3x3" in driver.view, driver.moves) == (True, "")
    driver.press("s 4 x 4 space k = 4 enter b 2 c 3")
    assert (driver.screen.state.rules, driver.moves) == (Rules(4, 4), "B2 C3")
    assert isinstance(driver.press("q").screen, HomeScreen)
