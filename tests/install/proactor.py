"""Stands in for the event loop that uvicorn picks on Windows. A server imports it as it starts.

The accepting is CPython's own code for that loop. Only the system call under it is replaced, by
one that fails as AcceptEx does when a phone drops off the Wi-Fi while it connects.
"""

import asyncio
from asyncio.proactor_events import BaseProactorEventLoop
from itertools import cycle

import uvicorn

ERROR_NETNAME_DELETED = 64


class Proactor:
    def __init__(self, loop):
        self._loop, self._dropped = loop, cycle([False, True, True])

    def accept(self, listener):
        future = self._loop.create_task(self._accept(listener))
        # CPython's has a task of its own wait for the result too, and never looks at that task.
        self._loop.create_task(asyncio.wait_for(future, None))
        return future

    async def _accept(self, listener):
        if next(self._dropped):
            print("DROPPED", flush=True)
            error = OSError(22, "The specified network name is no longer available")
            error.winerror = ERROR_NETNAME_DELETED
            raise error
        return await self._loop.sock_accept(listener)


class Loop(asyncio.SelectorEventLoop):
    _start_serving = BaseProactorEventLoop._start_serving

    def __init__(self):
        super().__init__()
        self._proactor, self._accept_futures = Proactor(self), {}

    def _stop_serving(self, sock):
        self._accept_futures.pop(sock.fileno()).cancel()
        super()._stop_serving(sock)


uvicorn.Config.get_loop_factory = lambda _config: Loop
