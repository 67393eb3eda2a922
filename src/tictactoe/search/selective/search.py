"""The search for large boards: alpha-beta that spends its depth on the likely moves.

A score is for the side to move. One between -SURE and SURE is an estimate. One beyond them is a
proof: `_WON` plus the cells that will still be empty when the game is won, so that a faster win
scores more. A proof is sound however many moves were skipped, because a position counts as lost
only when every move has been tried, and no estimate counts as a win.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple

from tictactoe.engine import Board, Rules
from tictactoe.search.budget import Meter
from tictactoe.search.labels import UNKNOWN, Label, Result
from tictactoe.search.selective.estimate import SURE, Weights, fitted_weights
from tictactoe.search.selective.shapes import (
    COMPLETES,
    EMPTY,
    MARKS,
    Shapes,
    estimate,
    odds,
    shape_reader,
)

# `label_within` misses no win or loss of up to this many plies. A longer one may need a quiet move.
COMPLETE_PLIES = 6

_WON, _INFINITY = 2 * SURE, 4 * SURE
# No window reaches past the estimates. If one did, a proven loss could cause a cut before every
# move had been tried.
_ANY_LOSS, _ANY_WIN = -SURE - 1, SURE + 1
_NO_BOUNDS = -_INFINITY, 0, 0

# Depth is spent, not counted in plies. The most appealing move costs `_MOVE_COST`, and any other
# costs more, by the appeal that it lacks. A defence against a fork is cheap, and a block is free.
_MOVE_COST, _DEFENCE_COST, _DEPTH_STEP = 12, 4, 8
# A quiet position is not searched if its estimate is already this far above the window.
_MARGIN, _MARGIN_PER_DEPTH = 900, 24
# Even a position that looks level gets this share of its nodes, since it may hide a loss.
_LEAST_SHARE = 0.5

# With no depth left, the search still follows the moves with enough points, and runs into debt. A
# forcing move is any that may need an answer, and a threatening one makes a threat or an open
# three. A sharp one must do more. As the debt grows, fewer attacks and defences are followed.
_FORCING, _THREATENING, _SHARP = 9, 54, 58
_POINTS_PER_DEBT, _REACH_PER_DEBT = 1.4, 8


class Search:
    """The recursive search and its tables. Here a board is a string, and a move is a cell index."""

    def __init__(self, rules: Rules, weights: Weights | None = None) -> None:
        self.meter = Meter()
        self.cache_hits = 0
        self.reader = shape_reader(rules.size, rules.k, weights or fitted_weights())
        self.proofs: dict[str, int] = {}
        self._cells = range(rules.size**2)
        self._best_moves: dict[str, int] = {}
        # An estimate holds only for its depth and limits, and often only as a bound.
        self._tables = defaultdict[tuple[int, int], dict[str, tuple[int, int, int]]](dict)
        self.limit(deadline=0, least_points=_SHARP)

    def limit(self, deadline: int, least_points: int) -> None:
        """Count a game as drawn at `deadline` empty cells, and say which moves need no depth."""
        self._deadline, self._least_points = deadline, least_points
        # A search for threats alone runs up no debt, and must not miss a defence that also attacks.
        self._is_for_threats = least_points < _SHARP
        self._bounds = self._tables[deadline, least_points]

    def score_move(
        self, board: str, shapes: Shapes, empty: int, move: int, depth: int, alpha: int, beta: int
    ) -> int:
        """Return the score of a `move` that completes no line, from the tables or by search.

        A score of `alpha` or less is only an upper bound, and one of `beta` or more a lower bound.
        """
        self.meter.count()
        if empty - 1 <= self._deadline:
            return 0
        after = board[:move] + MARKS[(len(board) - empty) % 2] + board[move + 1 :]
        proof = self.proofs.get(after, 0)
        if proof and abs(proof) >= _WON + self._deadline:
            self.cache_hits += 1
            return -proof
        known_depth, lower, upper = self._bounds.get(after, _NO_BOUNDS)
        if known_depth >= depth and (lower >= beta or upper <= alpha or lower == upper):
            self.cache_hits += 1
            return lower if lower >= beta else upper
        shapes = self.reader.update(shapes, after, move)
        score = -self._score(after, shapes, empty - 1, depth, -beta, -alpha)
        if abs(score) > SURE:
            self.proofs[after] = -score
        else:
            lower = score if score > alpha else -_INFINITY
            self._bounds[after] = depth, lower, score if score < beta else _INFINITY
        return score

    def _score(
        self, board: str, shapes: Shapes, empty: int, depth: int, alpha: int, beta: int
    ) -> int:
        """Return the score of an unfinished position."""
        mover, plies_left = (len(board) - empty) % 2, empty - self._deadline
        reader = self.reader
        if shapes & reader.completes[mover]:
            return _WON + empty - 1
        if shapes & reader.completes[1 - mover]:
            threats = reader.unpack(shapes, mover)[1]
            block = threats.index(max(threats))
            return self.score_move(board, shapes, empty, block, depth, alpha, beta)
        if shapes & reader.forks[mover] and plies_left >= 3:
            return _WON + empty - 3
        faces_a_fork = shapes & reader.forks[1 - mover]
        if plies_left < (4 if faces_a_fork else 5):  # There is no time for any other win.
            return 0

        if faces_a_fork:
            best = -(_WON + empty - 4)
        else:
            best = estimate(shapes, mover)
            if best >= beta + (0 if depth < _MOVE_COST else _MARGIN + _MARGIN_PER_DEPTH * depth):
                return best

        # Find the moves to try, the depth after the first, and how much more another may cost.
        own_threats, opposing_threats, points, appeals = reader.unpack(shapes, mover)
        cells, debt = self._cells, 0 if self._is_for_threats else max(-depth, 0)
        if faces_a_fork:
            # A move loses to the fork unless it touches a line of that fork, or makes a threat.
            moves = sorted({*compress(cells, own_threats), *compress(cells, opposing_threats)})
            depth = max(depth - _DEFENCE_COST, -debt)
            reach = max(depth, _MOVE_COST) - _REACH_PER_DEBT * debt
            reach = _INFINITY if self._is_for_threats else reach
        elif depth < _MOVE_COST:
            # The mover can settle for the estimate, or try for more by force.
            least = self._least_points + int(_POINTS_PER_DEBT * debt)
            if 1 not in (is_followed := points.translate(_at_least(least))):
                return best
            moves, reach = list(compress(cells, is_followed)), _INFINITY
            depth = 0 if self._is_for_threats else -debt - 1
        else:
            best, moves, depth = -_INFINITY, list(cells), depth - _MOVE_COST
            reach = depth

        floor = max(alpha, best)
        for move, surcharge in self._by_appeal(board, moves, appeals):
            if surcharge > reach and best >= -SURE:
                break  # A move that costs too much is tried only while all else loses.
            score = _INFINITY
            if surcharge and depth > 0:  # It gets the full depth only if it looks like the best.
                less = max(depth - surcharge, 0)
                score = self.score_move(board, shapes, empty, move, less, floor, floor + 1)
            if score > floor:
                score = self.score_move(board, shapes, empty, move, depth, floor, beta)
            if score > best:
                best = score
            if score > floor:
                floor, self._best_moves[board] = score, move
            if score >= beta:
                break
        return best

    def _by_appeal(self, board: str, cells: list[int], appeals: bytes) -> Iterator[tuple[int, int]]:
        """Yield each empty one of the `cells`, likeliest first, with the appeal that it lacks.

        The move that was best here before comes first of all.
        """
        if (favourite := self._best_moves.get(board)) is not None and favourite in cells:
            yield favourite, 0
        cells.sort(key=appeals.__getitem__, reverse=True)
        for move in cells:
            if board[move] == EMPTY and move != favourite:
                yield move, appeals[cells[0]] - appeals[move]


@cache
def _at_least(least: int) -> bytes:
    """Return the table that turns a cell's points into 1 if they are enough, and 0 if not."""
    return bytes(points >= least for points in range(256))


