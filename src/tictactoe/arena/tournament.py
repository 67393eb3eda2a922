"""Running a tournament."""

from collections.abc import Callable, Sequence
from contextlib import closing

from tictactoe.arena.interrupts import interrupts_held
from tictactoe.arena.observer import Observer
from tictactoe.arena.referee import Batch, Conditions
from tictactoe.arena.results import PairingResult
from tictactoe.arena.schedule import Pairing, play_batches
from tictactoe.arena.tournament_result import TournamentResult


def play_tournament(
    pairings: Sequence[Pairing],
    games: int,
    conditions: Conditions,
    jobs: int = 1,
    observer: Observer | None = None,
    on_batch: Callable[[PairingResult, Batch], None] = lambda _result, _batch: None,
    between_batches: Callable[[], None] = lambda: None,
) -> TournamentResult:
    """Play `games` for each pairing of seats. After Ctrl-C, return what has been played.

    Call `load_error` first, to learn of a bad agent before any game. Ctrl-C cannot break into
    `on_batch`, so anything that may wait belongs in `between_batches`.
    """
    result = TournamentResult(conditions, [PairingResult(x, o) for x, o in pairings])
    batches = play_batches(pairings, games, conditions, jobs, observer or Observer())
    try:
        with closing(batches):
            for index, batch in batches:
                with interrupts_held():  # So that what is reported is what is recorded.
                    result.pairings[index].add(batch)
                    on_batch(result.pairings[index], batch)
                between_batches()
    except KeyboardInterrupt:
        result.interrupted = True
    return result
