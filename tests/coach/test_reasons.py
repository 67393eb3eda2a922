"""Every claim that an explanation makes, checked against the board."""

import re
from random import Random

import pytest

from tests.support.games import cell, names, play, reference_labels, sensible_position
from tictactoe import Outcome, Player, Rules, available_moves, make_move, new_game, winning_lines
from tictactoe.coach.analysis import Verdict, analyze, hint, judge
from tictactoe.coach.reasons import Motif, find_reason
from tictactoe.coach.wording import explain, refute
from tictactoe.search import DRAW, Result, bounded, solve


def every_position(rules):
    states = {}
    waiting = [new_game(rules)]
    while waiting:
        state = waiting.pop()
        if not state.is_over and states.setdefault(state.board, state) is state:
            waiting += [make_move(state, move) for move in available_moves(state.board)]
    return states.values()


def follow(state, moves):
    for move in moves:
        state = make_move(state, move)
    return state


def completions(board, player):
    return [move for move in available_moves(board) if winning_lines(board.place(move, player))]


def check_line(before, reason):
    end = follow(before, [reason.move, *reason.line])
    if reason.label.result is Result.UNKNOWN:
        assert not reason.line
    elif reason.label.result is Result.DRAW:
        assert end.outcome is Outcome.DRAW
    else:
        wins = reason.label.result is Result.WIN
        assert end.outcome.winner is (reason.player if wins else reason.player.opponent)
        assert 1 + len(reason.line) <= reason.label.plies
        assert 1 + len(reason.line) == reason.label.plies or reason.label.at_most


def check_fork(state, reason):
    """`state` is just after the fork."""
    assert state.positions[-1] == reason.key
    assert list(reason.cells) == completions(state.board, state.next_player.opponent)
    assert len(reason.cells) >= 2
    assert not completions(state.board, state.next_player)


def check_completes(board, move, player, reason):
    assert reason.cells in [line.positions for line in winning_lines(board.place(move, player))]


def check_claims(before, judgement):
    reason, board = judgement.reason, before.board
    us, them, move, line = reason.player, reason.player.opponent, reason.move, reason.line
    after, result = make_move(before, move), reason.label.result
    check_line(before, reason)
    match reason.motif:
        case Motif.WINS:
            check_completes(board, move, us, reason)
        case Motif.BLOCKS:
            check_completes(board, move, them, reason)
        case Motif.MISSED_WIN:
            check_completes(board, reason.key, us, reason)
        case Motif.MISSED_BLOCK:
            check_completes(after.board, reason.key, them, reason)
        case Motif.COMPLETED_LINE | Motif.HAS_NO_SAFE_CELL:
            check_completes(board, move, us, reason)
            cornered = len(completions(board, us)) == board.empty_count
            assert cornered == (reason.motif is Motif.HAS_NO_SAFE_CELL)
        case Motif.FORKS:
            check_fork(after, reason)
        case Motif.MISSED_FORK:
            check_fork(make_move(before, reason.key), reason)
        case Motif.ALLOWED_FORK | Motif.FORCED_A_FORK:
            check_fork(make_move(after, line[0]), reason)
            assert (completions(after.board, us) == [line[0]]) == (
                reason.motif is Motif.FORCED_A_FORK
            )
        case Motif.BLOCK_THEN_FORK:
            assert completions(make_move(after, line[0]).board, them) == [line[1]]
            check_fork(follow(after, line[:3]), reason)
        case Motif.RUNS_OUT_OF_SAFE_CELLS | Motif.SQUEEZES:
            last = follow(after, line[:-1])
            assert last.next_player is (them if reason.motif is Motif.SQUEEZES else us)
            assert len(completions(last.board, last.next_player)) == last.board.empty_count
        case Motif.MISSED_FORCED_WIN:
            assert judgement.solution.labels[reason.key].result is Result.WIN
        case Motif.CANNOT_LOSE:
            assert (reason.label.worst, reason.label.best) == (0, 1)
        case Motif.UNPROVEN:
            assert result is Result.UNKNOWN
        case motif:
            results = {Motif.FORCES_WIN: Result.WIN, Motif.HOLDS_DRAW: Result.DRAW}
            assert result is results.get(motif, Result.LOSS)
    named = set(re.findall(r"\b[A-I][1-9]\b", judgement.explanation))
    facts = {move, reason.key, *reason.cells, *reason.best, *line[:2]}
    assert str(move) in named <= set(map(str, facts))
    assert judgement.explanation.count(".") == 1
    assert "None" not in judgement.explanation
    return reason.motif


@pytest.mark.parametrize("misere", [False, True])
def test_every_move_of_every_3x3_position(misere):
    motifs = set()
    for state in every_position(Rules(misere=misere)):
        labels = reference_labels(state.board)
        best_result = max((code[0] for code in labels.values()), key="LDW".index)
        for move, code in labels.items():
            judgement = judge(state, move)
            motifs.add(check_claims(state, judgement))
            assert (judgement.verdict is Verdict.BLUNDER) == (code[0] != best_result)
    only_misere = {
        Motif.SQUEEZES,
        Motif.HAS_NO_SAFE_CELL,
        Motif.COMPLETED_LINE,
        Motif.RUNS_OUT_OF_SAFE_CELLS,
    }
    never = {Motif.UNPROVEN, Motif.CANNOT_LOSE, Motif.ALLOWED_FORCED_WIN}
    assert motifs >= (only_misere if misere else set(Motif) - only_misere - never)


