"""What each button and form of the console asks for, by the name that it sends."""

import asyncio
import base64
from collections.abc import Awaitable, Callable

from insiemi_engine.classroom.table_plans import Grouping
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.presenters import console, intents
from insiemi_engine.storage.models import Preferences
from insiemi_server import backups, credentials, set_aside
from insiemi_server.announcing import choose_address
from insiemi_server.web.console.devices import Access, Device
from insiemi_server.web.console.jobs import JOBS
from insiemi_server.web.console.office import Office
from insiemi_server.web.fields import Fields


def _read_file(sent: Fields) -> console.ReadNames:
    try:
        return console.ReadNames(base64.b64decode(sent.text("file"), validate=True), may_ask=True)
    except ValueError:
        raise Refusal("bad_request") from None


INTENTS: dict[str, Callable[[Fields], object]] = {
    "back": lambda _: intents.Back(),
    "language": lambda sent: intents.Prefer(Preferences(language=sent.language("language"))),
    "confirm-date": lambda _: console.ConfirmDate(),
    "keep-classes": lambda _: console.KeepClasses(),
    "new-class": lambda sent: console.AddPupils(sent.text("name")),
    "read-text": lambda sent: console.ReadNames(sent.text("text"), may_ask=True),
    "read-file": _read_file,
    "answer": lambda sent: console.AnswerDoubt(sent.text("about"), sent.text("value")),
    "correct-name": lambda sent: console.CorrectName(sent.number("line"), sent.text("name")),
    "add-name": lambda sent: console.AddName(sent.text("name")),
    "drop-name": lambda sent: console.DropName(sent.number("line")),
    "put-back": lambda sent: console.PutNameBack(sent.number("line"), sent.text("name")),
    "dismiss-row": lambda sent: console.DismissRow(sent.number("line")),
    "save-names": lambda _: console.SaveNames(),
    "delete-class": lambda _: console.DeleteClass(),
    "tick-topic": lambda sent: console.TickTopic(sent.choice("topic", Topic), sent.flag("taught")),
    "set-level": lambda sent: console.SetLevel(sent.number("level")),
    "start-lesson": lambda sent: console.StartLesson(sent.text("class_id") or None, sent.options()),
    "seat": lambda sent: console.SeatEveryone(sent.choice("grouping", Grouping)),
    "draw-up": lambda sent: console.DrawUpTables(sent.choice("grouping", Grouping)),
    "pick": lambda sent: console.PickPupil(sent.text("pupil")),
    "put-at": lambda sent: console.PutAtTable(sent.number("table")),
    "seat-as-planned": lambda _: console.SeatAsPlanned(),
    "pause": lambda sent: console.Pause(True, sent.flag("cards_in_sight")),
    "resume": lambda _: console.Pause(False),
    "door": lambda sent: console.SetDoor(sent.flag("closed")),
    "say": lambda sent: console.Say(sent.text("text")),
    "last-round": lambda _: console.CallLastRound(),
    "questions": lambda _: console.AskQuestions(),
    "end-lesson": lambda _: console.EndLesson(),
    "rename": lambda sent: console.RenamePupil(sent.text("name")),
    "correct-pupil": lambda sent: console.CorrectPupil(sent.text("name")),
    "put-in-bot": lambda _: console.PutInBot(),
    "give-seat-back": lambda _: console.GiveSeatBack(),
    "remove": lambda _: console.RemovePupil(),
    "reset-code": lambda _: console.ResetCode(),
    "delete-pupil": lambda _: console.DeletePupil(),
    "watch-next": lambda _: intents.WatchNext(),
    **{name: make for job in JOBS for name, make in job.intents.items()},
}


async def _pair(office: Office, device: Device, sent: Fields) -> None:
    office.devices.start_pairing(sent.choice("access", Access))


async def _stop_pairing(office: Office, device: Device, sent: Fields) -> None:
    office.devices.stop_pairing()


async def _sign_out(office: Office, device: Device, sent: Fields) -> None:
    office.devices.sign_out(sent.text("device", device.id))


async def _set_password(office: Office, device: Device, sent: Fields) -> None:
    """Every other device is signed out."""
    if sent.text("password") != sent.text("again"):
        raise Refusal("passwords_differ")
    hashed = await asyncio.to_thread(credentials.new_hash, sent.text("password"))
    async with office.resealing:
        await office.school.classroom.lobby.database.run(credentials.put_hash, hashed)
        office.devices.reseal(device, await office.seal())


async def _delete_set_aside(office: Office, device: Device, sent: Fields) -> None:
    set_aside.delete(office.school.settings.data_dir, sent.number("number"))


async def _stop(office: Office, device: Device, sent: Fields) -> None:
    """Nobody would be there to start again a server that is always on."""
    if not office.school.settings.on_desktop:
        raise Refusal("not_here")
    office.school.close(restart=False)


CHORES: dict[str, Callable[[Office, Device, Fields], Awaitable[None]]] = {
    "pair": _pair,
    "stop-pairing": _stop_pairing,
    "sign-out": _sign_out,
    "password": _set_password,
    "address": lambda office, _, sent: choose_address(office.school, sent.text("address")),
    "put-data-back": lambda office, _, sent: backups.put_back(office.school, sent.number("number")),
    "back-to-daily-copy": lambda office, _, sent: backups.go_back_to_daily_copy(
        office.school, sent.number("number")
    ),
    "delete-set-aside": _delete_set_aside,
    "start-afresh": lambda office, *_: backups.start_afresh(office.school),
    "stop": _stop,
}
