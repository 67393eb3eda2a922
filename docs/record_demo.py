"""Records docs/demo.gif from the running program: `python -m docs.record_demo`.

Needs the `demo` extra and the DejaVu Sans Mono font.
"""

import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.support.program import Terminal

COMMAND = "play --x human --o minimax --renderer big --no-early-draw --seed 2"
# The keys, the text that shows they have taken effect, and how long the frame stays up.
SCRIPT = [
    ("", "Your turn", 1400),
    ("7", "Move 3", 1400),
    ("3", "Move 5", 1400),
    ("m", "Lose 2", 2200),
    ("h", "Hint:", 2600),
    ("m2", "Move 7", 1400),
    ("9", "Move 9", 1400),
    ("4", "Drawn 1", 3500),
]
COLUMNS, ROWS = 80, 22
CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
BACKGROUND = "#16181d"
COLOURS = {
    "default": "#d5d8de",
    "red": "#ff6b6b",
    "blue": "#61a8ff",
    "green": "#7ad27a",
    "magenta": "#d38ce0",
    "brown": "#f0cb62",
}
# Drawn as rectangles, since a font's blocks leave hairlines between cells: top and bottom.
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 1)}


def picture(terminal: Terminal) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{bold}.ttf", FONT_SIZE) for bold in ("", "-Bold")]
    image = Image.new("RGB", (COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT), BACKGROUND)
    draw = ImageDraw.Draw(image)
    for row in range(ROWS):
        for column in range(COLUMNS):
            char = terminal.screen.buffer[row][column]
            x, y, ink = column * CELL_WIDTH, row * CELL_HEIGHT, COLOURS[char.fg]
            if char.data in BLOCKS:
                top, bottom = (y + share * CELL_HEIGHT for share in BLOCKS[char.data])
                draw.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), ink)
            else:
                draw.text((x, y), char.data, ink, fonts[char.bold])
    return image


def main() -> None:
    frames, durations = [], []
    with (
        tempfile.TemporaryDirectory() as home,
        Terminal(COMMAND, (COLUMNS, ROWS), {"TICTACTOE_HOME": home, "NO_COLOR": ""}) as terminal,
    ):
        for key, shown, milliseconds in SCRIPT:
            frames.append(picture(terminal.send(key, until=shown)))
            durations.append(milliseconds)
    path = Path(__file__).with_name("demo.gif")
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=durations, loop=0)
    print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
