"""The report of `solve`."""

from collections.abc import Sequence
from typing import Any

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.engine.notation import format_moves
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import LABEL_NUMBERS, PARTIAL_LABELS, describe_search, describe_state
from tictactoe.rendering.renderers import Renderer
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import REPORT_WIDTH, wrap
from tictactoe.search import Solution

_HEADING_WIDTH = len("Result:  ")


def solution_json(state: GameState, solution: Solution, line: Sequence[Position]) -> dict[str, Any]:
    """`solve --json`."""
    return {
        "board": format(state.board, "compact"),
        "to_move": state.next_player,
        "outcome": state.outcome,
        "best": [move.name for move in solution.best],
        "moves": {move.name: label.to_dict() for move, label in solution.labels.items()},
        "line": [move.name for move in line],
        "nodes": solution.stats.nodes,
        "cache_hits": solution.stats.cache_hits,
    }


def solution_text(
    state: GameState,
    solution: Solution,
    line: Sequence[Position],
    renderer: Renderer,
    scheme: ColorScheme,
) -> str:
    """The labelled board, the best moves and the line of perfect play."""
    heading = f"{state.rules} · {describe_state(state)}"
    lines = [
        ansi.styled(heading, scheme.strong),
        renderer.draw(state, Overlay(labels=solution.labels, last_move=False)),
    ]
    if state.is_over:
        return "\n".join(lines)
    value = solution.value
    whose = "" if value.code == "D" else f" for {state.next_player}"
    if value.is_proven or value.ruled_out:
        lines.append(f"Result:  {value}{whose}")
    else:
        lines.append("Result:  not proven within the search's budget")
    lines += _move_rows("Best:" if value.is_proven else "Guess:", solution.best)
    lines += _move_rows("Line:", line)
    lines.append(f"Search:  {describe_search(solution.stats)}")
    if any(label.plies for label in solution.labels.values()):
        lines.append(ansi.styled(LABEL_NUMBERS, scheme.faint))
    if not all(label.is_exact for label in solution.labels.values()):
        lines.append(ansi.styled(PARTIAL_LABELS, scheme.faint))
    return "\n".join(lines)


def _move_rows(heading: str, moves: Sequence[Position]) -> list[str]:
    rows = wrap(format_moves(moves), REPORT_WIDTH - _HEADING_WIDTH) if moves else []
    return [
        ("" if index else heading).ljust(_HEADING_WIDTH) + row for index, row in enumerate(rows)
    ]