class Choice(NamedTuple):
    """The move that a search prefers, and its score."""

    move: int
    score: int


class Root:
    """An unfinished position, and the questions that a `Search` answers about its moves."""

    def __init__(self, board: Board, search: Search) -> None:
        self._search = search
        self._board, self._empty = board.starter_as_x, board.empty_count
        self._mover, self._shapes = board.filled_count % 2, search.reader.read(self._board)
        self._threats, *_, self._appeals = search.reader.unpack(self._shapes, self._mover)
        self._estimate = estimate(self._shapes, self._mover)
        self.chance_of_a_draw = 1 / (1 + sum(odds(self._shapes, self._mover)))

    def label(self, move: int) -> Label:
        """Return what the search has proven about `move` so far."""
        if self._threats[move] >= COMPLETES:
            return Label(Result.WIN, 1)
        after = self._board[:move] + MARKS[self._mover] + self._board[move + 1 :]
        if not (proof := self._search.proofs.get(after)):
            return UNKNOWN
        plies = self._empty - (abs(proof) - _WON)
        return Label(Result.LOSS if proof > 0 else Result.WIN, plies, at_most=True)

    def label_within(self, move: int, plies: int) -> Label:
        """Look for a win by threats within an odd number of `plies`, or a loss within an even one.

        Return the label of `move` if there is one, or else `UNKNOWN`.
        """
        least_points = _FORCING if plies <= COMPLETE_PLIES else _THREATENING
        self._search.limit(max(self._empty - plies, 0), least_points)
        if plies % 2:
            is_found = self._score(move, 0, SURE, _ANY_WIN) > SURE
        else:
            is_found = self._score(move, 0, _ANY_LOSS, -SURE) < -SURE
        return self.label(move) if is_found else UNKNOWN

    def choose(self, moves: Sequence[int], nodes: int, plies: int | None = None) -> Choice:
        """Return the best of the `moves`, after at most `nodes`, and at most `plies` ahead.

        A level position, or one with a single move that does not lose, gets no deeper search once
        it has used half of the nodes.
        """
        order, scores = self._in_order(moves), dict[int, int]()
        meter, start = self._search.meter, self._search.meter.nodes
        with meter.allowing(nodes):
            for _ in self._deepen(order, scores, plies):
                is_forced = len(order) < len(scores) and len(order) == 1
                tension = 0 if is_forced else abs(scores[order[0]]) / SURE
                if meter.nodes - start > nodes * (_LEAST_SHARE + 2 * tension):
                    break
        move = order[0] if order else max(scores, key=scores.__getitem__)
        return Choice(move, scores.get(move, self._estimate))

    def find_win(self, moves: Sequence[int], nodes: int, plies: int | None = None) -> int | None:
        """Return the move that wins soonest by threats, within `plies`, if `nodes` find one."""
        return self._find_shortest(self._in_order(moves), nodes, 1, plies or self._empty)

    def find_loss(self, move: int, nodes: int) -> Label:
        """Return the label of `move`, after looking for a loss to threats for `nodes`."""
        self._find_shortest([move], nodes, 2, self._empty)
        return self.label(move)

    def _find_shortest(self, moves: list[int], nodes: int, fewest: int, most: int) -> int | None:
        """Try `label_within` with ever more plies, and return the first move that it labels."""
        meter, last_cost = self._search.meter, 0
        with meter.allowing(nodes):
            for plies in range(fewest, most + 1, 2):
                start = meter.nodes
                for move in moves:
                    if self.label_within(move, plies).plies:
                        return move
                if plies > COMPLETE_PLIES + 2 and meter.nodes - start == last_cost:
                    break  # More plies led nowhere new, so the threats have run out.
                last_cost = meter.nodes - start
        return None

    def _deepen(
        self, order: list[int], scores: dict[int, int], plies: int | None
    ) -> Iterator[None]:
        """Search ever deeper, and yield after each depth, until a move wins or all of them lose.

        The nodes can run out at any moment, so `scores` and `order` are always up to date: the
        best move so far is first, and a move that loses is gone.
        """
        self._search.limit(0 if plies is None else max(self._empty - plies, 0), _SHARP)
        top_appeal = self._appeals[order[0]]
        for depth in range(0, 2 * _MOVE_COST * self._empty, _DEPTH_STEP):
            floor = _ANY_LOSS
            for move in order.copy():
                # An unlikely move gets less depth, unless it then looks like the best.
                cut = 0 if move == order[0] else min(top_appeal - self._appeals[move], depth)
                score = self._score(move, depth - cut, floor, floor + 1) if cut else _INFINITY
                if score > floor:
                    score = self._score(move, depth, floor, _ANY_WIN)
                scores[move] = score
                if score < -SURE:
                    order.remove(move)
                elif score > floor:
                    floor = score
                    order.insert(0, order.pop(order.index(move)))
                if score > SURE or not order:
                    return
            yield

    def _in_order(self, moves: Sequence[int]) -> list[int]:
        return sorted(moves, key=self._appeals.__getitem__, reverse=True)

    def _score(self, move: int, depth: int, alpha: int, beta: int) -> int:
        if self._threats[move] >= COMPLETES:
            return _WON + self._empty - 1
        position = self._board, self._shapes, self._empty
        return self._search.score_move(*position, move, depth, alpha, beta)
