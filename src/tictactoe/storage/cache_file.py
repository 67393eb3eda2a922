"""Files that only save time. Whatever is wrong with one, it is simply worked out again."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from tictactoe.storage.fields import FORMAT_VERSION
from tictactoe.storage.files import StorageError, write_atomically


def read_cache(path: Path) -> dict[str, Any]:
    """What `write_cache` stored; nothing if it is missing, changed or from another format."""
    with suppress(OSError, ValueError, RecursionError, TypeError, KeyError, AttributeError):
        document: dict[str, Any] = json.loads(path.read_bytes())
        stated = document.pop("checksum")
        if stated == _checksum(document) and document["version"] == FORMAT_VERSION:
            return document
    return {}


def write_cache(path: Path, contents: dict[str, Any]) -> None:
    """Store a cache, if the folder allows."""
    document = {"version": FORMAT_VERSION, **contents}
    with suppress(StorageError):
        write_atomically(path, [json.dumps({**document, "checksum": _checksum(document)})])


def _checksum(document: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(document, sort_keys=True).encode())
