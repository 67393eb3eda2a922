"""Checks each claim of a judgement against the board, by trying moves on it."""

import re
from itertools import product

from tictactoe import Outcome, Player, Position, available_moves, make_move, winning_lines
from tictactoe.coach.principles import Idea
from tictactoe.coach.reasons import SIGHT
from tictactoe.coach.wording import MistakeName
from tictactoe.engine.patterns import Shape
from tictactoe.engine.tactics import completing_cells
from tictactoe.search import Result, solve
from tictactoe.search.mistakes import Mistake


def follow(state, moves):
    for move in moves:
        state = make_move(state, move)
    return state


def forks(board, player):
    placed = ((move, board.place(move, player)) for move in available_moves(board))
    return [move for move, after in placed if len(completing_cells(after, player)) > 1]


def safe_count(board, player):
    return board.empty_count - len(completing_cells(board, player))


def lines_through(board, cell):
    k, lines = board.rules.k, []
    for (down, across), back in product([(0, 1), (1, 0), (1, 1), (1, -1)], range(k)):
        places = [(cell.row + (n - back) * down, cell.col + (n - back) * across) for n in range(k)]
        if all(0 <= row < board.size and 0 <= col < board.size for row, col in places):
            lines.append({board[Position(*place)] for place in places})
    return lines


def check_run(board, player, run):
    assert all(board[mark] is player for mark in run.marks)
    assert len(run.marks) == board.rules.k - run.lacks
    if run.lacks == 1:
        assert len(run.ends) == (2 if run.is_open else 1)
        for end in run.ends:
            lines = [set(line.positions) for line in winning_lines(board.place(end, player))]
            assert {*run.marks, end} in lines
    if run.lacks == 2:
        assert run.is_open
        assert forks(board, player)


def check_tactic(board, tactic):
    us, after = tactic.player, board.place(tactic.move, tactic.player)
    assert us is board.to_move
    assert (tactic.shape is Shape.LINE) == bool(winning_lines(after))
    if tactic.shape is Shape.LINE:
        assert tactic.made[0].marks in [line.positions for line in winning_lines(after)]
        return
    for run in tactic.made:
        check_run(after, us, run)
    for run in tactic.blocked:
        check_run(board, us.opponent, run)
        assert run.lacks == 2 or tactic.move in run.ends
    if board.rules.misere:
        return
    new = set(completing_cells(after, us)) - set(completing_cells(board, us))
    can_move_again = after.empty_count > 1
    assert new <= set(tactic.threats) if can_move_again else not tactic.threats
    assert set(tactic.threats) <= set(completing_cells(after, us))
    assert list(tactic.leaves) == completing_cells(after, us.opponent)
    assert (tactic.shape is Shape.FORK) == (len(tactic.threats) > 1)
    if tactic.shape is Shape.FORK_THREAT:
        assert forks(after, us)
    if tactic.shape is Shape.DOUBLE_THREAT:
        for block in available_moves(after):
            blocked = after.place(block, us.opponent)
            assert completing_cells(blocked, us) or forks(blocked, us)


def check_plan(state, plan):
    assert all(step.blocked or not step.leaves for step in plan[1:]), "a lost side still blocks"
    for tactic in plan:
        check_tactic(state.board, tactic)
        state = make_move(state, tactic.move)
    return state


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


def check_principle(board, reason):
    us, them, principle = reason.player, reason.player.opponent, reason.principle
    cells, counts = (reason.better[0], reason.move), [principle.better, principle.played]
    good, bad = (board.place(cell, us) for cell in cells)

    def count_lines(holds):
        return [sum(map(holds, lines_through(board, cell))) for cell in cells]

    match principle.idea:
        case Idea.BLOCKS_AN_OPEN_RUN:
            assert set(forks(good, them)) < set(forks(board, them))
        case Idea.GAINS_TIME:
            assert completing_cells(good, us)
            assert not completing_cells(bad, us)
        case Idea.MORE_OPEN_LINES:
            assert counts == count_lines(lambda marks: us not in marks or them not in marks)
            assert counts[0] > counts[1]
        case Idea.TAKES_THE_KEY_CELL:
            assert cells[0] in reason.line[::2]
        case Idea.MIRRORS:
            marks = good.text.replace(".", " ")
            mirrored = marks[::-1].translate(str.maketrans("XO", "OX"))
            assert sum(map(str.__ne__, marks, mirrored)) == board.size % 2
        case Idea.KEEPS_MORE_SAFE_CELLS:
            assert counts == [safe_count(good, us), safe_count(bad, us)]
            assert counts[0] > counts[1]
        case Idea.SAVES_A_SPARE_CELL:
            assert winning_lines(board.place(reason.move, them))
        case Idea.BUILDS_FEWER_LINES | Idea.BLOCKS_FEWER_LINES:
            absent = them if principle.idea is Idea.BUILDS_FEWER_LINES else us
            assert counts == count_lines(lambda marks: absent not in marks)
            assert counts[0] < counts[1]


