"""What the commands that print a result have to say, in one module for each command.

A report lists its content as blocks, and `document` turns blocks into text or Markdown.
"""
