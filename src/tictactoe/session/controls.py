"""Controls that several screens share: the pace of play, and the cells' labels."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from tictactoe.engine import GameState
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import LABEL_NUMBERS, PARTIAL_LABELS
from tictactoe.search import Candidate, Solution, is_exact, solve
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import Command
from tictactoe.session.view import ViewSettings

DEFAULT_DELAY = 0.8
_SHORTEST_DELAY, _LONGEST_DELAY = 0.05, 10.0


@dataclass
class Pace:
    """The timer that spaces out the moves in `watch`, and in a replay's auto-play.

    Attributes:
        delay: Seconds from one move to the next.
        waited: Seconds since the last move.
    """

    delay: float = DEFAULT_DELAY
    paused: bool = False
    waited: float = 0.0

    @property
    def due_in(self) -> float | None:
        """Return the seconds until the next move, or None while paused."""
        return None if self.paused else max(0.0, self.delay - self.waited)

    def toggle(self) -> None:
        """Pause the timer if it is running, or start it if it is paused."""
        self.paused, self.waited = not self.paused, 0.0

    @property
    def commands(self) -> tuple[Command, Command]:
        """Return the commands that change the delay."""
        return (
            Command("faster", ("+", "="), "Halve the delay", lambda: self._scale(0.5)),
            Command("slower", ("-", "_"), "Double the delay", lambda: self._scale(2)),
        )

    def _scale(self, factor: float) -> None:
        # `--delay` may have set a delay beyond the limits.
        shortest, longest = min(_SHORTEST_DELAY, self.delay), max(_LONGEST_DELAY, self.delay)
        scaled = max(self.delay, _SHORTEST_DELAY) * factor
        self.delay = max(shortest, min(scaled, longest))

    def __str__(self) -> str:
        return f"{'Paused' if self.paused else 'Playing'}, {self.delay:.2g} s a move"


@dataclass
class CellLabels:
    """The labels, such as "Win 3", that show what a move in each empty cell leads to.

    Attributes:
        solved: The last position that was solved for them, and its solution.
    """

    is_on: bool = False
    solved: tuple[GameState, Solution] | None = None

    def toggle(self, state: GameState, settings: ViewSettings) -> str:
        """Switch the labels on or off, and return a note on how to read any that are shown."""
        self.is_on = not self.is_on
        if not self._are_wanted(state):
            return ""
        # The full screen keeps the signs in view below the board.
        signs = settings.legend(self.signs(state)) if settings.line_mode else ""
        return f"Labels are for the side to move. {LABEL_NUMBERS} {signs}".rstrip()

    def signs(self, state: GameState) -> str:
        """Return a line that explains the signs on a board too large to solve, or else ""."""
        return PARTIAL_LABELS if self._are_wanted(state) and not is_exact(state.board) else ""

    def candidates(self, state: GameState) -> tuple[Candidate, ...] | None:
        """Return the best few moves, as far as they are known, or None if labels are not wanted."""
        solution = self._solution(state)
        return (solution.candidates if solution else ()) if self._are_wanted(state) else None

    def jobs(self, state: GameState) -> list[Job[Solution]]:
        """Return the job that solves `state`, if its labels are wanted and not yet known."""

        def store(solution: Solution) -> None:
            self.solved = state, solution

        if not self._are_wanted(state) or self._solution(state):
            return []
        return [Job(("labels", state), lambda: [solve(state.board)], store)]

    def apply_to(self, overlay: Overlay, state: GameState) -> Overlay:
        """Return `overlay` with the labels for `state`, if they are on and known."""
        solution = self._solution(state)
        if not (self.is_on and solution):
            return overlay
        return replace(overlay, labels=solution.labels, candidates=solution.candidates)

    def _are_wanted(self, state: GameState) -> bool:
        return self.is_on and not state.is_over

    def _solution(self, state: GameState) -> Solution | None:
        return self.solved[1] if self.solved and self.solved[0] == state else None


def labels_command(toggle: Callable[[], None]) -> Command:
    """Return the command that switches the labels, which is the same on every screen."""
    return Command("labels", ("m",), "Label each empty cell with its result", toggle)
