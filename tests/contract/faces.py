"""The three front ends behind one set of actions, each done as a pupil would do it there."""

import asyncio
import re
from unittest.mock import patch

from insiemi_engine.learning import steps
from insiemi_engine.presenters import places
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_server.web.pupil import stay
from insiemi_text import Translator
from insiemi_tui.plain.questions import open_exercise
from insiemi_tui.plain.session import LineSession
from insiemi_tui.styles.look import Look
from tests.support.answers import answer_keys, typed_answer
from tests.support.clients import typed_move
from tests.support.keyboard import move_keys
from tests.support.page_client import gone
from tests.support.pupil import Finger
from tests.support.screens import Person


def asked_of(face):
    return open_exercise(face.now.place) or face.now.place.turn.question


class WithMenus:
    """What the full screen and the page both do by choosing an offer."""

    async def play(self):
        await self._choose("quick_play")

    async def start_with_bots(self):
        await self._choose("start_with_bots")

    async def join_lesson(self):
        await self._choose("join_lesson")

    async def start_puzzles(self):
        await self._choose("start_puzzles")

    async def start_questions(self):
        await self._choose("start_quiz")

    async def open_laboratory(self):
        await self._choose("open_laboratory")

    async def see_mark(self):
        await self._choose("see_mark")

    async def change_answer(self):
        await self._choose("change_answer")


class OnScreen(WithMenus):
    def __init__(self, classroom, visitor):
        self.visitor, self._person = visitor, Person.pupil(classroom, visitor)

    @property
    def now(self):
        return self._person.app.presenter.snapshot()

    async def told(self):
        return await self._person.words()

    async def close(self):
        await self._person.close()
        self.visitor.disconnect()

    async def introduce(self, name):
        await self._person.press(name, "enter")

    async def enter_code(self, code):
        await self._choose("enter_code")
        await self._person.press(code, "enter")

    async def switch_to_english(self):
        await self._person.press("f3")

    async def start_tutorial(self):
        await self._choose("start_tutorial")
        if self.now.feedback:
            await self._person.press("enter")

    async def start_advanced_tutorial(self):
        await self._choose("start_tutorial.advanced")
        await self._person.press("enter")

    async def call_stall(self):
        """Returns what was said before it."""
        told = await self._person.press("v")
        await self._person.press("right", "enter")
        return told

    async def start_practice(self, topic):
        if not isinstance(self.now.place, places.TopicMap):
            await self._choose("open_topics")
        await self._person.click(f" {self._person.app.t(f'topic.{topic}')}  ", 3)
        await self._read_feedback()

    async def move(self, game, move, guided=False):
        """Returns what was said of it."""
        at_table = isinstance(self.now.place, places.Playing)
        keys = move_keys(game.table, game.hand, move, guided=guided, at_table=at_table)
        told = await self._person.press(*keys)
        await self._read_feedback()
        return told

    async def declare(self, move):
        game = self.now.place.turn.game
        await self._person.press(*move_keys(game.table, game.hand, move)[: 1 + len(move.sets)])

    async def answer(self, answer):
        keys = answer_keys(asked_of(self).way, answer, self._person.app.t)
        told = await self._person.press(*keys)
        await self._read_feedback()
        return told

    async def skip(self):
        await self._person.press("escape")

    async def try_line(self, line):
        """Returns what was said of it, step after step."""
        await self._person.click("Cancella tutto")
        await self._person.paste(line)
        told = [await self._person.press("enter")]
        while (further := await self._person.press("pagedown")) != told[-1]:
            told.append(further)
        return " ".join(told)

    async def hint(self):
        await self._person.press("s", "enter")

    async def leave(self):
        asks = self.now.leaving
        await self._person.press("q" if self.now.table and self.now.table.game else "escape")
        if asks:
            await self._person.press("right", "enter")

    async def ask_for_seat(self, code):
        await self.enter_code(code)
        await self._person.click("Posto di")

    async def answer_request(self, allow):
        await self._person.click("chiede un posto")
        await self._person.click(" Sì " if allow else " No ", 16)

    async def open_work(self, title):
        if title not in await self.told():
            await self._choose("list_work")
        await self._person.click(title, 1)

    async def begin(self):
        await self._person.press("enter")

    async def change_to(self, option):
        """The cursor starts on the option that was chosen before."""
        options = asked_of(self).way.options
        further = (options.index(option) - options.index(self.now.place.given)) % len(options)
        await self._person.press(*["right"] * further, "enter")

    async def skip_in_test(self):
        await self._person.press("n")

    async def go_to_question(self, number):
        """Returns what was said of it."""
        if self.now.offer(steps.TurnQuestion):
            await self._person.press("escape")
        told = await self._person.click(f"Domanda {number} ", 1)
        await self._read_feedback()
        return told

    async def hand_in(self):
        """Returns what was asked first."""
        told = await self._person.click("Consegna  ", 1)
        await self._person.press("right", "enter")
        return told

    async def definitions(self):
        told = await self._person.press("d")
        await self._read_feedback()
        return told

    async def _choose(self, offer):
        await self._person.click(self._person.app.t(f"offer.{offer}"), 1)

    async def _read_feedback(self):
        while self.now.feedback and not self.now.paused:
            await self._person.press("escape")


