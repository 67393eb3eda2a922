"""Setting up a game: a form on the full screen, and one question at a time in line mode."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from typing import Any, Self, final

from tictactoe import ansi
from tictactoe.agents import AgentRegistry
from tictactoe.agents.names import HUMAN
from tictactoe.engine import Board, GameError, GameState, NotationError, Position, Rules, new_game
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.reports.history import short_rules, summarise
from tictactoe.reports.shell import quoted
from tictactoe.search.solver import LARGEST_SOLVED_SIZE
from tictactoe.session.choices import MORE, Choices
from tictactoe.session.dialogs import HELP, Menu
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.messages import Call, Close, Event, Failed, Quit, Step
from tictactoe.session.screen import Screen
from tictactoe.storage import SaveEntry

_HEADINGS = {
    "opponent": "Opponent",
    "level": "Level",
    "agent": "Agent",
    "side": "You play",
    "starts": "Starts",
    "first": "Starts",
    "board": "Board",
    "k": "In a row",
    "line": "A line",
}
_WIDTH, _HEADING_WIDTH, _BORDERS = 52, 11, 6
_MOST_FIELDS, _BOARD_HEIGHT = 8, 14
_GOOD_GAMES = "For a good game, try 5x5 with 4 in a row, or 9x9 with 5."

# What line mode asks about, in order, and the boards that it lists.
TOPICS = ("resume", "opponent", "level", "side", "first", "board")
_LISTED_BOARDS = {
    Rules(3): "the classic",
    Rules(4, 3): "the starter can force a win",
    Rules(4, 4): "four in a row",
    Rules(5, 4): "Gomoku-lite: rich, and still solved; a good game",
    Rules(5, 5): "five in a row",
    Rules(7, 5): "beyond perfect play",
    Rules(9, 5): "the largest; a good game",
    Rules(3, misere=True): "three in a row loses",
    Rules(4, 3, misere=True): "three in a row loses",
}


@dataclass(frozen=True, kw_only=True)
class StartScreen(Screen):
    """The base class of the screens that lead to a new game, or back to an unfinished one.

    Attributes:
        choices: The options for the new game.
        unfinished: The newest unfinished game, if there is one.
    """

    choices: Choices = field(default_factory=Choices)
    unfinished: SaveEntry | None = None

    def on_show(self) -> Step[Self]:
        return self.stay(
            Call(lambda services: services.choices.read(), StartScreen._take_remembered),
            self.find_unfinished(),
        )

    def find_unfinished(self) -> Call[SaveEntry | None]:
        """Return the effect that looks for an unfinished game, and calls `take_unfinished`."""
        return Call(
            lambda services: services.keeper.newest_unfinished(), type(self).take_unfinished
        )

    def take_unfinished(self, unfinished: SaveEntry | None) -> Step[Self]:
        """Offer the unfinished game, if there is one."""
        return replace(self, unfinished=unfinished).stay()

    def resume(self) -> Step[Self]:
        """Carry on the newest unfinished game."""
        if self.unfinished is None:
            return self.say("There is no unfinished game.")
        return self.load_game(self.unfinished.reference)

    def _take_remembered(self, remembered: dict[str, str]) -> Step[Self]:
        return replace(self, choices=self.choices.remembering(remembered)).stay()


CONTINUE = Command[Any](
    "continue", ("c",), "Carry on the newest unfinished game", StartScreen.resume
)


@final
@dataclass(frozen=True, kw_only=True)
class SetupScreen(StartScreen):
    """The form. The arrows move between its fields, and change the option in a field.

    Attributes:
        focus: The name of the field that the arrows change.
    """

    focus: str = "level"

    @property
    def state(self) -> GameState:
        """Return a preview of the board, with one line on it to show how many marks win."""
        rules, mark = self.choices.rules, self.choices.rules.first
        board, start = Board.empty(rules), (rules.size - rules.k) // 2
        for place in range(start, start + rules.k):
            board = board.place(Position(place, place), mark)
        return GameState(board, mark)

    def panes(self) -> Panes:
        fields, scheme = self.choices.fields(), self.settings.scheme
        rows = [self._row(name) for name in fields] + [""] * (self._start_row - len(fields))
        start = ansi.styled("  Start  ", ansi.combined(scheme.accent, scheme.highlight))
        rows.append(" " * _HEADING_WIDTH + start)
        sheet = Sheet("New game", rows, fields.index(self._focus), _WIDTH, _BOARD_HEIGHT)
        keys = [("↑↓←→", "choose"), *COMMANDS.key_bar("start"), ("Esc", self.quit_label)]
        advice = [self._advice()]
        if self.unfinished and self.unfinished.game:
            advice.append(f"c continues: {summarise(self.unfinished.game, self.settings.name)}")
        return Panes(title="Tic-tac-toe", sheet=sheet, notice="\n".join(advice), keys=keys)

    @property
    def commands(self) -> CommandRegistry[SetupScreen]:
        return COMMANDS

    def click_row(self, row: int, column: int) -> Step[SetupScreen]:
        fields, column = self.choices.fields(), column - _HEADING_WIDTH
        if row >= len(fields):
            return self.start() if row == self._start_row else self.stay()
        screen = replace(self, focus=fields[row])
        if column < 0:
            return screen.stay()
        if not self._shows_every_option(fields[row]):
            return screen.change(-1 if column < 2 else 1)
        for option in self.choices.options(fields[row]):
            if (column := column - len(option) - 2) < 0:
                return screen._pick(option)
        return screen.stay()

    def move_focus(self, step: int) -> Step[SetupScreen]:
        """Move the focus to the next field if `step` is 1, or to the previous one if it is -1."""
        fields = self.choices.fields()
        return replace(self, focus=fields[(fields.index(self._focus) + step) % len(fields)]).stay()

    def change(self, step: int) -> Step[SetupScreen]:
        """Pick the field's next option if `step` is 1, or its previous one if it is -1."""
        options = self.choices.options(self._focus)
        return self._pick(options[(options.index(self.choices[self._focus]) + step) % len(options)])

    def start(self) -> Step[SetupScreen]:
        """Begin the game, and remember how it was set up."""
        picked = self.choices.to_remember()
        return self.start_game(self.choices.game, Call(lambda services: services.remember(picked)))

    @property
    def _focus(self) -> str:
        return self.focus if self.focus in self.choices.fields() else "opponent"

    @property
    def _start_row(self) -> int:
        """Return the Start button's row. If there is room, it stays put as fields come and go."""
        return max(
            len(self.choices.fields()), min(_MOST_FIELDS, self.settings.composite.sheet_room - 1)
        )

    def _pick(self, option: str) -> Step[SetupScreen]:
        return replace(self, choices=self.choices.picking({self._focus: option})).stay()

    def _shows_every_option(self, name: str) -> bool:
        room = min(_WIDTH + 2, self.settings.width) - _BORDERS - _HEADING_WIDTH
        return sum(len(option) + 2 for option in self.choices.options(name)) <= room

    def _row(self, name: str) -> str:
        scheme, picked, has_focus = self.settings.scheme, self.choices[name], name == self._focus
        style = ansi.combined(scheme.accent, scheme.highlight) if has_focus else scheme.strong
        heading = f"{'▸' if has_focus else ' '} {_HEADINGS[name]}".ljust(_HEADING_WIDTH)
        if not self._shows_every_option(name):
            levels = self.choices.levels
            rung = f"  {levels.index(picked) + 1} of {len(levels)}" if picked in levels else ""
            return f"{heading}← {ansi.styled(printable(picked), style)} →{rung}"
        return heading + "".join(
            ansi.styled(f"[{option}]", style)
            if option == picked
            else ansi.styled(f" {option} ", scheme.faint)
            for option in self.choices.options(name)
        )

    def _advice(self) -> str:
        """Explain the opponent if one of its fields has the focus, and otherwise the board."""
        choices = self.choices
        if self._focus == "level" and choices["level"] == MORE:
            return "The other agents: press ↓, and then ← or → to go through them."
        if self._focus in ("level", "agent"):
            return f"{choices.computer}: {choices.agents[choices.computer]}."
        if self._focus in ("opponent", "first") and choices["opponent"] == HUMAN:
            return "Two people take turns at this keyboard."
        return f"{choices.rules}. {_describe_board(choices.rules)}"


