"""Showing in each empty cell what it leads to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

from tictactoe.engine import GameState
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import LABEL_NUMBERS, PARTIAL_LABELS
from tictactoe.search import Solution, is_exact
from tictactoe.session.commands import Command
from tictactoe.session.effects import Step
from tictactoe.session.jobs import Solve
from tictactoe.session.screen import AnyScreen


@dataclass(frozen=True)
class Labels:
    """Whether labels are on, and the last position that was `solved` for them."""

    is_on: bool = False
    solved: tuple[GameState, Solution] | None = None

    def toggled(self) -> Labels:
        """On if off, and off if on."""
        return replace(self, is_on=not self.is_on)

    def legend(self, state: GameState) -> str:
        """How to read them; nothing while they are off."""
        if not self.is_on or state.is_over:
            return ""
        legend = f"Labels are for the side to move. {LABEL_NUMBERS}"
        return legend if is_exact(state.board) else f"{legend} {PARTIAL_LABELS}"

    def owner(self, state: GameState) -> str:
        """Whose moves they label; nothing while there are none."""
        return f"Labels: for {state.next_player}" if self.is_on and not state.is_over else ""

    def job(self, state: GameState) -> Solve | None:
        """The search that this position still needs."""
        is_wanted = self.is_on and not state.is_over
        return Solve(state) if is_wanted and not self._solution(state) else None

    def with_solution(self, state: GameState, solution: Solution) -> Labels:
        """Keep that search's answer."""
        return replace(self, solved=(state, solution))

    def apply_to(self, overlay: Overlay, state: GameState) -> Overlay:
        """The overlay, with this position's labels once they have come."""
        solution = self._solution(state)
        return replace(overlay, labels=solution.labels) if self.is_on and solution else overlay

    def _solution(self, state: GameState) -> Solution | None:
        return self.solved[1] if self.solved and self.solved[0] == state else None


def labels_command(toggle: Callable[[AnyScreen], Step[AnyScreen]]) -> Command[AnyScreen]:
    """`m`."""
    return Command("labels", ("m",), "Label each empty cell with its result", toggle)
