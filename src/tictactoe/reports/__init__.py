"""The reports that commands such as `solve` and `stats` print, with one module for each.

A report lists its content as blocks, and `document` turns blocks into text or Markdown.
"""
