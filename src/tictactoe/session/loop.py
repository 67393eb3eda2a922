"""The one loop that drives every screen, and the running of its jobs in the background."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from threading import Thread
from typing import Any

from tictactoe.engine import GameError
from tictactoe.search import SearchCancelledError, cancellable, check_cancelled
from tictactoe.session.consoles import Console, FullScreenConsole, LineConsole
from tictactoe.session.keeper import HistoryCounter
from tictactoe.session.messages import (
    Call,
    Close,
    Effect,
    Event,
    Failed,
    Job,
    Noticed,
    Open,
    Quit,
    Returned,
    Step,
    Tick,
)
from tictactoe.session.screen import Screen, update
from tictactoe.session.services import Services
from tictactoe.terminal.events import Click, Key
from tictactoe.terminal.full_screen import full_screen
from tictactoe.terminal.line_mode import line_terminal
from tictactoe.terminal.streams import print_error, window_size

# About as long as a person takes to see that the screen has changed.
_REACTION_SECONDS = 0.4


class Loop:
    """Waits for events, updates the screen, carries out its effects, and shows it.

    Attributes:
        screens: The stack of open screens. The last one is on show.
        leaving: The effect that ended the program, once there is one.
        runner: Runs the job that the screen needs.
    """

    def __init__(
        self,
        first: Screen,
        console: Console,
        services: Services,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.screens = [first]
        self.leaving: Quit | None = None
        self.runner = JobRunner(services.run, console.wake)
        self._console = console
        self._services = services
        self._counter = HistoryCounter(services.folder.history, console.wake)
        self._clock = clock
        self._last_tick = clock()
        self._events: deque[Event] = deque()
        self._inputs: deque[Event] = deque()
        # When the user has had time to see the scene. It is infinite until the scene is drawn.
        self._scene_seen_at = math.inf
        self._closed_exit_text = ""
        self._totals_are_stale = True
        self._take(first.on_show())
        self._handle([])
        self._settle()

    @property
    def screen(self) -> Screen:
        """Return the screen on show."""
        return self.screens[-1]

    @property
    def exit_text(self) -> str:
        """Return the text to leave in the terminal after the program ends, such as a last board.

        It comes from the first open screen that has any, or else from the last one that closed.
        """
        return next(filter(None, map(self._exit_text_of, self.screens)), self._closed_exit_text)

    def run(self) -> Quit:
        """Take turns until a screen quits, and return the effect that it quit with."""
        try:
            while not self.leaving:
                self.turn()
            return self.leaving
        finally:
            self.runner.want(None)

    def turn(self) -> None:
        """Wait for something to happen, and handle all that comes of it."""
        self._inputs += self._console.wait(self.screen, self.runner.is_busy)
        self._last_tick, before = self._clock(), self._last_tick
        self._handle([Tick(self._last_tick - before), *self._counter.poll()])
        if self._inputs or not self.screen.is_pausing:
            self._handle(self.runner.take())
        while self._inputs and not (self.leaving or self._holds_inputs):
            if not self._is_too_early(event := self._inputs.popleft()):
                self._handle([event])
        self._settle()

    def _is_too_early(self, event: Event) -> bool:
        """Tell whether `event` is an Enter or a click that was meant for the previous scene.

        Other keys name what they do, so a user who knows the way can type them ahead.
        """
        depends_on_scene = isinstance(event, Click) or event == Key("enter")
        return depends_on_scene and self._last_tick < self._scene_seen_at

    @property
    def _holds_inputs(self) -> bool:
        """Tell whether the inputs must wait for the computer's reply. A signal never waits."""
        is_typed_ahead = all(isinstance(each, Key | Click) for each in self._inputs)
        return self.screen.is_pausing and is_typed_ahead

    def _handle(self, events: Iterable[Event]) -> None:
        """Update the screen with `events`, and with every event that their effects lead to."""
        self._events += events
        while self._events:
            self._take(update(self.screen, self._events.popleft()))

    def _take(self, step: Step[Screen]) -> None:
        """Make the step's screen the current one, and carry out the step's effects."""
        scene = self.screen.scene
        self.screens[-1], effects = step
        if self.screen.scene != scene:
            self._scene_seen_at = math.inf
        consequences: list[Event] = []
        for effect in effects:
            try:
                consequences += self._perform(effect)
            except GameError as error:
                consequences.append(Failed(str(error)))
            # Counting again after any effect also picks up the games of other programs.
            self._totals_are_stale = True
        # What an effect leads to is handled before any event that was waiting.
        self._events.extendleft(reversed(consequences))

    def _perform(self, effect: Effect) -> Iterator[Event]:
        """Carry out one effect, and yield the events that come of it."""
        match effect:
            case Open(build, replaces):
                opened, beneath = build(self._services).following(self.screen), self.screens
                if replaces:
                    beneath = [replace(each, dialog=None) for each in beneath if each.is_home]
                self._switch_to(replace(opened, is_alone=not beneath), beneath)
            case Close() if len(self.screens) > 1:
                self._closed_exit_text = self._exit_text_of(self.screen) or self._closed_exit_text
                self._switch_to(self.screens[-2], self.screens[:-2])
            case Close() | Quit():
                self.leaving = effect if isinstance(effect, Quit) else Quit()
                self._events.clear()
                self._services.retry_writes()
            case Call(function, then):
                value = function(self._services)
                if then:
                    yield Returned(then, value)
            case _:
                yield from self._services.keeper.perform(effect)

    def _switch_to(self, screen: Screen, beneath: list[Screen]) -> None:
        """Show `screen` above the screens `beneath`, with the current window and input mode."""
        self.screens = [*beneath, replace(screen, settings=self.screen.settings)]
        self._scene_seen_at = math.inf
        self._take(self.screen.on_show())

    def _settle(self) -> None:
        """Finish a turn: pass on totals and warnings, show the screen, and start its job."""
        if self._totals_are_stale and self.screen.wants_totals:
            self._totals_are_stale = False
            # If a game could not be written to the history, the totals would lack it, and the
            # score on the screen would go backwards.
            if self._services.keeper.history_is_complete:
                self._handle(self._counter.count())
        self._give_warnings()
        self.screens[-1] = self.screen.warn_if_board_too_large()
        self._console.show(self.screen)
        self._scene_seen_at = min(self._scene_seen_at, self._clock() + _REACTION_SECONDS)
        # No job runs while a dialog is open, so the game cannot change under its question.
        self.runner.want(None if self.leaving or self.screen.dialog else self.screen.job())

    def _give_warnings(self) -> None:
        """Show new storage warnings, unless a dialog or a job's result would hide them."""
        screen, warnings = self.screen, self._services.warnings
        if screen.settings.line_mode:
            for message in warnings.take_unseen():
                print_error(message)
        elif screen.is_complete and not screen.dialog:
            self._handle(map(Noticed, warnings.take_unseen()))

    def _exit_text_of(self, screen: Screen) -> str:
        advice = screen.resume_advice() if self._services.keeper.can_resume else ""
        return "\n".join(filter(None, (screen.exit_text(), advice)))


