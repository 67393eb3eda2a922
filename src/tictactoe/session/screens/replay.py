"""The screen that steps through a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import final

from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.engine import GameState, Player
from tictactoe.engine.game import timeline
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes, describe_state
from tictactoe.rendering.reports.analysis import accuracy_lines, deciding_sentence, marked_cells
from tictactoe.rendering.reports.records import describe_game
from tictactoe.search import Solution
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import Close, Start, Step
from tictactoe.session.events import Event
from tictactoe.session.jobs import Job, Judge
from tictactoe.session.pieces.help import help_command
from tictactoe.session.pieces.labels import Labels, labels_command
from tictactoe.session.pieces.pace import Pace, speed_commands
from tictactoe.session.screen import Screen
from tictactoe.storage.saved_game import HUMAN, SavedGame


@final
@dataclass(frozen=True, kw_only=True)
class ReplayScreen(Screen):
    """The position after `ply` moves. A review is the replay of a game that was just played."""

    game: SavedGame
    ply: int = 0
    judgements: Mapping[int, Judgement] = field(default_factory=dict)
    pace: Pace = field(default_factory=lambda: Pace(paused=True))
    labels: Labels = field(default_factory=Labels)
    is_review: bool = False

    @classmethod
    def reviewing(cls, game: SavedGame, analysis: Analysis) -> ReplayScreen:
        """A review, opened at the move that decided the game."""
        screen = cls(
            game=game, judgements={move.number: move for move in analysis.moves}, is_review=True
        )
        deciding = analysis.deciding_move
        return replace(screen, ply=deciding.number if deciding else screen.length)

    @property
    def length(self) -> int:
        """How many moves the game has."""
        return len(self.game.state.history)

    @cached_property
    def state(self) -> GameState:
        return timeline(self.game.state)[self.ply]

    def go_to(self, ply: int) -> Step[ReplayScreen]:
        """Show the position after this many moves, and stop any auto-play."""
        screen = replace(self, pace=replace(self.pace, paused=True))
        if not 0 <= ply <= self.length:
            return screen.say(f"This is the {'start' if ply < 0 else 'end'} of the game.")
        return replace(screen, ply=ply).stay()

    def auto_play(self) -> Step[ReplayScreen]:
        """Start or stop stepping by the clock."""
        return replace(self, pace=self.pace.toggled(), ply=self.ply % max(self.length, 1)).stay()

    def play_on(self) -> Step[ReplayScreen]:
        """Start a game from this position. If no person was playing, one takes the next move."""
        if self.state.is_over:
            return self.say("The game is over here: step back first.")
        agents = {side: self.game.agent(side) for side in SIDES}
        if not self.game.humans:
            agents[self.state.next_player] = HUMAN
        reviewed = self.game if self.is_review and self.game.humans else None
        return self.stay(Start(self.state, agents[Player.X], agents[Player.O], reviewed))

    def toggle_labels(self) -> Step[ReplayScreen]:
        """Switch the labels on or off."""
        labels = self.labels.toggled()
        return replace(self, labels=labels).say(labels.legend(self.state))

    @property
    def commands(self) -> CommandRegistry[ReplayScreen]:
        return COMMANDS

    def job(self) -> Job | None:
        # The last position sums the game up, so it needs every move judged.
        needed = range(self.ply, 0, -1)[: None if self.ply == self.length else 1]
        for number in needed:
            if number not in self.judgements:
                moves, before = self.game.state.positions, timeline(self.game.state)[number - 1]
                reply = self.judgements.get(number + 1)
                return Judge(before, moves[number - 1], moves[number:], reply)
        return self.labels.job(self.state)

    def react(self, event: Event) -> Step[ReplayScreen]:
        if isinstance(event, Judgement):
            return replace(self, judgements={**self.judgements, event.number: event}).stay()
        if isinstance(event, Solution):
            return replace(self, labels=self.labels.with_solution(self.state, event)).stay()
        return self.stay()

    def tick(self, seconds: float) -> Step[ReplayScreen]:
        pace = self.pace.after(seconds)
        if pace.due_in != 0 or self.job():
            return replace(self, pace=pace).stay()
        ply = min(self.ply + 1, self.length)
        return replace(
            self, ply=ply, pace=replace(pace.restarted(), paused=ply == self.length)
        ).stay()

    def wake_in(self) -> float | None:
        return None if self.job() else self.pace.due_in

    def overlay(self) -> Overlay:
        judgement = self.judgements.get(self.ply)
        marked = marked_cells(judgement) if judgement else ()
        overlay = Overlay(marked=marked, interactive=not self.settings.line_mode)
        return self.labels.apply_to(overlay, self.state)

    def panes(self) -> Panes:
        names = ("back", "next", "auto", "labels", "play", "help", "quit")
        return Panes(
            title=f"{'Review' if self.is_review else 'Replay'} · {self.state.rules}",
            score=f"{self.game.x} (X) v {self.game.o} (O)",
            headline=self._headline(),
            count=f"move {self.ply} of {self.length}",
            elapsed=self.state.history[-1].timestamp if self.ply else 0.0,
            details=[] if self.pace.paused else [str(self.pace)],
            notice=self._commentary(),
            keys=COMMANDS.key_bar(*names),
        )

    @property
    def prompt(self) -> str:
        return "next (Enter), back, first, last, auto, play or quit: "

    def describe(self) -> str:
        return "\n".join(["", self._commentary(), self.draw_board(), self._headline()])

    def exit_text(self) -> str:
        return f"{self.settings.renderer.render(self.state)}\n{self._headline()}"

    def _headline(self) -> str:
        return describe_game(self.game) if self.ply == self.length else describe_state(self.state)

    def _commentary(self) -> str:
        if not self.ply:
            return f"The start: {self.game.x} (X) v {self.game.o} (O), {self.state.rules}."
        last, judgement = self.state.history[-1], self.judgements.get(self.ply)
        move = f"Move {self.ply}, {last.player} {last.position}"
        if judgement is None:
            return f"{move}…"
        text = f"{move} ({judgement.verdict}): {judgement.explanation}"
        if self.ply == self.length == len(self.judgements):
            whole = Analysis(
                self.game.state, tuple(self.judgements[n + 1] for n in range(self.ply))
            )
            text += f"\n{deciding_sentence(whole)}\n{' '.join(accuracy_lines(whole))}"
        return text


COMMANDS = CommandRegistry[ReplayScreen](
    Command("next", ("right", "n", "enter"), "One move forward", lambda s: s.go_to(s.ply + 1)),
    Command("back", ("left", "b", "backspace"), "One move back", lambda s: s.go_to(s.ply - 1)),
    Command("first", ("home", "f", "up"), "To the start", lambda s: s.go_to(0)),
    Command("last", ("end", "l", "down"), "To the end", lambda s: s.go_to(s.length)),
    Command("auto", (" ", "a"), "Start or stop auto-play", ReplayScreen.auto_play),
    *speed_commands(lambda s, factor: replace(s, pace=s.pace.scaled(factor))),
    labels_command(ReplayScreen.toggle_labels),
    Command("play", ("p",), "Play on from here", ReplayScreen.play_on),
    help_command(),
    Command("quit", (*QUIT_KEYS, "escape"), "Leave the replay", lambda s: s.stay(Close())),
)
