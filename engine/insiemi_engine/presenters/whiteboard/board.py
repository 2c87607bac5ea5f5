"""What is on one class's whiteboard, and what anyone who can touch it may do. It has no Teacher."""

import asyncio
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

from insiemi_engine.classroom import team_game
from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.team_game import TeamGame
from insiemi_engine.classroom.whiteboard import has_moved_on
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.lobby.visitor import command
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.at_bench import AtBench
from insiemi_engine.presenters.snapshot import Moment, Snapshot
from insiemi_engine.presenters.whiteboard.places import TeamsPlaying
from insiemi_engine.presenters.whiteboard.preparation import Preparation
from insiemi_engine.presenters.whiteboard.question import ClassQuestion
from insiemi_engine.storage import team_games
from insiemi_engine.storage.models import Preferences
from insiemi_engine.storage.team_games import TeamGameState
from insiemi_engine.views import view_of

# A board that was left as it was must not greet the next class.
LEFT_UNUSED_SECONDS = 3600


class Board:
    """Every open page shows the same one. Whoever changes it holds its `lock`.

    `class_id` is empty for no class. `held` is the lesson that waits for the question on show, and
    it `resumes` afterwards if it was paused for that. The question `interrupted` the teams' game
    if that was on show.
    """

    def __init__(self, classroom: Classroom, class_id: str) -> None:
        self.classroom, self.lobby, self.class_id = classroom, classroom.lobby, class_id
        self.lock = asyncio.Lock()
        self.preparation = Preparation()
        self.bench = AtBench()
        self.teams: TeamGame | None = None
        self.held: Lesson | None = None
        self.resumes = self.interrupted = False
        self.used_at = 0.0
        self._shown: ClassQuestion | TeamGame | AtBench | None = None

    def restore(self, state: TeamGameState) -> None:
        self.teams = TeamGame(state, self._store)
        if state.shown_at is not None:
            self._shown, self.used_at = self.teams, state.shown_at

    @property
    def shown(self) -> ClassQuestion | TeamGame | AtBench | None:
        if isinstance(self._shown, ClassQuestion) and self.held and has_moved_on(self.held):
            self.classroom.whiteboard.drop_lapsed()
            self._shown = self.held = None
        return self._shown

    @property
    def in_use(self) -> bool:
        recent = abs(self.lobby.clock.date() - self.used_at) < LEFT_UNUSED_SECONDS
        return self.shown is not None and (recent or self.held is not None)

    def note_use(self) -> None:
        self.used_at = self.lobby.clock.date()

    async def show(self, shown: ClassQuestion | TeamGame | AtBench | None) -> None:
        """Whether the game is on show is stored, so that a restart comes back to it."""
        before, self._shown = self._shown, shown
        if self.teams and (before is self.teams) != (shown is self.teams):
            with suppress(Refusal):  # The game itself is stored already.
                await self._store(self.teams.state, on_show=shown is self.teams)

    async def begin(self, state: TeamGameState) -> None:
        await self._store(state)
        self._shown = self.teams = TeamGame(state, self._store)

    def snapshot(self, *, for_teacher: bool = False) -> Snapshot | None:
        """None with nothing on show."""
        match shown := self.shown:
            case ClassQuestion():
                present = len(self.classroom.connected(self.class_id))
                return snapshot_of(shown.place(present), shown, shown.step)
            case TeamGame():
                return _of_teams(shown, may_stall=for_teacher or shown.game.stuck)
            case AtBench():
                return snapshot_of(shown.place(), shown)
        return None

    @command
    async def touch(self, intent: object, seen: Moment) -> None:
        """A move in the teams' game, or a line in the laboratory, and nothing else."""
        async with self.lock:
            if not (now := self.snapshot()) or seen != now.moment:
                raise Refusal("too_late")
            await self.play(intent, now)
            self.note_use()

    async def play(self, intent: object, now: Snapshot) -> None:
        """The caller holds the `lock`."""
        shown = self.shown
        if isinstance(shown, AtBench) and isinstance(intent, intents.AtBench):
            shown.do(intent)
        elif not isinstance(shown, TeamGame):
            raise Refusal("not_here")
        elif isinstance(intent, steps.TaskIntent):
            await shown.do(intent)
        elif intent not in now.offers:
            raise Refusal("not_here")
        elif isinstance(intent, intents.CallStall):
            await shown.call_stall()
        else:
            await self.begin(team_game.rematch(shown.state, self.lobby.random))

    async def _store(self, state: TeamGameState, *, on_show: bool = True) -> None:
        dated = replace(state, shown_at=self.lobby.clock.date() if on_show else None)
        classes = set(self.classroom.classes)
        await self.lobby.database.run(team_games.save, self.class_id, dated, classes)


def snapshot_of(place: object, scene: Hashable, task: Hashable = None) -> Snapshot:
    return Snapshot(place, Moment(scene, task), "", Preferences())


def _of_teams(teams: TeamGame, *, may_stall: bool) -> Snapshot:
    game, state, turn = teams.game, teams.state, teams.turn
    place = TeamsPlaying(
        state.record.players,
        state.stars,
        view_of(game, game.to_move),
        turn.view() if turn else None,
    )
    now = snapshot_of(place, teams, (game.turns, game.status))
    if not turn:
        return replace(now, offers=(intents.AskRematch(),))
    stall = (intents.CallStall(),) if may_stall and game.stall_caller is None else ()
    return replace(now, offers=(steps.AskHint(), *stall), feedback=turn.feedback)
