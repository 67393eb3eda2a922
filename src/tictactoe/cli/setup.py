"""What the flags and the config say about a game that has still to be set up."""

from contextlib import suppress

from tictactoe.agents.names import HUMAN
from tictactoe.cli.interactive import Session
from tictactoe.cli.settings import Settings
from tictactoe.engine import Player
from tictactoe.session.choices import LEVELS, MORE, Choices
from tictactoe.session.effects import Step
from tictactoe.session.screen import Screen
from tictactoe.session.screens.home import HomeScreen
from tictactoe.session.screens.questions import TOPICS, QuestionsScreen
from tictactoe.session.screens.setup import SetupScreen
from tictactoe.storage import SaveEntry, StorageError


def first_screen(settings: Settings, session: Session) -> Step[Screen]:
    """Home for a bare `tictactoe`; the form once a game is asked for; questions in line mode."""
    if session.line_mode:
        return _questions(settings, session)
    args, choices = settings.args, _choices(settings, session)
    if args.names_a_command or settings.flags_name_a_board or args.first or args.difficulty:
        return SetupScreen(choices=choices).stay()
    return HomeScreen(choices=choices).stay()


def seats(settings: Settings) -> tuple[str, str]:
    """A side that no flag or config fills goes to you, or to minimax if you are seated."""
    x, o = settings.get("x"), settings.get("o")
    if x is None:
        x = "minimax" if o is not None and o.lower() == HUMAN and settings.args.o else HUMAN
    if o is None:
        o = "minimax" if x.lower() == HUMAN else HUMAN
    return x, o


def _choices(settings: Settings, session: Session) -> Choices:
    args, registry, rules = settings.args, session.jobs.registry, settings.rules(interactive=True)
    agents, fixed = dict(registry.opponents()), {}
    side, opponent = _side_and_opponent(settings, session)
    if args.difficulty:
        opponent = session.load_agent("minimax")
    if settings.get("x") or settings.get("o"):
        fixed["side"] = str(side)
    if args.difficulty or settings.get(side.opponent.lower()):
        fixed["opponent"] = HUMAN if opponent == HUMAN else "computer"
    if fixed.get("opponent") == "computer":
        name = next((name for name in agents if registry.resolve(name) == opponent), opponent)
        agents.setdefault(name, "from your settings")
        fixed |= {"level": name} if name in LEVELS else {"level": MORE, "agent": name}
    given = {
        "size": ("board", f"{rules.size}x{rules.size}"),
        "k": ("k", str(settings.get("k"))),
        "misere": ("line", "loses" if rules.misere else "wins"),
        "first": ("first", str(rules.first)),
    }
    fixed |= dict(choice for key, choice in given.items() if settings.get(key) is not None)
    return Choices(agents, fixed, rules.early_draw)


def _side_and_opponent(settings: Settings, session: Session) -> tuple[Player, str]:
    x, o = (session.load_agent(name) for name in seats(settings))
    return (Player.O, x) if o == HUMAN != x else (Player.X, o)


def _questions(settings: Settings, session: Session) -> Step[Screen]:
    args = settings.args
    side, opponent = _side_and_opponent(settings, session)
    answered = {
        "resume": settings.flags_name_a_board,
        "opponent": args.difficulty,
        "level": args.difficulty,
        "first": args.first,
        "board": settings.flags_name_a_board,
    }
    by_minimax = opponent == HUMAN or args.difficulty
    return QuestionsScreen(
        registry=session.jobs.registry,
        topics=tuple(topic for topic in TOPICS if not answered.get(topic)),
        unfinished=_game_to_offer(session),
        rules=settings.rules(interactive=True),
        two_players=opponent == HUMAN and not args.difficulty,
        level=session.load_agent("minimax") if by_minimax else opponent,
        side=side,
    ).begin()


def _game_to_offer(session: Session) -> SaveEntry | None:
    with suppress(StorageError):  # The warning comes when there is something to write.
        return session.folder.newest_unfinished()
    return None
