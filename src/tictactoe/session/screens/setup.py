"""Setting up a game: a form on the full screen, and one question at a time in line mode."""

from collections.abc import Collection
from functools import partial

from tictactoe import ansi
from tictactoe.agents.names import HUMAN
from tictactoe.engine import Board, GameError, GameState, Position, Rules
from tictactoe.plaintext import printable
from tictactoe.rendering.panes import Panes, Sheet
from tictactoe.reports.history import short_rules, summarise
from tictactoe.reports.shell import quoted
from tictactoe.search.solver import LARGEST_SOLVED_SIZE
from tictactoe.session.boards import listed_boards, parse_board
from tictactoe.session.choices import FIELDS, MORE, Choices, board_options
from tictactoe.session.dialogs import Menu
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.screen import Screen, Session
from tictactoe.storage import SaveEntry

_WIDTH, _HEADING_WIDTH, _BORDERS = 52, 11, 6
_MOST_FIELDS, _BOARD_HEIGHT = 8, 14
_GOOD_GAMES = "For a good game, try 5x5 with 4 in a row, or 9x9 with 5."


class StartScreen(Screen):
    """The base class of the screens that lead to a new game, or back to the newest `unfinished`."""

    def __init__(self, session: Session, choices: Choices) -> None:
        super().__init__(session)
        self.choices = choices
        self.unfinished: SaveEntry | None = None

    def on_show(self) -> None:
        self.choices.start_from(self.services.remembered())
        self.unfinished = self.services.newest_unfinished()

    @property
    def continue_command(self) -> Command:
        """Return the command that goes back to the unfinished game."""
        return Command("continue", ("c",), "Carry on the newest unfinished game", self._resume)

    def _resume(self) -> None:
        if self.unfinished:
            self.session.load_game(self.unfinished.reference)
        else:
            self.say("There is no unfinished game.")


class SetupScreen(StartScreen):
    """The form. The arrows move the `focus` between its fields, and change that field's option."""

    focus = "board"

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry(
            Command("start", ("enter",), "Start the game", self.start),
            Command("down", ("down", "tab"), "The next field", lambda: self.move_focus(1)),
            Command("up", ("up",), "The field before", lambda: self.move_focus(-1)),
            Command("right", ("right", " "), "The next option", lambda: self.change(1)),
            Command("left", ("left",), "The option before", lambda: self.change(-1)),
            self.continue_command,
            self.help_command,
            Command("quit", ("escape", *QUIT_KEYS), "Go back", self.session.close),
        )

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
        keys = [("↑↓←→", "choose"), *self.commands.key_bar("start"), ("Esc", self.quit_label)]
        advice = [self._advice()]
        if self.unfinished and self.unfinished.game:
            advice.append(f"c continues: {summarise(self.unfinished.game, self.settings.name)}")
        return Panes(title="Tic-tac-toe", sheet=sheet, notice="\n".join(advice), keys=keys)

    def click_row(self, row: int, column: int) -> None:
        fields, column = self.choices.fields(), column - _HEADING_WIDTH
        if row == self._start_row:
            self.start()
        elif row < len(fields):
            self.focus = fields[row]
            if column >= 0:
                self._click_option(column)

    def move_focus(self, step: int) -> None:
        """Move the focus to the next field if `step` is 1, or to the previous one if it is -1."""
        fields = self.choices.fields()
        self.focus = fields[(fields.index(self._focus) + step) % len(fields)]

    def change(self, step: int) -> None:
        """Pick the field's next option if `step` is 1, or its previous one if it is -1."""
        options = self.choices.options(self._focus)
        index = options.index(self.choices[self._focus]) + step
        self.choices.pick({self._focus: options[index % len(options)]})

    def start(self) -> None:
        """Begin the game, and remember how it was set up."""
        self.session.start_game(self.choices.game)
        self.services.remember(self.choices.to_remember())

    @property
    def _focus(self) -> str:
        return self.focus if self.focus in self.choices.fields() else "opponent"

    @property
    def _start_row(self) -> int:
        """Return the Start button's row. If there is room, it stays put as fields come and go."""
        return max(
            len(self.choices.fields()), min(_MOST_FIELDS, self.settings.composite.sheet_room - 1)
        )

    def _click_option(self, column: int) -> None:
        if not self._shows_every_option(self.focus):
            self.change(-1 if column < 2 else 1)
            return
        for option in self.choices.options(self.focus):
            if 0 <= column < len(option) + 2:
                self.choices.pick({self.focus: option})
            column -= len(option) + 2

    def _shows_every_option(self, name: str) -> bool:
        room = min(_WIDTH + 2, self.settings.width) - _BORDERS - _HEADING_WIDTH
        return sum(len(option) + 2 for option in self.choices.options(name)) <= room

    def _row(self, name: str) -> str:
        scheme, picked, has_focus = self.settings.scheme, self.choices[name], name == self._focus
        style = ansi.combined(scheme.accent, scheme.highlight) if has_focus else scheme.strong
        heading = f"{'▸' if has_focus else ' '} {FIELDS[name].heading}".ljust(_HEADING_WIDTH)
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


