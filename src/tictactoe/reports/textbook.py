"""The reports of `solve --tree` and `solve --compare`."""

from collections.abc import Iterator, Sequence
from typing import Any

from tictactoe import ansi
from tictactoe.agents.textbook import MethodCost, TreeNode
from tictactoe.engine import Player
from tictactoe.engine.notation import format_moves
from tictactoe.rendering.panes import describe_state
from tictactoe.rendering.schemes import ColorScheme
from tictactoe.rendering.text import counted, table

_LEGEND = (
    "Values are for X: +1 X wins, 0 draw, -1 O wins. X maximises, O minimises.",
    "* is the first move with the best value; a quicker win counts for no more.",
    "≤ and ≥ mark a bound: not the true value, but enough to rule the move out.",
)


def tree_text(root: TreeNode, scheme: ColorScheme) -> str:
    """The tree that alpha-beta searched, with backed-up values and cut-offs."""
    state = root.state
    top = f"{state.board:compact}  {describe_state(state)}  value {_value(root)}"
    return "\n".join(
        [
            f"{ansi.styled(top, scheme.strong)}  ({counted(root.nodes, 'node')})",
            *_branches(root, "", scheme),
            "",
            *(ansi.styled(line, scheme.faint) for line in _LEGEND),
        ]
    )


def tree_json(node: TreeNode) -> dict[str, Any]:
    """The same tree, nested."""
    return {
        "board": format(node.state.board, "compact"),
        "value": node.value,
        "bound": {"≤": "upper", "≥": "lower"}.get(_bound(node)),
        "nodes": node.nodes,
        "chosen": node.chosen.state.positions[-1].name if node.chosen else None,
        "children": {child.state.positions[-1].name: tree_json(child) for child in node.children},
        "cut": [move.name for move in node.skipped],
    }


def comparison_text(costs: Sequence[MethodCost], scheme: ColorScheme) -> str:
    """Nodes for each method, each adding to the one before."""
    plainest = costs[0].nodes
    rows = [["Method", "Nodes", "Of plain", "Result"]]
    for cost in costs:
        if cost.nodes is None:
            rows.append([cost.method, "too many", "", "stopped"])
        else:
            share = f"{cost.nodes / plainest:.2%}" if plainest else ""
            result = {1: "X wins", 0: "draw", -1: "O wins", None: "not proven"}[cost.value]
            rows.append([cost.method, f"{cost.nodes:,}", share, result])
    note = "The first four find the result; the solver labels every move, with its length."
    return "\n".join([*table(rows, "<>><", scheme.strong), "", ansi.styled(note, scheme.faint)])


def _branches(node: TreeNode, indent: str, scheme: ColorScheme) -> Iterator[str]:
    mover = node.state.next_player
    for child in node.children:
        is_last = child is node.children[-1] and not node.skipped
        move = f"{scheme.paint(mover)} {child.state.positions[-1]}"
        if child.state.is_over:
            remark = f"  {describe_state(child.state)}"
        else:
            remark = "" if child.children else f"  ({counted(child.nodes, 'node')})"
        chosen = " *" if child is node.chosen else ""
        yield (
            f"{indent}{'└─' if is_last else '├─'} {move}  {_value(child)}{chosen}"
            + ansi.styled(remark, scheme.faint)
        )
        yield from _branches(child, indent + ("   " if is_last else "│  "), scheme)
    if node.skipped:
        value, alpha, beta = map(_signed, (node.value, node.alpha, node.beta))
        if mover is Player.X:
            why = f"at least {value} here; O has {beta} elsewhere (beta)"
        else:
            why = f"at most {value} here; X has {alpha} elsewhere (alpha)"
        cut = f"cut {format_moves(node.skipped)}: {why}"
        yield f"{indent}└─ {ansi.styled(cut, scheme.accent)}"


def _bound(node: TreeNode) -> str:
    """Spell a value, with ≤ or ≥ where the window makes it only a bound."""
    if node.state.is_over:
        return ""
    if -1 < node.value <= node.alpha:
        return "≤"
    return "≥" if node.beta <= node.value < 1 else ""


def _value(node: TreeNode) -> str:
    return _bound(node) + _signed(node.value)


def _signed(value: int) -> str:
    return f"{value:+}" if value else "0"
