"""Playing the challenges, and the progress that the history gives."""

from dataclasses import replace

import pytest

from tests.session.test_home_and_setup import click, launch
from tests.support.games import cell
from tests.support.program import run, run_json
from tests.support.screens import Driver
from tictactoe import Outcome, Player, Rules, available_moves, make_move
from tictactoe.cli.parser import parse_arguments
from tictactoe.coach.challenges import CHALLENGES, ChallengeProgress, Goal
from tictactoe.engine import tactics
from tictactoe.search import solve
from tictactoe.session.events import Placed
from tictactoe.session.screens.challenges import ChallengeScreen, challenge_game
from tictactoe.storage import Ending, stats
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.records import GameRecord, Mode

X_WINS, O_WINS = "A1 A2 B1 B2 C1", "A1 A2 B1 B2 C3 C2"
FIRST = GameRecord("g", "2026", Mode.PLAY, Rules(), "human", "beginner", X_WINS, Outcome.X_WINS)


def done():
    totals = DataFolder().history.totals().stats
    return sorted(each.number for each in ChallengeProgress.of(totals.has_feat).done)


def attempt(number, **options):
    return Driver(**options).start(challenge_game(CHALLENGES[number - 1], True))


def best(state):
    return solve(state.board, best_only=True).choices[0]


def worst(state):
    """Keep out of the opponent's way, and complete a line only if that loses."""
    moves = available_moves(state.board)
    if state.rules.misere:
        return max(moves, key=lambda move: make_move(state, move).is_over)
    urgent = {*tactics.wins(state), *tactics.blocks(state)}
    return min(moves, key=lambda move: move in urgent)


def finish(driver, choose):
    while not driver.screen.state.is_over:
        driver.send(Placed(choose(driver.screen.state)))
    return driver


def play_until(driver, choose, is_enough):
    for _ in range(30):
        if is_enough(finish(driver, choose).screen.state.outcome):
            return driver
        driver.press("r")
    pytest.fail("That result never came.")


@pytest.mark.parametrize(
    "challenge", [each for each in CHALLENGES if each.rules.size <= 6], ids=lambda each: each.title
)
def test_each_challenge_on_a_solved_board_can_be_done_but_not_by_losing(challenge):
    driver = attempt(challenge.number)
    play_until(driver, worst, lambda outcome: outcome.winner is challenge.side.opponent)
    assert (done(), "to pass this challenge" in driver.view) == ([], True)
    play_until(
        driver.press("r"), best, lambda outcome: challenge.is_met_by(outcome, challenge.side)
    )
    assert (done(), "Challenge done!" in driver.view) == ([challenge.number], True)


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda each: each.title)
def test_which_results_do_a_challenge(challenge):
    game = challenge_game(challenge, True)
    side = challenge.side
    for outcome, is_enough in (
        (Outcome.win_for(side), True),
        (Outcome.DRAW, challenge.goal is Goal.HOLD),
        (Outcome.win_for(side.opponent), False),
    ):
        totals = stats.Stats()
        totals.add(replace(FIRST, rules=game.state.rules, x=game.x, o=game.o, outcome=outcome))
        assert ChallengeProgress.of(totals.has_feat).done == ({challenge} if is_enough else set())
        assert challenge.is_met_by(outcome, side) == is_enough


SWAPPED = {"x": "beginner", "o": "human", "outcome": Outcome.O_WINS}


@pytest.mark.parametrize(
    ("changes", "counts"),
    [
        ({}, True),
        ({"rules": Rules(early_draw=True)}, True),
        ({**SWAPPED, "rules": Rules(first=Player.O)}, True),
        ({**SWAPPED, "moves": O_WINS}, False),
        ({"rules": Rules(first=Player.O), "moves": O_WINS}, False),
        ({"assisted": True}, False),
        ({"repeat": True}, False),
        ({"o": "human"}, False),
        ({"o": "random"}, False),
        ({"mode": Mode.TOURNAMENT}, False),
        ({"moves": "A1", "ending": Ending.FORFEITED, "ended_by": Player.O}, False),
        ({"moves": "A1", "ending": Ending.ABANDONED, "outcome": Outcome.ABANDONED}, False),
    ],
)
def test_which_games_count(changes, counts):
    DataFolder().history.append([replace(FIRST, **changes)])
    assert done() == ([1] if counts else [])


def won(driver):
    return play_until(driver, best, lambda outcome: outcome is Outcome.X_WINS)


def test_home_leads_through_the_challenges():
    driver = launch()
    assert "1. Three in a row" in driver.view
    assert "Challenge 1: Beat beginner on 3x3." in driver.view
    assert CHALLENGES[0].idea in driver.press("a").words
    assert "Goal: win" in driver.view
    assert "Next: Beat casual" in won(driver).view
    assert driver.press("enter").screen.challenge.number == 2
    assert "Challenge 2: Beat casual on 3x3" in driver.press("q").view
    assert "✓ Beat beginner 3x3 go 1st" in driver.press("k").words
    assert click(driver, "The mirror").screen.state.rules.misere


def test_a_key_pressed_while_home_counts_is_not_lost():
    home = launch(patient=False).press("k").screen
    [job] = home.jobs()
    job.then(*job.work())
    assert "Challenges: 0 of" in home.view()


