"""The `queenside` command, which is also `python -m queenside`."""

import signal
import sys

from ._native import run_command


def main() -> int:
    # The command answers Ctrl-C itself. Python's handler would add a traceback to that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(["queenside", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
