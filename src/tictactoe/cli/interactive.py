"""Turning the flags and the config into an interactive session and its first screen."""

from dataclasses import replace

from tictactoe.agents.names import HUMAN
from tictactoe.cli.agent_arguments import registry_for
from tictactoe.cli.arguments import as_usage_error
from tictactoe.cli.settings import Settings
from tictactoe.engine import Player
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.choices import Choices
from tictactoe.session.controls import Pace
from tictactoe.session.loop import run_in_terminal
from tictactoe.session.screen import InputMode, Screen, ViewSettings
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.screens.setup import TOPICS, QuestionsScreen, SetupScreen
from tictactoe.session.services import Services
from tictactoe.storage.data_folder import DataFolder
from tictactoe.terminal.raw import supports_raw_mode

_REPLY_DELAY_SECONDS = 0.35


class Session:
    """One run of an interactive subcommand.

    Attributes:
        line_mode: Whether to print a transcript and prompts instead of a full screen.
        services: The agents and the data folder that the screens use.
    """

    def __init__(self, settings: Settings, pace: Pace | None = None) -> None:
        registry = registry_for(settings)
        self.line_mode = settings.args.plain or not supports_raw_mode()
        self.services = Services(
            DataFolder(), registry, settings.seed, pace=pace, show_prints=self.line_mode
        )
        self._settings = settings
        self._names = {registry.resolve(name): name for name in registry.opponents()}

    def run(self, first: Screen) -> int:
        """Hand the terminal to the screen `first`, and return the exit status."""
        return run_in_terminal(replace(first, settings=self.view_settings()), self.services)

    def load_agent(self, name: str) -> str:
        """Return the resolved form of a name that the user gave, and load it if it is a bot."""
        with as_usage_error():
            resolved = self.services.load_agent(name)
        if name in (getattr(self._settings.args, seat, None) for seat in "xo"):
            label, _ = self.services.registry.split_label(name)
            self._names[resolved] = label or name
        return resolved

    def load_seats(self) -> tuple[str, str]:
        """Load the agents for X and O, and return their resolved names.

        A side that no flag or config fills goes to the user, or to minimax if the user has a side.
        """
        settings = self._settings
        x, o = settings.get("x"), settings.get("o")
        if x is None:
            x = "minimax" if o is not None and o.lower() == HUMAN and settings.args.o else HUMAN
        if o is None:
            o = "minimax" if x.lower() == HUMAN else HUMAN
        return self.load_agent(x), self.load_agent(o)

    def view_settings(self) -> ViewSettings:
        """Return the settings for drawing screens.

        Line mode shows agents' resolved names, such as `minimax:hard`, since programs may read it.
        """
        settings = self._settings
        if self.line_mode:
            return ViewSettings(settings.renderer(PLAIN), line_mode=True)
        scheme, chosen = settings.scheme(full_screen=True), settings.get("renderer", "auto")
        too_large = "" if chosen == "auto" else f"The {chosen} board does not fit this window."
        return ViewSettings(
            settings.renderer(scheme),
            scheme,
            InputMode(settings.get("input_mode", "keypad")),
            names=self._names,
            reply_delay=_REPLY_DELAY_SECONDS,
            too_large_notice=too_large,
        )

    def first_screen(self) -> Screen:
        """Return the screen that comes first when the command line names no players.

        A bare `tictactoe` opens the home screen. `tictactoe play`, or a flag such as `--size`,
        opens the set-up form. Line mode always asks its set-up questions instead.
        """
        settings, args = self._settings, self._settings.args
        if self.line_mode:
            return self._questions()
        if args.names_a_command or settings.flags_name_a_board or args.first or args.difficulty:
            return SetupScreen(choices=self._form_choices())
        return HomeScreen(choices=self._form_choices())

    def _side_and_opponent(self) -> tuple[Player, str]:
        """Return the user's side, and the resolved name of their opponent."""
        x, o = self.load_seats()
        side, opponent = (Player.O, x) if o == HUMAN != x else (Player.X, o)
        return side, self.load_agent("minimax") if self._settings.args.difficulty else opponent

    def _form_choices(self) -> Choices:
        """Return the set-up form's choices. Those from the flags and config are marked as fixed."""
        settings, registry = self._settings, self.services.registry
        rules = settings.rules(interactive=True)
        side, opponent = self._side_and_opponent()
        choices = Choices(registry.opponents(), early_draw=rules.early_draw)
        if settings.get("x") or settings.get("o"):
            choices = choices.picking({"side": str(side)})
        if settings.args.difficulty or settings.get(side.opponent.lower()):
            choices = choices.against(opponent, registry)
        picks_by_setting = {
            "size": {"board": f"{rules.size}x{rules.size}"},
            "k": {"k": str(settings.get("k"))},
            "misere": {"line": "loses" if rules.misere else "wins"},
            "first": {"first": str(rules.first)},
        }
        for key, pick in picks_by_setting.items():
            if settings.get(key) is not None:
                choices = choices.picking(pick)
        return replace(choices, fixed=choices.picked)

    def _questions(self) -> QuestionsScreen:
        """Return line mode's set-up. The config gives defaults, and a flag skips its question."""
        settings, args, registry = self._settings, self._settings.args, self.services.registry
        side, opponent = self._side_and_opponent()
        rules = settings.rules(interactive=True)
        # If the opponent is a person, the user may still choose the computer, and needs a level.
        level = self.load_agent("minimax") if opponent == HUMAN else opponent
        choices = (
            Choices(registry.opponents(), early_draw=rules.early_draw)
            .against(level, registry)
            .against(opponent, registry)
            .on_board(rules)
            .picking({"side": str(side), "first": str(rules.first)})
        )
        is_answered = {
            "resume": settings.flags_name_a_board,
            "opponent": args.difficulty,
            "level": args.difficulty,
            "first": args.first,
            "board": settings.flags_name_a_board,
        }
        topics = tuple(topic for topic in TOPICS if not is_answered.get(topic))
        return QuestionsScreen(choices=choices, registry=registry, topics=topics)
