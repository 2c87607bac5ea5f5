"""What the presenter puts over a screen: feedback, a pause, the teacher's message.

A cover never closes itself. It sends an intent, and goes when the snapshot no longer has it.
"""

from collections.abc import Hashable
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Button

from insiemi_engine.classroom.lesson import Message
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import is_winning
from insiemi_text import Translator
from insiemi_text.coaching import hint_text, puzzle_verdict
from insiemi_text.diagrams import Diagram
from insiemi_text.figures import verdict_figure
from insiemi_text.prompts import tutorial_name
from insiemi_text.verdicts import explanation, verdict_title
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.explained import (
    Explained,
    correction_explained,
    definitions_card,
    topic_explained,
    verdict_explained,
)
from insiemi_tui.pictures.text import Banner, Figure
from insiemi_tui.screens.base import Page
from insiemi_tui.screens.dialogs import Dialog, Reply
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn

_PAUSE = "pause"


def covers_in(now: Snapshot) -> list[Hashable]:
    """From the lowest up."""
    message = next((notice for notice in now.notices if isinstance(notice, Message)), None)
    # Feedback cannot be dismissed in a pause, and would hide cards that are meant to be seen.
    feedback = None if now.paused and not now.covered else now.feedback
    return [cover for cover in (feedback, _PAUSE * now.covered, message) if cover]


def cover_screen(t: Translator, now: Snapshot, cover: Hashable) -> Page[Any]:
    go_on: Reply[object] = Reply(t("button.next"), steps.GoOn())
    match cover:
        case Message(text=text):
            return _Cover(t("lesson.message"), text, Reply(t("button.read"), intents.ReadNotice()))
        case Verdict() if isinstance(now.place, tasks.QuestionTask):
            page = WholePage(verdict_title(t, cover), verdict_explained(t, cover), _after(t, cover))
            return page.set_class(cover.right, "-right")
        case Verdict():
            return Explanation(t, cover)
        case tasks.TopicExplained(topic):
            try_it = go_on._replace(label=t("map.try"))
            return WholePage(t(f"topic.{topic}"), topic_explained(t, cover), try_it)
        case tasks.TopicMastered(topic):
            told = t("map.mastered", topic=t(f"topic.{topic}"))
            banner = Banner((t("map.mastered.word"),), told, Color.PANEL)
            back, stay = Reply[object](t("map.back"), intents.Back()), t("map.stay")
            return WholePage(t(f"topic.{topic}"), banner, back, go_on._replace(label=stay))
        case tasks.DefinitionsShown(topic):
            okay = go_on._replace(label=t("button.ok"))
            return WholePage(t("definitions.title"), definitions_card(t, topic), okay)
        case tasks.Corrected(number):
            title = t("offer.go_to_question", number=number)
            return WholePage(
                title, correction_explained(t, cover), go_on._replace(label=t("button.ok"))
            )
        case tasks.HelpGiven(given, more_to_come):
            more = [Reply[object](t("hint.another"), steps.AskHint())] if more_to_come else []
            okay = go_on._replace(label=t("button.ok"))
            return _Cover(t("hint.help"), "\n\n".join(map(t.show, given)), okay, *more)
        case tasks.HintGiven(whole=whole):
            more = [] if whole else [Reply[object](t("hint.more"), steps.AskHint())]
            okay = go_on._replace(label=t("button.ok"))
            return _Cover(t("hint.title"), hint_text(t, cover), okay, *more)
        case tasks.TutorialBegun(deck):
            return _Cover(tutorial_name(t, deck), t(f"tutorial.goal.{deck}"), go_on)
        case tasks.ChapterDone(name):
            replies = [go_on]
            if game := now.offer(intents.QuickPlay) or now.offer(intents.StartWithBots):
                replies = [
                    Reply(t("tutorial.play"), game),
                    go_on._replace(label=t("tutorial.later")),
                ]
            return _Cover(t("tutorial.well_done"), t(f"tutorial.{name}.done"), *replies)
        case tasks.PuzzleTried(hand):
            title = t("tutorial.well_done" if is_winning(hand) else "explain.retry")
            return _Cover(title, puzzle_verdict(t, hand), go_on)
    return Pause()


def _after(t: Translator, verdict: Verdict) -> Reply[object]:
    return Reply(t("button.next" if verdict.final else "explain.retry"), steps.GoOn())


class _Cover(Dialog[object]):
    """Each reply is an intent. Esc gives the one that only goes on."""

    def reply(self, result: object) -> None:
        plain = (one.result for one in self.replies if isinstance(one.result, _ONLY_GO_ON))
        self.front.send(result or next(plain))


_ONLY_GO_ON = steps.GoOn | intents.ReadNotice


class Explanation(_Cover):
    """An answer explained beside its Euler–Venn diagram, with the table still in sight."""

    HELP_KEY = "help.explanation"

    def __init__(self, t: Translator, verdict: Verdict) -> None:
        text = "\n".join(explanation(t, verdict))
        super().__init__(verdict_title(t, verdict), text, _after(t, verdict))
        self._figure = verdict_figure(t, verdict)
        self.set_class(verdict.right, "-right")

    def compose(self) -> ComposeResult:
        if self._figure and isinstance(diagram := self._figure.drawing, Diagram):
            yield Drawn(Figure(diagram, self._figure.caption), id="figure")
        yield from super().compose()


class WholePage(_Cover):
    """A picture in place of a dialog's text. Its button first turns the pages of a long one."""

    HELP_KEY = "help.explanation"

    def __init__(self, title: str, picture: Picture, *replies: Reply[object]) -> None:
        super().__init__(title, "", *replies)
        self._pages = (
            picture.pages(self.front.look) if isinstance(picture, Explained) else [picture]
        )
        self._title, self._at, self._drawn = title, 0, Drawn(self._pages[0], id="page")
        self.see_through = False
        self.remove_class("-low")

    def contents(self) -> ComposeResult:
        yield self._drawn
        yield self.buttons(*[reply.label for reply in self.replies])

    def show(self, now: Snapshot) -> None:
        if (count := len(self._pages)) > 1:
            last = self._at + 1 == count
            label = self.replies[0].label if last else self.t("button.more")
            self.query(Button).first().label = self.button_label(label)
            self.frame.retitle(f"{self._title} · {self._at + 1}/{count}")
            self._drawn.show(self._pages[self._at])

    def reply(self, result: object) -> None:
        if result and self._at + 1 < len(self._pages):
            self._at += 1
            self.show(self.front.now)
        else:
            super().reply(result)


class Pause(Page[None]):
    """Covers the cards, so that eyes go to the teacher."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "app.leave", "key.quit", key_display="Ctrl+C")
    ]
    HELP_KEY = "game.paused"

    def compose(self) -> ComposeResult:
        yield Drawn(Banner((self.t("lesson.pause"),), self.t("game.paused")), id="whole")
        yield self.key_bar
