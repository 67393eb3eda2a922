"""The report of `analyze`."""

from functools import reduce
from typing import Any

from tictactoe import ansi
from tictactoe.coach.analysis import Analysis, Judgement, Verdict
from tictactoe.coach.reasons import Motif
from tictactoe.engine import Outcome, Player, Position, make_move
from tictactoe.engine.notation import format_moves
from tictactoe.engine.player import SIDES
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.reports.solution import label_json
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, beside, block_width, table, wrap
from tictactoe.search import Result

_MOST_BEST_MOVES_SHOWN = 5
_LONGEST_DRAW_SHOWN = 8
_NARROWEST_TEXT = 36
_BOARD_LEGEND = "Below, ( ) is the move played and < > a cell that the text names."
_TABLE_LEGEND = "(with best play; a number counts both sides' moves, from that one on)"
_SWING_SIGNS = {Player.X: "X", Player.O: "O", Player.NONE: "=", None: "?"}


def analysis_json(analysis: Analysis, outcome: Outcome) -> dict[str, Any]:
    """`analyze --json`."""
    deciding = analysis.deciding_move
    return {
        "outcome": outcome,
        "moves": [
            {
                "number": move.number,
                "player": move.reason.player,
                "move": move.reason.move.name,
                "label": label_json(move.reason.label),
                "best": [best.name for best in move.reason.best],
                "verdict": move.verdict,
                "explanation": move.explanation,
                "line": [step.name for step in move.reason.line],
            }
            for move in analysis.moves
        ],
        "deciding_move": deciding.number if deciding else None,
    }


def analysis_text(analysis: Analysis, heading: str, renderer: Renderer, scheme: ColorScheme) -> str:
    """Every move in a table, then each mistake on its board, then what it came to."""
    lines = [ansi.styled(heading, scheme.strong), ""]
    if not analysis.moves:
        return "\n".join([*lines, "No move has been played, so there is nothing to judge."])
    rows = [["Move", "Played", "Leads to", "Verdict", "Minimax plays"]]
    rows += [_row(move, scheme) for move in analysis.moves]
    lines += [*table(rows, "><<<<", scheme.strong), ansi.styled(_TABLE_LEGEND, scheme.faint)]
    if mistakes := [move for move in analysis.moves if move.is_mistake]:
        lines += ["", ansi.styled(_BOARD_LEGEND, scheme.faint)]
    for move in mistakes:
        lines += ["", *_mistake(move, renderer, scheme)]
    lines += ["", *wrap(deciding_sentence(analysis), REPORT_WIDTH), *_swing(analysis, scheme)]
    return "\n".join([*lines, *accuracy_lines(analysis)])


def marked_cells(move: Judgement) -> set[Position]:
    """The cells that a move's explanation speaks of."""
    reason = move.reason
    better = reason.best if move.is_mistake else ()
    named = {*reason.cells, *([reason.key] if reason.key else better)}
    if reason.motif is Motif.BLOCK_THEN_FORK:
        named.update(reason.line[:2])
    empty = {at for at in named if move.before.board[at] is Player.NONE}
    return empty - {reason.move}


def line_sentence(move: Judgement) -> str:
    """Perfect play after the move, and how it ends."""
    reason = move.reason
    if not reason.line:
        return ""
    is_draw = reason.label.result is Result.DRAW
    line = reason.line[:_LONGEST_DRAW_SHOWN] if is_draw else reason.line
    end = reduce(make_move, (reason.move, *line), move.before)
    play = "The best play found" if reason.label.at_most else "Best play from there"
    steps = f"{play}, {reason.player.opponent} first: {format_moves(line)}"
    if end.is_over and line == reason.line:
        return f"{steps}. {describe_state(end)}."
    winner = reason.player if reason.label.result is Result.WIN else reason.player.opponent
    return f"{steps}, on to {'a draw' if is_draw else f'a win for {winner}'}."


def deciding_sentence(analysis: Analysis) -> str:
    """Which move decided the game."""
    move = analysis.deciding_move
    if move is None:
        unproven = any(each.verdict is Verdict.UNKNOWN for each in analysis.moves)
        if unproven:
            return "Some positions are not proven, so no move can be said to have decided the game."
        start = analysis.swing[0] if analysis.moves else Player.NONE
        was = "a draw" if start is Player.NONE else f"a win for {start}"
        return f"No move changed the result: with best play it was {was} from the start."
    reason = move.reason
    change = f"turned a {reason.value.results} into a {reason.label.results}"
    played_out = analysis.game.outcome not in (Outcome.IN_PROGRESS, Outcome.ABANDONED)
    verb = "decided the game" if played_out else "is the turning point"
    return f"Move {move.number} {verb}: {reason.player}'s {reason.move} {change}."


def accuracy_lines(analysis: Analysis) -> list[str]:
    """For each side, how many of its moves kept the result."""
    lines = []
    for side in SIDES:
        kept, judged = analysis.accuracy(side)
        unproven = sum(move.reason.player is side for move in analysis.moves) - judged
        aside = f" ({unproven} more could not be judged)" if unproven else ""
        if judged:
            lines.append(f"{side}: {kept} of {judged} moves kept the result{aside}.")
        elif unproven:
            lines.append(f"{side}: no move could be judged.")
    return lines


def _row(move: Judgement, scheme: ColorScheme) -> list[str]:
    reason, choices = move.reason, move.solution.choices
    best = format_moves(choices[:_MOST_BEST_MOVES_SHOWN])
    if (more := len(choices) - _MOST_BEST_MOVES_SHOWN) > 0:
        everything = len(choices) == move.before.board.empty_count
        best = "any cell" if everything else f"{best} and {more} more"
    styles = {
        Verdict.BLUNDER: scheme.bad,
        Verdict.INEXACT: scheme.accent,
        Verdict.UNKNOWN: scheme.faint,
    }
    return [
        str(move.number),
        f"{scheme.paint(reason.player)} {reason.move}",
        ansi.styled(str(reason.label), scheme.result(reason.label.result)),
        ansi.styled(move.verdict, styles.get(move.verdict, "")),
        best if reason.value.is_proven else f"{best} (a guess)",
    ]


def _mistake(move: Judgement, renderer: Renderer, scheme: ColorScheme) -> list[str]:
    reason = move.reason
    after = make_move(move.before, reason.move)
    board = renderer.draw(after, Overlay(marked=marked_cells(move))).split("\n")
    if move.verdict is Verdict.INEXACT:
        winning = reason.label.result is Result.WIN
        what = "is inexact: " + ("a slower win" if winning else "a faster loss")
    else:
        what = "is a blunder" if move.verdict is Verdict.BLUNDER else "overlooks something"
    title = ansi.styled(f"Move {move.number}: {reason.player} {reason.move} {what}", scheme.strong)
    words = f"{move.explanation}\n\n{line_sentence(move)}".strip()
    room = REPORT_WIDTH - block_width(board) - 3
    if room < _NARROWEST_TEXT:
        return [title, *board, *wrap(words, REPORT_WIDTH)]
    return [title, *beside(board, ["", *wrap(words, room)], gap=3)]


def _swing(analysis: Analysis, scheme: ColorScheme) -> list[str]:
    signs = [
        ansi.styled(_SWING_SIGNS[side], scheme.mark(side) if side in SIDES else scheme.faint)
        for side in analysis.swing
    ]
    picture = (" " if len(signs) <= 26 else "").join(signs)
    legend = "(who wins with best play, at the start and after each move; = draw, ? unproven)"
    return [f"Swing: {picture}", ansi.styled(legend, scheme.faint)]
