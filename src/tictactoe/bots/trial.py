"""Settling what to call in a user's code, and in which form, by trying it on a few positions.

The likeliest form that gives legal moves stands, unless another is clearly right where it is wrong.
So a perfect bot is understood in any form, and a weak one keeps the usual form and its true grade.
But a search that ignores part of what it is given has not been understood, and gets no grade.
"""

import math
import shlex
from collections.abc import Container, Sequence
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple

from tictactoe.bots.adapter import Adapter, Answer, name_of, read_move
from tictactoe.bots.candidates import OTHER, UNLOADABLE, Candidate, find_candidates
from tictactoe.bots.client import Client
from tictactoe.bots.forms import TRUTH_VALUES, FixedForm, Form, Reading, Shape
from tictactoe.bots.names import BotName
from tictactoe.bots.questions import Question, careless_game, question
from tictactoe.engine import Player, Position, Rules, make_move, new_game, tactics
from tictactoe.errors import AgentError, CrashError, TooSlowError
from tictactoe.plaintext import one_line

_QUESTIONS = 24
# So many misses end a form's trial. With a `GameState`, so many legal answers are enough.
_FEW = 4
# In the wrong form a bot may loop for ever, so at first it gets only this long for an answer.
_SHORT_LIMIT_SECONDS = 2.0
_MOST_BREAKDOWNS = 8
# A form fails if more than this share of its answers are illegal, unless one side's are all legal.
_MOST_ILLEGAL = 3 / 8
_LONGEST_QUOTE = 100
_GAMES_TO_COMPARE = 8
_ILLEGAL, _LEGAL, _RIGHT = range(3)


class Call(NamedTuple):
    """How a bot is called. `name` is None for code in this process, and `text` is for reports.

    Attributes:
        failure: Why no form worked, or "". The form is then the likeliest one.
        hangs: Whether the failure was that it took too long.
    """

    name: BotName | None
    form: Form
    reading: Reading
    text: str
    failure: str = ""
    hangs: bool = False


class Setting(NamedTuple):
    """What a bot is being tried for. `limit` is the most seconds that it may take over a move."""

    rules: Rules
    sides: Sequence[Player]
    fixed: FixedForm
    limit: float = math.inf


class _Evidence(NamedTuple):
    """The answer to each question in one form, and the `points` that it earns in one reading."""

    form: Form
    reading: Reading
    answers: list[Answer | None]
    points: list[int]


def settle_object(agent: object, setting: Setting) -> Call:
    """Return how to call a class, an object or a function in this process."""
    return _Trial(Adapter(agent), name_of(agent), setting).call


def settle_name(name: BotName, setting: Setting) -> Call:
    """Return what to call in a bot's files, and how. Raise `AgentError` if that cannot be told."""
    working: dict[Candidate, _Trial] = {}
    problems: dict[Candidate, Call | AgentError] = {}
    for each in find_candidates(name):
        if any(each.is_helper_of(other) for other in working):
            continue
        file = Path(each.name.source).name if name.is_path else name.source
        with closing(Client(each.name)) as client:
            try:
                trial = _Trial(client, f"{file}:{each.name.attribute}", setting, each.name)
                if each.searches and not setting.fixed.marks:
                    trial.require_understanding(each.uses)
            except AgentError as error:
                problems[each if client.is_running else each._replace(rank=UNLOADABLE)] = error
                continue
        if trial.call.failure:
            problems[each] = trial.call
        else:
            working[each] = trial
    return _choose(working, problems)


