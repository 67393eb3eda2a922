from itertools import permutations
from random import Random

import pytest

from tictactoe import Outcome, Rules, available_moves
from tictactoe.arena import run_tournament
from tictactoe.arena.comparison import compare
from tictactoe.arena.entrants import Entrant
from tictactoe.arena.referee import Batch, Conditions, PlayedGame
from tictactoe.arena.results import PairingResult
from tictactoe.arena.tournament import play_tournament
from tictactoe.reports.document import as_markdown
from tictactoe.reports.tournament import tournament_blocks

A, B = Entrant("a", "random"), Entrant("b", "random")
OUTCOMES = (Outcome.X_WINS, Outcome.DRAW, Outcome.O_WINS)


def first_cell(state):
    return available_moves(state.board)[0]


def simulated(rng, pairs, odds_by_opening):
    """Two equal agents: an outcome's odds depend on the opening, and not on who has which seat."""
    openings = rng.choices(odds_by_opening, k=pairs)
    pairings = [PairingResult(x, o) for x, o in permutations((A, B))]
    for pairing in pairings:
        outcomes = [rng.choices(OUTCOMES, odds)[0] for odds in openings]
        pairing.add(Batch([PlayedGame(str(n), each) for n, each in enumerate(outcomes)]))
    return compare(A, B, pairings)


@pytest.mark.parametrize("pairs", [3, 10, 50])
@pytest.mark.parametrize(
    "odds_by_opening",
    [[(58, 13, 29)], [(1, 0, 1)], [(5, 90, 5)], [(9, 1, 0), (1, 8, 1), (0, 1, 9)]],
    ids=["random play", "no draws", "drawish", "lopsided openings"],
)
def test_equal_agents_are_seldom_called_different(pairs, odds_by_opening):
    rng, runs = Random(1), 500
    called = sum(bool(simulated(rng, pairs, odds_by_opening).stronger) for _ in range(runs))
    assert called / runs <= 0.07  # 5%, and two standard errors.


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


def test_the_leader_may_have_lost_head_to_head_or_not_played():
    pairings = [PairingResult(A, B), PairingResult(B, A)]
    assert "have not met" in compare(A, B, pairings).verdict
    for pairing, outcome in zip(pairings, (Outcome.O_WINS, Outcome.X_WINS), strict=True):
        pairing.add(Batch([PlayedGame(str(number), outcome) for number in range(10)]))
    comparison = compare(A, B, pairings)
    assert (comparison.stronger, comparison.score) == ("b", 0)
    assert "lost to b head to head" in comparison.verdict
