"""Trying a bot on a few positions, to find the shape of board that it wants."""

from collections.abc import Sequence
from typing import Protocol

from tictactoe.bots.faults import ask
from tictactoe.bots.forms import Shape
from tictactoe.engine import GameState, Position, Rules, replay
from tictactoe.errors import AgentError, CrashError, TooSlowError

_SHAPE_NAMES = {
    Shape.STATE: "the GameState",
    Shape.ROWS: "a list of rows",
    Shape.FLAT: "a flat list",
    Shape.TEXT: "a string",
}


class UserCode(Protocol):
    """A user's agent, in this process (an `Adapter`) or in another (a `Bot`).

    `shapes` are those that it may want, the likeliest first. It is given the first.
    """

    shapes: Sequence[Shape]

    def start_game(self, seed: int | None = None) -> None: ...

    def choose_move(self, state: GameState) -> Position: ...

    def close(self) -> None: ...


def settle_shape(bot: UserCode, rules: Rules) -> str:
    """Leave a loaded bot with the one shape in which it answers the most trial positions.

    Return "" or, if it answers none in any shape, its errors and the flags to try.
    """
    shapes = bot.shapes
    errors: dict[Shape, str] = {}
    try:
        for states in _trial_positions(rules):
            answered: dict[Shape, int] = {}
            for shape in shapes:
                bot.shapes = [shape]
                failures = [failure for state in states if (failure := _try(bot, state))]
                if not failures:
                    return ""
                errors.setdefault(shape, failures[0])
                answered[shape] = len(states) - len(failures)
            bot.shapes = [max(shapes, key=answered.__getitem__)]
            if any(answered.values()):
                return ""
    except (TooSlowError, CrashError):
        return ""  # No flag would mend that, and to go on would be slow. Its games will show it.
    except BaseException:
        bot.shapes = shapes  # The trial was interrupted, and has settled nothing.
        raise
    finally:
        bot.close()  # A new process remembers nothing of the trial.
    return _explain(errors)


def _trial_positions(rules: Rules) -> list[list[GameState]]:
    """Return two positions from mid-game, and then the two that a game can open with.

    Mid-game comes first because it is quick to search, and because it has taken the cells that a
    confused bot falls back on: the first, the centre and the last. The openings are for a bot
    that can only follow a game from its start.
    """
    middle, last = rules.size // 2, rules.size - 1
    places = [(0, 0), (middle, middle), (last, last), (0, 1), (last, 1)]
    cells = [Position(row, col) for row, col in places]
    return [[replay(rules, cells[:plies]) for plies in pair] for pair in [(4, 5), (0, 1)]]


def _try(bot: UserCode, state: GameState) -> str:
    """Ask for one move in a new game. Return why no legal move came, or ""."""
    try:
        bot.start_game(seed=len(state.history) + 1)
        ask(bot.choose_move, state)
    except (TooSlowError, CrashError):
        raise
    except AgentError as error:
        return str(error)
    return ""


def _explain(errors: dict[Shape, str]) -> str:
    """Give the error for the likeliest shape, and also for rows if that was the `GameState`."""
    likeliest = next(iter(errors))
    if likeliest is not Shape.STATE or len(set(errors.values())) == 1:
        errors = {likeliest: errors[likeliest]}
    tried = " ".join(f"Given {_SHAPE_NAMES[shape]}, {error}." for shape, error in errors.items())
    return (
        f"it answered no trial position. {tried} If it expects another kind of board, set that "
        "with --bot-board rows, flat or text, and its marks with --bot-marks X,O,EMPTY. "
        "Those flags apply to every bot in the command"
    )
