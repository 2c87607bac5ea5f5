"""Which address pupils are told. A laptop has several, and they change while it runs."""

import asyncio
import json
from contextlib import suppress
from urllib.parse import urlsplit

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.errors import Refusal
from insiemi_engine.storage import settings
from insiemi_server.addresses import directions_to, reachable_addresses
from insiemi_server.school import School

CHECK_EVERY = 10
_CHOSEN = "chosen_address"


async def announce(school: School, directions: Directions) -> None:
    school.directions = directions
    with suppress(Refusal):  # Only slips printed from the command line need it.
        await school.classroom.lobby.database.run(
            settings.put, "directions", json.dumps(directions)
        )


async def follow_the_network(school: School) -> None:
    school.addresses = tuple(await asyncio.to_thread(reachable_addresses, school.settings.host))
    chosen = ""
    with suppress(Refusal):
        chosen = await school.classroom.lobby.database.run(settings.get, _CHOSEN)
    host, now = chosen if chosen in school.addresses else school.addresses[0], school.directions
    if host != now.host:
        await announce(school, directions_to(host, now.port, web_port(now)))


async def choose_address(school: School, address: str) -> None:
    if address not in school.addresses:
        raise Refusal("too_late")
    await school.classroom.lobby.database.run(settings.put, _CHOSEN, address)
    await follow_the_network(school)


def web_port(directions: Directions) -> int:
    url = urlsplit(directions.web_url)
    return url.port or (443 if url.scheme == "https" else 80)
