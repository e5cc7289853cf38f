"""The `logitlab` command: Streamlit's own `run` on the installed app.py."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from . import __version__

# The wheel holds the app inside this package; in a checkout it lies beside it.
_HERE = Path(__file__).resolve().parent
ROOT = _HERE if (_HERE / "app.py").exists() else _HERE.parent
# The app imports by bare names. Importing `logitlab.board` here would load it a second time.
sys.path.insert(0, str(ROOT))

from board.language import DEFAULT_LANGUAGE, LANGUAGES  # noqa: E402
from board.network import is_free  # noqa: E402
from board.welcome import OPEN_BROWSER, for_terminal  # noqa: E402
from core.messages import _  # noqa: E402

USUAL_PORT = 8501
LAST_PORT = 65535


def _port(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= LAST_PORT):
        rule = _("a port is a whole number from 1 to {last}", last=LAST_PORT)
        raise argparse.ArgumentTypeError(for_terminal(rule))
    return int(text)


def _parser() -> argparse.ArgumentParser:
    about = _("Logistic regression, taught with charts that follow the hand.")
    parser = argparse.ArgumentParser(prog="logitlab", description=for_terminal(about))
    helps = {
        "port": _("the port to listen on (default: {port}, or the next free one)", port=USUAL_PORT),
        "lang": _("the language, unless a link names one (default: each browser's own)"),
        "classroom": _("serve the local network, and show the address and a QR code"),
        "browser": _("do not open a browser"),
    }
    words = {name: for_terminal(text) for name, text in helps.items()}
    parser.add_argument("--port", type=_port, help=words["port"])
    parser.add_argument("--lang", choices=LANGUAGES, help=words["lang"])
    parser.add_argument("--classroom", action="store_true", help=words["classroom"])
    parser.add_argument("--no-browser", action="store_true", help=words["browser"])
    parser.add_argument("--version", action="version", version=f"logitlab {__version__}")
    return parser


def _choose_port(asked: int | None) -> int:
    if asked and is_free(asked):
        return asked
    free = next(filter(is_free, range(USUAL_PORT, LAST_PORT)), None)
    if free is None:
        sys.exit(for_terminal(_("No port can be opened. Check this computer's firewall.")))
    if asked:
        busy = _(
            "Port {port} is in use or not allowed. Stop the program that has it, "
            "or start with: --port {free}",
            port=asked,
            free=free,
        )
        sys.exit(for_terminal(busy))
    if free != USUAL_PORT:
        moved = _("Port {port} is in use, so this uses {free}.", port=USUAL_PORT, free=free)
        print(for_terminal(moved))
    return free


def main() -> None:
    options = _parser().parse_args()
    if options.lang:
        os.environ[DEFAULT_LANGUAGE] = options.lang
    if not options.no_browser:
        os.environ[OPEN_BROWSER] = "1"
    address = "0.0.0.0" if options.classroom else "127.0.0.1"
    port = _choose_port(options.port)

    from click import Abort
    from streamlit.web import cli

    flags = [f"--server.address={address}", f"--server.port={port}"]
    with suppress(Abort):  # Ctrl+C is the usual way to stop, not a failure
        cli.main(["run", str(ROOT / "app.py"), *flags], "streamlit", standalone_mode=False)


if __name__ == "__main__":
    main()
