"""The `plywise` command, and `python -m plywise`."""

import signal
import sys

from . import _core


def main() -> int:
    """Runs the process's command line, and returns its exit status."""
    # Python's own handler would only take note of Ctrl-C until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # What a game prints must not get among the results.
    sys.stdout = sys.stderr
    return _core.run_command(["plywise", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
