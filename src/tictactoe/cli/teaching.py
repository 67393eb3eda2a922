"""`solve --tree` and `solve --compare`."""

import json
from argparse import Namespace
from typing import Any

from tictactoe.agents.textbook import compare_methods, search_tree
from tictactoe.engine import GameState
from tictactoe.engine.game import require_unfinished
from tictactoe.rendering import ColorScheme
from tictactoe.reports.document import Block, as_text
from tictactoe.reports.search_tree import comparison_blocks, tree_blocks, tree_json


def teaching_report(state: GameState, args: Namespace, scheme: ColorScheme) -> str:
    """The tree, the comparison or both, from real runs of the textbook search."""
    require_unfinished(state)
    blocks: list[Block] = []
    document: dict[str, Any] = {"board": format(state.board, "compact")}
    if args.tree:
        tree = search_tree(state, int(args.tree))
        blocks += tree_blocks(tree)
        document["tree"] = tree_json(tree)
    if args.compare:
        costs = compare_methods(state)
        blocks += comparison_blocks(costs)
        document["compare"] = [cost._asdict() for cost in costs]
    return json.dumps(document) if args.json else as_text(blocks, scheme)
