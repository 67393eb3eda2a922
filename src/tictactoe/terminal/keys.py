"""Decoding the bytes that a terminal sends into keys, clicks and pastes."""

import re

from tictactoe.plaintext import is_one_line
from tictactoe.terminal.events import Click, Key, Paste, TerminalEvent

_ESC = b"\x1b"
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_LONE_ESCAPE_SECONDS = 0.1
_SEQUENCE_SECONDS = 1.0

# One whole token: an escape sequence, a line end or a UTF-8 character.
_TOKEN = re.compile(
    rb"""
      \x1b\[M[\s\S]{3}                       # a mouse report, old style
    | \x1b\[\[[A-Z]                          # F1 to F5 on the Linux console
    | \x1b\[[0-9]+\$                         # rxvt's shifted keys
    | \x1b\[(?![M\[])[0-?]*[ -/]*[@-~]       # any other control sequence
    | \x1bO[0-9;]*[@-~]                      # application mode
    | \x1b[]P_^][^\x07\x1b]*(?:\x07|\x1b\\)  # a string, such as a terminal's reply
    | \x1b(?![]\[OP_^])[ -~]                 # Alt and a key
    | \r\n
    | [\xc2-\xdf][\x80-\xbf] | [\xe0-\xef][\x80-\xbf]{2} | [\xf0-\xf4][\x80-\xbf]{3}
    | [^\x1b\x80-\xff]
    """,
    re.VERBOSE,
)
# The start of a token, at the very end of what has been read.
_UNFINISHED = re.compile(
    rb"""(?: \x1b (?: \[M[\s\S]{0,2} | \[\[ | \[[0-?]*[ -/]* | O[0-9;]* | []P_^][^\x07\x1b]*\x1b? )?
           | [\xc2-\xf4][\x80-\xbf]{0,2} )\Z""",
    re.VERBOSE,
)
_BROKEN_SEQUENCE = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*|O[0-9;]*)|[\s\S]")
# What follows the escape byte in a sequence. A `P` or a `_` alone is more likely a key press.
_REST_OF_SEQUENCE = re.compile(rb"[\[O]|[]P_^].")
_LEFT_CLICK = re.compile(rb"\x1b\[<0;([0-9]{1,5});([0-9]{1,5})M")

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NAMES = {
    **{f"\x1b{mode}{end}": name for mode in "[O" for end, name in _CURSOR_KEYS.items()},
    **{f"\x1bO{end}": str(digit) for digit, end in enumerate("pqrstuvwxy")},  # The numpad.
    **dict.fromkeys(("\r", "\n", "\r\n", "\x1bOM"), "enter"),
    **dict.fromkeys(("\x7f", "\x08"), "backspace"),
    **dict.fromkeys(("\x1b[1~", "\x1b[7~"), "home"),
    **dict.fromkeys(("\x1b[4~", "\x1b[8~"), "end"),
    **dict.fromkeys(("\x1b[5~", "\x1b[6~"), "page"),
    **dict.fromkeys(("\x1b[E", "\x1bOE", "\x1b[G"), "begin"),  # The numpad's 5, without NumLock.
    "\x1bOk": "+",
    "\x1bOm": "-",
    "\x1b": "escape",
    "\t": "tab",
    "\x04": "ctrl-d",
    "\x0c": "ctrl-l",
}


class KeyDecoder:
    """Decodes a terminal's bytes into events, even if a key's bytes arrive in separate reads.

    Unknown escape sequences are dropped. So is one whose escape byte came so early, as it may over
    a slow connection, that it was taken for the Esc key.

    >>> KeyDecoder().feed(b"5\\x1b[A\\x1b[1;5Cq")
    [Key(text='5'), Key(text='up'), Key(text='q')]
    """

    def __init__(self) -> None:
        self._pending = b""
        self._follows_escape_key = False
        self._drops_next_token = False

    @property
    def patience(self) -> float | None:
        """The seconds to wait for the rest of an unfinished sequence, or None if there is none."""
        if not self._pending:
            return None
        return _LONE_ESCAPE_SECONDS if self._pending == _ESC else _SEQUENCE_SECONDS

    def feed(self, data: bytes) -> list[TerminalEvent]:
        """Take the next bytes, and return the events that they complete."""
        if self._follows_escape_key and _REST_OF_SEQUENCE.match(data):
            self._pending, self._drops_next_token = _ESC, True
        self._follows_escape_key = False
        self._pending += data
        events: list[TerminalEvent] = []
        while self._pending:
            if self._pending.startswith(_PASTE_START):
                text, ended, rest = self._pending[len(_PASTE_START) :].partition(_PASTE_END)
                if not ended:
                    break
                events.append(Paste(text.decode(errors="ignore")))
                self._pending, self._drops_next_token = rest, False
                continue
            match = _TOKEN.match(self._pending)
            if not match and _UNFINISHED.match(self._pending):
                break
            match = match or _BROKEN_SEQUENCE.match(self._pending)
            assert match is not None
            self._pending = self._pending[match.end() :]
            events += [] if self._drops_next_token else _events(match.group())
            self._drops_next_token = False
        return events

    def flush(self) -> list[TerminalEvent]:
        """Stop waiting for the rest of an unfinished escape sequence, and return any event.

        A lone escape byte is the Esc key. Any other unfinished sequence is dropped.
        """
        self._follows_escape_key = self._pending == _ESC
        self._pending, self._drops_next_token = b"", False
        return _events(_ESC) if self._follows_escape_key else []


def _events(token: bytes) -> list[TerminalEvent]:
    """Return the event for one whole token, or no event if the token is unknown."""
    if click := _LEFT_CLICK.fullmatch(token):
        return [Click(int(click[1]) - 1, int(click[2]) - 1)]
    if token.startswith(b"\x1b[M "):
        return [Click(token[4] - 33, token[5] - 33)]
    text = token.decode(errors="ignore")
    if text in _NAMES:
        return [Key(_NAMES[text])]
    return [Key(text)] if len(text) == 1 and is_one_line(text) else []
