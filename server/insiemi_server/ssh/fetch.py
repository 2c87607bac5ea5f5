"""`report CLASS`, `report CLASS csv` and `slips CLASS`: the only commands, and the teacher's."""

import re

from insiemi_engine.errors import Refusal
from insiemi_server.documents import Document, class_document
from insiemi_server.school import School
from insiemi_text import Translator

_FORMAT = r"(?:--format[= ]|--)?"
_COMMAND = re.compile(
    rf"(?:(?P<slips>slips|foglietti)|report|riepilogo) (?:{_FORMAT}(?P<before>csv|html) )?"
    rf"[\"']?(?P<name>.+?)[\"']?(?: {_FORMAT}(?P<after>csv|html))?",
    re.IGNORECASE,
)


async def fetch(school: School, command: str) -> bytes:
    if not (match := _COMMAND.fullmatch(" ".join(command[:200].split()))):
        raise Refusal("teacher_commands")
    kind = "slips" if match["slips"] else (match["before"] or match["after"] or "html").lower()
    lobby, t = school.classroom.lobby, Translator(school.language)
    return await lobby.database.read(
        class_document, t, match["name"], Document(kind), school.directions, lobby.clock.date()
    )
