"""What a move does, in the words that players use. Each phrase is part of a sentence."""

from collections.abc import Iterable

from tictactoe.engine.board import Board
from tictactoe.engine.notation import list_cells
from tictactoe.engine.patterns import Groundwork, Run, Shape, Tactic, groundwork_of, tactic_of
from tictactoe.engine.position import Position
from tictactoe.engine.tactics import safe_cells

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def joined(marks: Iterable[Position]) -> str:
    """Return the names of some cells joined by hyphens, as in "C3-D3-E3"."""
    return "-".join(map(str, marks))


def run_name(run: Run) -> str:
    """Return the name of a run, such as "open three" or "threat"."""
    return f"open {NUMBERS[len(run.marks)]}" if run.is_open else "threat"


def a_run(run: Run) -> str:
    """Return the name of a run with its article, such as "an open three" or "a threat"."""
    return f"{'an' if run.is_open else 'a'} {run_name(run)}"


def shape_name(tactic: Tactic) -> str:
    """Return two or three words for what a move does, such as "fork" or "threatens C3".

    Return "" if the move is quiet, or lets the opponent complete a line.
    """
    if tactic.leaves:
        return ""
    match tactic.shape:
        case Shape.LINE:
            return "completes a line"
        case Shape.FORK:
            return run_name(tactic.made[0]) if tactic.made[0].is_open else "fork"
        case Shape.DOUBLE_THREAT:
            return "double threat"
        case Shape.THREAT if not tactic.blocked:
            return f"threatens {tactic.threats[0]}"
        case Shape.OPEN_RUN if not tactic.blocked:
            return run_name(tactic.made[0])
    return f"blocks {a_run(tactic.blocked[0])}" if tactic.blocked else ""


def purpose(board: Board, move: Position) -> str:
    """Return a phrase for the most that any `move` does. It describes the board, not the result."""
    if does := what_it_does(tactic_of(board, move)):
        return does
    if not board.rules.misere:
        return what_it_prepares(groundwork_of(board, move))
    us, after = board.to_move, board.place(move, board.to_move)
    own, opposing = (len(safe_cells(after, side)) for side in (us, us.opponent))
    return f"leaves {us} {own} safe cell{'s' * (own != 1)}, and {us.opponent} {opposing}"


def what_it_prepares(work: Groundwork) -> str:
    """Return a phrase for what a quiet move does, such as "makes two open twos"."""
    them, start, parts = work.player.opponent, f"open {NUMBERS[work.marks]}", []
    if work.is_crossing:
        parts.append(f"takes a cell where {them}'s lines cross")
    elif work.blocked:
        parts.append(f"blocks {them}'s {start}")
    if work.made:
        parts.append(
            f"makes {NUMBERS[work.made]} {start}s" if work.made > 1 else f"makes an {start}"
        )
    lines = f"{work.open_lines or 'no'} open line{'s' * (work.open_lines > 1)}"
    return " and ".join(parts) or f"lies on {lines}"


def what_it_does(tactic: Tactic) -> str:
    """Return a phrase for what a move blocks and makes, or "" if the move is quiet.

    An example is "blocks X's open three and threatens C4".
    """
    them, made = tactic.player.opponent, what_it_makes(tactic)
    if tactic.leaves:  # The opponent wins first, so what the move makes does not matter.
        still = f"{them} can still complete a line at {list_cells(tactic.leaves, 'or')}"
        is_a_block = any(run.lacks == 1 for run in tactic.blocked)
        return f"blocks one threat, but {still}" if is_a_block else f"is too slow: {still}"
    if tactic.shape is Shape.FORK and tactic.made[0].is_open:
        made += f", {'which threatens both' if len(tactic.threats) == 2 else 'and threatens'}"
        made += f" {list_cells(tactic.threats)}"
    if not tactic.blocked:
        return made
    run = tactic.blocked[0]
    blocks = f"blocks {them}'s {run_name(run)}"
    return blocks if tactic.shape in (Shape.QUIET, Shape.FORK_THREAT) else f"{blocks} and {made}"


def what_it_makes(tactic: Tactic) -> str:
    """Return a phrase for what a move makes, such as "threatens C4", or "" if the move is quiet."""
    made, threats = tactic.made, tactic.threats
    match tactic.shape:
        case Shape.LINE:
            return f"completes {joined(made[0].marks)}"
        case Shape.FORK if made[0].is_open:
            return f"makes {a_run(made[0])}"
        case Shape.FORK:
            return f"threatens {'both ' if len(threats) == 2 else ''}{list_cells(threats)}"
        case Shape.DOUBLE_THREAT if threats:
            return f"makes a threat and {a_run(made[-1])} at once"
        case Shape.DOUBLE_THREAT:
            return f"makes two {run_name(made[0])}s at once"
        case Shape.THREAT:
            return f"threatens {threats[0]}"
        case Shape.OPEN_RUN:
            return f"makes {a_run(made[0])}"
        case Shape.FORK_THREAT:
            return "prepares a fork"
    return ""
