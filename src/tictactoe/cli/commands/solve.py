"""Label every move of a position with its result under perfect play."""

import codecs
import json
import re
from argparse import ArgumentParser, Namespace
from dataclasses import asdict, replace

from tictactoe.cli.arguments import UsageError, add_json, add_moves, as_usage_error
from tictactoe.cli.settings import Settings
from tictactoe.engine import Board, Cell, GameState, Position, check_winner
from tictactoe.engine.board_stream import is_board, split_boards
from tictactoe.engine.board_text import read_board
from tictactoe.engine.game import require_unfinished
from tictactoe.engine.notation import GameReading
from tictactoe.engine.rules import MAX_SIZE
from tictactoe.reports.document import Block, as_text
from tictactoe.reports.solve import solution_blocks, solution_json
from tictactoe.search import perfect_line, solve
from tictactoe.terminal.streams import WRONG_ARGUMENT, print_error, standard_input

EXAMPLES = """\
tictactoe solve
tictactoe solve "X.O|.X.|O.." --json
tictactoe solve --size 5 --moves "C3 C2"
tictactoe solve --moves "A1 B1 B2 C3" --tree
tictactoe solve --compare"""

_DEFAULT_TREE_DEPTH = 2


def configure(parser: ArgumentParser) -> None:
    """Add the arguments of `solve` to `parser`."""
    add = parser.add_argument
    parser.usage = "%(prog)s [BOARD | -] [options]"
    add("board", nargs="?", metavar="BOARD", help="as in X.O|.X.|O.., or - for those on stdin")
    add_moves(parser, "the position as a move list")
    add("--no-book", action="store_true", help="search even where the opening book has the answer")
    add(
        "--tree",
        nargs="?",
        const=str(_DEFAULT_TREE_DEPTH),
        metavar="DEPTH",
        help=f"draw the alpha-beta tree, {_DEFAULT_TREE_DEPTH} plies deep by default",
    )
    add("--compare", action="store_true", help="count the nodes that each search method needs")
    add_json(parser)


def run(args: Namespace) -> int:
    """Solve the position or the piped boards that `args` give, and return the exit status."""
    # In `solve --tree X..|...|...` argparse takes the board for the depth.
    if args.tree and args.board is None and (args.tree == "-" or len(args.tree) >= 9):
        args.board, args.tree = args.tree, str(_DEFAULT_TREE_DEPTH)
    if args.tree is not None and not re.fullmatch("[1-9][0-9]?", args.tree):
        raise UsageError(
            f"--tree: the depth must be a whole number from 1 to 99, not {args.tree!r}."
        )
    if args.board is not None and args.moves is not None:
        raise UsageError("Give a BOARD or --moves, not both.")
    settings = Settings(args)
    if args.board == "-":
        return _solve_piped(settings)
    print(_report(_position(settings), settings))
    return 0


def _position(settings: Settings) -> GameState:
    """Return the position that BOARD or `--moves` gives, and print any note on its reading."""
    if settings.args.board is None:
        state = settings.position()
        return replace(state, outcome=check_winner(state.board))  # It may have been abandoned.
    state, note = _read_position(settings.args.board, settings)
    if note:
        print_error(note)
    return state


def _solve_piped(settings: Settings) -> int:
    """Solve each board on stdin, and return the exit status. A bad board does not stop the rest."""
    stdin, size = standard_input(), settings.args.size
    # `readline` cannot tell whether more input has arrived, so this reads whatever is there.
    chunks = iter(stdin.buffer.read1, b"")  # type: ignore[attr-defined]
    status, first_texts = 0, list[str]()
    for text, where in split_boards(codecs.iterdecode(chunks, stdin.encoding, "replace"), size):
        first_texts = [*first_texts, text][: MAX_SIZE + 1]
        try:
            state, note = _read_position(text, settings)
        except UsageError as error:
            print_error(f"{where}: {error}")
            status = WRONG_ARGUMENT
            continue
        if note:
            print_error(f"{where}: {note}")
        print(_report(state, settings), flush=True)
    # Each row of a 9x9 board also reads as a 3x3 board, so warn if that may have happened.
    if 1 < len(first_texts) <= MAX_SIZE and is_board("\n".join(first_texts)):
        remedy = "add --size 9" if len(first_texts) == MAX_SIZE else "give it as BOARD, in quotes"
        print_error(f"Read each line as a board of its own. If they are one board, {remedy}.")
    return status


def _read_position(text: str, settings: Settings) -> GameReading:
    """Read a board under the rules that it and the settings give, or raise `UsageError`."""
    if re.fullmatch(r"[a-iA-I]\d([ ,]+\w\d)*", text.strip()):
        raise UsageError(f'A move list goes after --moves: --moves "{text.strip()[:200]}"')
    with as_usage_error():
        cells, rules, claims = read_board(text, settings.rules)
        note = " ".join(claims.notes)
        if rules.first is Cell.X and cells.count("O") == cells.count("X") + 1:
            raise UsageError(
                f"That board is impossible unless O starts: add --first o. {note}".strip()
            )
        state = GameState.from_board(Board(tuple(map(Cell, cells)), rules))
        if state.is_over or rules.early_draw:
            claims.require_outcome(rules.first, state.outcome)
    return GameReading(state, note)


def _report(state: GameState, settings: Settings) -> str:
    """Solve `state`, and return the text or JSON that the flags ask for."""
    args, scheme = settings.args, settings.scheme()
    if args.tree or args.compare:
        return _textbook_report(state, settings)
    solution = solve(state.board, use_book=not args.no_book)
    line: tuple[Position, ...] = ()
    if solution.value.is_proven:
        first = solution.choices[0]
        line = (first, *perfect_line(state.board, first, solution.value))
    if args.json:
        return json.dumps(solution_json(state, solution, line))
    return as_text(solution_blocks(state, solution, line), scheme, settings.renderer(scheme))


def _textbook_report(state: GameState, settings: Settings) -> str:
    """Run the textbook searches, and return what `--tree` and `--compare` ask for."""
    # Importing these at the top would slow the start of every plain `solve`.
    from tictactoe.agents.textbook import compare_methods, search_tree
    from tictactoe.reports.search_tree import comparison_blocks, tree_blocks, tree_json

    require_unfinished(state)
    args, blocks = settings.args, list[Block]()
    document: dict[str, object] = {"board": f"{state.board:compact}", "rules": asdict(state.rules)}
    if args.tree:
        tree = search_tree(state, int(args.tree))
        blocks += tree_blocks(tree)
        document["tree"] = tree_json(tree)
    if args.compare:
        costs = compare_methods(state)
        blocks += comparison_blocks(costs)
        document["compare"] = [cost._asdict() for cost in costs]
    return json.dumps(document) if args.json else as_text(blocks, settings.scheme())
