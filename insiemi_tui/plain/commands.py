"""What each line-mode command does. Changes to the table are told by the narrator."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.codes import looks_like_code
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.practice import practice_question
from insiemi_engine.lobby import Phase, TableView, Visitor, joining, playing, recovery
from insiemi_engine.lobby.archive import ListedGame, finished_games, open_replay
from insiemi_engine.names import clean_text
from insiemi_text import RULE_PAGES, Translator
from insiemi_text.coaching import hint_idea, hint_move
from insiemi_text.tables import table_status
from insiemi_tui.local import LocalPlay
from insiemi_tui.plain import telling, words
from insiemi_tui.plain.activities import Activity, Puzzles, Questions, Tutorial
from insiemi_tui.plain.narrator import situation
from insiemi_tui.plain.turn import STEP_COMMANDS, build
from insiemi_tui.plain.words import Typed
from insiemi_tui.styles.look import Look

_Lines = Iterable[str]


class Commands:
    """Command `x` is the method `do_x`, unless the lobby does it with nothing to add."""

    def __init__(
        self, classroom: Classroom, visitor: Visitor, look: Look, local: LocalPlay | None
    ) -> None:
        self.classroom, self.look, self._local = classroom, look, local
        self.players = local.players if local else [visitor]
        self.activity: Activity | None = None
        self._hinted: Draft | None = None
        self._listed: list[ListedGame] = []

    @property
    def t(self) -> Translator:
        return Translator(self.look.language, words=True)

    @property
    def visitor(self) -> Visitor:
        """At a shared keyboard, whoever is to move."""
        return next((one for one in self.players if one.my_turn), self.players[0])

    def opening(self) -> _Lines:
        if not self.visitor.may_play:
            return self._table_list()
        if self.classroom.walk_in_lesson:
            return [self.t("plain.lesson_open")]
        return [self.t("plain.interrupted")] * bool(self._local and self._local.interrupted())

    async def before_quitting(self) -> None:
        view = self.visitor.view()
        if view and view.phase is Phase.FINISHED:
            await self._leave_table()

    async def handle(self, typed: Typed) -> _Lines:
        visitor, activity, command = self.visitor, self.activity, typed.command
        if activity and command in activity.commands:
            self._check_not_paused()
            lines = await activity.handle(self.t, typed)
            self.activity = None if activity.over else activity
            return lines
        if command is None and not (visitor.my_turn and words.starts_with_numbers(typed.words)):
            raise Refusal("not_a_command", word=clean_text(typed.words[0])[:20])
        if command is None or command in STEP_COMMANDS:
            return await build(self.t, playing.draft(visitor), typed)
        silent: dict[str, Callable[[], Awaitable[None]]] = {
            "play": partial(joining.quick_play, visitor),
            "new": lambda: joining.open_table(visitor, words.options(typed.words)),
            "join": lambda: joining.join(visitor, typed.rest),
            "bots": partial(joining.start_with_bots, visitor),
            "resume": partial(self.classroom.enter_code, visitor, typed.rest),
            "lesson": partial(self.classroom.walk_in, visitor),
            "allow": lambda: recovery.answer_request(visitor, self._view().seat_request, True),
            "deny": lambda: recovery.answer_request(visitor, self._view().seat_request, False),
            "done": lambda: playing.play(
                visitor, playing.draft(visitor).finish(), playing.draft(visitor).view.turns
            ),
            "stall": partial(playing.call_stall, visitor),
            "nudge": partial(playing.nudge, visitor),
        }
        if command == "join" and looks_like_code(typed.rest):
            command = "resume"
        if command in silent:
            await silent[command]()
            return []
        do: Callable[[Typed], Awaitable[_Lines]] = getattr(self, f"do_{command}")
        return await do(typed)

    async def do_name(self, typed: Typed) -> _Lines:
        self.visitor.rename(typed.rest)
        return [self.t("home.greeting", name=self.visitor.name)]

    async def do_tables(self, _: Typed) -> _Lines:
        return self._table_list()

    async def do_watch(self, typed: Typed) -> _Lines:
        if not typed.rest:
            return self._table_list()
        joining.watch(self.visitor, typed.rest)
        return []

    async def do_ask(self, typed: Typed) -> _Lines:
        code, _, name = typed.rest.partition(" ")
        table, wanted = self.visitor.table_summary(code), name.strip().casefold()
        seats = [at for at in table.away if wanted in ("", table.names[at].casefold())]
        if len(seats) != 1:
            raise Refusal("name_the_seat" if seats else "seat_not_free")
        recovery.ask_for_seat(self.visitor, code, seats[0])
        return [self.t("alert.asking") + "."]

    async def do_continue(self, _: Typed) -> _Lines:
        self._keyboard().resume()
        return []

    async def do_add(self, typed: Typed) -> _Lines:
        self._view()
        await self._keyboard().add_player(typed.rest)
        return []

    async def do_leave(self, _: Typed) -> _Lines:
        if self.activity:
            self.activity = None
            return [self.t("plain.left_activity")]
        self._view()
        await self._leave_table()
        code = self.visitor.seat_code
        return [self.t("plain.left"), *[self.t("farewell.code", code=code)] * bool(code)]

    async def do_rematch(self, _: Typed) -> _Lines:
        for player in self.players:
            await playing.ask_rematch(player)
        return []

    async def do_table(self, _: Typed) -> _Lines:
        if self.activity:
            return self.activity.show(self.t)
        view = self._view()
        return [self.t("table.name", code=view.code) + ".", *situation(self.t, view)]

    async def do_hand(self, _: Typed) -> _Lines:
        if self.activity:
            return self.activity.show(self.t)
        view = self._view()
        if view.seat is None or view.game is None:
            raise Refusal("spectators_only" if view.seat is None else "not_started")
        hand = view.game.hand
        with suppress(Refusal):  # In their own turn, the hand as the draft leaves it.
            hand = playing.draft(self.visitor).hand
        return [telling.hand_line(self.t, hand), telling.specials_line(self.t, view.game.specials)]

    async def do_hint(self, _: Typed) -> _Lines:
        hint = await playing.hint(self.visitor)
        earlier, self._hinted = self._hinted, playing.draft(self.visitor)
        if earlier is self._hinted:
            return [hint_move(self.t, hint)]
        return [hint_idea(self.t, hint), self.t("plain.hint_again")]

    async def do_tutorial(self, _: Typed) -> _Lines:
        return self._begin(Tutorial())

    async def do_puzzle(self, typed: Typed) -> _Lines:
        return self._begin(Puzzles(self.visitor, words.whole_number("".join(typed.words) or "1")))

    async def do_practice(self, typed: Typed) -> _Lines:
        visitor = self.visitor
        skill = words.meaning(words.SKILLS, typed.words[0], "skill") if typed.words else None
        ask = partial(practice_question, skill, visitor.history, visitor.lobby.random)
        return self._begin(Questions(visitor, ask))

    async def do_quiz(self, _: Typed) -> _Lines:
        visitor = self.visitor
        return self._begin(Questions(visitor, partial(self.classroom.quiz_question, visitor)))

    async def do_games(self, _: Typed) -> _Lines:
        self._listed = await finished_games(self.visitor)
        lines = [f"{at}. {', '.join(game.names)}" for at, game in enumerate(self._listed, 1)]
        return [*lines, self.t("plain.review_which" if lines else "archive.none")]

    async def do_review(self, typed: Typed) -> _Lines:
        if not typed.words:
            game_id = self._view().game_id
        elif 1 <= (number := words.whole_number(typed.words[0])) <= len(self._listed):
            game_id = self._listed[number - 1].id
        else:
            raise Refusal("no_such_listed_game")
        replays = [await open_replay(player, game_id) for player in self.players]
        return [line for replay in replays for line in telling.replay_lines(self.t, replay)]

    async def do_rules(self, _: Typed) -> _Lines:
        return [self.t(f"rules.{page}{part}") for page in RULE_PAGES for part in (".title", "")]

    async def do_language(self, typed: Typed) -> _Lines:
        language = words.meaning(words.LANGUAGE_NAMES, "".join(typed.words), "language")
        self.look = self.look._replace(language=language)
        return [self.t("plain.language")]

    async def do_symbols(self, _: Typed) -> _Lines:
        self.look = self.look._replace(ascii=not self.look.ascii)
        return [self.t("welcome.tagline")]

    async def do_help(self, _: Typed) -> _Lines:
        return [self.t("plain.help"), *[self.t("plain.help.local")] * bool(self._local)]

    def _begin(self, activity: Activity) -> _Lines:
        self._check_not_paused()
        if self.visitor.my_turn:
            raise Refusal("play_first")
        self.activity = activity
        return [self.t("plain.activity"), *activity.show(self.t)]

    def _check_not_paused(self) -> None:
        lesson = self.classroom.view(self.visitor)
        if lesson and lesson.paused:
            raise Refusal("paused")

    def _table_list(self) -> _Lines:
        t = self.t
        return [
            f"{t('table.name', code=one.code)}: {t.listing(one.names)} ({table_status(t, one)})."
            for one in self.visitor.tables()
        ] or [t("plain.no_tables")]

    def _view(self) -> TableView:
        if view := self.visitor.view():
            return view
        raise Refusal("not_seated")

    def _keyboard(self) -> LocalPlay:
        if self._local is None:
            raise Refusal("local_only")
        return self._local

    async def _leave_table(self) -> None:
        await (self._local.leave_table() if self._local else joining.leave(self.visitor))
