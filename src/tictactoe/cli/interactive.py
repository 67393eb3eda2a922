"""Turning the flags and the config into an interactive session and its first screen."""

from tictactoe.agents.names import HUMAN
from tictactoe.cli.agent_arguments import registry_for
from tictactoe.cli.arguments import as_usage_error
from tictactoe.cli.games import open_folder
from tictactoe.cli.settings import Settings
from tictactoe.coach.challenges import CHALLENGES
from tictactoe.rendering.schemes import PLAIN
from tictactoe.session.choices import Choices, board_options
from tictactoe.session.match import Match
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.challenges import ChallengeScreen
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.screens.play import PlayScreen
from tictactoe.session.screens.setup import QuestionsScreen, SetupScreen
from tictactoe.session.screens.watch import WatchScreen
from tictactoe.session.services import CHALLENGE_ID_PREFIX, Services
from tictactoe.session.view import InputMode, ViewSettings
from tictactoe.terminal.raw import supports_raw_mode

_REPLY_DELAY_SECONDS = 0.35


def new_session(settings: Settings) -> Session:
    """Return a session with no screen open yet."""
    registry, line_mode = registry_for(settings), settings.args.plain or not supports_raw_mode()
    services = Services(open_folder(), registry, settings.seed, show_prints=line_mode)
    scheme = PLAIN if line_mode else settings.scheme(full_screen=True)
    names = {registry.resolve(name): name for name in registry.opponents()}
    view = ViewSettings(settings.renderer(scheme), scheme, line_mode=line_mode, names=names)
    if not line_mode:
        view.input_mode = InputMode(settings.get("input_mode", "keypad"))
        view.reply_delay = _REPLY_DELAY_SECONDS
        if (chosen := settings.get("renderer", "auto")) != "auto":
            view.too_large_notice = f"The {chosen} board does not fit this window."
    return Session(services, view, screen_for)


def screen_for(session: Session, match: Match) -> Screen:
    """Return the screen on which `match` is played."""
    if match.opponent and match.id.startswith(CHALLENGE_ID_PREFIX):
        for challenge in CHALLENGES:
            if challenge.fits(match.opponent, match.state.rules, match.game.humans[0]):
                return ChallengeScreen(session, match, challenge)
    return PlayScreen(session, match) if match.game.humans else WatchScreen(session, match)


def load_agent(session: Session, name: str) -> str:
    """Return the resolved form of a name that the user gave, and trust it if it is a bot."""
    with as_usage_error():
        resolved = session.services.accept_agent(name)
    label, _ = session.services.registry.split_label(name)
    if label or session.services.registry.is_bot(name):  # A built-in agent has its usual name.
        session.settings.names[resolved] = label or name
    return resolved


def load_seats(session: Session, settings: Settings) -> tuple[str, str]:
    """Return the resolved names of the agents for X and O.

    A side that no flag or config fills goes to the user, or to minimax if the user has a side.
    """
    x, o = settings.get("x"), settings.get("o")
    if x is None:
        x = "minimax" if o is not None and o.lower() == HUMAN and settings.args.o else HUMAN
    if o is None:
        o = "minimax" if x.lower() == HUMAN else HUMAN
    return load_agent(session, x), load_agent(session, o)


def first_screen(session: Session, settings: Settings) -> Screen:
    """Return the screen that comes first when the command line names no players.

    A bare `tictactoe` opens the home screen. `tictactoe play`, or a flag such as `--size`, opens
    the set-up form. Line mode always asks its questions instead, except those that a flag answers.
    """
    args, rules = settings.args, settings.rules(interactive=True)
    choices = Choices(session.services.registry, rules.early_draw)
    if session.settings.line_mode:  # It remembers nothing, so it starts from the default opponent.
        choices.pick(choices.against(load_agent(session, "minimax")))
    choices.fixed = _fixed_options(session, settings, choices)
    answered = [
        *(("resume", "board") if settings.flags_name_a_board else ()),
        *(("opponent", "level") if args.difficulty else ()),
        *(("starts", "first") if args.first else ()),
    ]
    if session.settings.line_mode:
        choices.pick(choices.fixed)
        return QuestionsScreen(session, choices, answered)
    return (SetupScreen if answered or args.names_a_command else HomeScreen)(session, choices)


def _fixed_options(session: Session, settings: Settings, choices: Choices) -> dict[str, str]:
    """Return the options of set-up that the flags and the config give."""
    rules, (x, o) = settings.rules(interactive=True), load_seats(session, settings)
    side, seat, opponent = ("O", "x", x) if o == HUMAN != x else ("X", "o", o)
    options = board_options(rules) | {"k": str(settings.get("k")), "first": str(rules.first)}
    keys = {"board": "size", "k": "k", "line": "misere", "first": "first"}
    fixed = {name: options[name] for name, key in keys.items() if settings.get(key) is not None}
    if settings.get("x") or settings.get("o"):
        fixed["side"] = side
    if settings.args.difficulty:
        return fixed | choices.against(load_agent(session, "minimax"))
    return fixed | choices.against(opponent) if settings.get(seat) else fixed