class QuestionsScreen(StartScreen):
    """Line mode's set-up, which asks about one field at a time, and remembers nothing.

    Attributes:
        answered: The fields that need no question. It may hold "resume" as well.
    """

    def __init__(self, session: Session, choices: Choices, answered: Collection[str] = ()) -> None:
        super().__init__(session, choices)
        self.answered = set(answered)

    @property
    def commands(self) -> CommandRegistry:
        return CommandRegistry()

    def panes(self) -> Panes:
        return Panes(title="Tic-tac-toe")

    def describe(self) -> str:
        return ""

    def on_show(self) -> None:
        self.unfinished = self.services.newest_unfinished()
        self._ask_next()

    def _ask_next(self) -> None:
        """Ask the next question that applies, or start the game if none is left."""
        choices = self.choices
        if "resume" not in self.answered and self.unfinished and (game := self.unfinished.game):
            options = {
                "resume": summarise(game, self.settings.name),
                "new": "a new game; that one is kept",
            }
            self._ask("resume", "You have an unfinished game", options, "resume")
            return
        names = (name for name in choices.fields() if FIELDS[name].question)
        if (name := next((name for name in names if name not in self.answered), None)) is None:
            self.session.start_game(choices.game)
            return
        options, default = dict.fromkeys(choices.options(name), ""), choices[name]
        if name == "level":
            on_offer = [*choices.levels, *choices.options("agent")]
            options, default = {name: choices.agents[name] for name in on_offer}, choices.computer
        elif name == "board":
            options, default = listed_boards(choices.rules), short_rules(choices.rules)
        self._ask(name, FIELDS[name].question, options, default)

    def _ask(self, name: str, question: str, options: dict[str, str], default: str) -> None:
        answer, selected = partial(self._take_answer, name), list(options).index(default)
        self.dialog = Menu(question, list(options.items()), answer, selected, self.session.quit)

    def _take_answer(self, name: str, answer: str) -> None:
        try:
            if name == answer == "resume":
                self.answered.add(name)  # If the game cannot be opened, set up a new one.
                self._resume()
                return
            self.choices.pick(self._options_for(name, answer))
            self.answered.add(name)
        except GameError as error:
            self.say(str(error))
        self._ask_next()

    def _options_for(self, name: str, answer: str) -> dict[str, str]:
        """Return the options that `answer` picks, or raise `GameError` if it is no valid answer."""
        if name == "board":
            return board_options(parse_board(answer))
        if name == "level":
            registry = self.services.registry
            if registry.is_bot(answer) and answer not in self.choices.agents:
                raise GameError(f"To play your own agent, run: tictactoe play --o {quoted(answer)}")
            return self.choices.against(registry.resolve(answer))
        options = ["resume", "new"] if name == "resume" else self.choices.options(name)
        if answer not in options:
            raise GameError(f"{answer[:20]!r} is not a choice: give {' or '.join(options)}.")
        return {name: answer}
