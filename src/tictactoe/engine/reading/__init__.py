"""Boards and move lists as people type and paste them.

| Module       | Turns                                          |
|--------------|------------------------------------------------|
| `pasted`     | Any text into clean text, or refuses it        |
| `layouts`    | Clean text into the grids that it could be     |
| `signs`      | One grid's signs into marks                    |
| `boards`     | Text into the one board that those three allow |
| `cells`      | One entry into a position                      |
| `move_lists` | Text into moves                                |

Nothing is guessed in silence. Text with two readings is refused, or comes with a note.
"""
