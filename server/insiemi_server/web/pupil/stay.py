"""One person's time on the page. It outlasts a socket, with whatever they had half done."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.lesson import Message
from insiemi_engine.classroom.returning import Owner, Whereabouts
from insiemi_engine.classroom.works.register import Register
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.tasks import Feedback, Task, TurnView
from insiemi_engine.lobby import Visitor
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.presenters.snapshot import Event, Moment, Snapshot
from insiemi_server.web.fields import Fields
from insiemi_server.web.pupil import workings
from insiemi_server.web.pupil.actions import intent_of
from insiemi_server.web.pupil.sheets import Sheet, may_open
from insiemi_server.web.pupil.tickets import Request, Ticket
from insiemi_text import LANGUAGES, Translator
from insiemi_text.tables import offered_name

# A ticket is sealed and sent again whenever it changes, so its time moves in steps.
_TICKET_STEP = 300
# The drawings are cached by translator, and the same object compares at once.
_TRANSLATORS = {language: Translator(language) for language in LANGUAGES}
_OPENING = (
    intents.Starting
    | intents.ListTables
    | intents.ListGames
    | intents.OpenReview
    | intents.OpenTopics
    | intents.ListWork
    | intents.OpenLaboratory
)


class Known(NamedTuple):
    """Whom a device remembers."""

    owner: Owner
    ticket: Ticket


class Stay:
    """Besides the presenter it holds only a cursor: the open `sheet`, the `turn` in review, and
    the `work` done on an answer.

    `news` is told until the person's next action. `known` is set while the page asks whether that
    is who is there. `evict` takes the stay from whatever has it, while its visitor is connected.
    `works` takes the place of the classroom's, for the teacher's preview.
    """

    def __init__(
        self,
        classroom: Classroom,
        stay_id: str,
        language: str,
        *,
        may_play: bool,
        works: Callable[[Visitor], Register] | None = None,
    ) -> None:
        self.id, self._lobby, self._language = stay_id, classroom.lobby, language
        name = offered_name(Translator(language))
        self.visitor = self._lobby.connect(name, may_play=may_play)
        self.presenter = PupilPresenter(
            classroom, self.visitor, works=works(self.visitor) if works else None
        )
        self.now = self.presenter.snapshot()
        self.sheet: Sheet | None = None
        self.turn = 0
        self.work: workings.Workings | None = None
        self.news: Event | Refusal | None = None
        self.known: Known | None = None
        self.evict: Callable[[], object] | None = None
        self._lesson: str | None = None
        self._used_at = self._lobby.clock.date()
        self._trails: dict[object, tuple[Request, ...]] = {}

    @property
    def t(self) -> Translator:
        return _TRANSLATORS[self.visitor.preferences.language or self._language]

    @property
    def doubted(self) -> bool:
        """Another lesson has begun, and the device may be in other hands."""
        return self.visitor.lesson_id not in (None, self._lesson)

    @property
    def cover(self) -> Message | Feedback | None:
        """Feedback cannot be dismissed in a pause, so it waits."""
        now = self.now
        message = next((one for one in now.notices if isinstance(one, Message)), None)
        return message or (None if now.paused else now.feedback)

    @property
    def may_go_back(self) -> bool:
        return bool(self.cover or self.sheet or self.now.offer(intents.Back))

    def ticket(self) -> Ticket:
        visitor, table = self.visitor, self.now.table
        code = pupil.code if (pupil := visitor.pupil) else visitor.guest_code
        return Ticket(
            self.id,
            None if isinstance(self.now.place, places.Welcome) else code,
            self._used_at // _TICKET_STEP * _TICKET_STEP,
            self._lesson,
            Whereabouts(table.code, table.seat is None) if table else Whereabouts(),
            self._trails.get(self.now.moment.scene, ()),
            self.now.preferences,
        )

    async def look(self) -> Snapshot:
        while (notices := self.catch_up().notices) and isinstance(notices[0], Event):
            self.news = notices[0]
            await self.presenter.do(intents.ReadNotice())
        return self.now

    async def come_back(self, ticket: Ticket, *, insist: bool) -> None:
        self._lobby.reconnect(self.visitor)
        self._lesson, self._used_at = ticket.lesson, ticket.used_at
        await self.presenter.do(intents.ComeBack(ticket.code, ticket.where, insist))
        if not ticket.code:
            await self.presenter.do(intents.Prefer(ticket.preferences))
        if not self._trails.get(self.catch_up().moment.scene) and not self.visitor.my_turn:
            with suppress(Refusal):  # It is not on offer any more.
                for action, value in ticket.trail:
                    await self._ask(action, Fields({"value": value}), None)

    def note_use(self) -> None:
        self.news, self._used_at = None, self._lobby.clock.date()
        self.presenter.touch()

    def confirm_person(self) -> None:
        self._lesson = self.visitor.lesson_id

    async def do(self, action: str, sent: Fields, seen: Moment | None) -> None:
        now = self.now
        if self.doubted and action != "still-me":
            return
        match action:
            case "open":
                if not may_open(sheet := sent.choice("value", Sheet), now):
                    raise Refusal("too_late")
                self.sheet = sheet
            case "close":
                self.sheet = None
            case "back":
                await self._go_back(now, seen)
            case "turn" if isinstance(now.place, places.Review):
                self.turn = min(sent.number("value"), len(now.place.replays[0].turns))
            case "other-name":
                self.visitor.offered_name = offered_name(self.t)
            case "still-me":
                self.confirm_person()
            case _ if action in workings.CHANGES:
                self._work_at(seen).change(action, sent)
            case _ if action in workings.ANSWERS:
                answer = self._work_at(seen).answer(action, sent)
                await self.presenter.do(steps.GiveAnswer(answer), seen)
            case _:
                await self._ask(action, sent, seen)

    def _work_at(self, seen: Moment | None) -> workings.Workings:
        """Only on the question that was on show, with nothing over it."""
        now = self.now
        if (
            not (self.work and workings.question_in(now.place))
            or now.feedback
            or seen != now.moment
        ):
            raise Refusal("too_late")
        if now.paused:
            raise Refusal("paused")
        return self.work

    async def _ask(self, action: str, sent: Fields, seen: Moment | None) -> None:
        intent, person = intent_of(action, sent, self.now), self.visitor.person
        before, in_activity = self.now.moment.scene, isinstance(self.now.place, Task)
        await self.presenter.do(intent, seen)
        if not isinstance(intent, intents.AnyTime):
            self.sheet = None
        if self.visitor.person != person or isinstance(intent, intents.Arriving):
            self.confirm_person()
        if isinstance(intent, _OPENING):
            trail = self._trails.get(before, ())
            # An activity takes the place of the one before: puzzles keep their own level.
            replaces = trail and in_activity and isinstance(intent, intents.Starting)
            longer = trail if replaces else (*trail, Request(action, sent.text("value")))
            self._trails = {before: trail, self.catch_up().moment.scene: longer}

    async def _go_back(self, now: Snapshot, seen: Moment | None) -> None:
        """One step, from whatever is on top. A table is never left without a question."""
        turn: TurnView | None = getattr(now.place, "turn", None)
        if cover := self.cover:
            going_on = intents.ReadNotice() if isinstance(cover, Message) else steps.GoOn()
            await self.presenter.do(going_on, seen)
        elif self.sheet:
            self.sheet = None
        elif now.paused:
            return
        elif now.offer(steps.SkipQuestion):
            await self.presenter.do(steps.SkipQuestion(), seen)
        elif turn and turn.step is not Step.SPECIAL:
            await self.presenter.do(steps.UndoStep(), seen)
        elif now.leaving:
            self.sheet = Sheet.LEAVE
        elif now.offer(intents.Back):
            await self.presenter.do(intents.Back(), seen)

    def catch_up(self) -> Snapshot:
        before, now = self.now, self.presenter.snapshot()
        self.now, self.work = now, workings.following(self.work, now.place)
        if now.moment.scene != before.moment.scene:
            self.sheet, self.turn, self.news = None, 0, None
        # A turn that comes must be seen, and so must a pause.
        turn_came = self.visitor.my_turn and now.moment != before.moment
        if self.sheet and (
            turn_came or now.paused > before.paused or not may_open(self.sheet, now)
        ):
            self.sheet = None
        self._lesson = self._lesson or self.visitor.lesson_id
        return now
