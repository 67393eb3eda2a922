"""What the coach says of one move."""

import re
from random import Random

import pytest

from tests.coach.claims import check_claims
from tests.support.budget import limit_search
from tests.support.games import cell, play, reference_labels, sensible_position
from tictactoe import Rules, available_moves, make_move, new_game
from tictactoe.coach.analysis import Verdict, hint, judge
from tictactoe.coach.principles import Idea
from tictactoe.coach.wording import refute
from tictactoe.engine.patterns import Shape
from tictactoe.search.mistakes import Mistake


def distinct_positions(rules):
    """Every unfinished position, less its mirror images."""
    states, waiting = {}, [new_game(rules)]
    while waiting:
        state = waiting.pop()
        if not state.is_over and states.setdefault(state.board.canonical_text, state) is state:
            waiting += [make_move(state, move) for move in available_moves(state.board)]
    return states.values()


def test_every_kind_of_claim_is_true(monkeypatch):
    """Every move on 3x3, and samples of larger boards."""
    checked = set()
    for state in (state for misere in (0, 1) for state in distinct_positions(Rules(3, 3, misere))):
        labels = reference_labels(state.board)
        best_result = max((code[0] for code in labels.values()), key="LDW".index)
        for move, code in labels.items():
            judgement = judge(state, move)
            checked |= check_claims(judgement)
            assert (judgement.verdict is Verdict.BLUNDER) == (code[0] != best_result)
            assert not judgement.is_doubtful
        checked |= check_claims(hint(state))
    limit_search(monkeypatch, 2_000)
    rng = Random(1)
    for size, k, misere in [
        (4, 3, 0),
        (4, 4, 1),
        (4, 3, 1),
        (5, 4, 0),
        (5, 3, 1),
        (6, 4, 0),
        (8, 5, 0),
    ]:
        for _ in range(6):
            marks = rng.randint(size**2 // 4, size**2 // 2)
            state = sensible_position(Rules(size, k, misere), marks, rng)
            for move in rng.sample(available_moves(state.board), 3):
                checked |= check_claims(judge(state, move))
            checked |= check_claims(hint(state))
    checked |= check_claims(judge(play("D4 A1 E4 I1 F5 A9 F6", 9), cell("I9")))
    assert checked == {*Mistake, *Idea, *Shape}


def test_the_textbook_fork():
    assert judge(play("A1"), cell("B1")).explanation == (
        "B1 allows a fork: X's B2 threatens C3, O must block there, and A3 then threatens both "
        "C1 and A2. Only B2 held the draw. B2 lies on four open lines, B1 on two."
    )


def test_a_slower_win_and_a_faster_loss_are_no_blunders():
    assert judge(play("A1 B1 A2 C1"), cell("B2")).verdict is Verdict.INEXACT
    assert judge(play("B2 A2 A1"), cell("B1")).verdict is Verdict.INEXACT


def test_a_hint_says_what_is_proven(monkeypatch):
    limit_search(monkeypatch, 10_000)
    assert re.fullmatch(
        "O has an open three, C3-D3-E3: block at (B3 or F3|F3 or B3). Everything else loses.",
        hint(play("D4 C3 D5 D3 C5 E3", 7)).explanation,
    )
    assert "could not prove" in hint(play("E5", 9)).explanation
    assert hint(play("B1", 5, 4, True)).explanation.endswith("cannot lose to best play.")
    assert "X runs out of safe cells" in hint(play("B1", 5, 3, True)).explanation


def test_a_hint_gives_its_reason():
    assert hint(play("")).explanation == "B2 holds the draw. B2 lies on 4 open lines."
    assert hint(play("A1 B2 B1 C1", 4, 3)).explanation.startswith("A3 blocks O's threat and starts")


def test_a_win_that_was_there_for_the_taking_is_not_refuted_as_a_missed_block():
    assert "win at once" in refute(judge(play("B2 C2 A1 C3 C1 A3"), cell("A2")).reason)


@pytest.mark.parametrize(
    ("moves", "wrong"), [("A1", "B1"), ("A1 B1 B2 C3", "C1"), ("A1 A2 B1 B2", "C3")]
)
def test_a_refutation_does_not_recommend_a_move(moves, wrong):
    refutation = refute(judge(play(moves), cell(wrong)).reason)
    assert wrong in refutation
    assert not re.search("held|misses a (win|fork)|would|lies on", refutation)
