"""The screen that steps through a game, with the coach's verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tictactoe.coach.analysis import Analysis, Judgement, analyze_in_steps
from tictactoe.coach.phrases import glossary
from tictactoe.coach.wording import caption
from tictactoe.engine import Board, GameState, Player
from tictactoe.engine.game import timeline
from tictactoe.engine.player import SIDES
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes, describe_state
from tictactoe.reports import analyze as reports
from tictactoe.reports.history import describe_game
from tictactoe.search import Solution, solve
from tictactoe.session.controls import CellLabels, Pace, labels_command
from tictactoe.session.jobs import Job
from tictactoe.session.keybindings import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.match import NewGame
from tictactoe.session.screen import Screen, Session
from tictactoe.session.screens.practice import PracticeScreen
from tictactoe.storage.saved_game import HUMAN, SavedGame

# The longest commentary and its legend take this many lines.
_NOTICE_LINES = 5
_SMALL_WINDOW_HEIGHT = 20


class ReplayScreen(Screen):
    """A game shown one move at a time. A mistake is shown from the position just before it.

    Attributes:
        is_review: Whether it opens at the game's lesson, and whether playing on from here
            continues `game`, as an undo would.
        chosen: The number of the move to show, or None to show the game's lesson.
        analysis: The coach's verdicts on the moves, as far as they are known.
        steps: How many moves to show of the line that follows a mistake. None shows a few.
    """

    def __init__(self, session: Session, game: SavedGame, is_review: bool = False) -> None:
        super().__init__(session)
        self.game = game
        self.is_review = is_review
        self.chosen = None if is_review else 0
        self.analysis: Analysis | None = None
        self.steps: int | None = None
        self.pace = Pace(paused=True)
        self.labels = CellLabels()
        self._timeline = timeline(game.state)

    @property
    def commands(self) -> CommandRegistry:
        go_to, ply = self.go_to, self.ply
        jump, line = "Jump to the next mistake", "Watch a mistake's line, a step at a time"
        retry, play_on = "Try again from before this move", "Play on from after this move"
        explain = "Show all of a comment that was cut short"
        return CommandRegistry(
            Command("next", ("right", "n", "enter"), "One move forward", lambda: go_to(ply + 1)),
            Command("back", ("left", "b", "backspace"), "One move back", lambda: go_to(ply - 1)),
            Command("first", ("home", "f", "up"), "To the start", lambda: go_to(0)),
            Command("last", ("end", "l", "down"), "To the end", lambda: go_to(self.length)),
            Command("mistake", ("j", "tab"), jump, self.next_mistake, label="next mistake"),
            Command("line", ("w",), line, self.step_line, label="watch line"),
            Command("try", ("t",), retry, self.try_again, label="try again"),
            Command("play", ("p",), play_on, lambda: self.play_from(ply), label="play on"),
            Command("auto", (" ", "a"), "Start or stop auto-play", self.auto_play),
            *self.pace.commands,
            Command("explain", ("e",), explain, lambda: self.say(self._commentary()), label="more"),
            labels_command(self.toggle_labels),
            Command("practice", ("r",), "Practise your mistakes", self.practise),
            self.board_command,
            self.help_command,
            Command("quit", (*QUIT_KEYS, "escape"), "Leave the replay", self.session.close),
        )

    @property
    def length(self) -> int:
        """Return how many moves the game has."""
        return len(self.game.state.history)

    @property
    def ply(self) -> int:
        """Return the number of the move on show, which is 0 before the first move."""
        if self.chosen is not None:
            return self.chosen
        opening = self.analysis and (self.analysis.lesson_move or self.analysis.deciding_move)
        return opening.number if opening else self.length

    @property
    def state(self) -> GameState:
        return self._mistake.before if self._mistake else self._timeline[self.ply]

    def overlay(self) -> Overlay:
        overlay = reports.follow_up_overlay(self._judgement) if self._judgement else Overlay()
        if self._mistake:
            overlay = reports.mistake_overlay(self._mistake, self.steps)
        overlay = replace(overlay, interactive=not self.settings.line_mode)
        if self.labels.is_on:
            overlay = replace(overlay, ghosts=())
        return self.labels.apply_to(overlay, self.state)

    def panes(self) -> Panes:
        scheme, moves = self.settings.scheme, self.analysis.moves if self.analysis else ()
        notes = {move.number: reports.list_note(move, scheme) for move in moves}
        bar = self.commands.key_bar
        keys = [("←→", "step"), *bar(*self._useful_commands(), "labels", "help")]
        if self.settings.height < _SMALL_WINDOW_HEIGHT:
            keys[1:1] = bar("explain")
        return Panes(
            title=f"{'Review' if self.is_review else 'Replay'} · {self.state.rules}",
            score=self._players(),
            headline=self._headline(),
            count=f"move {self.ply} of {self.length}",
            elapsed=self.game.state.history[self.ply - 1].timestamp if self.ply else 0.0,
            details=[self._status()],
            moves=self.game.state.history,
            candidates=self.labels.candidates(self.state),
            notes=notes,
            selected=self.ply,
            commentary=self._commentary(),
            legend=self.labels.signs(self.state) or self._legend(),
            notice_lines=_NOTICE_LINES,
            keys=[*keys, ("q", "back" if self.is_review else self.quit_label)],
        )

    def describe(self) -> str:
        legend = self._legend() and self.settings.legend(self._legend())
        headline = "" if self._mistake and legend else self._headline()
        lines = [self._commentary(), self.draw_board(), legend, headline]
        return "\n".join(["", *filter(None, lines)])

    @property
    def prompt(self) -> str:
        here = "try, line" if self._mistake else "first, last, auto"
        return f"next (Enter), back, mistake, {here}, play or quit: "

    def exit_text(self) -> str:
        if self.is_review:
            return ""
        return f"{self.settings.draw_for_scrollback(self.state)}\n{self._headline()}"

    def help_rows(self) -> list[tuple[str, str]]:
        # The words come first, because the key bar already shows the useful keys.
        return glossary(self.state.rules) + super().help_rows()

    def jobs(self) -> list[Job[Any]]:
        if self._is_analysed:
            return [*self.labels.jobs(self.state, self._solve)]
        return [Job(("analysis", self.game.state), self.analyze, self._take_analysis)]

    def analyze(self) -> Iterator[Analysis]:
        """Yield the game's analysis as it grows. This changes nothing, so a job can call it."""
        game = self.game
        return analyze_in_steps(game.state, opening_plies=game.opening_plies, humans=game.humans)

    def wake_in(self) -> float | None:
        return None if self.jobs() else self.pace.due_in

    def tick(self, seconds: float) -> None:
        self.pace.waited += seconds
        if self.pace.due_in == 0 and not self.jobs():
            self.chosen, self.steps = min(self.ply + 1, self.length), None
            self.pace.waited, self.pace.paused = 0.0, self.chosen == self.length

    def go_to(self, ply: int) -> None:
        """Show move number `ply`, and stop any auto-play."""
        self.pace.paused = True
        if 0 <= ply <= self.length:
            self.chosen, self.steps = ply, None
        else:
            self.say(f"This is the {'start' if ply < 0 else 'end'} of the game.")

    def next_mistake(self) -> None:
        """Go to the next mistake, or from the last mistake to the first."""
        numbers = [move.number for move in self._mistakes]
        if numbers in ([], [self.ply]):
            yet = "" if self._is_analysed else " so far"
            self.say(f"No {'other ' if numbers else ''}mistake was found{yet}.")
        else:
            self.go_to(next((number for number in numbers if number > self.ply), numbers[0]))

    def step_line(self) -> None:
        """Show one more move of a mistake's line, or start again after its last move."""
        if self._mistake and (plan := self._mistake.reason.plan):
            steps = (self.steps or 0) + 1
            self.chosen, self.steps = self.ply, steps if steps <= len(plan) else None
            self.labels.is_on = False
        else:
            self.say("There is no line to show here.")

    def auto_play(self) -> None:
        """Start or stop auto-play. At the end of the game it starts from the beginning."""
        self.pace.toggle()
        self.chosen = self.ply % max(self.length, 1)

    def try_again(self) -> None:
        """Start a game from just before the move on show."""
        move = self.game.state.history[self.ply - 1] if self.ply else None
        if move is None:
            self.play_from(0)
        elif self.game.humans and move.player not in self.game.humans:
            self.say("That was not your move. Press p to play on after it.")
        else:
            self.play_from(self.ply - 1, f"{move.position} was played here. Try something else.")

    def play_from(self, ply: int, notice: str = "") -> None:
        """Start a game after `ply` moves. If no person was playing, the user moves next."""
        state = self._timeline[ply]
        if state.is_over:
            self.say("The game is over here: step back first.")
            return
        agents = {side: self.game.agent(side) for side in SIDES}
        if not self.game.humans:
            agents[state.next_player] = HUMAN
        reviewed = self.game if self.is_review and self.game.humans else None
        self.session.start_game(
            NewGame(state, agents[Player.X], agents[Player.O], reviewed, notice=notice)
        )

    def toggle_labels(self) -> None:
        """Switch the labels on or off."""
        self.steps = None
        self.say(self.labels.toggle(self.state, self.settings))

    def practise(self) -> None:
        """Open practice, starting with the position on show if that is a mistake which is due."""
        self.session.open(PracticeScreen(self.session, self.state.rules, first=self.state.board))

    @property
    def _is_analysed(self) -> bool:
        return self.analysis is not None and self.analysis.is_complete

    @property
    def _judgement(self) -> Judgement | None:
        return self.analysis.judgement(self.ply) if self.analysis else None

    @property
    def _mistake(self) -> Judgement | None:
        return self._judgement if self._judgement and self._judgement.is_mistake else None

    @property
    def _mistakes(self) -> list[Judgement]:
        return [move for move in self.analysis.moves if move.is_mistake] if self.analysis else []

    def _useful_commands(self) -> list[str]:
        """Return the names of the commands that would do something here, for the key bar."""
        mistake, humans = self._mistake, self.game.humans or SIDES
        is_useful = {
            "mistake": any(each is not mistake for each in self._mistakes),
            "try": mistake and mistake.reason.player in humans,
            "line": mistake and mistake.reason.plan,
            "practice": any(each.reason.player in self.game.humans for each in self._mistakes),
            "auto": not mistake,
            "play": not self.state.is_over,
        }
        return [name for name in is_useful if is_useful[name]]

    def _take_analysis(self, analysis: Analysis) -> None:
        self.analysis = analysis

    def _solve(self, board: Board) -> Solution:
        solution = solve(board)
        # The analysis works back from the end, so it may have proven more than a search from here.
        if judged := self.analysis and self.analysis.judgement(board.filled_count + 1):
            return solution.knowing(judged.solution.labels)
        return solution

    def _players(self) -> str:
        return " v ".join(self.settings.seat_name(self.game, side) for side in SIDES)

    def _legend(self) -> str:
        if self._mistake:
            return reports.mistake_legend(self._mistake)
        return reports.follow_up_legend(self._judgement) if self._judgement else ""

    def _headline(self) -> str:
        if self._mistake:
            reason = self._mistake.reason
            when = "Before" if not self.steps else "Instead of" if reason.missed else "After"
            return f"{when} {reason.player}'s {reason.move}"
        return describe_game(self.game) if self.ply == self.length else describe_state(self.state)

    def _status(self) -> str:
        """Return the status. It is always one line, so that the list of moves keeps its place."""
        analysis = self.analysis or Analysis(self.game.state)
        if not analysis.is_complete:
            return f"Reviewing… {len(analysis.moves)} of {self.length}"
        if not self.pace.paused:
            return str(self.pace)
        if deciding := analysis.deciding_move:
            return f"Move {deciding.number} decided it"
        was = reports.unchanged_result(analysis) if analysis.moves else ""
        return was and f"Always {was}"

    def _commentary(self) -> str:
        if not self.ply:
            return f"The start: {self._players()}, {self.state.rules}."
        last, judgement = self.game.state.history[self.ply - 1], self._judgement
        move = f"Move {self.ply}, {last.player} {last.position}"
        if not (judgement and self.analysis):
            return f"{move}…"
        if self.steps:
            plan = judgement.reason.plan
            start = "Instead of" if judgement.reason.missed else "After"
            step = f"{start} {last.position}, step {self.steps} of {len(plan)}"
            return f"{step}: {caption(plan[self.steps - 1])}"
        verdict = reports.named_verdict(judgement)
        text = f"{move}{f' ({verdict})' if verdict else ''}: {judgement.explanation}"
        if self._mistake and judgement.reason.is_cut_short:
            key = "Type line" if self.settings.line_mode else "Press w"
            text += f" {key} to step through the rest of the attack."
        if self.ply == self.length and self.analysis.is_complete and not self._mistake:
            return f"{text}\n{reports.summary(self.analysis)}"
        if judgement is self.analysis.lesson_move:
            return f"{text}\n{reports.moral(self.analysis)}"
        return text
