"""A match as it is being played out: what `play` and `watch` both hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tictactoe.coach.analysis import Analysis
from tictactoe.engine import Position
from tictactoe.rendering import Overlay
from tictactoe.rendering.reports.analysis import analysis_text
from tictactoe.search import Solution
from tictactoe.session.effects import Effect, Review, Step
from tictactoe.session.events import Counted, Counting, Event, Forfeited, Moved, Saved, Scored
from tictactoe.session.jobs import Analyze, ChooseMove, Job
from tictactoe.session.match import Match
from tictactoe.session.pieces.flash import Flash
from tictactoe.session.pieces.labels import Labels
from tictactoe.session.view_settings import ViewSettings


class Reaction(NamedTuple):
    """What came of an event: the next game, the effects, and perhaps something to say."""

    game: LiveGame
    effects: tuple[Effect, ...] = ()
    notice: str = ""


@dataclass(frozen=True)
class LiveGame:
    """The match, and what shows on and round its board.

    `last_search` is the computer's last move, with the agent's name. `counting` is the share of
    the history that has been read, while the record and the lasting score wait for that.
    """

    match: Match
    labels: Labels = field(default_factory=Labels)
    flash: Flash = field(default_factory=Flash)
    last_search: tuple[str, Moved] | None = None
    wants_review: bool = False
    counting: float | None = None

    def play(self, position: Position, settings: ViewSettings) -> Step[LiveGame]:
        """Make a legal move."""
        match, effects = self.match.play(position)
        flashes = match.state.winning_lines and not settings.line_mode
        return replace(self, match=match, flash=Flash.started() if flashes else Flash()), effects

    def with_new_game(self, match: Match) -> LiveGame:
        """The next game, with no labels, flash or search from the last."""
        return LiveGame(match, counting=self.counting)

    def review(self) -> Reaction:
        """Have the finished game analysed."""
        if not self.match.state.is_over:
            return Reaction(self, notice="The review comes when the game is over.")
        return Reaction(replace(self, wants_review=True))

    def job(self) -> Job | None:
        """The review, the labels or the computer's move, in that order."""
        match, state = self.match, self.match.state
        if self.wants_review and state.is_over:
            return Analyze(state)
        if self._shows_labels and (labelling := self.labels.job(state)):
            return labelling
        if match.computer_to_move:
            return ChooseMove(match.game.agent(state.next_player), state, match.round)
        return None

    def react(self, event: Event, settings: ViewSettings) -> Reaction:
        """Take the answer to a job, or what came of an effect."""
        match, state = self.match, self.match.state
        agent = match.game.agent(state.next_player)
        match event:
            case Moved(position):
                return Reaction(*replace(self, last_search=(agent, event)).play(position, settings))
            case Forfeited(cause):
                match, effects = match.forfeit()
                return Reaction(replace(self, match=match), effects, f"{agent} forfeits: {cause}.")
            case Solution():
                return Reaction(replace(self, labels=self.labels.with_solution(state, event)))
            case Analysis():
                return replace(self, wants_review=False)._show_review(event, settings)
            case Saved(name):
                saved = replace(match, saved=state.positions)
                return Reaction(replace(self, match=saved), notice=f"Saved as '{name}'.")
            case Scored(outcome):
                return Reaction(replace(self, match=match.scored(outcome)))
            case Counting(share):
                return Reaction(replace(self, counting=share))
            case Counted(stats):
                return Reaction(replace(self, match=match.with_totals(stats), counting=None))
        return Reaction(self)

    def after(self, seconds: float) -> LiveGame:
        """The clock and the flash, run on."""
        return replace(self, match=self.match.after(seconds), flash=self.flash.after(seconds))

    def wake_in(self, settings: ViewSettings) -> float | None:
        """Seconds until the flash or the clock changes."""
        if self.match.state.is_over or settings.line_mode:
            return self.flash.due_in
        return 1 - self.match.game.elapsed % 1

    def before_input(self) -> LiveGame:
        """End the flash."""
        return replace(self, flash=Flash())

    def overlay(self, settings: ViewSettings) -> Overlay:
        """The labels and the flash."""
        overlay = Overlay(line_lit=self.flash.is_lit, interactive=not settings.line_mode)
        return self.labels.apply_to(overlay, self.match.state) if self._shows_labels else overlay

    @property
    def _shows_labels(self) -> bool:
        """Are labels shown now? With a person in the game, only on their turn."""
        return self.match.person_to_move or not self.match.game.humans

    def _show_review(self, analysis: Analysis, settings: ViewSettings) -> Reaction:
        if settings.line_mode:
            text = analysis_text(analysis, "Review", settings.renderer, settings.scheme)
            return Reaction(self, notice=text)
        return Reaction(self, (Review(self.match.game, analysis),))
