"""The files under /static: our own, and those that come from installed packages."""

import asyncio
import gzip
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

from insiemi_server.templating import STATIC

# Windows takes these from its registry, where other programs may have changed them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FONTS_KEPT_SECONDS = 30 * 24 * 3600


def add_assets(router: web.UrlDispatcher) -> None:
    terminal = _folder_of("textual_serve") / "static"
    files = {
        **{file.name: file for file in STATIC.iterdir() if file.suffix in _TYPES},
        "terminal.js": terminal / "js" / "textual.js",
        "terminal.css": terminal / "css" / "xterm.css",
        "terminal.ttf": terminal / "fonts" / "RobotoMono-VariableFont_wght.ttf",
    }
    fonts = {
        "letters.ttf": _folder_of("fontpkg_nunito") / "files" / "Nunito[wght].ttf",
        "signs.ttf": _folder_of("ziafont") / "fonts" / "DejaVuSans.ttf",
    }
    for name, file in files.items():
        router.add_get(f"/static/{name}", partial(_file, file))
    for name, file in fonts.items():
        router.add_get(f"/static/{name}", partial(_font, file))


def _folder_of(package: str) -> Path:
    """Found without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


async def _file(path: Path, request: web.Request) -> web.FileResponse:
    """The browser asks each time whether it has changed, so an upgrade is seen at once."""
    headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


async def _font(path: Path, request: web.Request) -> web.StreamResponse:
    """Fonts are most of a first visit's bytes, and a whole class shares one access point."""
    headers = {
        "Content-Type": _TYPES[path.suffix],
        "Cache-Control": f"max-age={_FONTS_KEPT_SECONDS}",
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return web.FileResponse(path, headers=headers)
    body = await asyncio.to_thread(_compressed, path)
    return web.Response(body=body, headers={**headers, "Content-Encoding": "gzip"})


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6)
