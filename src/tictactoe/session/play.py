"""The screen of a game with a person in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from tictactoe.coach.analysis import Judgement
from tictactoe.engine import Outcome, Player, Position, abandon, undo
from tictactoe.engine.notation import list_cells
from tictactoe.rendering import Overlay
from tictactoe.rendering.panes import Panes
from tictactoe.rendering.reports.records import summarise
from tictactoe.session.board_screen import LABELS, SWITCH_INPUT, PlacingScreen
from tictactoe.session.commands import QUIT_KEYS, Command, CommandRegistry
from tictactoe.session.dialogs import HELP, Menu, Question
from tictactoe.session.effects import (
    Effect,
    Hint,
    Job,
    Keep,
    ListSaves,
    Load,
    Log,
    Quit,
    Release,
    ResetScore,
)
from tictactoe.session.events import Event, Listed, Logged
from tictactoe.session.game_screen import REVIEW, SAVE, GameScreen
from tictactoe.session.screen import Step
from tictactoe.storage import Score
from tictactoe.storage.stats import Matchup, PersonalRecord, Stats


@dataclass(frozen=True, kw_only=True)
class PlayScreen(GameScreen, PlacingScreen):
    """A person against another, or against an agent. `moved` says that a person has moved."""

    COMMANDS: ClassVar[CommandRegistry]

    moved: bool = False
    record: PersonalRecord | None = None
    hint_wanted: bool = False
    hint: Judgement | None = None
    left_for_good: bool = False

    @property
    def opponent(self) -> str | None:
        """The computer agent's name; None between two people."""
        humans = self.game.humans
        return self.game.agent(humans[0].opponent) if len(humans) == 1 else None

    @property
    def takes_moves(self) -> bool:
        return not self.state.is_over and not self.computer_to_move

    @property
    def wants_labels(self) -> bool:
        return self.labels_on and self.takes_moves

    def with_stats(self, stats: Stats) -> PlayScreen:
        """With the user's record against this opponent, from the history."""
        matchup = Matchup.of(self.opponent or "", self.state.rules)
        return replace(self, record=stats.records.get(matchup))

    def why_not_now(self) -> str:
        if self.state.is_over:
            return "The game is over. Press r to play again."
        return f"Not your turn: {self.opponent} is thinking."

    def place(self, position: Position) -> Step:
        return replace(self, moved=True, hint_wanted=False).play(position)

    def keep(self) -> tuple[Effect, ...]:
        # An empty board is not worth resuming, and would hide a game that is.
        return (Keep(self.game) if self.state.history else Release(self.game),)

    def undo_round(self) -> Step:
        """`u`: both players' last moves."""
        return self._take_back(2)

    def undo_one(self) -> Step:
        """Backspace: one move."""
        return self._take_back(1)

    def ask_for_hint(self) -> Step:
        """`h`."""
        if not self.takes_moves:
            return self.say(self.why_not_now())
        return replace(self._assisted(), hint_wanted=True)._stay_and_keep()

    def toggle_labels(self) -> Step:
        screen, _ = super(PlayScreen, self._assisted()).toggle_labels()
        assert isinstance(screen, PlayScreen)
        return screen._stay_and_keep()

    def restart(self) -> Step:
        """`r`: the next game of the match."""
        return self._confirm_leaving("Restart?", lambda screen: screen._start_over(reset=False))

    def new_match(self) -> Step:
        """`n`: the first game of a new match."""
        return self._confirm_leaving("New match?", lambda screen: screen._start_over(reset=True))

    def load(self, name: str = "") -> Step:
        """`l`. The game that is left stays on disk."""
        return self.stay(Load(name) if name else ListSaves())

    def quit(self) -> Step:
        """`q`."""
        if self.state.is_over:
            return self.stay(Quit())
        cost = " No abandons the game, which counts as your loss." if self._loses_by_leaving else ""
        return self.ask(
            Question(
                f"Save before quitting?{cost}",
                yes=lambda screen: screen.stay(*screen.keep(), Quit()),
                no=lambda screen: replace(screen, left_for_good=True).stay(
                    *screen._leave(), Quit()
                ),
                about_quitting=True,
            )
        )

    def interrupt(self) -> Step:
        asked = isinstance(self.dialog, Question) and self.dialog.about_quitting
        return super().interrupt() if asked or self.state.is_over else self.quit()

    def job(self) -> Job | None:
        return Hint(self.state) if self.hint_wanted and self.takes_moves else super().job()

    def react(self, event: Event) -> Step:
        match event:
            case Judgement():
                return replace(self, hint=event, hint_wanted=False).say(
                    f"Hint: {event.explanation}"
                )
            case Listed(entries):
                games = [(e.name, summarise(e.game)) for e in entries if e.game]
                if not games:
                    return self.say("There are no saved games yet.")
                return self.ask(Menu("Load a game", games, PlayScreen.load))
            case Logged(stats=Stats() as stats) if self.opponent is None:
                # The history's is the lasting score, whatever a loaded save said.
                return replace(self, game=replace(self.game, score=stats.two_player)).stay()
            case Logged(stats=Stats() as stats):
                return super(PlayScreen, self.with_stats(stats)).react(event)
        return super().react(event)

    def name_of(self, player: Player) -> str:
        if self.opponent is None:
            return str(player)
        return f"You ({player})" if player in self.game.humans else super().name_of(player)

    def headline(self) -> str:
        if self.opponent and self.takes_moves:
            return f"Your turn ({self.state.next_player})"
        winner = self.game.outcome.winner
        if self.opponent and winner is not Player.NONE:
            return f"{super().headline()}. You {'win!' if winner in self.game.humans else 'lose'}"
        return super().headline()

    def overlay(self) -> Overlay:
        showing = self.hint and self.hint.before == self.state and not self.look.line_mode
        return replace(
            super().overlay(), marked=[self.hint.reason.move] if self.hint and showing else []
        )

    def panes(self) -> Panes:
        panes, bar = super().panes(), self.COMMANDS.key_bar
        if self.state.is_over:
            keys = bar("restart", "review", "undo", "new", "save", "help", "quit")
        else:
            keys = [
                self.placing_keys(),
                *bar("undo", "hint", "labels", "save", "restart", "help", "quit"),
            ]
        waiting = "Looking for a hint…" if self.hint_wanted else ""
        return replace(
            panes, details=self._record_lines(), keys=keys, notice=panes.notice or waiting
        )

    def describe(self) -> str:
        record = self._record_lines() if self.state.is_over or not self.state.history else []
        return "\n".join([super().describe(), *record])

    def farewell(self) -> str:
        resumable = self.state.history and not (
            self.state.is_over or self.left_for_good or self.warning
        )
        return super().farewell() + ("\nTo carry on: tictactoe play --resume" if resumable else "")

    @property
    def _abandons_by_leaving(self) -> bool:
        return (
            self.moved
            and not self.logged
            and not self.state.is_over
            and self.saved_position != self.state
        )

    @property
    def _loses_by_leaving(self) -> bool:
        return self._abandons_by_leaving and self.opponent is not None

    def _leave(self) -> tuple[Effect, ...]:
        """The effects of leaving this game for good."""
        if not self._abandons_by_leaving:
            return (Release(self.game),)
        quitter = self.game.humans[0] if self.opponent else self.state.next_player
        return (Log(replace(self.game, state=abandon(self.state), ended_by=quitter)),)

    def _confirm_leaving(self, question: str, leave: Callable[[PlayScreen], Step]) -> Step:
        if self._loses_by_leaving:
            return self.ask(Question(f"{question} This game will count as your loss.", leave))
        return leave(self)

    def _start_over(self, reset: bool) -> Step:
        rules, score, effects = self.state.rules, self.game.score, self._leave()
        if self._loses_by_leaving:
            score = score.plus(Outcome.win_for(self.game.humans[0].opponent))
        if self.opponent is None and self.state.history:
            rules = replace(rules, first=rules.first.opponent)
        if reset:
            score, effects = Score(), (*[ResetScore()] * (self.opponent is None), *effects)
        screen = replace(
            self, game=replace(self.game, score=score), moved=False, hint=None, hint_wanted=False
        )
        return screen.next_game(rules).say("New match." if reset else "New game.", *effects)

    def _take_back(self, between_people: int) -> Step:
        history = self.state.history
        own = [ply for ply, move in enumerate(history) if move.player in self.game.humans]
        if not own:
            return self.say("There is no move to undo.")
        # Against the computer your own move goes, and with it any reply.
        count = len(history) - own[-1] if self.opponent else min(between_people, len(history))
        state = self.state
        for _ in range(count):
            state = undo(state)
        game = replace(self.game, state=state, assisted=True, forfeited=False, ended_by=Player.NONE)
        screen = replace(self, game=game, hint_wanted=False, last_search=None, reviewing=False)
        taken = list_cells(move.position for move in history[-count:])
        return screen.say(f"Took back {taken}.", *screen.keep())

    def _assisted(self) -> PlayScreen:
        return replace(self, game=replace(self.game, assisted=True))

    def _stay_and_keep(self) -> Step:
        return self.stay() if self.state.is_over else self.stay(*self.keep())

    def _record_lines(self) -> list[str]:
        if (record := self.record) is None:
            return []
        return [
            f"Won {record.wins}, drew {record.draws}, lost {record.losses}",
            f"Unbeaten run {record.unbeaten_run}, best {record.best_unbeaten_run}",
        ]


PlayScreen.COMMANDS = CommandRegistry(
    Command(
        "undo", ("u",), "Take back your last move (two players: one each)", PlayScreen.undo_round
    ),
    Command(
        "back",
        ("backspace",),
        "Take back one move, and any reply from the computer",
        PlayScreen.undo_one,
    ),
    Command("hint", ("h",), "Show a best move, and why", PlayScreen.ask_for_hint),
    LABELS,
    REVIEW,
    Command("restart", ("r",), "Start the next game, and keep the score", PlayScreen.restart),
    Command("new", ("n",), "Start a new match, and reset the score", PlayScreen.new_match),
    SAVE,
    Command("load", ("l",), "Load a saved game", PlayScreen.load, PlayScreen.load),
    SWITCH_INPUT,
    HELP,
    Command("quit", QUIT_KEYS, "Quit; it asks whether to save", PlayScreen.quit),
)
