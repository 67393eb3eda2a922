"""Running a tournament."""

from collections.abc import Callable, Sequence
from contextlib import closing
from random import Random

from tictactoe.agents import AgentError
from tictactoe.agents.names import HUMAN
from tictactoe.arena.referee import Batch, Conditions, open_agent
from tictactoe.arena.results import Entrant, PairingResult, TournamentResult
from tictactoe.arena.schedule import interrupts_held, play_batches


def run_tournament(
    pairings: Sequence[tuple[Entrant, Entrant]],
    games: int,
    conditions: Conditions,
    jobs: int = 1,
    on_batch: Callable[[PairingResult, Batch], None] = lambda _result, _batch: None,
    between_batches: Callable[[], None] = lambda: None,
) -> TournamentResult:
    """Play `games` for each pairing of seats. After Ctrl-C, return what has been played.

    Call `check_entrant` first, to learn of a bad agent before any game. Ctrl-C cannot break into
    `on_batch`, so anything that may wait belongs in `between_batches`.
    """
    result = TournamentResult(conditions, [PairingResult(x, o) for x, o in pairings])
    names = [(x.name, o.name) for x, o in pairings]
    try:
        with closing(play_batches(names, games, conditions, jobs)) as batches:
            for index, batch in batches:
                with interrupts_held():  # So that what is reported is what is recorded.
                    result.pairings[index].add(batch)
                    on_batch(result.pairings[index], batch)
                between_batches()
    except KeyboardInterrupt:
        result.interrupted = True
    return result


def check_entrant(name: str) -> None:
    """Raise `AgentError` unless this agent can be built and can play unattended."""
    if name == HUMAN:
        raise AgentError("human cannot play unattended. To play yourself, use: tictactoe play")
    with open_agent(name, Random(0), None):
        pass
