"""Names to offer, and tables and notices in words."""

from random import choice, randrange

from insiemi_engine.lobby import Options, TableSummary
from insiemi_engine.presenters.snapshot import Event, Notice
from insiemi_engine.rules import DiscardFrom, SpecialDeck
from insiemi_text.translator import Translator


def offered_name(t: Translator) -> str:
    return f"{choice(t('names.offered').split())} {randrange(10, 100)}"


def options_text(t: Translator, options: Options) -> str:
    parts = [t("options.short.learn" if options.learn else "options.short.quick")]
    if options.specials is not SpecialDeck.CLASSIC:
        parts.append(t(f"options.short.{options.specials}"))
    parts += [t("options.short.closed")] * (not options.open_hands)
    parts += [t("options.short.take")] * (options.discard_from is DiscardFrom.TAKE)
    parts += [t("options.short.no_hints")] * (not options.hints)
    return ", ".join([*parts, t("options.short.stall", minutes=options.stall_minutes)])


def table_status(t: Translator, table: TableSummary) -> str:
    return t(f"table.{table.phase}", free=table.options.players - len(table.names))


def notice_text(t: Translator, notice: Notice) -> str:
    if isinstance(notice, Event):
        return t(f"notice.{notice.code}", **dict(notice.details))
    return f"{t('lesson.message')}: {notice.text}"
