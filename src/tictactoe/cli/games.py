"""The GAME argument."""

import re

from tictactoe.cli.arguments import UsageError
from tictactoe.cli.settings import Settings
from tictactoe.storage import SavedGame
from tictactoe.storage.data_folder import DataFolder
from tictactoe.storage.history import History
from tictactoe.storage.repository import LAST
from tictactoe.storage.stats import Stats
from tictactoe.terminal.streams import complain


def chosen_game(settings: Settings) -> SavedGame:
    """The game that GAME or `--moves` gives."""
    args = settings.args
    if args.moves is not None:
        if args.game is not None:
            raise UsageError(
                'Give a GAME or --moves, not both. A list needs quotes: --moves "B2 A1"'
            )
        return SavedGame(settings.position())
    folder = DataFolder()
    if args.game is None or args.game.lower() == LAST:
        read_stats(folder.history)
    elif re.fullmatch(r"\w\d([ ,]+\w\d)+", args.game) and args.game not in folder.saves:
        raise UsageError(f'A move list goes after --moves: --moves "{args.game}"')
    return folder.find(LAST if args.game is None else args.game)


def read_stats(history: History) -> Stats:
    """The totals, with a warning if any line of the history had to be skipped."""
    digest = history.digest()
    if digest.damaged_lines:
        complain(
            f"{history.path}: skipped {digest.damaged_lines} damaged line(s); delete them to end "
            f"this warning. The first is line {digest.first_damaged_line}."
        )
    return digest.stats
