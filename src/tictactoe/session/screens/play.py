"""The screen of a game with a person in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from tictactoe.agents import AgentRegistry
from tictactoe.agents.levels import LEVELS, ladder
from tictactoe.agents.names import HUMAN
from tictactoe.coach.analysis import Analysis, Judgement, analyze, hint
from tictactoe.coach.challenges import ChallengeProgress
from tictactoe.coach.phrases import glossary
from tictactoe.engine import Outcome, new_game
from tictactoe.engine.notation import list_cells
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import summarise
from tictactoe.reports.shell import quoted
from tictactoe.session.controls import BOARD, LABELS
from tictactoe.session.dialogs import HELP, Menu, Question
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import Match, NewGame
from tictactoe.session.messages import Call, Close, Counted, Event, Job, Placed, Quit, Step
from tictactoe.session.picker import INPUT_MODE, PICKER_KEYS, CellPicker, placing_help, placing_keys
from tictactoe.session.screens.match_screen import REVIEW, SAVE, ComputerMove, Forfeit, MatchScreen
from tictactoe.storage import SaveEntry
from tictactoe.storage.saved_game import Score
from tictactoe.terminal.events import Key

_UNBEATEN_RUN_TO_MOVE_UP = 3


@dataclass(frozen=True, kw_only=True)
class PlayScreen(MatchScreen):
    """A match between two people, or between a person and the computer.

    Attributes:
        picker: Turns keys and clicks into moves.
        wants_hint: Whether a hint is being looked for.
        hint: The last hint that was given. It shows only in the position that it is about.
        wants_retry: Whether the finished game is being analysed, to go back to a blunder.
        progress: The challenges that are done, or None until the history has been counted.
    """

    picker: CellPicker = field(default_factory=CellPicker)
    wants_hint: bool = False
    hint: Judgement | None = None
    wants_retry: bool = False
    progress: ChallengeProgress | None = None

    def panes(self) -> Panes:
        bar = COMMANDS.key_bar
        if self.state.is_over:
            keys = bar("review", "try", "undo", "new", "save", "help")
        else:
            keys = [placing_keys(self), *bar("undo", "hint", "labels", "save", "restart", "help")]
        return replace(
            super().panes(),
            keys=[*keys, ("q", self.quit_label)],
            banner=self.banner("rematch"),
            notice=self._waiting_notice() or self.standing_notice(),
        )

    def standing_notice(self) -> str:
        """Return the notice that shows whenever there is no other."""
        if self.state.outcome is Outcome.DRAW and self.state.board.empty_count:
            why = "Taking turns, neither side has the moves left to complete a line."
            return f"{why} {self._suggest_next_level()}".rstrip()
        return self._suggest_next_level()

    def overlay(self) -> Overlay:
        overlay = self.picker.apply_to(super().overlay(), self)
        if not self.hint or self.hint.before != self.state or self.settings.line_mode:
            return overlay
        return replace(overlay, marked=self.hint.reason.recommended)

    def help_rows(self) -> list[tuple[str, str]]:
        return placing_help(self) + super().help_rows() + glossary(self.state.rules)

    def resume_advice(self) -> str:
        if not self.match.is_kept:
            return ""
        # Loading a save must never run code, so the user has to name its bot on the command line.
        agents = {side: self.match.game.agent(side) for side in SIDES}
        bots = [
            f" --{side.lower()} {quoted(name)}"
            for side, name in agents.items()
            if AgentRegistry().is_bot(name)
        ]
        return f"To carry on: tictactoe play --resume{''.join(bots)}"

    @property
    def takes_moves(self) -> bool:
        return self.match.person_to_move

    @property
    def wants_totals(self) -> bool:
        return True

    @property
    def is_pausing(self) -> bool:
        return bool(self.pause_left) and self.match.computer_to_move and not self.dialog

    def job(self) -> Job[Any] | None:
        state = self.state
        if self.wants_retry and state.is_over:
            return Job("retry", (state,), lambda _: [analyze(state)], PlayScreen._go_to_blunder)
        if self.wants_hint:
            return Job("hint", (state,), lambda _: [hint(state)], PlayScreen._show_hint)
        return super().job()

    def wake_in(self) -> float | None:
        waits = (super().wake_in(), self.picker.hint_due_in)
        return min((wait for wait in waits if wait is not None), default=None)

    @property
    def commands(self) -> CommandRegistry[Any]:
        return COMMANDS

    def before_input(self) -> Self:
        return replace(super().before_input(), picker=self.picker.before_input())

    def intercept(self, event: Key | Placed) -> Step[Self] | None:
        if step := super().intercept(event):
            return step
        if not (pick := self.picker.handle(event, self, self.why_no_move())):
            return None
        screen = replace(self, picker=pick.picker)
        if pick.move is None:
            return screen.say(pick.notice)
        return replace(screen, wants_hint=False, wants_retry=False).play(pick.move)

    def react(self, event: Event) -> Step[Self]:
        screen, effects = super().react(event)
        if not isinstance(event, Counted):
            return screen, effects
        progress = ChallengeProgress.of(event.stats.has_feat)
        screen = replace(screen, progress=progress)
        # Any game can do a challenge. Line mode keeps quiet, since a script may be reading it.
        if self.progress and self.state.is_over and not self.settings.line_mode:
            for each in progress.done - self.progress.done:
                news = f"Challenge {each.number} is done: {each.summary}."
                screen = replace(screen, notice=f"{screen.notice} {news}".strip())
        return screen, effects

    def take_answer(self, answer: ComputerMove | Forfeit) -> Step[Self]:
        screen, effects = super().take_answer(answer)
        if screen.notice == self.why_no_move():  # "Not your turn" has stopped being true.
            screen = replace(screen, notice="")
        return screen, effects

    def tick(self, seconds: float) -> Step[Self]:
        screen, _ = super().tick(seconds)
        screen = replace(screen, picker=self.picker.after(seconds))
        if self.picker.hint_comes_within(seconds):
            return replace(screen, notice="").ask_for_hint()
        return screen.stay()

    def interrupt(self) -> Step[Self]:
        was_asked = isinstance(self.dialog, Question) and self.dialog.about_quitting
        has_nothing_to_save = self.state.is_over or not self.state.history
        return super().interrupt() if was_asked or has_nothing_to_save else self.leave(Quit())

    def undo(self, between_people: int) -> Step[Self]:
        """Take back the person's last move, or `between_people` moves in a two-player game."""
        if not (count := self.match.moves_to_undo(between_people)):
            return self.say("There is no move to undo.")
        screen, effects = self._take_back(count)
        return screen.say(f"Took back {list_cells(self.state.positions[-count:])}.", *effects)

    def ask_for_hint(self) -> Step[Self]:
        """Start looking for a best move, and mark the game as assisted."""
        if not self.takes_moves:
            return self.say(self.why_no_move())
        return replace(self, wants_hint=True).take_step(self.match.take_help())

    def toggle_labels(self) -> Step[Self]:
        screen, _ = super().toggle_labels()
        return screen.take_step(self.match.take_help())

    def try_again(self) -> Step[Self]:
        """Start analysing the finished game, to go back to where the person went wrong."""
        if not self.state.is_over:
            return self.say("That comes when the game is over. Until then there is undo.")
        return replace(self, wants_retry=True).stay()

    def restart(self) -> Step[Self]:
        return self._start_over(Match.next_game, "Restart?", "New game.")

    def new_match(self) -> Step[Self]:
        """Start the first game of a new match."""
        asks = self.match.is_two_player and self.match.game.score != Score()
        # A script that drives line mode does not expect a question.
        cost = "The score goes back to 0." if asks and not self.settings.line_mode else ""
        return self._start_over(Match.new_match, "New match?", "New match.", cost)

    def move_up(self) -> Step[Self]:
        """Start a match against the next level, and remember that level for set-up."""
        if (level := self._next_level()) is None:
            *others, last, _ = ladder(self.state.rules)
            lower = f"{', '.join(others)} or {last}"
            return self.say(f"Once a game against {lower} is over, this moves up a level.")
        x, o = (HUMAN if side in self.match.game.humans else level for side in SIDES)
        game = NewGame(new_game(self.state.rules), x, o, takes_turns=self.match.takes_turns)
        return self.start_game(game, Call(lambda services: services.remember({"level": level})))

    def load(self, name: str = "") -> Step[Self]:
        """Load the game called `name`, or list the saves. The current game stays on disk."""
        if name:
            return self.load_game(name)
        return self.stay(Call(lambda services: services.folder.entries(), PlayScreen._offer_saves))

    def leave(self, way_out: Close | Quit) -> Step[Self]:
        """Leave the screen or the program, and ask whether to keep an unfinished game."""
        if self.state.is_over:
            return self.stay(way_out)

        def leave_after(screen: Self, step: Step[Match]) -> Step[Self]:
            screen, effects = screen.take_step(step)
            return screen.stay(*effects, way_out)

        if not self.state.history:
            return leave_after(self, self.match.keep())
        text = f"Save before {'quitting' if self.is_alone or way_out == Quit() else 'leaving'}?"
        if self.match.leaving_loses:
            text += " If not, the game counts as your loss."
        question = Question[Self](
            text,
            yes=lambda screen: leave_after(screen, screen.match.keep()),
            no=lambda screen: leave_after(screen, screen.match.leave()),
            about_quitting=True,
        )
        return self.ask(question)

    def _offer_saves(self, entries: list[SaveEntry]) -> Step[Self]:
        name = self.settings.name
        games = [(each.reference, summarise(each.game, name)) for each in entries if each.game]
        if not games:
            return self.say("There are no saved games yet.")
        # Loading the game on screen does nothing, so the cursor starts past it. Line mode's default
        # stays the first row, since scripts rely on that.
        newest = next(each.game for each in entries if each.game)
        is_on_screen = newest.state == self.state and not self.settings.line_mode
        selected = 1 if is_on_screen and len(games) > 1 else 0
        return self.ask(Menu("Load a game", games, PlayScreen.load, selected))

    def _show_hint(self, hint: Judgement) -> Step[Self]:
        return replace(self, hint=hint, wants_hint=False).say(f"Hint: {hint.explanation}")

    def _waiting_notice(self) -> str:
        """Say what the screen is searching for, if anything."""
        if self.wants_hint or self.wants_retry:
            return f"Looking for {'a hint' if self.wants_hint else 'your last blunder'}…"
        return ""

    def _next_level(self) -> str | None:
        """Return this board's level above the opponent's, if there is one and the game is over."""
        if not self.state.is_over or self.match.opponent not in LEVELS:
            return None
        stronger = LEVELS[LEVELS.index(self.match.opponent) + 1 :]
        return next((level for level in ladder(self.state.rules) if level in stronger), None)

    def _suggest_next_level(self) -> str:
        run = self.match.record.unbeaten_run if self.match.record else 0
        if (level := self._next_level()) is None or run < _UNBEATEN_RUN_TO_MOVE_UP:
            return ""
        return f"Unbeaten in {run} against {self.match.opponent}. Press + to play {level}."

    def _go_to_blunder(self, analysis: Analysis) -> Step[Self]:
        """Go back to just before the person's last blunder, or else their last lesser mistake."""
        screen = replace(self, wants_retry=False)
        humans = self.match.game.humans
        slips = [
            move for move in analysis.moves if move.is_mistake and move.reason.player in humans
        ]
        if not (blunders := analysis.blunders(*humans)) and not slips:
            return screen.say("No blunder of yours was found in this game.")
        last, what = (blunders[-1], "blunder") if blunders else (slips[-1], "mistake")
        screen, effects = screen._take_back(len(self.state.history) - len(last.before.history))
        return screen.say(f"Here {last.reason.move} was a {what}. Try something else.", *effects)

    def _take_back(self, count: int) -> Step[Self]:
        screen = replace(self, computer_move=None, wants_review=False, wants_hint=False)
        return screen.take_step(self.match.undo(count))

    def _start_over(
        self, begin: Callable[[Match], Step[Match]], question: str, notice: str, cost: str = ""
    ) -> Step[Self]:
        """Start the game that `begin` returns. If that has a cost, ask the `question` first."""

        def start(screen: Self) -> Step[Self]:
            fresh = replace(screen.cleared(), hint=None, wants_hint=False, wants_retry=False)
            return replace(fresh, notice=notice).take_step(begin(screen.match))

        if self.match.leaving_loses:
            cost = "This game will count as your loss."
        return self.ask(Question(f"{question} {cost}", start)) if cost else start(self)

    def why_no_move(self) -> str:
        """Explain why the person cannot move at the moment."""
        if self.state.is_over:
            return "The game is over. Press Enter for a rematch."
        return f"Not your turn: {self.settings.name(self.match.opponent or '')} is thinking."


COMMANDS = CommandRegistry[Any](
    Command(
        "undo", ("u",), "Take back your last move (two players: one each)", lambda s: s.undo(2)
    ),
    Command(
        "back",
        ("backspace",),
        "Take back one move, and any reply from the computer",
        lambda s: s.undo(1),
    ),
    Command("hint", ("h",), "Show a best move, and why", lambda s: s.ask_for_hint()),
    LABELS,
    REVIEW,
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
    Command("harder", ("+", "="), "After a game, play the next level", PlayScreen.move_up),
    SAVE,
    Command("load", ("l",), "Load a saved game", PlayScreen.load, PlayScreen.load),
    INPUT_MODE,
    BOARD,
    HELP,
    Command(
        "quit", QUIT_KEYS, "Quit; in mid-game it asks whether to save", lambda s: s.leave(Close())
    ),
    reserved=PICKER_KEYS,
)
