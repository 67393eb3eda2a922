"""The loop, and everything that it does to the world: the terminal, the files and threads."""
