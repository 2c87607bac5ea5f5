"""The teacher at a whiteboard: what goes on it, and when an answer is revealed."""

from insiemi_engine.classroom import team_game
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.exercises.materials import dealt_table
from insiemi_engine.learning.exercises.syllabus import IN_PLAY, Asked, Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.lobby.visitor import command
from insiemi_engine.presenters.intents import Back, ChooseLevel, OpenLaboratory
from insiemi_engine.presenters.snapshot import Moment, Snapshot
from insiemi_engine.presenters.whiteboard import intents, places
from insiemi_engine.presenters.whiteboard.board import Board, snapshot_of
from insiemi_engine.presenters.whiteboard.intents import Chooser
from insiemi_engine.presenters.whiteboard.preparation import OnPosition, declared
from insiemi_engine.presenters.whiteboard.question import ClassQuestion
from insiemi_engine.rules import CardSet, Move


class TeacherAtBoard:
    """It holds nothing of its own, so a reload or a second device finds everything as it was."""

    def __init__(self, teacher: Teacher, board: Board) -> None:
        self.board, self.lobby = board, board.lobby
        self._teacher, self._classroom = teacher, teacher.classroom
        self._chosen = board.preparation

    def snapshot(self) -> Snapshot:
        board, chooser = self.board, self._chosen.chooser
        if not chooser and (on_show := board.snapshot(for_teacher=True)):
            return on_show
        return snapshot_of(self._choice(), (board, chooser))

    @command
    async def do(self, intent: object, seen: Moment) -> None:
        async with self.board.lock:
            if seen != (now := self.snapshot()).moment:
                raise Refusal("too_late")
            if isinstance(intent, Back):
                await self._go_back()
            elif isinstance(intent, intents.Prepare):
                self._prepare(intent.chooser)
            elif isinstance(now.place, places.Menu | places.TeamsChoice):
                await self._start(intent)
            elif self._chosen.chooser:
                await self._choose_question(intent)
            elif isinstance(question := self.board.shown, ClassQuestion):
                await self._at_question(question, intent)
            else:
                await self.board.play(intent, now)
            self.board.note_use()

    @property
    def _lesson(self) -> Lesson | None:
        return self._classroom.lessons.get(self.board.class_id)

    @property
    def _programme(self) -> Programme:
        school_class = self._classroom.classes.get(self.board.class_id)
        return school_class.programme if school_class else Programme()

    @property
    def _level(self) -> int:
        return self._chosen.level or self._programme.level

    def _choice(self) -> object:
        chosen, teams, lesson = self._chosen, self.board.teams, self._lesson
        answering = places.Answering(chosen.by_hands or not lesson, lesson is not None)
        unfinished = bool(teams and teams.turn)
        match chosen.chooser:
            case Chooser.TOPIC:
                taught = tuple(one for one in Topic if one in self._programme.open)
                return places.TopicChoice(taught, self._level, answering)
            case Chooser.POSITION if chosen.position:
                sources = places.NEW_DEAL, *self._live_cards()
                return places.PositionChoice(chosen.position, sources, answering)
            case Chooser.TEAMS:
                return places.TeamsChoice(chosen.rules, unfinished)
        classes = (
            places.ListedClass(key, one.name)
            for key, one in self._classroom.classes.items()
            if not one.walk_in or key in (self.board.class_id, *self._classroom.lessons)
        )
        return places.Menu(tuple(classes), self.board.class_id, unfinished)

    def _live_cards(self) -> dict[str, CardSet]:
        lesson, teams = self._lesson, self.board.teams
        states = (table.state for table in (self._classroom.tables_of(lesson) if lesson else ()))
        found = {state.code: state.game.table for state in states if state.game}
        return found | ({places.TEAMS_TABLE: teams.game.table} if teams and teams.turn else {})

    def _prepare(self, chooser: Chooser) -> None:
        """The teams' own cards, if they are playing; otherwise those used last, or a new deal."""
        if chooser is Chooser.POSITION:
            teams, before = self.board.teams, self._chosen.position
            if teams and teams.turn and self.board.shown is teams:
                self._take_cards(places.TEAMS_TABLE)
            elif before and before.source in self._live_cards():
                self._take_cards(before.source)
            else:
                self._take_cards(places.NEW_DEAL)
        self._chosen.chooser = chooser

    def _take_cards(self, source: str) -> None:
        cards = {places.NEW_DEAL: dealt_table(self.lobby.random), **self._live_cards()}.get(source)
        if cards is None:
            raise Refusal("too_late")
        self._chosen.position = places.Position(source, cards)

    async def _go_back(self) -> None:
        board = self.board
        if self._chosen.chooser:
            self._chosen.chooser = None
            return
        to_the_game = isinstance(board.shown, ClassQuestion) and board.interrupted
        await self._let_class_go()
        await board.show(board.teams if to_the_game else None)

    async def _start(self, intent: object) -> None:
        board, chosen = self.board, self._chosen
        match intent:
            case intents.ChooseRules(options):
                chosen.rules = options
                return
            case intents.StartTeams() if chosen.chooser:
                await self._let_class_go()
                await board.begin(team_game.dealt(chosen.rules, self.lobby.random))
            case intents.ResumeTeams() if board.teams:
                await self._let_class_go()
                await board.show(board.teams)
            case OpenLaboratory() if not chosen.chooser:
                await board.show(board.bench)
            case _:
                raise Refusal("not_here")
        chosen.chooser = None

    async def _choose_question(self, intent: object) -> None:
        chosen, position = self._chosen, self._chosen.position
        match intent:
            case ChooseLevel(level):
                chosen.level = Programme(level).level
            case intents.AnswerBy(hands):
                chosen.by_hands = hands
            case intents.AskOnTopic(topic):
                await self._ask_on(topic)
            case intents.TakeCards(source):
                self._take_cards(source)
            case intents.AskOnPosition() if position and position.complete:
                await self._put(question_on(position.cards, Move(position.special, position.suits)))
            case _ if position and isinstance(intent, OnPosition):
                chosen.position = declared(position, intent)
            case _:
                raise Refusal("not_here")

    async def _at_question(self, question: ClassQuestion, intent: object) -> None:
        if isinstance(intent, intents.OnQuestion):
            question.do(intent)
            if self.board.held:
                self._classroom.whiteboard.set_open(self.board.held, not question.step)
        elif isinstance(intent, intents.AnswerBy) and not question.step:
            self._chosen.by_hands = intent.hands
            await self._put(question.asked)
        elif not isinstance(intent, intents.AskAnother):
            raise Refusal("not_here")
        elif question.asked.level == IN_PLAY:
            self._prepare(Chooser.POSITION)
        else:
            await self._ask_on(question.asked.topic)

    async def _ask_on(self, topic: Topic) -> None:
        if topic not in (taught := self._programme.open):
            raise Refusal("topic_not_taught")
        await self._put(self._chosen.draw(topic, self._level, taught, self.lobby.random))

    async def _put(self, asked: Asked) -> None:
        board, chosen, lesson, poll = self.board, self._chosen, self._lesson, None
        if lesson:
            if not (board.shown and board.held is lesson):
                board.resumes = not lesson.state.paused
            if not lesson.state.paused:
                await self._teacher.pause(lesson, True)
            if chosen.by_hands:
                self._classroom.whiteboard.withdraw(lesson)
            else:
                poll = self._classroom.whiteboard.put(lesson, asked)
        if not isinstance(board.shown, ClassQuestion):
            board.interrupted = board.shown is not None and board.shown is board.teams
        board.held, chosen.chooser = lesson, None
        await board.show(ClassQuestion(asked, poll, self.lobby.random))

    async def _let_class_go(self) -> None:
        """A lesson that the teacher had paused already stays so."""
        if not (self.board.shown and (lesson := self.board.held)):
            return
        if self.board.resumes:
            await self._teacher.pause(lesson, False)
        self._classroom.whiteboard.withdraw(lesson)
        self.board.held = None
