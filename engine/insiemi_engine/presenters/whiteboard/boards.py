"""The whiteboards of one server, and which of them a projector shows."""

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.whiteboard.board import Board
from insiemi_engine.storage import team_games


class Boards:
    """A board for each class, so that two rooms can work at once, and one for no class."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom
        self._boards: dict[str, Board] = {}
        self._loaded = False

    async def load(self) -> None:
        """Call before anything else. It reads the stored games once."""
        if self._loaded:
            return
        stored = await self._classroom.lobby.database.run(team_games.load)
        if not self._loaded:  # Another page may have read them meanwhile.
            self._loaded = True
            for class_id in stored.keys() & {"", *self._classroom.classes}:
                self.of(class_id).restore(stored[class_id])

    def of(self, class_id: str) -> Board:
        if class_id and class_id not in self._classroom.classes:
            raise Refusal("class_gone")
        for deleted in self._boards.keys() - {"", *self._classroom.classes}:
            del self._boards[deleted]
        if class_id not in self._boards:
            self._boards[class_id] = Board(self._classroom, class_id)
        return self._boards[class_id]

    def projected(self, class_id: str | None = None) -> Board | None:
        """The one used last, unless a lesson has begun since. Given a class, no other's."""
        classroom = self._classroom
        own = {class_id, ""} if class_id in classroom.classes else {"", *classroom.classes}
        lessons = (one for key, one in classroom.lessons.items() if key in own)
        begun = max((one.state.started_at for one in lessons), default=0)
        in_use = [one for key, one in self._boards.items() if key in own and one.in_use]
        # A question that a class is waiting for stays, whatever begins in another room.
        current = (one for one in in_use if one.held or one.used_at >= begun)
        return max(current, key=lambda one: one.used_at, default=None)

    def likeliest(self) -> Board:
        """For a teacher who has named no class."""
        classroom = self._classroom
        listed = [key for key, one in classroom.classes.items() if not one.walk_in]
        running = sorted(classroom.lessons, key=lambda key: classroom.lessons[key].state.started_at)
        only = listed if len(listed) == 1 else []
        return self.projected() or self.of(["", *only, *running][-1])
