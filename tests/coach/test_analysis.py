"""Whole games, on boards that are not solved."""

import json
import re
from itertools import pairwise
from random import Random

import pytest

from tests.coach.claims import check_claims
from tests.support.budget import limit_search
from tests.support.games import names, play
from tests.support.program import run_json
from tictactoe import Player, Rules, make_move, new_game
from tictactoe.agents import AgentRegistry
from tictactoe.coach import analyze
from tictactoe.coach.analysis import Verdict, analyze_in_steps, hint
from tictactoe.coach.exercises import find_blunders
from tictactoe.coach.reasons import find_reason
from tictactoe.coach.wording import explain
from tictactoe.search import Label, Result, solve
from tictactoe.search.best_play import ProofFollower
from tictactoe.search.whole_game import GameSolver

OPEN_THREE = "D4 C3 D5 D3 C5 E3 E5 F3 B3 G3"


@pytest.fixture
def small_budget(monkeypatch):
    limit_search(monkeypatch, 8_000)


def check_rows_agree(analysis):
    for move, reply in pairwise(analysis.moves):
        label, value = move.reason.label, reply.reason.value
        assert (label.worst, label.best) == (-value.best, -value.worst), move.number
        assert not label.plies or value.plies < label.plies


def test_ignoring_an_open_three_is_a_blunder_that_decides_the_game(small_budget):
    analysis = analyze(play(OPEN_THREE, 7))
    blunder = analysis.deciding_move
    assert (blunder.number, blunder.verdict, blunder.is_doubtful) == (7, Verdict.BLUNDER, True)
    assert re.fullmatch(
        "E5 ignores O's open three, C3-D3-E3: [BF]3 makes an open four, and X cannot block both "
        "(A3 and F3|B3 and G3). The only chance was (B3 or F3|F3 or B3): everything else loses.",
        blunder.explanation,
    )
    assert [move.remark for move in analysis.moves[5:9]] == [
        "open three",
        "ignored an open three",
        "open four",
        "already lost",
    ]
    rows = analysis.to_dict()["moves"]
    assert [row["number"] for row in rows if row.get("certain") is False] == [7]
    assert [row["number"] for row in rows if "certain" in row] == [7]


def test_the_python_call_gives_what_the_command_prints():
    analysis = analyze(play("A1 B1 B2 C3 A2"))
    assert analysis.to_dict() == run_json('analyze --moves "A1 B1 B2 C3 A2"')
    assert json.loads(json.dumps(analysis.to_dict())) == analysis.to_dict()
    assert repr(analysis).startswith("<Analysis of 5 moves; move 2 decided: B1 allows a fork")


@pytest.mark.parametrize("game", [new_game().board, "A1 B2"])
def test_anything_but_a_game_is_told_what_to_pass(game):
    with pytest.raises(TypeError, match="parse_moves"):
        analyze(game)


def test_a_move_that_the_next_row_proves_to_win_misses_nothing():
    game = play("E5 E4 F5 D5 F3 F6 F4 D6 E6 D7 D4 E7 D8 B7 A7 C6 A8", 9)
    *_, analysis = analyze_in_steps(game, start=14)
    winning = analysis.judgement(16)
    assert (winning.reason.label.result, winning.is_mistake) == (Result.WIN, False)
    assert (analysis.judgement(15).remark, analysis.deciding_move) == ("already lost", None)


def test_a_proof_carries_back_through_positions_that_no_search_could_settle(monkeypatch):
    limit_search(monkeypatch, 1)
    losing = analyze(play("D4 A1 E4 I1 F5 A9 F6 I9 F4 C4 F3 F2 F7", 9)).moves[9]
    assert losing.reason.label.code == "L4"
    check_claims(losing)


def test_a_move_is_no_blunder_if_every_other_loses_too():
    game = play("E4 B5 E3 G2 D4 A5 E5 A6 E2 E7 E1", 7)
    *_, analysis = analyze_in_steps(game, start=5)
    assert (analysis.judgement(8).verdict, analysis.deciding_move.number) == (Verdict.INEXACT, 6)
    assert analysis.judgement(10).remark == "already lost"


def test_a_proof_carries_forward_too(small_budget):
    """Mirroring proves that O cannot lose, and so that X's next move cannot win."""
    analysis = analyze(play("A1 F6 B1", 6, 5, True))
    check_rows_agree(analysis)
    assert [move.reason.label.code for move in analysis.moves[1:]] == ["D+", "D-"]


