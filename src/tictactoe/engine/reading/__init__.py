"""Boards and move lists as people type and paste them.

| Module       | Turns                                          |
|--------------|------------------------------------------------|
| `pasted`     | Any text into clean text, or refuses it        |
| `rows`       | Clean text into the rows that it could hold    |
| `layouts`    | Rows into grids, less their `labels`           |
| `signs`      | One grid's signs into marks                    |
| `boards`     | Text into the one board that these allow       |
| `cells`      | One entry into a position                      |
| `move_lists` | Text into moves                                |

Nothing is guessed in silence. Text with two readings is refused, or comes with a note.
"""
