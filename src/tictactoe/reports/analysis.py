"""The report of `analyze`, and the parts of it that the review screen shows too."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from tictactoe import ansi
from tictactoe.coach.analysis import Analysis, Judgement, Verdict
from tictactoe.coach.patterns import Tactic
from tictactoe.engine import Move, Outcome, Player
from tictactoe.engine.notation import format_moves, list_cells
from tictactoe.engine.player import SIDES
from tictactoe.plaintext import printable
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.renderers import Renderer
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, beside, block_width, table, wrap
from tictactoe.search import Result
from tictactoe.search.mistakes import Mistake

_MOST_BEST_MOVES_SHOWN = 3
_NARROWEST_TEXT = 30
_MOST_TICKS = 8
_GAP = 3


def analysis_text(
    analysis: Analysis,
    heading: str,
    renderer: Renderer,
    scheme: ColorScheme,
    humans: Collection[Player] = (),
) -> str:
    """Every move in a table, then each mistake on its board, then what it came to."""
    lines = [ansi.styled(printable(heading), scheme.strong), ""]
    if not analysis.moves:
        return "\n".join([*lines, "No move has been played, so there is nothing to judge."])
    rows = [["Move", "Played", "Minimax", "With best play", "Comment"]]
    lines += table(rows + [_row(move, scheme) for move in analysis.moves], "><<<<", scheme.strong)
    for move in analysis.moves:
        if move.is_mistake:
            lines += ["", *_mistake(move, renderer, scheme)]
    return "\n".join([*lines, "", *wrap(summary(analysis, humans), REPORT_WIDTH)])


def mistake_overlay(move: Judgement, steps: int | None = None) -> Overlay:
    """For the board before a mistake: the move, the better ones, and so many steps of its line."""
    reason = move.reason
    plan = reason.key_steps if steps is None else reason.plan[:steps]
    better = reason.better if len(reason.better) <= _MOST_TICKS else reason.better[:1]
    if steps:  # A line is easier to follow alone.
        better = ()
    return Overlay(mistake=reason.move, better=better, ghosts=_ghosts(plan), last_move=False)


def refutation_overlay(move: Judgement) -> Overlay:
    """The same, with no better move or missed win to give the answer away."""
    reason = replace(move.reason, missed=())
    is_punished = reason.label.result is Result.LOSS and reason.mistake is not Mistake.MISSED_WIN
    punishment = reason.key_steps if is_punished else ()
    return Overlay(mistake=reason.move, ghosts=_ghosts(punishment), last_move=False)


def mistake_legend(move: Judgement) -> str:
    """How to read the board of `mistake_overlay`."""
    line = "the win missed" if move.reason.missed else f"what follows {move.reason.move}"
    return f"✗ played   ✓ better{_ghost_legend(mistake_overlay(move).ghosts, line)}"


def refutation_legend(move: Judgement) -> str:
    """How to read the board of `refutation_overlay`."""
    return f"✗ your try{_ghost_legend(refutation_overlay(move).ghosts, 'what follows it')}"


def _ghost_legend(ghosts: Sequence[Move], meaning: str) -> str:
    numbers = ", ".join(f"{ghost.player.lower()}{ghost.move_number}" for ghost in ghosts[:2])
    return f"   {numbers}{'…' if len(ghosts) > 2 else ''} {meaning}" if ghosts else ""


def list_note(move: Judgement, scheme: ColorScheme) -> str:
    """What a list of moves says beside one, in as few words as tell a learner something."""
    if move.verdict is Verdict.BLUNDER:
        better = ansi.styled(f"✓ {move.reason.better[0]}", scheme.good)
        return f"{ansi.styled(move.verdict, _style(move, scheme))}  {better}"
    is_best = move.verdict is Verdict.BEST
    return ansi.styled(move.remark or ("best" if is_best else ""), _style(move, scheme))


def named_verdict(move: Judgement) -> str:
    """The verdict, where it is news. How soon a lost game ends is not."""
    is_news = move.verdict in (Verdict.BLUNDER, Verdict.INEXACT)
    return move.verdict if is_news and move.reason.value.result is not Result.LOSS else ""


def lesson(move: Judgement, humans: Collection[Player]) -> str:
    """What to remember of a mistake, unless the computer made it against a person."""
    return move.lesson if move.reason.player in humans or not humans else ""


def summary(analysis: Analysis, humans: Collection[Player] = ()) -> str:
    """Which move decided the game, each side's blunders, and what to remember."""
    deciding = analysis.deciding_move
    lines = [deciding_sentence(analysis), _blunders_sentence(analysis)]
    return "\n".join(filter(None, [*lines, lesson(deciding, humans) if deciding else ""]))


