"""The report of `analyze`, with the sentences and overlays that the screens borrow from it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tictactoe.coach.analysis import Analysis, Judgement, Verdict
from tictactoe.engine import Move, Outcome, Player
from tictactoe.engine.notation import format_moves, list_cells
from tictactoe.engine.patterns import Tactic
from tictactoe.engine.player import SIDES
from tictactoe.engine.sgf import write_sgf
from tictactoe.plaintext import printable
from tictactoe.rendering.graph import Graph, Point
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.schemes import PLAIN, ColorScheme
from tictactoe.rendering.text import percent
from tictactoe.reports.document import (
    Block,
    Figure,
    Group,
    Heading,
    Paragraph,
    Span,
    Table,
    Text,
    mark_span,
    styled_text,
)
from tictactoe.search import Result
from tictactoe.search.mistakes import Mistake
from tictactoe.storage import SavedGame

_MAX_BEST_MOVES_LISTED = 3
_MAX_BETTER_MOVES_TICKED = 8


def analysis_blocks(analysis: Analysis, heading: str) -> Iterator[Block]:
    """Yield a table and a graph of the moves, a board for each mistake, and a summary.

    The board of the game's lesson comes first.
    """
    yield Heading(heading)
    if not analysis.moves:
        yield Paragraph("No move has been played, so there is nothing to judge.")
        return
    headings = ["Move", "Played", "Minimax", "With best play", "Comment"]
    yield Table([headings, *map(_row, analysis.moves)], "><<<<")
    if any(move.estimate is not None for move in analysis.moves):
        yield Graph([graph_point(move) for move in analysis.moves])
    first = analysis.lesson_move
    for move in sorted(analysis.moves, key=lambda move: move is not first):
        if move.is_mistake:
            yield _mistake_block(move)
    yield Group([Paragraph(sentence) for sentence in _summary_sentences(analysis)])


def analysis_sgf(analysis: Analysis, game: SavedGame) -> str:
    """Return the game as SGF, with the coach's comments."""
    notes = [{"C": summary(analysis)} if analysis.moves else {}]
    for move in analysis.moves:
        outlook = styled_text(_outlook(move), PLAIN)
        notes.append({"C": f"{move.explanation} ({outlook})" if outlook else move.explanation})
        if move.is_mistake:  # SGF's sign for a bad move is 1, and for a very bad one 2.
            notes[-1]["BM"] = "2" if move.verdict is Verdict.BLUNDER else "1"
    return write_sgf(game.state, printable(game.x), printable(game.o), notes, game.outcome.winner)


def graph_point(move: Judgement | None) -> Point:
    """Return the graph's point for a move, which is None if it is not judged yet."""
    return Point(move.estimate, move.reason.label.is_proven, move.is_mistake) if move else Point()


# The table of moves


def list_note(move: Judgement, scheme: ColorScheme) -> str:
    """Return the few styled words to put beside a move in the review screen's list.

    The list is too narrow for a mistake's name, so it gives the kind and a better move.
    """
    if not move.is_mistake:
        return styled_text(_note(move), scheme)
    kind = "oversight" if move.reason.is_oversight else "mistake"
    kind = "blunder" if move.verdict is Verdict.BLUNDER else kind
    better = Span(f"✓ {move.reason.better[0]}", "good")
    return styled_text([_comment_span(kind, move), "  ", better], scheme)


def named_verdict(move: Judgement) -> str:
    """Return "blunder" or "inexact" if the move is one, unless its game was already lost."""
    is_fault = move.verdict in (Verdict.BLUNDER, Verdict.INEXACT) and not move.is_opening
    return move.verdict if is_fault and move.reason.value.result is not Result.LOSS else ""


def _row(move: Judgement) -> list[Text]:
    reason, verdict = move.reason, named_verdict(move)
    return [
        str(move.number),
        [mark_span(reason.player), f" {reason.move}"],
        _best_moves(move),
        _outlook(move),
        _comment_span(f"{verdict}: {move.remark}", move) if verdict else _note(move),
    ]


