"""`class import`, `list`, `export` and `delete`."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Sequence

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.enrolment import enrol
from insiemi_engine.classroom.listing import LeftOut
from insiemi_engine.classroom.spelling import name_key
from insiemi_engine.codes import parse_code
from insiemi_engine.errors import Refusal
from insiemi_engine.files import read_bounded
from insiemi_engine.storage import Database, classes, settings
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_server.class_lists import MAX_FILE_BYTES, NOBODY, Why, read_list
from insiemi_server.commands import naming_file, open_database
from insiemi_server.documents import Document, class_document
from insiemi_text import Translator

_PAUSES_FOR_A_READER = 0, 0.1, 0.4, 1, 1.5, 2


def import_list(arguments: Namespace, t: Translator) -> int:
    with naming_file(t, arguments.file):
        reading = read_list(read_bounded(arguments.file, MAX_FILE_BYTES), arguments.name, {})
        if reading.objection:
            raise reading.objection
    with open_database(arguments.data_dir, create=True) as database:
        done = database.call(enrol, arguments.name, reading.names, time.time())
    _print_pupils(done.listed, arguments.json)
    if not arguments.json:
        name = done.school_class.name
        print(t("class.imported", name=name, count=len(done.listed), added=done.added))
    _print_left_out(reading.left_out, t)
    if done.unlisted:
        print(t("class.unlisted", names=t.listing(p.name for p in done.unlisted)), file=sys.stderr)
    return 0


def list_classes(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir, create=True) as database:
        if arguments.name:
            _print_pupils(database.call(classes.named, arguments.name).pupils, arguments.json)
            return 0
        found = database.call(classes.load_all)
    if arguments.json:
        print(json.dumps({"classes": [{"name": c.name, "pupils": len(c.pupils)} for c in found]}))
    else:
        lines = [f"{one.name}: {t('class.size', count=len(one.pupils))}" for one in found]
        print("\n".join(lines) or t("class.none"))
    return 0


def export(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir) as database:
        stored = database.call(settings.get, "directions")
        directions = Directions(*json.loads(stored)) if stored else None
        kind = Document(arguments.format)
        data = database.call(class_document, t, arguments.name, kind, directions, time.time())
    if arguments.output:
        arguments.output.write_bytes(data)
    else:
        sys.stdout.buffer.write(data)
    return 0


def delete(arguments: Namespace, t: Translator) -> int:
    with open_database(arguments.data_dir) as database:
        school_class = database.call(classes.named, arguments.name)
        doomed = school_class if arguments.pupil is None else _find(school_class, arguments.pupil)
        if not arguments.yes and not _confirmed(t("class.confirm", name=doomed.name)):
            raise Refusal("not_confirmed")
        database.call(classes.delete, doomed)
        _erase_traces(database)
    print(t("class.deleted", name=doomed.name))
    return 0


def _erase_traces(database: Database) -> None:
    """A running server may be reading for a moment. Waiting inside SQLite would stall its moves."""
    for pause in _PAUSES_FOR_A_READER:
        time.sleep(pause)
        database.erase_traces_now()
        if not database.traces_remain:
            return
    raise Refusal("traces_remain")


def _confirmed(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("s", "si", "sì", "y", "yes")
    except EOFError:
        return False


def _find(school_class: SchoolClass, wanted: str) -> Pupil:
    code, key = parse_code(wanted), sorted(name_key(wanted))
    found = [p for p in school_class.pupils if p.code == code or sorted(name_key(p.name)) == key]
    if len(found) != 1:
        raise Refusal("several_pupils" if found else "no_such_pupil")
    return found[0]


def _print_left_out(left_out: Sequence[LeftOut], t: Translator) -> None:
    for one in left_out:
        if one.why not in {*NOBODY, Why.OTHER_CLASS}:
            who, why = one.name.name if one.name else one.text, t(f"list.why.{one.why}")
            print(t("class.left_out", row=one.row, name=who, why=why), file=sys.stderr)
    if others := sum(one.why == Why.OTHER_CLASS for one in left_out):
        print(t("class.other_classes", count=others), file=sys.stderr)


def _print_pupils(pupils: Sequence[Pupil], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"pupils": [{"name": one.name, "code": one.code} for one in pupils]}))
    else:
        for pupil in pupils:
            print(f"{pupil.code}  {pupil.name}  ({pupil.short_name})")
