"""Reading `--moves`."""

from contextlib import suppress
from dataclasses import replace

from tictactoe.cli.arguments import UsageError
from tictactoe.engine import GameError, OutOfBoundsError, Rules
from tictactoe.engine.reading.move_lists import GameReading, read_moves
from tictactoe.engine.rules import MAX_SIZE


def read_moves_flag(text: str, rules: Rules) -> GameReading:
    """An error names the flag that would make the list a game, if one would."""
    try:
        return read_moves(text, rules)
    except GameError as error:
        other_side = rules.first.opponent
        remedies = {f"--first {other_side.lower()}": replace(rules, first=other_side)}
        if isinstance(error, OutOfBoundsError):
            larger = range(rules.size + 1, MAX_SIZE + 1)
            remedies |= {f"--size {size}": Rules(size, size, first=rules.first) for size in larger}
        for flag, other_rules in remedies.items():
            if _is_a_game(text, other_rules):
                raise UsageError(f"{error} Did you mean {flag}?") from None
        raise


def _is_a_game(text: str, rules: Rules) -> bool:
    with suppress(GameError):
        return bool(read_moves(text, rules))
    return False
