"""Assignments and tests, as lines, and the commands that are typed in them."""

from collections.abc import Iterator

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps, tasks
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text import Translator, works
from insiemi_text.offers import offer_text
from insiemi_text.prompts import task_title
from insiemi_text.reading import values
from insiemi_text.reading.commands import Typed


def listed(now: Snapshot) -> list[intents.OpenWork]:
    return [one for one in now.offers if isinstance(one, intents.OpenWork)]


def list_lines(t: Translator, found: list[intents.OpenWork]) -> Iterator[str]:
    for number, work in enumerate(found, 1):
        yield f"{number}. {work.title}. {works.listed_detail(t, work)}"
    yield t("plain.work.which" if found else "plain.work.none")


def chosen(typed: Typed, found: list[intents.OpenWork]) -> intents.OpenWork:
    if not 1 <= (number := values.whole_number(typed.words)) <= len(found):
        raise Refusal("no_such_work")
    return found[number - 1]


def cover_lines(t: Translator, now: Snapshot, cover: places.WorkCover) -> Iterator[str]:
    yield f"{cover.title}. {works.cover_heading(t, cover)}."
    yield from works.cover_lines(t, cover)
    for offer in now.offers:
        if isinstance(offer, steps.GoToQuestion):
            yield f"{offer_text(t, offer)}: {works.question_note(t, cover, offer.number)}."
    if now.offer(steps.BeginWork):
        yield t("plain.work.begin")
    elif now.offer(steps.SeeMark):
        yield t("plain.work.mark")
    elif now.offer(steps.HandIn):
        yield t("plain.work.review")
    else:
        yield t("plain.work.corrected" if cover.paper else "plain.work.leave")


def board_lines(t: Translator, shown: places.AtTheBoard) -> Iterator[str]:
    yield from works.board_lines(t, shown)
    if shown.open:
        yield t("plain.work.change")


def setting_lines(t: Translator, task: tasks.QuestionTask) -> Iterator[str]:
    """What goes before the question."""
    if isinstance(task.setting, tasks.InTest):
        yield f"{task_title(t, task)}. {works.setting_note(t, task)}."
    elif task.setting:
        yield f"{task_title(t, task)}."


def news(t: Translator, before: Snapshot | None, now: Snapshot) -> Iterator[str]:
    """All but the questions themselves."""
    place, earlier = now.place, before.place if before else None
    moved = not before or before.moment != now.moment
    if isinstance(place, places.WorkCover):
        standing = isinstance(earlier, places.WorkCover) and (earlier.progress, earlier.paper)
        if moved or standing != (place.progress, place.paper):
            yield from cover_lines(t, now, place)
    elif isinstance(place, places.AtTheBoard) and (moved or place != earlier):
        yield from board_lines(t, place)
    elif isinstance(place, tasks.QuestionTask):
        if moved and now.offer(steps.ShowDefinitions) and not _asks(earlier):
            yield t("plain.work.definitions")
        if moved and isinstance(place.setting, tasks.InTest) and not _asks(earlier):
            yield t("plain.work.in_test")
    elif any(one.progress.unfinished for one in listed(now)) and not (before and listed(before)):
        yield t("plain.work.found")
    left = _minutes_left(place)
    if not moved and left != _minutes_left(earlier) and left in (1, works.LAST_MINUTES):
        yield works.minutes_text(t, left) + "."


def _asks(place: object) -> bool:
    return isinstance(place, tasks.QuestionTask)


def _minutes_left(place: object) -> int | None:
    if isinstance(place, tasks.QuestionTask) and isinstance(place.setting, tasks.InTest):
        return place.setting.minutes_left
    return place.minutes_left if isinstance(place, places.WorkCover) else None
