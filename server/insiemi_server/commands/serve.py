"""Serving, until SIGINT or SIGTERM."""

import sys
from argparse import Namespace
from pathlib import Path
from shutil import which

from insiemi_engine.storage import expiry
from insiemi_server import credentials
from insiemi_server.addresses import reachable_addresses
from insiemi_server.config import Limits, Settings, default_keys_dir
from insiemi_server.quoting import pasteable
from insiemi_server.server import Server
from insiemi_server.serving import serve_until_stopped
from insiemi_text import Translator
from insiemi_text.expiry import outlook_text
from insiemi_tui.arguments import default_data_dir


def serve(arguments: Namespace, t: Translator) -> int:
    settings = Settings(
        data_dir=arguments.data_dir,
        keys_dir=arguments.keys_dir or default_keys_dir(arguments.data_dir),
        host=arguments.host,
        port=arguments.port,
        web_port=arguments.web_port,
        web_host=arguments.web_host,
        announce=arguments.announce,
        announce_web=arguments.announce_web,
        allowed_hosts=tuple(arguments.allow_host),
        language=t.language,
        bot_pace=arguments.bot_pace / 1000,
        limits=Limits(connections=arguments.max_connections),
    )

    async def greet(server: Server) -> None:
        print(await _greeting(t, settings, server), flush=True)

    serve_until_stopped(settings, greet)
    return 0


async def _greeting(t: Translator, settings: Settings, server: Server) -> str:
    directions = server.school.directions
    ways = {user: directions.ssh(user) for user in ("play", "watch", "teacher")}
    parts = [t("serve.ready", **ways)]
    if directions.web_url:
        parts[0] += "\n" + t("serve.web", url=directions.web_url)
    if not settings.announce and (others := reachable_addresses(settings.host)[1:]):
        parts.append(t("serve.other_addresses", addresses=", ".join(others)))
    lobby = server.school.classroom.lobby
    outlook = await lobby.database.run(expiry.outlook, lobby.clock.date())
    if outlook.needs_teacher:
        parts.append(f"{outlook_text(t, outlook)} {t('serve.expiry')}")
    if hazard := lobby.database.hazard:
        parts.append(f"{t(f'trouble.{hazard}')}. {t(f'trouble.{hazard}.advice')}")
    ready = await lobby.database.run(credentials.any_set)
    parts += [
        t("serve.fingerprint", fingerprint=server.fingerprint),
        t(f"serve.teacher.{'set' if ready else 'unset'}", command=_password_command(settings)),
        t("serve.data", path=settings.data_dir),
    ]
    return "\n\n".join(parts) + "\n"


def _password_command(settings: Settings) -> str:
    """As it can be pasted into another terminal, in whatever folder."""
    own = Path(sys.argv[0]).absolute()
    elsewhere = own.stem == "insiemi-server" and which("insiemi-server") != str(own)
    words = [str(own) if elsewhere else "insiemi-server", "teacher", "password"]
    if settings.data_dir != default_data_dir():
        words += ["--data-dir", str(settings.data_dir.absolute())]
    return pasteable(words)
