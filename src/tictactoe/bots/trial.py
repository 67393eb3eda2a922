"""Settling what to call in a user's code, and in which form, by trying it on a few positions.

The likeliest form that gives legal moves stands, unless another is clearly right where it is wrong.
So a perfect bot is understood in any form, and a weak one keeps the usual form and its true grade.
"""

import math
import shlex
from collections.abc import Sequence
from contextlib import closing, suppress
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from tictactoe.bots.adapter import Adapter, Answer, name_of, read_move
from tictactoe.bots.candidates import A_PLAYER, OTHER, UNLOADABLE, USUAL, Candidate, find_candidates
from tictactoe.bots.client import Client
from tictactoe.bots.forms import FixedForm, Form, Reading, Shape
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
    """The `points` of a form and a reading on each question, and an `example` of its answers."""

    form: Form
    reading: Reading
    points: list[int]
    example: object


def settle_object(agent: object, setting: Setting) -> Call:
    """Return how to call a class, an object or a function in this process."""
    return _Trial(Adapter(agent), name_of(agent), setting).run()


def settle_name(name: BotName, setting: Setting) -> Call:
    """Return what to call in a bot's files, and how. Raise `AgentError` if that cannot be told."""
    working: dict[Candidate, _Trial] = {}
    problems: dict[Candidate, Call | AgentError] = {}
    for each in find_candidates(name):
        if any(each.name.attribute in other.uses for other in working):
            continue  # It is a helper.
        file = Path(each.name.source).name if name.is_path else name.source
        with closing(Client(each.name)) as client:
            try:
                client.start()
            except AgentError as error:
                problems[Candidate(each.name, rank=UNLOADABLE)] = error
                continue
            try:
                trial = _Trial(client, f"{file}:{each.name.attribute}", setting, each.name)
                if trial.run().failure:
                    problems[each] = trial.call
                else:
                    working[each] = trial
            except AgentError as error:
                problems[each] = error
    # Among hundreds of forms, a mere helper may find one in which most of its answers are legal.
    best_rank = min((each.rank for each in working if working[each].is_legal), default=OTHER)
    working = {each: t for each, t in working.items() if t.is_legal or each.rank <= best_rank}
    trials = list(working.values())
    names = " or ".join(sorted(shlex.quote(str(each.name)) for each in working))
    if len(trials) > 1 and len({trial.play_some_games() for trial in trials}) > 1:
        raise AgentError(f"it has several agents that answer differently. Name one: {names}")
    # A weak player beside a broken one may be a mere sparring partner, or a fallback.
    is_suspect = any(
        each.name.attribute not in other.uses
        and each.rank <= (USUAL if other.name.attribute in each.uses else A_PLAYER)
        for each, other in product(problems, working)
    )
    if trials and (trials[0].is_strong or not is_suspect):
        return trials[0].call
    problem = problems[min(problems, key=lambda each: each.rank)]
    if trials:
        cause = problem.failure if isinstance(problem, Call) else problem
        raise AgentError(f"{str(cause).rstrip('.')}. If the bot is {names}, give that name")
    if isinstance(problem, AgentError):
        raise problem
    return problem


