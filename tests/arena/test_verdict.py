from itertools import product
from math import comb
from random import Random

import pytest

from tictactoe import Player, Rules, available_moves
from tictactoe.arena import run_tournament
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.referee import Conditions
from tictactoe.arena.tournament import play_tournament
from tictactoe.arena.verdict import Series, compare
from tictactoe.engine.player import SIDES
from tictactoe.reports.document import as_markdown
from tictactoe.reports.tournament import tournament_blocks

A, B = Entrant("a", "random"), Entrant("b", "random")


def first_cell(state):
    return available_moves(state.board)[0]


def simulated(rng, pairs, odds_by_opening):
    """Two equal agents: an outcome's odds depend on the opening, and not on who has which seat."""
    openings = rng.choices(odds_by_opening, k=pairs)
    as_x, as_o = (
        [rng.choices(margins, odds)[0] for odds in openings] for margins in [(1, 0, -1), (-1, 0, 1)]
    )
    return compare("a", "b", [Series(Player.X, as_x), Series(Player.O, as_o)])


@pytest.mark.parametrize("pairs", [3, 10, 50])
@pytest.mark.parametrize(
    "odds_by_opening",
    [[(58, 13, 29)], [(1, 0, 1)], [(5, 90, 5)], [(1, 38, 1)], [(9, 1, 0), (1, 8, 1), (0, 1, 9)]],
    ids=["random play", "no draws", "90% draws", "95% draws", "lopsided openings"],
)
def test_equal_agents_are_seldom_called_different(pairs, odds_by_opening):
    rng, runs = Random(1), 300
    called = sum(bool(simulated(rng, pairs, odds_by_opening).stronger) for _ in range(runs))
    assert called / runs <= 0.05


@pytest.mark.parametrize("level", [0, 33, 10_000])
@pytest.mark.parametrize("doubles", [0, 3, 7])
def test_seven_pairs_to_none_is_a_difference_however_many_are_level(level, doubles):
    as_x, as_o = [1] * 7 + [0] * level, [1] * doubles + [0] * (7 - doubles + level)
    comparison = compare("a", "b", [Series(Player.X, as_x), Series(Player.O, as_o)])
    assert comparison.stronger == "a"
    assert 0.5 < comparison.interval[0] < comparison.score <= comparison.interval[1]


def test_the_interval_holds_the_score_and_leaves_out_a_half_just_when_one_agent_is_stronger():
    for counts in product((0, 1, 6, 20), (0, 1, 8), (0, 2, 7), (0, 1, 8)):
        pairs = [(0, 0)] * 5
        for pair, count in zip([(1, 0), (-1, 0), (1, 1), (-1, -1)], counts, strict=True):
            pairs += [pair] * count
        found = compare("a", "b", list(map(Series, SIDES, zip(*pairs, strict=True))))
        low, high = found.interval
        assert 0 <= low <= found.score <= high <= 1
        won_one, lost_one, won_both, lost_both = counts
        # The verdict counts pairs and the score counts points, so small wins may be outweighed.
        if not {"a": won_one and lost_both, "b": lost_one and won_both}.get(found.stronger):
            assert (low > 0.5, high < 0.5) == (found.stronger == "a", found.stronger == "b")


@pytest.mark.parametrize("odds", [(50, 30, 20), (10, 88, 2), (90, 0, 10)])
def test_the_interval_holds_the_true_score_95_times_in_100(odds):
    rng, score, hits = Random(1), (odds[0] + odds[1] / 2) / 100, 0
    for _ in range(300):
        seats = [Series(side, rng.choices((1, 0, -1), odds, k=30)) for side in SIDES]
        low, high = compare("a", "b", seats).interval
        hits += low <= score <= high
    assert hits >= 0.95 * 300


def test_a_run_of_draws_does_not_hide_nine_wins():
    result = run_tournament(["minimax", "heuristic"], 40, 3).to_dict()
    assert "minimax is stronger than heuristic: 9 to 0, with 71 drawn" in result["verdict"]


def test_pairs_show_what_the_openings_hide():
    result = run_tournament(["minimax", "minimax:medium"], 100, 1, openings=4).to_dict()
    assert "78 to 57, with 65 drawn. By pairs of games it is 17 to 0" in result["verdict"]
    stronger, score, (low, high) = result["comparison"].values()
    assert (stronger, score) == ("minimax", 0.5525)
    assert 0.5 < low < score < high < 0.6


def test_one_game_repeated_is_told_as_a_fact_with_no_interval():
    result = run_tournament({"a": first_cell, "b": lambda state: "C3"}, 20, 1)
    assert result.comparison().verdict.startswith(
        "Against b, a wins as X and wins as O, every time"
    )
    assert result.to_dict()["comparison"] == {"stronger": "a", "score": 1, "interval": [1, 1]}
    report = as_markdown(tournament_blocks(result))
    assert ("--openings" in report, "interval" in report, "noise" in report) == (True, False, False)
    mirrored = run_tournament([first_cell, first_cell], 20, 1).comparison()
    assert (mirrored.stronger, "wins as X and loses as O" in mirrored.verdict) == (None, True)


def test_one_seat_makes_nobody_stronger():
    comparison = play_tournament([(A, B)], 200, Conditions(Rules(), 1)).comparison()
    assert (comparison.stronger, comparison.interval[0] > 0.5) == (None, True)
    assert "(--swap) can tell" in comparison.verdict


@pytest.mark.parametrize(
    ("agents", "words"),
    [
        (["random", "minimax"], "minimax is stronger than random"),
        (["minimax", "impossible"], "every game was drawn"),
        (["a=random", "b=random"], "within the noise"),
    ],
)
def test_verdicts(agents, words):
    assert words in run_tournament(agents, 30, 1).comparison().verdict


def test_the_leader_may_have_lost_head_to_head():
    comparison = compare("a", "b", [Series(side, [-1] * 10) for side in (Player.X, Player.O)])
    assert (comparison.stronger, comparison.score) == ("b", 0)
    assert "lost to b head to head" in comparison.verdict


@pytest.mark.parametrize(("won_both", "lost_one"), [(45, 55), (5, 0), (6, 0), (20, 9), (20, 8)])
def test_the_verdict_is_the_sign_test_of_the_pairs_that_it_prints(won_both, lost_one):
    as_x, as_o = [1] * won_both + [-1] * lost_one, [1] * won_both + [0] * lost_one
    comparison = compare("a", "b", [Series(Player.X, as_x), Series(Player.O, as_o)])
    pairs = won_both + lost_one
    chance = 2 * sum(comb(pairs, n) for n in range(min(won_both, lost_one) + 1)) / 2**pairs
    assert f"{won_both} to {lost_one}. A fair coin gives so large a lead {chance:.1%}" in (
        comparison.verdict
    )
    assert (comparison.stronger == "a") == (chance <= 0.05) == (comparison.interval[0] > 0.5)


def test_a_tie_is_not_called_a_lead():
    verdict = compare("a", "b", [Series(Player.X, [1, -1] * 5)]).verdict
    assert verdict.endswith("within the noise: 5 to 5, with 0 drawn.")
