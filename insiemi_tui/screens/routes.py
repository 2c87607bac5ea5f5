"""Which screen shows which place."""

from collections.abc import Mapping

from insiemi_engine.learning import tasks
from insiemi_engine.presenters import places
from insiemi_tui.screens import menus, work
from insiemi_tui.screens.activities import ActivityScreen
from insiemi_tui.screens.exercise import ExerciseScreen
from insiemi_tui.screens.game import GameScreen
from insiemi_tui.screens.laboratory import LaboratoryScreen
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.screens.review import ReviewScreen
from insiemi_tui.screens.topics import TopicMapScreen
from insiemi_tui.screens.welcome import WelcomeScreen

Routes = Mapping[type, type[PlaceScreen]]

PUPIL_ROUTES: Routes = {
    places.Welcome: WelcomeScreen,
    places.Home: menus.HomeScreen,
    places.LessonHall: menus.LessonScreen,
    places.TableList: menus.TableListScreen,
    places.FullTable: menus.FullTableScreen,
    places.Archive: menus.ArchiveScreen,
    places.Waiting: menus.WaitingScreen,
    places.Playing: GameScreen,
    places.Finished: GameScreen,
    places.Review: ReviewScreen,
    tasks.TutorialTask: ActivityScreen,
    tasks.PuzzleTask: ActivityScreen,
    tasks.QuestionTask: ExerciseScreen,
    places.TopicMap: TopicMapScreen,
    places.Laboratory: LaboratoryScreen,
    places.WorkList: work.WorkListScreen,
    places.WorkCover: work.WorkCoverScreen,
    places.AtTheBoard: work.AtTheBoardScreen,
}
