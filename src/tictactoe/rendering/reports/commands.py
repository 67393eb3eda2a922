"""Commands for the user to paste."""

from tictactoe.engine import Player, Rules


def command_for(subcommand: str, rules: Rules, moves: str) -> str:
    """The command line that opens a position under its own rules.

    >>> command_for("analyze", Rules(4, misere=True), "A1 B2")
    'tictactoe analyze --size 4 --k 4 --misere --moves "A1 B2"'
    """
    flags = f" --size {rules.size} --k {rules.k}" if rules.size > 3 else ""
    flags += " --misere" * rules.misere + " --early-draw" * rules.early_draw
    flags += " --first o" * (rules.first is Player.O)
    return f'tictactoe {subcommand}{flags} --moves "{moves}"'
