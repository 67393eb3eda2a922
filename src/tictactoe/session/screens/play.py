"""The screen of a game with a person in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.coach.analysis import Judgement
from tictactoe.engine import GameState
from tictactoe.engine.notation import list_cells
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.reports.records import summarise
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import ListSaves, Load, Quit, Step
from tictactoe.session.events import Event, Listed, NameTaken, Placed
from tictactoe.session.jobs import Hint, Job
from tictactoe.session.match import Match
from tictactoe.session.pieces import game_text
from tictactoe.session.pieces.cell_picker import (
    PICKER_KEYS,
    CellPicker,
    input_mode_command,
    placing_help,
    placing_keys,
)
from tictactoe.session.pieces.dialogs import Menu, Question
from tictactoe.session.pieces.game_commands import confirm_overwrite, review_command, save_command
from tictactoe.session.pieces.help import help_command
from tictactoe.session.pieces.labels import labels_command
from tictactoe.session.pieces.live_game import LiveGame, Reaction
from tictactoe.session.screen import Screen
from tictactoe.terminal.events import Key


@final
@dataclass(frozen=True, kw_only=True)
class PlayScreen(Screen):
    """A person against another, or against an agent."""

    live: LiveGame
    picker: CellPicker = field(default_factory=CellPicker)
    wants_hint: bool = False
    hint: Judgement | None = None

    @property
    def match(self) -> Match:
        """What decides the score, and what is kept."""
        return self.live.match

    @property
    def state(self) -> GameState:
        return self.match.state

    def panes(self) -> Panes:
        panes, bar = game_text.game_panes(self.live, self.settings), COMMANDS.key_bar
        if self.state.is_over:
            keys = bar("restart", "review", "undo", "new", "save", "help", "quit")
        else:
            others = bar("undo", "hint", "labels", "save", "restart", "help", "quit")
            keys = [placing_keys(self), *others]
        notice = "Looking for a hint…" if self.wants_hint else panes.notice
        return replace(panes, keys=keys, notice=notice)

    def overlay(self) -> Overlay:
        overlay = self.picker.apply_to(self.live.overlay(self.settings), self)
        if self.hint and self.hint.before == self.state and not self.settings.line_mode:
            return replace(overlay, marked=[self.hint.reason.move])
        return overlay

    def describe(self) -> str:
        return game_text.transcript(self.live, self.settings, self.draw_board())

    @property
    def prompt(self) -> str:
        return game_text.GAME_OVER_PROMPT

    def exit_text(self) -> str:
        text = game_text.final_position(self.live, self.settings)
        can_resume = self.match.is_kept and not self.warning
        return f"{text}\nTo carry on: tictactoe play --resume" if can_resume else text

    @property
    def takes_moves(self) -> bool:
        return self.match.person_to_move

    @property
    def wants_totals(self) -> bool:
        return True

    def job(self) -> Job | None:
        return Hint(self.state) if self.wants_hint else self.live.job()

    def wake_in(self) -> float | None:
        return self.live.wake_in(self.settings)

    @property
    def commands(self) -> CommandRegistry[PlayScreen]:
        return COMMANDS

    def before_input(self) -> PlayScreen:
        picker = self.picker.before_input(self)
        return replace(self, notice="", picker=picker, live=self.live.before_input())

    def intercept(self, event: Key | Placed) -> Step[PlayScreen] | None:
        if not (pick := self.picker.handle(event, self, self._why_not_now())):
            return None
        screen = replace(self, picker=pick.picker)
        if pick.move is None:
            return screen.say(pick.notice)
        live, effects = self.live.play(pick.move, self.settings)
        return replace(screen, live=live, wants_hint=False).stay(*effects)

    def react(self, event: Event) -> Step[PlayScreen]:
        match event:
            case Judgement():
                return replace(self, hint=event, wants_hint=False).say(f"Hint: {event.explanation}")
            case NameTaken(save):
                return confirm_overwrite(self, save)
            case Listed(entries):
                games = [(entry.name, summarise(entry.game)) for entry in entries if entry.game]
                if not games:
                    return self.say("There are no saved games yet.")
                return self.ask(Menu("Load a game", games, PlayScreen.load))
        return self._follow(self.live.react(event, self.settings))

    def tick(self, seconds: float) -> Step[PlayScreen]:
        return replace(self, live=self.live.after(seconds)).stay()

    def interrupt(self) -> Step[PlayScreen]:
        was_asked = isinstance(self.dialog, Question) and self.dialog.about_quitting
        return super().interrupt() if was_asked or self.state.is_over else self.quit()

    def undo(self, between_people: int) -> Step[PlayScreen]:
        """Take back your last move or, between two people, so many."""
        if not (count := self.match.moves_to_undo(between_people)):
            return self.say("There is no move to undo.")
        live = replace(self.live, last_search=None, wants_review=False)
        notice = f"Took back {list_cells(self.state.positions[-count:])}."
        screen = replace(self, live=live, wants_hint=False, notice=notice)
        return screen._take(self.match.undo(count))

    def ask_for_hint(self) -> Step[PlayScreen]:
        """Have a best move found."""
        if not self.takes_moves:
            return self.say(self._why_not_now())
        return replace(self, wants_hint=True)._take(self.match.take_help())

    def toggle_labels(self) -> Step[PlayScreen]:
        """Switch the labels on or off."""
        labels = self.live.labels.toggled()
        live, legend = replace(self.live, labels=labels), labels.legend(self.state)
        return replace(self, live=live, notice=legend)._take(self.match.take_help())

    def review(self) -> Step[PlayScreen]:
        """Have the finished game analysed."""
        return self._follow(self.live.review())

    def restart(self) -> Step[PlayScreen]:
        """Start the next game of the match."""
        return self._start_over(Match.next_game, "Restart?", "New game.")

    def new_match(self) -> Step[PlayScreen]:
        """Start the first game of a new match."""
        return self._start_over(Match.new_match, "New match?", "New match.")

    def load(self, name: str = "") -> Step[PlayScreen]:
        """Load a game, or list them. The game that is left stays on disk."""
        return self.stay(Load(name) if name else ListSaves())

    def quit(self) -> Step[PlayScreen]:
        """Leave the program, and ask whether to keep an unfinished game."""
        if self.state.is_over:
            return self.stay(Quit())
        text = "Save before quitting?"
        if self.match.leaving_loses:
            text += " No abandons the game, which counts as your loss."
        question = Question[PlayScreen](
            text,
            yes=lambda screen: screen._quit_after(screen.match.keep()),
            no=lambda screen: screen._quit_after(screen.match.leave()),
            about_quitting=True,
        )
        return self.ask(question)

    def _start_over(
        self, begin: Callable[[Match], Step[Match]], question: str, notice: str
    ) -> Step[PlayScreen]:
        def start(screen: PlayScreen) -> Step[PlayScreen]:
            match, effects = begin(screen.match)
            live = screen.live.with_new_game(match)
            return replace(screen, live=live, hint=None, wants_hint=False).say(notice, *effects)

        if self.match.leaving_loses:
            return self.ask(Question(f"{question} This game will count as your loss.", start))
        return start(self)

    def _why_not_now(self) -> str:
        if self.state.is_over:
            return "The game is over. Press r to play again."
        return f"Not your turn: {self.match.opponent} is thinking."

    def _take(self, step: Step[Match]) -> Step[PlayScreen]:
        match, effects = step
        return replace(self, live=replace(self.live, match=match)), effects

    def _quit_after(self, step: Step[Match]) -> Step[PlayScreen]:
        screen, effects = self._take(step)
        return screen.stay(*effects, Quit())

    def _follow(self, reaction: Reaction) -> Step[PlayScreen]:
        screen = replace(self, live=reaction.game)
        return screen.say(reaction.notice or self.notice, *reaction.effects)


COMMANDS = CommandRegistry[PlayScreen](
    Command(
        "undo", ("u",), "Take back your last move (two players: one each)", lambda s: s.undo(2)
    ),
    Command(
        "back",
        ("backspace",),
        "Take back one move, and any reply from the computer",
        lambda s: s.undo(1),
    ),
    Command("hint", ("h",), "Show a best move, and why", PlayScreen.ask_for_hint),
    labels_command(PlayScreen.toggle_labels),
    review_command(PlayScreen.review),
    Command("restart", ("r",), "Start the next game, and keep the score", PlayScreen.restart),
    Command("new", ("n",), "Start a new match, and reset the score", PlayScreen.new_match),
    save_command(lambda s: s.match),
    Command("load", ("l",), "Load a saved game", PlayScreen.load, PlayScreen.load),
    input_mode_command(),
    help_command(placing_help),
    Command("quit", QUIT_KEYS, "Quit; it asks whether to save", PlayScreen.quit),
    reserved=PICKER_KEYS,
)
