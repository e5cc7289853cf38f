"""What Windows needs done differently. On other systems each function leaves things as they are."""

import asyncio
import ctypes
import locale
import socket
import sys
from ctypes import wintypes
from typing import Any

_STD_OUTPUT_HANDLE = -11
_ENABLE_VIRTUAL_TERMINAL_PROCESSING = 0x0004
# NETNAME_DELETED, CONNECTION_ABORTED, WSAECONNABORTED and WSAECONNRESET.
_PEER_LEFT = (64, 1236, 10053, 10054)
_RETRY_SECONDS = 0.02


def display_language() -> str:
    """As a locale's name, such as "zh_CN". Windows sets no variable for it."""
    if sys.platform == "win32":
        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return ""


def allow_colours() -> bool:
    """Whether the terminal now obeys ANSI codes. Windows' console prints them, until asked."""
    if sys.platform == "win32":
        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(kernel.GetStdHandle(_STD_OUTPUT_HANDLE))
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _ENABLE_VIRTUAL_TERMINAL_PROCESSING)
        )
    return True


def keep_listening() -> None:
    """Make the running loop try again when an accept fails. Call it before the server listens.

    Windows' proactor loop closes the listener instead, and one phone that drops out as it connects
    is enough (https://github.com/python/cpython/issues/93821). The selector loop is no way out:
    uvicorn picks its loop before it imports the app, and on Windows that one stops at 512 sockets.
    """
    loop = asyncio.get_running_loop()
    proactor = getattr(loop, "_proactor", None)
    if proactor is None:
        return
    accept_once = proactor.accept

    async def accept(listener: socket.socket) -> object:
        while True:
            try:
                return await accept_once(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(_RETRY_SECONDS)

    proactor.accept = lambda listener: loop.create_task(accept(listener))
    loop.set_exception_handler(_report_unless_peer_left)


def _report_unless_peer_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if getattr(context.get("exception"), "winerror", None) not in _PEER_LEFT:
        loop.default_exception_handler(context)
