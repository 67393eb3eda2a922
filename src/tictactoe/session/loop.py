"""The one loop that drives every screen, full-screen or line by line."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from tictactoe.session.consoles import Console, FullScreenConsole, LineConsole
from tictactoe.session.effects import Effect, Job, Quit
from tictactoe.session.events import Event, Tick, Warned
from tictactoe.session.screen import Screen, Step, update
from tictactoe.session.worker import Worker
from tictactoe.terminal.full_screen import full_screen
from tictactoe.terminal.line_terminal import line_terminal
from tictactoe.terminal.streams import complain, window_size


def run(
    first: Step,
    console: Console,
    perform: Callable[[Effect], list[Event]],
    think: Callable[[Job], Event],
) -> tuple[Screen, Quit]:
    """Update, perform, show and wait, until a screen quits."""
    screen, effects = first
    worker, events, then = Worker(think, console.wake), deque[Event](), time.monotonic()
    leaving: Quit | None = None
    try:
        while True:
            # What an effect leads to is handled before any input that is waiting.
            consequences = [event for effect in effects for event in perform(effect)]
            for effect in effects:
                if isinstance(effect, Quit):
                    leaving = effect
                    events.clear()
            events.extendleft(reversed(consequences))
            if not events:
                console.show(screen)
                if leaving:
                    return screen, leaving
                # A dialog asks about the game as it stands, so the game stands still.
                worker.want(None if screen.dialog else screen.job())
                arrived = console.wait(screen, worker.is_busy)
                then, before = time.monotonic(), then
                events.extend([Tick(then - before), *worker.take(), *arrived])
            event = events.popleft()
            if isinstance(event, Warned) and console.warn(event.message):
                effects = ()
            else:
                screen, effects = update(screen, event)
    finally:
        worker.want(None)


def run_in_terminal(
    first: Step, perform: Callable[[Effect], list[Event]], think: Callable[[Job], Event]
) -> int:
    """`run` on the real terminal. Returns the exit status."""
    screen, effects = first
    if screen.look.line_mode:
        with line_terminal() as lines:
            screen, leaving = run(first, LineConsole(lines), perform, think)
    else:
        with full_screen() as terminal:
            width, height = window_size()
            screen = replace(screen, look=replace(screen.look, width=width, height=height))
            screen, leaving = run((screen, effects), FullScreenConsole(terminal), perform, think)
        if farewell := screen.farewell():
            with suppress(OSError):  # The terminal may be what has gone.
                print(farewell, flush=True)
    for message in filter(None, (screen.warning, leaving.message)):
        complain(message)
    return leaving.status