def _best_moves(move: Judgement) -> str:
    """Say what minimax would have played. A list that is cut short keeps the move played."""
    reason, choices = move.reason, move.solution.choices
    lead = reason.better[0] if move.is_mistake else None
    # Upper bounds do not show the longest defence, and a brief search's guess is no advice.
    is_guess = (
        reason.value.at_most if reason.value.result is Result.LOSS else not reason.value.is_proven
    )
    if is_guess and not (reason.nothing_else_holds and len(reason.better) == 1):
        return f"maybe {lead}" if lead else ""
    if len(choices) == move.before.board.empty_count > 1:
        return "any cell"
    listed = sorted(choices, key=lambda choice: choice not in (reason.move, lead))
    listed = sorted(listed[:_MAX_BEST_MOVES_LISTED], key=lambda choice: (choice != lead, choice))
    return format_moves(listed) + ("…" if len(choices) > _MAX_BEST_MOVES_LISTED else "")


def _outlook(move: Judgement) -> Text:
    """Say where the move leads with best play.

    It names the winner ("X wins in 3") for both sides' moves, so a column of these counts down.
    """
    label, mover = move.reason.label, move.reason.player
    if label.plies:
        return f"{move.favoured} wins in {'at most ' if label.at_most else ''}{label.plies}"
    if label.ruled_out:
        return f"{mover if label.worst >= 0 else mover.opponent} cannot lose"
    if label.is_proven or move.estimate is None:
        return "draw" if label.is_proven else ""
    return Span(f"{percent(move.estimate)} for X", "faint")


def _note(move: Judgement) -> Text:
    """Comment on a move in two or three words."""
    if move.is_opening:
        return Span("random opening", "faint")
    if move.remark or move.verdict is not Verdict.BEST:
        return _comment_span(move.remark, move)
    return _comment_span("keeps the win" if move.reason.label.at_most else "best", move)


def _comment_span(comment: str, move: Judgement) -> Span:
    """Style a comment by how much its move matters: a blunder most, one in a lost game least."""
    if move.verdict is Verdict.BLUNDER:
        return Span(comment, "bad", is_strong=True)
    if move.reason.value.result is Result.LOSS and not move.is_mistake:
        return Span(comment, "faint")
    return Span(comment, "accent" if move.reason.mistake else None)


# A mistake on its board


def mistake_overlay(move: Judgement) -> Overlay:
    """Return an overlay of a mistake, its pattern, the better moves, and why the move is wrong."""
    reason = move.reason
    better = reason.better if len(reason.better) <= _MAX_BETTER_MOVES_TICKED else reason.better[:1]
    return Overlay(
        mistake=reason.move,
        better=better,
        marked=reason.pattern,
        ghosts=_ghosts(reason.key_steps),
        last_move=False,
    )


def refutation_overlay(move: Judgement) -> Overlay:
    """Return the overlay for a wrong try in practice: the move, and how it would be punished.

    It shows no better move and no missed win, since those would give the answer away.
    """
    reason = replace(move.reason, missed=())
    is_punished = reason.label.result is Result.LOSS and reason.mistake is not Mistake.MISSED_WIN
    overlay = Overlay(mistake=reason.move, last_move=False)
    if is_punished:
        return replace(overlay, ghosts=_ghosts(reason.key_steps), marked=reason.pattern)
    return overlay


def follow_up_overlay(move: Judgement) -> Overlay:
    """Return an overlay, for the board after a winning move, that shows the way to its fork."""
    return Overlay(ghosts=_ghosts(move.reason.follow_up))


def follow_up_legend(move: Judgement) -> str:
    """Return the line that explains the signs of `follow_up_overlay`, or "" if it has none."""
    return _line_legend(follow_up_overlay(move), move, "what could follow").lstrip()


def mistake_legend(move: Judgement) -> str:
    """Return the line that explains the signs of `mistake_overlay`."""
    meaning = "the win missed" if move.reason.missed else f"what follows {move.reason.move}"
    line = _line_legend(mistake_overlay(move), move, meaning)
    return f"✗ played   ✓ better for {move.reason.player}{line}"


def refutation_legend(move: Judgement) -> str:
    """Return the line that explains the signs of `refutation_overlay`."""
    return f"✗ your try{_line_legend(refutation_overlay(move), move, 'what follows it')}"


