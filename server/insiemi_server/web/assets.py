"""The files under /static: our own, and those that come from installed packages."""

import asyncio
import gzip
from functools import cache, partial
from pathlib import Path
from zlib import crc32

from aiohttp import web

from insiemi_paper.fonts import folder_of, signs_font
from insiemi_server.templating import STATIC

# Windows takes these from its registry, where other programs may have changed them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}
_FONTS_KEPT_SECONDS = 30 * 24 * 3600


def add_assets(router: web.UrlDispatcher) -> None:
    terminal = folder_of("textual_serve") / "static"
    files = {
        **{file.name: file for file in STATIC.iterdir() if file.suffix in _TYPES},
        "terminal.js": terminal / "js" / "textual.js",
        "terminal.css": terminal / "css" / "xterm.css",
        "terminal.ttf": terminal / "fonts" / "RobotoMono-VariableFont_wght.ttf",
    }
    fonts = {
        "letters.ttf": folder_of("fontpkg_nunito") / "files" / "Nunito[wght].ttf",
        "signs.ttf": signs_font(),
    }
    # The browser asks each time whether a file has changed, so an upgrade is seen at once.
    for name, file in files.items():
        router.add_get(f"/static/{name}", partial(_file, file, "no-cache"))
    for name, file in fonts.items():
        router.add_get(f"/static/{name}", partial(_file, file, f"max-age={_FONTS_KEPT_SECONDS}"))


async def _file(path: Path, caching: str, request: web.Request) -> web.StreamResponse:
    """Compressed, because a whole class shares one access point."""
    headers = {
        "Content-Type": _TYPES[path.suffix],
        "Cache-Control": caching,
        "Vary": "Accept-Encoding",
    }
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return web.FileResponse(path, headers=headers)
    body = await asyncio.to_thread(_compressed, path)
    tag = f"{crc32(body):x}"
    headers["ETag"] = f'"{tag}"'
    if any(one.value == tag for one in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    return web.Response(body=body, headers={**headers, "Content-Encoding": "gzip"})


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
