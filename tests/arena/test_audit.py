import random
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.bots import KEEPS_A_COPY, write_bot
from tests.support.budget import limit_search
from tests.support.games import names, reference_best, reference_labels
from tictactoe import Player, Position, Rules, available_moves, make_move, new_game
from tictactoe.arena import examiner, run_audit
from tictactoe.arena.answer_log import Findings
from tictactoe.bots import adapter
from tictactoe.reports.audit import audit_blocks
from tictactoe.reports.document import as_markdown
from tictactoe.search import solve

UNBEATEN = {Player.X: None, Player.O: None}


def audited(agent, rules=None, positions=20, tries=2, **options):
    return run_audit(agent, rules or Rules(), 1, positions=positions, tries=tries, **options)


def text(report):
    return as_markdown(audit_blocks(report))


def best(state):
    return solve(state.board).best[0]


def bot_class(source):
    exec(source, scope := {})
    return scope["Bot"]


@pytest.fixture
def every_move_is_slow(monkeypatch):
    monkeypatch.setattr(adapter, "_SLOW_MOVE_SECONDS", -1)


@pytest.mark.parametrize("rules", [Rules(), Rules(misere=True), Rules(4, 4)], ids=str)
def test_minimax_has_no_blunder(rules):
    report = audited("minimax", rules)
    assert (report.dropped_in.positions, report.exhaustive) == (
        (4520, True) if rules.size == 3 else (20, False)
    )
    assert (report.dropped_in.blunders, report.dropped_in.ungraded) == ((), 0)
    assert (report.beaten_by, report.in_play.blunders, report.grade) == (UNBEATEN, (), "perfect")


def test_one_planted_blunder_is_found():
    report = audited(lambda state: "B1" if state.board.text == "X........" else best(state))
    [blunder] = report.dropped_in.blunders
    assert (f"{blunder.state.board:compact}", str(blunder.move), names(blunder.best)) == (
        "X..|...|...",
        "B1",
        "B2",
    )
    assert (report.varies, report.in_play.blunders, report.grade) == (False, (blunder,), "beaten")
    assert report.beaten_by[Player.X] is None
    assert names(report.beaten_by[Player.O].positions).startswith("A1 B1")


def test_the_findings_agree_with_a_plain_walk_of_the_game():
    def last_cell(state):
        return available_moves(state.board)[-1]

    def walk(state, seat):
        if state.is_over:
            if state.outcome.winner is seat.opponent:
                losses[seat].append(len(state.history))
        elif state.next_player is seat:
            labels = reference_labels(state.board)
            top = labels[min(reference_best(state.board))]
            is_blunder[state.board] = labels[last_cell(state)][0] != top[0]
            walk(make_move(state, last_cell(state)), seat)
        else:
            for move in available_moves(state.board):
                walk(make_move(state, move), seat)

    is_blunder, losses = {}, {Player.X: [], Player.O: []}
    for seat in losses:
        walk(new_game(), seat)
    report = audited(last_cell)
    in_play = {"positions": len(is_blunder), "blunders": sum(is_blunder.values())}
    assert report.to_dict()["in_play"] == in_play
    assert all(len(report.beaten_by[seat].history) == min(losses[seat]) for seat in losses)
    assert all(set(b.best) == reference_best(b.state.board) for b in report.dropped_in.blunders)


@pytest.mark.parametrize("rules", [Rules(), Rules(4, 4)], ids=str)
def test_a_perfect_bot_that_keeps_its_own_game_is_perfect(rules, every_move_is_slow):
    report = audited(bot_class(KEEPS_A_COPY), rules)
    assert report.dropped_in.blunders
    assert (report.beaten_by, report.in_play.blunders, report.grade) == (UNBEATEN, (), "perfect")
    assert "fails only when dropped into mid-game" in text(report)
    assert "loses" not in text(report)


def test_so_is_a_slow_function_that_keeps_it(every_move_is_slow):
    keeper = bot_class(KEEPS_A_COPY)()

    def choose_move(state):
        if len(state.history) < 2:
            keeper.game = None
        return keeper.choose_move(state)

    assert audited(choose_move, tries=1).grade == "perfect"
    assert "give its class" in repr(audited(keeper, Rules(4, 4), 2))


def test_a_slow_opening_is_not_worked_out_for_every_game(monkeypatch):
    def audit():
        asked = Counter()

        def choose_move(state):
            asked[len(state.history)] += 1
            return random.choice(available_moves(state.board))

        return audited(choose_move, tries=1).to_dict(), asked[0]

    monkeypatch.setattr(adapter, "_SLOW_MOVE_SECONDS", 1e9)
    in_full, times_in_full = audit()
    monkeypatch.setattr(adapter, "_SLOW_MOVE_SECONDS", -1)
    reused, times_reused = audit()
    assert reused == in_full
    assert times_reused < 8 < 100 < times_in_full