def _describe_board(rules: Rules) -> str:
    """Say what a board is like to play on. ALGORITHMS.md lists the results of perfect play."""
    size, k = rules.size, rules.k
    if rules.misere:
        if size > LARGEST_SOLVED_SIZE:
            return "Misère: avoid lines. Too large for perfect play."
        return (
            f"Misère: {'the starter loses to best play' if k == 3 < size else 'best play draws'}."
        )
    if size == 3:
        return f"The classic: quick, and best play draws. {_GOOD_GAMES}"
    if k == 3:
        return f"One-sided: the starter can win in three moves. {_GOOD_GAMES}"
    if k == 4 and size > 5:
        return "A good puzzle: the starter can force a win."
    if (size, k) == (5, 4):
        return "A good game: full of forks, though best play draws."
    if (size, k) == (9, 5):
        return "A good game: gomoku, too large for perfect play."
    if size <= LARGEST_SOLVED_SIZE:
        return f"Lines are easy to block, and best play draws. {_GOOD_GAMES}"
    return f"Lines have little room, so expect a draw between equals. {_GOOD_GAMES}"


COMMANDS = CommandRegistry[SetupScreen](
    Command("start", ("enter",), "Start the game", SetupScreen.start),
    Command("down", ("down", "tab"), "The next field", lambda s: s.move_focus(1)),
    Command("up", ("up",), "The field before", lambda s: s.move_focus(-1)),
    Command("right", ("right", " "), "The next option", lambda s: s.change(1)),
    Command("left", ("left",), "The option before", lambda s: s.change(-1)),
    CONTINUE,
    HELP,
    Command("quit", ("escape", *QUIT_KEYS), "Go back", lambda s: s.stay(Close())),
)