def deciding_sentence(analysis: Analysis) -> str:
    """Which move decided the game."""
    move = analysis.deciding_move
    if move is None:
        if not (was := unchanged_result(analysis)):
            return "No move is proven to have decided the game."
        return f"No move changed the result: with best play it was {was} from the start."
    reason = move.reason
    if reason.value.is_proven:
        change = f"turned a {reason.value.results} into a {reason.label.results}"
    elif move.is_doubtful:
        change = f"loses, and no loss was found after {list_cells(sorted(reason.better), 'or')}"
    else:
        change = "loses, where there was at least a draw"
    played_out = analysis.game.outcome not in (Outcome.IN_PROGRESS, Outcome.ABANDONED)
    verb = "decided the game" if played_out else "is the turning point"
    return f"Move {move.number} {verb}: {reason.player}'s {reason.move} {change}."


def unchanged_result(analysis: Analysis) -> str:
    """`a draw` or `a win for X`, if best play gave that at every move."""
    favoured = {each.favoured for each in analysis.moves}
    if None in favoured or len(favoured) > 1:
        return ""
    return "a draw" if favoured <= {Player.NONE} else f"a win for {favoured.pop()}"


def _style(move: Judgement, scheme: ColorScheme) -> str:
    if move.verdict is Verdict.BLUNDER:
        return ansi.combined(scheme.strong, scheme.bad)
    if move.reason.value.result is Result.LOSS:
        return scheme.faint
    return scheme.accent if move.reason.mistake else ""


def _ghosts(plan: Sequence[Tactic]) -> list[Move]:
    return [Move(step.player, step.move, move_number=n) for n, step in enumerate(plan, start=1)]


def _blunders_sentence(analysis: Analysis) -> str:
    if not any(analysis.blunders(side) for side in SIDES):
        return ""
    is_complete = all(move.verdict is not Verdict.UNKNOWN for move in analysis.moves)
    counts = (f"{side} {len(analysis.blunders(side)) or 'none'}" for side in SIDES)
    return f"Blunders{'' if is_complete else ' found'}: {', '.join(counts)}."


def _row(move: Judgement, scheme: ColorScheme) -> list[str]:
    reason, verdict = move.reason, named_verdict(move)
    comment = f"{verdict}: {move.remark}"
    return [
        str(move.number),
        f"{scheme.paint(reason.player)} {reason.move}",
        _minimax_plays(move),
        _outlook(move),
        ansi.styled(comment, _style(move, scheme)) if verdict else list_note(move, scheme),
    ]


def _minimax_plays(move: Judgement) -> str:
    reason, choices = move.reason, move.solution.choices
    if not (reason.value.is_proven or reason.nothing_else_holds):
        return f"maybe {reason.move if reason.move in choices else choices[0]}"
    if len(choices) == move.before.board.empty_count > 1:
        return "any cell"
    first_if_played = sorted(choices, key=lambda choice: choice != reason.move)
    more = "…" if len(choices) > _MOST_BEST_MOVES_SHOWN else ""
    return format_moves(sorted(first_if_played[:_MOST_BEST_MOVES_SHOWN])) + more


def _outlook(move: Judgement) -> str:
    """The move's label, told by who wins. Down the column its number counts the moves off."""
    label, us = move.reason.label, move.reason.player
    if label.plies:
        return f"{move.favoured} wins in {'at most ' if label.at_most else ''}{label.plies}"
    if label.ruled_out:
        return f"{us if label.worst >= 0 else us.opponent} cannot lose"
    return "draw" if label.is_proven else ""


def _mistake(move: Judgement, renderer: Renderer, scheme: ColorScheme) -> list[str]:
    reason = move.reason
    board = renderer.draw(move.before, mistake_overlay(move)).split("\n")
    what = {Verdict.BLUNDER: "is a blunder", Verdict.INEXACT: reason.mistake}.get(
        move.verdict, move.remark
    )
    title = ansi.styled(f"Move {move.number}: {reason.player} {reason.move} {what}", scheme.strong)
    legend = ansi.styled(mistake_legend(move), scheme.faint)
    column = block_width(board) + _GAP
    if REPORT_WIDTH - column < _NARROWEST_TEXT:
        return [title, *board, legend, *wrap(move.explanation, REPORT_WIDTH)]
    words = ["", *wrap(move.explanation, REPORT_WIDTH - column)]
    return [title, *beside(board, words, column), legend]
