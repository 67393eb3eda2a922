"""The screen that sets exercises: the user's own mistakes, then puzzles."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.coach.analysis import Judgement
from tictactoe.coach.exercises import Exercise
from tictactoe.coach.wording import refute
from tictactoe.engine import GameState, Position, Rules, make_move, new_game
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.reports.analysis import line_sentence, marked_cells
from tictactoe.rendering.text import counted
from tictactoe.search import Result
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.effects import Quit, Step
from tictactoe.session.events import Event, Failed, Placed
from tictactoe.session.jobs import Hint, Job, Judge, MakePuzzle
from tictactoe.session.pieces.cell_picker import (
    PICKER_KEYS,
    CellPicker,
    input_mode_command,
    placing_help,
    placing_keys,
)
from tictactoe.session.pieces.help import help_command
from tictactoe.session.screen import Screen
from tictactoe.terminal.events import Key
from tictactoe.terminal.status import FAILED


@final
@dataclass(frozen=True, kw_only=True)
class PracticeScreen(Screen):
    """`exercises[index]` is on show; when they run out, a puzzle for `rules` is added.

    `attempt` is the move being judged, and `feedback` the judgement of the last one, or a hint.
    """

    rules: Rules = field(default_factory=Rules)
    exercises: tuple[Exercise, ...] = ()
    index: int = 0
    picker: CellPicker = field(default_factory=CellPicker)
    attempt: Position | None = None
    wants_hint: bool = False
    feedback: Judgement | None = None
    solved_it: bool = False
    needed_help: bool = False
    first_try: int = 0
    finished: int = 0

    @property
    def exercise(self) -> Exercise | None:
        """The exercise on show, once there is one."""
        return self.exercises[self.index] if self.index < len(self.exercises) else None

    @property
    def state(self) -> GameState:
        if self.exercise is None:
            return new_game(self.rules)
        if self.solved_it and self.feedback:
            return make_move(self.exercise.state, self.feedback.reason.move)
        return self.exercise.state

    @property
    def takes_moves(self) -> bool:
        return not self.solved_it and self.job() is None

    @property
    def commands(self) -> CommandRegistry[PracticeScreen]:
        return COMMANDS

    def before_input(self) -> PracticeScreen:
        return replace(self, notice="", picker=self.picker.before_input(self))

    def intercept(self, event: Key | Placed) -> Step[PracticeScreen] | None:
        if self.solved_it and event in (Key("enter"), Key(" ")):
            return self.advance()
        if not (pick := self.picker.handle(event, self, self._why_not_now())):
            return None
        screen = replace(self, picker=pick.picker)
        if pick.move is None:
            return screen.say(pick.notice)
        return replace(screen, attempt=pick.move, feedback=None).stay()

    def ask_for_hint(self) -> Step[PracticeScreen]:
        """Show an answer."""
        if not self.takes_moves:
            return self.say(self._why_not_now())
        return replace(self, wants_hint=True, needed_help=True).stay()

    def advance(self) -> Step[PracticeScreen]:
        """Go on to the next exercise."""
        if self.exercise is None:
            return self.stay()
        return PracticeScreen(
            settings=self.settings,
            warning=self.warning,
            rules=self.rules,
            exercises=self.exercises,
            index=self.index + 1,
            first_try=self.first_try,
            finished=self.finished,
        ).stay()

    def job(self) -> Job | None:
        if self.exercise is None:
            return MakePuzzle(self.rules, self._puzzles_set + 1)
        if self.attempt:
            return Judge(self.exercise.state, self.attempt)
        return Hint(self.exercise.state) if self.wants_hint else None

    def react(self, event: Event) -> Step[PracticeScreen]:
        match event:
            case Exercise():
                return replace(self, exercises=(*self.exercises, event)).stay()
            case Judgement() if self.attempt:
                return replace(self, attempt=None, feedback=event)._mark(event)
            case Judgement():
                return replace(self, wants_hint=False, feedback=event).say(
                    f"Hint: {event.explanation}"
                )
            case Failed(message):
                return self.stay(Quit(FAILED, message))
        return self.stay()

    def overlay(self) -> Overlay:
        overlay, feedback = Overlay(interactive=not self.settings.line_mode), self.feedback
        if not self.solved_it:
            overlay = self.picker.apply_to(overlay, self)
        if feedback is None or self.settings.line_mode:
            return overlay
        if self.solved_it:
            return replace(overlay, marked=marked_cells(feedback))
        return replace(overlay, marked=[feedback.reason.move] if self._keeps(feedback) else [])

    def panes(self) -> Panes:
        first = ("Enter", "next") if self.solved_it else placing_keys(self)
        others = ("help", "quit") if self.solved_it else ("hint", "next", "help", "quit")
        return Panes(
            title=f"Practice · {self.state.rules}",
            score=self._score(),
            headline="Solved" if self.solved_it else self._task(),
            details=self._origin(),
            keys=[first, *COMMANDS.key_bar(*others)],
        )

    @property
    def prompt(self) -> str:
        return "next (Enter) or quit: "

    def describe(self) -> str:
        if self.exercise is None or self.solved_it:
            return ""
        about = f"{self.state.rules}. {'. '.join(self._origin())}."
        return "\n".join(["", about, self.draw_board(), f"{self._task()}."])

    def exit_text(self) -> str:
        return f"{self._score()}."

    @property
    def _puzzles_set(self) -> int:
        return sum(not exercise.times for exercise in self.exercises)

    def _why_not_now(self) -> str:
        return "Solved. Press Enter for the next one." if self.solved_it else "One moment…"

    def _keeps(self, judgement: Judgement) -> bool:
        return (
            self.exercise is not None and judgement.reason.label.result is self.exercise.goal.result
        )

    def _mark(self, judgement: Judgement) -> Step[PracticeScreen]:
        why = f"{judgement.explanation} {line_sentence(judgement)}".strip()
        if not self._keeps(judgement):
            return replace(self, needed_help=True).say(
                f"Not that. {self._refutation(judgement)} Try again."
            )
        first_try = self.first_try if self.needed_help else self.first_try + 1
        return replace(self, solved_it=True, first_try=first_try, finished=self.finished + 1).say(
            f"Right! {why}"
        )

    def _refutation(self, judgement: Judgement) -> str:
        """What goes wrong, without giving the answer away."""
        return f"{refute(judgement.reason)} {line_sentence(judgement)}".strip()

    def _task(self) -> str:
        if self.exercise is None:
            return "Making a puzzle…"
        side, goal = self.exercise.state.next_player, self.exercise.goal
        if goal.result is not Result.WIN:
            return f"{side} to play and hold the draw"
        return f"{side} to play and win" + ("" if self.exercise.times else f" in {goal.plies}")

    def _origin(self) -> list[str]:
        if self.exercise is None:
            return []
        if not self.exercise.times:
            return [f"Puzzle {self._puzzles_set}", "Both sides' moves count"]
        mistakes = len(self.exercises) - self._puzzles_set
        return [
            f"Mistake {self.index + 1} of {mistakes}",
            f"You went wrong here {counted(self.exercise.times, 'time')}",
        ]

    def _score(self) -> str:
        return f"Solved {self.finished}, {self.first_try} at the first try"


COMMANDS = CommandRegistry[PracticeScreen](
    Command("hint", ("h",), "Show an answer, and why", PracticeScreen.ask_for_hint),
    Command("next", ("n",), "Go on to the next position", PracticeScreen.advance),
    input_mode_command(),
    help_command(placing_help),
    Command("quit", QUIT_KEYS, "Quit", lambda screen: screen.stay(Quit())),
    reserved=PICKER_KEYS,
)
