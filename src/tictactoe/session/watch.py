"""The screen on which two agents play."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import ClassVar

from tictactoe.engine import Position
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.reports.records import describe_game
from tictactoe.session.board_screen import LABELS
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.dialogs import HELP
from tictactoe.session.effects import ChooseMove, Job, Quit
from tictactoe.session.game_screen import REVIEW, SAVE, GameScreen
from tictactoe.session.pace import FASTER, SLOWER, Pace
from tictactoe.session.screen import Step


@dataclass(frozen=True, kw_only=True)
class WatchScreen(GameScreen):
    """Moves come at a pace, or one at a time while `stepping`."""

    COMMANDS: ClassVar[CommandRegistry]

    pace: Pace = field(default_factory=Pace)
    stepping: bool = False

    def pause(self) -> Step:
        """Pause, or carry on."""
        return replace(self, pace=self.pace.toggled(), stepping=False).stay()

    def step(self) -> Step:
        """Play one move, and pause."""
        if self.state.is_over:
            return self.say("The game is over. Press r for another.")
        return replace(self, pace=replace(self.pace, paused=True), stepping=True).stay()

    def restart(self) -> Step:
        """Start another game."""
        return replace(self.next_game(self.state.rules), pace=self.pace.restarted()).stay()

    def play(self, position: Position) -> Step:
        screen = replace(self, pace=self.pace.restarted(), stepping=False)
        return super(WatchScreen, screen).play(position)

    def finish(self) -> Step:
        screen, effects = super().finish()
        # Nobody is at the keyboard of a pipe, so one game is all that was asked for.
        unattended = self.look.line_mode and not self.pace.paused
        return screen, (*effects, Quit()) if unattended else effects

    def job(self) -> Job | None:
        job = super().job()
        is_due = self.stepping or self.pace.due_in == 0
        return None if isinstance(job, ChooseMove) and not is_due else job

    def tick(self, seconds: float) -> Step:
        if self.pace.paused and not self.state.is_over:
            return self.stay()
        return super(WatchScreen, replace(self, pace=self.pace.after(seconds))).tick(seconds)

    def wake_in(self) -> float | None:
        if self.state.is_over:
            return super().wake_in()
        if self.pace.paused:
            return None
        return min(filter(None, (super().wake_in(), self.pace.due_in)), default=None)

    def headline(self) -> str:
        return (
            super().headline() if isinstance(self.job(), ChooseMove) else describe_game(self.game)
        )

    def panes(self) -> Panes:
        names = (
            ("restart", "review", "save")
            if self.state.is_over
            else ("pause", "step", "faster", "slower", "labels")
        )
        keys = self.COMMANDS.key_bar(*names, "help", "quit")
        return replace(super().panes(), details=[str(self.pace)], keys=keys)

    @property
    def prompt(self) -> str:
        return super().prompt if self.state.is_over else "step, pause (to carry on) or quit: "


WatchScreen.COMMANDS = CommandRegistry(
    Command("pause", (" ", "p"), "Pause, or carry on", WatchScreen.pause),
    Command("step", ("right", ".", "enter"), "Play one move, and pause", WatchScreen.step),
    FASTER,
    SLOWER,
    LABELS,
    REVIEW,
    Command("restart", ("r",), "Start another game", WatchScreen.restart),
    SAVE,
    HELP,
    Command("quit", QUIT_KEYS, "Quit", lambda screen: screen.stay(Quit())),
)
