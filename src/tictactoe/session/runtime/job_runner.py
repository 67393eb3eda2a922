"""Doing the jobs that screens ask for. This runs on the worker's thread."""

import time
from collections.abc import Iterator
from random import Random

from tictactoe.agents import Agent, AgentError, AgentRegistry
from tictactoe.agents.bot import Bot
from tictactoe.arena.referee import derived_seed, describe_failure
from tictactoe.coach.analysis import analyze_in_steps, hint
from tictactoe.coach.exercises import mark
from tictactoe.engine import InvalidMoveError, Player, make_move
from tictactoe.engine.player import SIDES
from tictactoe.search import solve
from tictactoe.session.events import Counting, Event, Forfeited, Moved, Report, Reviewed
from tictactoe.session.jobs import (
    Analyze,
    ChooseMove,
    FindExercise,
    Hint,
    Job,
    Mark,
    ReviewLatest,
    Solve,
    Summarise,
)
from tictactoe.session.runtime.trainer import Trainer
from tictactoe.storage.stats import BoardFilter

_REVIEW_SECONDS = 2.0


class JobRunner:
    """Runs searches and agents. Each move has a seed of its own, so timing changes no game."""

    def __init__(
        self, registry: AgentRegistry, trainer: Trainer, seed: int, show_prints: bool = True
    ) -> None:
        self.registry = registry
        self._trainer = trainer
        self._seed = seed
        self._show_prints = show_prints
        self._bots: dict[tuple[str, Player], Bot] = {}
        self._bot_rounds: dict[Bot, int] = {}

    def load_agent(self, name: str) -> str:
        """Resolve a name that the user gave. Only this loads a bot: a name in a save never does."""
        resolved = self.registry.resolve(name)
        if not self.can_play(resolved):
            for side in SIDES:
                rng = Random(derived_seed(self._seed, side))
                self._bots[resolved, side] = Bot(name, rng, self._show_prints)
        return resolved

    def can_play(self, name: str) -> bool:
        """Is this a built-in agent, or a bot that has been loaded?"""
        return (name, Player.X) in self._bots or not self.registry.is_bot(name)

    def run(self, job: Job) -> Iterator[Event]:
        """The job's progress, if it is a long one, and then its result."""
        match job:
            case ChooseMove():
                yield self._choose_move(job)
            case Solve(state):
                yield solve(state.board)
            case Hint(state):
                yield hint(state)
            case Analyze(state):
                yield from analyze_in_steps(state)
            case Mark(exercise, state, move):
                yield mark(exercise, state, move)
            case ReviewLatest():
                self._trainer.review_latest()
                yield Reviewed()
            case Summarise():
                yield Report(self._trainer.totals(), self._trainer.learning(BoardFilter()))
            case FindExercise():
                yield from self._find_exercise(job)

    def _find_exercise(self, job: FindExercise) -> Iterator[Event]:
        mistake = None
        if (boards := job.boards) is not None:
            # Any that are left are reviewed before later exercises.
            reviewing = self._trainer.review(
                lambda game: boards.allows(game.rules), _REVIEW_SECONDS
            )
            yield from map(Counting, reviewing)
            mistake = self._trainer.next_mistake(boards, job.avoiding)
        rng = Random(derived_seed(self._seed, job.earlier))
        yield mistake or self._trainer.next_puzzle(job.rules, rng)

    def _choose_move(self, job: ChooseMove) -> Moved | Forfeited:
        began = time.perf_counter()
        try:
            agent = self._agent(job)
            position = agent.choose_move(job.state)
            make_move(job.state, position)
        except (AgentError, InvalidMoveError) as error:
            return Forfeited(describe_failure(error))
        return Moved(position, getattr(agent, "last_stats", None), time.perf_counter() - began)

    def _agent(self, job: ChooseMove) -> Agent:
        if bot := self._bots.get((job.agent, job.state.next_player)):
            if self._bot_rounds.get(bot) != job.round:
                self._bot_rounds[bot] = job.round
                bot.start_game()
            return bot
        seed = derived_seed(self._seed, job.round, job.state.board.text)
        return self.registry.create(job.agent, Random(seed))
