"""What a console shows of the server itself, beside its presenter's place."""

import asyncio
import math
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.console import OpenLesson
from insiemi_engine.storage import daily_copies
from insiemi_engine.storage.folders import Hazard
from insiemi_engine.storage.work_models import Work
from insiemi_server import backups, set_aside
from insiemi_server.announcing import web_port
from insiemi_server.config import DATABASE_NAME, LOW_DISK_BYTES
from insiemi_server.school import School
from insiemi_server.web.console.devices import Access, Device
from insiemi_server.web.console.office import Office


@dataclass(frozen=True, slots=True)
class Network:
    """`reached` counts other devices. Behind a proxy they cannot be told from this machine."""

    directions: Directions
    web_port: int
    addresses: tuple[str, ...]
    reached: int
    behind_proxy: bool

    @property
    def unreached(self) -> bool:
        return not self.reached and not self.behind_proxy

    @property
    def offline(self) -> bool:
        return self.directions.host == "localhost" or self.directions.host.startswith("127.")


@dataclass(frozen=True, slots=True)
class Surroundings:
    """`trouble` is the worst that is wrong with storage, as a code."""

    network: Network
    trouble: str | None
    hazard: Hazard | None
    lessons: tuple[OpenLesson, ...]
    tests: tuple[Work, ...]
    on_desktop: bool
    any_set_aside: bool


@dataclass(frozen=True, slots=True)
class ListedDevice:
    id: str
    access: Access
    system: str
    used_at: float
    this_one: bool


@dataclass(frozen=True, slots=True)
class PairingShown:
    code: str
    access: Access
    minutes: int


@dataclass(frozen=True, slots=True)
class NetworkPage:
    pass


@dataclass(frozen=True, slots=True)
class DevicesPage:
    devices: tuple[ListedDevice, ...]
    pairing: PairingShown | None
    has_password: bool


@dataclass(frozen=True, slots=True)
class DataPage:
    folder: Path
    classes: tuple[str, ...]
    last_saved: float | None
    daily: tuple[daily_copies.DailyCopy, ...]
    replaced: tuple[set_aside.SetAside, ...]


def surroundings(school: School) -> Surroundings:
    settings, classroom = school.settings, school.classroom
    network = Network(
        school.directions,
        web_port(school.directions),
        school.addresses,
        len(school.gate.other_devices),
        bool(settings.announce or settings.announce_web),
    )
    lessons = tuple(OpenLesson(key, classroom.classes[key].name) for key in classroom.lessons)
    any_set_aside = bool(set_aside.files(settings.data_dir))
    return Surroundings(
        network,
        _trouble(school),
        classroom.lobby.database.hazard,
        lessons,
        classroom.works.open_tests(),
        settings.on_desktop,
        any_set_aside,
    )


async def network_page(office: Office, viewer: Device) -> NetworkPage:
    return NetworkPage()


async def devices_page(office: Office, viewer: Device) -> DevicesPage:
    devices = (
        ListedDevice(one.id, one.access, one.system, one.used_at, one is viewer)
        for one in office.devices.signed_in(await office.seal())
    )
    shown = None
    if pairing := office.devices.pairing:
        minutes = math.ceil((pairing.ends_at - office.school.gate.clock.now()) / 60)
        shown = PairingShown(pairing.code, pairing.access, minutes)
    stored = await office.school.credentials.stored()
    return DevicesPage(tuple(devices), shown, bool(stored.password_hash))


async def data_page(office: Office, viewer: Device) -> DataPage:
    classroom, folder, last_saved = office.school.classroom, office.school.settings.data_dir, None
    with suppress(Refusal):
        last_saved = await classroom.lobby.database.run(backups.last_saved)
    classes = tuple(one.name for one in classroom.classes.values() if not one.walk_in)
    replaced = await asyncio.to_thread(set_aside.listed, folder)
    daily = await asyncio.to_thread(daily_copies.listed, folder / DATABASE_NAME)
    return DataPage(folder.absolute(), classes, last_saved, daily, replaced)


def _trouble(school: School) -> str | None:
    database = school.classroom.lobby.database
    if database.damaged:
        return "damaged" if school.settings.rescue else "partly_damaged"
    try:
        low = shutil.disk_usage(school.settings.data_dir).free < LOW_DISK_BYTES
    except OSError:  # The stick has been pulled out.
        return "cannot_save"
    if failure := database.failure:
        return "disk_full" if low or failure.code == "disk_full" else "cannot_save"
    if low:
        return "disk_low"
    if database.traces_remain:
        return "traces_remain"
    return "no_daily_copy" if school.copier.failing else None
