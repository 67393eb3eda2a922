import json
import random
from pathlib import Path

import pytest

from tests.support.bots import (
    few_forms,  # noqa: F401
    write_bot,
)
from tests.support.program import unix_only
from tictactoe import GameError, Rules, available_moves
from tictactoe.agents import AgentError, AgentRegistry, RandomAgent
from tictactoe.arena import run_audit, run_tournament
from tictactoe.arena.entrants import short_labels


class Dice:
    moves = 0

    def choose_move(self, state):
        self.moves += 1
        return random.choice(available_moves(state.board))


def games(result):
    return {key: value for key, value in result.to_dict().items() if key != "seconds_per_move"}


def test_objects_classes_and_functions_play_here_by_the_seed_and_write_nothing():
    agent, before = Dice(), random.getstate()
    agents = [agent, Dice, lambda board: 1 / 0, "minimax"]
    result = run_tournament(agents, games=5, seed=1, jobs=2)
    assert (
        games(result) == games(run_tournament(agents, 5, 1)) != games(run_tournament(agents, 5, 2))
    )
    assert json.loads(json.dumps(result.to_dict())) == result.to_dict()
    labels = {each["agent"] for each in result.to_dict()["ranking"]}
    assert labels == {"Dice", "Dice#2", "<lambda>", "minimax"}
    assert "30 by forfeit: it raised ZeroDivisionError" in repr(result)
    assert (agent.moves > 0, random.getstate(), list(Path().iterdir())) == (True, before, [])


def test_a_registered_agent_can_enter():
    registry = AgentRegistry()
    registry.register("mine", RandomAgent)
    result = run_tournament(["Mine", "minimax"], 10, 1, registry=registry, jobs=2).to_dict()
    assert result["comparison"]["stronger"] == "minimax"
    assert run_audit("mine", Rules(4, 3), 1, positions=3, registry=registry).grade == "beaten"
    with pytest.raises(AgentError, match="registry="):
        run_audit("mine")


def test_a_path_is_a_bot():
    write_bot()
    assert run_tournament([Path("bot.py"), "random"], 1).games == 2
    assert (
        "there is no file" in run_audit(Path("gone.py"), Rules(4), positions=1).to_dict()["error"]
    )


def test_ctrl_c_reaches_the_caller():
    def interrupted(state):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_tournament([interrupted, "random"])
    with pytest.raises(KeyboardInterrupt):
        run_audit(interrupted, Rules(4), positions=1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"agents": "random"}, "two or more"),
        ({"agents": [Dice()]}, "two or more"),
        ({"agents": [42, "random"]}, "not int"),
        ({"agents": ["human", "random"]}, "unattended"),
        ({"agents": ["random", lambda: 0]}, "cannot be called"),
        ({"bot_board": "grid"}, "rows, flat or text"),
        ({"bot_marks": ("X", "O")}, "marks are three"),
        ({"bot_marks": (1, True, 0)}, "must differ"),
        ({"bot_board": "text", "bot_marks": (1, -1, 0)}, "one character"),
        ({"games": 0}, "games must be"),
        ({"seed": "one"}, "seed must be"),
        ({"rules": 4}, "rules must be"),
        ({"openings": 9}, "openings must be"),
        ({"move_timeout": float("nan")}, "move_timeout must be"),
    ],
)
def test_wrong_arguments(arguments, cause):
    with pytest.raises(GameError, match=cause):
        run_tournament(**{"agents": ["random", "casual"]} | arguments)


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ("/c/ann/t.py /c/bo/bot.py:Bot ref.py random", "ann/t.py bo/bot.py:Bot ref.py"),
        ("c/1/ann/t.py c/1/bo/t.py c/2/ann/t.py", "1/ann 1/bo 2/ann"),
        ("c/ann/a.py c/ann/b.py c/bo/a.py", "ann ann/b.py bo"),
        pytest.param("/c/ann/a.py bo/a.py", "/c/ann bo", marks=unix_only),
        ("c/a.py c/ann/a.py", "a.py ann"),
        ("c/ann/t.py random", ""),
        ("c/ann c/bo/ c/cy/t.py", "ann bo cy/t.py"),
    ],
)
def test_short_labels(names, labels):
    assert sorted(short_labels(names.split()).values()) == sorted(labels.split())


def test_bots_in_this_process_are_told_their_form_too():
    def first_blank(cells, me):
        assert me == ("X" if cells.count(" ") % 2 else "O")
        return cells.index(" ")

    form = {"bot_board": "flat", "bot_marks": ("X", "O", " ")}
    registry = AgentRegistry()
    registry.register("mine", RandomAgent)
    result = run_tournament([first_blank, "mine"], 5, 1, registry=registry, **form).to_dict()
    assert [each["forfeits"] for each in result["ranking"]] == [0, 0]
    assert (
        "no legal move"
        not in run_audit(first_blank, Rules(4, 3), 1, positions=5, **form).to_dict()["kinds"]
    )
