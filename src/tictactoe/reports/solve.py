"""The report of `solve`: a position with every move labelled."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from tictactoe.engine import GameState, Position
from tictactoe.engine.notation import format_moves
from tictactoe.rendering.overlay import Overlay
from tictactoe.rendering.panes import (
    LABEL_NUMBERS,
    PARTIAL_LABELS,
    describe_search,
    describe_state,
    list_candidates,
)
from tictactoe.rendering.text import percent
from tictactoe.reports.document import Block, Facts, Figure, Group, Heading, Legend, Line, Span
from tictactoe.search import Solution


def solution_json(state: GameState, solution: Solution, line: Sequence[Position]) -> dict[str, Any]:
    """Return what `solve --json` prints. `line` is the moves of perfect play from `state`."""
    return {
        "board": format(state.board, "compact"),
        "rules": asdict(state.rules),
        "to_move": state.next_player,
        "outcome": state.outcome,
        "best": [move.name for move in solution.best],
        "estimate": solution.estimate,
        "candidates": [candidate.to_dict() for candidate in solution.candidates],
        "moves": {move.name: label.to_dict() for move, label in solution.labels.items()},
        "line": [move.name for move in line],
        "nodes": solution.stats.nodes,
        "cache_hits": solution.stats.cache_hits,
    }


def solution_blocks(
    state: GameState, solution: Solution, line: Sequence[Position]
) -> Iterator[Block]:
    """Yield the labelled board, with its result, its best moves and the `line` of perfect play."""
    overlay = Overlay(labels=solution.labels, candidates=solution.candidates, last_move=False)
    blocks: list[Block] = [
        Heading(f"{state.rules} · {describe_state(state)}"),
        Figure(state, overlay),
    ]
    if not state.is_over:
        candidates = map(Line, list_candidates(solution.candidates))
        blocks += [_facts(state, solution, line), *candidates, *_legends(solution)]
    yield Group(blocks)


def _facts(state: GameState, solution: Solution, line: Sequence[Position]) -> Facts:
    value = solution.value
    if value.is_proven or value.ruled_out:
        result = str(value) if value.code == "D" else f"{value} for {state.next_player}"
    else:
        result = "not proven within the search's budget"
    estimate = None if value.is_proven else solution.estimate
    facts = {
        "Result": result,
        "Estimate": "" if estimate is None else f"{percent(estimate)} for {state.next_player}",
        "Best" if value.is_proven else "Guess": format_moves(solution.best),
        "Line": format_moves(line),
        "Search": describe_search(solution.stats),
    }
    return Facts({name: text for name, text in facts.items() if text})


def _legends(solution: Solution) -> Iterator[Block]:
    """Yield a line to explain each kind of label that is on the board."""
    if any(label.plies for label in solution.labels.values()):
        yield Line(Span(LABEL_NUMBERS, "faint"))
    if not all(label.is_exact for label in solution.labels.values()):
        yield Legend(PARTIAL_LABELS)