class InLines:
    def __init__(self, classroom, visitor):
        self.visitor, self._presenter = visitor, PupilPresenter(classroom, visitor)
        self._printed, self._lines, self._waiting = [], asyncio.Queue(), asyncio.Event()
        session = LineSession(self._presenter, Look(), self._printed.append)
        self._running = asyncio.create_task(session.run(self._read))

    @property
    def now(self):
        return self._presenter.snapshot()

    async def told(self):
        """Since the last command."""
        return await self._say("", afresh=False)

    async def close(self):
        self._lines.put_nowait(None)
        await self._running
        self.visitor.disconnect()

    async def introduce(self, name):
        await self._say(f"nome {name}")

    async def enter_code(self, code):
        await self._say(f"codice {code}")

    async def switch_to_english(self):
        await self._say("lingua inglese")

    async def play(self):
        await self._say("gioca")

    async def start_with_bots(self):
        await self._say("bot")

    async def join_lesson(self):
        await self._say("lezione")

    async def start_tutorial(self):
        await self._say("tutorial")

    async def start_advanced_tutorial(self):
        await self._say("tutorial advanced")

    async def call_stall(self):
        told = await self.told()
        await self._say("stallo")
        return told

    async def start_puzzles(self):
        await self._say("puzzle")

    async def start_practice(self, topic):
        await self._say(f"practice {topic}")

    async def start_questions(self):
        await self._say("domande")

    async def move(self, game, move, guided=False):
        return await self._say(*typed_move(game.table, move))

    async def declare(self, move):
        await self._say(typed_move(self.now.place.turn.game.table, move)[0])

    async def answer(self, answer):
        return await self._say(typed_answer(asked_of(self).way, answer))

    async def skip(self):
        await self._say("salta")

    async def open_laboratory(self):
        await self._say("laboratorio")

    async def try_line(self, line):
        return await self._say(line)

    async def hint(self):
        await self._say("suggerimento")

    async def leave(self):
        await self._say("lascia")

    async def ask_for_seat(self, code):
        await self._say(f"ask {code}")

    async def answer_request(self, allow):
        await self._say("sì" if allow else "no")

    async def open_work(self, title):
        number = re.search(rf"(\d+)\. {title}", await self._say("compiti"))[1]
        await self._say(f"compiti {number}")

    async def begin(self):
        await self._say("inizia")

    async def see_mark(self):
        await self._say("voto")

    async def change_answer(self):
        await self._say("cambia")

    async def change_to(self, option):
        await self.answer(option)

    async def skip_in_test(self):
        await self._say("salta")

    async def go_to_question(self, number):
        return await self._say(f"domanda {number}")

    async def hand_in(self):
        told = await self._say("consegna")
        await self._say("consegna sì")
        return told

    async def definitions(self):
        return await self._say("definizioni")

    async def _read(self):
        self._waiting.set()
        return await self._lines.get()

    async def _say(self, *lines, afresh=True):
        await self._waiting.wait()
        if afresh:
            self._printed.clear()
        for line in lines:
            self._waiting.clear()
            self._lines.put_nowait(line)
            await self._waiting.wait()
        return " ".join(self._printed)


