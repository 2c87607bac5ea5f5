"""An event loop whose listeners outlive a client that hangs up before it is accepted.

Python's own closes the listener for good: https://github.com/python/cpython/issues/93821.
"""

import asyncio
import socket
from typing import Any

# So that an error that lasts does not keep the loop spinning.
_SECONDS_BEFORE_NEXT_TRY = 0.01


class _Proactor(asyncio.IocpProactor):
    def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
        return asyncio.ensure_future(self._accept_one_that_stays(listener))

    async def _accept_one_that_stays(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)
            except OSError:
                if listener.fileno() == -1:
                    raise
                await asyncio.sleep(_SECONDS_BEFORE_NEXT_TRY)


class KeepListeningPolicy(asyncio.WindowsProactorEventLoopPolicy):
    def new_event_loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
