"""The screen on which two computer agents play."""

from dataclasses import replace

from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import describe_game
from tictactoe.session.controls import Pace, labels_command
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import Match
from tictactoe.session.screen import Session
from tictactoe.session.screens.match_screen import MatchScreen
from tictactoe.session.services import ComputerMove, Forfeit


class WatchScreen(MatchScreen):
    """A match with no person in it.

    Attributes:
        is_stepping: Whether the user has asked for one move while the game is paused.
    """

    def __init__(self, session: Session, match: Match, pace: Pace | None = None) -> None:
        super().__init__(session, match)
        self.pace = pace or Pace()
        self.is_stepping = False

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry(
            Command("pause", (" ", "p"), "Pause, or carry on", self.pause),
            Command("step", ("right", ".", "enter"), "Play one move, and pause", self.step),
            *self.pace.commands,
            labels_command(self.toggle_labels),
            self.review_command,
            Command("restart", ("r",), "Start another game", self.restart),
            self.save_command,
            self.board_command,
            self.help_command,
            Command("quit", QUIT_KEYS, "Stop watching", self.session.close),
        )

    def panes(self) -> Panes:
        panes = super().panes()
        if not (self.is_move_due and self.is_complete):  # Nobody is thinking between moves.
            panes = replace(panes, headline=describe_game(self.match.game))
        if self.state.is_over:
            keys = self.commands.key_bar("restart", "review", "save", "help")
        else:
            keys = self.commands.key_bar("pause", "step", "faster", "slower", "labels", "help")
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
        return super().is_move_due and (self.is_stepping or self.pace.due_in == 0)

    def wake_in(self) -> float | None:
        clock_or_flash = super().wake_in()
        if self.state.is_over:
            return clock_or_flash
        if self.pace.paused:
            return None
        return min(filter(None, (clock_or_flash, self.pace.due_in)), default=None)

    def tick(self, seconds: float) -> None:
        if self.state.is_over or not self.pace.paused:
            super().tick(seconds)
            self.pace.waited += seconds

    def take_answer(self, answer: ComputerMove | Forfeit) -> None:
        super().take_answer(answer)
        self.pace.waited, self.is_stepping = 0.0, False
        # Line mode may be feeding a pipe, with nobody there to ask for a second game.
        if self.state.is_over and self.settings.line_mode and not self.pace.paused:
            self.session.quit()

    def restart(self) -> None:
        self.clear()
        self.pace.waited = 0.0
        self.match.next_game()

    def pause(self) -> None:
        """Pause the game, or carry on if it is paused."""
        self.pace.toggle()
        self.is_stepping = False

    def step(self) -> None:
        """Play one move, and pause."""
        if self.state.is_over:
            self.say("The game is over. Press r for another.")
        else:
            self.pace.paused = self.is_stepping = True