def test_a_fault_that_shows_only_in_play(every_move_is_slow):
    class Stale:
        def __init__(self):
            self.seen = []

        def choose_move(self, state):
            self.seen.append(state.board.text)
            is_confused = self.seen == ["X........", "X...O...X"]
            return Position(0, 2) if is_confused else best(state)

    report = audited(Stale, tries=1)
    assert (report.dropped_in.blunders, len(report.in_play.blunders)) == ((), 1)
    assert names(report.beaten_by[Player.O].positions).startswith("A1 B2 C3 C1")
    assert "only in whole games" in text(report)


def test_a_blunder_that_its_own_play_never_reaches():
    report = audited(lambda state: "C2" if state.board.text == "XO..X...O" else best(state))
    assert (len(report.dropped_in.blunders), report.in_play.blunders) == (1, ())
    assert (report.beaten_by, report.grade) == (UNBEATEN, "unbeaten")
    assert "failed only when dropped into mid-game" in text(report)


def test_a_rare_loss_is_provoked_and_really_played():
    played = set()

    class Rare:
        def choose_move(self, state):
            is_slip = state.board.text == ".O..OX..X"
            move = Position(0, 0) if is_slip else random.choice(solve(state.board).best)
            self.game = (*getattr(self, "game", ()), len(state.history))
            if self.game == tuple(range(0, len(state.history) + 1, 2)):
                played.add((*state.positions, move))
            return move

    report = audited(Rare)
    defeat = report.beaten_by[Player.X]
    assert defeat.positions[:-1] in played


def test_heuristic_loses_to_a_fork_as_o():
    report = audited("heuristic")
    assert report.varies
    assert set(report.dropped_in.kinds) == {
        "missed a fork",
        "allowed a fork",
        "missed a forced win",
    }
    assert report.beaten_by[Player.X] is None
    defeat = report.beaten_by[Player.O]
    assert (len(defeat.history), defeat.outcome.winner) == (7, Player.X)


def test_a_larger_board_is_sampled_and_sparred_on():
    report = audited("random", Rules(4, 3))
    assert report.dropped_in.blunders
    assert all(game.outcome.winner is seat.opponent for seat, game in report.beaten_by.items())


def test_a_seat_that_is_lost_by_force_does_not_count():
    report = audited("minimax", Rules(4, 3), 2)
    assert (report.beaten_by[Player.O].is_over, report.grade) == (True, "perfect")
    assert "even perfect play loses" in text(report)


def test_no_legal_move_is_a_blunder():
    report = audited(lambda state: object(), Rules(4), 5)
    assert (report.dropped_in.kinds, report.varies) == ({"no legal move": 5}, False)
    assert [len(game.history) for game in report.beaten_by.values()] == [0, 1]


def test_a_bot_that_crashes_late_is_not_called_unbeaten():
    report = audited(lambda state: best(state) if len(state.history) < 6 else 1 / 0, tries=1)
    assert [len(game.history) for game in report.beaten_by.values()] == [6, 7]
    assert report.grade == "beaten"


@pytest.mark.parametrize(
    ("body", "timeout", "cause"),
    [("while True: pass", 0.01, "keeps running out of time"), ("os._exit(1)", None, "crashing")],
)
def test_an_audit_gives_up_on_a_bot_that_always_hangs_or_dies(body, timeout, cause, monkeypatch):
    monkeypatch.setattr(examiner, "MOST_TIMEOUTS", 1)
    monkeypatch.setattr(examiner, "_MOST_CRASHES", 1)
    report = audited(write_bot(body), move_timeout=timeout).to_dict()
    assert cause in report["error"]
    assert (report["grade"], report["positions"], report["in_play"]) == ("error", 2, None)


def test_one_that_dies_only_when_dropped_in_still_plays_whole_games(monkeypatch):
    monkeypatch.setattr(examiner, "_MOST_CRASHES", 0)
    body = (
        "if len(state.history) > 1 and not hasattr(self, 'began'): os._exit(1)\n"
        "        self.began = True; return available_moves(state.board)[0]"
    )
    report = audited(write_bot(body), Rules(4, 3), 5)
    assert "keeps crashing" in report.error
    assert report.in_play.positions > 2


def test_what_the_solver_cannot_prove_is_not_in_the_denominator(monkeypatch):
    limit_search(monkeypatch, 100)
    report = audited("random", Rules(7), positions=6)
    found = report.dropped_in
    assert 0 < found.ungraded <= 6 - len(found.blunders)
    assert "only when dropped" not in text(report)
    some = Findings(20, 12, audited(lambda state: None, Rules(4), 3).dropped_in.blunders)
    assert "Blunders in 3 of 8 graded positions" in text(replace(report, dropped_in=some))


def test_a_fault_that_the_sample_missed_is_not_blamed_on_memory():
    report = audited("heuristic", Rules(4), tries=5)
    assert report.in_play.blunders and not report.dropped_in.blunders
    assert "keeps between moves" not in text(report)


def test_a_bot_that_takes_its_state_for_rows_is_told_how_to_get_rows():
    assert "call the parameter `board`" in audited(lambda b: b[0][0], Rules(4), 2).main_fault
