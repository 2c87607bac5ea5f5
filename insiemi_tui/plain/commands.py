"""Each typed command as an intent, or as a question about the snapshot."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from insiemi_engine.codes import looks_like_code, looks_like_table
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.lobby.archive import ListedGame
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Moment, Presenter, Snapshot
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import Preferences
from insiemi_text import RULE_PAGES, Translator
from insiemi_text.reading import values
from insiemi_text.reading.answers import answer_to
from insiemi_text.reading.commands import TURN_COMMANDS, Typed, unknown
from insiemi_text.reading.laboratory import try_line
from insiemi_text.reading.words import Words, meaning, spellings, split
from insiemi_text.works import hand_in_question, kept_text
from insiemi_tui.ending import way_back
from insiemi_tui.plain import laboratory, telling, work
from insiemi_tui.plain.narrator import situation
from insiemi_tui.plain.questions import how_to_answer, map_lines, open_exercise
from insiemi_tui.plain.tasks import advice_line, feedback_lines, prompt_lines, task_lines
from insiemi_tui.plain.turn import next_step, step_lines, steps_in
from insiemi_tui.styles.look import Look

_Lines = Iterable[str]
_WITH_A_TURN = places.Playing | tasks.TutorialTask | tasks.PuzzleTask


def _deck(typed: Typed) -> SpecialDeck:
    return values.deck_among(typed.words) or SpecialDeck.CLASSIC


def _start_puzzles(typed: Typed) -> intents.StartPuzzles:
    deck, grade = _deck(typed), tuple(word for word in typed.words if word not in values.DECKS)
    return intents.StartPuzzles(values.whole_number(grade) if grade else None, deck)


# The commands that are just an intent: the narrator tells what comes of them.
_INTENTS: dict[str, Callable[[Typed], object]] = {
    "play": lambda typed: intents.QuickPlay(values.deck_among(typed.words)),
    "new": lambda typed: intents.OpenTable(values.options(typed.words)),
    "bots": lambda _: intents.StartWithBots(),
    "lesson": lambda _: intents.JoinLesson(),
    "continue": lambda _: intents.ContinueGame(),
    "add": lambda typed: intents.AddPlayer(typed.rest),
    "stall": lambda _: intents.CallStall(),
    "nudge": lambda _: intents.Nudge(),
    "rematch": lambda _: intents.AskRematch(),
    "tutorial": lambda typed: intents.StartTutorial(_deck(typed)),
    "quiz": lambda _: intents.StartQuiz(),
    "begin": lambda _: steps.BeginWork(),
    "mark": lambda _: steps.SeeMark(),
    "change": lambda _: steps.ChangeAnswer(),
    "puzzle": _start_puzzles,
    "practice": lambda typed: intents.StartPractice(
        values.topic(typed.words) if typed.words else None
    ),
}


def _is_meant_for_it(typed: Typed, place: object) -> bool:
    """For the open question. With a turn to finish as well, a bare card belongs to the turn."""
    if isinstance(place, places.Playing):
        a_card = place.turn and typed.command is None and values.looks_like_numbers(typed.words)
        return typed.command in (None, "result") and not a_card
    return typed.command in (None, *TURN_COMMANDS)


class Commands:
    """`terminal` is the look that the person's preferences are laid over."""

    def __init__(self, presenter: Presenter, terminal: Look, say: Callable[[_Lines], None]) -> None:
        self._presenter, self._terminal, self._say = presenter, terminal, say
        self._listed: tuple[ListedGame, ...] = ()
        self.now: Snapshot = presenter.snapshot()

    @property
    def look(self) -> Look:
        return self._terminal.preferring(self.now.preferences)

    @property
    def t(self) -> Translator:
        return Translator(self.look.language, words=True)

    def look_again(self) -> Snapshot:
        self.now = self._presenter.snapshot()
        return self.now

    async def do(self, intent: object) -> Snapshot:
        await self._presenter.do(intent, self.now.moment)
        return self.look_again()

    async def takes_as_answer(self, line: str) -> bool:
        """An answer is read before any command, since it may be made of any words."""
        exercise = open_exercise(self.now.place)
        if not exercise or self._is_reply(split(line)):
            return False
        try:
            answer = answer_to(exercise, line)
        except Refusal:
            return False
        await self._answer(answer)
        return True

    async def works_out(self, line: str) -> bool:
        place = self.now.place
        if not isinstance(place, places.Laboratory):
            return False
        if not laboratory.is_for_the_bench(tried := try_line(line, place.bench.sets)):
            return False
        if isinstance(place := (await self.do(tried)).place, places.Laboratory):
            self._say(laboratory.answer_lines(self.t, place))
        return True

    async def handle(self, typed: Typed, line: str) -> None:
        command, place, moment = typed.command, self.now.place, self.now.moment
        turn = place.turn if isinstance(place, _WITH_A_TURN) else None
        if command in _INTENTS:
            await self.do(_INTENTS[command](typed))
        elif command is None and looks_like_code(line):
            await self._enter(intents.EnterCode(line))
        elif command is None and self._is_reply(typed.said):
            await self._reply(allow=typed.said[0] in spellings("yes"))
        elif (exercise := open_exercise(place)) and _is_meant_for_it(typed, place):
            await self._answer(self._read_answer(exercise, typed, line))
        elif command is None and isinstance(place, places.WorkCover) and line.strip().isdecimal():
            await self._step(steps.GoToQuestion(values.whole_number(typed.words)))
        elif command is None and not turn and looks_like_table(line) and not self.now.table:
            await self._enter(intents.EnterCode(line))
        elif command is None or command in TURN_COMMANDS:
            for step in steps_in(self.t, typed, turn):
                await self._step(step)
            self._prompt(moment)
        else:
            await self._other(command, typed)

    async def _other(self, command: str, typed: Typed) -> None:
        t, now = self.t, self.now
        match command:
            case "name":
                self._say(
                    [t("home.greeting", name=(await self.do(intents.Rename(typed.rest))).name)]
                )
            case "join" if not looks_like_code(typed.rest):
                await self._enter(intents.JoinTable(typed.rest))
            case "resume" if not typed.rest and now.code and not now.local:
                self._say(t("code.is", code=now.code).split("\n\n"))
            case "join" | "resume":
                await self._enter(intents.EnterCode(typed.rest))
            case "watch" if typed.rest:
                await self.do(intents.Watch(typed.rest))
            case "watch" | "tables":
                await self._enter(intents.ListTables())
            case "games":
                await self._enter(intents.ListGames())
            case "review":
                await self._enter(intents.OpenReview(self._listed_game(typed)))
            case "ask":
                code, _, name = typed.rest.partition(" ")
                await self.do(intents.AskForSeat(code, name.strip()))
                self._say([t("alert.asking") + "."])
            case "allow" | "deny":
                await self._reply(allow=command == "allow")
            case "leave":
                await self._leave()
            case "hint" if isinstance(now.place, tasks.TutorialTask):
                self._say([advice_line(t, now.place)])
            case "hint":
                await self._step(steps.AskHint())
            case "explain":
                await self._step(steps.ExplainTopic())
            case "definitions":
                await self._step(steps.ShowDefinitions())
            case "homework":
                await self._homework(typed)
            case "question" if typed.words:
                await self._step(steps.GoToQuestion(values.whole_number(typed.words)))
            case "question":
                await self._see_overview()
            case "submit":
                await self._hand_in(sure=any(one in spellings("yes") for one in typed.words))
            case "skip" if now.offer(steps.TurnQuestion):
                await self.do(steps.TurnQuestion(1))
            case "skip":
                await self.do(steps.SkipQuestion())
                self._say([t("plain.star.skipped")])
            case "topics":
                await self._enter(intents.OpenTopics())
            case "laboratory" if isinstance(now.place, places.Laboratory):
                self._say(laboratory.opening_lines(t, now.place))
            case "laboratory":
                await self.do(intents.OpenLaboratory())
            case "level":
                await self.do(intents.ChooseLevel(level := values.whole_number(typed.words)))
                self._say([t("map.level.is", level=t(f"level.{level}"))])
            case "table" | "hand" if isinstance(now.place, tasks.Task):
                self._say(task_lines(t, now.place))
            case "table":
                self._say(situation(t, now.table))
            case "hand":
                await self._show_hand()
            case "rules":
                self._say(
                    t(f"rules.{page}{part}") for page in RULE_PAGES for part in (".title", "")
                )
            case "language":
                language = meaning(values.LANGUAGE_NAMES, "".join(typed.words), "language")
                await self.do(intents.Prefer(Preferences(language=language)))
                self._say([self.t("plain.language")])
            case "symbols":
                await self.do(intents.Prefer(Preferences(ascii=not self.look.ascii)))
                self._say([t("welcome.tagline")])
            case "help":
                self._say([t("plain.help"), *([t("plain.help.local")] if now.local else [])])
                if isinstance(now.place, places.Laboratory):
                    self._say(laboratory.lab_help(t))

    async def _enter(self, intent: object) -> None:
        """A list or a review is printed whole, and closed again."""
        t, place = self.t, (await self.do(intent)).place
        match place:
            case places.TableList(tables):
                self._say(telling.table_list(t, tables))
            case places.FullTable(code):
                self._say([t("error.table_full", table=code), t("plain.full_table", code=code)])
            case places.Archive(games):
                self._listed = games
                self._say(f"{at}. {', '.join(game.names)}" for at, game in enumerate(games, 1))
                self._say([t("plain.review_which" if games else "archive.none")])
            case places.TopicMap():
                self._say(map_lines(t, place))
            case places.Review(replays):
                self._say(line for replay in replays for line in telling.replay_lines(t, replay))
            case _:
                return
        await self.do(intents.Back())

    async def _homework(self, typed: Typed) -> None:
        """The list is printed, or one of it is opened."""
        found = work.listed(await self.do(intents.ListWork()))
        await self.do(intents.Back())
        if typed.words:
            await self.do(work.chosen(typed, found))
        else:
            self._say(work.list_lines(self.t, found))

    async def _see_overview(self) -> None:
        if isinstance(place := self.now.place, places.WorkCover):
            self._say(work.cover_lines(self.t, self.now, place))
        elif self.now.offer(steps.TurnQuestion):
            await self.do(intents.Back())
        else:
            raise Refusal("not_in_test")

    async def _hand_in(self, *, sure: bool) -> None:
        if self.now.offer(steps.TurnQuestion):
            await self.do(intents.Back())
        if not isinstance(offer := self.now.offer(steps.HandIn), steps.HandIn):
            raise Refusal("not_in_test")
        if sure:
            await self.do(offer)
        else:
            self._say([hand_in_question(self.t, offer.unanswered), self.t("plain.work.sure")])

    def _read_answer(self, exercise: Exercise, typed: Typed, line: str) -> Answer:
        if typed.command == "result":
            with suppress(Refusal):
                return answer_to(exercise, typed.rest)
            line = " ".join(typed.words)
        try:
            return answer_to(exercise, line)
        except Refusal:
            if typed.command is None and (typo := unknown(typed, self.t)).details.get("command"):
                raise typo from None
            raise

    async def _answer(self, answer: Answer) -> None:
        moment, before = self.now.moment, self.now
        await self.do(steps.GiveAnswer(answer))
        if before.offer(steps.TurnQuestion) and (exercise := open_exercise(before.place)):
            self._say([kept_text(self.t, exercise.way, answer, in_words=True)])
        await self.read_feedback()
        self._prompt(moment)

    async def _step(self, step: steps.TaskIntent) -> None:
        now = await self.do(step)
        if isinstance(now.place, _WITH_A_TURN) and now.place.turn:
            self._say(step_lines(self.t, step, now.place.turn))
        await self.read_feedback()

    async def read_feedback(self) -> None:
        """What comes with a new task waits until the narrator has spoken."""
        moment = self.now.moment
        while self.now.feedback and not self.now.paused and self.now.moment == moment:
            self._say(feedback_lines(self.t, self.now))
            await self.do(steps.GoOn())

    async def skip_questions(self) -> None:
        while (skip := self.look_again().offer(steps.SkipQuestion)) and not self.now.paused:
            await self.do(skip)

    def _prompt(self, moment: Moment) -> None:
        """What to type next, unless a new task has begun, which the narrator tells whole."""
        place = self.now.place
        if self.now.moment != moment:
            return
        if isinstance(place, tasks.Task):
            self._say(prompt_lines(self.t, place))
        elif isinstance(place, places.Playing) and place.question and place.question.verdict:
            self._say([how_to_answer(self.t, place.question.exercise.way)])
        elif isinstance(place, places.Playing) and place.turn:
            self._say(next_step(self.t, place.turn))

    def _is_reply(self, said: Words) -> bool:
        yes_or_no = len(said) == 1 and said[0] in spellings("yes") | spellings("no")
        return yes_or_no and self.now.offer(intents.AnswerRequest) is not None

    async def _reply(self, *, allow: bool) -> None:
        request = self.now.table.seat_request if self.now.table else None
        await self.do(intents.AnswerRequest(request, allow))

    async def _leave(self) -> None:
        if self.now.offer(steps.TurnQuestion):
            return await self._see_overview()
        in_activity = isinstance(self.now.place, tasks.Task | places.Laboratory | places.WorkCover)
        now = await self.do(intents.Back())
        if in_activity:
            return self._say([self.t("plain.left_activity")])
        if isinstance(now.place, places.TableList) and now.offer(intents.Back):
            now = await self.do(intents.Back())
        return self._say(filter(None, [self.t("plain.left"), way_back(self.t, now)]))

    async def _show_hand(self) -> None:
        table = self.now.table
        if not table or table.seat is None or table.game is None:
            seated = table and table.seat is not None
            raise Refusal("not_started" if seated else "spectators_only" if table else "not_seated")
        if isinstance(self.now.place, places.Playing) and self.now.place.handing_over:
            await self.do(intents.TakeKeyboard())
        place = self.now.place
        turn = place.turn if isinstance(place, places.Playing) else None
        self._say([telling.hand_line(self.t, turn.hand if turn else table.game.hand)])
        if specials := (turn.game if turn else table.game).specials:
            self._say([telling.specials_line(self.t, specials)])

    def _listed_game(self, typed: Typed) -> str | None:
        if not typed.words:
            return None
        if 1 <= (number := values.whole_number(typed.words[:1])) <= len(self._listed):
            return self._listed[number - 1].id
        raise Refusal("no_such_listed_game")
