"""The analysis board: it steps through a game with the coach, and lets the user try any move."""

from dataclasses import replace
from typing import Any

from tictactoe import ansi
from tictactoe.coach.phrases import glossary
from tictactoe.engine import GameState, Player, Rules, new_game
from tictactoe.engine.notation import parse_cell
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import (
    LABEL_NUMBERS,
    PARTIAL_LABELS,
    Panes,
    list_candidates,
)
from tictactoe.reports import analyze as reports
from tictactoe.reports.document import as_text
from tictactoe.search import Candidate, is_exact
from tictactoe.session import commentary
from tictactoe.session.boards import board_menu
from tictactoe.session.controls import labels_command
from tictactoe.session.dialogs import Page
from tictactoe.session.events import Placed
from tictactoe.session.explorer import Explorer
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.picker import CELL_KEYS, CellPicker
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.storage.saved_game import HUMAN, SavedGame
from tictactoe.terminal.events import Key

# The longest commentary and its legend take this many lines.
_NOTICE_LINES = 5
_GAME_IS_OVER = "The game is over here: step back first."
_TALL_WINDOW, _GRAPH_ROWS, _TALL_GRAPH_ROWS = 32, 2, 6


class ReplayScreen(Screen):
    """A game shown one move at a time.

    Attributes:
        is_review: Whether it opens at the game's lesson, and whether playing on from here
            continues the game, as an undo would.
    """

    def __init__(self, session: Session, game: SavedGame, is_review: bool = False) -> None:
        super().__init__(session)
        self.is_review = is_review
        self.at = Explorer(game, chosen=None if is_review else 0)
        self.shows_labels = False
        self.picker = CellPicker(self, self.at.try_move, lambda: _GAME_IS_OVER)

    @property
    def commands(self) -> CommandRegistry:
        at, leave = self.at, self.session.close
        jump, line = "Jump to the next mistake", "Watch a mistake's line, a step at a time"
        play_on, retry = "Play on against the computer", "Play on from before this move"
        explain, back = "Show all of a comment that was cut short", "Return to the game's own line"
        return CommandRegistry(
            Command("next", ("right", "n", "enter"), "One move forward", lambda: at.step(1)),
            Command("back", ("left", "backspace"), "One move back", lambda: at.step(-1)),
            Command("game", ("escape",), back, at.return_to_game, label="back to the game"),
            Command("first", ("home", "up"), "To the start", lambda: at.go_to(0)),
            Command("last", ("end", "l", "down"), "To the end", lambda: at.go_to(at.length)),
            Command("mistake", ("j", "tab"), jump, at.next_mistake, label="next mistake"),
            Command("line", ("w",), line, at.watch_line, label="watch line"),
            Command("play", ("p",), play_on, self.play_on, label="play on"),
            Command("try", (), retry, lambda: self.play_from(at.before_last_move)),
            Command("auto", (" ",), "Start or stop auto-play", at.auto_play),
            *at.pace.commands,
            Command("explain", ("x",), explain, lambda: self.say(self._comment), label="more"),
            labels_command(self.toggle_labels),
            Command("graph", ("v",), "Show how the game went", self.show_graph),
            Command("size", ("s",), "Start again on an empty board", self.ask_for_a_board),
            Command("practice", ("r",), "Practise your mistakes", self.practise),
            self.board_command,
            self.help_command,
            Command("quit", QUIT_KEYS, "Leave the analysis board", leave),
            reserved=CELL_KEYS,
        )

    # What the screen shows.

    @property
    def state(self) -> GameState:
        return self.at.state

    def overlay(self) -> Overlay:
        at = self.at
        if at.variation:
            overlay = Overlay(tried=at.detour.shown if at.detour else ())
        elif at.mistake:
            overlay = reports.mistake_overlay(at.mistake)
        else:
            overlay = reports.follow_up_overlay(at.judgement) if at.judgement else Overlay()
        overlay = replace(overlay, interactive=not self.settings.line_mode)
        if not (self._candidates and (solution := self.at.study.solution(self.state.board))):
            return overlay
        if self.shows_labels:
            return replace(overlay, ghosts=(), labels=solution.labels, candidates=self._candidates)
        # A move that is marked as lost would make the blank cells look safe.
        moves = {*solution.best, *(each.move for each in self._candidates)}
        labels = {move: solution.labels[move] for move in moves if solution.labels[move].best >= 0}
        return replace(overlay, labels=labels, candidates=self._candidates)

    def panes(self) -> Panes:
        at, settings, variation = self.at, self.settings, self.at.variation
        moves = self.state.history if variation else at.game.state.history
        rows = _TALL_GRAPH_ROWS if settings.height >= _TALL_WINDOW else _GRAPH_ROWS
        keys = [("←→", "step"), (self.picker.cell_names, "try a move")]
        keys += self.commands.key_bar(*self._useful_commands(), "help")
        style = settings.scheme.accent if variation else ""
        title = "Review" if self.is_review else "Replay" if self.at.length else "Analysis board"
        return Panes(
            title=f"{title} · {self.state.rules}",
            score=commentary.players(at, settings),
            headline=ansi.styled(commentary.headline(at), style),
            count=f"move {len(moves) if variation or not moves else f'{at.ply} of {at.length}'}",
            details=[commentary.status(at)],
            graph=commentary.graph(at, rows) if settings.renderer.is_picture else None,
            candidates=None if self.state.is_over else self._candidates,
            moves=moves,
            notes=commentary.notes(at, settings),
            selected=len(moves) if variation else self.at.ply,
            commentary=self._comment,
            legend=self._legend(),
            notice_lines=_NOTICE_LINES,
            keys=[*keys, ("q", "back" if self.is_review else self.quit_label)],
        )

    def describe(self) -> str:
        legend = self._legend() and self.settings.legend(self._legend())
        headline = "" if self.at.mistake and legend else commentary.headline(self.at)
        lines = [self._comment, self.draw_board(), legend, *list_candidates(self._candidates)]
        return "\n".join(["", *filter(None, [*lines, headline])])

    @property
    def prompt(self) -> str:
        here = "mistake, line" if self.at.mistake else "mistake, graph"
        here = "game" if self.at.variation else here
        return f"A cell to try, next (Enter), back, {here}, labels, play or quit: "

    def exit_text(self) -> str:
        if self.is_review or not self.state.history:
            return ""
        return f"{self.settings.draw_for_scrollback(self.state)}\n{commentary.headline(self.at)}"

    def help_rows(self) -> list[tuple[str, str]]:
        cell = "B2" if self.settings.line_mode else self.picker.cell_names
        trying = (cell, "Try a move, for either side. Nothing is recorded")
        return [trying, *super().help_rows(), *glossary(self.state.rules)]

    # What the screen waits for.

    @property
    def takes_moves(self) -> bool:
        # In line mode a cell is one entry among others, and an empty line steps forward.
        return not (self.settings.line_mode or self.state.is_over)

    def jobs(self) -> list[Job[Any]]:
        """Ask for one thing at a time, starting with what the user is looking at."""
        study, variation = self.at.study, self.at.variation
        if variation and not (variation.mistake or self.at.judgement):
            return [study.verdict_job(self.at.before_last_move, variation.shown[-1])]
        if not study.is_analysed:
            return [study.analysis_job()]
        states = [self.state] if self.shows_labels or not self.settings.line_mode else []
        if not self.settings.line_mode:  # These are searched ahead, so that a step needs no search.
            states += sorted(study.states, key=lambda state: abs(len(state.history) - self.at.ply))
        boards = (state.board for state in states if not state.is_over)
        board = next((board for board in boards if not study.is_searched(board)), None)
        return [] if board is None else [study.solution_job(board, self.settings.line_mode)]

    def wake_in(self) -> float | None:
        return self.at.pace.due_in if self.is_complete else None

    # How the screen changes.

    def before_input(self) -> None:
        super().before_input()
        self.picker.before_input()

    def intercept(self, event: Key | Placed) -> bool:
        if isinstance(event, Placed):
            return self.picker.handle(event)
        is_command = self.settings.line_mode or self.commands.for_key(event.name)
        return not is_command and self.picker.type(event.name)

    def enter(self, entry: str) -> None:
        if any(map(str.isdigit, entry)):  # Every cell has a digit in it, and no command has.
            self.at.try_move(parse_cell(entry, self.state.board.size))
        else:
            super().enter(entry)

    def click_graph(self, number: int) -> None:
        if self.at.variation and not self.at.length:
            self.at.variation.depth = number
        else:
            self.at.go_to(number)

    def tick(self, seconds: float) -> None:
        if self.is_complete:
            self.at.tick(seconds)

    def play_on(self) -> None:
        """Start a game from the board. In line mode, a mistake on show is played first."""
        is_after = self.settings.line_mode and self.at.mistake
        self.play_from(self.at.study.states[self.at.ply] if is_after else self.state)

    def play_from(self, state: GameState) -> None:
        """Start a game from `state`, against the game's own opponent, or else the strongest."""
        game = self.at.game
        if state.is_over:
            self.say(_GAME_IS_OVER)
            return
        agents = {side: game.agent(side) for side in SIDES}
        is_own = self.is_review and bool(game.humans)
        if len(game.humans) == 2 and not is_own:
            agents[state.next_player.opponent] = "impossible"
        elif not game.humans:
            agents[state.next_player] = HUMAN
        continued = game if is_own else None
        self.session.start_game(NewGame(state, agents[Player.X], agents[Player.O], continued))

    def toggle_labels(self) -> None:
        """Switch the labels of all the empty cells on or off."""
        self.shows_labels = not self.shows_labels

    def show_graph(self) -> None:
        """Show the graph at full size or, with a renderer that draws no pictures, in words."""
        settings, graph = self.settings, commentary.graph(self.at, _TALL_GRAPH_ROWS)
        text = as_text([graph], settings.scheme, settings.renderer)
        if settings.line_mode:
            self.say(text)
        else:
            self.dialog = Page("Graph", text.split("\n"), settings)

    def ask_for_a_board(self) -> None:
        """Offer the boards, and then replace this screen with an empty one."""

        def choose(rules: Rules) -> None:
            self.session.screens[-1] = ReplayScreen(self.session, SavedGame(new_game(rules)))

        self.dialog = board_menu(self.state.rules, choose)

    def practise(self) -> None:
        """Open practice, starting with the position on show if that is a mistake which is due."""
        self.session.open(PracticeScreen(self.session, self.state.rules, first=self.state.board))

    # The parts of what it shows.

    @property
    def _comment(self) -> str:
        return commentary.comment(self.at, self.settings)

    @property
    def _candidates(self) -> tuple[Candidate, ...]:
        solution = self.at.study.solution(self.state.board)
        is_shown = self.shows_labels or not self.settings.line_mode
        return solution.candidates if solution and is_shown else ()

    def _useful_commands(self) -> list[str]:
        """Return the names of the commands that would do something here, for the key bar."""
        mistake = self.at.mistake
        mistakes = [move for move in self.at.analysis.moves if move.is_mistake]
        is_useful = {
            "game": self.at.detour,
            "size": not self.at.length,
            "explain": len(self._comment) > self.settings.width * self.settings.height // 6,
            "line": mistake and mistake.reason.plan,
            "mistake": not self.at.variation and any(each is not mistake for each in mistakes),
            "play": not self.state.is_over,
            "labels": True,
            "practice": any(each.reason.player in self.at.game.humans for each in mistakes),
            "auto": self.at.length and not (mistake or self.at.variation),
        }
        return [name for name in is_useful if is_useful[name]]

    def _legend(self) -> str:
        if self.shows_labels:
            return LABEL_NUMBERS if is_exact(self.state.board) else PARTIAL_LABELS
        if self.at.variation:
            return "{X}, {O} moves that the game did not have" if self.at.length else ""
        if self.at.mistake:
            return reports.mistake_legend(self.at.mistake)
        follow_up = reports.follow_up_legend(self.at.judgement) if self.at.judgement else ""
        is_marked = self._candidates and not is_exact(self.state.board)
        return follow_up or (PARTIAL_LABELS if is_marked else "")
