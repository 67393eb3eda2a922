import random
from dataclasses import replace

import pytest

from tests.support.bots import (
    FIRST_CELL,
    KEEPS_A_COPY,
    SLEEPS,
    few_forms,  # noqa: F401
    write_bot,
)
from tests.support.budget import limit_search
from tests.support.games import names, reference_best, reference_labels
from tictactoe import Player, Position, Rules, available_moves, make_move, new_game
from tictactoe.arena import examiner, run_audit, whole_games
from tictactoe.arena.grading import Findings
from tictactoe.arena.sample import audit_positions
from tictactoe.reports.audit import audit_blocks, audit_row, class_table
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


@pytest.mark.parametrize("rules", [Rules(misere=True), Rules(4, 4)], ids=str)
def test_minimax_has_no_blunder(rules):
    """The usual rules are in the test of `audit --json`."""
    report = audited("minimax", rules, tries=1)
    assert (report.dropped_in.positions, report.exhaustive) == (
        (4520, True) if rules.size == 3 else (20, False)
    )
    assert (report.dropped_in.blunders, report.dropped_in.ungraded) == ((), 0)
    assert (report.beaten_by, report.in_play.blunders, report.grade) == (UNBEATEN, (), "perfect")


@pytest.mark.usefixtures("short_audits")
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


@pytest.mark.usefixtures("short_audits")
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
@pytest.mark.usefixtures("short_audits")
def test_a_perfect_bot_that_keeps_its_own_game_is_perfect(rules):
    report = audited(bot_class(KEEPS_A_COPY), rules)
    assert report.dropped_in.blunders
    assert (report.beaten_by, report.in_play.blunders, report.grade) == (UNBEATEN, (), "perfect")
    assert "fails only when dropped into mid-game" in text(report)
    assert "loses" not in text(report)


@pytest.mark.usefixtures("short_audits")
def test_so_is_a_function_that_keeps_it():
    keeper = bot_class(KEEPS_A_COPY)()

    def choose_move(state):
        if len(state.history) < 2:
            keeper.game = None
        return keeper.choose_move(state)

    assert audited(choose_move, tries=1).grade == "perfect"


@pytest.mark.usefixtures("short_audits")
def test_a_fault_that_shows_only_in_play():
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
    assert "Dropped into mid-game: no blunder found" in text(report)


@pytest.mark.usefixtures("short_audits")
def test_a_blunder_that_its_own_play_never_reaches():
    report = audited(lambda state: "C2" if state.board.text == "XO..X...O" else best(state))
    assert (len(report.dropped_in.blunders), report.in_play.blunders) == (1, ())
    assert (report.beaten_by, report.grade) == (UNBEATEN, "unbeaten")
    assert "Dropped into mid-game: blunders in 1 of" in text(report)


@pytest.mark.usefixtures("short_audits")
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

    report = audited(Rare, side="x")
    defeat = report.beaten_by[Player.X]
    assert defeat.positions[:-1] in played


@pytest.mark.usefixtures("short_audits")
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
    report = audited(lambda state: 1 / 0 if len(state.history) in (1, 2) else best(state), Rules(4))
    assert report.in_play.kinds.keys() == {"no legal move"}
    assert [len(game.history) for game in report.beaten_by.values()] == [2, 1]


@pytest.mark.usefixtures("short_audits")
def test_a_bot_that_crashes_late_is_not_called_unbeaten():
    report = audited(lambda state: best(state) if len(state.history) < 6 else 1 / 0, tries=1)
    assert [len(game.history) for game in report.beaten_by.values()] == [6, 7]
    assert report.grade == "beaten"


@pytest.mark.parametrize(
    ("body", "timeout", "cause"),
    [(SLEEPS, 0.3, "keeps running out of time"), ("os._exit(1)", None, "crashing")],
)
@pytest.mark.usefixtures("short_audits")
def test_an_audit_gives_up_on_a_bot_that_often_hangs_or_dies(body, timeout, cause, monkeypatch):
    monkeypatch.setattr(examiner, "MOST_TIMEOUTS", 1)
    monkeypatch.setattr(examiner, "_MOST_CRASHES", 1)
    bot = write_bot(f"if len(state.history) > 2: {FIRST_CELL}\n        {body}")
    report = audited(bot, move_timeout=timeout, side="x").to_dict()
    assert cause in report["error"]
    assert report["grade"] == "error"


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
    some = Findings(20, 12, audited("random", Rules(4)).dropped_in.blunders[:3])
    assert "blunders in 3 of 8 graded positions" in text(replace(report, dropped_in=some))


def test_a_fault_that_the_sample_missed_is_not_blamed_on_memory():
    sample = {state.board for state in audit_positions(Rules(4), 20, 1)}
    report = audited(
        lambda s: best(s) if s.board in sample else available_moves(s.board)[0], Rules(4)
    )
    assert report.in_play.blunders and not report.dropped_in.blunders
    assert report.remarks == []


