"""The screen on which two agents play."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.engine import GameState
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import describe_game
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import Close, Quit, Step
from tictactoe.session.events import Event, Forfeited, Moved, NameTaken, Placed
from tictactoe.session.jobs import ChooseMove, Job
from tictactoe.session.pieces import game_text
from tictactoe.session.pieces.game_commands import confirm_overwrite, review_command, save_command
from tictactoe.session.pieces.help import help_command
from tictactoe.session.pieces.labels import labels_command
from tictactoe.session.pieces.live_game import LiveGame, Reaction
from tictactoe.session.pieces.pace import Pace, speed_commands
from tictactoe.session.screen import Screen
from tictactoe.terminal.events import Key


@final
@dataclass(frozen=True, kw_only=True)
class WatchScreen(Screen):
    """Moves come at a pace, or one at a time while `stepping`."""

    live: LiveGame
    pace: Pace = field(default_factory=Pace)
    stepping: bool = False

    @property
    def state(self) -> GameState:
        return self.live.match.state

    def panes(self) -> Panes:
        panes = game_text.game_panes(self.live, self.settings)
        if not isinstance(self.job(), ChooseMove):
            panes = replace(panes, headline=describe_game(self.live.match.game))
        if self.state.is_over:
            keys = COMMANDS.key_bar("restart", "review", "save", "help")
        else:
            keys = COMMANDS.key_bar("pause", "step", "faster", "slower", "labels", "help")
        return replace(
            panes,
            details=["" if self.state.is_over else str(self.pace), *panes.details],
            banner=game_text.banner(self.live.match, self.settings, "another game"),
            keys=[*keys, ("q", self.leaving_word)],
        )

    def overlay(self) -> Overlay:
        return self.live.overlay(self.settings)

    def describe(self) -> str:
        return game_text.transcript(self.live, self.settings, self.draw_board())

    @property
    def prompt(self) -> str:
        if self.state.is_over:
            return game_text.GAME_OVER_PROMPT
        return "step, pause (to carry on) or quit: "

    def exit_text(self) -> str:
        return game_text.final_position(self.live, self.settings)

    def job(self) -> Job | None:
        job = self.live.job()
        is_due = self.stepping or self.pace.due_in == 0
        return None if isinstance(job, ChooseMove) and not is_due else job

    def wake_in(self) -> float | None:
        clock_or_flash = self.live.wake_in(self.settings)
        if self.state.is_over:
            return clock_or_flash
        if self.pace.paused:
            return None
        return min(filter(None, (clock_or_flash, self.pace.due_in)), default=None)

    @property
    def commands(self) -> CommandRegistry[WatchScreen]:
        return COMMANDS

    def before_input(self) -> WatchScreen:
        return replace(self, notice="", live=self.live.before_input())

    def intercept(self, event: Key | Placed) -> Step[WatchScreen] | None:
        is_on_the_banner = self.state.is_over and not self.settings.line_mode
        return self.restart() if is_on_the_banner and event == Key("enter") else None

    def react(self, event: Event) -> Step[WatchScreen]:
        if isinstance(event, NameTaken):
            return confirm_overwrite(self, event.save)
        screen, effects = self._follow(self.live.react(event, self.settings))
        if not isinstance(event, Moved | Forfeited):
            return screen, effects
        # Nobody is at the keyboard of a pipe, so one game is all that was asked for.
        if screen.state.is_over and self.settings.line_mode and not self.pace.paused:
            effects = (*effects, Quit())
        return replace(screen, pace=self.pace.restarted(), stepping=False), effects

    def tick(self, seconds: float) -> Step[WatchScreen]:
        if self.pace.paused and not self.state.is_over:
            return self.stay()
        return replace(self, pace=self.pace.after(seconds), live=self.live.after(seconds)).stay()

    def pause(self) -> Step[WatchScreen]:
        """Pause, or carry on."""
        return replace(self, pace=self.pace.toggled(), stepping=False).stay()

    def step(self) -> Step[WatchScreen]:
        """Play one move, and pause."""
        if self.state.is_over:
            return self.say("The game is over. Press r for another.")
        return replace(self, pace=replace(self.pace, paused=True), stepping=True).stay()

    def toggle_labels(self) -> Step[WatchScreen]:
        """Switch the labels on or off."""
        labels = self.live.labels.toggled()
        return replace(self, live=replace(self.live, labels=labels)).say(labels.legend(self.state))

    def review(self) -> Step[WatchScreen]:
        """Have the finished game analysed."""
        return self._follow(self.live.review(self.settings))

    def restart(self) -> Step[WatchScreen]:
        """Start another game."""
        match, effects = self.live.match.next_game()
        live = self.live.with_new_game(match)
        return replace(self, live=live, pace=self.pace.restarted()), effects

    def _follow(self, reaction: Reaction) -> Step[WatchScreen]:
        screen = replace(self, live=reaction.game)
        return screen.say(reaction.notice or self.notice, *reaction.effects)


COMMANDS = CommandRegistry[WatchScreen](
    Command("pause", (" ", "p"), "Pause, or carry on", WatchScreen.pause),
    Command("step", ("right", ".", "enter"), "Play one move, and pause", WatchScreen.step),
    *speed_commands(lambda s, factor: replace(s, pace=s.pace.scaled(factor))),
    labels_command(WatchScreen.toggle_labels),
    review_command(WatchScreen.review),
    Command("restart", ("r",), "Start another game", WatchScreen.restart),
    save_command(lambda s: s.live.match),
    help_command(),
    Command("quit", QUIT_KEYS, "Stop watching", lambda s: s.stay(Close())),
)
