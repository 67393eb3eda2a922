"""Wiring a screen to the terminal, the agents and the data folder."""

from dataclasses import replace

from tictactoe.cli.agent_arguments import registry_for
from tictactoe.cli.arguments import as_usage_error
from tictactoe.cli.settings import Settings
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.effects import Step
from tictactoe.session.pieces.pace import Pace
from tictactoe.session.runtime.effect_runner import EffectRunner
from tictactoe.session.runtime.game_opener import GameOpener
from tictactoe.session.runtime.job_runner import JobRunner
from tictactoe.session.runtime.launch import run_in_terminal
from tictactoe.session.screen import Screen
from tictactoe.session.view_settings import InputMode, ViewSettings
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.raw import supports_raw_mode


class Session:
    """All that an interactive subcommand needs."""

    def __init__(self, settings: Settings, pace: Pace | None = None) -> None:
        line_mode = settings.args.plain or not supports_raw_mode()
        scheme = PLAIN if line_mode else settings.scheme(full_screen=True)
        input_mode = InputMode(settings.get("input_mode", "keypad"))
        self.view_settings = ViewSettings(settings.renderer(scheme), scheme, input_mode, line_mode)
        self.folder = DataFolder()
        self.jobs = JobRunner(registry_for(settings), settings.seed, show_prints=line_mode)
        self.opener = GameOpener(self.folder, self.jobs, pace)

    def load_agent(self, name: str) -> str:
        """The resolved name of an agent that the user asked for, loaded if it is their own."""
        with as_usage_error():
            return self.jobs.load_agent(name)

    def run(self, first: Step[Screen]) -> int:
        """Hand the terminal to a screen, and return the exit status."""
        screen, effects = first
        first = replace(screen, settings=self.view_settings), effects
        return run_in_terminal(first, EffectRunner(self.folder, self.opener), self.jobs.run)
