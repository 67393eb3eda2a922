"""The only code that touches the terminal: raw mode, keys, signals and the display."""
