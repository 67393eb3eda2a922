"""The screen that sets exercises: the user's own mistakes that are due, then puzzles."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from tictactoe.coach.analysis import Judgement, hint
from tictactoe.coach.exercises import Attempt, Exercise, mark
from tictactoe.coach.phrases import attack_to_stop, glossary
from tictactoe.coach.puzzles import top_level
from tictactoe.coach.wording import MistakeName, approve, caption, refute
from tictactoe.engine import Board, GameState, Position, Rules, make_move, new_game
from tictactoe.engine.pattern_names import what_it_does
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Banner, Panes, describe_state
from tictactoe.rendering.text import counted
from tictactoe.reports.analyze import refutation_legend, refutation_overlay
from tictactoe.search import Result
from tictactoe.session.boards import board_menu
from tictactoe.session.events import Placed
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.picker import PICKER_KEYS, CellPicker
from tictactoe.session.screen import Screen, Session
from tictactoe.session.trainer import Assignment
from tictactoe.storage.stats import BoardFilter
from tictactoe.terminal.events import Key
from tictactoe.terminal.streams import FAILED

# How many other exercises are set before a missed position comes back.
_OTHERS_BEFORE_A_RETURN = 3
_NOTICE_LINES = 4


@dataclass
class _CurrentExercise:
    """An exercise that is being worked on.

    Attributes:
        state: The position that the user has reached.
        job: The marking of a move, or the search for a hint, while either is under way.
        wrong: The verdict on a wrong move in this position.
        feedback: What was said of the last move. It stays while the cursor moves.
        needed_help: Whether the user has made a wrong move or taken a hint.
    """

    assignment: Assignment
    state: GameState
    job: Job[Any] | None = None
    wrong: Judgement | None = None
    hint: Judgement | None = None
    feedback: str = ""
    needed_help: bool = False
    is_solved: bool = False

    @property
    def exercise(self) -> Exercise:
        return self.assignment.exercise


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
        first_try: How many exercises were solved with no wrong move and no hint.
        finished: How many exercises were solved in all.
    """

    def __init__(
        self,
        session: Session,
        rules: Rules,
        boards: BoardFilter | None = None,
        puzzles_only: bool = False,
        first: Board | None = None,
    ) -> None:
        super().__init__(session)
        self.rules = rules
        self.boards = boards or BoardFilter()
        self.puzzles_only = puzzles_only
        self.first = first
        self.task: _CurrentExercise | None = None
        self.earlier: list[Exercise] = []
        self.skipped: set[Board] = set()
        self.reviewed: float | None = None
        self.picker = CellPicker(self, self._try, self._why_no_move)
        self.first_try = self.finished = 0

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry(
            Command("hint", ("h",), "Show an answer, and why", self.ask_for_hint),
            Command("next", ("n",), "Go on to the next position", self.advance),
            Command("size", ("s",), "Choose the board for puzzles", self.ask_for_a_board),
            self.picker.mode_command,
            self.board_command,
            self.help_command,
            Command("quit", QUIT_KEYS, "Leave practice", self.session.close),
            reserved=PICKER_KEYS,
        )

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
        return self.picker.apply_to(replace(overlay, marked=marked))

    def panes(self) -> Panes:
        is_solved, bar = self.task and self.task.is_solved, self.commands.key_bar
        keys = [self.picker.keys, self.picker.hint_keys, *bar("next", "size")]
        keys = [("Enter", "next")] if is_solved else keys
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
        return self.picker.help_rows() + super().help_rows() + glossary(self.state.rules)

    def exit_text(self) -> str:
        return f"{self._score()}."

    @property
    def takes_moves(self) -> bool:
        return self.task is not None and not self.task.is_solved and not self.task.job

    def jobs(self) -> list[Job[Any]]:
        if self.task is None:
            return [self._exercise_job()]
        return [self.task.job] if self.task.job else []

    def before_input(self) -> None:
        super().before_input()
        self.picker.before_input()

    def intercept(self, event: Key | Placed) -> bool:
        if self.task and self.task.is_solved and event in (Key("enter"), Key(" ")):
            self.advance()
            return True
        return self.picker.handle(event)

    def job_failed(self, message: str) -> None:
        super().job_failed(message)
        if self.is_alone and not self.earlier:
            self.session.quit(FAILED, message)

    def ask_for_hint(self) -> None:
        """Start looking for an answer to show. The exercise then counts as missed."""
        if not ((task := self.task) and self.takes_moves):
            self.say(self._why_no_move())
            return
        state, among = task.state, task.exercise.defences
        task.job = Job(
            ("hint", state), lambda: [hint(state, among=among)], partial(self._show_hint, task)
        )
        self._miss(task, "")

    def advance(self) -> None:
        """Go on to the next exercise. An unsolved one is skipped until practice is next opened."""
        if task := self.task:
            if not task.is_solved:
                self.skipped.add(task.exercise.state.board)
            self.earlier.append(task.exercise)
            self.task = None

    def ask_for_a_board(self) -> None:
        """Offer the boards, and then set puzzles on the one that is chosen."""

        def choose(rules: Rules) -> None:
            self.rules, self.puzzles_only = replace(rules, first=self.rules.first), True
            self.boards = BoardFilter(rules.size, rules.k, rules.misere)
            self.advance()

        self.dialog = board_menu(self.state.rules, choose)

    def _exercise_job(self) -> Job[float | Assignment]:
        recent = {each.state.board for each in self.earlier[-_OTHERS_BEFORE_A_RETURN:]}
        avoiding, number = self.skipped | recent, len(self.earlier)

        def find() -> Iterable[float | Assignment]:
            trainer, rng = self.services.trainer, self.services.rng(number)
            if self.puzzles_only:
                return [trainer.find_puzzle(self.rules, self.boards, rng)]
            return trainer.find_exercise(self.rules, self.boards, avoiding, rng, self.first)

        return Job(("exercise", number, self.boards), find, self._take_exercise)

    def _take_exercise(self, found: float | Assignment) -> None:
        """Set the exercise that was found, or show how far the search for one has got."""
        if not isinstance(found, Assignment):
            self.reviewed = found
            return
        self.task, self.reviewed = _CurrentExercise(found, found.exercise.state), None
        # The picker starts afresh: keys pressed during the wait were meant for another board.
        self.picker = CellPicker(self, self._try, self._why_no_move)
        if found.exercise.is_puzzle:
            self.services.trainer.record_puzzle(found.exercise)

    def _try(self, move: Position) -> None:
        if task := self.task:
            exercise, state, then = task.exercise, task.state, partial(self._take_mark, task)
            task.job = Job(("mark", state, move), lambda: [mark(exercise, state, move)], then)
            task.wrong, task.feedback = None, ""

    def _show_hint(self, task: _CurrentExercise, answer: Judgement) -> None:
        task.job, task.wrong, task.hint = None, None, answer
        self.notice = task.feedback = f"Hint: {answer.explanation}"

    def _take_mark(self, task: _CurrentExercise, attempt: Attempt) -> None:
        """Refute a wrong move, or play a right one and any reply to it."""
        task.job, reason = None, attempt.judgement.reason
        if not attempt.is_right:
            task.wrong, why = attempt.judgement, refute(reason)
            if task.exercise.defences:
                attack = attack_to_stop(task.exercise.attacks)
                why = f"{reason.move} does not stop the {attack}. {why}"
            self._miss(task, f"Not that. {why} Try again.")
            return
        task.state, task.hint, said = make_move(task.state, reason.move), None, approve(reason)
        if task.exercise.is_played_out:
            said = f"{reason.move} {what_it_does(reason.played) or 'keeps the win'}."
            if reply := attempt.reply:
                task.state, said = make_move(task.state, reply.move), f"{said} {caption(reply)}"
            if not task.state.is_over:
                self.notice = task.feedback = f"Good. {said} Go on."
                return
            said += f" {describe_state(task.state)}."
        task.is_solved = True
        self.finished += 1
        if not task.needed_help:
            self.first_try += 1
            self.services.trainer.record_answer(task.exercise, is_right=True)
        self.services.trainer.count_solved(task.exercise)
        self.notice = task.feedback = f"Right! {said}{_lesson(task.exercise)}"

    def _miss(self, task: _CurrentExercise, feedback: str) -> None:
        """Count the exercise as missed. That is stored at once, so leaving cannot hide it."""
        if not task.needed_help:
            self.services.trainer.record_answer(task.exercise, is_right=False)
        task.needed_help = True
        self.notice = task.feedback = feedback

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
