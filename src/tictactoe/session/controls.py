"""Controls that several screens share: the pace of play, the cells' labels, and `board`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from tictactoe.engine import GameState
from tictactoe.rendering import Overlay, SpokenRenderer
from tictactoe.rendering.panes import LABEL_NUMBERS, PARTIAL_LABELS, describe_state
from tictactoe.search import Solution, is_exact, solve
from tictactoe.session.keybindings import Command
from tictactoe.session.messages import Job, Step
from tictactoe.session.screen import AnyScreen, ViewSettings

DEFAULT_DELAY = 0.8
_SHORTEST_DELAY, _LONGEST_DELAY = 0.05, 10.0

# A screen that lists these commands needs the methods `scale_delay` and `toggle_labels`.
FASTER = Command[Any]("faster", ("+", "="), "Halve the delay", lambda s: s.scale_delay(0.5))
SLOWER = Command[Any]("slower", ("-", "_"), "Double the delay", lambda s: s.scale_delay(2))
LABELS = Command[Any](
    "labels", ("m",), "Label each empty cell with its result", lambda s: s.toggle_labels()
)


def _say_board(screen: AnyScreen) -> Step[AnyScreen]:
    words = SpokenRenderer().draw(screen.state, screen.overlay())
    return screen.say(f"{words}\n{describe_state(screen.state)}.")


BOARD = Command[Any]("board", (), "Say the position in words", _say_board)


@dataclass(frozen=True)
class Pace:
    """The timer that spaces out the moves in `watch`, and in a replay's auto-play.

    Attributes:
        delay: Seconds from one move to the next.
        paused: Whether the timer is stopped.
        waited: Seconds since the last move.
    """

    delay: float = DEFAULT_DELAY
    paused: bool = False
    waited: float = 0.0

    @property
    def due_in(self) -> float | None:
        """Return the seconds until the next move, or None while paused."""
        return None if self.paused else max(0.0, self.delay - self.waited)

    def after(self, seconds: float) -> Pace:
        """Return the timer as it is `seconds` later."""
        return replace(self, waited=self.waited + seconds)

    def restarted(self) -> Pace:
        """Return the timer as it is just after a move."""
        return replace(self, waited=0.0)

    def toggled(self) -> Pace:
        """Return the timer paused if it was running, and running if it was paused."""
        return replace(self, paused=not self.paused, waited=0.0)

    def scaled(self, factor: float) -> Pace:
        """Return the timer with its delay multiplied by `factor`, within sensible limits."""
        # `--delay` may have set a delay beyond the limits.
        shortest, longest = min(_SHORTEST_DELAY, self.delay), max(_LONGEST_DELAY, self.delay)
        scaled = max(self.delay, _SHORTEST_DELAY) * factor
        return replace(self, delay=max(shortest, min(scaled, longest)))

    def __str__(self) -> str:
        return f"{'Paused' if self.paused else 'Playing'}, {self.delay:.2g} s a move"


@dataclass(frozen=True)
class CellLabels:
    """The labels, such as "Win 3", that show what a move in each empty cell leads to.

    Attributes:
        is_on: Whether the user has switched them on.
        solved: The last position that was solved for them, and its solution.
    """

    is_on: bool = False
    solved: tuple[GameState, Solution] | None = None

    def toggled(self) -> CellLabels:
        """Return the labels switched on if they were off, and off if they were on."""
        return replace(self, is_on=not self.is_on)

    def legend(self, state: GameState, settings: ViewSettings) -> str:
        """Return a note on how to read the labels, or "" if none are shown."""
        if not self._are_wanted(state):
            return ""
        # The full screen keeps the signs in view below the board.
        signs = settings.legend(self.signs(state)) if settings.line_mode else ""
        return f"Labels are for the side to move. {LABEL_NUMBERS} {signs}".rstrip()

    def signs(self, state: GameState) -> str:
        """Return a line that explains the signs on a board too large to solve, or else ""."""
        return PARTIAL_LABELS if self._are_wanted(state) and not is_exact(state.board) else ""

    def status(self, state: GameState) -> str:
        """Return a line that says whose moves are labelled, or "" if none are."""
        if not self._are_wanted(state):
            return ""
        overlay = self.apply_to(Overlay(), state)
        if overlay.labels and not overlay.known_labels:
            return "Labels: nothing is proven"
        return f"Labels: for {state.next_player}"

    def job(
        self, state: GameState, then: Callable[[Any, Solution], Step[Any]]
    ) -> Job[Solution] | None:
        """Return the job that solves `state`, if its labels are wanted and not yet known."""
        if not self._are_wanted(state) or self._solution(state):
            return None
        return Job("labels", (state,), lambda _: [solve(state.board)], then)

    def with_solution(self, state: GameState, solution: Solution) -> CellLabels:
        """Return the labels with `solution` stored as the answer for `state`."""
        return replace(self, solved=(state, solution))

    def apply_to(self, overlay: Overlay, state: GameState) -> Overlay:
        """Return `overlay` with the labels for `state`, if they are on and known."""
        solution = self._solution(state)
        return replace(overlay, labels=solution.labels) if self.is_on and solution else overlay

    def _are_wanted(self, state: GameState) -> bool:
        return self.is_on and not state.is_over

    def _solution(self, state: GameState) -> Solution | None:
        return self.solved[1] if self.solved and self.solved[0] == state else None
