"""Records docs/demo.gif from the running program: `python -m docs.record_demo`.

Needs the `demo` extra and the DejaVu Sans Mono font.
"""

import tempfile
from pathlib import Path

from docs.screenshot import picture
from tests.support.program import Terminal


def turn(key: str, number: int) -> list[tuple[str, str, int]]:
    """A move of X's, and the reply."""
    return [(key, f"{number}. X", 400), ("", f"{number + 1}. O", 800)]


# The keys, the text that shows they have taken effect, and how long the frame stays up.
SCRIPT = [
    ("", "Challenge 1:", 1800),
    ("n", "[casual]", 900),
    ("\t\t\t\x1b[C", "[impossible]", 1100),
    ("\r", "Your turn", 900),
    *turn("8", 1),
    *turn("2", 3),
    *turn("1", 5),
    *turn("6", 7),
    ("", "You lose", 1200),
    ("v", "Draw: ", 5000),
    ("7", "Trying move 3", 2200),
    ("9", "Trying move 4", 2600),
    ("\x1b", "X about to play", 900),
    ("q\r", "New game.", 800),
    *turn("7", 1),
    *turn("8", 3),
    ("h", "Hint:", 2200),
    *turn("1", 5),
    ("6", "Drawn 1", 3500),
]


def main() -> None:
    frames, durations = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal("--seed 2", (80, 24), {"TICTACTOE_HOME": home, "NO_COLOR": ""}) as terminal,
    ):
        for keys, shown, milliseconds in SCRIPT:
            frames.append(picture(terminal.send(keys, until=shown).screen))
            durations.append(milliseconds)
    path = Path(__file__).with_name("demo.gif")
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
