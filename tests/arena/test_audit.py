import pytest

from tests.support.bots import write_bot
from tests.support.games import names
from tictactoe import Player, Rules
from tictactoe.agents import AgentError
from tictactoe.arena.audit import audit
from tictactoe.arena.referee import Conditions
from tictactoe.search import bounded


def audited(name, rules=None, sample=20):
    return audit(name, Conditions(rules or Rules(), 1), sample, tries=2)


@pytest.mark.parametrize("rules", [Rules(), Rules(misere=True), Rules(4, 4)], ids=str)
def test_minimax_has_no_blunder(rules):
    report = audited("minimax", rules)
    assert (report.positions, report.exhaustive) == (
        (4520, True) if rules.size == 3 else (20, False)
    )
    assert (report.blunders, report.ungraded) == ((), 0)
    assert report.beaten_by == {Player.X: None, Player.O: None}


def test_one_planted_blunder_is_found():
    body = (
        "if state.board.text == 'X........': return Position(0, 1)\n"
        "        return MinimaxAgent(rng=random.Random(0)).choose_move(state)"
    )
    report = audited(write_bot(body))
    [blunder] = report.blunders
    assert (f"{blunder.state.board:compact}", str(blunder.move), names(blunder.best)) == (
        "X..|...|...",
        "B1",
        "B2",
    )
    assert not report.varies
    assert report.beaten_by[Player.X] is None
    assert names(report.beaten_by[Player.O].positions).startswith("A1 B1")


def test_heuristic_loses_to_a_fork_as_o():
    report = audited("heuristic")
    assert report.varies
    assert set(report.kinds) == {"missed a fork", "allowed a fork", "missed a forced win"}
    assert report.beaten_by[Player.X] is None
    defeat = report.beaten_by[Player.O]
    assert (len(defeat.history), defeat.outcome.winner) == (7, Player.X)


def test_a_larger_board_is_sampled_and_sparred_on():
    report = audited("random", Rules(4, 3))
    assert report.blunders
    assert all(game.outcome.winner is seat.opponent for seat, game in report.beaten_by.items())


def test_no_legal_move_is_a_blunder():
    report = audited(write_bot("return None"), Rules(4), sample=5)
    assert report.kinds == {"no legal move": 5}
    assert [len(game.history) for game in report.beaten_by.values()] == [0, 1]


def test_a_bot_that_crashes_late_is_not_called_unbeaten():
    body = "assert len(state.history) < 6; return MinimaxAgent().choose_move(state)"
    report = audit(write_bot(body), Conditions(Rules(), 1), sample=0, tries=1)
    assert [len(game.history) for game in report.beaten_by.values()] == [6, 7]


def test_an_audit_gives_up_on_a_bot_that_always_hangs():
    with pytest.raises(AgentError, match="keeps running out of time"):
        audit(write_bot("while True: pass"), Conditions(Rules(), 1, move_timeout=0.01), 0, 1)


def test_what_the_solver_cannot_prove_is_not_graded(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 100)
    report = audited("random", Rules(7), sample=6)
    assert 0 < report.ungraded <= 6 - len(report.blunders)
