"""The screen on which two computer agents play."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import describe_game
from tictactoe.session.controls import BOARD, FASTER, LABELS, SLOWER, Pace
from tictactoe.session.dialogs import HELP
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.messages import Close, Quit, Step
from tictactoe.session.screens.match_screen import REVIEW, SAVE, ComputerMove, Forfeit, MatchScreen


@final
@dataclass(frozen=True, kw_only=True)
class WatchScreen(MatchScreen):
    """A match with no person in it.

    Attributes:
        pace: The timer that spaces out the moves.
        is_stepping: Whether the user has asked for one move while the game is paused.
    """

    pace: Pace = field(default_factory=Pace)
    is_stepping: bool = False

    def panes(self) -> Panes:
        panes, job = super().panes(), self.job()
        if not (job and job.name == "move"):  # Nobody is thinking between moves.
            panes = replace(panes, headline=describe_game(self.match.game))
        if self.state.is_over:
            keys = COMMANDS.key_bar("restart", "review", "save", "help")
        else:
            keys = COMMANDS.key_bar("pause", "step", "faster", "slower", "labels", "help")
        return replace(
            panes,
            details=["" if self.state.is_over else str(self.pace), *panes.details],
            banner=self.banner("another game"),
            keys=[*keys, ("q", self.quit_label)],
        )

    @property
    def prompt(self) -> str:
        return super().prompt if self.state.is_over else "step, pause (to carry on) or quit: "

    @property
    def is_move_due(self) -> bool:
        return self.is_stepping or self.pace.due_in == 0

    def wake_in(self) -> float | None:
        clock_or_flash = super().wake_in()
        if self.state.is_over:
            return clock_or_flash
        if self.pace.paused:
            return None
        return min(filter(None, (clock_or_flash, self.pace.due_in)), default=None)

    @property
    def commands(self) -> CommandRegistry[WatchScreen]:
        return COMMANDS

    def tick(self, seconds: float) -> Step[WatchScreen]:
        if self.pace.paused and not self.state.is_over:
            return self.stay()
        screen, effects = super().tick(seconds)
        return replace(screen, pace=self.pace.after(seconds)), effects

    def take_answer(self, answer: ComputerMove | Forfeit) -> Step[WatchScreen]:
        screen, effects = super().take_answer(answer)
        # Line mode may be feeding a pipe, with nobody there to ask for a second game.
        if screen.state.is_over and self.settings.line_mode and not self.pace.paused:
            effects = (*effects, Quit())
        return replace(screen, pace=self.pace.restarted(), is_stepping=False), effects

    def restart(self) -> Step[WatchScreen]:
        screen = replace(self.cleared(), pace=self.pace.restarted())
        return screen.take_step(self.match.next_game())

    def pause(self) -> Step[WatchScreen]:
        """Pause the game, or carry on if it is paused."""
        return replace(self, pace=self.pace.toggled(), is_stepping=False).stay()

    def step(self) -> Step[WatchScreen]:
        """Play one move, and pause."""
        if self.state.is_over:
            return self.say("The game is over. Press r for another.")
        return replace(self, pace=replace(self.pace, paused=True), is_stepping=True).stay()

    def scale_delay(self, factor: float) -> Step[WatchScreen]:
        """Multiply the time between moves by `factor`."""
        return replace(self, pace=self.pace.scaled(factor)).stay()


COMMANDS = CommandRegistry[WatchScreen](
    Command("pause", (" ", "p"), "Pause, or carry on", WatchScreen.pause),
    Command("step", ("right", ".", "enter"), "Play one move, and pause", WatchScreen.step),
    FASTER,
    SLOWER,
    LABELS,
    REVIEW,
    Command("restart", ("r",), "Start another game", WatchScreen.restart),
    SAVE,
    BOARD,
    HELP,
    Command("quit", QUIT_KEYS, "Stop watching", lambda s: s.stay(Close())),
)