@pytest.mark.parametrize("keys", ["h y", "m y m", "5 u y"])
def test_help_is_flagged_at_once_and_at_the_end(keys):
    driver = attempt(3).press(keys)
    assert "will not count" in driver.view
    assert ("since you had help" in finish(driver, best).words, done()) == (True, [])
    assert "Had help" in driver.view
    assert "Goal: draw or win" in driver.press("enter").view


@pytest.mark.parametrize("key", ["h", "m", "u", "backspace"])
def test_one_stray_key_does_not_spoil_an_attempt(key):
    driver = attempt(3).press(f"5 {key}")
    assert "With help, this game will not count" in driver.view
    assert "Challenge done!" in finish(driver.press("n"), best).view


def test_no_two_challenges_read_alike():
    assert len({each.summary for each in CHALLENGES}) == len(CHALLENGES)
    assert "Next: Draw with impossible on 3x3, going second." in finish(attempt(3), best).view


def test_the_list_fits_80_columns_when_all_are_done(monkeypatch):
    monkeypatch.setattr(stats.Stats, "has_feat", lambda *_: True)
    view = launch().press("k").view
    assert (view.count("✓"), "…" in view) == (len(CHALLENGES), False)


@pytest.mark.parametrize("number", [1, 4])  # In challenge 4 the computer moves first.
def test_switching_in_mid_game_says_how_to_get_the_game_back(number):
    driver = attempt(3).press(f"5 k {number} enter")
    assert "challenge 3 is kept: press l" in driver.view
    assert number == 4 or CHALLENGES[0].idea in driver.words
    assert driver.press("l enter").screen.challenge.number == 3


def test_the_prompt_leads_with_next_only_when_the_challenge_is_done():
    assert finish(attempt(3), worst).screen.prompt.startswith("restart, next")
    assert finish(attempt(3), best).screen.prompt.startswith("next, restart")


def test_a_slow_column_h_is_not_taken_for_help():
    driver = attempt(10, patient=False).press("h").wait(2)
    assert ("h again for a hint" in driver.view, driver.game.assisted) == (True, False)
    assert driver.press("5").moves == "H5"
    assert attempt(10, patient=False).press("h").wait(2).press("h y").game.assisted


def test_labels_after_the_end_take_nothing_back():
    assert "Challenge done!" in finish(attempt(3), best).press("m").view


def test_a_second_ending_does_not_count():
    first = attempt(3).press("5")
    second = Driver.loading()
    finish(first, worst)
    assert ("already ended" in finish(second, best).words, done()) == (True, [])


def test_only_a_game_that_began_as_a_challenge_resumes_as_one():
    Driver.playing(o="casual").press("5")
    assert not isinstance(Driver.loading().screen, ChallengeScreen)
    attempt(2).press("5 r y 5")
    assert Driver.loading().screen.challenge.number == 2


def test_an_ordinary_game_says_once_that_it_did_a_challenge():
    driver = finish(Driver.playing(o="impossible"), best)
    assert "Challenge 3 is done" in driver.view
    assert "Challenge" not in finish(driver.press("r"), best).view


def test_skipping_a_challenge_loses_no_game_and_leaves_none_behind():
    driver = attempt(4).press("+")
    assert (driver.screen.challenge.number, driver.kept) == (5, [])
    assert driver.send(Placed(cell("B2"))).press("+").screen.challenge.number == 5
    assert driver.press("k 1 enter").screen.challenge.number == 1
    assert (len(driver.kept), driver.stats["games"]) == (1, 0)


def test_line_mode():
    DataFolder().history.append([FIRST])
    assert run_json("stats")["challenges"] == {"done": 1, "total": len(CHALLENGES)}
    assert CHALLENGES[1].idea in run("play --challenge").stdout
    entries = "b2\nb3\nb1\nc2\na2\nb3\nc3\nnext\nchallenges\n99\n4\n"
    output = run("play --challenge 5 --seed 1", entries).stdout
    for text in ("Challenge 5 is done", "Challenge 6 of", "2 of 13 done", "Give a number"):
        assert text in output
    assert output.count(CHALLENGES[3].idea) == 1


def test_line_mode_names_the_level_and_asks_before_it_helps():
    output = run("play --challenge 3 --seed 1", "b2\nh\nno\nhint\nyes\n").stdout
    assert ("impossible (O) played" in output, "minimax" in output) == (True, False)
    assert (output.count("will not count"), output.count("Hint:")) == (2, 1)


def test_when_all_are_done(monkeypatch, capsys):
    monkeypatch.setattr(stats.Stats, "has_feat", lambda *_: True)
    assert "─ Challenges: 13 of 13 done" in launch().press("a").view
    driver = finish(attempt(3), best)
    assert "all 13" in driver.view
    assert "─ Challenges" in driver.press("enter").view
    args = parse_arguments(["play", "--challenge"])
    assert (args.run(args), "done all 13" in capsys.readouterr().out) == (0, True)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("0", "at least 1"),
        ("14", "at most 13"),
        ("two", "whole number"),
        ("--size 4", "leave out --size"),
        ("1 --o casual", "leave out --o"),
        ("--no-misere", "leave out --no-misere"),
        ("--resume", "not both"),
    ],
)
def test_bad_flags(flags, message):
    assert message in run(f"play --challenge {flags}", status=2).stderr