class OnPage(WithMenus):
    """A tablet in Chromium. The server's next newcomer is made to be this visitor."""

    def __init__(self, classroom, visitor, browser, site):
        self.visitor, self._presenter = visitor, PupilPresenter(classroom, visitor)
        self._lobby, self._opening = classroom.lobby, (browser, site)

    async def open(self):
        with (
            patch.object(self._lobby, "connect", return_value=self.visitor),
            patch.object(stay, "PupilPresenter", return_value=self._presenter),
        ):
            self._pupil = await Finger.open(*self._opening)

    @property
    def now(self):
        return self._presenter.snapshot()

    async def told(self):
        return await self._pupil.text()

    async def close(self):
        await self._pupil.page.context.close()
        await gone(self.visitor)
        assert self._pupil.page.errors == []

    async def introduce(self, name):
        await self._pupil.type(name)

    async def enter_code(self, code):
        if not await self._pupil.page.locator("#name").count():
            await self._choose("enter_code")
        await self._pupil.type(code)
        self._pupil.t = Translator(self.now.preferences.language or "it", words=True)

    async def switch_to_english(self):
        await self._pupil.press("Menu", "Impostazioni", "English", "Done")

    async def start_tutorial(self):
        await self._choose("start_tutorial")
        await self._read_feedback()

    async def start_advanced_tutorial(self):
        await self._choose("start_tutorial.advanced")
        await self._read_feedback()

    async def call_stall(self):
        told = await self.told()
        await self._pupil.press("Chiama lo stallo", "Chiama lo stallo")
        return told

    async def start_practice(self, topic):
        if not isinstance(self.now.place, places.TopicMap):
            await self._choose("open_topics")
        await self._pupil.press(self._pupil.t(f"topic.{topic}"))
        await self._read_feedback()

    async def move(self, game, move, guided=False):
        if not self.now.paused:  # The page has nothing to tap then.
            await self._pupil.move(game.table, move)
        return await self._read_feedback()

    async def declare(self, move):
        await self._pupil.declare(move)

    async def answer(self, answer):
        if not self.now.paused:
            await self._pupil.answer(asked_of(self), answer)
        return await self._read_feedback()

    async def skip(self):
        await self._choose("skip_question")

    async def try_line(self, line):
        await self._pupil.type(line)
        told = [await self.told()]
        while await self._pupil.page.locator("#panel-next[data-do]").count():
            await self._pupil.press("Avanti")
            told.append(await self.told())
        return " ".join(told)

    async def hint(self):
        await self._pupil.press("Suggerimento", "OK")

    async def leave(self):
        asks = self.now.leaving
        await self._pupil.press("Esci da qui")
        if asks:
            await self._pupil.press(re.compile("^(Lascia|Smetti)$"))

    async def ask_for_seat(self, code):
        await self.enter_code(code)
        await self._pupil.press("Posto di")

    async def answer_request(self, allow):
        await self._pupil.press(re.compile("^Sì$" if allow else "^No$"))

    async def open_work(self, title):
        if title not in await self.told():
            await self._choose("list_work")
        await self._pupil.press(title)

    async def begin(self):
        await self._pupil.press(re.compile("^(Inizia|Continua)$"))

    async def change_to(self, option):
        await self.answer(option)

    async def skip_in_test(self):
        await self._pupil.press("Salta")

    async def go_to_question(self, number):
        if self.now.offer(steps.TurnQuestion):
            await self._pupil.press("Esci da qui")
        await self._pupil.press(f"Domanda {number}")
        return await self._read_feedback()

    async def hand_in(self):
        await self._choose("hand_in")
        told = await self.told()
        await self._choose("hand_in")
        return told

    async def definitions(self):
        await self._choose("show_definitions")
        return await self._read_feedback()

    async def _choose(self, offer):
        await self._pupil.press(self._pupil.t(f"offer.{offer}"))

    async def _read_feedback(self):
        told = await self.told()
        while self.now.feedback and not self.now.paused:
            await self._pupil.page.locator("#cover-go-on-").tap()
            await self._pupil.settled()
        return told