@final
@dataclass(frozen=True, kw_only=True)
class QuestionsScreen(StartScreen):
    """Line mode's set-up, in which `choices` holds first the defaults and then the answers.

    It neither reads nor stores remembered choices, so a script always meets the same questions.

    Attributes:
        registry: Resolves the name of an agent that is typed in.
        topics: What is still to be asked about. The first topic is the open question's.
    """

    registry: AgentRegistry = field(default_factory=AgentRegistry)
    topics: tuple[str, ...] = TOPICS

    @property
    def state(self) -> GameState:
        return new_game(self.choices.rules)

    def panes(self) -> Panes:
        return Panes(title="Tic-tac-toe")

    def describe(self) -> str:
        return ""

    def on_show(self) -> Step[QuestionsScreen]:
        return self.stay(self.find_unfinished())

    def take_unfinished(self, unfinished: SaveEntry | None) -> Step[QuestionsScreen]:
        return replace(self, unfinished=unfinished)._ask_next()

    def react(self, event: Event) -> Step[QuestionsScreen]:
        if isinstance(event, Failed):
            # The game could not be opened, so ask everything but whether to resume.
            return replace(self, topics=TOPICS[1:])._ask_next()
        return self.stay()

    def _ask_next(self) -> Step[QuestionsScreen]:
        """Ask the next question that applies, or start the game if none is left."""
        for index, topic in enumerate(self.topics):
            if question := self._question(topic):
                title, options, default = question
                menu = Menu(
                    title,
                    list(options.items()),
                    QuestionsScreen._take_answer,
                    selected=list(options).index(default),
                    cancel=lambda screen: screen.stay(Quit()),
                )
                return replace(self, topics=self.topics[index:]).ask(menu)
        return self.start_game(self.choices.game)

    def _question(self, topic: str) -> tuple[str, dict[str, str], str] | None:
        """Return a topic's question, its described options and its default. None skips it."""
        choices, is_two_player = self.choices, self.choices["opponent"] == HUMAN

        def from_field(title: str, about: dict[str, str]) -> tuple[str, dict[str, str], str]:
            options = {option: about.get(option, "") for option in choices.options(topic)}
            return title, options, choices[topic]

        match topic:
            case "resume" if self.unfinished and (game := self.unfinished.game):
                options = {"resume": summarise(game), "new": "a new game; that one is kept"}
                return "You have an unfinished game", options, "resume"
            case "opponent":
                return from_field("Who is your opponent?", {HUMAN: "two players at this keyboard"})
            case "level" if not is_two_player:
                return "Which level?", dict(choices.agents), choices.computer
            case "side" if not is_two_player:
                return from_field("Which side are you?", {})
            case "first":
                whose = {"X": "the computer", "O": "the computer", choices["side"]: "you"}
                return from_field("Who starts?", {} if is_two_player else whose)
            case "board":
                boards = dict(_LISTED_BOARDS)
                boards.setdefault(choices.rules.variant, "from your settings")
                options = {short_rules(rules): about for rules, about in boards.items()}
                title = "Which board? (or type one, as in 6x6 k=4 misere)"
                return title, options, short_rules(choices.rules)
        return None

    def _take_answer(self, answer: str) -> Step[QuestionsScreen]:
        if self.topics[0] == answer == "resume":
            return self.resume()
        try:
            choices = self._choices_after(self.topics[0], answer)
        except GameError as error:
            return replace(self, notice=str(error))._ask_next()
        return replace(self, choices=choices, topics=self.topics[1:])._ask_next()

    def _choices_after(self, topic: str, answer: str) -> Choices:
        """Return the choices with `answer` picked, or raise `GameError` if it is no valid one."""
        if topic == "board":
            return self.choices.on_board(_parse_board(answer))
        if topic == "level":
            if self.registry.is_bot(answer) and answer not in self.choices.agents:
                raise GameError(f"To play your own agent, run: tictactoe play --o {quoted(answer)}")
            return self.choices.against(self.registry.resolve(answer), self.registry)
        options = ["resume", "new"] if topic == "resume" else self.choices.options(topic)
        if answer not in options:
            raise GameError(f"{answer[:20]!r} is not a choice: give {' or '.join(options)}.")
        return self.choices if topic == "resume" else self.choices.picking({topic: answer})


def _parse_board(answer: str) -> Rules:
    """Return the rules that a typed answer such as `6x6 k=4 misere` describes."""
    pattern = r"([0-9]{1,2}) ?x ?\1(?: +k ?= ?([0-9]{1,2}))?( +mis[eè]re)?"
    if not (found := re.fullmatch(pattern, answer.lower())):
        raise NotationError(
            f"{answer[:20]!r} is not a board: give a number from the list, or one like 6x6 k=4."
        )
    size, k, misere = found.groups()
    return Rules(int(size), int(k) if k else None, bool(misere))
