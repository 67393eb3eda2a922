"""Commands for the user to paste."""

from tictactoe.engine import Player, Rules


def command_for(subcommand: str, rules: Rules, moves: str) -> str:
    """The command line that opens a position under its own rules, whatever the config says.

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
