"""Everyday commands with a long history, against the same with a short one."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, run_tictactoe, span


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        short, long = Path(folder, "short"), Path(folder, "long")
        for home, games in ((short, 100), (long, 1_000_000)):
            # The game that `last` means comes first, as far from the end as it can be.
            run_tictactoe("watch --x random --o random --delay 0 --seed 1", home)
            run_tictactoe(f"tournament --x random --o heuristic --seed 1 --games {games - 1}", home)
        for command in ("stats", "history", "analyze last", "play --x human --o minimax"):
            few, many = (run_tictactoe(command, home, repeats=15).seconds for home in (short, long))
            against = f"100 games {span(few)}: {many / few:.2f}x"
            yield Row(f"`{command}`, 1,000,000 games", span(many), against)
        (long / "stats.json").unlink()
        rebuild = run_tictactoe("stats", long)
        size = (long / "history.jsonl").stat().st_size / 1e6
        yield Row(
            f"Peak memory, rebuilding `stats.json` from {size:.0f} MB of history",
            f"{rebuild.megabytes:.0f} MB",
        )
