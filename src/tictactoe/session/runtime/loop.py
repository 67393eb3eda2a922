"""The one loop that drives every screen, full-screen or line by line."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from tictactoe.session.effects import Close, Effect, Quit, Step
from tictactoe.session.events import Event, Shown, Tick, Warned
from tictactoe.session.runtime.consoles import Console
from tictactoe.session.runtime.effect_runner import EffectRunner, Opened
from tictactoe.session.runtime.worker import RunJob, Worker
from tictactoe.session.screen import Screen
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.update import update
from tictactoe.terminal.events import Click, Key


class Loop:
    """Waits, updates, performs and shows. `screens` is a stack, and the last one is on show."""

    def __init__(
        self,
        first: Step[Screen],
        console: Console,
        effects: EffectRunner,
        run_job: RunJob,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.screens = [first[0]]
        self.leaving: Quit | None = None
        self.worker = Worker(run_job, console.wake)
        self._console = console
        self._effects = effects
        self._clock = clock
        self._last_tick = clock()
        self._events: deque[Event | Opened] = deque([Shown()])
        self._inputs: deque[Event] = deque()
        self._last_exit_text = ""
        self._totals_are_stale = True
        effects.wake_with(console.wake)
        self._perform(first[1])
        self._settle()

    @property
    def screen(self) -> Screen:
        """The screen on show."""
        return self.screens[-1]

    @property
    def exit_text(self) -> str:
        """What is to stay in the scrollback: that of the game, even if it was left for home."""
        return next(
            filter(None, (screen.exit_text() for screen in self.screens)), self._last_exit_text
        )

    def run(self) -> Quit:
        """Take turns until a screen quits."""
        try:
            while not self.leaving:
                self.turn()
            return self.leaving
        finally:
            self.worker.want(None)

    def turn(self) -> None:
        """Wait for something to happen, and handle all that comes of it."""
        self._inputs += self._console.wait(self.screen, self.worker.is_busy)
        self._last_tick, before = self._clock(), self._last_tick
        self._events += [Tick(self._last_tick - before), *self._effects.news()]
        self._handle_events()
        if self._inputs or not self.screen.is_pausing:
            self._events += self.worker.take()
            self._handle_events()
        while self._inputs and not (self.leaving or self._holds_inputs):
            self._events.append(self._inputs.popleft())
            self._handle_events()
        self._settle()

    @property
    def _holds_inputs(self) -> bool:
        """Keys typed in a pause are meant for after the answer. A signal cannot wait."""
        return self.screen.is_pausing and all(
            isinstance(each, Key | Click) for each in self._inputs
        )

    def _settle(self) -> None:
        self._handle_events()
        if self._totals_are_stale and self.screen.wants_totals:
            self._totals_are_stale = False
            self._events.extend(self._effects.totals())
            self._handle_events()
        if self.screen.settings.if_too_small:
            self.screens[-1] = self.screen.admit_a_small_window()
        self._console.show(self.screen)
        # A dialog asks about the game as it stands, so the game stands still.
        self.worker.want(None if self.leaving or self.screen.dialog else self.screen.job())

    def _handle_events(self) -> None:
        while self._events:
            event = self._events.popleft()
            if isinstance(event, Opened):
                self._open(event)
            elif not (isinstance(event, Warned) and self._console.warn(event.message)):
                self.screens[-1], effects = update(self.screen, event)
                self._perform(effects)

    def _perform(self, effects: tuple[Effect, ...]) -> None:
        consequences: list[Event | Opened] = []
        for effect in effects:
            if isinstance(effect, Close) and len(self.screens) > 1:
                self._last_exit_text = self.screen.exit_text() or self._last_exit_text
                self.screens[-2:] = [self._in_this_window(self.screens[-2])]
                consequences.append(Shown())
            elif isinstance(effect, Close | Quit):
                self.leaving = effect if isinstance(effect, Quit) else Quit()
                self._events.clear()
            consequences += self._effects.perform(effect)
            # Reading them after any effect also picks up what other programs have added.
            self._totals_are_stale = True
        # What an effect leads to is handled before any input that is waiting.
        self._events.extendleft(reversed(consequences))

    def _open(self, opened: Opened) -> None:
        beneath = [each for each in self.screens if opened.on_top or isinstance(each, HomeScreen)]
        if not opened.on_top:
            beneath = [replace(home, dialog=None) for home in beneath]
        self.screens = [
            *beneath,
            replace(self._in_this_window(opened.screen), is_alone=not beneath),
        ]
        self._events.appendleft(Shown())

    def _in_this_window(self, other: Screen) -> Screen:
        return replace(other, settings=self.screen.settings, warning=self.screen.warning)
