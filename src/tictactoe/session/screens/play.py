"""The screen of a game with a person in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.agents import AgentRegistry
from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.engine import GameState, Outcome
from tictactoe.engine.notation import list_cells
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import summarise
from tictactoe.reports.shell import quoted
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import Close, ListSaves, Load, Quit, Step
from tictactoe.session.events import Event, Listed, Moved, NameTaken, Placed
from tictactoe.session.jobs import Analyze, Hint, Job
from tictactoe.session.match import Match
from tictactoe.session.pieces import game_text, next_level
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
from tictactoe.storage.game import Score
from tictactoe.terminal.events import Key


@final
@dataclass(frozen=True, kw_only=True)
class PlayScreen(Screen):
    """A person against another, or against an agent."""

    live: LiveGame
    picker: CellPicker = field(default_factory=CellPicker)
    wants_hint: bool = False
    hint: Judgement | None = None
    wants_retry: bool = False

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
            keys = bar("review", "try", "undo", "new", "save", "help")
        else:
            keys = [placing_keys(self), *bar("undo", "hint", "labels", "save", "restart", "help")]
        return replace(
            panes,
            keys=[*keys, ("q", self.leaving_word)],
            banner=game_text.banner(self.match, self.settings, "rematch"),
            notice=self._standing_notice(),
        )

    def overlay(self) -> Overlay:
        overlay = self.picker.apply_to(self.live.overlay(self.settings), self)
        if not self.hint or self.hint.before != self.state or self.settings.line_mode:
            return overlay
        return replace(overlay, marked=self.hint.reason.recommended)

    def describe(self) -> str:
        return game_text.transcript(self.live, self.settings, self.draw_board())

    @property
    def prompt(self) -> str:
        return game_text.GAME_OVER_PROMPT

    def exit_text(self) -> str:
        text = game_text.final_position(self.live, self.settings)
        if not self.match.is_kept or self.warning:
            return text
        # A save never runs code, so a bot has to be named again.
        agents = {side: self.match.game.agent(side) for side in SIDES}
        bots = [
            f" --{side.lower()} {quoted(name)}"
            for side, name in agents.items()
            if AgentRegistry().is_bot(name)
        ]
        return f"{text}\nTo carry on: tictactoe play --resume{''.join(bots)}"

    @property
    def takes_moves(self) -> bool:
        return self.match.person_to_move

    @property
    def wants_totals(self) -> bool:
        return True

    @property
    def is_pausing(self) -> bool:
        return bool(self.live.pause) and self.match.computer_to_move and not self.dialog

    def job(self) -> Job | None:
        if self.wants_retry and self.state.is_over:
            return Analyze(self.state)
        return Hint(self.state) if self.wants_hint else self.live.job()

    def wake_in(self) -> float | None:
        waits = (self.live.wake_in(self.settings), self.picker.hint_due_in)
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    def commands(self) -> CommandRegistry[PlayScreen]:
        return COMMANDS

    def before_input(self) -> PlayScreen:
        return replace(
            self, notice="", picker=self.picker.before_input(), live=self.live.before_input()
        )

    def intercept(self, event: Key | Placed) -> Step[PlayScreen] | None:
        if event == Key("enter") and self.state.is_over and not self.settings.line_mode:
            return self.restart()
        if not (pick := self.picker.handle(event, self, self._why_not_now())):
            return None
        screen = replace(self, picker=pick.picker)
        if pick.move is None:
            return screen.say(pick.notice)
        live, effects = self.live.play(pick.move, self.settings)
        return replace(screen, live=live, wants_hint=False, wants_retry=False).stay(*effects)

    def react(self, event: Event) -> Step[PlayScreen]:
        match event:
            case Judgement():
                return replace(self, hint=event, wants_hint=False).say(f"Hint: {event.explanation}")
            case Analysis(is_complete=True) if self.wants_retry:
                return replace(self, wants_retry=False)._go_back_to_a_blunder(event)
            case Moved() if self.notice == self._why_not_now():
                return replace(self, notice="").react(event)
            case NameTaken(save):
                return confirm_overwrite(self, save)
            case Listed(entries):
                name = self.settings.name
                games = [
                    (each.reference, summarise(each.game, name)) for each in entries if each.game
                ]
                if not games:
                    return self.say("There are no saved games yet.")
                return self.ask(Menu("Load a game", games, PlayScreen.load))
        return self._follow(self.live.react(event, self.settings))

    def tick(self, seconds: float) -> Step[PlayScreen]:
        screen = replace(self, live=self.live.after(seconds), picker=self.picker.after(seconds))
        if self.picker.hint_comes_within(seconds):
            return replace(screen, notice="").ask_for_hint()
        return screen.stay()

    def interrupt(self) -> Step[PlayScreen]:
        was_asked = isinstance(self.dialog, Question) and self.dialog.about_quitting
        has_nothing_to_save = self.state.is_over or not self.state.history
        return super().interrupt() if was_asked or has_nothing_to_save else self.leave(Quit())

    def undo(self, between_people: int) -> Step[PlayScreen]:
        """Take back your last move or, between two people, so many."""
        if not (count := self.match.moves_to_undo(between_people)):
            return self.say("There is no move to undo.")
        screen, effects = self._take_back(count)
        return screen.say(f"Took back {list_cells(self.state.positions[-count:])}.", *effects)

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
        """Go over the finished game."""
        return self._follow(self.live.review(self.settings))

    def try_again(self) -> Step[PlayScreen]:
        """Have the finished game analysed, to go back to where you went wrong."""
        if not self.state.is_over:
            return self.say("That comes when the game is over. Until then there is undo.")
        return replace(self, wants_retry=True).stay()

    def restart(self) -> Step[PlayScreen]:
        """Start the next game of the match."""
        return self._start_over(Match.next_game, "Restart?", "New game.")

    def new_match(self) -> Step[PlayScreen]:
        """Start the first game of a new match."""
        asks = self.match.is_two_player and self.match.game.score != Score()
        # A script that drives line mode does not expect a question.
        cost = "The score goes back to 0." if asks and not self.settings.line_mode else ""
        return self._start_over(Match.new_match, "New match?", "New match.", cost)

    def load(self, name: str = "") -> Step[PlayScreen]:
        """Load a game, or list them. The game that is left stays on disk."""
        return self.stay(Load(name) if name else ListSaves())

    def leave(self, way_out: Close | Quit) -> Step[PlayScreen]:
        """Leave the screen or the program, and ask whether to keep an unfinished game."""
        if self.state.is_over:
            return self.stay(way_out)

        def leave_after(screen: PlayScreen, step: Step[Match]) -> Step[PlayScreen]:
            screen, effects = screen._take(step)
            return screen.stay(*effects, way_out)

        if not self.state.history:
            return leave_after(self, self.match.keep())
        text = f"Save before {'quitting' if self.is_alone or way_out == Quit() else 'leaving'}?"
        if self.match.leaving_loses:
            text += " If not, the game counts as your loss."
        question = Question[PlayScreen](
            text,
            yes=lambda screen: leave_after(screen, screen.match.keep()),
            no=lambda screen: leave_after(screen, screen.match.leave()),
            about_quitting=True,
        )
        return self.ask(question)

    def _standing_notice(self) -> str:
        if self.wants_hint or self.wants_retry:
            return f"Looking for {'a hint' if self.wants_hint else 'your last blunder'}…"
        if self.state.outcome is Outcome.DRAW and self.state.board.empty_count:
            why = "Taking turns, neither side has the moves left to complete a line."
            return f"{why} {next_level.suggestion(self.match)}".rstrip()
        return next_level.suggestion(self.match)

    def _go_back_to_a_blunder(self, analysis: Analysis) -> Step[PlayScreen]:
        humans = self.match.game.humans
        slips = [
            move for move in analysis.moves if move.is_mistake and move.reason.player in humans
        ]
        if not (blunders := analysis.blunders(*humans)) and not slips:
            return self.say("No blunder of yours was found in this game.")
        last, what = (blunders[-1], "blunder") if blunders else (slips[-1], "mistake")
        screen, effects = self._take_back(len(self.state.history) - len(last.before.history))
        return screen.say(f"Here {last.reason.move} was a {what}. Try something else.", *effects)

    def _take_back(self, count: int) -> Step[PlayScreen]:
        live = replace(self.live, last_search=None, wants_review=False)
        return replace(self, live=live, wants_hint=False)._take(self.match.undo(count))

    def _start_over(
        self, begin: Callable[[Match], Step[Match]], question: str, notice: str, cost: str = ""
    ) -> Step[PlayScreen]:
        def start(screen: PlayScreen) -> Step[PlayScreen]:
            match, effects = begin(screen.match)
            live = screen.live.with_new_game(match)
            return replace(screen, live=live, hint=None, wants_hint=False).say(notice, *effects)

        if self.match.leaving_loses:
            cost = "This game will count as your loss."
        return self.ask(Question(f"{question} {cost}", start)) if cost else start(self)

    def _why_not_now(self) -> str:
        if self.state.is_over:
            return "The game is over. Press Enter for a rematch."
        return f"Not your turn: {self.settings.name(self.match.opponent or '')} is thinking."

    def _take(self, step: Step[Match]) -> Step[PlayScreen]:
        match, effects = step
        return replace(self, live=replace(self.live, match=match)), effects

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
    Command(
        "try",
        ("t",),
        "Try again from before your last blunder",
        PlayScreen.try_again,
        label="try again",
    ),
    Command("restart", ("r",), "Start the next game, and keep the score", PlayScreen.restart),
    Command(
        "new",
        ("n",),
        "Start a new match, and reset the score",
        PlayScreen.new_match,
        label="new match",
    ),
    Command(
        "harder",
        ("+", "="),
        "After a game, play the next level",
        lambda s: next_level.move_up(s, s.match),
    ),
    save_command(lambda s: s.match),
    Command("load", ("l",), "Load a saved game", PlayScreen.load, PlayScreen.load),
    input_mode_command(),
    help_command(placing_help),
    Command("quit", QUIT_KEYS, "Quit; it asks whether to save", lambda s: s.leave(Close())),
    reserved=PICKER_KEYS,
)
