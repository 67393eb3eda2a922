"""Commands for the user to paste."""

from tictactoe.engine import Player, Rules


def command_for(subcommand: str, rules: Rules, moves: str) -> str:
    """The command line that opens a position under its own rules, whatever the config says.

    >>> command_for("analyze", Rules(4, misere=True), "A1 B2")
    'tictactoe analyze --size 4 --k 4 --misere --moves "A1 B2"'
    """
    flags = f" --size {rules.size}" + f" --k {rules.k}" * (rules.size > 3)
    flags += " --misere" if rules.misere else " --no-misere"
    flags += " --early-draw" * rules.early_draw + " --first o" * (rules.first is Player.O)
    return f'tictactoe {subcommand}{flags} --moves "{moves}"'