def _mistake_block(move: Judgement) -> Group:
    reason = move.reason
    fault = "is a blunder" if move.verdict is Verdict.BLUNDER else move.remark
    heading = Heading(f"Move {move.number}: {reason.player} {reason.move} {fault}")
    text = move.explanation
    if reason.is_cut_short:
        text += " Only the first moves are drawn: in a review, w steps through the rest."
    figure = Figure(move.before, mistake_overlay(move), mistake_legend(move), text)
    return Group([heading, figure])


def _ghosts(plan: Sequence[Tactic]) -> list[Move]:
    """Turn a plan's steps into moves, numbered from 1, for an overlay to show."""
    return [Move(step.player, step.move, move_number=n) for n, step in enumerate(plan, start=1)]


def _line_legend(overlay: Overlay, move: Judgement, meaning: str) -> str:
    """Return the end of a legend, such as `   <X> part of the attack   x1, o2… what follows B1`."""
    ghosts, legend = overlay.ghosts, ""
    if overlay.marked:
        legend += f"   <{move.before.board[min(overlay.marked)]}> part of the attack"
    if ghosts:
        numbers = ", ".join(f"{ghost.player.lower()}{ghost.move_number}" for ghost in ghosts[:2])
        legend += f"   {numbers}{'…' if len(ghosts) > 2 else ''} {meaning}"
    return legend


# The summary


def summary(analysis: Analysis) -> str:
    """Say which move decided the game, how often each side blundered, and what to remember."""
    return "\n".join(_summary_sentences(analysis))


def moral(analysis: Analysis) -> str:
    """Say what to learn from the game's lesson, and point to any deeper mistake before it."""
    lesson, deciding = analysis.lesson_move, analysis.deciding_move
    if lesson is None:
        return ""
    if deciding is None or deciding.number >= lesson.number:
        return lesson.lesson
    cause = ", in the random opening" if deciding.is_opening else ""
    return f"{lesson.lesson} The game was decided earlier, at move {deciding.number}{cause}."


def unchanged_result(analysis: Analysis) -> str:
    """Return "a draw" or "a win for X" if best play gave that after every move, and else ""."""
    favoured = {move.favoured for move in analysis.moves}
    if None in favoured or len(favoured) > 1:
        return ""
    return "a draw" if favoured <= {Player.NONE} else f"a win for {favoured.pop()}"


def _summary_sentences(analysis: Analysis) -> list[str]:
    sentences = [_deciding_sentence(analysis), _blunders_sentence(analysis)]
    if move := analysis.lesson_move:
        if move is not analysis.deciding_move:
            played = f"{move.reason.player}'s {move.reason.move}"
            sentences.append(f"The lesson is move {move.number}: {played} {move.remark}.")
        sentences.append(move.lesson)
    return [sentence for sentence in sentences if sentence]


def _deciding_sentence(analysis: Analysis) -> str:
    """Say which move decided the game, or that none did."""
    move = analysis.deciding_move
    if move is None:
        if result := unchanged_result(analysis):
            return f"No move changed the result: with best play it was {result} from the start."
        return "No move is proven to have decided the game."
    reason = move.reason
    if reason.value.is_proven:
        change = f"turned a {reason.value.results} into a {reason.label.results}"
    elif move.is_doubtful:
        change = f"loses, and no loss was found after {list_cells(reason.better, 'or')}"
    else:
        change = "loses, where there was at least a draw"
    played_out = analysis.game.outcome not in (Outcome.IN_PROGRESS, Outcome.ABANDONED)
    verb = "decided the game" if played_out else "is the turning point"
    whose = "the random opening's" if move.is_opening else f"{reason.player}'s"
    return f"Move {move.number} {verb}: {whose} {reason.move} {change}."


def _blunders_sentence(analysis: Analysis) -> str:
    """Count each side's blunders. If some moves could not be judged, there may be more."""
    if not any(analysis.blunders(side) for side in SIDES):
        return ""
    is_complete = all(move.verdict is not Verdict.UNKNOWN for move in analysis.moves)
    counts = (f"{side} {len(analysis.blunders(side)) or 'none'}" for side in SIDES)
    return f"Blunders{'' if is_complete else ' found'}: {', '.join(counts)}."
