"""Turning a command's arguments into stored data: one game, a kind of board, or the totals."""

import re
from pathlib import Path

from tictactoe.cli.arguments import UsageError, as_usage_error
from tictactoe.cli.settings import Settings
from tictactoe.engine.rules import MAX_SIZE, Rules
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.game_files import read_numbered_game
from tictactoe.storage.history import History
from tictactoe.storage.repository import LAST
from tictactoe.storage.stats import BoardFilter, Stats
from tictactoe.terminal.progress import ProgressBar
from tictactoe.terminal.streams import print_error

_LONG_COUNT_BYTES = 10_000_000


def open_folder() -> DataFolder:
    """Return the user's data folder, with every finished game in its history."""
    folder = DataFolder()
    folder.catch_up(print_error)
    return folder


def chosen_game(settings: Settings, folder: DataFolder | None = None) -> SavedGame:
    """Return the game that the GAME argument or `--moves` gives, by default the latest one."""
    args = settings.args
    if args.moves is not None:
        if args.game is not None:
            raise UsageError(
                'Give a GAME or --moves, not both. A list needs quotes: --moves "B2 A1"'
            )
        return SavedGame(settings.position())
    if args.number is not None:
        if not re.fullmatch("[1-9][0-9]{0,11}", args.number):
            raise UsageError(
                f"After a file comes a game's number, from 1, not {args.number[:20]!r}. "
                'A move list goes after --moves, in quotes: --moves "B2 A1"'
            )
        return read_numbered_game(Path(args.game), int(args.number))
    folder = folder or open_folder()
    if re.fullmatch(r"\w\d([ ,]+\w\d)+", args.game or "") and args.game not in folder.saves:
        raise UsageError(f'A move list goes after --moves: --moves "{args.game}"')
    return folder.find(LAST if args.game is None else args.game, settings.rules(), warn=print_error)


def chosen_boards(settings: Settings) -> BoardFilter:
    """Return the boards that `--size`, `--k` and `--misere` allow. The config plays no part."""
    args = settings.args
    with as_usage_error():  # Building the rules refuses a size or a k that is out of range.
        Rules(MAX_SIZE if args.size is None else args.size, args.k)
    return BoardFilter(args.size, args.k, args.misere)


def read_stats(history: History, show_progress: bool) -> Stats:
    """Bring the totals up to date and return them. Warn of any games that cannot be read."""
    backlog = history.backlog()
    if backlog > _LONG_COUNT_BYTES:
        print_error(f"Counting {backlog / 1e6:.0f} MB of history into stats.json…")
    with ProgressBar("kB", backlog // 1000, show_progress) as progress:
        for totals in history.counting():
            progress.update((backlog - max(totals.backlog, 0)) // 1000)
    for problem in totals.problems(history.path):
        print_error(problem)
    return totals.stats
