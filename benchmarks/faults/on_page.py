"""A pupil on the page. `InLines` does the same things in line mode."""

import html
import re

from benchmarks.faults.school import expect
from benchmarks.faults.sockets import Tab
from insiemi_engine.learning.exercises import ways
from insiemi_engine.rules import Special
from insiemi_engine.sets.regions import regions
from insiemi_text import Translator, moves
from insiemi_text.exercises import statement
from insiemi_text.speech import in_words
from tests.support.answers import typed_answer
from tests.support.page_client import SKIP, move_taps
from tests.support.web_client import RULES

_T = Translator("en")


class OnPage(Tab):
    def __init__(self, school, pupil):
        super().__init__(school)
        self.pupil = pupil

    async def connect(self):
        """With the tab's ticket, as a browser comes back, or else with the pupil's code."""
        if not self.is_open:
            await self.open("/")
            await self.tap("hello", tab=self.facts.get("tab", ""))
            if 'data-do="introduce"' in self.html:
                await self.tap("introduce", text=self.pupil.code, offered="")

    @property
    def question_number(self):
        found = re.search(r"Question (\d+) of", self.parts["bar"])
        return found and int(found[1])

    def asks(self, exercise):
        return self._says(" ".join(statement(_T, exercise)))

    async def answer(self, exercise, answer):
        """Whether the page confirmed it. A verdict stays until `go_on`."""
        match way := exercise.way:
            case ways.Choose(options):
                return await self.commit("choice", str(options.index(answer) + 1))
            case ways.Pick() | ways.Count():
                return await self.commit("typed", text=typed_answer(way, answer, _T))
            case ways.Fill():
                counts = enumerate(typed_answer(way, answer).split(), 1)
                return await self.commit("filled", **{f"zone-{n}": one for n, one in counts})
            case ways.Shade(names):
                pressed = re.findall(r'id="zone-(\d+)"[^>]*aria-pressed="true"', self._markup)
                for zone in {str(regions(names).index(one) + 1) for one in answer} ^ {*pressed}:
                    await self.tap("shade", zone)
            case ways.Place():
                for number, zone in enumerate(typed_answer(way, answer).split(), 1):
                    await self.tap("hold", str(number))
                    await self.tap("place", zone)
        return await self.commit("made")

    async def go_on(self):
        while 'data-do="go-on"' in self.parts["covers"]:
            await self.tap("go-on")

    async def practise(self, topic):
        await self._go_back_to(f"start_practice:{topic}", "open_topics")
        await self._take_if_offered("open_topics")
        await self.tap("offer", f"start_practice:{topic}")
        await self.go_on()

    async def begin_assignment(self, work):
        await self._go_back_to("open_topics")
        await self.tap("offer", f"open_work:{work}")
        await self._take_if_offered("begin_work")

    async def begin_test(self):
        await self.refresh()
        await self._take_if_offered("begin_work")

    async def turn_to(self, number):
        await self._go_back_to("hand_in")
        await self.tap("offer", f"go_to_question:{number}")

    async def hand_in(self):
        if self.question_number:
            await self.tap("leave")
        await self.tap("open", "hand_in")
        return await self.commit("offer", self._offer("hand_in:"))

    async def open_table(self):
        await self.tap("open-table", players="3", **RULES)

    async def join(self, code):
        await self.tap("join", code)

    async def ask_for_rematch(self):
        await self.refresh()
        await self.tap("offer", self._offer("ask_rematch"))

    async def take_seat(self):
        await self.refresh()
        await self._take_if_offered("return_to_table")

    async def close_questions(self):
        await self.go_on()
        while self._offer(SKIP[1]):
            await self.tap(*SKIP)

    async def declare(self, table, move):
        steps = (
            ("special", "suit", "numbers") if move.play is Special.SUBSET else ("special", "suit")
        )
        for action, value in move_taps(table, move):
            if action in steps:
                await self.tap(action, value)

    async def is_asked(self):
        await self.refresh()
        return re.search('id="(picker|choices)"', self.parts["controls"]) is not None

    async def answer_at_table(self, exercise, answer):
        if isinstance(exercise.way, ways.Choose):
            return await self.answer(exercise, answer)
        return await self.commit("numbers", " ".join(map(str, answer)))

    async def finish(self, name, turn):
        for action, value in move_taps(turn.table, turn.move):
            if action in ("discard", "shed"):
                await self.tap(action, value)
        return await self.commit("confirm")

    async def watch(self, name, turn):
        """Until the page shows this move."""
        told = (say(_T, turn.table, turn.move) for say in (moves.notation, moves.outcome))
        story = f"{name}: {'; '.join(told)}."
        while not self._says(story):
            await self.receive()
        return True

    @property
    def _markup(self):
        return " ".join((self.html, *self.parts.values()))

    def _says(self, text):
        return in_words(_T, text) in html.unescape(self.parts["said"])

    def _offer(self, name):
        found = re.search(f'"value": "({name}[^"]*)"', self._markup)
        return found and found[1]

    async def _take_if_offered(self, name):
        if offer := self._offer(name):
            await self.tap("offer", offer)

    async def _go_back_to(self, *offers):
        await self.refresh()
        while not any(map(self._offer, offers)):
            expect(self.facts["inside"], "a way back")
            await self.tap("back")
