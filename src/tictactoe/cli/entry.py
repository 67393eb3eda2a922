"""The entry point. It turns every failure into a message and an exit status."""

import os
import sys
from collections.abc import Sequence

from tictactoe.cli.arguments import UsageError
from tictactoe.cli.parser import parse_arguments
from tictactoe.engine import GameError
from tictactoe.terminal.streams import (
    FAILED,
    INTERRUPTED,
    WRONG_ARGUMENT,
    finish_output,
    is_closed_pipe,
    prepare_streams,
    print_error,
)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the program and return its exit status."""
    prepare_streams()
    try:
        args = parse_arguments(sys.argv[1:] if argv is None else argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except SystemExit as leaving:  # argparse raises this for `--help` and `--version`.
        return int(leaving.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (GameError, OSError) as error:
        if is_closed_pipe(error):
            return 0  # As in `| head`: the reader has all that it wants.
        print_error(str(error))
        return WRONG_ARGUMENT if isinstance(error, UsageError) else FAILED
    except Exception as error:
        if os.environ.get("TICTACTOE_DEBUG"):
            raise
        print_error(
            f"Internal error: {error!r}\nSet TICTACTOE_DEBUG=1 to see where, and please report it."
        )
        return FAILED
    finally:
        finish_output()
    return status
