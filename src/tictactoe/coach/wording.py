"""A `Reason`, put into one plain sentence."""

from tictactoe.coach.reasons import Motif, Reason
from tictactoe.engine import Position
from tictactoe.engine.notation import list_cells
from tictactoe.search import DRAW, Result

_MOST_CELLS_LISTED = 4

_SENTENCES = {
    Motif.WINS: "{move} wins: it completes {run}",
    Motif.BLOCKS: "{move} blocks {them}'s line {run}{outlook}",
    Motif.FORKS: "{move} forks: it threatens {threats}, and {them} can block only one",
    Motif.FORCES_WIN: "{move} forces a win: whatever {them} does, {us} gets a line {soon}",
    Motif.SQUEEZES: "{move} wins: {them} runs out of safe cells and must complete a line",
    Motif.HOLDS_DRAW: "{move} {is_one_of} the draw",
    Motif.CANNOT_LOSE: "{move} is safe: with best play {us} gets at least a draw",
    Motif.DELAYS_LOSS: "Every move loses to perfect play, {lasts}",
    Motif.HAS_NO_SAFE_CELL: "{us} has no safe cell left: {move} completes {run}",
    Motif.UNPROVEN: "The search could not prove where {move} leads{sure_win}",
    Motif.MISSED_WIN: "{move} misses an immediate win: {key} completes {run}{consequence}",
    Motif.MISSED_FORK: (
        "{move} misses a fork: {key} threatens {threats}, "
        "and {them} can block only one{consequence}"
    ),
    Motif.MISSED_FORCED_WIN: "{move} misses {missed_win}{consequence}",
    Motif.MISSED_BLOCK: "{move} misses a block: {them} can play {key} and complete {run}{instead}",
    Motif.ALLOWED_FORK: "{move} allows a fork: {them} plays {key} and threatens {threats}{instead}",
    Motif.FORCED_A_FORK: (
        "{move} forces {them} to block at {key}, and that block forks {threats}{instead}"
    ),
    Motif.BLOCK_THEN_FORK: (
        "After {move}, {them} plays {reply}, {us} must block at {answer}, "
        "and {key} then forks {threats}{instead}"
    ),
    Motif.ALLOWED_FORCED_WIN: "{move} lets {them} force a line {soon}{starting}{instead}",
    Motif.COMPLETED_LINE: "{move} completes {us}'s own line {run}, which loses{instead}",
    Motif.RUNS_OUT_OF_SAFE_CELLS: (
        "After {move}, {they_play}{us} runs out of safe cells {survival}{instead}"
    ),
}
_OUTLOOKS = {
    Result.WIN: ", and goes on to win",
    Result.DRAW: " and holds the draw",
    Result.LOSS: ", but the game is lost all the same",
    Result.UNKNOWN: "",
}
_CONSEQUENCES = {
    Result.WIN: "; {move} still wins, but more slowly",
    Result.DRAW: "; now {them} can draw",
    Result.LOSS: "; now {them} can win",
    Result.UNKNOWN: "",
}


def explain(reason: Reason, name_better: bool = True) -> str:
    """The sentence for a move that was played."""
    us, them, line = reason.player, reason.player.opponent, reason.line
    plies = reason.label.plies or 0
    safe_moves = plies // 2 - 1
    template = _SENTENCES[reason.motif]
    return (
        template.format(
            us=us,
            them=them,
            move=reason.move,
            key=reason.key,
            reply=line[0] if line else "",
            answer=line[1] if len(line) > 1 else "",
            run="-".join(map(str, reason.cells)),
            threats=("both " if len(reason.cells) == 2 else "") + list_cells(reason.cells),
            soon=f"within {plies // 2} more turns",
            survival=f"after at most {_count_moves(safe_moves)}" if safe_moves else "at once",
            starting=f", starting at {reason.key}" if reason.key else "",
            they_play=f"{them} plays {reason.key}, and " if reason.key else "",
            sure_win=_instead(reason) if reason.value.result is Result.WIN else "",
            lasts=_lasts(reason),
            is_one_of="is the only move that holds" if reason.only_one_holds else "holds",
            outlook=_OUTLOOKS[reason.label.result],
            consequence=_CONSEQUENCES[reason.label.result].format(move=reason.move, them=them),
            missed_win=_missed_win(reason),
            instead=_instead(reason) if name_better else "",
        )
        + "."
    )


def suggest(reason: Reason) -> str:
    """The sentence for a hint."""
    if reason.motif is Motif.UNPROVEN:
        return f"{reason.move} looks best, but the search could not prove it."
    others = tuple(move for move in reason.best if move != reason.move)
    if reason.motif is Motif.HOLDS_DRAW and reason.value == DRAW and others:
        return f"{reason.move} holds the draw; so would {_some_of(others)}."
    return explain(reason)


def refute(reason: Reason) -> str:
    """What is wrong with a move, without giving away the right one."""
    if not reason.label.is_proven:
        return f"No forced win was found after {reason.move}."
    if reason.motif not in (Motif.MISSED_WIN, Motif.MISSED_FORK, Motif.MISSED_FORCED_WIN):
        return explain(reason, name_better=False)
    gain = "draw" if reason.label == DRAW else "win"
    return f"After {reason.move}, {reason.player.opponent} can {gain}."


def _lasts(reason: Reason) -> str:
    if reason.label.is_exact and reason.label == reason.value:
        return f"and none lasts longer than {reason.move}"
    return f"{reason.move} included"


def _missed_win(reason: Reason) -> str:
    wins = {Result.WIN: "a quicker win", Result.UNKNOWN: "a proven win"}
    win = wins.get(reason.label.result, "a win")
    if reason.misere:
        return f"{win}: after {reason.key}, {reason.player.opponent} runs out of safe cells first"
    turns = ((reason.value.plies or 0) + 1) // 2
    soon = f"{'within' if reason.value.at_most else 'in'} {turns} turns"
    return f"{win}: starting at {reason.key}, {reason.player} forces a line {soon}"


def _instead(reason: Reason) -> str:
    """What should have been played, and what it was worth."""
    best = _some_of(reason.best)
    holding = f"only {best} held" if reason.only_one_holds else f"{best} would have held"
    return {
        Result.WIN: f"; {best} would have won",
        Result.DRAW: f"; {holding} the draw",
        Result.LOSS: f"; the game was already lost, but {best} would have held out longer",
        Result.UNKNOWN: f"; {best} looks better for {reason.player}, though that is not proven",
    }[reason.value.result]


def _some_of(moves: tuple[Position, ...]) -> str:
    if len(moves) <= _MOST_CELLS_LISTED:
        return list_cells(moves, "or")
    return f"{moves[0]}, {moves[1]} or any of {len(moves) - 2} others"


def _count_moves(count: int) -> str:
    return f"{count} more move{'' if count == 1 else 's'}"
