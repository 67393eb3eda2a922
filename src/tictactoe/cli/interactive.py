"""Wiring a screen to the terminal, the agents and the data folder."""

from dataclasses import replace

from tictactoe.agents.names import split_label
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
from tictactoe.session.runtime.trainer import Trainer
from tictactoe.session.screen import Screen
from tictactoe.session.view_settings import InputMode, ViewSettings
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.raw import supports_raw_mode

_BEAT_SECONDS = 0.35


class Session:
    """All that an interactive subcommand needs."""

    def __init__(self, settings: Settings, pace: Pace | None = None) -> None:
        self._settings = settings
        self.line_mode = settings.args.plain or not supports_raw_mode()
        self.folder = DataFolder()
        self._trainer = Trainer(self.folder)
        registry = registry_for(settings)
        self.jobs = JobRunner(registry, self._trainer, settings.seed, show_prints=self.line_mode)
        self.opener = GameOpener(self.folder, self.jobs, pace)
        self._names = {registry.resolve(name): name for name in registry.opponents()}

    def load_agent(self, name: str) -> str:
        """The resolved name of an agent that the user asked for, loaded if it is their own."""
        with as_usage_error():
            resolved = self.jobs.load_agent(name)
        if name in (getattr(self._settings.args, seat, None) for seat in "xo"):
            self._names[resolved] = split_label(name)[0] or name
        return resolved

    def view_settings(self) -> ViewSettings:
        """How to draw. Line mode gives agents' resolved names, for the programs that read it."""
        settings = self._settings
        if self.line_mode:
            return ViewSettings(settings.renderer(PLAIN), line_mode=True)
        scheme, chosen = settings.scheme(full_screen=True), settings.get("renderer", "auto")
        return ViewSettings(
            settings.renderer(scheme),
            scheme,
            InputMode(settings.get("input_mode", "keypad")),
            names=self._names,
            beat=_BEAT_SECONDS,
            if_too_small=""
            if chosen == "auto"
            else f"The {chosen} board does not fit this window.",
        )

    def run(self, first: Step[Screen]) -> int:
        """Hand the terminal to a screen, and return the exit status."""
        screen, effects = first
        first = replace(screen, settings=self.view_settings()), effects
        runner = EffectRunner(self.folder, self.opener, self._trainer)
        return run_in_terminal(first, runner, self.jobs.run)
