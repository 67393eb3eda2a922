"""The analysis board: it steps through a game with the coach, and lets the user try any move."""

from dataclasses import replace
from typing import Any

from tictactoe import ansi
from tictactoe.coach.analysis import Analysis, Judgement
from tictactoe.coach.phrases import glossary
from tictactoe.coach.wording import caption
from tictactoe.engine import (
    GameState,
    Player,
    Position,
    Rules,
    make_move,
    new_game,
)
from tictactoe.engine.game import timeline
from tictactoe.engine.notation import format_moves, parse_cell
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.graph import Graph
from tictactoe.rendering.panes import (
    LABEL_NUMBERS,
    PARTIAL_LABELS,
    Panes,
    describe_state,
    list_candidates,
)
from tictactoe.rendering.text import percent
from tictactoe.reports import analyze as reports
from tictactoe.reports.document import as_text
from tictactoe.reports.history import describe_game
from tictactoe.search import Candidate, is_exact
from tictactoe.session.boards import board_menu
from tictactoe.session.controls import Pace, labels_command
from tictactoe.session.dialogs import Page
from tictactoe.session.events import Placed
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.picker import CELL_KEYS, CellPicker
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.session.study import Study
from tictactoe.session.variation import Variation
from tictactoe.storage.saved_game import HUMAN, SavedGame
from tictactoe.terminal.events import Key

# The longest commentary and its legend take this many lines.
_NOTICE_LINES = 5
_TALL_WINDOW, _GRAPH_ROWS, _TALL_GRAPH_ROWS = 32, 2, 6
_MOVES_IN_HEADLINE = 5