@pytest.mark.parametrize(
    "rules",
    [Rules(4, 3), Rules(4, 4), Rules(4, 3, True), Rules(5, 4), Rules(5, 3, True), Rules(6, 4)],
    ids=str,
)
def test_samples_of_larger_boards(rules, monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 2_000)
    rng = Random(1)
    for _ in range(8):
        state = sensible_position(
            rules, rng.randint(rules.size**2 // 3, rules.size**2 * 2 // 3), rng
        )
        for move in rng.sample(available_moves(state.board), 4):
            check_claims(state, judge(state, move))
        check_claims(state, hint(state))


def test_the_textbook_fork():
    analysis = analyze(play("A1 B1 B2 C3 A2"))
    assert [move.verdict for move in analysis.moves] == ["best", "blunder", "best", "best", "best"]
    assert analysis.deciding_move.explanation == (
        "After B1, X plays B2, O must block at C3, and A2 then forks both C2 and A3; "
        "only B2 held the draw."
    )
    assert analysis.swing == [Player.NONE] * 2 + [Player.X] * 4
    assert (analysis.accuracy(Player.X), analysis.accuracy(Player.O)) == ((3, 3), (1, 2))


def test_a_proof_carries_back_to_the_move_before(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 1)
    game = play("D4 A1 E4 I1 F5 A9 F6 I9 F4 C4 F3 F2 F7", 9)
    losing = analyze(game).moves[9]
    assert not solve(losing.before.board).labels[losing.reason.move].is_proven
    assert losing.reason.label.code == "L4"
    check_claims(losing.before, losing)


def test_a_move_that_the_next_row_proves_to_win_misses_nothing():
    game = play("E5 E4 F5 D5 F3 F6 F4 D6 E6 D7 D4 E7 D8 B7 A7 C6 A8", 9)
    before = play(names(game.positions[:15]), 9)
    reply = judge(make_move(before, game.positions[15]), game.positions[16])
    judgement = judge(before, game.positions[15], reply=reply)
    assert judgement.reason.label.result is Result.WIN
    assert "proven win" not in judgement.explanation
    check_claims(before, judgement)


def test_the_last_move_is_settled_by_the_position_that_it_leads_to():
    [first] = analyze(play("E5", 9, 4)).moves
    assert (first.reason.label.code, first.is_mistake) == ("W<=11", False)
    check_claims(first.before, first)


def test_an_unproven_move_is_no_mistake_for_passing_up_a_long_win():
    judgement = judge(play("", 9, 4), cell("A1"))
    assert (judgement.verdict, judgement.is_mistake) == (Verdict.UNKNOWN, False)
    assert judgement.explanation.endswith("would have won.")


def test_a_hint_from_a_strategy_book_says_what_is_proven():
    assert hint(play("B1", 5, 4, True)).explanation.endswith("O gets at least a draw.")
    assert "X runs out of safe cells" in hint(play("B1", 5, 3, True)).explanation


def test_a_slower_win_and_a_faster_loss_are_no_blunders():
    assert judge(play("A1 B1 A2 C1"), cell("B2")).verdict is Verdict.INEXACT
    assert judge(play("B2 A2 A1"), cell("B1")).verdict is Verdict.INEXACT


def test_an_unproven_position_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 500)
    analysis = analyze(play("E5 A1", 9))
    assert [move.verdict for move in analysis.moves] == [Verdict.UNKNOWN] * 2
    assert (analysis.deciding_move, analysis.accuracy(Player.X)) == (None, (0, 0))
    assert "could not prove" in hint(play("E5", 9)).explanation


@pytest.mark.parametrize(
    ("moves", "wrong"), [("A1", "B1"), ("A1 B1 B2 C3", "C1"), ("A1 A2 B1 B2", "C3")]
)
def test_a_refutation_does_not_recommend_a_move(moves, wrong):
    judgement = judge(play(moves), cell(wrong))
    assert not re.search("held|misses|would", refute(judgement.reason))
    assert names([judgement.reason.move]) in refute(judgement.reason)


def test_a_missed_block_is_explained_even_where_there_is_no_verdict(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 500)
    judgement = judge(play("D4 A4 C4 A7 B4 G1 E4", 7), cell("G7"))
    assert (judgement.verdict, judgement.is_mistake) == (Verdict.UNKNOWN, True)
    assert judgement.explanation.startswith("G7 misses a block: X can play F4")


def test_a_blunder_followed_by_unproven_moves_did_not_decide_the_game(monkeypatch):
    monkeypatch.setattr(bounded, "NODE_BUDGET", 500)
    analysis = analyze(play("D4 A1 C4 A2 E4 A3 B4 A4 G7 F4 A5", 7))
    assert analysis.moves[8].verdict is Verdict.BLUNDER
    assert analysis.deciding_move is None


def test_the_last_blunder_decides_the_game():
    analysis = analyze(play("A1 B1 C1 B2"))
    assert [move.number for move in analysis.moves if move.verdict is Verdict.BLUNDER] == [2, 3]
    assert analysis.deciding_move.number == 3


def test_only_one_move_is_said_to_hold_only_where_the_rest_are_proven_not_to():
    board, move = play("D4 A1 D3", 7).board, cell("G7")
    solution = solve(board, best_only=True, known={move: DRAW})
    assert solution.best == (move,)
    assert explain(find_reason(board, move, solution, ())) == "G7 holds the draw."
