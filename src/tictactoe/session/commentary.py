"""What the analysis board says about the place that an `Explorer` has reached."""

from tictactoe.coach.analysis import Judgement
from tictactoe.coach.wording import caption
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.rendering.graph import Graph
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.text import percent
from tictactoe.reports import analyze as reports
from tictactoe.reports.history import describe_game
from tictactoe.session.explorer import Explorer
from tictactoe.session.view import ViewSettings

_MOVES_IN_HEADLINE = 5


def players(at: Explorer, settings: ViewSettings) -> str:
    """Name the game's players, or return "" on a board that began empty."""
    return " v ".join(settings.seat_name(at.game, side) for side in SIDES if at.length)


def headline(at: Explorer) -> str:
    """Say in a few words what is on the board."""
    if line := at.detour:
        moves = format_moves(line.shown[-_MOVES_IN_HEADLINE:])
        cut = "… " if line.depth > _MOVES_IN_HEADLINE else ""
        return f"{'Watching' if line.mistake else 'Trying'}: {cut}{moves}"
    if at.mistake:
        return f"{at.mistake.reason.player} about to play {at.mistake.reason.move}"
    is_last = at.length and at.ply == at.length
    return describe_game(at.game) if is_last else describe_state(at.state)


def status(at: Explorer) -> str:
    """Say how the game went. This is always one line, so that the panes below keep their place."""
    analysis = at.analysis
    if at.detour:
        return f"Branched off after move {len(at.detour.start.history)}"
    if not analysis.is_complete:
        return f"Reviewing… {len(analysis.moves)} of {at.length}"
    if not at.pace.paused:
        return str(at.pace)
    if deciding := analysis.deciding_move:
        result = f"for {deciding.favoured}" if deciding.favoured in SIDES else "as a draw"
        return f"{deciding.reason.player}'s move {deciding.number} decided it {result}"
    was = reports.unchanged_result(analysis) if analysis.moves else ""
    return was and f"Always {was}"


def graph(at: Explorer, rows: int) -> Graph:
    """Return the graph of the game or, on a board that began empty, of the moves tried."""
    if not at.length:
        moves = at.judgements_on_board()
        return Graph([*map(reports.graph_point, moves)], len(moves), rows)
    moves = [at.analysis.judgement(number + 1) for number in range(at.length)]
    game = Graph([*map(reports.graph_point, moves)], at.ply, rows)
    return game._replace(title="The real game; high favours X") if at.variation else game


def notes(at: Explorer, settings: ViewSettings) -> dict[int, str]:
    """Return the words to put beside each move in the list, by the move's number."""
    judged = at.judgements_on_board() if at.variation else at.analysis.moves
    words = {move.number: reports.list_note(move, settings.scheme) for move in judged if move}
    for move in at.state.history[-at.detour.depth :] if at.detour else ():
        words[move.move_number] = f"{{tried}} {words.get(move.move_number, '')}"
    return words


def comment(at: Explorer, settings: ViewSettings) -> str:
    """Return the coach's comment on the move on show."""
    variation, judgement = at.variation, at.judgement
    if variation and (mistake := variation.mistake):
        reason = mistake.reason
        start = f"{'Instead of' if reason.missed else 'After'} {reason.player}'s {reason.move}"
        step = f"{start}, step {variation.depth} of {len(reason.plan)}"
        return f"{step}: {caption(reason.plan[variation.depth - 1])}"
    if not (variation or at.ply):
        start = f"The start: {players(at, settings)}, {at.state.rules}." if at.length else ""
        advice = "Type or click a cell to try a move, for either side."
        return start if settings.line_mode else f"{start} {advice}".lstrip()
    last = at.state.history[-1] if variation else at.game.state.history[at.ply - 1]
    move = f"{'Trying move' if variation else 'Move'} {last.move_number}"
    move += f", {last.player} {last.position}"
    if not judgement:
        return f"{move}…"
    remarks = [reports.named_verdict(judgement)]
    if not variation and at.ply in at.study.revised:
        remarks.append("revised, now that earlier moves are searched")
    if not (judgement.reason.label.is_proven or judgement.estimate is None):
        remarks.append(f"{percent(judgement.estimate)} for X")
    remark = ", ".join(filter(None, remarks))
    text = f"{move}{f' ({remark})' if remark else ''}: {judgement.explanation}"
    return text if variation else f"{text}{_afterword(at, judgement, settings)}"


def _afterword(at: Explorer, judgement: Judgement, settings: ViewSettings) -> str:
    """Return what follows the comment on one of the game's own moves."""
    text = ""
    if at.mistake and judgement.reason.is_cut_short:
        key = "Type line" if settings.line_mode else "Press w"
        text = f" {key} to step through the rest of the attack."
    if at.ply == at.length and at.analysis.is_complete and not at.mistake:
        return f"{text}\n{reports.summary(at.analysis)}"
    if judgement is at.analysis.lesson_move:
        return f"{text}\n{reports.moral(at.analysis)}"
    return text
