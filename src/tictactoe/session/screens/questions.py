"""Set-up in line mode, a question at a time: opponent, level, side, who starts, and board."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import final

from tictactoe.agents import AgentRegistry
from tictactoe.agents.names import HUMAN, PERFECT
from tictactoe.engine import GameError, GameState, NotationError, Player, Rules, new_game
from tictactoe.engine.player import SIDES
from tictactoe.rendering.panes import Panes
from tictactoe.reports.history import short_rules, summarise
from tictactoe.reports.shell import quoted
from tictactoe.session.effects import Load, Quit, Start, Step
from tictactoe.session.events import Event, Failed
from tictactoe.session.pieces.dialogs import Menu
from tictactoe.session.screen import Screen
from tictactoe.storage import SaveEntry

_BOARDS = (
    (Rules(3), "the classic"),
    (Rules(4, 3), "the starter can force a win"),
    (Rules(4, 4), "four in a row"),
    (Rules(5, 4), "Gomoku-lite: rich, and still solved"),
    (Rules(5, 5), "five in a row"),
    (Rules(7, 5), "beyond perfect play"),
    (Rules(9, 5), "the largest"),
    (Rules(3, misere=True), "three in a row loses"),
    (Rules(4, 3, misere=True), "three in a row loses"),
)
TOPICS = ("resume", "opponent", "level", "side", "first", "board")


@final
@dataclass(frozen=True, kw_only=True)
class QuestionsScreen(Screen):
    """Asks about each of `topics` in turn. The other fields are the defaults, then the answers."""

    registry: AgentRegistry = field(default_factory=AgentRegistry)
    topics: tuple[str, ...] = TOPICS
    unfinished: SaveEntry | None = None
    rules: Rules = field(default_factory=Rules)
    two_players: bool = False
    level: str = PERFECT
    side: Player = Player.X

    @property
    def state(self) -> GameState:
        return new_game(self.rules)

    def begin(self) -> Step[QuestionsScreen]:
        """Ask the next question that applies or, if there is none, start the game."""
        for index, topic in enumerate(self.topics):
            if menu := self._menu(topic):
                return replace(self, topics=self.topics[index:]).ask(menu)
        opponent = HUMAN if self.two_players else self.level
        x, o = (HUMAN, opponent) if self.side is Player.X else (opponent, HUMAN)
        return self.stay(Start(self.state, x, o))

    def react(self, event: Event) -> Step[QuestionsScreen]:
        if isinstance(event, Failed):
            # The game could not be opened: start again, past the offer to resume.
            return replace(self, topics=TOPICS[1:]).begin()
        return self.stay()

    def panes(self) -> Panes:
        return Panes(title="Tic-tac-toe")

    def describe(self) -> str:
        return ""

    def _menu(self, topic: str) -> Menu[QuestionsScreen] | None:
        you, them = self.side, self.side.opponent
        if topic == "resume" and self.unfinished and self.unfinished.game:
            options = [
                ("resume", summarise(self.unfinished.game)),
                ("new", "a new game; that one is kept"),
            ]
            return _menu(
                "You have an unfinished game", options, "resume", QuestionsScreen._take_resume
            )
        if topic == "opponent":
            options = [("computer", ""), ("human", "two players at this keyboard")]
            default = "human" if self.two_players else "computer"
            return _menu("Who is your opponent?", options, default, QuestionsScreen._take_opponent)
        if topic == "level" and not self.two_players:
            levels = self.registry.opponents()
            known = {self.registry.resolve(name): name for name in levels}
            extra = [] if self.level in known else [(self.level, "from your settings")]
            default = known.get(self.level, self.level)
            return _menu(
                "Which level?",
                [*levels.items(), *extra],
                default,
                QuestionsScreen._take_level,
                free=True,
            )
        if topic == "side" and not self.two_players:
            return _menu(
                "Which side are you?", [("X", ""), ("O", "")], you, QuestionsScreen._take_side
            )
        if topic == "first":
            whose = {} if self.two_players else {you: "you", them: "the computer"}
            options = [(side.value, whose.get(side, "")) for side in SIDES]
            return _menu("Who starts?", options, self.rules.first, QuestionsScreen._take_first)
        if topic == "board":
            boards = dict(_BOARDS)
            boards.setdefault(self.rules.variant, "from your settings")
            options = [(short_rules(rules), about) for rules, about in boards.items()]
            title = "Which board? (or type one, as in 6x6 k=4 misere)"
            return _menu(
                title, options, short_rules(self.rules), QuestionsScreen._take_board, free=True
            )
        return None

    def _take_resume(self, answer: str) -> QuestionsScreen | Load:
        return Load(self.unfinished.reference) if self.unfinished and answer == "resume" else self

    def _take_opponent(self, answer: str) -> QuestionsScreen:
        return replace(self, two_players=answer == "human")

    def _take_level(self, answer: str) -> QuestionsScreen:
        if self.registry.is_bot(answer) and answer != self.level:
            raise GameError(f"To play your own agent, run: tictactoe play --o {quoted(answer)}")
        level = self.registry.resolve(answer)
        return replace(self, level=level, two_players=level == HUMAN)

    def _take_side(self, answer: str) -> QuestionsScreen:
        return replace(self, side=Player(answer))

    def _take_first(self, answer: str) -> QuestionsScreen:
        return replace(self, rules=replace(self.rules, first=Player(answer)))

    def _take_board(self, answer: str) -> QuestionsScreen:
        match = re.fullmatch(
            r"([0-9]{1,2}) ?x ?\1(?: +k ?= ?([0-9]{1,2}))?( +mis[eè]re)?", answer.lower()
        )
        if not match:
            raise NotationError(
                f"{answer[:20]!r} is not a board: give a number from the list, or one like 6x6 k=4."
            )
        k = int(match[2]) if match[2] else None
        rules = Rules(int(match[1]), k, bool(match[3]), self.rules.early_draw, self.rules.first)
        return replace(self, rules=rules)


def _menu(
    title: str,
    options: Sequence[tuple[str, str]],
    default: str,
    take: Callable[[QuestionsScreen, str], QuestionsScreen | Load],
    free: bool = False,
) -> Menu[QuestionsScreen]:
    """A menu whose answer goes to `take`. With `free`, it accepts answers that are not listed."""
    names = [name for name, _ in options]

    def choose(screen: QuestionsScreen, answer: str) -> Step[QuestionsScreen]:
        try:
            if not free and answer not in names:
                raise GameError(f"{answer[:20]!r} is not a choice: give {' or '.join(names)}.")
            taken = take(screen, answer)
        except GameError as error:
            return replace(screen, notice=str(error)).begin()
        if isinstance(taken, Load):
            return screen.stay(taken)
        return replace(taken, topics=screen.topics[1:]).begin()

    return Menu(title, options, choose, names.index(default), lambda screen: screen.stay(Quit()))
