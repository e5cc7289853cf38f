"""The `logitlab` command: Streamlit's own `run` on the installed app.py, or the site's builder."""

import argparse
import os
import sys
from contextlib import suppress
from pathlib import Path

from . import ROOT, __version__

# The app imports by bare names. Importing `logitlab.board` here would load it a second time.
sys.path.insert(0, str(ROOT))

from board.scene.language import DEFAULT_LANGUAGE, LANGUAGES
from core.messages import InputError, _
from hosts.streamlit.network import is_free
from hosts.streamlit.terminal import OPEN_BROWSER, for_terminal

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
        "web": _("write the course as a static site, which needs no server"),
        "folder": _("where to write it"),
    }
    words = {name: for_terminal(text) for name, text in helps.items()}
    parser.add_argument("--port", type=_port, help=words["port"])
    parser.add_argument("--lang", choices=LANGUAGES, help=words["lang"])
    parser.add_argument("--classroom", action="store_true", help=words["classroom"])
    parser.add_argument("--no-browser", action="store_true", help=words["browser"])
    parser.add_argument("--version", action="version", version=f"logitlab {__version__}")
    web = parser.add_subparsers(dest="command").add_parser("web", help=words["web"])
    web.add_argument("folder", type=Path, metavar="FOLDER", help=words["folder"])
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


def _build(folder: Path) -> None:
    from hosts.web.builder import build

    try:
        build(folder, "pages.course", lambda step: print(for_terminal(step), flush=True))
    except InputError as error:
        sys.exit(for_terminal(error.message))
    done = _(
        "The site is in {folder}. To look at it, run this and open localhost:8000",
        folder=str(folder),
    )
    print(
        f'{for_terminal(done)}\n\n  python -m http.server --bind 127.0.0.1 --directory "{folder}"'
    )


def _serve(options: argparse.Namespace) -> None:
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


def main() -> None:
    options = _parser().parse_args()
    if options.command == "web":
        _build(options.folder)
    else:
        _serve(options)


if __name__ == "__main__":
    main()
