"""A match as it is being played out: what `play` and `watch` both hold."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tictactoe.coach.analysis import Analysis
from tictactoe.engine import Position
from tictactoe.rendering import Overlay
from tictactoe.reports.analysis import analysis_text
from tictactoe.search import SearchStats, Solution
from tictactoe.session.effects import Effect, Review, Step
from tictactoe.session.events import (
    Counted,
    Counting,
    Event,
    Forfeited,
    Moved,
    Reviewed,
    Saved,
    Scored,
)
from tictactoe.session.jobs import Analyze, ChooseMove, Job, ReviewLatest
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
    the history that has been read, while the record and the lasting score wait for that. The
    computer's reply is held for a `pause`, so that you see your own mark first.
    """

    match: Match
    labels: Labels = field(default_factory=Labels)
    flash: Flash = field(default_factory=Flash)
    last_search: tuple[str, Moved] | None = None
    has_searched: bool = False
    pause: float = 0.0
    wants_review: bool = False
    is_unreviewed: bool = False
    counting: float | None = None

    def play(self, position: Position, settings: ViewSettings) -> Step[LiveGame]:
        """Make a legal move."""
        match, effects = self.match.play(position)
        flashes = match.state.winning_lines and not settings.line_mode
        live = replace(
            self,
            match=match,
            flash=Flash.started() if flashes else Flash(),
            pause=settings.beat if self.match.person_to_move and match.computer_to_move else 0.0,
            is_unreviewed=self.is_unreviewed or (match.state.is_over and bool(match.game.humans)),
        )
        return live, effects

    def with_new_game(self, match: Match) -> LiveGame:
        """The next game, with no labels, flash or search from the last."""
        return LiveGame(match, is_unreviewed=self.is_unreviewed, counting=self.counting)

    def review(self, settings: ViewSettings) -> Reaction:
        """Open the review of the finished game. Line mode prints it instead."""
        if not self.match.state.is_over:
            return Reaction(self, notice="The review comes when the game is over.")
        if settings.line_mode:
            return Reaction(replace(self, wants_review=True))
        return Reaction(self, (Review(self.match.game),))

    def job(self) -> Job | None:
        """What a person is waiting for; and with nothing else to do, the last game's blunders."""
        match, state = self.match, self.match.state
        if self.wants_review and state.is_over:
            return Analyze(state)
        if self._shows_labels and (labelling := self.labels.job(state)):
            return labelling
        if match.computer_to_move:
            return ChooseMove(match.game.agent(state.next_player), state, match.round)
        return ReviewLatest() if self.is_unreviewed else None

    def react(self, event: Event, settings: ViewSettings) -> Reaction:
        """Take the answer to a job, or what came of an effect."""
        match, state = self.match, self.match.state
        agent = match.game.agent(state.next_player)
        match event:
            case Moved(position):
                has_searched = self.has_searched or event.stats not in (None, SearchStats())
                live = replace(self, last_search=(agent, event), has_searched=has_searched)
                return Reaction(*live.play(position, settings))
            case Forfeited(cause):
                match, effects = match.forfeit()
                notice = f"{settings.name(agent)} forfeits: {cause}."
                return Reaction(replace(self, match=match), effects, notice)
            case Solution():
                return Reaction(replace(self, labels=self.labels.with_solution(state, event)))
            case Analysis(is_complete=True) if self.wants_review:
                text = analysis_text(
                    event, "Review", settings.renderer, settings.scheme, match.game.humans
                )
                return Reaction(replace(self, wants_review=False), notice=text)
            case Reviewed():
                return Reaction(replace(self, is_unreviewed=False))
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
        """The clock, the flash and the pause, run on."""
        match, flash = self.match.after(seconds), self.flash.after(seconds)
        return replace(self, match=match, flash=flash, pause=max(0.0, self.pause - seconds))

    def wake_in(self, settings: ViewSettings) -> float | None:
        """Seconds until the flash, the clock or the pause changes."""
        if self.match.state.is_over or settings.line_mode:
            return self.flash.due_in
        return min(self.pause or 1, 1 - self.match.game.elapsed % 1)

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
