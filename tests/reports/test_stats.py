import re

from tests.support.in_process import call
from tictactoe import Outcome, Player, Rules
from tictactoe.storage import Ending
from tictactoe.storage.records import GameRecord, Mode, dump_record

WIN = ("A1 A2 B1 B2 C1", Outcome.X_WINS)
LEFT = {"ending": Ending.ABANDONED, "ended_by": Player.X}


def test_every_total_can_be_checked_from_the_screen(home):
    games = [
        ("human", "minimax:hard", WIN, {}),
        ("human", "minimax:hard", WIN, {"assisted": True}),
        ("minimax:hard", "human", WIN, {"assisted": True}),
        ("human", "minimax:hard", ("A1 A2", Outcome.ABANDONED), LEFT),
        ("human", "human", WIN, {}),
        ("human", "human", ("A1 A2", Outcome.ABANDONED), LEFT),
        ("random", "casual", WIN, {}),
    ]
    home.mkdir()
    records = (
        GameRecord(f"g{n}", "2026", Mode.PLAY, Rules(), x, o, *game, **more)
        for n, (x, o, game, more) in enumerate(games)
    )
    (home / "history.jsonl").write_text("".join(map(dump_record, records)))
    text = call("stats").stdout
    kinds = [int(count) for count in re.findall(r"^  (\d+) ", text, re.MULTILINE)]
    assert ("7 games on record" in text, kinds) == (True, [3, 1, 1, 1, 1])
    assert re.search(r"impossible +3x3 +1 +0 +2 ", text)
    results = re.findall(r" (\d+)", text[text.index("Agent ") :])
    assert sum(map(int, results)) == 2 * (7 - 1)
    assert "minimax:hard" not in text + call("history").stdout + call("analyze g0").stdout