@pytest.mark.parametrize("seed", range(6))
def test_a_decisive_game_has_a_deciding_move_and_no_row_contradicts_the_next(
    seed, small_budget, monkeypatch
):
    rng = Random(seed)
    agents = [AgentRegistry().create(name, rng) for name in ("beginner", "casual")]
    game = new_game(Rules(7 + seed % 3))
    while not game.is_over:
        game = make_move(game, agents[(len(game.history) + seed) % 2].choose_move(game))
    analysis = analyze(game)
    assert analysis.deciding_move.reason.player is game.outcome.winner.opponent
    check_rows_agree(analysis)
    for move in filter(lambda move: move.is_mistake, analysis.moves):
        check_claims(move)
    monkeypatch.setattr("tictactoe.coach.analysis.analyze", {game: analysis}.__getitem__)
    found = [blunder.ply + 1 for blunder in find_blunders(game, [Player.O])]
    assert {move.number for move in analysis.blunders(Player.O)} <= set(found)
    assert all(analysis.judgement(number).is_mistake for number in found)


def test_it_comes_in_steps_from_the_end():
    steps = list(analyze_in_steps(play("A1 B1 B2")))
    assert [([m.number for m in step.moves], step.is_complete) for step in steps] == [
        ([3], False),
        ([2, 3], False),
        ([1, 2, 3], False),
        ([1, 2, 3], True),
    ]
    assert analyze(play("")).to_dict()["moves"] == []


def test_an_unproven_position_gets_no_verdict(small_budget):
    analysis = analyze(play("E5 A1", 9))
    assert [move.verdict for move in analysis.moves] == [Verdict.UNKNOWN] * 2
    assert analysis.deciding_move is None


def test_a_win_that_is_passed_up_is_shown_but_is_no_proven_blunder(small_budget):
    analysis = analyze(play("D4 A1 E4 A9 F4 I1 A5 C4", 9))
    assert (analysis.moves[6].verdict, analysis.moves[6].is_mistake) == (Verdict.UNKNOWN, True)
    assert analysis.moves[6].explanation.endswith("No win was found after A5.")
    assert analysis.moves[5].verdict is Verdict.BLUNDER
    assert analysis.deciding_move is None, "the result has not stood since"


def test_the_last_blunder_decides_the_game():
    analysis = analyze(play("A1 B1 C1 B2"))
    assert names(move.reason.move for move in analysis.moves if move.is_mistake) == "B1 C1"
    assert analysis.deciding_move.number == 3


def test_the_better_move_is_not_one_that_solve_refutes():
    deciding = analyze(play("E5 D4 A1 E6 I9 F5 A9 G4 I1 D7 C1 H3", size=9)).deciding_move
    labels = solve(deciding.before.board).labels
    assert all(labels[move].result is not Result.LOSS for move in deciding.reason.better)


GAME_A = "E5 F4 D5 E6 C5 F5 B5 A5 D4 G6 B6 E3 B4 B7 G4 F6 D6 F7 C4 F3"


def test_the_advice_is_the_hints_or_else_it_says_that_it_is_hindsight(monkeypatch):
    limit_search(monkeypatch, 30_000)
    mistakes = [move for move in analyze(play(GAME_A, 9)).moves if move.is_mistake]
    assert len(mistakes) >= 2
    for move in mistakes:
        hinted = hint(move.before).reason.move
        is_hindsight = f"a hint here says {hinted}" in move.explanation
        assert (hinted in move.reason.better) != is_hindsight


def test_hindsight_is_named_when_the_hint_is_the_move_that_lost(monkeypatch):
    limit_search(monkeypatch, 100)
    game = play("E5 A1 E4 A9 F5 I1", 9)
    move = solve(game.board, best_only=True).ranking[0]
    solution = solve(game.board, best_only=True).knowing({move: Label(Result.LOSS, 20, True)})
    reason = find_reason(game.board, move, solution, (), ProofFollower(game.rules))
    assert explain(reason).endswith(f"That is hindsight: a hint here says {move}.")


def test_a_side_that_is_already_lost_allows_no_forced_win():
    moves = analyze(play(GAME_A, 9)).moves
    lost = [move for move in moves if move.reason.value.result is Result.LOSS and move.is_mistake]
    assert lost
    assert not any("a forced win" in move.explanation + move.remark for move in lost)


def test_each_move_has_an_estimate_for_x(small_budget):
    estimates = [move["estimate"] for move in analyze(play(OPEN_THREE, 7)).to_dict()["moves"]]
    assert all(0 < estimate < 1 for estimate in estimates[:2])
    assert estimates[6:] == [0] * (len(estimates) - 6)
    assert [move.estimate for move in analyze(play("A1 B1")).moves] == [0.5, 1]
    assert analyze(play("E5", 9, 6)).moves[0].estimate is None


def test_a_move_that_hindsight_prefers_has_an_estimate(monkeypatch):
    limit_search(monkeypatch, 1_000)
    board = play("E5 F4 D5 E6", 9).board
    hinted = solve(board, best_only=True).ranking[0]
    known = {hinted: Label(Result.LOSS, 20, at_most=True)}
    solution = GameSolver(board.rules).solve(board, hinted, known)
    assert solution.overruled == hinted and 0 < solution.estimate < 1
