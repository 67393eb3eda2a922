"""`solve --tree` and `solve --compare`."""

import json
from argparse import Namespace
from typing import Any

from tictactoe.agents.textbook import compare_methods, search_tree
from tictactoe.engine import GameState
from tictactoe.engine.game import require_unfinished
from tictactoe.rendering import ColorScheme
from tictactoe.reports.textbook import comparison_text, tree_json, tree_text


def teaching_report(state: GameState, args: Namespace, scheme: ColorScheme) -> str:
    """The tree, the comparison or both, from real runs of the textbook search."""
    require_unfinished(state)
    texts = []
    document: dict[str, Any] = {"board": format(state.board, "compact")}
    if args.tree:
        tree = search_tree(state, int(args.tree))
        texts.append(tree_text(tree, scheme))
        document["tree"] = tree_json(tree)
    if args.compare:
        costs = compare_methods(state)
        texts.append(comparison_text(costs, scheme))
        document["compare"] = [cost._asdict() for cost in costs]
    return json.dumps(document) if args.json else "\n\n".join(texts)
