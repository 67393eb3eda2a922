"""Moving up from one level to the next, after a game."""

from itertools import pairwise

from tictactoe.engine import new_game
from tictactoe.engine.player import SIDES
from tictactoe.session.choices import LEVELS
from tictactoe.session.effects import Remember, Start, Step
from tictactoe.session.match import Match
from tictactoe.session.screen import AnyScreen
from tictactoe.storage.game import HUMAN

_UNBEATEN_RUN_TO_MOVE_UP = 3


def suggestion(match: Match) -> str:
    """What to say after an unbeaten run; nothing before."""
    run, level = match.record.unbeaten_run if match.record else 0, _next_level(match)
    if level is None or run < _UNBEATEN_RUN_TO_MOVE_UP:
        return ""
    return f"Unbeaten in {run} against {match.opponent}. Press + to play {level}."


def move_up(screen: AnyScreen, match: Match) -> Step[AnyScreen]:
    """Start a match against the next level, and remember it."""
    if (level := _next_level(match)) is None:
        return screen.say("Once a game against beginner or casual is over, this moves up a level.")
    x, o = (HUMAN if side in match.game.humans else level for side in SIDES)
    start = Start(new_game(match.state.rules), x, o, takes_turns=match.takes_turns)
    return screen.stay(start, Remember({"level": level}))


def _next_level(match: Match) -> str | None:
    return dict(pairwise(LEVELS)).get(match.opponent or "") if match.state.is_over else None
