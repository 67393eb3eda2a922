"""What the batch commands print: one module a command, with its text and its JSON."""
