"""A doubtful date, and what is about to expire, in words."""

import time

from insiemi_engine.storage.calendar import GRACE_DAYS
from insiemi_engine.storage.expiry import Outlook
from insiemi_text.translator import Translator


def day_text(date: float) -> str:
    return time.strftime("%d/%m/%Y", time.localtime(date))


def outlook_text(t: Translator, outlook: Outlook) -> str:
    if outlook.jumped_from is not None:
        return t("expiry.jump", today=day_text(outlook.today), last=day_text(outlook.jumped_from))
    parts = [t("expiry.class", name=name) for name in outlook.classes]
    if outlook.answers:
        parts.append(t("expiry.answers", count=outlook.answers))
    if outlook.works:
        parts.append(t("expiry.works", count=outlook.works))
    if outlook.games:
        parts.append(t("expiry.games", count=outlook.games))
    return t("expiry.due", what=t.listing(parts), days=GRACE_DAYS) if parts else t("expiry.none")