def _choose(
    working: dict[Candidate, "_Trial"], problems: dict[Candidate, Call | AgentError]
) -> Call:
    """Return the call of the one candidate that is the bot, or else the likeliest problem."""
    # Among hundreds of forms, a mere helper may find one in which most of its answers are legal.
    best_rank = min((each.rank for each in working if working[each].is_legal), default=OTHER)
    working = {each: t for each, t in working.items() if t.is_legal or each.rank <= best_rank}
    trials = list(working.values())
    names = " or ".join(sorted(shlex.quote(str(each.name)) for each in working))
    if len(trials) > 1 and len({trial.play_some_games() for trial in trials}) > 1:
        raise AgentError(f"it has several agents that answer differently. Name one: {names}")
    is_suspect = any(each.may_be_meant_before(other) for each, other in product(problems, working))
    if trials and (trials[0].is_strong or not is_suspect):
        return trials[0].call
    # A helper that cannot be called with a board says less than the function that calls it.
    tried = [each for each in problems if isinstance(problems[each], Call)]
    helpers = [
        each for each in problems if each not in tried and any(map(each.is_helper_of, tried))
    ]
    problem = problems[min(problems, key=lambda each: (each in helpers, each.rank))]
    if trials:
        cause = problem.failure if isinstance(problem, Call) else problem
        raise AgentError(f"{str(cause).rstrip('.')}. If the bot is {names}, give that name")
    if isinstance(problem, AgentError):
        raise problem
    return problem


