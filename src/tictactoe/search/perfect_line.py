"""Playing a proof out, move by move, to show where a label comes from."""

from collections.abc import Sequence
from functools import cached_property

from tictactoe.engine import Board, Outcome, Position, Rules, check_winner
from tictactoe.engine.tactics import completing_cells
from tictactoe.search.effort import Meter
from tictactoe.search.estimate import likeliest_first
from tictactoe.search.labels import Label, Result
from tictactoe.search.mirroring import mirroring_move
from tictactoe.search.prover import Prover
from tictactoe.search.root import Root, new_prover
from tictactoe.search.solver import SHARED, is_exact
from tictactoe.search.threat_root import ThreatRoot
from tictactoe.search.threats import NEVER, ThreatSearch

_FIRST_ALLOWANCE, _LAST_ALLOWANCE = 400, 102_400
# A prover's node costs about this many of the threat search's.
_PROVER_NODE_COST = 8


def perfect_line(
    board: Board, move: Position, label: Label, prefer: Sequence[Position] = ()
) -> tuple[Position, ...]:
    """Best play to the end of the game after `move`; empty if its `label` is not proven.

    Among equal moves it follows `prefer` for as long as it can. After a label "in at most N" the
    line may be shorter. It stops early where the label rests on more than one search can prove.
    """
    return ProofFollower(board.rules).line(board, move, label, prefer)


class ProofFollower:
    """Finds a proof's moves again. That is quick with the `threats` that made the proof."""

    def __init__(self, rules: Rules, threats: ThreatSearch | None = None) -> None:
        self._rules = rules
        self._given_threats = threats

    @cached_property
    def _prover(self) -> Prover:
        return new_prover(self._rules)

    @cached_property
    def _threats(self) -> ThreatSearch:
        return self._given_threats or ThreatSearch(self._rules, Meter())

    def line(
        self, board: Board, move: Position, label: Label, prefer: Sequence[Position] = ()
    ) -> tuple[Position, ...]:
        """As `perfect_line`."""
        line: list[Position] = []
        board = board.place(move, board.to_move)
        while label.is_proven and check_winner(board) is Outcome.IN_PROGRESS:
            label, played = label.for_reply(), len(line)
            is_following = list(prefer[:played]) == line
            step = self.next_move(board, label, prefer[played : played + 1] if is_following else ())
            if step is None:
                break
            line.append(step)
            board = board.place(step, board.to_move)
        return tuple(line)

    def next_move(self, board: Board, value: Label, prefer: Sequence[Position]) -> Position | None:
        """A move that achieves the position's `value`, if one is found."""
        blocks = [] if board.rules.misere else completing_cells(board, board.to_move.opponent)
        order = [
            *(move.to_index(board.size) for move in (*prefer, *blocks)),
            *likeliest_first(board),
        ]
        move = self._first_to_achieve(board, value, order)
        return None if move is None else Position.from_index(move, board.size)

    def _first_to_achieve(self, board: Board, value: Label, order: list[int]) -> int | None:
        """The first in `order`, or the cheapest to prove, of the moves that achieve `value`."""
        if is_exact(board):
            best = [move.to_index(board.size) for move in SHARED.solve(board).choices]
            return next(move for move in order if move in best)
        if value.result is Result.LOSS and value.at_most:
            return self._longest_defence(board, order)
        in_book = SHARED.book(board.rules).labels(board)
        for move in order:
            if move in in_book and in_book[move].rank >= value.rank:
                return move
        if value.worst == 0 and (mirroring := mirroring_move(board)) is not None:
            return mirroring
        return self._prove_again(board, value, order)

    def _longest_defence(self, board: Board, order: list[int]) -> int:
        """Every move loses. This one puts it off longest, as far as a short search can tell."""
        if board.rules.misere:
            root = Root(board, self._prover)
            return next((move for move in order if not root.ends_within(move, 1)), order[0])
        threats, lengths = ThreatRoot(board, self._threats), dict.fromkeys(order, NEVER)
        for move in lengths:
            with self._threats.meter.allowing(_FIRST_ALLOWANCE):
                lengths[move] = threats.find_loss(move).plies or NEVER
            if lengths[move] == NEVER:
                break
        return max(lengths, key=lengths.__getitem__)

    def _prove_again(self, board: Board, value: Label, order: list[int]) -> int | None:
        """Some search was cheap enough to prove `value` with, but another may be very dear."""
        root, allowance = Root(board, self._prover), _FIRST_ALLOWANCE
        while allowance <= _LAST_ALLOWANCE:
            if value.result is Result.WIN and value.plies and not board.rules.misere:
                threats = ThreatRoot(board, self._threats)
                for quiet in (0, 1):
                    with self._threats.meter.allowing(allowance):
                        for move in threats.find_win(order, quiet, value.plies):
                            return move
            for place, move in enumerate(order, start=1):
                with self._prover.meter.allowing(allowance // _PROVER_NODE_COST // place):
                    if root.achieves(move, value):
                        return move
            allowance *= 4
        return None
