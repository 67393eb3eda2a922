"""Wiring a screen to the terminal, the agents and the data folder."""

from dataclasses import replace

from tictactoe.cli.arguments import blamed_on_arguments
from tictactoe.cli.settings import Settings
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.keeper import Keeper
from tictactoe.session.look import InputMode, Look
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.pace import Pace
from tictactoe.session.screen import Step
from tictactoe.session.thinker import Thinker
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.raw import supports_raw_mode


class Session:
    """All that an interactive subcommand needs."""

    def __init__(self, settings: Settings, pace: Pace | None = None) -> None:
        line_mode = settings.args.plain or not supports_raw_mode()
        scheme = PLAIN if line_mode else settings.scheme(full_screen=True)
        input_mode = InputMode(settings.get("input_mode", "keypad"))
        self.look = Look(settings.renderer(scheme), scheme, input_mode, line_mode)
        self.folder = DataFolder()
        self.thinker = Thinker(settings.registry(), settings.seed, show_prints=line_mode)
        self.keeper = Keeper(self.folder, self.thinker, pace)

    def admit(self, name: str) -> str:
        """The resolved name of an agent that the user asked for, loaded if it is their own."""
        with blamed_on_arguments():
            return self.thinker.admit(name)

    def run(self, first: Step) -> int:
        """Hand the terminal to a screen, and return the exit status."""
        screen, effects = first
        dressed = replace(screen, look=self.look)
        return run_in_terminal((dressed, effects), self.keeper.perform, self.thinker.run)
