"""Records docs/demo.gif from the running program: `python -m docs.record_demo`.

Needs the `demo` extra and the DejaVu Sans Mono font.
"""

import tempfile
from pathlib import Path

from docs.screenshot import picture
from tests.support.program import Terminal

# The keys, the text that shows they have taken effect, and how long the frame stays up.
SCRIPT = []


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
