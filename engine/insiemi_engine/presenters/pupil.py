"""The presenter of a pupil, a guest or a spectator."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.classroom.returning import come_back
from insiemi_engine.classroom.works.register import Register
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.activities import Activity
from insiemi_engine.learning.activities.puzzles import Puzzles
from insiemi_engine.learning.activities.questions import Practice, Quiz
from insiemi_engine.learning.activities.tutorial import Tutorial
from insiemi_engine.learning.tasks import PuzzleTask, Task, TutorialTask
from insiemi_engine.lobby import Phase, TableView, Visitor, archive, joining, memory
from insiemi_engine.presenters import intents, offers, places
from insiemi_engine.presenters.arriving import Arrival
from insiemi_engine.presenters.at_bench import AtBench
from insiemi_engine.presenters.at_table import AtTable, clocks_change_in
from insiemi_engine.presenters.at_work import AtWork, Examination, Polled
from insiemi_engine.presenters.detours import Detours, VisitingLearner
from insiemi_engine.presenters.duties import Duties
from insiemi_engine.presenters.keyboard import Keyboard
from insiemi_engine.presenters.snapshot import Event, Leaving, Moment, Notice, Snapshot
from insiemi_engine.presenters.topic_map import topic_map
from insiemi_engine.storage.models import Stage

_TABLES_AT_HOME = 12
_WITH_FEEDBACK = Task | places.Playing | places.WorkCover
_LEAVING_TASKS: dict[type, Leaving] = {TutorialTask: Leaving.TUTORIAL, PuzzleTask: Leaving.PUZZLE}


class PupilPresenter:
    """Role, pause and staleness are checked here, once, for every front end.

    `works` are the classroom's, unless the teacher is trying one.
    """

    def __init__(
        self,
        classroom: Classroom,
        visitor: Visitor,
        *,
        local: bool = False,
        works: Register | None = None,
    ) -> None:
        self.clock, self.over = visitor.lobby.clock, False
        self._classroom, self._visitor = classroom, visitor
        self._keyboard = Keyboard(classroom.lobby, visitor, local=local)
        self._at_table = AtTable(self._keyboard)
        self._at_bench = AtBench()
        self._detours = Detours()
        self._learner = VisitingLearner(classroom, visitor)
        self._arrival = Arrival(classroom, self._keyboard, self._detours)
        self._duties = Duties(classroom, works or classroom.works, visitor)
        self._kept = self._worth_keeping()
        visitor.choosing_name = visitor.may_play

    def on_change(self, changed: Callable[[], None]) -> None:
        self._visitor.changed = changed

    def touch(self) -> None:
        self._keyboard.holder.touch()

    def snapshot(self) -> Snapshot:
        visitor, holder, local = self._visitor, self._keyboard.holder, self._keyboard.local
        table, lesson, summons = holder.view(), self._lesson(), self._duties.summons()
        moment = self._follow(lesson)
        place = summons.task() if summons else self._place(table, lesson)
        visitor.browse(isinstance(place, places.Home | places.TableList | places.FullTable))
        leaving = _LEAVING_TASKS.get(type(place))
        if table and not (self._detours.top or summons):
            leaving = self._at_table.leaving(table)
        stale_in = clocks_change_in(table) if table else None
        return Snapshot(
            place,
            moment,
            holder.name,
            visitor.preferences,
            offers=tuple(self._duties.offers() if summons else self._offers(place, table)),
            notices=tuple(self._notices()),
            feedback=place.feedback if isinstance(place, _WITH_FEEDBACK) else None,
            table=place.table if isinstance(place, places.Playing) else table,
            lesson=lesson,
            code=(lesson and lesson.code) or visitor.seat_code or visitor.guest_code,
            has_seat=holder.engaged or visitor.seat_code is not None,
            leaving=leaving,
            stale_in=summons.changes_in if isinstance(summons, Examination) else stale_in,
            local=local,
            adjustments=visitor.adjustments,
        )

    async def do(self, intent: object, seen: Moment | None = None) -> None:
        self.touch()
        try:
            if isinstance(intent, intents.AnyTime):
                await self._do_any_time(intent)
            else:
                self._check(intent, seen)
                await self._do(intent)
                self._visitor.choosing_name = self._arrival.table_typed is not None
        finally:
            await self._keep()

    def _lesson(self) -> LessonView | None:
        """The pause that a question from the whiteboard brings is for the tables alone."""
        lesson = self._classroom.view(self._visitor)
        polled = isinstance(self._duties.summons(), Polled)
        return replace(lesson, paused=False) if lesson and polled else lesson

    def _follow(self, lesson: LessonView | None) -> Moment:
        """Catch up with what others have done to the person's situation."""
        visitor, holder = self._visitor, self._keyboard.holder
        table = holder.table.state if holder.table else None
        if table or visitor.pupil:
            visitor.choosing_name, self._arrival.table_typed = False, None
        at_table = table and (table.id, table.phase, holder.seat is None)
        questions = lesson and lesson.stage is Stage.QUIZ and lesson.quiz_seed
        situation = visitor.person, at_table or (bool(lesson), questions)
        scene = situation, visitor.choosing_name
        self._detours.follow((situation, holder.my_turn))
        if self._duties.shut and self._detours.close_helping():
            visitor.notice = "shut_for_test"
        if summons := self._duties.summons():
            return Moment(summons, (summons.number, type(summons.task()).__name__))
        if detour := self._detours.top:
            task = detour.activity.number if detour.activity else None
            return Moment((scene, detour.number), task)
        if not (table and table.game):
            return Moment(scene, table and table.id)
        # Others' moves make no answer stale, while its question is open.
        asked_about = self._at_table.question_turn()
        return Moment(scene, (table.id, table.game.turns if asked_about is None else asked_about))

    def _place(self, table: TableView | None, lesson: LessonView | None) -> object:
        visitor = self._visitor
        if detour := self._detours.top:
            return detour.place()
        if table:
            return self._at_table.place(table)
        if lesson:
            return places.LessonHall(lesson)
        if not visitor.may_play:
            return self._table_list(joining=False)
        if visitor.choosing_name:
            return places.Welcome(self._arrival.table_typed)
        shown = None if self._keyboard.local else tuple(visitor.tables(_TABLES_AT_HOME))
        return places.Home(shown, len(visitor.lobby.listing()))

    def _offers(self, place: object, table: TableView | None) -> Iterator[object]:
        visitor = self._visitor
        match place:
            case places.Welcome():
                yield intents.Introduce()
                if not self._keyboard.local:
                    yield intents.EnterCode()
                if self._classroom.walk_ins.is_invited(visitor):
                    yield intents.JoinLesson()
                if self._keyboard.interrupted():
                    yield intents.ContinueGame()
            case places.Home():
                yield from self._duties.on_the_menu()
                yield from offers.at_home(self._classroom, self._keyboard)
            case places.LessonHall(lesson):
                yield from offers.in_lesson(lesson, self._duties.on_the_menu())
                if self._classroom.walk_ins.may_rename(visitor):
                    yield intents.Rename()
            case places.WorkList():
                yield from self._duties.listed()
            case _ if (top := self._detours.top) and isinstance(top.activity, AtWork):
                yield from top.activity.offers()
            case places.TopicMap():
                yield from offers.on_the_map(visitor, place)
            case places.FullTable(code):
                yield from offers.at_full_table(visitor, code)
            case places.TableList() if not self._detours.top:
                yield intents.ListGames()
            case places.Waiting(table) | places.Playing(table) | places.Finished(table):
                yield from self._at_table.offers(place)
                if table.phase is Phase.WAITING and table.seat is not None:
                    yield from offers.pastimes(table.options.specials)
            case _ if isinstance(place, Task):
                yield from offers.in_activity(visitor, place)
        if table or self._detours.top:
            yield intents.Back()

    def _notices(self) -> Iterator[Notice]:
        if self._visitor.notice:
            yield Event(self._visitor.notice)
        yield from self._classroom.unread(self._visitor)

    def _check(self, intent: object, seen: Moment | None) -> None:
        visitor, lesson = self._visitor, self._lesson()
        now = self._follow(lesson)
        for_task = isinstance(intent, steps.TaskIntent)
        if seen and (seen.scene != now.scene or (for_task and seen.task != now.task)):
            raise Refusal("too_late")
        if lesson and lesson.paused and not isinstance(intent, intents.InAPause):
            raise Refusal("paused")
        if not visitor.may_play and isinstance(intent, intents.Seating | intents.AtTable):
            raise Refusal("spectators_only")
        if self._duties.shut and isinstance(intent, intents.Helping):
            raise Refusal("shut_for_test")

    async def _do(self, intent: object) -> None:
        if self._duties.summons():
            await self._duties.do(intent)
        elif isinstance(intent, steps.TaskIntent):
            await self._do_task(intent)
        elif isinstance(intent, intents.AtTable):
            await self._at_table.do(intent)
        elif isinstance(intent, intents.Arriving):
            await self._arrival.arrive(intent)
        elif isinstance(intent, intents.Seating):
            await self._arrival.take_seat(intent)
        elif isinstance(intent, intents.Looking):
            await self._look(intent)
        elif isinstance(intent, intents.Starting):
            if self._keyboard.holder.my_turn:
                raise Refusal("play_first")
            activity = await self._activity(intent)
            self._detours.begin(activity, helps=isinstance(intent, intents.Helping))
        elif isinstance(intent, intents.OpenLaboratory | intents.AtBench):
            self._experiment(intent)
        elif isinstance(intent, intents.Back):
            await self._go_back()
        else:
            raise Refusal("not_here")

    async def _do_any_time(self, intent: intents.AnyTime) -> None:
        visitor = self._visitor
        match intent:
            case intents.Prefer(chosen):
                visitor.prefer(chosen)
            case intents.ReadNotice() if visitor.notice:
                visitor.notice = None
            case intents.ReadNotice():
                self._classroom.mark_read(visitor)
            case intents.ComeBack(code, to, insist):
                await come_back(self._classroom, visitor, code, to, insist=insist)
                visitor.choosing_name &= code is None
            case intents.Quit(keep_seat):
                self.over, table = True, self._keyboard.holder.view()
                kept = (Phase.PLAYING, Phase.WAITING) if keep_seat else (Phase.PLAYING,)
                if table and table.phase not in kept:
                    await self._keyboard.leave_table()

    async def _do_task(self, intent: steps.TaskIntent) -> None:
        detour = self._detours.top
        if not (detour and detour.activity):
            return await self._at_table.do_step(intent)
        return await detour.activity.do(intent)

    async def _look(self, intent: intents.Looking) -> None:
        visitor = self._keyboard.holder
        match intent:
            case intents.Watch(code):
                joining.watch(visitor, code)
            case intents.WatchNext(step):
                joining.watch_next(visitor, step)
            case intents.ListTables(joining_one):
                self._detours.open(partial(self._table_list, joining=joining_one))
            case intents.ListGames():
                games = tuple(await archive.finished_games(visitor))
                self._detours.open(partial(places.Archive, games))
            case intents.OpenTopics():
                self._detours.open(partial(topic_map, self._learner), helps=True)
            case intents.ListWork():
                self._detours.open(places.WorkList, helps=True)
            case intents.ChooseLevel(level):
                self._learner.choose_level(level)
            case intents.OpenReview(None) if visitor.table:
                await self._look(intents.OpenReview(visitor.table.state.id))
            case intents.OpenReview(None):
                raise Refusal("not_seated")
            case intents.OpenReview(str(game_id)):
                replays = [
                    await archive.open_replay(one, game_id) for one in self._keyboard.players
                ]
                self._detours.open(partial(places.Review, tuple(replays)))

    def _experiment(self, intent: intents.OpenLaboratory | intents.AtBench) -> None:
        """It opens only where it is offered, or it would answer a game's or a quiz's questions."""
        now = self.snapshot()
        if isinstance(intent, intents.OpenLaboratory):
            if intent not in now.offers and not isinstance(now.place, places.Welcome):
                raise Refusal("laboratory_closed")
            self._detours.open(self._at_bench.place, helps=True)
        elif isinstance(now.place, places.Laboratory):
            self._at_bench.do(intent)
        else:
            raise Refusal("not_here")

    async def _activity(self, intent: intents.Starting) -> Activity:
        learner, classroom = self._learner, self._classroom
        match intent:
            case intents.StartTutorial(deck):
                return Tutorial(learner, deck)
            case intents.StartPractice(topic):
                return Practice(learner, topic)
            case intents.StartPuzzles(grade, deck):
                return Puzzles(learner, grade, deck)
            case intents.SwitchPuzzles(deck):
                return Puzzles(learner, deck=deck)
            case intents.OpenWork(work_id):
                return await self._duties.open(work_id)
            case intents.StartQuiz():
                lesson = classroom.view(self._visitor)
                left = partial(classroom.quiz_left, self._visitor)
                return Quiz(learner, lesson.quiz_seed if lesson else 0, left)

    async def _go_back(self) -> None:
        if self._detours.top:
            return self._detours.close()
        if not (table := self._keyboard.holder.view()):
            raise Refusal("not_seated")
        await self._keyboard.leave_table()
        if table.seat is None and self._visitor.may_play and not self._visitor.in_lesson:
            self._follow(None)  # A spectator goes back to the list that they came from.
            self._detours.open(partial(self._table_list, joining=False))
        return None

    def _table_list(self, *, joining: bool) -> places.TableList:
        return places.TableList(tuple(self._visitor.tables()), joining)

    def _worth_keeping(self) -> Hashable:
        visitor = self._visitor
        return visitor.person, visitor.profile, visitor.seat_code

    async def _keep(self) -> None:
        """What could not be stored now is tried again after the next intent."""
        if self._visitor.may_play and (now := self._worth_keeping()) != self._kept:
            with suppress(Refusal):
                await memory.keep(self._visitor)
                self._kept = now
