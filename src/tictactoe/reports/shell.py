"""Writing commands that the user can paste into a shell."""

import re
import shlex
import sys

from tictactoe.engine import Player, Rules


def quoted(word: str, for_windows: bool = sys.platform == "win32") -> str:
    r"""Quote `word` so that the shell takes it as one argument. Windows needs double quotes.

    >>> print(quoted("my game", for_windows=False), quoted("my game", for_windows=True))
    'my game' "my game"
    >>> print(quoted(r"C:\bots\bot.py:Bot", for_windows=True))
    C:\bots\bot.py:Bot
    """
    if not for_windows:
        return shlex.quote(word)
    return word if re.fullmatch(r"[\w.:=/\\-]+", word) else '"' + word.replace('"', '""') + '"'


def command_for(subcommand: str, rules: Rules, moves: str) -> str:
    """Return a command that opens a position. It spells out the rules, to override any config.

    >>> command_for("analyze", Rules(4, misere=True), "A1 B2")
    'tictactoe analyze --size 4 --k 4 --misere --moves "A1 B2"'
    """
    flags = [f"--size {rules.size}"]
    if rules.size > 3:
        flags.append(f"--k {rules.k}")
    flags.append("--misere" if rules.misere else "--no-misere")
    if rules.early_draw:
        flags.append("--early-draw")
    if rules.first is Player.O:
        flags.append("--first o")
    return f'tictactoe {subcommand} {" ".join(flags)} --moves "{moves}"'