class _Trial:
    """Tries one function or class in each form. `is_legal` and `is_strong` describe its answers."""

    def __init__(
        self, code: Adapter | Client, title: str, setting: Setting, name: BotName | None = None
    ) -> None:
        self._code, self._title, self._setting = code, title, setting
        rules, _, fixed, _ = setting
        wants_board, marks_taken = code.start_game(0, Form())
        self._forms = [
            form for count in marks_taken for form in fixed.forms(rules.size, count, wants_board)
        ]
        self._readings = fixed.readings()
        self._first_failures: dict[Form, str] = {}
        self._breakdowns: list[AgentError] = []
        self._limit = setting.limit
        self.call = Call(name, self._forms[0], self._readings[0], f"{title}, {self._forms[0]}")
        self.is_legal = self.is_strong = False

    def run(self) -> Call:
        """Settle on a form, or else say why none worked."""
        limit = self._setting.limit
        best = self._search(min(limit, _SHORT_LIMIT_SECONDS), _MOST_BREAKDOWNS)
        if best is None:
            is_slow = any(isinstance(error, TooSlowError) for error in self._breakdowns)
            try:
                # A bot that keeps its own copy of the game can only follow it from the start.
                best = next(filter(None, map(self._play_from_the_start, self._usual_forms())), None)
                best = (is_slow and self._search(limit, most_breakdowns=1)) or best
            except TooSlowError as error:
                self.call = self.call._replace(failure=f"It hangs: {error}.", hangs=True)
                return self.call
        if best is None:
            self.call = self.call._replace(failure=self._explain())
        else:
            text = f"{self._title}, {best.form}, {best.reading.describe(best.example)}"
            self.call = Call(self.call.name, best.form, best.reading, text)
            self.is_legal = _ILLEGAL not in best.points
            self.is_strong = self._is_sure_on_a_side(best, _RIGHT)
        return self.call

    def play_some_games(self) -> tuple[Position | None, ...]:
        """Return the settled bot's answers through a few games, to compare it with another's."""
        rules, sides, _, limit = self._setting
        games = (careless_game(rules, str(number))[2:10] for number in range(_GAMES_TO_COMPARE))
        cells: list[Position | None] = []
        with closing(self._code):
            for state in (each for game in games for each in game if each.next_player in sides):
                cells.append(None)
                with suppress(AgentError):
                    self._code.start_game(len(cells), self.call.form)
                    answer = self._code.answer(state, None, limit)
                    cells[-1] = self.call.reading.cell(answer.value, rules.size)
        return tuple(cells)

    def _search(self, limit: float, most_breakdowns: int) -> _Evidence | None:
        """Go through the forms, and return the evidence for the one that stands, if any works."""
        best, self._breakdowns, self._limit = None, [], limit
        fatal: list[object] = []  # The shapes and empty cells that have made it hang or crash.
        for earlier, form in pairwise([self._forms[0], *self._forms]):
            if best and (best.form.shape is Shape.STATE or not self._misses(best)):
                break
            if best and fatal and form.marks[2] != best.form.marks[2]:
                continue  # It depends on its kind of empty cell, and each wrong one costs a wait.
            if form.marks_passed != earlier.marks_passed:
                self._code.close()  # Its cache may know these boards, as seen by the other side.
            try:
                if (form.shape, form.marks[2]) not in fatal and (
                    not best or any(self._mends(form, best, side) for side in self._setting.sides)
                ):
                    for evidence in self._examine(form):
                        best = evidence if self._replaces(evidence, best) else best
            except (TooSlowError, CrashError):
                fatal.append((form.shape, form.marks[2]))
            if len(self._breakdowns) >= most_breakdowns:
                break
        return best

    def _examine(self, form: Form) -> list[_Evidence]:
        """Ask the questions in one form, and return the evidence for each reading."""
        answers: list[Answer | None] = []
        points: list[list[int]] = [[] for _ in self._readings]
        for number in range(_QUESTIONS):
            answers.append(self._ask(form, number, has_answered=any(answers)))
            for reading, each in zip(self._readings, points, strict=True):
                each.append(self._point(number, answers[-1], reading))
            is_plain = form.shape is Shape.STATE and all(
                answer and isinstance(answer.value, str) for answer in answers
            )
            if number + 1 == _FEW and (not any(map(any, points)) or (is_plain and all(points[0]))):
                break
        return [
            _Evidence(form, reading, each, getattr(answers[each.index(max(each))], "value", None))
            for reading, each in zip(self._readings, points, strict=True)
        ]

    def _mends(self, form: Form, best: _Evidence, side: Player) -> bool:
        """Tell whether `form` does better on nearly all of a side's worst few answers in `best`."""
        misses = [n for n in self._misses(best) if self._question(n).state.next_player is side]
        misses, still_missed = misses[:_FEW], dict.fromkeys(self._readings, 0)
        for number in misses:
            answer = self._ask(form, number, has_answered=False)
            for reading in still_missed:
                still_missed[reading] += self._point(number, answer, reading) <= best.points[number]
            if min(still_missed.values()) > len(misses) // _FEW:
                return False
        return bool(misses)

    def _replaces(self, other: _Evidence, best: _Evidence | None) -> bool:
        """Tell whether `other` works and, if there is a `best` so far, is clearly better."""
        if best is None:
            mostly_legal = other.points.count(_ILLEGAL) <= len(other.points) * _MOST_ILLEGAL
            return mostly_legal or self._is_sure_on_a_side(other, _LEGAL)
        is_legal_at_last = _ILLEGAL not in other.points and best.points.count(_ILLEGAL) >= _FEW
        is_clear = is_legal_at_last or self._is_sure_on_a_side(other, _RIGHT)
        return is_clear and sum(other.points) > sum(best.points)

    def _is_sure_on_a_side(self, evidence: _Evidence, least: int) -> bool:
        """Tell whether nearly all of one side's answers have `least` points. Some play O only."""
        count = len(self._setting.sides)
        sides = (evidence.points[first::count] for first in range(count))
        return any(sum(each < least for each in own) <= len(own) // 6 for own in sides if own)

    def _misses(self, evidence: _Evidence) -> list[int]:
        """Return the numbers of the questions that could have gone better, worst first."""
        ranked = sorted((points, number) for number, points in enumerate(evidence.points))
        return [
            n for points, n in ranked if points < (_RIGHT if self._question(n).right else _LEGAL)
        ]

    def _ask(self, form: Form, number: int, has_answered: bool) -> Answer | None:
        """Return the answer to a question, or None. A hang or crash in an unproven form raises."""
        state, answer = self._question(number).state, None
        try:
            self._code.start_game(number, form)
            answer = self._code.answer(state, None, self._limit)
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
        rules, sides, _, _ = self._setting
        return question(rules, sides[number % len(sides)], number // len(sides))

    def _usual_forms(self) -> list[Form]:
        """Return the likeliest form and, if that is the `GameState`, the likeliest board too."""
        return self._forms[: 2 if self._forms[0].shape is Shape.STATE else 1]

    def _play_from_the_start(self, form: Form) -> _Evidence | None:
        """Play a game as each side, and return evidence if every move was legal."""
        rules, sides, _, limit = self._setting
        reading, example = self._readings[0], None
        try:
            for side in sides:
                self._code.close()
                self._code.start_game(0, form)
                state = new_game(rules)
                while not state.is_over:
                    move = (tactics.blocks(state) or tactics.playable(state))[0]
                    if state.next_player is side:
                        answer = self._code.answer(state, None, limit)
                        move, example = read_move(answer, reading, state), answer.value
                    state = make_move(state, move)
        except TooSlowError:
            raise
        except AgentError:
            return None
        return _Evidence(form, reading, [], example)

    def _explain(self) -> str:
        """Give the first call in each usual form, and what came back."""
        failures = (self._first_failures.get(form) for form in self._usual_forms())
        calls = " ".join(f"Given {each}." for each in failures if each)
        name = self._title.rpartition(":")[2]
        return f"{name} gave mostly illegal moves or errors in every form. {calls}"
