"""The screen that sets exercises: the user's own mistakes that are due, then puzzles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, final

from tictactoe.coach.analysis import Judgement, hint
from tictactoe.coach.exercises import Attempt, Exercise, mark
from tictactoe.coach.phrases import attack_to_stop, glossary, what_it_does
from tictactoe.coach.puzzles import top_level
from tictactoe.coach.wording import MistakeName, approve, caption, refute
from tictactoe.engine import Board, GameState, Position, Rules, make_move, new_game
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Banner, Panes, describe_state
from tictactoe.rendering.text import counted
from tictactoe.reports.analyze import refutation_legend, refutation_overlay
from tictactoe.search import Result
from tictactoe.session.controls import BOARD
from tictactoe.session.dialogs import HELP
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.messages import Call, Close, Effect, Event, Failed, Job, Placed, Quit, Step
from tictactoe.session.picker import INPUT_MODE, PICKER_KEYS, CellPicker, placing_help, placing_keys
from tictactoe.session.screen import Screen
from tictactoe.session.trainer import Assignment
from tictactoe.storage.stats import BoardFilter
from tictactoe.terminal.events import Key
from tictactoe.terminal.streams import FAILED

if TYPE_CHECKING:
    from tictactoe.session.services import Services

# How many other exercises are set before a missed position comes back.
_OTHERS_BEFORE_A_RETURN = 3
_NOTICE_LINES = 4


@dataclass(frozen=True)
class _CurrentExercise:
    """An exercise that is being worked on.

    Attributes:
        assignment: The exercise as it was set.
        state: The position that the user has reached.
        attempt: The move that is being marked.
        wants_hint: Whether a hint is being looked for.
        wrong: The verdict on a wrong move in this position.
        hint: The hint for this position.
        feedback: What was said of the last move. It stays while the cursor moves.
        needed_help: Whether the user has made a wrong move or taken a hint.
        is_solved: Whether the exercise is finished.
    """

    assignment: Assignment
    state: GameState
    attempt: Position | None = None
    wants_hint: bool = False
    wrong: Judgement | None = None
    hint: Judgement | None = None
    feedback: str = ""
    needed_help: bool = False
    is_solved: bool = False

    @property
    def exercise(self) -> Exercise:
        return self.assignment.exercise


@final
@dataclass(frozen=True, kw_only=True)
class PracticeScreen(Screen):
    """One exercise after another, until the user leaves.

    Attributes:
        rules: The rules that puzzles are made for, if the user has played on none of the `boards`.
        boards: The boards that mistakes and puzzles may be set on.
        puzzles_only: Whether to leave out the user's own mistakes.
        first: A position to set before the user's other mistakes, if it is due.
        task: The current exercise, or None while the next is being found.
        earlier: The exercises that were set before the current one.
        skipped: The positions that the user skipped, which are not set again on this screen.
        reviewed: The share of past games reviewed so far, while that holds up the next exercise.
        picker: Turns keys and clicks into moves.
        first_try: How many exercises were solved with no wrong move and no hint.
        finished: How many exercises were solved in all.
    """

    rules: Rules = field(default_factory=Rules)
    boards: BoardFilter = field(default_factory=BoardFilter)
    puzzles_only: bool = False
    first: Board | None = None
    task: _CurrentExercise | None = None
    earlier: tuple[Exercise, ...] = ()
    skipped: frozenset[Board] = frozenset()
    reviewed: float | None = None
    picker: CellPicker = field(default_factory=CellPicker)
    first_try: int = 0
    finished: int = 0

    @property
    def state(self) -> GameState:
        if self.task:
            return self.task.state
        return new_game(self.earlier[-1].state.rules if self.earlier else self.rules)

    @property
    def scene(self) -> tuple[object, ...]:
        return *super().scene, self.task and self.task.is_solved

    def overlay(self) -> Overlay:
        task, overlay = self.task, Overlay(interactive=not self.settings.line_mode)
        if task is None or task.is_solved or self.settings.line_mode:
            return overlay
        if task.wrong:
            overlay = replace(refutation_overlay(task.wrong), interactive=True)
        marked = task.hint.reason.recommended if task.hint else overlay.marked
        return self.picker.apply_to(replace(overlay, marked=marked), self)

    def panes(self) -> Panes:
        is_solved, bar = self.task and self.task.is_solved, COMMANDS.key_bar
        keys = [("Enter", "next")] if is_solved else [placing_keys(self), *bar("hint", "next")]
        return Panes(
            title=f"Practice · {self.state.rules}" if self.task else "Practice",
            score=self._score(),
            headline="Solved" if is_solved else self._goal(),
            details=self._origin(),
            banner=Banner("Solved!", self.settings.scheme.good, keys) if is_solved else None,
            commentary=self.task.feedback if self.task else "",
            legend=refutation_legend(self.task.wrong) if self.task and self.task.wrong else "",
            notice_lines=_NOTICE_LINES,
            keys=[*keys, *bar("help"), ("q", self.quit_label)],
        )

    def describe(self) -> str:
        if self.task is None or self.task.is_solved:
            return ""
        about = f"{self.state.rules}. {'. '.join(self._origin())}."
        return "\n".join(["", about, self.draw_board(), f"{self._goal()}."])

    @property
    def prompt(self) -> str:
        return "next (Enter) or quit: "

    def help_rows(self) -> list[tuple[str, str]]:
        return placing_help(self) + super().help_rows() + glossary(self.state.rules)

    def exit_text(self) -> str:
        return f"{self._score()}."

    @property
    def takes_moves(self) -> bool:
        return self.task is not None and not self.task.is_solved and self.job() is None

    def job(self) -> Job[Any] | None:
        if (task := self.task) is None:
            return self._exercise_job()
        exercise, state = task.exercise, task.state
        if move := task.attempt:
            return Job(
                "mark",
                (exercise, state, move),
                lambda _: [mark(exercise, state, move)],
                lambda screen, attempt: screen._take_mark(replace(task, attempt=None), attempt),
            )
        if task.wants_hint:
            return Job(
                "hint",
                (state,),
                lambda _: [hint(state, among=exercise.defences)],
                lambda screen, answer: screen._show_hint(task, answer),
            )
        return None

    def wake_in(self) -> float | None:
        return self.picker.hint_due_in

    @property
    def commands(self) -> CommandRegistry[PracticeScreen]:
        return COMMANDS

    def before_input(self) -> PracticeScreen:
        return replace(self, notice="", picker=self.picker.before_input())

    def intercept(self, event: Key | Placed) -> Step[PracticeScreen] | None:
        if self.task and self.task.is_solved and event in (Key("enter"), Key(" ")):
            return self.advance()
        if not (pick := self.picker.handle(event, self, self._why_no_move())):
            return None
        screen = replace(self, picker=pick.picker)
        if pick.move is None or self.task is None:
            return screen.say(pick.notice)
        return screen._tell(replace(self.task, attempt=pick.move, wrong=None), "")

    def react(self, event: Event) -> Step[PracticeScreen]:
        if isinstance(event, Failed) and self.is_alone:
            return self.stay(Quit(FAILED, event.message))
        return self.stay()

    def tick(self, seconds: float) -> Step[PracticeScreen]:
        screen = replace(self, picker=self.picker.after(seconds))
        return screen.ask_for_hint() if self.picker.hint_comes_within(seconds) else screen.stay()

    def ask_for_hint(self) -> Step[PracticeScreen]:
        """Start looking for an answer to show. The exercise then counts as missed."""
        if not (self.task and self.takes_moves):
            return self.say(self._why_no_move())
        return self._miss(replace(self.task, wants_hint=True), "")

    def advance(self) -> Step[PracticeScreen]:
        """Go on to the next exercise. An unsolved one is skipped until practice is next opened."""
        if (task := self.task) is None:
            return self.stay()
        skipped = self.skipped if task.is_solved else self.skipped | {task.exercise.state.board}
        earlier = (*self.earlier, task.exercise)
        return replace(self, task=None, earlier=earlier, skipped=skipped).say("")

    def _exercise_job(self) -> Job[float | Assignment]:
        recent = {each.state.board for each in self.earlier[-_OTHERS_BEFORE_A_RETURN:]}
        avoiding, number = self.skipped | recent, len(self.earlier)

        def find(services: Services) -> Iterable[float | Assignment]:
            trainer, rng = services.trainer, services.rng(number)
            if self.puzzles_only:
                return [trainer.find_puzzle(self.rules, self.boards, rng)]
            return trainer.find_exercise(self.rules, self.boards, avoiding, rng, self.first)

        inputs = (self.rules, self.boards, avoiding, number)
        return Job("exercise", inputs, find, PracticeScreen._take_exercise)

    def _take_exercise(self, found: float | Assignment) -> Step[PracticeScreen]:
        """Set the exercise that was found, or show how far the search for one has got."""
        if not isinstance(found, Assignment):
            return replace(self, reviewed=found).stay()
        exercise = found.exercise
        task = _CurrentExercise(found, exercise.state)
        # The picker starts afresh: keys pressed during the wait were meant for another board.
        screen = replace(self, task=task, reviewed=None, picker=CellPicker())
        if exercise.is_puzzle:
            return screen.stay(Call(lambda services: services.trainer.record_puzzle(exercise)))
        return screen.stay()

    def _show_hint(self, task: _CurrentExercise, answer: Judgement) -> Step[PracticeScreen]:
        task = replace(task, wants_hint=False, wrong=None, hint=answer)
        return self._tell(task, f"Hint: {answer.explanation}")

    def _take_mark(self, task: _CurrentExercise, attempt: Attempt) -> Step[PracticeScreen]:
        """Refute a wrong move, or play a right one and any reply to it."""
        reason = attempt.judgement.reason
        if not attempt.is_right:
            task = replace(task, wrong=attempt.judgement)
            why = refute(reason)
            if task.exercise.defences:
                attack = attack_to_stop(task.exercise.attacks)
                why = f"{reason.move} does not stop the {attack}. {why}"
            return self._miss(task, f"Not that. {why} Try again.")
        state, said = make_move(task.state, reason.move), approve(reason)
        if task.exercise.is_played_out:
            said = f"{reason.move} {what_it_does(reason.played) or 'keeps the win'}."
            if reply := attempt.reply:
                state, said = make_move(state, reply.move), f"{said} {caption(reply)}"
            if not state.is_over:
                return self._tell(replace(task, state=state, hint=None), f"Good. {said} Go on.")
            said += f" {describe_state(state)}."
        screen, effects = replace(self, finished=self.finished + 1), []
        if not task.needed_help:
            screen = replace(screen, first_try=self.first_try + 1)
            effects.append(_record_answer(task.exercise, is_right=True))
        solved = replace(task, state=state, is_solved=True)
        effects.append(Call(lambda services: services.trainer.count_solved(task.exercise)))
        return screen._tell(solved, f"Right! {said}{_lesson(task.exercise)}", *effects)

    def _miss(self, task: _CurrentExercise, feedback: str) -> Step[PracticeScreen]:
        """Count the exercise as missed. That is stored at once, so leaving cannot hide it."""
        effects = [] if task.needed_help else [_record_answer(task.exercise, is_right=False)]
        return self._tell(replace(task, needed_help=True), feedback, *effects)

    def _tell(
        self, task: _CurrentExercise, feedback: str, *effects: Effect
    ) -> Step[PracticeScreen]:
        """Make `task` the current exercise, show the `feedback`, and ask for any `effects`."""
        return replace(self, task=replace(task, feedback=feedback)).say(feedback, *effects)

    def _why_no_move(self) -> str:
        is_solved = self.task and self.task.is_solved
        return "Solved. Press Enter for the next one." if is_solved else "One moment…"

    def _goal(self) -> str:
        if self.task is None:
            is_reviewing = self.reviewed is not None
            return f"Reviewing your games… {self.reviewed:.0%}" if is_reviewing else "One moment…"
        side, exercise = self.state.next_player, self.task.exercise
        if plies := exercise.plies_left(self.state):
            return f"{side} to play and win in {plies}"
        if exercise.defences:
            return f"{side} to stop the {attack_to_stop(exercise.attacks)}"
        aims = {Result.WIN: "win", Result.DRAW: "hold the draw", Result.LOSS: "hold out"}
        return f"{side} to play and {aims.get(exercise.goal.result, 'not lose')}"

    def _origin(self) -> list[str]:
        """Return the lines that say where the exercise comes from."""
        if (task := self.task) is None:
            return []
        exercise = task.exercise
        if not exercise.is_puzzle:
            times = {1: "once", 2: "twice"}.get(exercise.times, f"{exercise.times} times")
            return [
                *_warning(exercise),
                "" if task.is_solved else f"{counted(task.assignment.due, 'mistake')} to put right",
                f"You went wrong here {times}",
            ]
        number = 1 + sum(each.is_puzzle for each in self.earlier)
        mover = self.state.next_player
        turns = [
            (mover, mover.opponent)[ply % 2] for ply in range(exercise.plies_left(self.state) or 0)
        ]
        title = f"Puzzle {number}, level {task.assignment.level} of {top_level(self.state.rules)}"
        advice = f"Moves left: {' '.join(turns)}" if turns else "Many moves lose here"
        return [title, "" if task.is_solved else advice]

    def _score(self) -> str:
        if not self.finished:
            return "None solved yet"
        return f"Solved {self.finished}, {self.first_try} at the first try"


def _warning(exercise: Exercise) -> list[str]:
    """Return the lines that say that a position is lost, and what is asked all the same."""
    if exercise.goal.result is not Result.LOSS:
        return []
    lost = f"{exercise.state.next_player.opponent} wins with best play"
    return [lost] if exercise.defences else [lost, f"Last longer than after {exercise.played}"]


def _lesson(exercise: Exercise) -> str:
    """Return sentences to append that name the user's own mistake and give its tip, or ""."""
    if not (name := exercise.mistake):
        return ""
    return f" You had played {exercise.played} ({name}). Next time, {MistakeName(name).tip}."


def _record_answer(exercise: Exercise, is_right: bool) -> Effect:
    return Call(lambda services: services.trainer.record_answer(exercise, is_right))


COMMANDS = CommandRegistry[PracticeScreen](
    Command("hint", ("h",), "Show an answer, and why", PracticeScreen.ask_for_hint),
    Command("next", ("n",), "Go on to the next position", PracticeScreen.advance),
    INPUT_MODE,
    BOARD,
    HELP,
    Command("quit", QUIT_KEYS, "Leave practice", lambda screen: screen.stay(Close())),
    reserved=PICKER_KEYS,
)
