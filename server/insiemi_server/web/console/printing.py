"""A PDF, made while the server goes on serving, and shown in the browser."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from aiohttp import web

# One at a time: ReportLab's documents share the font.
_PRESS = ThreadPoolExecutor(1, "paper")


async def pdf_response(name: str, build: Callable[[], bytes]) -> web.Response:
    """`build` is a `partial` of a module's function and plain values."""
    data = await asyncio.get_running_loop().run_in_executor(_PRESS, build)
    shown_as = {"Content-Disposition": f"inline; filename*=UTF-8''{quote(name, safe='')}"}
    return web.Response(body=data, content_type="application/pdf", headers=shown_as)
