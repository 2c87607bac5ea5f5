"""A pupil in line mode, over SSH, who drops, stalls and repeats."""

import re
from contextlib import suppress

from benchmarks.faults.school import Dropped, expect
from insiemi_text import Translator
from insiemi_text.exercises import statement
from insiemi_text.moves import declaration
from insiemi_text.works import kept_text
from insiemi_tui.plain.telling import move_lines
from insiemi_tui.styles.look import Look
from tests.support.answers import typed_answer
from tests.support.clients import LineClient, typed_move

_T, _SIGNS = Translator("en", words=True), Translator("en")
# Lines are taken in order, so the reply to this one marks the end of the replies before it.
_FENCE, _FENCE_REPLY = "language en", re.escape(_T("plain.language"))
_TITLES = (_T(f"explain.title.{stage}") for stage in ("right", "final", 1, 2))
_VERDICT = re.compile(rf"(?m)^({'|'.join(map(re.escape, _TITLES))})\.?$")


class InLines:
    """`_shown` is all that came since the latest lines were typed."""

    def __init__(self, school, pupil):
        self.school, self.pupil = school, pupil
        self._client, self._life, self._typed_at = None, 0, 0

    @property
    def is_open(self):
        return self._client is not None and self._life == self.school.server.life

    async def connect(self):
        server = self.school.server
        if not self.is_open:
            self.drop()
            self._life, self._client = server.life, await LineClient.open(server.port)
            await self._ask(f"code {self.pupil.code}")

    def drop(self):
        gone, self._client = self._client, None
        if gone:
            gone.drop()

    @property
    def question_number(self):
        numbers = re.findall(r"Question (\d+) of", self._client.text)
        return int(numbers[-1]) if numbers else None

    def asks(self, exercise):
        return Look().fold("\n".join(statement(_T, exercise))) in self._shown

    async def answer(self, exercise, answer):
        """Whether a verdict came, or in a test the word that it is kept."""
        await self._commit(typed_answer(exercise.way, answer, _SIGNS))
        kept = kept_text(_T, exercise.way, answer, in_words=True)
        return self._shown.startswith(Look().fold(kept)) or _VERDICT.search(self._shown) is not None

    async def go_on(self):
        """A verdict needs no dismissing here."""

    async def practise(self, topic):
        await self._ask(f"practice {_T(f'typed.topic.{topic}').split()[0]}")

    async def begin_assignment(self, work):
        """What is still to do is first in the list."""
        await self._ask("leave", "homework 1", "begin")

    async def begin_test(self):
        await self._ask("begin")

    async def turn_to(self, number):
        await self._ask(f"question {number}")

    async def hand_in(self):
        await self._commit("submit yes", may_repeat=True)
        return _T("plain.work.leave") in self._shown

    async def open_table(self):
        await self._ask("new 3")

    async def join(self, code):
        await self._ask(f"join {code}")

    async def ask_for_rematch(self):
        await self._ask("rematch")

    async def take_seat(self):
        """The pupil's code has led to it."""

    async def close_questions(self):
        await self._ask("skip")

    async def declare(self, table, move):
        await self._ask(typed_move(table, move)[0])
        expect(declaration(_T, move) in self._shown, "the declaration to be repeated")

    async def is_asked(self):
        """If not, an answer is refused and does no harm."""
        return True

    async def answer_at_table(self, exercise, answer):
        await self._commit(f"result {typed_answer(exercise.way, answer, _SIGNS)}")
        return _VERDICT.search(self._shown) is not None

    async def finish(self, name, turn):
        _, *lines = typed_move(turn.table, turn.move)
        await self._commit(*(one for one in lines if not one.startswith("result")), may_repeat=True)
        return _story(name, turn) in self._shown

    async def watch(self, name, turn):
        """Until this move is told."""
        story = _story(name, turn)
        return await self._client.until(lambda: story in self._shown)

    @property
    def _shown(self):
        return self._client.text[self._typed_at :]

    def _type(self, lines):
        self._typed_at = len(self._client.text)
        self._client.say(*lines, _FENCE)

    async def _ask(self, *lines):
        self._type(lines)
        await self._client.hears(_FENCE_REPLY)

    async def _commit(self, *lines, may_repeat=False):
        """Lines that write. What was shown counts even if a kill then cut the reply short.

        An answer that is typed again is another answer, so not every line `may_repeat`.
        """
        mischief, client = self.school.misbehave(may_repeat=may_repeat), self._client
        self._type([*lines, *lines[-1:] * (mischief == "repeats")])
        if mischief == "stalls":
            client.channel.pause_reading()
            await self.school.pause(0.3)
            client.channel.resume_reading()
        elif mischief == "drops":
            await self.school.pause(0.01)
            self.drop()
            raise Dropped
        with suppress(ConnectionResetError):
            await client.hears(_FENCE_REPLY)


def _story(name, turn):
    return "\n".join(move_lines(_T, name, turn))