class _Trial:
    """Tries one function or class in each form, and settles its `call`.

    Attributes:
        is_legal: Whether all its answers in that form were legal.
        is_strong: Whether nearly all of them were right, as one side at least. Some play O only.
    """

    def __init__(
        self, code: Adapter | Client, title: str, setting: Setting, name: BotName | None = None
    ) -> None:
        self._code, self._title = code, title
        self._rules, self._sides, fixed, self._limit = setting
        wants_board, marks_taken = code.start_game(0, Form())
        self._forms = [
            form
            for count in marks_taken
            for form in fixed.forms(self._rules.size, count, wants_board)
        ]
        with_a_mark = [form for form in self._forms if form.marks_passed == 1]
        self._forms += [form._replace(sides=each) for form in with_a_mark for each in TRUTH_VALUES]
        if list(self._sides) == [self._rules.first.opponent] and not fixed.marks:
            # A bot that only ever moves second may still call itself X.
            boards = [form for form in self._forms if form.shape is not Shape.STATE]
            self._forms += [form.swapped() for form in boards if not form.marks_passed]
        self._readings = fixed.readings()
        self._first_answered: Form | None = None
        self._first_failures: dict[Form, str] = {}
        self._breakdowns: list[AgentError] = []
        self._is_hurried = True
        self._best: _Evidence | None = None
        self.is_legal = self.is_strong = False
        self.call = Call(name, self._forms[0], self._readings[0], f"{title}, {self._forms[0]}")
        try:
            self._settle()
        except TooSlowError as error:
            self.call = self.call._replace(failure=f"It hangs: {error}.", hangs=True)

    def _settle(self) -> None:
        if not (best := self._search()):
            # A bot that keeps its own copy of the game can only follow it from the start.
            best = next(filter(None, map(self._play_from_the_start, self._likeliest())), None)
            if any(isinstance(error, TooSlowError) for error in self._breakdowns):
                self._is_hurried, self._breakdowns = False, []
                best = self._search() or best
        if not best:
            form = self._likeliest()[0]
            text = f"{self._title}, {form}"
            self.call = self.call._replace(form=form, text=text, failure=self._explain())
            return
        example = best.answers[best.points.index(max(best.points))]
        text = f"{self._title}, {best.form}, {best.reading.describe(example and example.value)}"
        self.call = Call(self.call.name, best.form, best.reading, text)
        self._best = best
        self.is_legal = _ILLEGAL not in best.points
        self.is_strong = any(self._sure_sides(best, _RIGHT))

    def require_understanding(self, in_its_code: Container[str]) -> None:
        """Raise `AgentError` if a search plays badly, and takes no notice of a mark or its side.

        A faulty search and one that wants other marks can give the very same answers, so a mark
        that is written `in_its_code` counts as known.
        """
        best = self._best
        if not best or best.form.shape is Shape.STATE or all(self._sure_sides(best, _RIGHT)):
            return
        form, sides = best.form, best.form.sides or best.form.marks[:2]
        changes = {}
        for mark in () if self.is_strong else form.marks[:2]:
            if repr(mark) not in in_its_code:
                unknown = "?" if isinstance(mark, str) else 99
                marks = tuple(unknown if each == mark else each for each in form.marks)
                changes[f"whatever stands for {mark!r}"] = form._replace(marks=marks, sides=sides)
        if form.marks_passed:
            changes["whichever side it is told to play"] = form._replace(sides=sides[::-1])
        for words, changed in changes.items():
            if self._answers_alike(changed, best):
                raise AgentError(
                    f"{self._title} may want another form: given {form}, it misses wins or blocks, "
                    f"and answers alike {words}. To grade it anyway, give its --bot-marks"
                )

    def _answers_alike(self, form: Form, best: _Evidence) -> bool:
        """Tell whether, as some side, it gives all the same answers in `form` as in `best`."""
        self._code.close()  # Its cache may hold the earlier answers.
        count = len(self._sides)
        with suppress(TooSlowError, CrashError):
            return len(best.answers) == _QUESTIONS and any(
                all(self._ask(form, n) == best.answers[n] for n in range(first, _QUESTIONS, count))
                for first in range(count)
            )
        return False

    def play_some_games(self) -> tuple[Position | None, ...]:
        """Return the settled bot's answers through a few games, to compare it with another's."""
        rules, sides = self._rules, self._sides
        games = (careless_game(rules, str(number))[2:10] for number in range(_GAMES_TO_COMPARE))
        cells: list[Position | None] = []
        with closing(self._code):
            for state in (each for game in games for each in game if each.next_player in sides):
                cells.append(None)
                with suppress(AgentError):
                    self._code.start_game(len(cells), self.call.form)
                    answer = self._code.answer(state, None, self._limit)
                    cells[-1] = self.call.reading.cell(answer.value, rules.size)
        return tuple(cells)

    def _search(self) -> _Evidence | None:
        """Go through the forms, and return the evidence for the one that stands, if any works."""
        best: _Evidence | None = None
        fatal: list[object] = []  # The shapes and empty cells that have made it hang or crash.
        earlier = self._forms[0]
        for form in self._forms:
            if best and (best.form.shape is Shape.STATE or not self._misses(best)):
                break
            if best and fatal and form.empty != best.form.empty:
                continue  # It depends on its kind of empty cell, and each wrong one costs a wait.
            if form.sides and not (best and (form.shape, form.marks) == best.form[:2]):
                continue  # True and False can only mend. As a depth of 1 or 0 they would do harm.
            if (form.marks_passed, form.sides) != (earlier.marks_passed, earlier.sides):
                self._code.close()  # Its cache may know these boards, as seen by the other side.
            earlier = form
            if (form.shape, form.empty) in fatal:
                continue
            try:
                if not best or any(self._mends(form, best, side) for side in self._sides):
                    for evidence in self._examine(form):
                        best = evidence if self._replaces(evidence, best) else best
            except (TooSlowError, CrashError):
                fatal.append((form.shape, form.empty))
            if len(self._breakdowns) >= (_MOST_BREAKDOWNS if self._is_hurried else 1):
                break
        return best

    def _examine(self, form: Form) -> list[_Evidence]:
        """Ask the questions in one form, and return the evidence for each reading."""
        answers: list[Answer | None] = []
        found = [_Evidence(form, reading, answers, []) for reading in self._readings]
        for number in range(_QUESTIONS):
            answers.append(self._ask(form, number, has_answered=any(answers)))
            for each in found:
                each.points.append(self._point(number, answers[-1], each.reading))
            if len(answers) == _FEW:
                is_hopeless = not any(any(each.points) for each in found)
                gives_names = all(each and isinstance(each.value, str) for each in answers)
                if is_hopeless or (
                    form.shape is Shape.STATE and gives_names and all(found[0].points)
                ):
                    break
        return found

    def _mends(self, form: Form, best: _Evidence, side: Player) -> bool:
        """Tell whether `form` does better on nearly all of a side's worst few answers in `best`."""
        misses = [n for n in self._misses(best) if self._question(n).state.next_player is side]
        misses, still_missed = misses[:_FEW], dict.fromkeys(self._readings, 0)
        for number in misses:
            answer = self._ask(form, number)
            for reading in still_missed:
                still_missed[reading] += self._point(number, answer, reading) <= best.points[number]
            if min(still_missed.values()) > len(misses) // _FEW:
                return False
        return bool(misses)

    def _replaces(self, other: _Evidence, best: _Evidence | None) -> bool:
        """Tell whether `other` works and, if there is a `best` so far, is clearly better."""
        if best is None:
            mostly_legal = other.points.count(_ILLEGAL) <= len(other.points) * _MOST_ILLEGAL
            return mostly_legal or any(self._sure_sides(other, _LEGAL))
        is_legal_at_last = _ILLEGAL not in other.points and best.points.count(_ILLEGAL) >= _FEW
        is_clear = is_legal_at_last or any(self._sure_sides(other, _RIGHT))
        return is_clear and sum(other.points) > sum(best.points)

    def _sure_sides(self, evidence: _Evidence, least: int) -> list[bool]:
        """Tell for each side whether nearly all its answers have `least` points."""
        count = len(self._sides)
        sides = (evidence.points[first::count] for first in range(count))
        return [sum(each < least for each in own) <= len(own) // 6 for own in sides if own]

    def _misses(self, evidence: _Evidence) -> list[int]:
        """Return the numbers of the questions that could have gone better, worst first."""
        ranked = sorted((points, number) for number, points in enumerate(evidence.points))
        return [
            n for points, n in ranked if points < (_RIGHT if self._question(n).right else _LEGAL)
        ]

    def _ask(self, form: Form, number: int, has_answered: bool = False) -> Answer | None:
        """Return the answer to a question, or None. A hang or crash in an unproven form raises."""
        state, answer = self._question(number).state, None
        try:
            self._code.start_game(number, form)
            limit = min(self._limit, _SHORT_LIMIT_SECONDS) if self._is_hurried else self._limit
            answer = self._code.answer(state, None, limit)
            if answer.value is not None:
                self._first_answered = self._first_answered or form
            read_move(answer, self._readings[0], state)
        except AgentError as error:
            given = one_line(", ".join(map(repr, form.arguments(state))), _LONGEST_QUOTE)
            given = f"a GameState of {state.board:compact}" if form.shape is Shape.STATE else given
            self._first_failures.setdefault(form, f"{given}, {error}")
            if isinstance(error, TooSlowError | CrashError):
                self._breakdowns.append(error)
                if not has_answered or len(self._breakdowns) >= _MOST_BREAKDOWNS:
                    raise
        return answer

    def _point(self, number: int, answer: Answer | None, reading: Reading) -> int:
        state, right = self._question(number)
        cell = answer and reading.cell(answer.value, state.board.size)
        return _ILLEGAL if cell not in state.board.empty_positions else _LEGAL + (cell == right)

    def _question(self, number: int) -> Question:
        """Return a question. The sides take turns."""
        own_number, side = divmod(number, len(self._sides))
        return question(self._rules, self._sides[side], own_number)

    def _likeliest(self) -> list[Form]:
        """Return the first form that drew something like a move, and the default forms."""
        defaults = self._forms[: 2 if self._forms[0].shape is Shape.STATE else 1]
        return list(dict.fromkeys([self._first_answered or defaults[0], *defaults]))

    def _play_from_the_start(self, form: Form) -> _Evidence | None:
        """Play a game as each side, and return evidence if every move was legal."""
        reading, answer = self._readings[0], None
        try:
            for side in self._sides:
                self._code.close()
                self._code.start_game(0, form)
                state = new_game(self._rules)
                while not state.is_over:
                    move = (tactics.blocks(state) or tactics.playable(state))[0]
                    if state.next_player is side:
                        answer = self._code.answer(state, None, self._limit)
                        move = read_move(answer, reading, state)
                    state = make_move(state, move)
        except TooSlowError:
            raise
        except AgentError:
            return None
        return _Evidence(form, reading, [answer], [_LEGAL])

    def _explain(self) -> str:
        """Give the first failed call in each of the likeliest forms, and what came back."""
        # No form could mend a missing name, so that failure is the one to show.
        missing = [each for each in self._first_failures.values() if "NameError" in each]
        failures = missing[:1] or (self._first_failures.get(form) for form in self._likeliest())
        calls = " ".join(f"Given {each}." for each in failures if each)
        name = self._title.rpartition(":")[2]
        return f"{name} gave mostly illegal moves or errors in every form. {calls}"