def check_looming(judgement):
    """Plays an idle move, and then the attack that the hint warns of."""
    board, attack, labels = (
        judgement.before.board,
        judgement.reason.looming,
        judgement.solution.labels,
    )
    assert (attack.player, board[attack.move]) == (board.to_move.opponent, Player.NONE)
    if attack.shape not in (Shape.FORK, Shape.DOUBLE_THREAT):
        assert sum(label.result is Result.LOSS for label in labels.values()) > len(labels) / 2
        return
    after = board.place(attack.move, attack.player)
    for run in attack.made:
        check_run(after, attack.player, run)
    assert list(attack.threats) == completing_cells(after, attack.player)
    assert len(attack.threats) > 1 if attack.shape is Shape.FORK else len(attack.made) > 1


def check_oversight(judgement):
    before, reason = judgement.before, judgement.reason
    assert reason.mistake
    assert min(label.plies or 99 for label in (reason.label, reason.value)) <= SIGHT
    assert len(reason.plan) <= SIGHT
    if "held out longer" in judgement.explanation and reason.label.plies <= 4:
        near = solve(before.board, horizon=reason.label.plies).labels
        assert near[reason.better[0]].result is not Result.LOSS


def check_name(judgement):
    """The explanation and the name speak of one pattern, and the marks drawn belong to it."""
    board, reason, text = judgement.before.board, judgement.reason, judgement.explanation
    verb, _, pattern = judgement.remark.partition(" ")
    if verb == "ignored":
        assert f"ignores {reason.player.opponent}'s {pattern.removeprefix('an ')}" in text
        assert "-".join(map(str, reason.pattern)) in text
    elif verb == "allowed":
        assert f"allows {pattern}" in text
    elif verb == "missed":
        assert re.search(f"(misses|passes up) {pattern}|quicker way", text)
    assert MistakeName(judgement.remark).tip in judgement.lesson
    assert len(reason.key_steps) <= 5
    owners = {board[mark] for mark in reason.pattern}
    assert owners <= {(reason.played, *reason.key_steps)[-1].player}


def check_claims(judgement):
    """Gives the kinds of claim that were checked."""
    before, reason, labels = judgement.before, judgement.reason, judgement.solution.labels
    us, text = reason.player, judgement.explanation
    check_line(before, reason)
    check_plan(before, [reason.played, *reason.sequel])
    if reason.missed:
        assert check_plan(before, reason.missed).outcome.winner is us
    if reason.danger:
        check_run(before.board, us.opponent, reason.danger)
    marks_on_lines = lines_through(before.board, reason.move)
    assert reason.groundwork.open_lines == sum(
        us not in on or us.opponent not in on for on in marks_on_lines
    )
    if reason.principle:
        check_principle(before.board, reason)
    if reason.mistake:
        assert all(labels[better].rank > reason.label.rank for better in reason.better)
    if reason.looming:
        check_looming(judgement)
    if reason.is_oversight:
        check_oversight(judgement)
    if judgement.is_mistake:
        check_name(judgement)
    if reason.nothing_else_holds:
        assert all(judgement.solution.is_blunder(at) for at in labels if at not in reason.better)
    if reason.mistake is Mistake.MISSED_BLOCK:
        assert reason.sequel[0].shape is Shape.LINE
    if "verything else loses" in text:
        assert {labels[at].result for at in labels if at not in reason.better} == {Result.LOSS}
    if "Only" in text or "only move" in text:
        assert all(labels[at].best < reason.value.worst for at in labels if at not in reason.better)
    if "must block there" in text:
        plan = reason.plan if reason.mistake else (reason.played, *reason.sequel)
        assert plan[0].threats == (plan[1].move,)
    if "ends in a fork" in text:
        steps = reason.key_steps if reason.mistake else reason.follow_up
        cell = re.search(r"fork at (\w\d)", text)[1]
        assert any(step.move.name == cell and step.shape is Shape.FORK for step in steps)
    assert not re.search(r"None|best defence|\.\.|  |any of|turns", text)
    assert len(text) <= 260
    assert Player.NONE not in [tactic.player for tactic in reason.plan]
    shapes = {tactic.shape for tactic in (reason.played, *reason.plan)}
    return {reason.mistake, reason.principle and reason.principle.idea, *shapes} - {None}