@dataclass
class _RunningJob:
    """A job that has been started.

    Attributes:
        job: The job, as the screen last asked for it.
        items: What the job has given, or raised, that the loop has not yet taken.
        is_finished: Whether the job has given its last item.
        has_failed: Whether the job raised a `GameError`.
    """

    job: Job[Any]
    items: deque[object] = field(default_factory=deque)
    is_finished: bool = False
    has_failed: bool = False


class JobRunner:
    """Runs the one job that is wanted on a daemon thread, and drops the result of any other.

    Args:
        run: Does a job's work.
        wake: Called from the thread whenever there is something to `take`.
    """

    def __init__(
        self, run: Callable[[Job[Any]], Iterable[object]], wake: Callable[[], None]
    ) -> None:
        self._run = run
        self._wake = wake
        self._current: _RunningJob | None = None

    @property
    def is_busy(self) -> bool:
        """Tell whether a job's result has still to be taken."""
        return self._current is not None and not self._current.has_failed

    def want(self, job: Job[Any] | None) -> None:
        """Start `job`, unless an equal one is running. Any other job is cancelled."""
        if job is None:
            self._current = None
        elif self._current and self._current.job == job:
            self._current.job = job  # The jobs are equal, but `then` may differ.
        else:
            self._current = _RunningJob(job)
            Thread(target=self._work, args=(self._current,), daemon=True).start()

    def take(self) -> list[Event]:
        """Return an event for each item that the job has given since the last call."""
        if (running := self._current) is None:
            return []
        is_finished = running.is_finished
        events: list[Event] = []
        while running.items:
            item = running.items.popleft()
            if isinstance(item, GameError):
                running.has_failed = True
                events.append(Failed(str(item)))
            elif isinstance(item, Exception):
                raise item  # Raising on the main thread lets the terminal be restored.
            else:
                events.append(Returned(running.job.then, item))
        # A finished job may be wanted again at once. A failed job stays, so it is not repeated.
        if is_finished and not running.has_failed:
            self._current = None
        return events

    def _work(self, running: _RunningJob) -> None:
        with cancellable(lambda: self._current is not running):
            try:
                for item in self._run(running.job):
                    running.items.append(item)
                    self._wake()
                    check_cancelled()
            except SearchCancelledError:
                return
            except Exception as error:
                running.items.append(error)
        running.is_finished = True
        self._wake()


def run_in_terminal(first: Screen, services: Services) -> int:
    """Run the loop on the real terminal, starting with `first`, and return the exit status."""
    if first.settings.line_mode:
        with line_terminal() as lines:
            leaving = Loop(first, LineConsole(lines), services).run()
    else:
        with full_screen() as terminal:
            width, height = window_size()
            first = replace(first, settings=replace(first.settings, width=width, height=height))
            loop = Loop(first, FullScreenConsole(terminal), services)
            leaving = loop.run()
        if text := loop.exit_text:
            with suppress(OSError):  # The program may be ending because the terminal has closed.
                print(text, flush=True)
        # The warnings went with the full screen, so they are repeated in the scrollback.
        for message in services.warnings.current():
            print_error(message)
    if leaving.message:
        print_error(leaving.message)
    return leaving.status
