"""The reports of `solve --tree` and `solve --compare`."""

from collections.abc import Iterator, Sequence
from typing import Any

from tictactoe.agents.textbook import MethodCost, TreeNode
from tictactoe.engine import Player
from tictactoe.engine.notation import format_moves
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.text import counted
from tictactoe.reports.document import Block, Group, Line, Span, Table, mark_span

_LEGEND = (
    "Values are for X: +1 X wins, 0 draw, -1 O wins. X maximises, O minimises.",
    "* is the first move with the best value; a quicker win counts for no more.",
    "≤ and ≥ mark a bound: maybe not the true value, but enough to rule the move out.",
)


def tree_blocks(root: TreeNode) -> Iterator[Block]:
    """Yield the tree that alpha-beta searched, with its values and cut-offs, and a legend."""
    state = root.state
    title = f"{state.board:compact}  {describe_state(state)}  value {_value(root)}"
    top = Line([Span(title, "strong"), f"  ({counted(root.nodes, 'node')})"])
    yield Group([top, *_branches(root, indent="")])
    yield Group([Line(Span(sentence, "faint")) for sentence in _LEGEND])


def tree_json(node: TreeNode) -> dict[str, Any]:
    """Return what `solve --tree --json` prints for a node, with its children nested inside."""
    return {
        "board": format(node.state.board, "compact"),
        "value": node.value,
        "bound": {"≤": "upper", "≥": "lower"}.get(_bound(node)),
        "nodes": node.nodes,
        "chosen": node.chosen.state.positions[-1].name if node.chosen else None,
        "children": {child.state.positions[-1].name: tree_json(child) for child in node.children},
        "cut": [move.name for move in node.skipped],
    }


def comparison_blocks(costs: Sequence[MethodCost]) -> Iterator[Block]:
    """Yield a table of the nodes that each method searched. The first cost is plain minimax's."""
    plain_nodes = costs[0].nodes
    rows = [["Method", "Nodes", "Of plain", "Result"]]
    for cost in costs:
        if cost.nodes is None:
            rows.append([cost.method, "too many", "", "stopped"])
        else:
            share = f"{cost.nodes / plain_nodes:.2%}" if plain_nodes else ""
            result = {1: "X wins", 0: "draw", -1: "O wins", None: "not proven"}[cost.value]
            rows.append([cost.method, f"{cost.nodes:,}", share, result])
    yield Table(rows, "<>><")
    note = "The first four find the result; the solver labels every move, with its length."
    yield Line(Span(note, "faint"))


def _branches(node: TreeNode, indent: str) -> Iterator[Line]:
    """Yield a line for each move searched below `node`, and one for any moves that were cut off."""
    mover = node.state.next_player
    for child in node.children:
        is_last = child is node.children[-1] and not node.skipped
        branch = f"{indent}{'└─' if is_last else '├─'} "
        move = f" {child.state.positions[-1]}  {_value(child)}"
        star = " *" if child is node.chosen else ""
        yield Line([branch, mark_span(mover), move, star, Span(_remark(child), "faint")])
        yield from _branches(child, indent + ("   " if is_last else "│  "))
    if node.skipped:
        value, alpha, beta = map(_signed, (node.value, node.alpha, node.beta))
        if mover is Player.X:
            why = f"at least {value} here; O has {beta} elsewhere (beta)"
        else:
            why = f"at most {value} here; X has {alpha} elsewhere (alpha)"
        yield Line([f"{indent}└─ ", Span(f"cut {format_moves(node.skipped)}: {why}", "accent")])


def _remark(node: TreeNode) -> str:
    """Explain a node that has no children drawn: its game is over, or its subtree is left out."""
    if node.state.is_over:
        return f"  {describe_state(node.state)}"
    return "" if node.children else f"  ({counted(node.nodes, 'node')})"


def _bound(node: TreeNode) -> str:
    """Return ≤ or ≥ if the node's value is only a bound, and "" if it is exact."""
    if node.state.is_over:
        return ""
    if -1 < node.value <= node.alpha:
        return "≤"
    return "≥" if node.beta <= node.value < 1 else ""


def _value(node: TreeNode) -> str:
    return _bound(node) + _signed(node.value)


def _signed(value: int) -> str:
    return f"{value:+}" if value else "0"
