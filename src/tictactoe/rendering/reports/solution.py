"""The report of `solve`."""

from collections.abc import Sequence
from typing import Any

from tictactoe import ansi
from tictactoe.engine import GameState, Position
from tictactoe.engine.notation import format_moves
from tictactoe.rendering.panes import describe_search, describe_state
from tictactoe.rendering.renderer import Overlay, Renderer
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.search import Label, Solution


def label_json(label: Label) -> dict[str, Any]:
    """A label, as every `--json` gives it."""
    return {"result": label.result, "plies": label.plies}


def solution_json(state: GameState, solution: Solution, line: Sequence[Position]) -> dict[str, Any]:
    """`solve --json`."""
    return {
        "board": format(state.board, "compact"),
        "to_move": state.next_player,
        "outcome": state.outcome,
        "best": [move.name for move in solution.best],
        "moves": {move.name: label_json(label) for move, label in solution.labels.items()},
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
    if solution.value.is_proven:
        lines.append(
            f"Result:  {solution.value}" + f" for {state.next_player}" * bool(solution.value.plies)
        )
        lines.append(f"Best:    {format_moves(solution.best)}")
        lines.append(f"Line:    {format_moves(line)}")
    else:
        lines.append("Result:  not proven within the search's budget")
        lines.append(f"Guess:   {format_moves(solution.best)}")
    source = " (from the opening book)" if solution.from_book else ""
    lines.append(f"Search:  {describe_search(solution.stats)}{source}")
    if any(label.plies for label in solution.labels.values()):
        lines.append(
            ansi.styled("A number counts both sides' moves, from that one on.", scheme.faint)
        )
    return "\n".join(lines)
