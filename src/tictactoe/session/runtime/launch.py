"""Running the loop on the real terminal."""

from contextlib import suppress
from dataclasses import replace

from tictactoe.session.effects import Step
from tictactoe.session.runtime.consoles import FullScreenConsole, LineConsole
from tictactoe.session.runtime.effect_runner import EffectRunner
from tictactoe.session.runtime.loop import Loop
from tictactoe.session.runtime.worker import RunJob
from tictactoe.session.screen import Screen
from tictactoe.terminal.full_screen import full_screen
from tictactoe.terminal.line_mode import line_terminal
from tictactoe.terminal.streams import print_error, window_size


def run_in_terminal(first: Step[Screen], effects: EffectRunner, run_job: RunJob) -> int:
    """Run until a screen quits, and give the exit status."""
    screen, first_effects = first
    if screen.settings.line_mode:
        with line_terminal() as lines:
            loop = Loop(first, LineConsole(lines), effects, run_job)
            leaving = loop.run()
    else:
        with full_screen() as terminal:
            width, height = window_size()
            screen = replace(screen, settings=replace(screen.settings, width=width, height=height))
            loop = Loop((screen, first_effects), FullScreenConsole(terminal), effects, run_job)
            leaving = loop.run()
        if text := loop.exit_text:
            with suppress(OSError):  # The terminal may be what has gone.
                print(text, flush=True)
    for message in filter(None, (loop.screen.warning, leaving.message)):
        print_error(message)
    return leaving.status
