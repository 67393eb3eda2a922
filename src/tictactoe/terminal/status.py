"""The exit statuses, besides 0."""

FAILED, WRONG_ARGUMENT, INTERRUPTED = 1, 2, 130
