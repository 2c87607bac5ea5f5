"""The real `insiemi` process and its teacher's browser, which a test kills and starts again."""

from tests.support.process import Launcher
from tests.support.web_client import WebClient


class KilledSchool:
    """What it starts is closed with `stack`."""

    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack

    async def start(self):
        launcher = Launcher(self._folder, "--no-browser", "--port", 0, "--web-port", 0)
        self.server = await self._stack.enter_async_context(launcher)
        self.teacher = WebClient(self.server)
        self._stack.push_async_callback(self.teacher.http.close)
        await self.teacher.follow_link(self.server.link)

    async def kill_and_start(self):
        self.server.process.kill()
        await self.server.process.wait()
        await self.start()
