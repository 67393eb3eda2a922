"""The one loop that drives every screen, in both terminal modes."""

import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from tictactoe.session.consoles import Console, FullScreenConsole, LineConsole
from tictactoe.session.events import Event, Tick
from tictactoe.session.jobs import JobRunner
from tictactoe.session.screen import Screen, Session
from tictactoe.terminal.events import Click, Key
from tictactoe.terminal.full_screen import full_screen
from tictactoe.terminal.line_mode import line_terminal
from tictactoe.terminal.streams import print_error, window_size

# About as long as a person takes to see that the screen has changed.
_REACTION_SECONDS = 0.4


class Loop:
    """Shows the session's screen, starts its jobs, waits for events, and hands them to it."""

    def __init__(
        self, session: Session, console: Console, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.session = session
        self.runner = JobRunner(console.wake)
        self._console = console
        self._clock = clock
        self._last_tick = clock()
        self._inputs: deque[Event] = deque()
        # When the user has had time to see the scene. It is infinite until the scene is drawn.
        self._scene_seen_at = math.inf

    @property
    def screen(self) -> Screen:
        """Return the screen on show."""
        return self.session.screens[-1]

    def run(self) -> None:
        """Take turns until a screen quits."""
        try:
            self.show()
            while self.session.status is None:
                self.turn()
        finally:
            self.runner.want([])

    def turn(self) -> None:
        """Wait for something to happen, handle it, and show the result."""
        self._inputs += self._console.wait(self.screen, self.runner.is_busy)
        self._last_tick, before = self._clock(), self._last_tick
        self._handle(Tick(self._last_tick - before))
        if self._inputs or not self.screen.is_pausing:
            for result in self.runner.take():
                self._handle(result)
        while self._inputs and self.session.status is None and not self._holds_inputs:
            if not self._is_too_early(event := self._inputs.popleft()):
                self._handle(event)
        self.show()

    def show(self) -> None:
        """Show the screen with any new warnings, and start the jobs that it needs."""
        screen, warnings = self.screen, self.session.services.warnings
        # On the full screen, a warning waits while a dialog or a job's result would hide it.
        if screen.settings.line_mode or (screen.is_complete and not screen.dialog):
            warn = print_error if screen.settings.line_mode else screen.say_also
            for message in warnings.take_unseen():
                warn(message)
        screen.warn_if_board_too_large()
        self._console.show(screen)
        self._scene_seen_at = min(self._scene_seen_at, self._clock() + _REACTION_SECONDS)
        # No job runs while a dialog is open, so the game cannot change under its question.
        is_idle = screen.dialog or self.session.status is not None
        self.runner.want([] if is_idle else screen.jobs())

    def _handle(self, event: Event) -> None:
        scene = self.screen.scene
        self.screen.handle(event)
        if self.screen.scene != scene:
            self._scene_seen_at = math.inf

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


def run_in_terminal(session: Session) -> int:
    """Run the session's screens on the real terminal, and return the exit status."""
    if session.settings.line_mode:
        with line_terminal() as lines:
            Loop(session, LineConsole(lines)).run()
    else:
        with full_screen() as terminal:
            session.settings.width, session.settings.height = window_size()
            Loop(session, FullScreenConsole(terminal)).run()
        if text := session.exit_text:
            with suppress(OSError):  # The program may be ending because the terminal has closed.
                print(text, flush=True)
        # The warnings went with the full screen, so they are repeated in the scrollback.
        for message in session.services.warnings.all():
            print_error(message)
    if session.error:
        print_error(session.error)
    return session.status or 0