@pytest.mark.usefixtures("short_audits")
def test_a_turn_counter_is_described_by_what_was_seen():
    class Counts:
        turns = 0

        def choose_move(self, state):
            self.turns += 1
            is_in_step = self.turns == len(state.history) // 2 + 1
            return best(state) if is_in_step else available_moves(state.board)[0]

    report = audited(Counts)
    failed, asked = report.fails_out_of_context
    assert (report.grade, 10 < failed < asked) == ("perfect", True)
    assert f"in {failed} of {asked} positions that it got right in whole games" in text(report)
    assert "seems" not in text(report)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.usefixtures("short_audits")
def test_a_bot_that_opens_at_random_and_has_one_bad_reply_is_beaten_under_every_seed(seed):
    def choose_move(state):
        if not state.history:
            return random.randrange(9)
        return "C2" if state.board.text == "O......X." else best(state)

    report = run_audit(choose_move, seed=seed, tries=1, side="x")
    assert report.grade == "beaten"
    assert names(report.beaten_by[Player.X].positions).startswith("B3 A1 C2")


@pytest.mark.usefixtures("short_audits")
def test_a_blunder_that_no_whole_game_repeats_is_reported_as_such(monkeypatch):
    monkeypatch.setattr(whole_games, "MOST_GAMES_IN_PURSUIT", 20)

    class SlipsWhenDroppedIn:
        has_moved = False

        def choose_move(self, state):
            slips = state.board.text == "X...O...X" and not self.has_moved
            self.has_moved = True
            return "C1" if slips else best(state)

    report = audited(SlipsWhenDroppedIn)
    assert (report.grade, report.beaten_by) == ("unbeaten", UNBEATEN)
    assert "A whole game can reach X..|.O.|..X" in repr(report)


@pytest.mark.usefixtures("short_audits")
def test_a_bot_that_fixes_its_side_once_is_not_shown_losing_as_the_other():
    body = (
        "side = vars(Bot).get('side') or state.next_player; Bot.side = side\n        "
        "return solve(state.board).best[0] if side is state.next_player else None"
    )
    report = audited(write_bot(body, prelude="from tictactoe.search import solve\n"), tries=1)
    assert (report.beaten_by, report.in_play.blunders) == (UNBEATEN, ())


@pytest.mark.usefixtures("short_audits")
def test_a_fault_in_the_first_game_of_a_process_is_not_hidden_by_the_later_games():
    body = (
        "is_first, Bot.has_moved = not hasattr(Bot, 'has_moved'), True\n        "
        "return 'A1' if is_first and state.board.text[0] == '.' else solve(state.board).best[0]"
    )
    report = audited(write_bot(body, prelude="from tictactoe.search import solve\n"), tries=1)
    assert (report.grade, report.unrepeated, report.beaten_by[Player.X]) == ("beaten", [], None)


@pytest.mark.usefixtures("short_audits")
def test_a_perfect_bot_that_learns_its_side_from_its_first_board_is_perfect():
    class Bot:
        side = None

        def choose_move(self, state):
            self.side = self.side or (Player.O if state.history else Player.X)
            is_confused = self.side is not state.next_player and len(state.history) == 4
            return available_moves(state.board)[0] if is_confused else best(state)

    report = audited(Bot)
    failed, asked = report.fails_out_of_context
    assert (report.grade, failed < asked / 10) == ("perfect", True)


def test_a_defeat_that_needs_earlier_games_is_said_to():
    body = (
        "Bot.moves = vars(Bot).get('moves', 0) + 1\n        "
        "return solve(state.board).best[0] if Bot.moves < 12 else available_moves(state.board)[-1]"
    )
    report = audited(write_bot(body, prelude="from tictactoe.search import solve\n"), Rules(4), 3)
    assert (report.grade, report.unrepeated) == ("beaten", [Player.X, Player.O])
    assert "needs the earlier games" in text(report)
    assert audited(write_bot(), Rules(4), 3).unrepeated == []


def test_the_sample_catches_an_agent_that_sees_six_plies_and_is_not_shown_as_a_proof():
    deep, hard = (run_audit(name, Rules(4), 1, tries=1) for name in ("minimax:depth=6", "minimax"))
    assert deep.dropped_in.blunders
    assert (hard.grade, hard.to_dict()["grade"], hard.dropped_in.positions) == ("perfect",) * 2 + (
        300,
    )
    assert "Grade: perfect in a sample" in text(hard)
    assert "| perfect in a sample |" in as_markdown([class_table(hard, ["minimax"])])
    assert repr(hard).splitlines()[0].endswith("perfect in a sample")
    assert audit_row(hard)["exhaustive"] == "false"


@pytest.mark.parametrize("rules", [Rules(4), Rules(4, 3), Rules(4, 3, misere=True)], ids=str)
def test_in_each_sampled_position_some_move_changes_the_result(rules):
    solutions = [solve(state.board) for state in audit_positions(rules, 20, 1)]
    assert len(solutions) == 20
    assert all(not all(map(each.keeps_result, each.labels)) for each in solutions)
    assert len({each.value.plies for each in solutions}) > 2
