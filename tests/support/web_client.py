"""The console's HTTP and socket, with no browser: quick, and free to send what no page would."""

import asyncio
import html
import re

import aiohttp

from tests.support.clients import PATIENCE
from tests.support.console import link_to, site_of

RULES = {
    "learn": "true",
    "open_hands": "true",
    "hints": "true",
    "discard_from": "hand",
    "stall_minutes": "15",
    "bot_level": "easy",
    "specials": "classic",
}


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


class WebClient:
    """One browser's cookies."""

    def __init__(self, server):
        self.server = server
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    @property
    def site(self):
        return site_of(self.server)

    async def request(self, method, path, **settings):
        """Redirects are not followed. The answer has its `body`."""
        headers = {"Origin": self.site, **settings.pop("headers", {})}
        async with self.http.request(
            method, self.site + path, allow_redirects=False, headers=headers, **settings
        ) as response:
            response.body = await response.read()
        return response

    async def follow_link(self, link=None):
        return await self.request("GET", (link or link_to(self.server)).removeprefix(self.site))

    async def sign_in(self, **form):
        return await self.request("POST", "/docente/accesso", data=form)

    async def signed_in(self):
        return (await self.request("GET", "/docente")).status == 200

    async def pair(self, other, access):
        page = await self.open("/docente/dispositivi")
        await page.do("pair", access=access)
        return await other.sign_in(code=page.pairing_code)

    async def open(self, path="/docente"):
        page = OpenPage(await self.http.ws_connect(self.site + path, origin=self.site))
        await page.receive()
        return page


class OpenPage:
    def __init__(self, socket):
        self.socket, self.notices, self.told_to_leave = socket, [], False
        self.html = ""

    @property
    def text(self):
        return words(self.html)

    @property
    def pairing_code(self):
        return re.search(r'class="secret">([^<]+)', self.html)[1]

    async def receive(self):
        news = await self.socket.receive_json(timeout=PATIENCE)
        if "scene" in news:
            self.html, self.path = news.get("html", self.html), news["path"]
            self.scene = news["scene"]
        self.notices += news.get("notices", [])
        self.told_to_leave |= "leave" in news
        return news

    async def send(self, message):
        """The refusal, or None."""
        await self.socket.send_json(message)
        while "id" not in (news := await self.receive()):
            pass
        return news["refused"]

    async def do(self, action, **fields):
        return await self.send({"id": 1, "scene": self.scene, "do": action, "with": fields})

    async def shows(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in self.text:
                await self.receive()
        return self.text
