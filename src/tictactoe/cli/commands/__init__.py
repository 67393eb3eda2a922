"""One module a subcommand. Its docstring is the top of its `--help`."""