class ReplayScreen(Screen):
    """A game shown one move at a time. A mistake is shown from the position just before it.

    Attributes:
        is_review: Whether it opens at the game's lesson, and whether playing on from here
            continues `game`, as an undo would.
        chosen: The number of the game's move to show, or None to show the game's lesson.
        variation: The line that is on the board in place of the game's own, if any.
    """

    def __init__(self, session: Session, game: SavedGame, is_review: bool = False) -> None:
        super().__init__(session)
        self.game = game
        self.is_review = is_review
        self.chosen = None if is_review else 0
        self.study = Study(game)
        self.variation: Variation | None = None
        self.pace = Pace(paused=True)
        self.shows_labels = False
        self.picker = CellPicker(self, self.try_move, lambda: "The game is over here: step back.")

    @property
    def commands(self) -> CommandRegistry:
        go_to, step, leave = self.go_to, self.step, self.session.close
        jump, line = "Jump to the next mistake", "Watch a mistake's line, a step at a time"
        play_on, retry = "Play on against the computer", "Play on from before this move"
        explain, back = "Show all of a comment that was cut short", "Return to the game's own line"
        return CommandRegistry(
            Command("next", ("right", "n", "enter"), "One move forward", lambda: step(1)),
            Command("back", ("left", "backspace"), "One move back", lambda: step(-1)),
            Command("game", ("escape",), back, self.return_to_game, label="back to the game"),
            Command("first", ("home", "up"), "To the start", lambda: go_to(0)),
            Command("last", ("end", "l", "down"), "To the end", lambda: go_to(self.length)),
            Command("mistake", ("j", "tab"), jump, self.next_mistake, label="next mistake"),
            Command("line", ("w",), line, self.watch_line, label="watch line"),
            Command("play", ("p",), play_on, self.play_on, label="play on"),
            Command("try", (), retry, lambda: self.play_from(self._before_last_move)),
            Command("auto", (" ",), "Start or stop auto-play", self.auto_play),
            *self.pace.commands,
            Command("explain", ("x",), explain, lambda: self.say(self._commentary()), label="more"),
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
    def analysis(self) -> Analysis:
        """Return the verdicts on the game's own moves, as far as they are known."""
        return self.study.analysis

    @property
    def length(self) -> int:
        """Return how many moves the game has."""
        return len(self.game.state.history)

    @property
    def ply(self) -> int:
        """Return the number of the game's move on show, which is 0 before the first move."""
        if self.chosen is not None:
            return self.chosen
        opening = self.analysis.lesson_move or self.analysis.deciding_move
        return opening.number if opening else self.length

    @property
    def state(self) -> GameState:
        if self.variation:
            return self.variation.state
        return self._mistake.before if self._mistake else self.study.states[self.ply]

    def overlay(self) -> Overlay:
        if self.variation:
            overlay = Overlay(tried=self.variation.shown if self.length else ())
        elif self._mistake:
            overlay = reports.mistake_overlay(self._mistake)
        else:
            overlay = reports.follow_up_overlay(self._judgement) if self._judgement else Overlay()
        overlay = replace(overlay, interactive=not self.settings.line_mode)
        if not (self._candidates and (solution := self.study.solution(self.state.board))):
            return overlay
        if self.shows_labels:
            return replace(overlay, ghosts=(), labels=solution.labels, candidates=self._candidates)
        # A move that is marked as lost would make the blank cells look safe.
        moves = {*solution.best, *(each.move for each in self._candidates)}
        labels = {at: solution.labels[at] for at in moves if solution.labels[at].best >= 0}
        return replace(overlay, labels=labels, candidates=self._candidates)

    def panes(self) -> Panes:
        scheme, variation = self.settings.scheme, self.variation
        moves = self.state.history if variation else self.game.state.history
        judged = self._judgements_on_board() if variation else self.analysis.moves
        notes = {move.number: reports.list_note(move, scheme) for move in judged if move}
        for move in moves[-variation.depth :] if variation and self.length else ():
            notes[move.move_number] = f"{{tried}} {notes.get(move.move_number, '')}"
        keys = [("←→", "step"), (self._cell_keys, "try a move")]
        keys += self.commands.key_bar(*self._useful_commands(), "help")
        title = "Review" if self.is_review else "Replay" if self.length else "Analysis board"
        return Panes(
            title=f"{title} · {self.state.rules}",
            score=self._players() if self.length else "",
            headline=ansi.styled(self._headline(), scheme.accent if variation else ""),
            count=f"move {len(moves)}"
            if variation or not moves
            else f"move {self.ply} of {self.length}",
            details=[self._status()],
            graph=self._graph() if self.settings.renderer.is_picture else None,
            candidates=None if self.state.is_over else self._candidates,
            moves=moves,
            notes=notes,
            selected=len(moves) if variation else self.ply,
            commentary=self._commentary(),
            legend=self._legend(),
            notice_lines=_NOTICE_LINES,
            keys=[*keys, ("q", "back" if self.is_review else self.quit_label)],
        )

    def describe(self) -> str:
        legend = self._legend() and self.settings.legend(self._legend())
        headline = "" if self._mistake and legend else self._headline()
        lines = [self._commentary(), self.draw_board(), legend, *list_candidates(self._candidates)]
        return "\n".join(["", *filter(None, [*lines, headline])])

    @property
    def prompt(self) -> str:
        here = "game" if self.variation else "mistake, line" if self._mistake else "mistake, graph"
        return f"A cell to try, next (Enter), back, {here}, labels, play or quit: "

    def exit_text(self) -> str:
        if self.is_review or not self.state.history:
            return ""
        return f"{self.settings.draw_for_scrollback(self.state)}\n{self._headline()}"

    def help_rows(self) -> list[tuple[str, str]]:
        cell = "B2" if self.settings.line_mode else self._cell_keys
        trying = (cell, "Try a move, for either side. Nothing is recorded")
        return [trying, *super().help_rows(), *glossary(self.state.rules)]

    # What the screen waits for.

    @property
    def takes_moves(self) -> bool:
        # In line mode a cell is one entry among others, and an empty line steps forward.
        return not (self.settings.line_mode or self.state.is_over)

    def jobs(self) -> list[Job[Any]]:
        """Ask for one thing at a time, starting with what the user is looking at."""
        study, variation = self.study, self.variation
        if variation and not (variation.mistake or self._judgement):
            return [study.verdict_job(self._before_last_move, variation.shown[-1])]
        if not study.is_analysed:
            return [study.analysis_job()]
        states = [self.state] if self.shows_labels or not self.settings.line_mode else []
        if not self.settings.line_mode:  # These are searched ahead, so that a step needs no search.
            states += sorted(study.states, key=lambda state: abs(len(state.history) - self.ply))
        boards = (state.board for state in states if not state.is_over)
        board = next((board for board in boards if not study.is_searched(board)), None)
        return [] if board is None else [study.solution_job(board, self.settings.line_mode)]

    def wake_in(self) -> float | None:
        return self.pace.due_in if self.is_complete else None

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
            self.try_move(parse_cell(entry, self.state.board.size))
        else:
            super().enter(entry)

    def click_graph(self, number: int) -> None:
        if self.variation and not self.length:
            self.variation.depth = number
        else:
            self.go_to(number)

    def tick(self, seconds: float) -> None:
        self.pace.waited += seconds
        if self.pace.due_in == 0 and self.is_complete:
            self.chosen = min(self.ply + 1, self.length)
            self.pace.waited, self.pace.paused = 0.0, self.chosen == self.length

    def try_move(self, move: Position) -> None:
        """Play `move` on the board, for whichever side is to move."""
        start = self.state
        make_move(start, move)  # This raises if the move is illegal.
        is_games_own = self.game.state.positions[self.ply : self.ply + 1] == (move,)
        if is_games_own and not (self.variation or self._mistake):
            self.go_to(self.ply + 1)
            return
        self.chosen, self.pace.paused = self.ply, True
        self.variation = self.variation or Variation(start)
        self.variation.play(move)

    def step(self, step: int) -> None:
        """Go one move forward if `step` is 1, or back if it is -1, along the line on the board."""
        if (variation := self.variation) is None:
            self.go_to(self.ply + step)
        elif variation.depth + step > len(variation.moves):
            self.say("This is the end of the line. Try a move, or step back.")
        else:
            variation.depth += step
            self.variation = variation if variation.depth else None

    def go_to(self, ply: int) -> None:
        """Show the game's move number `ply`, and stop any auto-play."""
        self.pace.paused = True
        if 0 <= ply <= self.length:
            self.chosen, self.variation = ply, None
        else:
            self.say(f"This is the {'start' if ply < 0 else 'end'} of the game.")

    def return_to_game(self) -> None:
        """Leave the variation, for the move at which it began."""
        if self.variation and self.length:
            self.variation = None
        else:
            self.say("There is no other line to return to. To leave, use quit (q).")

    def next_mistake(self) -> None:
        """Go to the next mistake, or from the last mistake to the first."""
        numbers = [move.number for move in self.analysis.moves if move.is_mistake]
        if not numbers or (numbers == [self.ply] and not self.variation):
            yet = "" if self.analysis.is_complete else " so far"
            self.say(f"No {'other ' if numbers else ''}mistake was found{yet}.")
        else:
            self.go_to(next((number for number in numbers if number > self.ply), numbers[0]))

    def watch_line(self) -> None:
        """Show one more move of a mistake's line, or the mistake again after its last move."""
        if (variation := self.variation) and variation.mistake:
            variation.depth += 1
            self.variation = variation if variation.depth <= len(variation.moves) else None
        elif self._mistake and self._mistake.reason.plan:
            self.chosen, self.variation = self.ply, Variation.watching(self._mistake)
        else:
            self.say("There is no line to show here.")

    def auto_play(self) -> None:
        """Start or stop auto-play. At the end of the game it starts from the beginning."""
        self.pace.toggle()
        self.chosen, self.variation = self.ply % max(self.length, 1), None

    def play_on(self) -> None:
        """Start a game from the board. In line mode, a mistake on show is played first."""
        is_after = self.settings.line_mode and self._mistake
        self.play_from(self.study.states[self.ply] if is_after else self.state)

    def play_from(self, state: GameState) -> None:
        """Start a game from `state`, against the game's own opponent, or else the strongest."""
        game = self.game
        if state.is_over:
            self.say("The game is over here: step back first.")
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
        settings, graph = self.settings, self._graph()._replace(rows=_TALL_GRAPH_ROWS)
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
    def _cell_keys(self) -> str:
        last = self.state.board.size - 1
        return f"a1-{Position(last, last).name.lower()}"

    @property
    def _before_last_move(self) -> GameState:
        if self.variation:
            return self.variation.state_at(self.variation.depth - 1)
        return self.study.states[max(self.ply - 1, 0)]

    @property
    def _judgement(self) -> Judgement | None:
        """Return the verdict on the move on show, if it is known."""
        if self.variation:
            return self.study.judgement(self._before_last_move, self.variation.shown[-1])
        return self.analysis.judgement(self.ply)

    @property
    def _mistake(self) -> Judgement | None:
        """Return the verdict on the move on show, if that is one of the game's own mistakes."""
        judgement = None if self.variation else self._judgement
        return judgement if judgement and judgement.is_mistake else None

    @property
    def _candidates(self) -> tuple[Candidate, ...]:
        solution = self.study.solution(self.state.board)
        is_shown = self.shows_labels or not self.settings.line_mode
        return solution.candidates if solution and is_shown else ()

    def _judgements_on_board(self) -> list[Judgement | None]:
        """Return the verdict on each move that leads to the position on the board."""
        state = self.state
        return list(map(self.study.judgement, timeline(state), state.positions))

    def _graph(self) -> Graph:
        """Return the graph of the game or, on a board that started empty, of the moves tried."""
        rows = _TALL_GRAPH_ROWS if self.settings.height >= _TALL_WINDOW else _GRAPH_ROWS
        moves = [self.analysis.judgement(number + 1) for number in range(self.length)]
        if not moves:
            moves = self._judgements_on_board()
            return Graph([*map(reports.graph_point, moves)], len(moves), rows)
        graph = Graph([*map(reports.graph_point, moves)], self.ply, rows)
        return graph._replace(title="The game, not this line") if self.variation else graph

    def _useful_commands(self) -> list[str]:
        """Return the names of the commands that would do something here, for the key bar."""
        mistake, mistakes = self._mistake, [move for move in self.analysis.moves if move.is_mistake]
        is_useful = {
            "game": self.variation and self.length,
            "size": not self.length,
            "explain": len(self._commentary()) > self.settings.width * self.settings.height // 6,
            "line": mistake and mistake.reason.plan,
            "mistake": not self.variation and any(each is not mistake for each in mistakes),
            "play": not self.state.is_over,
            "labels": True,
            "practice": any(each.reason.player in self.game.humans for each in mistakes),
            "auto": self.length and not (mistake or self.variation),
        }
        return [name for name in is_useful if is_useful[name]]

    def _players(self) -> str:
        return " v ".join(self.settings.seat_name(self.game, side) for side in SIDES)

    def _legend(self) -> str:
        if self.shows_labels:
            return LABEL_NUMBERS if is_exact(self.state.board) else PARTIAL_LABELS
        if self.variation:
            return "{X} a move of this line, which leaves the game" if self.length else ""
        if self._mistake:
            return reports.mistake_legend(self._mistake)
        follow_up = reports.follow_up_legend(self._judgement) if self._judgement else ""
        is_marked = self._candidates and not is_exact(self.state.board)
        return follow_up or (PARTIAL_LABELS if is_marked else "")

    def _headline(self) -> str:
        if (variation := self.variation) and self.length:
            moves = format_moves(variation.shown[-_MOVES_IN_HEADLINE:])
            cut = "… " if variation.depth > _MOVES_IN_HEADLINE else ""
            return f"{'Watching' if variation.mistake else 'Trying'}: {cut}{moves}"
        if self._mistake:
            return f"Before {self._mistake.reason.player}'s {self._mistake.reason.move}"
        is_last = self.length and self.ply == self.length
        return describe_game(self.game) if is_last else describe_state(self.state)

    def _status(self) -> str:
        """Return the status. It is always one line, so that the panes below keep their place."""
        analysis = self.analysis
        if self.variation and self.length:
            return f"Left the game after move {len(self.variation.start.history)}"
        if not analysis.is_complete:
            return f"Reviewing… {len(analysis.moves)} of {self.length}"
        if not self.pace.paused:
            return str(self.pace)
        if deciding := analysis.deciding_move:
            result = f"for {deciding.favoured}" if deciding.favoured in SIDES else "as a draw"
            return f"Move {deciding.number} decided it {result}"
        was = reports.unchanged_result(analysis) if analysis.moves else ""
        return was and f"Always {was}"

    def _commentary(self) -> str:
        variation, judgement = self.variation, self._judgement
        if variation and (mistake := variation.mistake):
            reason = mistake.reason
            start = f"{'Instead of' if reason.missed else 'After'} {reason.player}'s {reason.move}"
            step = f"{start}, step {variation.depth} of {len(reason.plan)}"
            return f"{step}: {caption(reason.plan[variation.depth - 1])}"
        if not (variation or self.ply):
            start = f"The start: {self._players()}, {self.state.rules}." if self.length else ""
            advice = "Type or click a cell to try a move, for either side."
            return start if self.settings.line_mode else f"{start} {advice}".lstrip()
        last = self.state.history[-1] if variation else self.game.state.history[self.ply - 1]
        move = f"{'Trying move' if variation else 'Move'} {last.move_number}"
        move += f", {last.player} {last.position}"
        if not judgement:
            return f"{move}…"
        notes = [reports.named_verdict(judgement)]
        if not variation and self.ply in self.study.revised:
            notes.append("revised, now that earlier moves are searched")
        if not (judgement.reason.label.is_proven or judgement.estimate is None):
            notes.append(f"{percent(judgement.estimate)} for X")
        note = ", ".join(filter(None, notes))
        text = f"{move}{f' ({note})' if note else ''}: {judgement.explanation}"
        return text if variation else f"{text}{self._afterword(judgement)}"

    def _afterword(self, judgement: Judgement) -> str:
        """Return what follows the comment on one of the game's own moves."""
        text = ""
        if self._mistake and judgement.reason.is_cut_short:
            key = "Type line" if self.settings.line_mode else "Press w"
            text = f" {key} to step through the rest of the attack."
        if self.ply == self.length and self.analysis.is_complete and not self._mistake:
            return f"{text}\n{reports.summary(self.analysis)}"
        if judgement is self.analysis.lesson_move:
            return f"{text}\n{reports.moral(self.analysis)}"
        return text
