"""Label every move of a position with its result under perfect play."""

import json
import re
import sys
from argparse import ArgumentParser, Namespace

from tictactoe.cli.arguments import UsageError, add_json, add_moves, as_usage_error
from tictactoe.cli.settings import Settings
from tictactoe.cli.teaching import teaching_report
from tictactoe.engine import Board, GameState, Position
from tictactoe.engine.notation import state_from_board
from tictactoe.rendering.reports.solution import solution_json, solution_text
from tictactoe.search import perfect_line, solve
from tictactoe.terminal.status import WRONG_ARGUMENT
from tictactoe.terminal.streams import print_error

EXAMPLES = """\
tictactoe solve
tictactoe solve "X.O|.X.|O.." --json
tictactoe solve --size 5 --moves "C3 C2"
tictactoe solve --moves "A1 B1 B2 C3" --tree
tictactoe solve --compare"""

_DEFAULT_TREE_DEPTH = 2


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [BOARD | -] [options]"
    add("board", nargs="?", metavar="BOARD", help="as in X.O|.X.|O.., or - to read one a line")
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
        return _solve_each_line(settings)
    print(
        _report(
            settings.position() if args.board is None else _read_board(args.board, settings),
            settings,
        )
    )
    return 0


def _solve_each_line(settings: Settings) -> int:
    """A bad line is reported, and the rest are still solved."""
    status = 0
    for number, line in enumerate(sys.stdin, start=1):
        if text := line.strip().lstrip("\ufeff"):
            try:
                print(_report(_read_board(text, settings), settings), flush=True)
            except UsageError as error:
                print_error(f"line {number}: {error}")
                status = WRONG_ARGUMENT
    return status


def _read_board(text: str, settings: Settings) -> GameState:
    if re.fullmatch(r"[a-iA-I]\d([ ,]+\w\d)*", text):
        raise UsageError(f'A move list goes after --moves: --moves "{text}"')
    with as_usage_error():
        board = Board.parse(text)
        if settings.args.first is None and board.text.count("O") == board.text.count("X") + 1:
            raise UsageError("That board is impossible unless O starts: add --first o.")
        if settings.args.size not in (None, board.size):
            raise UsageError(
                f"That board is {board.size}x{board.size}, but --size is {settings.args.size}."
            )
        return state_from_board(Board(board.cells, settings.rules(size=board.size)))


def _report(state: GameState, settings: Settings) -> str:
    args, scheme = settings.args, settings.scheme()
    if args.tree or args.compare:
        return teaching_report(state, args, scheme)
    solution = solve(state.board, use_book=not args.no_book)
    line: tuple[Position, ...] = ()
    if solution.value.is_proven:
        first = solution.choices[0]
        line = (first, *perfect_line(state.board, first, solution.value))
    if args.json:
        return json.dumps(solution_json(state, solution, line))
    return solution_text(state, solution, line, settings.renderer(scheme), scheme)
