"""Draws a terminal's screen as an image."""

import pyte
from PIL import Image, ImageColor, ImageDraw, ImageFont

CELL_WIDTH, CELL_HEIGHT, FONT_SIZE = 9, 18, 15
THEME = {
    "background": "#16181d",
    "default": "#d5d8de",
    "red": "#ff6b6b",
    "blue": "#61a8ff",
    "green": "#7ad27a",
    "magenta": "#d38ce0",
}
# Drawn as rectangles, since a font's blocks leave hairlines between cells: top and bottom.
BLOCKS = {"▀": (0, 0.5)} | {block: (eighths / 8, 1) for eighths, block in enumerate("█▇▆▅▄▃▂▁")}
# pyte has no faint text, so it is recorded as italics, which the program never uses.
pyte.graphics.TEXT[2] = "+italics"


def picture(screen: pyte.Screen) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{bold}.ttf", FONT_SIZE) for bold in ("", "-Bold")]
    paper = ImageColor.getrgb(THEME["background"])
    image = Image.new("RGB", (screen.columns * CELL_WIDTH, screen.lines * CELL_HEIGHT), paper)
    draw = ImageDraw.Draw(image)

    def fill(x: int, y: int, shares: tuple[float, float], colour: tuple[int, ...]) -> None:
        top, bottom = (y + share * CELL_HEIGHT for share in shares)
        draw.rectangle((x, top, x + CELL_WIDTH - 1, bottom - 1), colour)

    for row in range(screen.lines):
        for column in range(screen.columns):
            char, x, y = screen.buffer[row][column], column * CELL_WIDTH, row * CELL_HEIGHT
            ink = ImageColor.getrgb(THEME.get(char.fg, f"#{char.fg}"))
            if char.italics:
                ink = tuple((3 * a + 2 * b) // 5 for a, b in zip(ink, paper, strict=True))
            if char.reverse:
                fill(x, y, (0, 1), ink)
                ink = paper
            if char.underscore:
                fill(x, y, (0.9, 1), ink)
            if char.data in BLOCKS:
                fill(x, y, BLOCKS[char.data], ink)
            else:
                # The bold font lacks some of the lines.
                draw.text((x, y), char.data, ink, fonts[char.bold and char.data.isascii()])
    return image
