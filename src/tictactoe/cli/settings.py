"""The settings of a command. A flag overrides the config file, which overrides the default."""

import os
import sys
from argparse import Namespace
from functools import cached_property, partial
from typing import Any

from tictactoe import ansi
from tictactoe.cli.arguments import UsageError, as_usage_error
from tictactoe.engine import GameState, Player, Rules, new_game
from tictactoe.engine.notation import read_moves
from tictactoe.rendering import ColorScheme, Renderer
from tictactoe.rendering.renderers import RENDERERS
from tictactoe.rendering.schemes import MONOCHROME, PLAIN, SCHEMES
from tictactoe.terminal.streams import can_spell, draw_in_ascii, print_error, takes_escapes
from tictactoe.user_files import data_home


class Settings:
    """Looks up settings, and builds the rules, position, colours and renderer that they ask for.

    `config` has the values in `config.toml` by dotted key, and is empty if there is no such file.
    """

    def __init__(self, args: Namespace) -> None:
        self.args = args
        self.config: dict[str, Any] = {}
        path = data_home() / "config.toml"
        if os.path.exists(path):  # noqa: PTH110 - `Path.exists` raises in an unreadable folder.
            # This import loads TOML and the agents, which is slow, so it waits until it is needed.
            from tictactoe.cli.config import read_config

            self.config = read_config(path, print_error)
        if self.get("ascii"):
            draw_in_ascii()

    def get(self, key: str, default: Any = None) -> Any:
        """Return the flag called `key` if it was given, else the config's value, else `default`."""
        flag = getattr(self.args, key, None)
        return self.config.get(key, default) if flag is None else flag

    @property
    def flags_name_a_board(self) -> bool:
        """Whether any of `--size`, `--k` and `--[no-]misere` was given."""
        return any(flag is not None for flag in (self.args.size, self.args.k, self.args.misere))

    def computer(self, seat: str) -> str:
        """Return the name of the agent for `seat`, "x" or "o", in a game between computers.

        If the config file names `human` for the seat, `minimax` plays in that person's place.
        """
        name: str = self.get(seat, "minimax")
        return "minimax" if name.lower() == "human" and getattr(self.args, seat) is None else name

    def rules(self, *, interactive: bool = False, **stated: Any) -> Rules:
        """Return the rules to play by. `Rules.early_draw` is on by default only if `interactive`.

        Rules that a text has `stated` override the config, and must agree with the flags.
        """
        chosen = dict(stated)
        for key in ("size", "k", "misere", "early_draw", "first"):
            flag = getattr(self.args, key)
            value = Player(flag.upper()) if isinstance(flag, str) else flag
            if flag is not None and chosen.setdefault(key, value) != value:
                name = key.replace("_", "-")
                raise UsageError(f"The text needs {key}={chosen[key]}, but --{name} is {value}.")
        size = chosen.setdefault("size", self.config.get("size", 3))
        if self.config.get("k", size + 1) <= size:
            chosen.setdefault("k", self.config["k"])
        chosen.setdefault("misere", self.config.get("misere", False))
        chosen.setdefault("early_draw", interactive and self.config.get("early_draw", True))
        with as_usage_error():
            return Rules(**chosen)

    def position(self, *, interactive: bool = False) -> GameState:
        """Return the state that `--moves` leads to, or a new game if that flag was not given."""
        make_rules = partial(self.rules, interactive=interactive)
        if self.args.moves is None:
            return new_game(make_rules())
        with as_usage_error("--moves: "):
            state, note = read_moves(self.args.moves, make_rules)
        if note:
            print_error(f"--moves: {note}")
        if interactive and state.is_over:
            raise UsageError("--moves: that game is over. To go through it, use: tictactoe replay")
        return state

    @cached_property
    def seed(self) -> int:
        """The value of `--seed`, or else a random seed that is short enough to type."""
        given: int | None = self.args.seed
        return int.from_bytes(os.urandom(3)) if given is None else given

    def scheme(self, full_screen: bool = False) -> ColorScheme:
        """Return the colour scheme. With colour off, only a full screen keeps bold and reverse."""
        if self.args.plain or not (full_screen or takes_escapes(sys.stdout)):
            return PLAIN
        # Only a scheme named on the command line overrides NO_COLOR.
        if ansi.color_allowed(self.args.no_color, {} if self.args.colors else os.environ):
            return SCHEMES[self.get("colors", "classic")]
        return MONOCHROME if full_screen else PLAIN

    def renderer(self, scheme: ColorScheme) -> Renderer:
        """Return the board renderer. In ASCII, `auto` avoids large marks, which read badly."""
        name = self.get("renderer", "auto")
        return RENDERERS["classic" if name == "auto" and not can_spell("█▀▄") else name](scheme)
