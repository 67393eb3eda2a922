"""Two programs on one data folder, doing anything in any order.

The model knows nothing of `Match`. It watches the screens, and reads the files as plain JSON.
"""

import json
import shutil
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tests.support.screens import Driver
from tictactoe import available_moves
from tictactoe.engine.board import entry_for
from tictactoe.storage import Score
from tictactoe.terminal.events import Closed, Key, Paste

WHO = st.integers(0, 1)
NAMES = st.sampled_from("ab")


class TwoPrograms(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = Path(tempfile.mkdtemp(dir="."))
        # By game id, the lines of play that must be somewhere on disk.
        self.owed = defaultdict(set)

    def teardown(self):
        shutil.rmtree(self.home)

    @initialize(opponent=st.sampled_from(["human", "random"]))
    def start(self, opponent):
        """Both have one game, which is saved by name; and the first has played on in it."""
        self.opponent = opponent
        self.programs = [self.new_program()]
        self.move(0, [0])
        self.save(0, "a")
        self.programs.append(Driver.loading(folder=self.home))
        self.move(0, [0])

    def new_program(self):
        return Driver.playing(o=self.opponent, folder=self.home)

    @rule(who=WHO, choices=st.lists(st.integers(0, 8), min_size=1, max_size=3))
    def move(self, who, choices):
        program = self.programs[who]
        for choice in choices:
            if program.screen.takes_moves:
                moves = available_moves(program.screen.state.board)
                self.act(program, [entry_for(moves[choice % len(moves)], 3)])
                self.owed[program.game.id].add(program.moves)

    @rule(who=WHO, key=st.sampled_from(["u", "backspace"]))
    def undo(self, who, key):
        program = self.programs[who]
        before = program.moves
        self.act(program, [key])
        owed = self.owed[program.game.id]
        # An undo may lose only moves that were on its own screen.
        if taken_back := {line for line in owed if before.startswith(line)}:
            owed -= taken_back
            owed.add(min(program.moves, *taken_back, key=len))

    @rule(who=WHO, key=st.sampled_from("hm"))
    def take_help(self, who, key):
        self.act(self.programs[who], [key])

    @rule(who=WHO, name=NAMES)
    def save(self, who, name):
        program = self.programs[who]
        self.act(program, ["s", name, "enter"])
        if program.screen.dialog:
            program.press("n")

    @rule(who=WHO, name=NAMES)
    def load(self, who, name):
        program = self.programs[who].press("l")
        if program.screen.dialog and "Loaded" in program.send(Paste(name), Key("enter")).view:
            self.check_the_score(program)

    @rule(who=WHO, key=st.sampled_from("rn"))
    def restart(self, who, key):
        program = self.programs[who].press(key)
        if program.screen.dialog:
            program.press("y")
        assert not program.moves
        self.check_the_score(program)

    @rule(
        who=WHO,
        how=st.sampled_from(["q y", "q n", "end of input", "killed"]),
        then=st.sampled_from(["new", "resume", "resume", "last", "a"]),
    )
    def end_and_run_again(self, who, how, then):
        program = self.programs[who]
        if how == "end of input":
            program.send(Closed())
        elif how != "killed":
            program.press("q" if program.screen.state.is_over else how)
        assert (program.status is not None) == (how != "killed")
        can_open = {
            "resume": list(self.home.glob("unfinished/*")),
            "last": self.history("game"),
            "a": list(self.home.glob("saves/a.json")),
        }
        if can_open.get(then):
            self.programs[who] = Driver.loading(
                None if then == "resume" else then, folder=self.home
            )
        else:
            self.programs[who] = self.new_program()
        self.check_the_score(self.programs[who])

    def act(self, program, keys):
        counted_before, score_before = len(self.first_endings()), program.game.score
        history_before = self.history("game")
        program.press(" ".join(keys))
        if self.history("game") != history_before:
            self.check_the_score(program)
        if self.opponent != "human":
            gained = self.first_endings()[counted_before:]
            assert program.game.score == (
                score_before.plus(program.game.outcome) if gained else score_before
            )

    def check_the_score(self, program):
        """A program that has just begun or ended a game shows what the history says."""
        if self.opponent == "human":
            outcomes = Counter()
            for line in self.history("game", "reset"):
                if line["type"] == "reset":
                    outcomes.clear()
                elif not line.get("repeat"):
                    outcomes[line["outcome"]] += 1
            score = Score(outcomes["x_wins"], outcomes["o_wins"], outcomes["draw"])
            assert f"X {score.x_wins} · Drawn {score.draws} · O {score.o_wins}" in program.view
        else:
            games = self.first_endings()
            unhelped = Counter(game["outcome"] for game in games if not game.get("assisted"))
            won, drew = unhelped["x_wins"], unhelped["draw"]
            lost = sum(game["outcome"] in ("o_wins", "abandoned") for game in games)
            if won or drew or lost:
                assert f"Won {won}, drew {drew}, lost {lost}" in program.view

    @invariant()
    def no_move_is_lost(self):
        """Not even by abandoning a game, which puts its moves in the history."""
        stored = [(game["id"], game["moves"]) for game in self.history("game")]
        for path in [*self.home.glob("saves/*.json"), *self.home.glob("unfinished/*.json")]:
            game = json.loads(path.read_text())
            stored.append((game["id"], " ".join(move["cell"] for move in game["moves"])))
        for game_id, lines in self.owed.items():
            for line in filter(None, lines):
                assert any(each == game_id and moves.startswith(line) for each, moves in stored)

    @invariant()
    def no_game_counts_twice(self):
        ids = [game["id"] for game in self.first_endings()]
        assert sorted(ids) == sorted({game["id"] for game in self.history("game")})
        assert self.programs[0].stats["games"] == len(ids)

    def history(self, *types):
        path = self.home / "history.jsonl"
        lines = map(json.loads, path.read_text().splitlines() if path.exists() else [])
        return [line for line in lines if line["type"] in types]

    def first_endings(self):
        return [game for game in self.history("game") if not game.get("repeat")]


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _file: None)


TestTwoPrograms = TwoPrograms.TestCase
TestTwoPrograms.settings = settings(max_examples=60, stateful_step_count=30)
