"""Writing commands that the user can paste into a shell."""

import re
import shlex
import sys
from collections.abc import Container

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


def command_for(
    subcommand: str, rules: Rules, moves: str, config: Container[str] = ("size", "k", "misere")
) -> str:
    """Return a command that opens a position. A default is spelt out only to override `config`.

    >>> command_for("analyze", Rules(4), "A1 B2", config={})
    'tictactoe analyze --size 4 --moves "A1 B2"'
    >>> command_for("analyze", Rules(3), "A1 B2", config={"misere": True})
    'tictactoe analyze --no-misere --moves "A1 B2"'
    """
    is_needed = {
        f"--size {rules.size}": rules.size > 3 or "size" in config,
        f"--k {rules.k}": rules.k != Rules(rules.size).k or (rules.size > 3 and "k" in config),
        "--misere" if rules.misere else "--no-misere": rules.misere or "misere" in config,
        "--early-draw": rules.early_draw,
        "--first o": rules.first is Player.O,
    }
    flags = [flag for flag in is_needed if is_needed[flag]]
    return " ".join(["tictactoe", subcommand, *flags, f'--moves "{moves}"'])
